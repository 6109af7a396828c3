//! What code on the plugin framework does with the struct that holds a resource's values.
//!
//! ```go
//! type zoneModel struct {
//!     Note types.String `tfsdk:"note"`
//! }
//! ```

use crate::go::{Program, Unit};

/// How a field is read so that null and empty come out alike.
const BLIND_READS: [&str; 2] = [".ValueString()", ".Elements()"];

/// Whether the code reads the attribute `name`, and never in a way that tells null from empty.
pub(super) fn is_blind_to_null(program: &Program<'_>, main: &Unit<'_>, name: &str) -> bool {
    let text = &main.file.text;
    // Reflection and look-ups by path read a field without naming it.
    let other_ways = ["Expand(", "Marshal", "DeepEqual(", &format!("(\"{name}\")")];
    let tag = format!("`tfsdk:\"{name}\"");
    if !text.contains(&tag) || other_ways.iter().any(|way| text.contains(way)) {
        return false;
    }
    text.match_indices(&tag).all(|(start, _)| {
        let before = &text[..start];
        let field = first_word(before.rsplit('\n').next());
        let holder = first_word(before.rsplit("\ntype ").next());
        let package = program.units.iter().filter(|unit| unit.package == main.package);
        let users = package.filter(|unit| unit.file.text.contains(holder));
        let reads: Vec<_> = users.flat_map(|unit| reads(&unit.file.text, field)).collect();
        let is_blind = |rest: &&str| BLIND_READS.iter().any(|read| rest.starts_with(read));
        !reads.is_empty() && reads.iter().all(is_blind)
    })
}

/// What follows each `.field` that is read.
fn reads<'t>(text: &'t str, field: &str) -> Vec<&'t str> {
    let selector = format!(".{field}");
    // In `zone.Note = types.StringValue(answer.Note)` the second is a field of the API's answer.
    let stored = format!("{selector} = types.");
    let lines = text.lines().filter(|line| !line.contains(&stored));
    let rests = lines.flat_map(|line| line.split(&selector).skip(1));
    rests
        .filter(|rest| !rest.starts_with(char::is_alphanumeric) && !rest.starts_with(" = "))
        .collect()
}

fn first_word(text: Option<&str>) -> &str {
    text.and_then(|text| text.split_whitespace().next()).unwrap_or_default()
}
