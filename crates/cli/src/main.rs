//! The `priors` command: the journal's core for agents and scripts.

mod compare;
mod input;
mod inspect;
mod outcome;
mod output;
mod overlap;
mod verify;

use std::process::ExitCode;

use chrono::Local;
use clap::{Parser, Subcommand};
use priors_core::{Journal, Moment, View};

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
    /// Say what changed between two positions files of one account, and what can be said of the return
    Compare(compare::Args),
    /// Say how far two funds hold the same securities
    Overlap(overlap::Args),
    /// Say how a call on one day did against a benchmark
    Outcome(outcome::Args),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let output = match &cli.command {
        Command::Inspect(args) => inspect::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Overlap(args) => overlap::run(args),
        Command::Outcome(args) => outcome::run(args),
    };
    match output {
        Ok(output) => output.print(cli.json),
        Err(error) => {
            eprintln!("priors: {}", output::printable(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}

/// Asks about files alone, with no journal behind them.
fn without_journal<T>(ask: impl FnOnce(&View) -> T) -> T {
    ask(&View::credulous(&Journal::default(), Moment::Present(Local::now().fixed_offset())))
}
