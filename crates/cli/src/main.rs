//! The `priors` command: the journal's core for agents and scripts.

mod compare;
mod config;
mod folder;
mod init;
mod input;
mod inspect;
mod mcp;
mod operations;
mod outcome;
mod output;
mod overlap;
mod verify;

use std::{path::PathBuf, process::ExitCode};

use anyhow::Context;
use clap::{CommandFactory, Parser, Subcommand};
use priors_core::{Journal, Moment, View, sketch::Sketch};
use serde_json::json;

use crate::{
    folder::Folder,
    operations::{Operation, write},
    output::Output,
};

/// Read and write a Priors investment journal, or check a file without one
#[derive(Parser)]
#[command(
    name = "priors",
    version,
    after_help = "A review: priors init --owner DID, then briefing, context, add, finalize and \
                  export.\n`priors skill` walks through it.\nAn encrypted backup is opened with \
                  the passphrase in PRIORS_PASSPHRASE."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object, {"data", "meta", "next_actions"}
    #[arg(long, global = true)]
    json: bool,
    /// The journal's folder [default: priors/journal in the platform's data folder]
    #[arg(long, global = true, value_name = "DIR", env = "PRIORS_JOURNAL")]
    journal: Option<PathBuf>,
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
    /// Make a journal folder and this agent's key, and pin the journal's owner
    Init(init::Args),
    #[command(flatten)]
    Journal(operations::Command),
    /// Write one record: a thesis, hypothesis, evidence, score, decision, finding and so on
    Add(Box<write::Add>),
    /// Add a report, with its method document if it has one
    Report(write::Report),
    /// Serve the journal's operations as MCP tools, over standard input and output
    Mcp,
    /// Print the JSON Schema of a bundle
    Schema {
        /// That of the records which `priors write` takes, instead
        #[arg(long)]
        write: bool,
    },
    /// Print the guide that walks an agent through a review
    Skill,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    run(Cli::parse()).unwrap_or_else(|error| {
        eprintln!("priors: {}", output::printable(&format!("{error:#}")));
        ExitCode::FAILURE
    })
}

fn run(Cli { command, json, journal }: Cli) -> anyhow::Result<ExitCode> {
    let path = || {
        journal
            .clone()
            .or_else(|| Some(dirs::data_dir()?.join("priors/journal")))
            .context("this account has no data folder; name the journal with --journal")
    };
    let text = |text: &str| Output {
        data: json!({ "text": text }),
        lines: vec![text.trim_end().into()],
        ..Output::default()
    };
    let output = match command {
        Command::Inspect(args) => inspect::run(&args)?,
        Command::Verify(args) => verify::run(&args)?,
        Command::Compare(args) => compare::run(&args)?,
        Command::Overlap(args) => overlap::run(&args)?,
        Command::Outcome(args) => outcome::run(&args)?,
        Command::Init(args) => init::run(&args, &path()?)?,
        Command::Journal(operation) => return operate(operation, &path()?, json),
        Command::Add(operation) => return operate(*operation, &path()?, json),
        Command::Report(operation) => return operate(operation, &path()?, json),
        Command::Mcp => return mcp::serve(path()?).map(|()| ExitCode::SUCCESS),
        Command::Schema { write } => {
            let data = if write {
                schemars::schema_for!(Vec<Sketch>).to_value()
            } else {
                serde_json::from_str(include_str!("../bundle.schema.json"))?
            };
            Output { lines: vec![format!("{data:#}")], data, ..Output::default() }
        }
        Command::Skill => text(include_str!("../SKILL.md")),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "priors", &mut script);
            text(&String::from_utf8(script)?)
        }
    };
    Ok(output.print(json, &[]))
}

fn operate(
    operation: impl Operation,
    path: &std::path::Path,
    json: bool,
) -> anyhow::Result<ExitCode> {
    let mut folder = Folder::open(path)?;
    Ok(operation.run(&mut folder)?.print(json, &folder.skipped))
}

/// Asks about files alone, with no journal behind them.
fn without_journal<T>(ask: impl FnOnce(&View) -> T) -> T {
    ask(&View::credulous(&Journal::default(), Moment::Present(folder::now())))
}
