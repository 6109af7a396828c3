//! The input as chunks of text, each scouted before it is needed.

use std::io::Read;

use super::scout::{self, Chunk};
use crate::SecretSearch;
use crate::error::{Cause, Error};
use crate::helper::Helper;

/// How much is read at once: far more than an entry, and small enough to stay in the CPU's cache.
const CHUNK: usize = 128 << 10;

/// How many chunks are read ahead, so that a second thread has time to scout them.
const AHEAD: usize = 6;

pub(super) struct Chunks<R> {
    source: R,
    /// What was read and belongs to the next chunk.
    carried: Vec<u8>,
    /// How many bytes are in the chunks so far.
    length: u64,
    /// Why no more can be read.
    end: Option<Result<(), Error>>,
    scouted: Helper<Chunk>,
}

impl<R: Read> Chunks<R> {
    pub(super) fn new(source: R, search: SecretSearch) -> Self {
        let scouted = Helper::new(move |text| scout::read(text, search));
        Self { source, carried: Vec::new(), length: 0, end: None, scouted }
    }

    /// The next chunk, which is not empty. After the last, [`Self::end`] says why it was.
    pub(super) fn next(&mut self) -> Option<Chunk> {
        // Most plans have no second one, and need no thread.
        if self.length == 0 {
            return self.read().map(|text| Chunk { text, finds: Vec::new() });
        }
        while self.scouted.pending() < AHEAD
            && let Some(text) = self.read()
        {
            self.scouted.push(text);
        }
        self.scouted.pop()
    }

    /// A fault is told only once the text before it is used up, which may tell more.
    pub(super) fn end(&mut self) -> Result<(), Error> {
        self.end.replace(Ok(())).unwrap_or(Ok(()))
    }

    fn read(&mut self) -> Option<String> {
        if self.end.is_some() {
            return None;
        }
        let mut bytes = Vec::with_capacity(CHUNK);
        bytes.append(&mut self.carried);
        match self.source.by_ref().take((CHUNK - bytes.len()) as u64).read_to_end(&mut bytes) {
            Err(error) => self.end = Some(Err(Cause::Io(error).into())),
            Ok(_) if bytes.len() < CHUNK => self.end = Some(Ok(())),
            Ok(_) => self.carried = bytes.split_off(good_end(&bytes)),
        }
        let text = String::from_utf8(bytes).unwrap_or_else(|error| {
            let (fault, mut bytes) = (error.utf8_error(), error.into_bytes());
            let offset = self.length + fault.valid_up_to() as u64;
            match (&self.end, fault.error_len()) {
                (Some(Err(_)), None) => {}
                (Some(Ok(())), None) => self.end = Some(Err(Cause::Truncated(offset).into())),
                _ => self.end = Some(Err(Cause::Encoding(offset).into())),
            }
            bytes.truncate(fault.valid_up_to());
            String::from_utf8(bytes).unwrap_or_default()
        });
        self.length += text.len() as u64;
        if text.is_empty() { None } else { Some(text) }
    }
}

/// Where to cut a full chunk: before its last entry, or at least before its last character. Either
/// may be incomplete.
fn good_end(bytes: &[u8]) -> usize {
    /// Far more than most entries, and than any character.
    const TAIL: usize = 16 << 10;
    let start = bytes.len() - TAIL;
    let tail = &bytes[start..];
    let starts_character = |byte: &u8| byte & 0xc0 != 0x80;
    let end = scout::last_start(tail).or_else(|| tail.iter().rposition(starts_character));
    start + end.unwrap_or(TAIL)
}
