//! The `priors` command: the journal's core for agents and scripts.

mod inspect;
mod output;
mod verify;

use std::{fs, path::Path, process::ExitCode};

use anyhow::Context;
use clap::{Parser, Subcommand};

/// Checks and reads the files of Priors, the investment journal that remembers why.
///
/// Exits with 0 on success, 1 when input is refused and 2 on wrong usage.
#[derive(Parser)]
#[command(name = "priors", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object with the keys data, meta and next_actions
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Say what importing a file would find, and write nothing
    Inspect(inspect::Args),
    /// Check every signature and digest in a bundle, and say who signed what
    Verify(verify::Args),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let output = match &cli.command {
        Command::Inspect(args) => inspect::run(args),
        Command::Verify(args) => verify::run(args),
    };
    match output {
        Ok(output) => output.print(cli.json),
        Err(error) => {
            eprintln!("priors: {}", output::printable(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}

fn read_file(path: &Path) -> anyhow::Result<Vec<u8>> {
    let read = || {
        let size = usize::try_from(fs::metadata(path)?.len())?;
        priors_import::within_limit(size, priors_import::LARGEST_BUNDLE)?;
        anyhow::Ok(fs::read(path)?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}
