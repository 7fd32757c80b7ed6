//! The year on one printable page.

use chrono::Datelike;
use leptos::prelude::*;
use priors_core::{
    Entry, Thing, View,
    call::Call,
    diff,
    figure::Figure,
    markup, masking,
    thesis::Thesis,
    year::{AccountYear, Ignored, Span},
};

use crate::{
    app::{app, route::Route},
    features::{decisions::call, market::prices, theses::health},
    ui::{button, byline, figure::headline, format, layout::*, live, page, text, writing},
};

/// Of each list, so that the year fits on a page.
const SHOWN: usize = 6;

/// How the user's own words are given: as they are, or without their amounts.
type Words = fn(&str) -> String;

pub fn page() -> AnyView {
    live(|view| {
        let (location, today) = (app().location.get(), view.today());
        let first = view.first_written().unwrap_or(today).year().min(today.year());
        // In January, the year worth reading is the one that has just ended.
        let usual = if today.month() == 1 { first.max(today.year() - 1) } else { today.year() };
        let (number, is_shared) = (
            location.get("year").unwrap_or(usual),
            location.get::<bool>("share").unwrap_or_default(),
        );
        let Some(year) = view.year(number) else { return page::not_here() };
        let title = format!("The year {number}");
        if view.is_blank() {
            let teach =
                "At the year's end, this page holds what you believed against what happened.";
            return (
                head(title, (), ()),
                empty(teach, writing(main_link(Route::NewThesis.href(), "Write a thesis"))),
            )
                .into_any();
        }
        let years = (first.min(number)..=today.year())
            .rev()
            .map(|year| (year.to_string(), year.to_string()));
        let version = location.clone().with("share", if is_shared { "" } else { "true" }).href();
        let tools = (
            picker("Year", "year", &number.to_string(), years),
            link_button(version, if is_shared { "Show amounts" } else { "Version to share" }),
            button("Print", || drop(window().print())),
        );
        let about =
            (number == today.year()).then(|| format!("So far, to {}.", format::date(today)));
        let words: Words = if is_shared { masking::without_amounts } else { str::to_owned };
        let caution = is_shared.then(|| view! {
            <div class="unprinted">
                {notice(
                    Tone::Caution,
                    "Amounts and account names are left out. In your own words Priors can only guess at them, so read this before you share it.",
                    (),
                )}
            </div>
        });
        let (none_ignored, none_overruled) = (year.ignored.is_empty(), year.overruled.is_empty());
        let warnings = match none_ignored && none_overruled {
            true => aside(
                "No warning stood unanswered from one month's end to the next, and no score was \
                 overruled.",
            ),
            false => (
                (!none_ignored)
                    .then(|| rows_of(year.ignored, SHOWN - 2, move |_, one| ignored(one, words))),
                (!none_overruled)
                    .then(|| rows_of(year.overruled, 2, move |_, one| overruled(one, words))),
            )
                .into_any(),
        };
        let results = year
            .results
            .iter()
            .zip(1..)
            .map(|(account, n)| result(view, account, is_shared.then_some(n)));
        let results = listing("How it went", results).unwrap_or_else(|| {
            section(
                "How it went",
                empty(
                    "A result takes two snapshots of one account.",
                    writing(link_button(Route::Import.href(), "Import a file")),
                ),
            )
        });
        view! {
            <div class="narrow year">
                {head(title, about, tools)} {caution}
                <div class="lists">
                    {part(
                        "What I believed in January",
                        year.january,
                        move |view, thesis| belief(view, thesis, words),
                        "No thesis was active in January.",
                    )}
                    {part(
                        "Where I changed my mind",
                        year.changes_of_mind,
                        move |view, (thesis, entry)| change(view, thesis, entry, words),
                        "No thesis was corrected, doubted or closed.",
                    )} {section("Warnings I ignored", warnings)}
                </div> {results}
            </div>
        }
        .into_any()
    })
}

fn part<T: Send + 'static>(
    title: &str,
    items: Vec<T>,
    draw: impl Fn(&View, &T) -> AnyView + Send + 'static,
    otherwise: &str,
) -> AnyView {
    section(title, if items.is_empty() { aside(otherwise) } else { rows_of(items, SHOWN, draw) })
}

fn belief(view: &View, then: &Thing<Thesis>, words: Words) -> AnyView {
    let now = view.thing::<Thesis>(then.id()).map(|now| match view.closing(&now) {
        Some(closing) => tag(Tone::Plain, format!("Closed: {}", closing.ending.label())),
        None => health::badge(view, &now),
    });
    let narrative = view! {
        <p class="lines ink" dir="auto">
            {words(&markup::without_markdown(&then.narrative))}
        </p>
    };
    row(
        (
            link(Route::thesis(then.id()).href(), words(&then.title)),
            " ",
            now,
            byline::voice(view, then.entry()),
        ),
        narrative,
        (),
    )
}

