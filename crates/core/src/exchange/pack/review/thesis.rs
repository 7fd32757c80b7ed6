//! A thesis as a review's pack tells it: its argument, its standing, and what has tested it lately.

use std::cmp::Reverse;

use rust_decimal::Decimal;

use super::{Disclosure, Summarizer, blank, byline, holding::percent};
use crate::{
    exchange::pack::{Item, item::json_name},
    kernel::{History, Thing, Voice},
    theses::{
        evidence::Finding,
        hypothesis::{Case, Side},
        thesis::Thesis,
        tripwire::Status,
    },
};

const MOST_OPEN: usize = 10;
const MOST_SETTLED: usize = 3;
/// Of each side, so that a run of good news cannot push out the bad.
const MOST_EVIDENCE: usize = 3;

impl Summarizer<'_> {
    pub(super) fn thesis(&mut self, thesis: &Thing<Thesis>, weight: Option<Decimal>) -> Item {
        let view = self.view;
        let mut item = blank("thesis", Some(thesis.digest()));
        item.fact("standing", view.thesis_standing(thesis).rank.label());
        item.fact("since", thesis.start());
        item.optional_fact("weight", weight.map(percent));
        self.argument(&mut item, thesis);
        if let Some(answer) = view.last_answer(thesis) {
            let label = format!("my assessment on {}", answer.entry().seen.date_naive());
            let (words, reasons) = answer.as_answer();
            let words = format!("{words}. {}", reasons.unwrap_or_default());
            self.quote(&mut item, &label, answer.entry(), &words);
        }
        let cases = view.cases(thesis);
        let open = cases.iter().filter(|case| case.is_open()).map(|case| &case.hypothesis.history);
        for guarded in open.chain([&thesis.history]) {
            self.conditions(&mut item, guarded);
        }
        self.cases(&mut item, &cases);
        self.evidence(&mut item, thesis, &cases);
        item
    }

    fn argument(&mut self, item: &mut Item, thesis: &Thing<Thesis>) {
        let symbols: Vec<_> = thesis.symbols.iter().map(|it| it.symbol.to_string()).collect();
        self.quote(item, "title", thesis.entry(), &thesis.title);
        self.line(item, "slug", thesis.slug.as_deref().unwrap_or(&thesis.digest().short()));
        self.line(item, "symbols", &symbols.join(", "));
        self.line(item, "horizon", thesis.horizon.as_deref().unwrap_or_default());
        self.quote(item, "narrative", thesis.entry(), &thesis.narrative);
        self.quote(item, "assumes", thesis.entry(), &thesis.assumptions.join("; "));
        self.quote(item, "wrong if", thesis.entry(), &thesis.wrong_if.join("; "));
    }

    fn conditions(&mut self, item: &mut Item, guarded: &History) {
        for checked in self.view.tripwires(guarded) {
            let tripwire = &checked.tripwire;
            if self.disclosure == Disclosure::ThesesOnly && tripwire.measure.is_of_holdings() {
                self.pack.withheld += 1;
                continue;
            }
            let status = match checked.status {
                Status::Tripped => "met",
                Status::Clear => "not met",
                Status::Unknown => "no fresh reading",
            };
            let reading = checked.readings.first().map(|reading| tripwire.in_words(reading));
            let words =
                format!("{}. {}", tripwire.entry().record.headline(), reading.unwrap_or_default());
            let on = guarded.shown().digest().short();
            let label = format!("condition on {on}, {status}{}", byline(tripwire.entry()));
            self.line(item, &label, &words);
        }
    }

    fn cases(&mut self, item: &mut Item, cases: &[Case]) {
        let mut open: Vec<_> = cases.iter().filter(|case| case.is_open()).collect();
        open.sort_by_key(|case| case.hypothesis.due_on);
        for Case { hypothesis, .. } in self.first_few(item, "open_cases_shown", open, MOST_OPEN) {
            let odds = hypothesis.probability.map(|odds| format!(", {} likely", percent(odds)));
            let label = format!(
                "open {} case {}, due {}{}",
                json_name(hypothesis.side),
                hypothesis.digest().short(),
                hypothesis.due_on,
                odds.unwrap_or_default()
            );
            let words = format!(
                "{} | false if: {}",
                self.view.claim_and_changes(hypothesis),
                hypothesis.invalidated_by
            );
            self.quote(item, &label, hypothesis.entry(), &words);
        }
        let mut settled: Vec<_> = cases
            .iter()
            .filter_map(|case| Some((&case.hypothesis, case.resolution.as_ref()?)))
            .collect();
        settled.sort_by_key(|(_, resolution)| Reverse(resolution.resolved_on));
        for (hypothesis, resolution) in
            self.first_few(item, "settled_cases_shown", settled, MOST_SETTLED)
        {
            let by = if resolution.entry().voice == Voice::User { "" } else { " by an assistant" };
            let label = format!(
                "{} case, {}{by} on {}",
                json_name(hypothesis.side),
                json_name(resolution.outcome),
                resolution.resolved_on
            );
            self.quote(item, &label, hypothesis.entry(), &self.view.claim_and_changes(hypothesis));
        }
    }

    fn evidence(&mut self, item: &mut Item, thesis: &Thing<Thesis>, cases: &[Case]) {
        let claims = cases.iter().map(|case| (&case.hypothesis.history, case.hypothesis.side));
        let mut all: Vec<(Option<bool>, Finding)> = Vec::new();
        for (claim, side) in claims.chain([(&thesis.history, Side::Bull)]) {
            let findings = self.view.findings(thesis, claim).into_iter();
            all.extend(findings.map(|found| (found.evidence.direction.favours(side), found)));
        }
        all.sort_by_key(|(_, found)| Reverse(found.known));
        let sides = [
            (Some(false), "evidence against", "evidence_against_shown"),
            (Some(true), "evidence for", "evidence_for_shown"),
            (None, "neutral evidence", "neutral_evidence_shown"),
        ];
        for (side, label, key) in sides {
            let of_side: Vec<_> = all.iter().filter(|(favours, _)| *favours == side).collect();
            for (_, Finding { evidence, on, .. }) in
                self.first_few(item, key, of_side, MOST_EVIDENCE)
            {
                self.quote(item, &format!("{label}, {on}"), evidence.entry(), &evidence.claim);
            }
        }
    }
}
