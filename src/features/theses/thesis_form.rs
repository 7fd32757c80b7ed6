//! Writing and correcting a thesis. A title and a sentence are enough.

use chrono::NaiveDate;
use leptos::prelude::*;
use priors_core::{
    Act, Digest, Refusal, Symbol, Thing, horizon,
    hypothesis::Hypothesis,
    note::Note,
    thesis::{Member, Status, Thesis},
};

use crate::{
    app::{app, route::Route},
    ui::{
        byline,
        form::{DraftKey, Form, Text, field, fields, pair},
        format,
        layout::{details, head, link},
        page::{editor, to_correct},
        toast::Saved,
    },
};

fields! {
    struct ThesisFields {
        title: Text,
        narrative: Text,
        symbols: Text,
        horizon: Text,
        wrong_if: Text,
        status: Option<Status>,
        assumptions: Text,
        review_when: Text,
        notes: Text,
        started_on: Option<NaiveDate>,
        slug: Text,
    }
}

impl ThesisFields {
    fn of(thesis: &Thesis) -> Self {
        Self {
            title: Text::of(&thesis.title),
            narrative: Text::of(&thesis.narrative),
            symbols: Text::of(Member::format_list(&thesis.symbols)),
            horizon: Text::maybe(thesis.horizon.as_ref()),
            wrong_if: Text::of(thesis.wrong_if.join("\n")),
            status: Some(thesis.status),
            assumptions: Text::of(thesis.assumptions.join("\n")),
            review_when: Text::of(thesis.review_when.join("\n")),
            notes: Text::maybe(thesis.notes.as_ref()),
            started_on: thesis.started_on,
            slug: Text::maybe(thesis.slug.as_ref()),
        }
    }

    fn read(&self) -> Result<Thesis, Refusal> {
        Ok(Thesis {
            title: self.title.trimmed(),
            narrative: self.narrative.trimmed(),
            slug: self.slug.optional(),
            status: self.status.ok_or(Refusal::Missing("a status"))?,
            symbols: Member::parse_list(&self.symbols.trimmed())?,
            started_on: self.started_on,
            horizon: self.horizon.optional(),
            assumptions: self.assumptions.lines(),
            review_when: self.review_when.lines(),
            wrong_if: self.wrong_if.lines(),
            notes: self.notes.optional(),
        })
    }
}

/// `saved_status` is that of the thesis being corrected. A new one is active, and is not asked.
fn controls(form: Form<ThesisFields>, saved_status: Option<Status>) -> AnyView {
    let selling_hint = match saved_status {
        None => "One reason a line. Each becomes a bear case, which Priors asks you about later.",
        Some(_) => {
            "A new line becomes a bear case. Removing a line leaves its case to be resolved."
        }
    };
    (
        field!(form.title).line("Title").placeholder("Power demand outruns the grid").view(),
        field!(form.narrative)
            .area("Why do you believe it?", 4)
            .hint("A sentence is enough. Markdown works.")
            .view(),
        field!(form.wrong_if)
            .area("What would make you sell?", 2)
            .placeholder("Orders fall for two quarters")
            .hint(selling_hint)
            .view(),
        pair((
            field!(form.symbols)
                .line("Symbols")
                .placeholder("ETN (bellwether), PWR")
                .hint("A role in brackets is optional.")
                .view(),
            horizon_control(form),
        )),
        saved_status.map(|status| status_control(form, status)),
        further_controls(form),
        form.reason(),
    )
        .into_any()
}

fn horizon_control(form: Form<ThesisFields>) -> AnyView {
    let typed = field!(form.horizon).watch();
    let hint = move || typed.with(|text| horizon_hint(text.as_typed()));
    field!(form.horizon)
        .line("Horizon")
        .placeholder("12-18 months")
        .suggest(["6 weeks", "6-12 months", "12-18 months", "3-5 years"])
        .hint(hint)
        .view()
}

fn horizon_hint(text: &str) -> &'static str {
    if text.trim().is_empty() || horizon::midpoint(text).is_some() {
        "How long you give it."
    } else {
        "This is kept as written, but cannot be read as a length of time."
    }
}

fn status_control(form: Form<ThesisFields>, saved_status: Status) -> AnyView {
    let mut statuses = vec![(Status::Active, "Active"), (Status::Paused, "Paused")];
    // Closing asks how it ended, so it has a form of its own.
    if saved_status == Status::Closed {
        statuses.push((Status::Closed, "Closed"));
    }
    field!(form.status).radios("Status", statuses)
}

