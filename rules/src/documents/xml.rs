//! XML, as a tree whose paths read `policies.children[0].inbound.attributes.name`.
//!
//! An element is an object with its name as the one key. Text is a string among the `children`.
//! Comments and processing instructions are kept, under keys that no element can have.

use std::borrow::Cow;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesDecl, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use tfsift_plan::{Data, Map, Value};

use super::{MAX_DEPTH, named};

pub(super) fn parse(text: &str) -> Option<Value> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut nodes = content(&mut reader, 0, false)?;

    let roots = nodes.iter().filter(|node| is_element(node)).count();
    if roots != 1 || nodes.iter().any(|node| node.as_str().is_some()) {
        return None;
    }
    // What stands around the root goes beside it, so that a declaration does not shift every path.
    let position = nodes.iter().position(is_element)?;
    let epilog = nodes.split_off(position + 1);
    let Data::Map(mut document) = nodes.pop()?.data else { return None };
    for (key, nodes) in [("#prolog", nodes), ("#epilog", epilog)] {
        if !nodes.is_empty() {
            document.insert(key.to_owned(), Data::List(nodes).into());
        }
    }
    Some(Data::Map(document).into())
}

/// Reads nodes up to the end of the open element, or of the text at depth 0.
fn content(reader: &mut Reader<&[u8]>, depth: usize, keeps_space: bool) -> Option<Vec<Value>> {
    let mut nodes = Vec::new();
    let mut has_text = keeps_space;
    loop {
        let event = reader.read_event().ok()?;
        has_text |= matches!(event, Event::CData(_) | Event::GeneralRef(_));
        match event {
            Event::Start(start) => nodes.push(element(reader, &start, depth + 1, keeps_space)?),
            Event::Text(text) => {
                has_text |= !text.trim_ascii().is_empty();
                push_text(&mut nodes, &text.xml10_content());
            }
            Event::CData(text) => push_text(&mut nodes, &text.xml10_content()),
            Event::GeneralRef(name) => match name.resolve_char_ref().ok()? {
                Some(c) => push_text(&mut nodes, c.encode_utf8(&mut [0; 4])),
                None => push_text(&mut nodes, resolve_xml_entity(&name)?),
            },
            Event::Comment(text) => nodes.push(named("#comment", (*text.xml10_content()).into())),
            Event::PI(text) => nodes.push(named("#instruction", (*text).into())),
            Event::Decl(text) if depth == 0 && nodes.is_empty() && is_implied(&text) => {}
            Event::Decl(text) => {
                nodes.push(named("#declaration", (*text.replace('\'', "\"")).into()));
            }
            Event::End(_) => break,
            Event::Eof if depth == 0 => break,
            // A document type can define entities and default attributes, which are not expanded.
            Event::DocType(_) | Event::Empty(_) | Event::Eof => return None,
        }
    }
    // Space is layout only between elements: not in mixed content, nor as an element's whole text.
    if !has_text && nodes.iter().any(is_element) {
        nodes.retain(|node| node.as_str().is_none());
    }
    Some(nodes)
}

fn element(
    reader: &mut Reader<&[u8]>,
    start: &BytesStart,
    depth: usize,
    keeps_space: bool,
) -> Option<Value> {
    let name = start.name().0;
    if depth > MAX_DEPTH || name.starts_with('#') {
        return None;
    }
    let mut attributes = Vec::new();
    for attribute in start.attributes() {
        let attribute = attribute.ok()?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).ok()?;
        attributes.push((attribute.key.0.to_owned(), (*value).into()));
    }
    let attributes = Map::from(attributes);
    let space = attributes.get("xml:space").and_then(Value::as_str);
    let children = content(reader, depth, space.map_or(keeps_space, |space| space == "preserve"))?;

    let mut members = Map::new();
    if !attributes.is_empty() {
        members.insert("attributes".to_owned(), Data::Map(attributes).into());
    }
    members.insert("children".to_owned(), Data::List(children).into());
    Some(named(name, Data::Map(members).into()))
}

/// Whether it declares what holds without it. `standalone` concerns only a document type.
fn is_implied(declaration: &BytesDecl) -> bool {
    let is_utf8 = |name: Cow<'_, str>| name.eq_ignore_ascii_case("utf-8");
    declaration.version().is_ok_and(|version| version == "1.0")
        && declaration.encoding().is_none_or(|name| name.is_ok_and(is_utf8))
}

fn push_text(nodes: &mut Vec<Value>, text: &str) {
    match nodes.last_mut().map(|node| &mut node.data) {
        Some(Data::String(earlier)) => earlier.push_str(text),
        _ => nodes.push(text.into()),
    }
}

fn is_element(node: &Value) -> bool {
    node.as_map().is_some_and(|members| members.keys().any(|key| !key.starts_with('#')))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tree_names_elements_attributes_and_children() {
        let tree = r#"{"a":{"attributes":{"x":"1"},"children":["t",{"b":{"children":[]}}]}}"#;
        assert_eq!(parse("<a x='1'>t<b/></a>"), Value::from_json(tree).ok());
    }

    #[test]
    fn layout_means_nothing() {
        for (a, b) in [
            ("<a>\r\n\t<b x='1' y='2' />\r\n</a>\n", "<a><b y=\"2\" x=\"1\"></b></a>"),
            ("<a>1 &lt; 2&#33;</a>", "<a><![CDATA[1 < 2]]>!</a>"),
            ("<?xml version='1.1'?>\n<a/>", "<?xml version=\"1.1\"?><a/>"),
            ("<?xml version='1.0' encoding='utf-8' standalone='yes'?>\n<a/>", "<a/>"),
        ] {
            assert_eq!(parse(a).unwrap(), parse(b).unwrap(), "{a}");
        }
    }

    #[test]
    fn order_and_text_count() {
        for (a, b) in [
            ("<a><b/><c/></a>", "<a><c/><b/></a>"),
            ("<a>x</a>", "<a> x</a>"),
            ("<a> </a>", "<a/>"),
            ("<a>x<b/></a>", "<a><b/>x</a>"),
            ("<a>x<b/> <b/></a>", "<a>x<b/><b/></a>"),
            ("<a><b/>&#32;</a>", "<a><b/></a>"),
            ("<a xml:space='preserve'><b> <c/></b></a>", "<a xml:space='preserve'><b><c/></b></a>"),
            ("<a x='1'/>", "<a x='1 '/>"),
            ("<a><!-- x --></a>", "<a/>"),
            ("<?run x?><a/>", "<a/>"),
            ("<?xml version='1.1'?><a/>", "<a/>"),
            ("<?xml version='1.0' encoding='ISO-8859-1'?><a/>", "<a/>"),
            ("<a><?xml version='1.0'?></a>", "<a/>"),
        ] {
            assert_ne!(parse(a).unwrap(), parse(b).unwrap(), "{a}");
        }
    }

    #[test]
    fn malformed_deep_and_entity_laden_documents_are_refused() {
        let deep = "<a>".repeat(100_000) + &"</a>".repeat(100_000);
        for text in [
            "",
            "<a>",
            "<a></b>",
            "<a/></a><b/>",
            "<a/><a/>",
            "<a/>x",
            "<a x='1' x='2'/>",
            "<a>&e;</a>",
            "<!DOCTYPE a [<!ENTITY e 'x'>]><a/>",
            &deep,
        ] {
            assert!(parse(text).is_none(), "{text:.40}");
        }
    }
}
