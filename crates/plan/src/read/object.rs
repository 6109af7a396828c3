//! A resource in the prior state or the planned values, as it lies in the text.

use std::ops::Range;

use crate::JsonError;
use crate::json::{Field, Scanner};

/// Where the value of a member lies, counted from the start of the object.
pub(super) type Span = Field<Range<usize>>;

#[derive(Default)]
pub(super) struct StateObject {
    pub(super) address: Span,
    pub(super) values: Span,
    pub(super) sensitive_values: Span,
    pub(super) depends_on: Span,
    pub(super) deposed_key: Span,
}

impl StateObject {
    /// `json` must be at the start of its text.
    pub(super) fn scan(json: &mut Scanner<'_>) -> Result<Self, JsonError> {
        let mut object = Self::default();
        json.members(|json| match &*json.key()? {
            "address" => json.field(&mut object.address, Scanner::span),
            "values" => json.field(&mut object.values, Scanner::span),
            "sensitive_values" => json.field(&mut object.sensitive_values, Scanner::span),
            "depends_on" => json.field(&mut object.depends_on, Scanner::span),
            "deposed_key" => json.field(&mut object.deposed_key, Scanner::span),
            _ => json.skip(),
        })?;
        Ok(object)
    }
}
