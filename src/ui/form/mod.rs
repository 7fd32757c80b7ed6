//! Forms. Each is a struct of what can be typed, declared with [`fields!`], and its controls are
//! bound to the struct's fields with [`field!`].
//!
//! ```ignore
//! fields! {
//!     struct NoteFields { text: Text }
//! }
//!
//! let form = Form::with_draft(DraftKey::new("jot"), NoteFields::default());
//! let text = field!(form.text).area("A thought or a link", 4).view();
//! form.show("Save note", text, |act, typed| {
//!     act.add(Draft::new(&Note { text: typed.text.trimmed() })?)?;
//!     Ok(Saved::new("Noted."))
//! })
//! ```
//!
//! What happens to unsaved text is in [`draft`], and to a change made elsewhere while the form was
//! open in [`revising`]. No form has rules of its own for either.

mod control;
pub mod draft;
mod field;
mod fields;
mod input;
mod revising;
mod state;
mod submit;

use std::{marker::PhantomData, rc::Rc};

use leptos::prelude::*;
use priors_core::{Act, Refusal};

#[cfg(test)]
pub use self::fields::from_draft;
use self::state::State;
pub use self::{
    control::{months_from_today, pair},
    draft::DraftKey,
    field::Field,
    fields::{Fields, Stored},
    input::{Input, Number, Text},
    revising::correction,
};
pub(crate) use self::{field::field, fields::fields};
use crate::ui::toast::Saved;

/// A form that is on the screen, and holds an `F`.
pub struct Form<F> {
    state: State,
    fields: PhantomData<fn() -> F>,
}

impl<F> Clone for Form<F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F> Copy for Form<F> {}

impl<F: Fields> Form<F> {
    /// Keeps what is typed under `key` until it is saved, and starts from what is there.
    pub fn with_draft(key: DraftKey, start: F) -> Self {
        Self { state: State::new(Box::new(start), Some(key), None), fields: PhantomData }
    }

    pub fn without_draft(start: F) -> Self {
        Self { state: State::new(Box::new(start), None, None), fields: PhantomData }
    }

    /// Reads what is typed. A reactive caller runs again on every keystroke.
    pub fn with<T>(self, read: impl FnOnce(&F) -> T) -> T {
        self.state.typed.with(|typed| read(typed.fields()))
    }

    /// The form around its `controls`, with a button that says `submit` and calls `write`.
    pub fn show(
        self,
        submit: &'static str,
        controls: impl IntoAny,
        write: impl Fn(&mut Act, &F) -> Result<Saved, Refusal> + 'static,
    ) -> AnyView {
        self.state.draw(
            submit,
            controls.into_any(),
            Rc::new(move |act, typed| write(act, typed.fields())),
        )
    }
}
