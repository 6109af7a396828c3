//! From the evaluator's values to a plan's, which the diff compares.

use tfsift_code::functions::json_decode;
use tfsift_code::value::{self as code, Part};
use tfsift_plan::{Data, Value};
use tfsift_rules::Format;

use crate::diff::{Hole, Holes};

pub(super) struct Lowering<'a> {
    /// The address of the object, with which the names of its own holes start.
    address: &'a str,
    pub(super) holes: Holes,
}

impl<'a> Lowering<'a> {
    pub(super) fn new(address: &'a str) -> Self {
        Self { address, holes: Holes::default() }
    }

    pub(super) fn lower(&mut self, value: &code::Value) -> Value {
        let mut lowered: Value = match value.data() {
            code::Data::Null(_) => Value::NULL,
            code::Data::Bool(flag) => Data::Bool(*flag).into(),
            code::Data::Number(number) => Data::Number(number.to_string()).into(),
            code::Data::String(text) => (&**text).into(),
            code::Data::Sequence(_, elements) => {
                Data::List(elements.iter().map(|element| self.lower(element)).collect()).into()
            }
            code::Data::Mapping(_, members) => {
                let members =
                    members.iter().map(|(name, member)| (name.to_string(), self.lower(member)));
                Data::Map(members.collect()).into()
            }
            code::Data::Hole(_) | code::Data::Template(_) => self.hole(value),
        };
        lowered.sensitive = value.is_sensitive();
        lowered
    }

    fn hole(&mut self, value: &code::Value) -> Value {
        let document = structure(value).map(|(format, tree)| (format, self.lower(&tree)));
        let is_own = value.as_hole().is_some_and(|hole| {
            hole.name().strip_prefix(self.address).is_some_and(|rest| rest.starts_with('.'))
        });
        self.holes.add(Hole { name: name(value), is_own, document, forecast: value.clone() })
    }
}

/// Puts what is known of each hole in its place: a document's structure, or else what `text_of` gives.
///
/// A text keeps its hole's label, and so does a marked document.
pub(super) fn spell_out(value: &mut Value, holes: &Holes, text_of: fn(&Hole) -> Option<String>) {
    if let Some(hole) = holes.of(value) {
        if let Some((_, tree)) = &hole.document {
            if value.sensitive {
                value.data = tree.data.clone();
            } else {
                *value = tree.clone();
            }
        } else if hole.is_own {
            // That the provider fills it in is all there is to say.
            value.label = 0;
        } else if let Some(text) = text_of(hole) {
            value.data = Data::String(text);
        }
    }
    for_each_child(value, |child| spell_out(child, holes, text_of));
}

pub(super) fn for_each_child(value: &mut Value, visit: impl FnMut(&mut Value)) {
    match &mut value.data {
        Data::List(elements) => elements.iter_mut().for_each(visit),
        Data::Map(members) => members.values_mut().for_each(visit),
        _ => {}
    }
}

/// The document that a string is, or was encoded from.
pub(super) fn structure(text: &code::Value) -> Option<(Format, code::Value)> {
    let parts = text.parts()?;
    let (format, tree) = match &parts[..] {
        [Part::Encoded(code::Format::Yaml, tree)] => (Format::Yaml, tree.clone()),
        [Part::Encoded(code::Format::Json, tree)] => (Format::Json, tree.clone()),
        _ => (Format::Json, text.encoded_document().or_else(|| json_decode(text))?),
    };
    matches!(tree.data(), code::Data::Sequence(..) | code::Data::Mapping(..))
        .then_some((format, tree))
}

/// A hole's origin, or a string with holes as HCL would write it.
fn name(value: &code::Value) -> String {
    if let Some(hole) = value.as_hole() {
        return hole.name().to_owned();
    }
    let parts = value.parts().unwrap_or_default();
    let pieces = parts.iter().map(|part| match part {
        Part::Text(text) => text.to_string(),
        Part::Hole(hole) => format!("${{{}}}", hole.name()),
        Part::Encoded(_, tree) => {
            let origin = tree.holes().first().map(|hole| hole.name()).unwrap_or_default();
            format!("${{a document with {origin}}}")
        }
    });
    format!("\"{}\"", pieces.collect::<String>())
}
