//! The access table for policies. Each way of gaining nothing has a twin that gains something.

use serde_json::{Value as Json, json};
use tfsift_engine::report::{AccessChange, PlanReport, UnreadReason};

use crate::common::{BUILTIN, Change, lint, plan_of, rules_of};

pub(crate) fn created(address: &str, values: Json) -> Change {
    Change::new(address, Json::Null, values).with("actions", json!(["create"]))
}

pub(crate) fn deleted(address: &str, values: Json) -> Change {
    Change::new(address, values, Json::Null).with("actions", json!(["delete"]))
}

pub(crate) fn report(changes: &[Change]) -> PlanReport {
    lint(&BUILTIN, &plan_of(changes))
}

/// Each row on a line, which ends in `!` if it widens and in `!!` if it is public.
pub(crate) fn rows_of(report: &PlanReport) -> Vec<String> {
    let rows = report.access.iter().map(|row| {
        let sign = if row.change == AccessChange::Added { "+" } else { "-" };
        let effect = if row.deny { "deny " } else { "" };
        let cells = [&row.who, &row.what, &row.on].map(|cell| cell.join(",")).join(" | ");
        let condition = row.condition.as_ref().map(|text| format!(" if {text}"));
        let marks = "!".repeat(usize::from(row.widens) + usize::from(row.public));
        format!("{sign}{effect}{cells}{}{marks}", condition.unwrap_or_default())
    });
    rows.collect()
}

pub(crate) fn rows(changes: &[Change]) -> Vec<String> {
    rows_of(&report(changes))
}

pub(crate) const NOTHING: [&str; 0] = [];

fn policy(statements: &[Json]) -> String {
    json!({"Version": "2012-10-17", "Statement": statements}).to_string()
}

fn allow(action: impl Into<Json>, resource: impl Into<Json>) -> Json {
    json!({"Effect": "Allow", "Action": action.into(), "Resource": resource.into()})
}

fn with(mut statement: Json, key: &str, value: Json) -> Json {
    statement[key] = value;
    statement
}

fn open() -> Json {
    with(allow("s3:GetObject", "site/*"), "Principal", json!("*"))
}

fn of_bucket(statements: &[Json]) -> Json {
    json!({"bucket": "site", "policy": policy(statements)})
}

fn of_role(role: &str, statements: &[Json]) -> Json {
    json!({"id": format!("{role}:main"), "role": role, "policy": policy(statements)})
}

/// The rows for a policy that goes from one resource to another, where nothing is hidden.
fn rewritten(old: &[Json], new: &[Json]) -> Vec<String> {
    let old = deleted("aws_iam_role_policy.old", of_role("app", old));
    rows(&[old, created("aws_iam_role_policy.new", of_role("app", new))])
}

#[test]
fn a_public_policy_gives_the_documented_row_and_a_warning() {
    let report = report(&[created("aws_s3_bucket_policy.site", of_bucket(&[open()]))]);
    let expected = json!([{
        "address": "aws_s3_bucket_policy.site", "kind": "permission", "change": "added",
        "widens": true, "public": true, "who": ["*"], "what": ["s3:GetObject"], "on": ["site/*"],
        "condition": null,
    }]);
    assert_eq!(serde_json::to_value(&report.access).unwrap(), expected);
    assert_eq!(rules_of(&report), ["public-access"]);
}

