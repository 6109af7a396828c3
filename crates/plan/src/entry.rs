//! A change entry as it lies in the text, with its values unparsed.

use std::borrow::Cow;

use crate::json::{self, Fault, Field, Scanner};
use crate::mask::Masked;
use crate::{Data, JsonError, Key, Value};

/// An element of `resource_changes` or `resource_drift`.
pub(crate) struct RawEntry<'a> {
    pub(crate) address: Cow<'a, str>,
    pub(crate) header: Header<'a>,
    pub(crate) change: RawChange<'a>,
}

/// The members of an entry that say which object it is about.
#[derive(Default)]
pub(crate) struct Header<'a> {
    /// As JSON, since it is seldom needed.
    module_address: Field<&'a str>,
    mode: Field<Cow<'a, str>>,
    pub(crate) resource_type: Field<Cow<'a, str>>,
    name: Field<Cow<'a, str>>,
    index: Field<&'a str>,
    previous_address: Field<Cow<'a, str>>,
    pub(crate) deposed: Field<Cow<'a, str>>,
    pub(crate) provider_name: Field<Cow<'a, str>>,
    pub(crate) action_reason: Field<Cow<'a, str>>,
}

/// The `change` of an entry, or a member of `output_changes`.
#[derive(Default)]
pub(crate) struct RawChange<'a> {
    actions: Field<Vec<Cow<'a, str>>>,
    pub(crate) before: Field<&'a str>,
    pub(crate) after: Field<&'a str>,
    after_unknown: Field<&'a str>,
    pub(crate) before_sensitive: Field<&'a str>,
    pub(crate) after_sensitive: Field<&'a str>,
    pub(crate) replace_paths: Field<&'a str>,
    importing: Field<&'a str>,
    /// Whether `before` or `after` has not been through [`json::check`].
    pub(crate) has_unchecked_side: bool,
}

impl<'a> RawEntry<'a> {
    pub(crate) fn scan(json: &mut Scanner<'a>) -> Result<Self, JsonError> {
        let (mut address, mut change) = (Field::default(), Field::default());
        let mut header = Header::default();
        json.members(|json| match &*json.key()? {
            "address" => json.field(&mut address, Scanner::string),
            "module_address" => json.field(&mut header.module_address, Scanner::raw),
            "mode" => json.field(&mut header.mode, Scanner::string),
            "type" => json.field(&mut header.resource_type, Scanner::string),
            "name" => json.field(&mut header.name, Scanner::string),
            "index" => json.field(&mut header.index, Scanner::raw),
            "previous_address" => json.field(&mut header.previous_address, Scanner::string),
            "deposed" => json.field(&mut header.deposed, Scanner::string),
            "provider_name" => json.field(&mut header.provider_name, Scanner::string),
            "action_reason" => json.field(&mut header.action_reason, Scanner::string),
            "change" => json.field(&mut change, RawChange::scan),
            _ => json.skip(),
        })?;
        let given = address.value.filter(|address| !address.is_empty());
        let address = given.or_else(|| header.join().map(Cow::Owned));
        Ok(Self {
            address: address.ok_or(json.fail(Fault::Expected("an `address` in the entry")))?,
            change: change.value.ok_or(json.fail(Fault::Expected("a `change` in the entry")))?,
            header,
        })
    }

    pub(crate) fn moved_from(&self) -> Option<&str> {
        self.header.previous_address.text().filter(|previous| *previous != self.address)
    }

    pub(crate) fn moves_or_imports(&self) -> bool {
        self.moved_from().is_some() || self.change.imports()
    }
}

impl Header<'_> {
    /// Terraform 1.0.0 gives drift no address, only its parts.
    fn join(&self) -> Option<String> {
        let key = match Value::from_json(self.index.value.unwrap_or("null")).ok()?.data {
            Data::Number(index) => Key::Index(index.parse().ok()?).to_string(),
            Data::String(name) => Key::Name(name).to_string(),
            _ => String::new(),
        };
        let module = Value::from_json(self.module_address.value.unwrap_or(r#""""#)).ok()?;
        let parts = [
            Some(module.as_str()?).filter(|module| !module.is_empty()),
            self.mode.text().filter(|mode| *mode != "managed"),
            Some(self.resource_type.text()?),
            Some(self.name.text()?),
        ];
        Some(parts.into_iter().flatten().collect::<Vec<_>>().join(".") + &key)
    }
}

impl<'a> RawChange<'a> {
    pub(crate) fn scan(json: &mut Scanner<'a>) -> Result<Self, JsonError> {
        let mut raw = Self::default();
        json.members(|json| match &*json.key()? {
            "actions" => json.field(&mut raw.actions, Scanner::strings),
            "before" => {
                let pass = raw.way_past_side();
                json.field(&mut raw.before, |json| json.text_of(pass))
            }
            "after" => {
                let pass = raw.way_past_side();
                json.field(&mut raw.after, |json| json.text_like(raw.before.value, pass))
            }
            "after_unknown" => json.field(&mut raw.after_unknown, Scanner::raw),
            "before_sensitive" => json.field(&mut raw.before_sensitive, Scanner::raw),
            "after_sensitive" => json.field(&mut raw.after_sensitive, |json| {
                json.text_like(raw.before_sensitive.value, Scanner::skip)
            }),
            "replace_paths" => json.field(&mut raw.replace_paths, Scanner::raw),
            "importing" => json.field(&mut raw.importing, Scanner::raw),
            _ => json.skip(),
        })?;
        if raw.actions().is_empty() {
            return Err(json.fail(Fault::Expected("`actions` in the change")));
        }
        Ok(raw)
    }

    /// A side that is kept must be checked. The actions come first, so one pass can do both.
    fn way_past_side(&mut self) -> fn(&mut Scanner<'a>) -> Result<(), JsonError> {
        let may_be_dropped = self.actions().is_empty() || self.is("no-op") || self.is("open");
        self.has_unchecked_side |= may_be_dropped;
        if may_be_dropped { Scanner::skip } else { json::check }
    }

    pub(crate) fn actions(&self) -> &[Cow<'a, str>] {
        self.actions.value.as_deref().unwrap_or_default()
    }

    /// Whether `action` is the only one.
    pub(crate) fn is(&self, action: &str) -> bool {
        self.actions() == [action]
    }

    pub(crate) fn imports(&self) -> bool {
        self.importing.value.is_some()
    }

    pub(crate) fn before(&self) -> Masked<&'a str> {
        Masked::new(self.before.value, None, self.before_sensitive.value)
    }

    pub(crate) fn after(&self) -> Masked<&'a str> {
        Masked::new(self.after.value, self.after_unknown.value, self.after_sensitive.value)
    }
}
