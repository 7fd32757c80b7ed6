//! The demo's prices and fund holdings, all invented.

use std::{cmp::Reverse, f64::consts::PI};

use chrono::Datelike;
use priors_core::{
    Currency, Source,
    fund::{Holdings, Security},
    prices::{Adjustment, Closes, Listing},
};
use rust_decimal::Decimal;

use crate::features::demo::{
    holdings::{DAYS_AGO, HELD},
    writer::{Writer, Written, day},
};

const BENCHMARK: [i64; 6] = [520, 561, 548, 590, 619, 628];
// What was sold goes on falling, which the year in review needs for doing nothing.
const ENPH: [i64; 6] = [108, 71, 64, 58, 52, 55];
const KNX: [i64; 6] = [55, 55, 51, 45, 43, 39];
/// The days on which closes arrive.
pub const PRICED_ON: [i64; 7] = [300, 220, 180, 100, 53, 25, 2];
/// The days on which the funds publish their holdings.
const PUBLISHED_ON: [i64; 2] = [67, 4];

/// Its weight in each fund is in thousandths, on each of [`PUBLISHED_ON`].
struct Company {
    symbol: &'static str,
    sector: &'static str,
    vti: [i64; 2],
    qqq: [i64; 2],
}

const COMPANIES: [Company; 18] = [
    Company { symbol: "NVDA", sector: "Information Technology", vti: [85, 110], qqq: [120, 140] },
    Company { symbol: "MSFT", sector: "Information Technology", vti: [90, 95], qqq: [125, 120] },
    Company { symbol: "AAPL", sector: "Information Technology", vti: [85, 90], qqq: [120, 115] },
    Company { symbol: "AMZN", sector: "Consumer Discretionary", vti: [55, 60], qqq: [90, 90] },
    Company { symbol: "GOOGL", sector: "Communication Services", vti: [55, 65], qqq: [85, 90] },
    Company { symbol: "META", sector: "Communication Services", vti: [40, 45], qqq: [70, 65] },
    Company { symbol: "AVGO", sector: "Information Technology", vti: [30, 45], qqq: [70, 75] },
    Company { symbol: "COST", sector: "Consumer Staples", vti: [25, 25], qqq: [70, 65] },
    Company { symbol: "ASML", sector: "Information Technology", vti: [0, 0], qqq: [125, 125] },
    Company { symbol: "MELI", sector: "Consumer Discretionary", vti: [0, 0], qqq: [120, 110] },
    Company { symbol: "JPM", sector: "Financials", vti: [95, 85], qqq: [0, 0] },
    Company { symbol: "BRK.B", sector: "Financials", vti: [90, 80], qqq: [0, 0] },
    Company { symbol: "LLY", sector: "Health Care", vti: [85, 75], qqq: [0, 0] },
    Company { symbol: "JNJ", sector: "Health Care", vti: [70, 60], qqq: [0, 0] },
    Company { symbol: "XOM", sector: "Energy", vti: [70, 55], qqq: [0, 0] },
    Company { symbol: "PG", sector: "Consumer Staples", vti: [55, 45], qqq: [0, 0] },
    Company { symbol: "NEE", sector: "Utilities", vti: [40, 35], qqq: [0, 0] },
    Company { symbol: "ETN", sector: "Industrials", vti: [25, 25], qqq: [0, 0] },
];

/// A close that wanders between the prices of the snapshots on either side of its day.
fn close(prices: [i64; 6], ago: i64) -> Decimal {
    let at = DAYS_AGO.iter().rposition(|anchor| *anchor >= ago).unwrap_or(0).min(4);
    let elapsed = DAYS_AGO[at] - ago;
    let length = DAYS_AGO[at] - DAYS_AGO[at + 1];
    let along = elapsed as f64 / length as f64;
    let trend = prices[at] as f64 + (prices[at + 1] - prices[at]) as f64 * along;
    let noise = (ago as f64 / 9.0).sin() * 0.02 + (ago as f64 * 1.7).sin() * 0.006;
    // The noise fades towards each snapshot, so that the two agree on its day.
    let price = trend * (1.0 + (along * PI).sin() * noise);
    Decimal::new((price * 100.0) as i64, 2)
}

