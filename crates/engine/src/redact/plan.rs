//! A whole plan, masked.

use rayon::prelude::*;
use tfsift_plan::{Action, FailedCheck, Plan, Reason, ResourceChange};

use super::Redactor;
use super::object::ObjectRedactor;
use super::shown::{Object, Shown, ShownCheck, ShownEntry, Status};
use crate::judge::Judged;
use crate::moves::{Moves, predates};
use crate::reversal::Reversals;

/// The minor version of Terraform 1 that brought `removed` blocks.
const REMOVED_SINCE: u32 = 7;

impl Redactor<'_> {
    pub(crate) fn plan(self, judged: &Judged<'_>, moves: &Moves, reversals: &Reversals) -> Shown {
        let (resources, start) =
            (judged.resources.par_iter().enumerate(), || ObjectRedactor::new(self));
        let resources = resources.map_init(start, |objects, (index, entry)| {
            let shown =
                self.entry(entry, |position| reversals.undoing.contains(&(index, position)));
            let resource = entry.subject.resource();
            let object = Object {
                reported: objects.object(entry),
                is_recreated: reversals.recreated.contains(&index),
                can_be_removed: resource
                    .is_some_and(|resource| can_be_removed(judged.plan, resource)),
                ..shown.object
            };
            let sets_off = judged.sets_off.get(&index).cloned().unwrap_or_default();
            ShownEntry { sets_off, object, ..shown }
        });
        let drift = judged.drift.par_iter().enumerate().map(|(index, entry)| {
            self.entry(entry, |position| reversals.lasting.contains(&(index, position)))
        });
        // Parts of the access table take one thread, and leave the others free.
        let (access, resources) = rayon::join(|| self.access(judged), || resources.collect());
        Shown {
            status: self.status(judged.plan),
            resources,
            outputs: judged.outputs.par_iter().map(|entry| self.entry(entry, |_| false)).collect(),
            drift: drift.collect(),
            access,
            renames: moves.renames.iter().map(|rename| self.rename(rename, moves)).collect(),
            shifts: moves.shifts.iter().map(|shift| self.shift(shift, judged)).collect(),
            waits: self.waits(judged),
        }
    }

    fn status(self, plan: &Plan) -> Status {
        let resources = plan.deferred_changes.iter().map(|deferred| deferred.address.as_str());
        let actions = plan.invocations.iter().filter(|invocation| invocation.deferred);
        let deferred = resources.chain(actions.map(|invocation| invocation.address.as_str()));
        Status {
            is_errored: plan.errored,
            is_complete: plan.complete != Some(false) && plan.deferred_changes.is_empty(),
            deferred: deferred.map(|address| self.address(address)).collect(),
            failed_checks: plan.failed_checks.iter().map(|check| self.check(check)).collect(),
        }
    }

    /// A check's message can interpolate any value.
    fn check(self, check: &FailedCheck) -> ShownCheck {
        let messages = check
            .messages
            .iter()
            .map(|message| message.trim())
            .filter(|message| !message.is_empty());
        ShownCheck {
            address: self.address(&check.address),
            messages: messages.map(|message| self.value(&message.into(), &mut false)).collect(),
        }
    }
}

/// `removed` takes no instance key, and no resource that is still declared.
fn can_be_removed(plan: &Plan, resource: &ResourceChange) -> bool {
    if !resource.change.is(Action::Delete)
        || matches!(resource.reason, Some(Reason::EachKey | Reason::CountIndex))
        || predates(plan, REMOVED_SINCE)
    {
        return false;
    }
    match &plan.configuration {
        Some(root) => root.resource(&resource.address).is_none(),
        None => resource.address.as_str() == resource.address.block(),
    }
}
