//! The quick review: one screen, and one tap for each thesis.

use leptos::prelude::*;
use priors_core::{Refusal, Thing, briefing::Reviewed, review::QUICK_ANSWERS};

use crate::{
    app::route::Route,
    features::{
        decisions::call,
        reviews::{changes, finalized, today_only},
        theses::{health, tripwire},
    },
    ui::{
        forms::{Form, Values, name_of},
        layout::*,
    },
};

pub fn page() -> AnyView {
    today_only(|view| {
        let briefing = view.briefing(view.last_review());
        let top = head("Quick review", changes::period(view, &briefing), ());
        if briefing.theses.is_empty() {
            return (
                top,
                empty(
                    "A quick review asks whether each thesis still holds, and you have no active \
                     one.",
                    main_link(Route::NewThesis.href(), "Write a thesis"),
                ),
            )
                .into_any();
        }
        let previous = briefing.previous.as_ref().map(Thing::id);
        let form = Form::new(format!("quick:{previous:?}"), Values::default());
        let ask = |Reviewed { thesis, tripped, .. }: &Reviewed| {
            let (id, answer) = (thesis.id(), form.watch(thesis.id().to_string()));
            let is_answered = Memo::new(move |_| answer.with(|answer| !answer.is_empty()));
            let why = move || {
                is_answered.get().then(|| {
                    form.line(&format!("why:{id}"), "Why, if you care to say")
                        .label_unseen()
                        .placeholder("Why, if you care to say…")
                        .view()
                })
            };
            let wires = tripped.iter().map(|one| view! {
                <p class="small">
                    {tag(Tone::Against, "Tripped")}{one.checked.tripwire.entry().record.headline()}
                    ". " {tripwire::reading(view, &one.checked)}
                </p>
            });
            view! {
                <article class="card" aria-label=thesis.title.clone()>
                    <div class="form snug">
                        <div class="what">
                            <a class="thesis" dir="auto" href=Route::thesis(id).href()>
                                {thesis.title.clone()}
                            </a>
                            <div class="tags">{health::badges(view, thesis)}</div>
                        </div>
                        <p class="lines two soft" dir="auto">
                            {priors_core::markup::without_markdown(&thesis.narrative)}
                        </p>
                        {wires.collect_view()}
                        {form
                            .radios(
                                &id.to_string(),
                                "Do you still believe it?",
                                QUICK_ANSWERS.map(|(verdict, words)| (name_of(verdict), words)),
                            )}
                        {why}
                    </div>
                </article>
            }
        };
        let cards = view! { <div>{briefing.theses.iter().map(ask).collect_view()}</div> };
        let theses: Vec<_> =
            briefing.theses.iter().map(|one| (one.thesis.id(), one.thesis.digest())).collect();
        let form = form.show("Finish review", cards, move |act, values| {
            for (id, revision) in &theses {
                if let Ok(verdict) = values.choice(&id.to_string(), "") {
                    act.answer_quickly(*revision, verdict, values.optional(&format!("why:{id}")))?;
                }
            }
            if act.written().is_empty() {
                return Err(Refusal::Missing("an answer for at least one thesis"));
            }
            act.finalize(previous, None).map(finalized)
        });
        let calls = (!briefing.calls.is_empty())
            .then(|| section("Your calls", call::list(briefing.calls.clone(), 2)));
        (
            top,
            view! {
                <div class="side-first">
                    {columns(
                        section("Your theses", form),
                        (changes::changed(&briefing), calls, changes::gaps(&briefing)),
                    )}
                </div>
            },
        )
            .into_any()
    })
}
