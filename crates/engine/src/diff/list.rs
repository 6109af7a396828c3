//! Lists and sets: pair the elements by content, compare the pairs, and report what is left.

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::sync::Arc;

use tfsift_plan::{Data, Step, Value};

use super::align::{Alignment, unmoved};
use super::difference::ServerAdded;
use super::likeness::{fingerprint_without, pair_alike};
use super::names::{ElementNames, NamedElement};
use super::order::{Order, key_of};
use super::place::{Descent, Place};
use super::{
    Collection, Delta, Difference, Doubt, Evidence, Hole, Kind, Reorder, implied, sequence,
    structure,
};

/// An unproven reorder of more elements than this is given as a count.
const MAX_UNPROVEN_MOVES_SHOWN: usize = 10;
/// A hole is tried against this many lost elements, which keeps pairing linear.
const MAX_TRIED_FOR_A_HOLE: usize = 64;

struct Lists<'a> {
    place: Place<'a>,
    order: Order<'a>,
    /// The fields that the provider fills in, which say nothing of which element is which.
    computed: Vec<&'a str>,
    names: OnceCell<ElementNames<'a>>,
}

/// Null counts as an empty list, and a single value as a list of one.
pub(super) fn compare(mut place: Place<'_>) -> Vec<Difference> {
    let [before, after] = place.values().map(elements);
    let order = Order::of(&place, [before, after]);
    let Descent { enclosure, path, .. } = &mut place.descent;
    if before.len().max(after.len()) > 1 && enclosure.document.is_none() {
        enclosure
            .collection
            .get_or_insert(Collection { depth: path.len(), order: order.kind(&place.known) });
    }
    let lists =
        Lists { computed: computed_fields(&place, before), place, order, names: OnceCell::new() };

    let mut alignment = Alignment::of_equals(before, after);
    let is_coarse = lists.pair_unequal(&mut alignment);
    let mut within_elements = Vec::new();
    for (old, new) in alignment.pairs() {
        match lists.compare_pair(&alignment, old, new) {
            Some(differences) => within_elements.extend(differences),
            None => alignment.unpair(old, new),
        }
    }
    let mut differences = lists.leftovers(&alignment, is_coarse);
    differences.extend(within_elements);

    if differences.iter().any(Difference::is_real)
        && let Some(merged) = structure::merged(&lists.place)
    {
        return vec![merged];
    }
    if differences.is_empty()
        && let Some(proof) = lists.place.one_or_many()
    {
        let difference = lists.place.whole(Kind::Spelling, Evidence::Proof(proof.clone()));
        differences.push(difference.noting("a list of one"));
    }
    differences
}

