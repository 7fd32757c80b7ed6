//! The benchmark and freshness.

use std::collections::BTreeMap;

use leptos::prelude::*;
use priors_core::{Digest, Refusal, Symbol, Thing, settings::Settings, thesis::Thesis};

use crate::{
    app::app,
    features::portfolio::snapshot_form::CURRENCIES,
    ui::{
        dialog,
        form::{Field, Form, Number, Text, field, fields, pair},
        layout::details,
        toast::Saved,
    },
};

/// What may stand between a ticker ending and its benchmark.
const SEPARATORS: [char; 3] = [' ', '=', ':'];

fields! {
    struct SettingsFields {
        benchmark: Text,
        currency: Text,
        price_days: Number,
        snapshot_days: Number,
        fund_days: Number,
        metric_days: Number,
        evidence_days: Number,
        method_days: Number,
        outcome_days: Number,
        exchange_benchmarks: Text,
        thesis_benchmarks: BTreeMap<Digest, Text>,
        account_types: BTreeMap<String, Text>,
    }
}

impl SettingsFields {
    fn of(settings: &Settings) -> Self {
        let exchange_lines: Vec<_> = settings
            .exchange_benchmarks
            .iter()
            .map(|(suffix, benchmark)| format!("{suffix} {benchmark}"))
            .collect();
        Self {
            benchmark: Text::of(&settings.benchmark),
            currency: Text::maybe(settings.currency),
            price_days: Number::of(settings.price_days),
            snapshot_days: Number::of(settings.snapshot_days),
            fund_days: Number::of(settings.fund_days),
            metric_days: Number::of(settings.metric_days),
            evidence_days: Number::of(settings.evidence_days),
            method_days: Number::of(settings.method_days),
            outcome_days: Number::of(settings.outcome_days),
            exchange_benchmarks: Text::of(exchange_lines.join("\n")),
            thesis_benchmarks: settings
                .thesis_benchmarks
                .iter()
                .map(|(thesis, benchmark)| (*thesis, Text::of(benchmark)))
                .collect(),
            account_types: settings
                .account_types
                .iter()
                .map(|(account, kind)| (account.clone(), Text::of(kind)))
                .collect(),
        }
    }

    /// Keeps only the entries of these `theses` and `accounts`. Retention has a form of its own.
    fn read(
        &self,
        theses: &[Thing<Thesis>],
        accounts: &[String],
        retention_days: BTreeMap<String, u16>,
    ) -> Result<Settings, Refusal> {
        let days = |typed: &Number| typed.whole().ok_or(Refusal::Missing("a whole number of days"));
        let thesis_benchmark = |thesis: &Thing<Thesis>| {
            let benchmark = self.thesis_benchmarks.get(&thesis.id())?.parse().ok()?;
            Some((thesis.id(), benchmark))
        };
        let account_type = |account: &String| {
            let kind = self.account_types.get(account)?.optional()?;
            Some((account.clone(), kind))
        };
        Ok(Settings {
            benchmark: self.benchmark.parse()?,
            currency: self.currency.parse_optional()?,
            exchange_benchmarks: self
                .exchange_benchmarks
                .lines()
                .iter()
                .map(|line| exchange_benchmark(line))
                .collect::<Result<_, _>>()?,
            thesis_benchmarks: theses.iter().filter_map(thesis_benchmark).collect(),
            outcome_days: self
                .outcome_days
                .whole()
                .ok_or(Refusal::Missing("a whole number of trading days"))?,
            price_days: days(&self.price_days)?,
            snapshot_days: days(&self.snapshot_days)?,
            fund_days: days(&self.fund_days)?,
            metric_days: days(&self.metric_days)?,
            evidence_days: days(&self.evidence_days)?,
            method_days: days(&self.method_days)?,
            account_types: accounts.iter().filter_map(account_type).collect(),
            retention_days,
        })
    }
}

fn exchange_benchmark(line: &str) -> Result<(String, Symbol), Refusal> {
    let (suffix, benchmark) = line.split_once(SEPARATORS).ok_or(Refusal::Missing(
        "a ticker ending and a benchmark on each line, such as HK 2800.HK",
    ))?;
    let suffix = suffix.trim_start_matches('.').to_uppercase();
    let benchmark = benchmark.trim_start_matches(SEPARATORS).parse()?;
    Ok((suffix, benchmark))
}

pub fn open(settings: Settings) {
    dialog::open("Benchmark, currency and freshness", move || settings_form(&settings));
}

fn settings_form(settings: &Settings) -> AnyView {
    let theses = app().read(|view| view.theses());
    let accounts: Vec<_> = app().read(|view| {
        view.portfolio().accounts.iter().map(|account| account.name.clone()).collect()
    });
    let form = Form::without_draft(SettingsFields::of(settings));
    let controls = (
        benchmark_and_currency(form),
        freshness(form),
        judging(form, &theses),
        account_types(form, &accounts),
    );
    form.show("Save", controls, move |act, typed| {
        let retention_days = act.view().settings().retention_days;
        act.change_settings(&typed.read(&theses, &accounts, retention_days)?)?;
        Ok(Saved::new("Settings saved."))
    })
}

fn benchmark_and_currency(form: Form<SettingsFields>) -> AnyView {
    let symbols = app().read(|view| view.known_symbols());
    pair((
        field!(form.benchmark).line("Benchmark").suggest(symbols).view(),
        field!(form.currency)
            .line("Portfolio currency")
            .suggest(CURRENCIES)
            .hint("If empty, the first account's.")
            .view(),
    ))
}

fn freshness(form: Form<SettingsFields>) -> AnyView {
    let days = |field: Field<Number>, label: &str| field.number(label).range(0, 3650).view();
    view! {
        <fieldset>
            <legend>"Days until out of date"</legend>
            <div class="pair tight">
                {days(field!(form.price_days), "Prices")}
                {days(field!(form.snapshot_days), "Snapshots")}
                {days(field!(form.fund_days), "Fund holdings")}
                {days(field!(form.metric_days), "Metrics")}
                {days(field!(form.evidence_days), "Evidence")}
                {days(field!(form.method_days), "Methods")}
            </div>
        </fieldset>
    }
    .into_any()
}

fn judging(form: Form<SettingsFields>, theses: &[Thing<Thesis>]) -> AnyView {
    let outcome_days = field!(form.outcome_days)
        .number("First measured after")
        .range(1, 2520)
        .hint("Trading days.")
        .view();
    let by_exchange = field!(form.exchange_benchmarks)
        .area("Benchmark by exchange", 2)
        .placeholder("HK 2800.HK")
        .hint("One a line: the ending of its tickers, then the benchmark.")
        .view();
    let benchmark_for = |thesis: &Thing<Thesis>| {
        let label = format!("Benchmark for “{}”", thesis.title);
        field!(form.thesis_benchmarks).entry(thesis.id()).line(&label).view()
    };
    let by_thesis =
        theses.iter().filter(|thesis| thesis.is_active()).map(benchmark_for).collect_view();
    details(
        "How decisions are judged",
        view! { <div class="form">{pair(outcome_days)}{by_exchange}{pair(by_thesis)}</div> },
    )
}

fn account_types(form: Form<SettingsFields>, accounts: &[String]) -> Option<AnyView> {
    if accounts.is_empty() {
        return None;
    }
    let type_of = |account: &String| {
        field!(form.account_types)
            .entry(account.clone())
            .line(account)
            .suggest(["taxable", "tax-deferred", "tax-free"])
            .view()
    };
    let controls = accounts.iter().map(type_of).collect_view();
    Some(details("Account types, for an agent to know", pair(controls)))
}
