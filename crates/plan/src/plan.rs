//! A plan, reduced to what changes.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{
    Address, Body, Change, Document, Error, Map, Module, Path, Reader, Reason, SecretSearch, State,
    Value, error::Cause,
};

/// One plan. It holds secrets in clear.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Plan {
    /// The version of Terraform or OpenTofu.
    pub terraform_version: Option<String>,
    /// When the plan was made, to the second. Only Terraform 1.5 and later, and OpenTofu, say.
    pub timestamp: Option<String>,
    /// Whether planning failed, which leaves the list of changes partial.
    pub errored: bool,
    /// False if the plan is targeted or defers changes. Only Terraform 1.8 and later say.
    pub complete: Option<bool>,
    /// The planned changes. A no-op is here only if it moves or imports.
    pub resource_changes: Vec<ResourceChange>,
    /// The addresses of the objects to which nothing happens.
    pub unchanged: Vec<Box<str>>,
    /// What the refresh found: `before` is the last saved state, `after` the remote object.
    pub resource_drift: Vec<ResourceChange>,
    /// The objects as the refresh left them.
    pub prior_state: State,
    /// The root module's outputs that change.
    pub output_changes: Vec<OutputChange>,
    /// The changes put off to a later plan.
    pub deferred_changes: Vec<ResourceChange>,
    /// The provider actions that will run, or that are deferred.
    pub invocations: Vec<Invocation>,
    /// The attributes that changing objects refer to, each with the address of its resource.
    pub relevant_attributes: Vec<(String, Path)>,
    /// The conditions and `check` blocks that failed.
    pub failed_checks: Vec<FailedCheck>,
    /// The values of the root module's variables, sensitive ones included.
    pub variables: Map,
    /// The root module.
    pub configuration: Option<Module>,
    /// The settings of each provider configuration, by its key.
    pub providers: HashMap<String, Body>,
    /// The distinct values that are secret anywhere in the plan, unchanged resources included.
    ///
    /// These are marked values, sensitive variables and outputs, and what
    /// the reader's [`SecretSearch`] finds.
    pub secrets: Vec<Value>,
    /// In step with `secrets`.
    pub secret_origins: Vec<crate::SecretOrigin>,
    pub(crate) dependencies: FxHashMap<Box<str>, Arc<[Arc<str>]>>,
    pub(crate) text: Option<String>,
}

impl Plan {
    /// Reads exactly one plan.
    ///
    /// # Errors
    ///
    /// If `text` is anything else.
    pub fn from_json(text: &str, search: SecretSearch) -> Result<Self, Error> {
        let mut documents = Reader::new(text.as_bytes(), search);
        match (documents.next().transpose()?, documents.next().transpose()?) {
            (Some(Document::Plan(plan)), None) => Ok(*plan),
            _ => Err(Cause::NotOnePlan.into()),
        }
    }

    /// Whether any change to a resource or an output has a value that is known only after apply.
    pub fn has_unknowns(&self) -> bool {
        self.resource_changes.iter().any(|resource| resource.change.has_unknowns())
            || self.output_changes.iter().any(|output| output.change.has_unknowns())
    }

    /// The blocks that the prior state says `address` depends on, directly or not, without keys.
    pub fn dependencies(&self, address: &Address) -> &[Arc<str>] {
        self.dependencies.get(address.as_str()).map_or(&[], |blocks| blocks)
    }

    /// The plan's JSON, if [`Reader::keep_text`] asked for it.
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }
}

/// Only counts: values, variables, the configuration and even instance keys may be secret.
impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan")
            .field("resource_changes", &self.resource_changes.len())
            .field("resource_drift", &self.resource_drift.len())
            .field("output_changes", &self.output_changes.len())
            .field("errored", &self.errored)
            .finish_non_exhaustive()
    }
}

/// A change to one object. Its identity is `address` together with `deposed`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ResourceChange {
    /// Where the object will be.
    pub address: Address,
    /// The resource type.
    pub resource_type: String,
    /// The provider: `host/namespace/type`, or a short name in 0.12.
    pub provider: String,
    /// The key of an old object that create-before-destroy left behind.
    pub deposed: Option<String>,
    /// Where the object was, if it moves.
    pub previous_address: Option<Address>,
    /// Why these actions were chosen.
    pub reason: Option<Reason>,
    /// The actions and values.
    pub change: Change,
}

/// A change to an output of the root module.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OutputChange {
    /// The output's name.
    pub name: String,
    /// The actions and values.
    pub change: Change,
}

/// One run of a provider action.
#[derive(Clone)]
#[non_exhaustive]
pub struct Invocation {
    /// The action's address.
    pub address: String,
    /// The resource that sets it off.
    pub trigger: Option<Address>,
    /// Its arguments, as far as they are known.
    pub arguments: Value,
    /// Whether any of them is not.
    pub has_unknowns: bool,
    /// Whether it is put off to a later plan.
    pub deferred: bool,
}

/// Leaves out the arguments, which may be secret.
impl fmt::Debug for Invocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Invocation").field("address", &self.address).finish_non_exhaustive()
    }
}

/// A condition or `check` block that failed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FailedCheck {
    /// The object that was checked.
    pub address: String,
    /// The configuration's error messages.
    pub messages: Vec<String>,
}
