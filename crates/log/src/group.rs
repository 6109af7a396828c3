//! Puts the messages about one resource back together into two values.

use std::collections::{HashMap, HashSet};

use tfsift_plan::{Address, Data, Map, Path, Step, Value};

use crate::cursor::Reason;
use crate::message::{Failure, Message};
use crate::problem::{Place, Problem};
use crate::{Attribute, Inconsistency, Log, Remark, Stage, Unread, WITHHELD};

/// How many placeholders a log may need in all. One message can name an index of any size.
const MAX_PLACEHOLDERS: usize = 1 << 20;

/// How many keys of one map the messages may name. Each that comes out of order moves the others.
const MAX_KEYS: usize = 1 << 14;

#[derive(Default)]
pub(crate) struct Groups {
    log: Log,
    /// The latest group of each resource and stage.
    open: HashMap<(Address, Stage), Group>,
    placeholders: usize,
}

struct Group {
    /// Its place among the log's inconsistencies.
    position: usize,
    /// CI systems often print the output twice.
    seen: HashSet<(Path, Problem)>,
    /// The paths that hold a value.
    filled: HashSet<Path>,
}

impl Groups {
    pub(crate) fn add(&mut self, line: usize, message: Result<Message, Failure>) {
        let added = message.and_then(|message| {
            self.insert(line, &message).map_err(|reason| (Some(message.address), reason))
        });
        if let Err((address, reason)) = added {
            self.unread(Unread { line, address, reason });
        }
    }

    pub(crate) fn unread(&mut self, unread: Unread) {
        self.log.unread.push(unread);
    }

    pub(crate) fn count_tolerated_plan(&mut self) {
        self.log.tolerated_plans += 1;
    }

    pub(crate) fn into_log(mut self) -> Log {
        self.log.inconsistencies.retain(|inconsistency| !inconsistency.attributes.is_empty());
        self.log
    }

    fn insert(&mut self, line: usize, message: &Message) -> Result<(), Reason> {
        let Message { address, stage, place: Place { path, .. }, problem, .. } = message;
        let (key, entry) = ((address.clone(), *stage), (path.clone(), problem.clone()));
        let fills = matches!(problem, Problem::Changed { .. });
        match self.open.get(&key) {
            Some(group) if group.seen.contains(&entry) => return Ok(()),
            // Other values for one path come from another run of the apply.
            Some(group) if fills && group.filled.contains(path) => drop(self.open.remove(&key)),
            _ => {}
        }

        let all = &mut self.log.inconsistencies;
        let group = self.open.entry(key).or_insert_with(|| {
            all.push(Inconsistency {
                address: address.clone(),
                stage: *stage,
                expected: Data::Map(Map::new()).into(),
                actual: Data::Map(Map::new()).into(),
                attributes: Vec::new(),
            });
            Group { position: all.len() - 1, seen: HashSet::new(), filled: HashSet::new() }
        });
        group.seen.insert(entry);
        if fills {
            group.filled.insert(path.clone());
        }

        let inconsistency = &mut all[group.position];
        let remark = fill(inconsistency, path, problem, &mut self.placeholders)?;
        note(&mut inconsistency.attributes, line, message, remark);
        Ok(())
    }
}

/// Writes the problem's values into both sides, and returns what else it says.
fn fill(
    inconsistency: &mut Inconsistency,
    path: &Path,
    problem: &Problem,
    placeholders: &mut usize,
) -> Result<Option<Remark>, Reason> {
    if let Problem::Remark(remark) = problem {
        return Ok(Some(remark.clone()));
    }
    let expected = descend(&mut inconsistency.expected, path, placeholders)?;
    let actual = descend(&mut inconsistency.actual, path, placeholders)?;
    Ok(match problem {
        Problem::Changed { expected: was, actual: now } => {
            (*expected, *actual) = (was.clone(), now.clone());
            None
        }
        Problem::Missing(element) | Problem::Extra(element) => {
            let (expected, actual) = (as_list(expected), as_list(actual));
            let side = if matches!(problem, Problem::Missing(_)) { expected } else { actual };
            side.push(element.clone());
            Some(Remark::Set)
        }
        Problem::Appeared(step) => {
            withhold(actual, expected, step, placeholders)?;
            Some(Remark::Appeared)
        }
        Problem::Vanished(step) => {
            withhold(expected, actual, step, placeholders)?;
            Some(Remark::Vanished)
        }
        Problem::Remark(_) => None,
    })
}

