//! Every check, the quickest first.

use std::{env, path::PathBuf};

use crate::{
    shell::{command, output, run},
    site,
    toolchain::{TARGET, Toolchain},
};

pub fn run_all(toolchain: &Toolchain) -> anyhow::Result<()> {
    if ["cargo fmt --version", "cargo clippy --version"]
        .iter()
        .any(|line| output(&mut command(line)).is_none())
    {
        run(&mut command("rustup component add rustfmt clippy"))?;
    }
    run(&mut command("cargo fmt --all --check"))?;
    run(&mut command("npm ci --no-audit --no-fund"))?;
    run(&mut command("npm run lint"))?;
    // These use the machine's own Rust, with which the command line must build.
    let native = "--locked --workspace --exclude priors-app";
    run(&mut command(&format!("cargo clippy {native} --all-targets -- --deny warnings")))?;
    run(&mut command(&format!("cargo test {native}")))?;
    let clippy = format!(
        "cargo clippy --locked --all-targets --package priors-app --target {TARGET} -- --deny warnings"
    );
    run(&mut toolchain.command(&clippy))?;

    site::build(toolchain, false)?;
    run(command("npx playwright test").envs(chromium()?.map(|path| ("CHROMIUM", path))))
}

/// The browser to test in. With none named, Playwright uses its own.
fn chromium() -> anyhow::Result<Option<PathBuf>> {
    let on_path =
        || ["chromium", "chromium-browser"].into_iter().find_map(|name| which::which(name).ok());
    if let Some(path) = env::var_os("CHROMIUM").map(PathBuf::from).or_else(on_path) {
        return Ok(Some(path));
    }
    if output(&mut command("id -u")).as_deref() == Some("0") && which::which("apt-get").is_ok() {
        run(&mut command("apt-get update --quiet"))?;
        let mut install = command(
            "apt-get install --quiet --yes --no-install-recommends chromium fonts-liberation",
        );
        run(install.env("DEBIAN_FRONTEND", "noninteractive"))?;
        return Ok(on_path());
    }
    run(&mut command("npx playwright install chromium"))?;
    Ok(None)
}
