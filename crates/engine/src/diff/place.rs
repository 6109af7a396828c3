//! Where the diff stands: both values, the facts that hold for them and what encloses them.

use tfsift_plan::{Data, Step, Value};
use tfsift_rules::{Citation, Cursor, DefaultValue, Format, Known, NESTED_LIST, Side};

use super::difference::ServerAdded;
use super::site::Site;
use super::{Comparison, Delta, Difference, Enclosure, Evidence, Kind, PathSet, Relation};
use crate::secrets::{has_secret_argument, is_secret_member};

/// What the diff carries down from the top of the resource.
#[derive(Clone)]
pub(super) struct Descent<'a> {
    pub(super) comparison: &'a Comparison<'a>,
    pub(super) forcing: &'a PathSet<'a>,
    pub(super) path: Vec<Step>,
    pub(super) cursor: Cursor<'a>,
    /// The objects that hold the values, before and after.
    pub(super) holders: [&'a Value; 2],
    pub(super) enclosure: Enclosure,
    site: Site,
    pub(super) is_element: bool,
    /// The top of a document shares its string's path, but not the facts about strings.
    pub(super) is_document_top: bool,
    /// The format of the enclosing document, if a fact names it.
    pub(super) proven_format: Option<Format>,
    pub(super) names: Names,
    /// Whether the values lie in an element of an unordered list.
    pub(super) in_set: bool,
}

/// Who chose the names of the members around here.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Names {
    Provider,
    /// A map's keys: one with an empty value is still there.
    User,
    /// A document's: leaving one out is the way to leave it unset.
    Document,
}

impl<'a> Descent<'a> {
    pub(super) fn from_top(comparison: &'a Comparison<'a>, forcing: &'a PathSet<'a>) -> Self {
        Self {
            comparison,
            forcing,
            path: Vec::new(),
            cursor: comparison.facts.cursor(),
            holders: [comparison.before, comparison.after],
            enclosure: Enclosure::default(),
            site: Site::default(),
            is_element: false,
            is_document_top: false,
            proven_format: None,
            names: Names::Provider,
            in_set: false,
        }
    }

    /// Whether the path leads to a field that the provider declares.
    pub(super) fn is_attribute(&self) -> bool {
        self.names == Names::Provider && !self.is_element
    }

    /// A difference at the path that has been reached.
    pub(super) fn difference(&self, delta: Delta, evidence: Evidence) -> Difference {
        Difference {
            forces_replacement: self.forcing.overlaps(&self.path),
            enclosure: self.enclosure.clone(),
            site: self.site.clone(),
            ..Difference::new(&self.path, delta, evidence)
        }
    }
}

pub(super) struct Place<'a> {
    pub(super) sides: [Option<&'a Value>; 2],
    pub(super) descent: Descent<'a>,
    pub(super) known: Known<'a>,
}

impl<'a> Place<'a> {
    pub(super) fn arrive(sides: [Option<&'a Value>; 2], mut descent: Descent<'a>) -> Self {
        let values = sides.map(|side| side.unwrap_or(&Value::NULL));
        if descent.is_element && values.iter().any(|value| value.as_list().is_some()) {
            descent.cursor = descent.cursor.step(NESTED_LIST);
        }
        let Comparison { before, after, relation, .. } = *descent.comparison;
        let document = descent.enclosure.document.as_deref().filter(|_| descent.is_document_top);
        let surroundings = [0, 1].map(|side| Side {
            resource: [before, after][side],
            holder: descent.holders[side],
            value: values[side],
            text: document.map(|document| document.texts[side].as_str()),
            is_excerpt: relation == Relation::Excerpt,
        });
        let known = descent.cursor.arrive(surroundings, descent.is_document_top);
        if known.starts_document {
            descent.names = Names::Document;
        }
        if descent.enclosure.secret_depth.is_none() && is_secret(values, &descent, &known) {
            descent.enclosure.secret_depth = Some(descent.path.len());
        }
        descent.enclosure.in_tags |= known.notes.is_tags;
        let outer = std::mem::take(&mut descent.site);
        descent.site = Site::new(outer, &known, values, &descent);
        Self { sides, descent, known }
    }

    /// Both values, with null for a missing one.
    pub(super) fn values(&self) -> [&'a Value; 2] {
        self.sides.map(|side| side.unwrap_or(&Value::NULL))
    }

    /// The old object, whose own ARN and the like hold for the new one or show as a change.
    pub(super) fn resource(&self) -> &'a Value {
        self.descent.comparison.before
    }

    /// Whether these are values of a field that the provider declares.
    pub(super) fn is_attribute(&self) -> bool {
        self.descent.is_attribute()
    }

    /// Whether the state holds nothing here, where a fact says that nothing is ever read back.
    pub(super) fn is_unread(&self) -> bool {
        self.descent.site.is_not_read_back
            && !self.descent.comparison.relation.is_read_back()
            && self.values()[0].is_unset()
    }

