//! Bars and the overlap matrix. Each is a table whose cells are drawn, so it is its own alternative.

use leptos::prelude::*;
use priors_core::{Symbol, figure::Figure};
use rust_decimal::Decimal;

use crate::ui::{
    charts::float,
    figure::Footnotes,
    format,
    layout::{self, Tone, table, tag_button},
};

const MOVES_SHOWN: usize = 10;

/// Bars start at zero, which is in the middle when any is negative.
pub fn bars(label: &str, bars: Vec<(AnyView, Decimal)>, show: fn(Decimal) -> String) -> AnyView {
    let largest = bars.iter().map(|(_, value)| float(value.abs())).fold(f64::EPSILON, f64::max);
    let zero = if bars.iter().any(|(_, value)| value.is_sign_negative()) { 50.0 } else { 0.0 };
    let bar = |(name, value): (AnyView, Decimal)| {
        let width = float(value.abs()) / largest * (100.0 - zero);
        let style = format!(
            "width:{width:.2}%;margin-left:{:.2}%",
            if value.is_sign_negative() { zero - width } else { zero }
        );
        view! {
            <tr>
                <th scope="row">{name}</th>
                <td class="track">
                    <div class:below=value.is_sign_negative() style=style></div>
                </td>
                <td>{show(value)}</td>
            </tr>
        }
    };
    view! {
        <table class="bars" aria-label=label.to_owned()>
            <tbody>{bars.into_iter().map(bar).collect_view()}</tbody>
        </table>
    }
    .into_any()
}

/// The largest changes in weight, from the greatest rise to the greatest fall.
pub fn largest_moves(label: &str, mut moves: Vec<(String, Decimal)>) -> Option<AnyView> {
    moves.retain(|(_, by)| !by.round_dp(4).is_zero());
    moves.sort_by_key(|(_, by)| std::cmp::Reverse(by.abs()));
    let total = moves.len();
    moves.truncate(MOVES_SHOWN);
    moves.sort_by_key(|(_, by)| std::cmp::Reverse(*by));
    let tally = (total > moves.len())
        .then(|| layout::aside(format!("The largest {} of {total}.", moves.len())));
    (total > 0).then(|| {
        (
            bars(
                label,
                moves.into_iter().map(|(name, by)| (name.into_any(), by)).collect(),
                format::points,
            ),
            tally,
        )
            .into_any()
    })
}

/// `open` shows what two funds share.
pub fn matrix(
    funds: &[Symbol],
    overlap: impl Fn(&Symbol, &Symbol) -> Option<Figure<Decimal>>,
    open: impl Fn(&Symbol, &Symbol) + Clone + 'static,
) -> AnyView {
    let mut notes = Footnotes::default();
    let mut cell = |one: &Symbol, other: &Symbol| {
        let Some(figure) = Some(()).filter(|()| one != other).and_then(|()| overlap(one, other))
        else {
            return "–".into_any();
        };
        let (pair, open) = ((one.clone(), other.clone()), open.clone());
        let Some(&share) = figure.value() else { return notes.cell(figure, format::percent) };
        let (button, marks) = (
            tag_button(Tone::Plain, format::percent(share), move || open(&pair.0, &pair.1)),
            notes.cell(figure, |_| String::new()),
        );
        view! {
            <div class="heat" style=format!("--share:{:.0}%", float(share).clamp(0.0, 1.0) * 40.0)>
                {button}
                {marks}
            </div>
        }
        .into_any()
    };
    let rows: Vec<Vec<_>> = funds
        .iter()
        .map(|one| {
            [one.to_string().into_any()]
                .into_iter()
                .chain(funds.iter().map(|other| cell(one, other)))
                .collect()
        })
        .collect();
    let columns: Vec<_> = ["Fund"].into_iter().chain(funds.iter().map(Symbol::as_str)).collect();
    (table("Overlap between funds", &columns, rows), notes.list()).into_any()
}
