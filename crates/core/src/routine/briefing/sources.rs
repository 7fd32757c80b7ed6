//! The records that a briefing draws on, which its report lists.

use std::collections::BTreeSet;

use super::{Briefing, Graded, Reviewed};
use crate::{
    format::Rel,
    holdings::comparison::Comparison,
    kernel::{Entry, Thing, View},
    value::Digest,
};

impl Briefing {
    /// Every record that it draws on.
    pub(crate) fn sources(&self) -> BTreeSet<Digest> {
        let mut sources: BTreeSet<_> = self.theses.iter().flat_map(Reviewed::sources).collect();
        for call in &self.calls {
            sources.insert(call.decision.digest());
            if let Some(outcome) = call.outcome() {
                sources.insert(outcome.digest());
            }
            sources.extend(call.lessons.iter().map(Thing::digest));
        }
        if let Some(review) = &self.previous {
            sources.insert(review.digest());
            sources.extend(review.stock.accounts.iter().map(|line| line.snapshot));
        }
        for scored in self.symbols.iter().filter_map(|graded| graded.scored.as_ref()) {
            let score = &scored.score.entry().record;
            sources.insert(score.digest());
            sources.extend(score.linked(Rel::ScoredBy));
        }
        sources.extend(self.stock.accounts.iter().map(|line| line.snapshot));
        sources.extend(self.news.iter().map(Entry::digest));
        sources.extend(self.questions.iter().map(Thing::digest));
        sources.extend(&self.data);
        sources
    }
}

impl Reviewed {
    fn sources(&self) -> Vec<Digest> {
        let mut sources = vec![self.thesis.digest()];
        sources.extend(self.open.iter().map(|case| case.hypothesis.digest()));
        sources
            .extend(self.health.tests.iter().flat_map(|test| [test.hypothesis, test.resolution]));
        if let Some(assessment) = &self.assessment {
            sources.push(assessment.digest());
        }
        sources.extend(self.tripped.iter().flat_map(|tripped| tripped.checked.cited()));
        sources
    }
}

impl View<'_> {
    /// The flows and rates behind each move, and the latest prices and fund holdings of the
    /// watchlist and the benchmark.
    pub(super) fn data_behind(
        &self,
        moves: &[(String, Comparison)],
        symbols: &[Graded],
    ) -> Vec<Digest> {
        let mut data = Vec::new();
        for (account, compared) in moves {
            let flows = self.recorded_flows(account, (compared.from, compared.to));
            data.extend(flows.iter().map(Thing::digest));

            let overlaps = |from, until| from <= compared.to && until >= compared.from;
            for period in self.coverage(account) {
                if overlaps(period.from, period.until) {
                    data.push(period.digest());
                }
            }
            for rates in self.rates() {
                if overlaps(rates.from, rates.until) {
                    data.push(rates.digest());
                }
            }
        }

        let funds = self.funds();
        let benchmark = self.settings().benchmark;
        for symbol in symbols.iter().map(|graded| &graded.symbol).chain([&benchmark]) {
            if let Some(series) = self.series(symbol).first() {
                data.push(series.digest());
            }
            if let Some(fund) = funds.get(symbol).and_then(|files| files.last()) {
                data.push(fund.digest());
            }
        }
        data
    }
}
