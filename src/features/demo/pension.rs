//! The demo's second account: in pounds, once seen only in part, and with a split nobody recorded.

use priors_core::{
    Currency,
    prices::Closes,
    rates::Quotes,
    snapshot::{Cash, Position, Snapshot},
};
use rust_decimal::Decimal;

use crate::features::demo::writer::{Writer, Written, day};

/// Days ago, pounds to the dollar in thousandths, and each holding's quantity and price in pence.
type Seen = (i64, i64, &'static [(i64, i64)]);

const HELD: [(&str, &str); 2] = [("NG.L", "National Grid"), ("VWRL.L", "All-world index fund")];
const SEEN: [Seen; 3] = [
    (545, 785, &[(400, 1850)]),
    (185, 762, &[(400, 2080), (90, 10_400)]),
    (20, 748, &[(800, 1090), (90, 11_250)]),
];

pub fn record(me: &mut Writer) -> Written<()> {
    let pound: Currency = "GBP".parse()?;
    for (ago, rate, figures) in SEEN {
        let position = |((symbol, name), (quantity, price)): ((&str, &str), &(i64, i64))| {
            Ok(Position {
                name: Some(name.into()),
                quantity: Some((*quantity).into()),
                price: Some((*price).into()),
                currency: Some("GBp".parse()?),
                ..Position::new(symbol.parse()?)
            })
        };
        let snapshot = Snapshot {
            account: "UK pension".into(),
            date: day(ago),
            cutoff: None,
            currency: pound,
            positions: HELD.into_iter().zip(figures).map(position).collect::<Written<_>>()?,
            cash: vec![Cash { amount: 600.into(), currency: None, label: None }],
            valuation: None,
            complete: figures.len() == HELD.len(),
        };
        let rates = Quotes([(pound, Closes([(day(ago), Decimal::new(rate, 3))].into()))].into());
        me.on(ago).write(|act| {
            act.add_rates(Currency::USD, "an invented source", &rates)?;
            act.type_snapshot(&snapshot, None, None)
        })?;
    }
    Ok(())
}
