//! Whether two plans are of one root module and one state. Plan JSON names neither.

use rustc_hash::FxHashSet;
use tfsift_plan::{Action, Address, Mode, Module, Plan};
use tfsift_provenance::Provenance;

/// So many objects that both states have are compared.
const MAX_SAMPLED: usize = 16;

/// What shows that the plans have nothing to do with each other, if anything does.
pub(crate) fn why_another_root(versions: [&Provenance<'_>; 2]) -> Option<&'static str> {
    let plans = versions.map(Provenance::plan);
    let [earlier, later] = plans.map(existing_objects);
    if earlier.is_disjoint(&later) && has_other_blocks(plans) {
        return Some("is of another root module");
    }
    // A create shows no ID of its own, and has unknowns. Other changes speak for themselves.
    if !plans.iter().all(|plan| plan.has_unknowns()) {
        return None;
    }
    if let [Some(one), Some(other)] = versions.map(Provenance::workspace)
        && one != other
    {
        return Some("is of another workspace");
    }
    let mut shared: Vec<_> = earlier.intersection(&later).copied().collect();
    shared.sort_unstable();
    has_other_ids(plans, &shared).then_some("is of another state")
}

fn existing_objects(plan: &Plan) -> FxHashSet<&str> {
    let changes = plan.resource_changes.iter();
    let existing = changes.filter(|resource| !resource.change.is(Action::Create));
    let addresses =
        existing.map(|resource| resource.previous_address.as_ref().unwrap_or(&resource.address));
    addresses.map(Address::as_str).chain(plan.unchanged.iter().map(AsRef::as_ref)).collect()
}

/// Whether fewer than half of the blocks of the smaller root module are in the other one too.
fn has_other_blocks(plans: [&Plan; 2]) -> bool {
    fn blocks(root: &Module) -> FxHashSet<&String> {
        root.resources.iter().map(|block| &block.address).chain(root.calls.keys()).collect()
    }
    let [Some(earlier), Some(later)] = plans.map(|plan| plan.configuration.as_ref().map(blocks))
    else {
        return false;
    };
    2 * earlier.intersection(&later).count() < earlier.len().min(later.len())
}

/// As with staging and production, which have the same addresses and other objects.
fn has_other_ids(plans: [&Plan; 2], shared: &[&str]) -> bool {
    let managed = shared.iter().filter(|address| Address::lenient(address).mode() == Mode::Managed);
    let (mut same, mut other) = (0, 0);
    for address in managed.take(MAX_SAMPLED) {
        match plans.map(|plan| plan.prior_state.object(address)?.get("id").cloned()) {
            [Some(earlier), Some(later)] if earlier == later => same += 1,
            [Some(_), Some(_)] => other += 1,
            _ => {}
        }
    }
    other > same
}
