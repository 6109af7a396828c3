//! Marks that a plan gives in one place and leaves out in another.

use rustc_hash::{FxHashMap, FxHashSet};
use tfsift_plan::{Data, Sides, Value};
use tfsift_rules::TypeFacts;

/// Marks each copy of a marked string within its attribute and that attribute's mirrors, on both
/// sides. A search by value finds only long secrets, and these copies are sure however short.
pub(super) fn share(mut sides: Sides, facts: &TypeFacts) -> Sides {
    let mut marked = FxHashMap::<String, FxHashSet<String>>::default();
    for (name, attribute) in sides.before.members().chain(sides.after.members()) {
        if attribute.has_mark() {
            gather(attribute, false, marked.entry(name.clone()).or_default());
        }
    }
    if marked.is_empty() {
        return sides;
    }
    let attributes = sides.before.members().chain(sides.after.members());
    let names: FxHashSet<_> = attributes.map(|(name, _)| name.clone()).collect();
    for name in &names {
        let original = facts.mirrored_by(name, &sides.before, &sides.after);
        for texts in
            [Some(name.as_str()), original].into_iter().filter_map(|source| marked.get(source?))
        {
            for side in [&mut sides.before, &mut sides.after] {
                if let Data::Map(attributes) = &mut side.data
                    && let Some(attribute) = attributes.get_mut(name)
                {
                    mark(attribute, texts);
                }
            }
        }
    }
    sides
}

fn gather(value: &Value, is_below_mark: bool, texts: &mut FxHashSet<String>) {
    let is_marked = is_below_mark || value.sensitive;
    if is_marked
        && let Some(text) = value.as_str()
        && !text.is_empty()
    {
        texts.insert(text.to_owned());
    }
    value.children().for_each(|child| gather(child, is_marked, texts));
}

fn mark(value: &mut Value, texts: &FxHashSet<String>) {
    match &mut value.data {
        Data::String(text) => value.sensitive |= texts.contains(text.as_str()),
        Data::List(elements) => elements.iter_mut().for_each(|element| mark(element, texts)),
        Data::Map(members) => members.values_mut().for_each(|member| mark(member, texts)),
        _ => {}
    }
}
