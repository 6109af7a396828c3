//! Fits an example to the conditions that read the value itself.

use serde_json::{Value as Json, json};

use super::examples::Example;
use super::fact::{Fact, listed, names, texts};

/// Variants of `example` of which one may meet those conditions. None if the fact has no such.
pub(super) fn fitted(example: &Example, fact: &Fact) -> Vec<Example> {
    let conditions = listed(&fact.keys["when"]);
    let mut variants = Vec::new();
    let mut add = |rewrite: &dyn Fn(&str) -> String| {
        let values = example.values.each_ref().map(|value| with_texts(value, rewrite));
        variants.push(Example { values, ..example.clone() });
    };

    let needed: Vec<_> = conditions.iter().filter_map(|test| test["contains"].as_str()).collect();
    if !needed.is_empty() {
        let joined = needed.concat();
        let words: Vec<_> = needed.iter().map(|text| text.trim_matches('"')).collect();
        add(&|text| format!("{text}{joined}"));
        add(&|yaml| format!("{yaml}# {joined}\n"));
        add(&|object| object.replacen('{', &format!("{{\"needed\":{},", json!(words)), 1));
    }
    for condition in conditions.iter().filter(|condition| reads_the_value(condition, fact)) {
        // `https://*` turns `a` into `https://a`.
        let pattern = texts(&condition["matches"]).next().unwrap_or_default();
        add(&|text| pattern.replacen('*', text, 1).replace('*', "x"));
    }
    variants
}

/// Whether the field that `condition` tests is the fact's own, or the key of its elements.
fn reads_the_value(condition: &Json, fact: &Fact) -> bool {
    let field = condition["sibling"].as_str().or(condition["attribute"].as_str());
    let Some(name) = field.and_then(|field| names(field).pop()) else { return false };
    fact.places.iter().any(|(_, path)| names(path).pop() == Some(name))
        || texts(&fact.keys["key"]).any(|key| key == name)
}

fn with_texts(value: &Json, rewrite: &dyn Fn(&str) -> String) -> Json {
    match value {
        Json::String(text) => rewrite(text).into(),
        Json::Array(elements) => elements.iter().map(|inner| with_texts(inner, rewrite)).collect(),
        Json::Object(members) => {
            members.iter().map(|(name, member)| (name, with_texts(member, rewrite))).collect()
        }
        other => other.clone(),
    }
}
