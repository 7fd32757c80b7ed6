//! Turning price fetching on, with what will leave the device said first.

use leptos::prelude::*;
use priors_core::Refusal;

use crate::{
    app::app,
    features::market::fetch,
    ui::{
        dialog,
        form::{Form, Text, field, fields},
        layout::aside,
        toast::Saved,
    },
};

fields! {
    struct FetchingFields { key: Text }
}

pub fn open() {
    dialog::open("Fetch prices automatically", form);
}

fn form() -> AnyView {
    let form = Form::without_draft(FetchingFields::default());
    let offer =
        "Priors can fetch daily closes for your watchlist and benchmark whenever you open it.";
    let what_is_sent = " They go to Twelve Data with your key, and your currencies go to \
                        Frankfurter. Quantities, amounts and your writing never do.";
    let key = field!(form.key)
        .line("Your Twelve Data key")
        .hint("A free one from twelvedata.com covers US markets.")
        .view();
    let controls = view! {
        <p>{offer}</p>
        <p><b>"Your symbols will leave this device."</b>{what_is_sent}</p>
        {key}
        {aside("The key stays in this browser, and is never in a backup or a shared file.")}
    };
    form.show("Turn on and fetch", controls, |_, typed| {
        let key = typed.key.optional().ok_or(Refusal::Missing("your key"))?;
        Ok(Saved::settled("Fetching is on.").then_run(move || {
            app().update_prefs(|prefs| prefs.service.key = Some(key.clone()));
            fetch::fetch_now();
        }))
    })
}
