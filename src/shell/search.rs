//! Search and commands in one box.

use std::sync::Arc;

use leptos::{ev::KeyboardEvent, prelude::*};
use priors_core::{Revision, View, kind_label, thesis::Thesis, timeline::Event};

use crate::{
    app::{
        app,
        route::{self, Route},
    },
    features::{
        decisions::decision_form,
        keeping::export,
        theses::{note_form, tripwire_form},
    },
    shell::{as_of, nav::PLACES},
    ui::{self, dialog},
};

const MOST_HITS: usize = 20;
const MOST_SYMBOLS: usize = 5;

#[derive(Clone)]
struct Choice {
    kind: String,
    label: String,
    run: Arc<dyn Fn() + Send + Sync>,
}

impl Choice {
    fn new(kind: &str, label: &str, run: impl Fn() + Send + Sync + 'static) -> Self {
        Self { kind: kind.into(), label: label.into(), run: Arc::new(run) }
    }

    fn visit(kind: &str, label: &str, route: Route) -> Self {
        Self::new(kind, label, move || route.clone().here().go())
    }

    fn pick(&self) {
        dialog::close();
        (self.run)();
    }
}

fn commands() -> Vec<Choice> {
    let mut commands: Vec<_> =
        PLACES.into_iter().map(|(name, route)| Choice::visit("Go to", name, route)).collect();
    commands.push(Choice::new("Do", "See the journal as of a day", as_of::open));
    commands.extend([
        Choice::visit("Go to", "What changed", Route::Retrospect),
        Choice::visit("Go to", "The year in review", Route::Year),
    ]);
    if !app().is_read_only() {
        commands.extend([
            Choice::new("Do", "Jot a note", note_form::jot),
            Choice::visit("Do", "Write a thesis", Route::NewThesis),
            Choice::new("Do", "Record a decision", || decision_form::open(Default::default())),
            Choice::visit("Do", "Do a quick review", Route::QuickReview),
            Choice::visit("Do", "Type a snapshot", Route::NewSnapshot),
            Choice::new("Do", "Record a reading of a metric", || {
                tripwire_form::metric(String::new())
            }),
            Choice::new("Do", "Back up the journal", export::back_up),
        ]);
    }
    commands
}

fn hit(event: Event) -> Choice {
    let record = &event.entry.record;
    let route = match event.state {
        Some(Revision::Current) if record.is::<Thesis>() => Route::thesis(record.identity()),
        Some(Revision::Current) if record.is::<priors_core::decision::Decision>() => {
            Route::thing(record, route::Reading::Now)
        }
        _ => Route::Record(record.digest()),
    };
    let aside = match event.state {
        Some(Revision::Current | Revision::Disputed) => "",
        Some(Revision::Proposed) => ", proposed",
        Some(Revision::Withdrawn) => ", withdrawn",
        Some(Revision::Replaced) | None => ", earlier wording",
    };
    Choice::visit(&format!("{}{aside}", kind_label(record.kind())), &record.headline(), route)
}

/// The choices, and how many matches there are in all.
fn choices(view: &View, query: &str) -> (Vec<Choice>, usize) {
    let symbols = priors_core::Page::cut(view.search_symbols(query), MOST_SYMBOLS);
    let hits = view.search(query, MOST_HITS);
    let mut commands = commands();
    commands.retain(|command| command.label.to_lowercase().contains(&query.trim().to_lowercase()));
    let total = symbols.total + hits.total + commands.len();
    let symbols = symbols
        .items
        .into_iter()
        .map(|s| Choice::visit("Symbol", s.as_str(), Route::Symbol(s.clone())));
    (symbols.chain(commands).chain(hits.items.into_iter().map(hit)).collect(), total)
}

pub fn open() {
    dialog::open("Search", || {
        let (query, at) = (RwSignal::new(String::new()), RwSignal::new(0_usize));
        let found = Memo::new_with_compare(
            move |_| app().read(|view| choices(view, &query.get())),
            |_, _| true,
        );
        let on_key = move |event: KeyboardEvent| {
            let (choices, _) = found.get_untracked();
            let count = choices.len().max(1);
            match event.key().as_str() {
                _ if event.is_composing() => return,
                "ArrowDown" => at.update(|at| *at = (*at + 1) % count),
                "ArrowUp" => at.update(|at| *at = (*at + count - 1) % count),
                "Enter" => choices.get(at.get_untracked()).into_iter().for_each(Choice::pick),
                _ => return,
            }
            event.prevent_default();
            let option = document().get_element_by_id(&format!("choice-{}", at.get_untracked()));
            option.inspect(|option| option.scroll_into_view_with_bool(false));
        };
        let option = move |(index, choice): (usize, Choice)| {
            let (kind, label) = (choice.kind.clone(), choice.label.clone());
            view! {
                <li
                    role="option"
                    id=format!("choice-{index}")
                    aria-selected=move || (at.get() == index).to_string()
                    on:click=move |_| choice.pick()
                >
                    <span class="clip" dir="auto">
                        {label}
                    </span>
                    <small>{kind}</small>
                </li>
            }
        };
        let tally = move || match found.with(|(choices, total)| (choices.len(), *total)) {
            (0, _) => "Nothing matches.".into(),
            (shown, total) if shown < total => {
                format!("{shown} of {total}. Add a word to narrow it.")
            }
            _ => String::new(),
        };
        view! {
            <input
                type="text"
                role="combobox"
                autofocus
                autocomplete="off"
                aria-label="Search the journal"
                aria-expanded="true"
                aria-controls="choices"
                aria-activedescendant=move || format!("choice-{}", at.get())
                placeholder="Words, a symbol or a command"
                on:input:target=move |event| {
                    at.set(0);
                    query.set(event.target().value());
                }
                on:keydown=on_key
            />
            <ul id="choices" class="choices" role="listbox" aria-label="Results">
                {ui::fresh(move || {
                    found.get().0.into_iter().enumerate().map(option).collect_view().into_any()
                })}
            </ul>
            <p class="soft small" role="status">
                {tally}
            </p>
        }
        .into_any()
    });
}
