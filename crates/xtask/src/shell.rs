//! Running other programs.

use std::process::{Command, Stdio};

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

/// What the command prints, if it runs and succeeds.
pub fn output(command: &mut Command) -> Option<String> {
    let output =
        command.stderr(Stdio::null()).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().into())
}
