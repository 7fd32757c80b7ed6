//! A decision and what became of it, as one row of a list.

mod precedents;

use leptos::prelude::*;
use priors_core::{
    History, Thing, View,
    call::{Call, Judgement},
    decision::{Rating, Verb},
    lesson::Lesson,
    markup,
    outcome::{Outcome, Wait},
    reported::Discrepancy,
    review::verb,
};

pub use self::precedents::precedents;
use crate::{
    app::{
        app,
        route::{Reading, Route},
    },
    features::{later::Action, research::state},
    ui::{
        byline, figure, format,
        layout::{Tone, link, row, status, windowed},
        text, write_button,
    },
};

pub(super) fn judgement(judgement: Judgement) -> AnyView {
    let tone = match judgement {
        Judgement::Right => Tone::For,
        Judgement::Wrong => Tone::Against,
        _ => Tone::Plain,
    };
    status(tone, judgement.to_string())
}

/// Priors' own judgement, and while that is pending, what the agent's own figures come to.
pub fn verdict(call: &Call) -> AnyView {
    match call.right_as_reported() {
        Some(true) => status(Tone::For, "Right by its own figures"),
        Some(false) => status(Tone::Against, "Wrong by its own figures"),
        None if call.terms.routine => status(Tone::Plain, "Routine"),
        None => judgement(app().read(|view| view.judgement(call))),
    }
}

/// "+3.1% against the index in 3 months."
pub fn alpha(outcome: &Outcome) -> String {
    let alpha = format::short_percent(outcome.window.alpha());
    format!("{alpha} against the index in {}.", format::period(outcome.days))
}

fn href(call: &Call) -> String {
    Route::thing(&call.decision.entry().record, Reading::Now).href()
}

pub fn named(call: &Call) -> AnyView {
    link(href(call), app().read(|view| view.decision_title(&call.decision)))
}

/// What sets a call apart from one that was made beforehand and freely.
pub(super) fn remarks(call: &Call) -> Vec<String> {
    let mut remarks = Vec::new();
    if call.terms.afterwards && !call.terms.routine {
        remarks.push("Reason written afterwards".to_owned());
    }
    if let Some(action) = call.terms.overrules {
        remarks.push(format!("The score said {}", verb(action)));
    }
    remarks
}

/// The command words these as the agent's files do.
pub fn at_odds(discrepancy: &Discrepancy) -> String {
    let action = |rating: Rating| Verb::of(rating).map_or(rating.label(), Verb::label);
    match *discrepancy {
        Discrepancy::Tag(filed, said) => {
            format!("It is filed as {}, but its own text says {}.", action(filed), action(said))
        }
        Discrepancy::Reflection { claimed, alpha, .. } => format!(
            "Its reflection calls it {}, but the share did {} against the index.",
            if claimed { "right" } else { "wrong" },
            format::signed_percent(alpha)
        ),
        Discrepancy::Alpha(reported, measured) => format!(
            "It reports {} against the index, but the closes give {}.",
            format::signed_percent(reported),
            format::signed_percent(measured)
        ),
    }
}

pub(super) fn lessons(view: &View, call: &Call) -> AnyView {
    call.lessons_shown().map(|lesson| lesson_line(view, lesson)).collect_view().into_any()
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

/// Whether only the user can end a wait, where others end when prices arrive.
pub(super) fn is_a_question(wait: &Wait) -> bool {
    matches!(wait, Wait::Jump(_) | Wait::Contradicted(..) | Wait::Disputed)
}

fn question(view: &View, call: &Call) -> Option<AnyView> {
    let wait = view.pending(call).into_iter().filter_map(|(_, wait)| wait).find(is_a_question)?;
    let answer = matches!(wait, Wait::Jump(_)).then(|| link(href(call), "Answer"));
    Some(view! { <p class="caution">{format::message(wait)} " " {answer}</p> }.into_any())
}

/// The line under a call's status.
fn result(call: &Call) -> Option<AnyView> {
    if let Some(outcome) = call.settled() {
        let caveats = figure::caveats(outcome.window.judged_alpha().reasons());
        return Some((alpha(outcome).trim_end_matches('.').to_owned(), caveats).into_any());
    }
    let horizon = format::period(call.terms.horizon);
    (call.judgement() != Judgement::NotJudged)
        .then(|| format!("To be judged after {horizon}").into_any())
}

fn summary(view: &View, call: &Call) -> AnyView {
    let discrepancies = call
        .discrepancies()
        .into_iter()
        .map(|discrepancy| view! { <p class="caution">{at_odds(&discrepancy)}</p> })
        .collect_view();
    let mut when = vec![format::date(call.terms.decided_on)];
    when.extend(remarks(call));
    when.extend(call.decision.reworded_on().map(|day| format!("edited {}", format::date(day))));
    let heading = view! {
        <span class="serif">{named(call)}</span>
        " "
        <small>{when.join(" · ")}</small>
    };
    let detail = view! {
        <p class="lines two" dir="auto">{markup::without_markdown(&call.decision.reasoning)}</p>
        {question(view, call)}
        {discrepancies}
        {lessons(view, call)}
        <div class="tags">
            {state::doubts(view, call.decision.entry())}
            {byline::voice(view, call.decision.entry())}
            {(!call.terms.afterwards).then(|| byline::dating(view, &call.decision.history))}
        </div>
    };
    let standing = view! {
        {verdict(call)}
        <small>{result(call)}</small>
        {call.awaits_lesson().then(|| lesson_button(call))}
    };
    row(heading, detail, standing)
}

/// A list of calls that starts with the first few.
pub fn list(calls: Vec<Call>, first: usize) -> AnyView {
    of_decisions(calls.into_iter().map(|call| (*call.decision.history).clone()).collect(), first)
}

/// Only those that are shown are worked out.
pub fn of_decisions(decisions: Vec<History>, first: usize) -> AnyView {
    windowed(decisions, first, |shown| {
        let rows: Vec<_> = app()
            .read(|view| view.calls_of(shown.to_vec()).map(|call| summary(view, &call)).collect());
        view! { <div class="calls">{rows}</div> }.into_any()
    })
}
