//! One edit that several resources share is told once.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use tfsift_engine::Verdict;
use tfsift_engine::report::{
    Difference, DifferenceKind as Kind, Entry, Placeholder, ShownValue, Since,
};

use super::diff::{Body, Change, Diff};
use super::remark::Remark;
use super::story::Story;

/// Updates that change the same paths, from the same values to the same values, and nothing else.
pub(crate) struct SharedEdit<'r> {
    /// The resources, one story for the instances of each. There is at least one.
    pub(crate) stories: Vec<Story<'r>>,
    /// The changes of each, and the noise of all.
    pub(crate) diff: Diff<'r>,
}

impl<'r> SharedEdit<'r> {
    /// All `stories` must have the same [`EditKey`].
    pub(super) fn of(stories: Vec<Story<'r>>) -> Self {
        let changes = stories.first().map(|story| story.diff.changes.clone()).unwrap_or_default();
        let noise = stories.iter().map(|story| story.diff.noise * story.size()).sum();
        Self { stories, diff: Diff { changes, noise, ..Diff::default() } }
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &'r Entry> {
        self.stories.iter().flat_map(Story::entries)
    }
}

/// All that two plain edits must share to be told as one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct EditKey<'r> {
    changes: Vec<Change<'r>>,
    /// `rule[0]` may be `rule["ssh"]` in one resource, and `rule["https"]` in another.
    named_paths: BTreeSet<&'r str>,
}

impl<'r> EditKey<'r> {
    pub(super) fn of(story: &Story<'r>) -> Self {
        let differences = story.entries().flat_map(besides_noise);
        Self {
            changes: story.diff.changes.clone(),
            named_paths: differences.filter_map(|changed| changed.named_path.as_deref()).collect(),
        }
    }
}

/// Takes the stories that share their edit with another resource out of `stories`.
pub(super) fn take_shared<'r>(stories: &mut Vec<Story<'r>>) -> Vec<SharedEdit<'r>> {
    let entries = stories.iter().flat_map(Story::entries);
    let causes: FxHashSet<_> =
        entries.flat_map(|entry| entry.caused_by.iter().chain(&entry.via)).collect();
    // A cause keeps its tree, unless it is one of many tags: those set off the same everywhere.
    let can_fold = |story: &Story<'_>| {
        story.is_plain_edit()
            && (changes_only_tags(story.entry)
                || !story.entries().any(|entry| causes.contains(&entry.address)))
    };
    let mut groups = FxHashMap::<_, Vec<_>>::default();
    for (position, story) in stories.iter().enumerate().filter(|(_, story)| can_fold(story)) {
        groups.entry(EditKey::of(story)).or_default().push(position);
    }
    let mut groups: Vec<_> = groups.into_values().filter(|group| group.len() > 1).collect();
    groups.sort();

    let mut untold: Vec<_> = stories.drain(..).map(Some).collect();
    let take = |group: Vec<usize>| {
        SharedEdit::of(group.into_iter().filter_map(|position| untold[position].take()).collect())
    };
    let edits = groups.into_iter().map(take).collect();
    stories.extend(untold.into_iter().flatten());
    edits
}

impl Story<'_> {
    /// Whether its diff says all there is to say, so that an equal diff is the same edit.
    pub(super) fn is_plain_edit(&self) -> bool {
        let shows_values = |body: &Body<'_>| {
            !matches!(body, Body::Gist(_) | Body::SameContent | Body::Concealed { .. })
        };
        self.entry.is_update()
            && self.entry.came_back.is_none()
            && self.findings.is_empty()
            && !self.diff.changes.is_empty()
            && self.diff.changes.iter().all(|change| shows_values(&change.body))
            && self.entries().flat_map(besides_noise).all(is_spelled_out)
            && self.remarks().iter().all(|remark| matches!(remark, Remark::Since(Since::New)))
    }
}

pub(crate) fn changes_only_tags(entry: &Entry) -> bool {
    besides_noise(entry).all(|difference| !difference.tags.is_empty())
}

fn besides_noise(entry: &Entry) -> impl Iterator<Item = &Difference> {
    entry.differences.iter().filter(|difference| difference.verdict != Verdict::Noise)
}

/// Two masked or unknown values look the same, and need not be.
fn is_spelled_out(difference: &Difference) -> bool {
    let Difference { before, after, added, removed, lines, .. } = difference;
    difference.verdict == Verdict::Real
        && difference.kind != Kind::Unknown
        && !difference.sensitive
        && !before.iter().chain(after).chain(added).chain(removed).any(has_gap)
        && !lines.iter().any(|line| names_gap(&line.text))
}

fn has_gap(value: &ShownValue) -> bool {
    match value {
        ShownValue::Placeholder(_) | ShownValue::Hole { .. } => true,
        ShownValue::Text(text) => names_gap(text),
        ShownValue::List(elements) => elements.iter().any(has_gap),
        ShownValue::Map(members) => members.values().any(has_gap),
        ShownValue::Null | ShownValue::Bool(_) | ShownValue::Number(_) => false,
    }
}

/// A part of a text may read `(hidden)` or `(known after apply: aws_vpc.main.id)`, and a line of a
/// list's diff may hold a hole as JSON.
fn names_gap(text: &str) -> bool {
    let placeholders = [Placeholder::Sensitive, Placeholder::Hidden, Placeholder::Unknown];
    let starts = placeholders.map(|placeholder| placeholder.as_str().trim_end_matches(')'));
    starts.iter().any(|start| text.contains(start)) || text.contains(r#"{"unknown":"#)
}
