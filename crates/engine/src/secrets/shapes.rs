//! Secrets that are known by their form, under whatever name they stand.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use tfsift_rules::secrets::{SIGNATURES, TOKEN_STARTS};

use super::names::search_for;
use super::words::looks_generated;

/// Anything shorter is taken for a word, such as the language in `?code=en`.
const SHORTEST_TOKEN: usize = 20;
/// No shape fits in less.
const SHORTEST_TEXT: usize = 8;

/// Where `text` has the form of a secret. The ranges may overlap.
pub(super) fn find(text: &str) -> Vec<Range<usize>> {
    if text.len() < SHORTEST_TEXT {
        return Vec::new();
    }
    let mut found = tokens(text);
    // Setting up a search costs more than running it on a short text, and most have none of these.
    if text.contains('@') {
        found.extend(url_credentials(text).chain(dsn_passwords(text)));
    }
    found.extend(signatures(text));
    if text.contains(' ') {
        found.extend(private_keys(text, "PRIVATE KEY-----"));
        found.extend(private_keys(text, "PRIVATE KEY BLOCK-----"));
        found.extend(authorizations(text));
    }
    found.extend(web_tokens(text).chain(aws_secret_keys(text)));
    found
}

/// Where `part`, which is a slice of `text`, lies in it.
pub(super) fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// The password in `scheme://user:password@host`, or the token in `scheme://token@host`.
fn url_credentials(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.split("://").skip(1).filter_map(move |rest| Some(range_in(text, url_credential(rest)?)))
}

/// The secret in what follows the `://` of a URL.
pub(super) fn url_credential(rest: &str) -> Option<&str> {
    let authority = rest.split(|c: char| c == '/' || c == '"' || c.is_whitespace()).next()?;
    let (credentials, _) = authority.rsplit_once('@')?;
    match credentials.split_once(':') {
        Some((user, "" | "x-oauth-basic")) => is_token(user).then_some(user),
        Some((_, password)) => Some(password),
        None => is_token(credentials).then_some(credentials),
    }
}

/// The password in Go's `user:password@tcp(host)/db` and Oracle's `thin:user/password@host`.
fn dsn_passwords(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.split(|c: char| c == '"' || c.is_whitespace()).filter_map(move |word| {
        let (_, password) = if let Some((_, rest)) = word.split_once("jdbc:oracle:thin:") {
            rest.rsplit_once('@')?.0.split_once('/')?
        } else {
            let end =
                ["@tcp(", "@unix(", "@cloudsql(", "@/"].iter().find_map(|at| word.find(at))?;
            let credentials = &word[..end];
            credentials.split_once("://").map_or(credentials, |(_, rest)| rest).split_once(':')?
        };
        Some(range_in(text, password))
    })
}

/// The body of a PEM or PGP private key, between the `marker` of its first and its last line.
fn private_keys(text: &str, marker: &'static str) -> impl Iterator<Item = Range<usize>> {
    text.split(marker).skip(1).step_by(2).map(move |body| range_in(text, body))
}

/// The value in `?sig=x`. In JSON the `&` before a parameter may be escaped.
fn signatures(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.match_indices('=').filter_map(move |(at, _)| {
        let is_signature = |name: &&str| {
            let parts =
                at.checked_sub(name.len()).and_then(|start| text[..at].split_at_checked(start));
            parts.is_some_and(|(left, written)| {
                written.eq_ignore_ascii_case(name)
                    && ["?", "&", "&amp;", r"\u0026"].iter().any(|sign| left.ends_with(sign))
            })
        };
        let token = SIGNATURES.iter().any(is_signature).then(|| token_at(&text[at + 1..]))?;
        (token.len() >= SHORTEST_TOKEN).then(|| range_in(text, token))
    })
}

