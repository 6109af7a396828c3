//! Small plans with their code, and forecasts as text.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value as Json, json};
use tempfile::TempDir;
use tfsift_code::ModuleTree;
use tfsift_code::eval::File;
use tfsift_code::forecast::{Forecast, Forecaster, Records, Withheld};
use tfsift_code::value::{Data, Part, Value};
use tfsift_plan::{self as plan, Plan, SecretSearch};
use tfsift_source::Sources;

/// The records of a plan that was made in `folder`.
pub(crate) struct Checkout {
    folder: PathBuf,
    objects: BTreeMap<String, Json>,
    timestamp: Option<String>,
    /// The keys of the modules whose code counts as not saved.
    pub(crate) unsaved: Vec<&'static str>,
    /// The provider configuration of every object at the last apply.
    pub(crate) last_provider: Option<&'static str>,
}

impl Checkout {
    pub(crate) fn new(folder: &Path, plan: &Json) -> Self {
        let mut objects = BTreeMap::new();
        let mut modules = vec![&plan["prior_state"]["values"]["root_module"]];
        while let Some(module) = modules.pop() {
            for resource in module["resources"].as_array().into_iter().flatten() {
                objects.insert(
                    resource["address"].as_str().unwrap().to_owned(),
                    resource["values"].clone(),
                );
            }
            modules.extend(module["child_modules"].as_array().into_iter().flatten());
        }
        let timestamp = plan["timestamp"].as_str().map(str::to_owned);
        Self {
            folder: folder.to_owned(),
            objects,
            timestamp,
            unsaved: Vec::new(),
            last_provider: None,
        }
    }
}

impl Records for Checkout {
    fn addresses(&self) -> Vec<&str> {
        self.objects.keys().map(String::as_str).collect()
    }

    fn object(&self, address: &str) -> Option<plan::Value> {
        plan::Value::from_json(&self.objects.get(address)?.to_string()).ok()
    }

    fn last_applied(&self, _: &str) -> Option<plan::Value> {
        None
    }

    fn last_provider(&self, _: &str) -> Option<&str> {
        self.last_provider
    }

    fn is_saved(&self, module_key: &str) -> bool {
        !self.unsaved.contains(&module_key)
    }

    fn folder(&self, module_key: &str) -> Option<String> {
        Some(if module_key.is_empty() { "." } else { module_key }.to_owned())
    }

    fn read(&self, path: &str) -> (File, bool) {
        (
            fs::read(self.folder.join(path))
                .map_or(File::Unknown, |bytes| File::Contents(bytes.into())),
            false,
        )
    }

    fn workspace(&self) -> Option<&str> {
        Some("staging")
    }

    fn timestamp(&self) -> Option<&str> {
        self.timestamp.as_deref()
    }

    fn is_secret(&self, name: &str, _: &str) -> bool {
        name == "unmarked_token"
    }
}

/// A root module in which `terraform_data.source.output` is unknown, and will be `"s"`.
pub(crate) struct Project {
    _folder: TempDir,
    plan: Plan,
    sources: Sources,
    pub(crate) records: Checkout,
}

impl Project {
    pub(crate) fn new(code: &str, changes: &[Json]) -> Self {
        Self::with(&[("main.tf", code)], changes, &json!({}))
    }

    /// A file `m/main.tf` is the code of the call `m`. `extra` has further members of the plan.
    pub(crate) fn with(files: &[(&str, &str)], changes: &[Json], extra: &Json) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let anchor = "output \"anchor\" { value = 1 }\n";
        let source = "resource \"terraform_data\" \"source\" { input = \"s\" }\n\
            locals { s = terraform_data.source.output }\n";
        fs::write(folder.path().join("anchor.tf"), format!("{anchor}{source}")).unwrap();
        let mut root = json!({"outputs": {"anchor": {}}});
        for (name, text) in files {
            if let Some((call, _)) = name.split_once('/') {
                fs::create_dir_all(folder.path().join(call)).unwrap();
                fs::write(folder.path().join(call).join("anchor.tf"), anchor).unwrap();
                // A module that passes a local on is read even if nothing in it changes.
                root["module_calls"][call] = json!({"source": format!("./{call}"),
                    "expressions": {"any": {"references": ["local.any"]}},
                    "module": {"outputs": {"anchor": {"expression": {"references": ["local.any"]}}}}});
            }
            fs::write(folder.path().join(name), text).unwrap();
        }
        let mut changes = changes.to_vec();
        changes.push(update(
            "terraform_data.source",
            json!({}),
            json!({"input": "s", "output": "?"}),
        ));
        let mut json = json!({"format_version": "1.2", "resource_changes": changes,
            "configuration": {"root_module": root}});
        json.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
        let plan = Plan::from_json(&json.to_string(), SecretSearch::MARKS_ONLY).unwrap();
        let sources = Sources::load(folder.path(), &plan);
        assert_eq!(sources.warnings(), [""; 0]);
        Self { records: Checkout::new(folder.path(), &json), _folder: folder, plan, sources }
    }

    pub(crate) fn ask<T>(&self, question: impl FnOnce(&Forecaster) -> T) -> T {
        let tree = ModuleTree::new(&self.plan, &self.sources);
        question(&Forecaster::new(&self.plan, &tree, &self.records))
    }

    /// The forecast of an attribute of the first change.
    pub(crate) fn forecast(&self, name: &str) -> Result<Forecast, Withheld> {
        self.ask(|forecaster| forecaster.attribute(0, name))
    }

    pub(crate) fn shown(&self, name: &str) -> Json {
        shown(&self.forecast(name).unwrap().value)
    }
}

/// An update, in whose `after` each `"?"` is unknown.
pub(crate) fn update(address: &str, before: Json, mut after: Json) -> Json {
    fn take_unknowns(value: &mut Json) -> Json {
        match value {
            Json::Array(elements) => elements.iter_mut().map(take_unknowns).collect(),
            Json::Object(members) => members
                .iter_mut()
                .map(|(key, member)| (key.clone(), take_unknowns(member)))
                .collect(),
            _ if *value == "?" => {
                *value = Json::Null;
                true.into()
            }
            _ => false.into(),
        }
    }
    let unknown = take_unknowns(&mut after);
    let resource_type = plan::Address::lenient(address).resource_type().to_owned();
    let mut change = json!({"actions": ["update"], "after_unknown": unknown});
    (change["before"], change["after"]) = (before, after);
    json!({"address": address, "type": resource_type, "change": change})
}

/// A `terraform_data` whose input is unknown.
pub(crate) fn reader(address: &str) -> Json {
    update(address, json!({}), json!({"input": "?", "output": "?"}))
}

/// A value as JSON, with `<name>` for a hole.
pub(crate) fn shown(value: &Value) -> Json {
    match value.data() {
        Data::Null(_) => Json::Null,
        Data::Bool(truth) => (*truth).into(),
        Data::Number(number) => serde_json::from_str(&number.to_string()).unwrap(),
        Data::String(text) => (**text).into(),
        Data::Hole(hole) => format!("<{}>", hole.name()).into(),
        Data::Sequence(_, elements) => elements.iter().map(shown).collect(),
        Data::Mapping(_, members) => {
            members.iter().map(|(key, member)| (key.to_string(), shown(member))).collect()
        }
        Data::Template(parts) => {
            let texts = parts.iter().map(|part| match part {
                Part::Text(text) => text.to_string(),
                Part::Hole(hole) => format!("<{}>", hole.name()),
                Part::Encoded(_, document) => shown(document).to_string(),
            });
            texts.collect::<String>().into()
        }
    }
}
