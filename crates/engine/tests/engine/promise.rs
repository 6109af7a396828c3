//! A real change is never called noise.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rayon::prelude::*;
use serde_json::{Value as Json, json};
use tfsift_engine::Verdict;

use crate::cases::Case;
use crate::common::{BUILTIN, Change, knowing, lint, plan_of, repository, verdict_on};
use crate::mutants::{Mutant, mutants};

/// The mutants of the change's `after` that are still noise, as the edits that made them.
fn survivors(change: &Change) -> Vec<String> {
    let mutants = mutants(&change.0["change"]["after"], "");
    // One plan for them all, since most of the cost of a small plan is fixed.
    let instance = |(index, mutant): (usize, &Mutant)| {
        let mut instance = change.clone().with("after", mutant.value.clone());
        instance.0["address"] =
            format!("{}[{index}]", change.0["address"].as_str().unwrap()).into();
        instance
    };
    let instances: Vec<_> = mutants.iter().enumerate().map(instance).collect();
    let entries = lint(&BUILTIN, &plan_of(&instances)).resources;
    assert_eq!(entries.len(), mutants.len());
    let noise =
        mutants.into_iter().zip(entries).filter(|(_, entry)| entry.verdict == Verdict::Noise);
    noise.map(|(mutant, _)| mutant.edit).collect()
}

#[test]
fn no_one_leaf_of_any_noise_case_can_change_unseen() {
    const LIST: &str = "testdata/cases/harmless-edits.txt";
    let cases = Case::all();
    let noise = cases.par_iter().filter(|case| case.text("truth") == "noise");
    let cases_by_edit: BTreeMap<_, _> = noise
        .flat_map_iter(|case| {
            survivors(&case.change()).into_iter().map(|edit| (edit, case.text("id")))
        })
        .collect();
    let list = fs::read_to_string(repository().join(LIST)).unwrap();
    let lines = list.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let harmless: BTreeSet<_> = lines.collect();

    let unseen = cases_by_edit.iter().filter(|(edit, _)| !harmless.contains(edit.as_str()));
    let unseen: Vec<_> = unseen.map(|(edit, case)| format!("{edit}  (in {case})")).collect();
    assert!(
        unseen.is_empty(),
        "These edits are still noise. Narrow the fact, or if it is right, add them to {LIST}:\n{}",
        unseen.join("\n")
    );
    let stale: Vec<_> =
        harmless.iter().filter(|edit| !cases_by_edit.contains_key(**edit)).collect();
    assert!(stale.is_empty(), "remove from {LIST}: {stale:#?}");
}

/// Two orders of one list.
fn shuffled(
    elements: impl Strategy<Value = Json>,
    most: usize,
) -> impl Strategy<Value = (Json, Json)> {
    both_orders(elements.prop_map(|element| (element.clone(), element)), most)
}

/// Two orders of one list, whose elements each come in two spellings.
fn both_orders(
    pairs: impl Strategy<Value = (Json, Json)>,
    most: usize,
) -> impl Strategy<Value = (Json, Json)> {
    prop::collection::vec(pairs, 1..most).prop_flat_map(|pairs| {
        let (before, after): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        (Just(Json::from(before)), Just(after).prop_shuffle().prop_map(Json::from))
    })
}

/// Few letters, so that elements often repeat or differ only slightly.
fn words(pattern: &'static str) -> impl Strategy<Value = Json> {
    pattern.prop_map(Json::from)
}

pub(crate) fn policies() -> impl Strategy<Value = Change> {
    let lists = (
        shuffled(words("s3:(Get|Put)[AB]"), 4),
        shuffled(words("arn:aws:iam::111122223333:role/[ab]"), 4),
    );
    let statement = (lists, words("Allow|Deny")).prop_map(|((actions, roles), effect)| {
        let statement = |actions, roles| {
            json!({"Effect": effect, "Action": actions, "Principal": {"AWS": roles}, "Resource": "*"})
        };
        (statement(actions.0, roles.0), statement(actions.1, roles.1))
    });
    both_orders(statement, 5).prop_map(|(before, after)| {
        let policy = |statements| json!({"Version": "2012-10-17", "Statement": statements});
        let (before, after) = (format!("{:#}", policy(before)), policy(after).to_string());
        Change::new("aws_s3_bucket_policy", json!({"policy": before}), json!({"policy": after}))
    })
}

pub(crate) fn security_groups() -> impl Strategy<Value = Change> {
    let rule = (shuffled(words("10\\.[12]\\.0\\.0/(16|24)"), 4), 1..4).prop_map(|(ranges, port)| {
        let rule = |ranges, unset| json!({"cidr_blocks": ranges, "from_port": port, "description": unset});
        (rule(ranges.0, json!("")), rule(ranges.1, Json::Null))
    });
    both_orders(rule, 6).prop_map(|(before, after)| {
        Change::new("aws_security_group", json!({"ingress": before}), json!({"ingress": after}))
    })
}

pub(crate) fn any_value() -> impl Strategy<Value = Json> {
    let leaves = json!([
        null, false, true, 0, 1, "", "0", "1", "1.0", "a", "A", "[]", "{}", "{ }", "[1, 2]",
        "[2,1]"
    ]);
    prop::sample::select(leaves.as_array().unwrap().clone()).prop_recursive(3, 12, 3, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Json::from),
            prop::collection::vec(("[ab]", inner), 0..3).prop_map(Json::from_iter),
        ]
    })
}

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(0x5eed),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_shuffle_that_facts_allow_is_noise_until_one_leaf_changes(
        change in prop_oneof![policies(), security_groups()],
    ) {
        prop_assert_eq!(change.verdict(&BUILTIN), Verdict::Noise);
        prop_assert_eq!(survivors(&change), [""; 0]);
    }
}

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn with_no_fact_nothing_is_noise(before in any_value(), after in any_value()) {
        prop_assert_ne!(verdict_on(&BUILTIN, &before, &after), Verdict::Noise);
    }

    /// A difference that went unrecorded would let the noise beside it speak for the whole entry.
    #[test]
    fn noise_elsewhere_hides_no_difference(before in any_value(), after in any_value()) {
        prop_assume!(before != after);
        let linter = knowing(&["path = 'set', is = 'unordered'"]);
        let change = Change::new("t_x", json!({"a": before, "set": [1, 2]}), json!({"a": after, "set": [2, 1]}));
        prop_assert_ne!(change.verdict(&linter), Verdict::Noise);
    }
}
