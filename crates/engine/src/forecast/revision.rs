//! An entry's differences, with forecasts in place of its unknown values.

use rustc_hash::FxHashMap;
use tfsift_code::forecast::{self, Forecast, Forecaster};
use tfsift_code::value as code;
use tfsift_plan::{Data, Step, Value};
use tfsift_source::Place;

use super::lowering::{Lowering, structure};
use crate::ceiling::Ceiling;
use crate::compare::{self, Compared, Context, Inputs};
use crate::diff::{Basis, Delta, Difference, Doubt, Evidence, Holes, PathSet};
use crate::prepare::Prepared;
use crate::verdict::DifferenceKind as Kind;

pub(super) struct Revision<'a, 'f, 'c> {
    pub(super) inputs: Inputs<'a>,
    pub(super) forecaster: &'f Forecaster<'c>,
    /// By top-level attribute.
    pub(super) forecasts: Vec<(String, Forecast)>,
}

impl<'a> Revision<'a, '_, '_> {
    pub(super) fn apply(&self, entry: Compared<'a>, mut prepared: Prepared) -> Compared<'a> {
        let Compared { subject, differences, mut survey, context } = entry;
        let planned = prepared.sides.clone();
        let mut lowering = Lowering::new(subject.name());
        if let Data::Map(attributes) = &mut prepared.sides.after.data {
            for (name, forecast) in &self.forecasts {
                attributes.insert(name.clone(), lowering.lower(&forecast.value));
                if forecast.value.contains_sensitive() {
                    survey.secret_attributes.push(name.clone());
                }
            }
        }
        let holes = lowering.holes;
        let fresh = compare::again(self.inputs, subject, &prepared, &holes);
        let differences = self.merge(differences, fresh, &holes);

        let versions = [&planned, &prepared.sides];
        let ceiling = Ceiling::of_forecast(&differences, &versions, &prepared.facts, &holes);
        let is_shown_in_part = context.is_shown_in_part
            || self.forecasts.iter().any(|(_, found)| found.doubt.is_some());
        Compared::new(
            subject,
            differences,
            survey,
            Context { ceiling, holes, is_shown_in_part, ..context },
        )
    }

    /// In an attribute with a forecast, a `fresh` change replaces what was `planned` at its path.
    fn merge(
        &self,
        planned: Vec<Difference>,
        fresh: Vec<Difference>,
        holes: &Holes,
    ) -> Vec<Difference> {
        let is_revised = |difference: &Difference| {
            difference.kind() != Kind::Hidden && self.forecast_for(difference).is_some()
        };
        let (revised, mut differences): (Vec<_>, Vec<_>) =
            planned.into_iter().partition(is_revised);
        let changes: Vec<_> =
            fresh.into_iter().filter(|new| is_revised(new) && !new.is_noise()).collect();
        let paths: PathSet<'_> = changes.iter().map(|change| &change.path).collect();
        for old in revised.iter().filter(|old| !paths.overlaps(&old.path)) {
            differences.push(self.comes_back(old).unwrap_or_else(|| old.clone()));
        }
        let in_plan: FxHashMap<_, _> = revised.iter().map(|old| (&old.path, old)).collect();
        for change in changes {
            let is_known =
                in_plan.get(&change.path).is_some_and(|old| tells_no_more(&change, old, holes));
            differences.push(if is_known { change } else { self.labelled(change, holes) });
        }
        differences.sort_by(|one, other| one.attribute().cmp(&other.attribute()));
        differences
    }

    fn forecast_for(&self, difference: &Difference) -> Option<&Forecast> {
        let found =
            self.forecasts.iter().find(|(name, _)| Some(name.as_str()) == difference.attribute());
        found.map(|(_, forecast)| forecast)
    }

    /// What becomes of an unknown whose forecast means the same as the old value.
    fn comes_back(&self, unknown: &Difference) -> Option<Difference> {
        if !unknown.has_unknown() {
            return None;
        }
        let (evidence, note) = match self.forecast_for(unknown)?.certainty() {
            Ok(certainty) => (Evidence::Recurrence(certainty), "comes back the same"),
            Err(forecast::Doubt::Code) => {
                (Evidence::Doubt(Doubt::Open), "comes back the same if this is the plan's code")
            }
            Err(forecast::Doubt::File) => {
                (Evidence::Doubt(Doubt::Open), "comes back the same if its files are unchanged")
            }
        };
        // Nothing differs, so nothing is quoted, and least of all an old secret.
        let delta = Delta::Values { kind: Kind::Unknown, before: None, after: None };
        Some(
            Difference { delta, evidence, basis: Basis::Forecast(None), ..unknown.clone() }
                .noting(note),
        )
    }

    fn labelled(&self, difference: Difference, holes: &Holes) -> Difference {
        let place = self
            .forecast_for(&difference)
            .and_then(|forecast| self.place(&difference, &forecast.value, holes));
        Difference { basis: Basis::Forecast(place.map(Box::new)), ..difference }
    }

    /// The line that writes the new value, or else the innermost thing around it that has a line.
    fn place(
        &self,
        difference: &Difference,
        attribute: &code::Value,
        holes: &Holes,
    ) -> Option<Place> {
        let (mut value, mut site) = (attribute.clone(), attribute.site());
        for step in difference.path.iter().skip(1) {
            let holder = structure(&value).map_or(value, |(_, tree)| tree);
            let child = match step {
                Step::Key(name) => holder.get(name),
                Step::Index(index) => {
                    holder.as_elements().and_then(|elements| elements.get(*index).cloned())
                }
            };
            value = child.unwrap_or_else(code::Value::null);
            site = value.site().or(site);
        }
        let is_added = |element: &&code::Value| {
            difference.added().first().is_some_and(|added: &Value| match holes.of(added) {
                Some(hole) => hole.forecast.identity() == element.identity(),
                None => element.same_content(&code::Value::from_literal(added)) == Some(true),
            })
        };
        let added = value.as_elements().and_then(|elements| elements.iter().find(is_added));
        self.forecaster.place(added.and_then(code::Value::site).or(site)?)
    }
}

/// Whether the plan showed all that `change` does. A hole that the provider fills is no news.
fn tells_no_more(change: &Difference, planned: &Difference, holes: &Holes) -> bool {
    let is_named = |value: &Value| holes.of(value).is_some_and(|hole| !hole.is_own);
    (change.after(), change.added()) == (planned.after(), planned.added())
        && !change.after().into_iter().chain(change.added()).any(|value| value.any(&is_named))
}
