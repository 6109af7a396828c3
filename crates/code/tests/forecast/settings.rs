//! Old values say where a provider works only while nothing in the plan speaks against them.

use serde_json::{Value as Json, json};

use crate::common::{Project, update};
use crate::objects::read;

const OLD: &str = "111122223333";
const OTHER: &str = "444455556666";

/// A deferred read of `source`, beside one resource and one data source that the plan has read.
struct Case {
    source: &'static str,
    attribute: &'static str,
    last: &'static str,
    provider: &'static str,
    resource: Json,
    lookup: Json,
    drift: Vec<Json>,
    last_provider: Option<&'static str>,
}

impl Case {
    /// The resource has no account in its ARN, as a bucket has not.
    fn account() -> Self {
        Self {
            source: "aws_caller_identity",
            attribute: "account_id",
            last: OLD,
            provider: "",
            resource: json!({"arn": "arn:aws:s3:::logs"}),
            lookup: json!({}),
            drift: Vec::new(),
            last_provider: None,
        }
    }

    fn comes_back(self) -> bool {
        let Self { source, attribute, last, provider, resource, lookup, drift, .. } = self;
        let cloud = source.split('_').next().unwrap();
        let code = format!(
            "provider \"{cloud}\" {{\n{provider}\n}}\ndata \"{source}\" \"a\" {{}}\n\
             resource \"{cloud}_x\" \"old\" {{}}\ndata \"{cloud}_x\" \"found\" {{}}\n"
        );
        let changes = [
            read(&format!("data.{source}.a"), json!({attribute: last}), json!({attribute: "?"})),
            update(&format!("{cloud}_x.old"), resource.clone(), resource),
        ];
        let found = json!({"address": format!("data.{cloud}_x.found"), "values": lookup});
        let extra = json!({"resource_drift": drift,
                           "prior_state": {"values": {"root_module": {"resources": [found]}}}});
        let mut project = Project::with(&[("main.tf", &code)], &changes, &extra);
        project.records.last_provider = self.last_provider;
        project.shown(attribute) == last
    }
}

fn role_in(account: &str) -> Json {
    json!({"arn": format!("arn:aws:iam::{account}:role/web")})
}

#[test]
fn a_lookup_in_another_account_speaks_against_the_old_one() {
    assert!(Case { lookup: role_in(OLD), ..Case::account() }.comes_back());
    assert!(!Case { lookup: role_in(OTHER), ..Case::account() }.comes_back());
}

#[test]
fn so_does_an_object_that_the_refresh_lost_or_found_elsewhere() {
    let with_drift = |drift| Case { resource: role_in(OLD), drift: vec![drift], ..Case::account() };
    let mut lost = update("aws_x.lost", role_in(OLD), Json::Null);
    lost["change"]["actions"] = json!(["delete"]);
    assert!(with_drift(update("aws_x.same", role_in(OLD), role_in(OLD))).comes_back());
    assert!(!with_drift(update("aws_x.moved", role_in(OLD), role_in(OTHER))).comes_back());
    assert!(!with_drift(lost).comes_back());
}

#[test]
fn so_does_the_providers_block() {
    let cases = [
        (r#"profile = "prod""#, true),
        ("profile = uuid()", false),
        (r#"allowed_account_ids = ["111122223333", "444455556666"]"#, true),
        (r#"allowed_account_ids = ["444455556666", "777788889999"]"#, false),
        (r#"forbidden_account_ids = ["444455556666"]"#, true),
        (r#"forbidden_account_ids = ["111122223333"]"#, false),
    ];
    for (provider, comes_back) in cases {
        assert_eq!(Case { provider, ..Case::account() }.comes_back(), comes_back, "{provider}");
    }
}

#[test]
fn the_last_result_under_another_provider_configuration_says_nothing() {
    let under = |last| Case { last_provider: Some(last), ..Case::account() }.comes_back();
    assert!(under(r#"provider["registry.terraform.io/hashicorp/aws"]"#));
    assert!(!under(r#"provider["registry.terraform.io/hashicorp/aws"].audit"#));
    assert!(!under(r#"module.a.provider["registry.terraform.io/hashicorp/aws"]"#));
}

#[test]
fn a_lookup_in_another_region_or_subscription_speaks_against_the_old_one() {
    let topic = |region| json!({"arn": format!("arn:aws:sns:{region}:{OLD}:jobs")});
    let region = |found| Case {
        source: "aws_region",
        attribute: "id",
        last: "eu-west-1",
        resource: topic("eu-west-1"),
        lookup: topic(found),
        ..Case::account()
    };
    assert!(region("eu-west-1").comes_back() && !region("us-east-1").comes_back());

    let group =
        |subscription| json!({"id": format!("/subscriptions/{subscription}/resourceGroups/a")});
    let subscription = |found| Case {
        source: "azurerm_client_config",
        attribute: "subscription_id",
        last: "one",
        resource: group("one"),
        lookup: group(found),
        ..Case::account()
    };
    assert!(subscription("one").comes_back() && !subscription("two").comes_back());
}
