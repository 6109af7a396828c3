//! Who may do what, and what may reach what, that a plan adds or takes away.
//!
//! Each side of a change is read into grants, as the data in `rules/access` says. What both sides
//! of one resource hold is dropped, and then what one resource loses and another gains. The rest
//! are the rows. They hold raw values, and the redactor masks them.

mod attach;
mod exceptions;
mod grant;
mod inventory;
mod object;
mod policy;
mod pool;
mod read;
mod sides;
mod successors;
mod term;
mod unchanged;

use std::collections::BTreeSet;

use rayon::prelude::*;

pub(crate) use self::grant::Grant;
use self::inventory::Inventory;
use self::pool::{Match, Pool, Split};
pub(crate) use self::term::{HOLE, Term, Word};
use self::unchanged::Counterparts;
use crate::judge::Judged;
use crate::report::{AccessChange, UnreadAccess};

#[expect(clippy::struct_excessive_bools, reason = "each answers a question of its own")]
pub(crate) struct Row {
    pub(crate) grant: Grant,
    pub(crate) change: AccessChange,
    pub(crate) widens: bool,
    pub(crate) is_public: bool,
    pub(crate) is_unproven: bool,
    /// Whether its words that are [`Word::Hidden`] are the same before and after.
    pub(crate) hides_no_change: bool,
}

/// `is_secret_document` says of a JSON text whether its parts would give a secret away.
pub(crate) fn changes(
    judged: &Judged<'_>,
    is_secret_document: &(dyn Fn(&str) -> bool + Sync),
) -> (Vec<Row>, BTreeSet<UnreadAccess>) {
    let inventory = Inventory::of(judged, is_secret_document);
    let [before, after] = &inventory.grants;
    let (mut lost, mut gained) = (without_own(before, after), without_own(after, before));
    if !lost.is_empty() && !gained.is_empty() {
        (lost, gained) = rayon::join(
            || Pool::new(&gained).take_from(&lost),
            || Pool::new(&lost).take_from(&gained),
        );
    }

    let mut rows = rows_of(AccessChange::Added, &gained, &lost, before, &inventory);
    rows.extend(rows_of(AccessChange::Removed, &lost, &gained, after, &inventory));
    // What follows takes one thread, so another can free these.
    let Inventory { grants, unread, .. } = inventory;
    rayon::spawn(move || drop((grants, lost, gained)));
    (rows, unread)
}

/// `grants`, less what the other side of the same resource holds. Both are in the plan's order.
///
/// This comes first because a state also lists what other resources grant. A security group that
/// keeps listing a rule does not keep the rule's own resource from deleting it.
fn without_own(grants: &[Grant], other_side: &[Grant]) -> Vec<Grant> {
    let of_resource = |grants: &[Grant]| {
        let resource = grants[0].resource;
        let start = other_side.partition_point(|other| other.resource < resource);
        let end = other_side.partition_point(|other| other.resource <= resource);
        let own = &other_side[start..end];
        exceptions::narrowed(Pool::new(own).take_from(grants), own)
    };
    grants
        .par_chunk_by(|one, next| one.resource == next.resource)
        .flat_map_iter(of_resource)
        .collect()
}

/// `opposites` are the grants that change the other way, and `other_side` all that it has.
fn rows_of(
    change: AccessChange,
    grants: &[Grant],
    opposites: &[Grant],
    other_side: &[Grant],
    inventory: &Inventory,
) -> Vec<Row> {
    if grants.is_empty() {
        return Vec::new();
    }
    let counterparts = Counterparts::new(other_side);
    let (opposites, other_side) = (Pool::new(opposites), Pool::new(other_side));
    let of_grant = |grant: &Grant| {
        let mut rows = Vec::new();
        let may_widen = match change {
            AccessChange::Added => !grant.is_deny,
            AccessChange::Removed => grant.is_deny && !inventory.has_lost_its_owner(grant),
        };
        // `s3:GetObject` in place of `s3:*` is a new row, and still allows nothing new.
        let Split { held, rest } = if may_widen {
            other_side.split(grant, Match::Covering)
        } else {
            Split { held: vec![grant.clone()], rest: Vec::new() }
        };
        for (parts, widens) in [(rest, true), (held, false)] {
            rows.extend(parts.into_iter().map(|grant| Row {
                change,
                widens,
                is_public: widens && grant.concerns_the_public(),
                hides_no_change: counterparts.have_hidden_parts_of(&grant),
                is_unproven: opposites.holds_all_of(&grant, Match::Possible),
                grant,
            }));
        }
        rows
    };
    grants.par_iter().flat_map_iter(of_grant).collect()
}
