//! Writes the outline of each plan as the items of the page.

use std::collections::BTreeSet;
use std::fmt::Write;

use tfsift_engine::Severity;
use tfsift_engine::report::{Entry, Failure, Finding, PlanReport, Report};

use super::access;
use super::escape::{block, cell, code, prose};
use super::finding::{FindingWriter, badge};
use super::item::{Detail, Item, Part};
use crate::census::Census;
use crate::outline::{Outline, Review, Section, Story};
use crate::rows::{Role, Row, common_edit_rows, diff_rows, shared_edit_rows};
use crate::summary::Summary;
use crate::value_rows::{Extent, value_rows};
use crate::wording::{self, MAX_ADDRESSES, count, some_of};

/// About what a comment shows without scrolling sideways.
const WIDTH: usize = 92;
/// Below full detail, a story has this many rows.
const BRIEF_ROWS: usize = 8;
/// A tree of consequences is indented no further than this.
const MAX_DEPTH: usize = 5;

/// In the order of the page.
pub(super) fn items(report: &Report, review: &Review<'_>) -> Vec<Item> {
    let is_one_of_many = report.plans.len() + report.failures.len() > 1;
    let mut items: Vec<_> = report.failures.iter().map(failure).collect();
    items.extend(
        report.idle_expectations.iter().map(|expectation| problem(&format!("{expectation}."))),
    );
    let mut writer = Writer::default();
    for edit in &review.common {
        let rows = common_edit_rows(edit, &review.labels, WIDTH);
        items.push(shared_edit(&wording::common_edit(edit), &rows, edit.entries()));
    }
    for (position, (plan, outline)) in report.plans.iter().zip(&review.outlines).enumerate() {
        let name = if is_one_of_many { Some(position) } else { None };
        items.extend(access::items(&outline.access, name.map(|plan| review.labels[plan])));
        items.extend(writer.plan(outline).into_iter().map(|item| Item { plan: name, ..item }));
        if is_one_of_many {
            items.push(table_row(plan, review.labels[position]));
        }
    }
    items.sort_by_key(|item| item.part);
    items
}

fn failure(Failure { path, message, .. }: &Failure) -> Item {
    Item::new(Part::Problems, |detail| {
        format!(
            "- 🔴 {} **could not be read**: {}\n",
            code(&detail.cut(path)),
            prose(&detail.cut(message))
        )
    })
}

fn problem(text: &str) -> Item {
    Item::new(Part::Problems, |detail| format!("- 🟡 {}\n", prose(&detail.cut(text))))
}

fn table_row(plan: &PlanReport, label: &str) -> Item {
    let Summary { resources, destroyed, errors, .. } = Summary::of(std::slice::from_ref(plan));
    let counts = [destroyed, resources.real, resources.unproven, resources.noise, errors];
    let counts = counts.map(|number| if number == 0 { String::new() } else { number.to_string() });
    Item::new(Part::Plans, |detail| {
        format!("| {} | {} |\n", cell(&detail.cut(label)), counts.join(" | "))
    })
}

fn shared_edit<'r>(title: &str, rows: &[Row], entries: impl Iterator<Item = &'r Entry>) -> Item {
    let entries: Vec<_> = entries.collect();
    let item = Item::new(Part::Real, |detail| {
        let block = block("  ", "diff", &diff(rows, detail));
        if detail >= Detail::Full || (detail == Detail::Brief && rows.len() <= BRIEF_ROWS) {
            return format!("- **update** {title}\n{block}");
        }
        // The addresses are the last rows, so they are the first to be cut.
        let addresses = entries.iter().map(|entry| code(&detail.cut(entry.address.as_str())));
        let heading = format!("- **update** {title}: {}\n", some_of(addresses, MAX_ADDRESSES));
        if detail == Detail::Name { heading } else { heading + &block }
    });
    Item { weight: entries.len(), census: Census::of(entries), ..item }
}

#[derive(Default)]
struct Writer<'r> {
    findings: FindingWriter<'r>,
}

impl<'r> Writer<'r> {
    fn plan(&mut self, outline: &Outline<'r>) -> Vec<Item> {
        let mut items: Vec<_> =
            outline.general.iter().map(|finding| self.general(finding)).collect();
        items.extend(outline.comparison.problem.map(problem));
        items.extend(outline.comparison.gone.iter().map(|address| {
            Item::new(Part::Gone, |detail| format!("- {}\n", code(&detail.cut(address))))
        }));
        for tree in outline.trees() {
            items.extend(self.tree(tree));
        }
        for edit in &outline.edits {
            let rows = shared_edit_rows(edit, WIDTH);
            items.push(shared_edit(&wording::shared_edit(edit), &rows, edit.entries()));
        }
        for story in &outline.outputs {
            let (part, verb) = match story.section {
                Section::Noise => (Part::Noise, "output"),
                _ => (Part::Outputs, wording::verb(story.operation())),
            };
            items.push(self.story(story, part, verb, &[]));
        }
        if let Some(dependents) = wording::dependents(outline.dependents) {
            let line = |detail: Detail| format!("- **note** {}\n", prose(&detail.cut(&dependents)));
            items.push(Item { weight: 0, ..Item::new(Part::Outputs, line) });
        }
        for story in &outline.drift {
            let verb = if story.entry.is_destroyed() { "deleted" } else { "changed" };
            items.push(self.story(story, Part::Drift, verb, &[]));
        }
        items
    }

