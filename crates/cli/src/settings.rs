//! Flags and `.tfsift.toml` files, turned into linters.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use tfsift_engine::report::IdleExpectation;
use tfsift_engine::{Config, Linter, RunSecrets, Schemas};
use tfsift_plan::Plan;
use tfsift_provenance::{Finder, Provenance, Search};
use tfsift_source::{Folders, Sources};

use crate::args::{AnalysisArgs, SavedPlanArgs};
use crate::error::{Result, problem};
use crate::files::{name_of, read_text, real_path};
use crate::output::warn;
use crate::repository;

const CONFIG_NAME: &str = ".tfsift.toml";

/// Finds each plan's sources and configuration. Plans with one configuration share a linter.
pub(crate) struct Settings {
    source: Option<PathBuf>,
    config: Option<PathBuf>,
    schemas: Schemas,
    saved_plans: Vec<PathBuf>,
    folders: Folders,
    finder: Finder,
    linters: Mutex<Linters>,
}

/// Where a plan comes from.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    /// The file that it was read from; `None` stands for standard input.
    pub(crate) file: Option<&'a Path>,
    /// Its root module, or its Terragrunt unit.
    pub(crate) folder: &'a Path,
    /// Whether this run planned it.
    pub(crate) is_fresh: bool,
}

impl<'a> Origin<'a> {
    pub(crate) fn new(file: Option<&'a Path>, folder: &'a Path) -> Self {
        Self { file, folder, is_fresh: false }
    }
}

#[derive(Default)]
struct Linters {
    by_config: HashMap<Option<PathBuf>, Arc<Linter>>,
    run_secrets: RunSecrets,
}

impl Settings {
    pub(crate) fn new(args: AnalysisArgs) -> Result<Self> {
        if let Some(source) = args.source.as_ref().filter(|source| !source.is_dir()) {
            let cause = format!("--source {} is not a folder", source.display());
            return Err(problem(cause, "name the folder in which `terraform plan` ran"));
        }
        let mut schemas = Schemas::default();
        for path in &args.schema {
            let named = |error| {
                miette::Report::new(error).wrap_err(format!("cannot use {}", path.display()))
            };
            schemas.add(&read_text(path, u64::MAX)?).map_err(named)?;
        }
        let settings = Self {
            source: args.source,
            config: args.config,
            schemas,
            saved_plans: Vec::new(),
            folders: Folders::default(),
            finder: Finder::default(),
            linters: Mutex::default(),
        };
        // A mistake in a file that was asked for ends the run at once, not once per plan.
        if settings.config.is_some() {
            settings.linter(Path::new("."))?;
        }
        Ok(settings)
    }

    pub(crate) fn with_saved_plans(self, args: SavedPlanArgs) -> Result<Self> {
        if let Some(file) = args.saved_plan.iter().find(|file| !file.is_file()) {
            let cause = format!("--saved-plan {} is not a file", file.display());
            return Err(problem(cause, "name the file that `terraform plan -out` wrote"));
        }
        Ok(Self { saved_plans: args.saved_plan, ..self })
    }

