//! Compiles the worker and the app, and splits from the app what its first screen does not need.

use std::{
    fs,
    path::{Path, PathBuf},
    thread,
};

use anyhow::anyhow;
use wasm_split_cli_support::{Options, transform};

use crate::{
    shell::run,
    toolchain::{TARGET, Toolchain},
};

const BINDGEN: &str = "wasm-bindgen --no-typescript";
const SHRINK: &str = "wasm-opt -Oz --enable-bulk-memory --enable-nontrapping-float-to-int";

/// Writes the modules, and the scripts that bind them, into `out`.
pub fn build(toolchain: &Toolchain, debug: bool, out: &Path) -> anyhow::Result<()> {
    let (profile, folder) = if debug { ("dev", "debug") } else { ("release", "release") };
    run(&mut toolchain.command(&format!(
        "cargo build --locked --package priors-app --target {TARGET} --target-dir target \
         --profile {profile}"
    )))?;
    let compiled = Path::new("target").join(TARGET).join(folder);
    let finish = |modules: &[PathBuf]| {
        modules.iter().filter(|_| !debug).try_for_each(|module| {
            run(toolchain.command(SHRINK).arg(module).arg("--output").arg(module))
        })
    };
    thread::scope(|scope| {
        let worker = scope.spawn(|| finish(&[bind_worker(toolchain, &compiled, out)?]));
        finish(&split_app(toolchain, &compiled, out)?)?;
        worker.join().map_err(|_| anyhow!("the worker could not be built"))?
    })
}

fn bind_worker(toolchain: &Toolchain, compiled: &Path, out: &Path) -> anyhow::Result<PathBuf> {
    let mut bind = toolchain.command(&format!("{BINDGEN} --target no-modules"));
    run(bind.arg(compiled.join("worker.wasm")).arg("--out-dir").arg(out))?;
    Ok(out.join("worker_bg.wasm"))
}

fn split_app(toolchain: &Toolchain, compiled: &Path, out: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let (whole, first) = (fs::read(compiled.join("app.wasm"))?, compiled.join("app-first.wasm"));
    let mut options = Options::new(&whole);
    options.output_dir = out;
    options.main_out_path = &first;
    options.main_module = "./app.js";
    // Some hosts leave out a file whose name starts with an underscore, as the default does.
    options.link_name = "./split.js";
    let mut modules = transform(options).map_err(|error| anyhow!("{error:#}"))?.split_modules;

    // The later module is linked to the first by the linker's exports.
    let mut bind = toolchain.command(&format!(
        "{BINDGEN} --target web --out-name app --keep-lld-exports --no-demangle"
    ));
    run(bind.arg(&first).arg("--out-dir").arg(out))?;
    modules.push(out.join("app_bg.wasm"));
    Ok(modules)
}