    fn general(&mut self, finding: &'r Finding) -> Item {
        let paragraphs = self.findings.paragraphs(&[finding]);
        let subject = |detail: Detail| {
            finding.address.as_ref().map(|address| code(&detail.cut(address.as_str())) + " ")
        };
        Item::new(Part::Problems, |detail| {
            let start = format!("- {}", subject(detail).unwrap_or_default());
            paragraphs.iter().map(|paragraph| paragraph.text(&start, "  ", detail)).collect()
        })
    }

    /// A cause and its consequences.
    fn tree(&mut self, stories: &[Story<'r>]) -> Vec<Item> {
        let mut items = Vec::new();
        for story in stories {
            let findings = story.findings_besides(stories);
            let nature = part_of(Section::of(story.entry));
            let item = self.story(story, nature, wording::verb(story.operation()), &findings);
            let has_error = findings
                .iter()
                .any(|finding| finding.severity == Severity::Error && !finding.baselined);
            let part = match part_of(story.section) {
                // An error is never folded away.
                Part::Noise if has_error && stories.len() == 1 => Part::Problems,
                part => part,
            };
            items.push(Item {
                part,
                rank: if has_error { Part::Problems } else { nature },
                census: Census::of(story.entries()),
                ..item
            });
        }
        // From the leaves up, so that no consequence is shown without its causes.
        let mut below = Vec::<(usize, Part)>::new();
        for (story, item) in stories.iter().zip(&mut items).rev() {
            while let Some((_, rank)) = below.pop_if(|(depth, _)| *depth > story.depth) {
                item.rank = item.rank.min(rank);
            }
            below.push((story.depth, item.rank));
        }
        items
    }

    fn story(
        &mut self,
        story: &Story<'r>,
        part: Part,
        verb: &str,
        findings: &[&'r Finding],
    ) -> Item {
        let mut paragraphs = self.findings.paragraphs(findings);
        // A line of noise is enough for a rule that has been explained.
        if part == Part::Noise {
            paragraphs.retain(|paragraph| {
                paragraph.help.is_some() || paragraph.finding.severity == Severity::Error
            });
        }
        let indent = "  ".repeat(story.depth.min(MAX_DEPTH));
        let (margin, quote) = (format!("{indent}  "), format!("{indent}  > "));
        let rows = if story.is_heading_only() { Vec::new() } else { diff_rows(&story.diff, WIDTH) };
        let (subject, weight) = (story.subject(), story.size());
        let (instances, remarks) =
            (wording::instances(&subject), wording::remarks(&story.remarks()));

        let item = Item::new(part, |detail| {
            let mut text = format!("{indent}- **{verb}** {}", code(&detail.cut(&subject.title)));
            let mut remarks: Vec<_> = remarks.iter().map(String::as_str).collect();
            if detail > Detail::Name
                && let Some(instances) = &instances
            {
                remarks.insert(0, instances);
            } else if weight > 1 {
                let _ = write!(text, " ×{weight}");
            }
            if !remarks.is_empty() {
                let _ = write!(text, " · {}", prose(&detail.cut(&remarks.join("; "))));
            }
            if detail == Detail::Name {
                let badges: BTreeSet<_> =
                    paragraphs.iter().map(|paragraph| badge(paragraph.finding, detail)).collect();
                text.extend(badges.iter().flat_map(|badge| [" ", badge]));
                return text + "\n";
            }
            let paragraphs: Vec<_> =
                paragraphs.iter().map(|paragraph| paragraph.text(&quote, &quote, detail)).collect();
            let diff = block(&margin, "diff", &diff(&rows, detail));
            format!("{text}\n{diff}{}", paragraphs.join(&format!("{}\n", quote.trim_end())))
        });
        let unabridged = story.values().map(|values| {
            let rows = value_rows(&values, story.operation(), &subject.keys, Extent::Whole, WIDTH);
            item.text(Detail::Full).to_owned() + &folded(&margin, &rows)
        });
        Item { weight, unabridged, ..item }
    }
}

/// The empty lines end the HTML, so that the block within it and the next item are Markdown.
fn folded(margin: &str, rows: &[Row]) -> String {
    let block = block(margin, "diff", &diff(rows, Detail::Full));
    format!("{margin}<details><summary>values</summary>\n\n{block}\n{margin}</details>\n\n")
}

/// The signs go first in the line, where a `diff` block colours by them.
fn diff(rows: &[Row], detail: Detail) -> Vec<String> {
    let most = if detail == Detail::Full { rows.len() } else { BRIEF_ROWS };
    let line = |row: &Row| {
        let sign = match row.role {
            Role::Plain => '!',
            Role::Added => '+',
            Role::Removed => '-',
            Role::Context => ' ',
            Role::Aside => '#',
        };
        let indent = if row.is_nested { "   " } else { " " };
        let comment = row.comment.as_ref().map(|comment| format!("  # {}", detail.cut(comment)));
        format!("{sign}{indent}{}{}", detail.cut(&row.text), comment.unwrap_or_default())
    };
    let mut lines: Vec<_> = rows.iter().take(most).map(line).collect();
    if rows.len() > most {
        lines.push(format!("# and {}", count(rows.len() - most, "more line")));
    }
    lines
}

fn part_of(section: Section) -> Part {
    match section {
        Section::Destruction => Part::Destruction,
        Section::Real => Part::Real,
        Section::Unproven => Part::Unproven,
        Section::Noise => Part::Noise,
        Section::New => Part::New,
    }
}
