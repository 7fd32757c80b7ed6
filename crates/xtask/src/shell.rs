//! Running other programs.

use std::{
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};

/// A command from words separated by spaces. Add paths with `arg`.
pub fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let program = words.next().unwrap_or_default();
    // On Windows, npm is a script that only a search of PATH with its extensions finds.
    let mut command = Command::new(which::which(program).unwrap_or_else(|_| program.into()));
    command.args(words);
    command
}

pub fn run(command: &mut Command) -> anyhow::Result<()> {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    let line = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    eprintln!("$ {line}");
    let status = command.status().with_context(|| format!("cannot run `{line}`"))?;
    ensure!(status.success(), "`{line}` failed");
    Ok(())
}

/// Runs a step that installs or builds. What it prints is kept out of the task's own output.
pub fn prepare(command: &mut Command) -> anyhow::Result<()> {
    run(command.stdout(std::io::stderr()))
}

/// Whether the command succeeds in time. If it takes longer, it is stopped.
pub fn succeeds_within(command: &mut Command, limit: Duration) -> bool {
    let Ok(mut child) = command.spawn() else { return false };
    let began = Instant::now();
    while began.elapsed() < limit {
        if let Ok(Some(status)) = child.try_wait() {
            return status.success();
        }
        thread::sleep(Duration::from_millis(200));
    }
    // It may have ended just now.
    let _ = child.kill().and_then(|()| child.wait());
    false
}

/// Does one stage of a task, and says how long it took.
pub fn stage<T>(name: &str, work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
    let began = Instant::now();
    let result = work();
    let ending = if result.is_ok() { "took" } else { "failed after" };
    eprintln!("== {name} {ending} {:.1} s", began.elapsed().as_secs_f64());
    result
}

/// What the command prints, if it runs and succeeds.
pub fn output(command: &mut Command) -> Option<String> {
    let output =
        command.stderr(Stdio::null()).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().into())
}

/// Installs Debian's packages, if that needs no password.
pub fn install_packages(packages: &str) -> anyhow::Result<()> {
    let is_root = output(&mut command("id -u")).as_deref() == Some("0");
    if is_root && which::which("apt-get").is_ok() {
        prepare(&mut command("apt-get update --quiet"))?;
        prepare(
            command(&format!("apt-get install --quiet --yes --no-install-recommends {packages}"))
                .env("DEBIAN_FRONTEND", "noninteractive"),
        )?;
    }
    Ok(())
}
