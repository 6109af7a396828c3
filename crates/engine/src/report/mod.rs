//! The report: what an analysis says, with every secret already masked.
//!
//! These types are the JSON format, field for field. They can be read back, so that reports merge
//! and serve as baselines.

mod access;
mod baseline;
mod difference;
mod effect;
mod expectation;
mod finding;
mod object;
mod recollection;
mod since;
mod symptom;
mod value;

use serde::{Deserialize, Serialize};
use tfsift_plan::{Action, Address, Reason};

pub use self::access::{Access, AccessChange, AccessKind, UnreadAccess, UnreadReason};
pub use self::difference::{Difference, Evidence, Line, element_step};
pub use self::expectation::IdleExpectation;
pub use self::finding::{Finding, Location, Related};
pub use self::object::Object;
pub use self::since::{Departure, Earlier, Since};
pub(crate) use self::since::{failure, other_actions};
pub use self::symptom::{Convergence, LogCounts, SymptomKind};
pub use self::value::{Placeholder, ShownValue};
pub use crate::reason::DoubtReason;
use crate::verdict::Verdict;
pub use crate::verdict::{DifferenceKind, Edit};

/// The reports on one or more plans.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// `"1"`. Fields are added without a new version.
    pub format_version: String,
    /// In the order in which they were given.
    pub plans: Vec<PlanReport>,
    /// Inputs that could not be read. With any of them, the report is incomplete.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub failures: Vec<Failure>,
    /// The `[[expect]]` entries that have expired or match no change.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub idle_expectations: Vec<IdleExpectation>,
}

impl Report {
    /// A report in today's format.
    pub fn new(plans: Vec<PlanReport>) -> Self {
        Self {
            format_version: "1".to_owned(),
            plans,
            failures: Vec::new(),
            idle_expectations: Vec::new(),
        }
    }

    /// Every finding, with the plan that it is about.
    pub fn findings(&self) -> impl Iterator<Item = (&PlanReport, &Finding)> {
        self.plans.iter().flat_map(|plan| plan.findings.iter().map(move |finding| (plan, finding)))
    }
}

/// An input that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Failure {
    /// The input's name.
    pub path: String,
    /// The cause.
    pub message: String,
}

impl Failure {
    /// A failure to read `path`.
    pub fn new(path: impl Into<String>, message: impl Into<String>) -> Self {
        Self { path: path.into(), message: message.into() }
    }
}

/// The report on one plan.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlanReport {
    /// The plan's name: its file, or `-` for standard input.
    pub path: String,
    /// The root module's folder, from the repository's root.
    #[serde(default, skip_serializing_if = "is_default")]
    pub root_module: Option<String>,
    /// A file that stands for the plan where a finding has no location, from the repository's root.
    #[serde(default, skip_serializing_if = "is_default")]
    pub anchor: Option<String>,
    /// Resources that change, and actions that are invoked.
    pub resources: Vec<Entry>,
    /// Root outputs that change.
    pub outputs: Vec<Entry>,
    /// Where an output of a Terragrunt unit changes, the units with a `dependency` on it, from the
    /// repository's root.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dependents: Vec<String>,
    /// Resources that changed outside Terraform.
    pub drift: Vec<Entry>,
    /// The permissions and network paths that are gained and lost, most important first.
    #[serde(default)]
    pub access: Vec<Access>,
    /// The changed types whose access could not be read, so that `access` may lack rows.
    #[serde(default, skip_serializing_if = "is_default")]
    pub access_unread: Vec<UnreadAccess>,
    /// Most severe first.
    pub findings: Vec<Finding>,
    /// How many findings were silenced by an ignore or by turning their rule off.
    #[serde(default)]
    pub ignored: usize,
    /// Whether planning failed, was targeted or deferred changes, so that some may be missing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub incomplete: bool,
    /// With `--since`: the resources that only the earlier plan changes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gone: Option<Vec<Address>>,
    /// With `--since`: what it was compared with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub earlier: Option<Earlier>,
    /// From `converge`: what became of the applied changes that did not come back.
    #[serde(default, skip_serializing_if = "is_default")]
    pub convergence: Option<Convergence>,
    /// From `diagnose`: the messages that have no entry.
    #[serde(default, skip_serializing_if = "is_default")]
    pub log: Option<LogCounts>,
}

