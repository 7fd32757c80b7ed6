//! A thesis: its words first, then what would end it, its evidence, its price and its decisions.

use leptos::prelude::*;
use priors_core::{
    Digest, History, Thing, View,
    report::Report,
    thesis::{Closing, Status, Thesis},
};

use crate::{
    app::route::{Reading, Route},
    features::{
        decisions::{
            call,
            decision_form::{self, Occasion},
        },
        portfolio::instrument,
        records::{actions, correct, readings, record_page, unsettled::unsettled},
        research::state,
        theses::{behind_standing, case, races, sides::sides, standing, tools::tools, wording},
    },
    ui::{
        act, byline, format,
        layout::{Tone, WINDOW, head, link, notice, row, rows_of, section},
        live, text,
        toast::Saved,
        write_button,
    },
};

/// What the user has unfolded, which outlasts each drawing of the page.
#[derive(Clone, Copy)]
struct Unfolded {
    standing: RwSignal<bool>,
    cases: RwSignal<usize>,
}

pub fn page(id: Digest, reading: Reading) -> AnyView {
    let unfolded = Unfolded { standing: RwSignal::new(false), cases: RwSignal::new(WINDOW) };
    live(move |view| {
        let Some(thesis) = view.thing::<Thesis>(id) else {
            return record_page::readings_of(view, id, reading);
        };
        let content = match reading {
            Reading::Now => current(view, &thesis, unfolded),
            Reading::First => original(view, &thesis),
            Reading::Corrections => edits(view, &thesis),
        };
        view! { <div class="thesis-page">{content}</div> }.into_any()
    })
}

pub(super) fn is_editable(thesis: &Thing<Thesis>) -> bool {
    thesis.history.current().is_some() && !thesis.history.is_shared()
}

pub(super) fn is_editable_and_open(thesis: &Thing<Thesis>) -> bool {
    is_editable(thesis) && thesis.status != Status::Closed
}

fn original(view: &View, thesis: &Thing<Thesis>) -> AnyView {
    let history = &thesis.history;
    let first = history.first().record.body::<Thesis>();
    (
        head(first.as_ref().map_or(&thesis.title, |first| &first.title), (), ()),
        readings::tabs(history, Reading::First),
        readings::first_notice(view, history),
        first.map(|first| wording::as_written(&first)),
    )
        .into_any()
}

fn edits(view: &View, thesis: &Thing<Thesis>) -> AnyView {
    let history = &thesis.history;
    (
        head(&thesis.title, (), correct::button(history)),
        readings::tabs(history, Reading::Corrections),
        readings::corrections(view, history),
    )
        .into_any()
}

fn current(view: &View, thesis: &Thing<Thesis>, unfolded: Unfolded) -> AnyView {
    let history = &thesis.history;
    let notices = (
        actions::withdrawn_notice(history),
        history.current().map(|entry| state::notices(view, entry)),
        closed_notice(view, thesis),
    );
    let calls = view.calls_under(thesis);
    (
        heading(view, thesis, unfolded.standing),
        behind_standing::panel(thesis.id(), unfolded.standing),
        notices,
        wording::argument(thesis),
        authorship(view, history),
        unsettled(view, history),
        sides(view, thesis, unfolded.cases),
        evidence(view, thesis),
        races::against_the_index(view, thesis),
        (!calls.is_empty()).then(|| section("Decisions", call::list(calls, 3))),
        newest_few("Research", view.research_on(history), research_row),
        newest_few("Reports", view.reports(thesis), report_row),
        tools(thesis),
    )
        .into_any()
}

fn heading(view: &View, thesis: &Thing<Thesis>, is_open: RwSignal<bool>) -> AnyView {
    // Someone else's words must not pass for the user's, so this comes before them.
    let author = byline::voice(view, thesis.entry()).map(|voice| view! { <p>{voice}</p> });
    let below = (author, standing::toggle(view, thesis, is_open), holdings(view, thesis));
    let occasion = Occasion { thesis: Some(thesis.id()), ..Default::default() };
    let decide = is_editable(thesis).then(|| decision_form::button(occasion));
    head(&thesis.title, below, (decide, correct::button(&thesis.history)))
}

/// "Eaton ETN, Quanta PWR · 24% of the portfolio"
fn holdings(view: &View, thesis: &Thing<Thesis>) -> Option<AnyView> {
    if thesis.symbols.is_empty() {
        return None;
    }
    let members = thesis.symbols.iter().enumerate().map(|(at, member)| {
        let name = instrument::named(&member.symbol, view.name_of(&member.symbol));
        ((at > 0).then_some(", "), name)
    });
    let weight = weight(view, thesis).map(|weight| format!(" · {weight} of the portfolio"));
    Some(view! { <p class="members">{members.collect_view()} {weight}</p> }.into_any())
}

fn weight(view: &View, thesis: &Thing<Thesis>) -> Option<String> {
    let riding = view.riding()?;
    let (_, share) = riding.value()?.theses.iter().find(|(other, _)| other.id() == thesis.id())?;
    (!share.is_zero()).then(|| format::percent(*share))
}

fn authorship(view: &View, history: &History) -> AnyView {
    let read_only = history.is_shared().then_some(" · Shared with you, read-only");
    view! {
        <p class="soft small byline">
            {byline::of_history(view, history)} {read_only} {readings::links(history)} " "
            {byline::dating(view, history)}
        </p>
    }
    .into_any()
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
    let others = view.closings(thesis).into_iter().rev();
    let others = others.filter(|other| *other != closing && other.lesson.is_some());
    let others = others.map(|other| view! { <small class="lines">{how_it_ended(&other)}</small> });
    Some(notice(Tone::Plain, (how_it_ended(&closing), others.collect_view()), (correct, reopen)))
}

fn how_it_ended(closing: &Closing) -> AnyView {
    let ending =
        format!("Closed on {}. {}.", format::date(closing.closed_on), closing.ending.label());
    (ending, closing.lesson.as_ref().map(|lesson| (" Lesson: ", text::plain(lesson)))).into_any()
}

/// What bears on the thesis and on none of its cases.
fn evidence(view: &View, thesis: &Thing<Thesis>) -> Option<AnyView> {
    let history = &thesis.history;
    let add = case::add_evidence_if(is_editable(thesis), history);
    if add.is_none() && view.findings(thesis, history).is_empty() {
        return None;
    }
    Some(section("Other evidence", (case::evidence(view, thesis, history), add)))
}

/// Weekly reviews make these lists long, so they start with the newest few.
fn newest_few<T: Send + 'static>(
    title: &str,
    things: Vec<T>,
    draw: fn(&View, &T) -> AnyView,
) -> Option<AnyView> {
    (!things.is_empty()).then(|| section(title, rows_of(things, 3, draw)))
}

fn research_row(view: &View, history: &History) -> AnyView {
    let entry = history.shown();
    row(state::named(entry), (state::warnings(view, entry), byline::voice(view, entry)), ())
}

fn report_row(view: &View, report: &Thing<Report>) -> AnyView {
    let title = link(Route::Record(report.digest()).href(), report.title.clone());
    row(title, byline::of_history(view, &report.history), ())
}
