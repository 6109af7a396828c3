//! A provider's settings. One that its block leaves to the environment may show in its objects.

use std::collections::BTreeSet;

use tfsift_plan::{self as plan, Action, Address, Mode, ResourceChange, Sides};

use super::{Peer, Subject};
use crate::value::{Hole, Value};

/// An argument of the provider's block, or else what `shown` finds in the plan.
///
/// There is no result if the argument is not known, since it may then differ from what is shown.
pub(super) fn setting(
    subject: &dyn Subject,
    argument: &'static str,
    shown: &dyn Fn() -> Option<String>,
) -> Option<Value> {
    let given = subject.provider_argument(argument);
    let value = if given.is_blank()? {
        subject.once_per_provider(argument, &|| shown().map_or_else(Value::null, Value::from))
    } else {
        given
    };
    value.as_str().is_some().then_some(value)
}

/// The value of a setting, or a hole for it.
pub(super) fn or_hole(value: Option<Value>, name: &str) -> Value {
    value.unwrap_or_else(|| Hole::unique(&format!("the provider's {name}")).word().into())
}

/// The one text that all the witnesses give.
pub(super) fn unanimous<'a>(witnesses: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let mut texts: BTreeSet<_> = witnesses.into_iter().collect();
    if texts.len() == 1 { texts.pop_first().map(str::to_owned) } else { None }
}

/// The attribute `name` of an object, if it is a text that may be shown.
pub(super) fn text<'a>(object: &'a plan::Value, name: &str) -> Option<&'a str> {
    let attribute = object.get(name).filter(|attribute| !attribute.sensitive)?;
    attribute.as_str().filter(|text| !text.is_empty() && !object.sensitive)
}

/// The resources whose old values show where the provider works.
///
/// There are none if the refresh lost an object, or found one under another ARN. That is how other
/// credentials look, and what it still found may be open to every account.
pub(super) fn witnesses(subject: &dyn Subject) -> Vec<Peer<'_>> {
    let is_astray = |drift: &ResourceChange| {
        let Sides { before, after, .. } = drift.change.values();
        let old_arn = text(&before, "arn");
        drift.change.is(Action::Delete) || (old_arn.is_some() && old_arn != text(&after, "arn"))
    };
    let has_lost_its_way = subject.once_per_provider("astray", &|| {
        let mut drift = subject.drift().iter();
        drift.any(|drift| drift.provider == subject.change().provider && is_astray(drift)).into()
    });
    if has_lost_its_way.as_bool() == Some(false) { resources(subject) } else { Vec::new() }
}

fn resources(subject: &dyn Subject) -> Vec<Peer<'_>> {
    subject.peers(&|address| address.mode() == Mode::Managed)
}

/// The data sources that the plan has read, and that found their attribute `name` by themselves.
pub(super) fn lookups<'a>(subject: &'a dyn Subject, name: &str) -> Vec<Peer<'a>> {
    let mut reads = subject.peers(&|address| address.mode() == Mode::Data);
    reads.retain(|read| !read.sets(name));
    reads
}

/// The data sources of one type that were read while the plan was made.
pub(super) fn reads<'a>(subject: &'a dyn Subject, source: &str) -> Vec<Peer<'a>> {
    subject.peers(&|address: &Address| {
        address.mode() == Mode::Data && address.resource_type() == source
    })
}

/// What those data sources report as `name`.
pub(super) fn reported(subject: &dyn Subject, source: &str, name: &str) -> Option<String> {
    unanimous(reads(subject, source).iter().filter_map(|read| text(read.refreshed, name)))
}

/// What the provider plans as `name` for the resources that do not set it.
pub(super) fn filled_in(subject: &dyn Subject, name: &str) -> Option<String> {
    let resources = resources(subject);
    let unset = resources.iter().filter(|resource| !resource.sets(name));
    unanimous(unset.filter_map(|resource| text(resource.planned, name)))
}

/// What a read last reported as `name`, if it has the same provider and that still reaches an object
/// of the last apply.
pub(super) fn as_before(subject: &dyn Subject, name: &str) -> Option<Value> {
    if subject.change().address.mode() != Mode::Data || subject.has_moved_provider() {
        return None;
    }
    let is_reached = subject.once_per_provider("an old object", &|| {
        witnesses(subject).iter().any(|resource| !resource.refreshed.is_null()).into()
    });
    let old = text(&subject.sides().before, name)?;
    is_reached.as_bool()?.then(|| old.into())
}

pub(super) fn azure_subscription(subject: &dyn Subject) -> Option<Value> {
    setting(subject, "subscription_id", &|| {
        reported(subject, "azurerm_client_config", "subscription_id").or_else(|| {
            // A resource is read in the subscription that its ID names, and a lookup in the provider's.
            let (resources, lookups) = (witnesses(subject), lookups(subject, "id"));
            let old = unanimous(resources.iter().filter_map(subscription_of))?;
            lookups.iter().filter_map(subscription_of).all(|found| found == old).then_some(old)
        })
    })
}

fn subscription_of<'a>(object: &Peer<'a>) -> Option<&'a str> {
    text(object.refreshed, "id")?.strip_prefix("/subscriptions/")?.split('/').next()
}

pub(super) fn azure_tenant(subject: &dyn Subject) -> Option<Value> {
    if subject.provider_argument("tenant_id").is_blank()? {
        let shown = || reported(subject, "azurerm_client_config", "tenant_id");
        // A subscription belongs to one tenant, so the old tenant holds while the subscription does.
        return setting(subject, "tenant_id", &shown).or_else(|| {
            let old = as_before(subject, "subscription_id")?;
            let stays = azure_subscription(subject)?.same_content(&old)?;
            as_before(subject, "tenant_id").filter(|_| stays)
        });
    }
    setting(subject, "tenant_id", &|| None)
}

/// The `project`, `region` or `zone` of Google's provider.
pub(super) fn google(subject: &dyn Subject, name: &'static str) -> Option<Value> {
    setting(subject, name, &|| reported(subject, "google_client_config", name))
}
