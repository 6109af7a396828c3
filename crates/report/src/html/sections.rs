//! Which card goes under which heading, over all plans.

use std::collections::BTreeMap;

use maud::{Markup, Render, html};
use tfsift_engine::Severity;
use tfsift_engine::report::Report;

use super::access;
use super::batch::batches;
use super::card::{Cards, List};
use super::filters::Filters;
use super::finding::{failure, general, prose};
use crate::outline::{Outline, Review, Section, Story};
use crate::wording;

/// In the order of the page.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Problems,
    Access,
    Destruction,
    Real,
    Unproven,
    New,
    Gone,
    Outputs,
    Drift,
    Noise,
}

impl Part {
    fn id_and_title(self) -> (&'static str, &'static str) {
        match self {
            Self::Problems => ("problems", "Problems"),
            Self::Access => ("access", "Access"),
            Self::Destruction => ("destruction", "Destroyed or replaced"),
            Self::Real => ("real", "Real changes"),
            Self::Unproven => ("unproven", "Unproven changes"),
            Self::New => ("new", "New since the apply"),
            Self::Gone => ("gone", "Only in the earlier plan"),
            Self::Outputs => ("outputs", "Outputs"),
            Self::Drift => ("drift", "Changed outside Terraform"),
            Self::Noise => ("noise", "Noise"),
        }
    }

    fn of(tree: &[Story<'_>]) -> Self {
        let mut findings = tree.iter().flat_map(|story| &story.findings);
        let has_error =
            findings.any(|finding| finding.severity == Severity::Error && !finding.baselined);
        match tree[0].section {
            Section::Destruction => Self::Destruction,
            Section::Real => Self::Real,
            Section::Unproven => Self::Unproven,
            Section::New => Self::New,
            Section::Noise if has_error => Self::Problems,
            Section::Noise => Self::Noise,
        }
    }
}

pub(super) struct Sections {
    /// The list items of each part.
    items: BTreeMap<Part, Vec<Markup>>,
    /// The rows of the table, which stands above the items of its part.
    access: Vec<Markup>,
    pub(super) filters: Filters,
}

impl Sections {
    pub(super) fn of(report: &Report, review: &Review<'_>) -> Self {
        let mut cards = Cards::new(&review.labels, report.plans.len() + report.failures.len() > 1);
        let mut all: Vec<_> =
            report.failures.iter().map(|unread| (Part::Problems, failure(unread))).collect();
        all.extend(report.idle_expectations.iter().map(|expectation| {
            (Part::Problems, html! { li.notice { (prose(&format!("{expectation}."))) } })
        }));
        all.extend(review.common.iter().map(|edit| (Part::Real, cards.common_edit(edit))));
        let mut access = Vec::new();
        for (position, (plan, outline)) in report.plans.iter().zip(&review.outlines).enumerate() {
            all.extend(items_of(&mut cards, position, outline));
            access.extend(access::rows(&mut cards, position, plan, &outline.access));
        }
        let mut items = BTreeMap::new();
        if !access.is_empty() {
            items.insert(Part::Access, Vec::new());
        }
        for (part, item) in all {
            items.entry(part).or_default().push(item);
        }
        Self { items, access, filters: cards.filters }
    }

    pub(super) fn links(&self) -> Markup {
        html! {
            nav aria-label="Sections" {
                @for (id, title) in self.items.keys().map(|part| part.id_and_title()) {
                    a href={ "#" (id) } { (title) }
                }
            }
        }
    }
}

fn items_of(cards: &mut Cards<'_>, plan: usize, outline: &Outline<'_>) -> Vec<(Part, Markup)> {
    let label = cards.label(plan);
    let notice = |text: &str| html! { li.notice { (label) (prose(text)) } };
    let mut items: Vec<_> =
        outline.general.iter().map(|finding| (Part::Problems, general(&label, finding))).collect();
    if let Some(problem) = outline.comparison.problem {
        items.push((Part::Problems, html! { li.notice { (label) (problem) } }));
    }
    for address in &outline.comparison.gone {
        items.push((Part::Gone, html! { li.notice { (label) code { (address) } } }));
    }
    items.extend(outline.access.unread_note().map(|note| (Part::Access, notice(&note))));
    for edit in &outline.edits {
        items.push((Part::Real, cards.shared_edit(plan, edit)));
    }
    for tree in outline.trees() {
        items.push((Part::of(tree), cards.tree(plan, List::Resources, tree)));
    }
    for output in outline.outputs.chunks(1) {
        items.push((Part::Outputs, cards.tree(plan, List::Outputs, output)));
    }
    items.extend(
        wording::dependents(outline.dependents).map(|units| (Part::Outputs, notice(&units))),
    );
    for drifted in outline.drift.chunks(1) {
        items.push((Part::Drift, cards.tree(plan, List::Drift, drifted)));
    }
    items
}

impl Render for Sections {
    fn render(&self) -> Markup {
        html! {
            @for (part, items) in &self.items {
                @let (id, title) = part.id_and_title();
                section id=(id) {
                    h2 { (title) }
                    @if *part == Part::Access { (batches(&self.access, access::table)) }
                    (batches(items, |items| html! { ul.cards { @for item in items { (item) } } }))
                }
            }
        }
    }
}
