//! What `--since` stands for, and which of its plans goes with each later one.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use tfsift_engine::report::{PlanReport, Report};
use tfsift_engine::{Analysis, Linter};
use tfsift_plan::{Document, Plan};
use tfsift_provenance::Provenance;

use super::folder;
use crate::error::{Result, problem};
use crate::files::name_of;
use crate::input::{Input, Unread, parse_report};
use crate::settings::{Origin, Settings};
use crate::{output, repository};

const HOW: &str = "give --since a plan, a folder of plans, or a report from `--format json`";

pub(super) struct Earlier {
    all: Vec<Candidate>,
    /// Indexes by the path within the folder, or by the name that a report gives.
    by_key: HashMap<String, Vec<usize>>,
    /// For a report's plans, also by their root module.
    by_root_module: HashMap<String, Vec<usize>>,
    is_folder: bool,
}

struct Candidate {
    key: String,
    content: Content,
    is_paired: AtomicBool,
}

enum Content {
    Plan { plan: Box<Plan>, file: PathBuf, root_module: PathBuf },
    Report(Box<PlanReport>),
}

/// What is known of a later plan to pair it by.
pub(super) struct Sought {
    pub(super) name: String,
    /// Its path within the folder argument that it was found in.
    pub(super) within_folder: Option<String>,
    /// How many documents come before it in its input.
    pub(super) position: usize,
    pub(super) root_module: Option<String>,
    pub(super) is_alone: bool,
}

/// The earlier plan for a later one, if it has one.
#[derive(Clone, Copy)]
pub(super) struct Partner<'a>(Option<&'a Content>);

impl Earlier {
    /// Anything that cannot be read ends the run: what it held would pass for new or gone.
    pub(super) fn read(path: &Path, settings: &Settings) -> Result<Self> {
        if path == Path::new("-") {
            return Err(problem("--since cannot read standard input", HOW));
        }
        let (is_folder, mut unlisted) = (path.is_dir(), Vec::new());
        let files =
            if is_folder { folder::json_files(path, &mut unlisted) } else { vec![path.into()] };
        if let Some((_, error)) = unlisted.pop() {
            return Err(error);
        }
        let folder = Some(path).filter(|_| is_folder);
        let read: Vec<_> = files.par_iter().map(|file| read_file(file, folder, settings)).collect();
        let mut all = Vec::new();
        for candidates in read {
            all.extend(candidates?);
        }
        // Reports beside the plans of a folder are of those very plans, and say less.
        if all.iter().any(|candidate| matches!(candidate.content, Content::Plan { .. })) {
            all.retain(|candidate| matches!(candidate.content, Content::Plan { .. }));
        }
        if all.is_empty() {
            return Err(problem(format!("--since {} holds no plan", path.display()), HOW));
        }

        let (mut by_key, mut by_root_module) =
            (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for (index, candidate) in all.iter().enumerate() {
            by_key.entry(candidate.key.clone()).or_default().push(index);
            if let Content::Report(report) = &candidate.content
                && let Some(root_module) = &report.root_module
            {
                by_root_module.entry(root_module.clone()).or_default().push(index);
            }
        }
        Ok(Self { all, by_key, by_root_module, is_folder })
    }

    pub(super) fn plans(&self) -> impl Iterator<Item = &Plan> {
        self.all.iter().filter_map(|candidate| match &candidate.content {
            Content::Plan { plan, .. } => Some(&**plan),
            Content::Report(_) => None,
        })
    }

    pub(super) fn partner(&self, sought: &Sought) -> Partner<'_> {
        let candidate = self.find(sought).map(|index| &self.all[index]);
        if let Some(candidate) = candidate {
            log::debug!("{}: compared with the earlier {}", sought.name, candidate.key);
            candidate.is_paired.store(true, Ordering::Relaxed);
        }
        Partner(candidate.map(|candidate| &candidate.content))
    }

