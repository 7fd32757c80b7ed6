//! One thing that the user once wrote, and what has happened since.
//!
//! It is whatever was written nearest to a round time ago, so it changes by itself as the days pass
//! and is the same on every device. The words are those of that day, whatever was edited later.

use std::cmp::Reverse;

use chrono::NaiveDate;
use rust_decimal::Decimal;

use crate::{
    calls::decision::Decision,
    format::{Body, Record, Rel},
    kernel::{History, Thing, View, Voice},
    theses::{note::Note, thesis::Thesis},
    value::{Digest, Symbol, figure::Figure, markup::without_markdown},
};

/// What is younger than this is still remembered.
const LEAST_AGE_DAYS: i64 = 28;
/// A month, a quarter and half a year. After those come the anniversaries.
const ROUND_AGES: [i64; 3] = [30, 91, 182];
const DAYS_IN_YEAR: i64 = 365;
/// Within this many days of an anniversary, it is "a year ago".
const NEAR_ANNIVERSARY_DAYS: i64 = 21;
/// Reading a body takes time, so only so many are tried for one with something to quote.
const MOST_TRIED: usize = 20;
const MOST_CHARACTERS: usize = 180;

/// From [`View::recollection`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Recollection {
    /// The revision that is quoted.
    pub record: Digest,
    pub written_on: NaiveDate,
    /// How many years ago that was, if it is about a whole number.
    pub years_ago: Option<i64>,
    /// Its opening, as plain text.
    pub words: String,
    /// The first symbol that it is about, with its return since less that of its index.
    pub since: Option<(Symbol, Figure<Decimal>)>,
}

impl View<'_> {
    /// From the user's own decisions, theses and notes. Nothing, until one is four weeks old.
    pub fn recollection(&self) -> Option<Recollection> {
        let all = [Decision::KIND, Thesis::KIND, Note::KIND].map(|kind| self.listed(kind));
        let mut candidates: Vec<_> = (all.iter().flatten())
            .filter(|history| history.first().voice == Voice::User)
            .map(|history| (self.moment.days_since(written_on(history)), history))
            .filter(|(age, _)| *age >= LEAST_AGE_DAYS)
            .collect();
        let mut nearest_first = std::iter::from_fn(|| {
            let rank = |(age, history): &(i64, &History)| {
                (days_from_round_age(*age), Reverse(*age), history.first().digest())
            };
            let (at, _) = candidates.iter().enumerate().min_by_key(|(_, each)| rank(each))?;
            Some(candidates.swap_remove(at))
        })
        .take(MOST_TRIED);
        nearest_first.find_map(|(age, history)| self.recalled(history, age))
    }

    fn recalled(&self, history: &History, age: i64) -> Option<Recollection> {
        let record = &history.first().record;
        // What was made from an assistant's note may still be in the assistant's words.
        let mut sources = record.linked(Rel::DerivedFrom).filter_map(|to| self.entry(to));
        if sources.any(|source| source.record.is::<Note>() && source.voice != Voice::User) {
            return None;
        }
        let (text, symbol) = self.quotable(record)?;
        let words = Some(opening(&without_markdown(&text))).filter(|words| !words.is_empty())?;
        let written_on = written_on(history);
        let thesis = Thing::<Thesis>::of(history.clone()).or_else(|| self.thesis_of(record));
        let since = symbol.map(|symbol| {
            let symbol = self.names().of(&symbol);
            let race = self.race(&symbol, thesis.as_ref(), (written_on, self.today()));
            (symbol, race.alpha)
        });
        let (years, days_off) = nearest_anniversary(age);
        let years_ago = (days_off <= NEAR_ANNIVERSARY_DAYS).then_some(years);
        Some(Recollection { record: record.digest(), written_on, years_ago, words, since })
    }

    /// Its Markdown, and the symbol that it is about. A routine trade has no reason to quote.
    fn quotable(&self, record: &Record) -> Option<(String, Option<Symbol>)> {
        if let Some(decision) = record.body::<Decision>() {
            let said = (decision.reasoning.clone(), Some(decision.symbol.clone()));
            return (!decision.routine).then_some(said);
        }
        if let Some(thesis) = record.body::<Thesis>() {
            let symbol = thesis.symbols.first().map(|member| member.symbol.clone());
            return Some((thesis.narrative.clone(), symbol));
        }
        let note = record.body::<Note>()?;
        let symbol = note.tickers(&self.known_symbols()).into_iter().next();
        Some((note.body().into(), symbol))
    }
}

/// A note that was brought in later has a date of its own.
fn written_on(history: &History) -> NaiveDate {
    let shown = &history.shown().record;
    let own_time = if shown.is::<Note>() { shown.observed_at() } else { None };
    own_time.unwrap_or(history.first().record.recorded_at()).date_naive()
}

/// Which one, from the first on, and how many days away it is.
fn nearest_anniversary(age: i64) -> (i64, i64) {
    let years = ((age + DAYS_IN_YEAR / 2) / DAYS_IN_YEAR).max(1);
    let leap_days = years / 4;
    (years, (age - years * DAYS_IN_YEAR - leap_days).abs())
}

fn days_from_round_age(age: i64) -> i64 {
    let from_each = ROUND_AGES.iter().map(|round| (age - round).abs());
    from_each.fold(nearest_anniversary(age).1, i64::min)
}

/// As many whole sentences as fit, or failing that as many characters.
fn opening(text: &str) -> String {
    let Some((limit, _)) = text.char_indices().nth(MOST_CHARACTERS) else { return text.into() };
    let fitting = &text[..limit];
    match fitting.rfind(". ") {
        Some(stop) => fitting[..=stop].into(),
        None => format!("{}…", fitting.rsplit_once(' ').map_or(fitting, |(words, _)| words)),
    }
}
