//! Which values that are known only after apply need a review.

use serde_json::{Value as Json, json};
use tfsift_engine::Verdict::{self, Noise, Real, Unproven};

use crate::common::{BUILTIN, Change, lint, plan_of, rules_of};

/// A replacement forced by a reorder, in which `name` goes from `before` to unknown.
fn replacement(name: &str, before: &Json) -> Change {
    let before = json!({"cidr_blocks": ["10.1.0.0/16", "10.2.0.0/16"], name: before});
    Change::new(
        "aws_security_group_rule",
        before,
        json!({"cidr_blocks": ["10.2.0.0/16", "10.1.0.0/16"]}),
    )
    .with("after_unknown", json!({name: true}))
    .replacing(json!([["cidr_blocks"]]))
}

#[test]
fn an_unknown_is_no_difference_only_if_nothing_is_lost() {
    for (name, before, expected) in [
        ("id", json!("sgrule-1"), Noise),
        ("security_group_rule_id", json!("sgr-1"), Noise),
        ("source_security_group_id", Json::Null, Noise),
        ("source_security_group_id", json!("sg-1"), Unproven),
        ("not_in_any_schema", json!("a"), Unproven),
        // A `dynamic` block could feed it, and the plan would not show that.
        ("not_in_any_schema", json!([]), Unproven),
    ] {
        assert_eq!(replacement(name, &before).verdict(&BUILTIN), expected, "{name} {before}");
    }
}

#[test]
fn an_unknown_that_the_configuration_feeds_is_unproven() {
    let verdict = |edit: fn(&mut Json)| -> Verdict {
        let mut plan = plan_of(&[replacement("source_security_group_id", &Json::Null)]);
        edit(&mut plan["configuration"]["root_module"]["resources"]);
        lint(&BUILTIN, &plan).resources[0].verdict
    };
    assert_eq!(verdict(|_| {}), Noise);
    assert_eq!(
        verdict(|blocks| blocks[0]["expressions"]["source_security_group_id"] = json!({})),
        Unproven
    );
    assert_eq!(verdict(|blocks| *blocks = json!([])), Unproven);
}

#[test]
fn a_forcing_path_that_is_unknown_or_unseen_is_not_spurious() {
    let paths = json!([["cidr_blocks"], ["source_security_group_id"]]);
    let unknown = replacement("source_security_group_id", &Json::Null).replacing(paths.clone());
    let write_only = unknown.clone().with("after_unknown", json!({}));
    for change in [unknown, write_only] {
        let report = change.report(&BUILTIN);
        assert_eq!(
            (report.resources[0].verdict, rules_of(&report)),
            (Unproven, vec!["forced-replacement"])
        );
    }
}

#[test]
fn an_update_with_nothing_but_read_only_unknowns_is_unproven() {
    let change = Change::new("aws_lambda_function", json!({"last_modified": "a"}), json!({}));
    assert_eq!(
        change.with("after_unknown", json!({"last_modified": true})).verdict(&BUILTIN),
        Unproven
    );
}

#[test]
fn an_unknown_element_may_be_one_that_seems_lost_but_not_two() {
    let change = |before| {
        Change::new("t_x", json!({"a": before}), json!({"a": ["x", null]}))
            .with("after_unknown", json!({"a": [false, true]}))
    };
    assert_eq!(change(json!(["x", "y"])).verdict(&BUILTIN), Unproven);
    assert_eq!(change(json!(["x", "y", "z"])).verdict(&BUILTIN), Real);
}

#[test]
fn zero_against_null_is_dropped_on_a_replacement_and_unproven_on_an_update() {
    let sides = |order: [&str; 2], flag: Json| json!({"cidr_blocks": order, "flag": flag});
    let update = Change::new(
        "aws_security_group_rule",
        sides(["a", "b"], json!(false)),
        sides(["b", "a"], Json::Null),
    );
    assert_eq!(update.verdict(&BUILTIN), Unproven);
    let entry = update.replacing(json!([["cidr_blocks"]])).entry(&BUILTIN);
    assert_eq!((entry.verdict, entry.differences.len()), (Noise, 1));
}

