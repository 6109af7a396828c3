//! A temporary folder of sources, and a plan to go with it.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;
use tfsift_plan::{Plan, SecretSearch, Step};
use tfsift_source::Sources;

pub(crate) struct Project {
    pub(crate) folder: TempDir,
}

impl Project {
    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self { folder }
    }

    /// Loads the sources for a plan that updates `updated`.
    pub(crate) fn load(&self, root_module: &Value, updated: &[&str]) -> Sources {
        let change = json!({"actions": ["update"], "before": {}, "after": {}});
        let changes = updated
            .iter()
            .map(|address| json!({"address": address, "type": "t", "change": change}));
        let plan = json!({
            "format_version": "1.2",
            "resource_changes": changes.collect::<Vec<_>>(),
            "configuration": {"root_module": root_module},
        });
        Sources::load(
            self.folder.path(),
            &Plan::from_json(&plan.to_string(), SecretSearch::MARKS_ONLY).unwrap(),
        )
    }
}

/// `rule.0.port` as steps.
pub(crate) fn path(dotted: &str) -> Vec<Step> {
    let steps = dotted.split('.').filter(|step| !step.is_empty());
    steps.map(|step| step.parse().map_or_else(|_| Step::Key(step.into()), Step::Index)).collect()
}
