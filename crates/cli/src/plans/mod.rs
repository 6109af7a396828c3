//! From PLAN arguments to one report: files, folders, streams and tfsift's own reports.

mod earlier;
mod folder;
mod lint;
mod names;
mod survey;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use tfsift_engine::report::{Failure, Report};

use self::earlier::Earlier;
use self::lint::Linted;
pub(crate) use self::lint::lint_plan;
use crate::emit::{PlanOutput, RunFiles};
use crate::error::{Result, is_input_too};
use crate::files::{name_of, real_path};
use crate::input::Input;
use crate::memory::leave;
use crate::output;
use crate::settings::Settings;

/// What the PLAN arguments stand for, in their order, and by name within a folder.
pub(crate) struct Plans {
    found: Vec<Found>,
    folders: Vec<PathBuf>,
    /// What could not be listed.
    unlisted: Vec<(String, miette::Report)>,
    /// The value of `--since`.
    since: Option<PathBuf>,
}

struct Found {
    input: Input,
    /// The folder argument that it lies in, unless it was named itself.
    folder: Option<PathBuf>,
}

impl Plans {
    /// With no `paths`, standard input. A file that is reached twice is read once.
    pub(crate) fn find(
        paths: &[PathBuf],
        since: Option<PathBuf>,
        run_files: &RunFiles<'_>,
    ) -> Result<Self> {
        let mut plans =
            Self { found: Vec::new(), folders: Vec::new(), unlisted: Vec::new(), since };
        if paths.is_empty() {
            plans.found.push(Found { input: Input::new(None)?, folder: None });
        }
        let outputs: HashSet<_> = run_files.outputs.iter().copied().map(real_path).collect();
        let baseline = run_files.baseline.map(real_path);
        let since = plans.since.as_deref().map(real_path);
        // A report may take the place of the earlier one, which is read first. A plan would be lost.
        let is_earlier_plan = |file: &&PathBuf| {
            since.as_ref().is_some_and(|since| file.starts_with(since)) && folder::is_plan(file)
        };
        if let Some(file) = outputs.iter().find(is_earlier_plan) {
            return Err(is_input_too(file));
        }
        let mut seen = HashSet::new();
        for path in paths {
            let folder = Some(path).filter(|path| path.is_dir());
            plans.folders.extend(folder.cloned());
            let files = match folder {
                Some(folder) => folder::json_files(folder, &mut plans.unlisted),
                None => vec![path.clone()],
            };
            for file in files {
                let real = real_path(&file);
                let is_output = outputs.contains(&real);
                if is_output && (folder.is_none() || folder::is_plan(&file)) {
                    return Err(is_input_too(&file));
                }
                let is_baseline = folder.is_some() && baseline.as_ref() == Some(&real);
                // In `tfsift . --since main`, the plans in `main` are not among the later ones.
                let is_earlier = folder.zip(since.as_ref()).is_some_and(|(folder, since)| {
                    real.starts_with(since) && !real_path(folder).starts_with(since)
                });
                if is_earlier {
                    log::debug!("{}: skipped, as an earlier plan", name_of(&file));
                } else if is_output || is_baseline {
                    log::debug!("{}: skipped, as this run's output or baseline", name_of(&file));
                } else if !seen.insert(real) {
                    log::debug!("{}: skipped, as it was found before", name_of(&file));
                } else {
                    let input = Input::new(Some(file))?;
                    plans.found.push(Found { input, folder: folder.cloned() });
                }
            }
        }
        Ok(plans)
    }

    /// Lints them in parallel. What cannot be read is told on standard error, and is among the
    /// report's failures.
    pub(crate) fn report(self, settings: &Settings) -> Result<Report> {
        let progress = self.progress();
        let (jobs, earlier) = lint::jobs(&self.found, self.since.as_deref(), settings, false)?;
        let jobs = jobs.into_par_iter();
        let linted = jobs
            .map(|(job, held)| job.against(earlier.as_ref()).in_parallel(held, &progress))
            .collect();
        drop(progress);
        Ok(self.gather(linted, earlier, settings))
    }

