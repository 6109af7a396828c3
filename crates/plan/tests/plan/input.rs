use std::io::{self, Read};

use tfsift_plan::{Document, Error, ErrorKind, Reader, SecretSearch};

use crate::{one_change, plan_text, scenario_text, scenarios};

/// Everything that was read, in a form that compares.
fn read(input: impl Read) -> Result<Vec<String>, Error> {
    let describe = |document| match document {
        Document::Report(text) => text,
        Document::Plan(plan) => {
            let values: Vec<_> = plan.resource_changes.iter().map(|r| r.change.values()).collect();
            let secrets = plan.secrets.len();
            format!("{:?}", (plan.resource_changes, values, plan.unchanged, plan.errored, secrets))
        }
    };
    Reader::new(input, SecretSearch::MARKS_ONLY).map(|document| document.map(describe)).collect()
}

fn refusal(input: impl AsRef<[u8]>) -> ErrorKind {
    read(input.as_ref()).unwrap_err().kind()
}

fn wrapped(json: &str) -> String {
    format!(
        "[command]/opt/terraform-bin show -json tfplan\n{json}\n\
         ::debug::Terraform exited with code 0.\n::debug::stdout: {json}%0A\n\
         ::debug::stderr: \n::debug::exitcode: 0\n\n::set-output name=stdout::{json}%0A\n"
    )
}

struct OneByteAtATime<'a>(&'a [u8]);

impl Read for OneByteAtATime<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(1).read(buffer)
    }
}

#[test]
fn every_form_reads_like_the_clean_file() {
    let clean = scenario_text("action-kinds");
    let expected = read(clean.as_bytes()).unwrap();
    let sorted: serde_json::Value = serde_json::from_str(&clean).unwrap();
    let pretty = serde_json::to_string_pretty(&sorted).unwrap().replace('\n', "\r\n");
    let marked = format!("\u{feff}{clean}");
    let forms = [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into_bytes(),
        pretty.into_bytes(),
        wrapped(clean.trim()).into_bytes(),
        wrapped(clean.trim()).replace('\n', "\r\n").into_bytes(),
    ];
    for form in forms {
        assert_eq!(read(form.as_slice()).unwrap(), expected);
        assert_eq!(read(OneByteAtATime(&form)).unwrap(), expected);
    }
}

