//! The tree keeps all that decides a value.

use std::fs;

use serde_json::json;
use tfsift_plan::{Plan, SecretSearch};
use tfsift_source::Sources;
use tfsift_source::syntax::{Expr, Kind, ObjectKey, Selector};

/// The tree, with a parenthesis round each node.
fn shape(expr: &Expr) -> String {
    let node = |head: &str| {
        let children: Vec<_> = expr.children().into_iter().map(shape).collect();
        format!("({head} {})", children.join(" "))
    };
    match &expr.kind {
        Kind::Literal(value) => format!("'{}'", value.scalar_text().unwrap_or("null")),
        Kind::Variable(name) => name.clone(),
        Kind::Call(name, _) => node(name),
        Kind::ExpandedCall(name, _) => node(&format!("{name}...")),
        Kind::Unary(operator, _) => node(&format!("{operator:?}")),
        Kind::Binary(operator, _) => node(&format!("{operator:?}")),
        Kind::Conditional(_) => node("if"),
        Kind::Template(_) => node("text"),
        Kind::Join(_) => node("join"),
        Kind::List(_) => node("list"),
        Kind::Opaque(_) => node("opaque"),
        Kind::For(each) => node(if each.grouped { "group" } else { "for" }),
        Kind::Traversal(base, selectors) => {
            let steps = selectors.iter().map(|selector| match selector {
                Selector::Name(name) => format!(".{name}"),
                Selector::Index(index) => format!("[{}]", shape(index)),
                Selector::Splat => "[*]".to_owned(),
                Selector::AttributeSplat(names) => format!(".*<{}>", names.join(" ")),
            });
            format!("({}{})", shape(base), steps.collect::<String>())
        }
        Kind::Object(object) => {
            let members = object.in_order().into_iter().map(|(key, value)| match key {
                ObjectKey::Name(name) => format!("{name}={}", shape(value)),
                ObjectKey::Computed(key) => format!("[{}]={}", shape(key), shape(value)),
            });
            format!("{{{}}}", members.collect::<Vec<_>>().join(" "))
        }
    }
}

/// The text of a template of literals, whose conditions are all true.
fn text(expr: &Expr) -> String {
    match &expr.kind {
        Kind::Template(parts) => parts.iter().map(text).collect(),
        Kind::Conditional(branches) => text(&branches[1]),
        _ => expr.as_literal().unwrap().as_str().unwrap().to_owned(),
    }
}

#[test]
fn every_form_is_kept() {
    for (source, expected) in [
        ("a + b * -c", "(Add a (Multiply b (Negate c)))"),
        ("(a - b) - c % d", "(Subtract (Subtract a b) (Modulo c d))"),
        ("!a || b && c <= d", "(Or (Not a) (And b (LessOrEqual c d)))"),
        ("[0.10, - 1e3, 123456789012345678901]", "(list '0.10' '-1e3' '123456789012345678901')"),
        ("merge(a, b...)", "(merge... a b)"),
        ("provider::aws::arn_parse(a)", "(provider::aws::arn_parse a)"),
        ("a[*].b[0]", "(a[*].b.0)"),
        ("(a[*].b)[0]", "((a[*].b).0)"),
        ("a.*.b.0[1].c", "(a.*<b 0>.1.c)"),
        ("a[1.0]", "(a['1.0'])"),
        ("{ z = 1, (k) = 2, a = 3 }", "{z='1' [k]='2' a='3'}"),
        ("{ null = 1 }", "{null='1'}"),
        ("{ for k, v in a : v => k... if c }", "(group a k v c)"),
        (r#""${a}""#, "a"),
        (r#"" ${~a}""#, "(text '' a)"),
        (r#""%{if c}${a}%{endif}""#, "(text (if c (text a) (text )))"),
        (r#""%{for v in a}${v},%{endfor}""#, "(text (join a (text v ',')))"),
    ] {
        assert_eq!(shape(&Expr::parse(source).unwrap()), expected, "{source}");
    }
}

/// Each expected text is what Terraform 1.15.5 gives.
#[test]
fn literal_text_is_as_terraform_leaves_it() {
    for (source, expected) in [
        ("\"%{if true}a\\n\\\"b\\\" $${c}%{endif}\"", "a\n\"b\" ${c}"),
        ("\"a \\n ${~\"b\"~} \\n c\"", "abc"),
        ("<<EOT\na\n  %{~if true~}\n  b\n%{~endif}\nEOT", "a\n  b\n"),
        (
            "<<-EOT\n    a\n  \n      b ${\"c\"}\n    %{if true}\n     d\n    %{endif}\n  EOT",
            "a\n  \n  b c\n\n d\n\n",
        ),
        ("<<-EOT\n    %{if true}\n  a\n    %{endif}\n  EOT", "  \na\n  \n"),
        (
            "<<-EOT\n    a\n    %{if true~}\n      b\n    %{endif~}\n    c\n  EOT",
            "a\n      b\n    c\n",
        ),
        ("<<-EOT\n    a\n${\"b\"}\n  EOT", "    a\nb\n"),
        ("<<EOT\na\\n $${b} %%{c} $$ d\nEOT", "a\\n ${b} %{c} $$ d\n"),
    ] {
        assert_eq!(text(&Expr::parse(source).unwrap()), expected, "{source}");
    }
}

#[test]
fn the_only_part_of_a_directive_keeps_its_span() {
    for source in [r#""%{if c}${a.b}%{endif}""#, r#""%{for v in c}${a.b}%{endfor}""#] {
        let whole = Expr::parse(source).unwrap();
        let part = whole.children()[0].children()[1].children()[0];
        assert_eq!(&source[part.span()], "a.b");
    }
}

#[test]
fn strings_of_json_syntax_are_read_as_their_block_asks() {
    let code = json!({
        "variable": {"v": {"type": "list(string)", "default": ["${a}"]}},
        "provider": {"aws": [{"region": "one"}, {"alias": "b", "region": "two"}]},
        "resource": {"t": {"r": {
            "from": "a.b", "size": "${1.50}", "provider": "aws.b",
            "lifecycle": [{"ignore_changes": ["tags.a"]}],
        }}},
    });
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("main.tf.json"), code.to_string()).unwrap();
    let plan = json!({"format_version": "1.2", "planned_values": {},
        "configuration": {"root_module": {"resources": [{"address": "t.r"}]}}});
    let sources = Sources::load(
        folder.path(),
        &Plan::from_json(&plan.to_string(), SecretSearch::MARKS_ONLY).unwrap(),
    );
    let module = sources.module("").unwrap();
    let (variable, resource) = (module.variable("v").unwrap(), module.resource("t.r").unwrap());
    for (expr, expected) in [
        (variable.argument("type"), "(list string)"),
        (variable.argument("default"), "(list '${a}')"),
        (resource.argument("from"), "'a.b'"),
        (resource.argument("size"), "'1.50'"),
        (resource.argument("provider"), "(aws.b)"),
        (resource.lifecycle("ignore_changes"), "(list (tags.a))"),
        (module.provider("aws.b").unwrap().argument("region"), "'two'"),
    ] {
        assert_eq!(shape(expr.unwrap()), expected);
    }
}
