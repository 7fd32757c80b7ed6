//! A company has reported, and the user has said something that its report tests.

use chrono::NaiveDate;

use crate::{
    format::{Body, Source},
    kernel::{Entry, Thing, View},
    market::gathered::{Filing, Financials},
    routine::gathering::LatestResults,
    theses::{
        hypothesis::Case,
        quarters::{Cell, Subject},
        thesis::Thesis,
        tripwire::{Checked, Feed, Status},
    },
    value::{Digest, Symbol},
};

/// For so long after it was filed, a report is news.
const NEWS_FOR_DAYS: i64 = 30;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NewResults {
    pub symbol: Symbol,
    pub source: Source,
    /// Nothing while there is only an earnings release, which has no figures that can be read.
    pub results: Option<LatestResults>,
    pub thesis: Thing<Thesis>,
    /// The open case that it tests, as against the thesis as a whole.
    pub case: Option<Case>,
    /// A tripwire on one of its figures, which is not met.
    pub watched: Option<Checked>,
    /// The first of its figures that the user had estimated.
    pub estimated: Option<(Subject, Cell)>,
    filed_on: NaiveDate,
}

impl NewResults {
    /// The revision that worded the belief that it tests.
    pub fn belief(&self) -> &Entry {
        let said = self.case.as_ref().map_or(&self.thesis.history, |it| &it.hypothesis.history);
        said.worded()
    }

    pub(super) fn key(&self) -> String {
        format!("reported {} {}", self.symbol, self.filed_on)
    }
}

impl View<'_> {
    /// The largest holding first. One is answered by an assessment, or by evidence from its filing.
    /// A tripwire that it tripped speaks for it.
    pub(super) fn new_results(&self) -> Vec<NewResults> {
        let has_any = |kind| !self.journal.of_kind(kind).is_empty();
        if !has_any(Financials::KIND) && !has_any(Filing::KIND) {
            return Vec::new();
        }
        let watchlist = self.watchlist().into_iter();
        watchlist.filter_map(|it| self.new_results_of(&it.symbol, &it.theses)).collect()
    }

    fn is_news(&self, day: NaiveDate) -> bool {
        self.moment.days_since(day) <= NEWS_FOR_DAYS
    }

    /// Only what is recent by its summary is read.
    fn recent<B: Body>(&self, symbol: &Symbol) -> Vec<Thing<B>> {
        let mut all = self.about(B::KIND, symbol);
        all.retain(|it| it.shown().record.summary().date().is_some_and(|day| self.is_news(day)));
        all.into_iter().filter_map(Thing::of).collect()
    }

    /// The figures if they are in, and otherwise the release, with the record that brought it.
    fn last_report(&self, symbol: &Symbol) -> Option<(Option<LatestResults>, NaiveDate, Digest)> {
        if !self.recent::<Financials>(symbol).is_empty()
            && let Some(results) = self.latest_results(symbol)
            && self.is_news(results.period.first_filed)
        {
            let (day, record) = (results.period.first_filed, results.period.record?);
            return Some((Some(results), day, record));
        }
        let releases = self.recent::<Filing>(symbol).into_iter();
        let last = releases.filter(|it| it.is_earnings_release()).max_by_key(|it| it.filed.date)?;
        Some((None, last.filed.date, last.digest()))
    }

    fn new_results_of(&self, symbol: &Symbol, theses: &[Thing<Thesis>]) -> Option<NewResults> {
        theses.first()?;
        let (results, filed_on, record) = self.last_report(symbol)?;
        let entry = self.entry(record)?;
        let source = entry.record.source()?;
        let is_open = |thesis: &&Thing<Thesis>| {
            thesis.history.first().seen.date_naive() <= filed_on
                && self.answered_at(thesis) < Some(entry.seen)
                && self.evidence_from(thesis, &source).is_none()
        };
        let mut beliefs = Vec::new();
        for thesis in theses.iter().filter(is_open) {
            let cases = self.cases(thesis).into_iter().filter(Case::is_open).map(Some);
            for case in cases.chain([None]) {
                let on = case.as_ref().map_or(&thesis.history, |it| &it.hypothesis.history);
                let mut watching = self.tripwires(on);
                watching.retain(|it| results.is_some() && self.reads_figures_of(it, symbol));
                if watching.iter().any(|it| it.status == Status::Tripped) {
                    return None;
                }
                beliefs.push((thesis, case, watching.pop()));
            }
        }
        // With nothing watched, no case is known to be the one that it tests.
        let (thesis, case, watched) = beliefs.into_iter().min_by_key(|(_, case, watched)| {
            (watched.is_none(), watched.is_none() && case.is_some())
        })?;
        let estimated = results.as_ref().and_then(|it| self.estimated(symbol, it.period.end));
        let (symbol, thesis) = (symbol.clone(), thesis.clone());
        Some(NewResults { symbol, source, results, thesis, case, watched, estimated, filed_on })
    }

    fn reads_figures_of(&self, checked: &Checked, symbol: &Symbol) -> bool {
        let feed = checked.tripwire.measure.feed();
        matches!(feed, Some(Feed::Company(of, _)) if self.names().same(&of, symbol))
    }

    fn estimated(&self, symbol: &Symbol, end: NaiveDate) -> Option<(Subject, Cell)> {
        let table = self.quarters(symbol);
        table.rows.iter().find_map(|row| {
            let cell = table.cell(&row.subject, end)?;
            let is_tested = cell.estimate.is_some() && cell.actual.is_some() && !cell.is_late;
            is_tested.then(|| (row.subject.clone(), cell.clone()))
        })
    }
}
