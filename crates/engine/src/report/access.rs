//! Who may do what, and what may reach what, that a plan adds or takes away.

use serde::{Deserialize, Serialize};
use tfsift_plan::Address;

use super::is_default;

/// One row of the access table. It stands for every combination of `who`, `what` and `on`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "the JSON format has these flags")]
pub struct Access {
    /// The resource that grants it.
    pub address: Address,
    /// A permission or a network path.
    pub kind: AccessKind,
    /// Whether the plan adds the row or takes it away.
    pub change: AccessChange,
    /// Whether something becomes possible that was not.
    pub widens: bool,
    /// Whether that is so for everyone.
    pub public: bool,
    /// Principals, or where traffic comes from.
    pub who: Vec<String>,
    /// Actions, roles or policies, or protocols with their ports.
    pub what: Vec<String>,
    /// Resources, or where traffic goes. Empty where an attached policy decides.
    pub on: Vec<String>,
    /// What restricts it.
    pub condition: Option<String>,
    /// Whether it forbids, and does not allow.
    #[serde(default, skip_serializing_if = "is_default")]
    pub deny: bool,
    /// The statement's `Sid`, or the rule's name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// Whether a value that is known only after apply may make it no change at all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unproven: bool,
    /// Whether it rests on a forecast.
    #[serde(default, skip_serializing_if = "is_default")]
    pub forecast: bool,
}

/// What sort of access a row is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AccessKind {
    /// Who may do what.
    Permission,
    /// What may reach what.
    Network,
}

/// What a plan does to a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AccessChange {
    /// It holds after the apply, and did not before.
    Added,
    /// It held before, and will not.
    Removed,
}

/// A resource type whose change may alter access in a way that the table does not show.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct UnreadAccess {
    /// Why not.
    pub reason: UnreadReason,
    /// The type.
    #[serde(rename = "type")]
    pub resource_type: String,
}

/// Why access could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum UnreadReason {
    /// What grants it is known only after apply.
    Unknown,
    /// It is known only after apply, and its rows are those of the policy document that it refers to.
    Assumed,
    /// What grants it is a secret.
    Sensitive,
    /// What grants it does not have the form that it should.
    Malformed,
    /// tfsift does not know how the type grants access.
    Unsupported,
}
