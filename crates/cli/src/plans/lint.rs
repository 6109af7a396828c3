//! The documents of one input, linted.

use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use rayon::prelude::*;
use tfsift_engine::report::{PlanReport, Report};
use tfsift_plan::{Document, ErrorKind, Plan};

use super::earlier::{Earlier, Partner, Sought};
use super::survey::Survey;
use super::{Found, folder};
use crate::emit::PlanOutput;
use crate::error::{Result, problem};
use crate::files::name_of;
use crate::input::{Documents, Unread, parse_report};
use crate::memory::leave;
use crate::settings::{Origin, Settings};
use crate::{ignores, output, repository};

pub(super) enum Linted {
    /// Not named yet: that depends on how many documents follow.
    Plan {
        report: Box<PlanReport>,
        warnings: Vec<String>,
    },
    Report(Report),
    /// A file in a folder that is plainly no plan.
    PassedOver {
        warning: Option<String>,
    },
}

/// The report on one plan.
pub(crate) fn lint_plan(
    settings: &Settings,
    plan: &Plan,
    origin: Origin<'_>,
    name: &str,
) -> Result<PlanReport> {
    let (mut report, warnings) = analyse(settings, plan, origin, None, None, false)?;
    for warning in &warnings {
        output::warn(warning);
    }
    name.clone_into(&mut report.path);
    Ok(report)
}

/// An input, and where its root module is.
pub(super) struct Job<'a> {
    found: &'a Found,
    settings: &'a Settings,
    root_module: PathBuf,
    earlier: Option<&'a Earlier>,
    /// Whether the run has no other input.
    is_alone: bool,
}

/// Each job with its documents, if they are still at hand.
type Jobs<'a> = Vec<(Job<'a>, Option<Documents>)>;

/// A job for each input, and what `since` holds. All are read before any is linted, so that
/// `settings` learns the secrets of the whole run.
pub(super) fn jobs<'a>(
    found: &'a [Found],
    since: Option<&Path>,
    settings: &'a Settings,
    keep_text: bool,
) -> Result<(Jobs<'a>, Option<Earlier>)> {
    let survey = Survey::of(found.len());
    let is_alone = found.len() == 1;
    let start = |found: &'a Found| {
        let job = Job { is_alone, ..Job::new(found, settings) };
        let held = survey.read(&found.input, &job.root_module, keep_text);
        (job, held)
    };
    let (jobs, earlier) = rayon::join(
        || found.par_iter().map(start).collect(),
        || since.map(|path| Earlier::read(path, settings)).transpose(),
    );
    let earlier = earlier?;
    earlier.iter().flat_map(Earlier::plans).for_each(|plan| survey.add(plan));
    settings.mask(survey.into_secrets());
    Ok((jobs, earlier))
}

impl<'a> Job<'a> {
    pub(super) fn against(self, earlier: Option<&'a Earlier>) -> Self {
        Self { earlier, ..self }
    }

    pub(super) fn in_parallel(
        &self,
        held: Option<Documents>,
        progress: &ProgressBar,
    ) -> Vec<Result<Linted>> {
        let documents =
            held.unwrap_or_else(|| self.found.input.documents(&self.root_module, false));
        // The bridge reads the next document only when a thread is free to take it.
        let documents = documents.enumerate().par_bridge();
        let mut linted: Vec<_> =
            documents.map(|(index, document)| (index, self.lint(index, document, None))).collect();
        linted.sort_by_key(|(index, _)| *index);
        progress.inc(1);
        linted.into_iter().map(|(_, linted)| linted).collect()
    }

    pub(super) fn in_turn(
        &self,
        held: Option<Documents>,
        out: &mut PlanOutput,
    ) -> Vec<Result<Linted>> {
        let documents = held.unwrap_or_else(|| self.found.input.documents(&self.root_module, true));
        documents
            .enumerate()
            .map(|(index, document)| self.lint(index, document, Some(out)))
            .collect()
    }

