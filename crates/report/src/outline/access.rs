//! The access table: rows that instances share are told once.

use rustc_hash::FxHashMap;
use tfsift_engine::Severity;
use tfsift_engine::report::{
    Access, AccessChange, Finding, PlanReport, UnreadAccess, UnreadReason,
};

pub(crate) struct AccessTable<'r> {
    /// Most important first, with those of one resource together.
    pub(crate) lines: Vec<AccessLine<'r>>,
    unread: &'r [UnreadAccess],
}

pub(crate) struct AccessLine<'r> {
    pub(crate) row: &'r Access,
    /// How many further instances of the resource have the same row.
    pub(crate) others: usize,
}

impl<'r> AccessTable<'r> {
    pub(super) fn of(plan: &'r PlanReport) -> Self {
        let mut lines: Vec<AccessLine<'_>> = Vec::new();
        let mut positions = FxHashMap::default();
        for row in &plan.access {
            let line = AccessLine { row, others: 0 };
            let cells = (&row.who, &row.what, &row.on, &row.condition, &row.name);
            let likeness = (row.address.block(), row.change, row.deny, line.remarks(), cells);
            let position = *positions.entry(likeness).or_insert(lines.len());
            match lines.get_mut(position) {
                Some(first) => first.others += 1,
                None => lines.push(line),
            }
        }
        Self { lines, unread: &plan.access_unread }
    }

    /// Whether a finding only repeats the table.
    pub(super) fn tells(finding: &Finding) -> bool {
        finding.rule == "access-widened" && finding.severity == Severity::Note
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.lines.is_empty() && self.unread.is_empty()
    }

    /// The sentence that keeps a short table from passing for the whole.
    pub(crate) fn unread_note(&self) -> Option<String> {
        let phrase = |alike: &[UnreadAccess]| {
            let types: Vec<_> = alike.iter().map(|unread| unread.resource_type.as_str()).collect();
            let why = match alike[0].reason {
                UnreadReason::Unknown => "known after apply",
                UnreadReason::Assumed => "no code, so only the document that it refers to",
                UnreadReason::Sensitive => "sensitive",
                UnreadReason::Malformed => "malformed",
                UnreadReason::Unsupported => "not supported",
            };
            format!("{} ({why})", types.join(", "))
        };
        let by_reason = self.unread.chunk_by(|one, next| one.reason == next.reason);
        let phrases: Vec<_> = by_reason.map(phrase).collect();
        if phrases.is_empty() {
            return None;
        }
        Some(format!("Not read for access: {}.", phrases.join("; ")))
    }
}

impl AccessLine<'_> {
    pub(crate) fn sign(&self) -> &'static str {
        match self.row.change {
            AccessChange::Added => "+",
            AccessChange::Removed => "-",
        }
    }

    pub(crate) fn effect(&self) -> &'static str {
        if self.row.deny { "deny" } else { "allow" }
    }

    /// What the sign and the effect do not say by themselves.
    pub(crate) fn remarks(&self) -> Vec<&'static str> {
        let Access { change, widens, public, deny, unproven, forecast, .. } = *self.row;
        let remarks = [
            (public, "public"),
            (widens && deny && !public, "widens"),
            (!widens && !deny && change == AccessChange::Added, "allowed before"),
            (unproven, "unproven"),
            (forecast, "forecast"),
        ];
        remarks.into_iter().filter(|(holds, _)| *holds).map(|(_, remark)| remark).collect()
    }

    /// The resource that grants it.
    pub(crate) fn source(&self) -> String {
        match self.others {
            0 => self.row.address.to_string(),
            others => format!("{} ×{}", self.row.address.block(), others + 1),
        }
    }
}
