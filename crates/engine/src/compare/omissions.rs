//! Whether the values that are shown of a new object are all that a later plan could differ in.

use tfsift_plan::{Action, Argument, Body, Expression, Map, ResourceChange, Value};
use tfsift_rules::TypeFacts;
use tfsift_source::module_key;

use super::Inputs;

/// Which block became which element cannot be told, so each is tried with each, up to this many.
const MAX_BLOCK_PAIRS: usize = 1_024;

/// Whether `shown`, which was picked from the new object `after`, may leave out something it gets.
pub(super) fn are_possible(
    inputs: Inputs<'_>,
    resource: &ResourceChange,
    facts: &TypeFacts,
    after: &Value,
    shown: &Map,
) -> bool {
    if !resource.change.is(Action::Create) && !resource.change.is(Action::Read) {
        return false;
    }
    let address = &resource.address;
    // Only the sources show a `dynamic` block over something unknown.
    let may_hide_block = !inputs.plan.relevant_attributes.is_empty()
        && inputs.sources.module(&module_key(address.modules())).is_none();
    // A provider's default may be another in its next version. A mirror omits only its echo.
    let lacks_attribute = |(name, value): (&String, &Value)| {
        lacks(shown.get(name).unwrap_or(&Value::NULL), value)
            && !facts.cursor().step(name).may_be_mirror()
    };
    let block = inputs.plan.configuration.as_ref().and_then(|root| root.resource(address));
    may_hide_block
        || after.members().any(lacks_attribute)
        || block.is_none_or(|block| computes_empty(&block.arguments, after))
}

/// Whether `whole` has a known value other than zero where its `copy` has none.
fn lacks(copy: &Value, whole: &Value) -> bool {
    if let Some(elements) = whole.as_list() {
        let copies = copy.children().chain(std::iter::repeat(&Value::NULL));
        return copies.zip(elements).any(|(copy, element)| lacks(copy, element));
    }
    let is_left_out = copy.is_null() && whole.scalar_text().is_some() && !whole.is_blank();
    is_left_out
        || whole
            .members()
            .any(|(name, member)| lacks(copy.get(name).unwrap_or(&Value::NULL), member))
}

/// Whether an expression other than a constant gives an empty value, as `{ team = var.none }` may.
fn computes_empty(body: &Body, object: &Value) -> bool {
    body.iter().any(|(name, argument)| {
        let Some(value) = object.get(name) else { return false };
        match argument {
            Argument::Expression(Expression::Constant(_)) => false,
            Argument::Expression(_) => value.any(&|part| part.is_unset() && !part.is_null()),
            Argument::Blocks(blocks) => {
                let elements = value.as_list().unwrap_or(std::slice::from_ref(value));
                let has_one = |block| elements.iter().any(|element| computes_empty(block, element));
                blocks.len().saturating_mul(elements.len()) > MAX_BLOCK_PAIRS
                    || blocks.iter().any(has_one)
            }
        }
    })
}
