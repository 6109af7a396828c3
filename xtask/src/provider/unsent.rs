//! The values and blocks that leave a request of Google's generated code as it is without them.

use serde_json::{Map, Value as Json};

use super::argument::Argument;
use super::attribute::{Attribute, Role, Shape};
use super::responses::Flattener;
use crate::stated;

/// Words by which a description says that a block does something by being there.
const PRESENCE: &[&str] = &["if ", "when ", "presence", "present", "enables", "omit", "default"];

/// The `_UNSPECIFIED` among the choices of an enum.
pub(super) fn unspecified(attribute: &Attribute<'_>) -> Option<Json> {
    let choice = attribute.choices().into_iter().find(|choice| stated::is_unspecified(choice))?;
    let is_unset_so = !attribute.has_default() || attribute.default()? == choice;
    let is_plain = attribute.shape == Shape::String && attribute.role == Role::Optional;
    (is_plain && is_unset_so).then(|| choice.into())
}

/// `false` or 0, if the request leaves that out and nothing suggests that unset means otherwise.
pub(super) fn zero(argument: &Argument<'_>) -> Option<Json> {
    let zero = argument.attribute.zero()?;
    let description = argument.attribute.description();
    let is_plain = !stated::speaks_of_unset(description)
        || stated::default(description, &[]).as_ref() == Some(&zero);
    (argument.is_zero_unsent() && is_plain).then_some(zero)
}

/// The values that the fields of a block may have while the request stays as it is without it.
pub(super) fn block(block: &Argument<'_>) -> Option<Map<String, Json>> {
    let attribute = block.attribute;
    let description = attribute.description().to_lowercase();
    let is_a_choice = attribute.has("ExactlyOneOf") || attribute.has("ConflictsWith");
    if !attribute.is_single_block()
        || !matches!(attribute.role, Role::Optional | Role::OptionalComputed)
        || block.expander.is_none()
        || !block.is_flattened
        || is_a_choice
        || PRESENCE.iter().any(|word| description.contains(word))
    {
        return None;
    }
    let mut fields = Map::new();
    for child in block.children.iter().filter(|child| child.attribute.role != Role::ReadOnly) {
        let value = unspecified(child.attribute).or_else(|| zero(child));
        let is_always_sent =
            child.attribute.role == Role::Required || child.attribute.has_default();
        let agrees =
            child.attribute.default().is_none_or(|default| value.as_ref() == Some(default));
        if child.expander.is_none()
            || (is_always_sent && value.as_ref().is_none_or(Json::is_number))
            || !agrees
        {
            return None;
        }
        let value = value.or_else(|| self::block(child).map(Json::from));
        fields.extend(value.map(|value| (child.attribute.name.clone(), value)));
    }
    (!fields.is_empty()).then_some(fields)
}

/// Whether the provider stores such a block where the service holds nothing: it either keeps an
/// empty object, or has had to hide this very block.
pub(super) fn is_stored_too(block: &Argument<'_>, fields: &Map<String, Json>) -> bool {
    let comparers = block.attribute.comparers();
    let is_hidden =
        comparers.iter().any(|(name, _)| name.ends_with(".EmptyOrUnsetBlockDiffSuppress"));
    let is_flat = !fields.values().any(Json::is_object);
    is_flat && (is_hidden || block.flattener.is_some_and(Flattener::stores_empty_object))
}
