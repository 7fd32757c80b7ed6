//! What one revision says, drawn as suits its type.

use std::sync::Arc;

use leptos::prelude::*;
use priors_core::{
    Content, Record, View,
    decision::Decision,
    evidence::Evidence,
    hypothesis::{Hypothesis, Outcome},
    note::Note,
    outcome,
    receipt::Receipt,
    report::Report,
    research::{self, Test},
    score::Score,
    snapshot::Snapshot,
    thesis::Thesis,
    tripwire::Tripwire,
};

use crate::{
    app::route::{Reading, Route},
    features::{
        capture::shown,
        decisions::{call_page, composite},
        keeping::export,
        market::worth,
        portfolio::{snapshot, transaction},
        records::{
            event, note,
            record_page::{filing, named},
        },
        reviews::report,
        theses::{case, condition, tripwire, wording},
    },
    ui::{
        button, diff, format,
        layout::{
            Tone, WINDOW, aside, card, details, facts, link, link_button, listing, notice, padded,
            row, rows_of, section, section_with,
        },
        text,
    },
};

#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    AsWritten,
    /// With what later records say about it.
    InContext,
}

pub fn content(view: &View, record: &Arc<Record>, extent: Extent) -> AnyView {
    if let Some((erased_by, erasure)) = view.erasure_of(record.digest()) {
        let lead = format!("This was erased on {}. Why: ", format::day_of(erased_by.recorded_at()));
        return notice(Tone::Plain, (lead, text::plain(&erasure.reason)), ());
    }
    if let Err(why) = record.content() {
        let text =
            format!("This record cannot be read: {why}. It is kept, and exported unchanged.");
        return (notice(Tone::Caution, text, ()), diff::fields(record)).into_any();
    }
    // Each of these gives nothing for a record of another type.
    thesis(record)
        .or_else(|| report(view, record))
        .or_else(|| method_document(view, record))
        .or_else(|| snapshot(view, record))
        .or_else(|| transaction::in_full(view, record))
        .or_else(|| receipt(view, record))
        .or_else(|| note(view, record))
        .or_else(|| research(record))
        .or_else(|| hypothesis(view, record, extent))
        .or_else(|| decision(view, record, extent))
        .or_else(|| score(view, record))
        .or_else(|| worth::as_written(record))
        .or_else(|| outcome(view, record))
        .or_else(|| evidence(view, record))
        .or_else(|| shown::part(view, record))
        .or_else(|| tripwire(view, record, extent))
        .unwrap_or_else(|| (event::bearing(view, record), diff::plain_fields(record)).into_any())
}

fn thesis(record: &Record) -> Option<AnyView> {
    let thesis = record.body::<Thesis>()?;
    Some(wording::as_written(&thesis))
}

fn report(view: &View, record: &Record) -> Option<AnyView> {
    let body = record.body::<Report>()?;
    let text = report::report(view, &body);
    let methods = view.history(record.digest()).map(|history| {
        let documents = view.method_documents(&history);
        documents.iter().map(|document| report::method(view, document)).collect_view()
    });
    Some((text, methods).into_any())
}

fn method_document(view: &View, record: &Record) -> Option<AnyView> {
    let document = view.thing(record.digest())?;
    Some(report::method(view, &document))
}

fn snapshot(view: &View, record: &Record) -> Option<AnyView> {
    let body = record.body::<Snapshot>()?;
    Some(snapshot::holdings(view, &body))
}

fn receipt(view: &View, record: &Record) -> Option<AnyView> {
    let receipt = record.body::<Receipt>()?;
    let name = receipt.name.clone().unwrap_or_default();
    let file = receipt.file.filter(|file| view.journal().has_file(*file));
    let download = file.map(|file| {
        button("Download the original file", move || export::original(file, name.clone()))
    });
    let records =
        rows_of(receipt.records.clone(), WINDOW, |view, digest| row(named(view, *digest), (), ()));
    Some(section_with(receipt.headline(), download, records))
}

fn note(view: &View, record: &Record) -> Option<AnyView> {
    let body = record.body::<Note>()?;
    let words = (note::words(view, record, &body), shown::in_full(view, record)).into_any();
    let editable = view
        .thing::<Note>(record.digest())
        .filter(|note| note.history.current().is_some() && !note.history.is_shared());
    let Some(note) = editable else { return Some(words) };
    let filed_as = view
        .filed_as(&note)
        .into_iter()
        .map(|history| row(named(view, history.shown().digest()), (), ()));
    let tools = view! { <div class="chips tools">{filing(&note)}</div> };
    Some((words, listing("Filed as", filed_as), tools).into_any())
}

