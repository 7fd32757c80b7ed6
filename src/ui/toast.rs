//! Saying what a write did, and offering to undo it.

use std::{rc::Rc, time::Duration};

use leptos::{prelude::*, task::spawn_local};
use priors_core::{Act, Digest, Refusal};

use crate::{
    app::{WriteError, app, route::Route},
    browser::focus,
    ui::{self, fresh, nothing, quiet_button},
};

const SHOWN_FOR: Duration = Duration::from_secs(9);

pub(super) type Write = Rc<dyn Fn(&mut Act) -> Result<Saved, Refusal>>;

#[derive(Clone, Debug, PartialEq)]
pub struct Toast {
    message: String,
    is_problem: bool,
    undoes: Vec<Digest>,
}

/// What follows a successful write.
#[derive(Clone)]
pub struct Saved {
    message: String,
    undoable: bool,
    then: Vec<Rc<dyn Fn()>>,
}

impl Saved {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), undoable: true, then: Vec::new() }
    }

    /// For acts that are changed by a further choice, and not simply reversed.
    pub fn settled(message: impl Into<String>) -> Self {
        Self { undoable: false, ..Self::new(message) }
    }

    pub fn then(self, route: Route) -> Self {
        self.then_run(move || route.clone().here().go())
    }

    pub fn then_run(mut self, step: impl Fn() + 'static) -> Self {
        self.then.push(Rc::new(step));
        self
    }
}

/// The toast on the screen.
fn current() -> ArcRwSignal<Option<Toast>> {
    thread_local!(static CURRENT: ArcRwSignal<Option<Toast>> = ArcRwSignal::default());
    CURRENT.with(Clone::clone)
}

impl Toast {
    pub fn say(message: impl Into<String>) -> Self {
        Self { message: message.into(), is_problem: false, undoes: Vec::new() }
    }

    /// It stays until it is dismissed.
    pub fn problem(message: impl Into<String>) -> Self {
        Self { is_problem: true, ..Self::say(message) }
    }

    pub fn show(self) {
        current().set(Some(self.clone()));
        if !self.is_problem {
            set_timeout(move || self.hide(), SHOWN_FOR);
        }
    }

    /// A toast that has taken its place stays.
    fn hide(&self) {
        if current().with_untracked(|shown| shown.as_ref() == Some(self)) {
            current().set(None);
        }
    }
}

/// Writes, and on success says so and goes where the write asked.
pub async fn save(write: &dyn Fn(&mut Act) -> Result<Saved, Refusal>) -> Result<(), WriteError> {
    let (saved, written) = app().write(&|act| Ok((write(act)?, act.written()))).await?;
    let undoes = if saved.undoable { written } else { Vec::new() };
    Toast { undoes, ..Toast::say(saved.message) }.show();
    for step in saved.then {
        untrack(|| step());
    }
    Ok(())
}

/// As [`save`], with any failure shown as a toast.
pub(super) fn write(write: Write) {
    spawn_local(async move {
        if let Err(error) = save(&*write).await {
            Toast::problem(error.to_string()).show();
        }
    });
}

pub fn host() -> AnyView {
    view! {
        <div class="toasts" role="status">
            {fresh(toast)}
        </div>
    }
    .into_any()
}

fn toast() -> AnyView {
    let Some(Toast { message, is_problem, undoes }) = current().get() else {
        return nothing();
    };
    let can_undo = !undoes.is_empty() && !app().is_read_only();
    let undone = Saved::settled("Undone. The history keeps both steps.")
        .then_run(|| focus::focus(document().get_element_by_id("main")));
    let undo = ui::act(undone, move |act| act.undo(&undoes));
    view! {
        <div class="toast" class:problem=is_problem>
            <span>{message}</span>
            {can_undo.then(|| quiet_button("Undo", undo))}
            <button
                type="button"
                class="close"
                aria-label="Dismiss this message"
                on:click=|_| current().set(None)
            >
                "×"
            </button>
        </div>
    }
    .into_any()
}
