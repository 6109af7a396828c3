//! A sliding window over the input, and the walk through containers too large for it.

use std::collections::{HashSet, VecDeque};
use std::io::Read;

use super::chunks::Chunks;
use super::scout::{ASSUMED_DEPTH, Chunk, Find};
use crate::error::{Cause, Error};
use crate::json::{self, Fault, JsonError, MAX_DEPTH, Scanner};
use crate::{SecretSearch, Value};

type Result<T = ()> = std::result::Result<T, Error>;

/// The size at which one entry or line is refused.
const MAX_ENTRY_MIB: usize = 256;

pub(super) struct Window<R> {
    chunks: Chunks<R>,
    /// The scout's finds in `text`, each with its position in the input.
    finds: VecDeque<(u64, Find)>,
    text: String,
    /// The cursor, in `text`.
    at: usize,
    /// How many bytes of input came before `text`.
    dropped: u64,
    /// The start of text that is kept although the cursor is past it.
    held: Option<usize>,
    /// How many arrays and objects the cursor is in.
    depth: usize,
}

impl<R: Read> Window<R> {
    pub(super) fn new(source: R, search: SecretSearch) -> Self {
        let (chunks, finds) = (Chunks::new(source, search), VecDeque::new());
        Self { chunks, finds, text: String::new(), at: 0, dropped: 0, held: None, depth: 0 }
    }

    /// The position of the cursor in the input.
    pub(super) fn offset(&self) -> u64 {
        self.dropped + self.at as u64
    }

    /// The text from the cursor to the end of the window.
    pub(super) fn rest(&self) -> &str {
        self.text.get(self.at..).unwrap_or_default()
    }

    pub(super) fn advance(&mut self, bytes: usize) {
        self.at += bytes;
    }

    /// Keeps the text from the cursor on, until [`Self::release`].
    pub(super) fn hold(&mut self) {
        self.held = Some(self.at);
    }

    /// Stops keeping text, and returns what was kept.
    pub(super) fn release(&mut self) -> Option<&str> {
        self.text.get(self.held.take()?..self.at)
    }

    /// Reads on, and returns whether there was more. What is ahead of the cursor at least
    /// doubles, so parsing an entry again after each call takes linear time in all.
    pub(super) fn grow(&mut self) -> Result<bool> {
        let ahead = self.rest().len();
        if ahead >= MAX_ENTRY_MIB << 20 {
            return Err(Cause::TooLarge(self.offset(), MAX_ENTRY_MIB).into());
        }
        let behind = self.held.unwrap_or(self.at);
        self.text.drain(..behind);
        self.dropped += behind as u64;
        self.at -= behind;
        self.held = self.held.map(|_| 0);
        while self.finds.pop_front_if(|(start, _)| *start < self.dropped).is_some() {}

        let old_length = self.text.len();
        let wanted = old_length + ahead.min((MAX_ENTRY_MIB << 20) - ahead).max(1);
        while self.text.len() < wanted
            && let Some(chunk) = self.chunks.next()
        {
            self.append(chunk);
        }
        if self.text.len() > old_length { Ok(true) } else { self.chunks.end().map(|()| false) }
    }

    fn append(&mut self, Chunk { text, finds }: Chunk) {
        let offset = self.dropped + self.text.len() as u64;
        self.finds.extend(finds.into_iter().map(|(start, find)| (offset + start as u64, find)));
        // A chunk mostly ends between entries, and then the next need not be copied.
        if self.text.is_empty() {
            self.text = text;
        } else {
            self.text.push_str(&text);
        }
    }

    /// What the scout found at the next value. The cursor stays at its start.
    pub(super) fn scouted(&mut self) -> Result<Option<Find>> {
        self.peek()?;
        let offset = self.offset();
        while let Some((start, find)) = self.finds.pop_front_if(|(start, _)| *start <= offset) {
            if start == offset && self.depth <= ASSUMED_DEPTH {
                return Ok(Some(find));
            }
        }
        Ok(None)
    }

    /// Moves past white space and returns the next byte, or nothing at the end of the input.
    pub(super) fn next_byte(&mut self) -> Result<Option<u8>> {
        loop {
            let mut scanner = Scanner::new(self.rest());
            let (next, skipped) = (scanner.peek().ok(), scanner.position());
            self.at += skipped;
            if next.is_some() || !self.grow()? {
                return Ok(next);
            }
        }
    }

