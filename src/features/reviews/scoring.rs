//! Scoring every symbol on one screen, by keyboard: type the scores and a rationale, and Enter
//! saves them and moves on.

use std::{cell::RefCell, cmp::Reverse};

use leptos::{ev::KeyboardEvent, html, prelude::*};
use priors_core::{
    Symbol, Thing, View, Voice,
    briefing::{Briefing, Graded},
    evidence::Evidence,
    review::out_of_ten,
    score::Scored,
};
use wasm_bindgen::JsCast;
use web_sys::{HtmlDivElement, HtmlTextAreaElement};

use crate::{
    app::{
        app,
        route::{Location, Route, Step},
    },
    browser::focus::focus,
    features::{
        capture::shown,
        decisions::{call, composite, score_form},
    },
    ui::{
        byline, format,
        layout::{
            aside, card, columns, empty, link, link_button, row, rows_of, section, section_with,
        },
        text,
        toast::Saved,
    },
};

const EVIDENCE_SHOWN: usize = 6;

thread_local! {
    /// The symbol that was drawn last.
    static SHOWN: RefCell<Option<Symbol>> = const { RefCell::new(None) };
}

fn location_of(symbol: &Symbol) -> Location {
    Route::Review(Step::Score).here().with("symbol", symbol)
}

/// Whether the user has scored it in this review.
fn is_done(graded: &Graded) -> bool {
    !graded.carried
        && graded.scored.as_ref().is_some_and(|scored| scored.score.entry().voice == Voice::User)
}

pub fn step(view: &View, briefing: &Briefing) -> AnyView {
    let all = &briefing.symbols;
    let wanted = app().location.with(|location| location.get::<Symbol>("symbol"));
    // A symbol that comes from another device must not take the place of one being scored.
    let is_shown = |symbol| SHOWN.with_borrow(|shown| shown.as_ref() == Some(symbol));
    let at = all
        .iter()
        .position(|graded| Some(&graded.symbol) == wanted.as_ref())
        .or(all.iter().position(|graded| !is_done(graded) && is_shown(&graded.symbol)))
        .or(all.iter().position(|graded| !is_done(graded)))
        .unwrap_or(0);
    let Some(current) = all.get(at) else {
        return empty(
            "There is nothing to score. Name a symbol in a thesis, or import your holdings.",
            link_button(Route::Import.href(), "Import a file"),
        );
    };
    let previous = location_of(&all[at.saturating_sub(1)].symbol);
    let next = match all.get(at + 1) {
        Some(next) => location_of(&next.symbol),
        None => Route::Review(Step::Evidence).here(),
    };
    let title = format!("{} · {} of {}", current.symbol, at + 1, all.len());
    let skip = link(next.href(), "Skip it");
    let form = section_with(title, skip, form_card(&current.symbol, previous, next));
    let chips = all.iter().map(|graded| chip(graded, &current.symbol)).collect_view();
    view! {
        <nav class="chips symbols" aria-label="Symbols to score">{chips}</nav>
        {columns(form, background(view, briefing, current))}
    }
    .into_any()
}

fn chip(graded: &Graded, current: &Symbol) -> AnyView {
    let composite = graded.scored.as_ref().and_then(|scored| scored.composite.as_ref());
    let state = composite
        .filter(|_| is_done(graded))
        .map(|composite| format!("✓ {}", format::as_rounded(out_of_ten(composite.shown))));
    let is_current = graded.symbol == *current;
    let href = location_of(&graded.symbol).href();
    view! {
        <a class="button" href=href aria-current=is_current.then_some("true")>
            {graded.symbol.to_string()}
            <small>{state}</small>
        </a>
    }
    .into_any()
}

fn form_card(symbol: &Symbol, previous: Location, next: Location) -> AnyView {
    let element = NodeRef::<html::Div>::new();
    take_focus(element, symbol);
    let after_saving = next.clone();
    let saved = Saved::new(format!("{symbol} scored.")).then_run(move || after_saving.go());
    let form = untrack(|| score_form::form(symbol.clone(), None, "Save and go on", saved));
    let on_key = move |event: KeyboardEvent| handle_key(&event, &previous, &next);
    view! {
        <div class="card" node_ref=element on:keydown=on_key>
            <div>{form}</div>
            {aside("Tab moves on, Enter saves, and Page Down and Page Up change symbol.")}
        </div>
    }
    .into_any()
}

