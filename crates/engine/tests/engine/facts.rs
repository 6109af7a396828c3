//! What facts mean, and which of them wins.

use serde_json::{Value as Json, json};
use tfsift_engine::Verdict::{Noise, Real, Unproven};
use tfsift_engine::{Config, Linter, Schemas};

use crate::common::{BUILTIN, Change, configured, knowing, verdict_on};

#[test]
fn unorderedness_is_not_inherited() {
    let linter = knowing(&["path = 'a', is = 'unordered'"]);
    assert_eq!(
        verdict_on(&linter, &json!([{"n": [1, 2]}, [3]]), &json!([[3], {"n": [1, 2]}])),
        Noise
    );
    assert_eq!(verdict_on(&linter, &json!([{"n": [1, 2]}]), &json!([{"n": [2, 1]}])), Unproven);
    assert_eq!(verdict_on(&linter, &json!([[1, 2]]), &json!([[2, 1]])), Unproven);
    assert_eq!(verdict_on(&linter, &json!(["[1, 2]"]), &json!(["[2, 1]"])), Unproven);
}

#[test]
fn a_veto_wins_a_tie_and_a_users_fact_beats_a_builtin_one() {
    let (before, after) = (json!([1, 2]), json!([2, 1]));
    let both = |rival: &str| {
        knowing(&["path = 'a', is = 'unordered'", &format!("path = '*', is = '{rival}'")])
    };
    assert_eq!(verdict_on(&both("ordered"), &before, &after), Real);
    assert_eq!(verdict_on(&both("undecided"), &before, &after), Unproven);

    let layers = Change::new("t_x", json!({"layers": before}), json!({"layers": after}));
    assert_eq!(layers.verdict(&BUILTIN), Real);
    let entry = layers.entry(&knowing(&["path = 'layers', is = 'unordered'"]));
    assert_eq!((entry.verdict, entry.differences[0].user_fact), (Noise, true));
}

#[test]
fn a_repeated_key_voids_a_keyed_fact() {
    let linter = knowing(&["path = 'a', is = 'keyed', key = 'k'"]);
    let pairs = |text: &str| -> Json {
        text.split(' ').map(|pair| json!({"k": pair[..1], "v": pair[1..]})).collect()
    };
    assert_eq!(verdict_on(&linter, &pairs("a1 b2"), &pairs("b2 a1")), Noise);
    assert_eq!(verdict_on(&linter, &pairs("a1 b2"), &pairs("b1 a2")), Real);
    assert_eq!(verdict_on(&linter, &pairs("a1 b2 a3"), &pairs("b2 a1 a3")), Unproven);
    assert_eq!(verdict_on(&linter, &pairs("a1 b2 a3"), &pairs("a3 b2 a1")), Real);
}

#[test]
fn a_condition_must_surely_hold_on_both_sides() {
    let linter = knowing(&[
        "path = 'host', is = 'dns-name', when = { sibling = 'kind', matches = 'CNAME' }",
    ]);
    let host = |kinds: [&str; 2]| {
        let change = Change::new(
            "t_x",
            json!({"kind": kinds[0], "host": "a.example."}),
            json!({"kind": kinds[1], "host": "a.example"}),
        );
        change.entry(&linter).differences.remove(0).verdict
    };
    assert_eq!([["CNAME"; 2], ["TXT"; 2], ["CNAME", "TXT"]].map(host), [Noise, Unproven, Unproven]);

    let linter = knowing(&["path = 'a', is = 'unordered', unless = { contains = '$(' }"]);
    assert_eq!(verdict_on(&linter, &json!(["x", "y"]), &json!(["y", "x"])), Noise);
    assert_eq!(verdict_on(&linter, &json!(["x", "$(x)"]), &json!(["$(x)", "x"])), Unproven);
}

