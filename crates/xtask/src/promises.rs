//! A program that was written against the release must keep compiling.
//!
//! The release's own command line and app are two such programs. They are taken from git and
//! checked against the libraries as they are today.

use std::{fs, path::Path, process::Command};

use anyhow::ensure;

use crate::{
    shell::{command, output, run, stage},
    toolchain::{TARGET, Toolchain},
    tools,
};

const RELEASE: &str = "e621b28222258363560aae2862f9a24011a08e91";
const UNPACKED: &str = "target/released";
const LIBRARIES: [(&str, &str); 2] = [("priors-core", "core"), ("priors-import", "import")];

pub fn check_all(toolchain: &Toolchain) -> anyhow::Result<()> {
    stage("Released programs against today's libraries", || compile_released(toolchain))?;
    let mut semver = Command::new(tools::semver_checks(toolchain)?);
    semver.args(["semver-checks", "--baseline-rev", RELEASE, "--release-type", "minor"]);
    for (library, _) in LIBRARIES {
        semver.args(["--package", library]);
    }
    stage("cargo-semver-checks", || run(&mut semver))
}

pub fn compile_released(toolchain: &Toolchain) -> anyhow::Result<()> {
    if output(&mut command(&format!("git cat-file -e {RELEASE}"))).is_none() {
        eprintln!("SKIPPED: this copy's git history does not reach back to the release.");
        return Ok(());
    }
    unpack()?;
    // In the project's own folder of builds, where every dependency has been checked already.
    let check = "cargo check --quiet --all-targets --target-dir ..";
    run(command(&format!("{check} --package priors-cli")).current_dir(UNPACKED))?;
    let check_app = format!("{check} --package priors-app --target {TARGET}");
    run(toolchain.command(&check_app).current_dir(UNPACKED))
}

/// The release's two programs, in a workspace whose libraries are today's.
fn unpack() -> anyhow::Result<()> {
    let folder = Path::new(UNPACKED);
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder)?;
    let programs = "Cargo.toml build.rs src crates/cli";
    run(&mut command(&format!("git archive --output {UNPACKED}/source.tar {RELEASE} {programs}")))?;
    run(command("tar -xf source.tar").current_dir(folder))?;

    let mut manifest = fs::read_to_string(folder.join("Cargo.toml"))?;
    for (_, library) in LIBRARIES {
        let released = format!(r#"path = "crates/{library}", version = "0.1.0""#);
        ensure!(manifest.contains(&released), "the release does not name its library `{library}`");
        manifest = manifest.replace(&released, &format!(r#"path = "../../crates/{library}""#));
    }
    // Under today's version, Cargo would take the two programs for today's.
    let manifest = manifest.replace(r#"version = "0.1.0""#, r#"version = "0.1.0-released""#);
    fs::write(folder.join("Cargo.toml"), manifest)?;
    fs::copy("Cargo.lock", folder.join("Cargo.lock"))?;
    Ok(())
}
