//! Which resource types grant access, and through which attributes.
//!
//! The data is in `access/`, and `docs/access.md` gives its form.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::Deserialize;

use crate::language::OneOrMany;
use crate::wildcard::Wildcard;

include!(concat!(env!("OUT_DIR"), "/access_words.rs"));

/// A line for each `[[grant]]`: its types, and then the rest as JSON.
static GRANTS: &str = include_str!(concat!(env!("OUT_DIR"), "/access.tsv"));
static AZURE_ROLES: &str = include_str!("../access/azure-roles.tsv");

/// One way in which a resource type grants access, or denies it.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Grantor {
    /// What sort of access it is.
    pub kind: Kind,
    /// The path of the blocks that each make one grant. Without it the resource makes one.
    pub each: Option<String>,
    /// What must hold for there to be a grant.
    pub when: Test,
    /// What must hold for the grant to be a denial. An empty test always holds.
    pub deny_when: Option<Test>,
    /// The path of an IAM policy, whose statements are the grants.
    pub policy: Option<String>,
    /// The path of the block's name.
    pub name: Option<String>,

    /// The object that the grant is attached to, such as a bucket or a security group.
    pub holder: Option<Template>,
    /// In place of `holder`: every string attribute but these names it.
    pub holder_is_all_but: Vec<String>,
    /// Types of one family share their holders. By default it is the type, less a usual ending.
    pub family: Option<String>,
    /// Whether the resource is the holder, or else the `who`, so that both go together.
    pub is_owner: bool,

    /// Principals, or where traffic comes from.
    pub who: Templates,
    /// Actions or roles, or `protocol/ports`.
    pub what: Templates,
    /// Resources, or where traffic goes.
    pub on: Templates,
    /// The far end of a network rule that names none.
    pub default_peer: Option<String>,
    /// What restricts the grant, by the name of the condition.
    pub conditions: BTreeMap<String, Template>,
    /// Whether letter case means nothing in any of these.
    pub ignores_case: bool,

    /// How other grants spell this policy in their `what`, to attach it.
    pub attached_as: Option<Template>,
    /// For a block on public access, the attributes that each switch a part of it on.
    pub switches: Vec<String>,

    /// The top-level attributes at which its paths start.
    #[serde(skip)]
    attributes: OnceLock<Vec<String>>,
}

/// What sort of access a [`Grantor`] is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// Who may do what.
    #[default]
    Permission,
    /// Traffic to the holder.
    Inbound,
    /// Traffic from the holder.
    Outbound,
    /// A block on public access.
    Block,
    /// One that holds until a resource switches it off.
    DefaultBlock,
}

/// For each path, the values that it may have, in lower case. `""` stands for unset.
pub type Test = BTreeMap<String, OneOrMany<String>>;

/// Templates, whose results are taken together.
#[derive(Debug, Default, Deserialize)]
#[serde(from = "OneOrMany<Entry>")]
pub struct Templates(pub Vec<Nested>);

/// A template, and where it applies.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Nested {
    /// The path of the blocks in each of which it is filled in.
    pub each: Option<String>,
    /// What must hold there.
    #[serde(default)]
    pub when: Test,
    /// The template.
    pub text: Template,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Entry {
    Plain(Template),
    Nested(Nested),
}

/// Text with attributes in braces, such as `role/{name}`.
#[derive(Debug, Deserialize)]
#[serde(from = "String")]
pub struct Template(pub Vec<Piece>);

/// A part of a [`Template`].
#[derive(Debug)]
pub enum Piece {
    /// Stands for itself.
    Text(String),
    /// `{a|b}` is the first of these paths that is set.
    Slot {
        /// Attribute names, joined by dots.
        paths: Vec<String>,
        /// `{a?}` may be empty. Any other slot that is unset leaves the template without a result.
        is_optional: bool,
    },
}

impl From<OneOrMany<Entry>> for Templates {
    fn from(entries: OneOrMany<Entry>) -> Self {
        let nested = |entry| match entry {
            Entry::Plain(text) => Nested { each: None, when: Test::new(), text },
            Entry::Nested(nested) => nested,
        };
        Self(entries.0.into_iter().map(nested).collect())
    }
}

