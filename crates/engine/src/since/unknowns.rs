//! An unknown that the configuration feeds can hide an edit. Only forecasts show that it does not.

use rustc_hash::{FxHashMap, FxHashSet};
use tfsift_code::ModuleTree;
use tfsift_code::forecast::{Doubt, Forecast, Forecaster};
use tfsift_plan::{Action, Address, Path, ResourceChange, Sides, Step, Value};
use tfsift_rules::Computed;
use tfsift_source::Sources;

use super::stand_ins::StandIns;
use super::{Pair, Version};
use crate::compare::{Subject, is_written};
use crate::diff::Written;
use crate::forecast::PlanRecords;
use crate::judge::Judged;
use crate::moves::predates;
use crate::secrets::{RunSecrets, Secrets};

/// The minor version of Terraform 1 from which a plan lists what its changes refer to.
const REFERENCES_SINCE: u32 = 2;

const NO_SAVED_PLAN: [&str; 2] = [
    "unknown; keep the earlier saved plan beside its JSON to compare the code",
    "unknown; keep this plan's saved plan beside its JSON to compare the code",
];
const DOUBTFUL_FILE: &str =
    "unknown, and made from a file that may have changed since it was planned";
const OPAQUE: &str = "unknown, and the expression cannot be compared; review it in the code";

/// A top-level attribute with such an unknown in either plan.
pub(super) struct Fed {
    pub(super) name: String,
    /// The earlier plan's first.
    forecasts: [Option<Forecast>; 2],
    /// Whether each plan's code is from its saved plan.
    are_saved: [bool; 2],
}

impl Fed {
    /// What to compare in place of the `planned` objects' values, and why that proves nothing if so.
    pub(super) fn resolve(
        &self,
        address: &str,
        planned: [&Value; 2],
    ) -> (Option<[Value; 2]>, Option<&'static str>) {
        let (mut stand_ins, mut values, mut doubt) =
            (StandIns::new(address), [Value::NULL, Value::NULL], None);
        for side in 0..2 {
            let planned = planned[side].get(&self.name).unwrap_or(&Value::NULL);
            values[side] = match &self.forecasts[side] {
                _ if !planned.any(&Value::is_unknown) => planned.clone(),
                Some(forecast) => {
                    doubt = doubt.or(forecast.doubt.map(|doubt| match doubt {
                        Doubt::Code => NO_SAVED_PLAN[side],
                        Doubt::File => DOUBTFUL_FILE,
                    }));
                    stand_ins.lower(side, &forecast.value)
                }
                None if self.are_saved[side] => return (None, Some(OPAQUE)),
                None => return (None, Some(NO_SAVED_PLAN[side])),
            };
        }
        let is_opaque = !stand_ins.can_prove();
        (Some(values), doubt.or(is_opaque.then_some(OPAQUE)))
    }
}

/// Tells the unknowns that the configuration feeds from those that the provider fills in.
pub(super) struct Feeds<'a> {
    versions: [Version<'a>; 2],
    /// In each plan, the resource blocks whose unknowns a `dynamic` block may range over.
    unknown_sources: [FxHashSet<String>; 2],
}

impl<'a> Feeds<'a> {
    pub(super) fn new(versions: [Version<'a>; 2]) -> Self {
        Self { versions, unknown_sources: versions.map(|version| unknown_sources(version.judged)) }
    }

    pub(super) fn attributes(&self, pair: Pair<'_>) -> Vec<Fed> {
        let mut names = Vec::new();
        for (side, entry) in pair.entries.into_iter().enumerate() {
            match entry.subject {
                _ if entry.survey.unknown.is_empty() => {}
                Subject::Planned(resource) => {
                    names.extend(self.of_resource(side, resource, &entry.survey.unknown));
                }
                subject => names.push(subject.name()),
            }
        }
        names.sort_unstable();
        names.dedup();
        let unforecast = |name: &str| Fed {
            name: name.to_owned(),
            forecasts: [None, None],
            are_saved: [false; 2],
        };
        names.into_iter().map(unforecast).collect()
    }

    fn of_resource<'p>(
        &self,
        side: usize,
        resource: &ResourceChange,
        unknown: &'p [Path],
    ) -> Vec<&'p str> {
        let Version { judged, provenance } = self.versions[side];
        // Plan JSON leaves out `dynamic` blocks, and a checkout may be of another commit. Only the
        // saved plan can show that there is none.
        let no_code = Sources::default();
        let code = if provenance.is_saved() { provenance.code() } else { &no_code };
        let block = resource.address.block();
        let may_hide_blocks = self.unknown_sources[side].iter().any(|source| *source != block);
        let Sides { before, after, .. } = resource.change.values();
        let facts = judged.knowledge.about(&resource.resource_type);

