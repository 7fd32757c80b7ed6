//! Import: one place for any file, and the inbox. Nothing is written before the button that says so.

mod activity;
mod bundle;
mod calls;
mod columns;
mod folder;
mod fund;
pub mod guest_page;
mod inbox;
mod movement;
mod offered;
mod positions;
mod prices;
mod rates;
mod replay;
mod reply;
mod signers;
mod sketch;
mod statement;
mod theses;

use std::cell::OnceCell;

use leptos::{ev::DragEvent, prelude::*, task::spawn_local};
use priors_core::{Page, View};

use crate::{
    app::{app, route::Route, worker},
    features::{import::offered::Offered, later::Action},
    ui::{
        act, button, format, fresh,
        layout::*,
        live,
        toast::{Saved, Toast},
        writing,
    },
};

const RECENT_IMPORTS: usize = 5;

/// The files that wait for the user's word. They outlive the page, so a file can be dropped anywhere.
fn waiting() -> ArcRwSignal<Vec<Offered>> {
    thread_local!(static WAITING: OnceCell<ArcRwSignal<Vec<Offered>>> = const { OnceCell::new() });
    WAITING.with(|waiting| waiting.get_or_init(ArcRwSignal::default).clone())
}

fn listed(files: Option<web_sys::FileList>) -> Vec<web_sys::File> {
    files.iter().flat_map(|list| (0..list.length()).filter_map(|at| list.get(at))).collect()
}

pub fn offer(files: Vec<web_sys::File>) {
    spawn_local(async move {
        for file in files {
            match worker::bytes_of(&file).await {
                Ok(bytes) => waiting().write().push(Offered::new(file.name(), bytes)),
                Err(failure) => {
                    Toast::problem(format!("{} cannot be read: {failure}.", file.name())).show()
                }
            }
        }
    });
}

pub fn on_drop(event: DragEvent) {
    let files = listed(event.data_transfer().and_then(|data| data.files()));
    if !files.is_empty() {
        event.prevent_default();
        Action::Import(files).start();
        Route::Import.here().on(None).go();
    }
}

pub fn page() -> AnyView {
    let intake = fresh(|| match app().is_read_only() {
        true => empty(priors_core::Refusal::Past.to_string(), ()),
        false => view! {
            {picker()}
            <For each=|| waiting().get() key=|file| file.id children=Offered::card />
        }
        .into_any(),
    });
    view! {
        <div class="narrow">
            {head("Import", (), ())} {intake} {live(inbox::inbox)} {live(recent)}
        </div>
    }
    .into_any()
}

fn picker() -> AnyView {
    let on_pick = |event| {
        let input = event_target::<web_sys::HtmlInputElement>(&event);
        offer(listed(input.files()));
        input.set_value("");
    };
    let on_folder = |event| {
        let input = event_target::<web_sys::HtmlInputElement>(&event);
        waiting().write().push(Offered::folder(listed(input.files())));
        input.set_value("");
    };
    let pasted = RwSignal::new(String::new());
    let read = move || {
        waiting()
            .write()
            .push(Offered::new(offered::PASTED.into(), pasted.get_untracked().as_bytes().into()));
        pasted.set(String::new());
    };
    let paste = view! {
        <div class="form">
            <textarea
                rows="5"
                aria-label="Text to import"
                placeholder="An assistant's reply, rows copied from a spreadsheet, a thesis in YAML, or a bundle"
                bind:value=pasted
            ></textarea>
            <div>{button("Read this text", read)}</div>
        </div>
    };
    view! {
        <div class="drop">
            <label class="button main">
                "Choose files" <input type="file" class="unseen" multiple on:change=on_pick />
            </label>
            <p>"or drop them anywhere"</p>
            {aside(
                "Positions, activity, prices, exchange rates or a fund's holdings (CSV, xlsx, OFX); theses (YAML); a log or report of TradingAgents; or a Priors bundle.",
            )}
            <label class="button">
                "Choose a TradingAgents folder"
                <input type="file" class="unseen" prop:webkitdirectory=true on:change=on_folder />
            </label>
        </div>
        {details("Paste text instead", paste)}
    }
    .into_any()
}

fn recent(view: &View) -> AnyView {
    let Page { items, total } = view.imports(RECENT_IMPORTS);
    let all = (items.len() < total).then(|| {
        link(
            Route::Timeline.here().with("type", "receipt").href(),
            format!("{} of {total}. See them all", items.len()),
        )
    });
    let rows =
        items.iter().map(|history| {
            let (receipt, is_undone) = (history.shown(), history.is_withdrawn());
            let (digest, headline) = (receipt.digest(), receipt.record.headline());
            let done = Saved::new(format!(
                "{}: {headline}.",
                if is_undone { "Brought back" } else { "Undone" }
            ));
            let toggle = act(done, move |act| {
                if is_undone { act.bring_back(digest) } else { act.withdraw(digest, None) }
            });
            // Named, so that the focus stays on this import and does not pass to the next one's button.
            let toggle = view! {
                <button type="button" name=history.id().to_string() on:click=move |_| toggle()>
                    {if is_undone { "Bring back" } else { "Undo this import" }}
                </button>
            };
            let what = (
                link(Route::Record(digest).href(), headline),
                " ",
                is_undone.then(|| tag(Tone::Plain, "Undone")),
            );
            row(what, format::instant(history.first().seen), writing(toggle.into_any()))
        });
    (listing("Recent imports", rows), all).into_any()
}
