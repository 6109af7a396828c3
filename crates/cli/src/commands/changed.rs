//! `tfsift changed FILE...`

use std::path::{Path, PathBuf};

use clap::Args;
use tempfile::TempPath;
use tfsift_engine::RunSecrets;
use tfsift_engine::report::{Failure, PlanReport, Report};
use tfsift_plan::Plan;

use crate::args::{AnalysisArgs, ReportArgs};
use crate::emit::Emitter;
use crate::error::{Result, problem};
use crate::files::name_of;
use crate::gate::Outcome;
use crate::input::Input;
use crate::output;
use crate::plans::lint_plan;
use crate::roots::{Planner, Root, SavedPlan, Tree, staged_deletions};
use crate::settings::{Origin, Settings};

#[derive(Args)]
pub(super) struct ChangedArgs {
    /// Terraform, OpenTofu or variable files below the working folder
    #[arg(value_name = "FILE", required_unless_present = "staged_deletions")]
    files: Vec<PathBuf>,
    /// Also take the files whose deletion Git has staged, which pre-commit leaves out
    #[arg(long)]
    staged_deletions: bool,
    /// The saved plan, relative to each root module [default: the newest of tfplan, plan.json and
    /// the like]
    #[arg(long, value_name = "FILE")]
    plan_file: Option<PathBuf>,
    /// Exit 2 if a saved plan is missing or older than its sources
    #[arg(long)]
    strict: bool,
    /// Make a new plan in each root module, which runs its providers with your credentials
    #[arg(
        long,
        value_name = "PROGRAM",
        num_args = 0..=1,
        require_equals = true,
        default_missing_value = "terraform",
        conflicts_with_all = ["plan_file", "strict"]
    )]
    run_plan: Option<Planner>,
    /// An argument for `plan`, such as `-var-file=prod.tfvars`; may be repeated
    #[arg(long, value_name = "ARG", allow_hyphen_values = true, requires = "run_plan")]
    plan_arg: Vec<String>,
    /// The configuration file [default: the nearest .tfsift.toml, from each root module upward]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Output of `terraform providers schema -json`, for a provider that tfsift does not know
    #[arg(long, value_name = "FILE")]
    schema: Vec<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
}

/// A root module's plan.
struct Planned {
    plan: Box<Plan>,
    name: String,
    file: PathBuf,
    /// The file of a plan that this run made, which is removed with this handle.
    temporary: Option<TempPath>,
}

impl Planned {
    fn lint(self, root: &Root, settings: &Settings) -> Result<PlanReport> {
        let is_fresh = self.temporary.is_some();
        let origin = Origin { file: Some(&self.file), folder: &root.folder, is_fresh };
        lint_plan(settings, &self.plan, origin, &self.name)
    }
}

/// Where each root module's plan comes from.
enum Supply {
    Saved { file: Option<PathBuf>, is_strict: bool },
    Fresh { planner: Planner, args: Vec<String> },
}

pub(super) fn run(mut args: ChangedArgs) -> Result<Outcome> {
    let settings =
        Settings::new(AnalysisArgs { source: None, config: args.config, schema: args.schema })?;
    let emitter = Emitter::new(args.report)?;
    if args.staged_deletions {
        args.files.extend(staged_deletions()?);
    }
    let has_plan = |folder: &Path| SavedPlan::find(folder, args.plan_file.as_deref()).is_some();
    let roots = if args.files.is_empty() {
        Vec::new()
    } else {
        Tree::read()?.roots_of(&args.files, has_plan)
    };
    let supply = match args.run_plan {
        Some(planner) => Supply::Fresh { planner, args: args.plan_arg },
        None => Supply::Saved { file: args.plan_file, is_strict: args.strict },
    };

    // One root module may get unmarked what another marks, so all are read before any is linted.
    let plans: Vec<_> = roots.iter().map(|root| supply.read(root)).collect();
    let mut secrets = RunSecrets::default();
    plans.iter().flatten().flatten().for_each(|planned| secrets.add(&planned.plan));
    settings.mask(secrets);

    let mut report = Report::new(Vec::new());
    for (root, plan) in roots.iter().zip(plans) {
        let lint = |planned: Planned| planned.lint(root, &settings);
        match plan.and_then(|plan| plan.map(lint).transpose()) {
            Ok(plan) => report.plans.extend(plan),
            Err(error) => {
                output::complain(&error);
                report.failures.push(Failure::new(name_of(&root.folder), error.to_string()));
            }
        }
    }
    // An entry that matches nothing here may be about a root module that was not touched.
    report.idle_expectations = settings.idle_expectations();
    report.idle_expectations.retain(|expectation| expectation.expired.is_some());
    // With no plan, a report would read as "no changes".
    if report.plans.is_empty() && report.failures.is_empty() {
        return Ok(Outcome::Passed);
    }
    emitter.emit(&mut report)
}

impl Supply {
    fn read(&self, root: &Root) -> Result<Option<Planned>> {
        let read = |file: &Path, name: &Path| {
            let plan = Input { file: Some(file.to_owned()) }.plan(&root.folder)?;
            Ok(Planned { plan, name: name_of(name), file: file.to_owned(), temporary: None })
        };
        match self {
            Self::Fresh { planner, args } => {
                let file = planner.plan(&root.folder, args)?;
                let planned = read(&file, &root.folder)?;
                Ok(Some(Planned { temporary: Some(file), ..planned }))
            }
            Self::Saved { file, is_strict } => {
                let saved = SavedPlan::find(&root.folder, file.as_deref());
                if let Some(saved) = &saved {
                    log::debug!(
                        "{}: the saved plan is {}",
                        name_of(&root.folder),
                        name_of(&saved.path)
                    );
                }
                if let Some(lack) = lack(root, saved.as_ref()) {
                    let file = saved.as_ref().map(|saved| saved.name.as_path()).or(file.as_deref());
                    let help = format!("run `{}`", SavedPlan::recipe(&root.folder, file));
                    if *is_strict {
                        return Err(problem(lack, help));
                    }
                    output::warn(&format!("{lack}; {help}"));
                }
                saved.map(|saved| read(&saved.path, &saved.path)).transpose()
            }
        }
    }
}

/// Why the saved plan does not speak for today's sources.
fn lack(root: &Root, saved: Option<&SavedPlan>) -> Option<String> {
    let Some(saved) = saved else {
        let folder = name_of(&root.folder);
        return Some(format!(
            "the root module in `{folder}` has no saved plan, so it is not checked"
        ));
    };
    let source = root.changed_since(saved.modified)?;
    Some(format!("{} is older than {}", name_of(&saved.path), name_of(source)))
}
