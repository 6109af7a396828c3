//! The texts by which a secret value may turn up elsewhere: itself, its parts and its spellings.

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use rustc_hash::FxHashSet;
use tfsift_plan::{Map, Value};

use super::public::is_public_by_nature;
use super::words::looks_generated;
use super::{encoded, telltales, unmarked};

/// Shorter secrets are masked where they are marked, but would match too much elsewhere.
pub(super) const MIN_LENGTH: usize = 8;
/// A shorter line of a secret text is more likely a word of its syntax.
const MIN_LINE_LENGTH: usize = 16;
/// How often a secret is taken apart: base64 of JSON that holds a connection string is three.
const MAX_LAYERS: usize = 3;

/// Hands each form of a secret to `keep`, which returns whether it is new.
pub(super) struct Forms<'a, Keep> {
    pub(super) innocent: &'a FxHashSet<&'a str>,
    pub(super) keep: Keep,
}

impl<Keep: FnMut(&str) -> bool> Forms<'_, Keep> {
    pub(super) fn of_value(&mut self, value: &Value) {
        if let Some(text) = value.scalar_text() {
            self.of_text(text, 0);
        }
        // Attribute names are no secret, but a map's keys may be.
        let is_attribute_name =
            |key: &str| key.bytes().all(|c| c.is_ascii_lowercase() || c == b'_');
        for key in value.as_map().into_iter().flat_map(Map::keys) {
            if !is_attribute_name(key) {
                self.of_text(key, 0);
            }
        }
        value.children().for_each(|child| self.of_value(child));
    }

    fn of_text(&mut self, text: &str, layer: usize) {
        let is_short = text.chars().nth(MIN_LENGTH - 1).is_none();
        if is_short || self.innocent.contains(text) || !(self.keep)(text) {
            return;
        }
        self.spellings(text);
        // A private key is known by its shape, and its lines would take much memory.
        let is_private_key = text.starts_with("-----BEGIN") && text.contains("PRIVATE KEY");
        if layer < MAX_LAYERS && !is_private_key {
            self.parts(text, layer + 1);
        }
    }

    /// The spellings that a search cannot undo: it does undo escapes and encodings.
    fn spellings(&mut self, text: &str) {
        (self.keep)(text.trim());
        for (sign, spelling) in
            [('\'', "''"), ('\'', r"'\''"), ('"', "\"\""), ('$', "$$"), (' ', "+")]
        {
            if text.contains(sign) && !text.contains('\n') {
                (self.keep)(&text.replace(sign, spelling));
            }
        }
        // Once a service has folded its case, base64 can no longer be decoded.
        if !text.contains('\n') {
            (self.keep)(&BASE64_STANDARD_NO_PAD.encode(text));
        }
    }

    /// The parts that could be passed on alone and are not plain words.
    fn parts(&mut self, text: &str, layer: usize) {
        if let Some(decoded) = encoded::decoded(text) {
            self.of_text(&decoded, layer);
        }
        for named in unmarked::find(&text.into()) {
            self.of_text(named.as_str().unwrap_or_default(), layer);
        }
        if let Some(document) = telltales::document(text) {
            return self.leaves(&document, layer);
        }
        // Here even a plain word is a secret: `postgres://app:changeme@db`.
        for range in telltales::in_syntax(text) {
            let part = text.get(range).unwrap_or_default();
            self.of_text(part, layer);
            self.of_text(&percent_encoding::percent_decode_str(part).decode_utf8_lossy(), layer);
        }
        for field in fields(text) {
            self.if_generated(field, layer);
        }
    }

    fn leaves(&mut self, value: &Value, layer: usize) {
        if let Some(text) = value.as_str() {
            self.if_generated(text, layer);
        }
        value.children().for_each(|child| self.leaves(child, layer));
    }

    fn if_generated(&mut self, text: &str, layer: usize) {
        if looks_generated(text) && !is_public_by_nature(text) {
            self.of_text(text, layer);
        }
    }
}

/// The values of `a=x;b=y` or of an environment file, the password of `user:x`, and each long line,
/// which a template may indent.
fn fields(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().map(str::trim).filter(|line| line.len() >= MIN_LINE_LENGTH);
    let settings = text.split([';', '&', '\n']).filter_map(|setting| setting.split_once('='));
    let login = text.split_once(':').filter(|(_, password)| !password.starts_with("//"));
    let values = settings.chain(login).map(|(_, value)| value.trim().trim_matches(['"', '\'']));
    lines.chain(values).filter(|field| !field.contains(char::is_whitespace))
}
