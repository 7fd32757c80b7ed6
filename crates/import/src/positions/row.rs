//! What one row of a positions table is: a holding, cash, a total, or something to leave out.

use priors_core::snapshot::Position;
use rust_decimal::{Decimal, dec};

use super::label::{is_named_as_cash, is_subtotal, is_total};
use crate::{
    DecimalMark, Problem, date,
    error::brief,
    number::Unit,
    table::{Meaning, Row, Section},
};

pub(super) const NUMBERS: [Meaning; 4] =
    [Meaning::Quantity, Meaning::Price, Meaning::Value, Meaning::Cost];

/// One word over a group of rows, which would otherwise be a ticker that lacks its figures.
const GROUPS: [&str; 10] = [
    "balances", "bonds", "chess", "equities", "equity", "etfs", "funds", "options", "shares",
    "stocks",
];

pub(super) enum Line {
    Held(Box<Held>),
    Total(Option<Decimal>),
    Skipped(&'static str),
}

/// A position or cash, with its figures as they are written.
pub(super) struct Held {
    pub position: Position,
    pub is_cash: bool,
    /// The currency of the price, and of the value where that has none of its own.
    pub unit: Option<Unit>,
    pub value_unit: Option<Unit>,
}

/// The figures of a row. One that cannot be read is absent, and has a problem.
struct Figures {
    quantity: Option<Decimal>,
    price: Option<Decimal>,
    value: Option<Decimal>,
    cost: Option<Decimal>,
    unit: Option<Unit>,
}

/// `is_sum` says whether a value is that of all the rows above.
pub(super) fn read(
    section: &Section,
    row: &Row,
    mark: DecimalMark,
    is_sum: impl Fn(Decimal) -> bool,
) -> Result<Line, Vec<Problem>> {
    let label =
        section.first(row, &[Meaning::Symbol, Meaning::Isin, Meaning::Cusip, Meaning::Name]);
    let (figures, problems) = Figures::read(section, row, mark);
    if is_total_row(section, row, label, &figures, is_sum) {
        return Ok(Line::Total(figures.value));
    }
    if let Some(reason) = reason_to_skip(section, row, label, &figures) {
        return Ok(Line::Skipped(reason));
    }
    if !problems.is_empty() {
        return Err(problems);
    }
    holding(section, row, label, figures, mark).map_err(|problem| vec![problem])
}

impl Figures {
    /// The problems count only if the row turns out to be a holding.
    fn read(section: &Section, row: &Row, mark: DecimalMark) -> (Self, Vec<Problem>) {
        let mut problems = Vec::new();
        if let Err(problem) = section.check_width(row) {
            problems.push(problem);
        }
        let number = |meaning| section.number(row, meaning, mark);
        // Fidelity writes words where it has no cost, and a cost is not worth refusing a file for.
        let cost_has_digits =
            section.cell(row, Meaning::Cost).contains(|c: char| c.is_ascii_digit());
        let cost = if cost_has_digits { number(Meaning::Cost) } else { Ok(None) };
        let figures = Self {
            quantity: or_report(number(Meaning::Quantity), &mut problems),
            price: or_report(number(Meaning::Price), &mut problems),
            value: or_report(number(Meaning::Value), &mut problems),
            cost: or_report(cost, &mut problems),
            unit: or_report(section.stated_unit(row, Meaning::Currency), &mut problems)
                .or(section.unit(row, Meaning::Price)),
        };
        if figures.mix_decimal_marks() {
            let message = "quantity × price and the value are a thousand times apart, so the row \
                           mixes decimal marks";
            problems.push(section.problem(row, None, message.into()));
        }
        (figures, problems)
    }

