//! Values known only after apply: which of them a reviewer has to think about.

use tfsift_rules::Computed;

use super::place::Place;
use super::unset::is_default;
use super::{Comparison, Difference, Doubt, Evidence, Hole, Kind, Relation, document};

/// Whether the configuration gives an attribute its value, from surely not to surely so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Written {
    No,
    /// The plan's configuration does not set it, but that leaves out `dynamic` blocks.
    NoUnlessDynamic,
    /// Neither the plan nor the sources can tell.
    Unseen,
    Yes,
}

pub(super) fn compare(place: &Place<'_>) -> Vec<Difference> {
    let [before, after] = place.values();
    let hole = place.descent.comparison.holes.of(after);
    if hole.is_none_or(|hole| hole.is_own) && is_left_to_provider(place) {
        return Vec::new();
    }
    if let Some(differences) = hole.and_then(|hole| document::compare_forecast(place, hole)) {
        return differences;
    }
    if hole.is_some_and(|hole| hole.differs_from(before)) {
        return vec![place.whole(Kind::Value, Evidence::Change(None))];
    }
    let doubt = if hole.is_some_and(Hole::is_lookup) { Doubt::Lookup } else { Doubt::Open };
    vec![place.whole(Kind::Unknown, Evidence::Doubt(doubt))]
}

/// Whether the value is unknown only because the provider will fill it in.
fn is_left_to_provider(place: &Place<'_>) -> bool {
    let path = &place.descent.path;
    // A forcing path stops at a set, and does not blame each computed field within it.
    if !place.is_attribute() || place.descent.forcing.reaches(path) {
        return false;
    }
    let computed = place.known.schema.computed;
    // One expression may feed a whole object, but never its read-only members. At the top the
    // configuration knows better than the schema, which may be of another version.
    if computed == Some(Computed::ReadOnly) && path.len() > 1 {
        return true;
    }
    match ((place.descent.comparison.written)(path), computed) {
        (Written::Yes, _) => false,
        (_, Some(Computed::ReadOnly)) => true,
        (written, Some(Computed::ByFact)) => written < Written::Unseen || path.len() == 1,
        (Written::Unseen, _) => false,
        (Written::No, _) => loses_nothing(place),
        (Written::NoUnlessDynamic, _) => !may_be_dynamic(place) && loses_nothing(place),
    }
}

/// A `dynamic "ingress"` with an unknown `for_each` shows as `ingress = [] -> (known after apply)`.
fn may_be_dynamic(place: &Place<'_>) -> bool {
    let is_block = place.values()[0].as_list().is_some()
        && !place.descent.comparison.facts.is_plain_argument(place.known.schema);
    // The schema says that the provider does not fill this nested field in, so something else does.
    let is_fed = place.known.schema.computed.is_none()
        && place.descent.path.len() > 1
        && place.descent.comparison.facts.has_schema();
    is_block || is_fed
}

/// An optional attribute that loses its value looks just like an argument that was deleted.
fn loses_nothing(place: &Place<'_>) -> bool {
    let [before, _] = place.values();
    let Comparison { before: old, after: new, relation, .. } = *place.descent.comparison;
    // If an update leaves `tags` alone and `tags_all` turns unknown, the default tags change.
    let is_copy_of = |&(original, _): &(&str, _)| {
        old.get(original) == Some(before)
            && (relation == Relation::Replacement || new.get(original) != Some(before))
    };
    // A zero is a value of its own where the default is something else.
    let is_chosen_zero = place.defaults().next().is_some() && !before.is_unset();
    (before.is_blank() && !is_chosen_zero)
        || place.known.notes.mirrors.iter().any(is_copy_of)
        || place.defaults().any(|(_, default, _)| is_default(before, default))
}
