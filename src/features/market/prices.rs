//! Prices: a symbol's history, the offer to fetch what is missing, and how that is going.

use leptos::prelude::*;
use priors_core::{Symbol, View, figure::Caveat, prices::Closes, timeline::Filter};

use crate::{
    app::{app, route::Route},
    browser,
    features::{
        later::Action,
        market::{chart, fetch},
        settings::settings_form,
    },
    ui::{button, format, fresh, layout::*, period, quiet_button, write_button, writing},
};

const MOST_EVENTS: usize = 200;
const MOST_THESES: usize = 3;

/// The ways to supply whatever file or rate these caveats say is missing.
pub fn supply(caveats: &[Caveat]) -> Option<AnyView> {
    let fetchable =
        caveats.iter().any(|caveat| matches!(caveat, Caveat::NoPrices(..) | Caveat::NoRate(..)));
    let importable = fetchable
        || caveats.iter().any(|caveat| {
            matches!(caveat, Caveat::NoHoldings(_) | Caveat::OldHoldings(..) | Caveat::Stale(_))
        });
    importable.then(|| {
        writing(
            (link(Route::Import.href(), "Import a file"), fetchable.then(fetch_button)).into_any(),
        )
    })
}

fn fetch_button() -> Option<AnyView> {
    (!browser::is_demo()).then(|| quiet_button("Fetch prices", Action::FetchPrices.handler()))
}

/// The row of Settings that turns fetching on and off.
pub fn service() -> Option<AnyView> {
    let off = || app().update_prefs(|prefs| prefs.service.key = None);
    (!browser::is_demo()).then(|| match fetch::key() {
        Some(_) => row(
            "Prices are fetched when you open the app",
            "Your symbols go to Twelve Data, and your currencies to Frankfurter.",
            (write_button("Fetch now", fetch::fetch_now), button("Turn off", off)),
        ),
        None => row(
            "Prices come only from files",
            "Nothing leaves this device.",
            write_button("Turn on fetching", settings_form::offer_fetching),
        ),
    })
}

pub fn progress() -> AnyView {
    let status = fresh(|| {
        let progress = fetch::progress().get();
        let tally = format!("{} of {} symbols", progress.done, progress.total);
        let stop = button("Stop", || fetch::progress().update(|progress| progress.stopping = true));
        let state = match progress {
            fetch::Progress { running: true, waiting, .. } => {
                let why =
                    if waiting { ", waiting for the service's limit of 8 a minute" } else { "" };
                Some(notice(
                    Tone::Accent,
                    view! {
                        "Fetching prices: "
                        {tally}
                        {why}
                        <progress
                            aria-label="Fetching prices"
                            max=progress.total
                            value=progress.done
                        ></progress>
                    },
                    stop,
                ))
            }
            _ => (progress.total > 0).then(|| aside(format!("Prices were checked for {tally}."))),
        };
        (
            state,
            progress
                .problems
                .iter()
                .map(|problem| notice(Tone::Caution, problem.clone(), ()))
                .collect_view(),
        )
            .into_any()
    });
    view! { <div role="status">{status}</div> }.into_any()
}

/// A symbol's newest series, with the journal's events on it.
pub fn history(view: &View, symbol: &Symbol) -> AnyView {
    let all = view.series(symbol);
    let Some(series) = all.first() else {
        let missing = supply(&[Caveat::NoPrices(symbol.clone(), view.today(), view.today())]);
        return section(
            "Price",
            view! {
                {aside("There are no prices for it yet.")}
                <div class="links small">{missing}</div>
                {progress()}
            },
        );
    };
    let theses =
        view.theses().into_iter().filter(|thesis| view.names_in(thesis, symbol)).take(MOST_THESES);
    let filters = theses
        .map(|thesis| Filter { thesis: Some(thesis.id()), ..Filter::default() })
        .chain([Filter::mentioning(symbol)]);
    let events = filters
        .flat_map(|filter| view.timeline(&filter, MOST_EVENTS).items)
        .filter(|event| event.is_about_reasons(view, symbol));
    let events: std::collections::BTreeMap<_, _> = events
        .map(|event| ((event.entry.seen, event.entry.digest()), event.entry.record))
        .collect();
    let events = events.into_iter().map(|((seen, _), record)| {
        (
            seen.date_naive(),
            format!("{}: {}", priors_core::kind_label(record.kind()), record.headline()),
        )
    });

    let (since, period) = period::choose(view, Some(series.from));
    let closes = view.closes_from(series, since).map(|closes| {
        Closes(
            closes.0.range(since.min(series.until)..).map(|(day, close)| (*day, *close)).collect(),
        )
    });
    let chart = closes.value().map_or_else(
        || Some(aside(closes.reasons().join(" "))),
        |closes| chart::price(closes, events.collect()),
    );
    let stale = (view.moment().days_since(series.until) > view.settings().price_days.into())
        .then(|| tag(Tone::Caution, "Out of date"));
    let listing = &series.listing;
    let others = (all.len() > 1).then(|| {
        format!(
            " {} kept apart, for not agreeing with this one.",
            format::count(all.len() - 1, "other series is", "other series are")
        )
    });
    let about = format!(
        "Closes in {} from {}, {}, to {}.",
        listing.currency,
        listing.source,
        listing.adjustment.label(),
        format::date(series.until)
    );
    section_with(
        "Price",
        period,
        card(padded(view! {
            <p class="soft small">{stale}{about}{others}" Rings mark what you wrote."</p>
            {chart}
        })),
    )
}
