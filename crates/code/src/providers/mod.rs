//! What providers compute from a resource's arguments.
//!
//! A data source that renders a document has a module here. Everything else is a fact in
//! `rules/computed`, which [`facts`] evaluates.

mod arguments;
mod aws_policy;
mod aws_settings;
mod aws_tags;
mod cloud_init;
mod facts;
mod google_policy;
mod settings;
mod subject;

use tfsift_plan::{Action, Mode, ResourceChange};

pub(crate) use self::subject::{Peer, Subject};
use crate::value::Value;

/// The value of an attribute that is unknown in the plan and that the code does not set.
pub(crate) fn compute(subject: &dyn Subject, attribute: &str) -> Option<Value> {
    let address = &subject.change().address;
    let argument = |name: &str| subject.attribute(name);
    match (address.mode(), address.resource_type(), attribute) {
        (Mode::Managed, "terraform_data", "output") => Some(subject.attribute("input")),
        (Mode::Managed, name, "tags_all") if name.starts_with("aws_") => aws_tags::all(subject),
        (Mode::Data, "aws_iam_policy_document", "json" | "minified_json") => {
            Some(aws_policy::render(&subject.sides().after, &argument, attribute))
        }
        (Mode::Data, "google_iam_policy", "policy_data") => Some(google_policy::render(&argument)),
        (_, "cloudinit_config" | "template_cloudinit_config", "rendered") => {
            Some(cloud_init::render(subject))
        }
        _ => facts::apply(subject, attribute),
    }
}

/// The policy that a deferred read will write, from the arguments in the plan and without any code.
///
/// An argument that the plan does not know is a hole. There is no result for any other change.
pub fn planned_policy(read: &ResourceChange) -> Option<Value> {
    if !read.change.is(Action::Read) {
        return None;
    }
    let planned = read.change.values().after;
    let argument = |name: &str| match planned.get(name) {
        Some(value) => Value::from_plan(value, &format!("{}.{name}", read.address)),
        None => Value::null(),
    };
    let policy = match read.address.resource_type() {
        "aws_iam_policy_document" => aws_policy::render(&planned, &argument, "json"),
        "google_iam_policy" => google_policy::render(&argument),
        _ => return None,
    };
    Some(policy.marked(planned.sensitive))
}

/// Whether an attribute takes a value of any type as it is given, where a schema would convert it.
pub(crate) fn is_untyped(resource_type: &str, attribute: &str) -> bool {
    resource_type == "terraform_data"
        || (resource_type.starts_with("azapi_") && attribute.ends_with("body"))
        || (resource_type == "kubernetes_manifest" && attribute == "manifest")
}
