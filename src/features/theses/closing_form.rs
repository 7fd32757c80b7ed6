//! Closing a thesis.

use priors_core::{
    Thing,
    thesis::{Ending, Thesis},
};

use crate::{
    app,
    features::theses::races,
    ui::{
        dialog,
        forms::{Form, Values, name_of},
        layout::aside,
        toast::Saved,
    },
};

pub fn open(thesis: &Thing<Thesis>) {
    let (id, shown, own) = (thesis.id(), thesis.digest(), thesis.clone());
    dialog::open(format!("Close “{}”", thesis.title), move || {
        let form = Form::new(format!("close:{id}"), Values::default().correcting(Some(shown)));
        let endings = [Ending::PlayedOut, Ending::Wrong, Ending::ChangedMind]
            .map(|ending| (name_of(ending), ending.label()));
        let fields = (
            app::app().read(|view| races::races(view, &own)),
            form.radios("ending", "How did it end?", endings),
            form.area("lesson", "Lesson", 3)
                .hint("Optional. What would you do differently?")
                .view(),
            aside("Its open cases are dropped, and Today stops asking about it."),
        );
        form.show("Close thesis", fields, move |act, values| {
            let ending = values.choice("ending", "to say how it ended")?;
            act.close_thesis(values.seen().unwrap_or(shown), ending, values.optional("lesson"))
                .map(|_| Saved::new("Thesis closed."))
        })
    });
}