    /// The way down to the member called `name`.
    pub(super) fn member(&self, name: &str) -> Descent<'a> {
        let mut descent = self.descent.clone();
        // Blocks come in lists. With no schema, any other object may be a map with the user's keys.
        let may_be_map = !descent.comparison.facts.has_schema()
            && !descent.path.is_empty()
            && self.is_attribute();
        if self.known.schema.is_user_keyed || may_be_map {
            descent.cursor.enter_user_keys();
        }
        if self.known.schema.is_user_keyed && descent.names == Names::Provider {
            descent.names = Names::User;
        }
        descent.cursor = descent.cursor.step(name);
        descent.path.push(Step::Key(name.to_owned()));
        descent.holders = self.values();
        if descent.enclosure.in_tags && descent.enclosure.tag.is_none() {
            // A list of tags holds pairs: `[{key = "Team", value = "a"}]`.
            descent.enclosure.tag = if descent.is_element {
                descent.holders[1].get("key").cloned()
            } else {
                Some(name.into())
            };
        }
        Descent { is_element: false, is_document_top: false, ..descent }
    }

    pub(super) fn one_or_many(&self) -> Option<&'a Citation> {
        if self.descent.is_element {
            return None;
        }
        self.known.meaning.spelling.proven()?.one_or_many
    }

    pub(super) fn spelling_veto(&self) -> Option<&'a Citation> {
        self.known.meaning.spelling.veto()
    }

    /// What facts say that the value is when it is unset.
    pub(super) fn defaults(
        &self,
    ) -> impl Iterator<Item = (DefaultValue<'a>, &'a Value, &'a Citation)> {
        let unset = self.known.meaning.unset.proven();
        unset.into_iter().flat_map(|unset| &unset.defaults).filter_map(|&(default, proof)| {
            let value = match default {
                DefaultValue::Fixed(value) => value,
                DefaultValue::Sibling(name) => self.steady_sibling(name)?,
            };
            Some((default, value, proof))
        })
    }

    /// Another field of the object that holds these values, if the change leaves it as it is.
    fn steady_sibling(&self, name: &str) -> Option<&'a Value> {
        let [before, after] = self.descent.holders.map(|holder| holder.get(name));
        if before == after { before } else { None }
    }

    /// The fact by which the service owns this element or key, which only the stored side has.
    pub(super) fn server_owned(&self, value: &Value) -> Option<&'a Citation> {
        self.known.meaning.unset.proven()?.owning(value)
    }

    /// Whether the service may have added this value or key by itself.
    pub(super) fn server_added(&self, value: &Value) -> Option<ServerAdded> {
        let (fact, _) = self.known.notes.server_added(std::slice::from_ref(value))?;
        Some(ServerAdded { fact: fact.clone(), elements: Vec::new() })
    }

    /// The difference of a value that changed as a whole.
    pub(super) fn whole(&self, kind: Kind, evidence: Evidence) -> Difference {
        let [before, after] = self.kept_sides();
        self.descent.difference(Delta::Values { kind, before, after }, evidence)
    }

    pub(super) fn kept_sides(&self) -> [Option<Value>; 2] {
        self.sides.map(|side| side.map(|value| self.keep(value)))
    }

    /// A copy of a value from here, with marks where facts and names say that it is secret.
    pub(super) fn keep(&self, value: &Value) -> Value {
        let mut copy = value.clone();
        mark_secrets(&mut copy, &self.descent.cursor);
        copy
    }
}

/// The one test of whether the diff enters a secret.
fn is_secret(values: [&Value; 2], descent: &Descent<'_>, known: &Known<'_>) -> bool {
    let is_named = match descent.path.last() {
        Some(Step::Key(name)) => {
            descent.holders.iter().any(|holder| is_secret_member(holder, name))
        }
        _ => false,
    };
    // A mark may have moved with its element, or stayed behind at its index.
    let holds_secret = |value: &Value| {
        let elements = value.as_list().unwrap_or_default();
        elements.iter().any(|element| element.sensitive) || has_secret_argument(elements)
    };
    is_named
        || known.notes.is_sensitive
        || values.iter().any(|value| value.sensitive)
        || (!values.iter().any(|value| value.is_unknown()) && values.into_iter().any(holds_secret))
}

fn mark_secrets(value: &mut Value, cursor: &Cursor<'_>) {
    let members = value.as_map().into_iter().flatten();
    let by_name: Vec<bool> = members.map(|(name, _)| is_secret_member(value, name)).collect();
    match &mut value.data {
        Data::List(elements) => {
            value.sensitive |= has_secret_argument(elements);
            for element in elements {
                mark_secrets(element, cursor);
            }
        }
        Data::Map(members) => {
            for ((name, member), is_secret) in members.iter_mut().zip(by_name) {
                let cursor = cursor.step(name);
                member.sensitive |= is_secret || cursor.may_be_sensitive();
                mark_secrets(member, &cursor);
            }
        }
        _ => {}
    }
}
