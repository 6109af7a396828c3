//! Secrets that follow their name in a text: `PASSWORD=x`, `token: x`, `"secret": "x"`.

use std::ops::Range;

use super::members::{has_harmless_start, is_secret_text};
use super::names::{Hint, hint};
use super::shapes::{is_alphanumeric_or, range_in};

/// A longer stretch between a delimiter and `=` is not the name of the next setting.
const LONGEST_SETTING: usize = 40;

pub(super) fn find(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for (at, sign) in text.match_indices(['=', ':']) {
        // Reading on from each sign within a secret would take quadratic time.
        if found.last().is_none_or(|last| at >= last.end) {
            let secret = assigned(&text[..at], sign, &text[at + 1..]);
            found.extend(secret.map(|secret| range_in(text, secret)));
        }
    }
    found
}

/// The secret that starts `right`, if the name that ends `left` is that of one.
fn assigned<'t>(left: &str, sign: &str, right: &'t str) -> Option<&'t str> {
    let named = left.trim_end_matches([' ', '"', '\'', '\\']);
    let before = named.trim_end_matches(is_in_name);
    let name = &named[before.len()..];
    // Elsewhere a colon only separates, as in an ARN. A header in quotes needs no space.
    let is_colon = sign == ":";
    let is_name_quoted = left.ends_with(['"', '\'']);
    let open_quote = before.chars().next_back().filter(|c| "\"'".contains(*c) && !is_name_quoted);
    let only_separates = is_colon
        && !is_name_quoted
        && !right.starts_with(' ')
        && (open_quote.is_none() || !name.contains('-'));
    let hint = if only_separates { Hint::Nothing } else { hint(name) };
    if hint == Hint::Nothing {
        return None;
    }

    let rest = right.strip_prefix('>').filter(|_| !is_colon).unwrap_or(right);
    let rest = rest.trim_start_matches(' ');
    // Told before the value's end is sought, or a line of these would take quadratic time.
    let is_computed = rest.trim_start_matches('"').starts_with("$(") || rest.starts_with("{{");
    if is_computed || has_harmless_start(rest) {
        return None;
    }
    let value = if let Some(value) = quoted(rest) {
        value
    } else if let Some(braced) = rest.strip_prefix('{').filter(|_| before.ends_with(';')) {
        // ODBC's way to quote: `;Pwd={a;b}`.
        braced.split("};").next()?
    } else if rest.starts_with(['{', '[']) && (is_colon || right.starts_with(' ')) {
        return None;
    } else if is_colon && rest.starts_with(['|', '>']) {
        block_scalar(before, rest)
    } else {
        let has_spaces = is_colon || before.ends_with(';');
        let is_json = is_colon && is_name_quoted && !right.starts_with(' ');
        // In the environment's `PASSWORD=a;b=c`, all of `a;b=c` is the password.
        let is_setting =
            !is_colon && (before.ends_with([';', '&', '?']) || name.contains(char::is_lowercase));
        until(rest, |c, after| match c {
            '\n' | '\r' => true,
            ' ' | '\t' => !has_spaces,
            ',' | '}' if is_json => true,
            ',' => before.ends_with(',') && starts_with_setting(after),
            ';' => (!is_colon && ends_word(after)) || (is_setting && starts_with_setting(after)),
            '&' => is_setting && starts_with_setting(after.trim_start_matches("amp;")),
            '"' | '\'' => {
                (open_quote == Some(c) || before.ends_with([';', '&', '?']))
                    && (ends_word(after) || after.starts_with([',', ']', '}']))
            }
            _ => false,
        })
    };
    let schemes = ["Bearer ", "Basic ", "Token ", "token "];
    let value = schemes.iter().find_map(|scheme| value.strip_prefix(scheme)).unwrap_or(value);
    // After a scheme even a word is a credential.
    let has_scheme = schemes.iter().any(|scheme| rest.trim_start_matches('"').starts_with(scheme));
    is_literal_secret(if has_scheme { Hint::Secret } else { hint }, value).then_some(value)
}

/// Whether a word of a script is a secret itself, and not a variable that holds one.
pub(super) fn is_literal_secret(hint: Hint, word: &str) -> bool {
    let is_variable = match word.strip_prefix("${").and_then(|rest| rest.strip_suffix('}')) {
        Some(name) => name.chars().all(is_in_name),
        None => word
            .strip_prefix('$')
            .is_some_and(|name| name.chars().all(|c| c.is_ascii_uppercase() || c == '_')),
    };
    !is_variable && is_secret_text(hint, word)
}

pub(super) fn is_in_name(c: char) -> bool {
    is_alphanumeric_or(c, "_-.")
}

/// What stands between the quote that starts `text` and its partner, or else the end.
pub(super) fn quoted(text: &str) -> Option<&str> {
    if let Some(inner) = text.strip_prefix("\\\"") {
        // A string within a string, where a quote of its own has three backslashes.
        let mut closings = inner.match_indices("\\\"").map(|(at, _)| &inner[..at]);
        return Some(closings.find(|value| !value.ends_with('\\')).unwrap_or(inner));
    }
    let quote = text.chars().next().filter(|c| "\"'".contains(*c))?;
    let inner = &text[1..];
    let mut characters = inner.char_indices().peekable();
    while let Some((at, c)) = characters.next() {
        // A quote is escaped by a backslash, or by a second one as in SQL.
        if c == '\\' || (c == quote && characters.peek().is_some_and(|&(_, next)| next == quote)) {
            characters.next();
        } else if c == quote {
            return Some(&inner[..at]);
        }
    }
    Some(inner)
}

/// `text` up to the first character that passes `is_end`, which is also given what follows it.
fn until(text: &str, is_end: impl Fn(char, &str) -> bool) -> &str {
    let end = text.char_indices().find(|&(at, c)| is_end(c, &text[at + c.len_utf8()..]));
    end.map_or(text, |(at, _)| &text[..at])
}

fn ends_word(after: &str) -> bool {
    after.chars().next().is_none_or(|c| c.is_whitespace() || c == '"')
}

/// Such as `Initial Catalog=shop`. Before anything else, a delimiter is a part of the password.
fn starts_with_setting(text: &str) -> bool {
    let mut characters = text.chars().take(LONGEST_SETTING);
    text.starts_with(char::is_alphabetic)
        && characters.find(|&c| !is_in_name(c) && c != ' ') == Some('=')
}

/// The `|` that starts `rest`, with the lines that are indented further than its key.
fn block_scalar<'t>(before_key: &str, rest: &'t str) -> &'t str {
    let column = before_key.bytes().rev().take_while(|byte| b" -".contains(byte)).count();
    let is_inside = |line: &&str| {
        line.trim().is_empty() || line.len() - line.trim_start_matches(' ').len() > column
    };
    let mut lines = rest.split_inclusive('\n');
    let first = lines.next().map_or(0, str::len);
    rest[..first + lines.take_while(is_inside).map(str::len).sum::<usize>()].trim_end()
}
