//! The value of everything, and one sentence on how it has gone.

use leptos::prelude::*;
use priors_core::{
    Money,
    home::{Headline, Since, Trend},
};
use rust_decimal::Decimal;

use crate::{
    app::route::Route,
    features::later::Action,
    shell::today::late,
    ui::{
        figure, format,
        layout::{link, toned},
        quiet_button, writing,
    },
};

pub fn worth(headline: Headline) -> AnyView {
    let amounts: Vec<_> = headline.amounts.iter().copied().map(format::whole_money).collect();
    let total = amounts.join(" + ");
    if headline.is_loading {
        return view! { <div class="huge">{total}</div><div class="awaited"></div> }.into_any();
    }
    let total = if total.is_empty() { holdings(headline.holdings) } else { total };
    view! {
        <div role="group" aria-label="Whole portfolio">
            <div class="huge" class:several={amounts.len() > 1}>{total}</div>
            <p class="lead">{sentence(&headline)} {figure::caveats(headline.caveats.clone())}</p>
            {hint(&headline)}
        </div>
        {late::chart(headline.line)}
    }
    .into_any()
}

fn holdings(count: usize) -> String {
    format::count(count, "holding", "holdings")
}

fn sentence(headline: &Headline) -> AnyView {
    match &headline.trend {
        Some(Trend::Return { only, since, rate, lead }) => {
            (rate_of_return(only, *since, *rate), lead.map(against_the_index)).into_any()
        }
        Some(Trend::Change { only, since, change }) => {
            let subject = only.as_ref().map(|account| format!("{account} is "));
            let since = format::date(*since);
            let rest = format!(" than on {since}, counting any deposits and withdrawals.");
            (subject, size_and(*change, ["higher", "lower"]), rest).into_any()
        }
        Some(Trend::OnCost(gains)) => {
            let each = gains.iter().enumerate().map(|(at, gain)| {
                let words = size_and(*gain, ["above", "below"]);
                ((at > 0).then_some(" and "), toned(gain.amount, words))
            });
            let Headline { holdings, with_gains, .. } = *headline;
            let (verb, cost) =
                if with_gains == 1 { ("is", "it cost") } else { ("are", "they cost") };
            let subject = if with_gains < holdings {
                format!("Of your {holdings} holdings, the {with_gains} with a known gain")
            } else {
                format!("Your {}", self::holdings(holdings))
            };
            (format!("{subject} {verb} "), each.collect_view(), format!(" what {cost}.")).into_any()
        }
        _ if headline.amounts.is_empty() => "There are no prices for them yet.".into_any(),
        _ if headline.holdings == 0 => "All of it is cash.".into_any(),
        _ => format!("In {}.", holdings(headline.holdings)).into_any(),
    }
}

/// "Up 11.2% this year."
fn rate_of_return(only: &[String], since: Since, rate: Decimal) -> String {
    let size = format::percent(rate.abs());
    let movement = match (rate.round_dp(3).is_zero(), rate.is_sign_positive()) {
        (true, _) => "Level".into(),
        (false, true) => format!("Up {size}"),
        (false, false) => format!("Down {size}"),
    };
    let period = match since {
        Since::NewYear => "this year".into(),
        Since::Day(day) => format!("since {}", format::date(day)),
    };
    match only {
        [] => format!("{movement} {period}."),
        _ => format!("{movement} {period} in {}.", only.join(" and ")),
    }
}

fn against_the_index(lead: Money) -> AnyView {
    if lead.amount.round().is_zero() {
        return " That is level with the index.".into_any();
    }
    let difference = toned(lead.amount, size_and(lead, ["ahead", "more"]));
    if lead.amount.is_sign_positive() {
        (" You are ", difference, " of the same money in the index.").into_any()
    } else {
        (" The same money in the index would be ", difference, ".").into_any()
    }
}

/// An amount without its sign, and the word for that sign.
fn size_and(money: Money, [positive, negative]: [&str; 2]) -> String {
    let word = if money.amount.is_sign_negative() { negative } else { positive };
    format!("{} {word}", format::whole_money(Money { amount: money.amount.abs(), ..money }))
}

/// How fresh it is, and the one thing that would let more be said.
fn hint(headline: &Headline) -> AnyView {
    let stated = headline.stated_on.map(|day| format!("Statement of {}.", format::date(day)));
    let supply = |label, action: Action| Some(quiet_button(label, action.handler()));
    let next = match &headline.trend {
        _ if headline.lacks_rates && headline.amounts.len() > 1 => {
            supply("Add exchange rates for one total", Action::MissingPrices)
        }
        Some(Trend::Return { .. }) if headline.lacks_rates => {
            supply("Add exchange rates to compare with the index", Action::MissingPrices)
        }
        _ if headline.lacks_rates => {
            supply("Add exchange rates to see your return", Action::MissingPrices)
        }
        _ if headline.lacks_prices => {
            supply("Add prices to see your return", Action::MissingPrices)
        }
        Some(Trend::Return { lead: Some(_), .. }) => None,
        Some(Trend::Return { .. }) => {
            supply("Add or update the index's prices to compare", Action::MissingPrices)
        }
        Some(Trend::Change { .. }) => {
            Some(link(Route::Statements.href(), "Add deposits and withdrawals to see your return"))
        }
        _ if stated.is_some() => {
            Some(link(Route::Import.href(), "Import your transactions to see your return"))
        }
        _ => supply("Add prices to see your return", Action::MissingPrices),
    };
    view! { <p class="next">{stated} " " {next.map(writing)}</p> }.into_any()
}
