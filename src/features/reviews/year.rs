//! The year on one printable page.

mod numbers;
mod results;

use std::ops::RangeInclusive;

use chrono::Datelike;
use leptos::prelude::*;
use priors_core::{
    Entry, Thing, View,
    assessment::Assessment,
    call::Call,
    decision::Verb,
    diff, markup,
    thesis::Thesis,
    year::{Ignored, Year},
};

use crate::{
    app::{
        app,
        route::{Location, Route},
    },
    features::{
        about::{self, Span},
        decisions::call,
        theses::standing,
    },
    ui::{
        button, byline, format,
        layout::{
            Tone, aside, empty, head, link, link_button, main_link, notice, picker, row, rows_of,
            section, status,
        },
        live, page, text, writing,
    },
};

/// Of each list, so that the year fits on a page.
const SHOWN: usize = 6;
/// How many of the warnings that are shown may be overruled scores.
const OVERRULED_SHOWN: usize = 2;

#[derive(Clone, Copy, PartialEq)]
enum Version {
    Private,
    /// Leaves out amounts, the names of accounts, caveats, which name holdings, and each number in
    /// the user's own words that they have not chosen.
    Shared,
}

impl Version {
    /// The user's own words, as this version gives them.
    fn words(self, words: &str) -> String {
        match self {
            Self::Private => words.to_owned(),
            Self::Shared => numbers::masked(words),
        }
    }
}

pub fn page() -> AnyView {
    live(|view| {
        let location = app().location.get();
        let today = view.today();
        let first = view.first_written().unwrap_or(today).year().min(today.year());
        // In January, the year worth reading is the one that has just ended.
        let usual = if today.month() == 1 { first.max(today.year() - 1) } else { today.year() };
        let number = location.get("year").unwrap_or(usual);
        let is_shared = location.get::<bool>("share").unwrap_or_default();
        let version = if is_shared { Version::Shared } else { Version::Private };
        let Some(year) = view.year(number) else { return page::not_here() };
        let title = format!("The year {number}");
        if view.is_blank() {
            let advice = empty(
                "At the year's end, this page holds what you believed against what happened.",
                writing(main_link(Route::NewThesis.href(), "Write a thesis")),
            );
            return (head(title, (), ()), advice).into_any();
        }
        let so_far =
            (number == today.year()).then(|| format!("So far, to {}.", format::date(today)));
        let tools = (
            year_picker(first.min(number)..=today.year(), number),
            other_version_link(location, version),
            button("Print", || drop(window().print())),
        );
        let opening = opening(view, Span::Year(number), &year, version);
        let results = results::section_of(view, &year.results, version);
        let caution = is_shared.then(|| sharing_caution(view, &year));
        view! {
            <div class="narrow year">
                {head(title, so_far, tools)}
                {caution}
                {opening}
                {results}
                {lists(year, version)}
            </div>
        }
        .into_any()
    })
}

/// Findings are in money, so the version to share has only the two returns.
fn opening(view: &View, span: Span, year: &Year, version: Version) -> AnyView {
    match version {
        Version::Private => about::opening(view, span),
        Version::Shared => {
            let index = view.against_index(span.period(view.today()));
            index.and_then(|index| results::in_percent(view, &index, &year.results)).into_any()
        }
    }
}

fn year_picker(years: RangeInclusive<i32>, chosen: i32) -> AnyView {
    let options = years.rev().map(|year| (year.to_string(), year.to_string()));
    picker("Year", "year", &chosen.to_string(), options)
}

fn other_version_link(location: Location, shown: Version) -> AnyView {
    match shown {
        Version::Private => link_button(location.with("share", "true").href(), "Version to share"),
        Version::Shared => link_button(location.with("share", "").href(), "Show amounts"),
    }
}

fn sharing_caution(view: &View, year: &Year) -> AnyView {
    let caution = "Amounts are left out, and accounts are numbered. In your own words only the \
                   numbers are hidden, so read them before you share it.";
    let choose = numbers::choose_button(own_words(view, year));
    view! { <div class="unprinted">{notice(Tone::Caution, caution, choose)}</div> }.into_any()
}

/// The texts whose numbers can be chosen.
fn own_words(view: &View, year: &Year) -> Vec<String> {
    let mut texts = Vec::new();
    for thesis in &year.january {
        texts.extend([thesis.title.clone(), markup::without_markdown(&thesis.narrative)]);
    }
    for (thesis, entry) in &year.changes_of_mind {
        let (what, why) = what_and_why(view, thesis, entry);
        texts.extend([thesis.title.clone(), what]);
        texts.extend(why);
    }
    for ignored in &year.ignored {
        texts.push(ignored.thesis.clone());
        texts.extend(ignored.subject.clone());
    }
    texts.extend(year.overruled.iter().map(|call| call.decision.reason_and_edit()));
    texts
}

