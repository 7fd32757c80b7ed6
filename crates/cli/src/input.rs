//! Reading the files that a command is given.

use std::{
    fs,
    io::{self, Read},
    path::Path,
};

use anyhow::{Context, anyhow, bail};
use priors_import::{Answers, DateOrder, DecimalMark, Error, Question, Reading, Statement};

/// Answers for a file that could be read in two ways.
#[derive(Default, clap::Args, serde::Deserialize, schemars::JsonSchema)]
pub struct Hints {
    /// The decimal mark, for a file that does not show which it uses
    #[arg(long)]
    decimal_mark: Option<Mark>,
    /// The order of day and month, for a file that does not show which it uses
    #[arg(long)]
    date_order: Option<Order>,
}

#[derive(Clone, Copy, clap::ValueEnum, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Mark {
    Point,
    Comma,
}

#[derive(Clone, Copy, clap::ValueEnum, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Order {
    DayFirst,
    MonthFirst,
}

/// What to do with a damaged bundle.
#[derive(Clone, Copy, PartialEq)]
pub enum OnDamage {
    Refuse,
    Salvage,
}

impl OnDamage {
    pub fn from_flag(salvage: bool) -> Self {
        if salvage { Self::Salvage } else { Self::Refuse }
    }
}

pub fn bytes(path: &Path) -> anyhow::Result<Vec<u8>> {
    let read = || {
        let size = usize::try_from(fs::metadata(path)?.len())?;
        priors_import::within_limit(size, priors_import::LARGEST_BUNDLE)?;
        up_to_limit(fs::File::open(path)?, size)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// A pipe or a device does not say how long it is, and may never end.
fn up_to_limit(source: impl Read, expected: usize) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected);
    source.take(priors_import::LARGEST_BUNDLE as u64 + 1).read_to_end(&mut bytes)?;
    priors_import::within_limit(bytes.len(), priors_import::LARGEST_BUNDLE)?;
    Ok(bytes)
}

/// For a path that no person has just named. Opening a pipe waits for its writer, perhaps for ever.
pub fn ensure_not_a_stream(path: &Path) -> anyhow::Result<()> {
    let is_stream = path == Path::new("-") || fs::metadata(path).is_ok_and(|it| !it.is_file());
    anyhow::ensure!(!is_stream, "{} is not an ordinary file", path.display());
    Ok(())
}

/// A file's text, or for `-` that of standard input.
pub fn text(path: &Path) -> anyhow::Result<String> {
    let bytes = if path == Path::new("-") { up_to_limit(io::stdin(), 0)? } else { bytes(path)? };
    Ok(priors_import::decode(&bytes).into())
}

impl Hints {
    /// The answers that were given as flags or in the environment.
    fn answers(&self) -> Answers {
        Answers {
            decimal_mark: self.decimal_mark.map(|mark| match mark {
                Mark::Point => DecimalMark::Point,
                Mark::Comma => DecimalMark::Comma,
            }),
            date_order: self.date_order.map(|order| match order {
                Order::DayFirst => DateOrder::DayFirst,
                Order::MonthFirst => DateOrder::MonthFirst,
            }),
            passphrase: std::env::var("PRIORS_PASSPHRASE").ok(),
            ..Answers::default()
        }
    }

    pub fn read(&self, path: &Path, on_damage: OnDamage) -> anyhow::Result<Reading> {
        let answers = Answers { salvage: on_damage == OnDamage::Salvage, ..self.answers() };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        priors_import::read(&name, &bytes(path)?, &answers)
            .map_err(|error| anyhow!("{}: {error}{}", path.display(), advice(&error)))
    }

    /// The part of a file that `pick` takes, which is called `what` when it is not there.
    pub fn part<T>(
        &self,
        path: &Path,
        what: &str,
        pick: impl FnOnce(Statement) -> Option<T>,
    ) -> anyhow::Result<T> {
        if let Reading::Statement(statement) = self.read(path, OnDamage::Refuse)?
            && let Some(part) = pick(*statement)
        {
            return Ok(part);
        }
        bail!(
            "{}: this file holds no {what}; `priors inspect` says what it does hold",
            path.display()
        )
    }
}

fn advice(error: &Error) -> &'static str {
    match error {
        Error::Ambiguous(Question::DecimalMark { .. }) => {
            " Say which with --decimal-mark point or --decimal-mark comma."
        }
        Error::Ambiguous(Question::DateOrder { .. }) => {
            " Say which with --date-order day-first or --date-order month-first."
        }
        Error::Ambiguous(Question::Passphrase { .. }) => " Give it in PRIORS_PASSPHRASE.",
        _ => "",
    }
}
