//! Whether a report's entry says enough to be compared with a later plan.

use tfsift_plan::{Action, Plan};

use super::setting::block;
use crate::compare::Subject;
use crate::diff::Hole;
use crate::judge::Entry;
use tfsift_rules::Format;

/// Whether another change could look just the same in a report, though nothing in it is masked.
pub(crate) fn is_inexact(plan: &Plan, entry: &Entry<'_>) -> bool {
    let runs_provisioner = match entry.subject {
        Subject::Planned(resource) if !resource.change.is(Action::Update) => {
            block(plan, resource).is_some_and(|block| !block.provisioners.is_empty())
        }
        _ => false,
    };
    // JSON and YAML with holes are both shown as their structure.
    let is_vague =
        |hole: &Hole| hole.hides_values() || matches!(hole.document, Some((Format::Yaml, _)));
    runs_provisioner || entry.context.is_shown_in_part || entry.context.holes.iter().any(is_vague)
}
