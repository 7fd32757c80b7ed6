//! Which index a symbol is judged against, and how a thesis's symbols did against theirs.

use chrono::NaiveDate;
use rust_decimal::Decimal;

use crate::{
    kernel::{Thing, View},
    theses::thesis::Thesis,
    value::{
        Symbol,
        figure::{Caveat, Figure},
    },
};

#[derive(Clone, Debug, PartialEq)]
pub struct Race {
    pub symbol: Symbol,
    pub benchmark: Symbol,
    pub raw: Figure<Decimal>,
    pub alpha: Figure<Decimal>,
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

    /// From the thesis's start to its closing, or to today.
    pub fn races(&self, thesis: &Thing<Thesis>) -> Vec<Race> {
        let (from, to) = (
            thesis.start(),
            self.closing(thesis).map_or(self.today(), |closing| closing.closed_on),
        );
        let race = |symbol: &Symbol| {
            let benchmark = self.benchmark(symbol, Some(thesis));
            let own = self.change_between(symbol, from, to);
            // Over the very days that the symbol's closes cover.
            let alpha = own.clone().and_then(|(last, raw)| {
                self.change_between(&benchmark, from, last).map(|(_, index)| raw - index)
            });
            let currency = |symbol| {
                self.series(symbol).first().map(|series| series.listing.currency.major().0)
            };
            let mixed =
                currency(symbol).zip(currency(&benchmark)).filter(|(own, other)| own != other);
            let alpha =
                alpha.qualified(mixed.map(|(own, other)| Caveat::CurrenciesDiffer(own, other)));
            Race { symbol: symbol.clone(), raw: own.map(|(_, raw)| raw), alpha, benchmark }
        };
        thesis.symbols.iter().map(|member| race(&member.symbol)).collect()
    }

    /// With the date of the last close used.
    pub(crate) fn change_between(
        &self,
        symbol: &Symbol,
        from: NaiveDate,
        to: NaiveDate,
    ) -> Figure<(NaiveDate, Decimal)> {
        let slack = i64::from(self.settings().price_days);
        self.closes_between(symbol, from, to).and_then(|(_, closes)| {
            let change = closes.on(from, slack).zip(closes.on(to, slack)).and_then(
                |((_, start), (last, end))| Some((last, end.checked_div(start)? - Decimal::ONE)),
            );
            Figure::or_missing(change, Caveat::NoPrices(symbol.clone(), from, to))
        })
    }
}
