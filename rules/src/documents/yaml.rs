//! YAML, read from parser events so that tags and the spelling of scalars are kept.
//!
//! A tagged node becomes an object with the tag as its one key, and a stream of several documents
//! an object with the key [`STREAM`].

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use saphyr_parser::{Event, Parser, ScalarStyle, StrInput, Tag};
use tfsift_plan::{Data, Map, Value};

use super::{MAX_DEPTH, named, yaml_scalar};

pub(super) const STREAM: &str = "---";

/// About how many bytes anchors and aliases may copy. A few nested aliases can ask for gigabytes.
const MAX_COPIED: usize = 16 << 20;
/// The same for each byte of the text, so that many small documents cannot add up.
const MAX_COPIED_PER_BYTE: usize = 512;

pub(super) fn parse(text: &str) -> Option<Value> {
    // Parsers disagree on whether these end a line or the text, and a directive picks the version.
    let is_disputed = |c: char| {
        (c.is_control() && !matches!(c, '\t' | '\n' | '\r'))
            || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}')
    };
    if text.contains(is_disputed) || text.lines().any(|line| line.starts_with("%YAML")) {
        return None;
    }

    let events = Parser::new_from_str(text);
    let last_line = text.rsplit(['\n', '\r']).next().unwrap_or_default();
    let is_blank = last_line.trim_ascii().is_empty();
    let open_end = (!last_line.is_empty()).then(|| text.chars().count());
    let allowance = text.len().saturating_mul(MAX_COPIED_PER_BYTE).min(MAX_COPIED);
    let mut reader =
        Reader { events, open_end, is_blank, anchors: FxHashMap::default(), allowance };
    let mut documents = Vec::new();
    loop {
        match reader.next()? {
            Event::StreamEnd => break,
            Event::StreamStart | Event::DocumentStart(_) => {}
            Event::DocumentEnd => reader.anchors.clear(),
            event => documents.push(reader.node(event, 0)?),
        }
    }
    Some(match documents.len() {
        0 | 1 => documents.pop().unwrap_or_default(),
        _ => named(STREAM, Data::List(documents).into()),
    })
}

struct Reader<'a> {
    events: Parser<'a, StrInput<'a>>,
    /// The length in characters of a text whose last line has no line break.
    open_end: Option<usize>,
    /// Whether that last line holds only white space.
    is_blank: bool,
    anchors: FxHashMap<usize, Value>,
    /// How many more bytes may be copied.
    allowance: usize,
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Option<Event<'a>> {
        let (mut event, span) = self.events.next_event()?.ok()?;
        // This parser ends such a block with a line break. libyaml and Go's parsers do not.
        if let Event::Scalar(text, ScalarStyle::Literal | ScalarStyle::Folded, ..) = &mut event
            && self.open_end.is_some_and(|end| span.end.index() >= end)
        {
            // Whether the spaces were indentation or content can no longer be told.
            if self.is_blank {
                return None;
            }
            if text.ends_with('\n') {
                text.to_mut().pop();
            }
        }
        Some(event)
    }

    /// Reads the node that starts with `event`.
    fn node(&mut self, event: Event<'a>, depth: usize) -> Option<Value> {
        if depth > MAX_DEPTH {
            return None;
        }
        let (value, anchor, tag) = match event {
            Event::Alias(anchor) => {
                return copy(self.anchors.get(&anchor)?, depth, &mut self.allowance);
            }
            Event::Scalar(text, style, anchor, tag) => {
                // Under a tag, `~` and `null` may well be two strings.
                let plain = style == ScalarStyle::Plain;
                let value = match yaml_scalar::value(&text, plain) {
                    value if value.is_null() && tag.is_some() => {
                        yaml_scalar::key(&text, plain).as_str().into()
                    }
                    value => value,
                };
                (value, anchor, tag)
            }
            Event::SequenceStart(anchor, tag) => (self.sequence(depth)?, anchor, tag),
            Event::MappingStart(anchor, tag) => (self.mapping(depth)?, anchor, tag),
            _ => return None,
        };
        let value = tagged(value, tag);
        if anchor != 0 {
            self.anchors.insert(anchor, copy(&value, depth, &mut self.allowance)?);
        }
        Some(value)
    }

    fn sequence(&mut self, depth: usize) -> Option<Value> {
        let mut elements = Vec::new();
        loop {
            match self.next()? {
                Event::SequenceEnd => return Some(Data::List(elements).into()),
                event => elements.push(self.node(event, depth + 1)?),
            }
        }
    }

    /// Refuses a mapping in which the order of the keys could matter.
    fn mapping(&mut self, depth: usize) -> Option<Value> {
        let mut members = Vec::new();
        let mut spellings = FxHashSet::default();
        let (mut integers, mut doubtful) = (0_usize, 0_usize);
        loop {
            let (text, plain) = match self.next()? {
                Event::MappingEnd => break,
                Event::Scalar(text, style, _, None) => (text, style == ScalarStyle::Plain),
                _ => return None,
            };
            if plain && text == "<<" {
                // Some parsers let a merge override the keys above it.
                if !members.is_empty() {
                    return None;
                }
            } else if plain && yaml_scalar::is_simple_number(&text) && !text.contains('.') {
                integers += 1;
            } else if plain && !yaml_scalar::is_surely_string(&text) {
                doubtful += 1;
            }
            let event = self.next()?;
            members.push((yaml_scalar::key(&text, plain), self.node(event, depth + 1)?));
            if !spellings.insert(text) {
                return None;
            }
        }
        // `yes` and `on`, or `010` and `8`, are one key to some parsers.
        (doubtful == 0 || doubtful + integers == 1).then(|| Data::Map(Map::from(members)).into())
    }
}

