//! The demo's second account: in pounds, once seen only in part, and with a split nobody recorded.

use priors_core::{
    Currency,
    prices::Closes,
    rates::Quotes,
    snapshot::{Cash, Position, Snapshot},
};
use rust_decimal::Decimal;

use crate::features::demo::writer::{Writer, Written, day};

struct Statement {
    ago: i64,
    /// Pounds to the dollar, in thousandths.
    rate: i64,
    /// The quantity and the price in pence of each of [`HELD`], as far as the statement goes.
    figures: &'static [(i64, i64)],
}

const HELD: [(&str, &str); 2] = [("NG.L", "National Grid plc"), ("VWRL.L", "All-world index fund")];
const STATEMENTS: [Statement; 3] = [
    Statement { ago: 545, rate: 785, figures: &[(400, 1850)] },
    Statement { ago: 185, rate: 762, figures: &[(400, 2080), (90, 10_400)] },
    Statement { ago: 20, rate: 748, figures: &[(800, 1090), (90, 11_250)] },
];

fn snapshot(statement: &Statement, pound: Currency) -> Written<Snapshot> {
    let mut positions = Vec::new();
    for ((symbol, name), &(quantity, price)) in HELD.into_iter().zip(statement.figures) {
        positions.push(Position {
            name: Some(name.into()),
            quantity: Some(quantity.into()),
            price: Some(price.into()),
            currency: Some("GBp".parse()?),
            ..Position::new(symbol.parse()?)
        });
    }
    Ok(Snapshot {
        account: "UK pension".into(),
        date: day(statement.ago),
        cutoff: None,
        currency: pound,
        positions,
        cash: vec![Cash { amount: 600.into(), currency: None, label: None }],
        valuation: None,
        complete: statement.figures.len() == HELD.len(),
    })
}

pub fn record(me: &mut Writer) -> Written<()> {
    let pound: Currency = "GBP".parse()?;
    for statement in STATEMENTS {
        let snapshot = snapshot(&statement, pound)?;
        let closes = Closes([(day(statement.ago), Decimal::new(statement.rate, 3))].into());
        let rates = Quotes([(pound, closes)].into());
        me.on(statement.ago).write(|act| {
            act.add_rates(Currency::USD, "an invented source", &rates)?;
            act.type_snapshot(&snapshot, None, None)
        })?;
    }
    Ok(())
}
