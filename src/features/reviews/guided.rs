//! The full review. Every step writes to the journal at once, so any can be skipped or left.

use leptos::prelude::*;
use priors_core::{
    View,
    briefing::{Briefing, Reviewed},
    hypothesis::Side,
};

use crate::{
    app::{
        app,
        route::{Route, Step},
    },
    features::{
        decisions::{call, decisions_page},
        records::event,
        research::question,
        reviews::{changes, finalize, scoring, today_only},
        theses::{assessment_form, case, health, hypothesis_form, tripwire},
    },
    ui::{format, layout::*, write_button},
};

fn prompt(step: Step) -> &'static str {
    match step {
        Step::Gather => "Take in what is new before you judge any of it.",
        Step::Reflect => "How did your calls turn out, and what do they teach?",
        Step::Hypotheses => "Resolve what has come due, and give each thesis a way to fail.",
        Step::Research => "What do you still not know? Open questions come back at every review.",
        Step::Score => {
            "Rate each symbol. One that you skip keeps its last score, marked as carried forward."
        }
        Step::Evidence => "Write down what you learned, above all what cuts against you.",
        Step::Finalize => "Say what you will do, and freeze the report.",
    }
}

pub fn page(step: Step) -> AnyView {
    if !app().is_read_only() {
        queue_microtask(move || app().update_prefs(|prefs| prefs.review_step = Some(step)));
    }
    today_only(move |view| {
        let briefing = view.briefing(view.last_review());
        let steps = tabs(
            "Steps of the review",
            Step::ALL.map(|own| (own.name().into(), Route::Review(own).href(), own == step)),
        );
        let content = match step {
            Step::Gather => gather(view, &briefing),
            Step::Reflect => reflect(view, &briefing),
            Step::Hypotheses => each_thesis(view, &briefing, hypotheses),
            Step::Research => card((
                briefing.questions.iter().map(|one| question::question(view, one)).collect_view(),
                question::ask(view),
            )),
            Step::Score => scoring::step(view, &briefing),
            Step::Evidence => each_thesis(view, &briefing, evidence),
            Step::Finalize => finalize::step(view, &briefing),
        };
        let next = step.next().map(|next| view! {
            <div class="actions tools">
                <a class="button" class:main=step != Step::Score href=Route::Review(next).href()>
                    "Next: "
                    {next.name()}
                </a>
            </div>
        });
        let top = head(
            "Review",
            changes::period(view, &briefing),
            link_button(Route::Reviews.href(), "Leave for now"),
        );
        view! {
            {top}
            <div class="steps">{steps}</div>
            <p class="story">{prompt(step)}</p>
            <div class:narrow=!matches!(step, Step::Gather | Step::Score)>{content} {next}</div>
        }
        .into_any()
    })
}

fn gather(view: &View, briefing: &Briefing) -> AnyView {
    let pressing = briefing.theses.iter().flat_map(|one| {
        let named = || link(Route::thesis(one.thesis.id()).href(), one.thesis.title.clone());
        let tripped = one.tripped.iter().map(move |tripped| {
            row(
                (
                    tag(Tone::Against, "Tripwire"),
                    tripped.checked.tripwire.entry().record.headline(),
                ),
                (tripwire::reading(view, &tripped.checked), " ", named()),
                (),
            )
        });
        let due = one.open.iter().filter(|case| case.hypothesis.due_on <= view.today()).map(
            move |case| {
                row(
                    (tag(Tone::Caution, "Due"), case.hypothesis.claim.clone()),
                    (format!("{} · ", format::date(case.hypothesis.due_on)), named()),
                    (),
                )
            },
        );
        tripped.chain(due)
    });
    let pressing = listing("Due or tripped", pressing).unwrap_or_else(|| {
        section("Due or tripped", aside("Nothing is due, and nothing has tripped."))
    });
    let news = rows_of(briefing.news.iter().rev().cloned().collect(), 6, |view, entry| {
        event::row(view, &view.event(entry.clone()))
    });
    let gaps = changes::gaps(briefing).unwrap_or_else(|| {
        section("Missing or out of date", aside("Everything that you track is fresh."))
    });
    columns(
        (
            changes::changed(briefing),
            pressing,
            (!briefing.news.is_empty()).then(|| section("New in the journal", news)),
        ),
        gaps,
    )
}

fn reflect(view: &View, briefing: &Briefing) -> AnyView {
    let calls = match briefing.calls.is_empty() {
        true => empty("No call has been made or settled since your last review.", ()),
        false => call::list(briefing.calls.clone(), 10),
    };
    (calls, decisions_page::trades(view)).into_any()
}

fn each_thesis(view: &View, briefing: &Briefing, draw: fn(&View, &Reviewed) -> AnyView) -> AnyView {
    if briefing.theses.is_empty() {
        return empty(
            "You have no active thesis.",
            link_button(Route::NewThesis.href(), "Write a thesis"),
        );
    }
    briefing.theses.iter().map(|one| draw(view, one)).collect_view().into_any()
}

fn side_name(side: Side) -> &'static str {
    match side {
        Side::Bull => "bull",
        Side::Bear => "bear",
    }
}

fn hypotheses(view: &View, one: &Reviewed) -> AnyView {
    let thesis = one.thesis.clone();
    let add = |side: &Side| {
        let (thesis, side) = (one.thesis.clone(), *side);
        notice(
            Tone::Caution,
            format!("It has no open {} case.", side_name(side)),
            write_button(&format!("Add a {} case", side_name(side)), move || {
                hypothesis_form::add(&thesis, side)
            }),
        )
    };
    let wires = tripwire::rows(view, &one.thesis.history, None);
    let content = view! {
        <div class="tags badges">{health::badges(view, &one.thesis)}</div>
        {one.lacks.iter().map(add).collect_view()}
        {one.open.iter().map(|open| case::case(view, &one.thesis, open)).collect_view()}
        {(!wires.is_empty()).then(|| card(wires))}
    };
    section_with(
        one.thesis.title.clone(),
        write_button("Assess", move || assessment_form::open(&thesis)),
        content,
    )
}

fn evidence(view: &View, one: &Reviewed) -> AnyView {
    let on_case = |open: &priors_core::hypothesis::Case| {
        let claim = &open.hypothesis;
        view! {
            <article class="card" aria-label=claim.claim.clone()>
                {row((case::side(claim.side), claim.claim.clone()), (), ())}
                {case::evidence(view, &one.thesis, &claim.history, true)}
            </article>
        }
    };
    let whole = card((
        row("The thesis as a whole", (), ()),
        case::evidence(view, &one.thesis, &one.thesis.history, true),
    ));
    section(one.thesis.title.clone(), (one.open.iter().map(on_case).collect_view(), whole))
}
