//! A decision in full, as the page of its record shows it.

mod measurements;

use leptos::prelude::*;
use priors_core::{
    Money, View,
    call::{Aim, Call, Judgement, Reach},
    decision::{Size, horizon_date},
    receipt::Receipt,
};

use crate::{
    features::{
        decisions::{call, chart},
        keeping::export,
        market::prices,
        portfolio::instrument,
        publishing::proof,
    },
    ui::{
        button, byline, figure, format,
        layout::{Tone, aside, facts, listing, notice, padded, section, section_with, toned},
        text,
    },
};

/// An agent's pages of analysis go last, and a person's few lines under the chart.
const LONG_REASONING: usize = 800;

pub fn in_full(view: &View, call: &Call) -> AnyView {
    let discrepancies = call
        .discrepancies()
        .into_iter()
        .map(|discrepancy| notice(Tone::Caution, call::at_odds(&discrepancy), ()))
        .collect_view();
    let reasoning = reasoning(view, call);
    let length = call.decision.reasoning.len().max(call.terms.reasoning.len());
    let (reasoning_above, reasoning_below) = match length {
        0 => (None, None),
        1..LONG_REASONING => (Some(reasoning), None),
        _ => (None, Some(reasoning)),
    };
    let is_shared = call.decision.history.is_shared();
    // What someone else decided is judged only by the outcome that they sent.
    let is_judged = !call.terms.routine && !is_shared;
    view! {
        <div class="decision">
            {is_judged.then(|| outcome(view, call))}
            {is_shared.then(|| as_sent(view, call))}
            {discrepancies}
            {terms(view, call)}
            {reasoning_above}
            {reported_section(view, call)}
            {is_judged.then(|| lesson_section(view, call))}
            {reasoning_below}
        </div>
    }
    .into_any()
}

/// A later wording never passes for the first.
fn reasoning(view: &View, call: &Call) -> AnyView {
    let (first, latest) = (&call.terms.reasoning, &call.decision.reasoning);
    let at_the_time = (!first.is_empty()).then(|| {
        let words = (text::markdown(first), original_file_button(view, call));
        section("What was written at the time", words)
    });
    let edited = call.decision.reworded_on().filter(|_| !latest.is_empty());
    let edited = edited
        .map(|day| section(format!("As edited on {}", format::date(day)), text::markdown(latest)));
    (at_the_time, edited).into_any()
}

fn outcome(view: &View, call: &Call) -> AnyView {
    view! {
        <section aria-label="Outcome">
            <p class="result">{call::verdict(call)}</p>
            <p class="lead">{answer(view, call)}</p>
            {measurements::waiting(view, call)}
            {measurements::indication(view, call)}
            {prices::progress()}
            {chart::course(view, call)}
            {measurements::recorded(call)}
        </section>
    }
    .into_any()
}

fn as_sent(view: &View, call: &Call) -> AnyView {
    let result = call.settled().map(|_| view! { <p class="lead">{answer(view, call)}</p> });
    let lessons = call.lessons.iter().map(|lesson| text::plain(&lesson.text));
    (result, listing("Their lessons", lessons.map(padded))).into_any()
}

/// What the share and the index did, or else when that will be known.
fn answer(view: &View, call: &Call) -> AnyView {
    let Some(window) = call.settled().map(|it| it.window.clone()).or_else(|| view.so_far(call))
    else {
        return "It will be measured against the index as prices come in.".into_any();
    };
    let period = match call.settled() {
        Some(outcome) => format!("In {}", format::period(outcome.days)),
        None => format!("Up to {}", format::date(window.exit_date)),
    };
    let symbol = &call.terms.symbol;
    let name = view.called(symbol);
    let chance = (call.judgement() == Judgement::TooClose).then(|| {
        let margin = format::percent(Judgement::margin(call.terms.horizon));
        format!(" Over that long, a gap of less than {margin} could be chance.")
    });
    view! {
        {period} ", " <span>{name}</span> " returned "
        {toned(window.raw(), format::short_percent(window.raw()))} " and the index "
        {format::short_percent(window.benchmark.change())} "." {chance}
        {figure::caveats(window.judged_alpha().reasons())}
    }
    .into_any()
}

