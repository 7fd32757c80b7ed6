//! One file on its way in: being read, refused, asking a question, or previewed.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use futures::future::abortable;
use js_sys::Uint8Array;
use leptos::{prelude::*, task::spawn_local};
use priors_core::{Act, Digest, File, Refusal, mapping::Mapping};
use priors_import::{Answers, DateOrder, DecimalMark, Error, LeftOut, Question, Reading};
use send_wrapper::SendWrapper;

use crate::{
    app::{app, route::Route, worker},
    browser::Failure,
    features::import::{bundle, calls, columns, folder, replay, reply, statement, theses, waiting},
    ui::{button, format, fresh, layout::*, quiet_button, toast::Saved},
};

#[derive(Clone)]
pub struct Offered {
    pub id: usize,
    pub name: String,
    bytes: SendWrapper<Uint8Array>,
    /// What the user has said of its columns, to be remembered when it is imported.
    pub mapping: Option<Mapping>,
    /// The files in it, if it is a folder.
    folder: Option<Arc<SendWrapper<Vec<web_sys::File>>>>,
}

impl Offered {
    pub fn new(name: String, bytes: Uint8Array) -> Self {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        Self {
            id: NEXT.fetch_add(1, Ordering::Relaxed),
            name,
            bytes: SendWrapper::new(bytes),
            mapping: None,
            folder: None,
        }
    }

    pub fn folder(files: Vec<web_sys::File>) -> Self {
        Self {
            folder: Some(Arc::new(SendWrapper::new(files))),
            ..Self::new("the folder".into(), Uint8Array::default())
        }
    }

    pub fn is_waiting(&self) -> bool {
        waiting().with_untracked(|files| files.iter().any(|file| file.id == self.id))
    }

    fn dismiss(id: usize) {
        waiting().update(|files| files.retain(|file| file.id != id));
    }

    /// Records that what `act` has written came from this file.
    pub fn receipt(&self, act: &mut Act) -> Result<Option<Digest>, Refusal> {
        act.came_from(&self.name, &self.content())
    }

    pub fn content(&self) -> File {
        File::new(self.bytes.to_vec())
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
        let (bytes, is_mapping) = (self.bytes.clone(), RwSignal::new(false));
        let content = fresh(move || {
            if let Some(files) = &self.folder {
                return folder::preview(self.clone(), files.to_vec());
            }
            let mut given = answers.get();
            let file = Self { mapping: given.mappings.first().cloned(), ..self.clone() };
            given.mappings.extend(untrack(|| app().read(|view| view.mappings())));
            if is_mapping.get() {
                return columns::form((*bytes).clone(), given, move |mapping| {
                    answers.update(|answers| answers.mappings = vec![mapping]);
                    is_mapping.set(false);
                });
            }
            let remap = move |label| quiet_button(label, move || is_mapping.set(true));
            let (name, bytes) = (self.name.clone(), bytes.clone());
            working(async move { worker::read(name, given, &bytes).await }, move |outcome| {
                match outcome {
                    Err(Error::Bundle(why))
                        if file.name != PASTED
                            && !answers.with_untracked(|given| given.salvage) =>
                    {
                        (
                            refused(&why),
                            quiet_button("Salvage what still verifies", move || {
                                answers.update(|answers| answers.salvage = true)
                            }),
                        )
                            .into_any()
                    }
                    Err(Error::Ambiguous(question)) => ask(&question, answers),
                    Err(error @ (Error::NoHeader | Error::Rows(_) | Error::Trades))
                        if !file.name.ends_with(".md") =>
                    {
                        let note = (file.name == PASTED).then(|| reply::as_note(file.clone()));
                        let why = if note.is_some() && error == Error::NoHeader {
                            details("It was not read as a table", aside(error.to_string()))
                        } else {
                            refused(&error.to_string())
                        };
                        (why, note, remap("Say what the columns mean")).into_any()
                    }
                    Err(
                        error @ (Error::Yaml(_)
                        | Error::Agent(_)
                        | Error::NoRows
                        | Error::Bundle(_)),
                    ) if file.name == PASTED => {
                        (refused(&error.to_string()), reply::as_note(file.clone())).into_any()
                    }
                    Err(error) => refused(&error.to_string()),
                    Ok(Reading::Reply(read)) => reply::preview(file.clone(), read),
                    Ok(Reading::Pack(saved)) => replay::preview(saved),
                    Ok(Reading::Bundle(read)) => bundle::preview(file.clone(), read),
                    Ok(Reading::Calls(read)) => {
                        calls::preview(file.clone(), vec![(file.clone(), read)])
                    }
                    Ok(Reading::Theses(read)) => theses::preview(file.clone(), read),
                    Ok(Reading::Statement(read)) => (
                        statement::preview(file.clone(), *read),
                        remap("Not right? Say what the columns mean"),
                    )
                        .into_any(),
                }
            })
        });
        let heading = row(name.clone(), (), quiet_button("Cancel", move || Self::dismiss(id)));
        view! {
            <section class="card offered" aria-label=name>
                {heading}
                <div>{content}</div>
            </section>
        }
        .into_any()
    }
}

