//! Terraform's own text is the ceiling: a string that `terraform show` leaves out is not shown.
//!
//! People rely on that text, often without knowing: a secret that is never marked stays out of
//! their logs for as long as it does not change.

mod open_parts;
mod pairing;
mod printed;

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use tfsift_plan::{Data, Sides, Step, Value};
use tfsift_rules::{Cursor, TypeFacts};

pub(crate) use self::open_parts::OpenParts;
pub(crate) use self::printed::Printed;
use self::printed::{json_in, visit_leaves};
use crate::diff::{Difference, Holes, is_identity};
use crate::report::{DifferenceKind as Kind, Placeholder};

/// The strings in one entry's differences that are above the ceiling.
#[derive(Default)]
pub(crate) struct Ceiling {
    hidden: FxHashSet<String>,
    /// Those that Terraform masks, where it merely leaves out the others.
    masked: FxHashSet<String>,
    /// Whether the key that names an element is shown all the same.
    spares_names: bool,
}

impl Ceiling {
    /// For a planned change.
    pub(crate) fn of_change(differences: &[Difference], sides: &Sides, facts: &TypeFacts) -> Self {
        Self::of_forecast(differences, &[sides], facts, Holes::NONE)
    }

    /// For a change with forecasts: what is printed for the plan as it is, or would be if the
    /// forecasts were in it.
    pub(crate) fn of_forecast(
        differences: &[Difference],
        versions: &[&Sides],
        facts: &TypeFacts,
        holes: &Holes,
    ) -> Self {
        let (doubtful, mut printed) = printed_for(differences, versions, facts);
        for document in holes.documents() {
            printed.add_change(&Value::NULL, document, &Cursor::default());
        }
        Self { spares_names: true, ..Self::above(&printed, doubtful, |_| false) }
    }

    /// For drift, of which Terraform prints little or nothing.
    pub(crate) fn of_drift(differences: &[Difference], printed: &Printed) -> Self {
        Self::above(printed, differences, is_identifier)
    }

    fn above<'d>(
        printed: &Printed,
        differences: impl IntoIterator<Item = &'d Difference>,
        is_public: fn(&str) -> bool,
    ) -> Self {
        let mut ceiling = Self::default();
        for difference in differences {
            // Terraform prints YAML and XML as text, with every line.
            let mut documents = difference.enclosure.documents();
            if documents.any(|opened| opened.texts.iter().all(|text| printed.contains(text))) {
                continue;
            }
            for value in shown_values(difference) {
                visit_leaves(value, &mut |text| {
                    if printed.is_opposite_a_mark(text) {
                        ceiling.masked.insert(text.to_owned());
                    } else if !text.is_empty() && !printed.contains(text) && !is_public(text) {
                        ceiling.hidden.insert(text.to_owned());
                    }
                });
            }
        }
        ceiling
    }

    /// `value`, which lies at `path`, with a placeholder for each string above the ceiling.
    pub(crate) fn lower<'v>(&self, path: &[Step], value: &'v Value) -> Cow<'v, Value> {
        if self.hidden.is_empty() && self.masked.is_empty() {
            return Cow::Borrowed(value);
        }
        let mut lowered = value.clone();
        self.lower_member(path.last().and_then(Step::key), &mut lowered);
        Cow::Owned(lowered)
    }

    fn lower_member(&self, name: Option<&str>, value: &mut Value) {
        if let Some(document) = json_in(value) {
            let mut lowered = document.clone();
            self.lower_member(None, &mut lowered);
            if lowered != document {
                value.data = Data::String(to_json(&lowered).to_string());
            }
            return;
        }
        match &mut value.data {
            Data::String(text) if self.masked.contains(text) => {
                Placeholder::Sensitive.as_str().clone_into(text);
            }
            Data::String(_) if self.spares_names && name.is_some_and(is_identity) => {}
            Data::String(text) if self.hidden.contains(text) => {
                Placeholder::Hidden.as_str().clone_into(text);
            }
            Data::List(elements) => elements.iter_mut().for_each(|v| self.lower_member(None, v)),
            Data::Map(members) => {
                for (name, member) in members {
                    self.lower_member(Some(name), member);
                }
            }
            _ => {}
        }
    }
}

impl Printed {
    /// Adds what is printed for one top-level attribute.
    pub(crate) fn add_attribute(&mut self, name: &str, sides: &Sides, facts: &TypeFacts) {
        let [before, after] =
            [&sides.before, &sides.after].map(|side| side.get(name).unwrap_or(&Value::NULL));
        self.add_change(before, after, &facts.cursor().step(name));
    }
}

/// The differences that may show more than Terraform does, and what it prints for their attributes.
fn printed_for<'d>(
    differences: &'d [Difference],
    versions: &[&Sides],
    facts: &TypeFacts,
) -> (Vec<&'d Difference>, Printed) {
    let doubtful: Vec<_> = differences.iter().filter(|difference| may_exceed(difference)).collect();
    let attributes: FxHashSet<_> =
        doubtful.iter().filter_map(|difference| difference.attribute()).collect();
    let mut printed = Printed::default();
    for name in attributes {
        for sides in versions {
            printed.add_attribute(name, sides, facts);
        }
    }
    (doubtful, printed)
}

/// Outside lists, tfsift and Terraform compare the same two plain values, and both print them.
fn may_exceed(difference: &Difference) -> bool {
    let is_in_list = difference.path.iter().any(|step| matches!(step, Step::Index(_)));
    let has_lists = difference.sides() == [None, None];
    let mut values = shown_values(difference).peekable();
    let is_plain = |value: &Value| {
        value.children().next().is_none()
            && !value.as_str().is_some_and(|text| text.trim_start().starts_with(['{', '[']))
    };
    values.peek().is_some()
        && (is_in_list || has_lists || !difference.sequence().is_empty() || !values.all(is_plain))
}

fn shown_values(difference: &Difference) -> impl Iterator<Item = &Value> {
    let sides = difference.sides().into_iter().flatten();
    let sides = sides.filter(|_| difference.kind() != Kind::Order);
    let sequence = difference.sequence().iter().map(|(_, element)| element);
    sides.chain(difference.added()).chain(difference.removed()).chain(sequence)
}

/// An ARN, or the path of an Azure or Google resource.
fn is_identifier(text: &str) -> bool {
    ["arn:", "/subscriptions/", "projects/"].iter().any(|start| text.starts_with(start))
        && !text.contains(char::is_whitespace)
}

pub(crate) fn to_json(value: &Value) -> serde_json::Value {
    match &value.data {
        Data::Null | Data::Unknown => serde_json::Value::Null,
        Data::Bool(flag) => (*flag).into(),
        Data::Number(number) => {
            number.parse().map_or_else(|_| number.as_str().into(), serde_json::Value::Number)
        }
        Data::String(text) => text.as_str().into(),
        Data::List(elements) => elements.iter().map(to_json).collect(),
        Data::Map(members) => members.iter().map(|(name, v)| (name.clone(), to_json(v))).collect(),
    }
}
