//! An element that one side lists twice and the other once. Most services keep only one.

use rustc_hash::FxHashMap;
use tfsift_plan::Value;

use super::{Reason, Shape};
use crate::diff::{Delta, Difference};

/// `planned` is the whole new object.
pub(super) fn shape(difference: &Difference, planned: &Value) -> Option<Shape> {
    let Delta::Elements { removed, added, moved: 0, .. } = &difference.delta else { return None };
    // Two equal blocks without a name, such as scratch disks, are two things.
    let is_a_name = |element: &Value| element.as_str().is_some() || element.get("name").is_some();
    if difference.site.is_ordered || !removed.iter().chain(added).all(is_a_name) {
        return None;
    }
    let list = difference.path.iter().fold(planned, Value::child).as_list()?;

    // How often each element is on both sides.
    let mut kept = FxHashMap::<&Value, usize>::default();
    for element in list {
        *kept.entry(element).or_default() += 1;
    }
    for element in added {
        kept.entry(element).and_modify(|count| *count = count.saturating_sub(1));
    }
    let is_repeat = |element| kept.get(element).is_some_and(|&count| count > 0);
    removed.iter().chain(added).all(is_repeat).then_some(Shape::Faint(Reason::Repeated))
}
