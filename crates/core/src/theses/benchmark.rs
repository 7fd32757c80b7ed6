//! Which index a symbol is judged against, and how a thesis's symbols did against theirs.

mod basket;

use chrono::NaiveDate;
use rust_decimal::Decimal;

pub use self::basket::{Basket, BasketDay};
use crate::{
    kernel::{Thing, View},
    market::split::Jump,
    theses::thesis::{Member, Thesis},
    value::{
        Symbol,
        figure::{Caveat, Figure},
    },
};

/// One symbol's return (`raw`), and that return less its benchmark's (`alpha`).
#[derive(Clone, Debug, PartialEq)]
pub struct Race {
    pub symbol: Symbol,
    pub benchmark: Symbol,
    pub raw: Figure<Decimal>,
    pub alpha: Figure<Decimal>,
}

/// The days over which a thesis is measured.
struct Life {
    from: NaiveDate,
    to: NaiveDate,
    /// Why it stops before the thesis does.
    cut_short: Option<Caveat>,
}

impl View<'_> {
    /// The thesis's own, or else that of the symbol's exchange, or else the journal's.
    pub fn benchmark(&self, symbol: &Symbol, thesis: Option<&Thing<Thesis>>) -> Symbol {
        let settings = self.settings();
        let of_thesis = thesis.and_then(|thesis| settings.thesis_benchmarks.get(&thesis.id()));
        let of_exchange = symbol
            .as_str()
            .rsplit_once(['.', ':'])
            .and_then(|(_, suffix)| settings.exchange_benchmarks.get(suffix));
        of_thesis.or(of_exchange).unwrap_or(&settings.benchmark).clone()
    }

    /// From the thesis's start to its closing, or to today. If its closes all stop sooner, it is
    /// up to the last of them, and says so.
    pub fn races(&self, thesis: &Thing<Thesis>) -> Vec<Race> {
        self.races_over(thesis, &self.life_of(thesis))
    }

    fn races_over(&self, thesis: &Thing<Thesis>, life: &Life) -> Vec<Race> {
        let Life { from, to, cut_short } = life;
        let race = |member: &Member| {
            let Race { symbol, benchmark, raw, alpha } =
                self.race(&member.symbol, Some(thesis), (*from, *to));
            let raw = raw.qualified(cut_short.clone());
            Race { symbol, benchmark, raw, alpha: alpha.qualified(cut_short.clone()) }
        };
        thesis.symbols.iter().map(race).collect()
    }

    fn life_of(&self, thesis: &Thing<Thesis>) -> Life {
        let from = thesis.start();
        let to = self.closing(thesis).map_or(self.today(), |closing| closing.closed_on);
        let last_close = |symbol: Symbol| Some((self.closes_reach(&symbol, from)?, symbol));
        let beside_index = thesis.symbols.iter().filter_map(|member| {
            let index = self.benchmark(&member.symbol, Some(thesis));
            Some(last_close(member.symbol.clone())?.min(last_close(index)?))
        });
        let slack = i64::from(self.settings().price_days);
        match beside_index.max() {
            Some((last, symbol)) if from < last && (to - last).num_days() > slack => {
                Life { from, to: last, cut_short: Some(self.why_closes_stop(&symbol, from, to)) }
            }
            _ => Life { from, to, cut_short: None },
        }
    }

    pub(crate) fn race(
        &self,
        symbol: &Symbol,
        thesis: Option<&Thing<Thesis>>,
        (from, to): (NaiveDate, NaiveDate),
    ) -> Race {
        let benchmark = self.benchmark(symbol, thesis);
        // A close from before the start, held against itself, is no return of 0%.
        let since_start = |change: (NaiveDate, Decimal)| {
            let lacking = Caveat::NoPrices(symbol.clone(), from, to);
            Figure::or_missing(Some(change).filter(|(last_day, _)| *last_day >= from), lacking)
        };
        let change = self.change_between(symbol, from, to).and_then(since_start);
        let change = change.qualified(self.jump_in(symbol, from, to));
        // Over the very days that the symbol's closes cover.
        let alpha = change.clone().and_then(|(last_day, raw)| {
            self.change_between(&benchmark, from, last_day).map(|(_, index)| raw - index)
        });
        let alpha = alpha.qualified(self.currency_caveat(symbol, &benchmark));
        Race { symbol: symbol.clone(), raw: change.map(|(_, raw)| raw), alpha, benchmark }
    }

    /// The first move that may be a split or a change of unit, and that nothing accounts for.
    fn jump_in(&self, symbol: &Symbol, from: NaiveDate, to: NaiveDate) -> Option<Caveat> {
        let compared = self.closes_to_compare(symbol, from, to);
        let (series, closes) = compared.value()?;
        let within = closes.0.range(from..).take_while(|(day, _)| **day <= to);
        let within: Vec<_> = within.map(|(day, close)| (*day, *close)).collect();
        let jumps = self.breaks(symbol).questions(&series.listing, &within);
        Some(Caveat::UnexplainedJump(symbol.clone(), Jump::first_standing(jumps.iter())?.date))
    }

    fn currency_caveat(&self, symbol: &Symbol, benchmark: &Symbol) -> Option<Caveat> {
        let quoted_in =
            |symbol| self.series(symbol).first().map(|series| series.listing.currency.major().0);
        let (of_symbol, of_benchmark) = quoted_in(symbol).zip(quoted_in(benchmark))?;
        (of_symbol != of_benchmark).then_some(Caveat::CurrenciesDiffer(of_symbol, of_benchmark))
    }

    /// The date of the last close used, and the change in price up to it as a fraction.
    pub(crate) fn change_between(
        &self,
        symbol: &Symbol,
        from: NaiveDate,
        to: NaiveDate,
    ) -> Figure<(NaiveDate, Decimal)> {
        let slack = i64::from(self.settings().price_days);
        self.closes_to_compare(symbol, from, to).and_then(|(_, closes)| {
            if let Some((_, start)) = closes.on(from, slack)
                && let Some((last_day, end)) = closes.on(to, slack)
                && let Some(growth) = end.checked_div(start)
            {
                Figure::Comparable((last_day, growth - Decimal::ONE))
            } else {
                Figure::missing(Caveat::NoPrices(symbol.clone(), from, to))
            }
        })
    }
}
