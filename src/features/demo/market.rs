//! The demo's prices and fund holdings, all invented.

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
/// What was sold goes on falling, which the year in review needs for doing nothing.
const SOLD: [[i64; 6]; 2] = [[108, 71, 64, 58, 52, 55], [55, 55, 51, 45, 43, 39]];
/// The days on which closes arrive.
pub const PRICED_ON: [i64; 7] = [300, 220, 180, 100, 53, 25, 2];

/// A company, its sector, and its weight in thousandths in VTI and then QQQ, earlier and lately.
const COMPANIES: [(&str, &str, [[i64; 2]; 2]); 18] = [
    ("NVDA", "Information Technology", [[85, 110], [120, 140]]),
    ("MSFT", "Information Technology", [[90, 95], [125, 120]]),
    ("AAPL", "Information Technology", [[85, 90], [120, 115]]),
    ("AMZN", "Consumer Discretionary", [[55, 60], [90, 90]]),
    ("GOOGL", "Communication Services", [[55, 65], [85, 90]]),
    ("META", "Communication Services", [[40, 45], [70, 65]]),
    ("AVGO", "Information Technology", [[30, 45], [70, 75]]),
    ("COST", "Consumer Staples", [[25, 25], [70, 65]]),
    ("ASML", "Information Technology", [[0, 0], [125, 125]]),
    ("MELI", "Consumer Discretionary", [[0, 0], [120, 110]]),
    ("JPM", "Financials", [[95, 85], [0, 0]]),
    ("BRK.B", "Financials", [[90, 80], [0, 0]]),
    ("LLY", "Health Care", [[85, 75], [0, 0]]),
    ("JNJ", "Health Care", [[70, 60], [0, 0]]),
    ("XOM", "Energy", [[70, 55], [0, 0]]),
    ("PG", "Consumer Staples", [[55, 45], [0, 0]]),
    ("NEE", "Utilities", [[40, 35], [0, 0]]),
    ("ETN", "Industrials", [[25, 25], [0, 0]]),
];

/// Weekday closes that wander between the prices of the snapshots.
fn closes(prices: [i64; 6], (from, until): (i64, i64)) -> Closes {
    let close = |ago: i64| {
        let at = DAYS_AGO.iter().rposition(|anchor| *anchor >= ago).unwrap_or(0).min(4);
        let (gone, length) = (DAYS_AGO[at] - ago, DAYS_AGO[at] - DAYS_AGO[at + 1]);
        let along = gone as f64 / length as f64;
        let wander = (along * std::f64::consts::PI).sin()
            * ((ago as f64 / 9.0).sin() * 0.02 + (ago as f64 * 1.7).sin() * 0.006);
        let price =
            (prices[at] as f64 + (prices[at + 1] - prices[at]) as f64 * along) * (1.0 + wander);
        (day(ago), Decimal::new((price * 100.0) as i64, 2))
    };
    Closes(
        (until..=from)
            .map(close)
            .filter(|(date, _)| date.weekday().number_from_monday() <= 5)
            .collect(),
    )
}

pub fn record(me: &mut Writer) -> Written<()> {
    let held = HELD.iter().filter(|held| ["ETN", "PWR", "ODFL"].contains(&held.0));
    // Before a symbol was bought, it is given the price at which it was.
    let known = |figures: [(i64, i64); 6]| {
        figures.map(|(_, price)| {
            if price > 0 {
                price
            } else {
                figures.iter().map(|f| f.1).find(|p| *p > 0).unwrap_or(1)
            }
        })
    };
    for (symbol, prices) in held.map(|held| (held.0, known(held.2))).chain([
        ("ENPH", SOLD[0]),
        ("KNX", SOLD[1]),
        ("SPY", BENCHMARK),
    ]) {
        let listing = Listing {
            symbol: symbol.parse()?,
            currency: Currency::USD,
            source: "an invented source".into(),
            adjustment: Adjustment::SplitsAndDividends,
        };
        for (from, until) in
            [540].into_iter().chain(PRICED_ON).zip(PRICED_ON).map(|(last, until)| (last + 5, until))
        {
            me.on(until).write(|act| act.add_prices(&listing, &closes(prices, (from, until))))?;
        }
    }
    // Closes from before a split disagree with the adjusted ones, and stay a series of their own.
    let old = Listing {
        symbol: "ENPH".parse()?,
        currency: Currency::USD,
        source: "an old download".into(),
        adjustment: Adjustment::Unknown,
    };
    me.on(400)
        .write(|act| act.add_prices(&old, &closes(SOLD[0].map(|price| price * 2), (540, 400))))?;
    funds(me)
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

fn funds(me: &mut Writer) -> Written<()> {
    let mut publish = |fund: &str, ago, mut securities: Vec<Security>| {
        securities.sort_by_key(|security| std::cmp::Reverse(security.weight));
        let holdings = Holdings { securities, cash: Decimal::new(5, 3) };
        me.on(ago).write(|act| {
            act.add_holdings(&fund.parse()?, day(ago), &holdings, &Source::file("holdings.csv"))
        })
    };
    for (when, ago) in [67, 4].into_iter().enumerate() {
        for (which, fund) in ["VTI", "QQQ"].into_iter().enumerate() {
            let securities = COMPANIES.iter().filter(|company| company.2[which][when] > 0).map(
                |(symbol, sector, weights)| security(symbol, Some(sector), weights[which][when]),
            );
            publish(fund, ago, securities.collect::<Written<_>>()?)?;
        }
        // The pension's world fund holds its American shares through another fund.
        let world = [
            security("VTI", None, 620)?,
            security("ASML", Some("Information Technology"), 140)?,
            security("NESN.SW", Some("Consumer Staples"), 120)?,
            security("SHEL.L", Some("Energy"), 115)?,
        ];
        publish("VWRL.L", ago, world.into())?;
    }
    Ok(())
}
