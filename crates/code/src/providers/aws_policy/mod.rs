//! The data source `aws_iam_policy_document`.
//!
//! Each document, whether [`configured`] in blocks or [`parsed`] from JSON, becomes a [`Document`]
//! whose statements are as the provider writes them. They are merged, and then written as [`text`].

mod configured;
mod document;
mod hash_order;
mod parsed;
mod text;

use tfsift_plan as plan;

use self::document::{Document, Versions};
use super::arguments::unsure_text;
use crate::value::{Format, Value};

const ARGUMENTS: [&str; 7] = [
    "source_json",
    "source_policy_documents",
    "version",
    "policy_id",
    "statement",
    "override_policy_documents",
    "override_json",
];

/// The attribute `json` or `minified_json` of the read that is `planned`.
pub(super) fn render(
    planned: &plan::Value,
    argument: &dyn Fn(&str) -> Value,
    attribute: &str,
) -> Value {
    let arguments = ARGUMENTS.map(argument);
    let is_recent = planned.get("minified_json").is_some();
    let versions = if is_recent { Versions::Recent } else { Versions::Older };
    let rendered = match merged(&arguments, versions) {
        Some(document) => {
            let policy = document.to_value();
            if policy.is_known() && document.has_one_spelling(versions) {
                Value::from(text::write(&policy, attribute == "json")).encoding(&policy)
            } else {
                Value::encoded(Format::Json, &policy)
            }
        }
        None => unsure_text(attribute, &arguments),
    };
    // Terraform leaves the result unmarked, but it hides the arguments that it is made of.
    rendered.marked(arguments.iter().any(Value::contains_sensitive))
}

fn merged(arguments: &[Value; ARGUMENTS.len()], versions: Versions) -> Option<Document> {
    let [source_json, sources, version, id, statements, overrides, override_json] = arguments;
    let mut document = Document::default();
    for source in [source_json].into_iter().chain(texts(sources)?) {
        document.append(parsed::document(source, versions)?);
    }
    let own = configured::document(version, id, statements, versions)?;
    if document.statements.is_empty() {
        document.append(own);
    } else {
        document.merge(own)?;
    }
    for text in texts(overrides)?.iter().chain([override_json]) {
        document.merge(parsed::document(text, versions)?)?;
    }
    Some(document)
}

fn texts(list: &Value) -> Option<&[Value]> {
    if list.is_null() { Some(&[]) } else { list.as_elements() }
}
