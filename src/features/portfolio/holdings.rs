//! Snapshots, what changed between two of them, and why each symbol is watched.

use leptos::prelude::*;
use priors_core::{
    Digest, Thing, View, portfolio::Account, sheet, snapshot::Snapshot, watchlist::Watched,
};

use crate::{
    app::{app, route::Route},
    features::{
        keeping::export,
        market::{prices, symbol_page},
        portfolio::{self, comparison, snapshot},
    },
    ui::{byline, figure, format, layout::*, live, period, text},
};

pub fn page() -> AnyView {
    live(|view| {
        let (portfolio, location, top) =
            (view.portfolio(), app().location.get(), portfolio::top(view, &Route::Portfolio));
        let wanted = location.get::<String>("account");
        let account = portfolio
            .accounts
            .iter()
            .find(|account| Some(&account.name) == wanted.as_ref())
            .or(portfolio.accounts.first());
        let Some(account) = account else {
            return (top, portfolio::no_snapshot(), watched("Watchlist", view.watchlist()))
                .into_any();
        };

        let (old, new) = account.pair(location.get::<Digest>("from"), location.get("to"));
        let (old, new) = (old.as_ref(), &new);
        let (unexplained, explained) =
            view.watchlist().into_iter().partition(Watched::lacks_thesis);
        let saved = new.clone();
        let holdings = section_with(
            format!("Held on {}", format::date(new.date)),
            (
                export::csv_button(new.entry().record.headline(), move || sheet::snapshot(&saved)),
                link(Route::Record(new.digest()).href(), "Correct or withdraw"),
            ),
            (
                view! {
                    <p class="soft small">
                        {byline::of_history(view, &new.history)} " "
                        {byline::dating(view, &new.history)}
                    </p>
                },
                snapshot::holdings(view, new),
            ),
        );
        let side = (
            accounts(view, account),
            watched("Holdings with no thesis", unexplained),
            watched("Rest of the watchlist", explained),
        );
        (top, columns((changes(view, account, old, new), holdings), side)).into_any()
    })
}

fn accounts(view: &View, shown: &Account) -> AnyView {
    let rows = view.portfolio().accounts.iter().map(|account| {
        let latest = account.latest();
        let href = Route::Portfolio.here().with("account", &account.name).href();
        let name = view! {
            <a href=href dir="auto" aria-current=(account.name == shown.name).then_some("true")>
                {account.name.clone()}
            </a>
        };
        let total = view
            .valuation(latest)
            .total
            .value()
            .map_or("No total".into(), |total| format::money(*total));
        let stale = account.out_of_date.then(|| tag(Tone::Caution, "Out of date"));
        row(
            name,
            (
                format!("{total} on {} ", format::date(latest.date)),
                stale,
                byline::voice(view, latest.entry()),
            ),
            (),
        )
    });
    let total = view.whole().map(|whole| {
        figure::headline(
            "Whole portfolio",
            whole.total.clone(),
            format::money,
            prices::supply(whole.total.caveats()),
        )
    });
    section("Accounts", card((total, rows.collect_view())))
}

fn changes(
    view: &View,
    account: &Account,
    old: Option<&Thing<Snapshot>>,
    new: &Thing<Snapshot>,
) -> AnyView {
    let twice: Vec<_> = account
        .dates()
        .zip(account.dates().skip(1))
        .filter(|(one, next)| one.0 == next.0)
        .map(|(one, _)| one.0)
        .collect();
    let (since, period) = period::choose(view, account.dates().next().map(|(date, _)| date));
    let pick = |label, key, chosen: Option<&Thing<Snapshot>>| {
        let option = |(date, id): (chrono::NaiveDate, Digest)| {
            // Only two of one day need their cutoffs to be told apart.
            let cutoff = twice
                .contains(&date)
                .then(|| view.thing::<Snapshot>(id)?.cutoff.as_ref().map(|at| format!(", {at}")))
                .flatten();
            (id.to_string(), format::full_date(date) + &cutoff.unwrap_or_default())
        };
        let nothing = chosen.is_none().then(|| (String::new(), "Nothing earlier".into()));
        let offered = account
            .dates()
            .rev()
            .filter(|(date, _)| *date >= since || chosen.is_some_and(|own| own.date == *date));
        let chosen = chosen.map(|snapshot| snapshot.id().to_string()).unwrap_or_default();
        picker(label, key, &chosen, nothing.into_iter().chain(offered.map(option)))
    };
    let pickers = account.previous().is_some().then(|| {
        view! {
            <div class="pair tight">
                {pick("From", "from", old)}{pick("To", "to", Some(new))}{period}
            </div>
        }
    });
    let Some(old) = old else {
        return section(
            "What changed",
            (
                pickers,
                aside("There is no earlier snapshot of this account, so no change can be shown."),
            ),
        );
    };
    let compared = view.compare(old, new);
    let figures = view! { <div class="figures">{comparison::figures(&compared, old, new)}</div> };
    let voices = [old, new].map(|snapshot| byline::voice(view, snapshot.entry()));
    let period = view! {
        <p>
            <b dir="auto">{account.name.clone()}</b>
            ": "
            {comparison::period(&compared)}
            " "
            {voices}
        </p>
    };
    let content = (
        card((view! { <div class="form">{period}{pickers}</div> }, figures)),
        comparison::positions(&compared),
    );
    section_with(
        "What changed",
        export::csv_button(format!("changes {} {}", old.date, new.date), move || {
            sheet::comparison(&compared)
        }),
        content,
    )
}

fn watched(title: &'static str, symbols: Vec<Watched>) -> Option<AnyView> {
    let rows = |symbols: &[Watched]| card(symbols.iter().map(reasons).collect_view());
    (!symbols.is_empty()).then(|| section(title, windowed(symbols, 6, rows)))
}

fn reasons(watched: &Watched) -> AnyView {
    let held = watched
        .stake
        .as_ref()
        .map_or("not held".into(), |_| watched.share().map_or("held".into(), format::percent));
    let theses = watched
        .theses
        .iter()
        .map(|thesis| padded(link(Route::thesis(thesis.id()).href(), thesis.title.clone())));
    let exempt =
        (watched.theses.is_empty() && watched.exemption.is_some()).then_some("Needs no thesis");
    let answers = watched.lacks_thesis().then(
        || view! { <div class="chips">{symbol_page::explain_holding(&watched.symbol)}</div> },
    );
    row(
        view! {
            {text::symbol(&watched.symbol)}
            " "
            <small>{held}</small>
        },
        (theses.collect_view(), exempt, answers),
        (),
    )
}
