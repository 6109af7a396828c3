//! What a comparison with an earlier plan adds to the outline, and what it takes away.

use rustc_hash::FxHashMap;
use tfsift_engine::report::{Entry, Finding, PlanReport, Since};
use tfsift_engine::{Severity, Verdict};
use tfsift_plan::Address;

use super::diff::Change;

/// What is said of the earlier plan as a whole. It is empty where there is none.
pub(crate) struct Comparison<'r> {
    pub(crate) problem: Option<&'r str>,
    /// The resources and outputs that only the earlier plan changes.
    pub(crate) gone: Vec<String>,
}

impl<'r> Comparison<'r> {
    pub(crate) fn of(plan: &'r PlanReport) -> Self {
        let earlier = plan.earlier.as_ref();
        let resources = plan.gone.iter().flatten().map(Address::to_string);
        let outputs = earlier.into_iter().flat_map(|earlier| &earlier.gone_outputs);
        Self {
            problem: earlier.and_then(|earlier| earlier.problem.as_deref()),
            gone: resources.chain(outputs.map(|name| format!("output.{name}"))).collect(),
        }
    }
}

/// How an entry departs from the earlier plan's, or may.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Departure<'r> {
    pub(crate) changes: Vec<Change<'r>>,
    pub(crate) reasons: &'r [String],
    /// The reason for which the departure is expected, where the whole change is not.
    pub(crate) expected: Option<&'r str>,
}

impl<'r> Departure<'r> {
    pub(super) fn of(entry: &'r Entry) -> Option<Self> {
        let departure = entry.departure.as_ref()?;
        let differences = departure.differences.iter();
        Some(Self {
            changes: differences.map(|difference| Change::new(difference, Verdict::Real)).collect(),
            reasons: &departure.reasons,
            expected: if entry.expected.is_none() { departure.expected.as_deref() } else { None },
        })
    }
}

/// Whether the earlier plan had just this, so that a count will do. Destruction is always told.
pub(super) fn is_old_news(entry: &Entry) -> bool {
    entry.since == Some(Since::Same) && !entry.is_destroyed()
}

/// The resources to tell of: all but old news without an error.
pub(super) fn unfolded<'r>(
    resources: &'r [Entry],
    findings: &FxHashMap<&Address, Vec<&Finding>>,
) -> Vec<&'r Entry> {
    let has_error = |entry: &Entry| {
        let mut of_entry = findings.get(&entry.address).into_iter().flatten();
        of_entry.any(|finding| finding.severity == Severity::Error)
    };
    resources.iter().filter(|entry| !is_old_news(entry) || has_error(entry)).collect()
}
