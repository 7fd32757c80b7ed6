//! A context pack with instructions, to be pasted into any chat model.

use leptos::{prelude::*, task::spawn_local};
use priors_core::pack::{Errand, Subject};

use crate::{
    app::route::Route,
    browser::files,
    ui::{
        self, dialog,
        layout::{Tone, aside, link, notice},
        live,
    },
};

pub fn button(subject: Subject, errand: Errand) -> AnyView {
    let label = if errand == Errand::Review { "Copy for an assistant" } else { "Argue against me" };
    ui::button(label, move || {
        let subject = subject.clone();
        dialog::open(label, move || content(subject.clone(), errand));
    })
}

fn content(subject: Subject, errand: Errand) -> AnyView {
    live(move |view| {
        let pack = match view.prompt(subject.clone(), errand) {
            Ok(pack) => pack,
            Err(refusal) => return notice(Tone::Against, refusal.to_string(), ()),
        };
        let holds = match errand {
            Errand::Review => "It can include your positions, scores and decisions.",
            Errand::ArgueAgainst => {
                "It asks for bear cases, and leaves out positions, scores, decisions, tripwires \
                 and readings of your holdings. Your own words go as you wrote them."
            }
        };
        let actions = copy_button(pack.text.clone());
        view! {
            <div class="form">
                <p>
                    "Paste this into any chat model. Then paste its reply into "
                    {link(Route::Import.href(), "Import")} ", and tick what you want to keep."
                </p>
                <textarea
                    class="code"
                    rows="10"
                    readonly
                    aria-label="Text for the assistant"
                    prop:value=pack.text
                ></textarea>
                {aside(format!("{} of {} records fit. {holds}", pack.showing, pack.total))}
                {actions}
            </div>
        }
        .into_any()
    })
}

fn copy_button(text: String) -> AnyView {
    let status = RwSignal::new("");
    let copy = move |_| {
        let text = text.clone();
        spawn_local(async move {
            let message = match files::copy(&text).await {
                Ok(()) => "Copied.",
                Err(_) => "The browser would not copy it. Select the text and copy it yourself.",
            };
            status.try_set(message);
        });
    };
    view! {
        <div class="actions">
            <button class="main" autofocus on:click=copy>"Copy"</button>
            <span role="status">{status}</span>
        </div>
    }
    .into_any()
}
