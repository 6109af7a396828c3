//! The access table, masked.

use std::cmp::Reverse;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use tfsift_plan::Step;
use tfsift_rules::access::Kind;

use super::Redactor;
use super::shown::{ShownAccess, ShownAccessRow};
use super::veil::is_cut_up;
use crate::access::{self, HOLE, Row, Term, Word};
use crate::judge::Judged;
use crate::report::{Access, AccessKind, Placeholder};

const UNCHANGED: &str = "(unchanged)";

impl Redactor<'_> {
    pub(super) fn access(self, judged: &Judged<'_>) -> ShownAccess {
        let (rows, unread) = access::changes(judged, &|text| is_cut_up(self.secrets, text));
        let mut rows: Vec<_> =
            rows.into_par_iter().map(|row| self.access_row(&row, judged)).collect();
        let mut seen = FxHashSet::default();
        let are_new: Vec<_> = rows.iter().map(|row| seen.insert(&row.reported)).collect();
        let mut are_new = are_new.into_iter();
        rows.retain(|_| are_new.next() == Some(true));

        // A resource's rows stay together, where its most important one belongs.
        let weight =
            |row: &ShownAccessRow| u8::from(row.reported.public) + u8::from(row.reported.widens);
        let mut heaviest = vec![0; if rows.is_empty() { 0 } else { judged.resources.len() }];
        for row in &rows {
            heaviest[row.resource] = weight(row).max(heaviest[row.resource]);
        }
        rows.sort_by_key(|row| {
            (Reverse(heaviest[row.resource]), row.resource, Reverse(weight(row)))
        });
        ShownAccess { rows, unread: unread.into_iter().collect() }
    }

    fn access_row(self, row: &Row, judged: &Judged<'_>) -> ShownAccessRow {
        let grant = &row.grant;
        let hidden = if row.hides_no_change { UNCHANGED } else { Placeholder::Hidden.as_str() };
        let [who, what, on] = grant.terms.each_ref().map(|terms| self.terms(terms.iter(), hidden));
        let conditions =
            self.terms(grant.conditions.iter().map(|condition| &condition.whole), hidden);
        let is_network = matches!(grant.kind, Kind::Inbound | Kind::Outbound);
        let reported = Access {
            address: self.subject(judged.resources[grant.resource].subject),
            kind: if is_network { AccessKind::Network } else { AccessKind::Permission },
            change: row.change,
            widens: row.widens,
            public: row.is_public,
            who,
            what,
            on,
            condition: if conditions.is_empty() { None } else { Some(conditions.join(" and ")) },
            deny: grant.is_deny,
            name: grant.name.as_ref().map(|name| self.term(name, hidden)),
            unproven: row.is_unproven,
            forecast: grant.is_forecast,
        };
        let path = Vec::from_iter(grant.attribute.clone().map(Step::Key));
        ShownAccessRow { resource: grant.resource, path: self.path(&path), reported }
    }

    /// Each text once, so that placeholders do not count the secrets.
    fn terms<'t>(self, terms: impl Iterator<Item = &'t Term>, hidden: &str) -> Vec<String> {
        let mut texts: Vec<_> = terms.map(|term| self.term(term, hidden)).collect();
        texts.retain(|text| !text.is_empty());
        texts.sort();
        texts.dedup();
        texts
    }

    /// `hidden` stands for what Terraform leaves out.
    fn term(self, term: &Term, hidden: &str) -> String {
        let word = |word: &Word| match word {
            Word::Text(text) => with_brackets(&self.text(text)),
            Word::Secret => Placeholder::Sensitive.as_str().to_owned(),
            Word::Hidden => hidden.to_owned(),
        };
        term.words.iter().map(word).collect()
    }
}

/// A hole reads `(aws_kms_key.main.arn)`.
fn with_brackets(text: &str) -> String {
    let brackets = ["", "("].into_iter().chain([")", "("].into_iter().cycle());
    brackets.zip(text.split(HOLE)).flat_map(|(bracket, part)| [bracket, part]).collect()
}
