//! The stage after the comparison: what is "known after apply" is worked out, and compared again.
//!
//! `tfsift-code` evaluates the expression. What it gives goes through the ordinary diff, with each
//! part that stays unknown as a named hole.

mod access;
mod creation;
mod lowering;
mod marked_document;
mod reads;
mod records;
mod revision;

use tfsift_code::ModuleTree;
use tfsift_code::forecast::{Forecast, Forecaster};
use tfsift_plan::{Action, ResourceChange};
use tfsift_provenance::Provenance;

use self::reads::Reads;
pub(crate) use self::records::PlanRecords;
use self::revision::Revision;
use crate::compare::{Compared, ComparedPlan, Context, Inputs, Subject};
use crate::diff::Difference;
use crate::prepare::Prepared;
use crate::secrets::{RunSecrets, Secrets};

pub(crate) fn plan<'a>(
    compared: ComparedPlan<'a>,
    provenance: &Provenance<'_>,
    run: &RunSecrets,
) -> ComparedPlan<'a> {
    let entries = || compared.resources.iter().chain(&compared.outputs);
    let granting = access::wanted(compared.inputs, &compared.resources);
    let has_new_objects = creation::is_due(&compared.resources);
    let is_due = |entry: &Compared<'_>| {
        has_unknowns(entry)
            || marked_document::is_due(entry)
            || (entry.subject.is(&Action::Read) && creation::has_unknowns(entry))
    };
    if granting.is_empty() && !has_new_objects && !entries().any(is_due) {
        return compared;
    }
    let inputs = compared.inputs;
    let unmarked = entries().chain(&compared.drift).flat_map(|entry| &entry.survey.secrets);
    let records =
        PlanRecords { provenance, secrets: Secrets::new(Some(inputs.plan), unmarked, run) };
    let code = ModuleTree::new(inputs.plan, provenance.code());
    let forecaster = Forecaster::new(inputs.plan, &code, &records);
    let reads = Reads::new(inputs.plan, &code, &compared.resources);
    let told = reads.told(inputs.plan, &forecaster, has_new_objects);

    let resources = compared.resources.into_iter().enumerate().map(|(index, entry)| {
        if told.contains(&index) {
            return reads::without_arguments(entry);
        }
        let granting = granting.get(&index).into_iter().flatten();
        let access_forecasts = granting
            .filter_map(|name| access::forecast(inputs.plan, &forecaster, &reads, index, name))
            .collect();
        let entry = revise(inputs, &forecaster, index, entry);
        let open_parts = marked_document::open_parts(inputs, &forecaster, index, &entry);
        let context = Context { access_forecasts, open_parts, ..entry.context };
        let entry = Compared { context, ..entry };
        match entry.subject.actions() {
            [Action::Create] if has_new_objects => {
                creation::revise(inputs, &forecaster, index, entry)
            }
            [Action::Read] => creation::revise(inputs, &forecaster, index, entry),
            _ => entry,
        }
    });
    let outputs = compared.outputs.into_iter().enumerate();
    let outputs = outputs.map(|(index, entry)| revise(inputs, &forecaster, index, entry));
    ComparedPlan { resources: resources.collect(), outputs: outputs.collect(), ..compared }
}

fn has_unknowns(entry: &Compared<'_>) -> bool {
    entry.differences.iter().any(Difference::has_unknown)
}

/// `index` is the entry's among the plan's resource changes or output changes.
fn revise<'a>(
    inputs: Inputs<'a>,
    forecaster: &Forecaster<'_>,
    index: usize,
    entry: Compared<'a>,
) -> Compared<'a> {
    if !has_unknowns(&entry) {
        return entry;
    }
    let (prepared, forecasts) = match entry.subject {
        Subject::Planned(resource) => {
            let prepared = Prepared::resource(resource, inputs.knowledge);
            let forecasts = of_resource(forecaster, index, resource, &entry, &prepared);
            (prepared, forecasts)
        }
        Subject::Output(output) if output.change.is(Action::Update) => {
            let forecast =
                forecaster.output(index).ok().map(|forecast| (output.name.clone(), forecast));
            (Prepared::output(output, inputs.knowledge), Vec::from_iter(forecast))
        }
        _ => return entry,
    };
    if forecasts.is_empty() {
        return entry;
    }
    Revision { inputs, forecaster, forecasts }.apply(entry, prepared)
}

/// The forecasts that bear on the review, by attribute. A new `id` is no news on a replacement.
fn of_resource(
    forecaster: &Forecaster<'_>,
    index: usize,
    resource: &ResourceChange,
    entry: &Compared<'_>,
    Prepared { sides, facts, survey }: &Prepared,
) -> Vec<(String, Forecast)> {
    let mut unknown: Vec<_> = survey.unknown.iter().filter_map(|path| path.keys().next()).collect();
    unknown.dedup();
    let is_reported = |name: &str| {
        entry
            .differences
            .iter()
            .any(|difference| difference.has_unknown() && difference.attribute() == Some(name))
    };
    let mut forecasts = Vec::new();
    for name in unknown {
        let Ok(forecast) = forecaster.attribute(index, name) else {
            log::debug!(
                "no forecast for {}: its code is missing or stale",
                resource.address.block()
            );
            return Vec::new();
        };
        // `tags_all` was left out as a mere echo of unknown `tags`, yet default tags may change too.
        let mirrors = facts.of_attribute(name, &sides.before, &sides.after).notes.mirrors;
        let is_echo = mirrors.iter().any(|(original, _)| is_reported(original));
        if forecast.is_configured || is_echo || (is_reported(name) && forecast.value.is_known()) {
            forecasts.push((name.to_owned(), forecast));
        }
    }
    forecasts
}
