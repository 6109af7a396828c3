//! GitHub-flavoured Markdown, for a comment or a job summary.

mod access;
mod counts;
mod escape;
mod finding;
mod fit;
mod item;
mod news;
mod writer;

use std::collections::BTreeMap;
use std::io::{self, Write};

use tfsift_engine::report::Report;

use self::counts::counts;
use self::escape::code;
use self::item::{Detail, Item, Part};
pub use self::news::{NEWS_SIZE, news};
use crate::Options;
use crate::alert::shortened;
use crate::census::Census;
use crate::headline::{Headline, Light};
use crate::outline::Review;
use crate::wording::count;

/// More than all headings and the longest note on what was left out take together.
const FRAME_SIZE: usize = 1000;
/// The counts of all changes get this much room at most, and so do those of what is left out.
const COUNTS_SIZE: usize = 1500;

pub(crate) fn write(report: &Report, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    let label = |name| format!("\nIn {}:\n\n", code(&Detail::Name.cut(name)));
    let review = Review::new(&report.plans);
    let counts_size = COUNTS_SIZE.min(options.max_size.saturating_sub(FRAME_SIZE) / 8);
    let mut opening = opening(report);
    if review.is_long() {
        opening += "\n";
        opening += &counts(&Census::of_plans(&report.plans), "", counts_size);
    }
    let page = Page {
        opening,
        items: writer::items(report, &review),
        labels: review.labels.iter().copied().map(label).collect(),
        counts_size,
    };
    let mut text = page.text(&vec![Some(Detail::Unabridged); page.items.len()]);
    if size(&text) > options.max_size {
        let room = options.max_size.saturating_sub(size(&page.opening) + FRAME_SIZE + counts_size);
        text = page.text(&fit::fit(&page.items, &page.labels, room));
    }
    // Only the opening and the note are left, and neither holds text from a plan.
    out.write_all(shortened(text, options.max_size).as_bytes())
}

/// Never less than GitHub's count of characters, and at most three bytes each.
fn size(text: &str) -> usize {
    text.encode_utf16().count()
}

/// The headline, and the other counts below it.
fn opening(report: &Report) -> String {
    let Headline { light, text, details } = Headline::of(report);
    let light = match light {
        Light::Red => "🔴",
        Light::Yellow => "🟡",
        Light::Green => "🟢",
    };
    let details = details.map(|details| format!("\n{details}\n")).unwrap_or_default();
    format!("### {light} tfsift · {text}\n{details}")
}

struct Page {
    opening: String,
    items: Vec<Item>,
    /// For each plan, the line that names it.
    labels: Vec<String>,
    /// The room for the counts of what is left out.
    counts_size: usize,
}

impl Page {
    fn text(&self, details: &[Option<Detail>]) -> String {
        let shown = self.items.iter().zip(details);
        let shown: Vec<_> = shown.filter_map(|(item, &detail)| Some((item, detail?))).collect();
        let mut text = self.opening.clone() + &self.omissions(details).unwrap_or_default();
        for items in shown.chunk_by(|(a, _), (b, _)| a.part == b.part) {
            let Some((first, _)) = items.first() else { continue };
            let (open, close) = frame(first.part, items.iter().map(|(item, _)| item.weight).sum());
            text += &open;
            let mut plan = None;
            for &(item, detail) in items {
                if std::mem::replace(&mut plan, item.plan) != item.plan {
                    text.extend(
                        item.plan.and_then(|plan| self.labels.get(plan)).map(String::as_str),
                    );
                }
                text += item.text(detail);
            }
            text += close;
        }
        text
    }

