//! `priors outcome`: how one call did against a benchmark.

use std::path::{Path, PathBuf};

use anyhow::bail;
use chrono::NaiveDate;
use priors_core::{
    Currency,
    decision::Rating,
    outcome::{Wait, Window},
    prices::{Closes, Listing},
};
use priors_import::{Choice, prices::History};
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

/// The closes in one file.
struct Series {
    listing: Listing,
    /// The currency that the file names. The listing's is only a placeholder.
    stated_currency: Option<Currency>,
    closes: Closes,
}

impl Series {
    /// A file that names no symbol goes by its own name.
    fn read(path: &Path, hints: &Hints) -> anyhow::Result<Self> {
        // A change of unit matters only inside the window, where measuring points it out.
        let histories = hints.presuming(Choice::RealMove).part(path, "prices", |statement| {
            Some(statement.prices).filter(|prices| !prices.is_empty())
        })?;
        let Ok([history]) = <[History; 1]>::try_from(histories) else {
            bail!(
                "{}: this file holds the prices of several symbols; save one of them by itself",
                path.display()
            );
        };
        let symbol = match history.symbol {
            Some(symbol) => symbol,
            None => path.file_name().unwrap_or_default().to_string_lossy().parse()?,
        };
        let listing = Listing {
            symbol,
            currency: Currency::USD,
            source: history.source.unwrap_or_default(),
            adjustment: history.adjustment,
        };
        Ok(Self { listing, stated_currency: history.currency, closes: history.closes })
    }
}

pub fn run(args: &Args) -> anyhow::Result<Output> {
    let mut held = Series::read(&args.prices, &args.hints)?;
    let mut benchmark = Series::read(&args.benchmark, &args.hints)?;
    // Currencies can be said to differ only where both files name one.
    if let Some(held_currency) = held.stated_currency
        && let Some(benchmark_currency) = benchmark.stated_currency
    {
        held.listing.currency = held_currency;
        benchmark.listing.currency = benchmark_currency;
    }
    let is_real_move = args.hints.has(Choice::RealMove);
    let measure = if is_real_move { Window::measure_as_quoted } else { Window::measure };
    let measured = measure(
        (&held.listing, &held.closes),
        (&benchmark.listing, &benchmark.closes),
        args.date,
        args.days,
    );
    let reasons = match &measured {
        Ok(window) => window.caveats().iter().map(ToString::to_string).collect(),
        Err(wait @ Wait::Jump(jump)) => {
            let otherwise = if jump.is_hundredfold() {
                "If its unit changed, add --read-as unit-change."
            } else {
                "Otherwise use closes that are adjusted for splits."
            };
            let advice = format!(
                "If the price really moved that much, add --read-as real-move. {otherwise}"
            );
            vec![wait.to_string(), advice]
        }
        Err(wait) => vec![wait.to_string()],
    };
    Ok(describe(args, measured.as_ref().ok(), reasons))
}

/// There is no `window` while the call is pending.
fn describe(args: &Args, window: Option<&Window>, reasons: Vec<String>) -> Output {
    let verdict = verdict(window.and_then(|window| args.rating.was_right(window.alpha())));
    let summary = match window {
        Some(window) => format!(
            "{} to {}: raw {}, alpha {}. Verdict on {}: {}.",
            window.entry_date,
            window.exit_date,
            percent(window.raw()),
            percent(window.alpha()),
            args.rating.label(),
            verdict.unwrap_or("none")
        ),
        None => "Pending.".into(),
    };
    let data = json!({
        "status": if window.is_some() { "settled" } else { "pending" },
        "entry_date": window.map(|window| window.entry_date),
        "exit_date": window.map(|window| window.exit_date),
        "raw": window.map(|window| fraction(window.raw())),
        "benchmark": window.map(|window| fraction(window.benchmark.change())),
        "alpha": window.map(|window| fraction(window.alpha())),
        "verdict": verdict,
        "days": args.days,
        "reasons": reasons,
    });
    let mut lines = vec![summary];
    lines.extend(reasons);
    Output { data, lines, ..Output::default() }
}
