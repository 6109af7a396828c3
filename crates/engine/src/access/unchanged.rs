//! Whether what a row may not print is as it was.
//!
//! Terraform leaves out the parts of a statement that stay, but also a text that merely moves from
//! one statement to another. Only the first may be called unchanged.

use rustc_hash::FxHashMap;

use super::grant::Grant;
use super::term::holds;

/// A row is compared with this many statements that have its name, or like it have none.
const MAX_NAMESAKES: usize = 64;

/// The grants on the other side of the plan, by resource and by name.
pub(super) struct Counterparts<'g>(FxHashMap<(usize, Option<&'g str>), Vec<&'g Grant>>);

impl<'g> Counterparts<'g> {
    pub(super) fn new(other_side: &'g [Grant]) -> Self {
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        for grant in other_side {
            by_name.entry(name(grant)).or_default().push(grant);
        }
        Self(by_name)
    }

    /// Whether one statement on the other side has all the hidden parts of `grant`.
    pub(super) fn have_hidden_parts_of(&self, grant: &Grant) -> bool {
        let namesakes = self.0.get(&name(grant)).into_iter().flatten();
        namesakes.take(MAX_NAMESAKES).any(|other| has_hidden_parts(other, grant))
    }
}

fn name(grant: &Grant) -> (usize, Option<&str>) {
    (grant.resource, grant.name.as_ref().map(|name| name.key.as_str()))
}

fn has_hidden_parts(other: &Grant, grant: &Grant) -> bool {
    let mut columns = grant.terms.iter().zip(&other.terms);
    (grant.kind, grant.is_deny, &grant.scope) == (other.kind, other.is_deny, &other.scope)
        && columns.all(|(terms, others)| {
            terms.iter().all(|term| !term.is_hidden() || holds(others, term))
        })
        && grant.hidden_conditions_are_in(other)
}
