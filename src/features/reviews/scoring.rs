//! Scoring every symbol on one screen, by keyboard: type the scores and a rationale, and Enter
//! saves them and moves on.

use leptos::{ev::KeyboardEvent, html, prelude::*};
use priors_core::{
    Symbol, View,
    briefing::{Briefing, Graded},
};
use wasm_bindgen::JsCast;

use crate::{
    app::{
        app,
        route::{Location, Route, Step},
    },
    browser::focus::focus,
    features::decisions::{call, composite, score_form},
    ui::{byline, format, layout::*, text, toast::Saved},
};

const EVIDENCE_SHOWN: usize = 6;

thread_local! {
    /// A new symbol starts at its first score. One that is only drawn again keeps the keyboard's place.
    static SHOWN: std::cell::RefCell<Option<Symbol>> = const { std::cell::RefCell::new(None) };
}

fn place(symbol: &Symbol) -> Location {
    Route::Review(Step::Score).here().with("symbol", symbol)
}

fn is_done(one: &Graded) -> bool {
    !one.carried
        && one
            .scored
            .as_ref()
            .is_some_and(|scored| scored.score.entry().voice == priors_core::Voice::User)
}

pub fn step(view: &View, briefing: &Briefing) -> AnyView {
    let (all, wanted) =
        (&briefing.symbols, app().location.with(|location| location.get::<Symbol>("symbol")));
    let at = all
        .iter()
        .position(|one| Some(&one.symbol) == wanted.as_ref())
        .or(all.iter().position(|one| !is_done(one)))
        .unwrap_or(0);
    let Some(current) = all.get(at) else {
        return empty(
            "There is nothing to score. Name a symbol in a thesis, or import your holdings.",
            link_button(Route::Import.href(), "Import a file"),
        );
    };
    let chip = |one: &Graded| {
        let state = one
            .scored
            .as_ref()
            .and_then(|scored| scored.composite.as_ref())
            .filter(|_| is_done(one))
            .map(|composite| format!("✓ {}", format::as_rounded(composite.shown)));
        view! {
            <a
                class="button"
                href=place(&one.symbol).href()
                aria-current=(one.symbol == current.symbol).then_some("true")
            >
                {one.symbol.to_string()}
                <small>{state}</small>
            </a>
        }
    };
    let next = all
        .get(at + 1)
        .map_or_else(|| Route::Review(Step::Evidence).here(), |next| place(&next.symbol));
    let (before, after) = (place(&all[at.saturating_sub(1)].symbol), next.clone());
    let on_key = move |event: KeyboardEvent| {
        let area = event
            .target()
            .and_then(|target| target.dyn_into::<web_sys::HtmlTextAreaElement>().ok());
        match (event.key().as_str(), area.and_then(|area| area.form())) {
            ("PageDown", _) => after.go(),
            ("PageUp", _) => before.go(),
            ("Enter", Some(form))
                if !(event.shift_key()
                    || event.ctrl_key()
                    || event.meta_key()
                    || event.is_composing()) =>
            {
                drop(form.request_submit())
            }
            _ => return,
        }
        event.prevent_default();
    };
    let sheet = NodeRef::<html::Div>::new();
    let is_new = SHOWN.replace(Some(current.symbol.clone())).as_ref() != Some(&current.symbol);
    sheet.on_load(move |sheet| {
        if is_new {
            focus(sheet.query_selector("input").ok().flatten());
        }
        // By the next frame the user may be typing in it already.
        request_animation_frame(move || {
            if !sheet.matches(":focus-within").unwrap_or_default() {
                focus(sheet.query_selector("input").ok().flatten())
            }
        })
    });
    let (skip, saved) = (
        next.href(),
        Saved::new(format!("{} scored.", current.symbol)).then_run(move || next.go()),
    );
    let form = untrack(|| score_form::form(current.symbol.clone(), None, "Save and go on", saved));
    let keys = aside("Tab moves on, Enter saves, and Page Down and Page Up change symbol.");
    let title = format!("{} · {} of {}", current.symbol, at + 1, all.len());
    let form = section_with(
        title,
        link(skip, "Skip it"),
        view! {
            <div class="card" node_ref=sheet on:keydown=on_key>
                <div>{form}</div>
                {keys}
            </div>
        },
    );
    view! {
        <nav class="chips symbols" aria-label="Symbols to score">
            {all.iter().map(chip).collect_view()}
        </nav>
        {columns(form, at_hand(view, briefing, current))}
    }
    .into_any()
}

fn at_hand(view: &View, briefing: &Briefing, Graded { symbol, scored, .. }: &Graded) -> AnyView {
    let previous = scored.as_ref().map_or_else(
        || aside("It has not been scored before."),
        |scored| {
            let parts: Vec<_> = scored
                .composite
                .iter()
                .flat_map(|composite| &composite.parts)
                .map(|part| format!("{} {}", part.name, format::number(part.score)))
                .collect();
            let detail = view! {
                <p>{parts.join(" · ")}</p>
                {text::plain(&scored.score.rationale)}
                " "
                {byline::voice(view, scored.score.entry())}
            };
            card(row((composite::badge(scored), format::date(scored.score.scored_on)), detail, ()))
        },
    );
    let theses = briefing.theses.iter().filter(|one| view.names_in(&one.thesis, symbol));
    let mut evidence: Vec<_> =
        theses.flat_map(|one| score_form::citable(view, &one.thesis)).collect();
    evidence.retain(|found| found.symbol.as_ref().is_none_or(|own| view.names().same(own, symbol)));
    evidence.sort_by_key(|found| std::cmp::Reverse(found.entry().seen));
    let evidence = (!evidence.is_empty()).then(|| {
        let list = windowed(evidence, EVIDENCE_SHOWN, |shown| {
            app().read(|view| {
                let item = |found: &priors_core::Thing<priors_core::evidence::Evidence>| {
                    let about = found
                        .entry()
                        .record
                        .parent()
                        .and_then(|parent| view.journal().get(parent))
                        .map(|parent| parent.headline())
                        .unwrap_or_default();
                    let detail = format!(
                        "{}: {about} · {} ",
                        found.direction.label(),
                        format::day_of(found.entry().seen)
                    );
                    view! {
                        <div>
                            {text::plain(&found.claim)}<div class="detail" dir="auto">
                                {detail}
                                {byline::voice(view, found.entry())}
                            </div>
                        </div>
                    }
                };
                card(shown.iter().map(item).collect_view())
            })
        });
        section("Evidence", list)
    });
    (section("Last score", previous), call::precedents(view, symbol, view.today()), evidence)
        .into_any()
}
