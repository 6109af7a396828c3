//! The values of created and destroyed objects as lines of a given width.

use std::collections::BTreeSet;

use tfsift_engine::report::ShownValue;

use crate::outline::{Operation, Setting, Values};
use crate::rows::{Role, Row, filled};
use crate::value::{element_labels, member_label, opened, show};

/// What a row's sign takes.
const SIGN: usize = 2;
const STEP: usize = 2;
/// In brief, an object that is not created has about this many rows besides the essential ones.
const BRIEF_ROWS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// All of what is created or read, and the start of the rest.
    Brief,
    Whole,
}

/// `keys` name the instances, if there are several.
pub(crate) fn value_rows(
    values: &Values<'_>,
    operation: Operation,
    keys: &[String],
    extent: Extent,
    width: usize,
) -> Vec<Row> {
    let role = match operation {
        Operation::Create | Operation::Read => Role::Added,
        Operation::Delete => Role::Removed,
        _ => Role::Context,
    };
    let mut layout = Layout { rows: Vec::new(), role, width: width.saturating_sub(SIGN) };
    if extent == Extent::Brief && !matches!(role, Role::Added) {
        layout.in_brief(values, keys);
        return layout.rows;
    }
    layout.settings(0, &values.shared);
    for (key, settings) in keys.iter().zip(&values.particular) {
        layout.instance(key, settings);
    }
    if !values.forecast.is_empty() {
        let names: Vec<_> = values.forecast.iter().collect();
        let lines = filled("by a forecast: ", &names, layout.width);
        layout.rows.extend(lines.into_iter().map(|text| Row::new(Role::Aside, text)));
    }
    layout.rows
}

struct Layout {
    rows: Vec<Row>,
    role: Role,
    width: usize,
}

impl Layout {
    fn push(&mut self, indent: usize, text: &str) {
        self.rows.push(Row::new(self.role, format!("{:indent$}{text}", "")));
    }

    /// Several values to a line: the essential ones, and the others until the room is used up.
    fn in_brief(&mut self, values: &Values<'_>, keys: &[String]) {
        let (mut room, mut left_out) = (BRIEF_ROWS * self.width, BTreeSet::new());
        let mut items = Vec::new();
        for (position, Setting { path, value }) in values.shared.iter().enumerate() {
            // The heading has the name, which is often the ID too.
            if values.name.is_some() && value.as_str() == values.name {
                continue;
            }
            let item = assignment(path, value);
            if position < values.essential {
                items.push(item);
            } else if item.len() <= room.min(self.width) && !has_document(value) {
                room -= item.len();
                items.push(item);
            } else {
                left_out.insert(path);
            }
        }
        self.fill("", &items);
        for (key, settings) in keys.iter().zip(&values.particular) {
            let mut items = Vec::new();
            for Setting { path, value } in settings {
                let item = assignment(path, value);
                if item.len() <= 2 * self.width && !has_document(value) {
                    items.push(item);
                } else {
                    left_out.insert(path);
                }
            }
            if items.is_empty() && !settings.is_empty() {
                items.push("…".to_owned());
            }
            self.fill(&format!("{key}: "), &items);
        }
        if !left_out.is_empty() {
            let paths: Vec<_> = left_out.into_iter().collect();
            let lines = filled("`tfsift explain` also shows ", &paths, self.width);
            self.rows.extend(lines.into_iter().map(|text| Row::new(Role::Aside, text)));
        }
    }

    fn lines(&mut self, indent: usize, text: &str) {
        for line in text.lines() {
            // A tab is harmless, and its escape would spoil indented text.
            self.push(indent, format!("| {}", line.replace('\t', "    ")).trim_end());
        }
    }

    fn fill(&mut self, start: &str, items: &[String]) {
        if !items.is_empty() {
            for line in filled(start, items, self.width) {
                self.push(0, &line);
            }
        }
    }

    fn settings(&mut self, indent: usize, settings: &[Setting<'_>]) {
        for Setting { path, value } in settings {
            self.value(indent, path, value);
        }
    }

    /// What one instance has of its own, on one line if that fits.
    fn instance(&mut self, key: &str, settings: &[Setting<'_>]) {
        if settings.is_empty() {
            return;
        }
        let pairs = settings.iter().map(|Setting { path, value }| assignment(path, value));
        let line = format!("{key}: {}", pairs.collect::<Vec<_>>().join(", "));
        if line.len() <= self.width && !settings.iter().any(|setting| has_document(&setting.value))
        {
            self.push(0, &line);
        } else {
            self.push(0, &format!("{key}:"));
            self.settings(STEP, settings);
        }
    }

    fn value(&mut self, indent: usize, label: &str, value: &ShownValue) {
        if let Some(document) = opened(value) {
            return self.value(indent, label, &document);
        }
        if let ShownValue::List(elements) = value
            && elements.iter().any(|element| is_map(element) || has_document(element))
        {
            for (label, element) in element_labels(label, elements).iter().zip(elements) {
                self.value(indent, label, element);
            }
            return;
        }
        let room = self.width.saturating_sub(indent);
        let line = if has_document(value) { None } else { Some(assignment(label, value)) };
        match (value, line) {
            (_, Some(line)) if line.len() <= room => self.push(indent, &line),
            (ShownValue::Map(members), _) if members.len() == 1 => {
                for (name, member) in members {
                    self.value(indent, &member_label(label, name), member);
                }
            }
            (ShownValue::Map(members), _) if !members.is_empty() => {
                self.push(indent, label);
                for (name, member) in members {
                    self.value(indent + STEP, &member_label("", name), member);
                }
            }
            (ShownValue::List(elements), _) if !elements.is_empty() => {
                let mut items: Vec<_> = elements.iter().map(show).collect();
                items[elements.len() - 1].push(']');
                for line in filled(&format!("{label} = ["), &items, room) {
                    self.push(indent, &line);
                }
            }
            (ShownValue::Text(text), None) => {
                self.push(indent, &format!("{label} ="));
                self.lines(indent + STEP, text);
            }
            // A script with holes in it.
            (ShownValue::Hole { unknown }, None) => {
                self.push(indent, &format!("{label} = (known after apply)"));
                self.lines(indent + STEP, unquoted(unknown));
            }
            _ => self.push(indent, &assignment(label, value)),
        }
    }
}

fn assignment(label: &str, value: &ShownValue) -> String {
    format!("{label} = {}", show(value))
}

fn unquoted(template: &str) -> &str {
    template.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(template)
}

fn is_map(value: &ShownValue) -> bool {
    matches!(value, ShownValue::Map(_))
}

/// Whether it holds JSON or several lines, which would be hard to read as one quoted string.
fn has_document(value: &ShownValue) -> bool {
    match value {
        ShownValue::Text(text) => text.trim_end().contains('\n') || opened(value).is_some(),
        ShownValue::Hole { unknown } => unknown.contains('\n'),
        ShownValue::List(elements) => elements.iter().any(has_document),
        ShownValue::Map(members) => members.values().any(has_document),
        _ => false,
    }
}
