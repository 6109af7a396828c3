//! Damaged files cause no panic, and every place stays inside its file.

use proptest::prelude::*;
use serde_json::json;

use crate::common::{Project, path};

const NATIVE: &str = r#"# tfsift:ignore[rule] é
resource "t" "a" {
  x = { k = [-1, 2.5e3, "é${a.b[*].c}", !true ? f(1...) : null] } /* é */
  y = <<-E
    [{"k": "é"},
      %{ for k, v in w ~}${v}%{ endfor }]
    E
  dynamic "z" {
    for_each = { for k, v in u : k => v... if v }
    content { k = z.value.0 }
  }
}
"#;

const JSON: &str = r#"{"resource": {"t": {"a": [{"x": {"k": [1, "é${a.b}"]}, "y": "%{ if a }é%{ endif }",
  "depends_on": ["a.b"], "dynamic": {"z": {"for_each": "${u}", "content": {"k": null}}}}]}}}"#;

const DEBRIS: &[&str] = &[
    "",
    "\"",
    "\\",
    "${",
    "%{",
    "$${",
    "{",
    "}",
    "[",
    "]",
    "(",
    "<<-E\n",
    "\nE\n",
    "/*",
    "*/",
    "#",
    "\r\n",
    "\n",
    "\u{a0}",
    "\u{3000}",
    "\u{feff}",
    "é",
    "\0",
    "-",
    "1e999",
    "99999999999999999999",
];

proptest! {
    #[test]
    fn damaged_files_are_survived(
        is_json: bool,
        cuts in prop::collection::vec((any::<prop::sample::Index>(), 0..3_usize, prop::sample::select(DEBRIS)), 0..4),
    ) {
        let (name, text) = if is_json { ("main.tf.json", JSON) } else { ("main.tf", NATIVE) };
        let mut text: Vec<char> = text.chars().collect();
        for (at, length, debris) in cuts {
            let start = at.index(text.len());
            text.splice(start..(start + length).min(text.len()), debris.chars());
        }
        let text = String::from_iter(text);
        let sources = Project::new(&[(name, &text)]).load(&json!({"resources": [{"address": "t.a"}]}), &["t.a"]);
        prop_assert!(!sources.warnings().iter().any(|warning| warning.contains("could not be parsed")));
        for at in ["", "x.k.2", "y", "z.1.k"] {
            if let Some(place) = sources.locate(&"t.a".parse().unwrap(), &path(at)) {
                prop_assert!((place.line, place.column) <= (place.end_line, place.end_column));
                prop_assert!(place.end_line <= text.split('\n').count());
                prop_assert!(!place.text_without_literals().contains("2.5e3"));
            }
        }
    }
}
