//! The week's review: bad news first, each with its own answer, and one tap for all the rest.

use std::collections::BTreeMap;

use leptos::prelude::*;
use priors_core::{
    Digest, Thing, View, Voice,
    assessment::Verdict,
    briefing::Briefing,
    markup,
    review::{Answers, Ask, Asked, QUICK_ANSWERS},
    thesis::Thesis,
};

use crate::{
    app::route::Route,
    browser::focus::focus,
    features::{
        decisions::call,
        reviews::{changes, finalize::Sitting, finalized, guided, outlook, today_only},
        theses::standing::standing,
    },
    ui::{
        byline,
        form::{DraftKey, Form, Text, field, fields},
        format, fresh,
        layout::{Tone, columns, empty, head, main_link, section, section_with, status},
        quiet_button,
    },
};

pub const TITLE: &str = "Review the week";

fields! {
    /// Each map is by the id of the thesis.
    struct QuickFields {
        answers as "": BTreeMap<Digest, Option<Verdict>>,
        notes as "why": BTreeMap<Digest, Text>,
        /// Those that "All still hold" was said of.
        still_hold: BTreeMap<Digest, bool>,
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

    /// Whether "All still hold" is its answer.
    fn is_passed(&self, thesis: Digest) -> bool {
        self.answer(thesis).is_none() && self.still_hold.get(&thesis) == Some(&true)
    }

    fn read(&self) -> Answers {
        let own = |id: &Digest| Some((*id, (self.answer(*id)?, self.note(*id))));
        let mut answers = Answers::default();
        answers.own.extend(self.answers.keys().filter_map(own));
        answers.still_hold.extend(self.still_hold.keys().filter(|id| self.is_passed(**id)));
        answers
    }
}

pub fn page() -> AnyView {
    guided::follow_visits();
    today_only(|view| {
        let briefing = view.briefing(view.last_review());
        let top = head(TITLE, changes::period(view, &briefing), ());
        let week = view.week();
        if week.is_empty() {
            let advice = empty(
                "A review asks whether each thesis still holds, and you have no active one.",
                main_link(Route::NewThesis.href(), "Write a thesis"),
            );
            return (top, advice).into_any();
        }
        let lead = view! { <p class="lead">{outlook(view, &week)}</p> };
        let theses = view! { <div class="week">{form(view, &briefing, &week)}</div> };
        let calls = (!briefing.calls.is_empty())
            .then(|| section("Your decisions", call::list(briefing.calls.clone(), 2)));
        let side = (changes::changed(&briefing), calls, changes::gaps(&briefing));
        (top, lead, columns(theses, side)).into_any()
    })
}

fn form(view: &View, briefing: &Briefing, week: &[Asked]) -> AnyView {
    let previous = briefing.previous.as_ref().map(Thing::id);
    let key = DraftKey::new("quick").formerly(DraftKey::new("quick").and_record(previous));
    let now = Sitting::of(view, briefing);
    let start = QuickFields { sitting: now.clone(), ..QuickFields::default() };
    let form = Form::with_expiring_draft(key, start, move |then, typed| {
        if !now.continues(&then.sitting) {
            typed.answers.clear();
            typed.still_hold.clear();
        }
    });
    let having = |ask| week.iter().filter(|asked| asked.ask == ask).collect::<Vec<_>>();
    let rows = |theses: &[&Asked]| theses.iter().map(|it| row(view, form, it)).collect_view();
    let [pressing, routine, answered] = [Ask::OwnAnswer, Ask::Routine, Ask::Nothing].map(having);
    let rest = (!routine.is_empty()).then(|| {
        let title = if pressing.is_empty() { "Do they still hold?" } else { "The rest" };
        let ids = routine.iter().map(|asked| asked.thesis.id()).collect();
        section_with(title, all_still_hold(form, ids), rows(&routine))
    });
    let first = (!pressing.is_empty()).then(|| section("Needs your answer", rows(&pressing)));
    let last = (!answered.is_empty()).then(|| section("Answered this week", rows(&answered)));
    let controls = (first, rest, last, unanswered(form, &pressing));
    form.show("Finish review", controls, move |act, typed| {
        act.finish_week(previous, &typed.read()).map(finalized)
    })
}

/// It speaks for those that have no answer, which then fold away.
fn all_still_hold(form: Form<QuickFields>, ids: Vec<Digest>) -> AnyView {
    let counted = ids.clone();
    let tally = Memo::new(move |_| {
        form.with(|typed| {
            let open = counted.iter().filter(|id| typed.answer(**id).is_none());
            let passed = open.clone().filter(|id| typed.is_passed(**id));
            (open.count(), passed.count())
        })
    });
    fresh(move || match tally.get() {
        (0, _) => ().into_any(),
        (open, passed) if open == passed => {
            let said = status(Tone::For, format::count(passed, "still holds", "still hold"));
            let back = quiet_button("Go through them", move || {
                field!(form.still_hold).update(BTreeMap::clear);
            });
            (said, back).into_any()
        }
        _ => {
            let ids = ids.clone();
            let pass = move |_| {
                field!(form.still_hold).update(|all| all.extend(ids.iter().map(|id| (*id, true))));
                focus(document().query_selector(".week .form > .actions > .main").ok().flatten());
            };
            view! { <button type="button" class="main" on:click=pass>"All still hold"</button> }
                .into_any()
        }
    })
}

fn unanswered(form: Form<QuickFields>, pressing: &[&Asked]) -> AnyView {
    let ids: Vec<_> = pressing.iter().map(|asked| asked.thesis.id()).collect();
    let count = Memo::new(move |_| {
        form.with(|typed| ids.iter().filter(|id| typed.answer(**id).is_none()).count())
    });
    let words = move || {
        let theses = format::count(count.get(), "thesis above has", "theses above have");
        format!("{theses} no answer from this review. The report will say so.")
    };
    view! { <p class="caution small" hidden=move || count.get() == 0>{words}</p> }.into_any()
}

fn row(view: &View, form: Form<QuickFields>, asked: &Asked) -> AnyView {
    let Asked { thesis, ask, .. } = asked;
    let id = thesis.id();
    let answer = field!(form.answers).entry(id);
    let chosen = answer.watch();
    let is_answered = Memo::new(move |_| chosen.get().is_some());
    let is_routine = *ask == Ask::Routine;
    let is_folded = Memo::new(move |_| is_routine && form.with(|typed| typed.is_passed(id)));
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
    let background = (*ask == Ask::OwnAnswer).then(|| {
        let narrative = markup::without_markdown(&thesis.narrative);
        view! { <p class="lines two soft" dir="auto">{narrative}</p> }
    });
    let last_word = (!is_routine).then(|| last_word(view, thesis));
    view! {
        <article aria-label=thesis.title.clone() hidden=move || is_folded.get()>
            <a class="serif" dir="auto" href=Route::thesis(id).href()>{thesis.title.clone()}</a>
            {standing(view, thesis)}
            {byline::voice(view, thesis.entry()).map(|tag| view! { <p>{tag}</p> })}
            {background}
            {last_word}
            {answer.radios("Do you still believe it?", QUICK_ANSWERS)}
            {note}
        </article>
    }
    .into_any()
}

fn last_word(view: &View, thesis: &Thing<Thesis>) -> Option<AnyView> {
    let said = view.assessment(thesis).filter(|said| said.entry().voice == Voice::User)?;
    let (answer, reasons) = said.as_answer();
    let day = format::day_of(said.entry().seen);
    let words = format!("On {day} you said: {answer}. {}", reasons.unwrap_or_default());
    Some(view! { <p class="lines two small" dir="auto">{words}</p> }.into_any())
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
