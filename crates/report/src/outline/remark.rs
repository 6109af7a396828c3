//! What a story's heading says besides its operation and its subject.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use tfsift_engine::Verdict;
use tfsift_engine::report::{Difference, Entry, Since};
use tfsift_plan::{Action, Address, Reason};

use super::diff::{Gist, is_merely_unknown};
use super::heading::Operation;
use super::story::Story;

pub(crate) enum Remark<'r> {
    /// The actions of an [`Operation::Other`].
    Actions(&'r [Action]),
    /// What the cloud calls the objects.
    Names(Vec<&'r str>),
    Forgotten,
    Deposed(&'r str),
    MovedFrom(&'r Address),
    Imported,
    Reason(&'r Reason),
    /// Under a cause, the values that it makes unknown. Those that force a replacement are first.
    Unknown(Vec<&'r Difference>),
    /// Why the update changes nothing, the most telling difference first.
    Noise(Vec<Gist<'r>>),
    Verdict(Verdict),
    SetsOff(Vec<&'r Address>),
    /// The root causes, or their blocks where several are instances of one.
    FollowsFrom(BTreeSet<String>),
    ByUserFact,
    Since(Since),
    /// The reason of an `[[expect]]`.
    Expected(&'r str),
}

impl<'r> Story<'r> {
    pub(crate) fn remarks(&self) -> Vec<Remark<'r>> {
        let entry = self.entry;
        let mut remarks = Vec::new();
        remarks.extend(self.names());
        remarks.extend(entry.since.map(Remark::Since));
        remarks.extend(entry.expected.as_deref().map(Remark::Expected));
        if self.operation() == Operation::Other {
            remarks.push(Remark::Actions(&entry.actions));
        }
        let is_forgotten = entry.actions.contains(&Action::Forget);
        if is_forgotten {
            remarks.push(Remark::Forgotten);
        }
        remarks.extend(entry.deposed.as_deref().map(Remark::Deposed));
        remarks.extend(entry.previous_address.as_ref().map(Remark::MovedFrom));
        if entry.imported {
            remarks.push(Remark::Imported);
        }
        if !is_forgotten {
            remarks.extend(entry.reason.as_ref().map(Remark::Reason));
        }
        if entry.is_idle() {
            remarks.push(noise(entry));
        } else if self.is_consequence() && entry.verdict != Verdict::Noise {
            remarks.extend(unknown(entry));
        } else if entry.verdict != Verdict::Real {
            remarks.push(Remark::Verdict(entry.verdict));
        }
        remarks.extend(self.sets_off());
        remarks.extend(self.follows_from());
        if entry.differences.iter().any(|difference| difference.user_fact) {
            remarks.push(Remark::ByUserFact);
        }
        remarks
    }

    fn names(&self) -> Option<Remark<'r>> {
        let mut seen = FxHashSet::default();
        let names = self.objects().filter_map(|object| object.name.as_deref());
        let names: Vec<_> = names.filter(|name| seen.insert(*name)).collect();
        if names.is_empty() { None } else { Some(Remark::Names(names)) }
    }

    fn sets_off(&self) -> Option<Remark<'r>> {
        let mut seen = FxHashSet::default();
        let mut addresses: Vec<_> = self.entries().flat_map(|entry| &entry.sets_off).collect();
        addresses.retain(|address| seen.insert(*address));
        if addresses.is_empty() { None } else { Some(Remark::SetsOff(addresses)) }
    }

    fn follows_from(&self) -> Option<Remark<'r>> {
        let roots: FxHashSet<_> = self.entries().flat_map(|entry| &entry.caused_by).collect();
        let blocks: BTreeSet<_> = roots.iter().map(|root| root.block()).collect();
        // A consequence stands under one of its causes, so that one alone needs no naming.
        if blocks.len() <= usize::from(self.is_consequence()) {
            None
        } else if blocks.len() < roots.len() {
            Some(Remark::FollowsFrom(blocks))
        } else {
            Some(Remark::FollowsFrom(roots.into_iter().map(Address::to_string).collect()))
        }
    }
}

fn unknown(entry: &Entry) -> Option<Remark<'_>> {
    let mut unknown: Vec<_> = entry.differences.iter().collect();
    unknown.retain(|difference| is_merely_unknown(difference));
    unknown.sort_by_key(|difference| !difference.forces_replacement);
    if unknown.is_empty() { None } else { Some(Remark::Unknown(unknown)) }
}

fn noise(entry: &Entry) -> Remark<'_> {
    let mut gists: Vec<_> = entry.differences.iter().map(Gist::of).collect();
    gists.sort_by_key(|gist| gist.kind.is_about_unset());
    Remark::Noise(gists)
}
