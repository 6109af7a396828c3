//! How the provider's names answer to those of the API and of Pulumi.

use std::collections::BTreeMap;

/// Endings that one side often has and the other lacks, or spells differently.
const FILLERS: [&str; 6] =
    ["destinationconfiguration", "configuration", "config", "specification", "options", "settings"];

pub(super) fn folded(name: &str) -> String {
    name.replace(['_', '-'], "").to_ascii_lowercase()
}

/// The entry for an argument. A block is often named for one element: `rule` for `Rules`.
pub(super) fn find<'a, T>(
    entries: &'a BTreeMap<String, T>,
    name: &str,
) -> Option<(&'a str, &'a T)> {
    let name = folded(name);
    let plural =
        name.strip_suffix('y').map_or_else(|| format!("{name}s"), |stem| format!("{stem}ies"));
    [name, plural].iter().find_map(|wanted| {
        let (found, entry) = entries.iter().find(|(other, _)| is_folded(other, wanted))?;
        Some((found.as_str(), entry))
    })
}

/// As [`find`], or else the only entry that differs by its ending: `vpc_config` for `VpcOptions`.
pub(super) fn find_block<'a, T>(
    entries: &'a BTreeMap<String, T>,
    name: &str,
) -> Option<(&'a str, &'a T)> {
    find(entries, name).or_else(|| {
        let mut alike = entries.iter().filter(|(other, _)| stem(other) == stem(name));
        let (Some((found, entry)), None) = (alike.next(), alike.next()) else { return None };
        Some((found.as_str(), entry))
    })
}

fn is_folded(name: &str, wanted: &str) -> bool {
    let letters = name.bytes().filter(|letter| *letter != b'_');
    letters.map(|letter| letter.to_ascii_lowercase()).eq(wanted.bytes())
}

fn stem(name: &str) -> String {
    let name = folded(name);
    FILLERS.iter().find_map(|filler| name.strip_suffix(filler)).unwrap_or(&name).to_owned()
}
