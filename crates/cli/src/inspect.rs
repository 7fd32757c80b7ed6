//! `priors inspect`: what importing a file would find.

use std::path::PathBuf;

use anyhow::anyhow;
use chrono::{Local, NaiveDate, NaiveTime, TimeDelta};
use priors_core::{Content, Journal, Moment, View, bundle::Verified, thesis::Thesis};
use priors_import::{
    Answers, DateOrder, DecimalMark, Error, LeftOut, Question, Reading, positions::Positions,
    yaml::Theses,
};
use rust_decimal::{Decimal, RoundingStrategy};
use serde_json::json;

use crate::output::{Output, count, quoted};

#[derive(clap::Args)]
pub struct Args {
    /// A table of positions, theses as YAML, or a bundle
    file: PathBuf,
    /// Read a bundle as of the end of this day in UTC, given as YYYY-MM-DD
    #[arg(long, value_name = "DATE")]
    on: Option<NaiveDate>,
    /// The decimal mark, for a file that does not show which it uses
    #[arg(long, value_parser = ["point", "comma"])]
    decimal_mark: Option<String>,
    /// The order of day and month, for a file that does not show which it uses
    #[arg(long, value_parser = ["day-first", "month-first"])]
    date_order: Option<String>,
}

pub fn run(args: &Args) -> anyhow::Result<Output> {
    let answers = Answers {
        decimal_mark: args
            .decimal_mark
            .as_ref()
            .map(|m| if m == "point" { DecimalMark::Point } else { DecimalMark::Comma }),
        date_order: args
            .date_order
            .as_ref()
            .map(|o| if o == "day-first" { DateOrder::DayFirst } else { DateOrder::MonthFirst }),
    };
    let name = args.file.file_name().unwrap_or_default().to_string_lossy();
    let reading = priors_import::read(&name, &crate::read_file(&args.file)?, &answers);
    Ok(
        match reading
            .map_err(|error| anyhow!("{}: {error}{}", args.file.display(), hint(&error)))?
        {
            Reading::Bundle(verified) => {
                let next_actions = vec![format!("priors verify {}", quoted(&args.file))];
                Output { next_actions, ..bundle(&verified, args.on) }
            }
            Reading::Theses(read) => theses(&read),
            Reading::Positions(read) => positions(&read),
        },
    )
}

fn hint(error: &Error) -> &'static str {
    match error {
        Error::Ambiguous(Question::DecimalMark { .. }) => {
            "\nSay which with --decimal-mark point or --decimal-mark comma."
        }
        Error::Ambiguous(Question::DateOrder { .. }) => {
            "\nSay which with --date-order day-first or --date-order month-first."
        }
        _ => "",
    }
}

fn bundle(bundle: &Verified, on: Option<NaiveDate>) -> Output {
    let end_of = |day: NaiveDate| {
        day.and_time(NaiveTime::MIN - TimeDelta::nanoseconds(1)).and_utc().fixed_offset()
    };
    let moment = on.map_or_else(
        || Moment::Present(Local::now().fixed_offset()),
        |day| Moment::AsOf(end_of(day)),
    );
    let mut journal = Journal::default();
    journal.append(bundle.batch());
    let view = View::credulous(&journal, moment);

    let mut output = crate::verify::describe(bundle);
    let mut theses = Vec::new();
    for thesis in view.all::<Thesis>().listed() {
        let (health, time) = (view.health(&thesis), thesis.time_pressure(view.today()));
        let conflict = if thesis.history.is_disputed() { ", in conflict" } else { "" };
        output.lines.push(format!(
            "Thesis \"{}\": {}, {}{conflict}",
            thesis.title,
            health.level.label(),
            time.stage.label()
        ));
        theses.push(json!({
            "slug": thesis.slug,
            "title": thesis.title,
            "status": thesis.status,
            "symbols": thesis.symbols(),
            "health": health.level,
            "health_ratio": health.shown_ratio(),
            "health_left_out": health.left_out,
            "last_tested": health.last_tested(),
            "time_pressure": time.stage,
            "revisions": thesis.history.entries().len(),
            "disputed": thesis.history.is_disputed(),
        }));
    }
    Output {
        listed: Some(theses.len()),
        data: json!({ "bundle": output.data, "theses": theses }),
        ..output
    }
}

fn theses(read: &Theses) -> Output {
    let (mut lines, mut theses) = (Vec::new(), Vec::new());
    for thesis in &read.theses {
        let symbols: Vec<_> = thesis.symbols.iter().map(|member| member.symbol.as_str()).collect();
        let named = if symbols.is_empty() { "no symbols".into() } else { symbols.join(", ") };
        lines.push(format!(
            "Thesis \"{}\" ({}): {named}",
            thesis.title,
            thesis.slug.as_deref().unwrap_or_default()
        ));
        theses.push(json!({
            "slug": thesis.slug,
            "title": thesis.title,
            "status": thesis.status,
            "symbols": symbols,
            "started_on": thesis.started_on,
            "horizon": thesis.horizon,
        }));
    }
    lines.extend(read.left_out.iter().map(left_out));
    let data = json!({ "theses": theses, "left_out": read.left_out });
    Output { data, lines, listed: Some(read.theses.len()), ..Output::default() }
}

fn cents(amount: Decimal) -> Decimal {
    let mut cents = amount.round_dp_with_strategy(2, RoundingStrategy::MidpointAwayFromZero);
    cents.rescale(2);
    cents
}

fn positions(read: &Positions) -> Output {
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
        let reasons: Vec<_> = total.caveats().iter().map(ToString::to_string).collect();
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
    lines.extend(read.left_out.iter().map(left_out));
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
    let data = json!({ "positions": positions, "left_out": read.left_out });
    Output { data, lines, listed: Some(read.count()), ..Output::default() }
}

fn left_out(left: &LeftOut) -> String {
    format!("Left out, {} ({}): {}", left.place, left.reason, left.text)
}
