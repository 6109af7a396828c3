//! Facts from the Go source of a provider.

mod argument;
mod attribute;
mod code;
mod derive;
mod model;
mod requests;
mod resources;
mod responses;
mod reviewed;
#[cfg(test)]
mod tests;
mod unsent;

use std::fs;

use anyhow::{Context, Result, ensure};

pub(crate) use self::argument::Argument;
pub(crate) use self::attribute::{Role, Shape};
use self::code::Code;
use self::derive::Deriver;
use self::reviewed::Reviews;
use crate::go::{Evaluator, Program};
use crate::repository::{File, Repository};
use crate::table::{Output, Table, generated_folder};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The repository on GitHub, such as hashicorp/terraform-provider-google
    name: String,
    #[command(flatten)]
    repository: Repository,
    #[command(flatten)]
    output: Output,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let (_, provider) = args
        .name
        .split_once("/terraform-provider-")
        .context("the name must have the form OWNER/terraform-provider-NAME")?;
    let source = Source::read(&args.repository)?;
    // Most providers have no table of their schema.
    let schema = fs::read_to_string(generated_folder().join(format!("schemas/{provider}.tsv")));
    let reviews = Reviews::parse(include_str!("../../reviewed.toml"), provider)?;
    let table = table(provider, &source, &schema.unwrap_or_default(), &reviews)?;
    let address = args.repository.address(&args.name)?;
    // `aws.tsv` is the table of botocore's models.
    let name = if provider == "aws" { "aws-source" } else { provider };
    args.output.write(name, &table.text(&address, args.repository.rev()))
}

/// The Go files of a provider.
pub(crate) struct Source {
    /// The path in `go.mod`.
    pub(crate) module: String,
    pub(crate) files: Vec<File>,
}

impl Source {
    pub(crate) fn read(repository: &Repository) -> Result<Self> {
        let manifest = repository.files(|path| path == "go.mod")?;
        let mut lines = manifest.iter().flat_map(|file| file.text.lines());
        let module = lines.find_map(|line| line.strip_prefix("module "));
        let module = module.context("no go.mod lies at the top of this repository")?.to_owned();
        Ok(Self { module, files: repository.files(is_source)? })
    }

    /// Shows `visit` each resource type with its arguments.
    pub(crate) fn for_each_resource(
        &self,
        provider: &str,
        mut visit: impl FnMut(&str, &[Argument<'_>]),
    ) -> Result<()> {
        let program = Program::new(&self.module, &self.files);
        let evaluator = Evaluator::new(&program, &resources::is_registry);
        let resources = resources::find(provider, &program, evaluator);
        ensure!(!resources.is_empty(), "found no resource whose name starts with {provider}_");
        for (name, resource) in &resources {
            let code = Code::new(&program, resource.file);
            visit(name, &Argument::all(&resource.attributes, &code));
        }
        Ok(())
    }
}

/// Of vendored code only the constants are read, since defaults are often named by them.
fn is_source(path: &str) -> bool {
    if path.starts_with("vendor/") {
        return path.ends_with("/constants.go");
    }
    path.strip_suffix(".go").is_some_and(|stem| !stem.ends_with("_test"))
}

fn table(provider: &str, source: &Source, schema: &str, reviews: &Reviews) -> Result<Table> {
    let mut table = Table::default();
    source.for_each_resource(provider, |resource_type, arguments| {
        let has_schema = schema.contains(&format!("\n{resource_type}\t"));
        let deriver = Deriver { resource_type, reviews, has_schema };
        for argument in arguments {
            deriver.add(&mut table, argument);
        }
    })?;
    Ok(table)
}
