//! The command line, with one file for each command and its flags.
//!
//! Help, the man page and completions all come from these definitions.

mod changed;
mod comment;
mod converge;
mod diagnose;
mod explain;
mod fix;
mod lint;
mod manual;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::args::{LintArgs, USAGE};
use crate::error::Result;
use crate::gate::Outcome;

/// Separates noise from real changes in Terraform and OpenTofu plans.
#[derive(Parser)]
#[command(
    name = "tfsift",
    version,
    override_usage = USAGE,
    disable_help_subcommand = true,
    max_term_width = 100,
    after_help = "\
Examples:
  terraform show -json tfplan | tfsift
  tfsift --fail-on change plan.json

The exit code is 0 if the plans pass, 1 if they fail --fail-on, and 2 if the job could not be done."
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    lint: LintArgs,
    /// Say on standard error what was found and why; no value from a plan is shown
    #[arg(short, long, global = true)]
    pub(crate) verbose: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Show a rule's page, or the whole reasoning for one address
    Explain(explain::ExplainArgs),
    /// Find the applied changes that are planned again, and say why
    Converge(converge::ConvergeArgs),
    /// Explain a provider's inconsistency errors and warnings in a log
    Diagnose(diagnose::DiagnoseArgs),
    /// Print the edits that remove proven noise and record moves
    Fix(fix::FixArgs),
    /// Create or update the comment on a GitHub pull request
    Comment(comment::CommentArgs),
    /// Lint the plans of the root modules that some changed files belong to
    Changed(changed::ChangedArgs),
    /// Print completions for a shell
    Completions(manual::CompletionsArgs),
    /// Print the man page
    Man(manual::ManArgs),
}

impl Cli {
    /// Parses the program's arguments.
    pub(crate) fn read() -> clap::error::Result<Self> {
        let mut definition = Self::command();
        let matches = definition.try_get_matches_from_mut(std::env::args_os())?;
        // In `tfsift --config a.toml fix`, the flag is the linter's, and `fix` would run without it.
        let is_given = |id: &str| matches.value_source(id) == Some(ValueSource::CommandLine);
        let stray = definition
            .get_arguments()
            .find(|argument| !argument.is_global_set() && is_given(argument.get_id().as_str()));
        if let Some((command, stray)) = matches.subcommand_name().zip(stray) {
            let message = format!("'{stray}' must come after the command: `tfsift {command} ...`");
            return Err(definition.error(ErrorKind::ArgumentConflict, message));
        }
        Self::from_arg_matches(&matches)
    }
}

pub(crate) fn run(cli: Cli) -> Result<Outcome> {
    match cli.command {
        None => lint::run(cli.lint),
        Some(Command::Explain(args)) => explain::run(args),
        Some(Command::Converge(args)) => converge::run(args),
        Some(Command::Diagnose(args)) => diagnose::run(args),
        Some(Command::Fix(args)) => fix::run(args),
        Some(Command::Comment(args)) => comment::run(args),
        Some(Command::Changed(args)) => changed::run(args),
        Some(Command::Completions(args)) => manual::completions(&args),
        Some(Command::Man(args)) => manual::man(&args),
    }
}
