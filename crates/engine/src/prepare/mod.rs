//! The first stage: both sides of one change, built once and with every mark in place.

mod marks;
mod survey;

use std::sync::Arc;

use tfsift_plan::{Data, Map, OutputChange, ResourceChange, Sides, Value};
use tfsift_rules::{Knowledge, OUTPUT_TYPE, TypeFacts};

pub(crate) use self::survey::Survey;

/// A tree is several times the size of its text, so this lives only while its change is compared.
pub(crate) struct Prepared {
    pub(crate) sides: Sides,
    pub(crate) facts: Arc<TypeFacts>,
    pub(crate) survey: Survey,
}

impl Prepared {
    pub(crate) fn resource(resource: &ResourceChange, knowledge: &Knowledge) -> Self {
        let (sides, facts) = resource_sides(resource, knowledge);
        Self::of(sides, facts)
    }

    /// An output is compared as the one attribute of an object, so that its paths start with its name.
    pub(crate) fn output(output: &OutputChange, knowledge: &Knowledge) -> Self {
        let mut sides = output.change.values();
        let facts = knowledge.about(OUTPUT_TYPE);
        let survey = Survey::of(&sides, &facts);
        for side in [&mut sides.before, &mut sides.after] {
            let value = std::mem::take(side);
            *side = Value::from(Data::Map(Map::from([(output.name.clone(), value)])));
        }
        Self { sides, facts, survey }
    }

    pub(crate) fn of(sides: Sides, facts: Arc<TypeFacts>) -> Self {
        Self { survey: Survey::of(&sides, &facts), sides, facts }
    }
}

/// For a later stage, which has the survey already.
pub(crate) fn resource_sides(
    resource: &ResourceChange,
    knowledge: &Knowledge,
) -> (Sides, Arc<TypeFacts>) {
    let facts = knowledge.about(&resource.resource_type);
    (marks::share(resource.change.values(), &facts), facts)
}
