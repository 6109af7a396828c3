//! The strings that `terraform show` surely prints for a change.
//!
//! Terraform prints what differs and counts the rest as "unchanged attributes hidden". Which list
//! element it compares with which depends on its version and on the provider's schema, so a string
//! counts here only if every such pairing prints it.

use rustc_hash::{FxHashMap, FxHashSet};
use tfsift_plan::{Data, Value};
use tfsift_rules::Cursor;

use super::pairing::{Pair, by_gap, by_index, disturbed, kept, surplus};

/// Terraform opens JSON within JSON to any depth. Past this one, nothing counts as printed.
const MAX_DEPTH: usize = 128;
/// Trying two pairings doubles the work, so only this many nested lists get both.
const MAX_FORKS: usize = 3;

#[derive(Clone, Copy, Default)]
struct Depth {
    levels: usize,
    forks: usize,
}

impl Depth {
    fn deeper(self) -> Self {
        Self { levels: self.levels + 1, ..self }
    }

    fn forked(self) -> Option<Self> {
        (self.forks < MAX_FORKS).then(|| Self { forks: self.forks + 1, ..self.deeper() })
    }
}

#[derive(Default)]
pub(crate) struct Printed {
    strings: FxHashSet<String>,
    /// Unmarked strings that Terraform prints as `(sensitive value)`, for a mark on the other side.
    opposite_marks: FxHashSet<String>,
}

impl Printed {
    pub(crate) fn contains(&self, text: &str) -> bool {
        self.strings.contains(text) && !self.is_opposite_a_mark(text)
    }

    pub(crate) fn is_opposite_a_mark(&self, text: &str) -> bool {
        self.opposite_marks.contains(text)
    }

    /// Whether `part` is all or a piece of some printed string.
    pub(crate) fn contains_part(&self, part: &str) -> bool {
        self.contains(part)
            || self.strings.iter().any(|text| text.contains(part) && self.contains(text))
    }

    /// Adds what is printed when `before` becomes `after`. `cursor` tells which lists are sets.
    pub(crate) fn add_change(&mut self, before: &Value, after: &Value, cursor: &Cursor<'_>) {
        self.add_at_depth(before, after, cursor, Depth::default());
    }

    fn add_at_depth(&mut self, before: &Value, after: &Value, cursor: &Cursor<'_>, depth: Depth) {
        if before == after || depth.levels > MAX_DEPTH {
            return;
        }
        if before.sensitive || after.sensitive {
            return self.add_opposite_marks(before, after);
        }
        match (&before.data, &after.data) {
            (Data::Map(old), Data::Map(new)) => {
                for name in old.keys().chain(new.keys().filter(|name| !old.contains_key(name))) {
                    let [old, new] = [old, new].map(|side| side.get(name).unwrap_or(&Value::NULL));
                    self.add_at_depth(old, new, &cursor.step(name), depth.deeper());
                }
            }
            (Data::List(old), Data::List(new)) => self.add_lists(old, new, cursor, depth),
            _ => match (json_in(before), json_in(after)) {
                // Two documents are diffed, unless only their white space differs.
                (Some(old), Some(new)) if old != new => {
                    self.add_at_depth(&old, &new, &Cursor::default(), depth.deeper());
                }
                _ => [before, after].into_iter().for_each(|side| self.add_whole(side)),
            },
        }
    }

    fn add_lists(&mut self, old: &[Value], new: &[Value], cursor: &Cursor<'_>, depth: Depth) {
        let (lost, gained) = (surplus(old, new), surplus(new, old));
        // A set is written sorted, so elements that moved show that this version still has a list.
        if cursor.may_be_set() && kept(old, &lost).eq(kept(new, &gained)) {
            return lost.into_iter().chain(gained).for_each(|element| self.add_whole(element));
        }
        for (old, new) in old.iter().zip(new).filter(|(old, new)| old != new) {
            self.add_opposite_marks(old, new);
        }
        if old.len() != new.len() {
            // Any lost element may be compared with any gained one, so one marked pair stands for all.
            for (plain, others) in [(&lost, &gained), (&gained, &lost)] {
                let Some(marked) = others.iter().find(|other| has_mark(other)) else { continue };
                for element in plain {
                    self.add_opposite_marks(element, marked);
                }
            }
        }
        self.add_recounted(&lost, &gained);

        let (old_disturbed, new_disturbed) = (disturbed(old, new), disturbed(new, old));
        for element in old_disturbed.iter().chain(&new_disturbed) {
            if element.scalar_text().is_some() {
                self.add_whole(element);
            }
        }
        if lost.is_empty() && gained.is_empty() {
            for (old, new) in old.iter().zip(new).filter(|(old, _)| old_disturbed.contains(old)) {
                self.add_at_depth(old, new, cursor, depth.deeper());
            }
        } else {
            self.add_under_both(
                &by_index(old, new),
                &by_gap([old, new], [&lost, &gained]),
                cursor,
                depth,
            );
        }
    }

