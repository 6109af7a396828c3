//! What a forecast knows of the values that stay unknown.

use tfsift_code::value as code;
use tfsift_plan::{Data, Value};
use tfsift_rules::Format;

/// The holes in the forecasts for one entry. Each unknown value holds its hole's number as its label.
#[derive(Default)]
pub(crate) struct Holes(Vec<Hole>);

pub(crate) struct Hole {
    /// Where it comes from: `aws_kms_key.a.arn`, or `"${aws_s3_bucket.b.arn}/*"` within a string.
    pub(crate) name: String,
    /// Whether it is the object's own attribute, which its provider fills in.
    pub(crate) is_own: bool,
    /// For a string that is JSON or YAML with holes in it, its structure.
    pub(crate) document: Option<(Format, Value)>,
    pub(crate) forecast: code::Value,
}

impl Holes {
    pub(crate) const NONE: &'static Self = &Self(Vec::new());

    /// The unknown value that stands for `hole`.
    pub(crate) fn add(&mut self, hole: Hole) -> Value {
        self.0.push(hole);
        let mut value = Value::from(Data::Unknown);
        value.label = u32::try_from(self.0.len()).unwrap_or_default();
        value
    }

    pub(crate) fn of(&self, value: &Value) -> Option<&Hole> {
        self.0.get(usize::try_from(value.label).ok()?.checked_sub(1)?)
    }

    /// Whether `new` is a hole that cannot turn out to be `old`. A document is compared by its parts.
    pub(super) fn rule_out(&self, old: &Value, new: &Value) -> bool {
        self.of(new).is_some_and(|hole| hole.document.is_none() && hole.differs_from(old))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Hole> {
        self.0.iter()
    }

    /// The structures of the documents with holes.
    pub(crate) fn documents(&self) -> impl Iterator<Item = &Value> {
        self.0.iter().filter_map(|hole| hole.document.as_ref()).map(|(_, tree)| tree)
    }
}

impl Hole {
    /// Whether it is unknown as a whole, with no known text around it.
    pub(crate) fn is_bare(&self) -> bool {
        self.forecast.as_hole().is_some()
    }

    /// Whether something that is known went into it, and cannot be read from how it is shown.
    pub(crate) fn hides_values(&self) -> bool {
        let parts = self.forecast.parts().unwrap_or_default();
        let has_document = parts.iter().any(|part| matches!(part, code::Part::Encoded(..)));
        (has_document && self.document.is_none())
            || !self.forecast.holes().into_iter().all(code::Hole::is_named_in_full)
    }

    /// Whether it is what a data source will look up in the cloud.
    pub(super) fn is_lookup(&self) -> bool {
        self.forecast.as_hole().is_some_and(|hole| matches!(hole.kind(), code::HoleKind::Lookup(_)))
    }

    /// Whether it differs from `old` whatever it comes to hold: it is a new ID, or the known text
    /// around it does not fit, as `"${host}:853"` does not fit `"10.0.0.2:53"`.
    pub(super) fn differs_from(&self, old: &Value) -> bool {
        if self.forecast.is_fresh() {
            return true;
        }
        // A service may have laid a document out anew, so there the known text shows nothing.
        let is_document = old.as_str().and_then(Format::suggested_by) == Some(Format::Json);
        let may_both_be_blank = old.is_blank() && self.forecast.is_blank() != Some(false);
        !is_document
            && !may_both_be_blank
            && self.forecast.same_content(&code::Value::from_literal(old)) == Some(false)
    }
}
