//! One statement or rule: some parties may, or may not, do some things to some objects.

use std::sync::Arc;

use tfsift_rules::access::{CONFINING_KEYS, CONFINING_OPERATORS, Kind};

use super::term::{Term, Word, distinct, holds, is_subset, is_vast_range};

#[derive(Clone, Default)]
pub(crate) struct Grant {
    /// The index of the change that it belongs to.
    pub(crate) resource: usize,
    /// The top-level attribute that holds it, if a single one does.
    pub(crate) attribute: Option<String>,
    pub(crate) name: Option<Term>,
    pub(crate) kind: Kind,
    pub(crate) is_deny: bool,
    pub(crate) is_forecast: bool,
    /// The key of the object that it is attached to. Empty where `who` carries it.
    pub(super) scope: String,
    /// Who, what and on: each [`distinct`], and none empty. It grants every combination.
    pub(crate) terms: [Vec<Term>; 3],
    /// All of these must hold. They are sorted by key.
    pub(crate) conditions: Arc<[Condition]>,
}

/// A test of one key of the request, which any of the values passes.
pub(crate) struct Condition {
    /// Both in lower case. The operator is empty where an attribute implies it.
    operator: String,
    key: String,
    values: Vec<Term>,
    /// How the whole of it reads, and what tells it from another.
    pub(crate) whole: Term,
}

impl Grant {
    pub(super) fn who(&self) -> &[Term] {
        &self.terms[0]
    }

    pub(super) fn with_conditions(self, mut conditions: Vec<Condition>) -> Self {
        conditions.sort_by(|one, other| one.test().cmp(&other.test()));
        Self { conditions: conditions.into(), ..self }
    }

    /// Whether anybody at all gains by it if it allows, or by its loss if it denies.
    pub(super) fn concerns_the_public(&self) -> bool {
        match self.kind {
            Kind::Block | Kind::DefaultBlock => true,
            Kind::Outbound => false,
            // A denial to everyone, say of plain HTTP, lets nobody in by going away.
            Kind::Permission | Kind::Inbound => {
                !self.is_deny
                    && self.who().iter().any(Term::is_everyone)
                    && !self.conditions.iter().any(Condition::confines)
            }
        }
    }

    /// Whether `other` has each hidden value of its conditions, in a test of the same key.
    pub(super) fn hidden_conditions_are_in(&self, other: &Self) -> bool {
        self.conditions.iter().all(|condition| {
            let mut hidden = condition.values.iter().filter(|value| value.is_hidden());
            let found =
                other.conditions.binary_search_by(|held| held.test().cmp(&condition.test()));
            hidden.all(|value| found.is_ok_and(|at| holds(&other.conditions[at].values, value)))
        })
    }

    /// Whether each of its conditions has a counterpart in `other` for which `test` holds.
    pub(super) fn conditions_follow(
        &self,
        other: &Self,
        test: fn(&Condition, &Condition) -> bool,
    ) -> bool {
        let follows = |condition: &Condition| {
            let found =
                other.conditions.binary_search_by(|held| held.test().cmp(&condition.test()));
            found.is_ok_and(|position| test(condition, &other.conditions[position]))
        };
        self.conditions.len() <= other.conditions.len() && self.conditions.iter().all(follows)
    }
}

impl Condition {
    pub(super) fn new(operator: &str, key: &str, values: Vec<Term>) -> Self {
        let values = distinct(values);
        let label = format!("{operator} {key} = ");
        let mut whole = Term::listing(Term::fixed(label.trim_start()).in_lower_case(), &values);
        // Where Terraform prints none of the values, it leaves out the key as well.
        if values.iter().all(Term::is_hidden) {
            whole.words = vec![Word::Hidden];
        }
        // AWS documents the two as behaving identically.
        let operator = operator.to_lowercase().replace("arnequals", "arnlike");
        Self { operator, key: key.to_lowercase(), values, whole }
    }

    fn test(&self) -> (&str, &str) {
        (&self.operator, &self.key)
    }

    pub(super) fn has_values_of(&self, other: &Self) -> bool {
        self.values.len() == other.values.len() && is_subset(&self.values, &other.values)
    }

    pub(super) fn may_have_values_of(&self, other: &Self) -> bool {
        self.has_values_of(other) || self.whole.has_hole() || other.whole.has_hole()
    }

    /// Whether every request that passes `other`, a test of the same key, passes this too.
    pub(super) fn is_implied_by(&self, other: &Self) -> bool {
        // Under `StringNotEquals`, each further value shuts more out.
        if self.operator.contains("not") {
            is_subset(&self.values, &other.values)
        } else {
            is_subset(&other.values, &self.values)
        }
    }

    /// Whether it lets in only given accounts, organisations or networks.
    fn confines(&self) -> bool {
        let operator = self.operator.trim_start_matches("foranyvalue:");
        (operator.is_empty() || CONFINING_OPERATORS.contains(&operator))
            && CONFINING_KEYS.contains(&self.key.as_str())
            && self.values.iter().all(|value| value.is_secret() || has_fixed_owner(&value.key))
    }
}

/// `arn:aws:iam::111122223333:role/*` and `o-a1b2c3/*` have one. `vpc-*` has not.
fn has_fixed_owner(value: &str) -> bool {
    let owner = match value.splitn(6, ':').collect::<Vec<_>>()[..] {
        // A bucket's ARN has no account.
        ["arn", _, _, _, "", resource] => resource.split('/').next(),
        ["arn", _, _, _, account, _] => Some(account),
        ["arn", ..] => None,
        _ => value.split(['/', ':']).next(),
    };
    owner.is_some_and(|owner| !owner.contains(['*', '?', '$'])) && !is_vast_range(value)
}
