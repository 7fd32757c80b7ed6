//! What one row of a positions table is: a holding, cash, a total, or something to leave out.

use priors_core::snapshot::Position;
use rust_decimal::{Decimal, dec};

use crate::{
    DecimalMark, Problem, date,
    error::brief,
    number::Unit,
    table::{Meaning, Row, Section},
};

pub(super) const NUMBERS: [Meaning; 4] =
    [Meaning::Quantity, Meaning::Price, Meaning::Value, Meaning::Cost];

const TOTAL_WORDS: [&str; 10] = [
    "total",
    "sum",
    "totals",
    "subtotal",
    "totaal",
    "summe",
    "gesamt",
    "gesamtsumme",
    "gesamtwert",
    "depotwert",
];
const CASH_STARTS: [&str; 9] = [
    "cash",
    "money accounts",
    "pending activity",
    "futures cash",
    "core cash",
    "uninvested cash",
    "barbestand",
    "kontostand",
    "liquidität",
];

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

/// `is_sum` says whether a value is that of all the rows above.
pub(super) fn read(
    section: &Section,
    row: &Row,
    mark: DecimalMark,
    is_sum: impl Fn(Decimal) -> bool,
) -> Result<Line, Vec<Problem>> {
    let numbers = NUMBERS.map(|meaning| section.number(row, meaning, mark));
    let [has_quantity, has_price, has_value, _] =
        numbers.each_ref().map(|n| matches!(n, Ok(Some(_))));
    let symbol = section.cell(row, Meaning::Symbol);
    let label =
        section.first(row, &[Meaning::Symbol, Meaning::Isin, Meaning::Cusip, Meaning::Name]);

    let stated = numbers[2].clone().ok().flatten();
    // Whatever it is called, a row with no price of its own that adds up those above is their total.
    let adds_up = !has_price
        && (label.is_empty() || section.has(Meaning::Price) || !section.has(Meaning::Quantity))
        && stated.is_some_and(is_sum);
    if is_total(row, label, has_quantity && has_price) || (adds_up && !is_cash(label, None, None)) {
        return Ok(Line::Total(stated));
    }
    if !has_quantity && !has_price && is_subtotal(label) && section.has(Meaning::Quantity) {
        return Ok(Line::Skipped("a subtotal"));
    }
    if row.filled().count() == 1 && GROUPS.contains(&label.to_lowercase().as_str()) {
        return Ok(Line::Skipped("a heading"));
    }
    let looks_like_ticker =
        !symbol.is_empty() && symbol.len() <= 12 && !symbol.contains([' ', ':', '`', '=']);
    if !(has_quantity || has_price || has_value || looks_like_ticker)
        && (section.is_prose(row) || row.cells.len() * 2 < section.header.cells.len())
    {
        return Ok(Line::Skipped("text, not a position"));
    }
    if date::parse(symbol).is_some() && symbol.contains(['/', '-']) && symbol.len() <= 10 {
        return Ok(Line::Skipped("a tax lot of the position above it"));
    }

    let mut problems: Vec<_> = section.check_width(row).err().into_iter().collect();
    // Fidelity writes words where it has no cost, and a cost is not worth refusing a file for.
    let [quantity, price, value, cost] = numbers;
    let [quantity, price, value] =
        [quantity, price, value].map(|n| n.map_err(|p| problems.push(p)).ok().flatten());
    let cost_is_words = !section.cell(row, Meaning::Cost).contains(|c: char| c.is_ascii_digit());
    let cost =
        cost.map_err(|problem| problems.extend((!cost_is_words).then_some(problem))).ok().flatten();
    let unit = section
        .stated_unit(row, Meaning::Currency)
        .map_err(|problem| problems.push(problem))
        .ok()
        .flatten();
    let unit = unit.or(section.unit(row, Meaning::Price));
    let ratio = quantity
        .zip(price)
        .and_then(|(quantity, price)| quantity.checked_mul(price)?.checked_div(value?));
    // A contract can be worth a thousand times its price, but then its figures do not have three places.
    let has_three_places = [quantity, price].iter().flatten().any(|figure| figure.scale() == 3);
    let is_thousandfold = |ratio: Decimal| (dec!(995)..dec!(1005)).contains(&ratio);
    if ratio.is_some_and(|ratio| {
        is_thousandfold(ratio)
            || (has_three_places && is_thousandfold(ratio.saturating_mul(dec!(1_000_000))))
    }) {
        problems.push(
            section.problem(
                row,
                None,
                "quantity × price and the value are a thousand times apart, so the row mixes \
                 decimal marks"
                    .into(),
            ),
        );
    }
    if !problems.is_empty() {
        return Err(problems);
    }

    let refuse = |meaning, message: String| vec![section.problem(row, meaning, message)];
    let symbol = label.parse().map_err(|_| {
        refuse(Some(Meaning::Symbol), "the row has no usable symbol or name".into())
    })?;
    let is_cash = is_cash(label, quantity, price);
    let value = match (is_cash, value) {
        (true, None) => quantity.or(price).or_else(|| stray_amount(row, mark)),
        _ => value,
    };
    match (quantity, value) {
        (None, None) if is_cash => return Ok(Line::Skipped("cash with no amount")),
        (None, None) => {
            return Err(refuse(
                Some(Meaning::Quantity),
                format!("{} has no quantity and no value", brief(label)),
            ));
        }
        (Some(none), _) if none.is_zero() && value.is_none_or(|v| v.is_zero()) && !is_cash => {
            return Ok(Line::Skipped("its quantity is 0"));
        }
        _ => {}
    }
    let is_short = section.cell(row, Meaning::Type).eq_ignore_ascii_case("short");
    let [quantity, value] = [quantity, value]
        .map(|figure| figure.map(|figure| if is_short { -figure.abs() } else { figure }));
    let position = Position {
        name: section
            .text(row, Meaning::Name)
            .filter(|_| !is_cash)
            .or(is_cash.then(|| label.trim_end_matches('*').into())),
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

fn is_subtotal(label: &str) -> bool {
    label
        .split(|c: char| !c.is_alphanumeric())
        .next()
        .is_some_and(|word| TOTAL_WORDS.contains(&word.to_lowercase().as_str()))
}

/// "Vanguard Total World" is a fund and "Account Total" is not. A holding has a quantity and a
/// price, or at least a name in which "total" is not the first or last word.
pub(crate) fn is_total(row: &Row, label: &str, priced: bool) -> bool {
    let says_total = |text: &str| {
        let text = text.to_lowercase();
        let words: Vec<_> =
            text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let is_total = |word: Option<&&str>| word.is_some_and(|word| TOTAL_WORDS.contains(word));
        let of_what =
            ["value", "portfolio", "account", "positions", "holdings", "market", "assets"];
        (is_total(words.last()) && words.len() <= 4)
            || (is_total(words.first()) && words[1..].iter().all(|word| of_what.contains(word)))
    };
    match label {
        "" => !priced && row.filled().any(says_total),
        _ if priced => label.trim_end_matches(':').eq_ignore_ascii_case("total"),
        _ => says_total(label),
    }
}

/// CASH is also a ticker, so a row with a quantity and a real price is a holding. Fidelity marks
/// its sweep funds with stars.
fn is_cash(label: &str, quantity: Option<Decimal>, price: Option<Decimal>) -> bool {
    let label = label.trim_start_matches('$').to_lowercase();
    let starts = |start: &&str| {
        label.strip_prefix(*start).is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
    };
    let priced = quantity.is_some() && price.is_some_and(|price| price != Decimal::ONE);
    !priced && (label.ends_with("**") || CASH_STARTS.iter().any(starts))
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
