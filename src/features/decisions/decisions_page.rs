//! Decisions: what did I call, and how did it turn out?

use leptos::prelude::*;
use priors_core::{
    History, View,
    call::{Call, Verdict},
    trade::Trade,
};

use crate::{
    app::{app, route::Route},
    features::{
        decisions::{
            call,
            decision_form::{self, Occasion},
        },
        market::prices,
    },
    ui::{
        act,
        form::pair,
        format,
        layout::{card, empty, head, link_button, picker, row, section_with, tabs, windowed},
        live, text,
        toast::Saved,
        write_button,
    },
};

type Filter = fn(&Call) -> bool;

const FILTERS: [(&str, Filter); 5] = [
    ("Pending", |call| {
        matches!(call.verdict(), Verdict::Pending | Verdict::AheadSoFar | Verdict::BehindSoFar)
    }),
    ("Right", |call| call.verdict() == Verdict::Right),
    ("Wrong", |call| call.verdict() == Verdict::Wrong),
    ("Awaiting a lesson", Call::awaits_lesson),
    ("At odds with the facts", |call| !call.discrepancies().is_empty()),
];

pub fn top(shown: &Route) -> AnyView {
    let views = [("Calls", Route::Decisions), ("Track record", Route::TrackRecord)];
    let tabs = tabs(
        "Views of the decisions",
        views.map(|(name, route)| (name.into(), route.clone().href(), route == *shown)),
    );
    (head("Decisions", (), decision_form::button(Occasion::default())), tabs).into_any()
}

pub fn page() -> AnyView {
    live(|view| {
        let wanted =
            app().location.with(|location| location.get::<String>("show")).unwrap_or_default();
        let all = view.decisions(|_| true);
        let filter = (!all.is_empty()).then(|| filter_picker(&wanted));
        let list = list(view, all, &wanted);
        view! {
            <div class="narrow">
                {top(&Route::Decisions)}
                {trades(view)}
                {prices::progress()}
                <section class="form">{filter}<div>{list}</div></section>
            </div>
        }
        .into_any()
    })
}

fn filter_picker(wanted: &str) -> AnyView {
    let all = (String::new(), "All".into());
    let filters = FILTERS.map(|(name, _)| (name.into(), name.into()));
    pair(picker("Show", "show", wanted, [all].into_iter().chain(filters)))
}

/// The decisions that pass the filter named `wanted`, or all of them if none has that name.
fn list(view: &View, all: Vec<History>, wanted: &str) -> AnyView {
    if all.is_empty() {
        return empty(
            "Record a call and a line on why. Priors measures it against the benchmark, and asks \
             what it taught you.",
            link_button(Route::Import.href(), "Import an agent's calls"),
        );
    }
    let shown = match FILTERS.iter().find(|(name, _)| *name == wanted) {
        Some((_, filter)) => {
            view.calls_of(all).filter(filter).map(|call| (*call.decision.history).clone()).collect()
        }
        None => all,
    };
    if shown.is_empty() {
        return empty("No decision is like that.", ());
    }
    call::of_decisions(shown, 20)
}

/// The trades that the newest snapshots reveal, each asking for its reason.
pub fn trades(view: &View) -> Option<AnyView> {
    let trades = view.unexplained_trades();
    if trades.is_empty() {
        return None;
    }
    let all_routine = (trades.len() > 1).then(|| routine_button("All routine", trades.clone()));
    let list = windowed(trades, 5, |shown| card(shown.iter().map(trade_row).collect_view()));
    Some(section_with("Trades with no reason", all_routine, list))
}

fn routine_button(label: &str, trades: Vec<Trade>) -> AnyView {
    let mark = act(Saved::new("Marked as routine."), move |act| {
        for trade in &trades {
            act.decide(&trade.routine(), None, &trade.cites)?;
        }
        Ok(())
    });
    write_button(label, mark)
}

fn trade_row(trade: &Trade) -> AnyView {
    let quantity = match trade.quantity {
        Some(quantity) => format!("{} in ", format::signed_number(quantity)),
        None => String::new(),
    };
    let detail = format!(
        "{quantity}{}, between {} and {}",
        trade.account,
        format::date(trade.from),
        format::date(trade.to)
    );
    let occasion = Occasion { trade: Some(trade.clone()), ..Occasion::default() };
    let answers = (
        write_button("Say why", move || decision_form::open(occasion.clone())),
        routine_button("Routine", vec![trade.clone()]),
    );
    row((trade.rating.label(), " ", text::symbol(&trade.symbol)), detail, answers)
}
