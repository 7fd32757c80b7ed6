//! Finds or installs a Rust that can compile to WebAssembly. Downloads go to the user's cache.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use anyhow::Context;

use crate::shell::{command, output, prepare, stage, succeeds_within};

pub const TARGET: &str = "wasm32-unknown-unknown";
pub const BINARYEN: &str = "121";
/// The version to take from conda-forge.
const RUST: &str = "1.96.0";
/// Where rustup cannot reach its server, it waits and does not fail.
const RUSTUP_LIMIT: Duration = Duration::from_secs(45);

pub struct Toolchain {
    path: OsString,
}

impl Toolchain {
    /// Prefers the machine's own Rust, adding the target with rustup. Failing that, one from
    /// conda-forge, which is used from then on.
    pub fn install() -> anyhow::Result<Self> {
        let own = Self::searching(&[])?;
        if own.has_target() {
            return Ok(own);
        }
        let prefix = cache()?.join("toolchain");
        let from_conda = Self::searching(&conda_folders(&prefix))?;
        if from_conda.has_target() && from_conda.has("rustc", RUST) {
            return Ok(from_conda);
        }
        stage("Installing the WebAssembly target", || {
            let mut rustup = command(&format!("rustup target add {TARGET}"));
            let Some(conda) = conda() else { return prepare(&mut rustup).map(|()| own) };
            if succeeds_within(&mut rustup, RUSTUP_LIMIT) && own.has_target() {
                return Ok(own);
            }
            eprintln!("rustup did not add the target, so Rust comes from conda-forge.");
            let packages = format!("rust={RUST} rust-std-{TARGET}={RUST} binaryen={BINARYEN}");
            conda_create(conda, &packages, &prefix)?;
            Ok(from_conda)
        })
    }

    /// Looks in the folders of installed tools, then in `folders`, then on the machine's path.
    fn searching(folders: &[PathBuf]) -> anyhow::Result<Self> {
        let tools = cache()?.join("tools");
        let mut path = vec![tools.join("bin"), tools.join("node_modules/.bin")];
        path.extend(conda_folders(&cache()?.join("trunk")));
        path.extend_from_slice(folders);
        path.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
        Ok(Self { path: env::join_paths(path)? })
    }

    pub fn find(&self, program: &str) -> PathBuf {
        which::which_in(program, Some(&self.path), ".").unwrap_or_else(|_| program.into())
    }

    /// A command that sees this toolchain first.
    pub fn command(&self, line: &str) -> Command {
        let (program, arguments) = line.split_once(' ').unwrap_or((line, ""));
        let mut command = Command::new(self.find(program));
        // Cargo tells its children which cargo it is, and that may not be this toolchain's.
        command.args(arguments.split_whitespace()).env("PATH", &self.path).env_remove("CARGO");
        command
    }

    /// For a `cargo check` or `cargo clippy` of the app. In the release's profile it finds macros
    /// and build scripts compiled. Tests unwind, so with `abort` it would check everything twice.
    pub fn checking(&self, cargo: &str) -> Command {
        let mut command = self.command(cargo);
        command.args(["--profile", "web", "--package", "priors-app", "--target", TARGET]);
        // The released app is checked too, and its manifest has no such profile.
        command.env("CARGO_PROFILE_WEB_INHERITS", "release");
        command.env("CARGO_PROFILE_WEB_PANIC", "unwind");
        command
    }

    fn has_target(&self) -> bool {
        let folder =
            output(&mut self.command(&format!("rustc --print target-libdir --target {TARGET}")));
        folder.is_some_and(|folder| Path::new(&folder).is_dir())
    }

    pub fn has(&self, program: &str, version: &str) -> bool {
        output(&mut self.command(&format!("{program} --version")))
            .is_some_and(|printed| printed.contains(version))
    }
}

/// The program that installs from conda-forge, if there is one.
pub fn conda() -> Option<&'static str> {
    ["micromamba", "mamba", "conda"].into_iter().find(|name| which::which(name).is_ok())
}

/// Uses no other channel: a new Miniconda stops to ask about the terms of its default ones.
pub fn conda_create(conda: &str, packages: &str, prefix: &Path) -> anyhow::Result<()> {
    let create = format!(
        "{conda} create --yes --quiet --override-channels --channel conda-forge {packages} --prefix"
    );
    prepare(command(&create).arg(prefix))
}

/// Where the programs of a conda environment are.
pub fn conda_folders(prefix: &Path) -> [PathBuf; 2] {
    [prefix.join("bin"), prefix.join("Library/bin")]
}

pub fn cache() -> anyhow::Result<PathBuf> {
    let named =
        env::var_os("XDG_CACHE_HOME").or_else(|| env::var_os("LOCALAPPDATA")).map(PathBuf::from);
    let folder = named.or_else(|| Some(env::home_dir()?.join(".cache")));
    Ok(folder.context("there is no home folder to keep tools in")?.join("priors"))
}
