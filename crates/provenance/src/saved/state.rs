//! The state as the last apply left it, in the format of a state file.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::value::RawValue;
use tfsift_plan::{Data, Key, Value};

#[derive(Deserialize)]
struct State {
    #[serde(default)]
    resources: Vec<Resource>,
}

#[derive(Deserialize)]
struct Resource {
    module: Option<String>,
    mode: String,
    r#type: String,
    name: String,
    #[serde(default)]
    provider: String,
    instances: Vec<Instance>,
}

#[derive(Deserialize)]
struct Instance {
    index_key: Option<Box<RawValue>>,
    deposed: Option<String>,
    attributes: Box<RawValue>,
    /// Paths, each a list of steps such as `{"type": "get_attr", "value": "password"}`.
    sensitive_attributes: Option<Box<RawValue>>,
}

/// The current objects and their providers, by address. Each is parsed when it is asked for.
#[derive(Default)]
pub(crate) struct LastApply(HashMap<String, (Instance, String)>);

impl LastApply {
    pub(super) fn parse(json: &[u8]) -> Option<Self> {
        let state: State = serde_json::from_slice(json).ok()?;
        let mut objects = HashMap::new();
        for Resource { module, mode, r#type, name, provider, instances } in state.resources {
            let parts = [module, (mode != "managed").then_some(mode), Some(r#type), Some(name)];
            let block = parts.into_iter().flatten().collect::<Vec<_>>().join(".");
            for instance in instances.into_iter().filter(|instance| instance.deposed.is_none()) {
                objects.insert(format!("{block}{}", instance.key()?), (instance, provider.clone()));
            }
        }
        Some(Self(objects))
    }

    pub(crate) fn provider(&self, address: &str) -> Option<&str> {
        self.0.get(address).map(|(_, provider)| provider.as_str())
    }

    pub(crate) fn object(&self, address: &str) -> Option<Value> {
        let (instance, _) = self.0.get(address)?;
        let Data::Map(mut attributes) = parse(Some(&instance.attributes))?.data else {
            return None;
        };
        for attribute in attributes.values_mut() {
            drop_type(attribute);
        }
        // A mark anywhere in an attribute covers all of it.
        for path in parse(instance.sensitive_attributes.as_deref())?.children() {
            let name = path.as_list()?.first()?.get("value")?.as_str()?;
            attributes.get_mut(name)?.sensitive = true;
        }
        Some(Data::Map(attributes).into())
    }
}

impl Instance {
    /// As an address has it, such as `[0]`.
    fn key(&self) -> Option<String> {
        Some(match parse(self.index_key.as_deref())?.data {
            Data::Number(index) => Key::Index(index.parse().ok()?).to_string(),
            Data::String(name) => Key::Name(name).to_string(),
            _ => String::new(),
        })
    }
}

fn parse(json: Option<&RawValue>) -> Option<Value> {
    Value::from_json(json.map_or("null", RawValue::get)).ok()
}

/// An attribute that may have any type is stored as `{"value": "a", "type": "string"}`.
fn drop_type(attribute: &mut Value) {
    let is_type = |ty: &Value| {
        let name = ty.as_list().and_then(<[Value]>::first).unwrap_or(ty).as_str();
        let names = ["string", "number", "bool", "list", "set", "map", "tuple", "object"];
        name.is_some_and(|name| names.contains(&name))
    };
    if let Data::Map(members) = &mut attribute.data
        && members.len() == 2
        && members.get("type").is_some_and(is_type)
        && let Some(value) = members.remove("value")
    {
        *attribute = value;
    }
}
