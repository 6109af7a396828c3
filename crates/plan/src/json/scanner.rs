//! A cursor over JSON text.

use std::borrow::Cow;
use std::ops::Range;

use super::{Fault, JsonError, MAX_DEPTH, skip};

type Result<T = ()> = std::result::Result<T, JsonError>;

/// Checks syntax and depth as it goes. Text that could still become valid fails with
/// [`Fault::End`], so that a caller who has more can try again.
pub(crate) struct Scanner<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self::nested(text, 0)
    }

    /// A scanner for a value that is inside `depth` arrays and objects.
    pub(crate) fn nested(text: &'a str, depth: usize) -> Self {
        Self { text, at: 0, depth }
    }

    /// Runs `read`, which must leave nothing of `text` but white space.
    pub(crate) fn whole<T>(text: &'a str, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut scanner = Self::new(text);
        let value = read(&mut scanner)?;
        if scanner.peek().is_ok() { Err(scanner.fail(Fault::Syntax)) } else { Ok(value) }
    }

    pub(crate) fn position(&self) -> usize {
        self.at
    }

    pub(crate) fn fail(&self, fault: Fault) -> JsonError {
        fault.at(self.at)
    }

    /// Moves past white space and returns the next byte.
    #[inline]
    pub(crate) fn peek(&mut self) -> Result<u8> {
        let token = skip::token(self.text.as_bytes(), self.at);
        self.at = token.map_or(self.text.len(), |(_, at)| at);
        token.map(|(byte, _)| byte)
    }

    /// Calls `member` at the key of each member of an object.
    #[inline]
    pub(crate) fn members(&mut self, member: impl FnMut(&mut Self) -> Result) -> Result {
        self.expect(b'{', "an object")?;
        self.items(b'}', member)
    }

    /// Calls `element` at each element of an array.
    #[inline]
    pub(crate) fn elements(&mut self, element: impl FnMut(&mut Self) -> Result) -> Result {
        self.expect(b'[', "an array")?;
        self.items(b']', element)
    }

    /// Reads a key and its colon.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call costs as much as a short key")]
    pub(crate) fn key(&mut self) -> Result<Cow<'a, str>> {
        let key = self.string()?;
        self.at = skip::punctuation(self.text.as_bytes(), self.at, b':')?;
        Ok(key)
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call costs as much as a short string")]
    pub(crate) fn string(&mut self) -> Result<Cow<'a, str>> {
        self.expect(b'"', "a string")?;
        let (start, escaped) = (self.at, self.skip_string()?);
        if escaped {
            self.unescaped(start).map(Cow::Owned)
        } else {
            Ok(Cow::Borrowed(self.slice(start + 1, self.at - 1)))
        }
    }

    pub(crate) fn strings(&mut self) -> Result<Vec<Cow<'a, str>>> {
        let mut strings = Vec::new();
        self.elements(|json| json.string().map(|string| strings.push(string)))?;
        Ok(strings)
    }

    /// Moves past a string that [`Self::string`] would accept.
    #[inline]
    pub(crate) fn check_string(&mut self) -> Result {
        let (start, escaped) = (self.at, self.skip_string()?);
        if escaped && self.slice(start, self.at).contains(r"\u") {
            self.unescaped(start)?;
        }
        Ok(())
    }

    /// Reads the `null`, `true`, `false` or number that [`Self::peek`] has come to.
    #[inline]
    pub(crate) fn literal(&mut self) -> Result<&'a str> {
        let start = self.at;
        self.at = skip::literal(self.text.as_bytes(), start)?;
        Ok(self.slice(start, self.at))
    }

    /// Moves past a value and returns its text.
    pub(crate) fn raw(&mut self) -> Result<&'a str> {
        self.text_of(Self::skip)
    }

    /// Moves past a value and returns where it lies.
    pub(crate) fn span(&mut self) -> Result<Range<usize>> {
        let length = self.raw()?.len();
        Ok(self.at - length..self.at)
    }

    /// The text of the value that `pass` moves past.
    pub(crate) fn text_of(&mut self, pass: fn(&mut Self) -> Result) -> Result<&'a str> {
        self.peek()?;
        let start = self.at;
        pass(self)?;
        Ok(self.slice(start, self.at))
    }

    /// As [`Self::text_of`], but only compares if the value is the same object as its sibling `twin`.
    pub(crate) fn text_like(
        &mut self,
        twin: Option<&'a str>,
        pass: fn(&mut Self) -> Result,
    ) -> Result<&'a str> {
        self.peek()?;
        let rest = self.slice(self.at, self.text.len());
        let Some(twin) = twin.filter(|twin| twin.ends_with('}') && rest.starts_with(twin)) else {
            return self.text_of(pass);
        };
        self.at += twin.len();
        Ok(twin)
    }

    /// Moves past a value.
    pub(crate) fn skip(&mut self) -> Result {
        self.at = skip::value(self.text.as_bytes(), self.at, self.depth)?;
        Ok(())
    }

    /// Fills `slot` with the value of a member, which may come only once. Null fills it with none.
    pub(crate) fn field<T>(
        &mut self,
        slot: &mut Field<T>,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result {
        if std::mem::replace(&mut slot.seen, true) {
            return Err(self.fail(Fault::RepeatedKey));
        }
        if self.peek()? == b'n' {
            return self.skip();
        }
        slot.value = Some(read(self)?);
        Ok(())
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call costs as much as a short string")]
    fn skip_string(&mut self) -> Result<bool> {
        let (end, escaped) = skip::string(self.text.as_bytes(), self.at)?;
        self.at = end;
        Ok(escaped)
    }

    /// The string from `start` to the cursor. What can still fail is half of a surrogate pair.
    fn unescaped(&self, start: usize) -> Result<String> {
        let mut rest = self.slice(start + 1, self.at - 1);
        let mut text = String::with_capacity(rest.len());
        // Addresses and policies have only the escapes that need no parser.
        while let Some(at) = rest.bytes().position(|byte| byte == b'\\') {
            text.push_str(&rest[..at]);
            match rest.as_bytes().get(at + 1) {
                Some(&sign @ (b'"' | b'\\')) => text.push(sign.into()),
                Some(b'n') => text.push('\n'),
                _ => {
                    let parsed = serde_json::from_str(self.slice(start, self.at));
                    return parsed.map_err(|_| Fault::Syntax.at(start));
                }
            }
            rest = &rest[at + 2..];
        }
        Ok(text + rest)
    }

    #[inline]
    fn items(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> Result) -> Result {
        if self.depth >= MAX_DEPTH {
            return Err(self.fail(Fault::TooDeep));
        }
        (self.at, self.depth) = (self.at + 1, self.depth + 1);
        if self.peek()? != close {
            item(self)?;
            while self.peek()? == b',' {
                self.at += 1;
                item(self)?;
            }
        }
        self.at = skip::punctuation(self.text.as_bytes(), self.at, close)?;
        self.depth -= 1;
        Ok(())
    }

    #[inline]
    fn expect(&mut self, first: u8, what: &'static str) -> Result {
        if self.peek()? == first { Ok(()) } else { Err(self.fail(Fault::Expected(what))) }
    }

    /// Both ends are next to ASCII tokens, and so on character boundaries.
    #[inline]
    fn slice(&self, start: usize, end: usize) -> &'a str {
        self.text.get(start..end).unwrap_or_default()
    }
}

/// A member of an object, for [`Scanner::field`] to fill.
pub(crate) struct Field<T> {
    pub(crate) value: Option<T>,
    seen: bool,
}

impl<T> Default for Field<T> {
    fn default() -> Self {
        Self { value: None, seen: false }
    }
}

impl Field<Cow<'_, str>> {
    /// The text, unless empty: tools that pass a plan through Go structs write absent strings so.
    pub(crate) fn text(&self) -> Option<&str> {
        self.value.as_deref().filter(|text| !text.is_empty())
    }
}
