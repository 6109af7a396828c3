//! Forecasts for the unknown arguments of a new object, or of a read that is deferred.

use tfsift_code::forecast::Forecaster;
use tfsift_plan::{Action, Data, Map, Value};

use super::lowering::{Lowering, for_each_child, spell_out};
use crate::compare::{Compared, Context, Inputs, Subject, inventory};
use crate::diff::{Hole, Holes};
use crate::prepare::Prepared;

/// Forecasts are made one after another, and take far longer than all else. A plan with more new
/// objects that need one gets none for them.
const MAX_OBJECTS: usize = 1_000;

/// Whether the new objects among `resources` need forecasts, and get them.
pub(super) fn is_due(resources: &[Compared<'_>]) -> bool {
    let creates = resources.iter().filter(|entry| entry.subject.is(&Action::Create));
    (1..=MAX_OBJECTS).contains(&creates.filter(|entry| has_unknowns(entry)).count())
}

pub(super) fn has_unknowns(entry: &Compared<'_>) -> bool {
    let mut values = entry.context.inventory.iter().flat_map(Map::values);
    values.any(|value| value.any(&Value::is_unknown))
}

/// `index` is the entry's among the plan's resource changes.
pub(super) fn revise<'a>(
    inputs: Inputs<'_>,
    forecaster: &Forecaster<'_>,
    index: usize,
    entry: Compared<'a>,
) -> Compared<'a> {
    let Some(filled) = fill(inputs, forecaster, index, &entry) else { return entry };
    let Compared { subject, differences, mut survey, context } = entry;
    survey.secret_attributes.extend(filled.secret);
    let context = Context {
        inventory: Some(filled.inventory),
        inventory_by_forecast: filled.by_forecast,
        holes: filled.holes,
        is_shown_in_part: context.is_shown_in_part || filled.is_doubtful,
        ..context
    };
    Compared { subject, differences, survey, context }
}

/// An inventory with forecasts in place of its unknowns.
struct Filled {
    inventory: Map,
    holes: Holes,
    /// The attributes of which a forecast tells more than the plan.
    by_forecast: Vec<String>,
    /// Those whose forecast holds a secret.
    secret: Vec<String>,
    is_doubtful: bool,
}

fn fill(
    inputs: Inputs<'_>,
    forecaster: &Forecaster<'_>,
    index: usize,
    entry: &Compared<'_>,
) -> Option<Filled> {
    let (Subject::Planned(resource), true) = (entry.subject, has_unknowns(entry)) else {
        return None;
    };
    let Prepared { mut sides, facts, .. } = Prepared::resource(resource, inputs.knowledge);
    let Data::Map(attributes) = &mut sides.after.data else { return None };
    let mut lowering = Lowering::new(resource.address.as_str());
    let (mut by_forecast, mut secret, mut is_doubtful) = (Vec::new(), Vec::new(), false);
    let shown = entry.context.inventory.iter().flatten();
    for (name, planned) in shown.filter(|(_, value)| value.any(&Value::is_unknown)) {
        let forecast = forecaster.attribute(index, name).ok()?;
        is_doubtful |= forecast.doubt.is_some();
        let mut value = lowering.lower(&forecast.value);
        // `name = var.name` with a null variable leaves the name to the provider.
        if planned.is_unknown() && !forecast.is_configured {
            value = Value::NULL;
        }
        spell_out(&mut value, &lowering.holes, known_text);
        if forecast.value.contains_sensitive() {
            secret.push(name.clone());
        }
        if known_leaves(&value) > attributes.get(name).map_or(0, known_leaves) {
            by_forecast.push(name.clone());
        }
        attributes.insert(name.clone(), value);
    }
    let mut inventory = inventory::take(inputs, resource, &sides, &facts)?;
    inventory.values_mut().for_each(restore_holes);
    by_forecast.retain(|name| inventory.contains_key(name));
    Some(Filled { inventory, holes: lowering.holes, by_forecast, secret, is_doubtful })
}

/// Secrets are told by their names and texts, so `"s3cret-${a.b.id}"` is picked as a string.
fn known_text(hole: &Hole) -> Option<String> {
    if hole.is_bare() { None } else { Some(hole.name.trim_matches('"').to_owned()) }
}

fn restore_holes(value: &mut Value) {
    if value.label != 0 {
        value.data = Data::Unknown;
    }
    for_each_child(value, restore_holes);
}

/// What is within a secret is not counted, since a change in the count would show.
fn known_leaves(value: &Value) -> usize {
    if value.sensitive {
        return 0;
    }
    let is_known = value.scalar_text().is_some() && value.label == 0;
    usize::from(is_known) + value.children().map(known_leaves).sum::<usize>()
}
