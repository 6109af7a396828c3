//! Keeps text from a plan from giving orders to a CI runner.

use std::io::{self, Write};

/// What opens a command anywhere in a line when `[` follows: GitHub's old form, and Azure's.
const OPENERS: [&[u8]; 2] = [b"##", b"##vso"];

/// A writer through which no workflow command passes.
///
/// A runner obeys `::name` after white space at the start of a line, and `##[name]` anywhere. The
/// character that completes either is written as a `\u` escape. That means the same in a string
/// of JSON or HCL, so JSON stays valid and equal.
///
/// ```
/// use std::io::Write;
///
/// let mut log = Vec::new();
/// write!(tfsift_report::Inert::new(&mut log), "  ::error::a ##[error]b")?;
/// assert_eq!(log, br"  :\u003aerror::a ##\u005berror]b");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Inert<W> {
    out: W,
    so_far: SoFar,
    /// Whether a colour code is under way. A log shows none, so it separates nothing.
    is_in_color: bool,
    latest: [u8; 5],
}

/// What the line holds so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SoFar {
    Blank,
    Colon,
    Text,
}

impl<W: Write> Inert<W> {
    /// Writes to `out`, which is at the start of a line.
    pub fn new(out: W) -> Self {
        Self { out, so_far: SoFar::Blank, is_in_color: false, latest: [0; 5] }
    }

    /// Takes in the next byte, and says whether it would complete a command's opening.
    fn completes(&mut self, byte: u8) -> bool {
        let is_color =
            byte == 0x1b || (self.is_in_color && matches!(byte, b'[' | b';' | b'0'..=b'9' | b'm'));
        self.is_in_color = is_color && byte != b'm';
        if is_color {
            return false;
        }
        let completes = match byte {
            b':' => self.so_far == SoFar::Colon,
            b'[' => OPENERS.iter().any(|opener| self.latest.ends_with(opener)),
            _ => false,
        };
        self.so_far = match (self.so_far, byte) {
            (_, b'\n' | b'\r') => SoFar::Blank,
            (SoFar::Blank, b':') => SoFar::Colon,
            // Any byte beyond ASCII may be part of a white space.
            (SoFar::Blank, _) if !byte.is_ascii_graphic() => SoFar::Blank,
            _ => SoFar::Text,
        };
        let [_, second, third, fourth, fifth] = self.latest;
        self.latest = [second, third, fourth, fifth, byte];
        completes
    }
}

impl<W: Write> Write for Inert<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut written = 0;
        for (at, &byte) in bytes.iter().enumerate() {
            if self.completes(byte) {
                self.out.write_all(&bytes[written..at])?;
                write!(self.out, "\\u{byte:04x}")?;
                written = at + 1;
            }
        }
        self.out.write_all(&bytes[written..])?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// `text` as [`Inert`] writes it.
pub(crate) fn inert(text: &str) -> String {
    let mut bytes = Vec::with_capacity(text.len());
    // A vector takes every write, and only ASCII is replaced.
    let _ = Inert::new(&mut bytes).write_all(text.as_bytes());
    String::from_utf8(bytes).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn breaks_every_opening() {
        for (text, broken) in [
            ("::a::", r":\u003aa::"),
            ("x\r\t\u{a0}::a", "x\r\t\u{a0}:\\u003aa"),
            ("\x1b[2m ::a", "\x1b[2m :\\u003aa"),
            ("x ###[a] ##vso[b]", r"x ###\u005ba] ##vso\u005bb]"),
        ] {
            assert_eq!(inert(text), broken);
            assert_eq!(inert(broken), broken);
        }
    }

    #[test]
    fn keeps_what_opens_nothing() {
        let text = "\"arn:aws:s3:::b\"\n+ ::/0\n: : #[a] ## [b] ##\x1b[0m é";
        assert_eq!(inert(text), text);
    }

    #[test]
    fn sees_an_opening_that_is_split_between_writes() {
        let mut bytes = Vec::new();
        let mut out = Inert::new(&mut bytes);
        b"::##[".chunks(1).for_each(|byte| out.write_all(byte).unwrap());
        assert_eq!(bytes, br":\u003a##\u005b");
    }
}
