//! The exit code, decided in one place.

use std::process::ExitCode;

use clap::ValueEnum;
use tfsift_engine::Severity;
use tfsift_engine::report::{PlanReport, Report};

use crate::error::{Result, problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outcome {
    Passed,
    Failed,
    /// The job could not be done, or not all of it.
    Broken,
}

impl From<Outcome> for ExitCode {
    fn from(outcome: Outcome) -> Self {
        Self::from(outcome as u8)
    }
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
pub(crate) enum FailOn {
    /// A finding that is an error
    #[default]
    Error,
    /// A warning or an error
    Warning,
    /// Any finding
    Note,
    /// Any change or drift, except an in-place update that is noise
    Change,
    /// Any such change, unless the plan given with --since is proven to have the same
    New,
    /// Nothing
    Never,
}

impl FailOn {
    /// Refuses `new` where there is nothing to be new against.
    pub(crate) fn check(self, report: &Report) -> Result<()> {
        let uncompared = report.plans.iter().find(|plan| plan.earlier.is_none());
        match (self, uncompared) {
            (Self::New, Some(plan)) => Err(problem(
                format!("--fail-on new needs an earlier plan to compare {} with", plan.path),
                "run `tfsift --since EARLIER --fail-on new PLAN`",
            )),
            _ => Ok(()),
        }
    }

    pub(crate) fn judge(self, report: &Report) -> Outcome {
        let has = |least| {
            report.findings().any(|(_, finding)| finding.severity >= least && !finding.baselined)
        };
        let fails = match self {
            Self::Error => has(Severity::Error),
            Self::Warning => has(Severity::Warning),
            Self::Note => has(Severity::Note),
            // A plan that is not whole cannot show that nothing changes.
            Self::Change => {
                report.plans.iter().any(|plan| plan.has_unexpected_changes() || plan.incomplete)
            }
            Self::New => report.plans.iter().any(PlanReport::has_news),
            Self::Never => false,
        };
        match (report.failures.is_empty(), fails) {
            (false, _) => Outcome::Broken,
            (true, true) => Outcome::Failed,
            (true, false) => Outcome::Passed,
        }
    }
}
