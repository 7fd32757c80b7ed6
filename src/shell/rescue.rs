//! What can still be saved when the app cannot open, or has stopped.

use js_sys::Reflect;
use leptos::prelude::*;

use crate::{
    browser::{self, Failure},
    features::{keeping::check, later::Action},
    ui::{button, dialog, form::draft, layout::details, toast},
};

pub fn on_panic() {
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        show_stopped(&panic.to_string());
    }));
}

/// After a panic no handler runs again, so the page is built here and now, of plain HTML.
fn show_stopped(fault: &str) {
    let typed = unsaved_texts().join("\n\n");
    let Some(body) = document().body() else { return };
    let Some(template) = document().get_element_by_id("stopped") else { return };
    body.set_inner_html(&template.inner_html());
    set_text("typed", &typed);
    set_text("fault", fault);
}

/// The drafts, and whatever is typed in the page's fields.
fn unsaved_texts() -> Vec<String> {
    let mut texts = draft::texts();
    for field in browser::elements("input[type=text], textarea") {
        let value = Reflect::get(&field, &"value".into()).ok().and_then(|value| value.as_string());
        if let Some(text) = value
            && !text.is_empty()
        {
            texts.push(text);
        }
    }
    texts
}

fn set_text(id: &str, text: &str) {
    if let Some(element) = document().get_element_by_id(id) {
        element.set_text_content(Some(text));
    }
}

pub fn cannot_open(failure: Failure) -> AnyView {
    let text = draft::texts().join("\n\n");
    let drafts = (!text.is_empty())
        .then(|| details("Text that you had not saved", view! { <pre>{text}</pre> }));
    view! {
        <main class="opening">
            <div role="alert">
                <h1>"Priors cannot open its storage"</h1>
                <p>"The browser said: " {failure.to_string()}</p>
            </div>
            <p>
                "Nothing has been changed. Allow this site to store data, or leave private \
                 browsing, and reload. Your last backup opens in any other browser."
            </p>
            {drafts}
        </main>
    }
    .into_any()
}

/// Works nothing out from the records, so that whatever stopped the app cannot stop this.
pub fn page() -> AnyView {
    view! {
        <main class="opening">
            <h1>"Rescue your journal"</h1>
            <p>
                "Export what is stored, or check it for damage, without opening the rest of the \
                 app."
            </p>
            <div class="chips">
                {button("Export journal", Action::BackUp.handler())}
                {check::button()}
                <a class="button" href="./">
                    "Back to Priors"
                </a>
            </div>
        </main>
        {dialog::host()}
        {toast::host()}
    }
    .into_any()
}
