//! Reads Terraform and OpenTofu plan JSON.
//!
//! A [`Reader`] streams the output of `terraform show -json` and keeps only what changes, so
//! memory follows the size of the change and not that of the infrastructure.
//!
//! ```
//! use tfsift_plan::{Action, Plan, SecretSearch};
//!
//! let plan = Plan::from_json(
//!     r#"{"format_version": "1.2", "resource_changes": [{
//!         "address": "aws_sqs_queue.jobs[0]",
//!         "change": {"actions": ["update"], "before": {"url": "a"}, "after": {},
//!                    "after_unknown": {"url": true}}}]}"#,
//!     SecretSearch::MARKS_ONLY,
//! )?;
//!
//! let queue = &plan.resource_changes[0];
//! assert_eq!(queue.address.name(), "jobs");
//! assert!(queue.change.is(Action::Update));
//! assert!(queue.change.values().after.get("url").is_some_and(|url| url.is_unknown()));
//! # Ok::<(), tfsift_plan::Error>(())
//! ```

mod action;
mod address;
mod change;
mod configuration;
mod entry;
mod error;
mod helper;
mod json;
mod map;
mod mask;
mod path;
mod plan;
mod read;
mod rewrite;
mod secret;
mod state;
mod value;

pub use action::{Action, Reason};
pub use address::{Address, AddressError, Key, Mode, ModuleStep};
pub use change::{Change, Sides};
pub use configuration::{Argument, Body, Call, Expression, Module, Output, Resource, Variable};
pub use error::{Error, ErrorKind};
pub use json::{JsonError, MAX_DEPTH};
pub use map::{Map, Members, MembersMut};
pub use path::{Path, Step};
pub use plan::{FailedCheck, Invocation, OutputChange, Plan, ResourceChange};
pub use read::{Document, Reader, decode};
pub use rewrite::Rewrite;
pub use secret::{Holder, SecretOrigin, SecretSearch};
pub use state::State;
pub use value::{Data, Value};
