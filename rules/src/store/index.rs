//! Facts arranged by path.

use std::sync::Arc;

use log::{Level, log_enabled};
use rustc_hash::FxHashMap;

use crate::language::{Citation, Claim, Fact, NESTED_LIST, Pattern, Rank, Segment};
use crate::wildcard::Wildcard;

/// A trie of path patterns.
#[derive(Debug, Default)]
pub(crate) struct Index {
    /// The facts whose pattern ends here.
    pub(crate) facts: Vec<Citation>,
    /// What a `**` leads to.
    pub(crate) any_depth: Option<Box<Index>>,
    names: FxHashMap<String, Index>,
    wildcards: Vec<(Arc<Wildcard>, Index)>,
    /// Whether a fact here or below says that its path is sensitive.
    pub(crate) leads_to_secret: bool,
    /// At the top, how the path of each `mirror` fact starts.
    pub(crate) mirrors: Vec<Segment>,
    /// For the trace, and empty without it: the type or grammar, and the pattern that ends here.
    pub(crate) label: String,
}

impl Index {
    /// An empty index for the resource type or grammar called `name`.
    pub(crate) fn new(name: &str) -> Self {
        let mut index = Self::default();
        if log_enabled!(Level::Debug) {
            index.label = name.escape_debug().to_string();
        }
        index
    }

    /// Adds a fact at each of its own paths.
    pub(crate) fn add(&mut self, fact: &Arc<Fact>, rank: Rank) {
        for path in &fact.paths {
            self.add_at(path, fact, rank);
        }
    }

    pub(crate) fn add_at(&mut self, path: &Pattern, fact: &Arc<Fact>, rank: Rank) {
        let is_labelled = !self.label.is_empty() && !path.0.is_empty();
        let label = if is_labelled { Some(format!("{} at {path}", self.label)) } else { None };
        let is_secret = matches!(fact.claim, Claim::Sensitive);
        if matches!(fact.claim, Claim::Mirror(_)) {
            self.mirrors.extend(path.0.first().cloned());
        }
        let mut node = self;
        node.leads_to_secret |= is_secret;
        for segment in &path.0 {
            node = node.child(segment);
            node.leads_to_secret |= is_secret;
        }
        node.facts.push(Citation { fact: Arc::clone(fact), rank });
        if let Some(label) = label {
            node.label = label;
        }
    }

    /// The nodes that take `name` by a segment of its own, which leaves out `**`.
    pub(crate) fn children_for(&self, name: &str) -> impl Iterator<Item = &Self> {
        let wildcards = self.wildcards.iter();
        let matching =
            wildcards.filter(move |(pattern, _)| name != NESTED_LIST && pattern.matches(name));
        self.names.get(name).into_iter().chain(matching.map(|(_, node)| node))
    }

    /// The facts whose pattern is `path` itself, if that holds only names.
    pub(crate) fn facts_at(&self, path: &Pattern) -> &[Citation] {
        let node = path.0.iter().try_fold(self, |node, segment| match segment {
            Segment::Name(name) => node.names.get(name),
            _ => None,
        });
        node.map_or(&[], |node| &node.facts)
    }

    fn child(&mut self, segment: &Segment) -> &mut Self {
        match segment {
            Segment::Name(name) => self.names.entry(name.clone()).or_default(),
            Segment::AnyDepth => self.any_depth.get_or_insert_default(),
            Segment::Wildcard(pattern) => {
                let mut patterns = self.wildcards.iter().map(|(known, _)| known.as_str());
                let position = patterns.position(|known| known == pattern.as_str());
                let position = position.unwrap_or_else(|| {
                    self.wildcards.push((Arc::clone(pattern), Self::default()));
                    self.wildcards.len() - 1
                });
                &mut self.wildcards[position].1
            }
        }
    }
}
