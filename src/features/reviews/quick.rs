//! The quick review: one screen, and one tap for each thesis.

use std::collections::BTreeMap;

use leptos::prelude::*;
use priors_core::{
    Digest, Refusal, Thing, View,
    assessment::Verdict,
    briefing::{Briefing, Reviewed},
    markup,
    review::QUICK_ANSWERS,
};

use crate::{
    app::route::Route,
    features::{
        decisions::call,
        reviews::{changes, finalize::Sitting, finalized, guided, today_only},
        theses::{health, tripwire},
    },
    ui::{
        form::{DraftKey, Form, Text, field, fields},
        layout::{Tone, columns, empty, head, main_link, section, tag},
    },
};

fields! {
    /// Answers and notes are by the id of the thesis.
    struct QuickFields {
        answers as "": BTreeMap<Digest, Option<Verdict>>,
        notes as "why": BTreeMap<Digest, Text>,
        sitting: Sitting,
    }
}

impl QuickFields {
    fn answer(&self, thesis: Digest) -> Option<Verdict> {
        self.answers.get(&thesis).copied().flatten()
    }

    fn note(&self, thesis: Digest) -> Option<String> {
        self.notes.get(&thesis).and_then(Text::optional)
    }
}

pub fn page() -> AnyView {
    guided::follow_visits();
    today_only(|view| {
        let briefing = view.briefing(view.last_review());
        let top = head("Quick review", changes::period(view, &briefing), ());
        if briefing.theses.is_empty() {
            let advice = empty(
                "A quick review asks whether each thesis still holds, and you have no active one.",
                main_link(Route::NewThesis.href(), "Write a thesis"),
            );
            return (top, advice).into_any();
        }
        let theses = section("Your theses", form(view, &briefing));
        let calls = (!briefing.calls.is_empty())
            .then(|| section("Your calls", call::list(briefing.calls.clone(), 2)));
        let side = (changes::changed(&briefing), calls, changes::gaps(&briefing));
        (top, view! { <div class="side-first">{columns(theses, side)}</div> }).into_any()
    })
}

fn form(view: &View, briefing: &Briefing) -> AnyView {
    let previous = briefing.previous.as_ref().map(Thing::id);
    let key = DraftKey::new("quick").formerly(DraftKey::new("quick").and_record(previous));
    let now = Sitting::of(view, briefing);
    let start = QuickFields { sitting: now.clone(), ..QuickFields::default() };
    let form = Form::with_expiring_draft(key, start, move |then, typed| {
        if !now.continues(&then.sitting) {
            typed.answers.clear();
        }
    });
    let cards = briefing.theses.iter().map(|reviewed| thesis_card(view, form, reviewed));
    let cards = view! { <div>{cards.collect_view()}</div> };
    let theses: Vec<_> = briefing.theses.iter().map(|reviewed| reviewed.thesis.clone()).collect();
    form.show("Finish review", cards, move |act, typed| {
        for thesis in &theses {
            if let Some(verdict) = typed.answer(thesis.id()) {
                act.answer_quickly(thesis.digest(), verdict, typed.note(thesis.id()))?;
            }
        }
        if act.written().is_empty() {
            return Err(Refusal::Missing("an answer for at least one thesis"));
        }
        act.finalize(previous, None).map(finalized)
    })
}

fn thesis_card(view: &View, form: Form<QuickFields>, reviewed: &Reviewed) -> AnyView {
    let thesis = &reviewed.thesis;
    let id = thesis.id();
    let answer = field!(form.answers).entry(id);
    let chosen = answer.watch();
    let is_answered = Memo::new(move |_| chosen.get().is_some());
    let note = move || {
        is_answered.get().then(|| {
            field!(form.notes)
                .entry(id)
                .line("Why, if you care to say")
                .hide_label()
                .placeholder("Why, if you care to say…")
                .view()
        })
    };
    let tripped = reviewed.tripped.iter().map(|tripped| {
        let headline = tripped.checked.tripwire.entry().record.headline();
        let reading = tripwire::reading(view, &tripped.checked);
        view! { <p class="small">{tag(Tone::Against, "Tripped")}{headline} ". " {reading}</p> }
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
                    {markup::without_markdown(&thesis.narrative)}
                </p>
                {tripped.collect_view()}
                {answer.radios("Do you still believe it?", QUICK_ANSWERS)}
                {note}
            </div>
        </article>
    }
    .into_any()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::ui::form::from_draft;

    #[test]
    fn a_released_draft_gives_an_answer_for_each_thesis() {
        let thesis = Digest::of("thesis");
        let typed: QuickFields = from_draft(json!({
            thesis.to_string(): "challenged", format!("why:{thesis}"): " Margins fell",
        }));
        assert_eq!(typed.answer(thesis), Some(Verdict::Challenged));
        assert_eq!(typed.note(thesis).as_deref(), Some("Margins fell"));
        assert_eq!(typed.answer(Digest::of("another")), None);
    }
}