#[test]
fn only_a_condition_with_a_fixed_owner_confines_everyone() {
    let cases = [
        ("StringEquals", "aws:PrincipalOrgID", "o-a1b2c3", false),
        ("StringNotEquals", "aws:PrincipalOrgID", "o-a1b2c3", true),
        ("StringEqualsIfExists", "aws:PrincipalOrgID", "o-a1b2c3", true),
        ("StringEquals", "AWS:SourceAccount", "111122223333", false),
        ("ForAnyValue:StringLike", "aws:PrincipalOrgPaths", "o-a1b2c3/*", false),
        ("ForAllValues:StringLike", "aws:PrincipalOrgPaths", "o-a1b2c3/*", true),
        ("ArnLike", "aws:PrincipalArn", "arn:aws:iam::111122223333:role/*", false),
        ("ArnLike", "aws:PrincipalArn", "arn:aws:iam::*:role/app", true),
        ("ArnLike", "aws:SourceArn", "arn:aws:s3:::logs", false),
        ("ArnLike", "aws:SourceArn", "arn:aws:s3:::logs*", true),
        ("StringLike", "aws:SourceVpc", "vpc-*", true),
        ("IpAddress", "aws:SourceIp", "203.0.113.0/24", false),
        ("IpAddress", "aws:SourceIp", "0.0.0.0/1", true),
        ("Bool", "aws:SecureTransport", "true", true),
    ];
    for (operator, key, value, is_public) in cases {
        let statement = with(open(), "Condition", json!({operator: {key: value}}));
        let report = report(&[created("aws_s3_bucket_policy", of_bucket(&[statement]))]);
        let rule = if is_public { "public-access" } else { "access-widened" };
        assert_eq!(rules_of(&report), [rule], "{operator} {key} {value}");
    }
}

#[test]
fn a_policy_without_a_name_gives_its_rows_and_is_no_other_policy() {
    let values = json!({"policy": policy(&[allow("iam:*", "*")])});
    let new = created("aws_iam_policy.new", values.clone());
    assert_eq!(rows(std::slice::from_ref(&new)), ["+(unnamed) | iam:* | *!"]);
    assert_eq!(rows(&[deleted("aws_iam_policy.old", values), new]).len(), 2);
}

#[test]
fn everyone_but_one_is_public() {
    let statement = with(allow("s3:GetObject", "site/*"), "NotPrincipal", json!({"AWS": "a"}));
    let change = created("aws_s3_bucket_policy", of_bucket(&[statement]));
    assert_eq!(rows(&[change]), ["+all but a | s3:GetObject | site/*!!"]);
}

#[test]
fn a_changed_list_of_exceptions_is_told_by_what_differs() {
    let change = |effect: &str, old: &[&str], new: &[&str]| {
        let [old, new] = [old, new].map(|actions| {
            of_role("app", &[json!({"Effect": effect, "NotAction": actions, "Resource": "*"})])
        });
        rows(&[Change::new("aws_iam_role_policy", old, new)])
    };
    let (one, two) = (["s3:A"], ["s3:A", "s3:B"]);
    assert_eq!(change("Deny", &one, &two), ["-deny role/app | s3:B | *!"]);
    assert_eq!(change("Deny", &two, &one), ["+deny role/app | s3:B | *"]);
    assert_eq!(change("Allow", &two, &one), ["+role/app | s3:B | *!"]);
    assert_eq!(change("Allow", &one, &two), ["-role/app | s3:B | *"]);
}

#[test]
fn statements_that_are_merged_or_respelled_gain_nothing() {
    let old = [allow("s3:A", vec!["x", "y"]), allow("s3:B", "x")];
    assert_eq!(rewritten(&old, &[allow(vec!["S3:b", "s3:A"], "x"), allow("s3:A", "y")]), NOTHING);
    let merged = [allow(vec!["s3:A", "s3:B"], vec!["x", "y"])];
    assert_eq!(rewritten(&old, &merged), ["+role/app | s3:B | y!"]);
    assert_eq!(rewritten(&[allow("s3:A", "x")], &[allow("s3:A", "X")]).len(), 2);
}

#[test]
fn a_narrower_grant_does_not_widen() {
    let (wide, narrow) = ([allow("s3:*", "*")], [allow("s3:Get*", "x")]);
    assert_eq!(rewritten(&wide, &narrow), ["-role/app | s3:* | *", "+role/app | s3:Get* | x"]);
    assert_eq!(rewritten(&narrow, &wide), ["+role/app | s3:* | *!", "-role/app | s3:Get* | x"]);
}

#[test]
fn a_dropped_condition_widens_and_an_added_one_does_not() {
    let under = |operator: &str, values: &[&str]| {
        [with(allow("s3:A", "x"), "Condition", json!({operator: {"k": values}}))]
    };
    let widens = |old: &[Json], new: &[Json]| rewritten(old, new)[0].ends_with('!');
    assert!(widens(&under("StringEquals", &["a"]), &[allow("s3:A", "x")]));
    assert!(!widens(&[allow("s3:A", "x")], &under("StringEquals", &["a"])));
    for (operator, more_is_wider) in [("StringEquals", true), ("StringNotEquals", false)] {
        let (one, two) = (under(operator, &["a"]), under(operator, &["a", "b"]));
        assert_eq!((widens(&one, &two), widens(&two, &one)), (more_is_wider, !more_is_wider));
    }
}

