//! The plans in `testdata/forecast`, each labelled by what a real apply gave.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, SystemTime};

use serde_json::Value as Json;
use tempfile::TempDir;

use crate::common::{Run, testdata, tfsift};

/// The labels that tfsift meets only with `unproven`.
const KNOWN_MISSES: [&str; 2] = [
    // Its `inline_policy` turns unknown, just as it would if that block had been deleted.
    "module.service.module.role.aws_iam_role.this[0]",
    // The template that it reads was edited after the plan, and the plan has no copy.
    "terraform_data.upstream",
];

/// A copy of a scenario, with the file times that it had when it was planned.
struct Scenario {
    name: String,
    folder: TempDir,
    truth: Json,
}

impl Scenario {
    fn all() -> impl Iterator<Item = Self> {
        let folders = fs::read_dir(testdata().join("forecast")).unwrap();
        folders.map(|folder| Self::named(folder.unwrap().file_name().to_str().unwrap()))
    }

    fn named(name: &str) -> Self {
        let (original, folder) = (testdata().join("forecast").join(name), TempDir::new().unwrap());
        let truth: Json =
            serde_json::from_slice(&fs::read(original.join("truth.json")).unwrap()).unwrap();
        copy_tree(&original, folder.path());
        let scenario = Self { name: name.to_owned(), folder, truth };
        scenario.touch("tfplan", 1);
        for file in scenario.truth["edited_after_plan"].as_array().into_iter().flatten() {
            scenario.touch(file.as_str().unwrap(), 2);
        }
        scenario
    }

    fn touch(&self, file: &str, minutes_from_now: u64) {
        let time = SystemTime::now() + Duration::from_secs(60 * minutes_from_now);
        File::open(self.folder.path().join(file)).unwrap().set_modified(time).unwrap();
    }

    fn run(&self, args: &[&str]) -> Run {
        Run::of(tfsift(self.folder.path()).args(args).arg("plan.json"))
    }

    fn plan(&self) -> Json {
        self.run(&["--format=json"]).plan()
    }
}

fn copy_tree(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_tree(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

fn list(json: &Json) -> impl Iterator<Item = &Json> {
    json.as_array().into_iter().flatten()
}

fn forecasts(plan: &Json) -> impl Iterator<Item = &Json> {
    let entries = list(&plan["resources"]).chain(list(&plan["outputs"]));
    let differences = entries.flat_map(|entry| list(&entry["differences"]));
    differences.filter(|difference| difference["forecast"] == true)
}

#[test]
fn every_label_is_met() {
    for scenario in Scenario::all() {
        let plan = scenario.plan();
        for section in ["resources", "outputs"] {
            for (address, label) in scenario.truth[section].as_object().into_iter().flatten() {
                let what = format!("{}: {address}", scenario.name);
                let is_about = |item: &&Json| item["address"] == *address;
                let entry = list(&plan[section]).find(is_about).expect(&what);
                let expected = match label["truth"].as_str().unwrap() {
                    _ if KNOWN_MISSES.contains(&address.as_str()) => "unproven",
                    "unprovable" => "unproven",
                    truth => truth,
                };
                assert_eq!(entry["verdict"], expected, "{what}");

                let findings = list(&plan["findings"]).filter(is_about);
                let rules: Vec<_> = findings.map(|finding| &finding["rule"]).collect();
                assert!(list(&label["findings"]).all(|rule| rules.contains(&rule)), "{what}");
                assert!(!list(&label["not_findings"]).any(|rule| rules.contains(&rule)), "{what}");
            }
        }
    }
}

#[test]
fn without_the_saved_plan_no_forecast_is_noise() {
    for scenario in Scenario::all() {
        fs::remove_file(scenario.folder.path().join("tfplan")).unwrap();
        let plan = scenario.plan();
        let verdicts: BTreeSet<_> =
            forecasts(&plan).filter_map(|difference| difference["verdict"].as_str()).collect();
        assert!(!verdicts.is_empty() && !verdicts.contains("noise"), "{}", scenario.name);
    }
}

#[test]
fn no_format_prints_a_secret_that_a_forecast_passes_through() {
    let scenario = Scenario::named("never-repeats-a");
    for format in ["text", "json", "markdown", "html", "sarif", "github", "gitlab"] {
        let printed = scenario.run(&["--format", format]).stdout;
        for secret in scenario.truth["never_print"].as_array().unwrap() {
            assert!(!printed.contains(secret.as_str().unwrap()), "{format}: {secret}");
        }
    }
}

#[test]
fn a_hole_is_written_with_its_origin() {
    let plan = Scenario::named("new-arn-added-a").plan();
    let mut added = forecasts(&plan).flat_map(|difference| list(&difference["added"]));
    assert!(
        added.any(|element| element
            .to_string()
            .contains(r#"{"unknown":"aws_kms_key.curated.arn"}"#))
    );
}

#[test]
fn fix_edits_nothing_for_a_forecast() {
    let run = Scenario::named("module-depends-on-a").run(&["fix"]);
    assert_eq!((run.code, run.stdout.as_str()), (0, ""), "{}", run.stderr);
}

#[test]
fn the_text_is_as_reviewed() {
    for name in ["module-depends-on-a", "new-arn-added-a", "stale-sources-a", "tag-defers-policy-a"]
    {
        insta::assert_snapshot!(name, Scenario::named(name).run(&[]).stdout, "");
    }
}

#[test]
fn the_readme_shows_real_output() {
    let unindented = |text: &str| text.lines().map(str::trim_start).collect::<Vec<_>>().join("\n");
    let readme = fs::read_to_string(testdata().join("../README.md")).unwrap();
    let blocks = readme.split("```text\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let [theirs, forecast, access] = blocks.collect::<Vec<_>>()[..] else {
        panic!("the README has three samples");
    };
    let folder = testdata().join("forecast/tag-defers-policy-a");
    let terraform = fs::read_to_string(folder.join("plan.txt")).unwrap();
    assert!(unindented(&terraform).contains(&unindented(theirs)), "{theirs}");
    assert!(readme.contains(&format!("prints {} lines", terraform.lines().count())));

    let ours = Run::of(tfsift(&folder).env("COLUMNS", "80").arg("plan.json")).stdout;
    assert!(ours.contains(forecast) && ours.contains(access), "{ours}");
    assert_eq!(ours.matches("noise: policy comes back the same").count(), 3);
}

#[test]
fn without_any_code_nothing_is_forecast_and_no_old_value_is_masked() {
    let plan = fs::read(testdata().join("forecast/new-arn-added-a/plan.json")).unwrap();
    let empty = TempDir::new().unwrap();
    let run = Run::of(tfsift(empty.path()).arg("--format=json").write_stdin(plan));
    assert_eq!(forecasts(&run.plan()).count(), 0);
    assert!(run.stdout.contains("arn:aws:s3:::alder-raw,arn:aws:s3:::alder-staged"));
}

#[test]
fn a_value_that_a_data_source_looks_up_has_that_reason_and_a_cure() {
    let reasons = |name| -> BTreeSet<_> {
        let plan = Scenario::named(name).plan();
        let with_cure = forecasts(&plan).filter(|difference| difference["cure"].is_string());
        with_cure.filter_map(|difference| Some(difference["reason"].as_str()?.to_owned())).collect()
    };
    assert!(reasons("deferred-lookup-a").contains("lookup"));
    assert!(!reasons("new-arn-added-a").contains("lookup"));
}