/// Shows progress while the worker runs a job, and then its outcome. Leaving ends the job.
pub fn working<T>(
    job: impl Future<Output = Result<Result<T, Error>, Failure>> + 'static,
    show: impl Fn(Result<T, Error>) -> AnyView + Send + 'static,
) -> AnyView
where
    T: Clone + Send + Sync + 'static,
{
    let outcome = RwSignal::new(None);
    let (running, cancel) = abortable(async move { outcome.try_set(Some(job.await)) });
    spawn_local(async { drop(running.await) });
    on_cleanup(move || cancel.abort());
    fresh(move || match outcome.get() {
        None => view! { <progress aria-label="Reading the file"></progress> }.into_any(),
        Some(Err(failure)) => refused(&failure.to_string()),
        Some(Ok(outcome)) => untrack(|| show(outcome)),
    })
}

pub fn refused(why: &str) -> AnyView {
    view! {
        <div class="problem" role="alert">
            <p>
                <b>"Nothing was imported."</b>
            </p>
            <p class="typed sentence">{why.to_owned()}</p>
        </div>
    }
    .into_any()
}

fn ask(question: &Question, answers: RwSignal<Answers>) -> AnyView {
    let mark = |label, mark| {
        button(label, move || answers.update(|answers| answers.decimal_mark = Some(mark)))
    };
    let order = |label, order| {
        button(label, move || answers.update(|answers| answers.date_order = Some(order)))
    };
    let choices = match question {
        Question::Passphrase { .. } => return passphrase(question, answers),
        Question::DecimalMark { .. } => [
            mark("It writes 1,234.56", DecimalMark::Point),
            mark("It writes 1.234,56", DecimalMark::Comma),
        ],
        Question::DateOrder { .. } => [
            order("The day comes first", DateOrder::DayFirst),
            order("The month comes first", DateOrder::MonthFirst),
        ],
    };
    view! {
        <div class="form">
            <p class="sentence">{question.to_string()} "."</p>
            <div class="actions">{choices}</div>
        </div>
    }
    .into_any()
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

pub const PASTED: &str = "pasted text";

fn passphrase(question: &Question, answers: RwSignal<Answers>) -> AnyView {
    let typed = RwSignal::new(String::new());
    let open = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        answers.update(|answers| answers.passphrase = Some(typed.get_untracked()));
    };
    view! {
        <form class="form" on:submit=open>
            <p class="sentence" role="status">
                {question.to_string()}
                "."
            </p>
            <label class="field">
                <span>"Passphrase"</span>
                <input type="password" autocomplete="current-password" required bind:value=typed />
            </label>
            <div class="actions">
                <button class="main">"Open"</button>
            </div>
        </form>
    }
    .into_any()
}
