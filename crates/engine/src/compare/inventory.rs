//! The values of an object that is created, destroyed, imported, forgotten or read on apply.
//!
//! Such an object has nothing to be compared with, and most of its attributes are null or the
//! provider's. This picks those that a reviewer needs, and marks the secrets among them.

use tfsift_plan::{Action, Data, Map, ResourceChange, Sides, Value};
use tfsift_rules::objects::{IDENTIFIERS, LOSSES};
use tfsift_rules::{Computed, Cursor, Format, Known, Side, TypeFacts};
use tfsift_source::module_key;
use tfsift_source::syntax::Block;

use super::Inputs;
use super::author::Author;
use crate::secrets::{has_secret_argument, is_secret_member};

/// All that Terraform prints of an object that it forgets.
const PRINTED_WHEN_FORGOTTEN: [&str; 3] = ["id", "name", "tags"];

/// The attributes worth showing, or `None` for any other change.
pub(crate) fn take(
    inputs: Inputs<'_>,
    resource: &ResourceChange,
    Sides { before, after, .. }: &Sides,
    facts: &TypeFacts,
) -> Option<Map> {
    let change = &resource.change;
    let is_read = change.is(Action::Read);
    let (object, author) = if change.is(Action::Delete) || change.is(Action::Forget) {
        (before, Author::Gone)
    } else if (change.has(Action::Create) && before.is_null()) || change.importing || is_read {
        let block =
            inputs.plan.configuration.as_ref().and_then(|root| root.resource(&resource.address));
        (after, block.map_or(Author::Unseen, |block| Author::Blocks(vec![&block.arguments])))
    } else {
        return None;
    };
    if object.sensitive {
        return None;
    }
    let module = inputs.sources.module(&module_key(resource.address.modules()));
    let source = module.and_then(|module| module.resource(resource.address.local_block()));
    let mut attributes = Picker { facts, object, source, is_read }.attributes(&author);
    if is_read && !before.is_null() {
        attributes.retain(|name, picked| keep_news(picked, before.get(name)));
    }
    if change.is(Action::Forget) {
        attributes.retain(|name, _| PRINTED_WHEN_FORGOTTEN.contains(&name.as_str()));
    }
    if change.importing {
        // What changes as well is among the differences, which weigh the marks of both sides.
        attributes.retain(|name, picked| {
            let old = before.get(name);
            old == after.get(name) && (picked.has_mark() || !old.is_some_and(Value::has_mark))
        });
    }
    Some(attributes)
}

/// Drops from `value` what `old` has too, and says whether anything is left.
///
/// Early versions of Terraform give a read its last result as `before`, and print only what differs.
fn keep_news(value: &mut Value, old: Option<&Value>) -> bool {
    let Some(old) = old else { return true };
    value.sensitive |= old.sensitive;
    if value == old {
        return false;
    }
    match &mut value.data {
        Data::Map(members) => members.retain(|name, member| keep_news(member, old.get(name))),
        Data::List(elements) => {
            let mut in_same_place = old.children();
            elements.retain_mut(|element| keep_news(element, in_same_place.next()));
        }
        _ => {}
    }
    value.sensitive || !value.is_unset()
}

/// A copy of the attribute `name` of `object`, with a mark wherever a fact or a name finds a secret.
pub(crate) fn with_secrets_marked(facts: &TypeFacts, object: &Value, name: &str) -> Option<Value> {
    let author = Author::Expression { is_constant: true };
    Picker { facts, object, source: None, is_read: false }.member(
        object,
        name,
        object.get(name)?,
        &author,
        &facts.cursor(),
    )
}

struct Picker<'a> {
    facts: &'a TypeFacts,
    object: &'a Value,
    /// The resource's block in the source files. Unlike the plan, it has the `dynamic` blocks.
    source: Option<&'a Block>,
    /// No provider plans a read, so all that is known of one is the configuration's.
    is_read: bool,
}

impl<'a> Picker<'a> {
    fn attributes(&self, author: &Author<'_>) -> Map {
        let top = self.facts.cursor();
        let set = self.object.members().filter(|(_, value)| !value.is_null());
        set.filter_map(|(name, value)| {
            let author = self.author_of_attribute(name, value, author)?;
            let mut picked = self.member(self.object, name, value, &author, &top)?;
            if author.is_in_doubt() && top.step(name).may_be_mirror() {
                picked = self.without_echo(name, picked)?;
            }
            Some((name.clone(), picked))
        })
        .collect()
    }

