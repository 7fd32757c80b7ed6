//! Everything owned, in one account or in all, and whatever stands between it and the truth.

use leptos::prelude::*;
use priors_core::{
    Digest, View,
    book::{Difference, Holding, Owned},
    figure::Caveat,
    refresh::Unpriced,
    watchlist::Watched,
};

use crate::{
    app::{app, route::Route},
    features::{
        later::Action,
        market::{missing::tickers, prices},
        portfolio::{self, instrument, merge_form, owned, past, statements_page, summary},
    },
    ui::{
        format,
        layout::{Tone, details, link, notice, picker, row, rows_of, section},
        live, quiet_button, write_button, writing,
    },
};

/// How many differences are told before the rest are folded away.
const FEW: usize = 3;

pub fn page() -> AnyView {
    live(|view| {
        let location = app().location.get();
        // Released addresses name two snapshots to compare here.
        if location.get::<Digest>("from").or(location.get("to")).is_some() {
            return statements_page::content(view);
        }
        let top = portfolio::top(view, &Route::Portfolio);
        let watchlist = view.watchlist();
        let Some(all) = view.owned(None, view.today()) else {
            return (top, portfolio::nothing_owned(), watching(watchlist)).into_any();
        };
        let wanted = location.get::<String>("account").map(|name| view.account_name(&name));
        let account = wanted.filter(|name| all.accounts.len() > 1 && all.accounts.contains(name));
        let accounts = account_picker(&all.accounts, account.as_deref());
        let of_account = account.as_deref().and_then(|name| view.owned(Some(name), view.today()));
        let owned = of_account.unwrap_or(all);

        let lead = summary::lead(account.as_deref().unwrap_or("Whole portfolio"), &owned);
        let lead = view! { <div class="overview">{lead}{accounts}</div> };
        let troubles = (lacking_prices(&owned), differences(&owned));
        let holdings = (owned::holdings(view, &owned, &watchlist), unknown_costs(view, &owned));
        let tools = account_tools(view, &owned);
        let below = view! { <div class="tools">{past::holdings(owned.past)}{tools}</div> };
        (top, lead, prices::progress(), troubles, holdings, below, watching(watchlist)).into_any()
    })
}

fn account_picker(accounts: &[String], chosen: Option<&str>) -> Option<AnyView> {
    let all = (String::new(), "All accounts".to_owned());
    let options = [all].into_iter().chain(accounts.iter().map(|name| (name.clone(), name.clone())));
    (accounts.len() > 1).then(|| picker("Account", "account", chosen.unwrap_or_default(), options))
}

fn account_tools(view: &View, owned: &Owned) -> Option<AnyView> {
    let mergers = owned.accounts.iter().map(|name| merge_form::mergers(view, name));
    Some((merge_form::button(view, owned.accounts.first()?), mergers.collect_view()).into_any())
}

fn lacking_prices(owned: &Owned) -> Option<AnyView> {
    let mut sentences = Vec::new();
    if !owned.unrated.is_empty() {
        let currencies: Vec<_> = owned.unrated.iter().map(ToString::to_string).collect();
        sentences.push(format!(
            "There is no rate from {} to {}, so each currency has its own total and weights.",
            currencies.join(" or "),
            owned.currency
        ));
    }
    if !owned.unpriced.is_empty() {
        let holdings = format::count(owned.unpriced.len(), "holding has", "holdings have");
        let them = if owned.unpriced.len() == 1 { "it" } else { "them" };
        sentences.push(format!("{holdings} no price, so the total leaves {them} out."));
    }
    if !sentences.is_empty() {
        let supply = write_button("Missing prices", Action::MissingPrices.handler());
        return Some(notice(Tone::Caution, sentences.join(" "), supply));
    }
    // A statement is never revalued, so no price would bring its holdings up to date.
    let old = owned.held.iter().filter(|it| it.worked_out && it.price_is_old).count();
    let holdings = format::count(old, "holding is", "holdings are");
    (old > 0).then(|| summary::price_hint(format!("{holdings} valued at an old price.")))
}

pub(super) fn differences(owned: &Owned) -> Option<AnyView> {
    let first = owned.differences.first()?;
    let line = |difference: &Difference| {
        let Difference { account, date, .. } = difference;
        view! { <p>{format!("{account}, {}: {difference}", format::date(*date))}</p> }
    };
    let (few, rest) = owned.differences.split_at(FEW.min(owned.differences.len()));
    let rest = (!rest.is_empty())
        .then(|| details(format!("{} more", rest.len()), rest.iter().map(line).collect_view()));
    let list = Route::Transactions.here().with("account", &first.account).href();
    let lines = (few.iter().map(line).collect_view(), rest);
    Some(notice(Tone::Caution, lines, link(list, "See the transactions")))
}

/// What came from before the transactions start, whether it is still held or has been sold.
fn unknown_costs(view: &View, owned: &Owned) -> Option<AnyView> {
    let is_unbought =
        |holding: &Holding| owned.unbought.iter().any(|it| it.symbol == holding.symbol);
    let lacks_cost = |holding: &Holding| {
        holding.worked_out
            && holding.cost.caveats().iter().any(|it| matches!(it, Caveat::CostUnknown(_)))
    };
    let names: Vec<_> = (owned.held.iter().chain(&owned.past))
        .filter(|holding| is_unbought(holding) || lacks_cost(holding))
        .map(|holding| holding.name.as_deref().unwrap_or(holding.symbol.as_str()))
        .collect();
    let named = match names[..] {
        [] => return None,
        [only] => only.to_owned(),
        [first, second] => format!("{first} and {second}"),
        [first, ..] => format!("{first} and {} others", names.len() - 1),
    };
    // One broker may list by ISIN what the next lists by ticker.
    let lacks_ticker = |it: &Unpriced| !it.is_held && it.ticker.is_none();
    let may_be_renamed = owned.past.iter().any(|past| past.isin.is_some())
        && view.missing_prices().prices.iter().any(lacks_ticker);
    let other_name = may_be_renamed
        .then_some(" If it came from an account that lists it by ISIN, give that its ticker.");
    let sentence = format!(
        "What {named} cost is not known, since Priors finds no purchase of some shares. Earlier \
         transactions, or a statement with costs from before them, would tell."
    );
    let tickers = may_be_renamed.then(|| quiet_button("Add tickers", tickers::open));
    let ways = (link(Route::Import.href(), "Import a statement"), tickers).into_any();
    Some(notice(Tone::Caution, (sentence, other_name), writing(ways)))
}

/// What a thesis names and no account holds.
fn watching(mut watchlist: Vec<Watched>) -> Option<AnyView> {
    watchlist.retain(|watched| watched.stake.is_none());
    let line = |view: &View, watched: &Watched| {
        let symbol = &watched.symbol;
        let name = instrument::named(symbol, view.name_of(symbol));
        row(name, owned::theses(view, watched), owned::to_my_value(view, symbol))
    };
    (!watchlist.is_empty()).then(|| {
        let rows = rows_of(watchlist, 6, line);
        section("Watched, and not held", view! { <div class="unboxed">{rows}</div> })
    })
}
