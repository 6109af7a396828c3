//! Two forecasts as plain values, with a text such as `‹aws_kms_key.main.arn›` for each hole.
//!
//! One hole gets one text in both, so the ordinary diff sees where they agree.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use tfsift_code::value::{self as code, Format, Hole, Part, SequenceKind};
use tfsift_plan::{Data, Value};

use crate::ceiling::to_json;

const OPENING: char = '‹';
const CLOSING: char = '›';

/// What a hole is computed from. `None` for a call of the clock or of the random generator.
type Origin = Option<[u8; 16]>;

pub(super) struct StandIns<'a> {
    /// The object's address, with which the names of its own holes start.
    address: &'a str,
    /// Holes share a name where only a known argument differs: `substr(a.id, 0, 4)`, `substr(a.id, 0, 5)`.
    namesakes: FxHashMap<String, FxHashMap<Origin, usize>>,
    /// The texts used on each side.
    used: [BTreeSet<String>; 2],
    /// How many sets of unknown order each side has. As plain values they look like lists.
    open_sets: [usize; 2],
    is_ambiguous: bool,
}

impl<'a> StandIns<'a> {
    pub(super) fn new(address: &'a str) -> Self {
        Self {
            address,
            namesakes: FxHashMap::default(),
            used: Default::default(),
            open_sets: [0; 2],
            is_ambiguous: false,
        }
    }

    /// Whether the two values are the same if the diff finds only noise between them.
    pub(super) fn can_prove(&self) -> bool {
        !self.is_ambiguous && self.used[0] == self.used[1] && self.open_sets[0] == self.open_sets[1]
    }

    /// `side` is 0 for the earlier plan and 1 for the later.
    pub(super) fn lower(&mut self, side: usize, value: &code::Value) -> Value {
        let mut lowered: Value = match value.data() {
            code::Data::Null(_) => Value::NULL,
            code::Data::Bool(flag) => Data::Bool(*flag).into(),
            code::Data::Number(number) => Data::Number(number.to_string()).into(),
            code::Data::String(text) => self.known(text).into(),
            code::Data::Sequence(kind, elements) => {
                self.open_sets[side] += usize::from(matches!(kind, SequenceKind::OpenSet(_)));
                Data::List(elements.iter().map(|element| self.lower(side, element)).collect())
                    .into()
            }
            code::Data::Mapping(_, members) => {
                let members = members
                    .iter()
                    .map(|(name, member)| (name.to_string(), self.lower(side, member)));
                Data::Map(members.collect()).into()
            }
            code::Data::Hole(hole) if self.is_left_to_provider(hole) => Data::Unknown.into(),
            code::Data::Hole(hole) => Data::String(self.hole(side, hole)).into(),
            code::Data::Template(parts) => {
                let text = parts.iter().map(|part| self.part(side, part)).collect();
                return with_mark(Data::String(text).into(), value.contains_sensitive());
            }
        };
        lowered.sensitive = value.is_sensitive();
        lowered
    }

    fn part(&mut self, side: usize, part: &Part) -> String {
        match part {
            Part::Text(text) => self.known(text).to_owned(),
            Part::Hole(hole) => self.hole(side, hole),
            Part::Encoded(Format::Json, tree) => to_json(&self.lower(side, tree)).to_string(),
            Part::Encoded(Format::Yaml, tree) => {
                format!("---\n{}", to_json(&self.lower(side, tree)))
            }
        }
    }

    fn known<'t>(&mut self, text: &'t str) -> &'t str {
        self.is_ambiguous |= text.contains(OPENING);
        text
    }

    fn is_left_to_provider(&self, hole: &Hole) -> bool {
        hole.identity().portable().is_some()
            && hole.name().strip_prefix(self.address).is_some_and(|rest| rest.starts_with('.'))
    }

    fn hole(&mut self, side: usize, hole: &Hole) -> String {
        // A double quote would break the JSON text that a hole may stand in.
        let mut name = hole.name().replace('"', "'");
        let origin = hole.identity().portable();
        if origin.is_some() || hole.is_call_without_input() {
            let numbers = self.namesakes.entry(name.to_lowercase()).or_default();
            let next = numbers.len() + 1;
            let number = *numbers.entry(origin).or_insert(next);
            if number > 1 {
                name = format!("{name}, form {number}");
            }
        } else {
            self.is_ambiguous = true;
        }
        self.used[side].insert(name.clone());
        format!("{OPENING}{name}{CLOSING}")
    }
}

fn with_mark(value: Value, is_sensitive: bool) -> Value {
    if is_sensitive { value.marked() } else { value }
}