    /// Also writes each plan without its noise. That takes a plan's whole text, so they go in turn.
    pub(crate) fn rewrite(self, settings: &Settings, out: &mut PlanOutput) -> Result<Report> {
        let (jobs, earlier) = lint::jobs(&self.found, self.since.as_deref(), settings, true)?;
        let jobs = jobs.into_iter();
        let linted =
            jobs.map(|(job, held)| job.against(earlier.as_ref()).in_turn(held, out)).collect();
        Ok(self.gather(linted, earlier, settings))
    }

    /// Drawn only on a terminal, and only for several files. It would garble a trace.
    fn progress(&self) -> ProgressBar {
        if self.found.len() < 2 || log::log_enabled!(log::Level::Debug) {
            return ProgressBar::hidden();
        }
        let style = ProgressStyle::with_template("{spinner} {pos} of {len} files read");
        let progress = ProgressBar::new(self.found.len() as u64)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_finish(ProgressFinish::AndClear);
        progress.enable_steady_tick(Duration::from_millis(100));
        progress
    }

    fn gather(
        self,
        linted: Vec<Vec<Result<Linted>>>,
        earlier: Option<Earlier>,
        settings: &Settings,
    ) -> Report {
        let mut report = Report::new(Vec::new());
        report.idle_expectations = settings.idle_expectations();
        for expectation in &report.idle_expectations {
            output::warn(&expectation.to_string());
        }
        let mut idle_elsewhere = Vec::new();
        let mut failures = self.unlisted;
        let (mut origins, mut warned, mut fruitful) = (Vec::new(), HashSet::new(), Vec::new());
        for (found, documents) in self.found.iter().zip(linted) {
            let is_stream = documents.len() > 1;
            for (number, document) in (1..).zip(documents) {
                let file = found.input.name();
                let name = if is_stream { format!("{file}#{number}") } else { file.clone() };
                if !matches!(document, Ok(Linted::PassedOver { .. })) {
                    fruitful.push(found);
                }
                match document {
                    Ok(Linted::Plan { report: mut plan, warnings }) => {
                        let news =
                            warnings.into_iter().filter(|warning| warned.insert(warning.clone()));
                        news.for_each(|warning| output::warn(&warning));
                        log::debug!("{name}: linted as a plan");
                        plan.path = name;
                        report.plans.push(*plan);
                    }
                    Ok(Linted::Report(merged)) => {
                        log::debug!("{name}: a report, merged as it is");
                        for Failure { path, message, .. } in &merged.failures {
                            output::warn(&format!("in {name}, {path} was not read: {message}"));
                        }
                        report.plans.extend(merged.plans);
                        report.failures.extend(merged.failures);
                        idle_elsewhere.extend(merged.idle_expectations);
                    }
                    Ok(Linted::PassedOver { warning: Some(warning) }) => output::warn(&warning),
                    Ok(Linted::PassedOver { warning: None }) => {
                        log::debug!("{name}: skipped, as JSON that is no plan");
                    }
                    Err(error) => failures.push((name, error)),
                }
                origins.resize(report.plans.len(), file);
            }
        }
        failures.extend(fruitless(&self.folders, &fruitful).map(folder::without_plans));
        for (name, error) in failures {
            output::complain(&error);
            let message = error.to_string();
            let cause =
                message.split_once(&format!("{name}: ")).map_or(&*message, |(_, cause)| cause);
            report.failures.push(Failure::new(name, cause));
        }
        report.merge_idle_expectations(idle_elsewhere);
        names::tell_apart(&mut report.plans, &origins);
        if let Some(earlier) = earlier.as_ref().filter(|_| !self.folders.is_empty()) {
            earlier.warn_of_unpaired();
        }
        leave(earlier);
        report
    }
}

/// The folders that gave no plan. One that was also named, or lies in two folders, counts for each.
fn fruitless<'a>(
    folders: &'a [PathBuf],
    fruitful: &[&Found],
) -> impl Iterator<Item = &'a Path> + use<'a> {
    let mut with_plans = HashSet::new();
    for found in fruitful {
        with_plans.extend(found.folder.as_deref().map(real_path));
        if let Some(file) = &found.input.file {
            with_plans.extend(real_path(file).ancestors().map(Path::to_owned));
        }
    }
    let folders = folders.iter().map(PathBuf::as_path);
    folders.filter(move |folder| !with_plans.contains(&real_path(folder)))
}
