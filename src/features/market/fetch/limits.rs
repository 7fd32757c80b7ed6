//! Keeping to the limits of Twelve Data's free plan, across tabs and reloads.

use std::{mem, time::Duration};

use chrono::Utc;
use leptos::prelude::*;
use priors_import::service::Refused;

use super::{FetchError, key, progress};
use crate::{app::app, browser::network};

pub(super) const PER_MINUTE: usize = 8;
const PER_DAY: usize = 800;
const MINUTE_MS: i64 = 61_000;
const DAY_MS: i64 = 86_400_000;

/// Waits until one more request is within the limits, and counts it.
pub(super) async fn wait_for_turn(per_minute: usize) -> Result<(), FetchError> {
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
