//! What reads the result of each data source that is deferred.
//!
//! Terraform prints the arguments of such a read, and they may be all that shows a change: a policy
//! is `(known after apply)`, and its document has `s3:*`. So they are shown, unless forecasts tell
//! all that comes of them.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use tfsift_code::ModuleTree;
use tfsift_code::causes::{self, Input};
use tfsift_code::forecast::Forecaster;
use tfsift_plan::{Action, Map, Plan};

use super::lowering::Lowering;
use crate::compare::{Compared, Context};
use crate::diff::Hole;

/// Changes are given by their index in the plan.
#[derive(Default)]
pub(super) struct Reads {
    /// For each change with unknown values, what each of its attributes reads.
    inputs: FxHashMap<usize, BTreeMap<String, Vec<Input>>>,
    with_arguments: FxHashSet<usize>,
}

impl Reads {
    pub(super) fn new(plan: &Plan, code: &ModuleTree<'_>, resources: &[Compared<'_>]) -> Self {
        let changes = &resources[..plan.resource_changes.len()];
        let those = |test: fn(&Compared<'_>) -> bool| {
            (0..changes.len()).filter(move |&index| test(&changes[index]))
        };
        let with_arguments: FxHashSet<_> = those(has_arguments).collect();
        if with_arguments.is_empty() {
            return Self::default();
        }
        let unknown: Vec<_> = changes.iter().map(|entry| entry.survey.unknown.as_slice()).collect();
        let readers: Vec<_> = those(|entry| !entry.survey.unknown.is_empty()).collect();
        let inputs = causes::inputs(plan, code, &unknown, &readers);
        Self { inputs: readers.into_iter().zip(inputs).collect(), with_arguments }
    }

    /// The change that the attribute of `reader` surely reads, if it reads no other.
    pub(super) fn only_source(&self, reader: usize, attribute: &str) -> Option<usize> {
        match self.inputs.get(&reader)?.get(attribute)?.as_slice() {
            [only] if !only.is_guess => Some(only.change),
            _ => None,
        }
    }

    /// The reads whose result something uses, and shows in a forecast wherever it is used.
    pub(super) fn told(
        &self,
        plan: &Plan,
        forecaster: &Forecaster<'_>,
        forecasts_new_objects: bool,
    ) -> FxHashSet<usize> {
        let (mut told, mut untold) = (FxHashSet::default(), FxHashSet::default());
        for (reader, resource) in plan.resource_changes.iter().enumerate() {
            let is_shown = forecasts_new_objects || !resource.change.is(Action::Create);
            for (attribute, inputs) in self.inputs.get(&reader).into_iter().flatten() {
                let mut reads: Vec<_> = inputs.iter().map(|input| input.change).collect();
                reads.retain(|read| self.with_arguments.contains(read));
                if reads.is_empty() {
                    continue;
                }
                let holes = if is_shown { holes_left(forecaster, reader, attribute) } else { None };
                for read in reads {
                    let address = plan.resource_changes[read].address.as_str();
                    // The forecast of a lookup is a hole that is named after it.
                    let is_of_read = |hole: &String| hole.starts_with(address);
                    match &holes {
                        Some(holes) if !holes.iter().any(is_of_read) => told.insert(read),
                        _ => untold.insert(read),
                    };
                }
            }
        }
        &told - &untold
    }
}

pub(super) fn without_arguments(read: Compared<'_>) -> Compared<'_> {
    let context = Context { inventory: None, is_shown_in_part: false, ..read.context };
    Compared { context, ..read }
}

fn has_arguments(entry: &Compared<'_>) -> bool {
    let is_empty = entry.context.inventory.as_ref().is_none_or(Map::is_empty);
    entry.subject.is(&Action::Read) && !is_empty
}

/// The names of the holes in a forecast. `None` if there is none, or if it hides what is known.
fn holes_left(forecaster: &Forecaster<'_>, change: usize, attribute: &str) -> Option<Vec<String>> {
    let value = forecaster.attribute(change, attribute).ok()?.value;
    if value.contains_sensitive() {
        return None;
    }
    if value.is_known() {
        return Some(Vec::new());
    }
    let mut lowering = Lowering::new("");
    lowering.lower(&value);
    if lowering.holes.iter().any(Hole::hides_values) {
        return None;
    }
    Some(value.holes().iter().map(|hole| hole.name().to_owned()).collect())
}
