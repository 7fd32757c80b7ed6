//! What can still be saved when the app cannot open, or has stopped.

use leptos::prelude::*;

use crate::{
    browser::Failure,
    features::{keeping::check, later::Action},
    ui::{button, dialog, form::draft, layout::details, toast},
};

/// After a panic no handler runs again, so the page is built here and now, of plain HTML.
pub fn on_panic() {
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        let (fields, mut text) =
            (document().query_selector_all("input[type=text], textarea"), draft::texts());
        let fields =
            fields.iter().flat_map(|list| (0..list.length()).filter_map(|at| list.item(at)));
        text.extend(
            fields
                .filter_map(|field| js_sys::Reflect::get(&field, &"value".into()).ok()?.as_string())
                .filter(|value| !value.is_empty()),
        );
        let template = document().get_element_by_id("stopped");
        if let Some((body, template)) = document().body().zip(template) {
            body.set_inner_html(&template.inner_html());
            let set = |id, text: &str| {
                document().get_element_by_id(id).map(|element| element.set_text_content(Some(text)))
            };
            set("typed", &text.join("\n\n"));
            set("fault", &panic.to_string());
        }
    }));
}

pub fn cannot_open(failure: Failure) -> AnyView {
    let drafts = Some(draft::texts().join("\n\n")).filter(|text| !text.is_empty());
    view! {
        <main class="opening">
            <div role="alert">
                <h1>"Priors cannot open its storage"</h1>
                <p>"The browser said: " {failure.to_string()}</p>
            </div>
            <p>
                "Nothing has been changed. Allow this site to store data, or leave private browsing, and reload. Your last backup opens in any other browser."
            </p>
            {drafts.map(|text| details("Text that you had not saved", view! { <pre>{text}</pre> }))}
        </main>
    }.into_any()
}

/// Works nothing out from the records, so that whatever stopped the app cannot stop this.
pub fn page() -> AnyView {
    view! {
        <main class="opening">
            <h1>"Rescue your journal"</h1>
            <p>
                "Export what is stored, or check it for damage, without opening the rest of the app."
            </p>
            <div class="chips">
                {button("Export journal", Action::BackUp.handler())}{check::button()}
                <a class="button" href="./">
                    "Back to Priors"
                </a>
            </div>
        </main>
        {dialog::host()}
        {toast::host()}
    }.into_any()
}
