//! Which part of a grant other grants hold too.
//!
//! A statement with 100 principals, 100 actions and 100 resources grants a million things, so they
//! are never spelled out. Terms that the same other grants hold form a class, and only the classes
//! are combined. Past any limit here, a grant counts as not held, which adds a row and hides none.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::grant::{Condition, Grant};
use super::term::{HOLE, Term, distinct, holds};

/// A bit for each of the grants that one is compared with.
type Holders = u64;

const MAX_CANDIDATES: usize = Holders::BITS as usize;
/// Only this many of a candidate's terms are tried as patterns or ranges.
const MAX_PATTERNS: usize = 128;
const MAX_COMBINATIONS: usize = 4_096;
/// One grant is cut into no more rows than this.
const MAX_PARTS: usize = 16;

/// When one grant counts as holding a part of another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Match {
    /// It says the same.
    Same,
    /// It says the same or more, as `s3:*` does of `s3:GetObject`.
    Covering,
    /// It says the same if the holes turn out so.
    Possible,
}

pub(super) struct Pool<'g> {
    grants: Vec<&'g Grant>,
    /// The positions of the grants that have each of the [`handles`].
    by_handle: FxHashMap<u64, Vec<usize>>,
}

/// A grant, cut in two.
#[derive(Default)]
pub(super) struct Split {
    pub(super) held: Vec<Grant>,
    pub(super) rest: Vec<Grant>,
}

impl<'g> Pool<'g> {
    pub(super) fn new(grants: impl IntoIterator<Item = &'g Grant>) -> Self {
        let grants: Vec<_> = grants.into_iter().collect();
        let mut by_handle = FxHashMap::<_, Vec<_>>::default();
        for (position, grant) in grants.iter().enumerate() {
            for handle in handles(grant) {
                by_handle.entry(handle).or_default().push(position);
            }
        }
        Self { grants, by_handle }
    }

    /// What is left of `grants` without all that the pool says too.
    pub(super) fn take_from(&self, grants: &[Grant]) -> Vec<Grant> {
        grants.iter().flat_map(|grant| self.split(grant, Match::Same).rest).collect()
    }

    pub(super) fn holds_all_of(&self, grant: &Grant, how: Match) -> bool {
        !self.grants.is_empty() && self.split(grant, how).rest.is_empty()
    }

    pub(super) fn split(&self, grant: &Grant, how: Match) -> Split {
        let whole = || Split { held: Vec::new(), rest: vec![grant.clone()] };
        let candidates = self.candidates(grant, how);
        if candidates.is_empty() {
            return whole();
        }
        let classes = [0, 1, 2].map(|side| {
            let mut classes = BTreeMap::<Holders, Vec<&Term>>::new();
            for term in &grant.terms[side] {
                let holders = candidates.iter().map(|other| has(&other.terms[side], term, how));
                let holders = holders.fold(0, |bits, is_holder| bits << 1 | u64::from(is_holder));
                classes.entry(holders).or_default().push(term);
            }
            classes
        });
        if classes.iter().map(BTreeMap::len).fold(1, usize::saturating_mul) > MAX_COMBINATIONS {
            return whole();
        }
        let [held, rest] = [true, false].map(|is_held| parts(&classes, is_held));
        if held.is_empty() || rest.len() > MAX_PARTS {
            return whole();
        }
        let cut = |part: [Vec<Holders>; 3]| {
            let terms = [0, 1, 2].map(|side| {
                distinct(
                    part[side].iter().flat_map(|class| &classes[side][class]).copied().cloned(),
                )
            });
            Grant { terms, ..grant.clone() }
        };
        let is_whole = rest.is_empty() || held.len() > MAX_PARTS;
        let held = if is_whole { vec![grant.clone()] } else { held.into_iter().map(cut).collect() };
        Split { held, rest: rest.into_iter().map(cut).collect() }
    }

    /// The grants that may hold a part of `grant`, found by its rarest handles first.
    fn candidates(&self, grant: &Grant, how: Match) -> Vec<&'g Grant> {
        if self.grants.is_empty() {
            return Vec::new();
        }
        let mut lists: Vec<_> =
            handles(grant).filter_map(|handle| self.by_handle.get(&handle)).collect();
        lists.sort_by_key(|list| list.len());
        let mut positions = Vec::new();
        for &position in lists.iter().flat_map(|list| list.iter().take(MAX_CANDIDATES)) {
            if positions.len() == MAX_CANDIDATES {
                break;
            }
            if !positions.contains(&position) {
                positions.push(position);
            }
        }
        let candidates = positions.into_iter().map(|position| self.grants[position]);
        candidates.filter(|other| is_comparable(other, grant, how)).collect()
    }
}

/// Hashes of what two grants may share: all of it, a term, the holder or the resource.
fn handles(grant: &Grant) -> impl Iterator<Item = u64> {
    let place = FxBuildHasher.hash_one((grant.kind, grant.is_deny, &grant.scope));
    let conditions = grant.conditions.iter().map(|condition| &condition.whole);
    let terms = grant.terms.iter().flatten().chain(conditions);
    let terms: Vec<_> = terms.map(|term| FxBuildHasher.hash_one((place, &term.key))).collect();
    [FxBuildHasher.hash_one(&terms), FxBuildHasher.hash_one(grant.resource), place]
        .into_iter()
        .chain(terms)
}

fn is_comparable(other: &Grant, grant: &Grant, how: Match) -> bool {
    let may_be_in_one_place = how == Match::Possible
        && other.resource == grant.resource
        && (other.scope.contains(HOLE) || grant.scope.contains(HOLE));
    let has_as_many = other.conditions.len() == grant.conditions.len();
    (other.kind, other.is_deny) == (grant.kind, grant.is_deny)
        && (other.scope == grant.scope || may_be_in_one_place)
        && match how {
            Match::Same => has_as_many && other.conditions_follow(grant, Condition::has_values_of),
            Match::Covering => other.conditions_follow(grant, Condition::is_implied_by),
            Match::Possible => {
                has_as_many && other.conditions_follow(grant, Condition::may_have_values_of)
            }
        }
}

fn has(terms: &[Term], term: &Term, how: Match) -> bool {
    let mut patterns = terms.iter().take(MAX_PATTERNS);
    holds(terms, term)
        || match how {
            Match::Same => false,
            Match::Covering => patterns.any(|pattern| pattern.covers(term)),
            Match::Possible => term.has_hole() || patterns.any(Term::has_hole),
        }
}

/// The combinations of classes that some candidate holds, or those that none does, in few parts.
fn parts(classes: &[BTreeMap<Holders, Vec<&Term>>; 3], is_held: bool) -> Vec<[Vec<Holders>; 3]> {
    let [who, what, on] = classes;
    let mut who_by_rest = BTreeMap::<_, Vec<_>>::new();
    for &who in who.keys() {
        let mut what_by_on = BTreeMap::<Vec<_>, Vec<_>>::new();
        for &what in what.keys() {
            let on = on.keys().copied().filter(|on| (who & what & on != 0) == is_held);
            what_by_on.entry(on.collect()).or_default().push(what);
        }
        for (on, what) in what_by_on.into_iter().filter(|(on, _)| !on.is_empty()) {
            who_by_rest.entry((what, on)).or_default().push(who);
        }
    }
    who_by_rest.into_iter().map(|((what, on), who)| [who, what, on]).collect()
}