    fn mix_decimal_marks(&self) -> bool {
        let (Some(quantity), Some(price), Some(value)) = (self.quantity, self.price, self.value)
        else {
            return false;
        };
        let Some(ratio) =
            quantity.checked_mul(price).and_then(|product| product.checked_div(value))
        else {
            return false;
        };
        let is_thousandfold = |ratio: Decimal| (dec!(995)..dec!(1005)).contains(&ratio);
        // A contract can be worth a thousand times its price, but then its figures do not have three places.
        let has_three_places = quantity.scale() == 3 || price.scale() == 3;
        is_thousandfold(ratio)
            || (has_three_places && is_thousandfold(ratio.saturating_mul(dec!(1_000_000))))
    }
}

/// What a cell holds, or nothing once its problem is added to the others.
fn or_report<T>(read: Result<Option<T>, Problem>, problems: &mut Vec<Problem>) -> Option<T> {
    match read {
        Ok(value) => value,
        Err(problem) => {
            problems.push(problem);
            None
        }
    }
}

fn is_total_row(
    section: &Section,
    row: &Row,
    label: &str,
    figures: &Figures,
    is_sum: impl Fn(Decimal) -> bool,
) -> bool {
    // With a quantity and a price it is a holding, unless it is called nothing but "Total".
    if figures.quantity.is_some() && figures.price.is_some() {
        return label.trim_end_matches(':').eq_ignore_ascii_case("total");
    }
    // Whatever it is called, a row with no price of its own that adds up those above is their total.
    let adds_up = figures.price.is_none()
        && (label.is_empty() || section.has(Meaning::Price) || !section.has(Meaning::Quantity))
        && figures.value.is_some_and(is_sum);
    is_total(row, label) || (adds_up && !is_named_as_cash(label))
}

fn reason_to_skip(
    section: &Section,
    row: &Row,
    label: &str,
    figures: &Figures,
) -> Option<&'static str> {
    let is_unpriced = figures.quantity.is_none() && figures.price.is_none();
    if is_unpriced && is_subtotal(label) && section.has(Meaning::Quantity) {
        return Some("a subtotal");
    }
    if row.filled().count() == 1 && GROUPS.contains(&label.to_lowercase().as_str()) {
        return Some("a heading");
    }
    let symbol = section.cell(row, Meaning::Symbol);
    let looks_like_ticker =
        !symbol.is_empty() && symbol.len() <= 12 && !symbol.contains([' ', ':', '`', '=']);
    if is_unpriced
        && figures.value.is_none()
        && !looks_like_ticker
        && (section.is_prose(row) || row.cells.len() * 2 < section.header.cells.len())
    {
        return Some("text, not a position");
    }
    if date::parse(symbol).is_some() && symbol.contains(['/', '-']) && symbol.len() <= 10 {
        return Some("a tax lot of the position above it");
    }
    None
}

/// A position or cash, unless there is none of it.
fn holding(
    section: &Section,
    row: &Row,
    label: &str,
    figures: Figures,
    mark: DecimalMark,
) -> Result<Line, Problem> {
    let Figures { mut quantity, price, mut value, cost, unit } = figures;
    let Ok(symbol) = label.parse() else {
        let message = "the row has no usable symbol or name".into();
        return Err(section.problem(row, Some(Meaning::Symbol), message));
    };
    // CASH is also a ticker, so a row with a quantity and a real price is a holding.
    let is_priced = quantity.is_some() && price.is_some_and(|price| price != Decimal::ONE);
    let is_cash = !is_priced && is_named_as_cash(label);
    if is_cash {
        value = value.or(quantity).or(price).or_else(|| stray_amount(row, mark));
        if value.is_none() {
            return Ok(Line::Skipped("cash with no amount"));
        }
    } else if quantity.is_none() && value.is_none() {
        let message = format!("{} has no quantity and no value", brief(label));
        return Err(section.problem(row, Some(Meaning::Quantity), message));
    } else if quantity == Some(Decimal::ZERO) && value.is_none_or(|value| value.is_zero()) {
        return Ok(Line::Skipped("its quantity is 0"));
    }
    if section.cell(row, Meaning::Type).eq_ignore_ascii_case("short") {
        quantity = quantity.map(|quantity| -quantity.abs());
        value = value.map(|value| -value.abs());
    }
    let name = if is_cash {
        Some(label.trim_end_matches('*').into())
    } else {
        section.text(row, Meaning::Name)
    };
    let position = Position {
        name,
        isin: section.text(row, Meaning::Isin).or(is_isin(label).then(|| label.into())),
        cusip: section.text(row, Meaning::Cusip),
        share_class: section.text(row, Meaning::ShareClass),
        quantity,
        price,
        value,
        cost,
        ..Position::new(symbol)
    };
    let value_unit = section.unit(row, Meaning::Value);
    Ok(Line::Held(Box::new(Held { position, is_cash, unit, value_unit })))
}

/// Fidelity has at times put pending activity one column off. With one amount in the row, that is it.
fn stray_amount(row: &Row, mark: DecimalMark) -> Option<Decimal> {
    let amounts: Vec<_> = row
        .filled()
        .filter(|cell| cell.contains('$'))
        .filter_map(|cell| mark.parse(cell))
        .collect();
    if let [only] = amounts[..] { Some(only) } else { None }
}

fn is_isin(text: &str) -> bool {
    matches!(text.as_bytes(), [b'A'..=b'Z', b'A'..=b'Z', middle @ .., b'0'..=b'9']
        if middle.len() == 9 && middle.iter().all(u8::is_ascii_alphanumeric))
}