#[test]
fn the_configuration_outranks_a_schema_that_says_read_only() {
    let mut plan = plan_of(&[replacement("security_group_rule_id", &json!("sgr-1"))]);
    plan["configuration"]["root_module"]["resources"][0]["expressions"]["security_group_rule_id"] =
        json!({"references": ["var.id"]});
    assert_eq!(lint(&BUILTIN, &plan).resources[0].verdict, Unproven);
}

#[test]
fn a_mirror_that_turns_unknown_on_its_own_is_unproven() {
    let tags = json!({"team": "a"});
    let change = Change::new(
        "aws_lb",
        json!({"subnets": ["a", "b"], "tags": tags, "tags_all": tags}),
        json!({"subnets": ["b", "a"], "tags": tags}),
    );
    assert_eq!(change.with("after_unknown", json!({"tags_all": true})).verdict(&BUILTIN), Unproven);
}

#[test]
fn a_dynamic_block_beside_a_written_one_may_feed_an_unknown() {
    let disks = json!([{"device_name": "a"}, {"device_name": "b"}]);
    let sides = |groups| json!({"vpc_security_group_ids": groups, "ebs_block_device": disks});
    let change = Change::new("aws_instance", sides(["a", "b"]), sides(["b", "a"]))
        .with("after_unknown", json!({"ebs_block_device": [{}, {"snapshot_id": true}]}));
    let mut plan = plan_of(&[change]);
    assert_eq!(lint(&BUILTIN, &plan).resources[0].verdict, Noise);

    plan["configuration"]["root_module"]["resources"][0]["expressions"]["ebs_block_device"] =
        json!([{"device_name": {"constant_value": "a"}}]);
    assert_eq!(lint(&BUILTIN, &plan).resources[0].verdict, Unproven);
}

#[test]
fn a_list_of_strings_that_turns_unknown_is_no_dynamic_block() {
    let verdict = |name: &str| {
        let side = |protocol| json!({"egress": [{"protocol": protocol}], name: []});
        let change = Change::new("aws_security_group", side("tcp"), side("TCP"));
        change.with("after_unknown", json!({name: true})).verdict(&BUILTIN)
    };
    assert_eq!(verdict("ingress"), Unproven);

    let side =
        |permissions| json!({"permissions": permissions, "permissions_with_grant_option": []});
    let grant = Change::new("aws_lakeformation_permissions", side(["A", "B"]), side(["B", "A"]))
        .with("after_unknown", json!({"permissions_with_grant_option": true}));
    assert_eq!(grant.verdict(&BUILTIN), Noise);
}

#[test]
fn an_output_hides_no_unknown() {
    let config = |subnets| json!([{"subnet_ids": subnets, "vpc_id": "v"}]);
    let (before, after, unknown) =
        (config(["a", "b"]), config(["b", "a"]), json!([{"vpc_id": true}]));
    let change = Change::new(
        "aws_lambda_function",
        json!({"vpc_config": before}),
        json!({"vpc_config": after}),
    );
    let mut plan = plan_of(&[change.with("after_unknown", json!({"vpc_config": unknown}))]);
    plan["output_changes"] = json!({"o": {
        "actions": ["update"], "before": before, "after": after, "after_unknown": unknown,
    }});
    plan["configuration"]["root_module"]["outputs"] =
        json!({"o": {"expression": {"references": ["aws_lambda_function.x.vpc_config"]}}});
    let differences = lint(&BUILTIN, &plan).outputs.remove(0).differences;
    assert!(
        differences
            .iter()
            .any(|difference| difference.path == "o[0].vpc_id" && difference.verdict == Unproven)
    );
}

#[test]
fn an_element_that_turns_null_is_no_residue_of_a_replacement() {
    let sides = |order: [&str; 2], port: Json| json!({"cidr_blocks": order, "ports": [port]});
    let change = Change::new(
        "aws_security_group_rule",
        sides(["a", "b"], json!(0)),
        sides(["b", "a"], Json::Null),
    );
    assert_eq!(change.replacing(json!([["cidr_blocks"]])).verdict(&BUILTIN), Unproven);
}
