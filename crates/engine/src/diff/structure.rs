//! The same meaning in another structure: a shorthand and its long form, rules split or merged.

use rustc_hash::{FxHashMap, FxHashSet};
use tfsift_plan::{Data, Step, Value};
use tfsift_rules::{Citation, LongForm};

use super::place::Place;
use super::site::is_steady;
use super::{Difference, Evidence, Kind};

/// The fact by which this value does nothing, whatever it is.
pub(super) fn without_effect<'a>(place: &Place<'a>) -> Option<&'a Citation> {
    let mut facts = place.known.meaning.spelling.proven()?.without_effect.iter();
    let holders = place.descent.holders;
    let (_, proof) =
        facts.find(|(sibling, _)| sibling.is_none_or(|sibling| is_steady(holders, sibling)))?;
    Some(proof)
}

/// The fact by which both sides are a block that is switched off, so that each equals none.
pub(super) fn stays_off<'a>(place: &Place<'a>) -> Option<&'a Citation> {
    let unset = place.known.meaning.unset.proven()?;
    let [before, after] = place.values();
    unset.switching_off(before).and(unset.switching_off(after))
}

/// Of the differences between two objects, proves those that only trade a shorthand for its long
/// form: `default = "eu"` for `defaults = ["eu"]`.
pub(super) fn see_through_shorthands(
    place: &Place<'_>,
    mut differences: Vec<Difference>,
) -> Vec<Difference> {
    let Some(spelling) = place.known.meaning.spelling.proven() else { return differences };
    let depth = place.descent.path.len();
    for &(form, proof) in &spelling.long_forms {
        let [old, new] = place.values().map(|object| meant(object, form));
        if old.is_none() || old != new {
            continue;
        }
        for difference in differences.iter_mut().filter(|difference| !difference.is_noise()) {
            let field = difference.path.get(depth).and_then(Step::key);
            if field == Some(&form.short) || field == form.long.first().map(String::as_str) {
                difference.evidence = Evidence::Proof(proof.clone());
                difference.note = Some("a shorthand and its long form");
            }
        }
    }
    differences
}

/// The one value that an object gives in either form, or in both alike.
fn meant<'v>(object: &'v Value, form: &LongForm) -> Option<&'v Value> {
    let (first, rest) = form.long.split_first()?;
    let set = |name: &str| object.get(name).filter(|value| !value.is_unset());
    let short = set(&form.short);
    let long = match set(first) {
        Some(long) => Some(sole_value(long, rest, form)?),
        None => None,
    };
    match (short, long) {
        (Some(short), Some(long)) if short != long => None,
        _ => short.or(long).filter(|value| value.scalar_text().is_some()),
    }
}

/// The value at `names`, if every list on the way has one element and nothing else says more.
fn sole_value<'v>(value: &'v Value, names: &[String], form: &LongForm) -> Option<&'v Value> {
    if let Some([element]) = value.as_list() {
        return sole_value(element, names, form);
    }
    let Some((name, rest)) = names.split_first() else { return Some(value) };
    let mut others = value.members().filter(|(other, _)| *other != name);
    if others.all(|(other, field)| is_idle(other, field, form)) {
        sole_value(value.get(name)?, rest, form)
    } else {
        None
    }
}

fn is_idle(name: &str, value: &Value, form: &LongForm) -> bool {
    match &value.data {
        Data::List(elements) => elements.iter().all(|element| is_idle(name, element, form)),
        Data::Map(fields) => fields.iter().all(|(name, field)| is_idle(name, field, form)),
        _ => value.is_unset() || form.allows(name, value),
    }
}

/// The one difference between two lists that hold the same, in elements that were split or merged.
pub(super) fn merged(place: &Place<'_>) -> Option<Difference> {
    let (fields, proof) = place.known.meaning.order.proven()?.mergeable?;
    let [old, new] = place.values().map(|list| atoms(list, fields));
    (old? == new?).then(|| {
        place.whole(Kind::Spelling, Evidence::Proof(proof.clone())).noting("split or merged")
    })
}

/// By what an element's other fields hold, each merging field with each of its values.
type Atoms<'v> = FxHashMap<Vec<(&'v String, &'v Value)>, FxHashSet<(&'v String, &'v Value)>>;

/// `None` if the list holds an unknown, a repeat, or anything but objects that have such fields.
fn atoms<'v>(list: &'v Value, fields: &[String]) -> Option<Atoms<'v>> {
    if list.any(&Value::is_unknown) {
        return None;
    }
    let mut atoms = Atoms::default();
    for element in list.as_list()? {
        let members = element.as_map()?;
        // A field that is missing, unlike one that is empty, may have a default.
        if !fields.iter().any(|field| members.contains_key(field)) {
            return None;
        }
        let set = members.iter().filter(|(_, value)| !value.is_unset());
        let (merging, others): (Vec<_>, Vec<_>) = set.partition(|(name, _)| fields.contains(name));
        let group = atoms.entry(others).or_default();
        for (name, value) in merging {
            let values = match &value.data {
                Data::List(values) => values.as_slice(),
                Data::Bool(false) => &[],
                _ => std::slice::from_ref(value),
            };
            // A service may refuse a repeat, or take both away with one.
            if !values.iter().all(|value| group.insert((name, value))) {
                return None;
            }
        }
    }
    // A binding with no members grants nothing.
    atoms.retain(|_, group| !group.is_empty());
    Some(atoms)
}
