//! A holding as a review's pack tells it: its weight, the user's value of it, and its recent trades.

use std::collections::{BTreeMap, BTreeSet};

use rust_decimal::Decimal;

use super::{Disclosure, Summarizer, blank};
use crate::{
    calls::trade::{Order, Reason, Trade},
    exchange::pack::Item,
    holdings::book::Holding,
    kernel::{Thing, View},
    theses::thesis::Thesis,
    value::{Money, Symbol, figure::signed_percent},
};

const RECENT_DAYS: i64 = 90;
const MOST_TRADES: usize = 3;

pub(super) fn percent(fraction: Decimal) -> String {
    format!("{}%", fraction.saturating_mul(Decimal::ONE_HUNDRED).round_dp(1).normalize())
}

fn money(Money { amount, currency }: Money) -> String {
    let places = if amount.abs() < Decimal::ONE { 4 } else { 2 };
    format!("{} {currency}", amount.round_dp(places).normalize())
}

/// What may be told of the portfolio. It is empty if only theses go.
#[derive(Default)]
pub(super) struct Holdings<'v> {
    held: BTreeMap<Symbol, Holding>,
    /// The latest first, each with its order unless two statements revealed it.
    trades: BTreeMap<Symbol, Vec<(Trade, Option<&'v Order>)>>,
    /// What is held, the largest first, and then what was sold lately.
    order: Vec<Symbol>,
    told: BTreeSet<Symbol>,
}

impl<'v> Holdings<'v> {
    pub(super) fn of(view: &'v View, disclosure: Disclosure) -> Self {
        let mut holdings = Self::default();
        if disclosure == Disclosure::ThesesOnly {
            return holdings;
        }
        for holding in view.owned(None, view.today()).map(|owned| owned.held).unwrap_or_default() {
            holdings.order.push(holding.symbol.clone());
            holdings.held.insert(holding.symbol.clone(), holding);
        }
        let is_recent = |day| view.moment.days_since(day) <= RECENT_DAYS;
        let orders = view.orders().iter().rev().take_while(|order| is_recent(order.date));
        let orders = orders.filter(|order| order.reason != Reason::Reinvestment);
        let accounts = view.portfolio().accounts.iter().filter(|it| !view.has_book(&it.name));
        let revealed = accounts.flat_map(|it| view.trades(it)).filter(|trade| is_recent(trade.to));
        let orders = orders.map(|order| (order.trade(), Some(order)));
        for (trade, order) in orders.chain(revealed.map(|trade| (trade, None))) {
            let symbol = view.names().of(&trade.symbol);
            holdings.order.push(symbol.clone());
            holdings.trades.entry(symbol).or_default().push((trade, order));
        }
        holdings
    }

    pub(super) fn count(&self) -> usize {
        self.held.len()
    }

    /// Nothing if none of its symbols is held, or one that is has no weight.
    pub(super) fn weight_of(&self, view: &View, thesis: &Thing<Thesis>) -> Option<Decimal> {
        let symbols: BTreeSet<_> =
            thesis.symbols.iter().map(|member| view.names().of(&member.symbol)).collect();
        let held = symbols.iter().filter_map(|symbol| self.held.get(symbol));
        let weights: Option<Vec<_>> = held.map(|it| it.weight.value().copied()).collect();
        weights?.into_iter().reduce(Decimal::saturating_add)
    }

    pub(super) fn untold(&self) -> Vec<Symbol> {
        self.order.iter().filter(|symbol| !self.told.contains(symbol)).cloned().collect()
    }
}

impl Summarizer<'_> {
    /// Nothing if it has been told already, or there is nothing to tell.
    pub(super) fn holding(&mut self, holdings: &mut Holdings, symbol: &Symbol) -> Option<Item> {
        if self.disclosure == Disclosure::ThesesOnly || !holdings.told.insert(symbol.clone()) {
            return None;
        }
        let held = holdings.held.get(symbol);
        let trades = holdings.trades.remove(symbol).unwrap_or_default();
        let mut item = blank(if held.is_some() { "holding" } else { "not_held" }, None);
        item.quote("symbol", symbol);
        if let Some(held) = held {
            self.position(&mut item, held);
        }
        self.value(&mut item, symbol);
        self.facts(&mut item, symbol);
        for (trade, order) in self.first_few(&mut item, "trades_shown", trades, MOST_TRADES) {
            self.trade(&mut item, &trade, order);
        }
        (held.is_some() || item.quoted.len() > 1 || !item.facts.is_empty()).then_some(item)
    }

    fn facts(&mut self, item: &mut Item, symbol: &Symbol) {
        let results = self.view.latest_results(symbol);
        item.optional_fact("reported", results.map(|results| results.in_a_line()));
        if let Some((headline, _)) = self.view.headlines(symbol, 1).pop() {
            self.line(item, &format!("headline of {}", headline.day()), &headline.title);
        }
    }

    fn position(&mut self, item: &mut Item, held: &Holding) {
        self.line(item, "name", held.name.as_deref().unwrap_or_default());
        item.fact("weight", held.weight.value().copied().map_or("unknown".into(), percent));
        let price = held.price.as_ref().map(|it| format!("{} on {}", money(it.price), it.date));
        item.optional_fact("price", price);
        item.optional_fact("gain", held.unrealised_rate.value().copied().map(signed_percent));
        if self.disclosure == Disclosure::Amounts {
            item.optional_fact("quantity", held.quantity.map(|quantity| quantity.normalize()));
            item.optional_fact("value", held.value.value().copied().map(money));
            item.optional_fact("cost", held.cost.value().copied().map(money));
        }
    }

    fn value(&mut self, item: &mut Item, symbol: &Symbol) {
        let Some(gap) = self.view.value_gap(symbol) else { return };
        let worth = &gap.worth;
        let mut label = format!("my value on {}, {} a share", worth.date(), money(worth.expected));
        if let Some([bear, _, bull]) = worth.scenarios {
            let [bear, bull] = [bear, bull].map(|it| money(worth.money(it.value)));
            label += &format!(" (bear {bear}, bull {bull})");
        }
        if let Some(upside) = gap.upside.value() {
            label += &format!(", {} on the price", signed_percent(*upside));
        }
        self.quote(item, &label, worth.appraisal.entry(), or_unexplained(&worth.appraisal.why));
    }

    fn trade(&mut self, item: &mut Item, trade: &Trade, order: Option<&Order>) {
        let mut label =
            if trade.rating.is_bullish() == Some(true) { "bought" } else { "sold" }.to_owned();
        if let Some(quantity) = trade.quantity.filter(|_| self.disclosure == Disclosure::Amounts) {
            label += &format!(" {}", quantity.abs().normalize());
        }
        let Some(order) = order else {
            return item.quote(&label, format!("between {} and {}", trade.from, trade.to));
        };
        let price = order.price.map(|price| format!(" at {}", money(price)));
        label += &format!(" on {}{}", order.date, price.unwrap_or_default());
        match &order.reason {
            Reason::Decision(decision) => {
                if let Some(day) = decision.reworded_on() {
                    label += &format!(", with a reason edited on {day}");
                }
                self.quote(item, &label, decision.entry(), or_unexplained(&decision.reasoning));
            }
            Reason::Plan(_) => item.quote(&label, "a savings plan"),
            _ => item.quote(&label, or_unexplained("")),
        }
    }
}

fn or_unexplained(reason: &str) -> &str {
    if reason.trim().is_empty() { "no reason written" } else { reason }
}