    /// Runs `read` at the next value, and again with more text for as long as it fails with
    /// [`Fault::End`]. So it must have no effect until it has scanned the whole value.
    pub(super) fn scan<T>(
        &mut self,
        read: impl FnMut(&mut Scanner<'_>) -> std::result::Result<T, JsonError>,
    ) -> Result<T> {
        let (value, length) = self.look(read)?;
        self.at += length;
        Ok(value)
    }

    /// As [`Self::scan`], but the cursor stays at the start of the value, whose length is returned.
    pub(super) fn look<T>(
        &mut self,
        mut read: impl FnMut(&mut Scanner<'_>) -> std::result::Result<T, JsonError>,
    ) -> Result<(T, usize)> {
        self.peek()?;
        loop {
            let mut scanner = Scanner::nested(self.rest(), self.depth);
            let error = match (read(&mut scanner), scanner.position()) {
                // A number may go on past the window, and none ends a document.
                (Ok(_), length) if self.is_open_number(length) => Fault::End.at(length),
                (Ok(value), length) => return Ok((value, length)),
                (Err(error), _) if error.fault == Fault::End => error,
                // It may come from a second look at a part of the value, with offsets of its own.
                (Err(error), reached) => error.fault.at(error.offset.max(reached)),
            };
            if error.fault != Fault::End || !self.grow()? {
                return Err(Error::at(self.offset() + error.offset as u64, error.fault));
            }
        }
    }

    /// Builds the next value.
    pub(super) fn value(&mut self) -> Result<Value> {
        self.scan(json::build)
    }

    /// Moves past the next value, holding no more of it than its longest string.
    pub(super) fn skip(&mut self) -> Result {
        if let Some(Find { length, .. }) = self.scouted()? {
            self.at += length;
            return Ok(());
        }
        match self.peek()? {
            // If there are finds ahead, going down to them is quicker.
            b'{' | b'[' if self.finds.is_empty() && self.skip_within_window() => Ok(()),
            b'{' => self.sequence(b'{', b'}', |window| window.key().and_then(|_| window.skip())),
            b'[' => self.sequence(b'[', b']', Self::skip),
            _ => self.scan(|json| json.raw().map(drop)),
        }
    }

    /// Calls `member` at the value of each member of an object. Null counts as empty.
    pub(super) fn members(&mut self, mut member: impl FnMut(&mut Self, &str) -> Result) -> Result {
        let mut seen = HashSet::new();
        self.sequence(b'{', b'}', |window| {
            let key = window.key()?;
            if seen.contains(&key) {
                return Err(window.fail(Fault::RepeatedKey));
            }
            member(window, &key)?;
            seen.insert(key);
            Ok(())
        })
    }

    /// Calls `element` at each element of an array. Null counts as empty.
    pub(super) fn elements(&mut self, element: impl FnMut(&mut Self) -> Result) -> Result {
        self.sequence(b'[', b']', element)
    }

    /// Moves past white space and returns the next byte, which must exist.
    pub(super) fn peek(&mut self) -> Result<u8> {
        self.next_byte()?.ok_or_else(|| self.fail(Fault::End))
    }

    pub(super) fn fail(&self, fault: Fault) -> Error {
        Error::at(self.offset(), fault)
    }

    fn is_open_number(&self, length: usize) -> bool {
        length == self.rest().len() && self.rest().ends_with(|c: char| c.is_ascii_digit())
    }

    fn skip_within_window(&mut self) -> bool {
        let mut scanner = Scanner::nested(self.rest(), self.depth);
        let length = scanner.skip().map(|()| scanner.position());
        length.map(|length| self.at += length).is_ok()
    }

    fn key(&mut self) -> Result<String> {
        self.scan(|scanner| Ok(scanner.key()?.into_owned()))
    }

    fn sequence(
        &mut self,
        open: u8,
        close: u8,
        mut item: impl FnMut(&mut Self) -> Result,
    ) -> Result {
        match self.peek()? {
            b'n' => return self.skip(),
            _ if self.depth >= MAX_DEPTH => return Err(self.fail(Fault::TooDeep)),
            byte if byte == open => self.at += 1,
            _ if open == b'{' => return Err(self.fail(Fault::Expected("an object"))),
            _ => return Err(self.fail(Fault::Expected("an array"))),
        }
        self.depth += 1;
        if self.peek()? != close {
            item(self)?;
            while self.peek()? == b',' {
                self.at += 1;
                item(self)?;
            }
        }
        self.depth -= 1;
        if self.peek()? != close {
            return Err(self.fail(Fault::Syntax));
        }
        self.at += 1;
        Ok(())
    }
}
