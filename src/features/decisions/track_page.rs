//! The track record: am I any good? Authors stand side by side, and every figure has its n.

use leptos::prelude::*;
use priors_core::{
    View,
    rubric::Action,
    track::{Caller, Drift, Estimate, MEANINGFUL_FROM, Track},
};
use rust_decimal::Decimal;

use crate::{
    app::{app, route::Route},
    features::decisions::{calibration, decisions_page},
    ui::{
        byline,
        form::pair,
        format,
        layout::{aside, empty, link_button, picker, section, table},
        live, period,
    },
};

const SCORES_FOLLOWED_FOR: u16 = 21;

struct Author {
    name: String,
    track: Track,
}

/// One author's part of a table: the name of each row, with its cell.
type Column = Vec<(String, AnyView)>;

pub fn page() -> AnyView {
    live(|view| {
        let location = app().location.get();
        let days = location
            .get("after")
            .filter(|days| view.horizons().contains(days))
            .unwrap_or(SCORES_FOLLOWED_FOR);
        let (since, period) = period::choose(view, view.first_written());
        let mut live = Vec::new();
        let mut back_dated = Vec::new();
        for ((caller, is_back_dated), track) in view.tracks(days, since) {
            let author = Author { name: caller_name(view, caller), track };
            if is_back_dated {
                back_dated.push(author);
            } else {
                live.push(author);
            }
        }
        let top = (decisions_page::top(&Route::TrackRecord), period.map(pair));
        if live.is_empty() && back_dated.is_empty() {
            let advice = empty(
                "Your record builds as decisions settle and cases with a probability resolve.",
                link_button(Route::Theses.href(), "Go to your theses"),
            );
            return (top, advice).into_any();
        }
        let about_live = "These reached the journal within a week of their dates.";
        let about_back_dated = "These reached the journal over a week after their dates, or after \
                                their answers, and could have been chosen with hindsight.";
        let live = record_section(view, "Live", about_live, &live, days);
        let back_dated = record_section(view, "Back-dated", about_back_dated, &back_dated, days);
        let caution = aside(format!(
            "Ranges are 95% intervals. With n under {MEANINGFUL_FROM}, luck explains nearly any \
             result."
        ));
        (top, live, back_dated, caution).into_any()
    })
}

fn caller_name(view: &View, caller: Caller) -> String {
    match caller {
        Caller::User => "You".into(),
        Caller::Agent(key) => byline::key_name(view, key),
        Caller::Named(name) => name,
    }
}

/// Each score is followed for `days`.
fn record_section(
    view: &View,
    title: &str,
    about: &str,
    authors: &[Author],
    days: u16,
) -> Option<AnyView> {
    if authors.is_empty() {
        return None;
    }
    let content = (
        aside(about),
        calls(view, authors),
        forecasts(authors),
        scores(view, authors, days),
        reasons(view, authors),
    );
    Some(section(title, content))
}

fn estimate(estimate: Option<Estimate>, show: fn(Decimal) -> String) -> AnyView {
    let Some(estimate) = estimate else {
        return view! { <small>"n = 0"</small> }.into_any();
    };
    let range = estimate.interval.map(|(low, high)| {
        view! { <small class="through">{format!("{} to {}", show(low), show(high))}</small> }
    });
    let warning = if estimate.is_too_small() { ", too few to tell" } else { "" };
    let size = format!("n = {}{warning}", estimate.n);
    view! {
        <b>{show(estimate.value)}</b>
        {range}
        <small class="through">{size}</small>
    }
    .into_any()
}

/// A card with a column for each author who has anything to show in it.
fn side_by_side(
    title: &str,
    authors: &[Author],
    has_any: impl Fn(&Track) -> bool,
    column: impl Fn(&Track) -> Column,
    below: impl IntoAny,
) -> Option<AnyView> {
    let shown: Vec<_> = authors.iter().filter(|author| has_any(&author.track)).collect();
    if shown.is_empty() {
        return None;
    }
    let mut headings = vec![title];
    headings.extend(shown.iter().map(|author| author.name.as_str()));
    let rows = aligned_rows(shown.iter().map(|author| column(&author.track)).collect());
    let table = table(title, &headings, rows);
    Some(view! { <div class="card ledger">{table}<div>{below.into_any()}</div></div> }.into_any())
}

/// A row for each name in any column, led by that name, with a dash where a column lacks it.
fn aligned_rows(columns: Vec<Column>) -> Vec<Vec<AnyView>> {
    let width = columns.len();
    let mut names: Vec<String> = Vec::new();
    let mut rows: Vec<Vec<AnyView>> = Vec::new();
    for (column, cells) in columns.into_iter().enumerate() {
        for (name, cell) in cells {
            let at = names.iter().position(|known| *known == name).unwrap_or(names.len());
            if at == names.len() {
                let mut blank = vec![name.clone().into_any()];
                blank.resize_with(1 + width, || "–".into_any());
                rows.push(blank);
                names.push(name);
            }
            rows[at][1 + column] = cell;
        }
    }
    rows
}

