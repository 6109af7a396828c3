//! What the words that services use say by themselves.

use tfsift_plan::{Data, Value};

/// The fields that switch a whole block on or off.
const SWITCHES: [&str; 5] = ["enabled", "enable", "is_enabled", "status", "state"];
/// Longer texts are names, not settings.
const MAX_SETTING_LENGTH: usize = 32;
/// A text with a longer run of digits is an ID.
const MAX_SETTING_DIGITS: usize = 4;

/// The members of a block that switch it on or off.
pub(crate) fn switches(block: &Value) -> impl Iterator<Item = (&String, &Value)> {
    block.members().filter(|(name, _)| is_one_of(name, &SWITCHES))
}

/// Whether `switch` is named for the feature that `field` belongs to, as `insights_enabled` is for
/// `insights_retention`.
pub(crate) fn is_switch_for(switch: &str, field: &str) -> bool {
    let feature = switch.strip_suffix("_enabled").or_else(|| switch.strip_prefix("enable_"));
    let rest = feature.and_then(|feature| field.strip_prefix(feature));
    switch != field && rest.is_some_and(|rest| rest.starts_with('_'))
}

/// Whether a switch with this value is off.
pub(crate) fn is_off(switch: &Value) -> bool {
    switch.data == Data::Bool(false) || says_off(switch)
}

/// Whether a switch with this value is on.
pub(crate) fn is_on(switch: &Value) -> bool {
    switch.data == Data::Bool(true) || is_among(switch, &["on", "enabled", "true"])
}

/// Whether it is how a service says that something is off, such as `DISABLED`.
pub(crate) fn says_off(value: &Value) -> bool {
    is_among(value, &["none", "off", "disabled", "disable", "false"])
}

/// Whether it is how a service says that nothing was chosen, such as `MODE_UNSPECIFIED`.
pub(crate) fn says_unchosen(value: &Value) -> bool {
    is_among(value, &["default", "unspecified", "notset", "not_set", "unset", "notconfigured"])
        || value.as_str().is_some_and(|text| text.ends_with("_UNSPECIFIED"))
}

/// Whether it is a switch, a number or a word such as `SingleStack`, `10%`, `us-east-1b`, `1.9.1`
/// or `14:00`. An ID, a link, a flag or a sentence is something that a person chose.
pub(crate) fn is_setting(value: &Value) -> bool {
    match &value.data {
        Data::Bool(_) | Data::Number(_) => true,
        Data::String(text) if is_version_or_time(text) => true,
        Data::String(text) => {
            let mut numbers = text.split(|c: char| !c.is_ascii_digit());
            text.len() <= MAX_SETTING_LENGTH
                && text.chars().all(|c| c.is_ascii_alphanumeric() || "_-.%".contains(c))
                && !text.starts_with('-')
                && text.matches('.').count() <= 1
                && text.bytes().filter(u8::is_ascii_digit).count() <= 2 * MAX_SETTING_DIGITS
                && numbers.all(|number| number.len() <= MAX_SETTING_DIGITS)
                && !is_prefixed_id(text)
        }
        _ => false,
    }
}

/// Up to three short numbers, as in `-1`, `1.9.1` or `+01:00`. An IP address has four.
fn is_version_or_time(text: &str) -> bool {
    let numbers: Vec<_> = text.strip_prefix(['+', '-']).unwrap_or(text).split(['.', ':']).collect();
    numbers.len() <= 3
        && numbers.iter().all(|number| is_digits(number) && number.len() <= MAX_SETTING_DIGITS)
}

/// Such as `sg-0a1b2c3d`.
fn is_prefixed_id(text: &str) -> bool {
    text.rsplit_once('-').is_some_and(|(_, tail)| tail.len() >= 8 && is_hex(tail))
}

pub(crate) fn is_hex(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_among(value: &Value, words: &[&str]) -> bool {
    value.as_str().is_some_and(|text| is_one_of(text, words))
}

pub(crate) fn is_one_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}