    /// Near the top, so that nobody takes the page for the whole.
    fn omissions(&self, details: &[Option<Detail>]) -> Option<String> {
        let (mut left_out, mut shortened) = (BTreeMap::<_, usize>::new(), 0);
        let mut unnamed = Census::default();
        for (item, detail) in self.items.iter().zip(details) {
            match detail {
                None => {
                    *left_out.entry(item.nature).or_default() += item.weight;
                    unnamed.add(&item.census);
                }
                Some(shown) if item.text(*shown) != item.text(Detail::Unabridged) => {
                    shortened += item.weight;
                }
                Some(_) => {}
            }
        }
        left_out.retain(|_, number| *number > 0);
        let mut phrases: Vec<_> =
            left_out.into_iter().map(|(part, number)| count(number, noun(part))).collect();
        if shortened > 0 {
            phrases.push(format!("details of {}", count(shortened, "item")));
        }
        if phrases.is_empty() {
            return None;
        }
        Some(format!(
            "\n> **Left out to fit:** {}. The text, HTML and JSON reports have no size limit.\n{}",
            phrases.join(", "),
            counts(&unnamed, "> ", self.counts_size)
        ))
    }
}

/// What goes before and after the items of a part.
fn frame(part: Part, weight: usize) -> (String, &'static str) {
    let heading = |title| (format!("\n#### {title}\n\n"), "");
    let folded = |start| {
        let title = count(weight, noun(part));
        (format!("\n<details><summary>{title}</summary>\n\n{start}"), "\n</details>\n")
    };
    match part {
        Part::Problems => ("\n".to_owned(), ""),
        Part::Destruction => heading("Destroyed or replaced"),
        Part::Access => (format!("\n#### Access\n\n{}", access::HEADER), ""),
        Part::UnreadAccess => (String::new(), ""),
        Part::Real => heading("Real changes"),
        Part::Unproven => heading("Unproven changes"),
        Part::New => heading("New since the apply"),
        Part::Gone => heading("Only in the earlier plan"),
        Part::Outputs => heading("Outputs"),
        Part::Drift => heading("Changed outside Terraform"),
        Part::Noise => folded(""),
        Part::Plans => folded(
            "| Plan | Destroyed | Real | Unproven | Noise | Errors |\n|---|--:|--:|--:|--:|--:|\n",
        ),
    }
}

fn noun(part: Part) -> &'static str {
    match part {
        Part::Problems => "problem",
        Part::Destruction => "destroyed object",
        Part::Access => "access row",
        Part::UnreadAccess => "access note",
        Part::Real => "real change",
        Part::Unproven => "unproven change",
        Part::New => "new change",
        Part::Gone => "dropped change",
        Part::Outputs => "output",
        Part::Drift => "drifted object",
        Part::Noise => "noise-only change",
        Part::Plans => "plan total",
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// Several plans with something in every part.
    fn report() -> Report {
        let entry = |name: &str, action: &str, verdict: &str, causes: &[&str]| {
            let difference = json!({"path": "p", "verdict": verdict, "before": 1, "after": "é😀"});
            json!({"address": format!("t.{name}"), "actions": [action], "verdict": verdict,
                   "caused_by": causes, "differences": vec![difference; 10]})
        };
        let resources = json!([
            entry("noise", "update", "noise", &[]),
            entry("doubt", "update", "unproven", &[]),
            entry("real", "update", "real", &[]),
            entry("cause", "update", "real", &[]),
            entry("gone", "delete", "unproven", &["t.cause"]),
        ]);
        let other = [entry("other", "update", "real", &[])];
        let plan = json!({"path": "p", "resources": resources, "outputs": other, "drift": other,
                          "findings": [{"rule": "r", "severity": "error", "message": "m"}]});
        serde_json::from_value(json!({"format_version": "1", "plans": vec![plan; 4]})).unwrap()
    }

    #[test]
    fn any_limit_is_kept_by_dropping_the_least_important() {
        let (report, mut has_been_whole) = (report(), false);
        for max_size in (0..12_000).step_by(47) {
            let mut page = Vec::new();
            write(&report, &Options { max_size, ..Options::default() }, &mut page).unwrap();
            let page = String::from_utf8(page).unwrap();
            assert!(size(&page) <= max_size);
            assert!(max_size < 500 || page.ends_with('\n'), "cut short at {max_size}");
            let named = ["cause", "gone", "real", "doubt", "other", "noise"]
                .map(|name| page.contains(&format!("t.{name}")));
            assert!(named.is_sorted_by(|more, less| more >= less), "{page}");
            has_been_whole |= max_size > 500 && !page.contains("Left out");
        }
        assert!(has_been_whole);
    }
}
