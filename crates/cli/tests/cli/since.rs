//! `--since`, `--fail-on new` and `[[expect]]`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::{Value as Json, json};

use crate::common::{Run, plan_of, testdata, tfsift, update};
use crate::project::{each, parsed};

fn run(folder: &Path, args: &str) -> Run {
    Run::of(tfsift(folder).args(args.split(' ')))
}

fn on_pairs(args: &str) -> Run {
    run(&testdata().join("since"), args)
}

/// The `since` of each resource and output, by name.
fn standings(plan: &Json) -> BTreeMap<&str, &str> {
    let entries =
        ["resources", "outputs"].into_iter().flat_map(|list| plan[list].as_array().unwrap());
    let named = entries.map(|entry| {
        let address = entry["address"].as_str().unwrap();
        (address.trim_start_matches("terraform_data."), entry["since"].as_str().unwrap())
    });
    named.collect()
}

fn those<'p>(plan: &'p Json, since: &str) -> Vec<&'p str> {
    standings(plan).into_iter().filter(|(_, found)| *found == since).map(|(name, _)| name).collect()
}

fn write_plan(folder: &Path, path: &str, days: u32) {
    let plan = plan_of(&[update("t_x.logs", &json!({"days": 14}), &json!({"days": days}))]);
    let file = folder.join(path);
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, plan.to_string()).unwrap();
}

#[test]
fn a_pull_request_stands_to_the_main_branch_as_labelled() {
    let folder = testdata().join("since/pull-request");
    let truth: Json =
        serde_json::from_slice(&fs::read(folder.join("truth.json")).unwrap()).unwrap();
    let plan = run(&folder, "plan.json --since base.json --format json").plan();
    let labels = truth["resources"].as_object().unwrap().iter();
    let labels =
        labels.map(|(address, label)| (address.as_str(), label["since"].as_str().unwrap()));
    assert_eq!(standings(&plan), labels.collect());
    assert_eq!(plan["gone"], truth["gone"]);

    for format in ["text", "markdown", "html", "json"] {
        let page = run(&folder, &format!("plan.json --since base.json --format {format}")).stdout;
        assert!(!page.contains("invented-"), "{page}");
        assert!(page.contains("aws_cloudwatch_log_group.audit"), "{page}");
        if format != "json" {
            assert!(page.replace("&gt;", ">").contains("threshold: 5 -> 50"), "{page}");
            assert!(page.contains("2 new, 3 changed, 1 unproven, 2 the same, 1 gone"), "{page}");
            assert!(!page.contains("image_tag_mutability"), "{page}");
        }
    }
}

#[test]
fn the_gate_passes_the_same_code_planned_again_and_still_shows_its_destruction() {
    let done = on_pairs("again/plan.json --since approved/plan.json --fail-on new");
    assert_eq!((done.code, done.stderr.as_str()), (0, ""), "{}", done.stdout);
    assert!(done.stdout.contains("terraform_data.retired"), "{}", done.stdout);
    assert!(!done.stdout.contains("terraform_data.reader"), "{}", done.stdout);
}

#[test]
fn an_edit_behind_an_unknown_is_a_change() {
    let done = on_pairs("edited/plan.json --since approved/plan.json --fail-on new --format json");
    assert_eq!(done.code, 1);
    assert_eq!(those(&done.plan(), "same"), ["key", "new_name", "retired", "spare"]);
    assert_eq!(
        those(&done.plan(), "changed"),
        ["login", "policy", "reader", "script", "short", "stamp", "target", "where"]
    );
    assert!(!done.stdout.contains("invented-"));
}

#[test]
fn the_checkout_does_not_stand_in_for_the_earlier_code() {
    let folder = tempfile::tempdir().unwrap();
    let pairs = testdata().join("since");
    for file in ["main.tf", "plan.json", "tfplan"] {
        fs::copy(pairs.join("edited").join(file), folder.path().join(file)).unwrap();
    }
    fs::copy(pairs.join("approved/plan.json"), folder.path().join("base.json")).unwrap();
    let plan = run(folder.path(), "plan.json --since base.json --format json").plan();
    assert_eq!(those(&plan, "same"), ["key", "new_name", "retired", "spare"]);
}