fn tagged(value: Value, tag: Option<Cow<Tag>>) -> Value {
    match tag {
        Some(tag) if tag.handle == "!" => named(&format!("!{}", tag.suffix), value),
        Some(tag) => named(&format!("!<{}{}>", tag.handle, tag.suffix), value),
        None => value,
    }
}

/// Copies `value` to a place at `depth`, within the limits on depth and on bytes copied.
fn copy(value: &Value, depth: usize, allowance: &mut usize) -> Option<Value> {
    fn fits(value: &Value, depth: usize, allowance: &mut usize) -> bool {
        let keys = value.as_map().into_iter().flat_map(Map::keys).map(String::len).sum::<usize>();
        let size = size_of::<Value>() + keys + value.scalar_text().map_or(0, str::len);
        *allowance = allowance.saturating_sub(size);
        depth <= MAX_DEPTH
            && *allowance > 0
            && value.children().all(|child| fits(child, depth + 1, allowance))
    }
    fits(value, depth, allowance).then(|| value.clone())
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;

    use super::*;

    #[test]
    fn layout_comments_and_key_order_mean_nothing() {
        for (a, b) in [
            ("a: 1\nb: [x, z] # note\n", "---\n\"b\":\n- 'x'\n- z\na: 1\n"),
            ("a: |\r\n  one\r\n  two\r\n", "a: \"one\\ntwo\\n\""),
            ("é: |\n  é", "é: é"),
            ("é: |\n  ééé\nb: 1", "b: 1\né: \"ééé\\n\""),
            ("a: |\n  ééééééééé\n# note", "a: \"ééééééééé\\n\""),
            ("a: ~\nb: true", r#"{"a":null,"b":true}"#),
            ("a: &x [1]\nb: *x", "a: [1]\nb: [1]"),
            ("a: !Sub '${b}'", "a: !Sub ${b}"),
            ("a: 1\n---\nb: 2", "---\n{a: 1}\n...\n---\n{b: 2}\n"),
        ] {
            assert_eq!(parse(a).unwrap(), parse(b).unwrap(), "{a}");
        }
    }

    #[test]
    fn meaning_is_kept() {
        for (a, b) in [
            ("a: 1.10", "a: \"1.10\""),
            ("a: 1.10", "a: 1.1"),
            ("a: yes", "a: true"),
            ("a: 010", "a: 10"),
            ("a: 1e3", "a: 1000"),
            ("a: 18446744073709551617", "a: 18446744073709551616"),
            ("a:", "a: ''"),
            ("1: a", "'1': a"),
            ("a: |\n  x\n  z\n", "a: >\n  x\n  z\n"),
            ("a: |\n  x\n", "a: |\n  x"),
            ("a: |+\n  x\n", "a: |+\n  x"),
            ("a: !Ref b", "a: !Sub b"),
            ("a: !Ref b", "a: b"),
            ("a: !Ref b", "a: {'!Ref': b}"),
            ("a: !!str ~", "a: !!str null"),
            ("[a, b]", "[b, a]"),
            ("a\n---\nb", "[a, b]"),
            ("a\n---\nb", "'---': [a, b]"),
            ("a: 1\n---\nb: 2", "a: 1\n---\nb: 3"),
        ] {
            assert_ne!(parse(a).unwrap(), parse(b).unwrap(), "{a}");
        }
    }

    #[test]
    fn doubtful_documents_are_refused() {
        for text in [
            "a: 1\na: 2",
            "1: a\n'1': b",
            "yes: a\non: b",
            "a: 1\n<<: {a: 2}",
            "a: {{ template }}",
            "a: &x [*x]",
            "a: &x 1\n---\nb: *x",
            "a: 1\0b: 2",
            "%YAML 1.1\n---\na: 1",
            "a: [",
        ] {
            assert_eq!(parse(text), None, "{text}");
        }
    }

    #[test]
    fn depth_and_alias_expansion_are_bounded() {
        assert!(parse(&"- ".repeat(MAX_DEPTH)).is_some());
        assert_eq!(parse(&"- ".repeat(100_000)), None);

        let chain = |links: usize, width: usize| {
            (1..=links).fold("k0: &k0 [a]\n".to_owned(), |mut text, n| {
                let aliases = format!("*k{} ,", n - 1).repeat(width);
                writeln!(text, "k{n}: &k{n} [{aliases}]").unwrap();
                text
            })
        };
        assert!(parse(&chain(2, 9)).is_some());
        assert_eq!(parse(&chain(4, 9)), None);
        assert_eq!(parse(&chain(12, 9)), None);
        assert_eq!(parse(&chain(MAX_DEPTH, 1)), None);
    }
}
