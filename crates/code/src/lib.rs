//! Follows references through the Terraform code behind a plan.
//!
//! A [`ModuleTree`] has every module that the plan's configuration calls. [`ModuleRef::resolve`]
//! says what a name means in one of them, and everything else here is built on that: [`causes`]
//! follows unknown values back to the changes that bring them about, and [`forecast`] works out
//! what they will be, with [`eval`] for each expression.
//!
//! ```
//! use tfsift_code::{ModuleTree, Referent};
//! use tfsift_plan::{Plan, SecretSearch};
//! use tfsift_source::Sources;
//!
//! let json = r#"{"format_version": "1.2", "planned_values": {}}"#;
//! let plan = Plan::from_json(json, SecretSearch::MARKS_ONLY)?;
//! let sources = Sources::default();
//! let tree = ModuleTree::new(&plan, &sources);
//!
//! let reference = tree.root().resolve("data", &["aws_vpc", "main", "id"]).ok_or("no reference")?;
//! assert!(matches!(reference.referent, Referent::Resource(name) if name == "data.aws_vpc.main"));
//! assert_eq!(reference.length, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod budget;
pub mod causes;
pub mod eval;
pub mod forecast;
pub mod functions;
mod providers;
mod relay;
mod resolve;
mod tree;
pub mod value;

pub use providers::planned_policy;
pub use relay::Origin;
pub use resolve::{Reference, Referent, Supply};
pub use tree::{ModuleRef, ModuleTree};
