//! The user's own `terraform providers schema -json`.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value as Json;
use serde_json::value::RawValue;

/// Provider schemas that add to the built-in tables, for any provider and version.
#[derive(Clone, Debug, Default)]
pub struct Schemas {
    /// Left as text: a run needs a few of the thousands.
    by_type: BTreeMap<String, Arc<RawValue>>,
}

/// The text is not what `terraform providers schema -json` prints.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("not a provider schema (line {line}, column {column})")]
#[diagnostic(help("make one with `terraform providers schema -json > schema.json`"))]
pub struct SchemaError {
    line: usize,
    column: usize,
}

impl Schemas {
    /// Adds the output of `terraform providers schema -json`.
    ///
    /// # Errors
    ///
    /// If `json` is anything else.
    pub fn add(&mut self, json: &str) -> Result<(), SchemaError> {
        let file: File = serde_json::from_str(json)
            .map_err(|error| SchemaError { line: error.line(), column: error.column() })?;
        let providers = file.provider_schemas.into_values();
        self.by_type.extend(providers.flat_map(|provider| provider.resource_schemas));
        Ok(())
    }

    /// The flags and paths of `resource_type`, as the built-in tables have them.
    pub(crate) fn row(&self, resource_type: &str) -> Option<(&'static str, String)> {
        let Resource { block } =
            serde_json::from_str(self.by_type.get(resource_type)?.get()).ok()?;
        // Only the legacy SDK gives every resource an `id` that is optional as well as computed.
        let is_legacy = block.attributes.get("id").is_some_and(|id| id.optional && id.computed);
        let mut paths = String::new();
        block.list("", &mut paths);
        Some((if is_legacy { "legacy" } else { "-" }, paths))
    }
}

#[derive(Deserialize)]
struct File {
    provider_schemas: BTreeMap<String, Provider>,
}

#[derive(Deserialize)]
struct Provider {
    #[serde(default)]
    resource_schemas: BTreeMap<String, Arc<RawValue>>,
}

#[derive(Deserialize)]
struct Resource {
    block: Block,
}

/// A block, or the `nested_type` of an attribute.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Block {
    attributes: BTreeMap<String, Attribute>,
    #[serde(rename = "block_types")]
    nested: BTreeMap<String, Nested>,
    nesting_mode: String,
}

#[derive(Deserialize)]
struct Nested {
    nesting_mode: String,
    #[serde(default)]
    block: Block,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Attribute {
    r#type: Json,
    nested_type: Option<Block>,
    optional: bool,
    computed: bool,
    sensitive: bool,
}

impl Block {
    fn list(&self, prefix: &str, paths: &mut String) {
        for (name, attribute) in &self.attributes {
            let path = format!("{prefix}{name}");
            if attribute.computed {
                note(paths, &path, if attribute.optional { 'c' } else { 'r' });
            }
            if attribute.computed && attribute.optional && attribute.r#type[1][0] == "object" {
                note(paths, &path, 'b');
            }
            if attribute.sensitive {
                note(paths, &path, 'x');
            }
            match &attribute.nested_type {
                Some(nested) => nested.list_nested(&path, &nested.nesting_mode, paths),
                None => list_type(&attribute.r#type, &path, paths),
            }
        }
        for (name, nested) in &self.nested {
            let path = format!("{prefix}{name}");
            note(paths, &path, 'b');
            nested.block.list_nested(&path, &nested.nesting_mode, paths);
        }
    }

    fn list_nested(&self, path: &str, nesting_mode: &str, paths: &mut String) {
        if nesting_mode == "set" {
            note(paths, path, 's');
        }
        let label = if nesting_mode == "map" { "*." } else { "" };
        self.list(&format!("{path}.{label}"), paths);
    }
}

fn list_type(value_type: &Json, path: &str, paths: &mut String) {
    let inner = &value_type[1];
    match value_type.as_str().or(value_type[0].as_str()) {
        Some("dynamic") => note(paths, path, 'm'),
        Some("map") => {
            note(paths, path, 'm');
            list_type(inner, &format!("{path}.*"), paths);
        }
        Some(kind @ ("list" | "set")) => {
            if kind == "set" {
                note(paths, path, 's');
            }
            let holds_lists = matches!(inner[0].as_str(), Some("list" | "set"));
            list_type(inner, &format!("{path}{}", if holds_lists { ".[]" } else { "" }), paths);
        }
        Some("object") => {
            for (name, member) in inner.as_object().into_iter().flatten() {
                list_type(member, &format!("{path}.{name}"), paths);
            }
        }
        _ => {}
    }
}

fn note(paths: &mut String, path: &str, code: char) {
    let _ = write!(paths, "{path}:{code} ");
}
