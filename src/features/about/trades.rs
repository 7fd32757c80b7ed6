//! Buying and selling, winners and losers, and trades with a reason and without.

use std::{
    cmp::{Ordering, Reverse},
    sync::Arc,
};

use leptos::prelude::*;
use priors_core::{
    figure::Figure,
    habits::{JudgedTrade, Realised, Split, Trades, WinnersAndLosers},
};
use rust_decimal::Decimal;

use super::{
    card::{Card, case, cases},
    words::{self, made_or_cost, out_of, whole_percent},
};
use crate::{
    app::route::Route,
    ui::{
        charts::{Bubble, bars, float, swarm},
        format,
        layout::link,
    },
};

pub(super) const METHOD: &str = "Each is the amount traded, times how far it beat the index over \
                                 the next year. A sale gains when what you sold fell behind.";

/// " 12 are too recent to measure."
pub(super) fn too_young(count: usize) -> String {
    match count {
        0 => String::new(),
        1 => " One is too recent to measure.".into(),
        _ => format!(" {} are too recent to measure.", format::number(count.into())),
    }
}

pub(super) fn buying_and_selling(split: &Split) -> Card {
    let (purchases, sales) = (&split.with, &split.without);
    let part = |subject: &'static str, trades: &Trades| {
        trades.total.value().map(|total| (subject, made_or_cost(*total), ". "))
    };
    let sentence = (part("Your buying ", purchases), part("Your selling ", sales));
    let young = too_young(purchases.too_young + sales.too_young);
    let lacking = |trades: &Trades| trades.all.len() - trades.measured - trades.too_young;
    let lacking = match lacking(purchases) + lacking(sales) {
        0 => String::new(),
        count => format!(" {} prices or rates.", format::count(count, "lacks", "lack")),
    };
    let note = format!("What each trade gained on the index in the year after it.{young}{lacking}");
    let names = [
        format::count(purchases.measured, "buy", "buys"),
        format::count(sales.measured, "sale", "sales"),
    ];
    with_trades(Card::new(sentence, note).against_the_index(), split, names, trade_row)
}

pub(super) fn reasons(split: &Split) -> Option<Card> {
    let sentence = (
        "Trades with a reason written first ",
        made_or_cost(*split.with.total.value()?),
        ". The rest ",
        made_or_cost(*split.without.total.value()?),
        ".",
    );
    let note = format!(
        "Over the next year, {} with a reason gained on the index, and {} without.",
        out_of(split.with.ahead(), split.with.measured),
        out_of(split.without.ahead(), split.without.measured),
    );
    let card = Card::new(sentence, note).against_the_index().hint(split.is_hint());
    Some(with_trades(card, split, ["With a reason".into(), "Without".into()], reasoned_row))
}

fn with_trades(
    card: Card,
    split: &Split,
    [with, without]: [String; 2],
    draw: fn(&Arc<JudgedTrade>) -> AnyView,
) -> Card {
    let mut all = [&split.with.all[..], &split.without.all].concat();
    all.sort_by_key(|trade| Reverse(trade.measured().map(|gain| gain.money.amount.abs())));
    let rows = vec![(with, split.with.all.clone()), (without, split.without.all.clone())];
    let list = cases("See the trades that mattered most", ("The trades", METHOD), all, draw);
    let totals = [&split.with.total, &split.without.total];
    let known = totals.into_iter().filter(|total| total.value().is_some());
    known.map(Figure::caveats).fold(card, Card::qualified).picture(|| bubbles(rows)).behind(list)
}

/// Each trade by how far it gained on the index, as large as the amount traded.
fn bubbles(rows: Vec<(String, Vec<Arc<JudgedTrade>>)>) -> Option<AnyView> {
    let rows = rows
        .iter()
        .map(|(name, trades)| (name.clone(), trades.iter().filter_map(bubble).collect::<Vec<_>>()));
    let rows: Vec<_> = rows.filter(|(_, bubbles)| !bubbles.is_empty()).collect();
    (!rows.is_empty()).then(|| swarm("Each trade against the index", "same as the index", rows))
}

