//! Addresses of resource instances.

use std::cmp::Ordering;
use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The address of a resource instance, such as `module.a["x"].aws_vpc.main[0]`.
///
/// Addresses are equal when their text is, and sort naturally: `[2]` comes before `[10]`.
/// Clones share their text.
#[derive(Clone, Debug)]
pub struct Address(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    text: Box<str>,
    modules: Vec<ModuleStep>,
    modules_end: usize,
    mode: Mode,
    resource_type: Range<usize>,
    name: Range<usize>,
    key: Option<Key>,
}

/// One module call on the way to a resource.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct ModuleStep {
    /// The label of the `module` block.
    pub name: String,
    /// The instance, if the call has `count` or `for_each`.
    pub key: Option<Key>,
}

/// The kind of block that declares a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// `resource`.
    Managed,
    /// `data`.
    Data,
    /// `ephemeral`.
    Ephemeral,
}

/// Picks one instance of a block.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    /// From `count`.
    Index(u64),
    /// From `for_each`.
    Name(String),
}

/// The text is not a resource address.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a resource address such as `module.app.aws_vpc.main[0]`")]
#[non_exhaustive]
pub struct AddressError;

impl Address {
    /// Parses `text`, or else takes all of it as the name of a resource with no type, so that an
    /// entry is never lost for its address.
    pub fn lenient(text: &str) -> Self {
        text.parse().unwrap_or_else(|AddressError| {
            Self(Arc::new(Parts {
                text: text.into(),
                modules: Vec::new(),
                modules_end: 0,
                mode: Mode::Managed,
                resource_type: 0..0,
                name: 0..text.len(),
                key: None,
            }))
        })
    }

    /// The address as the plan spells it.
    pub fn as_str(&self) -> &str {
        &self.0.text
    }

    /// The module calls that lead to the resource, outermost first.
    pub fn modules(&self) -> &[ModuleStep] {
        &self.0.modules
    }

    /// The kind of block.
    pub fn mode(&self) -> Mode {
        self.0.mode
    }

    /// The first label of the block.
    pub fn resource_type(&self) -> &str {
        self.part(self.0.resource_type.clone())
    }

    /// The second label of the block.
    pub fn name(&self) -> &str {
        self.part(self.0.name.clone())
    }

    /// The instance. The `[*]` of a deferred resource counts as none.
    pub fn key(&self) -> Option<&Key> {
        self.0.key.as_ref()
    }

    /// The address without its last key: `module.a["x"].t.n`.
    pub fn without_key(&self) -> &str {
        self.part(0..self.0.name.end)
    }

    /// The address without any key: `module.a.t.n`.
    pub fn block(&self) -> String {
        let mut block = String::with_capacity(self.0.text.len());
        block.extend(self.0.modules.iter().flat_map(|step| ["module.", &step.name, "."]));
        block + self.local_block()
    }

    /// The block as its own module refers to it: `t.n` or `data.t.n`.
    pub fn local_block(&self) -> &str {
        let start = if self.0.modules.is_empty() { 0 } else { self.0.modules_end + 1 };
        self.part(start..self.0.name.end)
    }

    /// The module instance: `module.a["x"]`, or nothing at the root.
    pub fn module_address(&self) -> &str {
        self.part(0..self.0.modules_end)
    }

    fn part(&self, range: Range<usize>) -> &str {
        self.0.text.get(range).unwrap_or_default()
    }

    fn sort_key(&self) -> impl Ord {
        (&self.0.modules, self.0.mode, self.resource_type(), self.name(), &self.0.key, &self.0.text)
    }
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let mut segments = Segments { text, at: 0 };
        // Most addresses have one module call or none.
        let mut modules = Vec::with_capacity(text.starts_with("module.").into());
        let mut modules_end = 0;
        let (mut first, mut second) = (segments.next()?, segments.next()?);
        while first.bare() == Some("module") {
            modules_end = second.span.end;
            modules.push(ModuleStep { name: second.name.to_owned(), key: second.key });
            (first, second) = (segments.next()?, segments.next()?);
        }
        let (mode, kind, name) = match first.bare() {
            _ if segments.is_done() => (Mode::Managed, first, second),
            Some("data") => (Mode::Data, second, segments.next()?),
            Some("ephemeral") => (Mode::Ephemeral, second, segments.next()?),
            _ => return Err(AddressError),
        };
        if kind.bare().is_none() || !segments.is_done() {
            return Err(AddressError);
        }
        Ok(Self(Arc::new(Parts {
            text: text.into(),
            modules,
            modules_end,
            mode,
            resource_type: kind.span,
            name: name.span.start..name.span.start + name.name.len(),
            key: name.key,
        })))
    }
}

