//! Forms that revise something, which may have changed since they were opened.
//!
//! Such a form remembers the revision that it started from. The core refuses to revise any but the
//! current one, and the form then shows what changed and keeps what was typed.

use std::{marker::PhantomData, rc::Rc};

use leptos::prelude::*;
use priors_core::{Act, Body, Digest, History, Refusal, Thing};

use crate::{
    app::app,
    ui::{
        button, diff,
        form::{DraftKey, Fields, Form, state::State},
        layout::aside,
        toast::Saved,
    },
};

/// What a revision needs beside its content.
#[derive(Clone, Copy)]
pub struct Revising<'a> {
    /// The latest revision that the user has seen.
    pub seen: Digest,
    pub reason: Option<&'a str>,
}

impl<F: Fields> Form<F> {
    /// Starts from the revision `shown`.
    pub fn revising(key: DraftKey, shown: Digest, start: F) -> Self {
        Self { state: State::new(Box::new(start), Some(key), Some(shown)), fields: PhantomData }
    }

    /// Starts from the revision that stands for a thing.
    pub fn correcting(history: &History, start: F) -> Self {
        Self::revising(DraftKey::new("correct").and(history.id()), history.shown().digest(), start)
    }

    /// Asks for the reason for a correction. A form for something new leaves it out.
    pub fn reason(self) -> Option<AnyView> {
        self.state.reason()
    }

    /// As [`Form::show`], for a form that was made by [`Form::revising`] or [`Form::correcting`].
    pub fn show_revising(
        self,
        submit: &'static str,
        controls: impl IntoAny,
        write: impl Fn(&mut Act, &F, Revising) -> Result<Saved, Refusal> + 'static,
    ) -> AnyView {
        self.state.draw(
            submit,
            controls.into_any(),
            Rc::new(move |act, typed| {
                let seen =
                    typed.common.seen.ok_or(Refusal::Missing("the version that it corrects"))?;
                let reason = typed.common.reason.optional();
                write(act, typed.fields(), Revising { seen, reason: reason.as_deref() })
            }),
        )
    }
}

/// The usual form for a correction, which gives `thing` the body that `read` makes.
pub fn correction<B: Body, F: Fields>(
    thing: &Thing<B>,
    start: F,
    controls: impl FnOnce(Form<F>) -> AnyView,
    read: impl Fn(&F) -> Result<B, Refusal> + 'static,
) -> AnyView {
    let form = Form::correcting(&thing.history, start);
    form.show_revising(
        "Save correction",
        (controls(form), form.reason()),
        move |act, typed, revising| {
            act.correct(revising.seen, &read(typed)?, revising.reason)?;
            Ok(Saved::new("Correction saved."))
        },
    )
}

impl State {
    fn reason(self) -> Option<AnyView> {
        self.typed.with_untracked(|typed| typed.common.seen)?;
        let reason = self.field(
            "reason",
            |typed| Some(&typed.common.reason),
            |typed| Some(&mut typed.common.reason),
        );
        Some(
            reason.line("Why the change?").hint("The earlier wording stays in the history.").view(),
        )
    }

    /// What changed between two revisions, and the way to go on from the later.
    pub fn changed_since(self, seen: Digest, current: Digest) -> Option<AnyView> {
        let changes = app().read(|view| {
            Some(diff::between(view.journal().get(seen)?, view.journal().get(current)?))
        })?;
        let carry_on = move || {
            self.typed.update(|typed| typed.common.seen = Some(current));
            self.keep_draft();
            self.problem.set(None);
        };
        let advice = aside(
            "Your text is still here. Work in whatever you want to keep of this change, then save \
             again.",
        );
        Some((changes, advice, button("I have seen the change", carry_on)).into_any())
    }
}
