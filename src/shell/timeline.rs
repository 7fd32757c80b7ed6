//! Timeline: everything in order. The filters live in the address, so Back undoes them.

use leptos::prelude::*;
use priors_core::{
    Revision, View, kind_label, kind_names,
    state::State,
    thesis::Thesis,
    timeline::{Author, Event, Filter},
    trust::Role,
};

use crate::{
    app::{
        app,
        route::{Location, Route},
    },
    browser::clock,
    features::{records::event, research::state},
    ui::{byline, format, layout::*, live, writing},
};

const STATES: [(&str, Revision); 4] = [
    ("Current", Revision::Current),
    ("Replaced", Revision::Replaced),
    ("Withdrawn", Revision::Withdrawn),
    ("Proposed", Revision::Proposed),
];
const ME: &str = "me";

fn filter(location: &Location) -> Filter {
    let is = |key, value: &str| location.get::<String>(key).is_some_and(|given| given == value);
    Filter {
        thesis: location.get("thesis"),
        symbol: location.get("symbol"),
        author: is("author", ME)
            .then_some(Author::User)
            .or(location.get("author").map(Author::Key)),
        kind: location.get("type"),
        without_prices: false,
        revision: STATES
            .into_iter()
            .find(|(name, _)| is("state", name))
            .map(|(_, revision)| revision),
        state: State::ALL.into_iter().find(|state| is("state", state.name())),
    }
}

pub fn page() -> AnyView {
    let limit = RwSignal::new(WINDOW);
    live(move |view| {
        let location = app().location.get();
        let filter = filter(&location);
        let page = view.timeline(&filter, limit.get());
        if page.total == 0 && filter == Filter::default() {
            let teach = "Everything that you write or import appears here, in the order in which \
                         the journal learned it.";
            return (
                head("Timeline", (), ()),
                empty(teach, writing(main_link(Route::NewThesis.href(), "Write a thesis"))),
            )
                .into_any();
        }
        let day = |event: &Event| clock::date_of(event.entry.seen);
        let days = page.items.chunk_by(|one, other| day(one) == day(other)).map(|events| {
            listing(
                &format::full_date(day(&events[0])),
                events.iter().map(|one| event::row(view, one)),
            )
        });
        let none = (page.total == 0).then(|| {
            empty(
                "Nothing matches these filters.",
                link_button(Route::Timeline.href(), "Clear the filters"),
            )
        });
        (
            head("Timeline", (), ()),
            filters(view, &location),
            days.collect_view(),
            none,
            more(page.items.len(), page.total, limit),
        )
            .into_any()
    })
}

fn filters(view: &View, location: &Location) -> AnyView {
    let select = |label: &'static str, key: &'static str, mut options: Vec<(String, String)>| {
        let chosen = location.get::<String>(key);
        let unlisted =
            chosen.clone().filter(|chosen| !options.iter().any(|(value, _)| value == chosen));
        options.extend(unlisted.map(|value| (value.clone(), value)));
        picker(
            label,
            key,
            &chosen.unwrap_or_default(),
            [(String::new(), "All".into())].into_iter().chain(options),
        )
    };
    let theses = view.theses().into_iter().chain(view.shared::<Thesis>().listed());
    let others = view.keys().into_iter().filter(|key| key.role != Some(Role::Me));
    let authors = [(ME.into(), if app().is_guest() { "Its owner" } else { "You" }.into())]
        .into_iter()
        .chain(others.map(|key| (key.did.to_string(), byline::key_name(view, key.did))));
    let states = State::ALL
        .into_iter()
        .filter(|state| *state != State::Superseded)
        .map(|state| (state.name().into(), state::label(state).into()));
    view! {
        <div class="pair tight">
            {select(
                "Thesis",
                "thesis",
                theses.map(|thesis| (thesis.id().to_string(), thesis.title.clone())).collect(),
            )}
            {select(
                "Symbol",
                "symbol",
                view
                    .known_symbols()
                    .iter()
                    .map(|symbol| (symbol.to_string(), symbol.to_string()))
                    .collect(),
            )} {select("Author", "author", authors.collect())}
            {select(
                "Type",
                "type",
                kind_names().map(|kind| (kind.into(), kind_label(kind).into())).collect(),
            )}
            {select(
                "State",
                "state",
                STATES
                    .map(|(name, _)| (name.into(), name.into()))
                    .into_iter()
                    .chain(states)
                    .collect(),
            )}
        </div>
    }
    .into_any()
}
