//! The text report.

mod access;
mod excerpt;
mod explain;
mod finding;
mod page;

use std::io::{self, Write};

use tfsift_engine::Severity;
use tfsift_engine::report::{DoubtReason, PlanReport, Report};

pub(crate) use self::explain::explain;
use self::finding::FindingWriter;
use self::page::{BOLD, DIM, INDENT, MARGIN, PLAIN, Page, RED, YELLOW, operation_style};
use crate::Options;
use crate::census::Census;
use crate::outline::{
    CASCADE, FORCED_REPLACEMENT, Operation, Outline, Remark, Review, Section, Story, Values,
};
use crate::rows::{Row, common_edit_rows, diff_rows, shared_edit_rows};
use crate::summary::Summary;
use crate::value_rows::{Extent, value_rows};
use crate::wording::{self, count};

/// A tree of consequences is indented no further than this.
const MAX_TREE_DEPTH: usize = 8;
/// The counts name this many types or modules.
const MAX_COUNTED: usize = 10;

pub(crate) fn write(report: &Report, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = Writer { page: Page::new(out, options), findings: FindingWriter::default() };
    let is_one_of_many = report.plans.len() + report.failures.len() > 1;
    let review = Review::new(&report.plans);
    if review.is_long() {
        for breakdown in Census::of_plans(&report.plans).breakdowns() {
            let phrase = breakdown.phrase(MAX_COUNTED, str::to_owned);
            writer.page.labelled(0, (BOLD, &format!("By {}: ", breakdown.by)), PLAIN, &phrase)?;
        }
    }
    for edit in &review.common {
        let rows = common_edit_rows(edit, &review.labels, writer.page.room(INDENT));
        writer.shared_edit(&wording::common_edit(edit), &rows)?;
    }
    for ((plan, outline), label) in report.plans.iter().zip(&review.outlines).zip(&review.labels) {
        if is_one_of_many {
            writer.page.gap();
            let mut summary = Summary::of(std::slice::from_ref(plan)).to_string();
            if outline.in_common > 0 {
                summary = format!("{summary} ({} told above)", outline.in_common);
            }
            writer.page.line(0, &[(BOLD.underline(), label), (DIM, "  "), (DIM, &summary)])?;
        }
        writer.plan(outline)?;
    }
    writer.page.gap();
    for failure in &report.failures {
        writer.page.prose(
            0,
            RED,
            &format!("{} could not be read: {}", failure.path, failure.message),
        )?;
    }
    for expectation in &report.idle_expectations {
        writer.page.prose(0, YELLOW, &format!("{expectation}."))?;
    }
    let summary = Summary::of(&report.plans);
    // After a failure that left nothing to count, any count would read as good news.
    let is_void = summary.is_incomplete
        && summary.errors > 0
        && !report.plans.iter().any(PlanReport::has_changes)
        && summary.resources.total() == 0;
    if report.plans.is_empty() || (is_void && !is_one_of_many) {
        return Ok(());
    }
    let plans = if is_one_of_many {
        format!("{} read. ", count(report.plans.len(), "plan"))
    } else {
        String::new()
    };
    writer.page.line(0, &[(PLAIN, &plans), (BOLD, &summary.to_string())])?;
    summary.details().map_or(Ok(()), |details| writer.page.prose(0, PLAIN, &details))
}

struct Writer<'a> {
    page: Page<'a>,
    findings: FindingWriter<'a>,
}

impl<'a> Writer<'a> {
    fn plan(&mut self, outline: &Outline<'a>) -> io::Result<()> {
        if let Some(problem) = outline.comparison.problem {
            self.page.gap();
            self.page.prose(0, RED, problem)?;
        }
        for finding in &outline.general {
            self.page.gap();
            self.findings.write(&mut self.page, 0, &[finding])?;
        }
        access::write(&mut self.page, &outline.access)?;
        let urgent = outline.stories.partition_point(|story| story.section <= Section::Real);
        self.stories(&outline.stories[..urgent])?;
        for edit in &outline.edits {
            let rows = shared_edit_rows(edit, self.page.room(INDENT));
            self.shared_edit(&wording::shared_edit(edit), &rows)?;
        }
        let known = outline.stories.partition_point(|story| story.section < Section::New);
        self.stories(&outline.stories[urgent..known])?;
        if known < outline.stories.len() {
            self.page.gap();
            self.page.line(0, &[(BOLD.underline(), "New since the apply")])?;
            self.stories(&outline.stories[known..])?;
        }
        self.titled("Outputs", &outline.outputs)?;
        if let Some(dependents) = wording::dependents(outline.dependents) {
            self.page.prose(0, PLAIN, &dependents)?;
        }
        self.titled("Changed outside Terraform", &outline.drift)?;
        self.gone(&outline.comparison.gone)
    }