    /// Adds what is printed under both of two ways to pair a list's elements.
    fn add_under_both(
        &mut self,
        one: &[Pair<'_>],
        other: &[Pair<'_>],
        cursor: &Cursor<'_>,
        depth: Depth,
    ) {
        let under = |pairs: &[Pair<'_>], depth| {
            let mut printed = Self::default();
            for [old, new] in pairs {
                printed.add_at_depth(old, new, cursor, depth);
            }
            printed
        };
        if one == other {
            let printed = under(one, depth.deeper());
            self.strings.extend(printed.strings);
            self.opposite_marks.extend(printed.opposite_marks);
        } else if let Some(depth) = depth.forked() {
            let [one, other] = [one, other].map(|pairs| under(pairs, depth));
            self.strings.extend(one.strings.intersection(&other.strings).cloned());
            self.opposite_marks.extend(one.opposite_marks.into_iter().chain(other.opposite_marks));
        }
    }

    /// A string that one side has more often than the other is printed under any pairing.
    fn add_recounted(&mut self, lost: &[&Value], gained: &[&Value]) {
        let mut balance = FxHashMap::<String, isize>::default();
        for (elements, weight) in [(lost, 1), (gained, -1)] {
            for element in elements {
                visit_leaves(element, &mut |text| {
                    *balance.entry(text.to_owned()).or_default() += weight;
                });
            }
        }
        self.strings.extend(balance.into_iter().filter(|(_, n)| *n != 0).map(|(text, _)| text));
    }

    fn add_whole(&mut self, value: &Value) {
        if value.sensitive {
            return;
        }
        if let Some(text) = value.as_str() {
            self.strings.insert(text.to_owned());
            visit_leaves(value, &mut |leaf| {
                self.strings.insert(leaf.to_owned());
            });
        }
        value.children().for_each(|child| self.add_whole(child));
    }

    fn add_opposite_marks(&mut self, one: &Value, other: &Value) {
        if one.sensitive || other.sensitive {
            for side in [one, other] {
                visit_leaves(side, &mut |text| {
                    self.opposite_marks.insert(text.to_owned());
                });
            }
        } else if let (Some(ones), Some(others)) = (one.as_list(), other.as_list()) {
            ones.iter().zip(others).for_each(|(one, other)| self.add_opposite_marks(one, other));
        } else {
            for (name, member) in one.members() {
                self.add_opposite_marks(member, other.get(name).unwrap_or(&Value::NULL));
            }
        }
    }
}

/// The structure of a string that Terraform would show as `jsonencode(...)`.
pub(super) fn json_in(value: &Value) -> Option<Value> {
    let text = value.as_str().filter(|text| text.trim_start().starts_with(['{', '[']))?;
    Value::from_json(text).ok()
}

/// Visits each unmarked string, and in place of a JSON text the strings within it.
pub(super) fn visit_leaves(value: &Value, visit: &mut impl FnMut(&str)) {
    if value.sensitive {
        return;
    }
    match (json_in(value), value.as_str()) {
        (Some(document), _) => visit_leaves(&document, visit),
        (None, Some(text)) => visit(text),
        (None, None) => value.children().for_each(|child| visit_leaves(child, visit)),
    }
}

fn has_mark(value: &Value) -> bool {
    value.any(&|part| part.sensitive)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed(before: &str, after: &str) -> String {
        let [before, after] = [before, after].map(|json| Value::from_json(json).unwrap());
        let mut printed = Printed::default();
        printed.add_change(&before, &after, &Cursor::default());
        let mut strings: Vec<_> = printed.strings.into_iter().collect();
        strings.sort();
        strings.join(" ")
    }

    #[test]
    fn what_stays_in_a_renamed_element_is_not_printed() {
        assert_eq!(printed(r#"[{"n":"a","v":"x"}]"#, r#"[{"n":"b","v":"x"}]"#), "a b");
        assert_eq!(printed(r#"[{"n":"a","v":"x"}]"#, r#"[{"n":"b","v":"x"},{"n":"k"}]"#), "a b k");
        // Terraform pairs by position, so here it does show the value leave one element for another.
        assert_eq!(
            printed(r#"[{"n":"a","v":"x"}]"#, r#"[{"n":"k"},{"n":"b","v":"x"}]"#),
            "a b k x"
        );
    }

    #[test]
    fn an_added_element_is_printed_whole() {
        assert_eq!(printed(r#"[{"v":"x"}]"#, r#"[{"v":"x"},{"n":"b","v":"x"}]"#), "b x");
    }

    #[test]
    fn a_string_that_moves_to_a_new_element_is_printed() {
        assert_eq!(printed(r#"[{"v":["x","y"]}]"#, r#"[{"v":["y"]},{"v":["x"]}]"#), "x y");
    }

    #[test]
    fn a_list_of_strings_has_one_line_of_context() {
        assert_eq!(printed(r#"["a","b","c","d"]"#, r#"["a","b","c","d","e"]"#), "d e");
    }

    #[test]
    fn json_in_a_string_is_diffed_and_other_text_is_printed_whole() {
        assert_eq!(printed(r#""[{\"a\":\"x\",\"b\":\"y\"}]""#, r#""[{\"a\":\"x\"}]""#), "y");
        assert_eq!(printed(r#""a: x""#, r#""a: y""#), "a: x a: y");
    }
}
