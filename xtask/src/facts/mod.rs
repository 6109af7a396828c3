//! Audits of the curated facts, as the rules crate was built with them.

#![expect(clippy::print_stdout, clippy::print_stderr, reason = "the output is for a terminal")]

mod examples;
mod fact;
mod fitting;
mod known;
mod overlap;
mod pairs;
mod scaffold;
mod schema;
mod verify;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use serde_json::Value as Json;
use tfsift_rules::UserFact;

use self::fact::Fact;

#[derive(clap::Subcommand)]
pub(crate) enum Task {
    /// Refuse repeats, conflicts, stray keys and vague sources, and try each fact on a pair and a twin
    Check {
        /// Rewrite xtask/unpaired.txt, the facts for which no pair can be generated
        #[arg(long)]
        accept: bool,
    },
    /// Hold types and paths against providers' schemas
    Verify {
        /// A folder of what `terraform providers schema -json` prints, as *.json
        schemas: PathBuf,
        /// Rewrite xtask/unlisted.txt, the places that none of the schemas has
        #[arg(long)]
        accept: bool,
    },
    /// Print the curated fact that has this id, and its file
    Show { id: String },
}

pub(crate) fn run(task: &Task) -> Result<()> {
    let facts = fact::all()?;
    let faults = match task {
        Task::Check { accept } => {
            let mut faults: Vec<_> = facts.iter().flat_map(faults_of_form).collect();
            faults.extend(overlap::faults(&facts));
            faults.extend(pairs::faults(&facts, *accept)?);
            faults
        }
        Task::Verify { schemas, accept } => verify::faults(&facts, schemas, *accept)?,
        Task::Show { id } => return show(&facts, id),
    };
    for fault in &faults {
        println!("{fault}");
    }
    ensure!(faults.is_empty(), "{} faults; xtask/README.md says how to mend each", faults.len());
    Ok(())
}

fn show(facts: &[Fact], id: &str) -> Result<()> {
    let Some(fact) = facts.iter().find(|fact| fact.id == id) else {
        bail!("no curated fact has the id {id}; look in rules/generated for its type and path");
    };
    println!("{}", fact.file);
    for (resource_type, path) in &fact.places {
        println!("  {resource_type} {path}");
    }
    println!("{:#}", fact.keys);
    Ok(())
}

/// Stray or missing keys, and sources that nobody could look up.
fn faults_of_form(fact: &Fact) -> Vec<String> {
    let mut written = fact.keys.clone();
    written["type"] = "any".into();
    if let Some((_, path)) = fact.places.first().filter(|(_, path)| !path.is_empty()) {
        written["path"] = path.as_str().into();
    }
    let mut faults = match serde_json::from_str::<UserFact>(&written.to_string()) {
        Ok(parsed) => parsed.warnings().collect(),
        Err(error) => vec![error.to_string()],
    };
    for text in fact::listed(&fact.keys["source"]).iter().filter_map(Json::as_str) {
        if !text.starts_with("https://") || text.contains(' ') {
            faults.push(format!("the source `{text}` is neither a URL nor a table"));
        }
    }
    faults.iter().map(|fault| format!("{fact}: {fault}")).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_stray_key_and_a_vague_source_are_faults() {
        let count = |keys| faults_of_form(&Fact::example("a", keys)).len();
        assert_eq!(count(json!({"is": "json", "source": "https://example.com/a"})), 0);
        assert_eq!(count(json!({"is": "json", "source": {"schema": "a/b", "version": "1"}})), 0);
        assert_eq!(count(json!({"is": "json", "source": {"schema": "a/b"}})), 1);
        assert_eq!(count(json!({"is": "json", "source": "the documentation"})), 1);
        assert_eq!(count(json!({"is": "unordered", "key": "name"})), 1);
    }
}
