//! Each thesis with its standing, its weight and its result, the worst standing first.

use leptos::prelude::*;
use priors_core::{
    Symbol, View,
    figure::Caveat,
    home::{Reason, Reasons, Unexplained},
};
use rust_decimal::Decimal;

use crate::{
    app::route::Route,
    features::theses::standing,
    ui::{
        byline,
        charts::{float, sparkline},
        figure, format,
        layout::{link, section, toned},
        writing,
    },
};

const NAMES_SHOWN: usize = 3;

/// A column is left out while nothing would be in it.
#[derive(Clone, Copy)]
struct Columns {
    weight: bool,
    result: bool,
}

pub fn owned(view: &View, reasons: &Reasons) -> Option<AnyView> {
    Some(section("Why I own it", table(view, reasons)?))
}

/// For a journal with no portfolio.
pub fn alone(view: &View, reasons: &Reasons) -> AnyView {
    let theses = table(view, reasons).map(|table| section("Your theses", table));
    let import = link(Route::Import.href(), "Import your broker's file");
    let offer = view! { <p class="next">{import} " to see what you own, against the index."</p> };
    (theses, writing(offer.into_any())).into_any()
}

fn table(view: &View, Reasons { theses, unexplained, .. }: &Reasons) -> Option<AnyView> {
    if theses.is_empty() && unexplained.is_none() {
        return None;
    }
    let mut weights =
        theses.iter().map(|it| it.weight).chain(unexplained.iter().map(|it| it.weight));
    let columns = Columns {
        weight: weights.any(|weight| weight.is_some()),
        result: theses.iter().any(|reason| {
            let result = &reason.against_index;
            result.value().is_some() || result.caveats().contains(&Caveat::Loading)
        }),
    };
    let result = columns.result.then(|| {
        view! { <th scope="col" class="result">"Against the index" {method(theses)}</th> }
    });
    let table = view! {
        <table class="reasons">
            <thead>
                <tr>
                    <th scope="col">"Thesis"</th>
                    <th scope="col">"Standing"</th>
                    {columns.weight.then(|| view! { <th scope="col" class="weight">"Weight"</th> })}
                    {result}
                </tr>
            </thead>
            <tbody>
                {theses.iter().map(|reason| thesis_row(view, reason, columns)).collect_view()}
                {unexplained.as_ref().map(|unexplained| last_row(view, unexplained, columns))}
            </tbody>
        </table>
    };
    Some(table.into_any())
}

/// The one mark for the whole column.
fn method(theses: &[Reason]) -> Option<AnyView> {
    let mut notes = vec![String::from(
        "The return of equal amounts of a thesis's holdings since the day it started, less the \
         return of the index. It is not your own gain, which depends on when you bought.",
    )];
    for reason in theses.iter().filter(|reason| !reason.against_index.caveats().is_empty()) {
        let why = reason.against_index.reasons().join(" ");
        notes.push(format!("{}: {why}", reason.thesis.title));
    }
    figure::caveats(notes)
}

fn thesis_row(view: &View, reason: &Reason, columns: Columns) -> AnyView {
    let thesis = &reason.thesis;
    let title = view! {
        <a class="serif thesis" dir="auto" href=Route::thesis(thesis.id()).href()>
            {thesis.title.clone()}
        </a>
    };
    let result = reason.against_index.value().map(|lead| {
        let course: Vec<_> = reason.course.iter().copied().map(float).collect();
        (sparkline(&course), toned(lead.round_dp(3), format::short_percent(*lead))).into_any()
    });
    let author = byline::voice(view, thesis.entry()).map(|tag| (" ", tag));
    let subject = (title, author, names(view, &reason.symbols)).into_any();
    row(subject, standing::standing(view, thesis), reason.weight, result, columns)
}

fn last_row(view: &View, unexplained: &Unexplained, columns: Columns) -> AnyView {
    let title = view! { <span class="serif">"No reason written"</span> };
    let largest = unexplained.symbols.first().map(|symbol| {
        writing(link(Route::NewThesis.here().with("symbol", symbol).href(), "Write one"))
    });
    let subject = (title, names(view, &unexplained.symbols)).into_any();
    row(subject, largest.into_any(), unexplained.weight, None, columns)
}

fn row(
    subject: AnyView,
    standing: AnyView,
    weight: Option<Decimal>,
    result: Option<AnyView>,
    columns: Columns,
) -> AnyView {
    view! {
        <tr>
            <th scope="row">{subject}</th>
            <td>{standing}</td>
            {columns.weight.then(|| view! { <td class="weight">{weight.map(share)}</td> })}
            {columns.result.then(|| view! { <td class="result"><div>{result}</div></td> })}
        </tr>
    }
    .into_any()
}

/// In whole percent, unless it would then read as nothing.
fn share(weight: Decimal) -> String {
    let whole = weight.round_dp(2);
    format::percent(if whole.is_zero() { weight } else { whole })
}

/// "Eaton, Quanta, Hubbell", or "Apple and 4 more".
fn names(view: &View, symbols: &[Symbol]) -> AnyView {
    let name = |symbol: &Symbol| view.called(symbol);
    let names = match symbols {
        [first, others @ ..] if symbols.len() > NAMES_SHOWN => {
            format!("{} and {} more", name(first), others.len())
        }
        _ => symbols.iter().map(name).collect::<Vec<_>>().join(", "),
    };
    view! { <small class="lines">{names}</small> }.into_any()
}