/// A new symbol starts at its first score. One that is only drawn again keeps the keyboard's place.
fn take_focus(card: NodeRef<html::Div>, symbol: &Symbol) {
    let shown_before = SHOWN.replace(Some(symbol.clone()));
    let is_new = shown_before.as_ref() != Some(symbol);
    card.on_load(move |card| {
        if is_new {
            focus_first_score(&card);
        }
        // By the next frame the user may be typing in it already.
        request_animation_frame(move || {
            if !card.matches(":focus-within").unwrap_or_default() {
                focus_first_score(&card);
            }
        });
    });
}

fn focus_first_score(card: &HtmlDivElement) {
    focus(card.query_selector("input").ok().flatten());
}

/// Enter submits from the rationale too, as it does by itself from a score.
fn handle_key(event: &KeyboardEvent, previous: &Location, next: &Location) {
    let area = event.target().and_then(|target| target.dyn_into::<HtmlTextAreaElement>().ok());
    let is_modified =
        event.shift_key() || event.ctrl_key() || event.meta_key() || event.is_composing();
    match (event.key().as_str(), area.and_then(|area| area.form())) {
        ("PageDown", _) => next.go(),
        ("PageUp", _) => previous.go(),
        ("Enter", Some(form)) if !is_modified => drop(form.request_submit()),
        _ => return,
    }
    event.prevent_default();
}

/// What the user should have in sight while scoring.
fn background(view: &View, briefing: &Briefing, graded: &Graded) -> AnyView {
    let last_score = match &graded.scored {
        Some(scored) => score_card(view, scored),
        None => aside("It has not been scored before."),
    };
    (
        section("Last score", last_score),
        call::precedents(view, &graded.symbol, view.today()),
        evidence_section(view, briefing, &graded.symbol),
    )
        .into_any()
}

fn score_card(view: &View, scored: &Scored) -> AnyView {
    let parts: Vec<_> = scored
        .composite
        .iter()
        .flat_map(|composite| &composite.parts)
        .map(|part| format!("{} {}", part.name, format::number(part.score)))
        .collect();
    let detail = view! {
        <p>{parts.join(" · ")}</p>
        {text::plain(&scored.score.rationale)} " " {byline::voice(view, scored.score.entry())}
    };
    card(row((composite::badge(scored), format::date(scored.score.scored_on)), detail, ()))
}

/// From the theses that name the symbol, without what is about another symbol.
fn evidence_section(view: &View, briefing: &Briefing, symbol: &Symbol) -> Option<AnyView> {
    let mut evidence: Vec<_> = briefing
        .theses
        .iter()
        .filter(|reviewed| view.names_in(&reviewed.thesis, symbol))
        .flat_map(|reviewed| score_form::citable(view, &reviewed.thesis))
        .filter(|found| found.symbol.as_ref().is_none_or(|about| view.names().same(about, symbol)))
        .collect();
    if evidence.is_empty() {
        return None;
    }
    evidence.sort_by_key(|found| Reverse(found.entry().seen));
    Some(section("Evidence", rows_of(evidence, EVIDENCE_SHOWN, evidence_row)))
}

fn evidence_row(view: &View, evidence: &Thing<Evidence>) -> AnyView {
    let entry = evidence.entry();
    let parent = entry.record.parent().and_then(|parent| view.journal().get(parent));
    let about = parent.map(|parent| parent.headline()).unwrap_or_default();
    let stance = view.stance(&entry.record).map(|stance| format!("{} · ", stance.label()));
    let detail = format!("{}{about} · {} ", stance.unwrap_or_default(), format::day_of(entry.seen));
    view! {
        <div>
            {text::plain(&evidence.claim)}
            <div class="detail" dir="auto">{detail}{byline::voice(view, entry)}</div>
            {shown::brief(view, &evidence.history)}
        </div>
    }
    .into_any()
}
