//! `[[expect]]` entries: changes that may pass `--fail-on change` and `--fail-on new`.

use std::sync::atomic::{AtomicBool, Ordering};

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use schemars::JsonSchema;
use serde::Deserialize;
use tfsift_plan::Step;
use tfsift_rules::{OneOrMany, Wildcard};

use super::ignore::{covers_path, matches};
use crate::report::IdleExpectation;

/// Lets the changes that match all of `address`, `action` and `path` pass.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Expect")]
pub(super) struct ExpectSpec {
    /// A resource address, `output.NAME`, or a list of them. `*` is any text.
    #[schemars(with = "OneOrMany<String>")]
    address: OneOrMany<Wildcard>,
    /// An action or a list of them. Without it, all but `delete`, `replace` and `forget`.
    action: Option<OneOrMany<Deed>>,
    /// An attribute path or a list of them, outside which nothing may change. `*` is any text.
    #[schemars(with = "Option<OneOrMany<String>>")]
    path: Option<OneOrMany<Wildcard>>,
    /// Why the changes are expected.
    reason: String,
    /// The last day on which they are, in UTC: `2027-03-31`.
    #[schemars(with = "Option<String>")]
    until: Option<toml::Value>,
}

/// Something that a change does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase", rename = "Action")]
pub(crate) enum Deed {
    Create,
    Update,
    Replace,
    #[serde(alias = "destroy")]
    Delete,
    Forget,
    Read,
    Move,
    Import,
    Invoke,
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "ExpectSpec")]
pub(super) struct Expectation {
    addresses: Vec<Wildcard>,
    deeds: Option<Vec<Deed>>,
    paths: Option<Vec<Wildcard>>,
    pub(super) reason: String,
    /// Its last day, if that has passed.
    expired: Option<Date>,
    is_met: AtomicBool,
}

impl TryFrom<ExpectSpec> for Expectation {
    type Error = String;

    fn try_from(spec: ExpectSpec) -> Result<Self, String> {
        if spec.reason.trim().is_empty() {
            return Err("`reason` is empty; say why these changes are expected".to_owned());
        }
        let last_day = spec.until.as_ref().map(day).transpose()?;
        let today = TimeZone::UTC.to_datetime(Timestamp::now()).date();
        Ok(Self {
            addresses: spec.address.0,
            deeds: spec.action.map(|list| list.0),
            paths: spec.path.map(|list| list.0),
            reason: spec.reason,
            expired: last_day.filter(|&last_day| last_day < today),
            is_met: AtomicBool::new(false),
        })
    }
}

/// A TOML date, or the same in quotes.
fn day(value: &toml::Value) -> Result<Date, String> {
    let text = match value {
        toml::Value::Datetime(date) => date.to_string(),
        other => other.as_str().unwrap_or_default().to_owned(),
    };
    text.parse().map_err(|_| "`until` is not a day; write it as in `until = 2027-03-31`".to_owned())
}

impl Expectation {
    /// Whether it is in force, and about a change that does all of `deeds` at `address`.
    pub(super) fn is_about(&self, address: &str, deeds: &[Deed]) -> bool {
        self.expired.is_none()
            && matches(&self.addresses, address)
            && deeds.iter().all(|&deed| self.allows(deed))
    }

    fn allows(&self, deed: Deed) -> bool {
        match (&self.deeds, deed) {
            // A plan spells a replacement as these two.
            (Some(named), Deed::Replace) if named.contains(&Deed::Delete) => {
                named.contains(&Deed::Create) || named.contains(&deed)
            }
            (Some(named), _) => named.contains(&deed),
            (None, Deed::Delete | Deed::Replace | Deed::Forget) => false,
            (None, _) => deed == Deed::Update || self.paths.is_none(),
        }
    }

    /// The empty path stands for the whole change.
    pub(super) fn covers(&self, path: &[Step]) -> bool {
        let is_covered = self.paths.as_ref().is_none_or(|patterns| covers_path(patterns, path));
        self.is_met.fetch_or(is_covered, Ordering::Relaxed);
        is_covered
    }

    /// What to tell the user once the run is over.
    pub(super) fn if_idle(&self, file: &str, line: usize) -> Option<IdleExpectation> {
        if self.is_met.load(Ordering::Relaxed) {
            return None;
        }
        Some(IdleExpectation {
            file: file.to_owned(),
            line,
            reason: self.reason.clone(),
            expired: self.expired.map(|day| day.to_string()),
        })
    }
}