        let mut fed = Vec::new();
        let mut mirrors = Vec::new();
        for path in unknown {
            let Some(name) = path.keys().next() else { continue };
            let known = facts.of_attribute(name, &before, &after);
            let is_computed = known.schema.computed >= Some(Computed::ByFact) || name == "id";
            let is_mirror = !known.notes.mirrors.is_empty();
            mirrors.extend(
                known.notes.mirrors.iter().map(|&(original, _)| (name, original.to_owned())),
            );
            let was_scalar = path.iter().fold(&before, Value::child).scalar_text().is_some();
            let is_no_block =
                was_scalar || (path.len() == 1 && facts.is_plain_argument(known.schema));
            let written = |code| is_written(judged.plan, code, &resource.address, &after, path);
            let is_fed = match written(code) {
                Written::Yes => true,
                _ if side == 1 && written(provenance.code()) == Written::Yes => true,
                // On an update, `tags_all` is unknown only if a tag or a default tag is.
                _ if is_mirror => resource.change.is(Action::Update),
                Written::Unseen => !is_computed,
                Written::NoUnlessDynamic => may_hide_blocks && !is_computed && !is_no_block,
                Written::No => false,
            };
            if is_fed {
                fed.push(name);
            }
        }
        // Unknown `tags` make `tags_all` unknown, and so hide an edit to the default tags.
        mirrors.retain(|(_, original)| fed.contains(&original.as_str()));
        fed.extend(mirrors.into_iter().map(|(name, _)| name));
        fed
    }
}

/// The resource blocks with an unknown attribute that some changing object refers to.
fn unknown_sources(judged: &Judged<'_>) -> FxHashSet<String> {
    let (references, is_silent) =
        (&judged.plan.relevant_attributes, predates(judged.plan, REFERENCES_SINCE));
    if references.is_empty() && !is_silent {
        return FxHashSet::default();
    }
    let mut unknown = FxHashMap::<String, FxHashSet<&Step>>::default();
    for entry in judged.resources.iter().filter(|entry| !entry.survey.unknown.is_empty()) {
        let Some(address) = entry.subject.address() else { continue };
        let attributes = entry.survey.unknown.iter().filter_map(|path| path.first());
        unknown.entry(address.block()).or_default().extend(attributes);
    }
    if is_silent {
        return unknown.into_keys().collect();
    }
    let if_unknown = |(address, path): &(String, Path)| {
        let block = Address::lenient(address).block();
        let attributes = unknown.get(&block)?;
        path.first().is_none_or(|first| attributes.contains(first)).then_some(block)
    };
    references.iter().filter_map(if_unknown).collect()
}

/// Fills in the forecasts of `fed`, which is in step with `pairs`.
pub(super) fn forecast(
    versions: [Version<'_>; 2],
    run: &RunSecrets,
    pairs: &[Option<Pair<'_>>],
    fed: &mut [Vec<Fed>],
) {
    if fed.iter().all(Vec::is_empty) {
        return;
    }
    for (side, Version { judged, provenance }) in versions.into_iter().enumerate() {
        if side == 0 && !provenance.is_saved() {
            continue;
        }
        let [earlier, later] = versions.map(|version| version.judged);
        let secrets = Secrets::new(Some(later.plan), later.unmarked_secrets(), run)
            .with(Some(earlier.plan), earlier.unmarked_secrets());
        let records = PlanRecords { provenance, secrets };
        let code = ModuleTree::new(judged.plan, provenance.code());
        let forecaster = Forecaster::new(judged.plan, &code, &records);
        for (pair, attributes) in pairs.iter().zip(&mut *fed) {
            let Some(Pair { entries, indexes }) = pair else { continue };
            for attribute in attributes {
                let forecast = match entries[side].subject {
                    Subject::Planned(_) => {
                        forecaster.attribute(indexes[side], &attribute.name).ok()
                    }
                    Subject::Output(_) => forecaster.output(indexes[side]).ok(),
                    _ => None,
                };
                attribute.forecasts[side] = forecast;
                attribute.are_saved[side] = provenance.is_saved();
            }
        }
    }
}
