//! The values of an object that comes or goes, masked.
//!
//! Terraform prints all of these that are not marked, so the ceiling hides none of them.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use tfsift_plan::{Action, Data, Value};
use tfsift_rules::objects::{IDENTIFIERS, LOSSES, NAMES};

use super::Redactor;
use crate::judge::Entry;
use crate::report::{Object, ShownValue};

/// The one member of what stands for a script in base64.
const DECODED: &str = "decoded";

/// Masks one object after another. Most of their texts repeat, and each is searched only once.
pub(super) struct ObjectRedactor<'a> {
    redactor: Redactor<'a>,
    harmless: FxHashSet<&'a str>,
}

impl<'a> ObjectRedactor<'a> {
    pub(super) fn new(redactor: Redactor<'a>) -> Self {
        Self { redactor, harmless: FxHashSet::default() }
    }

    pub(super) fn object(&mut self, entry: &'a Entry<'_>) -> Option<Object> {
        let (attributes, traits) = (entry.context.inventory.as_ref()?, &entry.context.traits);
        self.redactor.holes = &entry.context.holes;
        // An attribute's name is code, and needs no masking.
        let values: BTreeMap<_, _> =
            attributes.iter().map(|(name, value)| (name.clone(), self.value(value))).collect();
        let identity = traits.identity();
        let mut places =
            identity.first().map(String::as_str).into_iter().chain(NAMES.iter().copied());
        // What a read is given is a question, and names no object yet.
        let is_read = entry.subject.is(&Action::Read);
        let name = places.find_map(|place| text_at(&values, place)).filter(|_| !is_read);
        let name = name.map(str::to_owned);

        let is_destroyed = entry.subject.is(&Action::Delete);
        let is_essential = |name: &&String| {
            IDENTIFIERS.contains(&name.as_str())
                || identity.contains(name)
                || (is_destroyed && LOSSES.contains(&name.as_str()))
        };
        let essential = if is_read || entry.subject.is(&Action::Create) {
            Vec::new()
        } else {
            values.keys().filter(is_essential).cloned().collect()
        };
        let loses = if is_destroyed { entry.context.contents() } else { None };
        let forecast = entry.context.inventory_by_forecast.clone();
        Some(Object { name, values, forecast, essential, loses: loses.map(str::to_owned) })
    }

    fn value(&mut self, value: &'a Value) -> ShownValue {
        match &value.data {
            _ if value.sensitive => self.redactor.value(value, &mut false),
            Data::String(text) => match self.redactor.decoded(text) {
                Some(script) => {
                    let shown = ShownValue::text(self.redactor.text(&script.text).into_owned());
                    ShownValue::Map(BTreeMap::from([(DECODED.to_owned(), shown)]))
                }
                None => ShownValue::text(self.text(text)),
            },
            Data::List(elements) => {
                ShownValue::List(elements.iter().map(|element| self.value(element)).collect())
            }
            Data::Map(members) => ShownValue::map(
                members.iter().map(|(key, member)| (self.text(key), self.value(member))).collect(),
            ),
            _ => self.redactor.value(value, &mut false),
        }
    }

    fn text(&mut self, text: &'a str) -> String {
        if self.harmless.contains(text) {
            return text.to_owned();
        }
        let shown = self.redactor.text(text);
        if matches!(shown, Cow::Borrowed(_)) {
            self.harmless.insert(text);
        }
        shown.into_owned()
    }
}

/// The one line of text at a place such as `metadata.name`.
fn text_at<'v>(values: &'v BTreeMap<String, ShownValue>, place: &str) -> Option<&'v str> {
    let mut names = place.split('.');
    let mut value = values.get(names.next()?)?;
    for name in names {
        if let ShownValue::List(blocks) = value
            && let [block] = blocks.as_slice()
        {
            value = block;
        }
        let ShownValue::Map(members) = value else { return None };
        value = members.get(name)?;
    }
    match value {
        ShownValue::Text(text) if !text.is_empty() && !text.contains('\n') => Some(text),
        _ => None,
    }
}
