//! Theses: what do I believe, and how is it holding up?

use leptos::prelude::*;
use priors_core::{
    Thing, View,
    thesis::{Status, Thesis},
};

use crate::{
    app::{self, route::Route},
    features::{keeping::share_form, theses::health},
    ui::{byline, layout::*, live, text, write_button, writing},
};

const FIRST_SHOWN: usize = 20;

pub fn page() -> AnyView {
    let limit = RwSignal::new(FIRST_SHOWN);
    live(move |view| {
        let (own, shared) = (view.theses(), view.shared::<Thesis>().listed());
        let write = || writing(main_link(Route::NewThesis.href(), "Write a thesis"));
        if own.is_empty() && shared.is_empty() {
            let teach = "A thesis says why you hold something and what would change your mind.";
            return (head("Theses", (), ()), empty(teach, write())).into_any();
        }
        let share = (!own.is_empty()).then(|| write_button("Share", || share_form::open(None)));
        let total = own.len() + shared.len();
        let shown: Vec<_> = own.into_iter().chain(shared).take(limit.get()).collect();
        let group = |title, status: Option<Status>| {
            let belongs = |thesis: &&Thing<Thesis>| {
                status == (!thesis.history.is_shared()).then_some(thesis.status)
            };
            listing(title, shown.iter().filter(belongs).map(|thesis| summary(view, thesis)))
        };
        let groups = [
            ("Active", Some(Status::Active)),
            ("Paused", Some(Status::Paused)),
            ("Closed", Some(Status::Closed)),
            ("Shared with you", None),
        ];
        (
            head("Theses", (), (share, write())),
            groups.map(|(title, status)| group(title, status)),
            more(shown.len(), total, limit),
        )
            .into_any()
    })
}

pub fn summary(view: &View, thesis: &Thing<Thesis>) -> AnyView {
    let symbols =
        thesis.symbols.iter().map(|member| (text::symbol(&member.symbol), " ")).collect_view();
    let title = view! {
        <a class="thesis" dir="auto" href=Route::thesis(thesis.id()).href()>
            {thesis.title.clone()}
        </a>
    };
    let signer = app::app()
        .is_guest()
        .then(|| tag(Tone::Accent, format!("By {}", byline::who(view, thesis.entry()))));
    let detail = view! {
        <div class="tags">
            {health::badges(view, thesis)}{byline::voice(view, thesis.entry()).or(signer)}
        </div>
        <div class="tags">{symbols} <span class="after">{health::summary(view, thesis)}</span></div>
    };
    row(title, detail, ())
}
