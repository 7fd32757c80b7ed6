//! One thing that needs the user, with its answer and a way to put it off.

use chrono::{Days, NaiveDate};
use leptos::prelude::*;
use priors_core::{
    Thing, View,
    agenda::Need,
    hypothesis::{Case, Side},
    thesis::Thesis,
};

use crate::{
    app::{
        app,
        route::{Reading, Route},
    },
    features::{
        decisions::call,
        keeping::export,
        later::Action,
        market::symbol_page,
        reviews::{report, schedule_form},
        theses::tripwire,
    },
    ui::{self, byline, format, forms::name_of, layout::*, quiet_button, write_button, writing},
};

const SNOOZE: Days = Days::new(7);

pub fn need(view: &View, need: &Need) -> AnyView {
    let ago = |day| format::ago(view.moment().days_since(day));
    let (label, what, detail, answer) = match need {
        Need::Inbox(count) => (
            tag(Tone::Accent, "Inbox"),
            format!("{} for your word", format::count(*count, "thing waits", "things wait"))
                .into_any(),
            "Proposals, conflicts or records in quarantine".into(),
            link_button(Route::Import.href(), "Open the inbox"),
        ),
        Need::Tripped(thesis, tripped) => {
            let checked = &tripped.checked;
            let what =
                link(Route::thesis(thesis.id()).href(), checked.tripwire.entry().record.headline());
            let on = tripped.case.as_ref().map_or(&thesis.title, |case| &case.hypothesis.claim);
            let answer = match tripped.case.as_ref().map(|case| case.hypothesis.clone()) {
                Some(case) => write_button(
                    "Resolve",
                    Action::Resolve(case, Some(checked.clone().into())).handler(),
                ),
                None => assess(thesis),
            };
            (
                tag(Tone::Against, "Tripwire"),
                what,
                format!("{} It was set on “{on}”.", tripwire::reading(view, checked)),
                answer,
            )
        }
        Need::Due(thesis, cases) => return due(view, need, thesis, cases),
        Need::Failing(thesis, on) => (
            tag(Tone::Against, "Failing"),
            named(thesis),
            format!(
                "Last tested {}{}. Do you still believe it?",
                ago(*on),
                if view.health(thesis).tests.iter().any(|test| test.by_agent) {
                    ", counting tests that an agent resolved"
                } else {
                    ""
                }
            ),
            assess(thesis),
        ),
        Need::GivenUp(thesis) => (
            tag(Tone::Against, "Invalidated"),
            named(thesis),
            "You changed your mind. Close it, and keep the lesson.".into(),
            write_button("Close thesis", Action::Close(thesis.clone()).handler()),
        ),
        Need::Overdue(thesis) => {
            let detail = format!(
                "You gave it {}, and started on {}.",
                thesis.horizon.as_deref().unwrap_or_default(),
                format::date(thesis.start())
            );
            (tag(Tone::Caution, "Overdue"), named(thesis), detail, assess(thesis))
        }
        Need::NotTestedLately(thesis, on) => (
            tag(Tone::Caution, "Not tested lately"),
            named(thesis),
            format!("Last tested {}.", ago(*on)),
            assess(thesis),
        ),
        Need::OneSided(thesis, sides) => {
            let side = sides.last().copied().unwrap_or(Side::Bear);
            let lacking: Vec<_> =
                sides.iter().map(|side| format!("no open {} case", name_of(side))).collect();
            let add = write_button(
                &format!("Add a {} case", name_of(side)),
                Action::AddCase(thesis.clone(), side).handler(),
            );
            (
                tag(Tone::Plain, "Needs a test"),
                named(thesis),
                format!("It has {}.", lacking.join(" and ")),
                add,
            )
        }
        Need::NoThesis(watched) => {
            let size = watched
                .share()
                .map(|share| format!("{} of the portfolio. ", format::percent(share)))
                .unwrap_or_default();
            let what = link(
                Route::Symbol(watched.symbol.clone()).href(),
                format!("You hold {} and have not said why", watched.symbol),
            );
            (
                tag(Tone::Plain, "No thesis"),
                what,
                format!("{size}Why own it, and what would make you sell?"),
                symbol_page::explain_holding(&watched.symbol),
            )
        }
        Need::OldSnapshot(account) => (
            tag(Tone::Caution, "Out of date"),
            account.name.clone().into_any(),
            format!("Its last snapshot is from {}.", ago(account.latest().date)),
            writing(link_button(Route::Import.href(), "Import a newer one")),
        ),
        Need::Notice(report) => {
            let reasons = view.review_of(report).map(|review| {
                review.reasons.iter().take(2).cloned().collect::<Vec<_>>().join(" · ")
            });
            let href = Route::thing(&report.entry().record, Reading::Now).href();
            let detail = reasons.unwrap_or_else(|| {
                format!("{}. {}", byline::of_entry(view, report.entry()), report.signal().meaning())
            });
            (
                report::importance(report.signal()),
                report.title.clone().into_any(),
                detail,
                link_button(href, "Read it"),
            )
        }
        Need::Review(due) => (
            tag(Tone::Accent, "Review"),
            "It is time for your review".into_any(),
            schedule_form::standing(*due),
            link_button(Route::Reviews.href(), "Start"),
        ),
        Need::Lesson(calls) => {
            let Some(first) = calls.first() else { return ui::nothing() };
            let others = if calls.len() > 1 {
                format!(" {} more to learn from.", calls.len() - 1)
            } else {
                String::new()
            };
            let result = first.settled().map(|outcome| call::alpha(outcome)).unwrap_or_default();
            let detail = format!(
                "On {} you wrote: “{}” {result}{others}",
                format::date(first.terms.decided_on),
                priors_core::markup::without_markdown(&first.decision.reasoning)
            );
            (call::verdict(first), call::named(first), detail, call::lesson_button(first))
        }
        Need::Trades(trades) => {
            let names: Vec<_> = trades
                .iter()
                .take(4)
                .map(|trade| format!("{} {}", trade.rating.label(), trade.symbol))
                .collect();
            let what = format!(
                "{} no reason on record",
                format::count(trades.len(), "trade has", "trades have")
            );
            (
                tag(Tone::Plain, "Trades"),
                what.into_any(),
                names.join(", ") + if trades.len() > 4 { "…" } else { "" },
                link_button(Route::Decisions.href(), "Say why"),
            )
        }
        Need::Backup(..) => (
            tag(Tone::Caution, "Backup"),
            format!(
                "{} only in this browser",
                format::count(export::unsaved(), "record is", "records are")
            )
            .into_any(),
            export::backup_age(),
            write_button("Back up now", Action::BackUp.handler()),
        ),
    };
    row((label, what), (detail, put_off(view, need)), answer)
}