#[test]
fn a_removed_denial_widens_unless_its_bucket_goes_too() {
    let denial = with(open(), "Effect", json!("Deny"));
    let policy = deleted("aws_s3_bucket_policy", of_bucket(&[denial]));
    let bucket = |name: &str| deleted("aws_s3_bucket", json!({"bucket": name}));
    assert_eq!(rows(&[policy.clone(), bucket("other")]), ["-deny * | s3:GetObject | site/*!"]);
    assert_eq!(rows(&[policy, bucket("site")]), ["-deny * | s3:GetObject | site/*"]);
}

#[test]
fn a_policy_that_moves_gains_nothing_unless_its_holder_changes() {
    let inline =
        json!({"name": "app", "inline_policy": [{"policy": policy(&[allow("s3:A", "x")])}]});
    let role = Change::new("aws_iam_role", inline, json!({"name": "app", "inline_policy": []}));
    let to = |name| created("aws_iam_role_policy", of_role(name, &[allow("s3:A", "x")]));
    assert_eq!(rows(&[role.clone(), to("app")]), NOTHING);
    assert_eq!(rows(&[role, to("ci")]), ["+role/ci | s3:A | x!", "-role/app | s3:A | x"]);
}

#[test]
fn an_inline_policy_that_becomes_a_managed_one_gains_nothing() {
    let managed = |actions: Vec<&str>| {
        let values = json!({"name": "read", "policy": policy(&[allow(actions, "x")])});
        let mut plan = plan_of(&[
            created("aws_iam_role_policy_attachment", json!({"role": "app"}))
                .with("after_unknown", json!({"policy_arn": true})),
            created("aws_iam_policy.read", values).with("after_unknown", json!({"arn": true})),
            deleted("aws_iam_role_policy", of_role("app", &[allow("s3:A", "x")])),
        ]);
        plan["configuration"]["root_module"]["resources"][0]["expressions"]["policy_arn"] =
            json!({"references": ["aws_iam_policy.read.arn", "aws_iam_policy.read"]});
        rows_of(&lint(&BUILTIN, &plan))
    };
    assert_eq!(managed(vec!["s3:A"]), NOTHING);
    assert_eq!(managed(vec!["s3:A", "s3:B"]), ["+role/app | s3:B | x!"]);
}

#[test]
fn a_copy_in_the_bucket_s_state_hides_no_removed_denial() {
    let statements = [with(open(), "Effect", json!("Deny"))];
    let tagged = with(of_bucket(&statements), "tags", json!({"team": "web"}));
    let bucket = Change::new("aws_s3_bucket", of_bucket(&statements), tagged);
    let policy = deleted("aws_s3_bucket_policy", of_bucket(&statements));
    assert_eq!(rows(&[bucket, policy]), ["-deny * | s3:GetObject | site/*!"]);
}

#[test]
fn what_terraform_leaves_out_of_an_update_stays_out() {
    let side = |actions: Vec<&str>| {
        let condition = json!({"StringEquals": {"unprinted:key": "unprinted"}});
        let statement = with(allow(actions, "unprinted/*"), "Condition", condition);
        of_role("app", &[with(statement, "Sid", json!("Write"))])
    };
    let change = Change::new("aws_iam_role_policy", side(vec!["s3:A"]), side(vec!["s3:A", "s3:B"]));
    let report = report(&[change]);
    assert_eq!(rows_of(&report), ["+role/app | s3:B | (unchanged) if (unchanged)!"]);
    assert_eq!(report.access[0].name.as_deref(), Some("Write"));
}

