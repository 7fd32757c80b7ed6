//! `cargo xtask`: installs what is missing, then builds, serves or tests Priors.

mod bench;
mod checks;
mod serve;
mod shell;
mod site;
mod toolchain;
mod wasm;

use std::path::{Path, PathBuf};

use clap::Parser;

use crate::toolchain::Toolchain;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the app and serve it on this machine
    Serve {
        #[arg(long, default_value_t = 8080)]
        port: u16,
        /// Build quickly, without optimisation
        #[arg(long)]
        debug: bool,
    },
    /// Write the site to dist/
    Build {
        /// Build quickly, without optimisation
        #[arg(long)]
        debug: bool,
    },
    /// Run every check: formatting, lints, Rust tests and browser journeys
    Test,
    /// Measure the release build on a journal of twenty years, beside Dexie
    Bench {
        #[arg(long)]
        json: bool,
    },
}

fn main() -> anyhow::Result<()> {
    let task = Task::parse();
    std::env::set_current_dir(root())?;
    let toolchain = Toolchain::install()?;
    match task {
        Task::Serve { port, debug } => {
            site::build(&toolchain, debug).and_then(|()| serve::serve(port))
        }
        Task::Build { debug } => site::build(&toolchain, debug),
        Task::Test => checks::run_all(&toolchain),
        Task::Bench { json } => bench::measure(&toolchain, json),
    }
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}
