//! A symbol: why is this here?

use leptos::prelude::*;
use priors_core::{
    Draft, Symbol, View,
    fund::Security,
    pack::{Errand, Subject},
    score::Scored,
    timeline::Filter,
    watchlist::{Exemption, Watched},
};

use crate::{
    app::route::Route,
    browser::clock,
    features::{
        decisions::{call, chart, composite, decision_form, score_form},
        market::{instrument_form, prices},
        portfolio::snapshot,
        records::event,
        research::{assistant, state},
        theses::theses_page,
    },
    ui::{
        act, byline, figure::Footnotes, format, layout::*, live, text, toast::Saved, write_button,
    },
};

const MENTIONS_SHOWN: usize = 8;
/// Two years of weekly scores.
const SCORES_SHOWN: usize = 104;

pub fn page(symbol: Symbol) -> AnyView {
    live(move |view| {
        let symbol = view.names().of(&symbol);
        let watched = view.watchlist().into_iter().find(|watched| watched.symbol == symbol);
        let own = symbol.clone();
        let decide = decision_form::button(decision_form::Occasion {
            symbol: Some(symbol.clone()),
            ..Default::default()
        });
        let score = (decide, write_button("Score", move || score_form::open(own.clone(), None)));
        let calls = Some(view.decisions_on(&symbol))
            .filter(|calls| !calls.is_empty())
            .map(|calls| section("Decisions and lessons", call::of_decisions(calls, 5)));
        let top = head(
            symbol.as_str(),
            watched.as_ref().and_then(|watched| watched.name().map(String::from)),
            score,
        );

        let named: Vec<_> =
            view.theses().into_iter().filter(|thesis| view.names_in(thesis, &symbol)).collect();
        let named = (!named.is_empty()).then(|| rows_of(named, 4, theses_page::summary));
        let why = (reason_missing(&symbol, watched.as_ref()), named);
        let mentions = view.timeline(&Filter::mentioning(&symbol), MENTIONS_SHOWN);
        let all = (mentions.items.len() < mentions.total).then(|| {
            link(
                Route::Timeline.here().with("symbol", &symbol).href(),
                format!("{} of {}. See them all", mentions.items.len(), mentions.total),
            )
        });
        let mentions =
            listing("In the journal", mentions.items.iter().map(|event| event::row(view, event)));
        let priors_core::Page { items: mut scores, total } =
            view.latest_scores_of(&symbol, SCORES_SHOWN);
        scores.reverse();
        let older = (scores.len() < total).then(|| {
            link(
                Route::Timeline.here().with("symbol", &symbol).with("type", "score").href(),
                format!("These are the latest {} of {total}. See them all", scores.len()),
            )
        });
        let chart = chart::scores(&scores)
            .map(|chart| section("Score over time", card(view! { <div>{chart}</div> })));
        let main = (
            section("Why it is here", why),
            calls,
            prices::history(view, &symbol),
            watched.as_ref().and_then(position),
            fund(view, &symbol),
            mentions,
            all,
        );
        (top, columns(main, (chart, score_list(scores), older, identity(view, &symbol)))).into_any()
    })
}

/// The two answers to a holding with no thesis.
pub fn explain_holding(symbol: &Symbol) -> AnyView {
    let exemption = Exemption { symbol: symbol.clone() };
    let exempt = act(Saved::new(format!("{symbol} needs no thesis.")), move |act| {
        act.add(Draft::new(&exemption)?)
    });
    (write_one(symbol), write_button("Needs none", exempt)).into_any()
}

fn write_one(symbol: &Symbol) -> AnyView {
    let symbol = symbol.clone();
    write_button("Write a thesis", move || Route::NewThesis.here().with("symbol", &symbol).go())
}

fn reason_missing(symbol: &Symbol, watched: Option<&Watched>) -> Option<AnyView> {
    let Some(watched) = watched else {
        return Some(empty(
            "You do not hold this, and no active thesis names it.",
            write_one(symbol),
        ));
    };
    let exempt =
        watched.exemption.as_ref().filter(|_| watched.theses.is_empty()).map(|exemption| {
            let digest = exemption.digest();
            let undo = write_button(
                "Take that back",
                act(Saved::new("Taken back."), move |act| act.withdraw(digest, None)),
            );
            notice(
                Tone::Plain,
                format!(
                    "On {} you said that it needs no thesis.",
                    format::day_of(exemption.entry().seen)
                ),
                undo,
            )
        });
    exempt.or_else(|| {
        watched.lacks_thesis().then(|| {
            notice(
                Tone::Caution,
                "You hold this, and no active thesis says why.",
                explain_holding(symbol),
            )
        })
    })
}

