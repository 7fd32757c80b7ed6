//! The track record: am I any good? Authors stand side by side, and every figure has its n.

use leptos::prelude::*;
use priors_core::{
    View,
    rubric::Action,
    track::{Caller, Estimate, MEANINGFUL_FROM, Track},
};
use rust_decimal::Decimal;

use crate::{
    app::{app, route::Route},
    features::decisions::{calibration, decisions_page},
    ui::{byline, form::pair, format, layout::*, live, period},
};

/// Each author's name and record.
type Authors = Vec<(String, Track)>;
type Show = fn(Decimal) -> String;

const SCORES_FOLLOWED_FOR: u16 = 21;

pub fn page() -> AnyView {
    live(|view| {
        let location = app().location.get();
        let days = location
            .get("after")
            .filter(|days| view.horizons().contains(days))
            .unwrap_or(SCORES_FOLLOWED_FOR);
        let (mut live, mut back_dated) = (Authors::new(), Authors::new());
        let (since, period) = period::choose(view, view.first_written());
        for ((caller, late), track) in view.tracks(days, since) {
            let name = match caller {
                Caller::User => "You".into(),
                Caller::Agent(key) => byline::key_name(view, key),
                Caller::Named(name) => name,
            };
            (if late { &mut back_dated } else { &mut live }).push((name, track));
        }
        let top = (decisions_page::top(&Route::TrackRecord), period.map(pair));
        if live.is_empty() && back_dated.is_empty() {
            return (
                top,
                empty(
                    "Your record builds as decisions settle and cases with a probability resolve.",
                    link_button(Route::Theses.href(), "Go to your theses"),
                ),
            )
                .into_any();
        }
        let caution = aside(format!(
            "Ranges are 95% intervals. With n under {MEANINGFUL_FROM}, luck explains nearly any \
             result."
        ));
        let part = |title, about: &str, authors: Authors| {
            (!authors.is_empty()).then(|| {
                section(
                    title,
                    (
                        aside(about),
                        calls(view, &authors),
                        forecasts(&authors),
                        scores(view, &authors, days),
                        reasons(view, &authors),
                    ),
                )
            })
        };
        let live = part("Live", "These reached the journal within a week of their dates.", live);
        let late = part(
            "Back-dated",
            "These reached the journal over a week after their dates, or after their answers, and \
             could have been chosen with hindsight.",
            back_dated,
        );
        (top, live, late, caution).into_any()
    })
}

fn estimate(estimate: Option<Estimate>, show: Show) -> AnyView {
    let Some(estimate) = estimate else { return view! { <small>"n = 0"</small> }.into_any() };
    let range = estimate.interval.map(|(low, high)| view! { <small class="through">{format!("{} to {}", show(low), show(high))}</small> });
    let size = format!(
        "n = {}{}",
        estimate.n,
        if estimate.is_too_small() { ", too few to tell" } else { "" }
    );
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
    authors: &Authors,
    has: impl Fn(&Track) -> bool,
    rows: impl Fn(&Track) -> Vec<(String, AnyView)>,
    below: impl IntoAny,
) -> Option<AnyView> {
    let shown: Vec<_> = authors.iter().filter(|(_, track)| has(track)).collect();
    let mut lines: Vec<(String, Vec<AnyView>)> = Vec::new();
    for (column, (_, track)) in shown.iter().enumerate() {
        for (name, cell) in rows(track) {
            let at = lines.iter().position(|(own, _)| *own == name).unwrap_or(lines.len());
            lines.extend(
                (at == lines.len()).then(|| (name, shown.iter().map(|_| "–".into_any()).collect())),
            );
            lines[at].1[column] = cell;
        }
    }
    let columns: Vec<_> =
        [title].into_iter().chain(shown.iter().map(|(name, _)| name.as_str())).collect();
    let lines =
        lines.into_iter().map(|(name, cells)| [name.into_any()].into_iter().chain(cells).collect());
    (!shown.is_empty()).then(|| {
        view! {
            <div class="card ledger">
                {table(title, &columns, lines)}<div>{below.into_any()}</div>
            </div>
        }
        .into_any()
    })
}

