//! The file beside each resource of the Google provider that says which API fields it manages.

use std::collections::BTreeMap;

use tfsift_plan::Value;
use tfsift_rules::Format;

pub(super) struct Mapping {
    pub(super) resource_type: String,
    /// The name of the discovery document's file.
    pub(super) document: String,
    /// The API's name for the resource, such as `NodePool`.
    pub(super) kind: String,
    /// The path in the API of each path in the provider. Blocks are not listed, only their fields.
    fields: BTreeMap<String, String>,
}

impl Mapping {
    /// `None` for a resource with no API of its own.
    pub(super) fn parse(yaml: &str) -> Option<Self> {
        let top = Format::Yaml.parse(yaml)?;
        let text = |holder: &Value, key| Some(holder.get(key)?.as_str()?.to_owned());
        let fields = top.get("fields")?.children().filter_map(|field| {
            let in_api = text(field, "api_field")?;
            Some((text(field, "field").unwrap_or_else(|| snake_case(&in_api)), in_api))
        });
        let host = text(&top, "api_service_name")?;
        Some(Self {
            resource_type: text(&top, "resource")?,
            document: format!("{}.{}.json", host.split('.').next()?, text(&top, "api_version")?),
            kind: text(&top, "api_resource_type_kind")?,
            fields: fields.collect(),
        })
    }

    pub(super) fn field(&self, path: &str) -> Option<&str> {
        self.fields.get(path).map(String::as_str)
    }
}

fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    let mut follows_capital = true;
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && !follows_capital {
            snake.push('_');
        }
        follows_capital = letter.is_ascii_uppercase() || letter == '.';
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}
