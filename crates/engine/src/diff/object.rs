//! Objects and maps, member by member.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use tfsift_plan::{Map, Value};

use super::place::Place;
use super::{Delta, Difference, Doubt, Evidence, Kind};

type Member<'v> = Option<(&'v String, &'v Value)>;

pub(super) fn compare(place: &Place<'_>) -> Vec<Difference> {
    let none = Map::new();
    let maps = place.values().map(|value| value.as_map().unwrap_or(&none));
    let spelling = place.known.meaning.spelling.proven();
    let ignoring_case = spelling.and_then(|proofs| proofs.case_insensitive_keys);
    let finds_any_case = ignoring_case.is_some() || place.known.schema.has_case_preserving_keys;
    let members = if finds_any_case { paired_ignoring_case(maps) } else { None };

    let mut differences = Vec::new();
    for [before, after] in members.unwrap_or_else(|| paired(maps)) {
        let Some((name, _)) = after.or(before) else { continue };
        if let Some((old_name, _)) = before
            && old_name != name
        {
            let [before, after] = [old_name, name].map(|key| Some(key.as_str().into()));
            let delta = Delta::Values { kind: Kind::Spelling, before, after };
            let evidence =
                ignoring_case.cloned().map_or(Evidence::Doubt(Doubt::Open), Evidence::Proof);
            differences
                .push(place.descent.difference(delta, evidence).noting("letter case of a key"));
        }
        differences.extend(compare_member(place, name, [before, after]));
    }
    differences
}

fn compare_member(place: &Place<'_>, name: &str, members: [Member<'_>; 2]) -> Vec<Difference> {
    // A resource has all of its attributes, so one that a side lacks is merely unset.
    let missing = if place.descent.path.is_empty() { Some(&Value::NULL) } else { None };
    let sides = members.map(|member| member.map(|(_, value)| value).or(missing));
    if sides[0] == sides[1] {
        return Vec::new();
    }
    let [stored, written] =
        if place.descent.comparison.relation.is_read_back() { [1, 0] } else { [0, 1] };
    if sides[written].is_none()
        && sides[stored].is_some_and(|value| !value.is_unknown())
        && let Some(proof) = place.server_owned(&name.into())
    {
        let member = Place::arrive(sides, place.member(name));
        return vec![member.whole(Kind::Default, Evidence::Proof(proof.clone()))];
    }
    let mut differences = super::compare(sides, place.member(name));
    if let (None, [removal]) = (sides[1], differences.as_mut_slice())
        && let Some(added) = place.server_added(&name.into())
    {
        removal.server_added = Some(added);
    }
    differences
}

/// The members of both maps side by side, in key order.
fn paired([before, after]: [&Map; 2]) -> Vec<[Member<'_>; 2]> {
    let mut pairs = Vec::with_capacity(before.len().max(after.len()));
    let (mut before, mut after) = (before.iter().peekable(), after.iter().peekable());
    while let (Some((old, _)), Some((new, _))) = (before.peek(), after.peek()) {
        pairs.push(match old.cmp(new) {
            Ordering::Less => [before.next(), None],
            Ordering::Equal => [before.next(), after.next()],
            Ordering::Greater => [None, after.next()],
        });
    }
    pairs.extend(before.map(|member| [Some(member), None]));
    pairs.extend(after.map(|member| [None, Some(member)]));
    pairs
}

/// `None` if one map has two keys that differ only in case, which then cannot be told apart.
fn paired_ignoring_case(maps: [&Map; 2]) -> Option<Vec<[Member<'_>; 2]>> {
    let mut members = BTreeMap::<String, [Member<'_>; 2]>::new();
    for (side, map) in maps.into_iter().enumerate() {
        for member in map {
            let slot = &mut members.entry(member.0.to_ascii_lowercase()).or_default()[side];
            if slot.replace(member).is_some() {
                return None;
            }
        }
    }
    Some(members.into_values().collect())
}
