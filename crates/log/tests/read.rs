//! Reads whole logs, in every form that Terraform and CI systems give them.
#![cfg(test)]

use proptest::prelude::*;
use tfsift_log::{Error, Log, Remark, Stage};
use tfsift_plan::Value;

fn sample(path: &str) -> String {
    std::fs::read_to_string(format!("{}/../../testdata/{path}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

fn read(text: &str) -> Log {
    Log::read(text.as_bytes()).unwrap()
}

fn json(text: &str) -> Value {
    Value::from_json(text).unwrap()
}

/// A log of one error for each problem.
fn errors(problems: &[&str]) -> Log {
    let error = |problem| {
        format!(
            "Error: Provider produced inconsistent result after apply\n\nWhen applying changes to \
             a_b.c, provider \"p\" produced an unexpected new value: {problem}.\n\n"
        )
    };
    read(&problems.iter().map(error).collect::<String>())
}

fn remarks(log: &Log) -> Vec<Remark> {
    let attributes = log.inconsistencies.iter().flat_map(|found| &found.attributes);
    attributes.flat_map(|attribute| &attribute.remarks).map(|(_, remark)| remark.clone()).collect()
}

#[track_caller]
fn assert_reorder(log: &Log) {
    assert_eq!(log.unread, []);
    let [found] = &log.inconsistencies[..] else { panic!("{log:?}") };
    assert_eq!(found.address.as_str(), r#"module.ml.awscc_lambda_function.score["eu"]"#);
    assert_eq!(
        found.expected,
        json(r#"{"vpc_config":{"subnet_ids":["subnet-0b2","subnet-0a1"]}}"#)
    );
    assert_eq!(found.actual, json(r#"{"vpc_config":{"subnet_ids":["subnet-0a1","subnet-0b2"]}}"#));
    let [attribute] = &found.attributes[..] else { panic!("{log:?}") };
    assert_eq!(attribute.path.to_string(), "vpc_config.subnet_ids");
    assert_eq!((attribute.wrapped, attribute.partial), (false, false));
}

#[test]
fn decoration_does_not_matter() {
    let boxed = sample("logs/list-read-back-reordered.txt");
    let decorations: &[fn(usize, &str) -> String] = &[
        |_, line| format!("{line}\n"),
        |_, line| format!("{}\r\n", line.trim_end()),
        |_, line| format!("{line}\r"),
        |_, line| format!("{line}\r\r\n"),
        |_, line| format!("{}\n", line.replace(' ', "\u{a0}")),
        |_, line| format!("{}\n", line.trim_start_matches(['╷', '│', '╵', ' '])),
        |_, line| format!("{}\n", line.replace('│', "Γöé")),
        |_, line| {
            let line =
                line.replace('│', "\x1b[31m│\x1b[0m").replace("Error: ", "\x1b[1mError: \x1b[0m");
            format!("{line}\x1b[0m\n")
        },
        |n, line| format!("deploy\tApply\t2026-03-01T10:00:{n:02}.{}Z {line}\n", n * 37),
        |n, line| format!("[10:00:{n:02}] {}\n", line.trim_start_matches(['╷', '│', '╵', ' '])),
        |_, line| format!("{line}\naws_db_instance.a: Still creating... [10s elapsed]\n"),
    ];
    for decorate in decorations {
        let text: String = boxed.lines().enumerate().map(|(n, line)| decorate(n, line)).collect();
        assert_reorder(&read(&text));
    }
    assert_reorder(&read(&boxed.repeat(2)));

    let marked = format!("\u{feff}{boxed}");
    assert_reorder(&read(&marked));
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_reorder(&Log::read(&utf16[..]).unwrap());
}

#[test]
fn a_set_holds_its_unmatched_elements() {
    let log = read(&sample("logs/set-gains-element.txt"));
    let found = &log.inconsistencies[0];
    assert_eq!(found.expected, json(r#"{"roles":[]}"#));
    let role = r#"{"role_arn":"arn:aws:iam::111122223333:role/account-admin","role_type":"PROCESS_OWNER"}"#;
    assert_eq!(found.actual, json(&format!(r#"{{"roles":[{role}]}}"#)));
    assert_eq!(remarks(&log), [Remark::Set, Remark::Length { expected: 1, actual: 2 }]);
    assert_eq!(found.attributes[0].line, 3);
}

#[test]
fn tolerated_warnings_are_read_from_text_and_json() {
    let text = sample("scenarios/never-converges/tf-log-apply.txt");
    let stamped: String = text.lines().flat_map(|line| ["10:00:01 ", line, "\n"]).collect();
    let events = sample("scenarios/never-converges/tf-log-apply.jsonl");
    for (log, tolerated_plans) in [(read(&text), 3), (read(&stamped), 3), (read(&events), 2)] {
        assert_eq!((log.tolerated_plans, log.unread.len()), (tolerated_plans, 0));
        let [grant, role] = &log.inconsistencies[..] else { panic!("{log:?}") };
        assert_eq!(grant.stage, Stage::ToleratedApply);
        assert_eq!(grant.actual, json(r#"{"permissions":["DESCRIBE","SELECT"]}"#));
        assert_eq!(role.address.as_str(), "aws_iam_role.runner");
    }
    let routine = read(&sample("scenarios/never-converges/tf-log-plan.txt"));
    assert_eq!((routine.tolerated_plans, routine.inconsistencies.len()), (4, 0));
}

#[test]
fn events_are_read_from_an_array_and_reported_if_spread_over_lines() {
    let lines = sample("scenarios/never-converges/tf-log-apply.jsonl");
    let array = format!("[{}]", lines.trim_end().replace('\n', ", "));
    let log = read(&array);
    assert_eq!((log.inconsistencies.len(), log.tolerated_plans, log.unread.len()), (2, 2, 0));
    assert_eq!(read(&array.replace("\"@message", "\n\"@message")).unread.len(), 4);
}

#[test]
fn the_event_stream_gives_its_diagnostics() {
    let event = |summary: &str, detail: &str| {
        let diagnostic = serde_json::json!({"summary": summary, "detail": detail});
        format!(
            "{}\n",
            serde_json::json!({"@message": format!("Error: {summary}"), "diagnostic": diagnostic})
        )
    };
    let log = read(
        &[
            event("Other error", "When applying changes to a_b.c, all went wrong."),
            event(
                "Provider produced inconsistent final plan",
                "When expanding the plan for a_b.c[0] to include new values learned so far during \
             apply, provider \"p\" produced an invalid new value for .tags[\"a.b\"]: was null, but \
             now cty.StringVal(\"x  y\").\n\nThis is a bug in the provider.",
            ),
        ]
        .concat(),
    );
    let [found] = &log.inconsistencies[..] else { panic!("{log:?}") };
    assert_eq!((found.stage, log.unread.len()), (Stage::FinalPlan, 0));
    assert_eq!(found.actual, json(r#"{"tags":{"a.b":"x  y"}}"#));
    assert_eq!(found.attributes[0].path.to_string(), "tags");
}

#[test]
fn an_invalid_plan_is_split_into_address_and_path() {
    let log = read(
        "Error: Provider produced invalid plan\n\n  with a_b.c,\n  on main.tf line 1:\n\nProvider \
         \"p\" planned an invalid value for\nmodule.m[\"x.y\"].a_b.c.rule[1].port: planned value \
         cty.NumberIntVal(1) does not\nmatch config value cty.NumberIntVal(2) nor prior value \
         cty.NumberIntVal(3).\n",
    );
    let found = &log.inconsistencies[0];
    assert_eq!((found.address.as_str(), found.stage), (r#"module.m["x.y"].a_b.c"#, Stage::Plan));
    assert_eq!(found.expected, json(r#"{"rule":["(element 0)",{"port":2}]}"#));
    assert_eq!(found.actual, json(r#"{"rule":["(element 0)",{"port":1}]}"#));
    assert!(found.attributes[0].partial);
}

#[test]
fn messages_without_values_become_remarks() {
    for (problem, remark) in [
        ("Root object was present, but now absent", Remark::Vanished),
        (".a: inconsistent values for\nsensitive attribute", Remark::Sensitive),
        (".a: new element 2 has appeared", Remark::Appeared),
        (".a: block key \"k\" has vanished", Remark::Vanished),
        (".a: block count changed from 2 to 0", Remark::Length { expected: 2, actual: 0 }),
        (
            ".a: count in plan (cty.NumberIntVal(3)) disagrees with count in config (cty.NumberIntVal(1))",
            Remark::Length { expected: 1, actual: 3 },
        ),
        (
            ".a: wrong final value type: string required",
            Remark::Breach("the value has the wrong type"),
        ),
    ] {
        assert_eq!(remarks(&errors(&[problem])), [remark], "{problem}");
    }
    let log = read(
        "When expanding the plan for a_b.c to include new values learned so far during apply, \
         provider \"p\" changed the planned action from Update to DeleteThenCreate.",
    );
    assert_eq!(remarks(&log), [Remark::Action { expected: "Update", actual: "DeleteThenCreate" }]);
}

#[test]
fn elements_without_values_are_withheld_in_any_order() {
    let (second, third) = (".a: new element 1 has appeared", ".a: new element 2 has appeared");
    for problems in [[second, third], [third, second]] {
        let found = &errors(&problems).inconsistencies[0];
        assert_eq!(found.expected, json(r#"{"a":["(element 0)"]}"#));
        assert_eq!(
            found.actual,
            json(r#"{"a":["(element 0)","(not in the log)","(not in the log)"]}"#)
        );
    }
}

#[test]
fn a_break_inside_a_string_is_recorded() {
    let log = errors(&[".a: was cty.StringVal(\"one\ntwo\"), but now null"]);
    assert_eq!(log.inconsistencies[0].expected, json(r#"{"a":"one two"}"#));
    assert!(log.inconsistencies[0].attributes[0].wrapped);
}

#[test]
fn a_second_run_with_other_values_is_kept_apart() {
    let log = errors(&[".a: was null, but now cty.True", ".a: was null, but now cty.False"]);
    assert_eq!(log.inconsistencies.len(), 2);
}

#[test]
fn what_does_not_parse_is_reported_without_its_text() {
    for problem in [
        ".a: was cty.StringVal(\"hunter2",
        ".a: hunter2 went missing",
        ".a[99999999999]: was null, but now cty.StringVal(\"hunter2\")",
    ] {
        let log = errors(&[problem]);
        let [unread] = &log.unread[..] else { panic!("{log:?}") };
        assert_eq!((unread.line, unread.address.as_ref().unwrap().as_str()), (1, "a_b.c"));
        assert!(!format!("{log:?}").contains("hunter2"));
    }
    let log = read("Error: Provider produced inconsistent final plan\n");
    assert_eq!(log.unread[0].reason, "its detail is missing, or its wording is not known");
}

#[test]
fn a_key_past_the_most_that_one_map_may_have_is_reported_as_unread() {
    let problems = (0..=16_384).map(|key| format!(".a[\"{key}\"]: was null, but now cty.True"));
    let problems: Vec<_> = problems.collect();
    let log = errors(&problems.iter().map(String::as_str).collect::<Vec<_>>());
    let [unread] = &log.unread[..] else { panic!("{} are unread", log.unread.len()) };
    assert_eq!(unread.reason, "too many keys of its map are named");
}

#[test]
fn a_log_that_is_cut_anywhere_never_passes_as_clean() {
    let text = sample("logs/set-gains-element.txt");
    for end in text.find("after apply").unwrap() + "after apply".len()..text.len() {
        let log = Log::read(&text.as_bytes()[..end]).unwrap();
        assert!(log.inconsistencies.len() + log.unread.len() > 0, "{end}");
    }
}

#[test]
fn other_files_are_refused() {
    let error = |bytes: &[u8]| Log::read(bytes).unwrap_err();
    assert!(matches!(error(b" \n"), Error::Empty));
    assert!(matches!(error(b"PK\x03\x04"), Error::Binary));
    assert!(matches!(error(b"{\n  \"format_version\": \"1.2\""), Error::Plan));
}

proptest! {
    #[test]
    fn a_damaged_message_is_read_or_reported(at in 0..1000_usize, bytes: [u8; 3]) {
        let mut text = sample("logs/list-read-back-reordered.txt").into_bytes();
        let at = 20 + at % (text.len() - 23);
        text.splice(at..at + 3, bytes);
        let log = Log::read(&text[..]).unwrap();
        prop_assert!(log.inconsistencies.len() + log.unread.len() > 0);
    }
}