fn weekday_closes(prices: [i64; 6], from_ago: i64, until_ago: i64) -> Closes {
    let closes = (until_ago..=from_ago).map(|ago| (day(ago), close(prices, ago)));
    Closes(closes.filter(|(date, _)| date.weekday().number_from_monday() <= 5).collect())
}

/// Before a symbol was bought, it is given the price at which it was.
fn filled_in(prices: [i64; 6]) -> [i64; 6] {
    let first = prices.into_iter().find(|price| *price > 0).unwrap_or(1);
    prices.map(|price| if price > 0 { price } else { first })
}

pub fn record(me: &mut Writer) -> Written<()> {
    for held in HELD.iter().filter(|held| ["ETN", "PWR", "ODFL"].contains(&held.symbol)) {
        add_closes(me, held.symbol, filled_in(held.prices))?;
    }
    add_closes(me, "ENPH", ENPH)?;
    add_closes(me, "KNX", KNX)?;
    add_closes(me, "SPY", BENCHMARK)?;
    add_closes_from_before_split(me)?;
    add_fund_holdings(me)
}

/// Each download overlaps the one before by five days.
fn add_closes(me: &mut Writer, symbol: &str, prices: [i64; 6]) -> Written<()> {
    let listing = Listing {
        symbol: symbol.parse()?,
        currency: Currency::USD,
        source: "an invented source".into(),
        adjustment: Adjustment::SplitsAndDividends,
    };
    let mut previous = DAYS_AGO[0];
    for ago in PRICED_ON {
        let closes = weekday_closes(prices, previous + 5, ago);
        me.on(ago).write(|act| act.add_prices(&listing, &closes))?;
        previous = ago;
    }
    Ok(())
}

/// They disagree with the adjusted ones, and stay a series of their own.
fn add_closes_from_before_split(me: &mut Writer) -> Written<()> {
    let listing = Listing {
        symbol: "ENPH".parse()?,
        currency: Currency::USD,
        source: "an old download".into(),
        adjustment: Adjustment::Unknown,
    };
    let closes = weekday_closes(ENPH.map(|price| price * 2), 540, 400);
    me.on(400).write(|act| act.add_prices(&listing, &closes))?;
    Ok(())
}

fn security(symbol: &str, sector: Option<&str>, thousandths: i64) -> Written<Security> {
    Ok(Security {
        symbol: symbol.parse()?,
        weight: Decimal::new(thousandths, 3),
        name: None,
        isin: None,
        cusip: None,
        market: None,
        sector: sector.map(Into::into),
    })
}

/// The companies to which `weight` gives any.
fn securities(weight: impl Fn(&Company) -> i64) -> Written<Vec<Security>> {
    let held = COMPANIES.iter().filter(|company| weight(company) > 0);
    held.map(|company| security(company.symbol, Some(company.sector), weight(company))).collect()
}

fn add_fund_holdings(me: &mut Writer) -> Written<()> {
    for (at, ago) in PUBLISHED_ON.into_iter().enumerate() {
        publish(me, "VTI", ago, securities(|company| company.vti[at])?)?;
        publish(me, "QQQ", ago, securities(|company| company.qqq[at])?)?;
        // The pension's world fund holds its American shares through another fund.
        let world = vec![
            security("VTI", None, 620)?,
            security("ASML", Some("Information Technology"), 140)?,
            security("NESN.SW", Some("Consumer Staples"), 120)?,
            security("SHEL.L", Some("Energy"), 115)?,
        ];
        publish(me, "VWRL.L", ago, world)?;
    }
    Ok(())
}

fn publish(me: &mut Writer, fund: &str, ago: i64, mut securities: Vec<Security>) -> Written<()> {
    securities.sort_by_key(|security| Reverse(security.weight));
    let holdings = Holdings { securities, cash: Decimal::new(5, 3) };
    let source = Source::file("holdings.csv");
    me.on(ago).write(|act| act.add_holdings(&fund.parse()?, day(ago), &holdings, &source))?;
    Ok(())
}
