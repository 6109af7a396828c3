//! Finds and reads the modules that a plan needs.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use tfsift_plan::{Address, Argument, Body, Call, Expression, Plan};

use crate::folders::{Folders, clean, file_names, is_cache, visible};
use crate::ignore;
use crate::module::Module;
use crate::read::{read_module, read_text};
use crate::sources::{Loaded, Sources, module_key};
use crate::terragrunt::Unit;

/// The parser's frames are large, above all without optimisation. Untouched pages cost nothing.
const PARSER_STACK: usize = 64 << 20;

/// Runs `work` on a stack that holds the deepest file that the limits let through.
pub(crate) fn on_parser_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Option<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(PARSER_STACK).spawn_scoped(scope, work);
        thread.ok()?.join().ok()
    })
}

/// Which modules to read.
#[derive(Clone, Copy)]
pub(crate) enum Extent<'a> {
    /// Those that have changes in or below them, or may pass an unknown value on.
    Changed,
    /// All, of which these were read before.
    All(&'a Sources),
}

/// Reads the code of `plan`, whose root module is in `folder` unless `unit` has it elsewhere.
pub(crate) fn load(
    folder: &Path,
    unit: &Unit,
    plan: &Plan,
    folders: &Folders,
    extent: Extent<'_>,
) -> Sources {
    let root = unit.source.as_deref().unwrap_or(folder);
    let sources = Sources {
        warnings: unit.warnings.clone(),
        root: root.to_owned(),
        plan_folder: folder.to_owned(),
        ..Sources::default()
    };
    let Some(configuration) = &plan.configuration else {
        log::debug!("{}: no code is read, as the plan has no `configuration`", root.display());
        return sources;
    };
    if !folders.holds_terraform(root) {
        log::debug!("{}: no code is read, as it holds no Terraform files", root.display());
        return sources;
    }
    let mut changed = HashSet::new();
    let entries =
        plan.resource_changes.iter().chain(&plan.resource_drift).chain(&plan.deferred_changes);
    let checks: Vec<_> =
        plan.failed_checks.iter().map(|check| Address::lenient(&check.address)).collect();
    for address in entries.map(|change| &change.address).chain(&checks) {
        let steps = address.modules();
        changed.extend((0..=steps.len()).filter_map(|depth| steps.get(..depth)).map(module_key));
    }
    let loader = Loader {
        root,
        overlay: folder,
        has_generated_code: unit.has_generated_code,
        folders,
        extent,
        changed,
        reads_tofu: reads_tofu_files(plan),
        manifest: None,
        read: HashMap::new(),
        sources,
    };
    on_parser_stack(move || loader.run(configuration)).unwrap_or_else(|| Sources {
        warnings: vec![format!("the sources in {} could not be parsed", root.display())],
        ..Sources::default()
    })
}

/// Whether the tool that made `plan` reads `.tofu` files, as OpenTofu does from 1.8 on.
///
/// A plan does not name its tool, but from the same version on only Terraform writes `complete`.
fn reads_tofu_files(plan: &Plan) -> bool {
    let version = plan.terraform_version.as_deref().unwrap_or_default();
    let mut numbers = version.split('.').map_while(|number| number.parse::<u32>().ok());
    let is_too_old = numbers.next().zip(numbers.next()).is_some_and(|version| version < (1, 8));
    plan.complete.is_none() && !is_too_old
}

struct Loader<'a> {
    root: &'a Path,
    /// The folder whose files Terragrunt copies over those of `root`. Otherwise `root` itself.
    overlay: &'a Path,
    has_generated_code: bool,
    folders: &'a Folders,
    extent: Extent<'a>,
    /// The keys of the modules that have changes in or below them.
    changed: HashSet<String>,
    reads_tofu: bool,
    manifest: Option<HashMap<String, PathBuf>>,
    /// Many calls share a folder.
    read: HashMap<Vec<PathBuf>, (Arc<Module>, Vec<String>)>,
    sources: Sources,
}

