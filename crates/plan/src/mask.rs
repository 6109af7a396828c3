//! Folds the plan's unknown and sensitive masks into its values.

use std::ops::Deref;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use crate::json::{self, Scanner};
use crate::{Data, JsonError, Map, Value};

/// The JSON text of a value and of those of its masks that say anything.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Masked<T> {
    pub(crate) value: T,
    pub(crate) unknown: Option<T>,
    pub(crate) sensitive: Option<T>,
}

impl<'a> Masked<&'a str> {
    pub(crate) fn new(
        value: Option<&'a str>,
        unknown: Option<&'a str>,
        sensitive: Option<&'a str>,
    ) -> Self {
        static TRUE: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("true"));
        let telling =
            |mask: Option<&'a str>| mask.filter(|text| TRUE.find(text.as_bytes()).is_some());
        Self {
            value: value.unwrap_or("null"),
            unknown: telling(unknown),
            sensitive: telling(sensitive),
        }
    }

    /// Copies the text, having made sure that [`Self::build`] will accept it. `is_checked` says
    /// that the value itself has been through [`json::check`].
    pub(crate) fn keep(&self, is_checked: bool) -> Result<Masked<Box<str>>, JsonError> {
        let keep = |text: &str| Scanner::whole(text, json::check).map(|()| Box::from(text));
        Ok(Masked {
            value: if is_checked { self.value.into() } else { keep(self.value)? },
            unknown: self.unknown.map(keep).transpose()?,
            sensitive: self.sensitive.map(keep).transpose()?,
        })
    }
}

impl<T: Deref<Target = str>> Masked<T> {
    pub(crate) fn build(&self) -> Result<Value, JsonError> {
        let mut value = Value::from_json(&self.value)?;
        if let Some(mask) = &self.unknown {
            fold_unknown(&mut value, &Value::from_json(mask)?);
        }
        if let Some(mask) = &self.sensitive {
            fold_sensitive(&mut value, &Value::from_json(mask)?);
        }
        Ok(value)
    }
}

pub(crate) fn holds_true(mask: &Value) -> bool {
    mask.any(&|node| node.scalar_text() == Some("true"))
}

/// Unknown members are missing from objects and null in arrays. A mask that does not fit its
/// value covers all of it.
fn fold_unknown(value: &mut Value, mask: &Value) {
    if !holds_true(mask) {
        return;
    }
    if value.is_null() && mask.as_map().is_some() {
        value.data = Data::Map(Map::new());
    }
    match (&mut value.data, &mask.data) {
        (Data::Map(members), Data::Map(masks)) => {
            let mut missing = Vec::new();
            for (key, mask) in masks.iter().filter(|(_, mask)| holds_true(mask)) {
                if let Some(member) = members.get_mut(key) {
                    fold_unknown(member, mask);
                } else {
                    let mut member = Value::NULL;
                    fold_unknown(&mut member, mask);
                    missing.push((key.clone(), member));
                }
            }
            if !missing.is_empty() {
                members.extend(missing);
            }
        }
        (Data::List(elements), Data::List(masks)) => {
            let needed = masks.iter().rposition(holds_true).map_or(0, |last| last + 1);
            elements.resize(needed.max(elements.len()), Value::NULL);
            for (element, mask) in elements.iter_mut().zip(masks) {
                fold_unknown(element, mask);
            }
        }
        (data, _) => *data = Data::Unknown,
    }
}

/// A mask that does not fit its value marks all of it.
pub(crate) fn fold_sensitive(value: &mut Value, mask: &Value) {
    match (&mut value.data, &mask.data) {
        (Data::Map(members), Data::Map(masks)) => {
            for (key, mask) in masks {
                if let Some(member) = members.get_mut(key) {
                    fold_sensitive(member, mask);
                }
            }
        }
        (Data::List(elements), Data::List(masks)) => {
            value.sensitive = masks.iter().skip(elements.len()).any(holds_true);
            for (element, mask) in elements.iter_mut().zip(masks) {
                fold_sensitive(element, mask);
            }
        }
        _ => value.sensitive = holds_true(mask),
    }
}
