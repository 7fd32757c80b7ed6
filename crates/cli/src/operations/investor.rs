//! `priors orders`, `valuations` and `about`: what the investor did, thinks things are worth, and is like.

use chrono::NaiveDate;
use priors_core::{
    Money, Symbol, View,
    appraisal::Gap,
    figure::{Caveat, Figure},
    trade::{Order, Reason},
};
use rust_decimal::Decimal;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{AsOfOption, Operation, listing::Paging};
use crate::{
    folder::Folder,
    output::{Described, Output, brief, cents, figure, figure_line, fraction, percent},
};

#[derive(clap::Args, Deserialize, JsonSchema)]
pub struct Selection {
    /// Only this ticker
    #[arg(long)]
    symbol: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    paging: Paging,
    #[command(flatten)]
    #[serde(flatten)]
    as_of: AsOfOption,
}

impl Selection {
    fn symbol(&self, view: &View) -> anyhow::Result<Option<Symbol>> {
        let symbol = self.symbol.as_deref().map(str::parse::<Symbol>).transpose()?;
        Ok(symbol.map(|symbol| view.names().of(&symbol)))
    }
}

#[derive(clap::Args, Deserialize, JsonSchema)]
pub struct Orders {
    #[command(flatten)]
    #[serde(flatten)]
    selection: Selection,
}

impl Operation for Orders {
    fn run(self, folder: &mut Folder) -> anyhow::Result<Output> {
        let view = self.selection.as_of.view(folder)?;
        let symbol = self.selection.symbol(&view)?;
        let orders = view.orders().iter().rev();
        let orders = orders.filter(|order| symbol.as_ref().is_none_or(|it| order.symbol == *it));
        Ok(self.selection.paging.show("orders", orders.collect(), order))
    }
}

fn money(money: Money) -> String {
    format!("{} {}", money.amount.round_dp(4).normalize(), money.currency)
}

fn order(order: &Order) -> Described {
    let (why, decision) = match &order.reason {
        Reason::Decision(decision) => ("decision", Some(decision)),
        Reason::Plan(_) => ("savings_plan", None),
        Reason::Reinvestment => ("reinvestment", None),
        Reason::BeforeJournal => ("before_the_journal", None),
        _ => ("missing", None),
    };
    let side = if order.is_purchase() { "bought" } else { "sold" };
    let quantity = order.quantity.abs().normalize();
    let reasoning = decision.map(|decision| brief(&decision.reason_and_edit()));
    let at = order.price.map(|price| format!(" at {}", money(price))).unwrap_or_default();
    let reason = reasoning.clone().unwrap_or_else(|| why.replace('_', " "));
    let line = format!("{} {side} {quantity} {}{at}. Reason: {reason}", order.date, order.symbol);
    let data = json!({
        "date": order.date,
        "side": side,
        "quantity": quantity,
        "price": order.price.map(money),
        "amount": money(order.amount),
        "reason": why,
        "decision": decision.map(|decision| decision.digest()),
        "quoted": { "symbol": order.symbol, "account": order.account, "reasoning": reasoning },
    });
    (data, line)
}

#[derive(clap::Args, Deserialize, JsonSchema)]
pub struct Valuations {
    #[command(flatten)]
    #[serde(flatten)]
    selection: Selection,
}

impl Operation for Valuations {
    fn run(self, folder: &mut Folder) -> anyhow::Result<Output> {
        let view = self.selection.as_of.view(folder)?;
        let symbols = match self.selection.symbol(&view)? {
            Some(symbol) => [symbol].into(),
            None => view.valued_symbols(),
        };
        let gaps = symbols.into_iter().filter_map(|it| Some((view.value_gap(&it)?, it)));
        let output = self.selection.paging.show("valuations", gaps.collect(), valuation);
        let earlier = "priors list appraisal --symbol SYMBOL".into();
        Ok(Output { next_actions: vec![earlier], ..output })
    }
}

/// In today's shares.
fn valuation((gap, symbol): (Gap, Symbol)) -> Described {
    let worth = &gap.worth;
    let scenarios = worth
        .scenarios
        .map(|[bear, base, bull]| json!({ "bear": bear, "base": base, "bull": bull }));
    let why = brief(&worth.appraisal.why);
    let data = json!({
        "digest": worth.appraisal.digest(),
        "date": worth.date(),
        "value": money(worth.expected),
        "scenarios": scenarios,
        "price": gap.price.value().map(|quote| money(quote.price)),
        "priced_on": gap.price.value().map(|quote| quote.date),
        "upside": figure(&gap.upside.clone().map(fraction)),
        "outside_range": gap.breach.as_ref().map(|breach| breach.outside.label()),
        "quoted": { "symbol": symbol, "why": why },
    });
    let upside = gap.upside.value().map(|it| format!(", {} on the price", percent(*it)));
    let value = format!("{}{}", money(worth.expected), upside.unwrap_or_default());
    (data, format!("{symbol}: {value}, said on {}: {why}", worth.date()))
}

