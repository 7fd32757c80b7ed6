//! The return beside the benchmark: from transactions where there are any, else from snapshots.

use std::{cmp::Reverse, slice};

use chrono::{Datelike, NaiveDate};
use leptos::prelude::*;
use priors_core::{
    Symbol, Thing, View,
    flow::Coverage,
    performance::{Break, Performance, Point, Stretch},
    portfolio::Account,
    sheet,
};
use rust_decimal::Decimal;

use crate::{
    app::{app, route::Route},
    features::{
        keeping::export,
        market::prices,
        portfolio::{
            self, chart,
            returns::{self, Results},
        },
    },
    ui::{
        format,
        layout::{
            WINDOW, aside, card, details, empty, link, listing, long_details, main_link, picker,
            row, section, table, windowed,
        },
        live, period, writing,
    },
};

/// In the address, every account that has snapshots.
const ALL_ACCOUNTS: &str = "*";
/// In the address, every account that has transactions.
const ALL_BOOKS: &str = "**";

const METHOD: &str = "The time-weighted return compounds each period's, so deposits do not move \
                      it. The money-weighted return (XIRR) is the yearly rate that turns the \
                      starting value and each deposit into the ending value. The index's \
                      figures put the same money into it on the same days.";

pub fn page() -> AnyView {
    live(|view| {
        let top = portfolio::top(view, &Route::Performance);
        let choices = choices(view);
        let wanted = app().location.with(|location| location.get::<String>("account"));
        let wanted = wanted.map(|name| view.account_name(&name));
        let chosen = choices.iter().find(|(name, _)| Some(name) == wanted.as_ref());
        let Some((chosen, _)) = chosen.or(choices.first()).cloned() else {
            return (top, portfolio::nothing_owned()).into_any();
        };
        let is_worked_out = chosen == ALL_BOOKS || view.has_book(&chosen);
        let choose = if is_worked_out { period::choose_or_all } else { period::choose };
        let (since, period) = choose(view, first_day(view, &chosen));
        let account = (choices.len() > 1).then(|| picker("Account", "account", &chosen, choices));
        let pickers = (account.is_some() || period.is_some()).then(|| {
            view! { <div class="scope">{account}{period}</div> }
        });
        (top, pickers, prices::progress(), content(view, &chosen, since)).into_any()
    })
}

/// Names for the address, with their labels. The one that can say the most comes first.
fn choices(view: &View) -> Vec<(String, String)> {
    let own = |name: &String| (name.clone(), name.clone());
    let registers = view.registers().iter().map(|register| &register.account);
    let mut choices: Vec<_> = registers.filter(|name| view.has_book(name)).map(own).collect();
    let accounts = &view.portfolio().accounts;
    let mut others: Vec<_> = accounts.iter().filter(|it| !view.has_book(&it.name)).collect();
    others.sort_by_key(|account| Reverse(account.dates().count()));
    if choices.len() > 1 {
        let label = if others.is_empty() { "All accounts" } else { "All with transactions" };
        choices.insert(0, (ALL_BOOKS.into(), label.into()));
    }
    choices.extend(others.iter().map(|account| own(&account.name)));
    if accounts.len() > 1 {
        let label =
            if portfolio::has_books(view) { "All, by statements" } else { "All accounts together" };
        choices.push((ALL_ACCOUNTS.into(), label.into()));
    }
    choices
}

fn with_snapshots<'v>(view: &'v View, chosen: &str) -> &'v [Account] {
    match chosen {
        ALL_ACCOUNTS => &view.portfolio().accounts,
        name => view.account(name).map(slice::from_ref).unwrap_or_default(),
    }
}

fn first_day(view: &View, chosen: &str) -> Option<NaiveDate> {
    let registers = view.registers().iter();
    let registers = registers.filter(|register| chosen == ALL_BOOKS || register.account == chosen);
    let traded = registers.filter_map(|register| Some(register.transactions.first()?.date));
    let observed = with_snapshots(view, chosen).iter().filter_map(|it| Some(it.dates().next()?.0));
    traded.chain(observed).min()
}

fn content(view: &View, chosen: &str, since: NaiveDate) -> AnyView {
    let period = (since, NaiveDate::MAX);
    let exact = match chosen {
        ALL_ACCOUNTS => None,
        ALL_BOOKS => view.returns(None, period),
        account => view.returns(Some(account), period),
    };
    let accounts = with_snapshots(view, chosen);
    // Snapshots may give a return where there are no closes, or before the transactions start.
    let is_enough = exact.as_ref().is_some_and(|exact| {
        let mut observed = accounts.iter().flat_map(Account::dates);
        exact.time_weighted.value().is_some()
            && !observed.any(|(day, _)| since <= day && day < exact.from)
    });
    let observed = (!is_enough && !accounts.is_empty())
        .then(|| view.performance(accounts, period))
        .filter(|performance| performance.values.len() > 1);
    if exact.is_none() && observed.is_none() {
        return too_few_snapshots(accounts);
    }
    let observed = observed.map(|performance| sections(view, accounts, performance));
    match exact {
        Some(exact) => {
            let observed = observed.map(|observed| section("By your statements", observed));
            (returns::sections(&exact), observed).into_any()
        }
        None => observed.into_any(),
    }
}

fn too_few_snapshots(accounts: &[Account]) -> AnyView {
    let why = if accounts.len() > 1 {
        "Accounts combine on the days on which all of them have a statement, and that takes two \
         such days."
    } else {
        "A return takes an account's transactions, or two statements of it."
    };
    empty(why, writing(main_link(Route::Import.href(), "Import a file")))
}