impl From<String> for Template {
    fn from(text: String) -> Self {
        let piece = |(position, part): (usize, &str)| {
            if position % 2 == 0 {
                return Piece::Text(part.to_owned());
            }
            let paths = part.trim_end_matches('?').split('|').map(str::to_owned).collect();
            Piece::Slot { paths, is_optional: part.ends_with('?') }
        };
        let parts = text.split(['{', '}']).enumerate().filter(|(_, part)| !part.is_empty());
        Self(parts.map(piece).collect())
    }
}

impl Template {
    /// The paths in its slots.
    pub fn paths(&self) -> impl Iterator<Item = &String> {
        self.0.iter().flat_map(|piece| match piece {
            Piece::Text(_) => &[],
            Piece::Slot { paths, .. } => paths.as_slice(),
        })
    }
}

impl Grantor {
    /// Those of one resource type. Nothing is parsed for a type that has none.
    pub fn of(resource_type: &str) -> Vec<Self> {
        let lines = GRANTS.lines().filter_map(|line| line.split_once('\t'));
        let lines = lines.filter(|(types, _)| matches_any(types.split(' '), resource_type));
        // A test proves that every line parses.
        lines.filter_map(|(_, json)| serde_json::from_str(json).ok()).collect()
    }

    /// Whether it reads the top-level attribute called `name`.
    pub fn reads(&self, name: &str) -> bool {
        let attributes = self.attributes.get_or_init(|| self.starts_of_paths());
        attributes.iter().any(|attribute| attribute == name) || self.is_named_by_rest(name)
    }

    fn starts_of_paths(&self) -> Vec<String> {
        let nested = [&self.who, &self.what, &self.on].into_iter().flat_map(|all| &all.0);
        let nested = nested.flat_map(|nested| {
            nested.each.iter().chain(nested.when.keys()).chain(nested.text.paths())
        });
        let templates = self.holder.iter().chain(&self.attached_as).chain(self.conditions.values());
        let tests = self.deny_when.iter().chain([&self.when]).flat_map(Test::keys);
        let paths = (self.each.iter().chain(&self.policy).chain(&self.switches))
            .chain(tests)
            .chain(templates.flat_map(Template::paths))
            .chain(nested);
        paths.filter_map(|path| path.split('.').next()).map(str::to_owned).collect()
    }

    /// Whether the attribute is among those that `holder_is_all_but` leaves.
    pub fn is_named_by_rest(&self, name: &str) -> bool {
        let others = &self.holder_is_all_but;
        !others.is_empty() && others.iter().all(|other| other != name)
    }

    /// Whether the attribute is what other resources know this one by.
    pub fn is_known_by(&self, name: &str) -> bool {
        let who = self.who.0.iter().map(|nested| &nested.text);
        let own_names = who.filter(|_| self.is_owner && self.holder.is_none());
        let templates = self.holder.iter().chain(&self.attached_as).chain(own_names);
        templates.flat_map(Template::paths).any(|path| path == name)
    }

    /// What `aws_sqs_queue` and `aws_sqs_queue_policy` have in common.
    pub fn family<'a>(&'a self, resource_type: &'a str) -> &'a str {
        let stem = FAMILY_ENDINGS.iter().find_map(|ending| resource_type.strip_suffix(ending));
        self.family.as_deref().or(stem).unwrap_or(resource_type)
    }
}

/// Whether a type that has no [`Grantor`] may grant access all the same, by its name.
pub fn may_grant(resource_type: &str) -> bool {
    matches_any(UNREAD_TYPES.iter().copied(), resource_type)
}

/// The name of the built-in Azure role whose definition has this ID.
pub fn role_name(id: &str) -> Option<&'static str> {
    let guid = id.rsplit('/').next()?;
    let mut roles = AZURE_ROLES.lines().filter_map(|line| line.split_once('\t'));
    roles.find(|(known, _)| known.eq_ignore_ascii_case(guid)).map(|(_, name)| name)
}

fn matches_any(mut patterns: impl Iterator<Item = &'static str>, resource_type: &str) -> bool {
    patterns.any(|text| Wildcard::new(text).is_ok_and(|pattern| pattern.matches(resource_type)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_grantor_parses_and_says_what_is_granted() {
        for (types, json) in GRANTS.lines().filter_map(|line| line.split_once('\t')) {
            let grantor: Grantor = serde_json::from_str(json).expect(types);
            let Grantor { policy, what, switches, .. } = &grantor;
            assert!(policy.is_some() || !what.0.is_empty() || !switches.is_empty(), "{types}");
        }
    }
}
