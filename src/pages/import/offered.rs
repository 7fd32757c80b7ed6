//! One file on its way in: being read, refused, asking a question, or previewed.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use futures::future::abortable;
use leptos::{prelude::*, task::spawn_local};
use priors_core::{Act, Digest, File, Refusal};
use priors_import::{Answers, DateOrder, DecimalMark, Error, LeftOut, Question, Reading};

use super::{bundle, positions, theses, waiting};
use crate::{
    browser::worker,
    components::{button, fresh, layout::*, quiet_button, toast::Saved},
    format,
    job::Job,
    route::Route,
};

#[derive(Clone)]
pub struct Offered {
    pub id: usize,
    pub name: String,
    bytes: Arc<[u8]>,
}

impl Offered {
    pub fn new(name: String, bytes: Arc<[u8]>) -> Self {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        Self { id: NEXT.fetch_add(1, Ordering::Relaxed), name, bytes }
    }

    fn dismiss(id: usize) {
        waiting().update(|files| files.retain(|file| file.id != id));
    }

    /// Records that what `act` has written came from this file.
    pub fn receipt(&self, act: &mut Act) -> Result<Option<Digest>, Refusal> {
        act.came_from(&self.name, &File::new(self.bytes.clone()))
    }

    /// What follows its import: the preview goes, and with no other file waiting, so does the page.
    pub fn imported(&self, saved: Saved, next: Route) -> Saved {
        let id = self.id;
        saved.then_run(move || {
            Self::dismiss(id);
            if waiting().with_untracked(Vec::is_empty) {
                next.clone().here().go();
            }
        })
    }

    pub fn card(self) -> AnyView {
        let (id, name, answers) = (self.id, self.name.clone(), RwSignal::new(Answers::default()));
        let content = fresh(move || {
            let outcome = RwSignal::new(None);
            let (job, bytes) =
                (Job::Read { name: self.name.clone(), answers: answers.get() }, self.bytes.clone());
            let (reading, cancel) =
                abortable(async move { outcome.try_set(Some(worker::run(&job, &bytes).await)) });
            spawn_local(async { drop(reading.await) });
            on_cleanup(move || cancel.abort());
            let file = self.clone();
            fresh(move || match outcome.get() {
                None => view! { <progress aria-label="Reading the file"></progress> }.into_any(),
                Some(Err(failure)) => refused(&failure.to_string()),
                Some(Ok(Err(Error::Ambiguous(question)))) => ask(&question, answers),
                Some(Ok(Err(error))) => refused(&error.to_string()),
                Some(Ok(Ok(reading))) => untrack(|| match reading {
                    Reading::Bundle(read) => bundle::preview(file.clone(), read),
                    Reading::Theses(read) => theses::preview(file.clone(), read),
                    Reading::Positions(read) => positions::preview(file.clone(), read),
                }),
            })
        });
        let heading = row(name.clone(), (), quiet_button("Cancel", move || Self::dismiss(id)));
        view! { <section class="card offered" aria-label=name>{heading}<div>{content}</div></section> }.into_any()
    }
}

fn refused(why: &str) -> AnyView {
    view! { <div class="problem" role="alert"><p><b>"Nothing was imported."</b></p><p class="typed sentence">{why.to_owned()}</p></div> }.into_any()
}

fn ask(question: &Question, answers: RwSignal<Answers>) -> AnyView {
    let mark = |label, mark| {
        button(label, move || answers.update(|answers| answers.decimal_mark = Some(mark)))
    };
    let order = |label, order| {
        button(label, move || answers.update(|answers| answers.date_order = Some(order)))
    };
    let choices = match question {
        Question::DecimalMark { .. } => [
            mark("It writes 1,234.56", DecimalMark::Point),
            mark("It writes 1.234,56", DecimalMark::Comma),
        ],
        Question::DateOrder { .. } => [
            order("The day comes first", DateOrder::DayFirst),
            order("The month comes first", DateOrder::MonthFirst),
        ],
    };
    view! { <div class="form"><p class="sentence">{question.to_string()} "."</p><div class="actions">{choices}</div></div> }.into_any()
}

pub fn left_out(left_out: &[LeftOut]) -> Option<AnyView> {
    let list = windowed(left_out.to_vec(), WINDOW, |shown| {
        facts(shown.iter().map(|left| {
            (left.place.clone(), format!("{} ({})", left.text, left.reason).into_any())
        }))
    });
    (!left_out.is_empty()).then(|| {
        details(format!("{} left out", format::count(left_out.len(), "thing", "things")), list)
    })
}

pub const NOTHING_NEW: &str = "Nothing is new: the journal already holds all of this.";
