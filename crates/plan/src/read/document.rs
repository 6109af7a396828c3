//! The top level of a document: which key goes where, and whether it is a plan at all.

use std::collections::BTreeSet;
use std::io::Read;

use super::secrets::Secrets;
use super::state::Interner;
use super::window::Window;
use super::{Document, Options};
use crate::error::{Cause, Error};
use crate::json::Fault;
use crate::state::Packer;
use crate::{Data, FailedCheck, Map, Plan, Value, configuration};

/// A plan in the making. Its keys may come in any order.
pub(super) struct Draft {
    pub(super) plan: Plan,
    pub(super) secrets: Secrets,
    pub(super) interner: Interner,
    /// The objects of the prior state, if they may be needed.
    pub(super) state: Option<Packer>,
    /// The outputs that the state or the planned values call sensitive.
    pub(super) sensitive_outputs: BTreeSet<String>,
    format_version: String,
    variables: Map,
    /// Whether a key was found that only a plan has.
    is_plan: bool,
    /// What the other keys suggest that the document is.
    lookalike: Option<Lookalike>,
    has_other_keys: bool,
}

/// Later ones are the more telling: an encrypted file has the `serial` of a state.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lookalike {
    Report,
    State,
    Event,
    Encrypted,
    Bookmark,
}

/// Reads the document at the cursor.
pub(super) fn read(window: &mut Window<impl Read>, options: Options) -> Result<Document, Error> {
    let start = window.offset();
    let mut draft = Draft {
        plan: Plan::default(),
        format_version: String::new(),
        secrets: Secrets::new(options.search),
        interner: Interner::default(),
        state: None,
        sensitive_outputs: BTreeSet::new(),
        variables: Map::new(),
        is_plan: false,
        lookalike: None,
        has_other_keys: false,
    };
    // The text is wanted if this turns out to be a report, which has none of the large keys.
    window.hold();
    window.members(|window, key| {
        let is_large = matches!(
            key,
            "planned_values" | "resource_changes" | "resource_drift" | "prior_state" | "values"
        );
        if is_large && !options.keep_text {
            window.release();
        }
        draft.member(window, key)
    })?;
    let text = window.release();

    let version = draft.format_version.as_str();
    let cause = match (draft.lookalike, text) {
        _ if draft.is_plan && version.is_empty() => Cause::OtherJson(start, "`format_version`"),
        _ if draft.is_plan => {
            if options.keep_text {
                draft.plan.text = text.map(str::to_owned);
            }
            return Ok(Document::Plan(Box::new(draft.finish())));
        }
        (Some(Lookalike::Report), Some(text)) if version == "1" => {
            return Ok(Document::Report(text.to_owned()));
        }
        (Some(Lookalike::Event), _) => Cause::EventStream,
        (Some(Lookalike::Encrypted), _) => Cause::Encrypted,
        (Some(Lookalike::Bookmark), _) => Cause::Bookmark,
        (Some(Lookalike::State), _) => Cause::State,
        // An empty state is nothing but its version.
        _ if !version.is_empty() && !draft.has_other_keys => Cause::State,
        _ => Cause::OtherJson(start, "`planned_values` and `resource_changes`"),
    };
    Err(cause.into())
}

impl Draft {
    fn member(&mut self, window: &mut Window<impl Read>, key: &str) -> Result<(), Error> {
        self.has_other_keys |= !matches!(key, "format_version" | "terraform_version");
        if matches!(key, "planned_values" | "resource_changes") {
            self.is_plan |= window.peek()? != b'n';
        }
        match key {
            "format_version" => self.format_version = format_version(window)?,
            "terraform_version" => {
                self.plan.terraform_version = window.value()?.as_str().map(str::to_owned);
            }
            "timestamp" => self.plan.timestamp = window.value()?.as_str().map(str::to_owned),
            "errored" => self.plan.errored = flag(window)?.unwrap_or_default(),
            "complete" => self.plan.complete = flag(window)?,
            "variables" => self.variables = configuration::members(window.value()?),
            "planned_values" => self.planned_values(window)?,
            "prior_state" => self.prior_state(window)?,
            "configuration" => self.configuration(window)?,
            "resource_changes" => window.elements(|window| self.resource_change(window))?,
            "resource_drift" => window.elements(|window| self.drift(window))?,
            "deferred_changes" => window.elements(|window| self.deferred_change(window))?,
            "output_changes" => window.members(|window, name| self.output_change(window, name))?,
            "action_invocations" => window.elements(|window| self.invocation(window, false))?,
            "deferred_action_invocations" => {
                window.elements(|window| self.invocation(window, true))?;
            }
            "relevant_attributes" => window.elements(|window| {
                let entry = window.value()?;
                let path = entry.get("attribute").map(super::digest::path).unwrap_or_default();
                let resource = entry.get("resource").and_then(Value::as_str);
                self.plan.relevant_attributes.extend(resource.map(|name| (name.to_owned(), path)));
                Ok(())
            })?,
            "checks" => window.elements(|window| {
                self.plan.failed_checks.extend(failures(&window.value()?));
                Ok(())
            })?,
            _ => {
                self.lookalike = lookalike(key).max(self.lookalike);
                window.skip()?;
            }
        }
        Ok(())
    }

