//! One piece of the page, with its text at every level of detail.

use crate::alert::shortened;
use crate::census::Census;

/// Below full detail, no text is longer than this.
const BRIEF_TEXT: usize = 240;

/// The parts of the page, in order. It is also the order of importance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Part {
    Problems,
    Destruction,
    Access,
    UnreadAccess,
    Real,
    Unproven,
    New,
    Gone,
    Outputs,
    Drift,
    Noise,
    Plans,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Detail {
    /// One line.
    Name,
    /// The first rows and the findings without their code.
    Brief,
    Full,
    /// Also the values of what is created or destroyed, folded.
    Unabridged,
}

impl Detail {
    pub(super) fn cut(self, text: &str) -> String {
        shortened(text.to_owned(), if self == Self::Full { usize::MAX } else { BRIEF_TEXT })
    }
}

pub(super) struct Item {
    /// Where it stands. A consequence stands under its cause.
    pub(super) part: Part,
    /// What it is by itself.
    pub(super) nature: Part,
    /// How much it matters: as much as the most important thing in it or under it.
    pub(super) rank: Part,
    /// How many resources, findings or plans it tells of.
    pub(super) weight: usize,
    /// The position of its plan, if that needs naming.
    pub(super) plan: Option<usize>,
    /// The resources that it tells of.
    pub(super) census: Census,
    pub(super) texts: [String; 3],
    /// The full text with the folded values, if it has any.
    pub(super) unabridged: Option<String>,
}

impl Item {
    pub(super) fn new(part: Part, write: impl Fn(Detail) -> String) -> Self {
        let texts = [Detail::Name, Detail::Brief, Detail::Full].map(write);
        Self {
            part,
            nature: part,
            rank: part,
            weight: 1,
            plan: None,
            census: Census::default(),
            texts,
            unabridged: None,
        }
    }

    pub(super) fn text(&self, detail: Detail) -> &str {
        match (detail, &self.unabridged) {
            (Detail::Unabridged, Some(text)) => text,
            _ => &self.texts[detail.min(Detail::Full) as usize],
        }
    }
}
