//! The second stage: each change of a plan, with its differences.
//!
//! [`crate::diff`] compares two values. This stage tells it what the two are to each other, and
//! adds what only the whole resource shows: mirrors, forcing paths and the ceiling.

mod author;
mod drift;
mod forcing;
pub(crate) mod inventory;
mod mirrors;
mod omissions;
mod output;
mod resource;
mod subject;
mod written;

use rayon::prelude::*;
use tfsift_code::ModuleTree;
use tfsift_plan::{Map, Plan, Value};
use tfsift_rules::{Knowledge, Traits};
use tfsift_source::Sources;

pub(crate) use self::drift::{doubt_read_only, is_refresh_only};
pub(crate) use self::mirrors::drop_echoes;
pub(crate) use self::subject::Subject;
pub(crate) use self::written::is_written;
use crate::ceiling::{Ceiling, OpenParts};
use crate::diff::{Difference, Document, Holes};
use crate::prepare::{Prepared, Survey};
use crate::shapes::Surroundings;

/// A plan, and all that is known about it.
#[derive(Clone, Copy)]
pub(crate) struct Inputs<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) sources: &'a Sources,
    pub(crate) knowledge: &'a Knowledge,
}

pub(crate) struct ComparedPlan<'a> {
    pub(crate) inputs: Inputs<'a>,
    pub(crate) modules: ModuleTree<'a>,
    /// The planned changes in the plan's order, and then the actions that are invoked.
    pub(crate) resources: Vec<Compared<'a>>,
    pub(crate) outputs: Vec<Compared<'a>>,
    pub(crate) drift: Vec<Compared<'a>>,
}

pub(crate) struct Compared<'a> {
    pub(crate) subject: Subject<'a>,
    pub(crate) differences: Vec<Difference>,
    pub(crate) survey: Survey,
    pub(crate) context: Context,
}

/// What the later stages need besides the differences, and could not work out without the values.
#[derive(Default)]
pub(crate) struct Context {
    pub(crate) ceiling: Ceiling,
    pub(crate) holes: Holes,
    /// The forecasts of the attributes that grant access.
    pub(crate) access_forecasts: Vec<AccessForecast>,
    /// Whether a report leaves out a value that a new object gets, or has a doubtful forecast.
    pub(crate) is_shown_in_part: bool,
    /// What facts say of the resource as a whole.
    pub(crate) traits: Traits,
    /// The forcing attributes whose change is the usual way to roll out a new version.
    pub(crate) meant_to_replace: Vec<String>,
    /// In drift, the attributes that only the planned change marks. Drift has the marks of the old
    /// state, and lacks those that the configuration has gained since.
    pub(crate) newly_secret: Vec<String>,
    /// The attributes worth showing, of an object that comes, goes or is read on apply.
    pub(crate) inventory: Option<Map>,
    /// Those of them that a forecast fills in.
    pub(crate) inventory_by_forecast: Vec<String>,
    /// What is public in the attributes that are marked for a secret within a document.
    pub(crate) open_parts: Vec<OpenParts>,
}

pub(crate) struct AccessForecast {
    pub(crate) attribute: String,
    pub(crate) value: Value,
    /// For want of code, the attribute is taken to be the policy document that it refers to.
    pub(crate) is_assumed: bool,
}

impl Context {
    /// What is lost with the object, if it holds data.
    pub(crate) fn contents(&self) -> Option<&str> {
        self.traits.stateful.as_ref().map(|fact| fact.note().unwrap_or("its data"))
    }
}

pub(crate) fn plan(inputs: Inputs<'_>) -> ComparedPlan<'_> {
    let changes = inputs.plan.resource_changes.par_iter();
    let surroundings = Surroundings::of(inputs.plan);
    let mut resources: Vec<_> =
        changes.map(|change| resource::planned(inputs, &surroundings, change)).collect();
    let drift = drift::compare_all(inputs, &resources);
    let invocations = inputs.plan.invocations.iter().filter(|invocation| !invocation.deferred);
    resources.extend(invocations.map(|invocation| Compared {
        subject: Subject::Invoked(invocation),
        differences: Vec::new(),
        survey: Survey::default(),
        context: Context::default(),
    }));
    let modules = ModuleTree::new(inputs.plan, inputs.sources);
    let outputs = output::compare_all(inputs, &modules);
    ComparedPlan { inputs, modules, resources, outputs, drift }
}

/// The differences of a planned change or an output, once forecasts stand in for its unknowns.
pub(crate) fn again(
    inputs: Inputs<'_>,
    subject: Subject<'_>,
    prepared: &Prepared,
    holes: &Holes,
) -> Vec<Difference> {
    let Prepared { sides, facts, .. } = prepared;
    match subject.resource() {
        Some(change) => {
            resource::visible(inputs, change, prepared, resource::relation(change), holes)
        }
        None => output::differences(facts, &sides.before, &sides.after, holes),
    }
}

impl<'a> Compared<'a> {
    /// Adds to the survey the secrets that the diff found, which it can do even within documents.
    pub(crate) fn new(
        subject: Subject<'a>,
        mut differences: Vec<Difference>,
        mut survey: Survey,
        context: Context,
    ) -> Self {
        let mut last_document = None;
        for difference in &differences {
            let secret_depth = difference.enclosure.secret_depth;
            let is_secret =
                |document: &&Document| secret_depth.is_some_and(|depth| depth <= document.depth);
            let sides = difference.sides().into_iter().flatten();
            let values = sides.chain(difference.added()).chain(difference.removed());
            match difference.enclosure.documents().filter(is_secret).last() {
                // A document that is secret as a whole is one secret, and most of its parts are none.
                Some(document) => {
                    if last_document.replace(std::ptr::from_ref(document)) != Some(document) {
                        survey
                            .secrets
                            .extend(document.texts.iter().map(|text| Value::from(text.as_str())));
                    }
                    values.for_each(|value| marked_members(value, &mut survey.secrets));
                }
                None if secret_depth.is_some() => survey.secrets.extend(values.cloned()),
                None => values.for_each(|value| marked_members(value, &mut survey.secrets)),
            }
        }
        // A difference is large, and most changes have one in room for four.
        differences.shrink_to_fit();
        Self { subject, differences, survey, context }
    }
}

fn marked_members(value: &Value, found: &mut Vec<Value>) {
    found.extend(
        value.members().map(|(_, member)| member).filter(|member| member.sensitive).cloned(),
    );
    value.children().for_each(|child| marked_members(child, found));
}
