//! Fetching daily closes and rates, once the user has turned that on.
//!
//! Each symbol is saved as it arrives and noted as done for the day, so a run that is stopped,
//! fails or is cut short by closing the tab carries on where it was.

use std::{mem, time::Duration};

use chrono::{NaiveDate, Utc};
use leptos::{prelude::*, task::spawn_local};
use priors_core::{
    Currency, Symbol,
    prices::{Closes, Fit, Listing},
    refresh::Wanted,
};
use priors_import::service::{self, FRANKFURTER, Refused, TWELVE_DATA};

use crate::{
    app::{WriteError, app},
    browser::{self, Failure, clock, network},
};

const CLOSES_URL: &str = "https://api.twelvedata.com/time_series";
const RATES_URL: &str = "https://api.frankfurter.dev/v2/rates";
/// The free plan's limits.
const PER_MINUTE: usize = 8;
const PER_DAY: usize = 800;
const MOST_BARS: &str = "5000";
const MINUTE_MS: i64 = 61_000;
const DAY_MS: i64 = 86_400_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    pub is_running: bool,
    /// For the rate limit.
    pub is_waiting: bool,
    pub is_stopping: bool,
    pub done: usize,
    pub total: usize,
    pub problems: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
enum FetchError {
    #[error(transparent)]
    Service(#[from] Refused),
    #[error("the service could not be reached")]
    Network(#[from] Failure),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("you asked it to stop")]
    Stopped,
}

impl FetchError {
    /// Whether the run can go on to its next request.
    fn affects_one_request(&self) -> bool {
        matches!(
            self,
            Self::Service(Refused::Request(_) | Refused::Unreadable)
                | Self::Write(WriteError::Refused(_))
        )
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Resume,
    Repeat,
}

/// How far the run that is under way has come.
pub fn progress() -> ArcRwSignal<Progress> {
    thread_local!(static PROGRESS: ArcRwSignal<Progress> = ArcRwSignal::default());
    PROGRESS.with(Clone::clone)
}

pub fn key() -> Option<String> {
    app().prefs.with(|prefs| prefs.service.key.clone()).filter(|_| !browser::is_demo())
}

/// Skips what has been done today.
pub fn resume() {
    start(Mode::Resume);
}

/// Does again what has been done today, unless a run is unfinished.
pub fn fetch_now() {
    start(Mode::Repeat);
}

pub fn stop() {
    progress().update(|progress| progress.is_stopping = true);
}

fn start(mode: Mode) {
    let Some(key) = untrack(key) else { return };
    if progress().with_untracked(|progress| progress.is_running) {
        return;
    }
    progress().set(Progress { is_running: true, ..Progress::default() });
    spawn_local(async move {
        let result = run(&key, mode).await;
        progress().update(|progress| {
            if let Err(why) = result {
                progress.problems.push(format!(
                    "Fetching stopped: {why}. It will carry on from here next time."
                ));
            }
            progress.is_running = false;
        });
    });
}

async fn run(key: &str, mode: Mode) -> Result<(), FetchError> {
    let symbols = app().read_loaded(|view| view.wanted_prices()).await.symbols;
    if mode == Mode::Repeat && symbols.iter().all(|symbol| is_done_today(symbol.as_str())) {
        app().update_prefs(|prefs| prefs.service.done.clear());
    }
    for (done, symbol) in symbols.iter().enumerate() {
        progress().update(|progress| {
            progress.done = done;
            progress.total = symbols.len();
        });
        if !is_done_today(symbol.as_str()) {
            finish(symbol.as_str(), update_closes(key, symbol).await)?;
        }
    }
    progress().update(|progress| progress.done = symbols.len());
    // Last, because the closes show which currencies are in use.
    let wanted = app().read_loaded(|view| view.wanted_prices()).await;
    let codes: Vec<_> = wanted.currencies.iter().map(ToString::to_string).collect();
    let job = format!("Rates of {}", codes.join(", "));
    if !wanted.currencies.is_empty() && !is_done_today(&job) {
        finish(&job, update_rates(&wanted).await)?;
    }
    Ok(())
}

fn is_done_today(job: &str) -> bool {
    app().prefs.with_untracked(|prefs| prefs.service.done.get(job) == Some(&clock::today()))
}

/// Notes a job as done for the day, even if it failed, unless its failure stops the run.
fn finish(job: &str, result: Result<(), FetchError>) -> Result<(), FetchError> {
    if let Err(why) = result {
        if !why.affects_one_request() {
            return Err(why);
        }
        progress().update(|progress| progress.problems.push(format!("{job}: {why}")));
    }
    app().update_prefs(|prefs| {
        prefs.service.done.insert(job.into(), clock::today());
    });
    Ok(())
}

/// Extends the symbol's series. If the overlap disagrees, as it does after a dividend or a split,
/// the whole history is fetched again as a new one.
async fn update_closes(key: &str, symbol: &Symbol) -> Result<(), FetchError> {
    let (overlap, start) = app()
        .read_loaded(|view| (view.update_from(symbol, TWELVE_DATA), view.wanted_prices().from))
        .await;
    let (mut listing, mut closes) = request_closes(key, symbol, overlap.unwrap_or(start)).await?;
    if overlap.is_some()
        && app().read_loaded(|view| view.fit(&listing, &closes)).await == Fit::Apart
    {
        (listing, closes) = request_closes(key, symbol, start).await?;
    }
    Ok(app().write(&|act| act.add_prices(&listing, &closes)).await?)
}

async fn request_closes(
    key: &str,
    symbol: &Symbol,
    from: NaiveDate,
) -> Result<(Listing, Closes), FetchError> {
    let from = from.to_string();
    let query = [
        ("symbol", symbol.as_str()),
        ("interval", "1day"),
        ("start_date", &from),
        ("outputsize", MOST_BARS),
        ("adjust", "all"),
        ("apikey", key),
    ];
    let mut was_refused = false;
    loop {
        // After a refusal, a whole minute must pass with no request.
        wait_for_turn(if was_refused { 1 } else { PER_MINUTE }).await?;
        let (status, reply) = network::get(CLOSES_URL, &query).await?;
        match service::closes(symbol, status, &reply, Utc::now().date_naive()) {
            // The key may be in use elsewhere too. A second refusal is the day's limit.
            Err(Refused::Limit) if !was_refused => was_refused = true,
            result => return Ok(result?),
        }
    }
}

/// Waits until one more request is within the limits, and counts it.
async fn wait_for_turn(per_minute: usize) -> Result<(), FetchError> {
    loop {
        let now = Utc::now().timestamp_millis();
        if untrack(key).is_none() || progress().with_untracked(|progress| progress.is_stopping) {
            return Err(FetchError::Stopped);
        }
        if requests_within(DAY_MS, now) >= PER_DAY {
            return Err(Refused::Limit.into());
        }
        let must_wait = requests_within(MINUTE_MS, now) >= per_minute;
        progress().maybe_update(|progress| {
            let was_waiting = mem::replace(&mut progress.is_waiting, must_wait);
            was_waiting != must_wait
        });
        if !must_wait {
            app().update_prefs(|prefs| {
                prefs.service.requests.retain(|at| is_within(DAY_MS, now, *at));
                prefs.service.requests.push(now);
            });
            return Ok(());
        }
        network::pause(Duration::from_millis(500)).await;
    }
}

fn requests_within(span_ms: i64, now: i64) -> usize {
    app().prefs.with_untracked(|prefs| {
        prefs.service.requests.iter().filter(|at| is_within(span_ms, now, **at)).count()
    })
}

fn is_within(span_ms: i64, now: i64, at: i64) -> bool {
    (0..span_ms).contains(&(now - at))
}

async fn update_rates(wanted: &Wanted) -> Result<(), FetchError> {
    let euro: Currency = "EUR".parse().map_err(WriteError::from)?;
    let quotes: Vec<_> =
        wanted.currencies.iter().filter(|code| **code != euro).map(ToString::to_string).collect();
    let from = app().read_loaded(|view| view.rates_from(wanted)).await.to_string();
    let to = clock::today().to_string();
    let query = [
        ("base", "EUR"),
        ("quotes", &quotes.join(",")),
        ("from", &from),
        ("to", &to),
        ("providers", "ECB"),
    ];
    let (status, reply) = network::get(RATES_URL, &query).await?;
    let quotes = service::rates(euro, status, &reply)?;
    Ok(app().write(&|act| act.add_rates(euro, FRANKFURTER, &quotes)).await?)
}
