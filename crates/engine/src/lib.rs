//! Proves which changes in a Terraform plan are noise, and explains the rest.
//!
//! Data flows one way, through stages that each return a new type: prepare, compare, forecast,
//! judge, redact, lint and publish. A [`Linter`] runs the first four, which gives an [`Analysis`].
//! That holds raw values, and [`Analysis::report`] takes them through the rest. Nothing here opens
//! a file itself.
//!
//! ```
//! use tfsift_engine::{Linter, SECRET_SEARCH, Verdict};
//! use tfsift_plan::Plan;
//! use tfsift_provenance::Provenance;
//! use tfsift_source::Sources;
//!
//! let plan = Plan::from_json(
//!     r#"{"format_version": "1.2", "resource_changes": [{
//!         "address": "aws_lakeformation_permissions.events",
//!         "type": "aws_lakeformation_permissions",
//!         "change": {"actions": ["delete", "create"], "replace_paths": [["permissions"]],
//!                    "before": {"permissions": ["DESCRIBE", "SELECT"]},
//!                    "after": {"permissions": ["SELECT", "DESCRIBE"]}}}]}"#,
//!     SECRET_SEARCH,
//! )?;
//!
//! let provenance = Provenance::new(&plan, Sources::default());
//! let report = Linter::default().analyse(&provenance).report("plan.json");
//! assert_eq!(report.resources[0].verdict, Verdict::Noise);
//! assert_eq!(report.findings[0].rule, "spurious-replacement");
//! # Ok::<(), tfsift_plan::Error>(())
//! ```
//!
//! # Types keep the promises
//!
//! All that a rule or a renderer is given implements `Serialize`, down to each value:
//!
//! ```
//! fn can_be_shown<T: serde::Serialize>() {}
//! can_be_shown::<tfsift_engine::report::Report>();
//! ```
//!
//! A raw value or path does not, so neither can be in there at any depth:
//!
//! ```compile_fail,E0277
//! fn can_be_shown<T: serde::Serialize>() {}
//! can_be_shown::<tfsift_plan::Value>();
//! ```
//!
//! ```compile_fail,E0277
//! fn can_be_shown<T: serde::Serialize>() {}
//! can_be_shown::<tfsift_plan::Path>();
//! ```
//!
//! Nor can a raw value be turned into a shown one, but by the redactor:
//!
//! ```compile_fail,E0277
//! let shown: tfsift_engine::report::ShownValue = tfsift_plan::Value::NULL.into();
//! ```
//!
//! Noise holds the citation of a fact, which only a fact can give:
//!
//! ```compile_fail,E0599
//! let proof = tfsift_rules::Citation::default();
//! ```

mod access;
mod ceiling;
mod commands;
mod compare;
mod config;
mod diff;
mod expected;
mod forecast;
mod judge;
mod lint;
mod linter;
mod moves;
mod prepare;
mod publish;
mod reason;
mod redact;
pub mod report;
mod reversal;
mod secrets;
mod shapes;
mod since;
mod symptom;
mod verdict;
mod words;

pub use commands::{Analysis, Diagnosis, FixError, FixNote, Fixes, Rerun};
pub use config::{Config, ConfigError};
pub use lint::Rule;
pub use linter::Linter;
pub use secrets::{RunSecrets, SECRET_SEARCH};
pub use tfsift_rules::{SchemaError, Schemas, closest};
pub use verdict::{Severity, Verdict};
