//! "Eaton reported. In March you said…"

use priors_core::{
    View, gathered::Line, gathering::LatestResults, home::NewResults, quarters::Subject,
    tripwire::Status,
};

use super::need::Item;
use crate::{
    app::route::Route,
    features::{company::words, theses::condition},
    ui::{
        byline, format,
        layout::{link, link_button},
        text,
    },
};

pub fn item(view: &View, new: &NewResults) -> Item {
    let page = Route::Symbol(new.symbol.clone()).href();
    let figures = new.results.as_ref().and_then(revenue).unwrap_or_default();
    let sentence = format!("{} reported.{figures}", view.called(&new.symbol));
    let belief = new.case.as_ref().map_or(&new.thesis.title, |case| &case.hypothesis.claim);
    let said = format!("{} “{belief}”. ", byline::said_in(view, new.belief()));
    let watched = new.watched.as_ref().map(|checked| {
        let condition = condition::in_words(view, &checked.tripwire);
        let is_known = checked.status != Status::Unknown;
        let state = if is_known { "is not met" } else { "cannot be checked" };
        format!("Your condition {state}: {condition}. ")
    });
    let detail = (said, estimate(new), watched, "From its ", text::source(&new.source), ".");
    let answer = if new.results.is_some() { "See the figures" } else { "Look again" };
    Item::new(link(page.clone(), sentence), detail, link_button(page, answer))
}

/// " Revenue was $94.93B, up 6.1% on a year before."
fn revenue(results: &LatestResults) -> Option<String> {
    let of =
        |wanted| results.figures.iter().find(|(it, _)| *it == wanted)?.1.value.value().copied();
    let level = Line::Revenue.level();
    let amount = words::value(&Subject::Reported(level), Some(results.currency), of(level)?);
    let growth = of(Line::Revenue.growth()).map(|growth| {
        let way = if growth.is_sign_negative() { "down" } else { "up" };
        format!(", {way} {} on a year before", format::percent(growth.abs()))
    });
    Some(format!(" Revenue was {amount}{}.", growth.unwrap_or_default()))
}

fn estimate(new: &NewResults) -> Option<String> {
    let (subject, cell) = new.estimated.as_ref()?;
    let show = |amount| words::value(subject, new.results.as_ref().map(|it| it.currency), amount);
    let (expected, actual) = (cell.estimate.as_ref()?.value, *cell.actual.as_ref()?.value()?);
    Some(format!(
        "{}: you expected {}, and it was {}. ",
        subject.label(),
        show(expected),
        show(actual)
    ))
}
