//! A thesis: its reasons, its tests, its scores and its history.

use leptos::prelude::*;
use priors_core::{
    Digest, History, Thing, View,
    hypothesis::{Hypothesis, Side, missing_sides},
    thesis::{Status, Thesis},
};

use crate::{
    app::route::{Reading, Route},
    features::{
        decisions::{
            call,
            decision_form::{self, Occasion},
        },
        records::{actions, correct, readings, record_page, unsettled::unsettled},
        research::state,
        theses::{
            assessment_form, case, health, hypothesis_form, races, sidebar::sidebar, tripwire,
            tripwire_form, wording,
        },
    },
    ui::{
        act, byline, format,
        layout::{
            Tone, WINDOW, aside, card, columns, head, link, more, notice, section, section_with,
            tag,
        },
        live, text,
        toast::Saved,
        write_button,
    },
};

pub fn page(id: Digest, reading: Reading) -> AnyView {
    let case_limit = RwSignal::new(WINDOW);
    live(move |view| {
        let Some(thesis) = view.thing::<Thesis>(id) else {
            return record_page::readings_of(view, id, reading);
        };
        let history = &thesis.history;
        let (top, content) = match reading {
            Reading::Now => (heading(view, &thesis), holds_now(view, &thesis, case_limit)),
            Reading::First => as_first_concluded(view, &thesis),
            Reading::Corrections => (heading(view, &thesis), readings::corrections(view, history)),
        };
        (top, readings::tabs(history, reading), content).into_any()
    })
}

pub(super) fn is_editable(thesis: &Thing<Thesis>) -> bool {
    thesis.history.current().is_some() && !thesis.history.is_shared()
}

pub(super) fn is_editable_and_open(thesis: &Thing<Thesis>) -> bool {
    is_editable(thesis) && thesis.status != Status::Closed
}

fn heading(view: &View, thesis: &Thing<Thesis>) -> AnyView {
    let history = &thesis.history;
    let shared = history.is_shared().then(|| tag(Tone::Accent, "Shared with you, read-only"));
    let below = view! {
        <div class="tags">{health::badges(view, thesis)} {shared}</div>
        <p class="small">{byline::of_history(view, history)} " " {byline::dating(view, history)}</p>
    };
    let decide_and_assess = is_editable(thesis).then(|| {
        let occasion = Occasion { thesis: Some(thesis.id()), ..Default::default() };
        let thesis = thesis.clone();
        let assess = write_button("Assess", move || assessment_form::open(&thesis));
        (decision_form::button(occasion), assess)
    });
    head(&thesis.title, below, (decide_and_assess, correct::button(history)))
}

/// The heading and the content of the first revision.
fn as_first_concluded(view: &View, thesis: &Thing<Thesis>) -> (AnyView, AnyView) {
    let first = thesis.history.first().record.body::<Thesis>();
    let title = first.as_ref().map_or(&thesis.title, |first| &first.title);
    let top = head(title, (), ());
    let notice = readings::first_notice(view, &thesis.history);
    (top, (notice, first.map(|first| wording::as_written(&first))).into_any())
}

fn holds_now(view: &View, thesis: &Thing<Thesis>, case_limit: RwSignal<usize>) -> AnyView {
    let main = (
        actions::withdrawn_notice(&thesis.history),
        unsettled(view, &thesis.history),
        thesis.history.current().map(|entry| state::notices(view, entry)),
        closed_notice(view, thesis),
        (thesis.status == Status::Closed).then(|| races::races(view, thesis)),
        wording::argument(thesis),
        cases(view, thesis, case_limit),
        tripwires(view, thesis),
        decisions(view, thesis),
        evidence(view, thesis),
    );
    columns(main, sidebar(view, thesis))
}

fn closed_notice(view: &View, thesis: &Thing<Thesis>) -> Option<AnyView> {
    if thesis.status != Status::Closed {
        return None;
    }
    let revision = thesis.digest();
    let reopen = is_editable(thesis).then(|| {
        let done = Saved::new("It is open again, with its cases.");
        write_button("Reopen the thesis", act(done, move |act| act.reopen_thesis(revision)))
    });
    let Some(closing) = view.closing(thesis) else {
        return Some(notice(Tone::Plain, "It is closed.", reopen));
    };
    let correct =
        correct::opener(&closing.history).map(|open| write_button("Change the lesson", open));
    let ending =
        format!("Closed on {}. {}.", format::date(closing.closed_on), closing.ending.label());
    let lesson = closing.lesson.as_ref().map(|lesson| (" Lesson: ", text::plain(lesson)));
    Some(notice(Tone::Plain, (ending, lesson), (correct, reopen)))
}

fn cases(view: &View, thesis: &Thing<Thesis>, limit: RwSignal<usize>) -> AnyView {
    let cases = view.cases(thesis);
    let gap = gap_notice(&missing_sides(thesis, &cases));
    let unreadable = view.parts::<Hypothesis>(&thesis.history).unreadable;
    let unreadable = unreadable.iter().map(unreadable_notice).collect_view();
    let shown =
        cases.iter().take(limit.get()).map(|case| case::case(view, thesis, case)).collect_view();
    let more = more(shown.len(), cases.len(), limit);
    let add = is_editable_and_open(thesis)
        .then(|| (add_case_button(thesis, Side::Bull), add_case_button(thesis, Side::Bear)));
    section_with("What would change my mind", add, (gap, unreadable, shown, more))
}

fn gap_notice(missing: &[Side]) -> Option<AnyView> {
    let gap = match missing {
        [] => return None,
        [Side::Bear] => "It has no open bear case. What could go wrong?",
        [Side::Bull] => "It has no open bull case. What should happen if you are right?",
        _ => "It has no open bull case and no open bear case, so nothing can test it.",
    };
    Some(notice(Tone::Caution, gap, ()))
}

fn unreadable_notice(case: &History) -> AnyView {
    let details = link(Route::Record(case.shown().digest()).href(), "Details");
    notice(Tone::Caution, "One of its cases cannot be read.", details)
}

fn add_case_button(thesis: &Thing<Thesis>, side: Side) -> AnyView {
    let thesis = thesis.clone();
    write_button(hypothesis_form::title(side), move || hypothesis_form::add(&thesis, side))
}

fn tripwires(view: &View, thesis: &Thing<Thesis>) -> Option<AnyView> {
    let rows = tripwire::rows(view, &thesis.history, None);
    let can_add = is_editable_and_open(thesis) && !view.moment().is_past();
    if rows.is_empty() && !can_add {
        return None;
    }
    let add = can_add.then(|| tripwire_form::button(thesis, None));
    let purpose = "A tripwire watches a price, a weight, an overlap or a figure of your own, and \
                   tells you on Today when it crosses your line.";
    let content = if rows.is_empty() { aside(purpose) } else { card(rows) };
    Some(section_with("Tripwires on the thesis", add, content))
}

fn decisions(view: &View, thesis: &Thing<Thesis>) -> Option<AnyView> {
    let calls = view.calls_under(thesis);
    (!calls.is_empty()).then(|| section("Decisions", call::list(calls, 3)))
}

fn evidence(view: &View, thesis: &Thing<Thesis>) -> Option<AnyView> {
    let can_add = is_editable(thesis) && !view.moment().is_past();
    if !can_add && view.findings(thesis, &thesis.history).is_empty() {
        return None;
    }
    let evidence = (
        case::evidence(view, thesis, &thesis.history),
        is_editable(thesis).then(|| case::add_evidence(&thesis.history)),
    );
    Some(section("Evidence on the thesis as a whole", card(evidence)))
}
