//! The stage after the forecast: each change gets its cause and its verdict.

mod verdict;

use rustc_hash::FxHashMap;
use tfsift_code::ModuleTree;
use tfsift_code::causes::{self, Cause};
use tfsift_plan::{Action, Path, Plan, Value};
use tfsift_rules::Knowledge;
use tfsift_source::Sources;

use self::verdict::verdict;
use crate::compare::{Compared, ComparedPlan, Context, Inputs, Subject};
use crate::diff::Difference;
use crate::prepare::Survey;
use crate::verdict::Verdict;

/// A plan with its verdicts. It holds secrets in clear.
pub(crate) struct Judged<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) sources: &'a Sources,
    pub(crate) knowledge: &'a Knowledge,
    pub(crate) modules: ModuleTree<'a>,
    /// The planned changes in the plan's order, and then the actions that are invoked.
    pub(crate) resources: Vec<Entry<'a>>,
    pub(crate) outputs: Vec<Entry<'a>>,
    pub(crate) drift: Vec<Entry<'a>>,
    /// By the index of an update that is noise: the replacements and actions that it brings about.
    pub(crate) sets_off: FxHashMap<usize, Vec<usize>>,
}

pub(crate) struct Entry<'a> {
    pub(crate) subject: Subject<'a>,
    pub(crate) verdict: Verdict,
    pub(crate) cause: Cause,
    pub(crate) differences: Vec<Difference>,
    pub(crate) survey: Survey,
    pub(crate) context: Context,
}

pub(crate) fn plan(compared: ComparedPlan<'_>) -> Judged<'_> {
    let ComparedPlan {
        inputs: Inputs { plan, sources, knowledge },
        modules,
        resources,
        outputs,
        drift,
    } = compared;
    let changes = &resources[..plan.resource_changes.len()];
    let unknown: Vec<&[Path]> =
        changes.iter().map(|change| change.survey.unknown.as_slice()).collect();
    let unknown_outputs: Vec<_> =
        outputs.iter().map(|output| !output.survey.unknown.is_empty()).collect();
    let causes = causes::trace(plan, &modules, &unknown, &unknown_outputs);

    let resources = entries(resources, causes.resources);
    let (outputs, drift) = (entries(outputs, causes.outputs), entries(drift, Vec::new()));
    Judged {
        plan,
        sources,
        knowledge,
        modules,
        sets_off: set_off_by_noise(&resources),
        resources,
        outputs,
        drift,
    }
}

/// Those past the end of `causes` have none. Only a resource is triggered, by another of `compared`.
fn entries(compared: Vec<Compared<'_>>, causes: Vec<Cause>) -> Vec<Entry<'_>> {
    let causes = causes.into_iter().chain(std::iter::repeat_with(Cause::default));
    let judged: Vec<_> = (compared.iter().zip(causes))
        .map(|(change, cause)| (verdict(change, &cause, &compared), cause))
        .collect();
    let judged = compared.into_iter().zip(judged);
    judged.map(|(change, (verdict, cause))| Entry::with(change, verdict, cause)).collect()
}

/// An update that is noise is still an update to `replace_triggered_by` and to an action.
fn set_off_by_noise(resources: &[Entry<'_>]) -> FxHashMap<usize, Vec<usize>> {
    let noise = resources.iter().enumerate().filter(|(_, entry)| entry.is_noisy_update());
    let noise: FxHashMap<_, _> =
        noise.map(|(index, entry)| (entry.subject.name(), index)).collect();
    let mut sets_off = FxHashMap::<_, Vec<_>>::default();
    for (effect, entry) in resources.iter().enumerate() {
        let causes = match entry.subject {
            Subject::Invoked(invocation) => invocation
                .trigger
                .iter()
                .filter_map(|trigger| noise.get(trigger.as_str()).copied())
                .collect(),
            subject if subject.is_replacement() => entry.cause.via.clone(),
            _ => Vec::new(),
        };
        for cause in causes.into_iter().filter(|&cause| resources[cause].is_noisy_update()) {
            sets_off.entry(cause).or_default().push(effect);
        }
    }
    sets_off
}

impl<'a> Judged<'a> {
    /// In the order of a report.
    pub(crate) fn entries(&self) -> impl Iterator<Item = &Entry<'a>> {
        self.resources.iter().chain(&self.outputs).chain(&self.drift)
    }

    /// The secrets that the plan's own marks may not cover.
    pub(crate) fn unmarked_secrets(&self) -> impl Iterator<Item = &Value> + use<'_, 'a> {
        self.entries().flat_map(|entry| &entry.survey.secrets)
    }
}

impl<'a> Entry<'a> {
    /// The entry for a change that follows from no other.
    pub(crate) fn alone(compared: Compared<'a>) -> Self {
        let verdict = verdict(&compared, &Cause::default(), &[]);
        Self::with(compared, verdict, Cause::default())
    }

    fn with(compared: Compared<'a>, verdict: Verdict, cause: Cause) -> Self {
        let Compared { subject, differences, survey, context } = compared;
        Self { subject, verdict, cause, differences, survey, context }
    }

    pub(crate) fn is_noisy_update(&self) -> bool {
        self.verdict == Verdict::Noise && self.subject.is(&Action::Update)
    }

    /// The differences on the paths that force a replacement.
    pub(crate) fn forcing(&self) -> impl Iterator<Item = &Difference> {
        self.differences.iter().filter(|difference| difference.forces_replacement)
    }
}