#[test]
fn a_report_carries_its_forecasts() {
    let folder = tempfile::tempdir().unwrap();
    let since = |later: &str| {
        for (version, args) in [
            ("approved", "--output json=report.json"),
            (later, "--since report.json --output json=later.json"),
        ] {
            for file in ["main.tf", "plan.json", "tfplan"] {
                let source = testdata().join("since").join(version).join(file);
                fs::copy(source, folder.path().join(file)).unwrap();
            }
            assert_eq!(run(folder.path(), &format!("plan.json {args}")).code, 0);
        }
        run(folder.path(), "later.json --format json").plan()
    };
    let (again, edited) = (since("again"), since("edited"));
    for name in ["policy", "reader", "stamp", "target"] {
        assert_eq!((standings(&again)[name], standings(&edited)[name]), ("same", "changed"));
    }
    for name in ["login", "script", "short", "where"] {
        assert_ne!(standings(&edited)[name], "same", "{name}");
    }
}

#[test]
fn folders_pair_by_path_and_a_plan_without_a_partner_fails_the_gate() {
    let folder = tempfile::tempdir().unwrap();
    for (path, days) in [("old/a", 30), ("old/b", 60), ("old/c", 1), ("new/a", 30), ("new/b", 60)] {
        write_plan(folder.path(), &format!("{path}/plan.json"), days);
    }
    let gate = |later: &str| run(folder.path(), &format!("{later} --since old --fail-on new"));
    let done = gate("new");
    assert_eq!(done.code, 0, "{}", done.stdout);
    assert!(done.stderr.contains("c/plan.json has no partner"), "{}", done.stderr);
    assert_eq!(gate("new/b/plan.json").code, 0);

    write_plan(folder.path(), "new/d/plan.json", 30);
    let done = gate("new");
    assert_eq!(done.code, 1);
    assert!(done.stdout.contains("No earlier plan has this one's path"), "{}", done.stdout);
}

#[test]
fn reports_compare_with_reports_and_keep_their_verdict_when_merged() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args| run(folder.path(), args);
    write_plan(folder.path(), "plan.json", 30);
    run("plan.json --output json=first.json");
    run("plan.json --since first.json --output json=same.json");
    write_plan(folder.path(), "plan.json", 60);
    run("plan.json --output json=second.json");
    assert_eq!(run("same.json --fail-on new").code, 0);
    let done = run("second.json --since first.json --fail-on new");
    assert_eq!(done.code, 1);
    assert!(done.stdout.contains("days: 30 -> 60"), "{}", done.stdout);
}

#[test]
fn a_report_without_the_values_of_a_create_opens_and_proves_nothing_of_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut create = update("t_x.logs", &Json::Null, &json!({"days": 30}));
    create["change"]["actions"] = json!(["create"]);
    let entry = json!({"address": "t_x.logs", "actions": ["create"], "verdict": "real"});
    let plan =
        json!({"path": "p", "resources": [entry], "outputs": [], "drift": [], "findings": []});
    let report = json!({"format_version": "1", "plans": [plan]});
    fs::write(folder.path().join("report.json"), report.to_string()).unwrap();
    fs::write(folder.path().join("plan.json"), plan_of(&[create]).to_string()).unwrap();
    let plan = run(folder.path(), "plan.json --since report.json --format json").plan();
    assert_eq!(those(&plan, "unproven"), ["t_x.logs"]);
}

#[test]
fn what_cannot_be_compared_ends_the_run() {
    let folder = tempfile::tempdir().unwrap();
    write_plan(folder.path(), "plan.json", 30);
    write_plan(folder.path(), "old.json", 30);
    let plan = fs::read_to_string(folder.path().join("plan.json")).unwrap();
    fs::write(folder.path().join("two.json"), plan.repeat(2)).unwrap();
    fs::create_dir(folder.path().join("empty")).unwrap();
    for (args, cause) in [
        ("--fail-on new", "needs an earlier plan"),
        ("--since missing.json", "missing.json"),
        ("--since empty", "holds no plan"),
        ("--since two.json", "not a single plan"),
        ("--since -", "standard input"),
        ("--since old.json --output json=old.json", "old.json"),
    ] {
        let done = run(folder.path(), &format!("plan.json {args}"));
        assert_eq!((done.code, done.stdout.as_str()), (2, ""), "{args}");
        assert!(done.stderr.contains(cause), "{}", done.stderr);
    }
}