    fn titled(&mut self, title: &str, stories: &[Story<'a>]) -> io::Result<()> {
        if !stories.is_empty() {
            self.page.gap();
            self.page.line(0, &[(BOLD.underline(), title)])?;
        }
        for story in stories {
            self.story("", false, story)?;
            self.settlements(std::slice::from_ref(story))?;
        }
        Ok(())
    }

    fn gone(&mut self, addresses: &[String]) -> io::Result<()> {
        if !addresses.is_empty() {
            self.page.gap();
            self.page.line(0, &[(BOLD.underline(), "Only in the earlier plan")])?;
        }
        addresses.iter().try_for_each(|address| self.page.line(2, &[(PLAIN, address)]))
    }

    fn shared_edit(&mut self, title: &str, rows: &[Row]) -> io::Result<()> {
        self.page.gap();
        self.page.line(0, &[(operation_style(Operation::Update), "~ "), (BOLD, title)])?;
        self.page.rows(MARGIN, rows)
    }

    fn stories(&mut self, stories: &[Story<'a>]) -> io::Result<()> {
        let belong_together = |one: &Story<'a>, next: &Story<'a>| {
            next.is_consequence() || (!one.is_consequence() && one.has_findings_of(next))
        };
        let mut bare_section = None;
        for paragraph in stories.chunk_by(belong_together) {
            let (causes, consequences) =
                paragraph.split_at(paragraph.partition_point(|story| !story.is_consequence()));
            let Some(first) = causes.first() else { continue };
            let mut findings: Vec<_> =
                causes.iter().flat_map(|story| &story.findings).copied().collect();
            if !consequences.is_empty() {
                findings.retain(|finding| finding.rule != CASCADE);
            }
            // A line of noise is enough for a rule that has been explained.
            if first.is_heading_only() {
                findings.retain(|finding| self.findings.is_news(finding));
            }
            // Bare headings of one section stand close together, and all else apart.
            let is_bare = findings.is_empty()
                && consequences.is_empty()
                && (first.is_heading_only()
                    || (first.diff.is_empty() && first.size() == 1 && !first.has_values()));
            if !is_bare || bare_section != Some(first.section) {
                self.page.gap();
            }
            bare_section = if is_bare { Some(first.section) } else { None };

            causes.iter().try_for_each(|story| self.story("", false, story))?;
            self.findings.write(&mut self.page, INDENT, &findings)?;
            self.settlements(causes)?;
            self.consequences(consequences)?;
        }
        Ok(())
    }

    /// The facts that would settle the unproven reorders in these stories.
    fn settlements(&mut self, stories: &[Story<'a>]) -> io::Result<()> {
        let differences = stories.iter().flat_map(|story| &story.entry.differences);
        let reorders =
            differences.filter(|difference| difference.reason == Some(DoubtReason::Reordered));
        let facts = reorders.filter_map(|difference| difference.settle.as_deref());
        let facts: String = facts.filter(|fact| self.findings.is_first_telling(fact)).collect();
        if !facts.is_empty() {
            self.page.prose(INDENT, DIM, "If the order means nothing, say so in .tfsift.toml:")?;
        }
        self.page.code(INDENT + 2, &facts)
    }

    /// `branch` leads to the story from its cause, and `has_branches` says if others lead on.
    fn story(&mut self, branch: &str, has_branches: bool, story: &Story<'_>) -> io::Result<()> {
        let (operation, subject) = (story.operation(), story.subject());
        let title = if story.is_heading_only() && story.size() > 1 {
            format!("{} ×{}", subject.title, story.size())
        } else {
            subject.title.clone()
        };
        let symbol = (operation_style(operation), wording::symbol(operation));
        let style = if story.section == Section::Noise { PLAIN } else { BOLD };
        let spans = [(DIM, branch), symbol, (PLAIN, " "), (style, &title)];
        let margin = branch.replace("├─", "│ ").replace("└─", "  ")
            + if has_branches { "│   " } else { "    " };
        let mut remarks = story.remarks();
        // The values that follow have the name of a new object, and that of each instance.
        if operation == Operation::Create || story.size() > 1 {
            remarks.retain(|remark| !matches!(remark, Remark::Names(_)));
        }
        let remarks = wording::remarks(&remarks).join("; ");
        self.page.line_with_tail(&spans, &margin, DIM, &remarks)?;
        if story.is_heading_only() {
            return Ok(());
        }
        let values = story.values();
        // Rows that name each instance make a list of them needless.
        let names_each = values.as_ref().is_some_and(Values::differs_in_each);
        if let Some(instances) = wording::instances(&subject).filter(|_| !names_each) {
            self.page.aside(&margin, &instances)?;
        }
        let room = self.page.room(margin.chars().count());
        self.page.rows(&margin, &diff_rows(&story.diff, room))?;
        let Some(values) = values else { return Ok(()) };
        self.page.rows(&margin, &value_rows(&values, operation, &subject.keys, Extent::Brief, room))
    }

    fn consequences(&mut self, stories: &[Story<'a>]) -> io::Result<()> {
        // For each cause above the story at hand, whether more of its consequences follow.
        let mut goes_on = Vec::new();
        for (position, story) in stories.iter().enumerate() {
            goes_on.truncate(story.depth - 1);
            let trunks =
                goes_on.iter().take(MAX_TREE_DEPTH).map(|&more| if more { "│  " } else { "   " });
            let branch = if story.is_last { "└─ " } else { "├─ " };
            let branch = format!("{:INDENT$}{}{branch}", "", trunks.collect::<String>());
            let has_branches =
                stories.get(position + 1).is_some_and(|next| next.depth > story.depth);
            self.story(&branch, has_branches, story)?;
            goes_on.push(!story.is_last);
        }
        // The tree also says what forces each replacement in it.
        for story in stories {
            let mut findings = story.findings.clone();
            findings.retain(|finding| {
                finding.rule != FORCED_REPLACEMENT || finding.severity == Severity::Error
            });
            if !findings.is_empty() {
                self.page.line(INDENT, &[(BOLD, &story.subject().title)])?;
                self.findings.write(&mut self.page, INDENT + 2, &findings)?;
            }
        }
        Ok(())
    }
}
