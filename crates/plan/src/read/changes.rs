//! The entries that say what will happen: to resources, to outputs, and through actions.

use std::io::Read;

use super::document::Draft;
use super::window::Window;
use crate::entry::{RawChange, RawEntry};
use crate::json::{self, Fault, Field, JsonError, Scanner};
use crate::mask::{Masked, holds_true};
use crate::{
    Action, Address, Change, Data, Error, Invocation, OutputChange, Path, Reason, ResourceChange,
    Step, Value,
};

impl Draft {
    pub(super) fn resource_change(&mut self, window: &mut Window<impl Read>) -> Result<(), Error> {
        window.scan(|json| {
            let entry = RawEntry::scan(json)?;
            let change = self.inspect(&entry.change, &entry.address, "")?;
            // OpenTofu 1.11 lists each ephemeral resource, which every run opens and none keeps.
            if (change.is_idle || entry.change.is("open")) && !entry.moves_or_imports() {
                self.plan.unchanged.push(entry.address.into());
            } else {
                self.plan.resource_changes.push(change.keep_with(&entry)?);
            }
            Ok(())
        })
    }

    pub(super) fn drift(&mut self, window: &mut Window<impl Read>) -> Result<(), Error> {
        let drift = window.scan(|json| self.keep_entry(&RawEntry::scan(json)?))?;
        self.plan.resource_drift.push(drift);
        Ok(())
    }

    pub(super) fn deferred_change(&mut self, window: &mut Window<impl Read>) -> Result<(), Error> {
        let deferred = window
            .scan(|json| self.keep_entry(&deferral(json, "resource_change", RawEntry::scan)?))?;
        self.plan.deferred_changes.push(deferred);
        Ok(())
    }

    pub(super) fn output_change(
        &mut self,
        window: &mut Window<impl Read>,
        name: &str,
    ) -> Result<(), Error> {
        window.scan(|json| {
            let raw = RawChange::scan(json)?;
            let change = self.inspect(&raw, "", name)?;
            if !change.is_idle {
                let output = OutputChange { name: name.to_owned(), change: change.keep()? };
                self.plan.output_changes.push(output);
            }
            Ok(())
        })
    }

    pub(super) fn invocation(
        &mut self,
        window: &mut Window<impl Read>,
        deferred: bool,
    ) -> Result<(), Error> {
        let entry = if deferred {
            window.scan(|json| deferral(json, "action_invocation", json::build))?
        } else {
            window.value()?
        };
        if let (Some(values), Some(mask)) =
            (entry.get("config_values"), entry.get("config_sensitive"))
        {
            self.secrets.add_masked(values.clone(), mask);
        }
        let trigger = entry.get("lifecycle_action_trigger").filter(|trigger| !trigger.is_null());
        let about = |key| trigger.or(entry.get("invoke_action_trigger"))?.get(key)?.as_str();
        let resource = about("triggering_resource_address").or(about("calling_resource_address"));
        let address = entry.get("address").and_then(Value::as_str);
        let missing = || window.fail(Fault::Expected("an `address` in the action invocation"));
        self.plan.invocations.push(Invocation {
            address: address.ok_or_else(missing)?.to_owned(),
            trigger: resource.map(Address::lenient),
            arguments: entry.get("config_values").cloned().unwrap_or_default(),
            has_unknowns: entry.get("config_unknown").is_some_and(holds_true),
            deferred,
        });
        Ok(())
    }

    fn keep_entry(&mut self, entry: &RawEntry<'_>) -> Result<ResourceChange, JsonError> {
        self.inspect(&entry.change, &entry.address, "")?.keep_with(entry)
    }

    /// Gathers the secrets of a change to the resource at `address` or to the output called `name`,
    /// and sees if it does anything.
    fn inspect<'a>(
        &mut self,
        raw: &'a RawChange<'a>,
        address: &str,
        name: &str,
    ) -> Result<Seen<'a>, JsonError> {
        let (before, after) = (raw.before(), raw.after());
        let is_same_text = before.value == after.value && after.unknown.is_none();

        self.secrets.add_marked(address, &before)?;
        self.secrets.add_unmarked(before.value);
        if before.value != after.value {
            self.secrets.add_unmarked(after.value);
        }
        if !is_same_text || before.sensitive != after.sensitive {
            self.secrets.add_marked(address, &after)?;
        }
        if raw.before_sensitive.value.or(raw.after_sensitive.value).is_none() {
            for side in [raw.before.value, raw.after.value].into_iter().flatten() {
                self.has_marks = false;
                self.secrets.add_named(name, &Value::from_json(side)?);
            }
        }

        let is_idle = raw.is("no-op") && (is_same_text || before.build()? == after.build()?);
        Ok(Seen { raw, before, after, is_idle })
    }
}

/// A change that is still in the window.
struct Seen<'a> {
    raw: &'a RawChange<'a>,
    before: Masked<&'a str>,
    after: Masked<&'a str>,
    /// Whether it is a no-op, and truly has equal sides.
    is_idle: bool,
}

impl Seen<'_> {
    fn keep_with(&self, entry: &RawEntry<'_>) -> Result<ResourceChange, JsonError> {
        let (address, header) = (Address::lenient(&entry.address), &entry.header);
        Ok(ResourceChange {
            resource_type: header
                .resource_type
                .text()
                .unwrap_or(address.resource_type())
                .to_owned(),
            address,
            provider: header.provider_name.text().unwrap_or_default().to_owned(),
            deposed: header.deposed.text().map(str::to_owned),
            previous_address: entry.moved_from().map(Address::lenient),
            reason: header.action_reason.text().map(Reason::from),
            change: self.keep()?,
        })
    }

    fn keep(&self) -> Result<Change, JsonError> {
        let actions = if self.raw.is("no-op") && !self.is_idle {
            vec!["no-op-with-changes".into()]
        } else {
            self.raw.actions().iter().map(|word| Action::from(&**word)).collect()
        };
        let paths = self.raw.replace_paths.value.map(Value::from_json).transpose()?;
        Ok(Change {
            actions,
            replace_paths: paths.iter().flat_map(Value::children).map(path).collect(),
            importing: self.raw.imports(),
            before: self.before.keep()?,
            after: self.after.keep()?,
        })
    }
}

/// Reads an object that has, under `key`, the thing that is deferred.
fn deferral<'a, T>(
    json: &mut Scanner<'a>,
    key: &str,
    read: fn(&mut Scanner<'a>) -> Result<T, JsonError>,
) -> Result<T, JsonError> {
    let mut deferred = Field::default();
    json.members(
        |json| if &*json.key()? == key { json.field(&mut deferred, read) } else { json.skip() },
    )?;
    deferred.value.ok_or(json.fail(Fault::Expected("what is deferred")))
}

/// Reads an array of steps, or a lone name. It stops at a step that it does not understand, which
/// leaves a path that covers more.
pub(super) fn path(steps: &Value) -> Path {
    let step = |step: &Value| match &step.data {
        Data::String(key) => Some(Step::Key(key.clone())),
        Data::Number(index) => index.parse().ok().map(Step::Index),
        _ => None,
    };
    steps.as_list().unwrap_or(std::slice::from_ref(steps)).iter().map_while(step).collect()
}
