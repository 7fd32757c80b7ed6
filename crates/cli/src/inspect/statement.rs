//! What `inspect` says of a broker's, vendor's or issuer's file.

use std::collections::BTreeMap;

use priors_core::prices::Closes;
use priors_import::{
    Statement, activity::Activity, fund::Published, positions::Positions, prices::History, rates,
};
use rust_decimal::Decimal;
use serde_json::{Value, json};

use crate::output::{Output, cents, count, percent};

/// Each part is its data and its lines for people.
type Part = (Value, Vec<String>);

pub fn describe(read: &Statement) -> Output {
    let parts = [
        ("positions", read.positions.as_ref().map(positions)),
        ("cash_flows", read.activity.as_ref().map(activity)),
        ("prices", (!read.prices.is_empty()).then(|| prices(&read.prices))),
        ("fx_rates", (!read.rates.is_empty()).then(|| rates(&read.rates))),
        ("fund_holdings", read.fund.as_ref().map(fund)),
    ];
    let mut output = Output {
        data: json!({ "left_out": read.left_out }),
        listed: read.positions.as_ref().map(Positions::count),
        ..Output::default()
    };
    for (key, (data, lines)) in parts.into_iter().filter_map(|(key, part)| Some((key, part?))) {
        output.data[key] = data;
        output.lines.extend(lines);
    }
    output.lines.extend(read.left_out.iter().map(super::left_out));
    output
}

fn positions(read: &Positions) -> Part {
    let date = read.as_of.map_or("with no date".into(), |date| format!("as of {date}"));
    let mut lines = vec![format!("{} {date}.", count(read.count(), "position"))];
    let differs = |by: Decimal| {
        format!(
            "The rows add up to {} {} than the file's own total.",
            cents(by.abs()),
            if by.is_sign_negative() { "less" } else { "more" }
        )
    };
    let mut accounts = Vec::new();
    for account in &read.accounts {
        let total = account.total();
        let currency =
            account.currency.map_or("(currency not given)".into(), |currency| currency.to_string());
        let reasons = total.reasons();
        let worth = total.value().map_or_else(
            || format!("no total. {}", reasons.join(" ")),
            |v| format!("{} {currency}", cents(*v)),
        );
        let name = account.name.as_deref().unwrap_or("Account not named");
        lines.push(format!("{name}: {}, {worth}", count(account.positions.len(), "position")));
        lines.extend(account.mismatch().map(differs));
        accounts.push(json!({
            "name": account.name,
            "currency": account.currency,
            "count": account.positions.len(),
            "total_value": total.value().copied().map(cents),
            "reasons": reasons,
            "stated_total": account.stated_total,
            "mismatch": account.mismatch().map(cents),
            "positions": account.positions,
            "cash": account.cash,
        }));
    }
    lines.extend(read.mismatch().map(differs));
    lines
        .extend(read.lacks_total.then(|| {
            "It lacks the total that this broker ends with, so it may be cut off.".into()
        }));
    let positions = json!({
        "as_of": read.as_of,
        "cutoff": read.cutoff,
        "source": read.source,
        "currency": read.currency(),
        "count": read.count(),
        "total_value": read.total().map(cents),
        "stated_total": read.stated_total,
        "mismatch": read.mismatch().map(cents),
        "accounts": accounts,
    });
    (positions, lines)
}

