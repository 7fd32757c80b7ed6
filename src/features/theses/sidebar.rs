//! The side column of a thesis's page: its health, its symbols, what bears on it, and its tools.

use leptos::prelude::*;
use priors_core::{
    Digest, History, Symbol, Thing, View,
    assessment::Assessment,
    pack::{Errand, Subject},
    report::Report,
    thesis::Thesis,
};

use crate::{
    app::route::Route,
    features::{
        decisions::{composite, score_form},
        keeping::{export, share_form},
        records::actions,
        research::{assistant, state},
        theses::{
            closing_form, health,
            thesis_page::{is_editable, is_editable_and_open},
        },
    },
    ui::{
        button, byline, format,
        layout::{aside, link, link_button, listing, row, rows_of, section},
        text, write_button,
    },
};

pub fn sidebar(view: &View, thesis: &Thing<Thesis>) -> AnyView {
    (
        health::panel(view, thesis),
        symbols(view, thesis),
        portfolio_share(view, thesis),
        newest_few("Assessments", view.assessments(thesis), assessment_row),
        newest_few("Research", view.research_on(&thesis.history), research_row),
        newest_few("Reports", view.reports(thesis), report_row),
        tools(thesis),
    )
        .into_any()
}

fn symbols(view: &View, thesis: &Thing<Thesis>) -> Option<AnyView> {
    let scores = view.latest_scores(thesis);
    let can_score = is_editable(thesis) && !view.moment().is_past();
    let rows = thesis.symbols.iter().map(|member| {
        let scored = scores.get(&member.symbol);
        let verdict = match scored {
            Some(scored) => composite::badge(scored),
            None => view! { <small>"Not scored"</small> }.into_any(),
        };
        let voice = scored.and_then(|scored| byline::voice(view, scored.score.entry()));
        let score = can_score.then(|| score_button(member.symbol.clone(), thesis.id()));
        row(text::symbol(&member.symbol), (member.role.clone(), " ", voice), (verdict, score))
    });
    listing("Symbols", rows)
}

fn score_button(symbol: Symbol, thesis: Digest) -> AnyView {
    let label = format!("Score {symbol}");
    let open = move |_| score_form::open(symbol.clone(), Some(thesis));
    view! { <button class="quiet" aria-label=label on:click=open>"Score"</button> }.into_any()
}

fn portfolio_share(view: &View, thesis: &Thing<Thesis>) -> Option<AnyView> {
    if thesis.symbols.is_empty() {
        return None;
    }
    let riding = view.riding()?;
    let (_, share) = riding.value()?.theses.iter().find(|(other, _)| other.id() == thesis.id())?;
    Some(aside(format!("{} of the portfolio rides on this thesis.", format::percent(*share))))
}

/// Weekly reviews make these lists long, so they start with the newest few.
fn newest_few<T: Send + 'static>(
    title: &str,
    things: Vec<T>,
    draw: fn(&View, &T) -> AnyView,
) -> Option<AnyView> {
    (!things.is_empty()).then(|| section(title, rows_of(things, 4, draw)))
}

fn assessment_row(view: &View, assessment: &Thing<Assessment>) -> AnyView {
    let day = format::day_of(assessment.entry().seen);
    let when = link(Route::Record(assessment.digest()).href(), day);
    row(health::assessment(view, assessment), (text::plain(&assessment.reasons), " · ", when), ())
}

fn research_row(view: &View, history: &History) -> AnyView {
    let entry = history.shown();
    row(state::named(entry), (state::warnings(view, entry), byline::voice(view, entry)), ())
}

fn report_row(view: &View, report: &Thing<Report>) -> AnyView {
    let title = link(Route::Record(report.digest()).href(), report.title.clone());
    row(title, byline::of_history(view, &report.history), ())
}

fn tools(thesis: &Thing<Thesis>) -> AnyView {
    let id = thesis.id();
    let share =
        is_editable(thesis).then(|| write_button("Share", move || share_form::open(Some(id))));
    let errands = (!thesis.history.is_shared()).then(|| {
        [Errand::ArgueAgainst, Errand::Review]
            .map(|errand| assistant::button(Subject::Thesis(id), errand))
    });
    let download = {
        let thesis = thesis.clone();
        button("Download YAML", move || export::yaml(&thesis))
    };
    let close = is_editable_and_open(thesis).then(|| {
        let thesis = thesis.clone();
        write_button("Close thesis", move || closing_form::open(&thesis))
    });
    view! {
        <div class="chips tools">
            {link_button(Route::Timeline.here().with("thesis", id).href(), "Timeline")}
            {share}
            {errands}
            {download}
            {close}
            {actions::confirm_or_withdraw(&thesis.history)}
            {link_button(Route::Record(thesis.digest()).href(), "Details")}
        </div>
    }
    .into_any()
}
