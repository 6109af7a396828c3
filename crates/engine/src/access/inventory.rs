//! All that the changed resources grant, before the apply and after it.

use std::collections::BTreeSet;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use tfsift_plan::{Action, Mode, ResourceChange};
use tfsift_rules::access::{Grantor, may_grant};

use super::attach;
use super::grant::Grant;
use super::object::{Object, Result};
use super::read::Reader;
use super::sides::{Change, Readable};
use super::successors::Successors;
use crate::judge::{Entry, Judged};
use crate::report::{UnreadAccess, UnreadReason};
use crate::verdict::Verdict;

#[derive(Default)]
pub(super) struct Inventory {
    /// Before and after, each in the plan's order.
    pub(super) grants: [Vec<Grant>; 2],
    pub(super) unread: BTreeSet<UnreadAccess>,
    /// On each side, the policies that only it has: their attachment's key, and their change.
    policies: [FxHashMap<String, usize>; 2],
    /// On each side, the scopes and identities whose owners only it has.
    owners: [FxHashSet<String>; 2],
}

struct Plan<'a> {
    judged: &'a Judged<'a>,
    successors: Successors<'a>,
    is_secret_document: &'a (dyn Fn(&str) -> bool + Sync),
}

impl Inventory {
    pub(super) fn of(
        judged: &Judged<'_>,
        is_secret_document: &(dyn Fn(&str) -> bool + Sync),
    ) -> Self {
        let mut inventory = Self::default();
        let mut types = FxHashMap::default();
        let mut granting = Vec::new();
        for (index, entry) in judged.resources.iter().enumerate() {
            let Some(resource) = entry.subject.resource().filter(|resource| acts(entry, resource))
            else {
                continue;
            };
            let name = resource.resource_type.as_str();
            let (grantors, may_grant) =
                types.entry(name).or_insert_with(|| (Grantor::of(name), may_grant(name)));
            if !grantors.is_empty() {
                granting.push((index, resource));
            } else if *may_grant && changes_more_than_tags(entry) {
                inventory.skip(resource, UnreadReason::Unsupported);
            }
        }

        let plan = Plan { judged, successors: Successors::new(judged), is_secret_document };
        let read = |&(index, resource): &(usize, &ResourceChange)| {
            plan.read(index, resource, &types[resource.resource_type.as_str()].0)
        };
        for part in granting.par_iter().map(read).collect::<Vec<_>>() {
            inventory.absorb(part);
        }
        for (grants, policies) in inventory.grants.iter_mut().zip(&inventory.policies) {
            attach::fold(grants, policies);
        }
        inventory
    }

    /// Whether what an old grant is attached to goes away, so that no denial is needed any more.
    pub(super) fn has_lost_its_owner(&self, grant: &Grant) -> bool {
        let [deleted, created] = &self.owners;
        let is_gone = |key: &String| deleted.contains(key) && !created.contains(key);
        is_gone(&grant.scope) || grant.who().iter().all(|who| is_gone(&who.key))
    }

    fn skip(&mut self, resource: &ResourceChange, reason: UnreadReason) {
        self.unread.insert(UnreadAccess { reason, resource_type: resource.resource_type.clone() });
    }

    fn absorb(&mut self, other: Self) {
        self.unread.extend(other.unread);
        self.grants.iter_mut().zip(other.grants).for_each(|(all, more)| all.extend(more));
        self.policies.iter_mut().zip(other.policies).for_each(|(all, more)| all.extend(more));
        self.owners.iter_mut().zip(other.owners).for_each(|(all, more)| all.extend(more));
    }

    /// Adds the grants of both sides, or of neither: one side alone would pass for a change.
    fn add(&mut self, reader: Reader<'_>, objects: [Option<Object<'_>>; 2]) -> Result<()> {
        let mut grants = [Vec::new(), Vec::new()];
        // The new side goes first, since it has the better reason where neither can be read.
        for (side, object) in objects.into_iter().enumerate().rev() {
            let Some(object) = object else { continue };
            if reader.is_only_side && reader.grantor.is_owner {
                self.owners[side].extend(reader.owned(object)?);
            }
            grants[side] = reader.grants(object)?;
            if let Some(template) = &reader.grantor.attached_as
                && reader.is_only_side
                && !grants[side].is_empty()
            {
                let keys = object.fill(template)?.into_iter().map(|term| term.key);
                self.policies[side].extend(keys.map(|key| (key, reader.resource)));
            }
        }
        self.grants.iter_mut().zip(grants).for_each(|(all, more)| all.extend(more));
        Ok(())
    }
}

impl Plan<'_> {
    fn read(&self, index: usize, resource: &ResourceChange, grantors: &[Grantor]) -> Inventory {
        let mut inventory = Inventory::default();
        let entry = &self.judged.resources[index];
        let mut attributes =
            entry.differences.iter().filter_map(|difference| difference.attribute());
        let change = Change { judged: self.judged, entry, resource, grantors };
        let is_read = |name| change.any(Grantor::reads, name);
        if entry.survey.has_both_sides && !attributes.any(is_read) {
            return inventory;
        }
        let Readable { sides, changed, forecast, visible } = change.readable();
        let objects = sides.each_ref().map(|side| {
            let object = Object {
                resource: side,
                block: side,
                visible: &visible,
                successors: &self.successors,
                is_secret_document: self.is_secret_document,
            };
            if side.is_null() { None } else { Some(object) }
        });
        for grantor in grantors {
            let reads_any = |names: &[String]| names.iter().any(|name| grantor.reads(name));
            let reader = Reader {
                grantor,
                resource_type: &resource.resource_type,
                resource: index,
                is_only_side: !entry.survey.has_both_sides,
                is_forecast: reads_any(&forecast),
            };
            if (reader.is_only_side || reads_any(&changed))
                && let Err(reason) = inventory.add(reader, objects)
            {
                inventory.skip(resource, reason);
            }
        }
        let is_assumed = entry.context.access_forecasts.iter().any(|forecast| forecast.is_assumed);
        if is_assumed && inventory.unread.is_empty() {
            inventory.skip(resource, UnreadReason::Assumed);
        }
        inventory
    }
}

/// Whether the change does anything in the cloud. A forgotten object stays as it is, and the
/// successor of a deposed one has long had its place.
fn acts(entry: &Entry<'_>, resource: &ResourceChange) -> bool {
    let actions = [Action::Create, Action::Update, Action::Delete];
    actions.into_iter().any(|action| resource.change.has(action))
        && resource.address.mode() == Mode::Managed
        && resource.deposed.is_none()
        && entry.verdict != Verdict::Noise
}

fn changes_more_than_tags(entry: &Entry<'_>) -> bool {
    let mut differences = entry.differences.iter();
    !entry.survey.has_both_sides
        || differences.any(|difference| !difference.is_noise() && !difference.enclosure.in_tags)
}
