//! Snapshots and figures as CSV in which no cell can be read as a formula.

use rust_decimal::Decimal;

use crate::{
    holdings::{
        comparison::Comparison, exposure::Exposure, performance::Performance, snapshot::Snapshot,
    },
    value::{Money, figure::Figure},
};

const PLACES: u32 = 10;

#[derive(Clone)]
struct Cell(String);

/// A spreadsheet runs text that starts with one of these, also after another separator than the
/// one that it was written with, so each gets an apostrophe before it.
fn text(text: impl ToString) -> Cell {
    let mut safe = String::new();
    let mut at_start = true;
    for c in text.to_string().chars() {
        if at_start && "=+-@＝＋－＠".contains(c) {
            safe.push('\'');
        }
        at_start = ",;\t\r\n".contains(c) || (at_start && (c.is_whitespace() || c == '"'));
        safe.push(c);
    }
    Cell(safe)
}

fn maybe(value: Option<impl ToString>) -> Cell {
    value.map_or(Cell(String::new()), text)
}

fn number(value: Option<Decimal>) -> Cell {
    Cell(value.map(|value| value.round_dp(PLACES).normalize().to_string()).unwrap_or_default())
}

fn amount(figure: &Figure<Money>) -> Figure<Decimal> {
    figure.clone().map(|money| money.amount)
}

/// Its value, which is empty when it is unavailable, its status and its reasons.
fn judged(figure: &Figure<Decimal>) -> [Cell; 3] {
    [number(figure.value().copied()), text(figure.status()), text(figure.reasons().join(" "))]
}

/// The mark at the start tells Excel that it is UTF-8.
fn csv(header: &str, rows: impl IntoIterator<Item = Vec<Cell>>) -> Vec<u8> {
    let mut writer =
        csv::WriterBuilder::new().flexible(true).from_writer("\u{feff}".as_bytes().to_vec());
    let header = header.split(',').map(text).collect::<Vec<_>>();
    for mut row in [header.clone()].into_iter().chain(rows) {
        row.resize(header.len(), text(""));
        // Writing to memory cannot fail.
        let _ = writer.write_record(row.iter().map(|cell| &cell.0));
    }
    writer.into_inner().unwrap_or_default()
}

/// In a layout that Priors reads back.
pub fn snapshot(snapshot: &Snapshot) -> Vec<u8> {
    let start = || vec![text(&snapshot.account), text(snapshot.date)];
    let positions = snapshot.positions.iter().map(|p| {
        let names = [
            text(&p.symbol),
            maybe(p.name.as_ref()),
            maybe(p.isin.as_ref()),
            maybe(p.cusip.as_ref()),
            maybe(p.share_class.as_ref()),
        ];
        let figures = [
            number(p.quantity),
            number(p.price),
            text(p.currency.unwrap_or(snapshot.currency)),
            number(p.worth(Some(snapshot.currency))),
            number(p.cost),
        ];
        [start(), names.into(), figures.into()].concat()
    });
    let cash = snapshot.cash.iter().map(|cash| {
        let (own, foreign) = (
            number(cash.currency.is_none().then_some(cash.amount)),
            number(cash.currency.map(|_| cash.amount)),
        );
        let blanks = vec![text(""); 3];
        [
            start(),
            vec![text("Cash"), maybe(cash.label.as_ref())],
            blanks,
            vec![foreign, text(""), text(cash.currency.unwrap_or(snapshot.currency)), own],
        ]
        .concat()
    });
    let header = format!(
        "Account,As of,Symbol,Name,ISIN,CUSIP,Share class,Quantity,Price,Currency,Value ({}),Cost \
         basis",
        snapshot.currency
    );
    csv(&header, positions.chain(cash))
}

pub fn comparison(comparison: &Comparison) -> Vec<u8> {
    let row = |of: &dyn ToString, name: &str, figure: Figure<Decimal>| {
        [
            vec![text(comparison.from), text(comparison.to), text(of.to_string()), text(name)],
            judged(&figure).into(),
        ]
        .concat()
    };
    let whole = [
        ("Change in value", amount(&comparison.value_change)),
        ("Net flows", amount(&comparison.net_flows)),
        ("Gain", amount(&comparison.gain)),
        ("Return", comparison.rate_of_return.clone().map(|dietz| dietz.rate)),
    ];
    let positions = comparison.positions.iter().flat_map(|p| {
        let figures = [
            ("Change in value", amount(&p.value)),
            ("Change in weight", p.weight.clone()),
            ("Change in quantity", p.quantity.clone()),
            ("Change in price", p.price.clone()),
        ];
        figures.map(|(name, figure)| row(&p.symbol, name, figure))
    });
    csv(
        "From,To,Of,Figure,Value,Status,Reasons",
        whole.map(|(name, figure)| row(&"Account", name, figure)).into_iter().chain(positions),
    )
}

pub fn performance(performance: &Performance) -> Vec<u8> {
    let row = |from, to, name: &str, figure: Figure<Decimal>| {
        [vec![text(from), text(to), text(name)], judged(&figure).into()].concat()
    };
    let mut rows: Vec<_> = performance
        .values
        .iter()
        .map(|(date, value)| row(*date, *date, "Value", amount(value)))
        .collect();
    for stretch in &performance.stretches {
        let periods = stretch.points.iter().zip(stretch.points.iter().skip(1));
        let qualified = |rate| Figure::new(rate, stretch.time_weighted.caveats().to_vec());
        rows.extend(periods.map(|(start, end)| {
            row(start.date, end.date, "Return of the period", qualified(end.rate))
        }));
        let figures = [
            ("Gain".into(), amount(&stretch.gain)),
            ("Time-weighted return".into(), stretch.time_weighted.clone()),
            ("Money-weighted return a year".into(), stretch.money_weighted.clone()),
            (format!("Return of {}", performance.benchmark), stretch.benchmark.clone()),
            (
                format!("Value had I bought {}", performance.benchmark),
                amount(&stretch.had_i_bought),
            ),
        ];
        rows.extend(
            figures.map(|(name, figure): (String, _)| row(stretch.from, stretch.to, &name, figure)),
        );
    }
    rows.extend(performance.breaks.iter().map(|gap| {
        row(gap.from, gap.to, "Return of the period", Figure::Unavailable(gap.reasons.clone()))
    }));
    csv("From,To,Figure,Value,Status,Reasons", rows)
}

pub fn exposure(exposure: &Exposure) -> Vec<u8> {
    let row = |kind: &str, name: &dyn ToString, weight| {
        vec![text(kind), text(name.to_string()), number(Some(weight))]
    };
    let companies = exposure.companies.iter().map(|c| {
        [
            row("Company", &c.symbol, c.weight),
            vec![maybe(c.name.as_ref()), maybe(c.sector.as_ref())],
        ]
        .concat()
    });
    let unknown = exposure.unknown.iter().map(|(symbol, weight)| row("Unknown", symbol, *weight));
    let sectors = exposure.sectors.iter().map(|(name, weight)| row("Sector", name, *weight));
    csv(
        "Kind,Of,Weight,Name,Sector",
        companies.chain([row("Cash", &"Cash", exposure.cash)]).chain(unknown).chain(sectors),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_can_start_a_formula_under_any_separator() {
        let cells =
            ["=1+1", " @SUM(A1)", "-2+3", "a;=1", "a\t+1", "A-B = C"].map(|cell| text(cell).0);
        assert_eq!(cells, ["'=1+1", " '@SUM(A1)", "'-2+3", "a;'=1", "a\t'+1", "A-B = C"]);
        assert_eq!(number(Some(Decimal::new(-25, 1))).0, "-2.5");
    }
}
