//! What a description says, in so many words, about a value that is unset.

use std::sync::LazyLock;

use regex_lite::Regex;
use serde_json::Value as Json;

use crate::table::Basis;

/// For an enum whose choices [`differ_beyond_case`].
pub(crate) const CHOICE: Basis<'_> = Basis {
    name: "choice",
    evidence: "The API takes one of a few fixed words here, and no two differ only in letter case.",
};

/// How a sentence starts that gives the default and nothing else.
const OPENINGS: &[&str] = &[
    "default",
    "default is",
    "default value",
    "default value is",
    "defaults to",
    "default to",
    "the default is",
    "the default value is",
    "the default is set to",
    "the default value for this field is",
    "the default behavior is the same as",
    "the default mode is",
    "the default setting is",
    "the default option is",
    "by default the value is",
    "by default this value is",
    "by default this is",
    "by default it is",
    "by default this parameter is",
    "by default it is set to",
    "by default this is set to",
    "by default this value is set to",
    "it defaults to",
    "this defaults to",
    "this value defaults to",
    "this field defaults to",
    "this parameter defaults to",
    "the value defaults to",
    "it will default to",
    "will default to",
    "this will default to",
    "this field will default to",
];

/// What may come before an opening, since it only says that the value is unset.
const PREAMBLES: &[&str] = &[
    "if not specified",
    "if unspecified",
    "if not set",
    "if unset",
    "if omitted",
    "if not provided",
    "if left unspecified",
    "when not specified",
    "if no value is specified",
    "if you don't specify a value",
    "if you do not specify a value",
    "if you don't specify this parameter",
    "if you omit this parameter",
    "if this parameter is omitted",
];

/// What may follow the value.
const ENDINGS: &[&str] = &["", "seconds", "minutes", "hours", "days", "milliseconds"];

/// The default, if one plain sentence gives it and no other speaks of one.
///
/// "The default is 30 seconds." gives 30. "The default is 30 for HTTP." gives nothing, and so does
/// a word that is not among `choices`.
pub(crate) fn default(description: &str, choices: &[&str]) -> Option<Json> {
    let text = one_line(description);
    let sentence = only_sentence_on_default(&text)?;
    if let Some(marked) = marked_choice(sentence, choices) {
        return Some(marked.into());
    }
    let words: Vec<&str> = sentence
        .split(' ')
        .map(|word| word.trim_matches(['`', '"', '\'', '.', ',', ':', '*']))
        .filter(|word| !word.is_empty())
        .collect();
    if let [word, "is", "the", "default"] | [word, "is", "the", "default", "value"] = words[..] {
        return value(word, choices);
    }
    (1..words.len()).find_map(|position| {
        let before = words[..position].join(" ").to_lowercase();
        let preamble = PREAMBLES.iter().find_map(|preamble| before.strip_prefix(preamble));
        let opening = preamble.unwrap_or(&before).trim_start();
        let ending = words[position + 1..].join(" ");
        if !OPENINGS.contains(&opening) {
            return None;
        }
        let value = value(words[position], choices)?;
        // "5 minutes" may be the default of a number of seconds.
        let is_in_own_unit = ending.is_empty()
            || ENDINGS
                .iter()
                .all(|unit| unit.is_empty() || *unit == ending || !text.contains(unit));
        let is_alone = ENDINGS.contains(&ending.as_str()) || PREAMBLES.contains(&ending.as_str());
        (is_alone && is_in_own_unit).then_some(value)
    })
}

/// Whether it gives `false` as the default, or says "Disabled by default." and no more.
pub(crate) fn is_off_by_default(description: &str) -> bool {
    static OFF: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?i)^((it|this|this \w+) is )?(disabled|off) by default\.?$|^by default,? (it|this|this \w+) is (disabled|off)\.?$",
        )
    });
    only_sentence_on_default(&one_line(description)).is_some_and(|sentence| OFF.is_match(sentence))
        || default(description, &[]) == Some(false.into())
}

/// The choice that Google's description of an `UNSPECIFIED` value says that it stands for.
pub(crate) fn equivalent<'c>(description: &str, choices: &[&'c str]) -> Option<&'c str> {
    static SAME: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?:[Dd]efaults? to|defaulted to|[Ss]ame as|[Ee]quivalent to|[Tt]reated as|Considered as|[Dd]efault behavior is|Default:) (\w+)\.?$|[.:] (\w+) is assumed\.?$",
        )
    });
    let text = one_line(description).replace(['`', '"'], "");
    let found = SAME.captures(&text)?;
    let word = found.get(1).or(found.get(2))?.as_str();
    let is_conditional =
        named(&text, choices).iter().any(|name| *name != word && !is_unspecified(name))
            || [" = ", "otherwise", "depend", "may change", "inherit"]
                .iter()
                .any(|hedge| text.contains(hedge));
    choices.iter().copied().find(|choice| *choice == word && !is_conditional)
}

