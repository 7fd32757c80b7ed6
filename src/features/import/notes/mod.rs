//! The preview of old notes, however many: one list, the dates that they lack, and one button.

pub mod many;
pub mod pasted;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use chrono::NaiveDate;
use leptos::prelude::*;
use priors_core::{
    Act, Digest, Refusal, Symbol, Voice, markup,
    note::{Effect, Imported, Origin},
};
use priors_import::notes::Notes;

use crate::{
    app::route::Route,
    features::import::{
        offered::Offered,
        preview::{NOTHING_NEW, lead, left_out},
    },
    ui::{
        form::{DraftKey, Form, field, fields, pair},
        format,
        layout::{Tone, aside, notice, row, status, windowed},
        live,
        toast::Saved,
    },
};

/// So many rows leave the button in sight.
const FEW: usize = 5;

fields! {
    struct DateFields {
        /// By the digest of a note's text.
        dates: BTreeMap<Digest, Option<NaiveDate>>,
        for_the_rest: Option<NaiveDate>,
    }
}

impl DateFields {
    fn date_for(&self, imported: &Imported) -> Result<NaiveDate, Refusal> {
        let typed = self.dates.get(&key(imported)).copied().flatten();
        let missing = || Refusal::invalid(format!("“{}” needs a date.", name(imported)));
        typed.or(self.for_the_rest).ok_or_else(missing)
    }
}

fn key(imported: &Imported) -> Digest {
    Digest::of(&imported.note.text)
}

fn name(imported: &Imported) -> String {
    const LONGEST: usize = 70;
    let note = &imported.note;
    let opening = markup::without_markdown(note.title().unwrap_or(&note.text));
    match opening.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &opening[..end]),
        None => opening,
    }
}

/// A note that importing would write.
struct Line {
    imported: Imported,
    effect: Effect,
    symbols: Vec<Symbol>,
}

pub fn preview(file: Offered, read: Notes) -> AnyView {
    if let [only] = &read.notes[..]
        && only.origin == Origin::Pasted
    {
        return pasted::preview(file, only.clone(), Voice::User);
    }
    let read = Arc::new(read);
    let keys: Vec<_> = read.notes.iter().map(|imported| key(imported).to_string()).collect();
    let draft = DraftKey::new("notes").and(Digest::of(keys.concat()));
    live(move |view| {
        let effects = view.effects_of_notes(&read.notes);
        let rest = (unwritten(&effects), left_out(&read.left_out));
        let lines = lines(&read, effects, &view.known_symbols());
        if lines.is_empty() {
            let nothing_new = notice(Tone::Plain, NOTHING_NEW, ());
            return view! { <div class="form">{nothing_new}{rest}</div> }.into_any();
        }
        let form = Form::with_draft(draft.clone(), DateFields::default());
        let submit = if lines.len() == 1 { "Import note" } else { "Import notes" };
        let summary = summary(&lines);
        let (undated, dated): (Vec<_>, Vec<_>) =
            lines.into_iter().partition(|line| line.effect == Effect::NeedsDate);
        let list =
            windowed(dated, FEW, |shown| shown.iter().map(note_row).collect_view().into_any());
        let controls = (summary, list, missing_dates(form, undated), rest);
        let file = file.clone();
        let read = Arc::clone(&read);
        form.show(submit, controls, move |act, typed| write(act, &file, &read.notes, typed))
    })
}

/// The latest first.
fn lines(read: &Notes, effects: Vec<Effect>, known: &BTreeSet<Symbol>) -> Vec<Line> {
    let written = read.notes.iter().zip(effects).filter(|(_, effect)| effect.writes());
    let line = |(imported, effect): (&Imported, Effect)| Line {
        symbols: imported.note.tickers(known),
        imported: imported.clone(),
        effect,
    };
    let mut lines: Vec<_> = written.map(line).collect();
    lines.sort_by_key(|line| std::cmp::Reverse(line.imported.date));
    lines
}

fn summary(lines: &[Line]) -> AnyView {
    let dated = lines.iter().filter(|line| line.effect != Effect::NeedsDate);
    let dates: BTreeSet<_> = dated.filter_map(|line| line.imported.date).collect();
    let period = match (dates.first(), dates.last()) {
        (Some(first), Some(last)) if first != last => {
            format!(", from {} to {}", format::date(*first), format::date(*last))
        }
        _ => String::new(),
    };
    let promise = match lines.len() {
        1 => "It keeps its own date.",
        _ => "Each keeps its own date.",
    };
    let count = format::count(lines.len(), "note", "notes");
    lead((count, period, ". ", promise))
}

fn note_row(Line { imported, effect, symbols }: &Line) -> AnyView {
    let revised = if let Effect::Revises(known) = effect { Some(known) } else { None };
    let date = imported.date.or(revised.map(|known| known.date())).map(format::date);
    let symbols = symbols.iter().take(FEW).map(Symbol::to_string);
    let detail = date.into_iter().chain(symbols).collect::<Vec<_>>().join(" · ");
    let changed = revised.map(|known| {
        let is_same = known.text == imported.note.text && known.entry().voice == Voice::Agent;
        let effect = if is_same {
            "Becomes your own"
        } else if known.is_edited_since_import() {
            "Replaces your edit"
        } else {
            "Changed"
        };
        status(Tone::Caution, effect)
    });
    row(view! { <span dir="auto">{name(imported)}</span> }, detail, changed)
}

fn missing_dates(form: Form<DateFields>, undated: Vec<Line>) -> Option<AnyView> {
    let question = match undated.len() {
        0 => return None,
        1 => "When did you write this one? It does not say.".into(),
        count => format!("When did you write these {count}? They do not say."),
    };
    let for_the_rest = (undated.len() > 1).then(|| {
        let hint = "Each can be changed later.";
        pair(field!(form.for_the_rest).date("One date for those left blank").hint(hint).view())
    });
    let control = move |line: &Line| {
        let label = format!("Date of “{}”", name(&line.imported));
        field!(form.dates).entry(key(&line.imported)).date(&label).view()
    };
    let controls =
        windowed(undated, FEW + 1, move |shown| pair(shown.iter().map(&control).collect_view()));
    Some((view! { <p><b>{question}</b></p> }, controls, for_the_rest).into_any())
}

/// What is said of the notes that importing leaves as they are.
fn unwritten(effects: &[Effect]) -> Option<AnyView> {
    let count = |test: fn(&Effect) -> bool| effects.iter().filter(|effect| test(effect)).count();
    let counts = [
        (
            count(|it| matches!(it, Effect::Known(_))),
            "is in the journal already",
            "are in the journal already",
        ),
        (count(|it| *it == Effect::Repeated), "repeats another", "repeat others"),
        (
            count(|it| *it == Effect::Erased),
            "that you erased stays out",
            "that you erased stay out",
        ),
    ];
    let said = counts.into_iter().filter(|(count, ..)| *count > 0);
    let sentences: Vec<_> =
        said.map(|(count, one, many)| format::count(count, one, many) + ".").collect();
    (!sentences.is_empty()).then(|| aside(sentences.join(" ")))
}

fn write(
    act: &mut Act,
    file: &Offered,
    notes: &[Imported],
    typed: &DateFields,
) -> Result<Saved, Refusal> {
    let written = act.import_notes(notes, |imported| typed.date_for(imported))?;
    // The notes hold all that their files say, and a copy would outlast the erasure of one.
    act.came_from_unkept(&file.name)?.ok_or(Refusal::Unchanged)?;
    let saved = Saved::new(format!("Imported {}.", format::count(written.len(), "note", "notes")));
    Ok(file.imported(saved, Route::Timeline))
}
