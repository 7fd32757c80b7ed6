//! The readings of reported figures and economic series. Each is dated by when it came out.

use chrono::NaiveDate;

use super::{Reader, Readings};
use crate::{
    kernel::View,
    market::gathered::{Indicator, Release, Reported, Span},
    theses::{feed::Feed, measure::Reading},
    value::{
        Digest, Symbol,
        figure::{Caveat, Figure},
    },
};

/// The next report is due in a period's time, and an annual one may take a further two months.
fn fresh_days(span: Span) -> u16 {
    if span == Span::Quarter { 150 } else { 430 }
}

fn releases(indicator: &Indicator, feed: &Feed) -> Vec<(Release, Digest)> {
    if matches!(feed, Feed::EconomyGrowth(_)) { indicator.growth() } else { indicator.levels() }
}

impl Reader<'_> {
    pub(super) fn feed(&self, feed: &Feed) -> Readings {
        match feed {
            Feed::Company(symbol, figure) => self.reported(symbol, *figure),
            Feed::Economy(code) | Feed::EconomyGrowth(code) => self.economy(code, feed),
        }
    }

    /// A period that lacks the figure is no reading, and the one before does not stand in for it.
    fn reported(&self, symbol: &Symbol, figure: Reported) -> Readings {
        let Some(figures) = self.view.figures(symbol) else {
            return Figure::missing(Caveat::NoFigures(symbol.clone()));
        };
        let has_split = figures.split_filed_on().is_some_and(|day| day > self.set_at.date_naive());
        if figure.is_in_shares() && has_split && self.from.is_none() {
            return Figure::missing(Caveat::SetBeforeSplit(symbol.clone()));
        }
        let span = figures.span();
        let series = figures.series(figure, span);
        let periods = figures.periods(span).into_iter().map(|it| (it.first_filed, it.end));
        self.latest(periods, |day, end| {
            let stated = series.iter().find(|stated| stated.end == end);
            Figure::or_missing(stated, Caveat::NotReported(end)).and_then(|stated| {
                let sources = Vec::from_iter(stated.record);
                stated.value.clone().map(|value| self.exact(day, value, sources, fresh_days(span)))
            })
        })
    }

    fn economy(&self, code: &str, feed: &Feed) -> Readings {
        let Some(indicator) = self.view.indicator(code) else {
            return Figure::missing(Caveat::NoSeries(code.into()));
        };
        let fresh_days = indicator.fresh_days();
        let all = releases(&indicator, feed).into_iter().map(|it| (it.0.published, it));
        self.latest(all, |day, (release, record)| {
            Figure::Comparable(self.exact(day, release.value, vec![record], fresh_days))
        })
    }
}

impl View<'_> {
    /// What a reading is of: the last day of a company's period, or the first of a series'.
    pub fn period_read(&self, feed: &Feed, reading: &Reading) -> Option<NaiveDate> {
        let Feed::Company(symbol, figure) = feed else {
            let all = releases(&*self.indicator(feed.series()?)?, feed);
            let is_read = |it: &Release| (it.published, it.value) == (reading.date, reading.value);
            return all.into_iter().map(|(it, _)| it).rfind(is_read).map(|it| it.date);
        };
        let figures = self.figures(symbol)?;
        let periods = figures.periods(figures.span());
        let came_out =
            |end| periods.iter().any(|it| (it.end, it.first_filed) == (end, reading.date));
        let mut series = figures.series(*figure, figures.span()).into_iter();
        let read = series.rfind(|it| it.value.value() == Some(&reading.value) && came_out(it.end));
        read.map(|stated| stated.end)
    }

    /// The most days for which one of its readings stays fresh, if it has any.
    pub(crate) fn fresh_days_of(&self, feed: &Feed) -> Option<u16> {
        match feed {
            Feed::Company(symbol, _) => Some(fresh_days(self.figures(symbol)?.span())),
            _ => Some(self.indicator(feed.series()?)?.fresh_days()),
        }
    }
}