fn position(watched: &Watched) -> Option<AnyView> {
    let mut notes = Footnotes::default();
    let mut rows = Vec::new();
    for (of, holding) in watched.stake.iter().flat_map(|stake| &stake.holdings) {
        let position = &holding.position;
        let money = |amount: Option<_>| {
            snapshot::or_dash(amount.map(|amount| format::money(of.money(amount))))
        };
        let date = view! { <small class="clip">{format::date(of.date)}</small> };
        rows.push(vec![
            (link(Route::Record(of.digest()).href(), of.account.clone()), date).into_any(),
            notes.cell(holding.value.clone(), format::money),
            notes.cell(holding.weight.clone(), format::percent),
            snapshot::or_dash(position.quantity.map(format::number)),
            snapshot::or_dash(snapshot::price(position)),
            money(position.cost.filter(|_| holding.value.caveats().is_empty())),
        ]);
    }
    let columns = ["Account", "Value", "Weight", "Quantity", "Price", "Cost"];
    (!rows.is_empty())
        .then(|| section("Position", card((table("Position", &columns, rows), notes.list()))))
}

fn fund(view: &View, symbol: &Symbol) -> Option<AnyView> {
    let file = view.funds().remove(symbol)?.pop()?;
    let securities = view.holdings(&file).value()?.securities.clone();
    let list = windowed(securities, 10, |securities| {
        let cells = |held: &Security| {
            let name = view! { <small class="clip">{held.name.clone()}</small> };
            vec![
                (text::symbol(&held.symbol), name).into_any(),
                format::percent(held.weight).into_any(),
            ]
        };
        card(table("Its holdings", &["Holding", "Weight"], securities.iter().map(cells)))
    });
    Some(section(format!("What it held on {}", format::date(file.as_of)), list))
}

fn identity(view: &View, symbol: &Symbol) -> AnyView {
    let (said, splitting) = (view.instrument(symbol), symbol.clone());
    let aliases = view.aliases(symbol).into_iter().map(|alias| {
        let said = view.instrument(&alias);
        row(
            format!("Also called {alias}"),
            (),
            write_button("Change", move || instrument_form::describe(said.clone())),
        )
    });
    let splits = view.splits(symbol).into_iter().map(|split| {
        row(link(Route::Record(split.digest()).href(), split.entry().record.headline()), (), ())
    });
    view! {
        {listing("Names and splits", aliases.chain(splits))}
        <div class="chips tools">
            {assistant::button(Subject::Holding(symbol.clone()), Errand::Review)}
            {write_button(
                "Link, rename or describe",
                move || instrument_form::describe(said.clone()),
            )}
            {write_button(
                "Record a split",
                move || instrument_form::split(
                    splitting.clone(),
                    clock::today(),
                    None,
                ),
            )}
        </div>
    }
    .into_any()
}

fn score_list(scores: Vec<Scored>) -> AnyView {
    if scores.is_empty() {
        return section(
            "Scores",
            aside("Not scored. A score rates a symbol from 0 to 10 on each part of your rubric."),
        );
    }
    let newest_first: Vec<_> = (0..scores.len()).rev().collect();
    section(
        "Scores",
        rows_of(newest_first, 5, move |view, at| {
            score(view, &scores[*at], at.checked_sub(1).map(|at| &scores[at]))
        }),
    )
}

fn score(view: &View, scored: &Scored, earlier: Option<&Scored>) -> AnyView {
    let change = earlier.map(|earlier| scored.change_since(earlier)).and_then(|change| {
        let caveats: String = change.caveats().iter().map(|caveat| format!(" {caveat}")).collect();
        Some(aside(format!(
            "{} on the score before.{caveats}",
            format::signed_score(*change.value()?)
        )))
    });
    let detail = (
        text::plain(&scored.score.rationale),
        " ",
        byline::voice(view, scored.score.entry()),
        byline::dating(view, &scored.score.history),
        state::doubts(view, scored.score.entry()),
        change,
    );
    row(
        link(Route::Record(scored.score.digest()).href(), format::date(scored.score.scored_on)),
        detail,
        composite::badge(scored),
    )
}
