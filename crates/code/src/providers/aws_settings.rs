//! The region, partition and account that the AWS provider works in.

use std::collections::BTreeSet;

use super::arguments::{blocks, member};
use super::settings::{
    as_before, filled_in, lookups, reads, reported, setting, text, unanimous, witnesses,
};
use super::{Peer, Subject};
use crate::value::Value;

/// The positions of the fields in `arn:partition:service:region:account:resource`.
const PARTITION: usize = 1;
const REGION: usize = 3;
const ACCOUNT: usize = 4;

/// The provider's arguments that say whose credentials it has.
const CREDENTIALS: [&str; 5] = [
    "access_key",
    "profile",
    "shared_config_files",
    "shared_credentials_file",
    "shared_credentials_files",
];

/// The subject's own region, which it may set since version 6, or else the provider's.
pub(super) fn region(subject: &dyn Subject) -> Option<Value> {
    if let Some(planned) = text(&subject.sides().after, "region") {
        return Some(planned.into());
    }
    let own = subject.written("region");
    if !own.is_null() {
        return own.as_str().is_some().then_some(own);
    }
    setting(subject, "region", &|| shown_region(subject))
}

fn shown_region(subject: &dyn Subject) -> Option<String> {
    let reads = reads(subject, "aws_region");
    let plain = reads
        .iter()
        .filter(|read| !["region", "name", "endpoint"].iter().any(|name| read.sets(name)));
    unanimous(plain.filter_map(|read| text(read.refreshed, "id")))
        .or_else(|| filled_in(subject, "region"))
        .or_else(|| {
            // An object that has no region of its own is only found in the provider's.
            let regions = |mut objects: Vec<Peer<'_>>| -> Vec<String> {
                objects.retain(|object| object.planned.get("region").is_none());
                in_arns(&objects, REGION).into_iter().map(str::to_owned).collect()
            };
            let [old] = <[String; 1]>::try_from(regions(witnesses(subject))).ok()?;
            regions(lookups(subject, "arn")).iter().all(|found| *found == old).then_some(old)
        })
}

pub(super) fn partition(subject: &dyn Subject) -> Option<Value> {
    if let Some(region) = region(subject) {
        let partition = partition_of(region.as_str()?)?;
        return Some(partition.into());
    }
    subject.provider_argument("region").is_null().then_some(())?;
    match shown_in_arns(subject, "partitions", PARTITION).as_elements()? {
        [only] => Some(only.clone()),
        _ => None,
    }
}

/// Regions outside these three partitions have other forms, such as `us-iso-east-1`.
fn partition_of(region: &str) -> Option<&'static str> {
    match region.split('-').collect::<Vec<_>>()[..] {
        ["us", "gov", _, _] => Some("aws-us-gov"),
        ["cn", _, _] => Some("aws-cn"),
        ["us" | "eu" | "ap" | "sa" | "ca" | "me" | "af" | "il" | "mx", _, _] => Some("aws"),
        _ => None,
    }
}

pub(super) fn dns_suffix(subject: &dyn Subject) -> Option<Value> {
    match partition(subject)?.as_str()? {
        "aws" | "aws-us-gov" => Some("amazonaws.com".into()),
        "aws-cn" => Some("amazonaws.com.cn".into()),
        _ => None,
    }
}

pub(super) fn account(subject: &dyn Subject) -> Option<Value> {
    // The last role in a chain is the one that the provider acts as.
    for name in ["assume_role", "assume_role_with_web_identity"] {
        let roles = subject.provider_argument(name);
        for role in blocks(&roles)?.iter().rev() {
            let arn = member(role, "role_arn");
            if !arn.is_blank()? {
                let account = Value::from(field(arn.as_str()?, ACCOUNT)?);
                return Some(account.marked(roles.contains_sensitive()));
            }
        }
    }
    let allowed = subject.provider_argument("allowed_account_ids");
    if let Some([only]) = allowed.as_elements()
        && only.as_str().is_some()
    {
        return Some(only.clone().marked(allowed.is_sensitive()));
    }
    // The apply will have other credentials than those that the plan was made with.
    if CREDENTIALS.iter().any(|name| !subject.provider_argument(name).is_known()) {
        return None;
    }
    let caller = subject.once_per_provider("caller", &|| {
        reported(subject, "aws_caller_identity", "account_id").map_or_else(Value::null, Value::from)
    });
    if !caller.is_null() {
        return Some(caller);
    }
    account_of_objects(subject).filter(|account| !is_contradicted(subject, account))
}

/// Whether the provider's block rules `account` out, or all that the plan looked up lies elsewhere.
fn is_contradicted(subject: &dyn Subject, account: &Value) -> bool {
    // `None` for a list that is empty or not known.
    let is_among = |list: Value| {
        let accounts = list.as_elements().filter(|accounts| !accounts.is_empty())?;
        Some(accounts.iter().any(|one| one.as_str() == account.as_str()))
    };
    let looked_up = subject.once_per_provider("looked-up accounts", &|| {
        Value::tuple(in_arns(&lookups(subject, "arn"), ACCOUNT).into_iter().map(Value::from))
    });
    is_among(looked_up) == Some(false)
        || is_among(subject.provider_argument("allowed_account_ids")) == Some(false)
        || is_among(subject.provider_argument("forbidden_account_ids")) == Some(true)
}

/// The account in which the provider's credentials found the objects of the last apply.
fn account_of_objects(subject: &dyn Subject) -> Option<Value> {
    let shown = shown_in_arns(subject, "accounts", ACCOUNT);
    let last = as_before(subject, "account_id");
    match shown.as_elements()? {
        [] => last,
        [only] => Some(only.clone()),
        // Some were shared by another account.
        several => last.filter(|last| several.iter().any(|one| one.as_str() == last.as_str())),
    }
}

/// The distinct texts at one position in the ARNs of the refreshed resources.
fn shown_in_arns(subject: &dyn Subject, name: &'static str, position: usize) -> Value {
    subject.once_per_provider(name, &|| {
        Value::tuple(in_arns(&witnesses(subject), position).into_iter().map(Value::from))
    })
}

fn in_arns<'a>(objects: &[Peer<'a>], position: usize) -> BTreeSet<&'a str> {
    objects.iter().filter_map(|object| field(text(object.refreshed, "arn")?, position)).collect()
}

fn field(arn: &str, position: usize) -> Option<&str> {
    let text = arn.split(':').nth(position).filter(|_| arn.starts_with("arn:"))?;
    let is_account = text.len() == 12 && text.bytes().all(|byte| byte.is_ascii_digit());
    (!text.is_empty() && (is_account || position != ACCOUNT)).then_some(text)
}
