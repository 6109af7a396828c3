//! Patterns for attribute paths.

use std::fmt;
use std::sync::Arc;

use serde::Deserialize;

use crate::wildcard::Wildcard;

/// The name that a path takes on for a list lying directly in a list.
pub const NESTED_LIST: &str = "[]";

/// One dot-separated part of a path pattern.
#[derive(Clone, Debug)]
pub(crate) enum Segment {
    Name(String),
    /// One name, with `*` for any text.
    Wildcard(Arc<Wildcard>),
    /// `**`: any number of names.
    AnyDepth,
}

/// A path pattern such as `**.env.name`.
#[derive(Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Pattern(pub(crate) Vec<Segment>);

impl Pattern {
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let mut segments = Vec::new();
        let mut rest = if text == "." { None } else { Some(text) };
        while let Some(text) = rest {
            let (segment, tail) = first_segment(text)?;
            segments.push(segment);
            rest = tail;
        }
        Ok(Self(segments))
    }

    /// The pattern `**`.
    pub(crate) fn anywhere() -> Self {
        Self(vec![Segment::AnyDepth])
    }
}

/// The text of the path pattern that matches exactly these names.
pub fn spell_path<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let quote = |name: &str| {
        let is_bare = !name.is_empty() && !name.contains(['.', '*', '[', '"']);
        if is_bare || name == NESTED_LIST { name.to_owned() } else { format!("\"{name}\"") }
    };
    names.into_iter().map(quote).collect::<Vec<_>>().join(".")
}

/// The pattern as it is written, with `?` for a control character.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let segments = self.0.iter().map(|segment| match segment {
            Segment::Name(name) => spell_path([name.as_str()]),
            Segment::Wildcard(pattern) => pattern.as_str().to_owned(),
            Segment::AnyDepth => "**".to_owned(),
        });
        f.write_str(&segments.collect::<Vec<_>>().join(".").replace(char::is_control, "?"))
    }
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text)
    }
}

fn first_segment(text: &str) -> Result<(Segment, Option<&str>), String> {
    if let Some(quoted) = text.strip_prefix('"') {
        let (name, tail) = quoted.split_once('"').ok_or("a quote in this path is never closed")?;
        return match tail.strip_prefix('.') {
            None if !tail.is_empty() => Err("a quoted name must be followed by a dot".to_owned()),
            tail => Ok((Segment::Name(name.to_owned()), tail)),
        };
    }
    let (name, tail) = text.split_once('.').map_or((text, None), |(name, tail)| (name, Some(tail)));
    let segment = match name {
        "" => return Err("this path has an empty name; join names with single dots".to_owned()),
        "**" => Segment::AnyDepth,
        NESTED_LIST => Segment::Name(name.to_owned()),
        _ if name.contains('[') => {
            return Err(
                "a fact's path has no indexes; write `rule.ports` for `rule[0].ports`".into()
            );
        }
        _ if name.contains('*') => Segment::Wildcard(Wildcard::new(name.to_owned())?.into()),
        _ => Segment::Name(name.to_owned()),
    };
    Ok((segment, tail))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spelled_path_parses_back_to_its_names() {
        let names = ["labels", "app.io/name", "a*", NESTED_LIST];
        let Pattern(segments) = Pattern::parse(&spell_path(names)).unwrap();
        let parsed = segments.iter().map(|segment| match segment {
            Segment::Name(name) => name.as_str(),
            _ => "not a name",
        });
        assert_eq!(parsed.collect::<Vec<_>>(), names);
    }

    #[test]
    fn mistakes_are_refused() {
        for text in ["", "a..b", "a.", "rule[0].ports", "\"open", "\"a\"b"] {
            assert!(Pattern::parse(text).is_err(), "{text}");
        }
    }
}
