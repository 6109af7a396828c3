//! Entries that tell the same story are told once, and consequences under their cause.

use rustc_hash::{FxHashMap, FxHashSet};
use tfsift_engine::report::{Entry, Finding, Since};
use tfsift_engine::{Severity, Verdict};
use tfsift_plan::{Action, Address, Reason};

use super::diff::Diff;

/// The rules whose findings say what a tree of consequences shows anyway.
pub(crate) const CASCADE: &str = "cascade";
pub(crate) const FORCED_REPLACEMENT: &str = "forced-replacement";

/// Where a story goes, in the order in which a reviewer needs them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Section {
    Destruction,
    Real,
    Unproven,
    Noise,
    /// After an apply, a change that the applied plan did not have.
    New,
}

impl Section {
    pub(crate) fn of(entry: &Entry) -> Self {
        match entry.verdict {
            _ if entry.came_back == Some(false) => Self::New,
            _ if entry.is_destroyed() => Self::Destruction,
            Verdict::Real => Self::Real,
            Verdict::Unproven => Self::Unproven,
            Verdict::Noise => Self::Noise,
        }
    }
}

/// One entry, or several instances of a resource with the same differences and findings.
pub(crate) struct Story<'r> {
    pub(crate) entry: &'r Entry,
    /// The further instances.
    pub(crate) others: Vec<&'r Entry>,
    /// Those of the first instance, and any other's that has code to copy.
    pub(crate) findings: Vec<&'r Finding>,
    pub(crate) diff: Diff<'r>,
    /// In a tree, the most important section among the cause and its consequences.
    pub(crate) section: Section,
    /// How many causes lie above it in the outline.
    pub(crate) depth: usize,
    /// Whether no later story has the same cause.
    pub(crate) is_last: bool,
}

impl<'r> Story<'r> {
    pub(crate) fn entries(&self) -> impl Iterator<Item = &'r Entry> {
        std::iter::once(self.entry).chain(self.others.iter().copied())
    }

    /// How many entries it tells of.
    pub(crate) fn size(&self) -> usize {
        1 + self.others.len()
    }

    pub(crate) fn is_consequence(&self) -> bool {
        self.depth > 0
    }

    /// Whether the heading says it all. In a log, noise is what failed the apply, and is shown.
    pub(crate) fn is_heading_only(&self) -> bool {
        self.section == Section::Noise && !self.entry.is_from_log()
    }

    /// Its findings, but for those that `tree` shows: the cascade, and what forces each replacement.
    pub(crate) fn findings_besides(&self, tree: &[Self]) -> Vec<&'r Finding> {
        let is_shown_by_tree = |finding: &Finding| {
            finding.severity < Severity::Error
                && ((tree.len() > 1 && finding.rule == CASCADE)
                    || (self.is_consequence() && finding.rule == FORCED_REPLACEMENT))
        };
        self.findings.iter().copied().filter(|finding| !is_shown_by_tree(finding)).collect()
    }

    /// Whether the two are instances of one resource with the same findings, which then need
    /// telling only once although the values differ.
    pub(crate) fn has_findings_of(&self, other: &Self) -> bool {
        let statements = |story: &Self| -> FxHashSet<_> {
            story.findings.iter().map(|finding| Statement::of(finding)).collect()
        };
        !self.findings.is_empty()
            && statements(self) == statements(other)
            && self.entry.address.block() == other.entry.address.block()
    }
}

/// What a finding says, whichever instance it says it of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Statement<'r> {
    rule: &'r str,
    message: &'r str,
}

impl<'r> Statement<'r> {
    pub(crate) fn of(finding: &'r Finding) -> Self {
        Self { rule: &finding.rule, message: &finding.message }
    }
}

/// All that two entries must share to be told as one.
#[derive(PartialEq, Eq, Hash)]
struct Likeness<'r> {
    block: String,
    actions: &'r [Action],
    reason: Option<&'r Reason>,
    verdict: Verdict,
    is_imported: bool,
    came_back: Option<bool>,
    since: Option<Since>,
    expected: Option<&'r str>,
    deposed: Option<&'r str>,
    previous_address: Option<&'r Address>,
    sets_something_off: bool,
    nearest_cause_block: Option<String>,
    statements: Vec<Statement<'r>>,
    diff: Diff<'r>,
}

