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

/// A holding on each of [`DAYS_AGO`]. Its quantity and price are zero while it is not held.
pub struct Held {
    pub symbol: &'static str,
    name: &'static str,
    quantities: [i64; 6],
    pub prices: [i64; 6],
}

pub const HELD: [Held; 9] = [
    Held {
        symbol: "VTI",
        name: "Total stock market fund",
        quantities: [240, 240, 240, 240, 240, 240],
        prices: [262, 281, 274, 296, 309, 314],
    },
    Held {
        symbol: "QQQ",
        name: "Nasdaq-100 fund",
        quantities: [70, 70, 70, 70, 58, 58],
        prices: [455, 498, 476, 541, 577, 590],
    },
    Held {
        symbol: "AAPL",
        name: "Apple Inc",
        quantities: [130, 130, 130, 130, 130, 130],
        prices: [205, 226, 214, 219, 243, 251],
    },
    Held {
        symbol: "ENPH",
        name: "Enphase Energy Inc",
        quantities: [90, 90, 0, 0, 0, 0],
        prices: [108, 71, 0, 0, 0, 0],
    },
    Held {
        symbol: "ODFL",
        name: "Old Dominion Freight Line Inc",
        quantities: [0, 55, 55, 55, 55, 55],
        prices: [0, 196, 181, 164, 149, 143],
    },
    Held {
        symbol: "KNX",
        name: "Knight-Swift Transportation Inc",
        quantities: [0, 100, 100, 100, 100, 0],
        prices: [0, 55, 51, 45, 43, 0],
    },
    Held {
        symbol: "ETN",
        name: "Eaton Corp",
        quantities: [0, 0, 70, 70, 70, 70],
        prices: [0, 0, 288, 341, 356, 372],
    },
    Held {
        symbol: "PWR",
        name: "Quanta Services Inc",
        quantities: [0, 0, 45, 45, 45, 55],
        prices: [0, 0, 271, 352, 401, 438],
    },
    Held {
        symbol: "HUBB",
        name: "Hubbell Inc",
        quantities: [0, 0, 22, 22, 22, 22],
        prices: [0, 0, 362, 398, 421, 409],
    },
];

fn snapshot(at: usize) -> Written<Snapshot> {
    let mut positions = Vec::new();
    for held in HELD.iter().filter(|held| held.quantities[at] > 0) {
        positions.push(Position {
            name: Some(held.name.into()),
            quantity: Some(held.quantities[at].into()),
            price: Some(held.prices[at].into()),
            ..Position::new(held.symbol.parse()?)
        });
    }
    Ok(Snapshot {
        account: "Brokerage".into(),
        date: day(DAYS_AGO[at]),
        cutoff: None,
        currency: Currency::USD,
        positions,
        cash: vec![Cash { amount: CASH[at].into(), currency: None, label: None }],
        valuation: None,
        complete: true,
    })
}

pub fn record(me: &mut Writer) -> Written<()> {
    for (at, ago) in DAYS_AGO.into_iter().enumerate() {
        let new = snapshot(at)?;
        me.on(ago).write(|act| act.type_snapshot(&new, None, None))?;
        if let Some(earlier) = at.checked_sub(1)
            && let Some(&amount) = FLOWS.get(earlier)
        {
            let flow = (amount != 0).then(|| (day(ago + 5), amount.into()));
            me.write(|act| act.state_flows(&snapshot(earlier)?, &new, flow.as_slice()))?;
        }
    }
    Ok(())
}
