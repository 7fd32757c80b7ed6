//! Return over many snapshots, beside the benchmark.

use leptos::prelude::*;
use priors_core::{
    View,
    performance::{Break, Performance, Stretch},
    portfolio::Account,
    sheet,
};

use crate::{
    app::{app, route::Route},
    features::{
        keeping::export,
        market::prices,
        portfolio::{self, chart},
        settings::settings_form,
    },
    ui::{figure::headline, form, format, layout::*, live, period, quiet_button, writing},
};

const ALL: &str = "*";

pub fn page() -> AnyView {
    live(|view| {
        let (accounts, top) =
            (&view.portfolio().accounts, portfolio::top(view, &Route::Performance));
        let Some(longest) = accounts.iter().rev().max_by_key(|account| account.dates().count())
        else {
            return (top, portfolio::no_snapshot()).into_any();
        };
        let wanted =
            app().location.with(|location| location.get::<String>("account")).unwrap_or_default();
        let one = accounts.iter().find(|account| account.name == wanted).unwrap_or(longest);
        let (chosen, name) = if wanted == ALL {
            (&accounts[..], ALL)
        } else {
            (std::slice::from_ref(one), one.name.as_str())
        };
        let names = accounts
            .iter()
            .map(|account| (account.name.clone(), account.name.clone()))
            .chain([(ALL.into(), "All accounts together".into())]);
        let (since, period) = period::choose(view, one.dates().next().map(|(date, _)| date));
        let choice = (accounts.len() > 1 || period.is_some()).then(|| {
            form::pair((
                (accounts.len() > 1).then(|| picker("Account", "account", name, names)),
                period,
            ))
        });
        let performance = view.performance(chosen, (since, chrono::NaiveDate::MAX));
        if performance.values.len() < 2 {
            let why = if chosen.len() > 1 {
                "Accounts combine on the days on which all of them have a snapshot, and that takes \
                 two such days."
            } else {
                "A return takes two snapshots of one account."
            };
            return (
                top,
                choice,
                empty(why, writing(main_link(Route::Import.href(), "Import a file"))),
            )
                .into_any();
        }
        let stretches = performance
            .stretches
            .iter()
            .rev()
            .map(|one| stretch(view, one, &performance))
            .collect_view();
        let breaks = listing(
            "Periods with no return",
            performance.breaks.iter().rev().map(|gap| gap_row(gap, chosen)),
        );
        let value = card(padded(chart::value(&performance)));
        let covered: Vec<_> =
            chosen.iter().flat_map(|account| view.coverage(&account.name)).rev().collect();
        let period = |period: &priors_core::Thing<priors_core::flow::Coverage>| {
            row(
                link(
                    Route::Record(period.digest()).href(),
                    format!("{} to {}", format::date(period.from), format::date(period.until)),
                ),
                period.account.clone(),
                (),
            )
        };
        let covered = (!covered.is_empty()).then(|| {
            details(
                "When deposits and withdrawals are known",
                windowed(covered, 10, move |shown| card(shown.iter().map(period).collect_view())),
            )
        });
        let csv =
            export::csv_button("performance".into(), move || sheet::performance(&performance));
        (
            top,
            choice,
            prices::progress(),
            stretches,
            breaks,
            section_with("Value against net deposits", csv, value),
            covered,
        )
            .into_any()
    })
}

fn stretch(view: &View, stretch: &Stretch, performance: &Performance) -> AnyView {
    let (index, settings) = (&performance.benchmark, view.settings());
    let change = writing(quiet_button("Change the benchmark", move || {
        settings_form::open(settings.clone())
    }));
    let yearly = |rate| format!("{} a year", format::signed_percent(rate));
    let yours = view! {
        <div class="figures">
            {headline(
                "Time-weighted return",
                stretch.time_weighted.clone(),
                format::signed_percent,
                (),
            )} {headline("Money-weighted return", stretch.money_weighted.clone(), yearly, ())}
            {headline(
                "Gain",
                stretch.gain.clone(),
                format::signed_money,
                aside(format!("It ended at {}.", format::money(stretch.end_value))),
            )}
        </div>
    };
    let known = stretch.benchmark.value().is_some();
    let theirs = view! {
        <div class="figures">
            {headline(
                &format!("{index} over the same days"),
                stretch.benchmark.clone(),
                format::signed_percent,
                (prices::supply(stretch.benchmark.caveats()), change),
            )}
            {known
                .then(|| headline(
                    &format!("{index}, money-weighted"),
                    stretch.benchmark_money_weighted.clone(),
                    yearly,
                    (),
                ))}
            {known
                .then(|| headline(
                    &format!("Had I bought {index}"),
                    stretch.had_i_bought.clone(),
                    format::money,
                    (),
                ))}
        </div>
    };
    let points = stretch.points.clone();
    let periods = move || {
        windowed(points.clone(), WINDOW, |points| {
            let cells = |(at, point): (usize, &priors_core::performance::Point)| {
                let rates = [Some(point.rate), point.so_far].map(|rate| {
                    rate.filter(|_| at > 0).map(format::signed_percent).unwrap_or_default()
                });
                [
                    format::full_date(point.date),
                    format::money(point.value),
                    format::money(point.paid_in),
                ]
                .into_iter()
                .chain(rates)
                .map(IntoAny::into_any)
                .collect()
            };
            table(
                "Periods",
                &["Date", "Value", "Start plus net deposits", "Period", "Chained"],
                points.iter().enumerate().map(cells),
            )
        })
    };
    let method = "The time-weighted return compounds each period's, so deposits do not move it. \
                  The money-weighted return (XIRR) is the yearly rate that turns the starting \
                  value and each deposit into the ending value. “Had I bought” puts the same \
                  money into the benchmark on the same days.";
    let title = format!(
        "{} to {}, {}",
        format::date(stretch.from),
        format::date(stretch.to),
        format::days((stretch.to - stretch.from).num_days())
    );
    section(
        title,
        card((
            yours,
            theirs,
            padded((
                chart::returns(stretch, index.as_str()),
                long_details("Show the arithmetic", move || (periods(), aside(method)).into_any()),
            )),
        )),
    )
}

fn gap_row(gap: &Break, accounts: &[Account]) -> AnyView {
    let open = |account: &Account| {
        let on = |date| account.dates().rfind(|(own, _)| *own == date).map(|(_, id)| id);
        let href = Route::Portfolio
            .here()
            .with("account", &account.name)
            .with("from", on(gap.from)?)
            .with("to", on(gap.to)?)
            .href();
        Some(link(
            href,
            if accounts.len() > 1 { account.name.clone() } else { "Supply what is missing".into() },
        ))
    };
    let why: Vec<_> = gap.reasons.iter().map(ToString::to_string).collect();
    row(
        format!("{} to {}", format::date(gap.from), format::date(gap.to)),
        why.join(" "),
        accounts.iter().map(open).collect_view(),
    )
}