    /// Joins what different keys say about secrets.
    fn finish(mut self) -> Plan {
        let root = self.plan.configuration.as_ref();
        for (name, variable) in &self.variables {
            let declared = root.and_then(|root| root.variables.get(name));
            let value = variable.get("value").unwrap_or(variable);
            self.plan.variables.insert(name.clone(), value.clone());
            self.secrets.add_variable(name, value, declared.is_some_and(|block| block.sensitive));
        }
        if self.secrets.lacks_marks {
            self.mark_sensitive_outputs();
        }
        let (secrets, secret_origins) = self.secrets.into_ranked().unzip();
        let prior_state = self.state.map(Packer::finish).unwrap_or_default();
        Plan { prior_state, secrets, secret_origins, ..self.plan }
    }

    /// Before 0.15 a change does not say that its output is sensitive.
    fn mark_sensitive_outputs(&mut self) {
        let root = self.plan.configuration.as_ref();
        for output in &mut self.plan.output_changes {
            let declared = root.and_then(|root| root.outputs.get(&output.name));
            if declared.is_some_and(|block| block.sensitive)
                || self.sensitive_outputs.contains(&output.name)
            {
                output.change.before.sensitive = Some("true".into());
                output.change.after.sensitive = Some("true".into());
                let sides = output.change.values();
                self.secrets.add(&sides.before);
                self.secrets.add(&sides.after);
            }
        }
    }
}

fn lookalike(key: &str) -> Option<Lookalike> {
    match key {
        "plans" => Some(Lookalike::Report),
        "values" | "lineage" | "serial" => Some(Lookalike::State),
        "@level" | "@message" => Some(Lookalike::Event),
        "encrypted_data" => Some(Lookalike::Encrypted),
        "remote_plan_format" => Some(Lookalike::Bookmark),
        _ => None,
    }
}

/// A minor version only adds keys, so any is accepted.
fn format_version(window: &mut Window<impl Read>) -> Result<String, Error> {
    let value = window.value()?;
    let version = value.scalar_text().unwrap_or_default();
    let is_number = |part: &str| part.parse::<u8>().is_ok();
    let is_version = version.len() <= 8 && version.split('.').all(is_number);
    match version.split('.').next() {
        Some("0" | "1") if is_version => Ok(version.to_owned()),
        _ if is_version => Err(Cause::UnsupportedVersion(Some(version.to_owned())).into()),
        // Any other text may be anything, and is not quoted.
        _ => Err(Cause::UnsupportedVersion(None).into()),
    }
}

fn flag(window: &mut Window<impl Read>) -> Result<Option<bool>, Error> {
    match window.value()?.data {
        Data::Bool(flag) => Ok(Some(flag)),
        Data::Null => Ok(None),
        _ => Err(window.fail(Fault::Expected("true or false"))),
    }
}

/// The failed instances of one entry of `checks`, or the entry itself if it lists none.
fn failures(check: &Value) -> Vec<FailedCheck> {
    fn failure(object: &Value) -> Option<FailedCheck> {
        if !matches!(object.get("status")?.as_str()?, "fail" | "error") {
            return None;
        }
        let problems = object.get("problems").into_iter().flat_map(Value::children);
        Some(FailedCheck {
            address: object.get("address")?.get("to_display")?.as_str()?.to_owned(),
            messages: problems
                .filter_map(|problem| problem.get("message")?.as_str())
                .map(Into::into)
                .collect(),
        })
    }
    let instances = check.get("instances").into_iter().flat_map(Value::children);
    let failed: Vec<_> = instances.filter_map(failure).collect();
    if failed.is_empty() { failure(check).into_iter().collect() } else { failed }
}
