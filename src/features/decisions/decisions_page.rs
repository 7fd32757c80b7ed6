//! Decisions: what did I call, and how did it turn out?

use leptos::prelude::*;
use priors_core::{
    View,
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
    ui::{act, form::pair, format, layout::*, live, text, toast::Saved, write_button},
};

type Test = fn(&Call) -> bool;

const FILTERS: [(&str, Test); 5] = [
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
        let test = FILTERS.iter().find(|(name, _)| *name == wanted).map(|(_, test)| test);
        let all = view.decisions(|_| true);
        let (is_empty, calls) = (
            all.is_empty(),
            match test {
                Some(test) => view
                    .calls_of(all)
                    .filter(test)
                    .map(|call| (*call.decision.history).clone())
                    .collect(),
                None => all,
            },
        );
        let options = [(String::new(), "All".into())]
            .into_iter()
            .chain(FILTERS.map(|(name, _)| (name.into(), name.into())));
        let filter = (!is_empty).then(|| pair(picker("Show", "show", &wanted, options)));
        let list = match (is_empty, calls.is_empty()) {
            (true, _) => empty(
                "Record a call and a line on why. Priors measures it against the benchmark, and \
                 asks what it taught you.",
                link_button(Route::Import.href(), "Import an agent's calls"),
            ),
            (_, true) => empty("No decision is like that.", ()),
            _ => call::of_decisions(calls, 20),
        };
        view! {
            <div class="narrow">
                {top(&Route::Decisions)} {trades(view)} {prices::progress()}
                <section class="form">{filter}<div>{list}</div></section>
            </div>
        }
        .into_any()
    })
}

/// The trades that the newest snapshots reveal, each asking for its reason.
pub fn trades(view: &View) -> Option<AnyView> {
    let trades = view.unexplained_trades();
    let all: Vec<_> = trades.iter().map(|trade| (trade.routine(), trade.cites.clone())).collect();
    let all_routine = act(Saved::new("Marked as routine."), move |act| {
        all.iter().try_for_each(|(decision, cites)| act.decide(decision, None, cites).map(drop))
    });
    let all_routine = (trades.len() > 1).then(|| write_button("All routine", all_routine));
    (!trades.is_empty()).then(|| {
        section_with(
            "Trades with no reason",
            all_routine,
            windowed(trades, 5, |trades| card(trades.iter().map(trade).collect_view())),
        )
    })
}

fn trade(trade: &Trade) -> AnyView {
    let (routine, cites, own) = (trade.routine(), trade.cites.clone(), trade.clone());
    let by =
        trade.quantity.map(|by| format!("{} in ", format::signed_number(by))).unwrap_or_default();
    let detail = format!(
        "{by}{}, between {} and {}",
        trade.account,
        format::date(trade.from),
        format::date(trade.to)
    );
    let answers = (
        write_button("Say why", move || {
            decision_form::open(Occasion { trade: Some(own.clone()), ..Occasion::default() })
        }),
        write_button(
            "Routine",
            act(Saved::new("Marked as routine."), move |act| act.decide(&routine, None, &cites)),
        ),
    );
    row((trade.rating.label(), " ", text::symbol(&trade.symbol)), detail, answers)
}
