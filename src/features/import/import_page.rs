//! The Import page: files to choose, those that wait, and recent imports.

mod paste;

use leptos::{ev::Event, prelude::*};
use priors_core::{History, Page, Refusal, View};

use crate::{
    app::{app, route::Route},
    features::{
        import::{
            card::card,
            files_in, offer,
            offered::{Offered, forget_interrupted, interrupted, waiting},
            transactions::kept,
        },
        records::actions::undo_import,
    },
    ui::{
        act_and_say, format, fresh,
        layout::{Tone, aside, details, empty, facts, head, link, listing, notice, row, status},
        live, quiet_button,
        toast::Saved,
        writing,
    },
};

const RECENT_IMPORTS: usize = 5;
const FORMATS: [(&str, &str); 6] = [
    ("Trades and holdings", "CSV, Excel, OFX or QFX, and Interactive Brokers' Flex XML"),
    ("Notes", "Markdown or text, singly, in a folder or in a zip, or a spreadsheet"),
    ("Market data", "Daily prices, exchange rates and a fund's holdings, as CSV or Excel"),
    ("From Priors", "A backup, a file from your other device, or theses that a friend shared"),
    ("Theses", "YAML"),
    ("TradingAgents", "Its logs and reports, or its whole folder"),
];

pub fn page() -> AnyView {
    let intake = fresh(|| {
        if app().is_read_only() {
            return empty(Refusal::Past.to_string(), ());
        }
        view! {
            {fresh(reloaded)}
            <For each=|| waiting().get() key=|file| file.id children=card />
            {file_picker()}
            {paste::paste_box()}
            {formats()}
        }
        .into_any()
    });
    view! {
        <div class="narrow">
            {head("Import", (), ())} {intake} {live(kept::offer)} {live(recent)}
        </div>
    }
    .into_any()
}

/// Empties the input, so that the same files can be chosen again.
fn take_files(event: &Event) -> Vec<web_sys::File> {
    let input = event_target::<web_sys::HtmlInputElement>(event);
    let files = files_in(input.files());
    input.set_value("");
    files
}

fn reloaded() -> AnyView {
    let names = interrupted().get();
    let text = format!(
        "The page was reloaded before you imported {}. Choose it again: what you typed is kept.",
        names.join(", ")
    );
    let dismiss = || quiet_button("Dismiss", forget_interrupted);
    (!names.is_empty()).then(|| notice(Tone::Caution, text, dismiss())).into_any()
}

fn file_picker() -> AnyView {
    let on_files = |event: Event| offer(take_files(&event));
    let on_folder = |event: Event| Offered::several(take_files(&event)).show();
    let is_first = Memo::new(|_| waiting().with(Vec::is_empty));
    view! {
        <div class="drop">
            <p class="lead" hidden=move || !is_first.get()>
                "Bring in your trades from any broker, your old notes, or a backup."
            </p>
            <label class="button" class:main=is_first>
                "Choose files" <input type="file" class="unseen" multiple on:change=on_files />
            </label>
            {aside("Or drop them here. Nothing is uploaded.")}
            <label class="folder small">
                "Choose a folder"
                <input type="file" class="unseen" prop:webkitdirectory=true on:change=on_folder />
            </label>
        </div>
    }
    .into_any()
}

fn formats() -> AnyView {
    details(
        "What Priors can read",
        facts(FORMATS.map(|(what, formats)| (what, formats.into_any()))),
    )
}

fn recent(view: &View) -> AnyView {
    let Page { items, total } = view.imports(RECENT_IMPORTS);
    let all = (items.len() < total).then(|| {
        link(
            Route::Timeline.here().with("type", "receipt").href(),
            format!("{} of {total}. See them all", items.len()),
        )
    });
    (listing("Recent imports", items.iter().map(import_row)), all).into_any()
}

fn import_row(history: &History) -> AnyView {
    let receipt = history.shown();
    let what = (
        link(Route::Record(receipt.digest()).href(), receipt.record.headline()),
        " ",
        history.is_withdrawn().then(|| status(Tone::Plain, "Undone")),
    );
    row(what, format::instant(history.first().seen), writing(undo_button(history)))
}

/// Undoes an import, or brings back one that is undone.
fn undo_button(history: &History) -> AnyView {
    let receipt = history.shown();
    let digest = receipt.digest();
    let is_undone = history.is_withdrawn();
    let label = if is_undone { "Bring back" } else { "Undo this import" };
    let back = Saved::new(format!("Brought back: {}.", receipt.record.headline()));
    let import = history.clone();
    let toggle = act_and_say(move |act| {
        if is_undone {
            act.bring_back(digest).map(|_| back.clone())
        } else {
            undo_import(act, &import)
        }
    });
    // Named, so that the focus stays on this import and does not pass to the next one's button.
    view! {
        <button type="button" name=history.id().to_string() on:click=move |_| toggle()>
            {label}
        </button>
    }
    .into_any()
}
