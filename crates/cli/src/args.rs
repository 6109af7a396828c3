//! The flags that several commands share.

use std::path::PathBuf;
use std::str::FromStr;

use clap::{Args, ColorChoice, ValueEnum};

use crate::gate::FailOn;

/// The two forms of the command line, indented to follow `Usage: `.
pub(crate) const USAGE: &str = "tfsift [OPTIONS] [PLAN]...\n       tfsift <COMMAND>";

#[derive(Args)]
pub(crate) struct LintArgs {
    /// Plan JSON, saved plans, folders of plans, or JSON reports to merge; `-` or no argument reads
    /// standard input
    #[arg(value_name = "PLAN")]
    pub(crate) plans: Vec<PathBuf>,
    /// Say what is new since this earlier plan, folder of plans or JSON report
    #[arg(long, value_name = "PLAN")]
    pub(crate) since: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) analysis: AnalysisArgs,
    #[command(flatten)]
    pub(crate) saved: SavedPlanArgs,
    #[command(flatten)]
    pub(crate) report: ReportArgs,
}

/// What an analysis draws on besides the plan.
#[derive(Args)]
pub(crate) struct AnalysisArgs {
    /// The root module's folder [default: the plan's folder if it holds Terraform files, else the
    /// working folder]
    #[arg(long, value_name = "DIR")]
    pub(crate) source: Option<PathBuf>,
    /// The configuration file [default: the nearest .tfsift.toml, from the root module upward]
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
    /// Output of `terraform providers schema -json`, for a provider that tfsift does not know
    #[arg(long, value_name = "FILE")]
    pub(crate) schema: Vec<PathBuf>,
}

/// For the commands that forecast.
#[derive(Args)]
pub(crate) struct SavedPlanArgs {
    /// The file from `plan -out`, whose code lets a forecast prove noise; may be repeated
    /// [default: the one beside the JSON or in the source folder]
    #[arg(long, value_name = "FILE")]
    pub(crate) saved_plan: Vec<PathBuf>,
}

/// How a report is written and judged.
#[derive(Args)]
pub(crate) struct ReportArgs {
    /// What to write to standard output
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: Format,
    /// Also write a format to a file, as in `sarif=tfsift.sarif`; may be repeated
    #[arg(long, value_name = "FORMAT=FILE")]
    pub(crate) output: Vec<Output>,
    /// An earlier JSON report; the findings that it holds do not fail the run
    #[arg(long, value_name = "REPORT")]
    pub(crate) baseline: Option<PathBuf>,
    /// What makes the run exit 1
    #[arg(long, value_enum, value_name = "LEVEL", default_value_t)]
    pub(crate) fail_on: FailOn,
    /// When to colour text
    #[arg(long, value_name = "WHEN", default_value_t)]
    pub(crate) color: ColorChoice,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    /// For a terminal or a log
    #[default]
    Text,
    /// The whole report, with secrets masked
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations for GitHub Actions
    Github,
    /// For a pull-request comment or a job summary
    Markdown,
    /// One self-contained page, with search and filters
    Html,
    /// GitLab's Code Quality report
    Gitlab,
    /// The totals, as `name=value` lines for a script
    Counts,
    /// The plan's own JSON without its noise; like the plan, it holds secrets
    Plan,
}

/// The value of `--output`.
#[derive(Clone)]
pub(crate) struct Output {
    pub(crate) format: Format,
    pub(crate) file: PathBuf,
}

impl FromStr for Output {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, file) = text
            .split_once('=')
            .filter(|(_, file)| !file.is_empty())
            .ok_or("give a format and a file, as in `sarif=tfsift.sarif`")?;
        if file == "-" {
            return Err(format!("for standard output, use `--format {name}`"));
        }
        let format = ValueEnum::from_str(name, false).map_err(|_| {
            let values = Format::value_variants().iter().filter_map(Format::to_possible_value);
            let names: Vec<_> = values.map(|value| value.get_name().to_owned()).collect();
            format!("`{name}` is not one of {}", names.join(", "))
        })?;
        Ok(Self { format, file: file.into() })
    }
}