impl Lists<'_> {
    /// Returns whether a work limit left elements unpaired.
    fn pair_unequal(&self, alignment: &mut Alignment<'_>) -> bool {
        let Self { place, order, computed, .. } = self;
        if let Some(fields) = order.key() {
            alignment.pair_by(|element| key_of(element, fields));
        }
        if let Some(spelling) = place.known.meaning.spelling.proven() {
            spelling.pairing_keys(place.resource()).for_each(|key| alignment.pair_by(key));
        }
        let is_single = alignment.before.len() == 1 && alignment.after.len() == 1;
        if is_single && alignment.is_open(0, 0) {
            alignment.pair(0, 0);
        }
        alignment.pair_by(|element| Some(fingerprint_without(element, computed)));
        let is_coarse = order.key().is_none() && pair_alike(alignment, computed);

        if !order.is_free() {
            for index in alignment.gained() {
                if alignment.is_open(index, index) && has_parts(&alignment.after[index]) {
                    alignment.pair(index, index);
                }
            }
        }
        self.pair_unknowns(alignment);
        is_coarse
    }

    /// An unknown element may turn out to be any that seems lost, unless more are lost.
    fn pair_unknowns(&self, alignment: &mut Alignment<'_>) {
        let Alignment { before, after, .. } = *alignment;
        let mut open_ended = alignment.gained();
        open_ended.retain(|&new| after[new].any(&Value::is_unknown));
        let mut lost = VecDeque::from(alignment.lost());
        if lost.len() > open_ended.len() {
            return;
        }
        // `"${arn}/*"` fits fewer old elements than `arn` does, so it chooses first.
        let holes = self.place.descent.comparison.holes;
        open_ended.sort_by_key(|&new| holes.of(&after[new]).is_none_or(Hole::is_bare));
        for new in open_ended {
            let fits = |&old: &usize| !holes.rule_out(&before[old], &after[new]);
            let position = lost.iter().take(MAX_TRIED_FOR_A_HOLE).position(fits);
            if let Some(old) = position.and_then(|position| lost.remove(position)) {
                alignment.pair(old, new);
            }
        }
    }

    /// `None` if the two are no pair after all.
    fn compare_pair(
        &self,
        alignment: &Alignment<'_>,
        old: usize,
        new: usize,
    ) -> Option<Vec<Difference>> {
        let (before, after) = (&alignment.before[old], &alignment.after[new]);
        if before == after {
            return Some(Vec::new());
        }
        if self.place.descent.comparison.holes.rule_out(before, after) {
            return None;
        }
        let mut descent = self.place.descent.clone();
        self.name_element(&mut descent, after);
        descent.path.push(Step::Index(new));
        descent.is_element = true;
        descent.in_set |= self.order.is_free();
        let differences = super::compare([Some(before), Some(after)], descent);

        if has_parts(before) || has_parts(after) || after.is_unknown() {
            let predecessor = if old == new { None } else { alignment.before.get(new) };
            let judged = |difference| self.allow_for_position(difference, predecessor, after);
            return Some(differences.into_iter().map(judged).collect());
        }
        // Plain values do not change within a list: `["a"]` to `["b"]` loses one and gains one.
        differences.into_iter().map(|difference| self.as_exchange(difference)).collect()
    }

    /// A lone block, such as `metadata`, is known by its type. Its `name` is the object's.
    fn name_element(&self, descent: &mut Descent<'_>, element: &Value) {
        let [before, after] = self.place.values().map(elements);
        let is_lone = before.len().max(after.len()) == 1 && descent.enclosure.document.is_none();
        if is_lone || element.as_map().is_none() {
            return;
        }
        let names = self.names.get_or_init(|| ElementNames::of(before, after));
        if let Some((field, name)) = names.get(element)
            && !descent.cursor.step(field).may_be_sensitive()
        {
            descent.enclosure.element = Some(Arc::new(NamedElement {
                depth: descent.path.len(),
                field: field.to_owned(),
                name: name.to_owned(),
                outer: descent.enclosure.element.take(),
            }));
        }
    }

    /// The legacy SDK plans by position. When blocks move, an `id` stays behind at its index, and
    /// so seems to change from the block's own to that of its `predecessor` there.
    fn allow_for_position(
        &self,
        difference: Difference,
        predecessor: Option<&Value>,
        element: &Value,
    ) -> Difference {
        if difference.is_real()
            && let [Step::Index(_), Step::Key(field)] =
                &difference.path[self.place.descent.path.len()..]
            && self.computed.contains(&field.as_str())
            && predecessor.is_some_and(|predecessor| predecessor.get(field) == element.get(field))
        {
            return difference.doubted(Doubt::Open).noting("computed value left at its old index");
        }
        difference
    }

    fn as_exchange(&self, difference: Difference) -> Option<Difference> {
        match (&difference.evidence, difference.delta) {
            (Evidence::Change(_), _) => None,
            (Evidence::Doubt(_), Delta::Values { kind, before, after }) => Some(Difference {
                path: self.place.descent.path.as_slice().into(),
                delta: Delta::elements(kind, Vec::from_iter(before), Vec::from_iter(after)),
                ..difference
            }),
            (_, delta) => Some(Difference { delta, ..difference }),
        }
    }

    /// What moved, came and went.
    fn leftovers(&self, alignment: &Alignment<'_>, is_coarse: bool) -> Vec<Difference> {
        let Self { place, order, .. } = self;
        let kept = |list: &[Value], indexes: Vec<usize>| -> Vec<_> {
            indexes.into_iter().map(|index| place.keep(&list[index])).collect()
        };
        let mut removed = kept(alignment.before, alignment.lost());
        let mut added = kept(alignment.after, alignment.gained());
        let mut differences = match order {
            Order::Matters(_) => Vec::new(),
            _ => implied::take_defaults(place, &mut removed, &mut added),
        };
        differences.extend(implied::take_owned(place, &mut removed, &mut added));
        differences.extend(implied::take_switched_off(place, &mut removed, &mut added));

        let mut pairs = alignment.pairs();
        let in_order = unmoved(&pairs);
        let moved = pairs.len() - in_order.len();
        let is_reorder = removed.is_empty() && added.is_empty();
        if is_reorder && moved == 0 {
            return differences;
        }
        let shows_sequence = match order {
            Order::Matters(_) => !pairs.is_empty(),
            Order::Undecided => is_reorder && moved <= MAX_UNPROVEN_MOVES_SHOWN,
            Order::Free { .. } => false,
        };
        let sequence =
            if shows_sequence { sequence::edits(place, alignment, &in_order) } else { Vec::new() };

        let difference = if is_reorder {
            pairs.sort_unstable();
            let [before, after] = place.kept_sides();
            let shuffled = place.known.notes.shuffled.cloned();
            let reorder = Reorder { before, after, moved, pairs, sequence, shuffled };
            place.descent.difference(Delta::Order(Box::new(reorder)), order.evidence())
        } else {
            let server_added =
                place.known.notes.server_added(&removed).map(|(fact, elements)| ServerAdded {
                    fact: fact.clone(),
                    elements: elements.into_iter().cloned().collect(),
                });
            let about_moves = if moved > 0 { order.evidence().fact().cloned() } else { None };
            let delta = Delta::Elements { kind: Kind::Elements, removed, added, moved, sequence };
            Difference {
                server_added,
                ..place.descent.difference(delta, Evidence::Change(about_moves))
            }
        };
        let note = is_coarse.then_some("too many alike elements to pair; shown whole");
        differences.push(Difference { note, ..difference });
        differences
    }
}

fn elements(value: &Value) -> &[Value] {
    match &value.data {
        Data::List(elements) => elements,
        Data::Null => &[],
        _ => std::slice::from_ref(value),
    }
}

/// Whether a change within the value can be smaller than the value.
fn has_parts(value: &Value) -> bool {
    match &value.data {
        Data::String(text) => text.contains('\n') || text.starts_with(['{', '[', '<']),
        data => matches!(data, Data::List(_) | Data::Map(_)),
    }
}

fn computed_fields<'v>(place: &Place<'_>, elements: &'v [Value]) -> Vec<&'v str> {
    let [first, _, ..] = elements else { return Vec::new() };
    let names = first.as_map().into_iter().flatten().map(|(name, _)| name.as_str());
    names.filter(|name| place.descent.cursor.step(name).may_be_computed()).collect()
}
