//! The year on one printable page.

use chrono::Datelike;
use leptos::prelude::*;
use priors_core::{
    Entry, Thing, View, diff,
    figure::Figure,
    performance::Stretch,
    thesis::Thesis,
    year::{AccountYear, Year},
};
use rust_decimal::Decimal;

use crate::{
    app::app,
    components::{button, call, figure::headline, health, layout::*, live, prices, text},
    format,
    route::Route,
};

pub fn page() -> AnyView {
    live(|view| {
        let (location, this_year) = (app().location.get(), view.today().year());
        let (number, is_shared) = (
            location.get("year").unwrap_or(this_year),
            location.get::<bool>("share").unwrap_or_default(),
        );
        let Some(year) = view.year(number) else { return super::not_here() };
        let years = (view.first_written().map_or(number, |first| first.year()).min(number)
            ..=this_year)
            .rev()
            .map(|year| (year.to_string(), year.to_string()));
        let version = location.clone().with("share", if is_shared { "" } else { "true" }).href();
        let tools = (
            picker("Year", "year", &number.to_string(), years),
            link_button(version, if is_shared { "Show amounts" } else { "Version to share" }),
            button("Print", || drop(window().print())),
        );
        let about = match (is_shared, number == this_year) {
            (true, _) => {
                "Without amounts or account names. The words are as they were written.".into()
            }
            (_, true) => format!("So far, to {}.", format::date(view.today())),
            _ => String::new(),
        };
        view! {
            <div class="narrow year">
                {head(format!("The year {number}"), about, tools)}
                {part("What I believed in January", year.january.iter().map(|thesis| belief(view, thesis)), "No thesis was active in January.")}
                {part("Where I changed my mind", year.changes_of_mind.iter().map(change), "No thesis was corrected, doubted or closed.")}
                {ignored(&year)}
                {part("How it went", year.results.iter().zip(1..).map(|(account, n)| result(view, account, is_shared.then_some(n))), "This cannot be known: it takes two snapshots of one account.")}
            </div>
        }.into_any()
    })
}

fn part(title: &str, rows: impl Iterator<Item = AnyView>, otherwise: &str) -> AnyView {
    listing(title, rows).unwrap_or_else(|| section(title, aside(otherwise)))
}

fn belief(view: &View, then: &Thing<Thesis>) -> AnyView {
    let now = view.thing::<Thesis>(then.id()).map(|now| match view.closing(&now) {
        Some(closing) => tag(Tone::Plain, format!("Closed: {}", closing.ending.label())),
        None => health::badge(view, &now),
    });
    let words = view! { <p class="lines ink" dir="auto">{priors_core::markup::without_markdown(&then.narrative)}</p> };
    row((link(Route::thesis(then.id()).href(), then.title.clone()), " ", now), words, ())
}

fn change((thesis, entry): &(Thing<Thesis>, Entry)) -> AnyView {
    let fields = thesis
        .history
        .before(entry)
        .map(|before| diff::between(&before.record, &entry.record))
        .unwrap_or_default();
    let what = match fields.iter().find(|field| field.label == "Status") {
        Some(status) => diff::label(&status.after),
        None => format!(
            "Corrected its {}",
            fields.iter().map(|field| field.label.to_lowercase()).collect::<Vec<_>>().join(", ")
        ),
    };
    let said = if entry.record.is::<Thesis>() {
        entry.record.reason().map_or(what.clone(), |why| format!("{what}: {why}"))
    } else {
        entry.record.headline()
    };
    row(
        (
            link(Route::Record(entry.digest()).href(), thesis.title.clone()),
            " ",
            view! { <small>{format::day_of(entry.seen)}</small> },
        ),
        text::plain(&said),
        (),
    )
}

fn ignored(year: &Year) -> AnyView {
    let left = year.ignored.iter().map(|one| {
        row(
            text::plain(&one.thesis),
            (
                text::plain(&one.warning),
                format!(
                    ". Unanswered on {}, and still on {}.",
                    format::date(one.from),
                    format::date(one.until)
                ),
            ),
            (),
        )
    });
    let overruled = year.overruled.iter().map(|one| {
        let score = one.terms.overrules.map(|action| {
            format!("The score said {} on {}. ", action.label(), format::date(one.terms.decided_on))
        });
        row(
            (call::named(one), " ", call::verdict(one)),
            (score, text::plain(&one.decision.reasoning)),
            (),
        )
    });
    part(
        "Warnings I ignored",
        left.chain(overruled),
        "No warning stood unanswered from one month's end to the next, and no score was overruled.",
    )
}

/// With a number, the account goes by that and shows no amount.
fn result(view: &View, year: &AccountYear, number: Option<usize>) -> AnyView {
    let name = number.map_or(year.account.clone(), |n| format!("Account {n}"));
    let stretch = |(stretch, idle): &(Stretch, Figure<Decimal>)| {
        view! {
            {row(name.clone(), format!("{} to {}", format::full_date(stretch.from), format::full_date(stretch.to)), ())}
            <div class="figures">
                {headline("My return", stretch.time_weighted.clone(), format::signed_percent, ())}
                {headline(&format!("The index, {}", view.settings().benchmark), stretch.benchmark.clone(), format::signed_percent, prices::supply(stretch.benchmark.caveats()))}
                {headline("Doing nothing", idle.clone(), format::signed_percent, prices::supply(idle.caveats()))}
                {number.is_none().then(|| headline("Gain", stretch.gain.clone(), format::signed_money, ()))}
            </div>
        }
    };
    let reasons: Vec<_> = year.reasons.iter().map(format::message).collect();
    let gap = (!reasons.is_empty()).then(|| {
        row(
            format!(
                "{name}: {} of the year has no return",
                if year.stretches.is_empty() { "all" } else { "part" }
            ),
            reasons.join(" "),
            (),
        )
    });
    (year.stretches.iter().map(stretch).collect_view(), gap).into_any()
}
