//! Finds or installs what a WebAssembly build needs. Downloads go to the user's cache.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Context;

use crate::shell::{command, output, run};

pub const TARGET: &str = "wasm32-unknown-unknown";
const RUST: &str = "1.96.0";
const BINARYEN: &str = "121";
/// Must be the version of the wasm-bindgen crate in Cargo.toml.
const WASM_BINDGEN: &str = "0.2.130";

pub struct Toolchain {
    path: OsString,
}

impl Toolchain {
    /// Prefers a Rust that already has the target, then one from conda-forge, then rustup.
    pub fn install() -> anyhow::Result<Self> {
        let cache = cache()?;
        let (tools, conda) = (cache.join("tools"), cache.join("toolchain"));
        let mut folders = vec![tools.join("bin"), tools.join("node_modules/.bin")];
        if !Self::searching(&folders)?.has_target() {
            match ["micromamba", "mamba", "conda"]
                .into_iter()
                .find(|name| which::which(name).is_ok())
            {
                Some(manager) => folders.extend(from_conda(manager, &conda)?),
                None => run(&mut command(&format!("rustup target add {TARGET}")))?,
            }
        }

        let toolchain = Self::searching(&folders)?;
        if !toolchain.has("wasm-bindgen", WASM_BINDGEN) {
            let install = format!(
                "cargo install wasm-bindgen-cli --version {WASM_BINDGEN} --bin wasm-bindgen"
            );
            run(command(&install).args(["--debug", "--force", "--root"]).arg(&tools))?;
        }
        if !toolchain.has("wasm-opt", BINARYEN) {
            run(command(&format!("npm install binaryen@{BINARYEN} --prefix")).arg(&tools))?;
        }
        Ok(toolchain)
    }

    fn searching(folders: &[PathBuf]) -> anyhow::Result<Self> {
        let inherited = env::var_os("PATH").unwrap_or_default();
        Ok(Self {
            path: env::join_paths(folders.iter().cloned().chain(env::split_paths(&inherited)))?,
        })
    }

    /// A command that sees this toolchain first.
    pub fn command(&self, line: &str) -> Command {
        let (program, arguments) = line.split_once(' ').unwrap_or((line, ""));
        let mut command = Command::new(
            which::which_in(program, Some(&self.path), ".").unwrap_or_else(|_| program.into()),
        );
        // Cargo tells its children which cargo it is, and that may not be this toolchain's.
        command.args(arguments.split_whitespace()).env("PATH", &self.path).env_remove("CARGO");
        command
    }

    fn has_target(&self) -> bool {
        let folder =
            output(&mut self.command(&format!("rustc --print target-libdir --target {TARGET}")));
        folder.is_some_and(|folder| Path::new(&folder).is_dir())
    }

    fn has(&self, program: &str, version: &str) -> bool {
        output(&mut self.command(&format!("{program} --version")))
            .is_some_and(|said| said.contains(version))
    }
}

/// The folders that hold the programs of the environment at `prefix`, which is made if need be.
fn from_conda(manager: &str, prefix: &Path) -> anyhow::Result<[PathBuf; 2]> {
    let folders = [prefix.join("bin"), prefix.join("Library/bin")];
    let installed = Toolchain::searching(&folders)?;
    if !(installed.has_target() && installed.has("rustc", RUST)) {
        let packages = format!("rust={RUST} rust-std-{TARGET}={RUST} binaryen={BINARYEN}");
        run(command(&format!(
            "{manager} create --yes --quiet --channel conda-forge {packages} --prefix"
        ))
        .arg(prefix))?;
    }
    Ok(folders)
}

fn cache() -> anyhow::Result<PathBuf> {
    let named =
        env::var_os("XDG_CACHE_HOME").or_else(|| env::var_os("LOCALAPPDATA")).map(PathBuf::from);
    let folder = named.or_else(|| Some(env::home_dir()?.join(".cache")));
    Ok(folder.context("there is no home folder to keep tools in")?.join("priors"))
}