#[test]
fn an_expected_change_passes_and_is_labelled_and_an_idle_entry_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    write_plan(folder.path(), "plan.json", 30);
    let entry =
        |address, more| format!("[[expect]]\naddress = '{address}'\nreason = 'Agreed.'\n{more}\n");
    let check = |config: String| {
        fs::write(folder.path().join(".tfsift.toml"), config).unwrap();
        run(folder.path(), "plan.json --fail-on change")
    };
    let done = check(entry("t_x.logs", "") + &entry("t_x.other", ""));
    assert_eq!(done.code, 0);
    assert!(done.stdout.contains("expected: Agreed."), "{}", done.stdout);
    assert!(done.stderr.contains(":5: this [[expect]] matches no change"), "{}", done.stderr);
    assert_eq!(done.stderr.matches("[[expect]]").count(), 1);

    let done = check(entry("t_x.logs", "until = 2001-02-03"));
    assert_eq!(done.code, 1);
    assert!(done.stderr.contains("expired after 2001-02-03"), "{}", done.stderr);
    assert_eq!(check(entry("t_x.logs", "until = 'soon'")).code, 2);
}

#[test]
fn a_dynamic_block_that_only_the_earlier_code_may_have_had_is_not_the_same() {
    let create = |address: &str, unknown: Json| {
        json!({"address": address, "type": address.split('.').next(),
               "change": {"actions": ["create"], "after": {}, "after_unknown": unknown}})
    };
    // With or without a `dynamic "ingress"` over the address, the group's plan is this one.
    let mut plan = plan_of(&[
        create("aws_eip.nat", json!({"public_ip": true})),
        create("aws_sqs_queue.jobs", json!({"name_prefix": true})),
        create("aws_security_group.db", json!({"ingress": true})),
    ]);
    plan["relevant_attributes"] = json!([{"resource": "aws_eip.nat", "attribute": ["public_ip"]}]);
    plan["configuration"]["root_module"]["resources"] = json!([{"address": "aws_eip.nat"}, {"address": "aws_sqs_queue.jobs"}, {"address": "aws_security_group.db"}]);
    let folder = tempfile::tempdir().unwrap();
    let code = "resource \"aws_eip\" \"nat\" {}\nresource \"aws_security_group\" \"db\" {}\n";
    fs::write(folder.path().join("main.tf"), code).unwrap();
    for name in ["plan.json", "approved.json"] {
        fs::write(folder.path().join(name), plan.to_string()).unwrap();
    }
    let done = run(folder.path(), "plan.json --since approved.json --fail-on new --format json");
    assert_eq!(
        (done.code, those(&done.plan(), "same")),
        (1, vec!["aws_eip.nat", "aws_sqs_queue.jobs"])
    );
    assert!(done.stdout.contains("keep the earlier saved plan"), "{}", done.stdout);
}

#[test]
fn an_idle_expectation_is_in_the_report_unless_a_merged_one_used_it() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args: &str| run(folder.path(), args);
    let config = "[[expect]]\naddress = 't_x.logs'\nreason = 'Agreed.'\n\
                  [[expect]]\naddress = '*'\nreason = 'Once.'\nuntil = 2001-02-03\n";
    fs::write(folder.path().join(".tfsift.toml"), config).unwrap();
    fs::write(folder.path().join("empty.json"), plan_of(&[]).to_string()).unwrap();
    for format in ["text", "markdown", "html"] {
        let page = run(&format!("empty.json --format {format}")).stdout;
        assert!(page.contains("matches no change") && page.contains("2001-02-03"), "{page}");
        assert!(!page.contains("/.tfsift.toml"), "the machine's folders stay out: {page}");
    }

    write_plan(folder.path(), "plan.json", 30);
    run("empty.json --output json=first.json");
    run("plan.json --output json=second.json");
    let reasons = |reports: &str| {
        let report = parsed(&run(&format!("{reports} --format json")));
        each(&report["idle_expectations"], "/reason").join(" ")
    };
    assert_eq!(reasons("first.json"), "Agreed. Once.");
    assert_eq!(reasons("first.json second.json"), "Once.");
}
