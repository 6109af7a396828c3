//! Whether what the code gives can be what the plan shows.
//!
//! Providers convert types, sort sets, fill in defaults and keep an old spelling, so the two are
//! seldom equal. This only catches code that is stale or misread, and proves nothing.

use rustc_hash::FxHashSet;
use tfsift_plan as plan;

use crate::functions::json_decode;
use crate::value::{Data, Number, Value};

/// The most objects in a list that are each tried against each.
pub(super) const MAX_COMPARED: usize = 256;

/// For an attribute that takes its value as it is given.
pub(super) fn agrees_exactly(planned: &plan::Value, written: &Value) -> bool {
    if planned.any(&plan::Value::is_unknown) {
        // An unknown can take another place in a set than its value will.
        return agrees(planned, written);
    }
    Value::from_plan(planned, "").same_content(written) != Some(false)
}

pub(super) fn agrees(planned: &plan::Value, written: &Value) -> bool {
    match (&planned.data, written.data()) {
        (plan::Data::Unknown, _) | (_, Data::Null(_) | Data::Hole(_) | Data::Template(_)) => true,
        (plan::Data::Null, _) => is_blank(written),
        (plan::Data::Map(members), Data::Mapping(_, given)) => given.iter().all(|(key, value)| {
            is_unlisted(key) || agrees(members.get(key).unwrap_or(&plan::Value::NULL), value)
        }),
        (plan::Data::List(elements), Data::Sequence(_, given)) => elements_agree(elements, given),
        // A nested block is a list in some schemas and an object in others, and so in JSON syntax.
        (plan::Data::List(elements), Data::Mapping(..)) => {
            elements_agree(elements, std::slice::from_ref(written))
        }
        (plan::Data::Map(_), Data::Sequence(_, given)) => {
            given.iter().all(|block| agrees(planned, block))
        }
        _ => planned
            .scalar_text()
            .zip(scalar_text(written))
            .is_some_and(|(planned, written)| is_respelled(planned, &written)),
    }
}

/// A write-only argument is never in a plan, and `//` is a comment in JSON syntax.
pub(super) fn is_unlisted(name: &str) -> bool {
    name.ends_with("_wo") || name == "//"
}

fn elements_agree(planned: &[plan::Value], written: &[Value]) -> bool {
    let in_order =
        || planned.iter().zip(written).all(|(planned, written)| agrees(planned, written));
    if written.is_empty() || (planned.len() == written.len() && in_order()) {
        return true;
    }
    if planned.len().max(written.len()) > MAX_COMPARED {
        return true;
    }
    let is_planned =
        |given: &Value| is_blank(given) || planned.iter().any(|element| agrees(element, given));
    let is_written = |element| written.iter().any(|given| agrees(element, given));
    written.iter().all(is_planned) && planned.iter().all(is_written)
}

/// Whether a provider may take it for unset.
fn is_blank(value: &Value) -> bool {
    match value.data() {
        Data::Sequence(_, elements) => elements.iter().all(is_blank),
        Data::Mapping(_, members) => members.values().all(is_blank),
        _ => scalar_text(value).is_none_or(|text| matches!(text.as_str(), "" | "false" | "0")),
    }
}

pub(super) fn scalar_text(value: &Value) -> Option<String> {
    match value.data() {
        Data::String(text) => Some(text.to_string()),
        Data::Number(number) => Some(number.to_string()),
        Data::Bool(truth) => Some(truth.to_string()),
        _ => None,
    }
}

/// Whether `stored` is `written`, or one of the forms in which providers are known to keep it.
pub(super) fn is_respelled(stored: &str, written: &str) -> bool {
    let bare = |text: &str| text.trim().trim_end_matches(['.', '/']).to_lowercase();
    if stored == written || bare(stored) == bare(written) {
        return true;
    }
    if let Some((stored, written)) = Number::parse(stored).zip(Number::parse(written))
        && stored == written
    {
        return true;
    }
    // User data is kept as its SHA-1, version "14" as "14.7", and a name as its ARN.
    (is_digest(stored) && !is_digest(written))
        || stored.strip_prefix(written).is_some_and(|rest| rest.starts_with('.'))
        || stored.strip_suffix(written).is_some_and(|rest| rest.ends_with(['/', ':']))
        || has_every_leaf(stored, written).unwrap_or(false)
}

/// Whether `text` looks like a SHA-1.
pub(super) fn is_digest(text: &str) -> bool {
    text.len() == 40 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// A service reorders a JSON document, unwraps its lists of one and adds defaults to it.
fn has_every_leaf(stored: &str, written: &str) -> Option<bool> {
    let leaves = |text: &str| {
        let mut pending = vec![json_decode(&text.into())?];
        let mut leaves = FxHashSet::default();
        while let Some(value) = pending.pop() {
            pending.extend(value.as_elements().into_iter().flatten().cloned());
            pending.extend(
                value.as_members().into_iter().flat_map(|members| members.values()).cloned(),
            );
            leaves.extend(scalar_text(&value).filter(|_| !is_blank(&value)));
        }
        Some(leaves)
    };
    if !written.trim_start().starts_with(['{', '[']) {
        return None;
    }
    Some(leaves(written)?.is_subset(&leaves(stored)?))
}
