//! A change that is not the earlier plan's is never called the same.

use proptest::prelude::*;
use serde_json::{Value as Json, json};
use tfsift_engine::report::{PlanReport, Since};
use tfsift_engine::{Linter, SECRET_SEARCH};
use tfsift_plan::Plan;
use tfsift_provenance::Provenance;
use tfsift_source::Sources;

use crate::common::{BUILTIN, Change, configured, knowing, lint, plan_of};
use crate::mutants::mutants;
use crate::promise::{any_value, policies, security_groups, seeded};

fn compare(linter: &Linter, earlier: &Json, later: &Json) -> PlanReport {
    let plans =
        [earlier, later].map(|plan| Plan::from_json(&plan.to_string(), SECRET_SEARCH).unwrap());
    let [earlier, later] =
        [&plans[0], &plans[1]].map(|plan| Provenance::new(plan, Sources::default()));
    linter.report_since(&mut linter.analyse(&later), &later, &earlier, "earlier.json")
}

fn compare_with_report(earlier: &Json, later: &Json) -> PlanReport {
    let saved = serde_json::to_string(&lint(&BUILTIN, earlier)).unwrap();
    let mut report = lint(&BUILTIN, later);
    report.compare_with(&serde_json::from_str(&saved).unwrap());
    report
}

fn alone(change: &Change) -> Json {
    plan_of(std::slice::from_ref(change))
}

fn since(earlier: &Change, later: &Change) -> Since {
    compare(&BUILTIN, &alone(earlier), &alone(later)).resources[0].since.unwrap()
}

fn create(address: &str, values: Json) -> Change {
    Change::new(address, Json::Null, values).with("actions", json!(["create"]))
}

fn retention(days: u32) -> Change {
    Change::new("t_x", json!({"id": "a", "days": 14}), json!({"id": "a", "days": days}))
}

