//! A figure that knows how far it can be trusted. One that is unavailable has no number to show.

use std::mem::discriminant;

use chrono::NaiveDate;
use rust_decimal::{Decimal, RoundingStrategy};

use crate::value::{Currency, Money, Symbol};

/// A value that can be relied on, one with caveats, or the reasons why there is none.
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
    #[error("A deposit or withdrawal in this period is in conflict. Settle it in the inbox.")]
    FlowsDisputed,
    #[error("An approximation: each deposit or withdrawal counts from the end of its day.")]
    Approximation,
    #[error("The average capital was zero or less, so a return would mean nothing.")]
    NoCapital,
    #[error(
        "Most of the money was in the account for only a moment of this period, so the return \
         says little. Go by the gain."
    )]
    ThinCapital,
    #[error("A statement is marked incomplete. Edit it once it lists everything.")]
    Incomplete,
    #[error("{0} has no value in the account's currency. Edit the statement to give it one.")]
    Unvalued(Symbol),
    #[error("Some cash is in {0}, and there is no exchange rate for it.")]
    CashCurrency(Currency),
    #[error(
        "There is no rate from {0} to {1} on {2} or the five days before. Import exchange rates."
    )]
    NoRate(Currency, Currency, NaiveDate),
    #[error("1 {0} was taken as {2} {1}, the rate of {3}.")]
    Converted(Currency, Currency, Decimal, NaiveDate),
    #[error("Amounts were converted at the exchange rates of several dates.")]
    ConvertedOften,
    #[error(
        "{0} row(s) in this period may be money or shares moved in or out, and nobody has said."
    )]
    FlowsUndecided(usize),
    #[error("The journal lacks prices of {0} {span}. Import or fetch them.", span = span(*.1, *.2))]
    NoPrices(Symbol, NaiveDate, NaiveDate),
    #[error("The closes of {0} may have been lowered for dividends: their file does not say.")]
    AdjustmentUnknown(Symbol),
    #[error("The closes of {0} are adjusted for dividends, so they cannot value a holding.")]
    DividendAdjusted(Symbol),
    #[error(
        "The closes of {symbol} are not used: they give {} on {day}, when your own price was {}. \
         They are of another listing or unit, or a split is not recorded.",
        price(*.close),
        price(*.own)
    )]
    FarFromOwnPrice { symbol: Symbol, day: NaiveDate, close: Money, own: Money },
    #[error(
        "The closes of {0} are not used: they move a hundredfold on {1}, as between pence and \
         pounds."
    )]
    UnitUnsure(Symbol, NaiveDate),
    #[error("The closes of {0} are not known to include dividends.")]
    PriceOnly(Symbol),
    #[error(
        "It is quoted in {0} and the index in {1}, and the move in the exchange rate is not \
         counted."
    )]
    CurrenciesDiffer(Currency, Currency),
    #[error("Dividends are left out for the holdings that have no closes.")]
    WithoutDividends,
    #[error("Dividends count as you received them, so none do for shares after you sold out.")]
    DividendsAsReceived,
    #[error("Annualised from only {} {}.", .0, if *.0 == 1 { "day" } else { "days" })]
    Annualised(i64),
    #[error("No yearly rate fits what went in and out.")]
    NoRoot,
    #[error("More than one yearly rate fits what went in and out; this is the nearest to zero.")]
    SeveralRoots,
    #[error("Some accounts had no statement yet, and are left out.")]
    AccountsMissing,
    #[error("There is no holdings file for {0}. Import one from its issuer.")]
    NoHoldings(Symbol),
    #[error("The holdings of {0} are those of {1}, which is not close to this date.")]
    OldHoldings(Symbol, NaiveDate),
    #[error("A file lists only part of its fund, so this is a floor.")]
    PartialHoldings,
    #[error("One of them holds the fund {0}, which is not opened here, so this is a floor.")]
    HoldsAFund(Symbol),

    #[error("Part of the portfolio is unknown, and may add to this.")]
    PartlyUnknown,
    #[error("Part of the portfolio is unknown on one date or both, and a move may come from that.")]
    CoverageDiffers,
    #[error(
        "{0} has split since {1}, when this was set, so its price is given per share of that day."
    )]
    SplitSince(Symbol, NaiveDate),
    #[error(
        "The split of {0} on {1} works out at {ratio}, which is unusual: earlier purchases may be \
         missing. Record its ratio on its page, or import a statement.",
        ratio = new_for_old(*.2)
    )]
    SplitUnlikely(Symbol, NaiveDate, Decimal),
    #[error(
        "The split of {0} on {1} is taken as {ratio}, by the change in your shares. If it was another, \
         record it on its page.",
        ratio = new_for_old(*.2)
    )]
    SplitGuessed(Symbol, NaiveDate, Decimal),
    #[error(
        "Your {0} became {1} on {2}. If only its ticker changed, link the two on its page. \
         Otherwise watch {1}."
    )]
    Became(Symbol, Symbol, NaiveDate),
    #[error("Nothing in the portfolio is known to be a company.")]
    NoCompanies,
    #[error("No statement has ever listed {0}. Check its spelling.")]
    NeverHeld(Symbol),
    #[error(
        "No statement or fund's file lists a company called {0}. Check its spelling, or use its \
         ticker."
    )]
    NoSuchCompany(Symbol),
    #[error("{0} could be {1} or {2}. Use its ticker.")]
    SeveralCompanies(Symbol, Symbol, Symbol),
    #[error("No sector is called {0}. Check its spelling.")]
    NoSuchSector(String),
    #[error("There is no reading yet.")]
    NoReading,
    #[error("Two readings of {0} conflict. Settle them in the inbox.")]
    ReadingDisputed(NaiveDate),
    #[error("It rests on data of {0}, which is out of date.")]
    Stale(NaiveDate),
    #[error("Only {0} of the {1} readings that it needs are in.")]
    TooFewReadings(usize, usize),
    #[error("Loading…")]
    Loading,
    #[error("A file that this needs is missing or cannot be read.")]
    FileUnreadable,
    #[error("The account's total is zero or less, so weights would mean nothing.")]
    NoTotal,
    #[error("These are different accounts. Compare two statements of one account.")]
    AccountsDiffer,
    #[error("The two statements were valued by different methods.")]
    MethodsDiffer,
    #[error("The two statements were taken at different times of day.")]
    CutoffsDiffer,
    #[error("The second statement is from before the first.")]
    OutOfOrder,
    #[error("It is not listed on a statement that is incomplete, and may still be held.")]
    NotObserved,
    #[error("It is not given in both statements.")]
    NotGiven,
    #[error("Possible split: quantity and price moved by inverse factors.")]
    PossibleSplit,
    #[error("{0} record(s) that may bear on this cannot be read or are in conflict.")]
    LeftOut(usize),
    #[error("The accounts' statements are of different dates.")]
    DatesDiffer,
    #[error("One of the scores has no overall figure.")]
    NoComposite,
    #[error("The two scores were given under different versions of the rubric.")]
    RubricsDiffer,
    #[error("Different dimensions were scored.")]
    DimensionsDiffer,
    #[error(
        "Deposits and withdrawals are not known, so this is for the holdings alone: each purchase \
         counts as money in, and each sale or dividend as money out."
    )]
    HoldingsAlone,
    #[error("The transactions of {0} do not say how much cash it holds.")]
    CashUnknown(String),
    #[error(
        "The cash of {0} works out below zero. Unless that is a loan, earlier deposits are missing."
    )]
    CashBelowZero(String),
    #[error("A yearly rate from less than a year would magnify that doubt.")]
    DoubtAnnualised,
    #[error("What {0} cost is not known. Import earlier transactions, or a statement with costs.")]
    CostUnknown(Symbol),
    #[error("{0} is valued at a price of {1}.")]
    OldPrice(Symbol, NaiveDate),
    #[error(
        "The transactions do not explain what was held on {0}. The difference counts as moved in \
         or out, and not as a gain."
    )]
    Unexplained(NaiveDate),
    #[error(
        "What the transactions do not explain on the statement of {0} is taken to have been held \
         from their start."
    )]
    HeldFromStart(NaiveDate),
    #[error("The same goes for {}.", some_of(.0))]
    Likewise(Vec<Symbol>),
    #[error("The same goes for {}, with other dates.", some_of(.0))]
    LikewiseOnOtherDays(Vec<Symbol>),
    #[error("There are no transactions of {0}.")]
    NoTransactions(String),
    #[error("There are no trades yet that this can be measured on.")]
    NoTrades,
    #[error("The transactions whose kind is not known are left out.")]
    KindsUnknown,
    #[error("Buying and selling are measured only against a benchmark.")]
    NoBenchmark,
    #[error("{0} trade(s) are left out, since their year of closes is not complete.")]
    TradesLeftOut(usize),
    #[error(
        "The closes of {0} jump on {1}, as at a split or a change of unit. Record that on its \
         page, or import adjusted closes."
    )]
    UnexplainedJump(Symbol, NaiveDate),
    #[error("The closes of {0} leave out many days, and daily ones are needed.")]
    NotDaily(Symbol),
    #[error(
        "The closes of {0} up to {1} do not join up with the later ones, so the two are not \
         compared. Import a file that has that day and some after it."
    )]
    Unjoined(Symbol, NaiveDate),
    #[error("The closes of {0} and of the index are adjusted in different ways.")]
    AdjustmentsDiffer(Symbol),
    #[error("The numbers are too far apart in size to work out.")]
    Overflow,
    #[error(
        "Only one of the two figures behind this has been restated, so it is as it was worked out \
         before."
    )]
    PartlyRestated,
    #[error("What it would be measured against is zero or less, so it would mean nothing.")]
    NoBase,
    #[error("It was stated before the shares split, and has not been restated.")]
    BeforeSplit,
    #[error("The shares of {0} have split since this was set. Edit it to say what holds now.")]
    SetBeforeSplit(Symbol),
    #[error("The journal has no reported figures of {0}.")]
    NoFigures(Symbol),
    #[error("The report of the period to {0} does not give this figure.")]
    NotReported(NaiveDate),
    #[error("The journal has no values of {0}. The command `priors gather` brings them in.")]
    NoSeries(String),
}

