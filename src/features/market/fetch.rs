//! Fetching daily closes and rates, once the user has turned that on.
//!
//! Each symbol is saved as it arrives and noted as done for the day, so a run that is stopped,
//! fails or is cut short by closing the tab carries on where it was.

use std::time::Duration;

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

const CLOSES: &str = "https://api.twelvedata.com/time_series";
const RATES: &str = "https://api.frankfurter.dev/v2/rates";
/// The free plan's limits.
const PER_MINUTE: usize = 8;
const PER_DAY: usize = 800;
const MOST_BARS: &str = "5000";
const MINUTE_MS: i64 = 61_000;
const DAY_MS: i64 = 86_400_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    pub running: bool,
    /// For the rate limit.
    pub waiting: bool,
    pub stopping: bool,
    pub done: usize,
    pub total: usize,
    pub problems: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
enum Trouble {
    #[error(transparent)]
    Service(#[from] Refused),
    #[error("the service could not be reached")]
    Network(#[from] Failure),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("you asked it to stop")]
    Stopped,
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
    start(false);
}

/// Does again what has been done today, unless a run is unfinished.
pub fn fetch_now() {
    start(true);
}

fn start(afresh: bool) {
    let (Some(key), false) = (untrack(key), progress().with_untracked(|progress| progress.running))
    else {
        return;
    };
    progress().set(Progress { running: true, ..Progress::default() });
    spawn_local(async move {
        let stopped = run(&key, afresh).await.err();
        progress().update(|progress| {
            progress.problems.extend(stopped.map(|why| {
                format!("Fetching stopped: {why}. It will carry on from here next time.")
            }));
            progress.running = false;
        });
    });
}

async fn run(key: &str, afresh: bool) -> Result<(), Trouble> {
    let is_done = |name: &str| {
        app().prefs.with_untracked(|prefs| prefs.service.done.get(name) == Some(&clock::today()))
    };
    let finish = |name: &str, outcome: Result<(), Trouble>| {
        match outcome {
            Err(
                why @ (Trouble::Service(Refused::Request(_) | Refused::Unreadable)
                | Trouble::Write(WriteError::Refused(_))),
            ) => {
                progress().update(|progress| progress.problems.push(format!("{name}: {why}")));
            }
            other => other?,
        }
        app().update_prefs(|prefs| prefs.service.done.extend([(name.into(), clock::today())]));
        Ok::<_, Trouble>(())
    };
    let symbols = app().read_loaded(|view| view.wanted_prices()).await.symbols;
    if afresh && symbols.iter().all(|symbol| is_done(symbol.as_str())) {
        app().update_prefs(|prefs| prefs.service.done.clear());
    }
    for (done, symbol) in symbols.iter().enumerate() {
        progress().update(|progress| (progress.done, progress.total) = (done, symbols.len()));
        if !is_done(symbol.as_str()) {
            finish(symbol.as_str(), update(key, symbol).await)?;
        }
    }
    progress().update(|progress| progress.done = symbols.len());
    // Last, because the closes show which currencies are in use.
    let wanted = app().read_loaded(|view| view.wanted_prices()).await;
    let codes: Vec<_> = wanted.currencies.iter().map(ToString::to_string).collect();
    let name = format!("Rates of {}", codes.join(", "));
    if !wanted.currencies.is_empty() && !is_done(&name) {
        finish(&name, rates(&wanted).await)?;
    }
    Ok(())
}

/// Extends the symbol's series. If the overlap disagrees, as it does after a dividend or a split,
/// the whole history is fetched again as a new one.
async fn update(key: &str, symbol: &Symbol) -> Result<(), Trouble> {
    let (overlap, start) = app()
        .read_loaded(|view| (view.update_from(symbol, TWELVE_DATA), view.wanted_prices().from))
        .await;
    let (mut listing, mut closes) = ask(key, symbol, overlap.unwrap_or(start)).await?;
    if overlap.is_some()
        && app().read_loaded(|view| view.fit(&listing, &closes)).await == Fit::Apart
    {
        (listing, closes) = ask(key, symbol, start).await?;
    }
    Ok(app().write(&|act| act.add_prices(&listing, &closes)).await?)
}

async fn ask(key: &str, symbol: &Symbol, from: NaiveDate) -> Result<(Listing, Closes), Trouble> {
    let from = from.to_string();
    let query = [
        ("symbol", symbol.as_str()),
        ("interval", "1day"),
        ("start_date", &from),
        ("outputsize", MOST_BARS),
        ("adjust", "all"),
        ("apikey", key),
    ];
    let mut refused_once = false;
    loop {
        take_turn(refused_once).await?;
        let (status, reply) = network::get(CLOSES, &query).await?;
        match service::closes(symbol, status, &reply, Utc::now().date_naive()) {
            // The key may be in use elsewhere too. A second refusal is the day's limit.
            Err(Refused::Limit) if !refused_once => refused_once = true,
            outcome => return Ok(outcome?),
        }
    }
}

/// Waits until one more request is within the limits, and counts it.
async fn take_turn(after_refusal: bool) -> Result<(), Trouble> {
    loop {
        let now = Utc::now().timestamp_millis();
        let within = |span| {
            app().prefs.with_untracked(|prefs| {
                prefs.service.requests.iter().filter(|at| (0..span).contains(&(now - **at))).count()
            })
        };
        if untrack(key).is_none() || progress().with_untracked(|progress| progress.stopping) {
            return Err(Trouble::Stopped);
        }
        if within(DAY_MS) >= PER_DAY {
            return Err(Refused::Limit.into());
        }
        let waiting = within(MINUTE_MS) >= if after_refusal { 1 } else { PER_MINUTE };
        progress()
            .maybe_update(|progress| std::mem::replace(&mut progress.waiting, waiting) != waiting);
        if !waiting {
            app().update_prefs(|prefs| {
                prefs.service.requests.retain(|at| (0..DAY_MS).contains(&(now - at)));
                prefs.service.requests.push(now);
            });
            return Ok(());
        }
        network::pause(Duration::from_millis(500)).await;
    }
}

async fn rates(wanted: &Wanted) -> Result<(), Trouble> {
    let euro: Currency = "EUR".parse().map_err(WriteError::from)?;
    let quotes: Vec<_> =
        wanted.currencies.iter().filter(|code| **code != euro).map(ToString::to_string).collect();
    let (from, to) = (
        app().read_loaded(|view| view.rates_from(wanted)).await.to_string(),
        clock::today().to_string(),
    );
    let query = [
        ("base", "EUR"),
        ("quotes", &quotes.join(",")),
        ("from", &from),
        ("to", &to),
        ("providers", "ECB"),
    ];
    let (status, reply) = network::get(RATES, &query).await?;
    let quotes = service::rates(euro, status, &reply)?;
    Ok(app().write(&|act| act.add_rates(euro, FRANKFURTER, &quotes)).await?)
}