fn calls(view: &View, authors: &Authors) -> Option<AnyView> {
    let rows = |track: &Track| {
        let mut rows = vec![("Decisions".into(), track.calls.len().into_any())];
        for days in view
            .horizons()
            .into_iter()
            .filter(|days| authors.iter().any(|(_, other)| other.hit_rate(*days).is_some()))
        {
            rows.push((
                format!("Hit rate after {}", format::trading_days(days)),
                estimate(track.hit_rate(days), format::percent),
            ));
            rows.push((
                format!("Signed alpha after {}", format::trading_days(days)),
                estimate(track.signed_alpha(days), format::signed_percent),
            ));
        }
        rows.extend(track.reported_hit_rate().map(|rate| {
            ("Hit rate on its own figures".into(), estimate(Some(rate), format::percent))
        }));
        rows.extend(
            (track.withdrawn > 0)
                .then(|| ("Withdrawn once measured".into(), track.withdrawn.into_any())),
        );
        rows
    };
    let about = aside(
        "Signed alpha is the mean alpha in the direction of each call, so a sale before a fall \
         counts as a gain. Holds and pending calls are in neither figure.",
    );
    side_by_side(
        "Calls",
        authors,
        |track| !track.calls.is_empty() || track.withdrawn > 0,
        rows,
        about,
    )
}

fn forecasts(authors: &Authors) -> Option<AnyView> {
    let rows = |track: &Track| {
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
    let plot = calibration::calibration(
        authors.iter().map(|(name, track)| (name.clone(), track.calibration())).collect(),
    );
    side_by_side(
        "Forecasts",
        authors,
        |track| !track.forecasts.is_empty() || track.unscored > 0,
        rows,
        (about, plot),
    )
}

fn scores(view: &View, authors: &Authors, days: u16) -> Option<AnyView> {
    let rows = |track: &Track| {
        let versions = track.drift().into_iter().flat_map(|one| {
            let version =
                one.rubric_version.map_or("the default rubric".into(), |n| format!("rubric {n}"));
            let drift = one.drift.map_or("–".into(), |by| {
                format!("{}, n = {}", format::signed_score(by.round_dp(2)), one.mean.n)
            });
            [
                (
                    format!("Mean composite, {version}"),
                    estimate(Some(Estimate { interval: None, ..one.mean }), |mean| {
                        format::fixed(mean, 2)
                    }),
                ),
                (format!("Drift, {version}"), drift.into_any()),
            ]
        });
        let after = [Action::BuyMore, Action::Hold, Action::Trim, Action::Exit].map(|action| {
            (
                format!("Alpha after a score of {}", action.label()),
                estimate(track.alpha_after(action), format::signed_percent),
            )
        });
        versions.chain(after).collect()
    };
    let horizons =
        view.horizons().into_iter().map(|days| (days.to_string(), format::trading_days(days)));
    let below = view! {
        <div class="form">
            {aside(
                "Drift is the later half of the scores less the earlier half. If high composites mean something, alpha falls from Buy more to Exit.",
            )} {pair(picker("Follow each score for", "after", &days.to_string(), horizons))}
        </div>
    };
    side_by_side("Scores", authors, |track| !track.drift().is_empty(), rows, below)
}

fn reasons(view: &View, authors: &Authors) -> Option<AnyView> {
    let kinds = [
        ((true, Some(true)), "Right, and the reasons held"),
        ((true, Some(false)), "Right for the wrong reasons"),
        ((false, Some(true)), "Wrong, though the reasons held"),
        ((false, Some(false)), "Wrong, and the reasons failed"),
        ((true, None), "Right, reasons not assessed"),
        ((false, None), "Wrong, reasons not assessed"),
    ];
    let rows = |track: &Track| {
        let counts = view.reasons_against_outcomes(track);
        let n: usize = counts.values().sum();
        kinds
            .map(|(kind, name)| {
                (name.into(), format!("{} of {n}", counts.get(&kind).unwrap_or(&0)).into_any())
            })
            .into()
    };
    let about =
        aside("By the latest assessment of each call's thesis, if one was made after the call.");
    side_by_side(
        "Reasoning against outcome",
        authors,
        |track| !view.reasons_against_outcomes(track).is_empty(),
        rows,
        about,
    )
}