/// What follows a vendor's prefix.
fn tokens(text: &str) -> Vec<Range<usize>> {
    static STARTS: LazyLock<Option<AhoCorasick>> =
        LazyLock::new(|| search_for(TOKEN_STARTS, MatchKind::LeftmostLongest));
    let mut found = Vec::new();
    if text.len() <= SHORTEST_TOKEN {
        return found;
    }
    let mut read_to = 0;
    for start in STARTS.iter().flat_map(|starts| starts.find_iter(text)) {
        let (left, prefix) = (&text[..start.start()], &text[start.range()]);
        // `sk-` starts a token, but not in `disk-`. After the escape `\n` a word starts.
        let is_within_word = prefix.starts_with(char::is_alphabetic)
            && left.ends_with(char::is_alphanumeric)
            && !left.ends_with(r"\n");
        // Reading on from each start within a token would take quadratic time.
        if is_within_word || start.start() < read_to {
            continue;
        }
        let mut token = token_at(&text[start.end()..]);
        if prefix.ends_with("/bot") {
            token = text[start.end()..].split(['/', '"', ' ']).next().unwrap_or(token);
        }
        read_to = start.end() + token.len();
        // So short a prefix also starts names, such as `sk-orders-archive-replica`.
        if is_token(token) || (token.len() >= SHORTEST_TOKEN && !token.contains(['-', '_', '.'])) {
            found.push(range_in(text, token));
        }
    }
    found
}

/// The credentials after `Bearer` or `Basic`.
fn authorizations(text: &str) -> impl Iterator<Item = Range<usize>> {
    let after = move |scheme| text.split(scheme).skip(1).map(token_at);
    let is_login = |token: &&str| {
        let decoded = BASE64_STANDARD.decode(token).unwrap_or_default();
        decoded.contains(&b':') && decoded.is_ascii()
    };
    let bearers =
        after("Bearer ").filter(|token| !token.starts_with('$') && looks_generated(token));
    bearers.chain(after("Basic ").filter(is_login)).map(move |token| range_in(text, token))
}

/// A JSON Web Token: three parts or more in base64, of which the first is a JSON object.
fn web_tokens(text: &str) -> impl Iterator<Item = Range<usize>> {
    let runs = text.contains("eyJ").then(|| text.split(|c| !is_alphanumeric_or(c, "-_.")));
    let tokens = runs.into_iter().flatten().filter_map(|run| run.get(run.find("eyJ")?..));
    tokens
        .filter(|token| token.len() >= SHORTEST_TOKEN && token.matches('.').count() >= 2)
        .map(move |token| range_in(text, token))
}

/// Forty characters of base64 in a text that also holds the ID of an AWS access key.
fn aws_secret_keys(text: &str) -> impl Iterator<Item = Range<usize>> {
    let runs = move || text.split(|c| !is_alphanumeric_or(c, "+/"));
    let is_id = |run: &str| run.len() == 20 && (run.starts_with("AKIA") || run.starts_with("ASIA"));
    let has_id = text.len() > 60 && text.contains("IA") && runs().any(is_id);
    let keys = has_id.then(runs).into_iter().flatten().filter(|run| run.len() == 40);
    keys.map(move |key| range_in(text, key))
}

fn is_token(text: &str) -> bool {
    text.len() >= SHORTEST_TOKEN && looks_generated(text)
}

fn token_at(text: &str) -> &str {
    text.split(|c| !is_alphanumeric_or(c, "-_.~%+/=@$")).next().unwrap_or_default()
}

#[inline]
pub(super) fn is_alphanumeric_or(c: char, signs: &str) -> bool {
    c.is_ascii_alphanumeric() || signs.chars().any(|sign| sign == c)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::secrets::mask_ranges;

    fn masked(text: &str) -> String {
        mask_ranges(text, find(text)).into_owned()
    }

    #[test]
    fn the_secret_part_is_masked() {
        for template in [
            "postgres://app:{}@db:5432/x",
            "app:{}@tcp(db:3306)/x",
            "-----BEGIN PRIVATE KEY-----{}",
            "https://a.example/b?sv=2024&sig={}&sp=r",
            r#"["https://a.example/b?sv=2024\u0026sig={}"]"#,
            "https://a.example/b?X-Amz-Signature={}",
            "https://hooks.slack.com/services/{}",
            "git clone https://ghp_{}",
        ] {
            let text = template.replace("{}", &"a1%2B".repeat(5));
            assert_eq!(masked(&text), template.replace("{}", "(sensitive)"));
        }
    }

    #[test]
    fn look_alikes_are_left_alone() {
        for text in [
            "https://example.com:8443/a@b",
            "https://example.com/?code=en&monkey=aaaaaaaaaaaaaaaaaaaaaaaa",
            "key=aaaaaaaaaaaaaaaaaaaaaaaa",
            "a token starts with ghp_ and is long",
            "é=é and é=é",
        ] {
            assert_eq!(masked(text), text);
        }
    }
}
