//! What the words of a name say about the value under it.

use std::cell::RefCell;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use tfsift_rules::secrets::{
    DOUBTFUL, HARMLESS_KEYS, HARMLESS_PAIRS, PASSWORDS, PLURALS, PROPERTIES, SECRET_KEYS, SECRETS,
    SHORT_PASSWORDS, STEMS, VARIANTS,
};

use super::memo::Memo;

/// Anything longer is a text, and no name.
pub(super) const LONGEST_NAME: usize = 256;

/// Every stem in three spellings, since a search that ignores case is several times slower.
/// Without it, which takes a list too large to build, every name is looked at.
pub(super) static STEM_SEARCH: LazyLock<Option<AhoCorasick>> = LazyLock::new(|| {
    let spellings = STEMS.iter().flat_map(|stem| {
        let (first, rest) = stem.split_at(1);
        [(*stem).to_owned(), stem.to_uppercase(), first.to_uppercase() + rest]
    });
    search_for(spellings, MatchKind::LeftmostFirst)
});

/// Every run builds these, and the default kind would take a tenth of a small one. The search is
/// as quick with this kind, because a vectorised filter does nearly all of it.
pub(super) fn search_for(
    words: impl IntoIterator<Item: AsRef<[u8]>>,
    overlaps: MatchKind,
) -> Option<AhoCorasick> {
    let kind = Some(AhoCorasickKind::NoncontiguousNFA);
    AhoCorasick::builder().kind(kind).match_kind(overlaps).build(words).ok()
}

/// What a name says, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Hint {
    /// `kms_key_id`, `password_length`.
    Nothing,
    /// `primary_key`, which is a column in one service and a credential in another.
    Doubtful,
    /// `api_key`, `STRIPE_KEY`, `token`.
    Secret,
    /// A secret that may well be a plain word: `SMTP_PASS`, `password_prod`.
    Password,
}

/// Whether a value called `name` should be taken for a secret: `db_password`, `apiKey`, `TOKEN`.
pub(crate) fn is_secret_name(name: &str) -> bool {
    hint(name) >= Hint::Secret
}

/// All that a name says.
#[derive(Clone, Copy)]
pub(super) struct Meaning {
    pub(super) hint: Hint,
    /// Whether a map of this name holds a secret under each key.
    pub(super) is_plural: bool,
}

/// This is asked about every member of every value.
pub(super) fn meaning(name: &str) -> Meaning {
    thread_local! {
        static MEMO: RefCell<Memo<Meaning>> = RefCell::new(Memo::new());
    }
    let work_out = |name: &str| Meaning { hint: of_words(name), is_plural: is_plural(name) };
    MEMO.with_borrow_mut(|memo| memo.answer(name, work_out))
}

pub(super) fn hint(name: &str) -> Hint {
    meaning(name).hint
}

fn of_words(name: &str) -> Hint {
    if !has_stem(name) {
        return Hint::Nothing;
    }
    let words = words(name);
    let mut words: Vec<&str> = words.iter().map(String::as_str).collect();
    while words.pop_if(|word| VARIANTS.contains(word) || word.is_empty()).is_some() {}

    // Only what follows the last property counts: `token_endpoint_password`, not `token_endpoint`.
    let first = words.iter().rposition(|word| PROPERTIES.contains(word)).map_or(0, |at| at + 1);
    let is_in_capitals = !name.contains(char::is_lowercase);
    let hints = (first..words.len()).map(|at| {
        let previous = at.checked_sub(1).map(|before| words[before]);
        if at + 1 == words.len() {
            of_last_word(previous, words[at], is_in_capitals)
        } else {
            of_inner_word(previous, words[at])
        }
    });
    hints.max().unwrap_or(Hint::Nothing)
}

fn is_plural(name: &str) -> bool {
    if !name.ends_with(['s', 'S', 'a', 'A']) || !has_stem(name) {
        return false;
    }
    ends_with_any(&words(name).concat(), PLURALS)
}

fn has_stem(name: &str) -> bool {
    name.len() <= LONGEST_NAME && STEM_SEARCH.as_ref().is_none_or(|stems| stems.is_match(name))
}

