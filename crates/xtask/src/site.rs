//! Building and serving the site, which Trunk does as `Trunk.toml` says.

use std::process::Command;

use crate::{
    browsers,
    shell::{command, prepare, run},
    toolchain::Toolchain,
    tools,
};

/// A site that is being served has a folder of its own, so that `dist/` is always fit to publish.
const SERVED: &str = "target/served";

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Debug,
    Release,
}

/// Trunk runs with the machine's own path, since its hook starts this program again.
fn trunk(toolchain: &Toolchain, task: &str, profile: Profile) -> anyhow::Result<Command> {
    let mut trunk = Command::new(tools::trunk(toolchain)?);
    trunk.args(["--skip-version-check", task]);
    // The convention lets it have any value, and Trunk takes only `true` and `false`.
    if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        trunk.env("NO_COLOR", "true");
    }
    if profile == Profile::Release {
        trunk.arg("--release");
    }
    Ok(trunk)
}

pub fn build(toolchain: &Toolchain, profile: Profile) -> anyhow::Result<()> {
    prepare(&mut trunk(toolchain, "build", profile)?)?;
    eprintln!("The site is in dist/.");
    Ok(())
}

/// A release build is served as users get it, with its policy and its offline cache.
pub fn serve(toolchain: &Toolchain, profile: Profile, port: u16) -> anyhow::Result<()> {
    let mut serve = trunk(toolchain, "serve", profile)?;
    serve.args(["--dist", SERVED, "--port", &port.to_string()]);
    if profile == Profile::Release {
        serve.arg("--no-autoreload");
    }
    std::fs::create_dir_all(SERVED)?;
    eprintln!("Once it is built, Priors is at http://localhost:{port}/ (Ctrl-C stops it)");
    run(&mut serve)
}

pub fn screenshots(toolchain: &Toolchain) -> anyhow::Result<()> {
    run(&mut command("npm ci --no-audit --no-fund"))?;
    build(toolchain, Profile::Release)?;
    run(command("npx tsx tests/screenshots.ts").envs(browsers::install_for_benchmark()?))
}