fn further_controls(form: Form<ThesisFields>) -> AnyView {
    let controls = (
        field!(form.assumptions).area("Assumptions", 2).hint("One a line.").view(),
        field!(form.review_when).area("Review it when", 2).hint("One a line.").view(),
        field!(form.notes).area("Notes", 2).view(),
        pair((
            field!(form.started_on).date("Started on").view(),
            field!(form.slug)
                .line("Short name")
                .hint("Names it in YAML files. Made from the title if empty.")
                .view(),
        )),
    );
    details("Assumptions, notes and dates", view! { <div class="form">{controls}</div> })
}

/// Says what else was written.
fn with_cases(done: &str, act: &Act) -> String {
    match act.added::<Hypothesis>() {
        0 => format!("{done}."),
        cases => format!("{done}, with {}.", format::count(cases, "bear case", "bear cases")),
    }
}

fn new_form(symbol: Option<Symbol>, note: Option<Thing<Note>>) -> AnyView {
    let key = DraftKey::new("thesis")
        .and_symbol(symbol.as_ref())
        .and_record(note.as_ref().map(Thing::id));
    let mut start = Thesis::default();
    if let Some(symbol) = symbol {
        start.symbols.push(Member { symbol, role: None });
    }
    if let Some(note) = &note {
        start.title = note.title().unwrap_or_default().into();
        start.narrative = note.body().into();
        if start.symbols.is_empty() {
            let tickers = untrack(|| app().read(|view| note.tickers(&view.known_symbols())));
            start.symbols =
                tickers.into_iter().map(|symbol| Member { symbol, role: None }).collect();
        }
    }
    let form = Form::with_draft(key, ThesisFields::of(&start));
    let caution = note.as_ref().and_then(|note| byline::becomes_yours(note.entry()));
    form.show("Save thesis", (caution, controls(form, None)), move |act, typed| {
        let id = act.write_thesis_with_cases(&typed.read()?, note.as_ref())?;
        Ok(Saved::new(with_cases("Thesis saved", act)).then(Route::thesis(id)))
    })
}

fn correction_form(thesis: &Thing<Thesis>) -> AnyView {
    let id = thesis.id();
    let form = Form::correcting(&thesis.history, ThesisFields::of(thesis));
    let controls = controls(form, Some(thesis.status));
    form.show_revising("Save changes", controls, move |act, typed, revising| {
        act.correct_thesis_with_cases(revising.seen, &typed.read()?, revising.reason)?;
        Ok(Saved::new(with_cases("Changes saved", act)).then(Route::thesis(id)))
    })
}

pub fn new_page() -> AnyView {
    editor(|view, location| {
        let symbol = location.get::<Symbol>("symbol");
        let title = match &symbol {
            Some(symbol) => format!("Why do you own {symbol}?"),
            None => "Write a thesis".into(),
        };
        let note = location.get("note").and_then(|id| view.thing::<Note>(id));
        Some((head(title, (), ()), new_form(symbol, note)).into_any())
    })
}

pub fn correction_page(id: Digest) -> AnyView {
    editor(move |view, location| {
        let thesis = to_correct::<Thesis>(view, location, id)?;
        let back = link(Route::thesis(id).href(), thesis.title.clone());
        Some((head("Edit this thesis", back, ()), correction_form(&thesis)).into_any())
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::ui::form::from_draft;

    #[test]
    fn a_released_draft_is_read() {
        let typed = from_draft::<ThesisFields>(json!({
            "title": "Power ",
            "narrative": "Demand outruns the grid.",
            "symbols": "ETN (bellwether)",
            "horizon": "12-18 months",
            "wrong_if": "Orders fall\n\nRates rise",
            "status": "paused",
            "assumptions": "Data centers get built",
            "review_when": "ETN reports",
            "notes": "See the backlog.",
            "started_on": "2026-03-06",
            "slug": "power",
        }));
        let member = Member { symbol: "ETN".parse().unwrap(), role: Some("bellwether".into()) };
        let expected = Thesis {
            title: "Power".into(),
            narrative: "Demand outruns the grid.".into(),
            slug: Some("power".into()),
            status: Status::Paused,
            symbols: vec![member],
            started_on: NaiveDate::from_ymd_opt(2026, 3, 6),
            horizon: Some("12-18 months".into()),
            assumptions: vec!["Data centers get built".into()],
            review_when: vec!["ETN reports".into()],
            wrong_if: vec!["Orders fall".into(), "Rates rise".into()],
            notes: Some("See the backlog.".into()),
        };
        assert_eq!(typed.read().as_ref(), Ok(&expected));
        assert_eq!(ThesisFields::of(&expected).read(), Ok(expected));
    }

    #[test]
    fn it_needs_a_status() {
        assert_eq!(ThesisFields::default().read(), Err(Refusal::Missing("a status")));
    }
}
