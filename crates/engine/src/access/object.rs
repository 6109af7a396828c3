//! One side of a change, from which paths and templates take terms.

use std::borrow::Cow;

use tfsift_plan::{Data, Value};
use tfsift_rules::access::{Piece, Template, Templates, Test};

use super::sides::Visible;
use super::successors::Successors;
use super::term::{HOLE, Term, Word};
use crate::report::{Placeholder, UnreadReason};

/// A template with several lists gives at most this many terms for each of their elements.
const MAX_GROWTH: usize = 8;

pub(super) type Result<T> = std::result::Result<T, UnreadReason>;

#[derive(Clone, Copy)]
pub(super) struct Object<'a> {
    pub(super) resource: &'a Value,
    /// Where a path starts. One that this block does not have starts at the resource.
    pub(super) block: &'a Value,
    pub(super) visible: &'a Visible,
    pub(super) successors: &'a Successors<'a>,
    pub(super) is_secret_document: &'a dyn Fn(&str) -> bool,
}

impl<'a> Object<'a> {
    pub(super) fn within(self, block: &'a Value) -> Self {
        Self { block, ..self }
    }

    /// The values that are set at `path`, through any lists and JSON texts on the way.
    pub(super) fn values(self, path: &str) -> Result<Vec<Value>> {
        let names: Vec<_> = path.split('.').collect();
        let start = if self.block.get(names[0]).is_some() { self.block } else { self.resource };
        let mut found = Vec::new();
        self.gather(start, &names, false, &mut found)?;
        Ok(found)
    }

    fn gather(
        self,
        value: &Value,
        names: &[&str],
        is_below_mark: bool,
        found: &mut Vec<Value>,
    ) -> Result<()> {
        let is_marked = is_below_mark || value.sensitive;
        match (&value.data, names.split_first()) {
            _ if value.is_unset() => {}
            (Data::List(elements), _) => {
                for element in elements {
                    self.gather(element, names, is_marked, found)?;
                }
            }
            (Data::Unknown, _) | (_, None) => {
                found.push(if is_marked { value.clone().marked() } else { value.clone() });
            }
            (Data::Map(members), Some((name, rest))) => {
                self.gather(members.get(name).unwrap_or(&Value::NULL), rest, is_marked, found)?;
            }
            _ if is_marked => return Err(UnreadReason::Sensitive),
            _ => self.gather(&*self.opened(value)?, names, false, found)?,
        }
        Ok(())
    }

    /// A block as it is, or the structure of a JSON text.
    pub(super) fn opened(self, value: &Value) -> Result<Cow<'_, Value>> {
        match &value.data {
            _ if value.sensitive => Err(UnreadReason::Sensitive),
            Data::Map(_) => Ok(Cow::Borrowed(value)),
            Data::Unknown => Err(UnreadReason::Unknown),
            Data::String(text) if text.contains(HOLE) => Err(UnreadReason::Unknown),
            Data::String(text) if (self.is_secret_document)(text) => Err(UnreadReason::Sensitive),
            Data::String(text) => match Value::from_json(text) {
                Ok(document) if document.as_map().is_some() => Ok(Cow::Owned(document)),
                _ => Err(UnreadReason::Malformed),
            },
            _ => Err(UnreadReason::Malformed),
        }
    }

    /// What `read` finds in each of the blocks at `path`, or without a path in this one.
    pub(super) fn in_each<T>(
        self,
        path: Option<&str>,
        read: impl Fn(Object<'_>) -> Result<Vec<T>>,
    ) -> Result<Vec<T>> {
        let Some(path) = path else { return read(self) };
        let mut found = Vec::new();
        for block in self.values(path)? {
            found.extend(read(self.within(&*self.opened(&block)?))?);
        }
        Ok(found)
    }

    /// The text at `path` in lower case, for a choice that the table will show.
    pub(super) fn setting(self, path: &str) -> Result<String> {
        let Some(value) = self.values(path)?.pop() else { return Ok(String::new()) };
        match value.scalar_text() {
            _ if value.sensitive => Err(UnreadReason::Sensitive),
            Some(text) if !text.contains(HOLE) => Ok(text.to_lowercase()),
            _ => Err(UnreadReason::Unknown),
        }
    }

    pub(super) fn passes(self, test: &Test) -> Result<bool> {
        for (path, allowed) in test {
            if !allowed.0.contains(&self.setting(path)?) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn term(self, value: &Value) -> Result<Term> {
        let Some(text) = value.scalar_text() else {
            let words = Term::fixed(Placeholder::Unknown.as_str()).words;
            let unknown = Term::new(HOLE.to_string(), words);
            return if value.is_unknown() { Ok(unknown) } else { Err(UnreadReason::Malformed) };
        };
        let word = if value.sensitive {
            Word::Secret
        } else if value.as_str().is_none() || self.visible.contains(text) {
            Word::Text(text.to_owned())
        } else {
            Word::Hidden
        };
        Ok(Term::new(self.successors.key(text), vec![word]))
    }

    pub(super) fn terms(self, templates: &Templates) -> Result<Vec<Term>> {
        let mut terms = Vec::new();
        for nested in &templates.0 {
            terms.extend(self.in_each(nested.each.as_deref(), |block| {
                if block.passes(&nested.when)? { block.fill(&nested.text) } else { Ok(Vec::new()) }
            })?);
        }
        Ok(terms)
    }

    /// A term for each value of the template's slots.
    pub(super) fn fill(self, template: &Template) -> Result<Vec<Term>> {
        let mut terms = vec![Term::default()];
        for piece in &template.0 {
            let endings = match piece {
                Piece::Text(text) => vec![Term::fixed(text)],
                Piece::Slot { paths, is_optional } => self.slot(paths, *is_optional)?,
            };
            if terms.len().min(endings.len()) > MAX_GROWTH {
                return Err(UnreadReason::Malformed);
            }
            let continued = |start: &Term| -> Vec<_> {
                endings.iter().map(|ending| start.clone().followed_by(ending)).collect()
            };
            terms = terms.iter().flat_map(continued).collect();
        }
        Ok(terms)
    }

    fn slot(self, paths: &[String], is_optional: bool) -> Result<Vec<Term>> {
        for path in paths {
            let values = self.values(path)?;
            if !values.is_empty() {
                return values.iter().map(|value| self.term(value)).collect();
            }
        }
        Ok(if is_optional { vec![Term::default()] } else { Vec::new() })
    }
}
