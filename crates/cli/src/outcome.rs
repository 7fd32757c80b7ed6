//! `priors outcome`: how one call did against a benchmark.

use std::path::{Path, PathBuf};

use anyhow::bail;
use chrono::NaiveDate;
use priors_core::{
    Currency,
    decision::Rating,
    outcome::Window,
    prices::{Closes, Listing},
};
use serde_json::json;

use crate::{
    input::Hints,
    output::{Output, fraction, percent, verdict},
};

#[derive(clap::Args)]
pub struct Args {
    /// The daily closes of the symbol
    #[arg(long, value_name = "FILE")]
    prices: PathBuf,
    /// The daily closes of the benchmark
    #[arg(long, value_name = "FILE")]
    benchmark: PathBuf,
    /// The day of the decision, as YYYY-MM-DD; entry is the first close after it
    #[arg(long)]
    date: NaiveDate,
    /// Buy, Overweight, Hold, Underweight, Sell, BUY_MORE, TRIM or EXIT
    #[arg(long)]
    rating: Rating,
    /// Trading days from entry to exit
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    days: u16,
    #[command(flatten)]
    hints: Hints,
}

impl Args {
    /// A file that names no symbol goes by its own name.
    fn series(&self, path: &Path) -> anyhow::Result<(Listing, Option<Currency>, Closes)> {
        let mut all = self
            .hints
            .part(path, "prices", |read| Some(read.prices).filter(|all| !all.is_empty()))?;
        let (Some(history), true) = (all.pop(), all.is_empty()) else {
            bail!(
                "{}: this file holds the prices of several symbols; save one of them by itself",
                path.display()
            );
        };
        let symbol = history
            .symbol
            .map_or_else(|| path.file_name().unwrap_or_default().to_string_lossy().parse(), Ok)?;
        let listing = Listing {
            symbol,
            currency: Currency::USD,
            source: history.source.unwrap_or_default(),
            adjustment: history.adjustment,
        };
        Ok((listing, history.currency, history.closes))
    }
}

pub fn run(args: &Args) -> anyhow::Result<Output> {
    let ((mut held, own, closes), (mut index, other, index_closes)) =
        (args.series(&args.prices)?, args.series(&args.benchmark)?);
    // Currencies can be said to differ only where both files name one.
    if let Some(currencies) = own.zip(other) {
        (held.currency, index.currency) = currencies;
    }
    let measured = Window::measure((&held, &closes), (&index, &index_closes), args.date, args.days);
    let reasons: Vec<_> = measured.as_ref().map_or_else(
        |wait| vec![wait.to_string()],
        |window| window.caveats().iter().map(ToString::to_string).collect(),
    );
    let window = measured.ok();
    let window = window.as_ref();
    let verdict = verdict(window.and_then(|window| args.rating.was_right(window.alpha())));
    let summary = window.map_or("Pending.".into(), |window| {
        let (raw, alpha) = (percent(window.raw()), percent(window.alpha()));
        format!(
            "{} to {}: raw {raw}, alpha {alpha}. Verdict on {}: {}.",
            window.entry_date,
            window.exit_date,
            args.rating.label(),
            verdict.unwrap_or("none")
        )
    });
    let data = json!({
        "status": if window.is_some() { "settled" } else { "pending" },
        "entry_date": window.map(|window| window.entry_date),
        "exit_date": window.map(|window| window.exit_date),
        "raw": window.map(|window| fraction(window.raw())),
        "benchmark": window.map(|window| fraction(window.benchmark.change())),
        "alpha": window.map(|window| fraction(window.alpha())),
        "verdict": verdict, "days": args.days, "reasons": reasons,
    });
    Ok(Output { data, lines: [summary].into_iter().chain(reasons).collect(), ..Output::default() })
}
