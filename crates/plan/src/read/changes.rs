//! The entries that say what will happen: to resources, to outputs, and through actions.

use std::io::Read;

use super::digest::{Digest, Outcome, Seen};
use super::document::Draft;
use super::scout::{Entry, Find};
use super::window::Window;
use crate::entry::{RawChange, RawEntry};
use crate::json::{self, Fault, Field, JsonError, Scanner};
use crate::mask::holds_true;
use crate::{Address, Error, Invocation, OutputChange, ResourceChange, Value};

impl Draft {
    pub(super) fn resource_change(&mut self, window: &mut Window<impl Read>) -> Result<(), Error> {
        let (Digest { secrets, outcome }, length) = match window.scouted()? {
            Some(Find { length, entry: Entry::Change(digest) }) => (*digest, length),
            _ => window.look(|json| Digest::scan(json, self.secrets.search))?,
        };
        window.advance(length);
        self.secrets.append(secrets);
        match outcome {
            Outcome::Unchanged(address) => self.plan.unchanged.push(address),
            Outcome::Changed(change) => self.plan.resource_changes.push(change),
        }
        Ok(())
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
            let change = Seen::inspect(&raw, "", name, &mut self.secrets)?;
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
        Seen::inspect(&entry.change, &entry.address, "", &mut self.secrets)?.keep_with(entry)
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