fn lists(year: Year, version: Version) -> AnyView {
    let beliefs = list_section(
        "What I believed in January",
        year.january,
        move |view, thesis| belief_row(view, thesis, version),
        "No thesis was active in January.",
    );
    let changes = list_section(
        "Where I changed my mind",
        year.changes_of_mind,
        move |view, (thesis, entry)| change_row(view, thesis, entry, version),
        "No thesis was edited, doubted or closed.",
    );
    let warnings = section("Warnings I ignored", warnings(year.ignored, year.overruled, version));
    view! { <div class="lists">{beliefs}{changes}{warnings}</div> }.into_any()
}

fn list_section<T: Send + 'static>(
    title: &str,
    items: Vec<T>,
    draw: impl Fn(&View, &T) -> AnyView + Send + 'static,
    otherwise: &str,
) -> AnyView {
    section(title, if items.is_empty() { aside(otherwise) } else { rows_of(items, SHOWN, draw) })
}

fn belief_row(view: &View, then: &Thing<Thesis>, version: Version) -> AnyView {
    let now = view.thing::<Thesis>(then.id()).map(|now| match view.closing(&now) {
        Some(closing) => status(Tone::Plain, format!("Closed: {}", closing.ending.label())),
        None => {
            let rank = view.thesis_standing(&now).rank;
            status(standing::tone(rank), rank.label())
        }
    });
    let title = link(Route::thesis(then.id()).href(), version.words(&then.title));
    let narrative = version.words(&markup::without_markdown(&then.narrative));
    let narrative = view! { <p class="lines ink" dir="auto">{narrative}</p> };
    row(
        (title, " ", view! { <small>{now}</small> }, " ", byline::voice(view, then.entry())),
        narrative,
        (),
    )
}

fn change_row(view: &View, thesis: &Thing<Thesis>, entry: &Entry, version: Version) -> AnyView {
    let (what, why) = what_and_why(view, thesis, entry);
    let what = version.words(&what);
    let why = why.map(|why| (": ", text::plain(&version.words(&why))));
    let title = link(Route::Record(entry.digest()).href(), version.words(&thesis.title));
    let day = view! { <small>{format::day_of(entry.seen)}</small> };
    row((title, " ", day), view! { <p class="lines">{what}{why}</p> }, ())
}

/// A change of mind is an assessment, a change of status or some other correction.
fn what_and_why(view: &View, thesis: &Thing<Thesis>, entry: &Entry) -> (String, Option<String>) {
    if let Some(assessment) = entry.record.body::<Assessment>() {
        return (assessment.wording(), Some(assessment.reasons.clone()));
    }
    let fields = thesis
        .history
        .held_before(entry)
        .map(|before| diff::between(&before.record, &entry.record))
        .unwrap_or_default();
    if let Some(status) = fields.iter().find(|field| field.label == "Status") {
        let lesson = view
            .closings(thesis)
            .into_iter()
            .find(|closing| closing.entry().record.parent() == Some(entry.digest()))
            .and_then(|closing| closing.lesson.clone());
        return (diff::label(&status.after), lesson.or(entry.record.reason()));
    }
    let labels: Vec<_> = fields.iter().map(|field| field.label.to_lowercase()).collect();
    (format!("Edited its {}", labels.join(", ")), entry.record.reason())
}

fn warnings(ignored: Vec<Ignored>, overruled: Vec<Call>, version: Version) -> AnyView {
    if ignored.is_empty() && overruled.is_empty() {
        return aside(
            "No warning stood unanswered from one month's end to the next, and no score was \
             overruled.",
        );
    }
    let ignored = (!ignored.is_empty()).then(|| {
        rows_of(ignored, SHOWN - OVERRULED_SHOWN, move |_, warning| ignored_row(warning, version))
    });
    let overruled = (!overruled.is_empty())
        .then(|| rows_of(overruled, OVERRULED_SHOWN, move |_, call| overruled_row(call, version)));
    (ignored, overruled).into_any()
}

fn ignored_row(ignored: &Ignored, version: Version) -> AnyView {
    let dates = format!("{} to {}", format::date(ignored.from), format::date(ignored.until));
    let thesis = text::plain(&version.words(&ignored.thesis));
    let subject =
        ignored.subject.as_ref().map(|subject| (": ", text::plain(&version.words(subject))));
    let detail = view! { <p class="lines">{ignored.warning}{subject}</p> };
    row((thesis, " ", view! { <small>{dates}</small> }), detail, ())
}

fn overruled_row(call: &Call, version: Version) -> AnyView {
    let score = call.terms.overrules.map(|action| {
        let said = Verb::of(action.into()).map_or(action.label(), Verb::label);
        format!("The score said {said} on {}. ", format::date(call.terms.decided_on))
    });
    let reasoning = text::plain(&version.words(&call.decision.reason_and_edit()));
    let detail = view! { <p class="lines">{score}{reasoning}</p> };
    row((call::named(call), " ", call::verdict(call)), detail, ())
}
