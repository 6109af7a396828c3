//! The differences between the values of two changes to one object.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use tfsift_plan::{Action, Data, Sides, Value};
use tfsift_rules::{Knowledge, TypeFacts};

use super::standing::Objection;
use super::unknowns::Fed;
use crate::ceiling::{Ceiling, Printed};
use crate::compare::{Compared, Context, Subject, doubt_read_only, drop_echoes};
use crate::diff::{Basis, Comparison, Difference, Doubt, Evidence, Relation, Written};
use crate::judge::Entry;
use crate::prepare::{Prepared, Survey, resource_sides};
use crate::verdict::DifferenceKind as Kind;

/// The service sets these, yet another value means another object.
const IDENTITIES: [&str; 5] = ["id", "arn", "self_link", "uid", "unique_id"];

/// What is not noise between the two, if anything is. The earlier comes first.
pub(super) fn between<'a>(
    subjects: [Subject<'a>; 2],
    knowledge: &Knowledge,
    fed: &[Fed],
    objections: &mut Vec<Objection>,
) -> Option<Entry<'a>> {
    let [(earlier, _), (later, facts)] =
        [prepare(subjects[0], knowledge)?, prepare(subjects[1], knowledge)?];
    let (subject, facts) = (subjects[1], &*facts);
    let changes = [&earlier, &later];
    if matches!(subject, Subject::Output(_)) && earlier.after.has_mark() != later.after.has_mark() {
        objections.push(Objection::change("it is sensitive in only one of the plans"));
    }

    let mut wanted = changes.map(|sides| Cow::Borrowed(&sides.after));
    let mut printed = Printed::default();
    let mut forecast = FxHashSet::default();
    for attribute in fed {
        let (values, doubt) = attribute.resolve(subject.name(), changes.map(|sides| &sides.after));
        objections.extend(doubt.map(|why| Objection::about(&attribute.name, why)));
        let Some(values) = values else { continue };
        printed.add_change(&values[0], &values[1], &facts.cursor().step(&attribute.name));
        forecast.insert(attribute.name.as_str());
        for (object, value) in wanted.iter_mut().zip(values) {
            if let Data::Map(attributes) = &mut object.to_mut().data {
                attributes.insert(attribute.name.clone(), value);
            }
        }
    }

    let is_left_alone = |difference: &Difference| {
        let name = difference.attribute().unwrap_or_default();
        changes.iter().all(|sides| sides.before.get(name) == sides.after.get(name))
    };
    let is_drift = matches!(subject, Subject::Drifted(_));
    let is_given_up =
        subject.actions().iter().any(|action| matches!(action, Action::Delete | Action::Forget));
    let mut differences = of_plans(facts, &wanted[0], &wanted[1]);
    differences.retain(|new| !((is_drift || is_left_alone(new)) && is_bookkeeping(new, facts)));
    let mut of_state = diff(facts, &earlier.before, &later.before, Relation::Drift);
    // What both plans leave alone has been compared as a new value already.
    of_state.retain(|old| {
        !(old.is_noise() || is_left_alone(old) || (is_given_up && is_bookkeeping(old, facts)))
    });
    // A new value may be secret by its forecast alone, and then the old ones are secret too.
    let is_secret =
        |name: &&str| wanted.iter().any(|new| new.get(name).is_some_and(Value::has_mark));
    let newly_secret = of_state
        .iter()
        .filter_map(Difference::attribute)
        .filter(is_secret)
        .map(str::to_owned)
        .collect();
    differences.extend(of_state.into_iter().map(|old| old.noting("the old value")));
    if differences.is_empty() {
        return None;
    }

    let differences = drop_echoes(differences, facts, [&wanted[0], &wanted[1]]);
    // Terraform's text for either plan is the ceiling, and it prints little drift.
    for sides in changes.into_iter().filter(|_| !is_drift) {
        let names = differences.iter().filter_map(Difference::attribute);
        for name in names.collect::<FxHashSet<_>>() {
            printed.add_attribute(name, sides, facts);
        }
    }
    let ceiling = Ceiling::of_drift(&differences, &printed);
    let context = Context { ceiling, newly_secret, ..Context::default() };
    let differences = differences.into_iter().map(|difference| {
        if difference.attribute().is_some_and(|name| forecast.contains(name)) {
            Difference { basis: Basis::Forecast(None), ..difference }
        } else {
            difference
        }
    });
    let compared = Compared::new(subject, differences.collect(), Survey::default(), context);
    Some(Entry::alone(compared))
}

fn prepare(subject: Subject<'_>, knowledge: &Knowledge) -> Option<(Sides, Arc<TypeFacts>)> {
    if let Subject::Output(output) = subject {
        let Prepared { sides, facts, .. } = Prepared::output(output, knowledge);
        return Some((sides, facts));
    }
    Some(resource_sides(subject.resource()?, knowledge))
}

/// What is not noise between two planned objects.
///
/// Some facts prove that a stored value may be left out, such as one that the service assigned. Here
/// neither side is stored, so a proof has to hold in both directions.
fn of_plans(facts: &TypeFacts, earlier: &Value, later: &Value) -> Vec<Difference> {
    let (noise, mut differences): (Vec<_>, Vec<_>) =
        diff(facts, earlier, later, Relation::Update).into_iter().partition(Difference::is_noise);
    if !noise.is_empty() {
        let mut backward = diff(facts, later, earlier, Relation::Update);
        backward.retain(|difference| !difference.is_noise());
        let mut one_way: FxHashSet<_> = backward.iter().map(Difference::attribute).collect();
        for difference in &differences {
            one_way.retain(|name| *name != difference.attribute());
        }
        let doubtful = noise.into_iter().filter(|noise| one_way.contains(&noise.attribute()));
        differences.extend(doubtful.map(|noise| noise.doubted(Doubt::Open)));
    }
    // One plan has a value where the other leaves it open.
    for difference in differences.iter_mut().filter(|found| found.kind() == Kind::Unknown) {
        difference.evidence = Evidence::Change(None);
    }
    differences
}

fn diff(facts: &TypeFacts, one: &Value, other: &Value, relation: Relation) -> Vec<Difference> {
    let comparison = Comparison::new(facts, one, other, relation);
    Comparison { written: &|_| Written::Yes, ..comparison }.differences()
}

/// Whether it lies in a value that the service keeps up, such as `latest_restorable_time`.
fn is_bookkeeping(difference: &Difference, facts: &TypeFacts) -> bool {
    let evidence = doubt_read_only(difference.clone(), facts).evidence;
    matches!(evidence, Evidence::Doubt(Doubt::ReadOnly))
        && !difference.path.keys().any(|name| IDENTITIES.contains(&name))
}
