//! What would bring the findings that there is no data for.

use leptos::prelude::*;
use priors_core::about::{AboutYou, Topic};

use super::Span;
use crate::{
    app::route::Route,
    features::{later::Action, market::prices},
    ui::{
        format,
        layout::{empty, link, link_button, main_link, section},
        write_button, writing,
    },
};

fn lacks_prices(about: &AboutYou) -> bool {
    about.caveats().iter().any(prices::wants_prices)
}

/// For a page with no finding at all: one sentence, and the button for it.
pub(super) fn first_step(about: &AboutYou, span: Span) -> Option<AnyView> {
    let trades = format::count(about.trade_count(), "trade", "trades");
    if about.trade_count() > 0 && lacks_prices(about) {
        let sentence = format!(
            "With prices for what you traded, and for the index, this page will say what your \
             {trades} made or cost."
        );
        return Some(empty(sentence, write_button("Add prices", Action::MissingPrices.handler())));
    }
    if span != Span::Always {
        let all_time = link_button(Span::Always.href(), "Show all time");
        return Some(empty("Nothing in this period can be measured.", all_time));
    }
    let sentence = "Import your broker's list of transactions, and this page will say what your \
                    buying and selling made or cost against the index.";
    let import = writing(main_link(Route::Import.href(), "Import transactions"));
    (about.trade_count() == 0).then(|| empty(sentence, import))
}

/// What a finding would say, and what it takes.
fn line(about: &AboutYou, topic: Topic) -> (&'static str, &'static str) {
    const TRANSACTIONS: &str = "your broker's transactions";
    let has_trades = about.trade_count() > 0;
    let needing = |rest| if has_trades { rest } else { TRANSACTIONS };
    match topic {
        Topic::Index if about.index.is_some() => {
            ("Your result against the index", "up-to-date prices for the index and your holdings")
        }
        Topic::Index => {
            ("Your result against the index", "transactions, or two statements of one account")
        }
        Topic::DoingNothing if about.index.is_some() => {
            ("Your result against doing nothing", "prices for all that you held at the start")
        }
        Topic::DoingNothing => {
            ("Your result against doing nothing", "transactions, or two statements of one account")
        }
        Topic::BuyingAndSelling => {
            ("What buying and selling made", needing("a trade with a year of prices after it"))
        }
        Topic::WinnersAndLosers => (
            "How you treat winners and losers",
            needing("a sale while you held both, and that day's prices"),
        ),
        Topic::Waiting => (
            "The cost of waiting after a warning",
            "a holding kept after a sell condition was met or its thesis began to fail, and prices",
        ),
        Topic::Adding => {
            ("The cost of adding to a failing thesis", "a purchase made while a warning stood")
        }
        Topic::Reasons => (
            "Whether reasons help",
            "a year-old trade with a decision recorded before it, and one without",
        ),
        Topic::Forecasts => {
            ("How good your odds are", "a case with a probability, once it is resolved")
        }
        Topic::Chasing => {
            ("Whether you chase the price", "a second valuation of one company, and prices")
        }
    }
}

pub(super) fn list(about: &AboutYou) -> Option<AnyView> {
    let item = |topic| {
        let (name, needs) = line(about, topic);
        view! { <li><span class="ink">{name}</span> " needs " {needs} "."</li> }
    };
    let lines: Vec<_> = about.missing().into_iter().map(item).collect();
    if lines.is_empty() {
        return None;
    }
    let supply = if about.ranked().is_empty() {
        None
    } else if about.trade_count() == 0 {
        Some(writing(link(Route::Import.href(), "Import transactions")))
    } else {
        prices::supply(&about.caveats())
    };
    let content = view! {
        <ul class="findings soft">{lines}</ul>
        <div class="links">{supply}</div>
    };
    Some(section("Not enough to go on yet", content))
}
