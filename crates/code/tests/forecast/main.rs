//! Forecasts of real plans, and of small ones written for one question each.

#![cfg(test)]

mod applied;
mod common;
mod computed;
mod documents;
mod language;
mod limits;
mod objects;
mod schemas;
mod settings;
mod trust;
