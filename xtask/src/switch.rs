//! The boolean that turns a feature on, and the block that it governs.

use std::sync::LazyLock;

use regex_lite::Regex;
use serde_json::Value as Json;

use crate::listing::Listing;
use crate::stated;
use crate::table::Basis;

const OFF_BY_DEFAULT: Basis<'_> = Basis {
    name: "off-by-default",
    evidence: "This block only says that the feature is off, which the API's reference gives as \
               the default.",
};
const OPT_IN: Basis<'_> = Basis {
    name: "opt-in",
    evidence: "This block only says that the feature is off, as it is until somebody asks for it.",
};

/// The kind of fact by which a block that is off equals none, given the descriptions of its switch
/// and of itself. Silence shows nothing: none says that SES sends mail where `sending_enabled` is
/// unset.
pub(crate) fn off_block(
    resource_type: &str,
    path: &str,
    of_switch: &str,
    of_block: [&str; 2],
) -> Option<(&'static str, Basis<'static>)> {
    static LISTED: LazyLock<Listing> =
        LazyLock::new(|| Listing::parse(&[include_str!("../opt-in.tsv")]));
    if let Some(kind) = LISTED.get(resource_type, path) {
        return Some((kind, OPT_IN));
    }
    let is_stated = stated::is_off_by_default(of_switch) && of_block.into_iter().all(rests_off);
    is_stated.then_some(("default-block", OFF_BY_DEFAULT))
}

/// Whether a boolean called `name` turns on all of `block`: `enabled` does in any block, and
/// `data_cache_enabled` does in `data_cache_config`.
pub(crate) fn governs(name: &str, block: &str) -> bool {
    let feature = name.strip_prefix("enable_").or(name.strip_suffix("_enabled"));
    let subject: Vec<_> = block.split('_').filter(|word| !is_filler(word)).collect();
    matches!(name, "enabled" | "enable")
        || feature.is_some_and(|feature| {
            let words: Vec<_> = feature.split('_').collect();
            !subject.is_empty() && subject.iter().all(|word| words.contains(word))
        })
}

/// The `value` for a fact of that kind. `resting` is what the other fields are where they are unset.
pub(crate) fn fields<'a>(
    kind: &str,
    switch: &'a str,
    resting: impl Iterator<Item = (&'a str, Json)>,
) -> Json {
    let others = resting.filter(|_| kind != "off-block");
    others.chain([(switch, false.into())]).collect()
}

fn is_filler(word: &str) -> bool {
    matches!(word, "config" | "configuration" | "options" | "settings" | "spec" | "specification")
}

/// Whether a description leaves no doubt that a boolean is false where nobody has set it.
pub(crate) fn rests_off(description: &str) -> bool {
    !stated::speaks_of_unset(description) || stated::is_off_by_default(description)
}

/// The switch in "Required if `logs_enabled` is `true`.", in lower case and without underscores.
pub(crate) fn needed_by(description: &str) -> Option<String> {
    static NEEDED: LazyLock<Regex> = LazyLock::new(|| {
        stated::pattern(
            r"(?i)(?:required|must be set) (?:if|when) `?(\w*enabled?\w*)`? is (?:set to )?`?true`?(?:\.|$|, must not be set otherwise)",
        )
    });
    Some(NEEDED.captures(description)?[1].replace('_', "").to_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_switch_governs_only_the_block_that_it_is_named_for() {
        assert!(governs("enabled", "logs"));
        assert!(governs("query_insights_enabled", "insights_config"));
        assert!(!governs("enable_private_nodes", "private_cluster_config"));
        assert!(!governs("auto_upgrade_enabled", "settings"));
        assert!(!governs("disabled", "logs"));
    }

    #[test]
    fn a_block_with_a_silent_description_must_be_listed() {
        let kind = |resource_type, path| Some(off_block(resource_type, path, "", [""; 2])?.0);
        assert_eq!(kind("aws_sfn_state_machine", "tracing_configuration"), Some("default-block"));
        assert_eq!(kind("google_compute_backend_service", "log_config"), Some("unsent-block"));
        assert_eq!(kind("aws_sesv2_configuration_set", "sending_options"), None);
    }

    #[test]
    fn a_setting_serves_a_switch_only_if_nothing_else_needs_it() {
        assert_eq!(needed_by("Required if `logs_enabled` is `true`.").unwrap(), "logsenabled");
        assert_eq!(needed_by("Required if `enabled` is `true` or `mode` is `COPY`."), None);
    }
}
