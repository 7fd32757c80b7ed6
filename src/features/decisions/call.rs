//! A decision and what became of it.

use chrono::NaiveDate;
use leptos::prelude::*;
use priors_core::{
    Symbol, View,
    call::{Call, Verdict},
    figure::{Caveat, Figure},
    outcome::{Outcome, Wait},
    receipt::Receipt,
};

use crate::{
    app::{
        app,
        route::{Reading, Route},
    },
    features::{keeping::export, later::Action, market::prices, research::state},
    ui::{button, byline, figure::Footnotes, format, layout::*, text, write_button},
};

/// An agent's pages of analysis go below the outcome, and a person's few lines above it.
const LONG_REASONING: usize = 800;

fn verdict_tag(verdict: Verdict) -> AnyView {
    let tone = match verdict {
        Verdict::Right => Tone::For,
        Verdict::Wrong => Tone::Against,
        _ => Tone::Plain,
    };
    tag(tone, verdict.label())
}

/// Priors' own verdict, and while that is pending, what the agent's own figures come to.
pub fn verdict(call: &Call) -> AnyView {
    let reported = call.right_as_reported().map(|right| match right {
        true => tag(Tone::For, "Right by its own figures"),
        false => tag(Tone::Against, "Wrong by its own figures"),
    });
    reported.or_else(|| (!call.terms.routine).then(|| verdict_tag(call.verdict()))).into_any()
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
    link(
        Route::thing(&call.decision.entry().record, Reading::Now).href(),
        priors_core::Content::headline(&call.terms),
    )
}

fn labels(call: &Call) -> AnyView {
    let afterwards = (call.terms.afterwards && !call.terms.routine)
        .then(|| tag(Tone::Caution, "Reason written afterwards"));
    (
        afterwards,
        call.terms
            .overrules
            .map(|action| tag(Tone::Plain, format!("Overrules the score's {}", action.label()))),
    )
        .into_any()
}

fn lessons(view: &View, call: &Call) -> AnyView {
    let lesson = |lesson: &priors_core::Thing<priors_core::lesson::Lesson>| {
        let when = link(
            Route::thing(&lesson.entry().record, Reading::Now).href(),
            format::day_of(lesson.entry().seen),
        );
        view! {
            <p class="lesson">
                <b>"Lesson: "</b>
                {text::plain(&lesson.text)}
                " "
                <small>{when}</small>
                " "
                {byline::voice(view, lesson.entry())}
            </p>
        }
    };
    call.lessons.iter().filter(|_| call.can_teach().is_ok()).map(lesson).collect_view().into_any()
}

pub fn lesson_button(call: &Call) -> AnyView {
    write_button("Write the lesson", Action::WriteLesson(call.decision.id()).handler())
}

pub fn summary(view: &View, call: &Call) -> AnyView {
    let result = call
        .outcome()
        .map(|outcome| alpha(outcome))
        .or_else(|| view.pending(call).into_iter().next()?.1.map(format::message));
    let doubts = call
        .discrepancies()
        .into_iter()
        .map(|doubt| view! { <p class="caution">{doubt.to_string()}</p> })
        .collect_view();
    let detail = view! {
        <p class="lines two ink" dir="auto">
            {priors_core::markup::without_markdown(&call.decision.reasoning)}
        </p>
        <p>{result}</p>
        {doubts}
        {lessons(view, call)}
        <div class="tags">
            {labels(call)}{state::doubts(view, call.decision.entry())}
            {byline::voice(view, call.decision.entry())}
            {byline::dating(view, &call.decision.history)}
        </div>
    };
    row(
        (
            named(call),
            " ",
            view! { <small>{format::date(call.terms.decided_on)}</small> },
            " ",
            verdict(call),
        ),
        detail,
        call.awaits_lesson().then(|| lesson_button(call)),
    )
}

/// A card of calls that starts with the first few.
pub fn list(calls: Vec<Call>, first: usize) -> AnyView {
    of_decisions(calls.into_iter().map(|call| (*call.decision.history).clone()).collect(), first)
}

/// Only those that are shown are worked out.
pub fn of_decisions(decisions: Vec<priors_core::History>, first: usize) -> AnyView {
    windowed(decisions, first, |shown| {
        app().read(|view| {
            card(view.calls_of(shown.to_vec()).map(|call| summary(view, &call)).collect_view())
        })
    })
}

/// What earlier calls taught, for wherever a decision is being made.
pub fn precedents(view: &View, symbol: &Symbol, day: NaiveDate) -> Option<AnyView> {
    let found = view.precedents(symbol, day);
    let item = |call: &Call| {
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
    };
    let part = |title: String, calls: &[Call]| {
        (!calls.is_empty()).then(|| {
            view! {
                <h3>{title}</h3>
                <ul class="findings">{calls.iter().map(item).collect_view()}</ul>
            }
        })
    };
    let parts = [
        part(format!("Past calls on {symbol}"), &found.own),
        part("Lessons from other symbols".into(), &found.others),
    ];
    parts.iter().any(Option::is_some).then(|| {
        view! {
            <div
                class="inset precedents"
                tabindex="0"
                role="group"
                aria-label="Past calls and lessons"
            >
                {parts}
            </div>
        }
        .into_any()
    })
}

