//! What every command starts from.

use tfsift_rules::{Knowledge, Schemas};

use crate::config::Config;
use crate::report::IdleExpectation;
use crate::secrets::RunSecrets;

/// The built-in facts and rules, with the user's configuration. One serves any number of plans.
#[derive(Debug, Default)]
pub struct Linter {
    pub(crate) config: Config,
    pub(crate) knowledge: Knowledge,
    pub(crate) run_secrets: RunSecrets,
}

impl Linter {
    /// A linter that also knows what the user knows.
    pub fn new(config: Config, schemas: Schemas) -> Self {
        Self {
            knowledge: Knowledge::new(config.facts(), schemas),
            config,
            run_secrets: RunSecrets::default(),
        }
    }

    /// Each `[[expect]]` that has expired, or that no report so far had a use for.
    ///
    /// `file` is what a report should call the configuration.
    pub fn idle_expectations(&self, file: &str) -> Vec<IdleExpectation> {
        self.config.idle_expectations(file)
    }

    /// A linter whose reports also mask the secrets of the other plans of a run.
    #[must_use]
    pub fn masking(self, run_secrets: RunSecrets) -> Self {
        Self { run_secrets, ..self }
    }
}
