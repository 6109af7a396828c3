//! Secrets that give themselves away within a text: a script, a URL or a document shown whole.

use std::cell::RefCell;
use std::ops::Range;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use tfsift_plan::Value;
use tfsift_rules::Format;

use super::members::{is_secret_member, is_secret_text};
use super::memo::Memo;
use super::names::Hint;
use super::{assignments, commands, encoded, shapes};

/// Where `text` seems to hold a secret. The ranges may overlap.
pub(crate) fn find(text: &str) -> Vec<Range<usize>> {
    thread_local! {
        static MEMO: RefCell<Memo<Vec<Range<usize>>>> = RefCell::new(Memo::new());
    }
    MEMO.with_borrow_mut(|memo| memo.answer(text, in_any_encoding))
}

fn in_any_encoding(text: &str) -> Vec<Range<usize>> {
    let mut found = in_clear(text);
    found.extend(encoded::find(text, &|decoded| !in_clear(decoded).is_empty()));
    found
}

fn in_clear(text: &str) -> Vec<Range<usize>> {
    let mut found = in_syntax(text);
    found.extend(in_document(text));
    found
}

/// The secrets that can be told without parsing `text` as a document.
pub(super) fn in_syntax(text: &str) -> Vec<Range<usize>> {
    [assignments::find(text), commands::find(text), shapes::find(text)].concat()
}

/// The tree of a text that is JSON, YAML or XML.
pub(super) fn document(text: &str) -> Option<Value> {
    Format::suggested_by(text)?.parse(text).filter(|tree| tree.scalar_text().is_none())
}

/// The members of a document that are secret by name.
fn in_document(text: &str) -> Vec<Range<usize>> {
    let Some(document) = document(text) else { return Vec::new() };
    let mut secrets = Vec::new();
    named_members(&document, false, &mut secrets);
    if secrets.is_empty() {
        return Vec::new();
    }
    secrets.sort_unstable();
    secrets.dedup();
    // Where one cannot be found, nothing around it is shown.
    places(text, &secrets).unwrap_or_else(|| std::iter::once(0..text.len()).collect())
}

/// Where the secrets stand alone in `text`, unless one is written in a way that hides it.
fn places(text: &str, secrets: &[&str]) -> Option<Vec<Range<usize>>> {
    const SPELLINGS: usize = 3;
    let spellings = secrets.iter().flat_map(|secret| -> [String; SPELLINGS] {
        let quoted = serde_json::Value::from(*secret).to_string();
        let escaped = quoted[1..quoted.len() - 1].to_owned();
        let as_terraform =
            escaped.replace('<', r"\u003c").replace('>', r"\u003e").replace('&', r"\u0026");
        [(*secret).to_owned(), escaped, as_terraform]
    });
    // The kind that is quickest to build, since it searches only once.
    let search = AhoCorasick::builder()
        .kind(Some(AhoCorasickKind::NoncontiguousNFA))
        .build(spellings)
        .ok()?;
    let mut is_found = vec![false; secrets.len()];
    let mut ranges = Vec::new();
    for found in search.find_overlapping_iter(text) {
        if !text[..found.start()].ends_with(char::is_alphanumeric)
            && !text[found.end()..].starts_with(char::is_alphanumeric)
        {
            is_found[found.pattern().as_usize() / SPELLINGS] = true;
            ranges.push(found.range());
        }
    }
    ranges.dedup();
    is_found.iter().all(|&found| found).then_some(ranges)
}

fn named_members<'v>(value: &'v Value, is_secret: bool, found: &mut Vec<&'v str>) {
    let text = value.scalar_text();
    found.extend(text.filter(|text| is_secret && is_secret_text(Hint::Secret, text)));
    for element in value.as_list().into_iter().flatten() {
        named_members(element, is_secret, found);
    }
    for (name, member) in value.as_map().into_iter().flatten() {
        named_members(member, is_secret || is_secret_member(value, name), found);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::secrets::mask_ranges;

    #[test]
    fn masks_what_a_name_or_a_shape_gives_away() {
        for (text, expected) in [
            ("export DB_PASSWORD=abc\nrun", "export DB_PASSWORD=(sensitive)\nrun"),
            ("user: a\ntoken: two words\nx: 1", "user: a\ntoken: (sensitive)\nx: 1"),
            (r#"password = "a\"b" # c"#, r#"password = "(sensitive)" # c"#),
            (
                r#"[{"name":"API_KEY","value":"k"}]"#,
                r#"[{"name":"API_KEY","value":"(sensitive)"}]"#,
            ),
            (r#"[{"name":"API_KEY","value":"\u006b"}]"#, "(sensitive)"),
            ("- name: TOKEN\n  value: 12\n", "- name: TOKEN\n  value: (sensitive)\n"),
            ("<a><password>a1</password></a>", "<a><password>(sensitive)</password></a>"),
            ("login --api-key 'a b' --user u", "login --api-key '(sensitive)' --user u"),
            ("Server=a;Password=b c;Encrypt=no", "Server=a;Password=(sensitive);Encrypt=no"),
            ("Password=b;Initial Catalog=c", "Password=(sensitive);Initial Catalog=c"),
            ("Uid=a;Pwd={b;c=d};Ssl=0", "Uid=a;Pwd={(sensitive)};Ssl=0"),
            ("a:6380,password=b=,ssl=False", "a:6380,password=(sensitive),ssl=False"),
            ("jdbc:x://a?password=b&ssl=0", "jdbc:x://a?password=(sensitive)&ssl=0"),
            ("PASSWORD=a;b=&c=,d=e f", "PASSWORD=(sensitive) f"),
            ("#!x\n  token: |\n    a\n\n    b\n  c: 1", "#!x\n  token: (sensitive)\n  c: 1"),
            (
                "curl -H 'Authorization: Bearer abc' https://a",
                "curl -H 'Authorization: Bearer (sensitive)' https://a",
            ),
            ("curl -u ann:abc \\\n -u b:c x", "curl -u ann:(sensitive) \\\n -u b:(sensitive) x"),
            ("postgres://app:p@ss@db:5432/x", "postgres://app:(sensitive)@db:5432/x"),
            ("-----BEGIN PRIVATE KEY-----\nabc", "-----BEGIN PRIVATE KEY-----(sensitive)"),
        ] {
            assert_eq!(mask_ranges(text, find(text)), expected);
        }
    }

    #[test]
    fn leaves_look_alikes_alone() {
        for text in [
            "arn:aws:secretsmanager:eu-west-1:111122223333:secret:db",
            "https://example.com:8443/a@b",
            "psql --no-password --host db",
            r#"{"password_length": 12, "rotate_password": true}"#,
        ] {
            assert_eq!(mask_ranges(text, find(text)), text);
        }
    }
}
