//! The first page of a bundle that is read without importing: what it argues, and who signed it.

use leptos::prelude::*;
use priors_core::{Did, trust::Role};

use crate::{
    app::{app, route::Route},
    features::theses::theses_page,
    ui::{byline, format, layout::*, live, nothing},
};

pub fn page() -> AnyView {
    live(|view| {
        let Some(guest) = app().guest.get() else { return nothing() };
        let state = if guest.bundle.lost().is_some() {
            "It is damaged, and only the records that verify are shown."
        } else {
            "Every signature in it holds."
        };
        let signer = |(did, records): (Did, usize)| {
            let is_agent =
                (view.key(did).role == Some(Role::Agent)).then(|| tag(Tone::Accent, "Agent"));
            let exported = (did == guest.bundle.exporter() && guest.bundle.lost().is_none())
                .then_some(" It exported this file.");
            let detail = view! {
                "It signed "
                {format::count(records, "record", "records")}
                "."
                {exported}
                <br />
                <code>{did.to_string()}</code>
            };
            row((byline::key_name(view, did), " ", is_agent), detail, ())
        };
        let signers = (
            card(guest.bundle.signers().into_iter().map(signer).collect_view()),
            aside(
                "A signature shows which key wrote a record, and not whose key it is. Ask the \
                 sender for theirs.",
            ),
        );
        let listed = match view.theses() {
            none if none.is_empty() => empty(
                "It holds no thesis.",
                link_button(Route::Timeline.href(), "See what it holds"),
            ),
            all => rows_of(all, 20, theses_page::summary),
        };
        (
            head(guest.name.clone(), state, ()),
            columns(section("Theses", listed), section("Signed by", signers)),
        )
            .into_any()
    })
}