impl Loader<'_> {
    fn run(mut self, root: &tfsift_plan::Module) -> Sources {
        let mut pending = vec![(String::new(), PathBuf::new(), false, root, true)];
        while let Some((key, folder, is_downloaded, configuration, is_needed)) = pending.pop() {
            if !is_downloaded {
                self.sources.folders.insert(key.clone(), folder.clone());
            }
            if (is_needed || matches!(self.extent, Extent::All(_)))
                && !self.adopt(&key, &folder, is_downloaded, configuration)
                && key.is_empty()
            {
                break;
            }
            for (name, call) in configuration.calls.iter().rev() {
                let key = if key.is_empty() { name.clone() } else { format!("{key}.{name}") };
                let is_changed = self.changed.contains(&key);
                let may_relay = !self.changed.is_empty() && has_references(&call.arguments, "");
                let local = local_folder(&folder, &call.source);
                let is_local = local.is_some();
                let folder = local.or_else(|| self.downloaded(&key));
                let is_needed = is_changed || (may_relay && passes_on_locals(call));
                let is_downloaded =
                    is_downloaded || !is_local || folder.as_deref().is_some_and(is_cache);
                if let Some(folder) = folder {
                    pending.push((key, folder, is_downloaded, &call.module, is_needed));
                }
            }
        }
        let mut seen = HashSet::new();
        self.sources.warnings.retain(|warning| seen.insert(warning.clone()));
        self.sources
    }

    /// Reads a module and keeps it if it matches the plan.
    fn adopt(
        &mut self,
        key: &str,
        folder: &Path,
        is_downloaded: bool,
        configuration: &tfsift_plan::Module,
    ) -> bool {
        if let Extent::All(earlier) = self.extent
            && let Some(loaded) = earlier.modules.get(key)
        {
            self.sources.modules.insert(key.to_owned(), loaded.clone());
            return true;
        }
        let is_root = key.is_empty();
        let from_root = folder.to_owned();
        let folder = if is_root { self.root.to_owned() } else { self.root.join(folder) };
        let overlay = if is_root { self.folders.file_names(self.overlay) } else { Arc::default() };
        let names = self.folders.file_names(&folder).union(&overlay).cloned().collect();
        let path_of = |name: &String| {
            if overlay.contains(name) { self.overlay.join(name) } else { folder.join(name) }
        };
        let paths = visible(&names, self.reads_tofu).map(path_of).collect();
        let (module, faults) =
            self.read.entry(paths).or_insert_with_key(|paths| read_module(paths));
        let mut warnings = faults.clone();
        // What a `generate` block declares is in the plan and in no file here.
        if is_root
            && self.has_generated_code
            && !module.matches(configuration)
            && let Some(module) = Arc::get_mut(module)
        {
            module.is_partial = true;
        }
        let is_adopted = !module.files.is_empty() && module.matches(configuration);
        log::debug!(
            "{}: read as {}; files: {}; matches the plan: {is_adopted}",
            folder.display(),
            if is_root { "the root module".to_owned() } else { format!("the module `{key}`") },
            module.files.len(),
        );
        if is_adopted {
            let loaded = Loaded { module: Arc::clone(module), folder: from_root, is_downloaded };
            self.sources.modules.insert(key.to_owned(), loaded);
        }
        if !is_adopted && !names.is_empty() {
            let folder = folder.display();
            warnings.push(format!("the files in {folder} do not match the plan and are not used"));
        }
        // Nobody can mend a downloaded module in place, so its other faults are not told.
        if is_downloaded {
            self.sources.warnings.extend(ignore::in_download(module));
        } else {
            self.sources.warnings.extend(warnings);
            if !is_adopted {
                self.sources.mismatched.push(key.to_owned());
            }
        }
        is_adopted
    }

    fn downloaded(&mut self, key: &str) -> Option<PathBuf> {
        let manifest = self.manifest.get_or_insert_with(|| manifest(self.root).unwrap_or_default());
        manifest.get(key).cloned()
    }
}

/// Where a call's `source` leads from the module in `caller`, unless it is to be downloaded.
pub(crate) fn local_folder(caller: &Path, source: &str) -> Option<PathBuf> {
    let source = source.replace('\\', "/");
    (source.starts_with("./") || source.starts_with("../")).then(|| clean(&caller.join(source)))
}

pub(crate) fn local_calls(folder: &Path) -> Vec<PathBuf> {
    let mut folders = BTreeSet::new();
    // File by file, so that no override or `.tofu` file hides a call.
    for name in file_names(folder) {
        let (module, _) = read_module(&[folder.join(name)]);
        let calls = module.calls.values();
        let sources = calls.filter_map(|call| call.argument("source")?.as_literal()?.as_str());
        folders.extend(sources.filter_map(|source| local_folder(folder, source)));
    }
    folders.into_iter().collect()
}

/// Whether an unknown value could leave the module by way of a local, which plans do not show.
fn passes_on_locals(call: &Call) -> bool {
    call.module.outputs.values().any(|output| refers_to(&output.expression, "local."))
        || call.module.calls.values().any(|inner| has_references(&inner.arguments, "local."))
}

fn has_references(arguments: &Body, prefix: &str) -> bool {
    arguments.values().any(|argument| {
        matches!(argument, Argument::Expression(expression) if refers_to(expression, prefix))
    })
}

fn refers_to(expression: &Expression, prefix: &str) -> bool {
    matches!(expression, Expression::References(all) if all.iter().any(|name| name.starts_with(prefix)))
}

/// The folder of each module that `init` installed.
fn manifest(root: &Path) -> Option<HashMap<String, PathBuf>> {
    #[derive(Deserialize)]
    #[serde(rename_all = "PascalCase")]
    struct Manifest {
        modules: Vec<Record>,
    }
    #[derive(Deserialize)]
    #[serde(rename_all = "PascalCase")]
    struct Record {
        key: String,
        dir: PathBuf,
    }
    let text = read_text(&root.join(".terraform/modules/modules.json")).ok()?;
    let manifest: Manifest = serde_json::from_str(&text).ok()?;
    Some(manifest.modules.into_iter().map(|record| (record.key, clean(&record.dir))).collect())
}
