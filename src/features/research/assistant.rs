//! A context pack with instructions, to be pasted into any chat model.

use leptos::{prelude::*, task::spawn_local};
use priors_core::pack::{Errand, Subject};

use crate::{
    app::route::Route,
    browser::files,
    ui::{self, dialog, layout::*, live},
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
                "It asks for bear cases, and leaves out positions, scores, decisions and \
                 tripwires. Your own words go as you wrote them."
            }
        };
        let (status, text) = (RwSignal::new(""), pack.text.clone());
        let copy = move |_| {
            let text = text.clone();
            spawn_local(async move {
                let copied = files::copy(&text).await;
                status.try_set(if copied.is_ok() {
                    "Copied."
                } else {
                    "The browser would not copy it. Select the text and copy it yourself."
                });
            });
        };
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
                <div class="actions">
                    <button class="main" autofocus on:click=copy>
                        "Copy"
                    </button>
                    <span role="status">{status}</span>
                </div>
            </div>
        }
        .into_any()
    })
}
