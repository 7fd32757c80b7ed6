//! The first page of a bundle that is read without importing: what it argues, and who signed it.

use leptos::prelude::*;
use priors_core::{Did, View, bundle::Verified, trust::Role};

use crate::{
    app::{app, route::Route},
    features::theses::theses_page,
    ui::{
        byline, format,
        layout::{
            Tone, aside, card, columns, empty, head, link_button, row, rows_of, section, tag,
        },
        live, nothing,
    },
};

pub fn page() -> AnyView {
    live(|view| {
        let Some(guest) = app().guest.get() else { return nothing() };
        let state = if guest.bundle.lost().is_some() {
            "It is damaged, and only the records that verify are shown."
        } else {
            "Every signature in it holds."
        };
        let theses = section("Theses", theses(view));
        let signers = section("Signed by", signers(view, &guest.bundle));
        (head(guest.name.clone(), state, ()), columns(theses, signers)).into_any()
    })
}

fn theses(view: &View) -> AnyView {
    let theses = view.theses();
    if theses.is_empty() {
        empty("It holds no thesis.", link_button(Route::Timeline.href(), "See what it holds"))
    } else {
        rows_of(theses, 20, theses_page::summary)
    }
}

fn signers(view: &View, bundle: &Verified) -> AnyView {
    let rows =
        bundle.signers().into_iter().map(|(did, records)| signer(view, bundle, did, records));
    let caution = "A signature shows which key wrote a record, and not whose key it is. Ask the \
                   sender for theirs.";
    (card(rows.collect_view()), aside(caution)).into_any()
}

fn signer(view: &View, bundle: &Verified, did: Did, records: usize) -> AnyView {
    let agent = (view.key(did).role == Some(Role::Agent)).then(|| tag(Tone::Accent, "Agent"));
    let is_exporter = did == bundle.exporter() && bundle.lost().is_none();
    let exported = is_exporter.then_some(" It exported this file.");
    let detail = view! {
        "It signed " {format::count(records, "record", "records")} "." {exported}
        <br />
        <code>{did.to_string()}</code>
    };
    row((byline::key_name(view, did), " ", agent), detail, ())
}
