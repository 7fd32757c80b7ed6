//! Thirty holdings that lack the same thing are one reason, and not thirty.

use std::mem::{Discriminant, discriminant};

use chrono::NaiveDate;
use foldhash::HashSet;

use crate::value::{
    Symbol,
    figure::{Caveat, Figure},
};

fn subject(caveat: &Caveat) -> Option<&Symbol> {
    match caveat {
        Caveat::NoPrices(symbol, ..)
        | Caveat::OldPrice(symbol, _)
        | Caveat::PriceOnly(symbol)
        | Caveat::CostUnknown(symbol)
        | Caveat::AdjustmentUnknown(symbol)
        | Caveat::AdjustmentsDiffer(symbol)
        | Caveat::UnexplainedJump(symbol, _)
        | Caveat::NotDaily(symbol)
        | Caveat::Unjoined(symbol, _)
        | Caveat::DividendAdjusted(symbol) => Some(symbol),
        _ => None,
    }
}

/// The first day that it names.
fn day(caveat: &Caveat) -> Option<NaiveDate> {
    match caveat {
        Caveat::NoPrices(_, day, _)
        | Caveat::OldPrice(_, day)
        | Caveat::UnexplainedJump(_, day)
        | Caveat::Unjoined(_, day) => Some(*day),
        _ => None,
    }
}

/// Of each kind that is about an instrument, the first, and then the symbols of the others.
pub(crate) fn folded(caveats: impl IntoIterator<Item = Caveat>) -> Vec<Caveat> {
    let mut kinds: Vec<(Discriminant<Caveat>, Caveat, Vec<Caveat>)> = Vec::new();
    let mut seen = HashSet::default();
    let mut rest = Vec::new();
    for caveat in caveats {
        let kind = discriminant(&caveat);
        let Some(symbol) = subject(&caveat).cloned() else {
            let is_said_once = matches!(
                caveat,
                Caveat::Unexplained(_) | Caveat::Loading | Caveat::DividendsAsReceived
            );
            if !is_said_once || seen.insert((kind, None)) {
                rest.push(caveat);
            }
            continue;
        };
        if !seen.insert((kind, Some(symbol))) {
            continue;
        }
        match kinds.iter_mut().find(|(known, ..)| *known == kind) {
            Some((.., others)) => others.push(caveat),
            None => kinds.push((kind, caveat, Vec::new())),
        }
    }
    let mut all = Vec::new();
    for (_, first, others) in kinds {
        let symbols = others.iter().filter_map(subject).cloned().collect();
        let has_other_days = others.iter().any(|other| day(other) != day(&first));
        all.push(first);
        if has_other_days {
            all.push(Caveat::LikewiseOnOtherDays(symbols));
        } else if !others.is_empty() {
            all.push(Caveat::Likewise(symbols));
        }
    }
    all.extend(rest);
    all
}

/// A figure that is unavailable for these reasons.
pub(crate) fn lacking<T>(reasons: impl IntoIterator<Item = Caveat>) -> Figure<T> {
    Figure::Unavailable(Figure::Comparable(()).qualified(folded(reasons)).caveats().to_vec())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_holdings_date_is_not_given_to_another() {
        let old = |symbol: &str, day: &str| {
            Caveat::OldPrice(symbol.parse().unwrap(), day.parse().unwrap())
        };
        let rest = |day| folded([old("KO", "2022-03-02"), old("VTI", day)])[1].to_string();
        assert_eq!(rest("2022-03-02"), "The same goes for VTI.");
        assert_eq!(rest("2023-12-01"), "The same goes for VTI, with other dates.");
    }
}
