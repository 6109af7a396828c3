//! Reads the entries within a chunk before it is known what surrounds them.
//!
//! That is most of the work on a large plan, and so another thread can share it. The scout only
//! guesses where an entry starts. The reader uses a find if it comes to that very byte and wants that
//! kind of entry there, and else reads the text itself. So a wrong guess costs only time, and every
//! error is the reader's.

use memchr::{memchr, memmem};

use super::digest::Digest;
use super::object::StateObject;
use crate::json::Scanner;
use crate::{MAX_DEPTH, SecretSearch};

/// How Terraform starts a change, and a resource in a state.
const START: &[u8] = br#"{"address":"#;

/// How many arrays and objects an entry is taken to be in. Its find holds for any fewer too.
pub(super) const ASSUMED_DEPTH: usize = MAX_DEPTH / 2;

pub(super) struct Chunk {
    pub(super) text: String,
    /// Each with where it starts, in order.
    pub(super) finds: Vec<(usize, Find)>,
}

/// A valid JSON object, and what it says.
pub(super) struct Find {
    pub(super) length: usize,
    pub(super) entry: Entry,
}

pub(super) enum Entry {
    Change(Box<Digest>),
    Object(StateObject),
}

pub(super) fn read(text: String, search: SecretSearch) -> Chunk {
    let starts = memmem::Finder::new(START);
    let (mut finds, mut at) = (Vec::new(), 0);
    while let Some(distance) = starts.find(&text.as_bytes()[at..]) {
        let start = at + distance;
        let rest = &text[start..];
        // The key before the next brace tells what kind of entry this is.
        let Some(brace) = memchr(b'{', &rest.as_bytes()[1..]) else { break };
        let (head, mut json) = (&rest[..=brace], Scanner::nested(rest, ASSUMED_DEPTH));
        let entry = if head.ends_with(r#""change":"#) {
            Digest::scan(&mut json, search).map(|digest| Entry::Change(Box::new(digest)))
        } else if head.ends_with(r#""values":"#) {
            StateObject::scan(&mut json).map(Entry::Object)
        } else {
            at = start + head.len();
            continue;
        };
        let length = json.position();
        at = match entry {
            Ok(entry) => {
                finds.push((start, Find { length, entry }));
                start + length
            }
            // Trying each start within what has failed could take quadratic time.
            Err(error) => text.len().min(start + error.offset.max(length).max(1)),
        };
    }
    Chunk { text, finds }
}

/// Where the last entry in `bytes` seems to start.
pub(super) fn last_start(bytes: &[u8]) -> Option<usize> {
    memmem::find_iter(bytes, START).last()
}
