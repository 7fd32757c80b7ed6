//! Research: what was asked, assumed, tried and found, and what rests on what.

use leptos::prelude::*;
use priors_core::{
    Digest, Entry, Thing, View, kind_label,
    pack::{Errand, Subject},
    research::{Goal, Run},
    state::State,
};

use crate::{
    app::{app, route::Route},
    features::research::{assistant, grounds, research_form, state},
    ui::{byline, form::pair, format, layout::*, live, write_button},
};

pub fn page() -> AnyView {
    live(|view| {
        let location = app().location.get();
        let goal = location.get::<Digest>("goal").and_then(|id| view.thing::<Goal>(id));
        let under = goal.as_ref().map(Thing::digest);
        let add = || write_button("Add to the record", move || research_form::open(under));
        let histories = goal.as_ref().map_or_else(
            || view.research(),
            |goal| [vec![(*goal.history).clone()], view.research_on(&goal.history)].concat(),
        );
        if histories.is_empty() {
            return (
                head("Research", (), ()),
                empty(
                    "Keep the goals, assumptions, tests and findings behind your theses here, so \
                     that nothing that failed is tried twice.",
                    add(),
                ),
            )
                .into_any();
        }
        let (runs, by_state) =
            (view.runs(&histories), location.get::<String>("by").is_some_and(|by| by == "state"));
        let written: Vec<_> = runs.iter().rev().flat_map(|run| run.entries.clone()).collect();
        let views = [("By run", ""), ("By state", "state")].map(|(name, by)| {
            (name.into(), location.clone().with("by", by).href(), by_state != by.is_empty())
        });
        let goals = view
            .all::<Goal>()
            .listed()
            .into_iter()
            .map(|goal| (goal.id().to_string(), goal.text.clone()));
        let goals: Vec<_> =
            [(String::new(), "All research".into())].into_iter().chain(goals).collect();
        let choice = (goals.len() > 1).then(|| {
            pair(picker(
                "Goal",
                "goal",
                &goal.as_ref().map(|goal| goal.id().to_string()).unwrap_or_default(),
                goals,
            ))
        });
        let copy = assistant::button(
            goal.map_or(Subject::Journal, |goal| Subject::Goal(goal.id())),
            Errand::Review,
        );
        let drawing = grounds::grounds(view, &written)
            .map(|drawing| section("What rests on what", card(padded(drawing))));
        let listed = if by_state {
            states(view, &written)
        } else {
            windowed(runs, 5, |runs| runs.iter().map(run).collect_view().into_any())
        };
        (
            head("Research", (), (copy, add())),
            tabs("Views of the research", views),
            choice,
            columns(listed, drawing),
        )
            .into_any()
    })
}

fn run(run: &Run) -> AnyView {
    let day = run
        .entries
        .first()
        .map(|first| view! { <small>{format::day_of(first.record.recorded_at())}</small> });
    section_with(
        run.name.clone().unwrap_or_else(|| "In no run".into()),
        day,
        list(run.entries.clone()),
    )
}

fn states(view: &View, written: &[Entry]) -> AnyView {
    let judged: Vec<_> =
        written.iter().rev().map(|entry| (view.condition(entry).state, entry)).collect();
    let part = |state: State| {
        let entries: Vec<_> = judged
            .iter()
            .filter(|(own, _)| *own == state)
            .map(|(_, entry)| (*entry).clone())
            .collect();
        (!entries.is_empty()).then(|| section(state::label(state), list(entries)))
    };
    State::ALL.map(part).into_any()
}

fn list(entries: Vec<Entry>) -> AnyView {
    rows_of(entries, 20, line)
}

fn line(view: &View, entry: &Entry) -> AnyView {
    let (record, condition) = (&entry.record, view.condition(entry));
    let words = view! {
        <a class="lines" dir="auto" href=Route::Record(entry.digest()).href()>
            {record.headline()}
        </a>
    };
    let successor = condition
        .by
        .as_ref()
        .filter(|_| condition.state == State::Superseded)
        .map(|by| view! { <p>"Now: " {state::named(by)}</p> });
    let detail = view! {
        <div class="tags">
            {tag(Tone::Plain, kind_label(record.kind()))}{state::badge(condition.state)}
            {condition.state.is_sound().then(|| state::doubts(view, entry))}
            {byline::voice(view, entry)}
        </div>
        {state::explanation(&condition)}
        {successor}
    };
    row(words, detail, ())
}
