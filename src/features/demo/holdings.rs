//! The demo's account. Its flows are known for every period but the last.

use priors_core::{
    Currency,
    snapshot::{Cash, Position, Snapshot},
};

use crate::features::demo::writer::{Writer, Written, day};

pub const DAYS_AGO: [i64; 6] = [540, 390, 300, 180, 67, 4];
const CASH: [i64; 6] = [46_000, 30_500, 6_800, 7_400, 9_100, 10_900];
/// The deposit, or withdrawal, just before each snapshot after the first.
const FLOWS: [i64; 4] = [0, 10_000, 0, -3_000];

/// A symbol, its name, and its quantity and price on each day.
type Held = (&'static str, &'static str, [(i64, i64); 6]);

pub const HELD: [Held; 9] = [
    (
        "VTI",
        "Total stock market fund",
        [(240, 262), (240, 281), (240, 274), (240, 296), (240, 309), (240, 314)],
    ),
    ("QQQ", "Nasdaq-100 fund", [(70, 455), (70, 498), (70, 476), (70, 541), (58, 577), (58, 590)]),
    ("AAPL", "Apple", [(130, 205), (130, 226), (130, 214), (130, 219), (130, 243), (130, 251)]),
    ("ENPH", "Enphase Energy", [(90, 108), (90, 71), (0, 0), (0, 0), (0, 0), (0, 0)]),
    (
        "ODFL",
        "Old Dominion Freight Line",
        [(0, 0), (55, 196), (55, 181), (55, 164), (55, 149), (55, 143)],
    ),
    (
        "KNX",
        "Knight-Swift Transportation",
        [(0, 0), (100, 55), (100, 51), (100, 45), (100, 43), (0, 0)],
    ),
    ("ETN", "Eaton", [(0, 0), (0, 0), (70, 288), (70, 341), (70, 356), (70, 372)]),
    ("PWR", "Quanta Services", [(0, 0), (0, 0), (45, 271), (45, 352), (45, 401), (55, 438)]),
    ("HUBB", "Hubbell", [(0, 0), (0, 0), (22, 362), (22, 398), (22, 421), (22, 409)]),
];

fn snapshot(at: usize) -> Written<Snapshot> {
    let position = |(symbol, name, figures): &Held| {
        let (quantity, price) = figures[at];
        Ok(Position {
            name: Some((*name).into()),
            quantity: Some(quantity.into()),
            price: Some(price.into()),
            ..Position::new(symbol.parse()?)
        })
    };
    Ok(Snapshot {
        account: "Brokerage".into(),
        date: day(DAYS_AGO[at]),
        cutoff: None,
        currency: Currency::USD,
        positions: HELD
            .iter()
            .filter(|held| held.2[at].0 > 0)
            .map(position)
            .collect::<Written<_>>()?,
        cash: vec![Cash { amount: CASH[at].into(), currency: None, label: None }],
        valuation: None,
        complete: true,
    })
}

pub fn record(me: &mut Writer) -> Written<()> {
    for (at, ago) in DAYS_AGO.into_iter().enumerate() {
        let new = snapshot(at)?;
        me.on(ago).write(|act| act.type_snapshot(&new, None, None))?;
        if let Some((earlier, &amount)) =
            at.checked_sub(1).and_then(|earlier| Some((earlier, FLOWS.get(earlier)?)))
        {
            let flow = (amount != 0).then(|| (day(ago + 5), amount.into()));
            me.write(|act| act.state_flows(&snapshot(earlier)?, &new, flow.as_slice()))?;
        }
    }
    Ok(())
}
