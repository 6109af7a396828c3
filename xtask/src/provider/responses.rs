//! What the code that magic-modules generates makes of a response.
//!
//! Each field has a function that is named for its path, such as `flattenDiskParamsSize`.

use serde_json::Value as Json;

use super::attribute::{Attribute, Role};
use crate::go::Token::{Braces, End, Mark, Text, Word};
use crate::go::{Function, mentions, statements};

#[derive(Clone, Copy)]
pub(super) struct Flattener<'a>(Function<'a>);

impl<'a> Flattener<'a> {
    /// That of a top-level field, given a function such as `resourceDiskCreate`.
    pub(super) fn top(
        create: Function<'a>,
        name: &str,
        functions: &[Function<'a>],
    ) -> Option<Self> {
        let resource = create.name.strip_prefix("resource")?.strip_suffix("Create")?;
        Self::named(&format!("flatten{resource}{name}"), functions)
    }

    pub(super) fn member(self, name: &str, functions: &[Function<'a>]) -> Option<Self> {
        Self::named(&format!("{}{name}", self.0.name), functions)
    }

    fn named(name: &str, functions: &[Function<'a>]) -> Option<Self> {
        let name = name.replace('_', "");
        functions
            .iter()
            .copied()
            .find(|function| function.name.eq_ignore_ascii_case(&name))
            .map(Self)
    }

    /// Whether it stores `{}` from the service as a block of zeros. Where it does not, a stored
    /// block of zeros shows that the service holds some zero explicitly.
    pub(super) fn stores_empty_object(self) -> bool {
        !mentions(self.0.body, &Word("len"))
    }

    /// Whether it stores what was configured, as for a value that the API never returns.
    pub(super) fn copies_configuration(self) -> bool {
        ["Get", "GetOk", "GetOkExists"].into_iter().any(|name| mentions(self.0.body, &Word(name)))
    }

    pub(super) fn sorts_as_configured(self) -> bool {
        let sorters = ["SortStringsByConfigOrder", "SortMapsByConfigOrder"];
        sorters.into_iter().any(|name| mentions(self.0.body, &Word(name)))
    }

    /// The value in `if v == nil || IsEmptyValue(...) { return VALUE }`, if that comes first.
    pub(super) fn substitute(self, attribute: &Attribute<'_>) -> Option<Json> {
        let first = statements(self.0.body).next()?;
        let [Word("if"), Word("v"), Mark("=="), Word("nil"), rest @ .., Braces(block, _)] = first
        else {
            return None;
        };
        let [Word("return"), Word(value) | Text(value), End] = block[..] else { return None };
        let value: Json = value.parse().ok()?;
        // Code that turns `false` into `true` is a fault, not a statement about the API.
        let is_sound = mentions(rest, &Word("IsEmptyValue")) && !value.is_boolean() && value != "";
        let agrees = !attribute.has_default() || attribute.default() == Some(&value);
        let is_optional = attribute.role != Role::Required;
        (is_sound && agrees && is_optional && attribute.takes(&value)).then_some(value)
    }
}
