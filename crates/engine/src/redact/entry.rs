//! One entry, masked.

use super::Redactor;
use super::shown::{Object, ShownEntry};
use crate::judge::Entry;

impl Redactor<'_> {
    /// `is_singled_out` says of a difference's position whether it undoes drift or is drift that lasts.
    pub(crate) fn entry(
        self,
        entry: &Entry<'_>,
        is_singled_out: impl Fn(usize) -> bool,
    ) -> ShownEntry {
        let (subject, traits) = (entry.subject, &entry.context.traits);
        let resource = subject.resource();
        let previous_address = resource.and_then(|resource| resource.previous_address.as_ref());
        let object = Object {
            contents: entry.context.contents().map(str::to_owned),
            gap: traits.gap.as_ref().and_then(|fact| fact.note()).map(str::to_owned),
            is_patched_by_index: traits.is_patched_by_index,
            ..Object::default()
        };
        ShownEntry {
            address: self.subject(subject),
            deposed: resource.and_then(|resource| resource.deposed.clone()),
            actions: subject.actions().to_vec(),
            reason: subject.reason().cloned(),
            previous_address: previous_address.map(|address| self.address(address.as_str())),
            imported: resource.is_some_and(|resource| resource.change.importing),
            verdict: entry.verdict,
            roots: entry.cause.roots.clone(),
            via: entry.cause.via.clone(),
            sets_off: Vec::new(),
            differences: self.veil(entry).differences(entry, is_singled_out),
            object,
        }
    }
}
