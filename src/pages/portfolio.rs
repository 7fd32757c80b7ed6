//! Portfolio: what did I hold, what changed, and what can honestly be said of it?

use leptos::prelude::*;
use priors_core::{
    Digest, Thing, View,
    portfolio::{Account, Portfolio},
    snapshot::Snapshot,
    watchlist::Watched,
};

use super::symbol;
use crate::{
    app::app,
    components::{byline, comparison, figure, layout::*, live, snapshot, text, writing},
    format,
    route::Route,
};

pub fn page() -> AnyView {
    live(|view| {
        let portfolio = view.portfolio();
        let location = app().location.get();
        let wanted = location.get::<String>("account");
        let account = portfolio
            .accounts
            .iter()
            .find(|account| Some(&account.name) == wanted.as_ref())
            .or(portfolio.accounts.first());
        let typed =
            Route::NewSnapshot.here().with("account", account.map_or("", |account| &account.name));
        let actions = writing(
            (
                link_button(typed.href(), "Type a snapshot"),
                main_link(Route::Import.href(), "Import a file"),
            )
                .into_any(),
        );
        let left_out = (portfolio.left_out > 0).then(|| {
            let snapshots = format::count(portfolio.left_out, "snapshot is", "snapshots are");
            notice(
                Tone::Caution,
                format!("{snapshots} in conflict or unreadable, and left out of every figure."),
                link(Route::Import.href(), "Open the inbox"),
            )
        });
        let watchlist = view.watchlist(&portfolio);
        let Some(account) = account else {
            let teach = empty(
                "A snapshot is what an account held on one day. Two of them show what changed.",
                actions,
            );
            return (head("Portfolio", (), ()), left_out, teach, watched("Watchlist", watchlist))
                .into_any();
        };

        let pick = |key| {
            location
                .get::<Digest>(key)
                .and_then(|id| account.snapshots().iter().find(|snapshot| snapshot.id() == id))
        };
        let (old, new) = account.pair(pick("from"), pick("to"));
        let (unexplained, explained) = watchlist.into_iter().partition(Watched::lacks_thesis);
        let holdings = section_with(
            format!("Held on {}", format::date(new.date)),
            link(Route::Record(new.digest()).href(), "Correct or withdraw"),
            (
                view! { <p class="soft small">{byline::of_history(view, &new.history)} " " {byline::dating(view, &new.history)}</p> },
                snapshot::holdings(new),
            ),
        );
        let main = (changes(view, account, old, new), holdings);
        let side = (
            accounts(&portfolio, account),
            watched("Holdings with no thesis", unexplained),
            watched("Watchlist", explained),
        );
        (head("Portfolio", (), actions), left_out, columns(main, side)).into_any()
    })
}

fn accounts(portfolio: &Portfolio, shown: &Account) -> AnyView {
    let rows = portfolio.accounts.iter().map(|account| {
        let latest = account.latest();
        let href = Route::Portfolio.here().with("account", &account.name).href();
        let name = view! { <a href=href dir="auto" aria-current=(account.name == shown.name).then_some("true")>{account.name.clone()}</a> };
        let total = latest.total().value().map_or("No total".into(), |total| format::money(*total));
        row(name, (format!("{total} on {} ", format::date(latest.date)), account.out_of_date.then(|| tag(Tone::Caution, "Out of date"))), ())
    });
    let total = portfolio
        .total()
        .map(|total| figure::headline("Whole portfolio", total, format::money, ()));
    section("Accounts", card((total, rows.collect_view())))
}

fn changes(
    view: &View,
    account: &Account,
    old: Option<&Thing<Snapshot>>,
    new: &Thing<Snapshot>,
) -> AnyView {
    let picker = |label: &'static str, key: &'static str, chosen: Option<Digest>| {
        let option = |snapshot: &Thing<Snapshot>| {
            let name = format::full_date(snapshot.date)
                + &snapshot.cutoff.as_ref().map(|at| format!(", {at}")).unwrap_or_default();
            view! { <option value=snapshot.id().to_string() selected=chosen == Some(snapshot.id())>{name}</option> }
        };
        let choose =
            move |event| app().location.get_untracked().with(key, event_target_value(&event)).go();
        let nothing =
            chosen.is_none().then(|| view! { <option selected>"Nothing earlier"</option> });
        let options = account.snapshots().iter().rev().map(option).collect_view();
        view! { <label class="field"><span>{label}</span><select name=key on:change=choose>{nothing}{options}</select></label> }
    };
    let pickers = (account.snapshots().len() > 1).then(|| {
        view! { <div class="pair tight">{picker("From", "from", old.map(Thing::id))}{picker("To", "to", Some(new.id()))}</div> }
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
    let period = view! { <p><b dir="auto">{account.name.clone()}</b> ": " {comparison::period(&compared)}</p> };
    section(
        "What changed",
        (
            card((view! { <div class="form">{period}{pickers}</div> }, figures)),
            comparison::positions(&compared),
        ),
    )
}

fn watched(title: &'static str, symbols: Vec<Watched>) -> Option<AnyView> {
    let rows = |symbols: &[Watched]| card(symbols.iter().map(reasons).collect_view());
    (!symbols.is_empty()).then(|| section(title, windowed(symbols, 6, rows)))
}

fn reasons(watched: &Watched) -> AnyView {
    let held = watched
        .share
        .map(format::percent)
        .or(watched.value.map(format::money))
        .or((!watched.holdings.is_empty()).then(|| "held".into()));
    let theses = watched.theses.iter().map(|thesis| view! { <div>{link(Route::thesis(thesis.id()).href(), thesis.title.clone())}</div> });
    let exempt =
        (watched.theses.is_empty() && watched.exemption.is_some()).then_some("Needs no thesis");
    let answers = watched
        .lacks_thesis()
        .then(|| view! { <div class="chips">{symbol::explain_holding(&watched.symbol)}</div> });
    let what = view! { {text::symbol(&watched.symbol)} " " <small>{held.unwrap_or_else(|| "not held".into())}</small> };
    row(what, (theses.collect_view(), exempt, answers), ())
}
