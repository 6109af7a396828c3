//! Stray or missing keys, and sources that nobody could look up.

use serde_json::Value as Json;
use tfsift_rules::UserFact;

use super::fact::{Fact, listed, texts};

/// Packages that hold many APIs, each of which is too large to be a place.
const API_MODELS: [&str; 2] = ["botocore", "google-api-python-client"];

pub(super) fn faults(fact: &Fact) -> Vec<String> {
    let mut written = fact.keys.clone();
    written["type"] = "any".into();
    if let Some((_, path)) = fact.places.first().filter(|(_, path)| !path.is_empty()) {
        written["path"] = path.as_str().into();
    }
    let mut faults = match serde_json::from_str::<UserFact>(&written.to_string()) {
        Ok(parsed) => parsed.warnings().collect(),
        Err(error) => vec![error.to_string()],
    };
    let is_proof = !fact.is_note() && !fact.is_cautious();
    for source in listed(&fact.keys["source"]) {
        if source.as_str().is_some_and(|text| !text.starts_with("https://") || text.contains(' ')) {
            faults.push(format!("the source {source} is neither a URL nor a table"));
        } else if is_proof && !names_a_place(source) {
            faults.push(format!("the source {source} names no place that says the claim"));
        }
    }
    faults.iter().map(|fault| format!("{fact}: {fault}")).collect()
}

fn names_a_place(source: &Json) -> bool {
    if let Some(url) = source.as_str() {
        // `OWNER/NAME` alone is a whole repository.
        let on_github = url.trim_end_matches('/').strip_prefix("https://github.com/");
        return on_github.is_none_or(|path| path.split('/').count() > 2);
    }
    let mut places = texts(&source["at"]).peekable();
    if places.peek().is_none() {
        return source.get("file").is_some();
    }
    let is_api_model = source["package"].as_str().is_some_and(|name| API_MODELS.contains(&name));
    places.all(|place| if is_api_model { names_a_member(place) } else { !place.is_empty() })
}

/// `ec2 Vpc.Tags` does, and `ec2`, `compute.v1` and `ec2, ecs` do not.
fn names_a_member(place: &str) -> bool {
    place.split_once(' ').is_some_and(|(api, _)| !api.ends_with(','))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn count(keys: Json) -> usize {
        faults(&Fact::example("a", keys)).len()
    }

    #[test]
    fn a_stray_key_and_a_malformed_source_are_faults() {
        assert_eq!(count(json!({"is": "json", "source": "https://example.com/a"})), 0);
        assert_eq!(count(json!({"is": "json", "source": {"schema": "a/b", "at": "c"}})), 1);
        assert_eq!(count(json!({"is": "json", "source": "the documentation"})), 1);
        assert_eq!(count(json!({"is": "unordered", "key": "name"})), 1);
    }

    #[test]
    fn only_a_proof_must_name_a_place() {
        let whole = [
            json!({"schema": "a/b", "version": "1"}),
            json!({"package": "a", "version": "1"}),
            json!({"package": "botocore", "version": "1", "at": ["ec2 Vpc.Tags", "ec2, ecs"]}),
            json!(["https://example.com/a", "https://github.com/a/b"]),
        ];
        for source in whole {
            let counts = ["json", "ordered", "shuffled"].map(|kind| {
                let note = (kind == "shuffled").then_some("the cure");
                count(json!({"is": kind, "source": source, "note": note}))
            });
            assert_eq!(counts, [1, 0, 0], "{source}");
        }
        let places = [
            json!({"schema": "a/b", "version": "1", "at": "b_c.d"}),
            json!({"package": "botocore", "version": "1", "at": ["ec2 Vpc.Tags, Vpc.State"]}),
            json!({"repository": "a/b", "version": "v1", "at": "c.go"}),
            json!({"file": "testdata/scenarios"}),
            json!("https://github.com/a/b/issues/1"),
        ];
        assert_eq!(count(json!({"is": "json", "source": places})), 0);
    }
}
