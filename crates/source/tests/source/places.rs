//! Places, ignore comments and limits, on folders written for each test.

use serde_json::json;
use tfsift_plan::SecretSearch;
use tfsift_source::{MAX_FILE_SIZE, MAX_MEMBERS, MAX_NESTING, Place, Precision, Sources};

use crate::common::{Project, path};

fn place(sources: &Sources, address: &str, at: &str) -> Place {
    sources.locate(&address.parse().unwrap(), &path(at)).unwrap()
}

/// The file's name, the line and the precision.
fn spot(sources: &Sources, address: &str, at: &str) -> (String, usize, Precision) {
    let place = place(sources, address, at);
    let name = place.file.file_name().unwrap().to_string_lossy().into_owned();
    (name, place.line, place.precision)
}

fn ignored(sources: &Sources, address: &str, at: &str) -> Vec<String> {
    let ignores = sources.ignores(&address.parse().unwrap(), &path(at));
    let mut rules: Vec<_> = ignores.map(|ignore| ignore.rule.clone()).collect();
    rules.sort();
    rules
}

fn one_resource(files: &[(&str, &str)]) -> Sources {
    Project::new(files).load(&json!({"resources": [{"address": "t.a"}]}), &["t.a"])
}

const NESTED: &str = r#"resource "t" "a" {
  count = 2
  name  = "é" # hunter2
  rule {
    port = 1
  }
  rule {
    port = 2
  }
  dynamic "rule" {
    for_each = var.ports
    content {
      port = rule.value
      peer { id = 3 }
    }
  }
  policy = jsonencode({
    Statement = [
      { Sid = "one" },
      { Sid = "two", /* hunter2 */
        Action = ["a", "b"] },
    ]
  })
  unset = null
}
"#;

