//! The arguments of data sources that are read only during the apply.

use std::fs;

use serde_json::{Value as Json, json};

use crate::common::{Run, testdata, tfsift};
use crate::project::{Project, each};

/// A tag defers the bucket's policy document, which now allows `s3:*` to everyone.
fn deferred_policy() -> Json {
    serde_json::from_slice(&fs::read(testdata().join("deferred-policy/plan.json")).unwrap())
        .unwrap()
}

fn run_without_code(plan: &Json, format: &str) -> Run {
    Project::new().write("plan.json", plan).run(&format!("--format {format} plan.json"))
}

fn run_with_code(edit: impl Fn(String) -> String) -> Json {
    let code = fs::read_to_string(testdata().join("deferred-policy/main.tf")).unwrap();
    let project = Project::new();
    project.write("plan.json", deferred_policy()).write("main.tf", edit(code));
    project.run("--format json plan.json").plan()
}

fn reads(report: &Json) -> impl Iterator<Item = &Json> {
    report["resources"].as_array().unwrap().iter().filter(|entry| entry["actions"][0] == "read")
}

fn arguments(report: &Json) -> &Json {
    &reads(report).next().unwrap()["object"]["values"]
}

#[test]
fn without_code_the_arguments_are_in_every_readable_format() {
    let plan = deferred_policy();
    insta::assert_snapshot!(run_without_code(&plan, "text").stdout);
    for format in ["markdown", "html"] {
        assert!(run_without_code(&plan, format).stdout.contains("identifiers = ["), "{format}");
    }
    let statement = json!({
        "actions": ["s3:*"],
        "principals": [{"identifiers": ["*"], "type": "AWS"}],
        "resources": ["arn:aws:s3:::manifests-demo/*"],
    });
    assert_eq!(
        *arguments(&run_without_code(&plan, "json").plan()),
        json!({"statement": [statement]})
    );
}

#[test]
fn without_code_the_document_reaches_the_access_table_and_proves_nothing() {
    let report = run_without_code(&deferred_policy(), "json").plan();
    assert_eq!(each(&report["access"], "/what/0"), ["s3:*", "s3:GetObject"]);
    assert!(each(&report["findings"], "/rule").contains(&"public-access"));
    assert_eq!(each(&report["access_unread"], "/reason"), ["assumed"]);
    assert_eq!(each(&report["resources"], "/verdict"), ["unproven", "real", "unproven"]);
}

#[test]
fn a_forecast_that_tells_all_leaves_the_arguments_out() {
    assert!(arguments(&run_with_code(|code| code)).is_null());

    // Of these reads, one is a lookup and the others are documents.
    let folder = testdata().join("forecast/tag-defers-policy-a");
    let report = Run::of(tfsift(&folder).args(["--format=json", "plan.json"])).plan();
    let shown = reads(&report).filter(|read| read["object"].is_object());
    let shown: Vec<_> = shown.map(|read| &read["address"]).collect();
    assert_eq!(shown, ["data.aws_sns_topic.audit"]);
    assert!(reads(&report).count() > 3);
}

#[test]
fn a_forecast_that_loses_the_document_does_not() {
    let reference = "data.aws_iam_policy_document.manifests.json";
    let report =
        run_with_code(|code| code.replace(reference, &format!("provider::x::tidy({reference})")));
    assert_eq!(arguments(&report)["statement"][0]["actions"], json!(["s3:*"]));
    assert_eq!(each(&report["access_unread"], "/reason"), ["unknown"]);
}

#[test]
fn a_marked_argument_is_in_no_format() {
    let mut plan = deferred_policy();
    let read = &mut plan["resource_changes"][0]["change"];
    read["after"]["statement"][0]["principals"][0]["identifiers"] = json!(["quayside"]);
    read["after_sensitive"]["statement"][0]["principals"][0]["identifiers"] = json!([true]);
    for format in ["text", "json", "markdown", "html", "sarif", "github", "gitlab"] {
        assert!(!run_without_code(&plan, format).stdout.contains("quayside"), "{format}");
    }
    let report = run_without_code(&plan, "json").plan();
    assert_eq!(arguments(&report)["statement"][0]["actions"], json!(["s3:*"]));
}

#[test]
fn of_a_read_with_an_old_result_only_what_differs_is_shown() {
    let mut plan = deferred_policy();
    let read = &mut plan["resource_changes"][0]["change"];
    read["before"] = read["after"].clone();
    read["before"]["statement"][0]["actions"] = json!(["s3:GetObject"]);
    let report = run_without_code(&plan, "json").plan();
    assert_eq!(*arguments(&report), json!({"statement": [{"actions": ["s3:*"]}]}));
}