fn research(record: &Record) -> Option<AnyView> {
    if !research::KINDS.contains(&record.kind()) {
        return None;
    }
    let decided_at = record.body::<Test>().and_then(|test| test.decided_at.clone());
    let decided = decided_at.map(|at| aside(format!("Decision time: {at}")));
    let headline = view! { <p class="story">{text::plain(&record.headline())}</p> };
    Some((headline, decided).into_any())
}

fn hypothesis(view: &View, record: &Arc<Record>, extent: Extent) -> Option<AnyView> {
    if extent == Extent::AsWritten {
        return None;
    }
    let hypothesis = view.thing::<Hypothesis>(record.digest())?;
    let thesis = view.thesis_of(record)?;
    Some(case::in_full(view, &thesis, &view.case(hypothesis)))
}

fn outcome(view: &View, record: &Record) -> Option<AnyView> {
    let outcome = record.body::<outcome::Outcome>()?;
    let window = &outcome.window;
    let result = format!(
        "{} was {} against the index after {}.",
        window.held.listing.symbol,
        format::short_percent(window.alpha()),
        format::period(outcome.days)
    );
    let decision = view.thing::<Decision>(outcome.decision).map(|decision| {
        let href = Route::thing(&decision.entry().record, Reading::Now).href();
        view! { <p>"It judges " {link(href, view.decision_title(&decision))}</p> }
    });
    let stored = details("Technical details", diff::fields(record));
    Some((view! { <p class="story">{result}</p> }, decision, stored).into_any())
}

fn evidence(view: &View, record: &Record) -> Option<AnyView> {
    let evidence = record.body::<Evidence>()?;
    let claim = view! { <p class="story">{text::plain(&evidence.claim)}</p> };
    let source = record.source().map(|source| ("Source", text::source(&source)));
    let symbol = evidence.symbol.as_ref().map(|symbol| ("About", text::symbol(symbol)));
    let facts = facts(source.into_iter().chain(symbol));
    Some((claim, event::bearing(view, record), facts, shown::in_full(view, record)).into_any())
}

fn tripwire(view: &View, record: &Record, extent: Extent) -> Option<AnyView> {
    let tripwire = record.body::<Tripwire>()?;
    let unit = view.thing(record.digest()).and_then(|thing| view.unit_of(&thing));
    let words = condition::in_unit(view, &tripwire, unit);
    let condition = view! { <p class="story">{text::plain(&words)}</p> };
    let on = record.parent().and_then(|parent| view.history(parent));
    let case = on.as_ref().and_then(|on| view.thing::<Hypothesis>(on.id()));
    let suggests = case.map(|case| {
        let is_true = tripwire.outcome() == Outcome::Confirmed;
        let truth = if is_true { "true" } else { "false" };
        aside(format!("If it is met, that suggests “{}” is {truth}.", case.claim))
    });
    let checked = on.filter(|_| extent == Extent::InContext).and_then(|on| {
        view.tripwires(&on).into_iter().find(|it| it.tripwire.digest() == record.digest())
    });
    let state = checked.map(|checked| view! { <p>{tripwire::state(view, &checked)}</p> });
    Some((condition, state, suggests).into_any())
}

fn decision(view: &View, record: &Record, extent: Extent) -> Option<AnyView> {
    let decision = view.thing::<Decision>(record.digest())?;
    Some(match extent {
        Extent::InContext => call_page::in_full(view, &view.call(decision)),
        Extent::AsWritten => {
            let href = Route::thing(record, Reading::Now).href();
            (diff::plain_fields(record), link_button(href, "See what became of it")).into_any()
        }
    })
}

/// Only the revision that stands for the score has its arithmetic shown.
fn score(view: &View, record: &Record) -> Option<AnyView> {
    let digest = record.digest();
    let score = view.thing::<Score>(digest).filter(|score| score.digest() == digest)?;
    let scored = view.scored(score);
    let arithmetic = scored.composite.as_ref().map(|composite| {
        section(composite::verdict(composite), card(padded(composite::arithmetic(composite))))
    });
    let score = &scored.score;
    let rationale = view! { <p class="story">{text::plain(&score.rationale)}</p> };
    let when = view! {
        <p class="soft">{text::symbol(&score.symbol)} ", scored on " {format::date(score.scored_on)}</p>
    };
    Some((rationale, when, arithmetic).into_any())
}
