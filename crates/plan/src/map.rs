//! The members of an object.

use std::{fmt, iter, slice, vec};

use crate::Value;
use crate::json::precedes;

/// Up to this many keys, comparing each, which mostly ends at its length, beats a binary search.
const SHORT: usize = 24;

type Member = (String, Value);

/// The members of an object or map, sorted by key.
///
/// A plan has millions of small objects that are built once, so this is a sorted list and no tree.
/// [`Self::insert`] moves all later members: add many by `collect` or `extend`.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Map(Vec<Member>);

/// The keys and values of a [`Map`], in order.
pub type Members<'a> = iter::Map<slice::Iter<'a, Member>, fn(&Member) -> (&String, &Value)>;

/// The same, with values that can be changed.
pub type MembersMut<'a> =
    iter::Map<slice::IterMut<'a, Member>, fn(&mut Member) -> (&String, &mut Value)>;

impl Map {
    /// An object with no members.
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// The number of members.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The value under `key`.
    pub fn get(&self, key: &str) -> Option<&Value> {
        let position = if self.len() <= SHORT {
            self.keys().position(|other| other == key)?
        } else {
            self.search(key).ok()?
        };
        Some(&self.0[position].1)
    }

    /// The value under `key`, to be changed.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Value> {
        let position = self.search(key).ok()?;
        Some(&mut self.0[position].1)
    }

    /// The value under `key`, which is added as null if there is none.
    pub fn get_or_add(&mut self, key: &str) -> &mut Value {
        let position = self.search(key).unwrap_or_else(|position| {
            self.0.insert(position, (key.to_owned(), Value::NULL));
            position
        });
        &mut self.0[position].1
    }

    /// Whether there is a value under `key`.
    pub fn contains_key(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// Puts `value` under `key`, in place of any other.
    pub fn insert(&mut self, key: String, value: Value) {
        match self.search(&key) {
            Ok(position) => self.0[position].1 = value,
            Err(position) => self.0.insert(position, (key, value)),
        }
    }

    /// Takes out the value under `key`.
    pub fn remove(&mut self, key: &str) -> Option<Value> {
        let position = self.search(key).ok()?;
        Some(self.0.remove(position).1)
    }

    /// Keeps the members that `keep` accepts.
    pub fn retain(&mut self, mut keep: impl FnMut(&String, &mut Value) -> bool) {
        self.0.retain_mut(|(key, value)| keep(key, value));
    }

    /// The keys and values, in order.
    #[inline]
    pub fn iter(&self) -> Members<'_> {
        self.0.iter().map(|(key, value)| (key, value))
    }

    /// The same, with values that can be changed.
    #[inline]
    pub fn iter_mut(&mut self) -> MembersMut<'_> {
        self.0.iter_mut().map(|(key, value)| (&*key, value))
    }

    /// The keys, in order.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = &String> + Clone {
        self.0.iter().map(|(key, _)| key)
    }

    /// The values, in the order of their keys.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &Value> + Clone {
        self.0.iter().map(|(_, value)| value)
    }

    /// The same, to be changed.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.0.iter_mut().map(|(_, value)| value)
    }

    pub(crate) fn as_slice(&self) -> &[Member] {
        &self.0
    }

    fn search(&self, key: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(other, _)| other.as_str().cmp(key))
    }
}

/// Of several members with one key, the last stays.
impl From<Vec<Member>> for Map {
    fn from(mut members: Vec<Member>) -> Self {
        if !members.is_sorted_by(|(one, _), (next, _)| precedes(one, next)) {
            members.reverse();
            members.sort_by(|(one, _), (other, _)| one.cmp(other));
            members.dedup_by(|(one, _), (other, _)| one == other);
        }
        Self(members)
    }
}

impl<const N: usize> From<[Member; N]> for Map {
    fn from(members: [Member; N]) -> Self {
        Vec::from(members).into()
    }
}

impl FromIterator<Member> for Map {
    fn from_iter<I: IntoIterator<Item = Member>>(members: I) -> Self {
        let mut members = Vec::from_iter(members);
        members.shrink_to_fit();
        members.into()
    }
}

impl Extend<Member> for Map {
    fn extend<I: IntoIterator<Item = Member>>(&mut self, members: I) {
        let added = Self::from_iter(members);
        let mut old = std::mem::take(&mut self.0).into_iter().peekable();
        self.0.reserve_exact(old.len() + added.len());
        for member in added {
            self.0.extend(iter::from_fn(|| old.next_if(|(key, _)| precedes(key, &member.0))));
            old.next_if(|(key, _)| *key == member.0);
            self.0.push(member);
        }
        self.0.extend(old);
    }
}

impl IntoIterator for Map {
    type Item = Member;
    type IntoIter = vec::IntoIter<Member>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Map {
    type Item = (&'a String, &'a Value);
    type IntoIter = Members<'a>;

    #[inline]
    fn into_iter(self) -> Members<'a> {
        self.iter()
    }
}

impl<'a> IntoIterator for &'a mut Map {
    type Item = (&'a String, &'a mut Value);
    type IntoIter = MembersMut<'a>;

    #[inline]
    fn into_iter(self) -> MembersMut<'a> {
        self.iter_mut()
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self).finish()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn it_agrees_with_a_tree_however_it_is_filled() {
        for count in [0, 1, SHORT, 5 * SHORT] {
            // Out of order, and from the 61st on each key is a repeat.
            let member = |n: usize| ((n * 37 % 60).to_string(), n.to_string().as_str().into());
            let members: Vec<Member> = (0..count).map(member).collect();
            let tree = BTreeMap::from_iter(members.clone());

            let (mut inserted, mut extended) = (Map::new(), Map::new());
            members.iter().cloned().for_each(|(key, value)| inserted.insert(key, value));
            members.chunks(7).for_each(|chunk| extended.extend(chunk.to_vec()));
            for map in [inserted, extended, Map::from(members)] {
                assert!(map.iter().eq(&tree));
                assert!((0..70).map(|n| n.to_string()).all(|key| map.get(&key) == tree.get(&key)));
            }
        }
    }
}