#[test]
fn what_moves_between_statements_is_not_called_unchanged() {
    let statement = |sid, action, on| with(allow(action, on), "Sid", json!(sid));
    // By position only the names differ, so Terraform may print nothing else.
    let old = [statement("Read", "s3:A", "one/*"), statement("Write", "s3:B", "two/*")];
    let new = [statement("Write", "s3:C", "one/*"), statement("Read", "s3:B", "two/*")];
    let change = Change::new("aws_iam_role_policy", of_role("app", &old), of_role("app", &new));
    assert_eq!(rows(&[change]), ["+role/app | s3:C | (hidden)!", "-role/app | s3:A | (hidden)"]);
}

#[test]
fn a_policy_that_cannot_be_read_gives_no_row_and_is_named() {
    let (old, new) = (of_bucket(&[with(open(), "Effect", json!("Deny"))]), of_bucket(&[open()]));
    let update = |new: &Json| Change::new("aws_s3_bucket_policy", old.clone(), new.clone());
    let flag = json!({"policy": true});
    let cases = [
        (update(&new).with("after_sensitive", flag.clone()), UnreadReason::Sensitive),
        (update(&new).with("before_sensitive", flag.clone()), UnreadReason::Sensitive),
        (update(&json!({"bucket": "site", "policy": "{"})), UnreadReason::Malformed),
        (update(&json!({"bucket": "site"})).with("after_unknown", flag), UnreadReason::Unknown),
        (created("aws_network_acl_rule", json!({})), UnreadReason::Unsupported),
    ];
    for (change, reason) in cases {
        let mut plan = plan_of(&[change]);
        plan["configuration"]["root_module"]["resources"][0]["expressions"]["policy"] =
            json!({"references": ["local.policy"]});
        let report = lint(&BUILTIN, &plan);
        assert_eq!(rows_of(&report), NOTHING);
        assert_eq!(
            report.access_unread.iter().map(|unread| unread.reason).collect::<Vec<_>>(),
            [reason]
        );
    }
    assert!(report(&[created("aws_vpc", json!({}))]).access_unread.is_empty());
}

#[test]
fn no_secret_reaches_a_row() {
    let secret = "Zq7vR2mXk9LpW4tB";
    let marked = created("t_x", json!({"a": secret})).with("after_sensitive", json!({"a": true}));
    let condition = json!({"StringEquals": {"sts:ExternalId": "shared-word"}});
    let statement = with(allow("s3:A", format!("x/{secret}")), "Condition", condition);
    let policy = created("aws_iam_role_policy", of_role("app", &[statement]));
    let expected = "+role/app | s3:A | x/(sensitive) if StringEquals sts:ExternalId = (sensitive)!";
    assert_eq!(rows(&[marked, policy]), [expected]);

    let values = json!({"project": "p", "role": "roles/viewer", "member": "allUsers"});
    let member = created("google_project_iam_member", values);
    let member = member.with("after_sensitive", json!({"member": true}));
    assert_eq!(rows(&[member]), ["+(sensitive) | roles/viewer | p!"]);
}

#[test]
fn a_copy_of_a_policy_that_is_a_secret_elsewhere_gives_no_row() {
    let values = of_bucket(&[with(open(), "Sid", json!("Zq7vR2mXk9LpW4tB"))]);
    let marked = created("t_x", values.clone()).with("after_sensitive", json!({"policy": true}));
    assert_eq!(rows(&[marked, created("aws_s3_bucket_policy", values)]), NOTHING);
}

#[test]
fn an_object_that_is_forgotten_keeps_its_access() {
    let gone = deleted("aws_s3_bucket_policy", of_bucket(&[open()]));
    assert_eq!(rows(&[gone.clone().with("actions", json!(["forget"]))]), NOTHING);
    assert_eq!(rows(&[gone]), ["-* | s3:GetObject | site/*"]);
}

#[test]
fn a_billion_combinations_are_compared_without_spelling_them_out() {
    let names = |count: usize| (0..count).map(|number| format!("n:{number}")).collect::<Vec<_>>();
    let side = |actions| {
        of_bucket(&[with(allow(names(actions), names(1_000)), "Principal", json!(names(1_000)))])
    };
    let old = deleted("aws_s3_bucket_policy.old", side(1_000));
    let report = report(&[old, created("aws_s3_bucket_policy.new", side(1_001))]);
    assert_eq!(report.access.iter().map(|row| &row.what).collect::<Vec<_>>(), [&["n:1000"]]);
}
