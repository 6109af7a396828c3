//! Gives a written value the shape that the provider's schema will, judging by the old value.

use tfsift_plan as plan;

use super::agree::is_digest;
use crate::value::{Data, Hole, MappingKind, SequenceKind, Type, Value};

/// `written` in the shape and with the types of `example`, as the schema will convert it.
pub(super) fn conform(written: &Value, example: Option<&plan::Value>, name: &str) -> Value {
    let Some(example) = example else { return written.clone() };
    let conformed = match (written.data(), &example.data) {
        (Data::Bool(_) | Data::Number(_), plan::Data::String(_)) => {
            written.converted(&Type::String)
        }
        // Some providers keep only a digest of user data, so the text cannot be compared with it.
        (Data::String(_) | Data::Template(_), plan::Data::String(old))
            if is_digest(old) && !written.as_str().is_some_and(is_digest) =>
        {
            Some(
                Value::from(Hole::derived("sha1", std::slice::from_ref(written)))
                    .marked(written.contains_sensitive()),
            )
        }
        (Data::String(_), plan::Data::Number(_)) => written.converted(&Type::Number),
        (Data::String(_), plan::Data::Bool(_)) => written.converted(&Type::Bool),
        (Data::Sequence(kind, elements), plan::Data::List(examples)) => {
            let elements = elements.iter().map(|element| match examples.first() {
                Some(first) if first.as_map().is_some() => block(element, examples, name),
                first => conform(element, first, name),
            });
            let is_open = matches!(kind, SequenceKind::OpenSet(_));
            Some(Value::sequence(
                if is_open { kind.clone() } else { SequenceKind::Unsure },
                elements,
            ))
        }
        (Data::Mapping(..), plan::Data::List(examples)) => {
            Some(Value::sequence(SequenceKind::Unsure, [block(written, examples, name)]))
        }
        (Data::Sequence(_, blocks), plan::Data::Map(_)) if blocks.len() == 1 => {
            Some(block(&blocks[0], std::slice::from_ref(example), name))
        }
        (Data::Mapping(_, members), plan::Data::Map(examples)) => {
            // A new key of a map of strings is a string too.
            let any = examples
                .values()
                .next()
                .filter(|_| examples.values().all(|value| value.as_str().is_some()));
            let members = members.iter().map(|(key, member)| {
                (key.clone(), conform(member, examples.get(key).or(any), name))
            });
            Some(Value::mapping(MappingKind::Unsure, members.collect()))
        }
        _ => None,
    };
    match conformed {
        Some(conformed) => conformed.marked(written.is_sensitive()).or_at(written.site()),
        None => written.clone(),
    }
}

/// A written block with every member that the old `examples` have.
///
/// A member that the code leaves out may get a default, unless it was null in all of them.
fn block(written: &Value, examples: &[plan::Value], name: &str) -> Value {
    let (Some(given), Some(first)) =
        (written.as_members(), examples.first().and_then(plan::Value::as_map))
    else {
        return written.clone();
    };
    let mut members = given.clone();
    for key in first.keys() {
        let mut old = examples.iter().filter_map(|example| example.get(key));
        let example = old.find(|value| !value.is_null());
        let member = match given.get(key.as_str()).filter(|member| !member.is_null()) {
            Some(member) => conform(member, example, name),
            None if example.is_none() => Value::null(),
            None => Hole::unique(&format!("{name}[*].{key}")).into(),
        };
        // The plan has no marks below an unknown, but the schema may well ask for one.
        let is_secret =
            examples.iter().filter_map(|example| example.get(key)).any(|old| old.sensitive);
        members.insert(key.as_str().into(), member.marked(is_secret));
    }
    Value::mapping(MappingKind::Unsure, members)
        .marked(written.is_sensitive())
        .or_at(written.site())
}