fn terms(view: &View, call: &Call) -> AnyView {
    let details = view.details(&call.decision);
    let symbol = &call.terms.symbol;
    let mut decided = vec![format::full_date(call.terms.decided_on)];
    decided.extend(call::remarks(call));
    decided.extend(proof::remarks(view, call));
    let terms = [
        ("About", Some(instrument::named(symbol, view.name_of(symbol)))),
        ("Decided", Some(decided.join(" · ").into_any())),
        ("Horizon", horizon(call).map(IntoAny::into_any)),
        ("Size", details.size.map(|it| size(it).into_any())),
        ("Price", details.price.map(|it| format::unit_price(it).into_any())),
        ("Target", view.aim(call).map(|aim| target(&aim).into_any())),
        ("Confidence", details.confidence.map(|it| format::percent(it).into_any())),
    ];
    facts(terms.into_iter().filter_map(|(term, value)| Some((term, value?))))
}

fn horizon(call: &Call) -> Option<String> {
    if call.terms.routine {
        return None;
    }
    let period = format::period(call.terms.horizon);
    let ends = horizon_date(call.terms.decided_on, call.terms.horizon);
    Some(match ends.filter(|_| call.settled().is_none()) {
        Some(ends) => format!("{period}, to about {}", format::date(ends)),
        None => period,
    })
}

fn size(size: Size) -> String {
    match size {
        Size::Shares(count) => format::shares_at(count, None),
        Size::Value { amount, currency } => format::whole_money(Money { amount, currency }),
        Size::Weight(share) => format!("{} of the portfolio", format::percent(share)),
        _ => size.to_string(),
    }
}

/// "$130 by 2 March 2027: not reached yet. That is +25.0% from $104 on 5 March."
fn target(aim: &Aim) -> String {
    let mut text = format::unit_price(aim.target.money());
    if aim.restated != aim.target.money() {
        text += &format!(" ({} after splits)", format::unit_price(aim.restated));
    }
    text += &format!(" by {}: {}.", format::full_date(aim.target.by), format::message(aim.reach));
    if let Some(((day, price), distance)) = aim.latest.zip(aim.distance())
        && !matches!(aim.reach, Reach::Reached(_))
    {
        let (distance, price) = (format::short_percent(distance), format::unit_price(price));
        text += &format!(" That is {distance} from {price} on {}.", format::date(day));
    }
    text
}

fn original_file_button(view: &View, call: &Call) -> Option<AnyView> {
    let receipt = view.receipt_of(call.decision.id())?.body::<Receipt>()?;
    let file = receipt.file?;
    let name = receipt.name.clone()?;
    Some(button("Download the original file", move || export::original(file, name.clone())))
}

fn lesson_section(view: &View, call: &Call) -> AnyView {
    let write = (!call.has_users_lesson()).then(|| call::lesson_button(call));
    let prompt = call
        .lessons
        .is_empty()
        .then(|| aside("Was it right, what held or failed, and what would you do next time?"));
    section_with("Lesson", write, (call::lessons(view, call), prompt))
}

fn reported_section(view: &View, call: &Call) -> Option<AnyView> {
    let reported = call.reported.as_ref()?;
    let parts = [
        ("Return", reported.raw.map(format::signed_percent)),
        ("Against the index", reported.alpha.map(format::signed_percent)),
        ("Over", reported.days.map(format::period)),
        ("Its reflection", reported.reflection.clone()),
    ];
    let parts =
        facts(parts.into_iter().filter_map(|(term, value)| Some((term, text::plain(&value?)))));
    let caution = aside(format!(
        "These are the words of {}, which does not say how it measured.",
        byline::who(view, reported.entry())
    ));
    Some(section("Reported by the agent", (parts, caution)))
}
