//! The code of a saved plan is taken only if it is what the plan's `configuration` records.

use std::collections::HashMap;

use serde_json::json;
use tfsift_plan::{Plan, SecretSearch};
use tfsift_source::{SavedModule, Sources};

/// Whether a file is taken for the code of a plan in which `t.n` has the constant `input`.
fn is_taken(name: &str, code: &str, input: &str) -> bool {
    let resource = json!({"address": "t.n", "expressions": {"input": {"constant_value": input}}});
    let plan = json!({
        "format_version": "1.2",
        "planned_values": {},
        "configuration": {"root_module": {"resources": [resource]}},
    });
    let plan = Plan::from_json(&plan.to_string(), SecretSearch::MARKS_ONLY).unwrap();
    let files = [(name.to_owned(), Some(code.to_owned()))].into();
    let modules = HashMap::from([(String::new(), SavedModule { files, ..SavedModule::default() })]);
    Sources::default().with_saved_code(&modules, &plan).is_some()
}

#[test]
fn a_template_in_json_syntax_is_recorded_as_written() {
    let code = |input| json!({"resource": {"t": {"n": {"input": input}}}}).to_string();
    assert!(is_taken("main.tf.json", &code("$${a}"), "$${a}"));
    assert!(is_taken("main.tf.json", &code("${1}"), "${1}"));
    assert!(!is_taken("main.tf.json", &code("a"), "b"));
}

#[test]
fn text_is_recorded_with_its_accents_composed() {
    let code = |input| format!("resource \"t\" \"n\" {{ input = \"{input}\" }}");
    assert!(is_taken("main.tf", &code("e\u{301}"), "\u{e9}"));
    assert!(!is_taken("main.tf", &code("\u{e8}"), "\u{e9}"));
}