#[test]
fn paths_lead_through_blocks_and_documents_with_any_line_end() {
    for text in [NESTED.to_owned(), format!("\u{feff}{}", NESTED.replace('\n', "\r\n"))] {
        let sources = one_resource(&[("main.tf", &text)]);
        for (at, line, text) in [
            ("", 1, r#"resource "t" "a""#),
            ("absent", 1, r#"resource "t" "a""#),
            ("name", 3, r#"name  = "é""#),
            ("rule", 4, "rule"),
            ("rule.1.port", 8, "port = 2"),
            ("rule.1.absent", 7, "rule"),
            ("rule.7", 10, r#"dynamic "rule""#),
            ("rule.7.peer.0.id", 14, "id = 3"),
            ("policy.Statement.1.Action.1", 21, r#"Action = ["a", "b"]"#),
        ] {
            let place = place(&sources, "t.a[1]", at);
            assert_eq!((place.line, place.text()), (line, text), "{at}");
        }
        let name = place(&sources, "t.a[0]", "name");
        assert_eq!((name.column, name.end_line, name.end_column), (3, 3, 14));
        assert_eq!(place(&sources, "t.a[0]", "").column, 1);
        assert!(sources.warnings().is_empty());
    }
}

#[test]
fn text_has_no_comments_and_can_lose_its_literals() {
    let sources = one_resource(&[("main.tf", NESTED)]);
    let policy = place(&sources, "t.a", "policy");
    assert!(policy.text().contains("two") && !policy.text().contains("hunter2"));
    assert!(!format!("{policy:?}").contains("two"));
    let masked = place(&sources, "t.a", "policy.Statement.1.Action").text_without_literals();
    assert_eq!(masked, "Action = [(sensitive), (sensitive)]");
    assert_eq!(place(&sources, "t.a", "").text_without_literals(), r#"resource "t" "a""#);
}

#[test]
fn sets_sees_dynamic_blocks_and_explicit_nulls() {
    let sources = one_resource(&[("main.tf", NESTED)]);
    let sets = |sources: &Sources, at| sources.sets(&"t.a".parse().unwrap(), &path(at));
    assert_eq!(sets(&sources, "rule.0.peer.0.id"), Some(true));
    assert_eq!(sets(&sources, "policy.Version"), Some(true));
    assert_eq!(sets(&sources, "rule.0.id"), Some(false));
    assert_eq!(sets(&sources, "unset"), Some(false));
    assert_eq!(sets(&Sources::default(), "name"), None);
}

#[test]
fn json_syntax_has_places_too() {
    let text = r#"{"resource": {"t": {
  "a": {
    "//": "a comment",
    "name": "${var.x}\" ${ hunter2",
    "rule": {"port": 1},
    "dynamic": {"peer": {"for_each": "${var.peers}", "content": {
      "id": "${peer.value}"}}}
  }}}}"#;
    let sources = one_resource(&[("main.tf.json", text)]);
    assert_eq!(spot(&sources, "t.a", ""), ("main.tf.json".into(), 2, Precision::Block));
    assert_eq!(place(&sources, "t.a", "rule.0.port").text(), r#""port": 1"#);
    assert_eq!(place(&sources, "t.a", "peer.3.id").line, 7);
    assert_eq!(place(&sources, "t.a", "name").text_without_literals(), r#""name": (sensitive)"#);
}

#[test]
fn overrides_win_argument_by_argument_and_tofu_files_hide_their_twins() {
    let sources = one_resource(&[
        ("a_override.tf", "\nresource \"t\" \"a\" {\n  x = 2\n}"),
        ("main.tf", "resource \"t\" \"a\" {\n  z = 1\n}"),
        ("main.tofu", "resource \"t\" \"a\" {\n  x = 1\n  y = 1\n}"),
        (".hidden.tf", "{{{"),
    ]);
    assert_eq!(spot(&sources, "t.a", "x"), ("a_override.tf".into(), 3, Precision::Attribute));
    assert_eq!(spot(&sources, "t.a", "y"), ("main.tofu".into(), 3, Precision::Attribute));
    assert_eq!(spot(&sources, "t.a", "z"), ("main.tofu".into(), 1, Precision::Block));
    assert!(sources.warnings().is_empty());
}

#[test]
fn only_a_plan_by_a_tool_that_reads_tofu_files_is_placed_in_them() {
    let code = "resource \"t\" \"a\" {}";
    let project = Project::new(&[("main.tf", code), ("main.tofu", code)]);
    for (version, complete, file) in [
        ("1.15.5", json!(true), "main.tf"),
        ("1.8.0-rc1", json!(false), "main.tf"),
        ("1.5.7", json!(null), "main.tf"),
        ("1.7.3", json!(null), "main.tf"),
        ("1.8.0", json!(null), "main.tofu"),
        ("1.11.5", json!(null), "main.tofu"),
    ] {
        let plan = json!({
            "format_version": "1.2", "terraform_version": version, "complete": complete,
            "resource_changes": [],
            "configuration": {"root_module": {"resources": [{"address": "t.a"}]}},
        });
        let plan =
            tfsift_plan::Plan::from_json(&plan.to_string(), SecretSearch::MARKS_ONLY).unwrap();
        let sources = Sources::load(project.folder.path(), &plan);
        assert_eq!(spot(&sources, "t.a", "").0, file, "{version}");
    }
}

#[test]
fn modules_are_followed_and_downloaded_ones_point_at_their_call() {
    let leaf = "\n# tfsift:ignore[inner] theirs\nresource \"t\" \"a\" {\n  x = 1\n}";
    let mut files = vec![
        ("main.tf", "module \"a\" {}\nmodule \"idle\" {}\nremoved { from = t.forgotten }"),
        ("a/a.tf", "module \"b\" {}\n# tfsift:ignore[outer] ours\nmodule \"far\" {}"),
        ("b/b.tf", leaf),
        ("idle/idle.tf", "{{{"),
        (".terraform/modules/a.far/far.tf", leaf),
    ];
    let leaf = json!({"resources": [{"address": "t.a"}]});
    let calls = json!({"b": {"source": "../b", "module": leaf},
                       "far": {"source": "acme/far/aws", "module": leaf}});
    let configuration = json!({"module_calls": {
        "a": {"source": "./a", "module": {"module_calls": calls}},
        "idle": {"source": "./idle", "module": leaf}}});
    let (near, far) = (r#"module.a["x.y"].module.b[0].t.a"#, "module.a.module.far.t.a");

    for has_manifest in [false, true] {
        let manifest = r#"{"Modules": [{"Key": "a.far", "Dir": ".terraform/modules/a.far"}]}"#;
        files.extend(has_manifest.then_some((".terraform/modules/modules.json", manifest)));
        let sources = Project::new(&files).load(&configuration, &[near, far]);
        // A module without changes is not parsed, and a comment in a downloaded one does nothing.
        let is_of_download = |warning: &String| warning.contains("far.tf:2: this ignore comment");
        assert!(sources.warnings().iter().all(is_of_download));
        assert_eq!(sources.warnings().len(), usize::from(has_manifest));
        assert_eq!(spot(&sources, near, "x"), ("b.tf".into(), 4, Precision::Attribute));
        assert!(!place(&sources, near, "x").file.to_string_lossy().contains(".."));
        assert_eq!(spot(&sources, far, "x"), ("a.tf".into(), 3, Precision::ModuleCall));
        assert_eq!(ignored(&sources, near, "x"), ["inner"]);
        assert_eq!(ignored(&sources, far, "x"), ["outer"]);
        assert_eq!(sources.sets(&far.parse().unwrap(), &path("x")), has_manifest.then_some(true));
        for (deleted, expected) in [
            ("module.a.module.b.t.gone", ("a.tf".into(), 1, Precision::ModuleCall)),
            ("module.a.module.gone.t.a", ("main.tf".into(), 1, Precision::ModuleCall)),
            ("t.forgotten", ("main.tf".into(), 3, Precision::Block)),
            ("t.gone", ("main.tf".into(), 1, Precision::File)),
        ] {
            assert_eq!(spot(&sources, deleted, "x"), expected);
        }
    }
}

#[test]
fn other_code_is_not_used() {
    let sources = one_resource(&[("main.tf", "resource \"t\" \"other\" {}")]);
    assert!(sources.locate_root().is_none());
    assert!(sources.warnings()[0].ends_with("do not match the plan and are not used"));
    assert!(one_resource(&[]).warnings().is_empty());
}

#[test]
fn ignore_comments_cover_what_they_are_on_or_above() {
    let text = r##"# tfsift:ignore[block] whole resource
# (see the ticket)
resource "t" "a" {
  // tfsift:ignore[one, two] both
  x = 1
  y = [
    "# tfsift:ignore[quoted] not a comment",
  ] # tfsift:ignore[trailing] at the end
  z = 1 # tfsift:ignore[bare]
  rule { # tfsift:ignore[nested] here
    port = 1
  }
  # tfsift:ignore hunter2
  # tfsift:ignore[adrift] hunter2

  w = 1
}
"##;
    let sources = one_resource(&[("main.tf", text)]);
    assert_eq!(ignored(&sources, "t.a", ""), ["block"]);
    assert_eq!(ignored(&sources, "t.a", "x"), ["block", "one", "two"]);
    assert_eq!(ignored(&sources, "t.a", "y.0"), ["block", "trailing"]);
    assert_eq!(ignored(&sources, "t.a", "z"), ["block"]);
    assert_eq!(ignored(&sources, "t.a", "rule.0.port"), ["block", "nested"]);
    assert_eq!(ignored(&sources, "t.a", "w"), ["block"]);
    let [bare, shapeless, adrift] = sources.warnings() else { panic!("{:?}", sources.warnings()) };
    assert!(bare.contains("main.tf:9:") && bare.contains("give a reason"));
    assert!(shapeless.contains("main.tf:13:") && !shapeless.contains("hunter2"));
    assert!(adrift.contains("main.tf:14:") && adrift.contains("directly above"));
}

#[test]
fn a_file_that_is_not_parsed_still_gives_its_headers() {
    let members: Vec<_> = (0..=MAX_MEMBERS).map(|n| format!("k{n} = 1")).collect();
    let (open, close) = ("[".repeat(100_000), "]".repeat(100_000));
    for (value, why) in [
        ("= hunter2".to_owned(), "does not parse at line 3"),
        (format!("{open}{close}"), "nests deeper"),
        ("\"${".repeat(100_000), "nests deeper"),
        (format!("{}1", "!".repeat(100_000)), "does not parse"),
        (format!("{}1", "1+".repeat(100_000)), "does not parse"),
        (format!("\"{}\"", "%{if a}".repeat(100_000)), "does not parse"),
        (format!("{{{}}}", members.join(",")), "members"),
    ] {
        let sources =
            one_resource(&[("main.tf", &format!("\nresource \"t\" \"a\" {{\n  x = {value}\n}}"))]);
        assert_eq!(spot(&sources, "t.a", "x"), ("main.tf".into(), 2, Precision::Block));
        assert_eq!(sources.sets(&"t.a".parse().unwrap(), &path("x")), None);
        let [warning] = sources.warnings() else { panic!("{:?}", sources.warnings()) };
        assert!(warning.contains(why) && !warning.contains("hunter2"), "{warning}");
    }
}

#[test]
fn the_limits_hold_at_their_edges() {
    let nest = |depth: usize| format!("{}1{}", "[".repeat(depth), "]".repeat(depth));
    let deepest = format!("resource \"t\" \"a\" {{\n  x = {}\n}}", nest(MAX_NESTING - 1));
    let deep_json = format!(r#"{{"locals": {{"x": {}}}}}"#, nest(10_000));
    let huge = " ".repeat(usize::try_from(MAX_FILE_SIZE).unwrap() + 1);
    let sources =
        one_resource(&[("main.tf", &deepest), ("deep.tf.json", &deep_json), ("huge.tf", &huge)]);
    assert_eq!(spot(&sources, "t.a", "x").2, Precision::Attribute);
    let [deep, huge] = sources.warnings() else { panic!("{:?}", sources.warnings()) };
    assert!(deep.contains("nests deeper") && huge.contains("larger than 4 MiB"));
}
