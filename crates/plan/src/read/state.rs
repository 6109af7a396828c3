//! The prior state and the planned values: half of a plan, with little that is not said elsewhere.

use std::borrow::Cow;
use std::io::Read;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::document::Draft;
use super::object::{Span, StateObject};
use super::scout::{Entry, Find};
use super::window::Window;
use crate::json::Scanner;
use crate::mask::Masked;
use crate::state::Packer;
use crate::{Address, Data, Error, JsonError, Value};

/// Shares lists of dependencies, which the instances of a block repeat, and the names in them.
#[derive(Default)]
pub(super) struct Interner {
    names: FxHashSet<Arc<str>>,
    /// By their JSON.
    lists: FxHashMap<Box<str>, Arc<[Arc<str>]>>,
}

impl Interner {
    fn list(&mut self, json: &str) -> Result<Arc<[Arc<str>]>, JsonError> {
        if let Some(list) = self.lists.get(json) {
            return Ok(Arc::clone(list));
        }
        let names = Scanner::whole(json, Scanner::strings)?;
        let list: Arc<[_]> = names.iter().map(|name| self.name(name)).collect();
        self.lists.insert(json.into(), Arc::clone(&list));
        Ok(list)
    }

    fn name(&mut self, name: &str) -> Arc<str> {
        self.names.get(name).cloned().unwrap_or_else(|| {
            let shared = Arc::from(name);
            self.names.insert(Arc::clone(&shared));
            shared
        })
    }
}

impl Draft {
    pub(super) fn planned_values(&mut self, window: &mut Window<impl Read>) -> Result<(), Error> {
        window.members(|window, key| match key {
            "outputs" => self.state_outputs(window),
            _ => window.skip(),
        })
    }

    pub(super) fn prior_state(&mut self, window: &mut Window<impl Read>) -> Result<(), Error> {
        // Terraform writes the changes first, but `jq --sort-keys` puts them last.
        let resources = self.plan.resource_changes.len() + self.plan.unchanged.len();
        if resources == 0 || self.plan.has_unknowns() {
            self.state = Some(Packer::new(resources));
        }
        window.members(|window, key| match key {
            "values" => window.members(|window, key| match key {
                "outputs" => self.state_outputs(window),
                "root_module" => self.state_module(window, ""),
                _ => window.skip(),
            }),
            _ => window.skip(),
        })
    }

    fn state_outputs(&mut self, window: &mut Window<impl Read>) -> Result<(), Error> {
        window.members(|window, name| {
            let output = window.value()?;
            if output.get("sensitive").is_some_and(|flag| flag.data == Data::Bool(true)) {
                self.secrets.add(output.get("value").unwrap_or(&Value::NULL));
                self.sensitive_outputs.insert(name.to_owned());
            }
            Ok(())
        })
    }

    /// Reads a module in which full addresses start with `prefix`.
    fn state_module(&mut self, window: &mut Window<impl Read>, prefix: &str) -> Result<(), Error> {
        window.members(|window, key| match key {
            "resources" => window.elements(|window| self.state_resource(window, prefix)),
            "child_modules" => window.elements(|window| self.state_module(window, "module.")),
            _ => window.skip(),
        })
    }

    fn state_resource(
        &mut self,
        window: &mut Window<impl Read>,
        prefix: &str,
    ) -> Result<(), Error> {
        let (object, length) = match window.scouted()? {
            Some(Find { length, entry: Entry::Object(object) }) => (object, length),
            _ => window.look(StateObject::scan)?,
        };
        let added = self.add_object(&object, window.rest(), prefix);
        window.advance(length);
        added.map_err(|error| window.fail(error.fault))
    }

    /// `text` starts with the object.
    fn add_object(
        &mut self,
        object: &StateObject,
        text: &str,
        prefix: &str,
    ) -> Result<(), JsonError> {
        let member = |span: &Span| text.get(span.value.clone()?);
        let address = string(member(&object.address))?;
        let is_current = string(member(&object.deposed_key))?.is_empty();
        let mask = member(&object.sensitive_values);
        let values = Masked::new(member(&object.values), None, mask);
        if mask.is_some() {
            self.secrets.add_marked(&address, &values)?;
            if let Some(state) = &mut self.state
                && is_current
            {
                state.add(&address, &values);
            }
            // Every other resource is among the changes too.
            if address.starts_with("data.") || address.contains(".data.") {
                self.secrets.add_unmarked(values.value);
            }
        } else {
            let values = values.build()?;
            self.secrets.add_named("", &values);
            // What a `random_password` makes has a telling name only in its type.
            if let Some(result) = values.get("result").filter(|_| !address.is_empty()) {
                self.secrets.add_named(Address::lenient(&address).resource_type(), result);
            }
        }
        let Some(depends_on) = member(&object.depends_on) else { return Ok(()) };
        let blocks = self.interner.list(depends_on)?;
        // The state of 0.12 has relative addresses, which would pass for the root module's.
        if is_current && !address.is_empty() && address.starts_with(prefix) {
            self.plan.dependencies.insert(address.into(), blocks);
        }
        Ok(())
    }
}

/// Tools that pass a plan through Go structs write an absent string as an empty one.
fn string(json: Option<&str>) -> Result<Cow<'_, str>, JsonError> {
    json.map_or(Ok(Cow::Borrowed("")), |json| Scanner::new(json).string())
}
