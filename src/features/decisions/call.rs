//! A decision and what became of it.

use chrono::NaiveDate;
use leptos::prelude::*;
use priors_core::{
    Content, History, Symbol, Thing, View,
    call::{Call, Verdict},
    lesson::Lesson,
    markup,
    outcome::{Outcome, Wait},
};

use crate::{
    app::{
        app,
        route::{Reading, Route},
    },
    features::{later::Action, research::state},
    ui::{
        byline, format,
        layout::{Tone, card, link, row, tag, windowed},
        text, write_button,
    },
};

pub(super) fn verdict_tag(verdict: Verdict) -> AnyView {
    let tone = match verdict {
        Verdict::Right => Tone::For,
        Verdict::Wrong => Tone::Against,
        _ => Tone::Plain,
    };
    tag(tone, verdict.label())
}

/// Priors' own verdict, and while that is pending, what the agent's own figures come to.
pub fn verdict(call: &Call) -> AnyView {
    match call.right_as_reported() {
        Some(true) => tag(Tone::For, "Right by its own figures"),
        Some(false) => tag(Tone::Against, "Wrong by its own figures"),
        None => (!call.terms.routine).then(|| verdict_tag(call.verdict())).into_any(),
    }
}

/// "+3.09% against SPY in 5 trading days".
pub fn alpha(outcome: &Outcome) -> String {
    let caveats: String =
        outcome.window.caveats().iter().map(|caveat| format!(" {caveat}")).collect();
    format!(
        "{} against {} in {}.{caveats}",
        format::signed_percent(outcome.window.alpha()),
        outcome.window.benchmark.listing.symbol,
        format::trading_days(outcome.days)
    )
}

pub fn named(call: &Call) -> AnyView {
    link(Route::thing(&call.decision.entry().record, Reading::Now).href(), call.terms.headline())
}

pub(super) fn labels(call: &Call) -> AnyView {
    let afterwards = (call.terms.afterwards && !call.terms.routine)
        .then(|| tag(Tone::Caution, "Reason written afterwards"));
    let overrules = call
        .terms
        .overrules
        .map(|action| tag(Tone::Plain, format!("Overrules the score's {}", action.label())));
    (afterwards, overrules).into_any()
}

/// None is shown until the call has an outcome.
pub(super) fn lessons(view: &View, call: &Call) -> AnyView {
    let shown = if call.can_teach().is_ok() { call.lessons.as_slice() } else { &[] };
    shown.iter().map(|lesson| lesson_line(view, lesson)).collect_view().into_any()
}

fn lesson_line(view: &View, lesson: &Thing<Lesson>) -> AnyView {
    let entry = lesson.entry();
    let when = link(Route::thing(&entry.record, Reading::Now).href(), format::day_of(entry.seen));
    view! {
        <p class="lesson">
            <b>"Lesson: "</b>
            {text::plain(&lesson.text)} " " <small>{when}</small> " " {byline::voice(view, entry)}
        </p>
    }
    .into_any()
}

pub fn lesson_button(call: &Call) -> AnyView {
    write_button("Write the lesson", Action::WriteLesson(call.decision.id()).handler())
}

fn summary(view: &View, call: &Call) -> AnyView {
    let wait = view.pending(call).into_iter().next().and_then(|(_, wait)| wait);
    let (wait, question) = match wait {
        Some(Wait::Jump(jump)) => (None, Some(jump)),
        other => (other, None),
    };
    let result = call.outcome().map(|outcome| alpha(outcome)).or(wait.map(format::message));
    let question = question.map(|jump| {
        let page = Route::thing(&call.decision.entry().record, Reading::Now).href();
        view! { <p class="caution">{format::message(jump)} " " {link(page, "Answer")}</p> }
    });
    let discrepancies = call
        .discrepancies()
        .into_iter()
        .map(|discrepancy| view! { <p class="caution">{discrepancy.to_string()}</p> })
        .collect_view();
    let detail = view! {
        <p class="lines two ink" dir="auto">{markup::without_markdown(&call.decision.reasoning)}</p>
        <p>{result}</p>
        {question}
        {discrepancies}
        {lessons(view, call)}
        <div class="tags">
            {labels(call)}
            {state::doubts(view, call.decision.entry())}
            {byline::voice(view, call.decision.entry())}
            {byline::dating(view, &call.decision.history)}
        </div>
    };
    let date = view! { <small>{format::date(call.terms.decided_on)}</small> };
    let heading = (named(call), " ", date, " ", verdict(call));
    row(heading, detail, call.awaits_lesson().then(|| lesson_button(call)))
}

/// A card of calls that starts with the first few.
pub fn list(calls: Vec<Call>, first: usize) -> AnyView {
    of_decisions(calls.into_iter().map(|call| (*call.decision.history).clone()).collect(), first)
}

/// Only those that are shown are worked out.
pub fn of_decisions(decisions: Vec<History>, first: usize) -> AnyView {
    windowed(decisions, first, |shown| {
        app().read(|view| {
            card(view.calls_of(shown.to_vec()).map(|call| summary(view, &call)).collect_view())
        })
    })
}

/// What earlier calls taught, for wherever a decision is being made.
pub fn precedents(view: &View, symbol: &Symbol, day: NaiveDate) -> Option<AnyView> {
    let found = view.precedents(symbol, day);
    if found.own.is_empty() && found.others.is_empty() {
        return None;
    }
    let lists = view! {
        <div class="inset precedents" tabindex="0" role="group" aria-label="Past calls and lessons">
            {precedent_list(view, format!("Past calls on {symbol}"), &found.own)}
            {precedent_list(view, "Lessons from other symbols".into(), &found.others)}
        </div>
    };
    Some(lists.into_any())
}

fn precedent_list(view: &View, title: String, calls: &[Call]) -> Option<AnyView> {
    if calls.is_empty() {
        return None;
    }
    let items = calls.iter().map(|call| precedent(view, call)).collect_view();
    let list = view! {
        <h3>{title}</h3>
        <ul class="findings">{items}</ul>
    };
    Some(list.into_any())
}

fn precedent(view: &View, call: &Call) -> AnyView {
    view! {
        <li>
            <b>{named(call)}</b>
            " "
            <small>{format::date(call.terms.decided_on)}</small>
            " "
            {verdict(call)}
            <small>{call.settled().map(|outcome| alpha(outcome))}</small>
            " "
            {byline::voice(view, call.decision.entry())}
            {lessons(view, call)}
        </li>
    }
    .into_any()
}
