//! A symbol's scores over time.

use leptos::prelude::*;
use priors_core::{Page, Symbol, View, score::Scored};

use crate::{
    app::route::Route,
    features::{
        decisions::{chart, composite},
        research::state,
    },
    ui::{
        byline, format,
        layout::{aside, card, link, padded, row, rows_of, section},
        text,
    },
};

/// Two years of weekly scores.
const SCORES_SHOWN: usize = 104;

pub fn panel(view: &View, symbol: &Symbol) -> AnyView {
    let Page { items: mut scores, total } = view.latest_scores_of(symbol, SCORES_SHOWN);
    scores.reverse();
    let see_all = (scores.len() < total).then(|| {
        link(
            Route::Timeline.here().with("symbol", symbol).with("type", "score").href(),
            format!("These are the latest {} of {total}. See them all", scores.len()),
        )
    });
    let chart = chart::scores(&scores).map(|chart| section("Score over time", card(padded(chart))));
    (chart, section("Scores", score_list(scores)), see_all).into_any()
}

/// `scores` are oldest first.
fn score_list(scores: Vec<Scored>) -> AnyView {
    if scores.is_empty() {
        return aside(
            "Not scored. A score rates a symbol from 0 to 10 on each part of your rubric.",
        );
    }
    let newest_first: Vec<_> = (0..scores.len()).rev().collect();
    rows_of(newest_first, 5, move |view, &at| score_row(view, &scores[at], scores[..at].last()))
}

fn score_row(view: &View, scored: &Scored, previous: Option<&Scored>) -> AnyView {
    let score = &scored.score;
    let date = link(Route::Record(score.digest()).href(), format::date(score.scored_on));
    let detail = (
        text::plain(&score.rationale),
        " ",
        byline::voice(view, score.entry()),
        byline::dating(view, &score.history),
        state::doubts(view, score.entry()),
        previous.and_then(|previous| change_since(scored, previous)),
    );
    row(date, detail, composite::badge(scored))
}

fn change_since(scored: &Scored, previous: &Scored) -> Option<AnyView> {
    let change = scored.change_since(previous);
    let points = format::signed_score(*change.value()?);
    let caveats: String = change.caveats().iter().map(|caveat| format!(" {caveat}")).collect();
    Some(aside(format!("{points} on the score before.{caveats}")))
}