fn activity(read: &Activity) -> Part {
    let (mut deposits, mut withdrawals) = (BTreeMap::new(), BTreeMap::new());
    let flows: Vec<_> = read.accounts.iter().flat_map(|ledger| &ledger.flows).collect();
    for (flow, amount) in flows.iter().filter_map(|flow| Some((flow, flow.amount?))) {
        let sums = if amount.is_sign_negative() { &mut withdrawals } else { &mut deposits };
        let sum: &mut Decimal = sums
            .entry(flow.currency.map_or("unknown".into(), |code| code.to_string()))
            .or_default();
        *sum = cents(*sum + amount);
    }
    let undecided: Vec<_> = read.accounts.iter().flat_map(|ledger| &ledger.doubtful).collect();
    let mut lines = vec![format!(
        "Activity from {} to {}: {}, and {} inside the account.",
        read.from,
        read.until,
        count(flows.len(), "flow"),
        count(read.inside, "row")
    )];
    for (name, sums) in [("Deposits", &deposits), ("Withdrawals", &withdrawals)] {
        lines.extend(sums.iter().map(|(currency, sum)| format!("{name}: {sum} {currency}")));
    }
    let worth = |amount: Option<Decimal>| {
        amount.map_or("no amount".into(), |amount| cents(amount).to_string())
    };
    lines.extend(undecided.iter().map(|row| {
        format!("For you to decide, {} ({}): {}", row.date, worth(row.amount), row.text)
    }));
    let accounts: Vec<_> = read.accounts.iter().map(|ledger| &ledger.name).collect();
    let data = json!({
        "deposits": deposits, "withdrawals": withdrawals, "from": read.from, "until": read.until,
        "accounts": accounts, "flows": flows, "undecided": undecided, "not_flows": read.inside,
    });
    (data, lines)
}

fn prices(all: &[History]) -> Part {
    let summary = |closes: &[&Closes]| {
        let spans = closes.iter().filter_map(|closes| closes.span());
        let (first, last) =
            (spans.clone().map(|span| span.0).min(), spans.map(|span| span.1).max());
        json!({
            "rows": closes.iter().map(|closes| closes.0.len()).sum::<usize>(),
            "first_date": first,
            "last_date": last,
        })
    };
    let (mut lines, mut series) = (Vec::new(), Vec::new());
    for history in all {
        let mut data = summary(&[&history.closes]);
        let symbol =
            history.symbol.as_ref().map_or("an unnamed symbol".into(), ToString::to_string);
        let span = history
            .closes
            .span()
            .map(|(first, last)| format!(" from {first} to {last}"))
            .unwrap_or_default();
        lines.push(format!(
            "{} of {symbol}{span}, {}.",
            count(history.closes.0.len(), "close"),
            history.adjustment.label()
        ));
        data["symbol"] = json!(history.symbol);
        data["currency"] = json!(history.currency);
        data["source"] = json!(history.source);
        data["adjustment"] = json!(history.adjustment);
        data["last_close"] = json!(history.closes.0.values().next_back());
        series.push(data);
    }
    let mut data = if let [only] = &series[..] {
        only.clone()
    } else {
        summary(&all.iter().map(|history| &history.closes).collect::<Vec<_>>())
    };
    data["series"] = series.into();
    (data, lines)
}

fn rates(tables: &[rates::Table]) -> Part {
    let days: std::collections::BTreeSet<_> =
        tables.iter().flat_map(|table| table.quotes.days()).collect();
    let currencies: std::collections::BTreeSet<_> =
        tables.iter().flat_map(|table| table.quotes.0.keys()).collect();
    let base = if let [only] = tables { only.base } else { None };
    let span = days
        .first()
        .zip(days.last())
        .map(|(first, last)| format!(" from {first} to {last}"))
        .unwrap_or_default();
    let against = base.map(|base| format!(" against {base}")).unwrap_or_default();
    let line = format!(
        "{} of rates{against}{span}, in {}.",
        count(days.len(), "day"),
        count(currencies.len(), "column")
    );
    (
        json!({
            "days": days.len(),
            "first_date": days.first(),
            "last_date": days.last(),
            "base": base,
            "currencies": currencies,
        }),
        vec![line],
    )
}

fn fund(read: &Published) -> Part {
    let (securities, top) = (&read.holdings.securities, read.holdings.securities.first());
    let name = read.symbol.as_ref().map_or("An unnamed fund".into(), ToString::to_string);
    let date = read.as_of.map_or("with no date".into(), |date| format!("as of {date}"));
    let largest = top
        .map(|top| format!(" The largest is {} at {}.", top.symbol, percent(top.weight)))
        .unwrap_or_default();
    let data = json!({
        "symbol": read.symbol,
        "as_of": read.as_of,
        "count": securities.len(),
        "top_symbol": top.map(|top| &top.symbol),
        "top_weight": top.map(|top| top.weight),
        "cash_weight": read.holdings.cash,
        "listed_weight": read.holdings.listed(),
    });
    (data, vec![format!("{name}: {} {date}.{largest}", count(securities.len(), "holding"))])
}
