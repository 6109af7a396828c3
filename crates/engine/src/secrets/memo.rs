//! Answers about short texts. The same few names, tags and actions come up all through a plan.

use rustc_hash::FxHashMap;

/// A longer text is seldom seen twice.
const LONGEST_TEXT: usize = 256;
const MAX_ANSWERS: usize = 4_096;

/// The latest answers to one question that depends on nothing but the text.
pub(super) struct Memo<T>(FxHashMap<Box<str>, T>);

impl<T: Clone> Memo<T> {
    pub(super) fn new() -> Self {
        Self(FxHashMap::default())
    }

    pub(super) fn answer(&mut self, text: &str, work_out: fn(&str) -> T) -> T {
        if text.len() > LONGEST_TEXT {
            return work_out(text);
        }
        if let Some(answer) = self.0.get(text) {
            return answer.clone();
        }
        if self.0.len() == MAX_ANSWERS {
            self.0.clear();
        }
        let answer = work_out(text);
        self.0.insert(text.into(), answer.clone());
        answer
    }
}