    fn author_of_attribute<'c>(
        &self,
        name: &str,
        value: &Value,
        of_object: &Author<'c>,
    ) -> Option<Author<'c>> {
        let sure = Author::Expression { is_constant: false };
        let author = of_object.of_member(name, value);
        if !value.is_unknown() {
            let is_essential = self.is_read
                || IDENTIFIERS.contains(&name)
                || (matches!(of_object, Author::Gone) && LOSSES.contains(&name));
            return if is_essential { Some(sure) } else { author };
        }
        match author {
            None if self.source.is_some_and(|block| !block.nested(name).is_empty()) => Some(sure),
            // With no schema, as for a read, nothing tells an unknown argument from a result.
            Some(Author::Unseen)
                if self.is_read || !self.facts.has_schema() || IDENTIFIERS.contains(&name) =>
            {
                None
            }
            author => author,
        }
    }

    /// Of `tags_all`, only the provider's default tags are news.
    fn without_echo(&self, name: &str, mut mirror: Value) -> Option<Value> {
        let original = self.facts.mirrored_by(name, self.object, self.object);
        let Some(original) = original.and_then(|original| self.object.get(original)) else {
            return Some(mirror);
        };
        if let Data::Map(members) = &mut mirror.data {
            members.retain(|key, member| original.get(key) != Some(member));
        }
        if mirror.is_unset() || mirror == *original { None } else { Some(mirror) }
    }

    /// A copy of one member of `holder`, if it is worth showing.
    fn member(
        &self,
        holder: &Value,
        name: &str,
        value: &Value,
        author: &Author<'_>,
        outer: &Cursor<'a>,
    ) -> Option<Value> {
        if author.finds_empty(value) {
            return None;
        }
        let mut cursor = outer.step(name);
        let mut is_secret = is_secret_member(holder, name);
        // Weighing the facts is the costly step, and a plain argument has no need of it.
        if author.is_in_doubt() || value.children().next().is_some() || cursor.may_be_sensitive() {
            let known = self.arrive(&mut cursor, holder, value, false);
            let is_providers = match known.schema.computed {
                Some(Computed::ReadOnly) => !cursor.may_be_mirror(),
                computed => computed.is_some() && value.is_unknown(),
            };
            if is_providers && author.is_in_doubt() {
                return None;
            }
            is_secret |= known.notes.is_sensitive;
        }
        if is_secret {
            return Some(value.clone().marked());
        }
        let copy = self.copy(value, author, &cursor);
        let is_hollow = matches!(author, Author::Gone)
            && !copy.any(&|part| part.sensitive || part.scalar_text().is_some());
        if is_hollow { None } else { Some(copy) }
    }

    fn copy(&self, value: &Value, author: &Author<'_>, cursor: &Cursor<'a>) -> Value {
        match &value.data {
            _ if value.sensitive => value.clone(),
            Data::List(elements) if has_secret_argument(elements) => value.clone().marked(),
            Data::List(elements) => {
                let copies = elements.iter().map(|element| self.copy(element, author, cursor));
                Data::List(copies.collect()).into()
            }
            Data::Map(members) => {
                let copies = members.iter().filter_map(|(name, member)| {
                    let author = author.of_member(name, member)?;
                    Some((name.clone(), self.member(value, name, member, &author, cursor)?))
                });
                Data::Map(copies.collect()).into()
            }
            Data::String(text) => self.with_secret(text, cursor).unwrap_or_else(|| value.clone()),
            _ => value.clone(),
        }
    }

    /// The structure of a document in which a fact finds a secret, as it does in the manifest of a
    /// Kubernetes `Secret`. A search of the text would miss that one.
    fn with_secret(&self, text: &str, cursor: &Cursor<'a>) -> Option<Value> {
        if !text.contains('\n') && !text.starts_with(['{', '[']) {
            return None;
        }
        let (mut inside, any_object) = (cursor.clone(), Data::Map(Map::new()).into());
        inside.enter_document();
        self.arrive(&mut inside, self.object, &any_object, true);
        if !inside.may_hold_secret() {
            return None;
        }
        let document = Format::Yaml.parse(text).filter(|tree| tree.scalar_text().is_none())?;
        Some(self.copy(&document, &Author::Expression { is_constant: true }, &inside))
            .filter(Value::has_mark)
    }

    fn arrive(
        &self,
        cursor: &mut Cursor<'a>,
        holder: &Value,
        value: &Value,
        is_document_top: bool,
    ) -> Known<'a> {
        let side = Side { resource: self.object, holder, value, text: None, is_excerpt: false };
        cursor.arrive([side; 2], is_document_top)
    }
}
