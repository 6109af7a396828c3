//! The `tfsift` command: flags, files, the network and the exit code. The libraries do the work.

mod args;
mod commands;
mod dependents;
mod emit;
mod error;
mod files;
mod gate;
mod github;
mod ignores;
mod input;
mod memory;
mod output;
mod plans;
mod repository;
mod roots;
mod settings;
mod trace;

use std::process::ExitCode;

use crate::commands::Cli;
use crate::gate::Outcome;

/// Comparing builds and drops millions of small nodes on several threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let cli = match Cli::read() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => {
            output::refuse(&error);
            return Outcome::Broken.into();
        }
        Err(help) => help.exit(),
    };
    if cli.verbose {
        trace::start();
    }
    // A small plan takes less time than handing it to another thread. Should this fail, rayon's
    // default pool does the same work.
    let _ = rayon::ThreadPoolBuilder::new().use_current_thread().build_global();
    let outcome = commands::run(cli).unwrap_or_else(|error| {
        output::complain(&error);
        Outcome::Broken
    });
    outcome.into()
}
