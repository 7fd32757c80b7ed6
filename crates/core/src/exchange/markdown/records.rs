//! Notes, decisions and any other record as Markdown, each with its earlier wordings.

use std::collections::BTreeSet;

use rust_decimal::Decimal;

use super::{
    Writer,
    document::{Document, plain},
};
use crate::{
    calls::call::Call,
    format::diff,
    kernel::{Entry, History, Thing, Voice},
    theses::note::Note,
    value::{figure::signed_percent, markup},
};

/// So many of its first words name a note that has no title.
const WORDS_OF_A_NAME: usize = 7;

impl Writer<'_> {
    /// When it was written, and by whom unless that is the user.
    pub(super) fn byline(&self, entry: &Entry) -> String {
        let written = self.view.first_seen(entry).min(entry.record.recorded_at());
        format!("{}{}", written.date_naive(), self.voice(entry))
    }

    pub(super) fn voice(&self, entry: &Entry) -> String {
        match entry.voice {
            Voice::User => String::new(),
            _ => format!(", suggested by {}", plain(&self.view.author_name(entry))),
        }
    }

    pub(super) fn note(&mut self, note: &Thing<Note>) -> String {
        let mut document = Document::about("note");
        document.property("date", note.date());
        document.quoted_property("tickers", note.tickers(&BTreeSet::new()));
        document.author(self.view, note.entry());
        document.passage(&note.text);
        self.other_wordings(&mut document, &note.history);
        self.clipping(&mut document, &note.history);

        let opening = markup::without_markdown(&note.text);
        let opening =
            opening.split_whitespace().take(WORDS_OF_A_NAME).collect::<Vec<_>>().join(" ");
        let name = format!("{} {}", note.date(), note.title().unwrap_or(&opening));
        self.add_document("Notes", &name, document)
    }

    pub(super) fn call(&mut self, document: &mut Document, level: usize, call: &Call) {
        let terms = &call.terms;
        let title = format!("{}, {}", self.view.decision_title(&call.decision), terms.decided_on);
        document.heading(level, &title);
        document.line(format!("*Written {}.*", self.byline(call.decision.history.first())));
        document.quotation(&call.decision.reasoning);
        self.details(document, call);
        document.list(call.outcomes.values().map(|outcome| {
            format!(
                "After {} trading days: {}, which is {} against {}. {}.",
                outcome.days,
                signed_percent(outcome.window.raw()),
                signed_percent(outcome.window.alpha()),
                plain(outcome.window.benchmark.listing.symbol.as_str()),
                call.judgement_of(outcome),
            )
        }));
        self.other_wordings(document, &call.decision.history);
        for lesson in &call.lessons {
            document.line(format!("**Lesson**, {}:", self.byline(lesson.entry())));
            document.quotation(&lesson.text);
            self.other_wordings(document, &lesson.history);
        }
    }

    fn details(&self, document: &mut Document, call: &Call) {
        let details = self.view.details(&call.decision);
        let percent = |fraction: Decimal| (fraction * Decimal::ONE_HUNDRED).normalize();
        let labelled = [
            ("Size", details.size.map(|size| size.to_string())),
            ("Price", details.price.map(|price| format!("{} {}", price.amount, price.currency))),
            ("Target", self.view.aim(call).map(|aim| format!("{}: {}", aim.target, aim.reach))),
            ("Confidence", details.confidence.map(|it| format!("{}%", percent(it)))),
        ];
        for (label, text) in labelled {
            document.labelled(label, text.as_deref());
        }
    }

    pub(super) fn any_record(&mut self, document: &mut Document, thing: &History) {
        document.line(format!("## {}", self.byline(thing.first())));
        all_fields(document, thing.shown());
        let condition = self.view.condition(thing.shown());
        if !condition.state.is_sound() {
            let why = condition.reason.map(|why| format!(". {why}")).unwrap_or_default();
            document.labelled("State", Some(&format!("{}{why}", condition.state.name())));
        }
        self.other_wordings(document, thing);
        self.clipping(document, thing);
    }

    /// The other side of any conflict, and what the thing said before each correction. It ends
    /// what is written of a thing.
    pub(super) fn other_wordings(&mut self, document: &mut Document, thing: &History) {
        self.written.insert(thing.id());
        let is_other_side = |head: &&Entry| thing.is_disputed() && *head != thing.shown();
        for head in thing.heads().iter().filter(is_other_side) {
            document.line(format!("*In conflict with this version of {}:*", self.byline(head)));
            all_fields(document, head);
        }
        for (entry, changes) in earlier_wordings(thing) {
            let reason = entry.record.reason().map(|why| format!(" ({})", plain(&why)));
            let until = entry.record.recorded_at().date_naive();
            document.line(format!("*Until {until}{} it read:*", reason.unwrap_or_default()));
            for change in changes {
                document.labelled(&change.label, Some(&change.before));
            }
        }
    }
}

/// Each correction that replaced some words, the latest first.
pub(super) fn earlier_wordings(thing: &History) -> Vec<(&Entry, Vec<diff::FieldChange>)> {
    let mut corrections = thing.corrections();
    for (_, changes) in &mut corrections {
        changes
            .retain(|it| !it.before.is_empty() && !["Erased", "Withdrawn"].contains(&&*it.label));
    }
    corrections.retain(|(_, changes)| !changes.is_empty());
    corrections
}

fn all_fields(document: &mut Document, entry: &Entry) {
    for field in diff::fields(&entry.record) {
        document.labelled(&field.label, Some(&field.text));
    }
}
