//! What a command found, for people and for programs.

use std::{io::Write, path::Path, process::ExitCode};

use serde_json::{Value, json};

#[derive(Default)]
pub struct Output {
    pub data: Value,
    pub lines: Vec<String>,
    /// The length of the listing, for a command that has one. None is cut.
    pub listed: Option<usize>,
    pub next_actions: Vec<String>,
}

impl Output {
    pub fn print(self, as_json: bool) -> ExitCode {
        let meta = self
            .listed
            .map_or(json!({}), |n| json!({ "showing": n, "total": n, "truncated": false }));
        let text = match as_json {
            true => format!(
                "{:#}",
                json!({ "data": self.data, "meta": meta, "next_actions": self.next_actions })
            ),
            false => printable(&self.lines.join("\n")),
        };
        match writeln!(std::io::stdout(), "{text}") {
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => ExitCode::FAILURE,
            _ => ExitCode::SUCCESS,
        }
    }
}

/// A file's text must not be able to drive the terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

pub fn count(n: usize, noun: &str) -> String {
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}

/// A path as one word of a shell command.
pub fn quoted(path: &Path) -> String {
    let path = path.to_string_lossy();
    let plain = path.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c));
    if plain { path.into() } else { format!("'{}'", path.replace('\'', r"'\''")) }
}
