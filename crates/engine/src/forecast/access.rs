//! Forecasts for the unknown attributes that grant access, in the form in which access is read.

use rustc_hash::FxHashMap;
use tfsift_code::forecast::Forecaster;
use tfsift_code::value::{self as code, Part};
use tfsift_plan::Value;
use tfsift_rules::access::Grantor;

use super::lowering::{Lowering, for_each_child, spell_out};
use crate::access::HOLE;
use crate::compare::{Compared, Inputs, Subject, is_written};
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

/// The forecasts for the attributes `names` of the change with this index, where they tell anything.
pub(super) fn forecasts(
    forecaster: &Forecaster<'_>,
    index: usize,
    address: &str,
    names: &[String],
) -> Vec<(String, Value)> {
    let forecast = |name: &String| {
        let value = spelled(&forecaster.attribute(index, name).ok()?.value, address);
        if value.is_null() || value.is_unknown() { None } else { Some((name.clone(), value)) }
    };
    names.iter().filter_map(forecast).collect()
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
