//! Builds `dist/`: the page, a folder of code and styles that is named by its content, and the
//! offline cache. A tab therefore never meets a file of another build.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Context;
use sha2::{Digest, Sha256};

use crate::{toolchain::Toolchain, wasm};

pub const DIST: &str = "dist";
/// Stands for the build's name in the page and the service worker.
const BUILD: &str = "__BUILD__";

pub fn build(toolchain: &Toolchain, debug: bool) -> anyhow::Result<()> {
    let (dist, assets) = (Path::new(DIST), Path::new("target/site"));
    empty(assets)?;
    wasm::build(toolchain, debug, assets)?;
    copy(files_in("style")?, assets)?;
    copy(["src/app-loader.js", "src/worker-loader.js"].map(PathBuf::from), assets)?;

    let (page, cache) =
        (fs::read_to_string("index.html")?, fs::read_to_string("src/service-worker.js")?);
    let mut content = Sha256::new_with_prefix(&page);
    for file in files_in(assets)?.iter().chain(&files_in("public")?) {
        content.update(fs::read(file)?);
    }
    let build = hex::encode(&content.finalize()[..8]);

    empty(dist)?;
    fs::create_dir(dist.join(&build))?;
    let mut names = copy(files_in("public")?, dist)?;
    names.extend(
        copy(files_in(assets)?, &dist.join(&build))?.iter().map(|n| format!("{build}/{n}")),
    );
    fs::write(dist.join("index.html"), page.replace(BUILD, &build))?;
    fs::write(
        dist.join("sw.js"),
        cache.replace(BUILD, &build).replace("__FILES__", &names.join(" ")),
    )?;
    eprintln!("The site is in {DIST}/.");
    Ok(())
}

fn empty(folder: &Path) -> anyhow::Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(fs::create_dir_all(folder)?)
}

fn files_in(folder: impl AsRef<Path>) -> anyhow::Result<Vec<PathBuf>> {
    let mut files: Vec<_> =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<_>>()?;
    files.sort();
    Ok(files)
}

/// Gives the names of the copies.
fn copy(files: impl IntoIterator<Item = PathBuf>, to: &Path) -> anyhow::Result<Vec<String>> {
    let copy = |file: PathBuf| {
        let name = file.file_name().unwrap_or_default();
        fs::copy(&file, to.join(name))
            .with_context(|| format!("cannot copy {}", file.display()))?;
        Ok(name.to_string_lossy().into_owned())
    };
    files.into_iter().map(copy).collect()
}
