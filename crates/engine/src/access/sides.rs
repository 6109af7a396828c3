//! The two sides of a change, made ready to read: noise undone, secrets marked and unknowns named.

use tfsift_plan::{Argument, Data, Map, ResourceChange, Sides, Step, Value};
use tfsift_rules::Cursor;
use tfsift_rules::access::{Grantor, NAMING_ATTRIBUTES};

use super::term::HOLE;
use crate::ceiling::Printed;
use crate::compare::is_written;
use crate::diff::{Difference, Written};
use crate::judge::{Entry, Judged};
use crate::prepare::Prepared;
use crate::secrets::is_public_by_nature;

/// The attributes that some grantor reads.
pub(super) struct Readable {
    /// Before and after. A side that the change lacks is null.
    pub(super) sides: [Value; 2],
    /// The attributes that differ.
    pub(super) changed: Vec<String>,
    /// Those whose new value is a forecast.
    pub(super) forecast: Vec<String>,
    pub(super) visible: Visible,
}

/// The strings of a change that lie below the ceiling.
pub(super) enum Visible {
    /// Terraform prints a create or a delete whole.
    All,
    /// Of any other change it prints what differs, and these IDs and names.
    Some(Printed, Vec<String>),
}

impl Visible {
    pub(super) fn contains(&self, text: &str) -> bool {
        match self {
            Self::All => true,
            Self::Some(printed, names) => {
                printed.contains(text) || names.iter().any(|name| name.contains(text))
            }
        }
    }
}

/// One change, and the grantors of its type.
#[derive(Clone, Copy)]
pub(super) struct Change<'a> {
    pub(super) judged: &'a Judged<'a>,
    pub(super) entry: &'a Entry<'a>,
    pub(super) resource: &'a ResourceChange,
    pub(super) grantors: &'a [Grantor],
}

impl Change<'_> {
    pub(super) fn readable(self) -> Readable {
        // The entry's own survey also counts a forecast that is marked for want of its code.
        let Prepared { sides: planned, facts, survey } =
            Prepared::resource(self.resource, self.judged.knowledge);
        let Sides { before, after, .. } = &planned;
        let (mut printed, mut sides) = (Printed::default(), [Map::new(), Map::new()]);
        let (mut changed, mut forecast) = (Vec::new(), Vec::new());

        let only_before = before.members().filter(|(name, _)| after.get(name).is_none());
        let names = after.members().chain(only_before).map(|(name, _)| name);
        for name in names.filter(|name| *name == "name" || self.any(Grantor::reads, name)) {
            let [old, new] = self.versions(name, &planned);
            if old != new {
                changed.push(name.clone());
            }
            if self.forecast(name) == Some(&new)
                && after.get(name) != Some(&new)
                && !self.any(Grantor::is_known_by, name)
            {
                forecast.push(name.clone());
            }
            if survey.has_both_sides {
                printed.add_attribute(name, &planned, &facts);
                // A forecast may be shown, although Terraform has none.
                if let Some(unknown) = after.get(name).filter(|value| value.any(&Value::is_unknown))
                {
                    add_forecast(&mut printed, unknown, &new);
                }
            }
            // A mark on any part, on either side, covers the attribute: even its shape may tell.
            let is_secret = survey.holds_secret(name) || new.has_mark();
            for (side, value) in sides.iter_mut().zip([old, new]) {
                side.insert(name.clone(), if is_secret { value.marked() } else { value });
            }
        }

        // Terraform prints these even where they do not change.
        let labels = ["id", "name"].into_iter().filter(|name| !survey.holds_secret(name));
        let labels = labels.filter_map(|name| Some(before.get(name)?.as_str()?.to_owned()));
        let visible = if survey.has_both_sides {
            Visible::Some(printed, labels.collect())
        } else {
            Visible::All
        };
        let [old, new] = sides;
        let side = |members, planned: &Value| {
            if planned.is_null() { Value::NULL } else { Data::Map(members).into() }
        };
        Readable { sides: [side(old, before), side(new, after)], changed, forecast, visible }
    }

    pub(super) fn any(self, test: fn(&Grantor, &str) -> bool, attribute: &str) -> bool {
        self.grantors.iter().any(|grantor| test(grantor, attribute))
    }

    fn forecast(&self, attribute: &str) -> Option<&Value> {
        let mut forecasts = self.entry.context.access_forecasts.iter();
        forecasts.find(|forecast| forecast.attribute == attribute).map(|forecast| &forecast.value)
    }

    /// The old value of an attribute, and the new one as far as it can be told.
    fn versions(self, name: &str, planned: &Sides) -> [Value; 2] {
        let [mut old, new] = [&planned.before, &planned.after]
            .map(|side| side.get(name).cloned().unwrap_or_default());
        let differences = self.entry.differences.iter();
        let mut differences =
            differences.filter(|difference| difference.attribute() == Some(name)).peekable();
        // A replacement's new `id` is no difference, yet it is not the old one.
        let is_compared =
            differences.peek().is_some() || (self.entry.survey.has_both_sides && !new.is_unknown());
        if is_compared && differences.all(Difference::is_noise) {
            return [old.clone(), old];
        }
        if new.is_unknown() && self.entry.survey.holds_secret(name) {
            old.sensitive |= old.as_str().is_some_and(|text| !is_public_by_nature(text));
        }
        // Of a partly known value, the plan's own part can be read where the forecast's cannot.
        if let Some(forecast) = self.forecast(name)
            && (new.is_unknown() || !forecast.has_mark())
        {
            return [old, forecast.clone()];
        }
        if !new.is_unknown() {
            return [old, new];
        }
        let (Judged { plan, sources, .. }, address) = (self.judged, &self.resource.address);
        match is_written(plan, sources, address, &planned.after, &[Step::Key(name.to_owned())]) {
            Written::Yes => [old, referenced(self.judged, self.resource, name).unwrap_or(new)],
            _ if self.any(Grantor::is_known_by, name) => [old, hole(&format!("{address}.{name}"))],
            Written::Unseen if !self.any(Grantor::is_named_by_rest, name) => [old, new],
            // The provider reads back what other resources grant, and those speak for themselves.
            _ => [Value::NULL, Value::NULL],
        }
    }
}