    fn find(&self, sought: &Sought) -> Option<usize> {
        let only = |map: &HashMap<String, Vec<usize>>, key: &str| match map.get(key)?[..] {
            [index] => Some(index),
            _ => None,
        };
        // A report numbers the plans of a stream. Nothing else can tell which is which.
        let numbered = only(&self.by_key, &format!("{}#{}", sought.name, sought.position + 1));
        if numbered.is_some() || sought.position > 0 {
            return numbered;
        }
        let are_both_folders = self.is_folder && sought.within_folder.is_some();
        if sought.is_alone && self.all.len() == 1 && !are_both_folders {
            return Some(0);
        }
        let by_path = match (&sought.within_folder, &self.all.first()?.content) {
            (Some(within), Content::Plan { .. }) => only(&self.by_key, within),
            // `new/app/plan.json` goes with `app/plan.json` in the folder, before `plan.json`.
            (None, Content::Plan { .. }) if self.is_folder => {
                let starts = sought.name.match_indices('/').map(|(slash, _)| slash + 1);
                let mut endings =
                    std::iter::once(0).chain(starts).map(|start| &sought.name[start..]);
                endings.find_map(|ending| only(&self.by_key, ending))
            }
            (None, Content::Plan { .. }) => None,
            (_, Content::Report(_)) => only(&self.by_key, &sought.name),
        };
        // One root module may have a plan for each workspace, and then it tells none apart.
        let may_go_by_root = sought.is_alone || self.by_root_module.len() > 1;
        let root_module = sought.root_module.as_deref().filter(|_| may_go_by_root);
        by_path.or_else(|| only(&self.by_root_module, root_module?))
    }

    /// Compares the plans of the later report called `name`.
    pub(super) fn compare_report(
        &self,
        name: &str,
        report: &mut Report,
        is_alone: bool,
    ) -> Result<()> {
        if self.plans().next().is_some() {
            return Err(problem(
                format!("{name}: this is a report, which cannot be compared with an earlier plan"),
                "give the later plan itself, or give --since the earlier plan's report",
            ));
        }
        let is_alone = is_alone && report.plans.len() == 1;
        for plan in &mut report.plans {
            let (name, root_module) = (plan.path.clone(), plan.root_module.clone());
            match self.partner(&Sought {
                name,
                within_folder: None,
                position: 0,
                root_module,
                is_alone,
            }) {
                Partner(Some(Content::Report(earlier))) => plan.compare_with(earlier),
                Partner(_) => plan.without_partner(),
            }
        }
        Ok(())
    }

    pub(super) fn warn_of_unpaired(&self) {
        for candidate in
            self.all.iter().filter(|candidate| !candidate.is_paired.load(Ordering::Relaxed))
        {
            output::warn(&format!("the earlier plan {} has no partner in this run", candidate.key));
        }
    }
}

impl Partner<'_> {
    /// The report on the plan of `analysis`, whose root module is in `folder`.
    pub(super) fn report(
        self,
        linter: &Linter,
        analysis: &mut Analysis<'_>,
        later: &Provenance<'_>,
        settings: &Settings,
        folder: &Path,
    ) -> PlanReport {
        match self.0 {
            Some(Content::Plan { plan, file, root_module }) => {
                let earlier = settings.provenance(plan, Origin::new(Some(file), root_module));
                linter.report_since(analysis, later, &earlier, &name_of(file))
            }
            Some(Content::Report(earlier)) => {
                let mut report = analysis.report("");
                report.root_module = repository::root_module(folder);
                analysis.compare(&mut report, earlier);
                report
            }
            None => {
                let mut report = analysis.report("");
                report.without_partner();
                report
            }
        }
    }
}

/// The plan in `file`, or the plans of the report in it. `folder` is the one that it was found in.
fn read_file(file: &Path, folder: Option<&Path>, settings: &Settings) -> Result<Vec<Candidate>> {
    let candidate = |key, content| Candidate { key, content, is_paired: AtomicBool::new(false) };
    let unit = folder.and_then(|folder| settings.unit_folder(folder, file));
    let root_module = unit.unwrap_or_else(|| settings.source_folder(Some(file)));
    let input = Input { file: Some(file.to_owned()) };
    let mut documents = input.documents(&root_module, false);
    match (documents.next(), documents.next()) {
        (Some(Ok(Document::Plan(plan))), None) => {
            let within = folder.and_then(|folder| file.strip_prefix(folder).ok());
            let key = name_of(within.or(file.file_name().map(Path::new)).unwrap_or(file));
            Ok(vec![candidate(key, Content::Plan { plan, file: file.to_owned(), root_module })])
        }
        (Some(Ok(Document::Report(text))), None) => {
            let plans = parse_report(&input.name(), &text)?.plans.into_iter();
            Ok(plans
                .map(|plan| candidate(plan.path.clone(), Content::Report(Box::new(plan))))
                .collect())
        }
        (Some(Err(Unread { kind, .. })), _)
            if folder.is_some() && folder::is_plainly_no_plan(file, kind) =>
        {
            Ok(Vec::new())
        }
        (Some(Err(unread)), _) | (_, Some(Err(unread))) => Err(unread.error),
        _ => Err(problem(
            format!(
                "{} is not a single plan or report, so nothing can be paired with it",
                input.name()
            ),
            "give --since a folder with a file for each plan",
        )),
    }
}
