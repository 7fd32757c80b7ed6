//! The Python of the example, and of the peers that Priors is checked and measured against.

use crate::shell::{command, install_packages, output, prepare};

/// Runs each of these modules, with its arguments, in the virtual environment `target/python`.
pub fn run_all(tools: &[&str]) -> anyhow::Result<()> {
    if output(&mut command("python3 -m ensurepip --version")).is_none() {
        install_packages("python3-venv")?;
    }
    prepare(&mut command("python3 -m venv target/python"))?;
    let python =
        if cfg!(windows) { "target/python/Scripts/python" } else { "target/python/bin/python" };
    tools.iter().try_for_each(|tool| prepare(&mut command(&format!("{python} -m {tool}"))))
}
