//! Where the values of a change are unknown or secret.

use tfsift_plan::{Path, Sides, Step, Value};
use tfsift_rules::{Cursor, TypeFacts};

use crate::secrets::is_secret_member;

/// What later stages need to know of the values, once the trees are gone.
#[derive(Default)]
pub(crate) struct Survey {
    /// False for a create, a delete and the like.
    pub(crate) has_both_sides: bool,
    /// Every path that is unknown, whether or not that is worth a review.
    pub(crate) unknown: Vec<Path>,
    /// Values that are secret by name or by a fact, which the plan may not mark.
    pub(crate) secrets: Vec<Value>,
    /// The top-level attributes that hold any secret.
    pub(crate) secret_attributes: Vec<String>,
}

impl Survey {
    pub(super) fn of(Sides { before, after, .. }: &Sides, facts: &TypeFacts) -> Self {
        let mut survey =
            Self { has_both_sides: !before.is_null() && !after.is_null(), ..Self::default() };
        if after.any(&Value::is_unknown) {
            unknown_paths(after, &mut Vec::new(), &mut survey.unknown);
        }
        let top = facts.cursor();
        for side in [before, after] {
            for (name, attribute) in side.members() {
                let known = survey.secrets.len();
                if !attribute.is_unset() && is_secret_member(side, name) {
                    survey.secrets.push(attribute.clone());
                }
                secrets_by_name(attribute, &mut survey.secrets);
                if facts.has_secrets() && !attribute.is_unset() {
                    secrets_by_fact(attribute, &top.step(name), &mut survey.secrets);
                }
                if survey.secrets.len() > known || side.sensitive || attribute.has_mark() {
                    survey.secret_attributes.push(name.clone());
                }
            }
        }
        survey
    }

    pub(crate) fn holds_secret(&self, attribute: &str) -> bool {
        self.secret_attributes.iter().any(|name| name == attribute)
    }
}

fn secrets_by_name(value: &Value, found: &mut Vec<Value>) {
    if value.children().next().is_none() {
        return;
    }
    let named = value
        .members()
        .filter(|(name, member)| !member.is_unset() && is_secret_member(value, name));
    found.extend(named.map(|(_, member)| member.clone()));
    value.children().for_each(|child| secrets_by_name(child, found));
}

fn secrets_by_fact(value: &Value, cursor: &Cursor<'_>, found: &mut Vec<Value>) {
    if value.is_unset() || !cursor.may_hold_secret() {
        return;
    }
    if cursor.may_be_sensitive() {
        return found.push(value.clone());
    }
    for element in value.as_list().unwrap_or_default() {
        secrets_by_fact(element, cursor, found);
    }
    for (name, member) in value.members() {
        secrets_by_fact(member, &cursor.step(name), found);
    }
}

fn unknown_paths(value: &Value, path: &mut Vec<Step>, found: &mut Vec<Path>) {
    if value.is_unknown() {
        found.push(path.as_slice().into());
    }
    let elements = value.as_list().unwrap_or_default().iter().enumerate();
    let elements = elements.filter(|(_, element)| element.any(&Value::is_unknown));
    let members = value.members().filter(|(_, member)| member.any(&Value::is_unknown));
    let children = (elements.map(|(index, element)| (Step::Index(index), element)))
        .chain(members.map(|(name, member)| (Step::Key(name.clone()), member)));
    for (step, child) in children {
        path.push(step);
        unknown_paths(child, path, found);
        path.pop();
    }
}
