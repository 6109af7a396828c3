//! Tests on Terraform files, in one binary so that they are linked once.
#![cfg(test)]

mod common;
mod damage;
mod places;
mod saved;
mod syntax;