/// Gives the `longer` collection an element that the `shorter` lacks.
fn withhold(
    longer: &mut Value,
    shorter: &mut Value,
    step: &Step,
    placeholders: &mut usize,
) -> Result<(), Reason> {
    *descend(longer, std::slice::from_ref(step), placeholders)? = WITHHELD.into();
    match step {
        Step::Key(_) => {
            as_map(shorter);
        }
        Step::Index(_) => {
            let is_withheld = |element: &Value| element.as_str() == Some(WITHHELD);
            let common = as_list(longer).iter().position(is_withheld).unwrap_or_default();
            let shorter = as_list(shorter);
            pad(shorter, common, placeholders)?;
            shorter.truncate(common);
        }
    }
    Ok(())
}

fn note(attributes: &mut Vec<Attribute>, line: usize, message: &Message, remark: Option<Remark>) {
    let (names, below) = message.place.path.split_at(message.place.names);
    let position = attributes.iter().position(|attribute| *attribute.path == *names);
    let position = position.unwrap_or_else(|| {
        let (path, remarks) = (names.into(), Vec::new());
        attributes.push(Attribute { path, line, remarks, wrapped: false, partial: false });
        attributes.len() - 1
    });
    let attribute = &mut attributes[position];
    attribute.wrapped |= message.wrapped;
    // A whole element ends the path; anything else after an index is a part of one.
    let parents = below.len() - usize::from(remark.is_none() && !below.is_empty());
    attribute.partial |= below.iter().take(parents).any(|step| matches!(step, Step::Index(_)));
    if let Some(remark) = remark.map(|remark| (message.place.path.clone(), remark))
        && !attribute.remarks.contains(&remark)
    {
        attribute.remarks.push(remark);
    }
}

/// The node at `path`, made along with its parents if need be.
fn descend<'a>(
    root: &'a mut Value,
    path: &[Step],
    placeholders: &mut usize,
) -> Result<&'a mut Value, Reason> {
    path.iter().try_fold(root, |node, step| match step {
        Step::Key(key) => {
            let members = as_map(node);
            if members.len() >= MAX_KEYS && !members.contains_key(key) {
                return Err("too many keys of its map are named");
            }
            Ok(members.get_or_add(key))
        }
        Step::Index(index) => {
            let elements = as_list(node);
            pad(elements, index.saturating_add(1), placeholders)?;
            Ok(&mut elements[*index])
        }
    })
}

/// Each placeholder names its position, so that a diff keeps the two sides in step.
fn pad(elements: &mut Vec<Value>, length: usize, placeholders: &mut usize) -> Result<(), Reason> {
    let total = placeholders.saturating_add(length.saturating_sub(elements.len()));
    if total > MAX_PLACEHOLDERS {
        return Err("an index in it is too large");
    }
    *placeholders = total;
    let missing = elements.len()..length;
    elements.extend(missing.map(|index| Value::from(Data::String(format!("(element {index})")))));
    Ok(())
}

fn as_list(node: &mut Value) -> &mut Vec<Value> {
    if let Data::List(ref mut elements) = node.data {
        return elements;
    }
    node.data = Data::List(Vec::new());
    as_list(node)
}

fn as_map(node: &mut Value) -> &mut Map {
    if let Data::Map(ref mut members) = node.data {
        return members;
    }
    node.data = Data::Map(Map::new());
    as_map(node)
}