    /// The code and the saved plan behind `plan`.
    pub(crate) fn provenance<'a>(&'a self, plan: &'a Plan, origin: Origin<'_>) -> Provenance<'a> {
        let Origin { file, folder, is_fresh } = origin;
        let search = Search {
            named: self.saved_plans.clone(),
            input: file.map(Path::to_owned),
            is_fresh,
            folder: folder.to_owned(),
            lacks_checkout: !self.is_root_module(folder),
            repository: repository::around(folder),
        };
        let checkout = Sources::load_unit(folder, plan, &self.folders);
        Provenance::new(plan, checkout).with_saved_plan(&self.finder, search)
    }

    /// The root module of the plan in `file`; `None` stands for standard input.
    pub(crate) fn source_folder(&self, file: Option<&Path>) -> PathBuf {
        let beside = file.and_then(Path::parent);
        let (folder, reason) = if let Some(source) = &self.source {
            (source.as_path(), "given with --source")
        } else if let Some(folder) = beside.filter(|folder| self.is_root_module(folder)) {
            (folder, "the input's folder, which holds code")
        } else {
            (Path::new("."), "the working folder, as no code is beside the input")
        };
        let input = file.unwrap_or(Path::new("-"));
        log::debug!("{}: the root module is `{}`, {reason}", name_of(input), name_of(folder));
        // A bare file name has an empty parent, which no system call takes for the working folder.
        if folder.as_os_str().is_empty() { ".".into() } else { folder.to_owned() }
    }

    /// The root module of a plan found in `folder`, if that mirrors a tree of units as
    /// Terragrunt's `--json-out-dir` does. The tree is `--source`, or else the folder itself, one
    /// around it or the working folder.
    pub(crate) fn unit_folder(&self, folder: &Path, plan: &Path) -> Option<PathBuf> {
        let unit =
            plan.parent()?.strip_prefix(folder).ok().filter(|unit| *unit != Path::new(""))?;
        let trees = match &self.source {
            Some(source) => vec![source.as_path()],
            None => folder.ancestors().chain([Path::new("")]).collect(),
        };
        let mut candidates = trees.into_iter().map(|tree| tree.join(unit));
        let found = candidates.find(|folder| self.is_root_module(folder))?;
        log::debug!(
            "{}: the root module is `{}`, the unit that its path mirrors",
            name_of(plan),
            name_of(&found)
        );
        Some(found)
    }

    fn is_root_module(&self, folder: &Path) -> bool {
        self.folders.holds_terraform(folder) || folder.join("terragrunt.hcl").is_file()
    }

    /// Makes every linter from here on mask the secrets of a whole run.
    pub(crate) fn mask(&self, run_secrets: RunSecrets) {
        *self.linters.lock().unwrap_or_else(PoisonError::into_inner) =
            Linters { by_config: HashMap::new(), run_secrets };
    }

    /// Once a run's plans are linted, each `[[expect]]` that did nothing.
    pub(crate) fn idle_expectations(&self) -> Vec<IdleExpectation> {
        let linters = self.linters.lock().unwrap_or_else(PoisonError::into_inner);
        let mut idle = Vec::new();
        for (file, linter) in &linters.by_config {
            if let Some(file) = file {
                idle.extend(linter.idle_expectations(&name_in_repository(file)));
            }
        }
        idle.sort();
        idle
    }

    fn config_file(&self, folder: &Path) -> Option<PathBuf> {
        let (file, reason) = if let Some(file) = &self.config {
            (file.clone(), "given with --config")
        } else if let Some(file) = nearest_config(folder) {
            (file, "the nearest to the root module")
        } else if let Some(file) = nearest_config(Path::new(".")) {
            (file, "the nearest to the working folder")
        } else {
            log::debug!("{}: no {CONFIG_NAME} is found, so the defaults hold", name_of(folder));
            return None;
        };
        log::debug!("{}: the configuration is {}, {reason}", name_of(folder), file.display());
        Some(file)
    }

    /// The linter for the root module in `folder`.
    pub(crate) fn linter(&self, folder: &Path) -> Result<Arc<Linter>> {
        let file = self.config_file(folder);
        let mut linters = self.linters.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(linter) = linters.by_config.get(&file) {
            return Ok(Arc::clone(linter));
        }
        let config = match &file {
            Some(file) => Config::parse(
                &file.to_string_lossy(),
                &read_text(file, Config::MAX_SIZE as u64 + 1)?,
            )?,
            None => Config::default(),
        };
        config.warnings().iter().for_each(|warning| warn(warning));
        let linter = Linter::new(config, self.schemas.clone()).masking(linters.run_secrets.clone());
        Ok(Arc::clone(linters.by_config.entry(file).or_insert(Arc::new(linter))))
    }
}

/// A name for a file that is the same on every machine.
fn name_in_repository(file: &Path) -> String {
    let file = real_path(file);
    let folder = file.parent().unwrap_or(&file);
    let root = repository::around(folder).unwrap_or_else(|| folder.to_owned());
    name_of(file.strip_prefix(root).unwrap_or(&file))
}

fn nearest_config(folder: &Path) -> Option<PathBuf> {
    let folder = folder.canonicalize().ok()?;
    folder.ancestors().map(|above| above.join(CONFIG_NAME)).find(|file| file.is_file())
}
