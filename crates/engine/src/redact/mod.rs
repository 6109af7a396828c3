//! The stage after the verdicts, and the one way from raw values to anything that is printed.
//!
//! A secret is known by a mark on either side, by its value turning up elsewhere, and by its name
//! or shape. What leaves this stage is in [`shown`], and has no raw value in it.

mod access;
mod difference;
mod entry;
mod lines;
mod location;
mod marked_document;
mod moves;
mod named_path;
mod object;
mod plan;
mod script;
mod settle;
pub(crate) mod shown;
mod snippet;
mod veil;
mod waits;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use tfsift_plan::{Address, Data, Step, Value};

pub(crate) use self::location::Locator;
use self::shown::ShownPath;
pub(crate) use self::veil::Veil;
use crate::compare::Subject;
use crate::diff::{Hole, Holes};
use crate::report::{Placeholder, ShownValue};
use crate::secrets::{Secrets, mask_ranges, telltales};

/// Masks the secrets of one plan or log.
#[derive(Clone, Copy)]
pub(crate) struct Redactor<'a> {
    secrets: &'a Secrets,
    /// Those of the entry in hand.
    holes: &'a Holes,
}

impl<'a> Redactor<'a> {
    pub(crate) fn new(secrets: &'a Secrets) -> Self {
        Self { secrets, holes: Holes::NONE }
    }

    pub(crate) fn address(self, address: &str) -> Address {
        Address::lenient(&self.address_text(address))
    }

    /// The name of what an entry is about.
    fn subject(self, subject: Subject<'_>) -> Address {
        match (self.address_text(subject.name()), subject.address()) {
            (Cow::Borrowed(_), Some(unmasked)) => unmasked.clone(),
            (text, _) => Address::lenient(&text),
        }
    }

    /// Only instance keys can hold data. Types and names are code, and must stay recognisable.
    fn address_text(self, address: &str) -> Cow<'_, str> {
        let (Some(first), Some(last)) = (address.find('"'), address.rfind('"')) else {
            return address.into();
        };
        let mut ranges = self.secrets.find(address);
        ranges.retain(|range| range.end > first && range.start < last);
        let start = first + 1;
        let telling = telltales::find(address.get(start..last).unwrap_or_default());
        ranges.extend(telling.into_iter().map(|range| start + range.start..start + range.end));
        mask_ranges(address, ranges)
    }

    /// The first step is an attribute's name, which is code. Later ones may be a map's keys.
    pub(crate) fn path(self, path: &[Step]) -> ShownPath {
        let mask = |(depth, step): (usize, &Step)| match step {
            Step::Key(key) if depth > 0 => Step::Key(self.text(key).into_owned()),
            _ => step.clone(),
        };
        ShownPath(path.iter().enumerate().map(mask).collect())
    }

    pub(crate) fn text(self, text: &str) -> Cow<'_, str> {
        mask_ranges(text, self.secrets_in(text))
    }

    /// Whether [`Self::value`] would mask any part.
    pub(crate) fn masks(self, value: &Value) -> bool {
        let mut is_masked = false;
        self.value(value, &mut is_masked);
        is_masked
    }

    fn secrets_in(self, text: &str) -> Vec<Range<usize>> {
        let mut ranges = self.secrets.find(text);
        ranges.extend(telltales::find(text));
        ranges
    }

    /// Whether two texts both hold secrets, and not the same ones.
    fn differ_in_secrets(self, texts: [&str; 2]) -> bool {
        let [old, new] = texts.map(|text| -> BTreeSet<_> {
            self.secrets_in(text).into_iter().filter_map(|range| text.get(range)).collect()
        });
        !old.is_subset(&new) && !new.is_subset(&old)
    }

    /// Sets `is_masked` if anything in the value is.
    fn value(self, value: &Value, is_masked: &mut bool) -> ShownValue {
        let mut text = |text| {
            let shown = self.text(text);
            *is_masked |= matches!(shown, Cow::Owned(_));
            shown.into_owned()
        };
        match &value.data {
            Data::Null => ShownValue::Null,
            Data::Unknown => match self.holes.of(value) {
                Some(Hole { document: Some((_, tree)), .. }) if !value.sensitive => {
                    self.value(tree, is_masked)
                }
                Some(hole) if !value.sensitive && !hole.is_own => {
                    ShownValue::Hole { unknown: text(&hole.name) }
                }
                _ => Placeholder::Unknown.into(),
            },
            _ if value.sensitive => {
                *is_masked = true;
                Placeholder::Sensitive.into()
            }
            Data::Bool(flag) => ShownValue::Bool(*flag),
            Data::String(string) => ShownValue::text(text(string)),
            Data::Number(number) => {
                let shown = text(number);
                shown.parse().map_or_else(|_| ShownValue::text(shown), ShownValue::Number)
            }
            Data::List(elements) => ShownValue::List(
                elements.iter().map(|element| self.value(element, is_masked)).collect(),
            ),
            Data::Map(members) => {
                let keys: Vec<_> = members.keys().map(|key| text(key)).collect();
                let values = members.values().map(|member| self.value(member, is_masked));
                ShownValue::map(keys.into_iter().zip(values).collect())
            }
        }
    }
}