fn named(thesis: &Thing<Thesis>) -> AnyView {
    link(Route::thesis(thesis.id()).href(), thesis.title.clone())
}

fn assess(thesis: &Thing<Thesis>) -> AnyView {
    write_button("Assess", Action::Assess(thesis.clone()).handler())
}

fn due(view: &View, need: &Need, thesis: &Thing<Thesis>, cases: &[Case]) -> AnyView {
    let Some(first) = cases.first().map(|case| case.hypothesis.clone()) else {
        return ui::nothing();
    };
    let odds = first.probability.map(|p| format!(" · {} likely", format::percent(p)));
    let others = (cases.len() > 1).then(|| format!(" · {} more due", cases.len() - 1));
    let detail = (
        format!("Due {}", format::ago(view.moment().days_since(first.due_on))),
        odds,
        " · ",
        named(thesis),
        others,
        put_off(view, need),
    );
    let what =
        (tag(Tone::Caution, "Due"), link(Route::thesis(thesis.id()).href(), first.claim.clone()));
    row(what, detail, write_button("Resolve", Action::Resolve(first, None).handler()))
}

fn put_off(view: &View, need: &Need) -> AnyView {
    let until = |day: Option<NaiveDate>| {
        let key = need.key();
        move || app().update_prefs(|prefs| prefs.put_off.extend([(key.clone(), day)]))
    };
    let choices = (
        quiet_button("Snooze a week", until(Some(view.today() + SNOOZE))),
        quiet_button("Dismiss", until(None)),
    );
    writing(view! { <div class="links faint">{choices}</div> }.into_any())
}
