//! The side bar, which on a phone is four tabs and More.

use leptos::prelude::*;

use crate::{
    app::{app, route::Route},
    browser,
    features::keeping::export,
    ui::dialog,
};

const PHONE_TABS: usize = 4;

pub const PLACES: [(&str, Route); 9] = [
    ("Today", Route::Today),
    ("Theses", Route::Theses),
    ("Portfolio", Route::Portfolio),
    ("Reviews", Route::Reviews),
    ("Decisions", Route::Decisions),
    ("Research", Route::Research),
    ("Timeline", Route::Timeline),
    ("Import", Route::Import),
    ("Settings", Route::Settings),
];

fn section(route: &Route) -> Route {
    match route {
        Route::NewThesis | Route::Thesis(..) | Route::CorrectThesis(_) => Route::Theses,
        Route::Performance
        | Route::Exposure
        | Route::Symbol(_)
        | Route::NewSnapshot
        | Route::CorrectSnapshot(_) => Route::Portfolio,
        Route::QuickReview | Route::Review(_) | Route::Retrospect | Route::Year => Route::Reviews,
        Route::TrackRecord => Route::Decisions,
        Route::Record(_) | Route::History(..) => Route::Timeline,
        other => other.clone(),
    }
}

fn badge(waiting: Memo<usize>) -> impl IntoView {
    move || {
        (waiting.get() > 0).then(|| view! {
            " "
            <span class="tag accent">{waiting.get()}<span class="unseen">" waiting"</span></span>
        })
    }
}

fn link((name, route): (&'static str, Route), waiting: Memo<usize>) -> AnyView {
    let (target, badge) = (route.clone(), (route == Route::Import).then(|| badge(waiting)));
    let current = move || app().location.with(|at| section(&at.route) == route).then_some("page");
    // Research joins the navigation once it holds something.
    let is_unused =
        Memo::new(move |_| name == "Research" && !app().read(|view| view.has_research()));
    let is_own = matches!(target, Route::Import | Route::Settings);
    let hidden = move || {
        (is_own && app().is_guest())
            || (is_unused.get() && app().location.with(|at| at.route != Route::Research))
    };
    let label = move || if name == "Today" && app().is_guest() { "Overview" } else { name };
    view! {
        <a href=move || target.clone().href() aria-current=current hidden=hidden>
            {label}
            {badge}
        </a>
    }
    .into_any()
}

fn safety() -> AnyView {
    if browser::is_demo() {
        return view! { <p class="safety">"An invented journal."</p> }.into_any();
    }
    view! {
        <p class="safety">
            "Saved on this device."<br /><a href=|| Route::Settings.href()>{export::backup_age}</a>
        </p>
    }
    .into_any()
}

pub fn nav() -> AnyView {
    let waiting = Memo::new(|_| app().read(|view| view.inbox().waiting()));
    let more = move |_| {
        dialog::open("More", move || {
            let links = PLACES
                .into_iter()
                .skip(PHONE_TABS)
                .map(|place| link(place, waiting))
                .collect_view();
            view! {
                <div class="menu" on:click=|_| dialog::close()>
                    {links}
                </div>
                {safety()}
            }
            .into_any()
        });
    };
    view! {
        <nav class="places" aria-label="Main">
            <span class="brand">"Priors"</span>
            {PLACES.map(|place| link(place, waiting))}
            <button class="more" on:click=more>
                "More"
                {badge(waiting)}
            </button>
            {safety()}
        </nav>
    }
    .into_any()
}
