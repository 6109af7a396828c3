//! What a provider can see of the object that it computes an attribute for.

use tfsift_plan::{self as plan, Address, ResourceChange, Sides};
use tfsift_source::syntax::Block;

use crate::value::Value;

/// A planned resource or a deferred read.
pub(crate) trait Subject {
    fn change(&self) -> &ResourceChange;

    /// Its values in the plan. For a read, `before` holds those of the last apply.
    fn sides(&self) -> &Sides;

    /// The forecast of a top-level attribute; null if there is no such attribute.
    ///
    /// Nested blocks are sequences of mappings, in which a missing member means null. A number or a
    /// boolean may stand for a string, and a set may come in the code's order, with repeats.
    fn attribute(&self, name: &str) -> Value;

    /// What the code gives for an argument; null if it is not set.
    fn written(&self, name: &str) -> Value;

    /// An argument of the provider's configuration: null if it is unset, and a hole if unsure.
    fn provider_argument(&self, name: &str) -> Value;

    /// The `wanted` objects under the same provider configuration, without deferred reads.
    fn peers(&self, wanted: &dyn Fn(&Address) -> bool) -> Vec<Peer<'_>>;

    /// Whether the last apply had it under another provider configuration.
    fn has_moved_provider(&self) -> bool;

    /// What the refresh found changed or gone, under any provider.
    fn drift(&self) -> &[ResourceChange];

    /// The result of `work`, which is done once for each provider configuration and `name`.
    fn once_per_provider(&self, name: &'static str, work: &dyn Fn() -> Value) -> Value;

    /// The old value of an attribute.
    fn before(&self, name: &str) -> Option<Value> {
        let before = &self.sides().before;
        Some(Value::from_plan(before.get(name)?, name).marked(before.sensitive))
    }

    /// Whether the provider's schema has this attribute, which tells its versions apart.
    fn has(&self, name: &str) -> bool {
        self.sides().after.get(name).is_some()
    }
}

/// A resource, or a data source that was read while the plan was made.
pub(crate) struct Peer<'a> {
    /// What the provider found when it read the object. It is null for a new one.
    pub(crate) refreshed: &'a plan::Value,
    pub(crate) planned: &'a plan::Value,
    pub(crate) block: &'a Block,
}

impl Peer<'_> {
    /// Whether the code gives this argument.
    pub(super) fn sets(&self, name: &str) -> bool {
        self.block.attributes.contains_key(name)
    }
}
