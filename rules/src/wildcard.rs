//! Patterns in which `*` is any text and all else is literal.

use std::borrow::Cow;
use std::sync::OnceLock;

use globset::{GlobBuilder, GlobSet};
use serde::Deserialize;

/// The most bytes between the first `*` and the last. Far more would not compile.
const MAX_MIDDLE: usize = 16 << 10;

/// A pattern in which `*` is any text. Brackets, quotes and all else are literal.
///
/// The built-in facts hold thousands, and compiling each would take longer than a whole run. So the
/// ends are compared as plain text, and `globset` is asked only about the order of several parts
/// between them, once a text holds them all.
///
/// ```
/// let queues = tfsift_rules::Wildcard::new("module.*.aws_sqs_queue.*[*]")?;
/// assert!(queues.matches(r#"module.shop.aws_sqs_queue.jobs["a"]"#));
/// # Ok::<(), String>(())
/// ```
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Wildcard {
    pattern: Cow<'static, str>,
    /// Where the first `*` and the last are.
    stars: Option<(usize, usize)>,
    compiled_middle: OnceLock<Option<GlobSet>>,
}

impl Wildcard {
    /// Reads a pattern, and compiles nothing yet.
    ///
    /// # Errors
    ///
    /// If more than 16 KiB lie between its first `*` and its last.
    pub fn new(pattern: impl Into<Cow<'static, str>>) -> Result<Self, String> {
        let pattern = pattern.into();
        let stars = pattern.find('*').and_then(|first| Some((first, pattern.rfind('*')?)));
        if stars.is_some_and(|(first, last)| last - first > MAX_MIDDLE) {
            let limit = MAX_MIDDLE >> 10;
            return Err(format!("this pattern has over {limit} KiB between its stars; shorten it"));
        }
        Ok(Self { pattern, stars, compiled_middle: OnceLock::new() })
    }

    /// Whether the whole of `text` matches.
    #[inline]
    pub fn matches(&self, text: &str) -> bool {
        // Each name in a plan is tried with dozens of patterns, and most differ in the first or the
        // last byte.
        let fits = |pattern: Option<&u8>, text| pattern == text || pattern == Some(&b'*');
        let (pattern, bytes) = (self.pattern.as_bytes(), text.as_bytes());
        fits(pattern.first(), bytes.first())
            && fits(pattern.last(), bytes.last())
            && self.matches_in_full(text)
    }

    fn matches_in_full(&self, text: &str) -> bool {
        let Some((first, last)) = self.stars else { return self.pattern == text };
        let (start, end) = (&self.pattern[..first], &self.pattern[last + 1..]);
        let Some(between) = text.strip_prefix(start).and_then(|rest| rest.strip_suffix(end)) else {
            return false;
        };
        if first == last {
            return true;
        }
        // Of `arn:*:sqs:*:jobs-*`, these are `:sqs:` and `:jobs-`.
        let parts = self.pattern[first..last].split('*').filter(|part| !part.is_empty());
        if !parts.clone().all(|part| between.contains(part)) {
            return false;
        }
        if parts.clone().count() < 2 {
            return true;
        }
        let glob = self.compiled_middle.get_or_init(|| compile(parts));
        glob.as_ref().is_some_and(|glob| glob.is_match(hide_backslashes(between)))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.pattern
    }
}

impl TryFrom<String> for Wildcard {
    type Error = String;

    fn try_from(pattern: String) -> Result<Self, String> {
        Self::new(pattern)
    }
}

/// A set of one glob, because a set gives an error where a single glob would panic.
fn compile<'a>(parts: impl Iterator<Item = &'a str>) -> Option<GlobSet> {
    let literals: Vec<_> = parts.map(|part| globset::escape(&hide_backslashes(part))).collect();
    let glob = GlobBuilder::new(&format!("*{}*", literals.join("*"))).build().ok()?;
    GlobSet::new([glob]).ok()
}

/// `globset` takes a backslash for an escape, or on Windows for a `/`.
fn hide_backslashes(text: &str) -> String {
    text.replace('\\', "\0")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn matches(pattern: &str, text: &str) -> bool {
        Wildcard::new(pattern.to_owned()).unwrap().matches(text)
    }

    #[test]
    fn only_the_star_is_special() {
        for (pattern, text) in [
            ("*", ""),
            ("a***", "a.b"),
            ("*_ids", "x_ids"),
            (r#"a.b["x"]"#, r#"a.b["x"]"#),
            ("module.*.a.*[*]", r#"module.m["x/y"].a.b["{c,d}?"]"#),
            (r#"*["*\"*\"*"#, r#"a.b["say \"hi\""]"#),
        ] {
            assert!(matches(pattern, text), "{pattern} {text}");
        }
        for (pattern, text) in
            [("a", "ab"), ("ab*ba", "aba"), ("*a*b*", "ba"), ("[ab]", "a"), ("*a*?*", "?ab")]
        {
            assert!(!matches(pattern, text), "{pattern} {text}");
        }
    }

    #[test]
    fn the_longest_middle_compiles_and_a_longer_one_is_refused() {
        let count = MAX_MIDDLE / 2;
        assert!(compile(std::iter::repeat_n("?", count)).is_some());
        assert!(Wildcard::new(format!("{}*", "*?".repeat(count))).is_ok());
        assert!(Wildcard::new(format!("{}*", "*?".repeat(count + 1))).is_err());
        assert!(matches(&format!("{}*", "a".repeat(1 << 20)), &"a".repeat(1 << 20)));
    }

    /// Tries every way to share the text among the stars.
    fn matches_by_definition(pattern: &[u8], text: &[u8]) -> bool {
        match pattern {
            [] => text.is_empty(),
            [b'*', rest @ ..] => (0..=text.len()).any(|n| matches_by_definition(rest, &text[n..])),
            [first, rest @ ..] => {
                text.first() == Some(first) && matches_by_definition(rest, &text[1..])
            }
        }
    }

    proptest! {
        #![proptest_config(crate::comparators::testing::seeded(2_000))]

        #[test]
        fn it_agrees_with_the_definition(
            pattern in r"(\*?[é/.\\\[{\n]?){0,5}",
            text in r"[é/.\\\[{\n]{0,12}",
        ) {
            let expected = matches_by_definition(pattern.as_bytes(), text.as_bytes());
            prop_assert_eq!(matches(&pattern, &text), expected);
        }
    }
}
