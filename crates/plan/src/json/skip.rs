//! Finds where a value ends, checking its syntax. Most of the time spent on a plan is spent here.
//!
//! Each function takes the position where its item starts, and returns the one after its end.

use super::{Fault, JsonError, MAX_DEPTH};

type Result<T = usize> = std::result::Result<T, JsonError>;

/// Skips a value that is inside `outer` arrays and objects.
pub(super) fn value(bytes: &[u8], mut at: usize, outer: usize) -> Result {
    // The brackets that will close the containers opened here.
    let mut closers = [0; MAX_DEPTH];
    let mut depth = outer;
    loop {
        let first;
        (first, at) = token(bytes, at)?;
        match first {
            b'"' => at = string(bytes, at)?.0,
            b'n' => at = word(bytes, at, *b"null")?,
            b't' => at = word(bytes, at, *b"true")?,
            b'f' => at = word(bytes, at, *b"false")?,
            b'{' | b'[' => {
                let closer = if first == b'{' { b'}' } else { b']' };
                *closers.get_mut(depth).ok_or(Fault::TooDeep.at(at))? = closer;
                let next;
                (next, at) = token(bytes, at + 1)?;
                if next != closer {
                    depth += 1;
                    at = if first == b'{' { key(bytes, at)? } else { at };
                    continue;
                }
                at += 1;
            }
            _ => at = number(bytes, at)?,
        }
        // A value has ended: close containers until one goes on.
        loop {
            if depth == outer {
                return Ok(at);
            }
            let closer = closers.get(depth - 1).copied();
            let next;
            (next, at) = token(bytes, at)?;
            if next == b',' {
                at = if closer == Some(b'}') { key(bytes, at + 1)? } else { at + 1 };
                break;
            }
            if Some(next) != closer {
                return Err(unexpected(bytes, at));
            }
            (at, depth) = (at + 1, depth - 1);
        }
    }
}

/// Returns the next byte that is not white space, and its own position.
#[inline]
pub(super) fn token(bytes: &[u8], mut at: usize) -> Result<(u8, usize)> {
    loop {
        match bytes.get(at) {
            Some(&byte) if byte > b' ' => return Ok((byte, at)),
            Some(b' ' | b'\n' | b'\r' | b'\t') => at += 1,
            Some(&byte) => return Ok((byte, at)),
            None => return Err(Fault::End.at(at)),
        }
    }
}

/// Skips white space and then `wanted`.
#[inline]
pub(super) fn punctuation(bytes: &[u8], at: usize, wanted: u8) -> Result {
    let (found, at) = token(bytes, at)?;
    if found == wanted { Ok(at + 1) } else { Err(Fault::Syntax.at(at)) }
}

/// Skips a string, and also returns whether it has escapes.
#[inline(always)]
#[expect(clippy::inline_always, reason = "a call costs as much as a short string")]
pub(super) fn string(bytes: &[u8], at: usize) -> Result<(usize, bool)> {
    let mut at = punctuation(bytes, at, b'"')?;
    let mut escaped = false;
    loop {
        at = plain_run(bytes, at);
        if bytes.get(at) == Some(&b'"') {
            return Ok((at + 1, escaped));
        }
        // A document within a string is full of these.
        let is_quote = bytes.get(at..at + 2) == Some(br#"\""#);
        (at, escaped) = (if is_quote { at + 2 } else { escape(bytes, at)? }, true);
    }
}

#[inline(always)]
#[expect(clippy::inline_always, reason = "a call costs as much as a short key")]
fn key(bytes: &[u8], at: usize) -> Result {
    punctuation(bytes, string(bytes, at)?.0, b':')
}

fn escape(bytes: &[u8], at: usize) -> Result {
    let at = one(bytes, at, |byte| byte == b'\\')?;
    if bytes.get(at) == Some(&b'u') {
        (0..4).try_fold(at + 1, |at, _| one(bytes, at, |byte| byte.is_ascii_hexdigit()))
    } else {
        one(bytes, at, |byte| {
            matches!(byte, b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't')
        })
    }
}

/// Skips to the first quote, backslash or control character.
///
/// Most of a plan is short strings, for which eight bytes at a time beats both a loop over bytes
/// and a call into `memchr`.
#[inline]
fn plain_run(bytes: &[u8], mut at: usize) -> usize {
    const EACH_BYTE: u64 = u64::MAX / 0xff;
    // Sets the top bit of the first ASCII byte under `limit`, and of no ASCII byte before it.
    let under = |word: u64, limit: u64| word.wrapping_sub(EACH_BYTE * limit);

    while let Some(word) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
        let word = u64::from_le_bytes(*word);
        // Flipping bit 1 turns a quote into 0x20, just above the control characters.
        let stops = under(word ^ (EACH_BYTE * 2), 0x21) | under(word ^ (EACH_BYTE * 0x5c), 1);
        let stops = stops & !word & (EACH_BYTE << 7);
        if stops != 0 {
            return at + stops.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    while bytes.get(at).is_some_and(|byte| !matches!(byte, ..0x20 | b'"' | b'\\')) {
        at += 1;
    }
    at
}

/// Skips `null`, `true`, `false` or a number.
#[inline]
pub(super) fn literal(bytes: &[u8], at: usize) -> Result {
    match bytes.get(at) {
        Some(b'n') => word(bytes, at, *b"null"),
        Some(b't') => word(bytes, at, *b"true"),
        Some(b'f') => word(bytes, at, *b"false"),
        _ => number(bytes, at),
    }
}

#[inline]
fn word<const N: usize>(bytes: &[u8], at: usize, word: [u8; N]) -> Result {
    if bytes.get(at..).and_then(<[u8]>::first_chunk) == Some(&word) {
        return Ok(at + N);
    }
    word.into_iter().try_fold(at, |at, letter| one(bytes, at, |byte| byte == letter))
}

fn number(bytes: &[u8], mut at: usize) -> Result {
    let is = |at, any_of: &[u8]| bytes.get(at).is_some_and(|byte| any_of.contains(byte));
    at += usize::from(is(at, b"-"));
    at = if is(at, b"0") { at + 1 } else { digits(bytes, at)? };
    if is(at, b".") {
        at = digits(bytes, at + 1)?;
    }
    if is(at, b"eE") {
        at = digits(bytes, at + 1 + usize::from(is(at + 1, b"+-")))?;
    }
    Ok(at)
}

fn digits(bytes: &[u8], at: usize) -> Result {
    let mut at = one(bytes, at, |byte| byte.is_ascii_digit())?;
    while bytes.get(at).is_some_and(u8::is_ascii_digit) {
        at += 1;
    }
    Ok(at)
}

#[inline]
fn one(bytes: &[u8], at: usize, wanted: impl Fn(u8) -> bool) -> Result {
    if bytes.get(at).copied().is_some_and(wanted) { Ok(at + 1) } else { Err(unexpected(bytes, at)) }
}

#[cold]
fn unexpected(bytes: &[u8], at: usize) -> JsonError {
    if at < bytes.len() { Fault::Syntax.at(at) } else { Fault::End.at(at) }
}
