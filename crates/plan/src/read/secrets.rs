//! Gathers secret values, since providers copy them to places that are not marked.

use rustc_hash::FxHashMap;

use crate::mask::{Masked, fold_sensitive};
use crate::{
    Address, Argument, Body, Data, Expression, Holder, JsonError, Map, SecretOrigin, SecretSearch,
    Value,
};

pub(super) struct Secrets {
    /// Each value, with its rank in the order of discovery.
    found: FxHashMap<Value, (usize, SecretOrigin)>,
    pub(super) search: SecretSearch,
    /// Whether a change does not say which of its values are sensitive, as none does before 0.15.
    pub(super) lacks_marks: bool,
}

impl Secrets {
    pub(super) fn new(search: SecretSearch) -> Self {
        Self { found: FxHashMap::default(), search, lacks_marks: false }
    }

    /// Adds what was gathered apart, from the text that follows.
    pub(super) fn append(&mut self, later: Self) {
        self.lacks_marks |= later.lacks_marks;
        for (value, SecretOrigin { is_declared, is_named, holders }) in later.into_ranked() {
            let rank = self.found.len();
            let (_, origin) = self.found.entry(value).or_insert((rank, SecretOrigin::default()));
            origin.is_declared |= is_declared;
            origin.is_named |= is_named;
            origin.holders.extend(holders);
        }
    }

    pub(super) fn add(&mut self, value: &Value) {
        self.add_with(value, |_| {});
    }

    /// Adds a value, and lets `explain` add to what is known of its origin.
    fn add_with(&mut self, value: &Value, explain: impl FnOnce(&mut SecretOrigin)) {
        if let Some((_, origin)) = self.found.get_mut(value) {
            explain(origin);
        } else if !value.is_null() && !value.is_unknown() {
            let mut origin = SecretOrigin::default();
            explain(&mut origin);
            self.found.insert(value.clone(), (self.found.len(), origin));
        }
    }

    /// Adds the marked parts of the values of the resource at `address`, which is empty for an
    /// output. No tree is built if the mask marks nothing.
    pub(super) fn add_marked(
        &mut self,
        address: &str,
        masked: &Masked<&str>,
    ) -> Result<(), JsonError> {
        if masked.sensitive.is_some() {
            let address = Address::lenient(address);
            self.add_marked_nodes(
                address.resource_type(),
                &mut Vec::new(),
                &masked.build()?,
                false,
            );
        }
        Ok(())
    }

    /// Adds the parts of `value` that `mask` marks.
    pub(super) fn add_masked(&mut self, mut value: Value, mask: &Value) {
        fold_sensitive(&mut value, mask);
        self.add_marked_nodes("", &mut Vec::new(), &value, false);
    }

    /// `is_labelled` says that a secret name stands beside the value, as in a name and value pair.
    fn add_marked_nodes<'v>(
        &mut self,
        resource_type: &str,
        path: &mut Vec<&'v str>,
        value: &'v Value,
        is_labelled: bool,
    ) {
        let is_name = self.search.is_name;
        if value.sensitive {
            // What a `random_password` makes has a telling name only in its type.
            let is_generated = *path == ["result"] && is_name(resource_type);
            return self.add_with(value, |origin| {
                origin.is_named |= is_labelled || is_generated || path.iter().copied().any(is_name);
                if !path.is_empty() {
                    let resource_type = resource_type.to_owned();
                    origin.holders.insert(Holder { resource_type, path: path.join(".") });
                }
            });
        }
        for element in value.as_list().into_iter().flatten() {
            self.add_marked_nodes(resource_type, path, element, is_labelled);
        }
        let mut labels = ["name", "key"].into_iter().filter_map(|label| value.get(label)?.as_str());
        let is_labelled = labels.any(is_name);
        for (name, member) in value.as_map().into_iter().flatten() {
            path.push(name);
            self.add_marked_nodes(resource_type, path, member, is_labelled);
            path.pop();
        }
    }

    /// Adds what the search finds in the JSON of a resource's values, which is seldom parsed.
    pub(super) fn add_unmarked(&mut self, json: &str) {
        // Only a repeated key fails here, and that is refused where the value matters.
        if (self.search.may_be_in)(json)
            && let Ok(value) = Value::from_json(json)
        {
            self.add_found_in(&value);
        }
    }

    fn add_found_in(&mut self, value: &Value) {
        for secret in (self.search.find)(value) {
            self.add_with(&secret, |origin| origin.is_named = true);
        }
    }

    /// Adds a value called `name` if that sounds secret, or else the parts of it that do.
    pub(super) fn add_named(&mut self, name: &str, value: &Value) {
        if !name.is_empty() && (self.search.is_name)(name) {
            return self.add_with(value, |origin| origin.is_named = true);
        }
        for (name, member) in value.as_map().into_iter().flatten() {
            self.add_named(name, member);
        }
        for element in value.as_list().into_iter().flatten() {
            self.add_named("", element);
        }
    }

    pub(super) fn add_variable(&mut self, name: &str, value: &Value, sensitive: bool) {
        if sensitive {
            self.add_with(value, |origin| origin.is_declared = true);
        } else {
            self.add_named(name, value);
            self.add_found_in(&Data::Map(Map::from([(name.to_owned(), value.clone())])).into());
        }
    }

    /// Adds the constants in a block whose names sound secret.
    pub(super) fn add_named_constants(&mut self, body: &Body) {
        for (name, argument) in body {
            match argument {
                Argument::Expression(Expression::Constant(value)) => self.add_named(name, value),
                Argument::Expression(_) => {}
                Argument::Blocks(blocks) => blocks.iter().for_each(|b| self.add_named_constants(b)),
            }
        }
    }

    /// In the order of discovery.
    pub(super) fn into_ranked(self) -> impl Iterator<Item = (Value, SecretOrigin)> {
        let mut found: Vec<_> = self.found.into_iter().collect();
        found.sort_unstable_by_key(|(_, (rank, _))| *rank);
        found.into_iter().map(|(value, (_, origin))| (value, origin))
    }
}
