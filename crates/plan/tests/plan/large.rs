//! Plans of many chunks, whose entries are read ahead of the reader by guessing where they start.

use tfsift_plan::{Error, Plan, SecretSearch};

use crate::value;

const ENTRIES: usize = 2_000;

/// A plan of about 2 MB in which every third resource changes, and `last` is the last one's value.
fn large_plan(last: &str) -> String {
    let values = |number: usize| {
        let own = if number == ENTRIES - 1 { last } else { "null" };
        // A value may look just like an entry.
        let decoy = r#"{"address":"t.decoy","change":{"actions":["delete"]}}"#;
        let padding = "é".repeat(number % 100);
        format!(r#"{{"decoy":[{decoy}],"key":"k{number}","own":{own},"padding":"{padding}"}}"#)
    };
    let change = |number: usize| {
        let (action, after) = if number.is_multiple_of(3) {
            ("update", r#"{},"after_unknown":{"key":true}"#.to_owned())
        } else {
            ("no-op", values(number))
        };
        let sides = format!(r#""before":{},"after":{after}"#, values(number));
        let change = format!(r#""actions":["{action}"],{sides},"before_sensitive":{{"key":true}}"#);
        format!(r#"{{"address":"t.n[{number}]","change":{{{change}}}}}"#)
    };
    let object = |number: usize| {
        let rest = format!(r#""sensitive_values":{{}},"depends_on":["t.d{}"]"#, number % 7);
        format!(r#"{{"address":"t.n[{number}]","values":{},{rest}}}"#, values(number))
    };
    let changes = (0..ENTRIES).map(change).collect::<Vec<_>>().join(",");
    let objects = (0..ENTRIES).map(object).collect::<Vec<_>>().join(",");
    let state = format!(r#"{{"root_module":{{"resources":[{objects}]}}}}"#);
    format!(
        r#"{{"format_version":"1.2","planned_values":{state},"resource_changes":[{changes}],
            "prior_state":{{"values":{state}}}}}"#
    )
}

fn read(text: &str) -> Result<Plan, Error> {
    Plan::from_json(text, SecretSearch::MARKS_ONLY)
}

#[test]
fn every_entry_is_read_once_and_in_order() {
    // Deeper than an entry is guessed to go.
    let deep = format!("{}{}", "[".repeat(100), "]".repeat(100));
    let plan = read(&large_plan(&deep)).unwrap();

    let address = |number: usize| format!("t.n[{number}]");
    let changed = plan.resource_changes.iter().map(|resource| resource.address.to_string());
    assert!(changed.eq((0..ENTRIES).step_by(3).map(address)));
    let unchanged = (0..ENTRIES).filter(|number| !number.is_multiple_of(3)).map(address);
    assert!(plan.unchanged.iter().map(ToString::to_string).eq(unchanged));
    let secrets = (0..ENTRIES).map(|number| value(&format!(r#""k{number}""#)));
    assert!(plan.secrets.iter().cloned().eq(secrets));

    for (number, resource) in (0..).step_by(3).zip(&plan.resource_changes).step_by(50) {
        assert_eq!(*plan.dependencies(&resource.address)[0], format!("t.d{}", number % 7));
        let object = plan.prior_state.object(&address(number)).unwrap();
        assert_eq!(object, resource.change.values().before);
    }
    let last = plan.prior_state.object(&address(ENTRIES - 1)).unwrap();
    assert_eq!(last.get("own"), Some(&value(&deep)));
}

#[test]
fn a_fault_in_any_section_is_told_with_its_place() {
    let whole = large_plan("1234567");
    for (start, _) in whole.match_indices("1234567") {
        let mut text = whole.clone();
        text.replace_range(start..start + 3, "1 2");
        let expected = format!("the plan is damaged at byte {}: invalid JSON", start + 2);
        assert_eq!(read(&text).unwrap_err().to_string(), expected);
    }
}

#[test]
fn a_repeated_key_in_a_change_is_refused() {
    let text = large_plan("null").replace(r#""key":"k1500""#, r#""own":1"#);
    assert!(read(&text).unwrap_err().to_string().contains("repeats a key"));
}

#[test]
fn nesting_counts_from_the_top_of_the_plan() {
    let nested = |depth: usize| large_plan(&format!("{}{}", "[".repeat(depth), "]".repeat(depth)));
    // The value lies within seven levels of the prior state.
    assert!(read(&nested(121)).is_ok());
    assert!(read(&nested(122)).unwrap_err().to_string().contains("nested"));
}
