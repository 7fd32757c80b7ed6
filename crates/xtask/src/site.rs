//! Builds `dist/`: trunk's output, a content policy that names its loader, and the offline cache.

use std::{fs, path::Path};

use anyhow::{Context, ensure};
use base64::{Engine, engine::general_purpose::STANDARD};
use sha2::{Digest, Sha256};

use crate::{shell::run, toolchain::Toolchain};

pub const DIST: &str = "dist";

pub fn build(toolchain: &Toolchain, debug: bool) -> anyhow::Result<()> {
    // Offline, trunk downloads no tools of its own, but it keeps cargo offline too.
    run(&mut toolchain.command("cargo fetch --locked"))?;
    let profile = if debug { "" } else { "--release" };
    run(toolchain
        .command(&format!("trunk build --offline --locked {profile}"))
        .env_remove("NO_COLOR"))?;
    allow_loader(&Path::new(DIST).join("index.html"))?;
    name_worker(Path::new(DIST))?;
    write_service_worker(Path::new(DIST))?;
    eprintln!("The site is in {DIST}/.");
    Ok(())
}

/// The loader is the only inline script, and the policy allows it by its hash.
fn allow_loader(page: &Path) -> anyhow::Result<()> {
    let html = fs::read_to_string(page)?;
    ensure!(html.matches("<script").count() == 1, "index.html should have exactly one script");
    let script = html
        .split_once("<script")
        .and_then(|(_, rest)| rest.split_once('>')?.1.split_once("</script>"));
    let (loader, _) = script.context("index.html has no loader")?;
    let hash = format!("sha256-{}", STANDARD.encode(Sha256::digest(loader)));
    Ok(fs::write(page, html.replace("LOADER_HASH", &hash))?)
}

/// Trunk names the app's files by their content, and not the worker's. A tab of an earlier build must
/// not be given this build's worker.
fn name_worker(dist: &Path) -> anyhow::Result<()> {
    let build = hex::encode(&Sha256::digest(fs::read(dist.join("worker_bg.wasm"))?)[..8]);
    for name in ["index.html", "worker-loader.js"] {
        fs::write(
            dist.join(name),
            fs::read_to_string(dist.join(name))?.replace("./worker", &format!("./{build}-worker")),
        )?;
    }
    ["worker-loader.js", "worker.js", "worker_bg.wasm"]
        .iter()
        .try_for_each(|name| Ok(fs::rename(dist.join(name), dist.join(format!("{build}-{name}")))?))
}

/// The cache is named after the content, so a changed file makes a new version of the app.
fn write_service_worker(dist: &Path) -> anyhow::Result<()> {
    let mut names = Vec::new();
    for entry in fs::read_dir(dist)? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.sort();
    let mut build = Sha256::new();
    for name in &names {
        build.update(fs::read(dist.join(name)).with_context(|| format!("cannot read {name}"))?);
    }
    let build = hex::encode(&build.finalize()[..8]);
    let script = fs::read_to_string("src/service-worker.js")?;
    Ok(fs::write(
        dist.join("sw.js"),
        script.replace("__BUILD__", &build).replace("__FILES__", &names.join(" ")),
    )?)
}
