//! One module a place. A page composes components and holds no rules.

pub mod import;
pub mod today;

mod decisions;
mod editors;
mod guest;
mod portfolio;
mod record;
mod research;
mod retrospect;
mod reviews;
mod settings;
mod symbol;
mod theses;
mod thesis;
mod timeline;
mod track;
mod year;

use leptos::prelude::*;

use crate::{
    app::app,
    components::layout::{empty, head, main_link},
    route::Route,
};

pub fn page(route: Route) -> AnyView {
    match route {
        _ if app().is_guest() && route.is_personal() => guest::page(),
        Route::Today => today::page(),
        Route::Theses => theses::page(),
        Route::NewThesis => editors::new_thesis(),
        Route::Thesis(id, reading) => thesis::page(id, reading),
        Route::CorrectThesis(id) => editors::correct_thesis(id),
        Route::Symbol(symbol) => symbol::page(symbol),
        Route::Portfolio => portfolio::holdings::page(),
        Route::Performance => portfolio::performance::page(),
        Route::Exposure => portfolio::exposure::page(),
        Route::NewSnapshot => editors::new_snapshot(),
        Route::CorrectSnapshot(id) => editors::correct_snapshot(id),
        Route::Record(digest) => record::exact(digest),
        Route::History(id, reading) => record::history(id, reading),
        Route::Reviews => reviews::page(),
        Route::QuickReview => reviews::quick::page(),
        Route::Review(step) => reviews::guided::page(step),
        Route::Retrospect => retrospect::page(),
        Route::Year => year::page(),
        Route::Decisions => decisions::page(),
        Route::TrackRecord => track::page(),
        Route::Research => research::page(),
        Route::Timeline => timeline::page(),
        Route::Import => import::page(),
        Route::Settings => settings::page(),
        Route::NotFound => not_here(),
    }
}

fn not_here() -> AnyView {
    let why = match app().is_read_only() {
        true => "The journal did not hold this on that day.",
        false => {
            "This journal holds nothing at this address. It may have been left out of a bundle, or \
             undone."
        }
    };
    (head("Not here", (), ()), empty(why, main_link(Route::Today.href(), "Go to Today"))).into_any()
}
