//! Forecasts for the unknown attributes that grant access, in the form in which access is read.

use rustc_hash::FxHashMap;
use tfsift_code::forecast::Forecaster;
use tfsift_code::planned_policy;
use tfsift_code::value::{self as code, Part};
use tfsift_plan::{Argument, Plan, ResourceChange, Value};
use tfsift_rules::access::Grantor;

use super::lowering::{Lowering, for_each_child, spell_out};
use super::reads::Reads;
use crate::access::HOLE;
use crate::compare::{AccessForecast, Compared, Inputs, Subject, is_written};
use crate::diff::{Hole, Written};

/// The attributes worth a forecast, by the index of their change.
pub(super) fn wanted(
    inputs: Inputs<'_>,
    resources: &[Compared<'_>],
) -> FxHashMap<usize, Vec<String>> {
    let mut wanted = FxHashMap::<_, Vec<_>>::default();
    let mut types = FxHashMap::default();
    let unsettled =
        resources.iter().enumerate().filter(|(_, entry)| !entry.survey.unknown.is_empty());
    for (index, entry) in unsettled {
        let Subject::Planned(resource) = entry.subject else { continue };
        let resource_type = resource.resource_type.as_str();
        let grantors = types.entry(resource_type).or_insert_with(|| Grantor::of(resource_type));
        let mut paths: Vec<_> =
            entry.survey.unknown.iter().filter_map(|path| path.get(..1)).collect();
        paths.dedup();
        for path in paths {
            let name = path[0].key().unwrap_or_default();
            // An ARN can follow from the arguments, and an ID never does.
            let is_own_name =
                name != "id" && grantors.iter().any(|grantor| grantor.is_known_by(name));
            let may_be_written = || {
                let Inputs { plan, sources, .. } = inputs;
                is_written(plan, sources, &resource.address, &Value::NULL, path) != Written::No
            };
            if is_own_name
                || (grantors.iter().any(|grantor| grantor.reads(name)) && may_be_written())
            {
                wanted.entry(index).or_default().push(name.to_owned());
            }
        }
    }
    wanted
}

/// The forecast for one attribute of the change with this index, if it tells anything.
pub(super) fn forecast(
    plan: &Plan,
    forecaster: &Forecaster<'_>,
    reads: &Reads,
    index: usize,
    attribute: &str,
) -> Option<AccessForecast> {
    let resource = &plan.resource_changes[index];
    let (forecast, is_assumed) = match forecaster.attribute(index, attribute) {
        Ok(forecast) => (forecast.value, false),
        // The plan says what the argument refers to, but not which functions it calls on that.
        Err(_) if is_unknown_expression(plan, resource, attribute) => {
            let source = reads.only_source(index, attribute)?;
            (planned_policy(&plan.resource_changes[source])?, true)
        }
        Err(_) => return None,
    };
    let value = spelled(&forecast, resource.address.as_str());
    if value.is_null() || value.is_unknown() {
        return None;
    }
    Some(AccessForecast { attribute: attribute.to_owned(), value, is_assumed })
}

/// Whether the attribute is unknown as a whole, and given by one expression rather than by blocks.
fn is_unknown_expression(plan: &Plan, resource: &ResourceChange, attribute: &str) -> bool {
    let block = plan.configuration.as_ref().and_then(|root| root.resource(&resource.address));
    matches!(block.and_then(|block| block.arguments.get(attribute)), Some(Argument::Expression(_)))
        && resource.change.values().after.get(attribute).is_some_and(Value::is_unknown)
}

/// A document with holes becomes its structure, and a hole its name between two [`HOLE`]s.
fn spelled(forecast: &code::Value, address: &str) -> Value {
    let mut lowering = Lowering::new(address);
    let mut value = lowering.lower(forecast);
    spell_out(&mut value, &lowering.holes, with_named_holes);
    unmark_unknowns(&mut value);
    value
}

fn with_named_holes(hole: &Hole) -> Option<String> {
    let named = |hole: &code::Hole| format!("{HOLE}{}{HOLE}", hole.name());
    if let Some(bare) = hole.forecast.as_hole() {
        return if hole.forecast.is_sensitive() { None } else { Some(named(bare)) };
    }
    let piece = |part: &Part| match part {
        Part::Text(text) => Some(text.to_string()),
        Part::Hole(hole) => Some(named(hole)),
        Part::Encoded(..) => None,
    };
    hole.forecast.parts()?.iter().map(piece).collect()
}

/// Without its name a hole tells nothing, and a mark on it would cover its whole attribute.
fn unmark_unknowns(value: &mut Value) {
    if value.is_unknown() {
        value.sensitive = false;
    }
    for_each_child(value, unmark_unknowns);
}
