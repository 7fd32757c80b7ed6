//! Trades and their reasons: the list of those that have none, and the ways to give one.

use leptos::prelude::*;
use priors_core::{
    View,
    trade::{Order, Reason, SavingsPlan, Trade},
};

use crate::{
    app::{
        app,
        route::{Reading, Route},
    },
    features::{
        decisions::decision_form::{self, Occasion},
        portfolio::instrument,
    },
    ui::{
        act, format,
        layout::{link, row, rows_of, section_with},
        quiet_button,
        toast::Saved,
        write_button, writing,
    },
};

/// The trades that wait for a reason.
pub fn unexplained(view: &View) -> Option<AnyView> {
    let trades = view.unexplained_trades();
    if trades.is_empty() {
        return None;
    }
    let all_routine =
        (trades.len() > 1).then(|| write_button("All routine", mark_routine(trades.clone())));
    Some(section_with("Trades with no reason", all_routine, rows_of(trades, 3, trade_row)))
}

fn trade_row(view: &View, trade: &Trade) -> AnyView {
    let order = view.order_behind(trade);
    let plan = order.and_then(|order| view.likely_plan(order));
    let answers = (
        write_button("Say why", say_why(trade.clone())),
        write_button("Routine", mark_routine(vec![trade.clone()])),
        plan.map(|plan| write_button("It is a savings plan", keep_plan(plan))),
    );
    let name = instrument::named(&trade.symbol, view.name_of(&trade.symbol));
    row((done(trade), " ", name), particulars(view, trade), answers)
}

fn done(trade: &Trade) -> &'static str {
    if trade.rating.is_bullish() == Some(true) { "Bought" } else { "Sold" }
}

/// How many, at what price, where and when, as far as each is known.
pub fn particulars(view: &View, trade: &Trade) -> String {
    if let Some(order) = view.order_behind(trade) {
        let size = format::shares_at(order.quantity.abs(), order.price);
        return format!("{size} on {}, in {}", format::date(order.date), order.account);
    }
    let quantity = match trade.quantity {
        Some(quantity) => format!("{} in ", format::signed_number(quantity)),
        None => String::new(),
    };
    let (from, to) = (format::date(trade.from), format::date(trade.to));
    format!("{quantity}{}, between {from} and {to}", trade.account)
}

/// An order's reason in a line, or the way to give it one.
pub fn reason(order: &Order) -> AnyView {
    match &order.reason {
        Reason::Decision(decision) => {
            let href = Route::History(decision.id(), Reading::Now).href();
            if decision.routine {
                return link(href, "Routine");
            }
            let when = if decision.afterwards {
                "Written afterwards".to_owned()
            } else {
                format!("Decided on {}", format::date(decision.decided_on))
            };
            let edited =
                decision.reworded_on().map(|day| format!(", edited {}", format::date(day)));
            view! {
                <span class="lines two">{link(href, decision.reasoning.clone())}</span>
                <small>{when}{edited}</small>
            }
            .into_any()
        }
        Reason::Plan(plan) => link(Route::History(plan.id(), Reading::Now).href(), "Savings plan"),
        Reason::Reinvestment => {
            view! { <span class="soft">"Dividend reinvested"</span> }.into_any()
        }
        _ => ways_to_answer(order),
    }
}

fn ways_to_answer(order: &Order) -> AnyView {
    let plan = app().read(|view| view.likely_plan(order));
    let plan = plan.map(|plan| quiet_button("It is a savings plan", keep_plan(plan)));
    let say_why = quiet_button("Say why", say_why(order.trade()));
    writing(view! { <div class="links">{say_why}{plan}</div> }.into_any())
}

fn say_why(trade: Trade) -> impl Fn() {
    let occasion = Occasion { trade: Some(trade), ..Occasion::default() };
    move || decision_form::open(occasion.clone())
}

fn mark_routine(trades: Vec<Trade>) -> impl Fn() {
    act(Saved::new("Marked as routine."), move |act| {
        for trade in &trades {
            act.decide(&trade.routine(), None, &trade.cites)?;
        }
        Ok(())
    })
}

fn keep_plan(plan: SavingsPlan) -> impl Fn() {
    let saved = format!("Purchases of {} of this size are routine, past and future.", plan.symbol);
    act(Saved::new(saved), move |act| act.keep_plan(&plan))
}
