//! Builds a resource around an example, so that the fact's path leads to it and its conditions hold.

use serde_json::{Value as Json, json};

use super::examples::Example;
use super::fact::{Fact, Home, listed, names, texts};

/// Stands for a member that is not there.
pub(super) const MISSING: &str = "(missing)";

/// Two changes to a resource, each as its old and its new state.
#[derive(Clone)]
pub(super) struct Trial {
    pub(super) resource_type: String,
    pub(super) pair: [Json; 2],
    pub(super) twin: [Json; 2],
}

/// What surrounds an example's value.
#[derive(Clone, Copy)]
struct Setting<'a> {
    siblings: &'a Json,
    attributes: &'a Json,
    /// The conditions to meet, and those to fail.
    met: &'a [Json],
    failed: &'a [Json],
}

/// What holds the names of a path. A fact does not say, so each is tried.
#[derive(Clone, Copy)]
enum Nesting {
    Blocks,
    Objects,
    /// Blocks down to this many names, then a string of JSON.
    Document(usize),
}

/// The type on which a grammar is placed, at the attribute `a`.
pub(super) fn host(grammar: &str) -> String {
    format!("grammar_{}", grammar.replace('-', "_"))
}

/// Each way to put each example at one of the fact's first few places.
pub(super) fn around(fact: &Fact, examples: &[Example]) -> Vec<Trial> {
    let mut found = Vec::new();
    for (resource_type, path) in fact.places.iter().take(4) {
        let names = names(path);
        let last = names.len().saturating_sub(1);
        let kept = names.iter().enumerate().filter(|&(at, name)| *name != "**" || at == last);
        let mut path: Vec<_> = kept.map(|(_, name)| name.replace('*', "x")).collect();
        let (resource_type, nestings) = match fact.home {
            Home::Grammar { name, is_text } => {
                path.insert(0, "a".to_owned());
                let nestings = if is_text {
                    vec![Nesting::Document(1)]
                } else {
                    vec![Nesting::Blocks, Nesting::Objects]
                };
                (host(name), nestings)
            }
            Home::Providers | Home::Conventions => {
                let documents = (1..path.len()).map(Nesting::Document);
                let nestings = [Nesting::Blocks, Nesting::Objects].into_iter().chain(documents);
                (resource_type.replace('*', "x"), nestings.collect())
            }
        };
        for example in examples {
            let [old, new, twin] = &example.values;
            let [of_pair, of_twin] = settings(fact, example);
            for &nesting in &nestings {
                found.push(Trial {
                    resource_type: resource_type.clone(),
                    pair: [old, new].map(|value| resource(value, of_pair, &path, nesting)),
                    twin: [old, twin].map(|value| resource(value, of_twin, &path, nesting)),
                });
            }
        }
    }
    found
}

/// The settings of the pair and of the twin.
fn settings<'a>(fact: &'a Fact, example: &'a Example) -> [Setting<'a>; 2] {
    let [when, unless] = ["when", "unless"].map(|key| listed(&fact.keys[key]));
    let Example { siblings, attributes, .. } = example;
    let full = Setting { siblings, attributes, met: when, failed: unless };
    let bare =
        Setting { siblings: &Json::Null, attributes: &Json::Null, met: unless, failed: when };
    [full, if example.has_bare_twin { bare } else { full }]
}

fn resource(value: &Json, setting: Setting<'_>, path: &[String], how: Nesting) -> Json {
    let mut built = value.clone();
    let mut has_holder = false;
    for (depth, name) in path.iter().enumerate().rev() {
        // The example of a grammar that is placed at the top of another is a document already.
        if matches!(how, Nesting::Document(outside) if outside == depth + 1) && !built.is_string() {
            built = built.to_string().into();
        }
        if name == "[]" {
            built = json!([built]);
            continue;
        }
        built = if built == MISSING { json!({}) } else { json!({name: built}) };
        if !has_holder {
            furnish(&mut built, setting.siblings, setting, "sibling");
            has_holder = true;
        }
        let is_block = match how {
            Nesting::Blocks => true,
            Nesting::Objects => false,
            Nesting::Document(outside) => depth < outside,
        };
        if is_block && depth > 0 {
            built = json!([built]);
        }
    }
    furnish(&mut built, setting.attributes, setting, "attribute");
    built
}

/// Adds `members`, and the fields that the conditions read by `test`.
fn furnish(object: &mut Json, members: &Json, setting: Setting<'_>, test: &str) {
    for (name, member) in members.as_object().into_iter().flatten() {
        add(object, &[name], member.clone());
    }
    for condition in setting.met {
        let pattern = texts(&condition["matches"]).next().filter(|pattern| !pattern.is_empty());
        if let (Some(field), Some(pattern)) = (condition[test].as_str(), pattern) {
            add(object, &names(field), pattern.replace('*', "x").into());
        }
    }
    for condition in setting.failed {
        if let Some(field) = condition[test].as_str()
            && texts(&condition["matches"]).any(str::is_empty)
        {
            add(object, &names(field), "set".into());
        }
    }
}

/// Leaves a value that is already there.
fn add(within: &mut Json, path: &[&str], value: Json) {
    match (within, path) {
        (Json::Array(blocks), _) => {
            for block in blocks {
                add(block, path, value.clone());
            }
        }
        (Json::Object(members), [name]) => _ = members.entry(*name).or_insert(value),
        (Json::Object(members), [name, rest @ ..]) => {
            add(members.entry(*name).or_insert_with(|| json!({})), rest, value);
        }
        _ => {}
    }
}
