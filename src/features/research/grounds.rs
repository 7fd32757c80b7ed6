//! What rests on what: one record a line, with an arc up to each of its grounds.

use leptos::prelude::*;
use priors_core::{Entry, View, kind_label};

use crate::{app::route::Route, features::research::state, ui::layout::*};

/// Beyond this many records the arcs are a tangle.
const MOST_RECORDS: usize = 40;

/// `entries` are in the order in which they were written, so most arcs lead upwards.
pub fn grounds(view: &View, entries: &[Entry]) -> Option<AnyView> {
    let ties = |entry: &Entry| {
        let rests = view.grounds(entry).into_iter().map(|ground| (ground, false));
        let against = entry
            .record
            .linked(priors_core::Rel::Contradicts)
            .filter_map(|other| Some((view.entry(other)?, true)));
        rests
            .chain(against)
            .map(|(other, contradicts)| (entry.clone(), other, contradicts))
            .collect::<Vec<_>>()
    };
    let ties: Vec<_> = entries.iter().flat_map(ties).collect();
    let mut nodes: Vec<&Entry> = Vec::new();
    for entry in ties.iter().flat_map(|(from, to, _)| [to, from]) {
        nodes.extend((!nodes.contains(&entry)).then_some(entry));
    }
    nodes.sort_by_key(|node| entries.iter().position(|entry| entry == *node));
    let total = nodes.len();
    let nodes = nodes.split_off(total.saturating_sub(MOST_RECORDS));
    let place = |entry: &Entry| nodes.iter().position(|node| *node == entry);
    let arcs = ties.iter().filter_map(|(from, to, contradicts)| {
        let (from, to) = (place(from)? as f64 + 0.5, place(to)? as f64 + 0.5);
        let bulge = 100.0 - 125.0 * (1.0 - 0.8_f64.powf((from - to).abs()));
        Some(view! {
            <path
                class:contradicts=*contradicts
                d=format!("M100 {from}C{bulge:.0} {from} {bulge:.0} {to} 100 {to}")
            />
        })
    });
    let line = |entry: &&Entry| {
        let now = view.condition(entry).state;
        view! {
            <li class=state::tone(now).class()>
                <a class="clip" dir="auto" href=Route::Record(entry.digest()).href()>
                    {entry.record.headline()}
                </a>
                <small>
                    {kind_label(entry.record.kind()).to_owned()} " · " {state::label(now)}
                </small>
            </li>
        }
    };
    let cells = |(from, to, contradicts): &(Entry, Entry, bool)| {
        vec![
            state::named(from),
            if *contradicts { "contradicts" } else { "rests on" }.into_any(),
            state::named(to),
        ]
    };
    let cut =
        (nodes.len() < total).then(|| format!(" The latest {} of {total} records.", nodes.len()));
    (!nodes.is_empty()).then(|| view! {
        <figure class="chart" aria-label="What rests on what">
            <div class="grounds">
                <svg
                    viewBox=format!("0 0 100 {}", nodes.len())
                    preserveAspectRatio="none"
                    aria-hidden="true"
                >
                    {arcs.collect_view()}
                </svg>
                <ol>{nodes.iter().map(line).collect_view()}</ol>
            </div>
            <p class="soft small">
                "Each record rests on those above it that its arcs reach. A dashed arc is a contradiction."
                {cut}
            </p>
            {details(
                "As a table",
                table(
                    "What rests on what",
                    &["Record", "Link", "Other record"],
                    ties.iter().filter(|(from, ..)| place(from).is_some()).map(cells),
                ),
            )}
        </figure>
    }.into_any())
}
