//! The offer to fetch the prices that are missing, and how that is going.

use leptos::prelude::*;
use priors_core::figure::Caveat;

use crate::{
    app::{app, route::Route},
    browser,
    features::{
        later::Action,
        market::{
            fetch::{self, Progress},
            fetching_form,
        },
    },
    ui::{
        button, format, fresh,
        layout::{Tone, aside, link, notice, row},
        quiet_button, write_button, writing,
    },
};

fn wants_closes(caveat: &Caveat) -> bool {
    matches!(
        caveat,
        Caveat::NoPrices(..)
            | Caveat::DividendAdjusted(_)
            | Caveat::NotDaily(_)
            | Caveat::Unjoined(..)
            | Caveat::UnexplainedJump(..)
    )
}

/// Whether closes or exchange rates would answer it.
pub fn wants_prices(caveat: &Caveat) -> bool {
    wants_closes(caveat) || matches!(caveat, Caveat::NoRate(..))
}

/// The ways to supply whatever file or rate these caveats say is missing.
pub fn supply(caveats: &[Caveat]) -> Option<AnyView> {
    let lacks_closes = caveats.iter().any(wants_closes);
    let lacks_prices = caveats.iter().any(wants_prices);
    let lacks_file = caveats.iter().any(|caveat| {
        matches!(caveat, Caveat::NoHoldings(_) | Caveat::OldHoldings(..) | Caveat::Stale(_))
    });
    if !lacks_prices && !lacks_file {
        return None;
    }
    let import = link(Route::Import.href(), "Import a file");
    let fetch = (lacks_prices && !browser::is_demo()).then(|| {
        if lacks_closes || untrack(fetch::key).is_some() {
            quiet_button("Fetch prices", Action::FetchPrices.handler())
        } else {
            quiet_button("Fetch rates", Action::FetchRates.handler())
        }
    });
    let by_hand =
        lacks_prices.then(|| quiet_button("Paste or type", Action::MissingPrices.handler()));
    Some(writing((import, fetch, by_hand).into_any()))
}

/// The row of Settings that turns fetching on and off.
pub fn service() -> Option<AnyView> {
    if browser::is_demo() {
        return None;
    }
    let turn_off = || app().update_prefs(|prefs| prefs.service.key = None);
    Some(match fetch::key() {
        Some(_) => row(
            "Prices are fetched when you open the app",
            "Your symbols go to Twelve Data, and your currencies to Frankfurter.",
            (
                write_button("Fetch now", fetch::fetch_now),
                write_button("Change the key", fetching_form::open),
                button("Turn off", turn_off),
            ),
        ),
        None => row(
            "Prices come only from files",
            "Nothing leaves this device unless you ask for it.",
            write_button("Turn on fetching", fetching_form::open),
        ),
    })
}

pub fn progress() -> AnyView {
    let status = fresh(|| {
        let progress = fetch::progress().get();
        let problems = progress
            .problems
            .iter()
            .map(|problem| notice(Tone::Caution, format::message(problem), ()));
        (how_far(&progress), problems.collect_view()).into_any()
    });
    view! { <div role="status">{status}</div> }.into_any()
}

fn how_far(progress: &Progress) -> Option<AnyView> {
    let Progress { tried, checked, total, .. } = *progress;
    if !progress.is_running {
        let tally = format!("Prices were checked for {checked} of {total} symbols.");
        return (checked > 0).then(|| aside(tally));
    }
    if tried == total {
        return Some(aside("Fetching…"));
    }
    let tally = format!("{tried} of {total} symbols");
    let waiting =
        if progress.is_waiting { ", waiting for the service's limit of 8 a minute" } else { "" };
    let text = view! {
        "Fetching prices: "
        {tally}
        {waiting}
        <progress aria-label="Fetching prices" max=total value=tried></progress>
    };
    Some(notice(Tone::Accent, text, button("Stop", fetch::stop)))
}
