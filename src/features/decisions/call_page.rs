//! A decision in full, as the page of its record shows it.

use leptos::prelude::*;
use priors_core::{
    View, Voice,
    call::Call,
    figure::Caveat,
    outcome::{Leg, Outcome, Wait},
    receipt::Receipt,
    split::{Cause, Jump},
};

use crate::{
    features::{
        decisions::call,
        keeping::export,
        market::{instrument_form, prices},
    },
    ui::{
        self, button, byline,
        figure::Footnotes,
        format,
        layout::{Tone, aside, card, facts, notice, padded, row, section, section_with, table},
        text,
        toast::Saved,
        write_button,
    },
};

/// An agent's pages of analysis go below the outcome, and a person's few lines above it.
const LONG_REASONING: usize = 800;

pub fn in_full(view: &View, call: &Call) -> AnyView {
    let discrepancies = call
        .discrepancies()
        .into_iter()
        .map(|discrepancy| notice(Tone::Caution, discrepancy.to_string(), ()))
        .collect_view();
    let reasoning = section(
        "What was written at the time",
        (text::markdown(&call.decision.reasoning), original_file_button(view, call)),
    );
    let (reasoning_above, reasoning_below) = if call.decision.reasoning.len() < LONG_REASONING {
        (Some(reasoning), None)
    } else {
        (None, Some(reasoning))
    };
    let is_judged = !call.terms.routine && !call.decision.history.is_shared();
    (
        terms(call),
        discrepancies,
        reasoning_above,
        is_judged.then(|| outcome_section(view, call)),
        reported_section(view, call),
        is_judged.then(|| lesson_section(view, call)),
        reasoning_below,
    )
        .into_any()
}

fn terms(call: &Call) -> AnyView {
    let horizon = (!call.terms.routine)
        .then(|| format!(", to be judged after {}", format::trading_days(call.terms.horizon)));
    view! {
        <div class="tags">{call::verdict(call)}{call::labels(call)}</div>
        <p class="soft small terms">
            "Decided on " {format::full_date(call.terms.decided_on)} " about "
            {text::symbol(&call.terms.symbol)} {horizon} "."
        </p>
    }
    .into_any()
}

fn original_file_button(view: &View, call: &Call) -> Option<AnyView> {
    let receipt = view.receipt_of(call.decision.id())?.body::<Receipt>()?;
    let file = receipt.file?;
    let name = receipt.name.clone()?;
    Some(button("Download the original file", move || export::original(file, name.clone())))
}

fn lesson_section(view: &View, call: &Call) -> AnyView {
    let has_users_lesson = call.lessons.iter().any(|lesson| lesson.entry().voice == Voice::User);
    let write = (!has_users_lesson).then(|| call::lesson_button(call));
    let prompt = call
        .lessons
        .is_empty()
        .then(|| aside("Was it right, what held or failed, and what would you do next time?"));
    section_with("Lesson", write, (call::lessons(view, call), prompt))
}

fn outcome_section(view: &View, call: &Call) -> AnyView {
    let mut notes = Footnotes::default();
    let rows: Vec<_> =
        call.outcomes.values().map(|outcome| outcome_cells(call, outcome, &mut notes)).collect();
    let settled = (!rows.is_empty())
        .then(|| table("Outcomes", &["After", "Alpha", "Verdict", "Raw", "Benchmark"], rows));
    let outcomes =
        card((settled, notes.list(), pending_row(view, call), indication_row(view, call)));
    let method = aside(
        "Entry is the first close after the decision, restated for any split. Alpha is the \
         symbol's return less the benchmark's.",
    );
    section("Outcome", (outcomes, prices::progress(), method))
}

fn outcome_cells(call: &Call, outcome: &Outcome, notes: &mut Footnotes) -> Vec<AnyView> {
    let window = &outcome.window;
    let dates =
        format!("{} to {}", format::date(window.entry_date), format::date(window.exit_date));
    let dates = view! { <small class="through">{dates}</small> };
    vec![
        (format::trading_days(outcome.days), dates).into_any(),
        notes.cell(window.judged_alpha(), format::signed_percent),
        call::verdict_tag(call.verdict_of(outcome)),
        leg_cell(&window.held),
        leg_cell(&window.benchmark),
    ]
}

fn leg_cell(leg: &Leg) -> AnyView {
    let prices = format!(
        "{} {} → {}",
        leg.listing.symbol,
        format::quote(leg.entry),
        format::quote(leg.exit)
    );
    view! {
        {format::signed_percent(leg.change())}
        <small class="through">{prices}</small>
    }
    .into_any()
}

/// The first horizon that is waiting for something, and what for.
fn pending_row(view: &View, call: &Call) -> Option<AnyView> {
    let (days, wait) =
        view.pending(call).into_iter().find_map(|(days, wait)| Some((days, wait?)))?;
    let no_prices = Caveat::NoPrices(call.terms.symbol.clone(), view.today(), view.today());
    let supply = match &wait {
        Wait::Jump(jump) => answers(view, jump),
        Wait::Disputed | Wait::File(_) => ui::nothing(),
        _ => prices::supply(&[no_prices]).into_any(),
    };
    let detail = view! {
        {format::message(&wait)}
        <div class="links">{supply}</div>
    };
    Some(row(format!("After {}: pending", format::trading_days(days)), detail, ()))
}

fn answers(view: &View, jump: &Jump) -> AnyView {
    let answer = |label: &str, cause: Cause| {
        let jump = jump.clone();
        let done = Saved::new("Answer recorded.");
        write_button(label, ui::act(done, move |act| act.explain_jump(&jump, cause)))
    };
    let unit = jump.is_hundredfold().then(|| answer("The unit changed", Cause::ChangeOfUnit));
    let split = split_button(view, jump.clone());
    let real = answer("The price really moved", Cause::RealMove);
    view! { <div class="chips">{unit}{split}{real}</div> }.into_any()
}

/// A split that is on record for another day is moved, so that it does not count twice.
fn split_button(view: &View, jump: Jump) -> AnyView {
    let Some(split) = view.misdated_split(&jump) else {
        return write_button("Record the split", move || {
            instrument_form::split(jump.symbol.clone(), jump.date, Some(jump.shares()));
        });
    };
    let label = format!("It is the split recorded for {}", format::date(split.date));
    let done = Saved::new(format!("Split moved to {}.", format::date(jump.date)));
    let seen = split.digest();
    write_button(&label, ui::act(done, move |act| act.redate_split(seen, &jump)))
}

fn indication_row(view: &View, call: &Call) -> Option<AnyView> {
    let indication = view.indication(call)?;
    let title = format!(
        "An indication only: {} from {} to {}",
        format::signed_percent(*indication.change.value()?),
        format::date(indication.from),
        format::date(indication.to)
    );
    let detail = format!(
        "From snapshot prices, with no benchmark. It is outside the track record. {}",
        indication.change.reasons().join(" ")
    );
    Some(row(title, detail, ()))
}

fn reported_section(view: &View, call: &Call) -> Option<AnyView> {
    let reported = call.reported.as_ref()?;
    let parts = [
        ("Raw", reported.raw.map(format::signed_percent)),
        ("Alpha", reported.alpha.map(format::signed_percent)),
        ("Over", reported.days.map(format::trading_days)),
        ("Its reflection", reported.reflection.clone()),
    ];
    let parts =
        facts(parts.into_iter().filter_map(|(term, value)| Some((term, text::plain(&value?)))));
    let caution = aside(format!(
        "These are the words of {}, which does not say how it measured.",
        byline::who(view, reported.entry())
    ));
    Some(section("Reported by the agent", card(padded((parts, caution)))))
}
