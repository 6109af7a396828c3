//! What is kept of a change: its secrets, and all of it if it does anything.

use super::secrets::Secrets;
use crate::entry::{RawChange, RawEntry};
use crate::json::{JsonError, Scanner};
use crate::mask::Masked;
use crate::{
    Action, Address, Change, Data, Path, Reason, ResourceChange, SecretSearch, Step, Value,
};

/// An element of `resource_changes`. It depends on nothing else in the plan.
pub(super) struct Digest {
    pub(super) secrets: Secrets,
    pub(super) outcome: Outcome,
}

#[expect(clippy::large_enum_variant, reason = "a box would cost each change an allocation")]
pub(super) enum Outcome {
    /// The address.
    Unchanged(Box<str>),
    Changed(ResourceChange),
}

impl Digest {
    pub(super) fn scan(json: &mut Scanner<'_>, search: SecretSearch) -> Result<Self, JsonError> {
        let (entry, mut secrets) = (RawEntry::scan(json)?, Secrets::new(search));
        let change = Seen::inspect(&entry.change, &entry.address, "", &mut secrets)?;
        // OpenTofu 1.11 lists each ephemeral resource, which every run opens and none keeps.
        let outcome = if (change.is_idle || entry.change.is("open")) && !entry.moves_or_imports() {
            Outcome::Unchanged(entry.address.into())
        } else {
            Outcome::Changed(change.keep_with(&entry)?)
        };
        Ok(Self { secrets, outcome })
    }
}

/// A change that is still in the window.
pub(super) struct Seen<'a> {
    raw: &'a RawChange<'a>,
    before: Masked<&'a str>,
    after: Masked<&'a str>,
    /// Whether it is a no-op, and truly has equal sides.
    pub(super) is_idle: bool,
}

impl<'a> Seen<'a> {
    /// Gathers the secrets of a change to the resource at `address` or to the output called `name`,
    /// and sees if it does anything.
    pub(super) fn inspect(
        raw: &'a RawChange<'a>,
        address: &str,
        name: &str,
        secrets: &mut Secrets,
    ) -> Result<Self, JsonError> {
        let (before, after) = (raw.before(), raw.after());
        let is_same_text = before.value == after.value && after.unknown.is_none();

        secrets.add_marked(address, &before)?;
        secrets.add_unmarked(before.value);
        if before.value != after.value {
            secrets.add_unmarked(after.value);
        }
        if !is_same_text || before.sensitive != after.sensitive {
            secrets.add_marked(address, &after)?;
        }
        if raw.before_sensitive.value.or(raw.after_sensitive.value).is_none() {
            for side in [raw.before.value, raw.after.value].into_iter().flatten() {
                secrets.lacks_marks = true;
                secrets.add_named(name, &Value::from_json(side)?);
            }
        }

        let is_idle = raw.is("no-op") && (is_same_text || before.build()? == after.build()?);
        Ok(Self { raw, before, after, is_idle })
    }

    pub(super) fn keep_with(&self, entry: &RawEntry<'_>) -> Result<ResourceChange, JsonError> {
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

    pub(super) fn keep(&self) -> Result<Change, JsonError> {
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
            before: self.before.keep(!self.raw.has_unchecked_side)?,
            after: self.after.keep(!self.raw.has_unchecked_side)?,
        })
    }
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
