//! What kind of attribute a path is.

use crate::language::{Citation, Claim};

/// What the provider's schema says of a path, or a fact in its place.
#[derive(Clone, Copy, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a code of the schema tables")]
pub struct Schema {
    /// It is a set, whose elements Terraform shows as wholes. Whether a reorder is noise is for
    /// [`Meaning::order`](super::Meaning::order) to say.
    pub is_set: bool,
    /// It is a map or a dynamic value: the names below it are the user's, not the provider's.
    pub is_user_keyed: bool,
    /// It may be written as blocks. The built-in tables say so only of what is optional and computed.
    pub takes_blocks: bool,
    /// Its keys are found in any letter case, but may be stored and shown as written.
    pub has_case_preserving_keys: bool,
    /// The strongest reason to think that the provider fills it in.
    pub computed: Option<Computed>,
}

/// Why the provider fills a value in, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Computed {
    /// It is optional and computed: the configuration may set it too.
    IfUnset,
    /// A `computed` fact says so.
    ByFact,
    /// It is beyond the reach of the configuration.
    ReadOnly,
}

impl Schema {
    pub(super) fn of(facts: &[&Citation]) -> Self {
        let mut schema = Self::default();
        let mut computed = |reason| schema.computed = schema.computed.max(Some(reason));
        for fact in facts {
            match fact.claim() {
                Claim::Set => schema.is_set = true,
                Claim::Blocks => schema.takes_blocks = true,
                Claim::UserKeyed => schema.is_user_keyed = true,
                Claim::CasePreservingKeys => schema.has_case_preserving_keys = true,
                Claim::OptionalComputed => computed(Computed::IfUnset),
                Claim::Computed => computed(Computed::ByFact),
                Claim::ReadOnly => computed(Computed::ReadOnly),
                _ => {}
            }
        }
        schema
    }
}
