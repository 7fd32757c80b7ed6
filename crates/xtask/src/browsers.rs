//! Finds or installs what the journeys run: three browsers, and an S3 server.

use std::{env, path::PathBuf};

use anyhow::Context;

use crate::{
    shell::{command, install_packages, prepare},
    toolchain::{cache, conda, conda_create, conda_folders},
};

/// The path of each program, with the variable that tells the journeys of it.
pub type Paths = Vec<(&'static str, PathBuf)>;

struct Program {
    variable: &'static str,
    /// What it may be called on the path.
    names: &'static [&'static str],
    /// Other programs that it cannot run without.
    helpers: &'static [&'static str],
    packages: &'static str,
}

const CHROMIUM: Program = Program {
    variable: "CHROMIUM",
    names: &["chromium", "chromium-browser"],
    helpers: &[],
    packages: "chromium fonts-liberation",
};
/// With no window to draw, it runs the journeys in about three quarters of the time.
const HEADLESS_CHROMIUM: Program = Program {
    names: &["chromium-headless-shell", "chromium", "chromium-browser"],
    packages: "chromium-headless-shell fonts-liberation",
    ..CHROMIUM
};
const FIREFOX: Program = Program {
    variable: "FIREFOX",
    names: &["firefox-esr", "firefox"],
    helpers: &[],
    packages: "firefox-esr",
};
const WEBKIT: Program = Program {
    variable: "WEBKIT",
    names: &["WebKitWebDriver"],
    helpers: &["xvfb-run", "xauth", "dbus-run-session"],
    packages: "webkit2gtk-driver xvfb xauth dbus-daemon",
};
const MINIO: Program =
    Program { variable: "MINIO", names: &["minio"], helpers: &[], packages: "minio-server" };

impl Program {
    fn find(&self) -> Option<PathBuf> {
        let on_path = || self.names.iter().find_map(|name| which::which(name).ok());
        let can_run = self.helpers.iter().all(|helper| which::which(helper).is_ok());
        env::var_os(self.variable).map(PathBuf::from).or_else(on_path).filter(|_| can_run)
    }
}

pub fn install_all() -> anyhow::Result<Paths> {
    install(&[HEADLESS_CHROMIUM, FIREFOX, WEBKIT])
}

pub fn install_for_benchmark() -> anyhow::Result<Paths> {
    install(&[CHROMIUM])
}

fn install(browsers: &[Program]) -> anyhow::Result<Paths> {
    let mut paths = install_browsers(browsers)?;
    paths.extend(install_minio()?.map(|path| (MINIO.variable, path)));
    Ok(paths)
}

/// Says which journeys cannot run, and what to install so that they do.
pub fn report_missing(paths: &Paths) {
    let lacks = |program: &Program| paths.iter().all(|(known, _)| *known != program.variable);
    for (name, browser) in [("Firefox", FIREFOX), ("WebKit", WEBKIT)] {
        if lacks(&browser) {
            eprintln!("The journeys in {name} need these Debian packages: {}.", browser.packages);
        }
    }
    if lacks(&MINIO) {
        eprintln!(
            "The journeys that sync through a bucket need MinIO's server. Put `minio` on the path, \
             name it in MINIO, or install micromamba, mamba or conda, and it is then taken from \
             conda-forge."
        );
    }
}

fn install_browsers(browsers: &[Program]) -> anyhow::Result<Paths> {
    let missing = browsers.iter().filter(|browser| browser.find().is_none());
    let packages: Vec<_> = missing.map(|browser| browser.packages).collect();
    if !packages.is_empty() {
        install_packages(&packages.join(" "))?;
    }
    // With none named, Playwright uses its own.
    if browsers.iter().any(|it| it.variable == CHROMIUM.variable && it.find().is_none()) {
        prepare(&mut command("npx playwright install chromium"))?;
    }
    Ok(browsers.iter().filter_map(|browser| Some((browser.variable, browser.find()?))).collect())
}

fn install_minio() -> anyhow::Result<Option<PathBuf>> {
    let prefix = cache()?.join("minio");
    let folders = env::join_paths(conda_folders(&prefix))?;
    let cached = || which::which_in("minio", Some(&folders), ".").ok();
    if let Some(path) = MINIO.find().or_else(cached) {
        return Ok(Some(path));
    }
    let Some(conda) = conda() else { return Ok(None) };
    conda_create(conda, MINIO.packages, &prefix)?;
    cached().context("conda-forge's minio-server has no `minio`").map(Some)
}
