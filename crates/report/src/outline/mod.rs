//! What a person is told about a plan, and in what order. It knows no width and no markup.

mod access;
mod diff;
mod edit;
mod heading;
mod label;
mod naming;
mod remark;
mod review;
mod since;
mod story;
mod values;

use rustc_hash::{FxHashMap, FxHashSet};
use tfsift_engine::report::{Finding, PlanReport};

pub(crate) use self::access::{AccessLine, AccessTable};
pub(crate) use self::diff::{Body, Change, Diff, Gist};
pub(crate) use self::edit::{SharedEdit, changes_only_tags};
pub(crate) use self::heading::{Operation, Subject};
pub(crate) use self::remark::Remark;
pub(crate) use self::review::{CommonEdit, Review};
pub(crate) use self::since::{Comparison, Departure};
pub(crate) use self::story::{CASCADE, FORCED_REPLACEMENT, Section, Statement, Story};
pub(crate) use self::values::{Setting, Values};

pub(crate) struct Outline<'r> {
    /// Findings about the plan as a whole, or about an address that has no entry.
    pub(crate) general: Vec<&'r Finding>,
    pub(crate) access: AccessTable<'r>,
    /// Most important first. Each is followed by its consequences, which have a depth.
    pub(crate) stories: Vec<Story<'r>>,
    /// The resources in these are not among the stories.
    pub(crate) edits: Vec<SharedEdit<'r>>,
    /// How many resources are missing here, because other plans have the same edit.
    pub(crate) in_common: usize,
    pub(crate) outputs: Vec<Story<'r>>,
    /// The Terragrunt units that read the outputs.
    pub(crate) dependents: &'r [String],
    /// Without the drift that is noise, which the summary counts.
    pub(crate) drift: Vec<Story<'r>>,
    /// What is the same as in an earlier plan is only counted, and has no story.
    pub(crate) comparison: Comparison<'r>,
}

impl<'r> Outline<'r> {
    fn new(plan: &'r PlanReport) -> Self {
        let addresses = plan.findings.iter().filter_map(|finding| finding.address.as_ref());
        let with_findings: FxHashSet<_> = addresses.collect();
        let addresses = plan.resources.iter().map(|entry| &entry.address);
        let addresses = addresses.filter(|address| with_findings.contains(address));
        let mut findings: FxHashMap<_, Vec<_>> =
            addresses.map(|address| (address, Vec::new())).collect();
        let mut general = Vec::new();
        for finding in plan.findings.iter().filter(|finding| !AccessTable::tells(finding)) {
            match finding.address.as_ref().and_then(|address| findings.get_mut(address)) {
                Some(of_address) => of_address.push(finding),
                None => general.push(finding),
            }
        }

        let resources = since::unfolded(&plan.resources, &findings)
            .into_iter()
            // An address with deposed objects has several entries. Its findings go with the first.
            .map(|entry| (entry, findings.remove(&entry.address).unwrap_or_default()));
        let mut stories = story::gather(resources);
        let edits = edit::take_shared(&mut stories);
        let alone = |entry| (entry, Vec::new());
        let drift =
            plan.drift.iter().filter(|entry| !entry.is_idle() && !since::is_old_news(entry));
        let outputs = plan.outputs.iter().filter(|entry| !since::is_old_news(entry));
        Self {
            general,
            access: AccessTable::of(plan),
            comparison: Comparison::of(plan),
            stories: story::in_trees(stories),
            edits,
            in_common: 0,
            dependents: &plan.dependents,
            outputs: story::by_section(story::gather(outputs.map(alone))),
            drift: story::by_section(story::gather(drift.map(alone))),
        }
    }

    /// Each cause with its consequences, and each other story by itself.
    pub(crate) fn trees(&self) -> impl Iterator<Item = &[Story<'r>]> {
        self.stories.chunk_by(|_, next| next.is_consequence())
    }
}