fn sections(view: &View, accounts: &[Account], performance: Performance) -> AnyView {
    let index = &performance.benchmark;
    let mut stretches = performance.stretches.iter().rev();
    let value = chart::value(&performance);
    let (opening, value) = match stretches.next() {
        Some(latest) => (stretch(latest, index), value),
        None => ((no_return(&performance), value).into_any(), None),
    };
    let earlier: Vec<_> = stretches
        .map(|earlier| section(date_range(earlier.from, earlier.to), stretch(earlier, index)))
        .collect();
    let breaks = listing(
        "Periods with no return",
        performance.breaks.iter().rev().map(|gap| break_row(gap, accounts)),
    );
    let value = value.map(|chart| section("Value against what you put in", chart));
    let csv = export::csv_button("performance".into(), move || sheet::performance(&performance));
    let tools = view! {
        <div class="tools">
            {known_flows(view, accounts)}
            <div class="links">{csv}{returns::change_index()}</div>
        </div>
    };
    (opening, breaks, value, earlier, tools).into_any()
}

/// The change in value can be told even where deposits are not known.
fn no_return(performance: &Performance) -> Option<AnyView> {
    let mut known = performance.values.iter().filter_map(|(day, it)| Some((*day, *it.value()?)));
    let ((from, start), (to, end)) = known.next().zip(known.next_back())?;
    let sentence = format!(
        "The value went from {} on {} to {} on {}.",
        format::whole_money(start),
        format::date(from),
        format::whole_money(end),
        format::date(to)
    );
    Some(view! { <div class="lead"><p>{sentence}</p></div> }.into_any())
}

fn date_range(from: NaiveDate, to: NaiveDate) -> String {
    let date = if from.year() == to.year() { format::date } else { format::full_date };
    format!("{} to {}", date(from), date(to))
}

fn stretch(stretch: &Stretch, index: &Symbol) -> AnyView {
    let results = Results {
        gain: &stretch.gain,
        time_weighted: &stretch.time_weighted,
        money_weighted: &stretch.money_weighted,
        index,
        of_index: &stretch.benchmark,
        of_index_money_weighted: &stretch.benchmark_money_weighted,
        had_i_bought: &stretch.had_i_bought,
    };
    let lacks_index = stretch.benchmark.value().is_none().then(|| {
        let sentence = format!("It takes closes of {index} to put the index beside this.");
        let supply = prices::supply(stretch.benchmark.caveats());
        view! { <p class="hint"><span>{sentence}</span>{supply}</p> }
    });
    let points = stretch.points.clone();
    let arithmetic = long_details("Show the arithmetic", move || {
        (periods_table(points.clone()), aside(METHOD)).into_any()
    });
    (
        results.lead(&format!("From {}", date_range(stretch.from, stretch.to))),
        chart::returns(&stretch.points),
        results.figures(Some(format!("It ended at {}.", format::money(stretch.end_value)))),
        lacks_index,
        arithmetic,
    )
        .into_any()
}

fn periods_table(points: Vec<Point>) -> AnyView {
    windowed(points, WINDOW, |points| {
        let columns = ["Date", "Value", "Start plus net deposits", "Period", "So far"];
        let rows = points.iter().enumerate().map(|(at, point)| period_cells(at, point));
        table("Periods", &columns, rows)
    })
}

fn period_cells(at: usize, point: &Point) -> Vec<AnyView> {
    // The first point ends no period, so it has no return.
    let percent = |rate: Option<Decimal>| match rate {
        Some(rate) if at > 0 => format::signed_percent(rate),
        _ => String::new(),
    };
    vec![
        format::full_date(point.date).into_any(),
        format::money(point.value).into_any(),
        format::money(point.paid_in).into_any(),
        percent(Some(point.rate)).into_any(),
        percent(point.so_far).into_any(),
    ]
}

fn break_row(gap: &Break, accounts: &[Account]) -> AnyView {
    let link_to_comparison = |account: &Account| {
        let snapshot_on = |day| account.dates().rfind(|(date, _)| *date == day).map(|(_, id)| id);
        let href = Route::Statements
            .here()
            .with("account", &account.name)
            .with("from", snapshot_on(gap.from)?)
            .with("to", snapshot_on(gap.to)?)
            .href();
        let label =
            if accounts.len() > 1 { account.name.as_str() } else { "Supply what is missing" };
        Some(link(href, label))
    };
    let reasons: Vec<_> = gap.reasons.iter().map(ToString::to_string).collect();
    let links = accounts.iter().map(link_to_comparison).collect_view();
    row(date_range(gap.from, gap.to), format::message(reasons.join(" ")), links)
}

fn known_flows(view: &View, accounts: &[Account]) -> Option<AnyView> {
    let periods: Vec<_> =
        accounts.iter().flat_map(|account| view.coverage(&account.name)).rev().collect();
    if periods.is_empty() {
        return None;
    }
    let list = windowed(periods, 10, |shown| card(shown.iter().map(coverage_row).collect_view()));
    Some(details("When deposits and withdrawals are known", list))
}

fn coverage_row(period: &Thing<Coverage>) -> AnyView {
    let dates = link(Route::Record(period.digest()).href(), date_range(period.from, period.until));
    row(dates, period.account.clone(), ())
}
