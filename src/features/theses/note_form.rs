//! Jot: one box for a thought or a link.

use leptos::prelude::*;
use priors_core::{Draft, Refusal, Thing, note::Note};

use crate::{
    features::records::correct,
    ui::{
        dialog,
        forms::{Form, Values},
        toast::Saved,
    },
};

fn fields(form: Form) -> AnyView {
    form.area("text", "A thought or a link", 4)
        .hint("File it later, or never. Tickers link themselves.")
        .view()
}

fn read(values: &Values) -> Result<Note, Refusal> {
    Ok(Note { text: values.text("text") })
}

pub fn jot() {
    dialog::open("Jot", || {
        let form = Form::new("jot", Values::default());
        form.show("Save note", fields(form), |act, values| {
            act.add(Draft::new(&read(values)?)?)
                .map(|_| Saved::new("Noted. You will find it on Today."))
        })
    });
}

pub fn correct(note: &Thing<Note>) -> AnyView {
    correct::form(note, Values::default().with("text", &note.text), fields, read)
}
