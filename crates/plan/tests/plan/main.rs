//! Tests of the crate's public API, on real plans where there is one for the case.
#![cfg(test)]

mod addresses;
mod configuration;
mod entries;
mod input;
mod json;
mod large;
mod rewrite;
mod secrets;
mod state;

use std::path::PathBuf;

use tfsift_plan::{Plan, ResourceChange, SecretSearch, Value};

fn scenarios() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../testdata/scenarios")
}

fn scenario_text(name: &str) -> String {
    std::fs::read_to_string(scenarios().join(name).join("plan.json")).unwrap()
}

fn scenario(name: &str) -> Plan {
    Plan::from_json(&scenario_text(name), SecretSearch::MARKS_ONLY).unwrap()
}

/// The text of a plan with these top-level `members` besides the necessary ones.
fn plan_text(members: &str) -> String {
    format!(r#"{{"format_version":"1.2","planned_values":{{}},{members}}}"#)
}

fn plan(members: &str) -> Plan {
    Plan::from_json(&plan_text(members), SecretSearch::MARKS_ONLY).unwrap()
}

/// The top-level member for one entry, `a.b`, whose change has these `members`.
fn one_change(members: &str) -> String {
    format!(r#""resource_changes":[{{"address":"a.b","change":{{{members}}}}}]"#)
}

fn entry<'a>(plan: &'a Plan, address: &str) -> &'a ResourceChange {
    plan.resource_changes.iter().find(|entry| entry.address.as_str() == address).unwrap()
}

fn value(json: &str) -> Value {
    Value::from_json(json).unwrap()
}
