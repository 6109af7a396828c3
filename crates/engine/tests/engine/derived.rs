//! Facts that are derived from providers' source, and the kinds that they need.

use serde_json::{Value as Json, json};
use tfsift_engine::Verdict::{self, Noise, Real, Unproven};

use crate::common::{BUILTIN, Change, knowing, verdict_on};

#[track_caller]
fn assert_verdicts(facts: &[&str], cases: &[(Json, Json, Verdict)]) {
    let linter = knowing(facts);
    for (before, after, expected) in cases {
        assert_eq!(verdict_on(&linter, before, after), *expected, "{before} to {after}");
    }
}

#[test]
fn a_default_block_equals_none_whichever_fields_a_version_has() {
    let fact = "path = 'a', is = 'default-block', value = { on = false, inner = { size = 0 } }";
    assert_verdicts(
        &[fact],
        &[
            (json!([{"on": false, "name": "", "inner": [{"size": 0}]}]), json!([]), Noise),
            (json!([]), json!([{"on": false}]), Noise),
            (json!([]), json!([{"on": true}]), Real),
            (json!([]), json!([{"on": false, "inner": [{"size": 1}]}]), Real),
            (json!([]), json!([{"on": false, "other": false}]), Unproven),
        ],
    );
}

#[test]
fn a_block_that_is_switched_off_equals_none_whatever_it_holds() {
    let block = |name, on| json!({"name": name, "on": on, "size": 7});
    assert_verdicts(
        &["path = 'a', is = 'off-block', value = { on = false }"],
        &[
            (json!([block("x", false)]), json!([]), Noise),
            (json!(null), block("x", false), Noise),
            (json!([block("x", true)]), json!([block("x", true), block("y", false)]), Noise),
            (json!([block("x", false)]), json!([block("y", false)]), Noise),
            (json!([block("x", true)]), json!([block("y", true)]), Real),
            (json!([]), json!([block("x", true)]), Real),
            (json!([]), json!([{"name": "x", "on": null}]), Real),
            (json!([block("x", true)]), json!([block("x", false)]), Real),
            (json!([block("x", true), block("y", false)]), json!([block("z", false)]), Real),
        ],
    );
}

#[test]
fn an_unsent_block_proves_nothing_of_a_stored_one() {
    assert_verdicts(
        &["path = 'a', is = 'unsent-block', value = { on = false }"],
        &[
            (json!([]), json!([{"on": false}]), Noise),
            (json!([{"on": false}]), json!([]), Unproven),
        ],
    );
}

#[test]
fn zero_equals_the_default_only_if_it_is_a_default_too() {
    let [twenty, zero] =
        ["path = 'a', is = 'default', value = 20", "path = 'a', is = 'default', value = 0"];
    assert_verdicts(&[twenty, zero], &[(json!(0), json!(20), Noise), (json!(0), json!(21), Real)]);
    assert_verdicts(&[twenty], &[(json!(0), json!(20), Real)]);
}

#[test]
fn a_lead_to_a_default_only_raises_a_doubt() {
    let lead = "path = ['a', 'a.mode'], is = 'lead', value = 'auto'";
    assert_verdicts(
        &[lead],
        &[
            (json!(null), json!("auto"), Unproven),
            (json!([{"mode": "auto", "on": false}]), json!([]), Unproven),
            (json!([]), json!([{"mode": "auto", "on": true}]), Real),
            (json!(null), json!("manual"), Real),
            (json!("manual"), json!("auto"), Real),
        ],
    );
    let cases = |verdict| [(json!(null), json!("auto"), verdict)];
    assert_verdicts(&[lead, "path = 'a', is = 'empty-matters'"], &cases(Real));
    assert_verdicts(&[lead, "path = 'a', is = 'default', value = 'auto'"], &cases(Noise));
}

#[test]
fn a_lead_to_a_suppressor_doubts_only_a_shorter_form() {
    let lead = "path = 'a', is = 'lead'";
    assert_verdicts(
        &[lead],
        &[
            (json!("8.0.36"), json!("8.0"), Unproven),
            (json!("8.0"), json!("8.0.36"), Real),
            (json!("8.12"), json!("8.1"), Real),
        ],
    );
    let veto = "path = 'a', is = 'verbatim'";
    assert_verdicts(&[lead, veto], &[(json!("8.0.36"), json!("8.0"), Real)]);
}