/// Whether it is the value that an enum of Google's has when it is unset.
pub(crate) fn is_unspecified(choice: &str) -> bool {
    choice.ends_with("_UNSPECIFIED")
}

/// Whether letter case alone never tells two of the choices apart.
pub(crate) fn differ_beyond_case(choices: &[&str]) -> bool {
    let is_repeat = |(position, choice): (usize, &&str)| {
        choices[..position].iter().any(|earlier| earlier.eq_ignore_ascii_case(choice))
    };
    let has_letters = |choice: &&str| choice.contains(char::is_alphabetic);
    choices.iter().any(has_letters) && !choices.iter().enumerate().any(is_repeat)
}

/// Whether it says anything of what happens where the value is left out.
pub(crate) fn speaks_of_unset(description: &str) -> bool {
    static UNSET: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?i)default|not set|unset|not provided|omit|absent|presence|inherit|overrid|specify|(not|un|is|are|be|if|when|unless|explicitly) ?specified",
        )
    });
    UNSET.is_match(&one_line(description))
}

/// For a constant pattern, which the tests compile.
#[expect(clippy::expect_used, reason = "a pattern that does not compile is a fault in this crate")]
pub(crate) fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

fn one_line(description: &str) -> String {
    description.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn only_sentence_on_default(text: &str) -> Option<&str> {
    let mut sentences = text.split(". ").filter(|sentence| mentions_default(sentence));
    if let (only, None) = (sentences.next(), sentences.next()) { only } else { None }
}

/// The choice in "Valid values are `SLOW` and `FAST` (default)."
fn marked_choice<'c>(sentence: &str, choices: &[&'c str]) -> Option<&'c str> {
    let (before, after) = sentence.split_once(" (default)")?;
    let word = before.rsplit(' ').next()?.trim_matches(['`', '"', '\'']);
    let is_a_list = ["Valid ", "Possible "].iter().any(|start| before.starts_with(start))
        && ![" if ", " for ", " when "].iter().any(|hedge| sentence.contains(hedge))
        && !mentions_default(after);
    choices.iter().copied().find(|choice| *choice == word && is_a_list)
}

/// The choices that are words of `text`.
fn named<'c>(text: &str, choices: &[&'c str]) -> Vec<&'c str> {
    let words: Vec<_> =
        text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
    choices.iter().copied().filter(|choice| words.contains(choice)).collect()
}

pub(crate) fn mentions_default(text: &str) -> bool {
    text.to_lowercase().contains("default")
}

fn value(word: &str, choices: &[&str]) -> Option<Json> {
    if choices.contains(&word) {
        return Some(word.into());
    }
    let word = word.to_lowercase();
    word.parse::<bool>().map(Json::from).ok().or(word.parse::<i64>().map(Json::from).ok())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn takes_a_default_that_is_stated_plainly() {
        for (text, expected) in [
            ("How long to wait, in seconds. The default is 30 seconds.", json!(30)),
            ("If not specified, it defaults to `FAST`.", json!("FAST")),
            ("The speed. FAST is the default.", json!("FAST")),
            ("Whether to log. Default: False", json!(false)),
            ("Valid values are `SLOW` and `FAST` (default).", json!("FAST")),
            ("Defaults to 5 if unset. At most 9.", json!(5)),
        ] {
            assert_eq!(default(text, &["FAST"]), Some(expected), "{text}");
        }
    }

    #[test]
    fn leaves_a_default_that_depends_on_something() {
        for text in [
            "The default is 30 for HTTP.",
            "For HTTP, the default is 30.",
            "The default is 30. For TCP the default is 10.",
            "The wait in seconds. The default is 5 minutes.",
            "Valid values are `FAST` (default) for HTTP and `SLOW`.",
            "The default is SLOW.",
            "The default is 1,000.",
        ] {
            assert_eq!(default(text, &["FAST"]), None, "{text}");
        }
    }

    #[test]
    fn unspecified_stands_for_a_choice_only_if_nothing_is_hedged() {
        let choices = ["MODE_UNSPECIFIED", "FAST", "SLOW"];
        for text in ["Unspecified. Defaults to `FAST`.", "Not specified. FAST is assumed."] {
            assert_eq!(equivalent(text, &choices), Some("FAST"), "{text}");
        }
        for text in [
            "Defaults to FAST for new disks.",
            "SLOW on old disks, and on others it defaults to FAST.",
            "When tier = GOLD, it defaults to FAST.",
        ] {
            assert_eq!(equivalent(text, &choices), None, "{text}");
        }
    }

    #[test]
    fn off_is_the_default_only_if_it_is_so_everywhere() {
        assert!(is_off_by_default("Whether to log. It is disabled by default."));
        assert!(!is_off_by_default("Whether to log. Disabled by default in old regions."));
        assert!(!is_off_by_default("Whether to log. Enabled by default."));
    }
}