impl<'r> Likeness<'r> {
    fn of(entry: &'r Entry, findings: &[&'r Finding], diff: Diff<'r>) -> Self {
        // A cascade's message counts the consequences, which differ from instance to instance.
        let findings = findings.iter().copied().filter(|finding| finding.rule != CASCADE);
        Self {
            block: entry.address.block(),
            actions: &entry.actions,
            reason: entry.reason.as_ref(),
            verdict: entry.verdict,
            is_imported: entry.imported,
            came_back: entry.came_back,
            since: entry.since,
            expected: entry.expected.as_deref(),
            deposed: entry.deposed.as_deref(),
            previous_address: entry.previous_address.as_ref(),
            sets_something_off: !entry.sets_off.is_empty(),
            nearest_cause_block: causes(entry).next().map(Address::block),
            statements: findings.map(Statement::of).collect(),
            diff,
        }
    }
}

/// The nearest first.
fn causes(entry: &Entry) -> impl Iterator<Item = &Address> {
    entry.via.iter().chain(&entry.caused_by)
}

pub(super) fn gather<'r>(
    entries: impl Iterator<Item = (&'r Entry, Vec<&'r Finding>)>,
) -> Vec<Story<'r>> {
    let mut stories: Vec<Story<'_>> = Vec::new();
    let mut positions = FxHashMap::default();
    for (entry, findings) in entries {
        let diff = Diff::of(entry);
        let likeness = Likeness::of(entry, &findings, diff.clone());
        let position = *positions.entry(likeness).or_insert(stories.len());
        if let Some(story) = stories.get_mut(position) {
            story.others.push(entry);
            story.findings.extend(findings.into_iter().filter(|finding| finding.code.is_some()));
        } else {
            let (others, section) = (Vec::new(), Section::of(entry));
            stories.push(Story { entry, others, findings, diff, section, depth: 0, is_last: true });
        }
    }
    stories
}

pub(super) fn by_section(mut stories: Vec<Story<'_>>) -> Vec<Story<'_>> {
    stories.sort_by_key(|story| story.section);
    stories
}

/// Orders the stories by section, each with the tree of its consequences right after it.
pub(super) fn in_trees(stories: Vec<Story<'_>>) -> Vec<Story<'_>> {
    let mut consequences_of = vec![Vec::new(); stories.len()];
    let (mut roots, mut consequences) = (Vec::new(), Vec::new());
    for (position, cause) in nearest_causes(&stories).into_iter().enumerate() {
        if let Some(cause) = cause {
            consequences_of[cause].push(position);
            consequences.push(position);
        } else {
            roots.push(position);
        }
    }

    let mut untold: Vec<_> = stories.into_iter().map(Some).collect();
    let mut trees = Vec::new();
    // Consequences are tried as roots too, so that a cycle of causes loses none of them.
    for root in roots.into_iter().chain(consequences) {
        let (mut tree, mut pending) = (Vec::new(), vec![(root, 0, true)]);
        while let Some((position, depth, is_last)) = pending.pop() {
            let Some(mut story) = untold[position].take() else { continue };
            if depth > 0 {
                story.diff = Diff::of_consequence(story.entry);
            }
            tree.push(Story { depth, is_last, ..story });
            for (from_end, &below) in consequences_of[position].iter().rev().enumerate() {
                pending.push((below, depth + 1, from_end == 0));
            }
        }
        if let Some(section) = tree.iter().map(|story| story.section).min() {
            for story in &mut tree {
                story.section = section;
            }
            trees.push((section, tree));
        }
    }
    trees.sort_by_key(|(section, _)| *section);
    trees.into_iter().flat_map(|(_, tree)| tree).collect()
}

/// For each story, the position of the one that it goes under.
fn nearest_causes(stories: &[Story<'_>]) -> Vec<Option<usize>> {
    if stories.iter().all(|story| causes(story.entry).next().is_none()) {
        return vec![None; stories.len()];
    }
    let mut positions = FxHashMap::default();
    for (position, story) in stories.iter().enumerate() {
        positions.extend(story.entries().map(|entry| (&entry.address, position)));
    }
    let nearest = |(position, story): (usize, &Story<'_>)| {
        // A real change is news in its own right, whatever else it follows from.
        if story.entry.verdict == Verdict::Real {
            return None;
        }
        let mut told = causes(story.entry).filter_map(|cause| positions.get(cause).copied());
        told.find(|&cause| cause != position)
    };
    stories.iter().enumerate().map(nearest).collect()
}