/// `value` at `path`, with a list of one block for each name on the way.
fn nested(path: &str, value: &Json) -> Json {
    match path.split_once('.') {
        Some((name, rest)) => json!({name: [nested(rest, value)]}),
        None => json!({path: value}),
    }
}

#[test]
fn no_derived_default_makes_noise_of_another_value() {
    let mut proven = 0;
    for (resource_type, row) in
        tfsift_rules::data::derived().flat_map(tfsift_rules::data::Table::all)
    {
        let [path, "default", value, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            continue;
        };
        let default: Json = value.parse().unwrap();
        let other = match &default {
            Json::Bool(flag) => json!(!flag),
            Json::Number(_) => json!(77_777),
            _ => json!("another"),
        };
        let verdict = |before, after| {
            Change::new(resource_type, nested(path, before), nested(path, after)).verdict(&BUILTIN)
        };
        assert_ne!(verdict(&default, &other), Noise, "{resource_type} {path}");
        proven += usize::from(verdict(&Json::Null, &default) == Noise);
    }
    assert!(proven > 1000, "{proven}");
}

#[test]
fn a_fact_about_a_body_holds_only_for_its_type() {
    let verdict = |api_type: &str| {
        let [before, after] = ["Auto", "auto"].map(|transport| {
            let configuration = json!({"ingress": {"transport": transport}});
            json!({"type": api_type, "body": {"properties": {"configuration": configuration}}})
        });
        Change::new("azapi_resource", before, after).verdict(&BUILTIN)
    };
    assert_eq!(verdict("Microsoft.App/containerApps@2025-01-01"), Noise);
    assert_eq!(verdict("Microsoft.App/containerApps/other@2025-01-01"), Unproven);
}

#[test]
fn a_zero_that_is_not_sent_proves_nothing_where_the_api_has_another_default() {
    let path = "outlier_detection.enforcing_consecutive_gateway_failure";
    let [before, after] = [json!(0), json!(null)].map(|value| nested(path, &value));
    let change = Change::new("google_compute_backend_service", before, after);
    assert_eq!(change.verdict(&BUILTIN), Unproven);
}

#[test]
fn a_curated_default_that_agrees_leaves_the_derived_ones_standing() {
    let [before, after] = [0, 20].map(|number| nested("bgp.keepalive_interval", &json!(number)));
    assert_eq!(Change::new("google_compute_router", before, after).verdict(&BUILTIN), Noise);
}

#[test]
fn fixes_in_changelogs_are_noise_and_their_twins_are_not() {
    let group = "networksecurity.googleapis.com/organizations/1/securityProfileGroups/";
    let cases = [
        (
            "google_storage_bucket",
            "autoclass",
            json!([]),
            [json!([{"enabled": false}]), json!([{"enabled": true}])],
        ),
        (
            "google_sql_database_instance",
            "settings.data_cache_config",
            json!([]),
            [json!([{"data_cache_enabled": false}]), json!([{"data_cache_enabled": true}])],
        ),
        (
            "google_sql_database_instance",
            "settings.connection_pool_config",
            json!([]),
            [false, true].map(|is_on| json!([{"connection_pooling_enabled": is_on, "flags": []}])),
        ),
        (
            "google_compute_network_firewall_policy_rule",
            "security_profile_group",
            json!(format!("/{group}a")),
            [json!(format!("//{group}a")), json!(format!("//{group}b"))],
        ),
        (
            "cloudflare_custom_origin_trust_store",
            "certificate",
            json!("-----END CERTIFICATE-----\n"),
            [json!("-----END CERTIFICATE-----"), json!("-----END OTHER-----")],
        ),
    ];
    for (resource_type, path, before, afters) in cases {
        let verdicts = afters.map(|after| {
            Change::new(resource_type, nested(path, &before), nested(path, &after))
                .verdict(&BUILTIN)
        });
        assert_eq!(verdicts, [Noise, Real], "{resource_type} {path}");
    }
}