fn change(view: &View, thesis: &Thing<Thesis>, entry: &Entry, words: Words) -> AnyView {
    let fields = thesis
        .history
        .before(entry)
        .map(|before| diff::between(&before.record, &entry.record))
        .unwrap_or_default();
    let (what, why) = match (
        entry.record.body::<priors_core::assessment::Assessment>(),
        fields.iter().find(|field| field.label == "Status"),
    ) {
        (Some(made), _) => (made.wording(), Some(made.reasons.clone())),
        (None, Some(status)) => {
            let closing = view
                .closing(thesis)
                .filter(|closing| closing.entry().record.parent() == Some(entry.digest()));
            (
                diff::label(&status.after),
                closing.and_then(|closing| closing.lesson.clone()).or(entry.record.reason()),
            )
        }
        (None, None) => (
            format!(
                "Corrected its {}",
                fields
                    .iter()
                    .map(|field| field.label.to_lowercase())
                    .collect::<Vec<_>>()
                    .join(", ")
            ),
            entry.record.reason(),
        ),
    };
    let detail =
        view! { <p class="lines">{what}{why.map(|why| (": ", text::plain(&words(&why))))}</p> };
    row(
        (
            link(Route::Record(entry.digest()).href(), words(&thesis.title)),
            " ",
            view! { <small>{format::day_of(entry.seen)}</small> },
        ),
        detail,
        (),
    )
}

fn ignored(one: &Ignored, words: Words) -> AnyView {
    let days = view! { <small>{format!("{} to {}", format::date(one.from), format::date(one.until))}</small> };
    row(
        (text::plain(&words(&one.thesis)), " ", days),
        view! {
            <p class="lines">
                {one.warning}
                {one.subject.as_ref().map(|subject| (": ", text::plain(&words(subject))))}
            </p>
        },
        (),
    )
}

fn overruled(one: &Call, words: Words) -> AnyView {
    let score = one.terms.overrules.map(|action| {
        format!("The score said {} on {}. ", action.label(), format::date(one.terms.decided_on))
    });
    row(
        (call::named(one), " ", call::verdict(one)),
        view! { <p class="lines">{score}{text::plain(&words(&one.decision.reasoning))}</p> },
        (),
    )
}

/// An account that is shared goes by its number, and its caveats, which name holdings, are left out.
fn result(view: &View, year: &AccountYear, number: Option<usize>) -> AnyView {
    let name = number.map_or(year.account.clone(), |n| format!("Account {n}"));
    let rate = |label: &str, figure: &Figure<rust_decimal::Decimal>| match (number, figure) {
        (None, _) => headline(
            label,
            figure.clone(),
            format::signed_percent,
            prices::supply(figure.caveats()),
        ),
        (Some(_), Figure::Unavailable(_)) => {
            headline(label, Figure::Unavailable(Vec::new()), format::signed_percent, ())
        }
        (Some(_), Figure::Comparable(rate) | Figure::Qualified(rate, _)) => headline(
            label,
            Figure::Comparable(*rate),
            format::signed_percent,
            (!figure.caveats().is_empty()).then(|| aside("Approximate.")),
        ),
    };
    let span = |span: &Span| {
        let more = Route::Performance.here().with("account", &year.account).href();
        let more = number.is_none().then(|| {
            view! {
                <div class="links">
                    {link(
                        more,
                        if span.own.value().is_some() {
                            "Show the arithmetic"
                        } else {
                            "Supply what is missing"
                        },
                    )}
                </div>
            }
        });
        view! {
            {row(
                (
                    text::plain(&name),
                    " ",
                    view! {
                        <small>
                            {format!(
                                "{} to {}",
                                format::full_date(span.from),
                                format::full_date(span.to),
                            )}
                        </small>
                    },
                ),
                (),
                more,
            )}
            <div class="figures">
                {rate("My return", &span.own)}
                {rate(&format!("The index, {}", view.settings().benchmark), &span.index)}
                {rate("Doing nothing", &span.doing_nothing)}
                {(number.is_none() && span.gain.value().is_some())
                    .then(|| headline("Gain", span.gain.clone(), format::signed_money, ()))}
            </div>
        }
    };
    let reasons: Vec<_> =
        year.reasons.iter().filter(|_| number.is_none()).map(format::message).collect();
    let gap = (!year.reasons.is_empty())
        .then(|| aside(format!("The rest of its year has no return. {}", reasons.join(" "))));
    (year.spans.iter().map(span).collect_view(), gap).into_any()
}
