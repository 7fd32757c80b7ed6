//! `priors overlap`: how far two funds hold the same securities.

use std::path::PathBuf;

use priors_core::figure::Caveat;
use serde_json::json;

use crate::{
    input::Hints,
    output::{Output, count, figure_line, fraction, percent},
    without_journal,
};

const SHOWN_TO_PEOPLE: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// One fund's holdings file
    fund_a: PathBuf,
    /// The other's
    fund_b: PathBuf,
    #[command(flatten)]
    hints: Hints,
}

pub fn run(args: &Args) -> anyhow::Result<Output> {
    let fund_a = args.hints.part(&args.fund_a, "holdings of a fund", |statement| statement.fund)?;
    let fund_b = args.hints.part(&args.fund_b, "holdings of a fund", |statement| statement.fund)?;
    let overlap = without_journal(|view| view.overlap(&fund_a.holdings, &fund_b.holdings));
    // With no journal, only the two files can tell that a holding is a fund.
    let nested = [(&fund_a, &fund_b), (&fund_b, &fund_a)].map(|(fund, other)| {
        let symbol = other.symbol.clone()?;
        let is_held = fund.holdings.securities.iter().any(|held| held.symbol == symbol);
        is_held.then_some(Caveat::HoldsAFund(symbol))
    });
    let overlap = overlap.qualified(nested.into_iter().flatten());
    let shared = overlap.value().map_or(&[][..], |overlap| &overlap.shared);
    let total = overlap.clone().map(|overlap| fraction(overlap.total));

    let mut lines = vec![figure_line("Overlap", &total, percent)];
    lines.push(format!(
        "The largest {} of {}:",
        shared.len().min(SHOWN_TO_PEOPLE),
        count(shared.len(), "shared holding")
    ));
    lines.extend(shared.iter().take(SHOWN_TO_PEOPLE).map(|held| {
        format!(
            "  {:<8} {:>7} {:>7}",
            held.symbol,
            percent(held.weights[0]),
            percent(held.weights[1])
        )
    }));
    let listed = shared.iter().map(|held| {
        json!({
            "symbol": held.symbol,
            "name": held.name,
            "weight_a": held.weights[0],
            "weight_b": held.weights[1],
            "overlap": held.smaller,
        })
    });
    let funds = [&fund_a, &fund_b].map(|fund| {
        json!({
            "symbol": fund.symbol,
            "as_of": fund.as_of,
            "count": fund.holdings.securities.len(),
        })
    });
    let data = json!({
        "overlap": total.value(),
        "status": total.status(),
        "reasons": total.reasons(),
        "funds": funds,
        "shared": listed.collect::<Vec<_>>(),
    });
    Ok(Output { data, lines, listed: Some(shared.len()), ..Output::default() })
}