fn calls(view: &View, authors: &[Author]) -> Option<AnyView> {
    let mut horizons = view.horizons();
    horizons.retain(|days| authors.iter().any(|author| author.track.hit_rate(*days).is_some()));
    let column = |track: &Track| {
        let mut column = vec![("Decisions".into(), track.calls.len().into_any())];
        for &days in &horizons {
            let horizon = format::trading_days(days);
            let hit_rate = estimate(track.hit_rate(days), format::percent);
            let alpha = estimate(track.signed_alpha(days), format::signed_percent);
            column.push((format!("Hit rate after {horizon}"), hit_rate));
            column.push((format!("Signed alpha after {horizon}"), alpha));
        }
        if let Some(rate) = track.reported_hit_rate() {
            let rate = estimate(Some(rate), format::percent);
            column.push(("Hit rate on its own figures".into(), rate));
        }
        if track.withdrawn > 0 {
            column.push(("Withdrawn once measured".into(), track.withdrawn.into_any()));
        }
        column
    };
    let about = aside(
        "Signed alpha is the mean alpha in the direction of each call, so a sale before a fall \
         counts as a gain. Holds and pending calls are in neither figure.",
    );
    let has_any = |track: &Track| !track.calls.is_empty() || track.withdrawn > 0;
    side_by_side("Calls", authors, has_any, column, about)
}

fn forecasts(authors: &[Author]) -> Option<AnyView> {
    let column = |track: &Track| {
        let brier = track.brier().map(|brier| Estimate { interval: None, ..brier });
        vec![
            ("Brier score".into(), estimate(brier, |score| format::fixed(score, 3))),
            ("Dropped or revised, unscored".into(), track.unscored.into_any()),
        ]
    };
    let about = aside(
        "From the first probability that each case was given. The Brier score runs from 0 to 1, \
         and lower is better; always saying 50% scores 0.25.",
    );
    let bands = authors.iter().map(|author| (author.name.clone(), author.track.calibration()));
    let plot = calibration::calibration(bands.collect());
    let has_any = |track: &Track| !track.forecasts.is_empty() || track.unscored > 0;
    side_by_side("Forecasts", authors, has_any, column, (about, plot))
}

fn scores(view: &View, authors: &[Author], days: u16) -> Option<AnyView> {
    let column = |track: &Track| {
        let mut column: Column = track.drift().into_iter().flat_map(mean_and_drift).collect();
        for action in [Action::BuyMore, Action::Hold, Action::Trim, Action::Exit] {
            let alpha = estimate(track.alpha_after(action), format::signed_percent);
            column.push((format!("Alpha after a score of {}", action.label()), alpha));
        }
        column
    };
    let about = aside(
        "Drift is the later half of the scores less the earlier half. If high composites mean \
         something, alpha falls from Buy more to Exit.",
    );
    let horizons =
        view.horizons().into_iter().map(|days| (days.to_string(), format::trading_days(days)));
    let horizon = pair(picker("Follow each score for", "after", &days.to_string(), horizons));
    let below = view! { <div class="form">{about}{horizon}</div> };
    side_by_side("Scores", authors, |track| !track.drift().is_empty(), column, below)
}

/// Of the scores under one version of the rubric.
fn mean_and_drift(scores: Drift) -> Column {
    let rubric = match scores.rubric_version {
        Some(version) => format!("rubric {version}"),
        None => "the default rubric".into(),
    };
    let drift = match scores.drift {
        Some(by) => format!("{}, n = {}", format::signed_score(by.round_dp(2)), scores.mean.n),
        None => "–".into(),
    };
    let mean = Estimate { interval: None, ..scores.mean };
    vec![
        (format!("Mean composite, {rubric}"), estimate(Some(mean), |mean| format::fixed(mean, 2))),
        (format!("Drift, {rubric}"), drift.into_any()),
    ]
}

fn reasons(view: &View, authors: &[Author]) -> Option<AnyView> {
    // Whether the call was right, and whether its reasons held.
    let kinds = [
        ((true, Some(true)), "Right, and the reasons held"),
        ((true, Some(false)), "Right for the wrong reasons"),
        ((false, Some(true)), "Wrong, though the reasons held"),
        ((false, Some(false)), "Wrong, and the reasons failed"),
        ((true, None), "Right, reasons not assessed"),
        ((false, None), "Wrong, reasons not assessed"),
    ];
    let column = |track: &Track| {
        let counts = view.reasons_against_outcomes(track);
        let total: usize = counts.values().sum();
        let mut column = Column::new();
        for (kind, name) in kinds {
            let count = counts.get(&kind).unwrap_or(&0);
            column.push((name.into(), format!("{count} of {total}").into_any()));
        }
        column
    };
    let about =
        aside("By the latest assessment of each call's thesis, if one was made after the call.");
    let has_any = |track: &Track| !view.reasons_against_outcomes(track).is_empty();
    side_by_side("Reasoning against outcome", authors, has_any, column, about)
}
