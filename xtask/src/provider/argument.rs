//! An attribute at its place in a resource, with what the provider's code does with it.

use std::collections::BTreeSet;

use super::attribute::Attribute;
use super::code::Code;
use super::requests::{dropped_if_empty, is_identity};
use super::responses::Flattener;
use crate::go::Function;

#[expect(clippy::struct_excessive_bools, reason = "they are separate findings about the code")]
pub(crate) struct Argument<'a> {
    pub(crate) attribute: &'a Attribute<'a>,
    pub(crate) path: String,
    pub(crate) children: Vec<Self>,
    /// Whether a refresh stores what the service holds, here or in a block that holds it.
    pub(super) is_read_back: bool,
    /// Whether the code shows that of this very attribute.
    pub(super) is_surely_read_back: bool,
    /// Whether Google's code takes it, and each block that holds it, from the API's answer.
    pub(crate) is_flattened: bool,
    pub(super) only_steers_delete: bool,
    pub(super) is_blind_to_null: bool,
    /// What expands it, if the request leaves it out when it is empty.
    pub(super) expander: Option<Function<'a>>,
    pub(super) flattener: Option<Flattener<'a>>,
}

impl<'a> Argument<'a> {
    /// The top-level arguments of a resource.
    pub(super) fn all(attributes: &'a [Attribute<'a>], code: &Code<'a>) -> Vec<Self> {
        let functions = &code.functions;
        let create = functions.iter().copied().find(|function| function.name.ends_with("Create"));
        let names_on_read = code.names_on_read();
        let at_top = |attribute: &'a Attribute<'a>| {
            let name = &attribute.name;
            let flattener = create.and_then(|create| Flattener::top(create, name, functions));
            let argument = Self {
                attribute,
                path: name.clone(),
                children: Vec::new(),
                is_read_back: code.reads_back(name),
                is_surely_read_back: code.reads_back(name),
                is_flattened: is_flattened(name, flattener, &names_on_read),
                only_steers_delete: code.only_steers_delete(name),
                is_blind_to_null: attribute.is_nullable() && code.is_blind_to_null(name),
                expander: create.and_then(|create| dropped_if_empty(create, name, functions)),
                flattener,
            };
            argument.with_children(code, &names_on_read)
        };
        attributes.iter().map(at_top).collect()
    }

    fn with_children(mut self, code: &Code<'a>, names_on_read: &BTreeSet<&str>) -> Self {
        let functions = &code.functions;
        for attribute in &self.attribute.children {
            let name = &attribute.name;
            let is_read_back = self.is_read_back && (!code.has_model() || code.reads_back(name));
            let flattener = self.flattener.and_then(|holder| holder.member(name, functions));
            let child = Self {
                attribute,
                path: format!("{}.{name}", self.path),
                children: Vec::new(),
                is_read_back,
                is_surely_read_back: is_read_back && code.has_model(),
                is_flattened: self.is_flattened && is_flattened(name, flattener, names_on_read),
                only_steers_delete: false,
                is_blind_to_null: attribute.is_nullable() && code.is_blind_to_null(name),
                expander: self
                    .expander
                    .and_then(|holder| dropped_if_empty(holder, name, functions)),
                flattener,
            };
            self.children.push(child.with_children(code, names_on_read));
        }
        self
    }

    /// Whether the request holds the value as it is written, and leaves it out if it is `false` or 0.
    pub(crate) fn is_zero_unsent(&self) -> bool {
        self.expander.is_some_and(is_identity)
    }
}

fn is_flattened(name: &str, flattener: Option<Flattener<'_>>, on_read: &BTreeSet<&str>) -> bool {
    on_read.contains(name) && !flattener.is_some_and(Flattener::copies_configuration)
}