fn price(Money { amount, currency }: Money) -> String {
    format!("{} {currency}", amount.round_sf(6).unwrap_or(amount).normalize())
}

fn new_for_old(ratio: Decimal) -> String {
    let whole = |number: Decimal| number.round_dp(2).normalize();
    match Decimal::ONE.checked_div(ratio).filter(|_| ratio < Decimal::ONE) {
        Some(old) => format!("1 for {}", whole(old)),
        None => format!("{} for 1", whole(ratio)),
    }
}

fn some_of(symbols: &[Symbol]) -> String {
    match symbols {
        [] => String::new(),
        [only] => only.to_string(),
        [one, other] => format!("{one} and {other}"),
        [one, other, rest @ ..] => format!("{one}, {other} and {} more", rest.len()),
    }
}

fn span(from: NaiveDate, to: NaiveDate) -> String {
    if from == to { format!("on {from}") } else { format!("from {from} to {to}") }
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

    /// Whether it is unavailable, and an exchange rate is among what it wants.
    pub fn lacks_a_rate(&self) -> bool {
        self.value().is_none() && self.caveats().iter().any(|it| matches!(it, Caveat::NoRate(..)))
    }

    pub fn reasons(&self) -> Vec<String> {
        self.caveats().iter().map(ToString::to_string).collect()
    }

    pub fn status(&self) -> &'static str {
        match self {
            Self::Comparable(_) => "comparable",
            Self::Qualified(..) => "qualified",
            Self::Unavailable(_) => "unavailable",
        }
    }

    /// Every value, or every reason why not.
    pub(crate) fn all(figures: impl IntoIterator<Item = Self>) -> Figure<Vec<T>> {
        let mut all = Figure::Comparable(Vec::new());
        for figure in figures {
            all = all.zip(figure).map(|(mut values, value)| {
                values.push(value);
                values
            });
        }
        all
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

    /// With more caveats. A figure that is unavailable stays as it is.
    pub fn qualified(self, by: impl IntoIterator<Item = Caveat>) -> Self {
        match self {
            Self::Comparable(value) => Self::new(value, union(Vec::new(), by)),
            Self::Qualified(value, caveats) => Self::Qualified(value, union(caveats, by)),
            unavailable => unavailable,
        }
    }
}

/// Each caveat once. A long list of rates is summed up, and one of missing inputs is cut, since
/// the next appears when the first is supplied.
fn union(mut caveats: Vec<Caveat>, more: impl IntoIterator<Item = Caveat>) -> Vec<Caveat> {
    const MOST_OF_A_KIND: usize = 4;
    for caveat in more {
        if caveats.contains(&caveat) {
            continue;
        }
        let alike =
            caveats.iter().filter(|listed| discriminant(*listed) == discriminant(&caveat)).count();
        if alike < MOST_OF_A_KIND {
            caveats.push(caveat);
        } else if matches!(caveat, Caveat::Converted(..))
            && !caveats.contains(&Caveat::ConvertedOften)
        {
            caveats.push(Caveat::ConvertedOften);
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

/// For text that is the same in every locale.
pub(crate) fn signed_percent(fraction: Decimal) -> String {
    let percent = fraction
        .saturating_mul(Decimal::ONE_HUNDRED)
        .round_dp_with_strategy(2, RoundingStrategy::MidpointAwayFromZero);
    format!("{}{:.2}%", if percent < Decimal::ZERO { "−" } else { "+" }, percent.abs())
}
