//! Facts that follow from a provider's schema.

use std::sync::Arc;

use super::index::Index;
use crate::data;
use crate::language::{Claim, Fact, Pattern, Rank};

/// What a schema says of one resource type, in the form of the tables in `rules/generated/schemas`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SchemaRow<'a> {
    pub(crate) source: &'a str,
    pub(crate) flags: &'a str,
    /// `path:codes`, separated by spaces.
    pub(crate) paths: &'a str,
}

/// The paths that the built-in schema of a resource type calls sensitive, whatever they hold.
pub fn always_marked_paths(resource_type: &str) -> impl Iterator<Item = &'static str> + use<> {
    let entries = SchemaRow::builtin(resource_type).into_iter().flat_map(SchemaRow::entries);
    entries.filter(|(_, codes)| codes.contains('x')).map(|(path, _)| path)
}

/// Whether the built-in schema of a resource type requires a string at the path with these names.
pub fn is_required_text<'n>(resource_type: &str, names: impl Iterator<Item = &'n str>) -> bool {
    let wanted = names.collect::<Vec<_>>().join(".");
    let mut entries = SchemaRow::builtin(resource_type).into_iter().flat_map(SchemaRow::entries);
    entries.any(|(path, codes)| path == wanted && codes.contains('q'))
}

impl<'a> SchemaRow<'a> {
    /// Each path with its codes.
    fn entries(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.paths.split(' ').filter_map(|entry| entry.rsplit_once(':'))
    }

    pub(crate) fn builtin(resource_type: &str) -> Option<SchemaRow<'static>> {
        let table = data::schema_for(resource_type)?;
        let row = table.rows(resource_type).next()?;
        let (flags, paths) = row.split_once('\t').unwrap_or((row, ""));
        Some(SchemaRow { source: table.source(), flags, paths })
    }

    /// Adds the facts for those codes that `wanted` accepts.
    pub(crate) fn add_to(self, index: &mut Index, wanted: impl Fn(char) -> bool) {
        let fact =
            |name, claim, evidence| Arc::new(Fact::generated(name, claim, evidence, self.source));
        let by_code = [
            ('s', fact("unordered", Claim::Set, "The provider's schema makes this a set.")),
            ('r', fact("computed", Claim::ReadOnly, "The provider's schema makes this read-only.")),
            (
                'c',
                fact("computed", Claim::OptionalComputed, "The provider fills this in if unset."),
            ),
            (
                'x',
                fact("sensitive", Claim::Sensitive, "The provider's schema calls this sensitive."),
            ),
            ('b', fact("blocks", Claim::Blocks, "This may be written as blocks.")),
            ('m', fact("map", Claim::UserKeyed, "The user chooses the keys of this value.")),
        ];
        // Few runs ask what is required, so that stays out of the index.
        for (path, codes) in self.entries().filter(|(_, codes)| *codes != "q") {
            let Ok(path) = Pattern::parse(path) else { continue };
            for (_, fact) in
                by_code.iter().filter(|(code, _)| codes.contains(*code) && wanted(*code))
            {
                index.add_at(&path, fact, Rank::Exact);
            }
        }
        for flag in self.flags.split(',').filter(|_| wanted('c')) {
            match flag {
                "legacy" => {
                    let evidence = "The resource is built on the legacy plugin SDK, which stores \
                                    an unset number or boolean as 0 or false.";
                    let legacy = fact("empty-is-null", Claim::LegacySdk, evidence);
                    index.add_at(&Pattern::default(), &legacy, Rank::Exact);
                }
                "optional-computed" => {
                    let evidence = "The provider fills in every optional attribute that is unset.";
                    let filled = fact("computed", Claim::OptionalComputed, evidence);
                    index.add_at(&Pattern::anywhere(), &filled, Rank::Exact);
                }
                _ => {}
            }
        }
    }
}
