//! Writing and correcting a thesis. A title and a sentence are enough.

use leptos::prelude::*;
use priors_core::{
    Refusal, Symbol, Thing, horizon,
    note::Note,
    thesis::{Member, Status, Thesis},
};

use crate::{
    app::route::Route,
    ui::{
        forms::{Form, Values, name_of, pair},
        layout::{details, head, link},
        page::{editor, to_correct},
        toast::Saved,
    },
};

fn values(thesis: &Thesis) -> Values {
    Values::default()
        .with("title", &thesis.title)
        .with("narrative", &thesis.narrative)
        .with("symbols", Member::format_list(&thesis.symbols))
        .with("status", name_of(thesis.status))
        .with("wrong_if", thesis.wrong_if.join("\n"))
        .with("assumptions", thesis.assumptions.join("\n"))
        .with("review_when", thesis.review_when.join("\n"))
        .maybe("horizon", thesis.horizon.as_ref())
        .maybe("started_on", thesis.started_on)
        .maybe("notes", thesis.notes.as_ref())
        .maybe("slug", thesis.slug.as_ref())
}

fn read(values: &Values) -> Result<Thesis, Refusal> {
    Ok(Thesis {
        title: values.text("title"),
        narrative: values.text("narrative"),
        slug: values.optional("slug"),
        status: values.choice("status", "a status")?,
        symbols: Member::parse_list(&values.text("symbols"))?,
        started_on: values.parsed("started_on"),
        horizon: values.optional("horizon"),
        assumptions: values.lines("assumptions"),
        review_when: values.lines("review_when"),
        wrong_if: values.lines("wrong_if"),
        notes: values.optional("notes"),
    })
}

fn fields(form: Form, status: Option<Status>) -> AnyView {
    let horizon = form.watch("horizon");
    let horizon_hint = move || match horizon
        .with(|text| text.trim().is_empty() || horizon::midpoint(text).is_some())
    {
        true => "How long you give it.",
        false => "This is kept as written, but cannot be read as a length of time.",
    };
    // Closing asks how it ended, so it has a form of its own.
    let closed = (status == Some(Status::Closed)).then_some(("closed", "Closed"));
    let statuses = [("active", "Active"), ("paused", "Paused")].into_iter().chain(closed);
    let more = (
        form.area("assumptions", "Assumptions", 2).hint("One a line.").view(),
        form.area("review_when", "Review it when", 2).hint("One a line.").view(),
        form.area("notes", "Notes", 2).view(),
        pair((
            form.date("started_on", "Started on").view(),
            form.line("slug", "Short name")
                .hint("Names it in YAML files. Made from the title if empty.")
                .view(),
        )),
    );
    (
        form.line("title", "Title").placeholder("Power demand outruns the grid").view(),
        form.area("narrative", "Why do you believe it?", 6)
            .hint("A sentence is enough. Markdown works.")
            .view(),
        pair((
            form.line("symbols", "Symbols")
                .placeholder("ETN (bellwether), PWR")
                .hint("A role in brackets is optional.")
                .view(),
            form.line("horizon", "Horizon")
                .placeholder("12-18 months")
                .suggest(["6 weeks", "6-12 months", "12-18 months", "3-5 years"])
                .hint(horizon_hint)
                .view(),
        )),
        form.area("wrong_if", "What would make you sell?", 2).hint("One reason a line.").view(),
        status.map(|_| form.radios("status", "Status", statuses)),
        details("Assumptions, notes and dates", view! { <div class="form">{more}</div> }),
        form.reason(),
    )
        .into_any()
}

pub fn new(symbol: Option<Symbol>, note: Option<Thing<Note>>) -> AnyView {
    let key = format!("thesis:{:?}:{:?}", symbol, note.as_ref().map(Thing::id));
    let start = Thesis {
        symbols: symbol.into_iter().map(|symbol| Member { symbol, role: None }).collect(),
        narrative: note.as_ref().map(|note| note.text.clone()).unwrap_or_default(),
        ..Thesis::default()
    };
    let form = Form::new(key, values(&start));
    form.show("Save thesis", fields(form, None), move |act, values| {
        let id = act.write_thesis(&read(values)?, note.as_ref())?;
        Ok(Saved::new("Thesis saved.").then(Route::thesis(id)))
    })
}

pub fn correct(thesis: &Thing<Thesis>) -> AnyView {
    let (id, shown) = (thesis.id(), thesis.digest());
    let form = Form::new(format!("correct:{id}"), values(thesis).correcting(Some(shown)));
    form.show("Save correction", fields(form, Some(thesis.status)), move |act, values| {
        act.correct_thesis(values.seen().unwrap_or(shown), &read(values)?, values.reason())?;
        Ok(Saved::new("Correction saved.").then(Route::thesis(id)))
    })
}

pub fn new_page() -> AnyView {
    editor(|view, location| {
        let symbol = location.get::<Symbol>("symbol");
        let title = symbol
            .as_ref()
            .map_or("Write a thesis".into(), |symbol| format!("Why do you own {symbol}?"));
        let note = location.get("note").and_then(|id| view.thing::<Note>(id));
        Some((head(title, (), ()), new(symbol, note)).into_any())
    })
}

pub fn correction_page(id: priors_core::Digest) -> AnyView {
    editor(move |view, location| {
        let thesis = to_correct::<Thesis>(view, location, id)?;
        let back = link(Route::thesis(id).href(), thesis.title.clone());
        Some((head("Correct this thesis", back, ()), correct(&thesis)).into_any())
    })
}
