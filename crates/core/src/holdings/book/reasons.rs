//! Thirty holdings that lack the same thing are one reason, and not thirty.

use std::mem::{Discriminant, discriminant};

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

/// Of each kind that is about an instrument, the first, and then the symbols of the others.
pub(crate) fn folded(caveats: impl IntoIterator<Item = Caveat>) -> Vec<Caveat> {
    let mut kinds: Vec<(Discriminant<Caveat>, Caveat, Vec<Symbol>)> = Vec::new();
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
        if !seen.insert((kind, Some(symbol.clone()))) {
            continue;
        }
        match kinds.iter_mut().find(|(known, ..)| *known == kind) {
            Some((.., others)) => others.push(symbol),
            None => kinds.push((kind, caveat, Vec::new())),
        }
    }
    let mut all = Vec::new();
    for (_, first, others) in kinds {
        all.push(first);
        if !others.is_empty() {
            all.push(Caveat::Likewise(others));
        }
    }
    all.extend(rest);
    all
}

/// A figure that is unavailable for these reasons.
pub(crate) fn lacking<T>(reasons: impl IntoIterator<Item = Caveat>) -> Figure<T> {
    Figure::Unavailable(Figure::Comparable(()).qualified(folded(reasons)).caveats().to_vec())
}
