//! Members of objects and lists that a name gives away where nothing marks them.

use tfsift_plan::Value;
use tfsift_rules::secrets::{HARMLESS_STARTS, HARMLESS_VALUES};

use super::names::{Hint, Meaning, hint, meaning};
use super::public::is_public_by_nature;
use super::words;

/// Whether a member is secret by its name, or by the name beside it in a name and value pair.
pub(crate) fn is_secret_member(holder: &Value, name: &str) -> bool {
    member_hint(holder, name) != Hint::Nothing
}

/// What makes a member secret, if anything does.
pub(super) fn member_hint(holder: &Value, name: &str) -> Hint {
    let Meaning { hint, is_plural } = meaning(name);
    let hint = if is_payload(name) { label_hint(holder) } else { hint };
    if hint != Hint::Nothing && holder.get(name).is_some_and(|member| holds_secret(hint, member)) {
        hint
    } else if is_plural && holder.get(name).is_some_and(is_map_of_secrets) {
        Hint::Secret
    } else {
        Hint::Nothing
    }
}

/// Whether a list is a command line that gives a secret after its flag: `["--password", "x"]`.
pub(crate) fn has_secret_argument(words: &[Value]) -> bool {
    words.array_windows().any(|[flag, value]| {
        let (Some(flag), Some(value)) = (flag.as_str(), value.as_str()) else { return false };
        flag.starts_with('-')
            && !flag.contains('=')
            && !value.starts_with("--")
            && is_secret_text(hint(flag), value)
    })
}

pub(crate) fn is_label(name: &str) -> bool {
    let labels = ["name", "key", "parameter_name", "parameter_key"];
    labels.iter().any(|label| name.eq_ignore_ascii_case(label))
}

pub(crate) fn is_payload(name: &str) -> bool {
    ["value", "values", "parameter_value"].iter().any(|payload| name.eq_ignore_ascii_case(payload))
}

fn label_hint(pair: &Value) -> Hint {
    let labels = pair.as_map().into_iter().flatten().filter(|(name, _)| is_label(name));
    labels.filter_map(|(_, label)| label.as_str()).map(hint).max().unwrap_or(Hint::Nothing)
}

fn is_map_of_secrets(value: &Value) -> bool {
    value.as_map().is_some_and(|map| map.values().all(|member| member.as_str().is_some()))
        && value.children().any(|member| holds_secret(Hint::Secret, member))
}

fn holds_secret(hint: Hint, value: &Value) -> bool {
    value.scalar_text().is_some_and(|text| is_secret_text(hint, text))
        || value.as_list().into_iter().flatten().any(|element| holds_secret(hint, element))
        // The text of an XML element.
        || value.get("children").is_some_and(|children| holds_secret(hint, children))
}

/// Whether a text under a name with this hint is more than a switch, a reference or a public key.
pub(super) fn is_secret_text(hint: Hint, text: &str) -> bool {
    let is_harmless = match hint {
        Hint::Nothing => true,
        Hint::Doubtful => words::is_plain(text),
        Hint::Secret | Hint::Password => false,
    };
    !(is_harmless
        || HARMLESS_VALUES.contains(&text.trim_end_matches([',', '}']))
        || has_harmless_start(text)
        || is_public_by_nature(text))
}

/// Whether a text starts as a public key does, or as a reference to where a secret is kept.
pub(super) fn has_harmless_start(text: &str) -> bool {
    HARMLESS_STARTS.iter().any(|start| text.starts_with(start))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_is_secret_by_its_label_and_a_reference_is_not() {
        let is_secret = |json, name| is_secret_member(&Value::from_json(json).unwrap(), name);
        assert!(is_secret(r#"{"name":"DB_PASSWORD","value":"x"}"#, "value"));
        assert!(!is_secret(r#"{"name":"DB_PASSWORD","value":"x"}"#, "name"));
        assert!(!is_secret(r#"{"name":"DB_HOST","value":"x"}"#, "value"));
        assert!(!is_secret(
            r#"{"secret":"arn:aws:secretsmanager:eu-west-1:1:secret:a"}"#,
            "secret"
        ));
        assert!(!is_secret(r#"{"manage_password":true}"#, "manage_password"));
    }
}
