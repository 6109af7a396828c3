//! What the unknown arguments of some changes are read from.

use std::collections::BTreeMap;

use tfsift_plan::{Path, Plan};

use super::flow::{Flow, Link};
use super::history::History;
use super::scopes::Scopes;
use super::upstream::Tracer;
use crate::tree::ModuleTree;

/// An unknown value of another change.
pub struct Input {
    /// An index into the plan's resource changes.
    pub change: usize,
    /// `None` for the object as a whole.
    pub attribute: Option<String>,
    /// Whether it was taken with all its sibling instances, for want of knowing which is meant.
    pub is_guess: bool,
}

/// The inputs of each of `changes`, by the top-level attribute that reads them.
pub fn inputs(
    plan: &Plan,
    tree: &ModuleTree<'_>,
    unknown: &[&[Path]],
    changes: &[usize],
) -> Vec<BTreeMap<String, Vec<Input>>> {
    let blocks: Vec<_> =
        plan.resource_changes.iter().map(|change| change.address.block()).collect();
    let mut tracer = Tracer {
        flow: Flow::new(plan, Scopes::new(plan, tree.root()), unknown),
        history: History::new(plan, unknown, &blocks),
        plan,
    };
    let input = |link: Link<'_>| Input {
        change: link.change,
        attribute: link.attribute.map(str::to_owned),
        is_guess: link.is_guess,
    };
    let of_change = |&change: &usize| {
        let attributes = tracer.links(change, unknown[change]).attributes.into_iter();
        attributes
            .map(|(name, links)| (name.to_owned(), links.into_iter().map(input).collect()))
            .collect()
    };
    changes.iter().map(of_change).collect()
}
