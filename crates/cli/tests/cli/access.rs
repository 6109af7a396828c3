//! The access table, on real plans and in each format.

use std::fs;

use serde_json::{Value as Json, json};

use crate::common::{Run, on_scenario, plan_of, scenario, testdata, tfsift};
use crate::project::Project;

fn on_new_stack(format: &str) -> Run {
    Run::of(tfsift(&testdata().join("access")).args(["--format", format, "plan.json"]))
}

/// The lines from the one that starts with `first` to the one before that with `next`.
fn section<'t>(text: &'t str, first: &str, next: &str) -> &'t str {
    let rest = &text[text.find(first).unwrap()..];
    &rest[..rest.find(next).unwrap()]
}

#[test]
fn new_policies_are_read_from_their_forecasts() {
    insta::assert_snapshot!(section(&on_new_stack("text").stdout, "Access", "\n\n"));
}

#[test]
fn markdown_has_the_same_table() {
    insta::assert_snapshot!(section(&on_new_stack("markdown").stdout, "#### Access", "\n#### "));
}

#[test]
fn a_secret_that_only_the_forecast_holds_is_in_no_format() {
    let plan = fs::read(testdata().join("access/plan.json")).unwrap();
    let plan: Json = serde_json::from_slice(&plan).unwrap();
    let secret = plan["variables"]["partner"]["value"].as_str().unwrap();
    for format in ["text", "json", "markdown", "sarif"] {
        assert!(!on_new_stack(format).stdout.contains(secret), "{format}");
    }
}

#[test]
fn without_the_code_what_the_plan_knows_is_still_read() {
    let project = Project::new();
    project.write("plan.json", fs::read_to_string(testdata().join("access/plan.json")).unwrap());
    let plan = project.run("--format json plan.json").plan();
    let rows = plan["access"].as_array().unwrap();
    let database = rows.iter().find(|row| row["address"] == "aws_security_group.db").unwrap();
    assert_eq!(database["what"], json!(["tcp/5432"]));
    let unread = json!({"type": "aws_s3_bucket_policy", "reason": "assumed"});
    assert!(plan["access_unread"].as_array().unwrap().contains(&unread));
}

#[test]
fn every_name_in_a_row_is_in_terraform_s_own_text() {
    let mut checked = 0;
    for name in ["aws6-network-ecs-iam", "never-converges", "s3-policy-reorder-hides-added"] {
        let printed = fs::read_to_string(scenario(name).join("plan.txt")).unwrap();
        let plan = on_scenario(name, &["--format=json"]).plan();
        for row in plan["access"].as_array().unwrap() {
            let cells = ["who", "what", "on"].iter().flat_map(|cell| row[cell].as_array().unwrap());
            // `role/app`, `tcp/443` and `all but a, b` are put together from parts.
            let parts = cells.flat_map(|cell| cell.as_str().unwrap().split(['/', ',', ' ']));
            for part in
                parts.filter(|part| !["(hidden)", "(unchanged)", "*", "all", "but"].contains(part))
            {
                assert!(printed.contains(part), "{name}: {part}");
                checked += 1;
            }
        }
    }
    assert!(checked > 10);
}

#[test]
fn a_full_comment_keeps_destruction_and_what_is_public() {
    let change = |name: &str, number: usize, action: &str, side: &str, values: Json| {
        json!({"address": format!("{name}.n{number}"), "type": name,
               "change": {"actions": [action], side: values}})
    };
    let rule = |number: usize| {
        let range = if number == 2_999 { "0.0.0.0/0" } else { "10.0.0.0/8" };
        let values = json!({"security_group_id": "a|`b`", "ip_protocol": "tcp", "cidr_ipv4": range,
                            "from_port": number, "to_port": number});
        change("aws_vpc_security_group_ingress_rule", number, "create", "after", values)
    };
    let mut changes: Vec<_> = (0..3_000).map(rule).collect();
    changes.push(change("aws_instance", 0, "delete", "before", json!({})));
    let project = Project::new();
    project.write("plan.json", plan_of(&changes));

    let page = project.run("--format markdown plan.json").stdout;
    assert!(page.encode_utf16().count() <= 65_536);
    assert!(page.contains("access rows"), "the note counts what was left out");
    assert!(page.find("`aws_instance.n0`").unwrap() < page.find("#### Access").unwrap());
    let mut rows = page.lines().filter(|line| line.contains("+ allow"));
    assert!(rows.next().unwrap().contains("| `0.0.0.0/0` | `tcp/2999` |"));
    assert!(rows.all(|row| row.matches('|').count() == 7));
}