pub fn in_full(view: &View, call: &Call) -> AnyView {
    let horizon = (!call.terms.routine)
        .then(|| format!(", to be judged after {}", format::trading_days(call.terms.horizon)));
    let top = view! {
        <div class="tags">{verdict(call)}{labels(call)}</div>
        <p class="soft small terms">
            "Decided on " {format::full_date(call.terms.decided_on)} " about "
            {text::symbol(&call.terms.symbol)} {horizon} "."
        </p>
    };
    let doubts = call
        .discrepancies()
        .into_iter()
        .map(|doubt| notice(Tone::Caution, doubt.to_string(), ()))
        .collect_view();
    let can_learn = !call.terms.routine && !call.decision.history.is_shared();
    let none = call
        .lessons
        .is_empty()
        .then(|| aside("Was it right, what held or failed, and what would you do next time?"));
    let learned = can_learn.then(|| {
        section_with(
            "Lesson",
            call.lessons
                .iter()
                .all(|lesson| lesson.entry().voice != priors_core::Voice::User)
                .then(|| lesson_button(call)),
            (lessons(view, call), none),
        )
    });
    let reasoning = section(
        "What was written at the time",
        (text::markdown(&call.decision.reasoning), original(view, call)),
    );
    let (short, long) = if call.decision.reasoning.len() < LONG_REASONING {
        (Some(reasoning), None)
    } else {
        (None, Some(reasoning))
    };
    (
        top,
        doubts,
        short,
        can_learn.then(|| outcomes(view, call)),
        reported(view, call),
        learned,
        long,
    )
        .into_any()
}

fn original(view: &View, call: &Call) -> Option<AnyView> {
    let receipt = view.receipt_of(call.decision.id())?.body::<Receipt>()?;
    let (file, name) = (receipt.file?, receipt.name.clone()?);
    Some(button("Download the original file", move || export::original(file, name.clone())))
}

fn outcomes(view: &View, call: &Call) -> AnyView {
    let mut notes = Footnotes::default();
    let mut cells = |outcome: &Outcome| {
        let window = &outcome.window;
        let leg = |leg: &priors_core::outcome::Leg| {
            view! {
                {format::signed_percent(leg.change())}
                <small class="through">
                    {format!(
                        "{} {} → {}",
                        leg.listing.symbol,
                        format::quote(leg.entry),
                        format::quote(leg.exit),
                    )}
                </small>
            }
            .into_any()
        };
        let days =
            format!("{} to {}", format::date(window.entry_date), format::date(window.exit_date));
        let days = view! { <small class="through">{days}</small> };
        vec![
            (format::trading_days(outcome.days), days).into_any(),
            notes.cell(window.judged_alpha(), format::signed_percent),
            verdict_tag(call.verdict_of(outcome)),
            leg(&window.held),
            leg(&window.benchmark),
        ]
    };
    let rows: Vec<_> = call.outcomes.values().map(|outcome| cells(outcome)).collect();
    let settled = (!rows.is_empty())
        .then(|| table("Outcomes", &["After", "Alpha", "Verdict", "Raw", "Benchmark"], rows));
    let waits = view.pending(call).into_iter().find_map(|(days, wait)| Some((days, wait?))).map(
        |(days, wait)| {
            let supply = (!matches!(wait, Wait::Disputed | Wait::File(_))).then(|| {
                prices::supply(&[Caveat::NoPrices(
                    call.terms.symbol.clone(),
                    view.today(),
                    view.today(),
                )])
            });
            row(
                format!("After {}: pending", format::trading_days(days)),
                view! {
                    {format::message(&wait)}
                    <div class="links">{supply}</div>
                },
                (),
            )
        },
    );
    let hint = view.indication(call).and_then(|seen| {
        let change = format::signed_percent(*seen.change.value()?);
        let detail = format!(
            "From snapshot prices, with no benchmark. It is outside the track record. {}",
            Figure::reasons(&seen.change).join(" ")
        );
        Some(row(
            format!(
                "An indication only: {change} from {} to {}",
                format::date(seen.from),
                format::date(seen.to)
            ),
            detail,
            (),
        ))
    });
    let method = aside(
        "Entry is the first close after the decision. Alpha is the symbol's return less the \
         benchmark's.",
    );
    section("Outcome", (card((settled, notes.list(), waits, hint)), prices::progress(), method))
}

fn reported(view: &View, call: &Call) -> Option<AnyView> {
    let said = call.reported.as_ref()?;
    let parts = [
        ("Raw", said.raw.map(format::signed_percent)),
        ("Alpha", said.alpha.map(format::signed_percent)),
        ("Over", said.days.map(format::trading_days)),
        ("Its reflection", said.reflection.clone()),
    ];
    let parts =
        facts(parts.into_iter().filter_map(|(term, value)| Some((term, text::plain(&value?)))));
    let caution = aside(format!(
        "These are the words of {}, which does not say how it measured.",
        byline::who(view, said.entry())
    ));
    Some(section("Reported by the agent", card(padded((parts, caution)))))
}
