//! A period's results beside the index's, and those of accounts whose transactions are known.

use leptos::prelude::*;
use priors_core::{Money, Symbol, book::Returns, figure::Figure};
use rust_decimal::Decimal;

use crate::{
    features::{
        portfolio::{
            chart,
            summary::{self, Caveats},
        },
        settings::settings_form,
    },
    ui::{
        figure::headline,
        format,
        layout::{aside, details, section, toned},
        quiet_button, writing,
    },
};

const METHOD: &str = "Gain is the value less what you put in. The time-weighted return compounds \
                      each day's, so deposits do not move it. The money-weighted return (XIRR) \
                      is the yearly rate that turns what you put in into the value. The index's \
                      figures put the same money into it on the same days.";

/// What a period came to for the user, and for the same money in the index.
pub(super) struct Results<'a> {
    pub gain: &'a Figure<Money>,
    pub time_weighted: &'a Figure<Decimal>,
    pub money_weighted: &'a Figure<Decimal>,
    pub index: &'a Symbol,
    pub of_index: &'a Figure<Decimal>,
    pub of_index_money_weighted: &'a Figure<Decimal>,
    pub had_i_bought: &'a Figure<Money>,
}

impl Results<'_> {
    /// The most that can be said, and the one mark for all that qualifies it. `when` opens it.
    pub fn lead(&self, when: &str) -> AnyView {
        let rate = |rate: &Decimal| toned(*rate, format::short_percent(*rate));
        let sentence = match (self.time_weighted.value(), self.gain.value()) {
            (Some(own), _) => {
                let index = self.of_index.value().map(|index| {
                    format!(
                        ", against {} for the index ({})",
                        format::short_percent(*index),
                        self.index
                    )
                });
                (format!("{when} your return is "), rate(own), index, ".").into_any()
            }
            (None, Some(gain)) => {
                (format!("{when} your gain is "), summary::whole_gain(*gain), ".").into_any()
            }
            (None, None) => {
                "Some prices or rates are missing, so there is no one figure for the gain."
                    .into_any()
            }
        };
        view! { <div class="lead"><p>{sentence}{self.caveats().view()}</p></div> }.into_any()
    }

    fn caveats(&self) -> Caveats {
        let mut caveats = Caveats::default();
        for amount in [self.gain, self.had_i_bought] {
            caveats.fold(amount);
        }
        let of_index = [self.of_index, self.of_index_money_weighted];
        for rate in [self.time_weighted, self.money_weighted].into_iter().chain(of_index) {
            caveats.fold(rate);
        }
        caveats
    }

    /// Those that are known, each with the index's under it. `origin` says where the gain is from.
    pub fn figures(&self, origin: Option<String>) -> AnyView {
        let index = self.index;
        let had_i_bought = self.had_i_bought.value();
        let had_i_bought =
            had_i_bought.map(|value| format!("In {index} it would be {}.", format::money(*value)));
        let words: Vec<_> = origin.into_iter().chain(had_i_bought).collect();
        let gain = self.gain.value().map(|gain| {
            headline(
                "Gain",
                Figure::Comparable(*gain),
                format::signed_money,
                aside(words.join(" ")),
            )
        });
        let rate =
            |label, own: &Figure<Decimal>, other: &Figure<Decimal>, show: fn(Decimal) -> String| {
                let other = other.value().map(|rate| aside(format!("{index}: {}", show(*rate))));
                Some(headline(label, Figure::Comparable(*own.value()?), show, other))
            };
        let exact =
            rate("Time-weighted return", self.time_weighted, self.of_index, format::signed_percent);
        let by_money = rate(
            "Money-weighted return",
            self.money_weighted,
            self.of_index_money_weighted,
            yearly,
        );
        view! { <div class="figures results">{gain}{exact}{by_money}</div> }.into_any()
    }
}

fn yearly(rate: Decimal) -> String {
    format!("{} a year", format::signed_percent(rate))
}

pub(super) fn change_index() -> AnyView {
    writing(quiet_button("Change the index", settings_form::change))
}

pub fn sections(returns: &Returns) -> AnyView {
    let results = Results {
        gain: &returns.gain,
        time_weighted: &returns.time_weighted,
        money_weighted: &returns.money_weighted,
        index: &returns.benchmark_symbol,
        of_index: &returns.benchmark,
        of_index_money_weighted: &returns.benchmark_money_weighted,
        had_i_bought: &returns.had_i_bought,
    };
    // Without a value at the end, the points are only the days before the first foreign holding.
    let value = returns.value.value().and_then(|_| chart::daily_value(&returns.points));
    let (first, second) = match returns.time_weighted.value() {
        Some(_) => (chart::returns(&returns.points), value),
        None => (value, None),
    };
    let alone = returns.holdings_alone.then(|| {
        aside(if returns.accounts.len() > 1 {
            "Where an account's transactions list no deposits, only its holdings count."
        } else {
            "This is the return of the holdings alone, since the transactions list no deposits."
        })
    });
    let method = details("How these are worked out", aside(METHOD));
    (
        results.lead(&format!("Since {}", format::date(returns.from))),
        first,
        results.figures(origin(returns)),
        (alone, lacking(returns)),
        second.map(|chart| section("Value against what you put in", chart)),
        view! { <div class="tools">{method}{change_index()}</div> },
    )
        .into_any()
}

fn origin(returns: &Returns) -> Option<String> {
    let started_with_some = returns.points.first().is_some_and(|it| !it.value.amount.is_zero());
    let origin = if started_with_some { "started with or put in" } else { "put in" };
    let paid_in = *returns.paid_in.value()?;
    let size = format::money(Money { amount: paid_in.amount.abs(), ..paid_in });
    let value = format::money(*returns.value.value()?);
    Some(if paid_in.amount.is_sign_negative() {
        format!("You took out {size} more than you {origin}, and {value} is left.")
    } else {
        format!("The net {size} that you {origin} is worth {value}.")
    })
}

fn lacking(returns: &Returns) -> Option<AnyView> {
    if returns.gain.value().is_none() {
        let holdings = "Holdings has the gain in each currency, as far as it is known.";
        return Some(summary::price_hint(holdings.into()));
    }
    let symbol = &returns.benchmark_symbol;
    let wanted = match (returns.time_weighted.value(), returns.benchmark.value()) {
        (None, None) => format!("the exact, time-weighted return, and {symbol}'s beside it"),
        (None, Some(_)) => "the exact, time-weighted return".into(),
        (Some(_), None) => format!("{symbol}'s return beside yours"),
        (Some(_), Some(_)) => return None,
    };
    let lacks_rates = returns.time_weighted.lacks_a_rate() || returns.benchmark.lacks_a_rate();
    let lacking = if lacks_rates {
        "exchange rates for every day"
    } else {
        "daily closes for the whole period"
    };
    Some(summary::price_hint(format!("It takes {lacking} to give {wanted}.")))
}