fn of_last_word(previous: Option<&str>, word: &str, is_in_capitals: bool) -> Hint {
    let is_pair = |pair: &&str| pair.split_once(' ') == previous.map(|first| (first, word));
    if HARMLESS_PAIRS.iter().any(is_pair) {
        Hint::Nothing
    } else if ends_with_any(word, PASSWORDS) || SHORT_PASSWORDS.contains(&word) {
        Hint::Password
    } else if ends_with_any(word, SECRETS) || is_secret_key(previous, word) {
        Hint::Secret
    } else if word == "key" && previous.is_some_and(|kind| !HARMLESS_KEYS.contains(&kind)) {
        // Providers have many kinds of key. In the environment, one is nearly always a credential.
        if is_in_capitals { Hint::Secret } else { Hint::Doubtful }
    } else if DOUBTFUL.contains(&word) {
        Hint::Doubtful
    } else {
        Hint::Nothing
    }
}

/// A word that others follow, which are neither variants nor properties: `TOKEN_GITHUB`.
fn of_inner_word(previous: Option<&str>, word: &str) -> Hint {
    if ends_with_any(word, PASSWORDS) {
        Hint::Secret
    } else if ends_with_any(word, SECRETS)
        || SHORT_PASSWORDS.contains(&word)
        || is_secret_key(previous, word)
    {
        Hint::Doubtful
    } else {
        Hint::Nothing
    }
}

/// `api key` or `apikey`.
fn is_secret_key(previous: Option<&str>, word: &str) -> bool {
    match word.strip_suffix("key") {
        Some("") => previous.is_some_and(|kind| SECRET_KEYS.contains(&kind)),
        Some(kind) => ends_with_any(kind, SECRET_KEYS),
        None => false,
    }
}

fn ends_with_any(word: &str, endings: &[&str]) -> bool {
    endings.iter().any(|ending| word.ends_with(ending))
}

/// In lower case: `db`, `api` and `key` of `DB_apiKey2` or `dbAPIKey`. A number alone is empty.
fn words(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    for run in name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|run| !run.is_empty()) {
        let bytes = run.as_bytes();
        let starts_word = |at: &usize| {
            bytes[*at].is_ascii_uppercase()
                && (!bytes[at - 1].is_ascii_uppercase()
                    || bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase))
        };
        let mut start = 0;
        for end in (1..run.len()).filter(starts_word).chain([run.len()]) {
            words.push(without_number(&run[start..end]).to_ascii_lowercase());
            start = end;
        }
    }
    // `passWord` and `connection_string` are one word each.
    words.dedup_by(|next, word| {
        let joined = format!("{word}{next}");
        let is_one = PASSWORDS.iter().chain(SECRETS).any(|known| *known == joined);
        if is_one {
            *word = joined;
        }
        is_one
    });
    words
}

/// `token` of `token2`. In `s3` and `b64` the digits belong to the word.
fn without_number(word: &str) -> &str {
    let letters = word.trim_end_matches(|c: char| c.is_ascii_digit());
    if letters.len() == 1 { word } else { letters }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_judged_by_its_words_in_any_spelling() {
        for (expected, names) in [
            (
                Hint::Password,
                "password DB-PASSWORD PGPASSWORD smtpPass pass-phrase PASSWORD_PROD pwd",
            ),
            (
                Hint::Secret,
                "apiKey APIKey private_key_pem token2 token_2 MAILGUN_KEY secret_key_base",
            ),
            (Hint::Doubtful, "primary_key DB_AUTH TOKEN_GITHUB api_key_mailgun"),
            (Hint::Nothing, "key bypass password_length secret_arn creation_token S3_KEY monkey"),
        ] {
            for name in names.split(' ') {
                assert_eq!(hint(name), expected, "{name}");
            }
        }
    }

    #[test]
    fn the_stems_let_every_word_through() {
        for word in [PASSWORDS, SHORT_PASSWORDS, SECRETS, DOUBTFUL].concat() {
            assert_ne!(hint(&format!("db_{word}")), Hint::Nothing, "{word}");
        }
        assert!(PLURALS.iter().all(|word| is_plural(word)));
    }
}