/// What stands between two dots of an address.
struct Segment<'a> {
    name: &'a str,
    key: Option<Key>,
    span: Range<usize>,
}

impl Segment<'_> {
    /// The name, if no brackets follow it.
    fn bare(&self) -> Option<&str> {
        if self.name.len() == self.span.len() { Some(self.name) } else { None }
    }
}

struct Segments<'a> {
    text: &'a str,
    /// Where the next one starts.
    at: usize,
}

impl<'a> Segments<'a> {
    fn is_done(&self) -> bool {
        self.at > self.text.len()
    }

    fn next(&mut self) -> Result<Segment<'a>, AddressError> {
        let rest = self.text.get(self.at..).ok_or(AddressError)?;
        let end = rest.find(|c: char| matches!(c, '.' | '[' | ']' | '"') || c.is_whitespace());
        let (name, after) = rest.split_at(end.unwrap_or(rest.len()));
        let (key, after) = match after.strip_prefix('[') {
            Some(inside) => key(inside).ok_or(AddressError)?,
            None => (None, after),
        };
        if name.is_empty() || !(after.is_empty() || after.starts_with('.')) {
            return Err(AddressError);
        }
        let span = self.at..self.text.len() - after.len();
        self.at = span.end + 1;
        Ok(Segment { name, key, span })
    }
}

/// Reads a key from just after its `[`, and returns it with what follows its `]`.
fn key(text: &str) -> Option<(Option<Key>, &str)> {
    if let Some(quoted) = text.strip_prefix('"') {
        let (name, rest) = unquote(quoted)?;
        return Some((Some(Key::Name(name)), rest.strip_prefix(']')?));
    }
    match text.split_once(']')? {
        ("*", rest) => Some((None, rest)),
        (index, _) if index.starts_with('+') => None,
        (index, rest) => Some((Some(Key::Index(index.parse().ok()?)), rest)),
    }
}

/// Reads an HCL string from just after its opening quote.
fn unquote(text: &str) -> Option<(String, &str)> {
    let plain = text.bytes().position(|byte| matches!(byte, b'"' | b'\\' | b'$' | b'%'))?;
    let (mut name, mut chars) = (text[..plain].to_owned(), text[plain..].chars());
    loop {
        name.push(match chars.next()? {
            '"' => return Some((name, chars.as_str())),
            '\\' => match chars.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                literal @ ('"' | '\\') => literal,
                'u' => code_point(&mut chars, 4)?,
                'U' => code_point(&mut chars, 8)?,
                _ => return None,
            },
            sigil @ ('$' | '%') => {
                if chars.as_str().strip_prefix(sigil).is_some_and(|rest| rest.starts_with('{')) {
                    chars.next();
                }
                sigil
            }
            plain => plain,
        });
    }
}

fn code_point(chars: &mut std::str::Chars<'_>, digits: usize) -> Option<char> {
    (0..digits)
        .try_fold(0, |code, _| Some(code << 4 | chars.next()?.to_digit(16)?))?
        .try_into()
        .ok()
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self {
            Self::Index(index) => return write!(f, "[{index}]"),
            Self::Name(name) => name,
        };
        f.write_str("[\"")?;
        // Most keys need no escape, and are written at once.
        let is_plain =
            |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'.');
        let (plain, rest) = name.split_at(name.bytes().take_while(|&byte| is_plain(byte)).count());
        f.write_str(plain)?;
        let mut chars = rest.chars().peekable();
        while let Some(c) = chars.next() {
            match c {
                '\n' | '\r' | '\t' | '"' | '\\' => write!(f, "{}", c.escape_default())?,
                '$' | '%' if chars.peek() == Some(&'{') => write!(f, "{c}{c}")?,
                _ if c.is_control() || (c.is_whitespace() && c != ' ') => {
                    write!(f, "\\u{:04x}", u32::from(c))?;
                }
                _ => f.write_char(c)?,
            }
        }
        f.write_str("\"]")
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.text)
    }
}

impl Serialize for Address {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.text)
    }
}

/// Any string is read, as by [`Address::lenient`].
impl<'de> Deserialize<'de> for Address {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|text| Self::lenient(&text))
    }
}

impl PartialEq for Address {
    fn eq(&self, other: &Self) -> bool {
        self.0.text == other.0.text
    }
}

impl PartialEq<&str> for Address {
    fn eq(&self, text: &&str) -> bool {
        self.as_str() == *text
    }
}

impl Eq for Address {}

impl Hash for Address {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.text.hash(state);
    }
}

impl Ord for Address {
    fn cmp(&self, other: &Self) -> Ordering {
        self.sort_key().cmp(&other.sort_key())
    }
}

impl PartialOrd for Address {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