#[derive(clap::Args, Deserialize, JsonSchema)]
pub struct About {
    /// From the end of this day [default: the start of the record]
    #[arg(long, value_name = "DATE")]
    from: Option<NaiveDate>,
    /// To the end of this day [default: today]
    #[arg(long, value_name = "DATE")]
    until: Option<NaiveDate>,
    #[command(flatten)]
    #[serde(flatten)]
    as_of: AsOfOption,
}

/// The findings that have a figure, each with how many cases it rests on.
struct Findings(Output);

impl Findings {
    fn add(&mut self, key: &str, meaning: &str, cases: Option<usize>, value: Figure<Decimal>) {
        let mut data = figure(&value);
        data["meaning"] = meaning.into();
        data["cases"] = json!(cases);
        self.0.data[key] = data;
        if value.value().is_some() {
            let cases = cases.map(|cases| format!(" ({cases} cases)")).unwrap_or_default();
            self.0.lines.push(figure_line(meaning, &value, |it| format!("{it}{cases}")));
        }
    }

    fn money(
        &mut self,
        key: &str,
        meaning: &str,
        cases: Option<usize>,
        sum: Option<&Figure<Money>>,
    ) {
        let sum = sum.cloned().unwrap_or(Figure::Unavailable(vec![Caveat::NoTrades]));
        let currency = sum.value().map(|sum| sum.currency);
        let meaning = currency.map_or(meaning.into(), |it| format!("{meaning}, in {it}"));
        self.add(key, &meaning, cases, sum.map(|sum| cents(sum.amount)));
        self.0.data[key]["currency"] = json!(currency);
    }

    fn share(&mut self, key: &str, meaning: &str, cases: usize, share: Option<Decimal>) {
        let share = share.map_or(Figure::Unavailable(Vec::new()), Figure::Comparable);
        self.add(key, meaning, Some(cases), share.map(|share| share.round_dp(4).normalize()));
    }
}

impl Operation for About {
    fn run(self, folder: &mut Folder) -> anyhow::Result<Output> {
        let view = self.as_of.view(folder)?;
        let period = (self.from.unwrap_or(NaiveDate::MIN), self.until.unwrap_or(view.today()));
        anyhow::ensure!(period.0 <= period.1, "the days end before they start");
        let about = view.about_you(period);
        let mut all = Findings(Output { data: json!({}), ..Output::default() });

        let lead = about.index.as_ref().filter(|it| it.from < it.to).map(|it| &it.lead);
        all.money("against_index", "Ahead of the same money in the index", None, lead);
        let lead = about.doing_nothing.as_ref().map(|it| &it.lead);
        all.money("against_doing_nothing", "Ahead of keeping the first day's holdings", None, lead);
        let trades = [
            ("buying", "Purchases", &about.trades.with),
            ("selling", "Sales", &about.trades.without),
            ("with_a_reason", "Trades with a reason written first", &about.reasons.with),
            ("without_a_reason", "Trades without one", &about.reasons.without),
            ("adding_to_failing", "Purchases under a warning", &about.adding),
        ];
        for (key, which, trades) in trades {
            let meaning = format!("{which}: gain on the index over the next year");
            all.money(key, &meaning, Some(trades.measured), Some(&trades.total));
        }
        let waits = Some(about.waiting.all.len());
        all.money(
            "waiting",
            "Gain from holding on after warnings",
            waits,
            Some(&about.waiting.total),
        );

        let sold = &about.winners_and_losers;
        let (gains, losses) = sold.shares().unzip();
        all.share("gains_realised", "Share of gains that were taken", sold.sales.len(), gains);
        all.share("losses_realised", "Share of losses that were taken", sold.sales.len(), losses);
        let band = about.forecasts.usual_band();
        let cases = band.as_ref().map_or(0, |band| band.came_true.n);
        all.share(
            "odds_given",
            "The odds most often given",
            cases,
            band.as_ref().map(|it| it.said),
        );
        let came_true = band.map(|band| band.came_true.value);
        all.share("came_true", "Share of those that came true", cases, came_true);
        let changes = about.chasing.as_ref().map_or(0, |it| it.changes.len());
        let followed = about.chasing.as_ref().map(|it| it.share);
        all.share(
            "chasing",
            "Share of changes of value that followed the price",
            changes,
            followed,
        );

        let mut output = all.0;
        output.lines.push(if output.lines.is_empty() {
            "There is nothing to say yet: that takes trades with closes, or forecasts that are settled."
        } else {
            "With fewer than 20 cases, a finding is a hint and not a habit."
        }.into());
        output.next_actions = vec!["priors orders".into(), "priors list lessons".into()];
        Ok(output)
    }
}
