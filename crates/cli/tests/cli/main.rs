//! End-to-end tests: the binary, run as a user runs it.

#![expect(clippy::unwrap_used, reason = "a panic is how a test and its helpers fail")]

mod access;
mod baseline;
mod changed;
mod checks;
mod comment;
mod common;
mod compatibility;
mod configuration;
mod converge;
mod counts;
mod diagnose;
mod exit_codes;
mod fix;
mod forecast;
mod formats;
mod hostile;
mod ignores;
mod inputs;
mod manual;
mod many_changes;
mod many_plans;
mod markdown;
mod modules;
mod nothing_hidden;
mod project;
mod reads;
mod reasons;
mod saved_plan;
mod scenarios;
mod shared_secrets;
mod since;
mod terragrunt;
mod text;
mod trace;
mod values;
mod whole_review;
