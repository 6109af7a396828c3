//! What `terraform providers schema -json` prints, as far as it is needed here.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value as Json;

#[derive(Deserialize)]
pub(super) struct Schemas {
    provider_schemas: BTreeMap<String, Provider>,
}

#[derive(Deserialize)]
struct Provider {
    #[serde(default)]
    resource_schemas: BTreeMap<String, Holder>,
}

#[derive(Deserialize)]
pub(super) struct Holder {
    pub(super) block: Block,
    max_items: Option<u32>,
    min_items: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Block {
    pub(super) attributes: BTreeMap<String, Attribute>,
    pub(super) block_types: BTreeMap<String, Holder>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Attribute {
    pub(super) r#type: Json,
    pub(super) optional: bool,
    pub(super) required: bool,
}

impl Schemas {
    pub(super) fn resources(&self) -> impl Iterator<Item = (&String, &Block)> {
        let all = self.provider_schemas.values().flat_map(|provider| &provider.resource_schemas);
        all.map(|(name, holder)| (name, &holder.block))
    }
}

impl Holder {
    pub(super) fn is_one_or_none(&self) -> bool {
        self.max_items == Some(1) && self.min_items.is_none()
    }
}

impl Block {
    /// The names of what a configuration may set, without those that every resource has.
    pub(super) fn arguments(&self) -> impl Iterator<Item = &str> {
        let settable = self.attributes.iter().filter(|(_, attribute)| attribute.is_settable());
        let names = settable.map(|(name, _)| name).chain(self.block_types.keys());
        let is_common = |name: &str| matches!(name, "id" | "region" | "tags_all" | "timeouts");
        names.map(String::as_str).filter(move |name| !is_common(name))
    }
}

impl Attribute {
    pub(super) fn is_settable(&self) -> bool {
        self.optional || self.required
    }

    /// Whether it is a string, or a list or set of them.
    pub(super) fn holds_text(&self) -> bool {
        self.r#type == "string" || (self.r#type[0] != "map" && self.r#type[1] == "string")
    }

    pub(super) fn takes(&self, value: &Json) -> bool {
        matches!(
            (self.r#type.as_str(), value),
            (Some("string"), Json::String(_))
                | (Some("bool"), Json::Bool(_))
                | (Some("number"), Json::Number(_))
        )
    }
}
