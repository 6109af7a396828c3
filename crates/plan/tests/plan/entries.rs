use tfsift_plan::{Action, Address, Reason, Sides, Value};

use crate::{entry, one_change, plan, scenario, value};

fn sides(members: &str) -> Sides {
    let plan = plan(&one_change(&format!(r#""actions":["update"],{members}"#)));
    plan.resource_changes[0].change.values()
}

#[test]
fn plain_no_ops_leave_only_their_address() {
    let plan = scenario("action-kinds");
    let unchanged: Vec<&str> = plan.unchanged.iter().map(AsRef::as_ref).collect();
    assert_eq!(
        unchanged,
        ["terraform_data.counted[0]", r#"terraform_data.keyed["a"]"#, "terraform_data.unchanged"]
    );
    assert_eq!((plan.resource_changes.len(), plan.output_changes.len()), (18, 6));
    assert!(entry(&plan, "random_integer.imported").change.importing);
    assert_eq!(
        entry(&plan, "terraform_data.new_name").previous_address,
        Some(Address::lenient("terraform_data.old_name"))
    );
}

#[test]
fn replacements_come_with_reason_and_paths() {
    let plan = scenario("action-kinds");
    let pet = entry(&plan, "random_pet.cbd");
    assert!(pet.change.is_replacement() && !pet.change.is(Action::Create));
    assert_eq!(pet.reason, Some(Reason::CannotUpdate));
    assert_eq!(pet.change.replace_paths[0].to_string(), "keepers");
    assert!(!entry(&plan, "terraform_data.forgotten").change.is_replacement());
}

#[test]
fn a_deposed_object_is_an_entry_of_its_own() {
    let plan = scenario("deposed");
    let keys: Vec<_> = plan.resource_changes.iter().map(|entry| entry.deposed.as_deref()).collect();
    assert_eq!(keys, [None, Some("40e4fbae")]);
}

#[test]
fn failures_and_partial_plans_are_told() {
    let plan = scenario("errored-precondition");
    assert!(plan.errored);
    assert_eq!(plan.failed_checks[0].address, "terraform_data.sized");
    assert_eq!(plan.failed_checks[0].messages, ["Size 0 is too small."]);
    assert_eq!(scenario("targeted").complete, Some(false));
}

#[test]
fn unknown_actions_and_keys_are_tolerated() {
    let plan = plan(&one_change(r#""actions":["Teleport"],"novel":[1]"#));
    assert!(plan.resource_changes[0].change.is(Action::Other("Teleport".into())));
}

#[test]
fn a_no_op_cannot_hide_a_change() {
    for sides in [
        r#""before":{"n":18446744073709551616},"after":{"n":18446744073709551617}"#,
        r#""before":{"n":1},"after":null"#,
        r#""before":{},"after":{},"after_unknown":{"n":true}"#,
    ] {
        let plan = plan(&one_change(&format!(r#""actions":["no-op"],{sides}"#)));
        assert_eq!(plan.resource_changes[0].change.actions[0].as_str(), "no-op-with-changes");
    }
    let respelled = r#""actions":["no-op"],"before":{"a":"<","b":1},"after":{"b":1, "a":"\u003c"}"#;
    assert_eq!(plan(&one_change(respelled)).unchanged.len(), 1);
}

#[test]
fn unknowns_are_told_from_nulls_and_removals() {
    let Sides { after, .. } = sides(
        r#""after":{"list":[null,null,["a"]]},
           "after_unknown":{"id":true,"gone":{},"list":[true,false,[false]]}"#,
    );
    assert!(after.get("id").unwrap().is_unknown());
    assert_eq!(after.get("gone"), None);
    let list = after.get("list").unwrap().as_list().unwrap();
    assert!(list[0].is_unknown() && list[1].is_null());
    assert_eq!(list[2], value(r#"["a"]"#));
}

#[test]
fn marks_land_on_their_nodes() {
    let Sides { before, after, .. } = sides(
        r#""before":["a","b"],"before_sensitive":[false,true],
           "after":{},"after_unknown":{"id":true},"after_sensitive":{"id":true}"#,
    );
    assert_eq!(before.children().map(|node| node.sensitive).collect::<Vec<_>>(), [false, true]);
    assert!(!before.sensitive && after.get("id").unwrap().sensitive);
}

#[test]
fn a_mask_that_does_not_fit_covers_everything() {
    for mask in [r#"{"a":true}"#, "[false,true]", "[[true]]"] {
        let Sides { before, after, .. } = sides(&format!(
            r#""before":["x"],"before_sensitive":{mask},"after":["x"],"after_unknown":{mask}"#
        ));
        assert!(before.any(&|node| node.sensitive) && after.any(&Value::is_unknown), "{mask}");
    }
}

#[test]
fn early_drift_gets_its_address_from_the_parts() {
    let plan = plan(
        r#""resource_drift":[{"module_address":"module.m","mode":"managed","type":"t","name":"n",
            "index":"k","change":{"actions":["delete"]}}]"#,
    );
    assert_eq!(plan.resource_drift[0].address.as_str(), r#"module.m.t.n["k"]"#);
}

#[test]
fn deferrals_and_invocations_are_read() {
    let plan = plan(
        r#""deferred_changes":[{"reason":"instance_count_unknown",
            "resource_change":{"address":"t.n[*]","change":{"actions":["create"]}}}],
           "action_invocations":[{"address":"action.a.now","lifecycle_action_trigger":
            {"triggering_resource_address":"t.m","action_trigger_event":"AfterCreate"}}],
           "deferred_action_invocations":[{"action_invocation":{"address":"action.a.later"}}]"#,
    );
    assert_eq!(plan.deferred_changes[0].resource_type, "t");
    let [now, later] = plan.invocations.as_slice() else { panic!("expected two") };
    assert_eq!(now.trigger, Some(Address::lenient("t.m")));
    assert!(!now.deferred);
    assert!(later.deferred);
}

#[test]
fn dependencies_come_from_modules_at_any_depth() {
    let plan = plan(
        r#""prior_state":{"values":{"root_module":{"child_modules":[{"child_modules":[{"resources":[
            {"address":"module.a.module.b.t.n[0]","depends_on":["t.root"]},
            {"address":"t.relative","depends_on":["t.sibling"]}]}]}]}}}"#,
    );
    assert_eq!(plan.dependencies(&Address::lenient("module.a.module.b.t.n[0]")), ["t.root".into()]);
    assert!(plan.dependencies(&Address::lenient("t.relative")).is_empty());
}
