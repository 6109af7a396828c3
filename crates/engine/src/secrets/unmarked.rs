//! Gathers the secrets that nothing marks while a plan is read, so that their copies are masked.

use tfsift_plan::{SecretSearch, Value};

use super::assignments::is_in_name;
use super::members::{is_secret_text, member_hint};
use super::names::{Hint, LONGEST_NAME, STEM_SEARCH, is_secret_name, meaning};
use super::shapes::url_credential;
use super::telltales;
use super::words::{is_plain, looks_generated};

/// How often a document may lie in a string of another.
const MAX_NESTED_DOCUMENTS: usize = 3;

/// What a [`tfsift_plan::Reader`] needs to gather secrets by their names and shapes.
pub const SECRET_SEARCH: SecretSearch =
    SecretSearch { is_name: is_secret_name, may_be_in: may_be_in_json, find };

/// Rules out most resources without parsing them.
fn may_be_in_json(json: &str) -> bool {
    let Some(stems) = STEM_SEARCH.as_ref() else { return true };
    let name_length = |bytes: &mut dyn Iterator<Item = u8>| {
        bytes.take(LONGEST_NAME).take_while(|&byte| is_in_name(byte.into())).count()
    };
    let has_name = stems.find_iter(json).any(|stem| {
        let end = stem.end() + name_length(&mut json[stem.end()..].bytes());
        let empty = ["\":null", "\":\"\"", "\":[]", "\":{}", "\":false", "\":true"];
        if empty.iter().any(|value| json[end..].starts_with(value)) {
            return false;
        }
        let start = stem.start() - name_length(&mut json[..stem.start()].bytes().rev());
        let meaning = meaning(&json[start..end]);
        meaning.hint != Hint::Nothing || meaning.is_plural
    });
    has_name
        || (json.contains('@')
            && json.split("://").skip(1).any(|url| url_credential(url).is_some()))
}

/// The secrets in `value` that a name or a shape gives away, within its documents too.
pub(super) fn find(value: &Value) -> Vec<Value> {
    let mut found = Vec::new();
    visit(value, Hint::Nothing, 0, &mut found);
    found
}

fn visit(value: &Value, hint: Hint, documents: usize, found: &mut Vec<Value>) {
    for element in value.as_list().into_iter().flatten() {
        visit(element, hint, documents, found);
    }
    for (name, member) in value.as_map().into_iter().flatten() {
        visit(member, hint.max(member_hint(value, name)), documents, found);
    }
    let Some(text) = value.scalar_text() else { return };
    // Under `secret` or `token`, words are mostly the name of one: `secret = "db-password"`.
    let is_named = match hint {
        Hint::Nothing => false,
        Hint::Doubtful | Hint::Secret => looks_generated(text),
        Hint::Password => true,
    };
    if is_named && is_secret_text(hint, text) {
        found.push(text.into());
    } else if documents < MAX_NESTED_DOCUMENTS
        && let Some(document) = telltales::document(text)
    {
        visit(&document, Hint::Nothing, documents + 1, found);
    } else {
        // Prose has the syntax too: `token: required`.
        let parts = telltales::in_syntax(text).into_iter().filter_map(|range| text.get(range));
        found.extend(parts.filter(|part| !is_plain(part)).map(Value::from));
    }
}