fn bubble(trade: &Arc<JudgedTrade>) -> Option<Bubble<'_>> {
    let gain = trade.measured()?;
    let lead = float(gain.own_return) - float(gain.index_return);
    let text = || {
        let made = format::signed_whole_money(gain.money);
        format!("{}, {}: {made}", title(trade), format::date(trade.date))
    };
    Some(Bubble {
        x: if trade.is_purchase { lead } else { -lead },
        size: float(gain.money.amount) / lead.abs().max(f64::EPSILON),
        text: Box::new(text),
    })
}

fn title(trade: &JudgedTrade) -> String {
    let verb = if trade.is_purchase { "Bought" } else { "Sold" };
    format!("{verb} {}", words::name(&trade.symbol, trade.name.as_ref()))
}

pub(super) fn trade_row(trade: &Arc<JudgedTrade>) -> AnyView {
    row_with(trade, "")
}

fn reasoned_row(trade: &Arc<JudgedTrade>) -> AnyView {
    row_with(trade, if trade.had_reason { ", with a reason" } else { ", with no reason first" })
}

fn row_with(trade: &JudgedTrade, remark: &str) -> AnyView {
    let route = trade.record.map_or_else(|| Route::Symbol(trade.symbol.clone()), Route::Record);
    let result = match (trade.measured(), &trade.gain) {
        (Some(gain), _) => format!(
            "Then {}, against the index's {}.",
            format::short_percent(gain.own_return),
            format::short_percent(gain.index_return)
        ),
        (None, Some(unknown)) => format::message(unknown.reasons().join(" ")),
        (None, None) => match trade.so_far {
            Some(gain) => format!("So far {}.", format::signed_whole_money(gain.money)),
            None => "Its year of prices is not complete.".into(),
        },
    };
    let (amount, day) = (format::whole_money(trade.amount), format::full_date(trade.date));
    let made = trade.measured().map(|gain| gain.money);
    case(link(route.href(), title(trade)), format!("{amount} on {day}{remark}. {result}"), made)
}

pub(super) fn winners_and_losers(habit: &WinnersAndLosers) -> Option<Card> {
    let (gains, losses) = habit.shares()?;
    let subject = if habit.is_hint() { "So far you have sold" } else { "You sell" };
    let leaning = habit.leaning()?;
    let (more, less) =
        if leaning == Ordering::Less { ("losers", "winners") } else { ("winners", "losers") };
    let sentence = match habit.ratio().map(|ratio| ratio.round_dp(1).normalize()) {
        _ if leaning == Ordering::Equal => format!("{subject} {more} about as readily as {less}."),
        Some(ratio) if ratio == Decimal::TWO => {
            format!("{subject} {more} twice as readily as {less}.")
        }
        Some(ratio) => {
            format!("{subject} {more} {} times as readily as {less}.", format::number(ratio))
        }
        None => format!("You have sold {more}, and kept all your {less}."),
    };
    let note = format!(
        "On days when you sold something, you sold {} holdings that were up, and {} that were \
         down.",
        out_of(habit.gains.realised, habit.gains.all()),
        out_of(habit.losses.realised, habit.losses.all()),
    );
    let shares = vec![("Winners".into_any(), gains), ("Losers".into_any(), losses)];
    let others = "Across 10,000 brokerage accounts, Odean (1998) found 15% and 10%.";
    let method = (
        "The sales",
        "Each is its price after fees against its average cost. On its day, every other holding \
         counts as a gain or a loss that you kept, by its close.",
    );
    let card = Card::new(sentence, note)
        .hint(habit.is_hint())
        .qualified(habit.gains_realised.caveats())
        .picture(move || {
            let odean = view! { <p class="soft small">{others}</p> };
            (bars("The share of each that was sold", shares, whole_percent), odean)
        })
        .behind(cases("See the sales", method, habit.sales.clone(), sale_row));
    Some(card)
}

fn sale_row(sale: &Realised) -> AnyView {
    let name = format!("Sold {}", words::name(&sale.symbol, sale.name.as_ref()));
    let name = link(Route::Symbol(sale.symbol.clone()).href(), name);
    case(name, format::full_date(sale.date), Some(sale.gain))
}
