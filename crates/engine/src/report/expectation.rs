//! An `[[expect]]` that let nothing pass.

use std::fmt;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Report, is_default};

/// An `[[expect]]` that has expired, or that matches no change of the run.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct IdleExpectation {
    /// The configuration file that has it.
    pub file: String,
    /// Its first line there.
    pub line: usize,
    /// Why its changes were expected.
    pub reason: String,
    /// Its last day, if that has passed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub expired: Option<String>,
}

impl fmt::Display for IdleExpectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: this [[expect]] ", self.file, self.line)?;
        match &self.expired {
            Some(day) => write!(f, "expired after {day}; remove it, or move `until`"),
            None => write!(f, "matches no change; remove it if the change is over"),
        }
    }
}

impl Report {
    /// Adds the idle expectations of the reports that were merged into this one.
    ///
    /// What one of them had no use for, another may have.
    pub fn merge_idle_expectations(&mut self, mut idle: Vec<IdleExpectation>) {
        let mut used = FxHashSet::default();
        for plan in self.plans.iter().filter(|_| !idle.is_empty()) {
            for entry in plan.resources.iter().chain(&plan.outputs).chain(&plan.drift) {
                used.extend(&entry.expected);
                used.extend(entry.departure.iter().flat_map(|departure| &departure.expected));
            }
        }
        idle.retain(|entry| entry.expired.is_some() || !used.contains(&entry.reason));
        self.idle_expectations.extend(idle);
        self.idle_expectations.sort();
        self.idle_expectations.dedup();
    }
}
