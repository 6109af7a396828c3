//! An object that is created, destroyed, imported, forgotten or read on apply, as it is reported.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{ShownValue, is_default};

/// What there is to know of an object that has nothing to be compared with.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Object {
    /// Its name in the cloud, or else its ID.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// By attribute: what the configuration sets, or what a destroyed object had.
    #[serde(default)]
    pub values: BTreeMap<String, ShownValue>,
    /// Those of the attributes that the plan leaves unknown, and a forecast fills in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub forecast: Vec<String>,
    /// Those of the attributes that identify it, or tell how much is lost with it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub essential: Vec<String>,
    /// What is lost with it, if it is destroyed and holds data.
    #[serde(default, skip_serializing_if = "is_default")]
    pub loses: Option<String>,
}
