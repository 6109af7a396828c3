use super::{About, Check, Finding, Rule};
use crate::redact::shown::Shown;
use crate::verdict::{Severity, Verdict};

pub(super) static RULE: Rule = Rule {
    name: "cascade",
    severity: Severity::Note,
    summary: "Other changes follow only from this one's unknown values.",
    trigger: "A change makes values unknown, and other resources change for no visible reason but that \
              they read those values, depend on it, or are triggered by it. The finding is on the \
              change that starts it.",
    harm: "One cause looks like many changes, and some of them are replacements. An unknown value can \
           also hide a real edit, so a change that follows from noise is itself noise only where a \
           forecast proves that its values come back the same.",
    example: "-/+ aws_lakeformation_permissions.grant\n  └ ~ aws_sns_topic.audit  display_name (known after apply)",
    cure: "Deal with that first change and plan again. Avoid `depends_on` on data sources and modules, \
           which puts off their reads whenever anything that they name changes.",
    check: Check::Plan(check),
};

fn check(shown: &Shown) -> Vec<Finding> {
    let mut followers = vec![Vec::new(); shown.resources.len()];
    for (index, entry) in shown.resources.iter().enumerate() {
        if entry.verdict != Verdict::Real {
            entry.roots.iter().for_each(|&root| followers[root].push(index));
        }
    }
    let roots = followers.iter().enumerate().filter(|(_, followers)| !followers.is_empty());
    roots.map(|(root, followers)| finding(followers).about(About::Resource(root))).collect()
}

fn finding(followers: &[usize]) -> Finding {
    let noun = if followers.len() == 1 { "change" } else { "changes" };
    Finding::new(&RULE, format!("Its unknown values bring about {} other {noun}.", followers.len()))
        .help("Deal with this one and plan again: an unknown value can hide a real edit.")
        .related(followers, "consequence")
}