/// The edits to `side` of `change` that leave it the same, against the plan or against its report.
fn unseen_edits(change: &Change, side: &str) -> Vec<String> {
    let mutants = mutants(&change.0["change"][side], "");
    let instance = |index: usize, mut instance: Change| {
        instance.0["address"] =
            format!("{}[{index}]", change.0["address"].as_str().unwrap()).into();
        instance
    };
    let (mut earlier, mut later) = (Vec::new(), Vec::new());
    for (index, mutant) in mutants.iter().enumerate() {
        earlier.push(instance(index, change.clone()));
        later.push(instance(index, change.clone().with(side, mutant.value.clone())));
    }
    let [earlier, later] = [earlier, later].map(|changes| plan_of(&changes));
    let mut reports = vec![compare(&BUILTIN, &earlier, &later)];
    if side == "after" {
        reports.push(compare_with_report(&earlier, &later));
    }
    let entries = reports.iter().flat_map(|report| report.resources.iter().zip(&mutants));
    let same = entries.filter(|(entry, _)| entry.since == Some(Since::Same));
    same.map(|(_, mutant)| mutant.edit.clone()).collect()
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn a_shuffle_is_the_same_until_one_leaf_changes(
        shuffle in prop_oneof![policies(), security_groups()],
    ) {
        let address = shuffle.0["address"].as_str().unwrap();
        let [earlier, later] =
            ["before", "after"].map(|side| create(address, shuffle.0["change"][side].clone()));
        prop_assert_eq!(since(&earlier, &later), Since::Same);
        prop_assert_eq!(unseen_edits(&later, "after"), [""; 0]);
        prop_assert_eq!(unseen_edits(&shuffle, "after"), [""; 0]);
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_edit_of_a_value_keeps_its_entry_from_being_the_same(
        before in any_value(),
        after in any_value(),
        actions in prop::sample::select(vec![json!(["update"]), json!(["create"]), json!(["delete", "create"])]),
        is_secret: bool,
    ) {
        let is_create = actions == json!(["create"]);
        let before = if is_create { Json::Null } else { json!({"id": "i", "a": before}) };
        let change = Change::new("t_x", before, json!({"id": "i", "a": after}))
            .with("actions", actions)
            .with("after_sensitive", json!({"a": is_secret}));
        prop_assert_eq!(since(&change, &change), Since::Same);
        for side in ["before", "after"] {
            // A resource has all of its attributes, so one that is dropped is null.
            let mut unseen = unseen_edits(&change, side);
            unseen.retain(|edit| !(change.0["change"][side]["a"].is_null() && edit.contains("drop")));
            prop_assert_eq!(unseen, [""; 0]);
        }
    }
}

#[test]
fn what_a_change_does_counts_besides_its_values() {
    let with = |key: &str, value: Json| {
        let mut change = retention(30);
        change.0[key] = value;
        change
    };
    for other in [
        retention(30).replacing(json!([["days"]])),
        retention(30).with("importing", json!({"id": "a"})),
        with("previous_address", json!("t_x.old")),
        with("provider_name", json!("registry.terraform.io/other/t")),
    ] {
        assert_eq!(since(&retention(30), &other), Since::Changed, "{other:?}");
    }
    assert_eq!(since(&retention(30), &with("deposed", json!("00aa11bb"))), Since::New);
}

#[test]
fn destroying_another_object_at_the_same_address_is_another_change() {
    let delete =
        |id| Change::new("t_x", json!({"id": id}), Json::Null).with("actions", json!(["delete"]));
    assert_eq!(since(&delete("a"), &delete("a")), Since::Same);
    assert_eq!(since(&delete("a"), &delete("b")), Since::Changed);
}

#[test]
fn a_value_that_the_service_keeps_up_may_differ_if_neither_plan_touches_it() {
    let linter = knowing(&["path = 'restorable', is = 'computed'", "path = 'id', is = 'computed'"]);
    let plan = |id, old, new| {
        let [before, after] = [(1, old), (2, new)]
            .map(|(size, time)| json!({"id": id, "size": size, "restorable": time}));
        alone(&Change::new("t_x", before, after))
    };
    let since = |later| compare(&linter, &plan("a", "noon", "noon"), &later).resources[0].since;
    assert_eq!(since(plan("a", "dusk", "dusk")), Some(Since::Same));
    assert_eq!(since(plan("a", "noon", "dusk")), Some(Since::Changed));
    assert_eq!(since(plan("b", "noon", "noon")), Some(Since::Changed));
}

#[test]
fn a_value_that_the_service_could_assign_is_not_the_same_as_none() {
    let linter = knowing(&["path = 'zone', is = 'server-assigned'"]);
    let [chosen, open] =
        [json!("a"), Json::Null].map(|zone| alone(&create("t_x", json!({"zone": zone}))));
    assert!(compare(&linter, &chosen, &open).has_news());
    assert!(compare(&linter, &open, &chosen).has_news());
}

#[test]
fn an_unknown_is_the_same_only_if_the_provider_fills_it_in() {
    let change = create("t_x", json!({"name": "a"})).with("after_unknown", json!({"role": true}));
    let left_open = alone(&change);
    let mut fed = left_open.clone();
    fed["configuration"]["root_module"]["resources"][0]["expressions"]["role"] =
        json!({"references": ["t_y.y.arn", "t_y.y"]});
    let since = |earlier, later| compare(&BUILTIN, earlier, later).resources[0].since.unwrap();
    assert_eq!(since(&left_open, &left_open), Since::Same);
    for (earlier, later) in [(&fed, &fed), (&fed, &left_open), (&left_open, &fed)] {
        assert_eq!(since(earlier, later), Since::Unproven);
    }
}

#[test]
fn an_unknown_may_be_a_dynamic_block_where_something_unknown_is_referred_to() {
    let source = create("t_y.y", json!({})).with("after_unknown", json!({"id": true}));
    let group = create("t_x", json!({"name": "a"})).with("after_unknown", json!({"rule": true}));
    let mut plain = plan_of(&[group, source]);
    let mut dynamic = plain.clone();
    dynamic["relevant_attributes"] = json!([{"resource": "t_y.y", "attribute": ["id"]}]);
    assert!(!compare(&BUILTIN, &plain, &plain).has_news());
    assert!(compare(&BUILTIN, &plain, &dynamic).has_news());
    assert!(compare(&BUILTIN, &dynamic, &plain).has_news());

    plain["terraform_version"] = json!("1.1.9");
    assert!(compare(&BUILTIN, &plain, &plain).has_news(), "it lists no references");
}

#[test]
fn a_create_in_another_region_is_not_the_same_but_new_credentials_are() {
    let plan = |region, token| {
        let mut plan = alone(&create("t_x", json!({"name": "a"})));
        plan["variables"] = json!({"region": {"value": region}});
        plan["configuration"]["root_module"]["resources"][0]["provider_config_key"] = json!("t");
        plan["configuration"]["provider_config"] = json!({"t": {"expressions": {
            "region": {"references": ["var.region"]}, "token": {"constant_value": token}}}});
        plan
    };
    assert!(!compare(&BUILTIN, &plan("north", "one"), &plan("north", "two")).has_news());
    assert!(compare(&BUILTIN, &plan("north", "one"), &plan("south", "one")).has_news());
}

#[test]
fn an_action_is_the_same_only_with_the_same_known_arguments() {
    let plan = |payload, is_unknown| {
        let mut plan = plan_of(&[]);
        plan["action_invocations"] = json!([{"address": "action.t_run.a",
            "config_values": {"payload": payload}, "config_unknown": {"to": is_unknown}}]);
        plan
    };
    let since = |earlier, later| compare(&BUILTIN, &earlier, &later).resources[0].since.unwrap();
    assert_eq!(since(plan("a", false), plan("a", false)), Since::Same);
    assert_eq!(since(plan("a", false), plan("b", false)), Since::Changed);
    assert_eq!(since(plan("a", true), plan("a", true)), Since::Unproven);
}

#[test]
fn an_output_that_loses_its_mark_has_changed() {
    let plan = |is_marked| {
        let mut plan = plan_of(&[]);
        plan["output_changes"] = json!({"o": {"actions": ["create"], "before": null,
            "after": "Zq81-invented", "after_sensitive": is_marked}});
        plan
    };
    let report = compare(&BUILTIN, &plan(true), &plan(false));
    assert_eq!(report.outputs[0].since, Some(Since::Changed));
    assert!(!serde_json::to_string(&report).unwrap().contains("Zq81"));
}

#[test]
fn a_secret_that_either_plan_marks_is_masked_and_never_the_same_by_a_report() {
    let plan = |value, is_marked| {
        let change = Change::new("t_x", json!({"a": null}), json!({"a": value}));
        alone(&change.with("after_sensitive", json!({"a": is_marked})))
    };
    for marks in [[true, false], [false, true], [true, true]] {
        let report =
            compare(&BUILTIN, &plan("Zq81-invented", marks[0]), &plan("Hn27-invented", marks[1]));
        assert_eq!(report.resources[0].since, Some(Since::Changed));
        let departure = serde_json::to_string(&report.resources[0].departure).unwrap();
        assert!(!departure.contains("invented"), "{departure}");
    }
    let secret = plan("Zq81-invented", true);
    assert!(!compare(&BUILTIN, &secret, &secret).has_news());
    assert_eq!(compare_with_report(&secret, &secret).resources[0].since, Some(Since::Unproven));
}

#[test]
fn a_report_holds_the_values_of_a_create() {
    let plan = |zones: Json| alone(&create("t_x", json!({"zones": zones})));
    let since = |later| compare_with_report(&plan(json!(["a", "b"])), &later).resources[0].since;
    assert_eq!(since(plan(json!(["a", "b"]))), Some(Since::Same));
    assert_eq!(since(plan(json!(["b", "a"]))), Some(Since::Unproven));
    assert_eq!(since(plan(json!(["a", "c"]))), Some(Since::Changed));

    let tagged = |tags: Json| {
        let mut plan = alone(&create("t_x", json!({"tags": tags})));
        plan["configuration"]["root_module"]["resources"][0]["expressions"]["tags"] =
            json!({"references": ["var.tags"]});
        plan
    };
    assert!(
        compare_with_report(&tagged(json!({"a": "1"})), &tagged(json!({"a": "1", "b": ""})))
            .has_news()
    );
}

#[test]
fn a_string_that_neither_plan_prints_is_not_shown() {
    let plan = |note| {
        alone(&Change::new("t_x", json!({"n": 1, "note": note}), json!({"n": 2, "note": note})))
    };
    let report = compare(&BUILTIN, &plan("first words"), &plan("second words"));
    assert_eq!(report.resources[0].since, Some(Since::Changed));
    assert!(!serde_json::to_string(&report).unwrap().contains("words"));
}

#[test]
fn the_gate_fails_on_a_dropped_change_or_a_failed_plan_but_not_on_noise() {
    let linter = knowing(&["path = 'list', is = 'unordered'"]);
    let noise = Change::new("t_x.noise", json!({"list": [1, 2]}), json!({"list": [2, 1]}));
    let (real, both) = (alone(&retention(30)), plan_of(&[retention(30), noise.clone()]));
    assert!(!compare(&linter, &real, &both).has_news());
    assert!(!compare(&linter, &both, &real).has_news());
    assert!(compare(&linter, &both, &alone(&noise)).has_news());

    let mut failed = real.clone();
    failed["errored"] = json!(true);
    for (earlier, later) in [(&real, &failed), (&failed, &real)] {
        assert!(compare(&linter, earlier, later).has_news());
        assert!(compare_with_report(earlier, later).has_news());
    }
}

#[test]
fn a_create_in_another_root_module_or_state_is_new() {
    let shared =
        create("t_x.suffix", json!({"length": 4})).with("after_unknown", json!({"id": true}));
    let root = |names: [&str; 2]| {
        let [one, other] = names.map(|name| create(&format!("t_x.{name}"), json!({"n": 1})));
        plan_of(&[shared.clone(), one, other])
    };
    let state = |id| {
        let mut plan = plan_of(&[shared.clone(), retention(30)]);
        plan["prior_state"] = json!({"values": {"root_module": {"resources": [
            {"address": "t_x.x", "mode": "managed", "type": "t_x", "name": "x", "values": {"id": id},
             "sensitive_values": {}}]}}});
        plan
    };
    let since = |earlier, later| compare(&BUILTIN, &earlier, &later).resources[0].since.unwrap();
    assert_eq!(since(root(["a", "b"]), root(["a", "c"])), Since::Same);
    assert_eq!(since(root(["a", "b"]), root(["c", "d"])), Since::New);
    assert_eq!(since(state("staging"), state("staging")), Since::Same);
    assert_eq!(since(state("staging"), state("production")), Since::New);
}

fn expecting(keys: &str) -> Linter {
    configured(&format!("expect = [{{ address = 't_x.*', reason = 'Why.', {keys} }}]"))
}

#[test]
fn an_expectation_covers_only_what_it_names() {
    let two = Change::new("t_x", json!({"days": 1, "size": 1}), json!({"days": 2, "size": 2}));
    let delete =
        Change::new("t_x", json!({"days": 1}), Json::Null).with("actions", json!(["delete"]));
    let replace = retention(30).replacing(json!([["days"]]));
    let mut moved = retention(30);
    moved.0["previous_address"] = json!("t_x.old");
    let changes = [retention(30), two, create("t_x", json!({"days": 1})), delete, replace, moved];
    for (keys, covered) in [
        ("until = 2999-01-01", [true, true, true, false, false, true]),
        ("until = '2001-01-01'", [false; 6]),
        ("path = 'days'", [true, false, false, false, false, false]),
        ("path = ['days', 'si*']", [true, true, false, false, false, false]),
        ("action = 'update'", [true, true, false, false, false, false]),
        ("action = 'delete'", [false, false, false, true, false, false]),
        ("action = 'replace', path = 'days'", [false, false, false, false, true, false]),
    ] {
        let linter = expecting(keys);
        let passes =
            changes.each_ref().map(|change| !change.report(&linter).has_unexpected_changes());
        assert_eq!(passes, covered, "{keys}");
    }
}

#[test]
fn an_expected_attribute_may_depart_from_an_approved_change() {
    let plan = |size, count| {
        alone(&Change::new(
            "t_x",
            json!({"size": 1, "count": 1}),
            json!({"size": size, "count": count}),
        ))
    };
    let linter = expecting("path = 'count'");
    let report = compare(&linter, &plan(2, 5), &plan(2, 6));
    assert!(!report.has_news() && report.has_unexpected_changes());
    assert!(compare(&linter, &plan(2, 5), &plan(3, 6)).has_news());
}
