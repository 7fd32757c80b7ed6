//! Jot: one box for a thought or a link.

use leptos::prelude::*;
use priors_core::{Draft, Thing, note::Note};

use crate::ui::{
    dialog,
    form::{self, DraftKey, Form, Text, field, fields},
    toast::Saved,
};

fields! {
    struct NoteFields {
        text: Text,
    }
}

impl NoteFields {
    fn read(&self) -> Note {
        Note { text: self.text.trimmed() }
    }
}

fn controls(form: Form<NoteFields>) -> AnyView {
    field!(form.text)
        .area("A thought or a link", 4)
        .hint("File it later, or never. Tickers link themselves.")
        .view()
}

pub fn jot() {
    dialog::open("Jot", || {
        let form = Form::with_draft(DraftKey::new("jot"), NoteFields::default());
        form.show("Save note", controls(form), |act, typed| {
            act.add(Draft::new(&typed.read())?)?;
            Ok(Saved::new("Noted. You will find it on Today."))
        })
    });
}

pub fn correct(note: &Thing<Note>) -> AnyView {
    let start = NoteFields { text: Text::of(&note.text) };
    form::correction(note, start, controls, |typed| Ok(typed.read()))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_released_draft_is_read() {
        let typed = form::from_draft::<NoteFields>(json!({ "text": "Look at ETN\n" }));
        assert_eq!(typed.read().text, "Look at ETN");
    }
}