/// Adds the parts of `forecast` that stand in for the unknowns of `planned`.
fn add_forecast(printed: &mut Printed, planned: &Value, forecast: &Value) {
    let (mut known, mut all) = (Printed::default(), Vec::new());
    known.add_change(&Value::NULL, planned, &Cursor::default());
    leaves(forecast, &mut all);
    for leaf in
        all.into_iter().filter(|leaf| !leaf.as_str().is_some_and(|text| known.contains(text)))
    {
        printed.add_change(&Value::NULL, leaf, &Cursor::default());
    }
}

fn leaves<'v>(value: &'v Value, found: &mut Vec<&'v Value>) {
    if value.sensitive || value.as_str().is_some() {
        return found.push(value);
    }
    value.children().for_each(|child| leaves(child, found));
}

fn hole(name: &str) -> Value {
    format!("{HOLE}{name}{HOLE}").as_str().into()
}

/// A hole named for the one attribute of another resource that an argument refers to.
fn referenced(judged: &Judged<'_>, resource: &ResourceChange, name: &str) -> Option<Value> {
    let block = judged.plan.configuration.as_ref()?.resource(&resource.address)?;
    let Argument::Expression(expression) = block.arguments.get(name)? else { return None };
    // The plan lists `aws_iam_policy.read.arn`, and then `aws_iam_policy.read`.
    let (first, others) = expression.references().split_first()?;
    let (_, attribute) = first.rsplit_once('.')?;
    let is_of_resource = first.split('.').next().is_some_and(|root| root.contains('_'));
    if !is_of_resource
        || !NAMING_ATTRIBUTES.contains(&attribute)
        || others.iter().any(|other| !first.starts_with(other))
    {
        return None;
    }
    Some(match resource.address.module_address() {
        "" => hole(first),
        module => hole(&format!("{module}.{first}")),
    })
}
