//! The last stage: findings are weighed and placed, and all becomes a report.

use std::cmp::Reverse;

use rayon::prelude::*;
use tfsift_plan::Address;

use crate::config::Config;
use crate::judge::Entry;
use crate::lint::{About, Finding};
use crate::redact::Locator;
use crate::redact::shown::{Shown, ShownEntry};
use crate::report::{self, Location, PlanReport, Related};
use crate::verdict::Severity;

/// Code scanning keeps no more related locations than this.
const MAX_RELATED: usize = 100;

/// The report on a plan.
pub(crate) fn plan(
    name: &str,
    shown: Shown,
    findings: Vec<Finding>,
    config: &Config,
    locator: Locator<'_>,
) -> PlanReport {
    let raised = findings.len();
    let standing = findings.into_iter().filter_map(|finding| {
        let severity = triage(&finding, config, locator)?;
        Some(placed(finding, severity, &shown, locator))
    });
    let findings = by_severity(standing.collect());
    let addresses: Vec<_> = shown.resources.par_iter().map(|entry| entry.address.clone()).collect();
    let entries = |entries: Vec<ShownEntry>| {
        entries.into_par_iter().map(|shown| entry(shown, &addresses)).collect()
    };
    PlanReport {
        path: name.to_owned(),
        resources: entries(shown.resources),
        outputs: entries(shown.outputs),
        drift: entries(shown.drift),
        access: shown.access.rows.into_iter().map(|row| row.reported).collect(),
        access_unread: shown.access.unread,
        ignored: raised - findings.len(),
        findings,
        incomplete: shown.status.is_errored || !shown.status.is_complete,
        ..PlanReport::default()
    }
}

/// The report on a log. `entries` are those that `shown` was made from.
pub(crate) fn log(
    name: &str,
    shown: Vec<ShownEntry>,
    entries: &[Entry<'_>],
    findings: Vec<Finding>,
    config: &Config,
) -> PlanReport {
    let raised = findings.len();
    let standing = findings.into_iter().filter_map(|finding| {
        let index = if let About::Resource(index) = finding.about { Some(index) } else { None };
        let severity = configured_severity(
            &finding,
            index.map(|index| entries[index].subject.name()),
            config,
        )?;
        // Standard input is no file to point into.
        let line = if name == "-" { None } else { finding.line };
        let location = line.map(|line| Location {
            file: name.to_owned(),
            line,
            column: 1,
            end_line: line,
            end_column: 1,
            ..Location::default()
        });
        let address = index.map(|index| shown[index].address.clone());
        Some(report::Finding { address, location, ..reported(finding, severity) })
    });
    let findings = by_severity(standing.collect());
    PlanReport {
        path: name.to_owned(),
        resources: shown.into_iter().map(|shown| entry(shown, &[])).collect(),
        ignored: raised - findings.len(),
        findings,
        ..PlanReport::default()
    }
}

/// A finding's severity after the user's configuration and comments; `None` if it is silenced.
pub(crate) fn triage(finding: &Finding, config: &Config, locator: Locator<'_>) -> Option<Severity> {
    let (check, entry) = (check_of(finding, locator), entry_of(finding, locator));
    let address = entry.and_then(|entry| entry.subject.address()).or(check.as_ref());
    if let Some(address) = address {
        let path = entry.map(|entry| locator.as_written(entry, &finding.path)).unwrap_or_default();
        if locator
            .judged
            .sources
            .ignores(address, &path)
            .any(|ignore| ignore.rule == finding.rule.name())
        {
            return None;
        }
    }
    let name = entry.map(|entry| entry.subject.name()).or(address.map(Address::as_str));
    configured_severity(finding, name, config)
}

fn configured_severity(
    finding: &Finding,
    address: Option<&str>,
    config: &Config,
) -> Option<Severity> {
    let rule = finding.rule.name();
    if config.ignores(rule, address, &finding.path) {
        return None;
    }
    config.severity(rule, if finding.is_minor { Severity::Note } else { finding.rule.severity() })
}

fn entry_of<'a>(finding: &Finding, locator: Locator<'a>) -> Option<&'a Entry<'a>> {
    match finding.about {
        About::Resource(index) => Some(&locator.judged.resources[index]),
        About::Drift(index) => Some(&locator.judged.drift[index]),
        About::Plan | About::Check(_) => None,
    }
}

fn check_of(finding: &Finding, locator: Locator<'_>) -> Option<Address> {
    let About::Check(index) = finding.about else { return None };
    Some(Address::lenient(&locator.judged.plan.failed_checks[index].address))
}

fn placed(
    finding: Finding,
    severity: Severity,
    shown: &Shown,
    locator: Locator<'_>,
) -> report::Finding {
    let address = match finding.about {
        About::Plan => None,
        About::Resource(index) => Some(shown.resources[index].address.clone()),
        About::Drift(index) => Some(shown.drift[index].address.clone()),
        About::Check(index) => Some(shown.status.failed_checks[index].address.clone()),
    };
    let location = match entry_of(&finding, locator) {
        _ if finding.location.is_some() => finding.location.clone(),
        Some(entry) => locator.entry(entry, &locator.as_written(entry, &finding.path)),
        None => locator.block(check_of(&finding, locator).as_ref()),
    };
    let related = finding.related.iter().take(MAX_RELATED).map(|&(index, role)| Related {
        address: shown.resources[index].address.clone(),
        role: role.to_owned(),
        location: locator.entry(&locator.judged.resources[index], &[]),
    });
    report::Finding { address, location, related: related.collect(), ..reported(finding, severity) }
}

fn reported(finding: Finding, severity: Severity) -> report::Finding {
    report::Finding {
        rule: finding.rule.name().to_owned(),
        severity,
        address: None,
        path: if finding.path.is_empty() { None } else { Some(finding.path.to_string()) },
        kind: finding.kind,
        message: finding.message,
        help: finding.help,
        code: finding.code,
        location: None,
        related: Vec::new(),
        baselined: false,
    }
}

fn by_severity(mut findings: Vec<report::Finding>) -> Vec<report::Finding> {
    findings.sort_by_key(|finding| Reverse(finding.severity));
    findings
}

/// `addresses` are those of all the resources, to which the entry refers by index.
fn entry(shown: ShownEntry, addresses: &[Address]) -> report::Entry {
    let named = |indexes: &[usize]| indexes.iter().map(|&index| addresses[index].clone()).collect();
    report::Entry {
        address: shown.address,
        deposed: shown.deposed,
        actions: shown.actions,
        reason: shown.reason,
        previous_address: shown.previous_address,
        imported: shown.imported,
        came_back: None,
        since: None,
        departure: None,
        expected: None,
        inexact: false,
        verdict: shown.verdict,
        caused_by: named(&shown.roots),
        via: if shown.via == shown.roots { Vec::new() } else { named(&shown.via) },
        sets_off: named(&shown.sets_off),
        object: shown.object.reported,
        differences: shown.differences.into_iter().map(|difference| difference.reported).collect(),
    }
}
