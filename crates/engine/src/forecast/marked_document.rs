//! Documents that Terraform masks whole, for one secret within them.
//!
//! `jsonencode({ image = "app:2", password = var.password })` is marked as a whole. The code tells
//! which leaf is the cause, and so which others may be shown.

use tfsift_code::forecast::Forecaster;
use tfsift_code::value as code;
use tfsift_plan::{Data, Value};

use super::lowering::Lowering;
use crate::ceiling::OpenParts;
use crate::compare::{Compared, Inputs, Subject, inventory};
use crate::diff::Difference;

pub(super) fn is_due(entry: &Compared<'_>) -> bool {
    entry.differences.iter().any(is_in_secret_document)
}

fn is_in_secret_document(difference: &Difference) -> bool {
    let enclosure = &difference.enclosure;
    let starts = enclosure.secret_depth;
    !difference.is_noise()
        && enclosure.documents().any(|document| starts.is_some_and(|depth| depth <= document.depth))
}

/// `index` is the entry's among the plan's resource changes.
pub(super) fn open_parts(
    inputs: Inputs<'_>,
    forecaster: &Forecaster<'_>,
    index: usize,
    entry: &Compared<'_>,
) -> Vec<OpenParts> {
    let mut parts = Vec::new();
    let Subject::Planned(resource) = entry.subject else { return parts };
    let secret = entry.differences.iter().filter(|difference| is_in_secret_document(difference));
    let mut names: Vec<_> = secret.filter_map(Difference::attribute).collect();
    names.dedup();
    for name in names {
        let facts = inputs.knowledge.about(&resource.resource_type);
        // With no schema, the mark may just as well be the provider's. Other code may mark more.
        let Some(forecast) = forecaster.argument(index, name).ok().filter(|_| facts.has_schema())
        else {
            continue;
        };
        let mut is_opened = false;
        let value = with_documents_opened(&forecast.value, &mut is_opened);
        if !is_opened || forecast.certainty().is_err() {
            continue;
        }
        let mut lowering = Lowering::new(resource.address.as_str());
        let mut object = resource.change.values().after;
        if let Data::Map(attributes) = &mut object.data {
            attributes.insert(name.to_owned(), lowering.lower(&value));
        }
        let marked = inventory::with_secrets_marked(&facts, &object, name);
        let open = marked.filter(|value: &Value| !value.sensitive);
        parts.extend(open.map(|value| OpenParts::of(name, &value)));
    }
    parts
}

fn with_documents_opened(value: &code::Value, is_opened: &mut bool) -> code::Value {
    if let Some(document) = value.with_marks_at_their_source() {
        *is_opened |= !document.is_sensitive();
        return document.clone();
    }
    let opened = match value.data() {
        _ if value.is_sensitive() => None,
        code::Data::Sequence(_, elements) => Some(code::Value::tuple(
            elements.iter().map(|element| with_documents_opened(element, is_opened)),
        )),
        code::Data::Mapping(_, members) => Some(code::Value::object(
            members
                .iter()
                .map(|(name, member)| (name.clone(), with_documents_opened(member, is_opened))),
        )),
        _ => None,
    };
    opened.unwrap_or_else(|| value.clone())
}
