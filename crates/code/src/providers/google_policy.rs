//! The data source `google_iam_policy`.

use std::collections::BTreeMap;

use super::arguments::{blocks, known_text, member, string_set, strings, unsure, unsure_text};
use crate::functions::json_encode;
use crate::value::{Format, Value};

/// The attribute `policy_data`.
pub(super) fn render(argument: &dyn Fn(&str) -> Value) -> Value {
    let arguments = ["binding", "audit_config"].map(argument);
    let mut writer = Writer { has_one_spelling: true };
    let rendered = match writer.policy(&arguments) {
        Some(policy) if writer.has_one_spelling => json_encode(&policy),
        Some(policy) => Value::encoded(Format::Json, &policy),
        None => unsure_text("policy_data", &arguments),
    };
    rendered.marked(arguments.iter().any(Value::contains_sensitive))
}

/// A binding's role, and the expression, title and description of its condition. They sort it.
type Key = (String, Option<[String; 3]>);

struct Writer {
    /// False once the text depends on the provider's version or on the hashes of a set.
    has_one_spelling: bool,
}

impl Writer {
    fn policy(&mut self, [bindings, audits]: &[Value; 2]) -> Option<Value> {
        let audits = blocks(audits)?.iter().map(|audit| self.audit(audit));
        let audits = audits.collect::<Option<_>>()?;
        let audits = self.hashed(audits);
        Some(object([("auditConfigs", audits), ("bindings", self.bindings(blocks(bindings)?)?)]))
    }

    fn bindings(&mut self, blocks: &[Value]) -> Option<Value> {
        let mut groups = BTreeMap::<Key, Vec<&Value>>::new();
        for block in blocks {
            groups.entry(key(block)?).or_default().push(block);
        }
        let mut roles: Vec<_> = groups.keys().map(|(role, _)| role).collect();
        roles.dedup();
        // Older versions neither join nor sort the bindings of one role.
        self.has_one_spelling &= roles.len() == blocks.len();
        let bindings = groups.iter().map(|((role, condition), blocks)| {
            let condition = condition.as_ref().map_or_else(Value::null, |texts| {
                let [expression, title, description] = texts.each_ref().map(|text| &**text);
                let mut members = vec![("expression", expression), ("title", title)];
                members.extend((!description.is_empty()).then_some(("description", description)));
                Value::object(members.into_iter().map(|(name, text)| (name, text.into())))
            });
            let role = role.as_str().into();
            object([("condition", condition), ("members", members(blocks)), ("role", role)])
                .or_at(blocks[0].site())
        });
        Some(Value::tuple(bindings))
    }

    fn audit(&mut self, block: &Value) -> Option<Value> {
        let logs = member(block, "audit_log_configs");
        let logs = blocks(&logs)?.iter().map(|log| {
            let exempted = string_set(&member(log, "exempted_members"))?.as_elements()?.to_vec();
            let kind = known_text(&member(log, "log_type"))?.into();
            Some(object([("exemptedMembers", self.hashed(exempted)), ("logType", kind)]))
        });
        let logs = logs.collect::<Option<_>>()?;
        let service = known_text(&member(block, "service"))?.into();
        let audit = object([("auditLogConfigs", self.hashed(logs)), ("service", service)]);
        Some(audit.or_at(block.site()))
    }

    /// A list that the provider writes in the order of a set's hashes.
    fn hashed(&mut self, elements: Vec<Value>) -> Value {
        self.has_one_spelling &= elements.len() < 2;
        Value::tuple(elements)
    }
}

fn key(binding: &Value) -> Option<Key> {
    let condition = match blocks(&member(binding, "condition"))?.first() {
        Some(condition) => {
            let text = |name| known_text(&member(condition, name));
            Some([text("expression")?, text("title")?, text("description")?])
        }
        None => None,
    };
    Some((known_text(&member(binding, "role"))?, condition))
}

fn members(bindings: &[&Value]) -> Value {
    let lists: Vec<_> = bindings.iter().map(|binding| member(binding, "members")).collect();
    let all = lists.iter().map(strings).collect::<Option<Vec<_>>>();
    all.and_then(|all| string_set(&Value::tuple(all.concat())))
        .unwrap_or_else(|| unsure("members", &lists).into())
}

/// Google's client library leaves out what is null or an empty list.
fn object<const N: usize>(members: [(&str, Value); N]) -> Value {
    let is_empty =
        |member: &Value| member.is_null() || member.as_elements().is_some_and(<[Value]>::is_empty);
    Value::object(members.into_iter().filter(|(_, member)| !is_empty(member)))
}
