//! Elements that a list has whether or not anybody writes them.

use tfsift_plan::Value;
use tfsift_rules::DefaultValue;

use super::place::Place;
use super::unset::is_default;
use super::{Delta, Difference, Evidence, Kind};

/// Takes out the stored elements that the service puts back by itself.
pub(super) fn take_owned(
    place: &Place<'_>,
    removed: &mut Vec<Value>,
    added: &mut Vec<Value>,
) -> Vec<Difference> {
    let is_read_back = place.descent.comparison.relation.is_read_back();
    let mut differences = Vec::new();
    let stored = if is_read_back { added } else { removed };
    stored.retain(|element| {
        let Some(proof) = place.server_owned(element) else { return true };
        let owned = vec![element.clone()];
        let (went, came) = if is_read_back { (Vec::new(), owned) } else { (owned, Vec::new()) };
        let delta = Delta::elements(Kind::Default, went, came);
        differences.push(place.descent.difference(delta, Evidence::Proof(proof.clone())));
        false
    });
    differences
}

/// Takes out the blocks that are switched off, which equal none.
pub(super) fn take_switched_off(
    place: &Place<'_>,
    removed: &mut Vec<Value>,
    added: &mut Vec<Value>,
) -> Option<Difference> {
    let unset = place.known.meaning.unset.proven()?;
    let proof = removed.iter().chain(added.iter()).find_map(|block| unset.switching_off(block))?;
    let take = |list: &mut Vec<Value>| -> Vec<_> {
        list.extract_if(.., |block| unset.switching_off(block).is_some()).collect()
    };
    let delta = Delta::elements(Kind::Default, take(removed), take(added));
    Some(place.descent.difference(delta, Evidence::Proof(proof.clone())))
}

/// Takes out the elements that only spell a default.
pub(super) fn take_defaults(
    place: &Place<'_>,
    removed: &mut Vec<Value>,
    added: &mut Vec<Value>,
) -> Vec<Difference> {
    let mut differences = Vec::new();
    for (source, default, proof) in place.defaults() {
        // A plain `value` is what the whole list means when it is unset, not one of its elements.
        if matches!(source, DefaultValue::Fixed(_)) && default.as_map().is_none() {
            continue;
        }
        let take = |list: &mut Vec<Value>| -> Vec<_> {
            list.extract_if(.., |element| is_default(element, default)).take(1).collect()
        };
        let (went, came) = (take(removed), take(added));
        if !went.is_empty() || !came.is_empty() {
            let delta = Delta::elements(Kind::Default, went, came);
            differences.push(place.descent.difference(delta, Evidence::Proof(proof.clone())));
        }
    }
    differences
}
