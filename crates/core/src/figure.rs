//! A figure that knows how far it can be trusted. One that is unavailable has no number to show.

use rust_decimal::{Decimal, RoundingStrategy};

use crate::{Currency, Symbol};

#[derive(Clone, Debug, PartialEq)]
pub enum Figure<T> {
    Comparable(T),
    Qualified(T, Vec<Caveat>),
    Unavailable(Vec<Caveat>),
}

/// Why a figure is qualified or unavailable, in words for the user.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Caveat {
    #[error("Deposits and withdrawals are not known, and a deposit would look like a gain.")]
    FlowsUnknown,
    #[error("A deposit or withdrawal is in {0}, and there is no exchange rate for it.")]
    FlowCurrency(Currency),
    #[error("A deposit or withdrawal in this period is in conflict. Settle it in the inbox.")]
    FlowsDisputed,
    #[error("An approximation (Modified Dietz), with flows at the end of their day.")]
    Approximation,
    #[error("The average capital was zero or less, so a return would mean nothing.")]
    NoCapital,
    #[error("One snapshot is in {0} and the other in {1}, and there is no exchange rate.")]
    CurrenciesDiffer(Currency, Currency),
    #[error("A snapshot is marked incomplete. Correct it once it lists everything.")]
    Incomplete,
    #[error("{0} has no value in the account's currency. Correct the snapshot to give it one.")]
    Unvalued(Symbol),
    #[error("Some cash is in {0}, and there is no exchange rate for it.")]
    CashCurrency(Currency),
    #[error("The account's total is zero or less, so weights would mean nothing.")]
    NoTotal,
    #[error("These are different accounts. Compare two snapshots of one account.")]
    AccountsDiffer,
    #[error("The two snapshots were valued by different methods.")]
    MethodsDiffer,
    #[error("The two snapshots were taken at different times of day.")]
    CutoffsDiffer,
    #[error("The second snapshot is from before the first.")]
    OutOfOrder,
    #[error("Not observed: it is absent from an incomplete snapshot, and may still be held.")]
    NotObserved,
    #[error("It is not given in both snapshots.")]
    NotGiven,
    #[error("Possible split: quantity and price moved by inverse factors.")]
    PossibleSplit,
    #[error("{0} record(s) that may bear on this cannot be read or are in conflict.")]
    LeftOut(usize),
    #[error("The accounts were observed on different dates.")]
    DatesDiffer,
    #[error("One of the scores has no composite.")]
    NoComposite,
    #[error("The two scores were given under different versions of the rubric.")]
    RubricsDiffer,
    #[error("Different dimensions were scored.")]
    DimensionsDiffer,
    #[error("The numbers are too far apart in size to work out.")]
    Overflow,
}

impl<T> Figure<T> {
    pub(crate) fn new(value: T, caveats: Vec<Caveat>) -> Self {
        if caveats.is_empty() { Self::Comparable(value) } else { Self::Qualified(value, caveats) }
    }

    pub(crate) fn missing(why: Caveat) -> Self {
        Self::Unavailable(vec![why])
    }

    pub(crate) fn or_missing(value: Option<T>, why: Caveat) -> Self {
        value.map_or_else(|| Self::missing(why), Self::Comparable)
    }

    pub fn value(&self) -> Option<&T> {
        match self {
            Self::Comparable(value) | Self::Qualified(value, _) => Some(value),
            Self::Unavailable(_) => None,
        }
    }

    pub fn caveats(&self) -> &[Caveat] {
        match self {
            Self::Comparable(_) => &[],
            Self::Qualified(_, caveats) | Self::Unavailable(caveats) => caveats,
        }
    }

    pub fn map<U>(self, f: impl FnOnce(T) -> U) -> Figure<U> {
        self.and_then(|value| Figure::Comparable(f(value)))
    }

    /// A figure made from this one inherits its caveats.
    pub(crate) fn and_then<U>(self, f: impl FnOnce(T) -> Figure<U>) -> Figure<U> {
        match self {
            Self::Comparable(value) => f(value),
            Self::Qualified(value, caveats) => f(value).qualified(caveats),
            Self::Unavailable(reasons) => Figure::Unavailable(reasons),
        }
    }

    /// Both values, or every reason why not.
    pub(crate) fn zip<U>(self, other: Figure<U>) -> Figure<(T, U)> {
        match (self, other) {
            (Self::Unavailable(some), Figure::Unavailable(more)) => {
                Figure::Unavailable(union(some, more))
            }
            (one, other) => one.and_then(|one| other.map(|other| (one, other))),
        }
    }

    pub(crate) fn qualified(self, by: impl IntoIterator<Item = Caveat>) -> Self {
        match self {
            Self::Comparable(value) => Self::new(value, union(Vec::new(), by)),
            Self::Qualified(value, caveats) => Self::Qualified(value, union(caveats, by)),
            unavailable => unavailable,
        }
    }
}

fn union(mut caveats: Vec<Caveat>, more: impl IntoIterator<Item = Caveat>) -> Vec<Caveat> {
    for caveat in more {
        if !caveats.contains(&caveat) {
            caveats.push(caveat);
        }
    }
    caveats
}

/// Rounds to `places`, or to as many more as it takes for `judge` to say the same of the result.
pub(crate) fn round_keeping<J: PartialEq>(
    exact: Decimal,
    places: u32,
    judge: impl Fn(Decimal) -> J,
) -> Decimal {
    let rounded = |places| {
        let mut rounded =
            exact.round_dp_with_strategy(places, RoundingStrategy::MidpointAwayFromZero);
        rounded.rescale(places);
        rounded
    };
    (places..=Decimal::MAX_SCALE).map(rounded).find(|r| judge(*r) == judge(exact)).unwrap_or(exact)
}
