//! Programs that a task needs, each installed into the user's cache when it is first wanted.

use std::{env::consts, fs, path::PathBuf};

use anyhow::{Context, ensure};

use crate::{
    shell::{command, prepare, stage},
    toolchain::{BINARYEN, Toolchain, cache, conda, conda_create},
};

const TRUNK: &str = "0.21.14";
const SEMVER_CHECKS: &str = "0.51.0";

/// Compiling Trunk takes minutes, so that is the last resort.
pub fn trunk(toolchain: &Toolchain) -> anyhow::Result<PathBuf> {
    if !toolchain.has("trunk", TRUNK) {
        stage("Installing Trunk", || {
            let ready_made = match conda() {
                Some(conda) => {
                    conda_create(conda, &format!("trunk={TRUNK}"), &cache()?.join("trunk"))
                }
                None => download_trunk(toolchain),
            };
            ready_made.or_else(|why| {
                eprintln!("Trunk will be compiled, because {why:#}.");
                cargo_install("trunk", TRUNK)
            })
        })?;
    }
    Ok(toolchain.find("trunk"))
}

/// From the releases of Trunk's own makers.
fn download_trunk(toolchain: &Toolchain) -> anyhow::Result<()> {
    let system = match consts::OS {
        "linux" => Some("unknown-linux-musl.tar.gz"),
        "macos" => Some("apple-darwin.tar.gz"),
        "windows" => Some("pc-windows-msvc.zip"),
        _ => None,
    };
    let name =
        format!("trunk-{}-{}", consts::ARCH, system.context("none is built for this system")?);
    let address = format!("https://github.com/trunk-rs/trunk/releases/download/v{TRUNK}/{name}");
    let folder = cache()?.join("tools/bin");
    fs::create_dir_all(&folder)?;
    let download = format!("curl --fail --location --connect-timeout 20 --remote-name {address}");
    prepare(command(&download).current_dir(&folder))?;
    prepare(command(&format!("tar -xf {name}")).current_dir(&folder))?;
    fs::remove_file(folder.join(name))?;
    ensure!(toolchain.has("trunk", TRUNK), "the one that was downloaded does not run");
    Ok(())
}

pub fn install_wasm_opt(toolchain: &Toolchain) -> anyhow::Result<()> {
    if toolchain.has("wasm-opt", BINARYEN) {
        return Ok(());
    }
    let mut install = command(&format!("npm install binaryen@{BINARYEN} --prefix"));
    stage("Installing wasm-opt", || prepare(install.arg(cache()?.join("tools"))))
}

pub fn semver_checks(toolchain: &Toolchain) -> anyhow::Result<PathBuf> {
    let name = "cargo-semver-checks";
    if !toolchain.has(name, SEMVER_CHECKS) {
        stage("Installing cargo-semver-checks", || cargo_install(name, SEMVER_CHECKS))?;
    }
    Ok(toolchain.find(name))
}

fn cargo_install(name: &str, version: &str) -> anyhow::Result<()> {
    let install =
        format!("cargo install {name} --version {version} --locked --debug --force --root");
    prepare(command(&install).arg(cache()?.join("tools")))
}
