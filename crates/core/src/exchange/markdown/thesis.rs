//! A thesis with all that belongs to it, as one file.

use rust_decimal::Decimal;

use super::{
    Writer,
    document::{Document, plain, web_link},
    records::earlier_wordings,
};
use crate::{
    format::{Content, Source},
    kernel::{History, Thing},
    theses::{
        evidence::Evidence,
        hypothesis::{Case, Side},
        thesis::{Closing, Member, Thesis},
        tripwire::Tripwire,
    },
};

impl Writer<'_> {
    pub(super) fn thesis(&mut self, thesis: &Thing<Thesis>) -> String {
        let mut document = Document::about("thesis");
        document.property("date", thesis.start());
        document.quoted_property("status", thesis.status);
        document.quoted_property("tickers", thesis.symbols());
        document.author(self.view, thesis.entry());
        wording(&mut document, thesis);
        self.tripwires(&mut document, &thesis.history);
        self.view.closings(thesis).iter().for_each(|it| self.closing(&mut document, it));
        let mut cases = self.view.cases(thesis);
        cases.sort_by_key(|case| case.hypothesis.history.first().order());
        cases.iter().for_each(|case| self.case(&mut document, case));
        let evidence = self.view.parts::<Evidence>(&thesis.history).listed();
        if !evidence.is_empty() {
            document.heading(2, "Other evidence");
            evidence.iter().for_each(|it| self.evidence(&mut document, it, Side::Bull));
        }
        self.assessments(&mut document, thesis);
        let mut calls = self.view.calls_under(thesis);
        calls.sort_by_key(|call| call.terms.decided_on);
        if !calls.is_empty() {
            document.heading(2, "Decisions");
            calls.iter().for_each(|call| self.call(&mut document, 3, call));
        }
        if thesis.history.is_disputed() || !earlier_wordings(&thesis.history).is_empty() {
            document.heading(2, "Earlier wordings");
        }
        self.other_wordings(&mut document, &thesis.history);
        self.add_document("Theses", &thesis.title, document)
    }

    fn tripwires(&mut self, document: &mut Document, on: &History) {
        for tripwire in self.view.parts::<Tripwire>(on).listed() {
            document.labelled("Sell condition", Some(&tripwire.headline()));
            self.other_wordings(document, &tripwire.history);
        }
    }

    fn closing(&mut self, document: &mut Document, closing: &Thing<Closing>) {
        document
            .heading(2, &format!("Closed on {}: {}", closing.closed_on, closing.ending.label()));
        document.labelled("Lesson", closing.lesson.as_deref());
        self.other_wordings(document, &closing.history);
    }

    fn case(&mut self, document: &mut Document, case: &Case) {
        let hypothesis = &case.hypothesis;
        let side = match hypothesis.side {
            Side::Bull => "Bull",
            Side::Bear => "Bear",
        };
        document.heading(2, &format!("{side} case: {}", hypothesis.claim));
        let percent = |it: Decimal| it.saturating_mul(Decimal::ONE_HUNDRED).normalize();
        let likely = hypothesis.probability.map(|it| format!(" {}% likely.", percent(it)));
        document.line(format!(
            "*Written {}. Due {}.{}*",
            self.byline(hypothesis.history.first()),
            hypothesis.due_on,
            likely.unwrap_or_default()
        ));
        document.labelled("Wrong if", Some(&hypothesis.invalidated_by));
        self.other_wordings(document, &hypothesis.history);
        self.tripwires(document, &hypothesis.history);
        if let Some(resolution) = &case.resolution {
            let voice = self.voice(resolution.entry());
            let outcome = resolution.outcome.label();
            document.line(format!("**{outcome}** on {}{voice}.", resolution.resolved_on));
            document.quotation(resolution.note.as_deref().unwrap_or_default());
            self.other_wordings(document, &resolution.history);
        }
        for evidence in self.view.parts::<Evidence>(&hypothesis.history).listed() {
            self.evidence(document, &evidence, hypothesis.side);
        }
    }

    fn evidence(&mut self, document: &mut Document, evidence: &Thing<Evidence>, side: Side) {
        let bearing = match evidence.direction.favours(side) {
            Some(true) => "For the thesis",
            Some(false) => "Against the thesis",
            None => "Neutral",
        };
        let source = evidence.entry().record.source().map(|it| format!(", {}", source(&it)));
        let byline = self.byline(evidence.history.first());
        document.line(format!("**{bearing}**, {byline}{}:", source.unwrap_or_default()));
        document.quotation(&evidence.claim);
        self.other_wordings(document, &evidence.history);
        self.clipping(document, &evidence.history);
    }

    fn assessments(&mut self, document: &mut Document, thesis: &Thing<Thesis>) {
        let mut assessments = self.view.assessments(thesis);
        assessments.sort_by_key(|it| it.history.first().record.recorded_at());
        if !assessments.is_empty() {
            document.heading(2, "Assessments");
        }
        for assessment in assessments {
            let byline = self.byline(assessment.history.first());
            document.line(format!("**{}**, {byline}:", plain(&assessment.wording())));
            document.quotation(&assessment.reasons);
            self.other_wordings(document, &assessment.history);
        }
    }
}

fn wording(document: &mut Document, thesis: &Thesis) {
    document.heading(1, &thesis.title);
    document.passage(&thesis.narrative);
    document.labelled("Symbols", Some(&Member::format_list(&thesis.symbols)));
    document.labelled("Horizon", thesis.horizon.as_deref());
    let lists = [
        ("Assumptions", &thesis.assumptions),
        ("Review it when", &thesis.review_when),
        ("Wrong if", &thesis.wrong_if),
    ];
    for (label, items) in lists.into_iter().filter(|(_, items)| !items.is_empty()) {
        document.line(format!("**{label}:**"));
        document.list(items.iter().map(|item| plain(item)));
    }
    document.labelled("Notes", thesis.notes.as_deref());
}

fn source(source: &Source) -> String {
    let title = source.title.as_deref().unwrap_or(&source.kind);
    let named = source.url.as_ref().map_or_else(|| plain(title), |url| web_link(title, url));
    let published = source.published_on().map(|day| format!(" of {day}"));
    format!("from {named}{}", published.unwrap_or_default())
}