#[test]
fn the_edge_of_the_window_may_fall_on_any_byte() {
    let change = one_change(r#""actions":["update"],"before":{"é":-1.5e3},"after":["\u00e9😀"]"#);
    let json = plan_text(&format!(r#""n":12345,"x":[{{"é":[10,true]}}],{change},"errored":true"#));
    let text = wrapped(&json);
    let expected = read(json.as_bytes()).unwrap();
    let first_window = 128 << 10;
    for inside in 0..text.len() {
        let padding = io::repeat(b' ').take((first_window - inside) as u64);
        assert_eq!(read(padding.chain(text.as_bytes())).unwrap(), expected, "{inside}");
    }
}

#[test]
fn an_entry_may_be_larger_than_the_window() {
    let long = "é".repeat(1 << 20);
    let change = one_change(&format!(r#""actions":["create"],"after":"{long}""#));
    let plan = crate::plan(&format!(r#""skipped":[["{long}"]],{change}"#));
    assert_eq!(plan.resource_changes[0].change.values().after.as_str(), Some(long.as_str()));
}

#[test]
fn plans_may_follow_one_another() {
    let terragrunt =
        std::fs::read(scenarios().join("terragrunt/run-all-show-json.stdout")).unwrap();
    assert_eq!(read(terragrunt.as_slice()).unwrap().len(), 3);

    let json = plan_text(r#""errored":false"#);
    let joined = format!("{json}{json}\u{feff}{json}\n{}{}", wrapped(&json), wrapped(&json));
    assert_eq!(read(joined.as_bytes()).unwrap().len(), 5);
}

#[test]
fn a_report_comes_back_as_its_text() {
    let report = r#"{"plans": [{"path": "p"}], "format_version": "1", "more": 1}"#;
    assert_eq!(read(format!("{report}\n{report}").as_bytes()).unwrap(), [report, report]);
}

#[test]
fn lookalikes_are_named() {
    for (file, kind) in [
        ("not-a-plan/tfplan", ErrorKind::BinaryPlan),
        ("not-a-plan/plan-stream.jsonl", ErrorKind::EventStream),
        ("not-a-plan/raw-state.json", ErrorKind::State),
        ("not-a-plan/state-show.json", ErrorKind::State),
        ("not-a-plan/state-show-empty.json", ErrorKind::State),
        ("action-kinds/plan.txt", ErrorKind::HumanText),
        ("empty/plan.txt", ErrorKind::HumanText),
        ("empty/main.tf", ErrorKind::NotAPlan),
    ] {
        assert_eq!(refusal(std::fs::read(scenarios().join(file)).unwrap()), kind, "{file}");
    }
    for json in ["{}", "[]", "null", r#"{"format_version":"1.2","resource_changes":null}"#] {
        assert_eq!(refusal(json), ErrorKind::NotAPlan, "{json}");
    }
    assert_eq!(refusal(r#"{"serial":1,"encrypted_data":"x"}"#), ErrorKind::BinaryPlan);
}

#[test]
fn nothing_is_not_a_plan_without_changes() {
    for text in ["", " \r\n", "\u{feff}", "[command]terraform show\n::debug::exitcode: 0\n"] {
        assert_eq!(refusal(text), ErrorKind::Empty);
    }
}

#[test]
fn a_plan_cut_at_any_byte_is_truncated() {
    let text = scenario_text("deposed").replace("server", "sérver");
    for end in 1..text.trim_end().len() {
        assert_eq!(refusal(&text.as_bytes()[..end]), ErrorKind::Truncated, "{end}");
    }
}

#[test]
fn no_plan_is_lost_among_other_text() {
    let json = plan_text(r#""errored":false"#);
    for junk in [
        format!("12:00:00 STDOUT [app] terraform: {json}"),
        format!("[command]terraform show -json {json}"),
        format!("[command]terraform show -json\n::debug::stdout: {json}"),
        format!("::debug::exitcode: 0{json}"),
        "::error::Terraform exited with code 1.".to_owned(),
    ] {
        assert_eq!(refusal(format!("{json}\n{junk}\n{json}")), ErrorKind::NotAPlan, "{junk}");
    }
}

#[test]
fn only_known_major_versions_are_read() {
    let versioned = |version| format!(r#"{{"resource_changes":[],"format_version":{version}}}"#);
    assert!(read(versioned(r#""1.99""#).as_bytes()).is_ok());
    for version in [r#""2.0""#, r#""10.1""#, r#""""#, "null", r#""CANARY""#] {
        let error = read(versioned(version).as_bytes()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::UnsupportedVersion);
        assert!(!error.to_string().contains("CANARY"));
    }
}

#[test]
fn deep_nesting_is_refused_wherever_it_is() {
    for depth in [200, 500_000] {
        let deep = "[".repeat(depth) + &"]".repeat(depth);
        let modules = r#"{"child_modules":["#.repeat(depth) + &"]}".repeat(depth);
        for members in [
            one_change(&format!(r#""actions":["update"],"after":{deep}"#)),
            one_change(&format!(r#""actions":["no-op"],"other":{deep}"#)),
            format!(r#""other":{deep}"#),
            format!(r#""variables":{{"v":{{"value":{deep}}}}}"#),
            format!(r#""prior_state":{{"values":{{"root_module":{modules}}}}}"#),
        ] {
            assert_eq!(refusal(plan_text(&members)), ErrorKind::TooDeep);
        }
    }
}

#[test]
fn damage_is_refused_without_quoting_it() {
    let delete = one_change(r#""actions":["delete"]"#);
    for members in [
        format!(r#"{delete},"resource_changes":[]"#),
        format!(r#"{delete},"resource\u005fchanges":[]"#),
        one_change(r#""actions":["delete"],"actions":["no-op"]"#),
        one_change(r#""actions":["update"],"after":{"CANARY":1,"b":2,"CANARY":3}"#),
        one_change(r#""actions":["update"],"after":"CANARY\ud800","after_sensitive":false"#),
        one_change(r#""actions":"CANARY""#),
        one_change(r#""actions":[]"#),
        r#""resource_changes":{"CANARY":1}"#.to_owned(),
        r#""resource_changes":[null]"#.to_owned(),
        r#""resource_changes":[{"address":"CANARY"}]"#.to_owned(),
        r#""errored":"CANARY""#.to_owned(),
        r#""other":CANARY"#.to_owned(),
    ] {
        let error = read(plan_text(&members).as_bytes()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Malformed, "{members}");
        assert!(!format!("{error} {error:?}").contains("CANARY"));
    }
    assert_eq!(refusal(b"{\"format_version\":\"\xff\"}"), ErrorKind::Malformed);
}