#[test]
fn only_a_fact_that_names_a_document_reaches_into_it() {
    let (before, after) = (json!(r#"{"ids": [1, 2]}"#), json!(r#"{"ids": [2, 1]}"#));
    let verdict = |facts: &[&str]| verdict_on(&knowing(facts), &before, &after);
    assert_eq!(verdict(&["path = 'a', is = 'json'", "path = 'a.ids', is = 'unordered'"]), Noise);
    assert_eq!(
        verdict(&["path = 'a', is = 'json'", "path = '**.ids', is = 'unordered'"]),
        Unproven
    );
    assert_eq!(verdict(&["path = 'a.ids', is = 'unordered'"]), Unproven);
    assert_eq!(verdict(&["path = 'a', is = 'verbatim'", "path = 'a.ids', is = 'unordered'"]), Real);
}

#[test]
fn a_text_that_is_no_document_is_not_parsed_as_one() {
    let linter = knowing(&["path = 'a', is = 'yaml'"]);
    assert_eq!(verdict_on(&linter, &json!("k: v # one"), &json!("k: v # two")), Noise);
    assert_eq!(verdict_on(&linter, &json!("run # one"), &json!("run # two")), Real);
    assert_eq!(verdict_on(&linter, &json!("- 'k: v # one'"), &json!("- 'k: v # two'")), Real);

    let linter = knowing(&["path = 'a', is = 'json'"]);
    assert_eq!(verdict_on(&linter, &json!(r#"{"k":1}"#), &json!(r#"{"k":2,"k":1}"#)), Real);
}

#[test]
fn xml_elements_keep_their_order() {
    let linter = knowing(&["path = 'a', is = 'xml'"]);
    assert_eq!(
        verdict_on(&linter, &json!("<r><a/><b/></r>"), &json!("<r>\n <a/>\n <b/>\n</r>")),
        Noise
    );
    assert_eq!(verdict_on(&linter, &json!("<r><a/><b/></r>"), &json!("<r><b/><a/></r>")), Real);
}

#[test]
fn only_the_default_itself_equals_unset() {
    let linter = knowing(&["path = 'a', is = 'default', value = true"]);
    assert_eq!(verdict_on(&linter, &Json::Null, &json!(true)), Noise);
    assert_eq!(verdict_on(&linter, &Json::Null, &json!(false)), Real);
}

#[test]
fn the_lines_printed_for_an_unproven_difference_settle_it() {
    for (before, after) in [
        (json!([{"a.b": [[1, 2]]}]), json!([{"a.b": [[2, 1]]}])),
        (json!(r#"{"roles": ["x", "y"]}"#), json!(r#"{"roles":["y","x"]}"#)),
        (json!(["TCP"]), json!(["tcp"])),
        (json!(""), Json::Null),
    ] {
        let change = Change::new("t_x", json!({"a": before}), json!({"a": after}));
        let settle = change.entry(&BUILTIN).differences.remove(0).settle.unwrap();
        assert_eq!(change.verdict(&configured(&settle)), Noise, "{settle}");
    }
}

#[test]
fn the_users_schema_teaches_sets_and_computed_attributes() {
    let attributes = json!({
        "set": {"type": ["set", "string"], "optional": true},
        "list": {"type": ["list", "string"], "optional": true},
        "serial": {"type": "string", "computed": true},
    });
    let schema = json!({"provider_schemas": {"example.com/a/t": {"resource_schemas": {"t_x": {"block": {"attributes": attributes}}}}}});
    let mut schemas = Schemas::default();
    schemas.add(&schema.to_string()).unwrap();
    assert!(schemas.add("{}").is_err());
    let linter = Linter::new(Config::default(), schemas);

    let reorder = |name: &str| {
        Change::new("t_x", json!({name: ["a", "b"], "serial": "7"}), json!({name: ["b", "a"]}))
            .with("after_unknown", json!({"serial": true}))
    };
    assert_eq!(
        (reorder("set").verdict(&linter), reorder("list").verdict(&linter)),
        (Noise, Unproven)
    );
    assert_eq!(reorder("set").verdict(&BUILTIN), Unproven);
}

#[test]
fn a_default_may_be_a_sibling_that_stays_as_it_is() {
    let linter = knowing(&["path = 'a.host', is = 'default', sibling = 'port'"]);
    let host = |before: Json, after: Json| {
        let change = Change::new("t_x", json!({"a": before}), json!({"a": after}));
        change.entry(&linter).differences.remove(0).verdict
    };
    assert_eq!(host(json!({"host": 80, "port": 80}), json!({"host": null, "port": 80})), Noise);
    assert_eq!(host(json!({"host": null, "port": 80}), json!({"host": 80, "port": 80})), Noise);
    assert_eq!(host(json!({"host": 81, "port": 80}), json!({"host": null, "port": 80})), Real);
    assert_eq!(host(json!({"host": 80, "port": 80}), json!({"host": null, "port": 81})), Real);

    let both = "fact = [{ type = 't_x', path = 'a', is = 'default', value = 1, sibling = 'b', evidence = 'e' }]";
    assert!(Config::parse("test.toml", both).is_err());
}

#[test]
fn a_bare_name_is_not_an_arn_elsewhere() {
    let linter = knowing(&["path = 'role', is = 'arn-or-id', text = 'iam:role/'"]);
    let against = |arn: &str| {
        let task = |role| json!({"arn": "arn:aws:ecs:eu-west-1:111:task/web", "role": role});
        Change::new("t_x", task(arn), task("app")).verdict(&linter)
    };
    assert_eq!(against("arn:aws:iam::111:role/app"), Noise);
    assert_eq!(against("arn:aws:iam::111:role/team/app"), Unproven);
    assert_eq!(against("arn:aws:iam::222:role/app"), Real);
}

#[test]
fn defaults_of_its_members_do_not_prove_an_object_the_same_as_none() {
    let (default, probe) = ("path = 'a.period', is = 'default', value = 10", json!({"period": 10}));
    assert_eq!(verdict_on(&knowing(&[default]), &json!(null), &probe), Unproven);
    let both = knowing(&[default, "path = 'a', is = 'empty-is-null'"]);
    assert_eq!(verdict_on(&both, &json!(null), &probe), Noise);
}

#[test]
fn with_no_schema_a_convention_reaches_into_blocks_but_not_into_maps() {
    let verdict = |wrap: fn(Json) -> Json| {
        let [before, after] =
            [["a", "b"], ["b", "a"]].map(|order| json!({"a": wrap(json!({"subnets": order}))}));
        Change::new("aws_not_in_any_schema", before, after).verdict(&BUILTIN)
    };
    assert_eq!(verdict(|block| json!([block])), Noise);
    assert_eq!(verdict(|map| map), Unproven);
}

#[test]
fn a_value_that_the_service_assigned_equals_none_and_no_other() {
    let linter = knowing(&["path = 'a', is = 'server-assigned'"]);
    assert_eq!(verdict_on(&linter, &json!(4711), &Json::Null), Noise);
    assert_eq!(verdict_on(&linter, &json!(4711), &json!(4712)), Real);
    assert_eq!(verdict_on(&linter, &Json::Null, &json!(4711)), Real);
}

#[test]
fn a_key_within_another_voids_a_fact_whose_keys_are_paths() {
    let linter = knowing(&["path = 'a', is = 'keyed', key = 'k', separator = '.'"]);
    let swapped = |one: &str, other: &str| {
        verdict_on(&linter, &json!([{"k": one}, {"k": other}]), &json!([{"k": other}, {"k": one}]))
    };
    assert_eq!(swapped("image.tag", "image.tags"), Noise);
    assert_eq!(swapped("image.tag", "image"), Unproven);
    assert_eq!(swapped("hosts", "hosts[0].name"), Unproven);
}

#[test]
fn a_list_may_leave_out_its_default_sibling_but_no_default_value() {
    let names = |fact: &str, added: &str| {
        let [before, after] =
            [json!(["b", added]), json!(["b"])].map(|a| json!({"a": a, "name": "n"}));
        Change::new("t_x", before, after).verdict(&knowing(&[fact]))
    };
    assert_eq!(names("path = 'a', is = 'default', sibling = 'name'", "n"), Noise);
    assert_eq!(names("path = 'a', is = 'default', sibling = 'name'", "m"), Real);
    assert_eq!(names("path = 'a', is = 'default', value = 'n'", "n"), Real);
}

#[test]
fn a_condition_reads_a_quoted_name() {
    let linter = knowing(&[
        r#"path = 'a', is = 'unordered', when = { sibling = 'm."x.y"', matches = '1' }"#,
    ]);
    let beside = |map: Json| {
        let [before, after] = [[1, 2], [2, 1]].map(|a| json!({"a": a, "m": map}));
        Change::new("t_x", before, after).verdict(&linter)
    };
    assert_eq!(beside(json!({"x.y": 1})), Noise);
    assert_eq!(beside(json!({"x": {"y": 1}})), Unproven);
}

#[test]
fn keys_that_may_be_spellings_of_one_void_a_keyed_fact() {
    let keyed = "path = 'a', is = 'keyed', key = 'k'";
    let (before, after) =
        (json!([{"k": "X-A"}, {"k": "x-a"}]), json!([{"k": "x-a"}, {"k": "X-A"}]));
    assert_eq!(verdict_on(&knowing(&[keyed]), &before, &after), Noise);
    let linter = knowing(&[keyed, "path = 'a.k', is = 'case-insensitive'"]);
    let pairs = |list: Json| -> Json {
        let with_value = |own: &Json| json!({"k": own["k"], "v": own["k"]});
        list.as_array().unwrap().iter().map(with_value).collect()
    };
    assert_eq!(verdict_on(&linter, &pairs(before), &pairs(after)), Unproven);
}

#[test]
fn a_builtin_fact_without_a_source_only_raises_a_doubt() {
    let ttl = |after| Change::new("cloudflare_record", json!({"ttl": null}), json!({"ttl": after}));
    assert_eq!([1, 300].map(|after| ttl(after).verdict(&BUILTIN)), [Unproven, Real]);

    let users = "fact = [{ type = '*', path = 'ttl', is = 'default', value = 1, evidence = 'e' }]";
    let entry = ttl(1).entry(&configured(users));
    assert_eq!((entry.verdict, &entry.differences[0].fact.as_ref().unwrap().id), (Noise, &None));
}

#[test]
fn a_type_newer_than_the_schema_is_not_taken_to_be_on_the_legacy_sdk() {
    let emptied = |resource_type| {
        let change = Change::new(resource_type, json!({"hosts": null}), json!({"hosts": []}));
        change.verdict(&BUILTIN)
    };
    assert_eq!(emptied("aws_not_released_yet"), Unproven);
    // That provider still writes its types on the legacy SDK.
    assert_eq!(emptied("azurerm_not_released_yet"), Noise);
}
