//! The benchmark and freshness, and turning price fetching on.

use leptos::prelude::*;
use priors_core::{Refusal, Symbol, Thing, settings::Settings, thesis::Thesis};

use crate::{
    app::app,
    features::{market::fetch, portfolio::snapshot_form::CURRENCIES},
    ui::{
        dialog,
        forms::{Form, Values, pair},
        layout::{aside, details},
        toast::Saved,
    },
};

pub fn open(settings: Settings) {
    dialog::open("Benchmark, currency and freshness", move || {
        let days = [
            ("Prices", settings.price_days),
            ("Snapshots", settings.snapshot_days),
            ("Fund holdings", settings.fund_days),
            ("Metrics", settings.metric_days),
            ("Evidence", settings.evidence_days),
            ("Methods", settings.method_days),
        ];
        let by_exchange: Vec<_> = settings
            .exchange_benchmarks
            .iter()
            .map(|(suffix, index)| format!("{suffix} {index}"))
            .collect();
        let start = Values::default()
            .with("benchmark", &settings.benchmark)
            .maybe("currency", settings.currency)
            .with("outcome_days", settings.outcome_days)
            .with("exchanges", by_exchange.join("\n"));
        let start = settings
            .thesis_benchmarks
            .iter()
            .fold(start, |values, (id, index)| values.with(&id.to_string(), index));
        let theses = app().read(|view| view.theses());
        let accounts: Vec<_> = app().read(|view| {
            view.portfolio().accounts.iter().map(|account| account.name.clone()).collect()
        });
        let start = settings
            .account_types
            .iter()
            .fold(start, |values, (name, kind)| values.with(&format!("type:{name}"), kind));
        let form =
            Form::passing(days.iter().fold(start, |values, (name, days)| values.with(name, days)));
        let kinds = accounts
            .iter()
            .map(|name| {
                form.line(&format!("type:{name}"), name)
                    .suggest(["taxable", "tax-deferred", "tax-free"])
                    .view()
            })
            .collect_view();
        let kinds = (!accounts.is_empty())
            .then(|| details("Account types, for an agent to know", pair(kinds)));
        let fields = view! {
            {pair((
                form
                    .line("benchmark", "Benchmark")
                    .suggest(app().read(|view| view.known_symbols()))
                    .view(),
                form
                    .line("currency", "Portfolio currency")
                    .suggest(CURRENCIES)
                    .hint("If empty, the first account's.")
                    .view(),
            ))}
            <fieldset>
                <legend>"Days until out of date"</legend>
                <div class="pair tight">
                    {days.map(|(name, _)| form.number(name, name).range(0, 3650).view())}
                </div>
            </fieldset>
            {details(
                "How decisions are judged",
                view! { <div class="form">{judging(form, &theses)}</div> },
            )}
            {kinds}
        };
        form.show("Save", fields, move |act, values| {
            let [price_days, snapshot_days, fund_days, metric_days, evidence_days, method_days] =
                days.map(|(name, _)| values.required(name, "a whole number of days"));
            let settings = Settings {
                benchmark: values.text("benchmark").parse()?,
                currency: values.checked("currency")?,
                exchange_benchmarks: values
                    .lines("exchanges")
                    .iter()
                    .map(|line| exchange(line))
                    .collect::<Result<_, _>>()?,
                thesis_benchmarks: theses
                    .iter()
                    .filter_map(|thesis| {
                        Some((thesis.id(), values.parsed(&thesis.id().to_string())?))
                    })
                    .collect(),
                outcome_days: values.required("outcome_days", "a whole number of trading days")?,
                price_days: price_days?,
                snapshot_days: snapshot_days?,
                fund_days: fund_days?,
                metric_days: metric_days?,
                retention_days: act.view().settings().retention_days,
                evidence_days: evidence_days?,
                method_days: method_days?,
                account_types: accounts
                    .iter()
                    .filter_map(|name| {
                        Some((name.clone(), values.optional(&format!("type:{name}"))?))
                    })
                    .collect(),
            };
            act.change_settings(&settings).map(|_| Saved::new("Settings saved."))
        })
    });
}

fn judging(form: Form, theses: &[Thing<Thesis>]) -> AnyView {
    let own = theses.iter().filter(|thesis| thesis.is_active()).map(|thesis| {
        form.line(&thesis.id().to_string(), &format!("Benchmark for “{}”", thesis.title)).view()
    });
    (
        pair(
            form.number("outcome_days", "First measured after")
                .range(1, 2520)
                .hint("Trading days.")
                .view(),
        ),
        form.area("exchanges", "Benchmark by exchange", 2)
            .placeholder("HK 2800.HK")
            .hint("One a line: the ending of its tickers, then the benchmark.")
            .view(),
        pair(own.collect_view()),
    )
        .into_any()
}

fn exchange(line: &str) -> Result<(String, Symbol), Refusal> {
    let (suffix, index) = line.split_once([' ', '=', ':']).ok_or(Refusal::Missing(
        "a ticker ending and a benchmark on each line, such as HK 2800.HK",
    ))?;
    Ok((
        suffix.trim_start_matches('.').to_uppercase(),
        index.trim_start_matches([' ', '=', ':']).parse()?,
    ))
}

pub fn offer_fetching() {
    dialog::open("Fetch prices automatically", || {
        let form = Form::passing(Values::default());
        let fields = view! {
            <p>
                "Priors can fetch daily closes for your watchlist and benchmark whenever you open it."
            </p>
            <p>
                <b>"Your symbols will leave this device."</b>
                " They go to Twelve Data with your key, and your currencies go to Frankfurter. Quantities, amounts and your writing never do."
            </p>
            {form
                .line("key", "Your Twelve Data key")
                .hint("A free one from twelvedata.com covers US markets.")
                .view()}
            {aside("The key stays in this browser, and is never in a backup or a shared file.")}
        };
        form.show("Turn on and fetch", fields, |_, values| {
            let key = values.optional("key").ok_or(Refusal::Missing("your key"))?;
            Ok(Saved::settled("Fetching is on.").then_run(move || {
                app().update_prefs(|prefs| prefs.service.key = Some(key.clone()));
                fetch::fetch_now();
            }))
        })
    });
}