impl PlanReport {
    /// Whether anything but an in-place update that is noise happens, or anything that can be set
    /// has drifted.
    pub fn has_changes(&self) -> bool {
        self.effective().next().is_some()
    }

    fn effective(&self) -> impl Iterator<Item = &Entry> {
        let drift = self.drift.iter().filter(|entry| !entry.is_read_only());
        self.resources.iter().chain(&self.outputs).chain(drift).filter(|entry| !entry.is_idle())
    }

    pub(crate) fn entries_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.resources.iter_mut().chain(&mut self.outputs).chain(&mut self.drift)
    }
}

/// A resource, an output or a drifted object.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// A resource's address, or an output's name.
    pub address: Address,
    /// The key of an old object that create-before-destroy left at this address.
    #[serde(default, skip_serializing_if = "is_default")]
    pub deposed: Option<String>,
    /// What is done to it, in order.
    pub actions: Vec<Action>,
    /// The plan's `action_reason`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reason: Option<Reason>,
    /// Where the object moves from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub previous_address: Option<Address>,
    /// Whether the object is imported.
    #[serde(default, skip_serializing_if = "is_default")]
    pub imported: bool,
    /// From `converge`: whether the change was applied already, or is new.
    #[serde(default, skip_serializing_if = "is_default")]
    pub came_back: Option<bool>,
    /// With `--since`: how it stands to the earlier plan.
    #[serde(default, skip_serializing_if = "is_default")]
    pub since: Option<Since>,
    /// Why it is changed or unproven since then.
    #[serde(default, skip_serializing_if = "is_default")]
    pub departure: Option<Departure>,
    /// The reason of the `[[expect]]` that covers it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub expected: Option<String>,
    /// Whether another change could have this very entry, as when it runs a provisioner.
    #[serde(default, skip_serializing_if = "is_default")]
    pub inexact: bool,
    /// The strongest verdict of its differences. It speaks of the values, not of the action.
    pub verdict: Verdict,
    /// The root changes whose unknown values bring this one about.
    #[serde(default)]
    pub caused_by: Vec<Address>,
    /// The nearest changes on the way from those roots, where they are not the roots themselves.
    #[serde(default, skip_serializing_if = "is_default")]
    pub via: Vec<Address>,
    /// For an update that is noise, the replacements and actions that it brings about all the same.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sets_off: Vec<Address>,
    /// The name and the values of what is created, destroyed, imported or forgotten.
    #[serde(default, skip_serializing_if = "is_default")]
    pub object: Option<Object>,
    /// In path order.
    #[serde(default)]
    pub differences: Vec<Difference>,
}

impl Entry {
    /// Whether the object is destroyed, be it for good or in a replacement.
    pub fn is_destroyed(&self) -> bool {
        self.actions.contains(&Action::Delete)
    }

    /// Whether all that happens is an in-place update.
    pub fn is_update(&self) -> bool {
        self.actions == [Action::Update]
    }

    /// Whether it comes from a log, and not from a plan.
    pub fn is_from_log(&self) -> bool {
        self.actions.contains(&Action::Inconsistent)
    }

    /// Whether this is an in-place update that is noise, so that applying it changes nothing.
    pub fn is_idle(&self) -> bool {
        self.verdict == Verdict::Noise && self.is_update() && self.sets_off.is_empty()
    }

    /// Whether this is drift in nothing but values that the service sets, and noise.
    pub fn is_read_only(&self) -> bool {
        let mut differences =
            self.differences.iter().filter(|difference| difference.verdict != Verdict::Noise);
        self.verdict == Verdict::Unproven
            && differences.next().is_some_and(|first| first.read_only)
            && differences.all(|difference| difference.read_only)
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
