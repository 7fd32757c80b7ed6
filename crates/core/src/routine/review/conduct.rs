//! What is written during a review: quick answers, decisions on scores, and the frozen report.

use super::Review;
use crate::{
    calls::{
        decision::{Decision, Rating, usual_horizon},
        score::Scored,
    },
    format::{Draft, File, Rel},
    inquiry::report::Report,
    kernel::{Act, Thing},
    routine::review_page,
    theses::assessment::{Assessment, Verdict},
    value::{
        Digest, Refusal,
        figure::Caveat,
        refusal::{ensure, filled},
    },
};

/// The three answers of a quick review.
pub const QUICK_ANSWERS: [(Verdict, &str); 3] = [
    (Verdict::Supported, "Still holds"),
    (Verdict::Challenged, "Less sure"),
    (Verdict::Invalidated, "Changed my mind"),
];

/// The reasons of an answer that came with none.
fn unexplained(answer: &str) -> String {
    format!("{answer}, at a quick review.")
}

/// Whether these are Priors' words, and not the user's.
pub(crate) fn is_stock_answer(text: &str) -> bool {
    QUICK_ANSWERS.iter().any(|(_, answer)| text == unexplained(answer))
}

impl Assessment {
    /// In the words of a quick review, with the reason unless none was given.
    pub fn as_answer(&self) -> (String, Option<&str>) {
        let quick = QUICK_ANSWERS.iter().find(|(verdict, _)| Some(*verdict) == self.verdict());
        let answer = quick.map_or_else(|| self.wording(), |(_, words)| (*words).into());
        let reasons = (self.reasons != unexplained(&answer)).then_some(self.reasons.as_str());
        (answer, reasons)
    }
}

impl Act<'_> {
    /// One answer of a quick review. Without a note, the answer itself is the reason.
    pub fn answer_quickly(
        &mut self,
        thesis: Digest,
        verdict: Verdict,
        note: Option<String>,
    ) -> Result<Digest, Refusal> {
        let answer = QUICK_ANSWERS
            .iter()
            .find(|(answered, _)| *answered == verdict)
            .map_or(verdict.label(), |(_, words)| words);
        let reasons = note.unwrap_or_else(|| unexplained(answer));
        self.assess(thesis, &Assessment::new(verdict, reasons))
    }

    /// Records a score's action as a decision, or overrules it with another rating and a reason.
    pub fn act_on(
        &mut self,
        scored: &Scored,
        overruling: Option<(Rating, String)>,
    ) -> Result<Digest, Refusal> {
        self.act_on_for(scored, overruling, Some(self.view().settings().outcome_days))
    }

    /// As [`Act::act_on`], to be judged after `horizon` trading days, or else at its thesis's.
    pub fn act_on_for(
        &mut self,
        scored: &Scored,
        overruling: Option<(Rating, String)>,
        horizon: Option<u16>,
    ) -> Result<Digest, Refusal> {
        let action =
            scored.composite.as_ref().ok_or(Refusal::Missing("a composite"))?.final_action();
        let overrules = overruling.as_ref().map(|_| action);
        let (rating, reasoning) = match overruling {
            Some((rating, reasoning)) => {
                ensure(
                    rating != Rating::Unknown && rating.label() != action.label(),
                    "To overrule a score, choose another action than its own.",
                )?;
                filled(&reasoning, "a reason for each score that you overrule")?;
                (rating, reasoning)
            }
            None => (action.into(), scored.score.rationale.clone()),
        };
        let view = self.view();
        let decision = Decision {
            overrules,
            horizon: horizon.unwrap_or_else(|| usual_horizon(scored.thesis.as_deref())),
            ..Decision::new(scored.score.symbol.clone(), rating, reasoning, view.today())
        };
        self.decide(&decision, scored.thesis.as_ref().map(Thing::digest), &[scored.score.digest()])
    }

    /// Freezes the report of everything since `previous`, this act included. `previous` is the
    /// review that the writer took for their last. Returns the report.
    pub fn finalize(
        &mut self,
        previous: Option<Digest>,
        summary: Option<&str>,
    ) -> Result<Digest, Refusal> {
        let last_review = self.previous_review();
        ensure(
            last_review.as_ref().map(|review| review.id()) == previous,
            "This review has already been finalized, and its report never changes. Open it again \
             to start the next one.",
        )?;
        let journal = self.journal_if_stored();
        let view = self.view().over(&journal);
        let briefing = view.briefing(last_review);
        let page = review_page::render(&view, &briefing, self.at(), summary);
        let file = File::new(page.into_bytes());
        // A report must not freeze figures that are still loading. The caller learns which files
        // to load from its own view.
        self.view().wanted.borrow_mut().extend(view.wanted());
        ensure(view.wanted().is_empty(), &Caveat::Loading.to_string())?;

        let (importance, reasons) = briefing.importance();
        let report = Report {
            cutoff: Some(self.at().to_rfc3339()),
            importance: Some(importance.label().to_lowercase()),
            ..Report::new(&review_page::title(view.today()), self.attach(&file), "text/html")
        };
        let theses = briefing.theses.iter().map(|reviewed| reviewed.thesis.digest());
        let report = self.add(Draft::new(&report)?.link(Rel::DerivedFrom, theses))?;
        let review = Review {
            cutoff: self.at(),
            file: file.digest(),
            importance,
            reasons,
            stock: briefing.stock,
        };
        self.add(Draft::new(&review)?.link(Rel::DerivedFrom, [report]))?;
        Ok(report)
    }

    /// The user's last review, or for an agent its own.
    pub fn previous_review(&self) -> Option<Thing<Review>> {
        if self.is_users() {
            self.view().last_review()
        } else {
            self.view().last_review_by(self.author())
        }
    }
}
