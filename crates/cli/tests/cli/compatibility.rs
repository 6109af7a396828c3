//! What the first release wrote and documented. The files in `testdata/stored` are never made again.

use std::fs;

use serde_json::{Value as Json, json};

use crate::common::{Run, plan_of, scenario, testdata, tfsift, update};

const CONFIG: &str = "stored/tfsift.toml";
const REPORT: &str = "stored/report.json";

fn stored_report() -> Json {
    serde_json::from_slice(&fs::read(testdata().join(REPORT)).unwrap()).unwrap()
}

/// Whether `whole` has all that `part` has. It may have further fields.
fn includes(whole: &Json, part: &Json) -> bool {
    match (whole, part) {
        (Json::Object(whole), Json::Object(part)) => part
            .iter()
            .all(|(name, member)| whole.get(name).is_some_and(|found| includes(found, member))),
        (Json::Array(whole), Json::Array(part)) => {
            whole.len() == part.len()
                && whole.iter().zip(part).all(|(one, other)| includes(one, other))
        }
        _ => whole == part,
    }
}

#[test]
fn a_stored_report_opens_whole() {
    let run = Run::of(tfsift(&testdata()).args([REPORT, "--format=json"]));
    let read: Json = serde_json::from_str(&run.stdout).unwrap();
    assert!(includes(&read["plans"], &stored_report()["plans"]), "{}", run.stdout);
}

#[test]
fn a_stored_baseline_still_covers_its_findings() {
    let stored = stored_report();
    let plans =
        stored["plans"].as_array().unwrap().iter().map(|plan| plan["path"].as_str().unwrap());
    let plans: Vec<_> = plans.collect();
    let lint = |args: &[&str]| {
        let options = ["--config", CONFIG, "--fail-on=warning"];
        Run::of(tfsift(&testdata()).args(&plans).args(options).args(args))
    };
    assert_eq!(lint(&[]).code, 1);
    let excused = lint(&["--baseline", REPORT]);
    assert_eq!((excused.code, excused.stderr.as_str()), (0, ""), "{}", excused.stdout);
}

#[test]
fn the_facts_of_a_stored_configuration_still_prove() {
    let record = |host| json!({"input": {"type": "CNAME", "host": host}});
    let plan = plan_of(&[
        update("acme_team.a", &json!({"members": ["a", "b"]}), &json!({"members": ["b", "a"]})),
        update("terraform_data.b", &record("example.org."), &record("example.org")),
    ]);
    let args = ["--config", CONFIG, "--format=json"];
    let run = Run::of(tfsift(&testdata()).args(args).write_stdin(plan.to_string()));
    assert_eq!([0, 1].map(|index| run.plan()["resources"][index]["verdict"] == "noise"), [true; 2]);
    assert_eq!(run.stderr, "");
}

#[test]
fn the_documented_command_lines_still_run() {
    let folder = tempfile::tempdir().unwrap();
    let copies = [
        ("s3-policy-reorder/plan.json", "plan.json"),
        ("s3-policy-reorder/plan.json", "plans/app/tfplan.json"),
        ("s3-policy-reorder/main.tf", "main.tf"),
        ("never-converges/plan.json", "applied.json"),
        ("never-converges/plan-after-apply.json", "next.json"),
        ("never-converges/tf-log-apply.txt", "apply.log"),
    ];
    for name in ["plans/app", "live/app", "reports"] {
        fs::create_dir_all(folder.path().join(name)).unwrap();
    }
    for (original, name) in copies {
        fs::copy(scenario(original), folder.path().join(name)).unwrap();
    }
    fs::write(
        folder.path().join("schema.json"),
        r#"{"format_version": "1.0", "provider_schemas": {}}"#,
    )
    .unwrap();
    let plan = fs::read(folder.path().join("plan.json")).unwrap();
    for line in [
        "",
        "--schema schema.json",
        "--format plan --fail-on never",
        "--format counts",
        "--output gitlab=code-quality.json --output markdown=tfsift.md plan.json",
        "plans/ --format github --output sarif=tfsift.sarif --output markdown=summary.md",
        "plans --source live",
        "plan.json --fail-on never --output json=reports/tfsift.json",
        "reports/ --format markdown",
        "plans --fail-on never --output json=baseline.json",
        "plans --baseline baseline.json",
        "explain",
        "explain reorder-only",
        "explain aws_s3_bucket_policy.reports plan.json",
        "converge applied.json next.json",
        "diagnose apply.log",
        "changed main.tf",
        "fix plan.json",
        "fix plan.json --write",
        "completions bash",
        "man",
        "man pages",
    ] {
        let run =
            Run::of(tfsift(folder.path()).args(line.split_whitespace()).write_stdin(plan.clone()));
        assert!(run.code < 2, "tfsift {line}: {}", run.stderr);
    }
}