    fn new(found: &'a Found, settings: &'a Settings) -> Self {
        let file = found.input.file.as_deref();
        let unit = file.zip(found.folder.as_deref());
        let unit = unit.and_then(|(file, folder)| settings.unit_folder(folder, file));
        let root_module = unit.unwrap_or_else(|| settings.source_folder(file));
        Self { found, settings, root_module, earlier: None, is_alone: true }
    }

    /// What pairs the document at `index` with an earlier plan.
    fn sought(&self, index: usize) -> Sought {
        let Found { input, folder } = self.found;
        let within = folder.as_deref().zip(input.file.as_deref());
        Sought {
            name: input.name(),
            within_folder: within
                .and_then(|(folder, file)| file.strip_prefix(folder).ok())
                .map(name_of),
            position: index,
            root_module: repository::root_module(&self.root_module),
            is_alone: self.is_alone,
        }
    }

    fn lint(
        &self,
        index: usize,
        document: std::result::Result<Document, Unread>,
        out: Option<&mut PlanOutput>,
    ) -> Result<Linted> {
        let name = self.found.input.name();
        match document {
            Ok(Document::Plan(plan)) => {
                let origin = Origin::new(self.found.input.file.as_deref(), &self.root_module);
                let partner = self.earlier.map(|earlier| earlier.partner(&self.sought(index)));
                let is_first = self.is_alone && index == 0;
                let (report, warnings) =
                    analyse(self.settings, &plan, origin, partner, out, is_first)?;
                if is_first {
                    leave(plan);
                }
                Ok(Linted::Plan { report: Box::new(report), warnings })
            }
            Ok(Document::Report(_)) if out.is_some() => Err(problem(
                format!("{name}: this is a report, and the format `plan` needs the plan itself"),
                "give the output of `terraform show -json tfplan`",
            )),
            Ok(Document::Report(text)) => {
                let mut report = parse_report(&name, &text)?;
                if let Some(earlier) = self.earlier {
                    earlier.compare_report(&name, &mut report, self.is_alone)?;
                }
                Ok(Linted::Report(report))
            }
            Err(Unread { kind, error }) => {
                // A file that was named, or that began with a plan, is meant as one.
                let is_stray = index == 0 && self.found.folder.is_some();
                let file = self.found.input.file.as_deref();
                if !is_stray || !file.is_some_and(|file| folder::is_plainly_no_plan(file, kind)) {
                    return Err(error);
                }
                // Either is what a slightly wrong command writes in place of a plan.
                let warning = match kind {
                    ErrorKind::State | ErrorKind::EventStream => Some(format!("skipped {error}")),
                    _ => None,
                };
                Ok(Linted::PassedOver { warning })
            }
        }
    }
}

/// `is_left` says not to free the analysis.
fn analyse(
    settings: &Settings,
    plan: &Plan,
    origin: Origin<'_>,
    partner: Option<Partner<'_>>,
    out: Option<&mut PlanOutput>,
    is_left: bool,
) -> Result<(PlanReport, Vec<String>)> {
    let linter = settings.linter(origin.folder)?;
    let provenance = settings.provenance(plan, origin);
    let mut analysis = linter.analyse(&provenance);
    if let Some((out, text)) = out.zip(plan.text()) {
        let quiet = analysis.rewrite().apply(text);
        out.write(&quiet.map_err(|error| problem(error.to_string(), error.help()))?)?;
    }
    let mut report = match partner {
        Some(partner) => {
            partner.report(&linter, &mut analysis, &provenance, settings, origin.folder)
        }
        None => analysis.report(""),
    };
    if is_left {
        leave(analysis);
    }
    repository::place(&mut report, origin.folder);
    let mut warnings = ignores::warnings(provenance.sources(), &report);
    warnings.extend(provenance.note());
    Ok((report, warnings))
}
