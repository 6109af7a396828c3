//! Strict JSON.
//!
//! `serde_json` respells `-0` and `1E3`, lets a repeated key hide the first, and takes an object
//! with its private key for a number; each would make two different documents equal. It also
//! skips to any depth. So it only undoes rare escapes here, and a scanner of our own does the rest.

mod scanner;
mod skip;

use std::borrow::Cow;

pub(crate) use self::scanner::{Field, Scanner};
use crate::{Data, Map, Value};

/// How deep arrays and objects may nest. It bounds the recursion of all that walks a [`Value`].
pub const MAX_DEPTH: usize = 128;

/// Room for the keys of most resources.
const USUAL_KEYS: usize = 32;

/// Text that is not strict JSON. The message never quotes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fault} at byte {offset}")]
pub struct JsonError {
    pub(crate) fault: Fault,
    pub(crate) offset: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("the JSON ends early")]
    End,
    #[error("invalid JSON")]
    Syntax,
    #[error("nesting past {MAX_DEPTH} levels")]
    TooDeep,
    #[error("an object repeats a key")]
    RepeatedKey,
    #[error("expected {0}")]
    Expected(&'static str),
}

impl Fault {
    pub(crate) fn at(self, offset: usize) -> JsonError {
        JsonError { fault: self, offset }
    }
}

impl Value {
    /// Parses one JSON document, keeping numbers exactly as written.
    ///
    /// # Errors
    ///
    /// If `text` is not JSON, repeats a key in an object, or nests past [`MAX_DEPTH`].
    pub fn from_json(text: &str) -> Result<Self, JsonError> {
        Scanner::whole(text, build)
    }
}

pub(crate) fn build(scanner: &mut Scanner<'_>) -> Result<Value, JsonError> {
    Builder::default().value(scanner)
}

/// Holds the children of every open container, so that each is allocated once, at its final size.
#[derive(Default)]
struct Builder {
    members: Vec<(String, Value)>,
    elements: Vec<Value>,
}

impl Builder {
    #[inline]
    fn value(&mut self, scanner: &mut Scanner<'_>) -> Result<Value, JsonError> {
        let data = match scanner.peek()? {
            b'{' => Data::Map(self.object(scanner)?),
            b'[' => Data::List(self.array(scanner)?),
            b'"' => Data::String(scanner.string()?.into_owned()),
            _ => match scanner.literal()? {
                "null" => Data::Null,
                "true" => Data::Bool(true),
                "false" => Data::Bool(false),
                number => Data::Number(number.to_owned()),
            },
        };
        Ok(data.into())
    }

    fn object(&mut self, scanner: &mut Scanner<'_>) -> Result<Map, JsonError> {
        let outer = self.members.len();
        self.members.reserve(USUAL_KEYS);
        scanner.members(|scanner| {
            let member = (scanner.key()?.into_owned(), self.value(scanner)?);
            self.members.push(member);
            Ok(())
        })?;
        let written = self.members.len() - outer;
        let members = Map::from(self.members.split_off(outer));
        if members.len() == written { Ok(members) } else { Err(scanner.fail(Fault::RepeatedKey)) }
    }

    fn array(&mut self, scanner: &mut Scanner<'_>) -> Result<Vec<Value>, JsonError> {
        let outer = self.elements.len();
        scanner.elements(|scanner| self.value(scanner).map(|value| self.elements.push(value)))?;
        Ok(self.elements.split_off(outer))
    }
}

/// Moves past a value that [`build`] would accept, without building anything.
pub(crate) fn check(scanner: &mut Scanner<'_>) -> Result<(), JsonError> {
    check_value(scanner, &mut Vec::with_capacity(USUAL_KEYS))
}

/// `keys` are those of every open object.
#[inline]
fn check_value<'a>(json: &mut Scanner<'a>, keys: &mut Vec<Cow<'a, str>>) -> Result<(), JsonError> {
    match json.peek()? {
        b'{' => check_object(json, keys),
        b'[' => check_array(json, keys),
        b'"' => json.check_string(),
        _ => json.literal().map(drop),
    }
}

fn check_array<'a>(json: &mut Scanner<'a>, keys: &mut Vec<Cow<'a, str>>) -> Result<(), JsonError> {
    json.elements(|json| check_value(json, keys))
}

fn check_object<'a>(json: &mut Scanner<'a>, keys: &mut Vec<Cow<'a, str>>) -> Result<(), JsonError> {
    let outer = keys.len();
    json.members(|json| {
        keys.push(json.key()?);
        check_value(json, keys)
    })?;
    let (_, innermost) = keys.split_at_mut(outer);
    if !innermost.is_sorted_by(|one, next| precedes(one, next)) {
        innermost.sort_unstable();
        if !innermost.is_sorted_by(|one, next| precedes(one, next)) {
            return Err(json.fail(Fault::RepeatedKey));
        }
    }
    keys.truncate(outer);
    Ok(())
}

/// `one < next`. Keys mostly differ in their first byte, which is quicker than a call of `memcmp`.
#[inline]
pub(crate) fn precedes(one: &str, next: &str) -> bool {
    one.as_bytes().first() < next.as_bytes().first() || one < next
}
