//! Builds the release site and two journals, and measures them in Chromium and on the command line.

use std::fs;

use crate::{
    browsers, python,
    shell::{command, prepare, run},
    site::{self, Profile},
    toolchain::Toolchain,
};

const EXAMPLE: &str = "cargo run --locked --profile quick --package priors-core --example";
const SHAPES: &str = "target/bench/shapes.json";
/// At 100 records a week.
const WEEKS: [usize; 2] = [100, 1000];

pub fn measure(toolchain: &Toolchain, json: bool) -> anyhow::Result<()> {
    prepare(&mut command("npm ci --no-audit --no-fund"))?;
    site::build(toolchain, Profile::Release)?;
    run(&mut command("cargo build --locked --release --package priors-cli"))?;
    python::run_all(&["pip install --quiet beancount==3.2.3"])?;
    fs::create_dir_all("target/bench")?;
    let yesterday = chrono::Utc::now().date_naive() - chrono::Days::new(1);
    let journals = WEEKS.map(|weeks| format!("target/bench/{weeks}-weeks.json"));
    for (weeks, journal) in WEEKS.iter().zip(&journals) {
        let write = format!("{EXAMPLE} large_journal -- {weeks} {yesterday}");
        run(command(&write).stdout(fs::File::create(journal)?))?;
    }
    run(command(&format!("{EXAMPLE} awkward_shapes")).stdout(fs::File::create(SHAPES)?))?;
    let mut bench = command("npx tsx tests/bench/bench.ts");
    run(bench
        .args(journals)
        .arg(SHAPES)
        .args(json.then_some("--json"))
        .envs(browsers::install_for_benchmark()?))
}
