//! Records that contradict each other. Both sides are disputed until one is dealt with.

use super::condition::same_wording;
use crate::{
    format::{Body, Rel},
    inquiry::research::{Goal, Question},
    kernel::{Entry, History, View},
    theses::{evidence::Evidence, hypothesis::Hypothesis, thesis::Thesis},
};

const USUAL_SETTLEMENT: &str =
    "Correcting one side, marking it failed, or revalidating after weighing both.";

impl View<'_> {
    /// What contradicts this, or is contradicted by it, and has not been dealt with.
    pub(super) fn opponents(&self, history: &History) -> Vec<Entry> {
        let incoming = self
            .histories_linking(Rel::Contradicts, history, |_| true)
            .into_iter()
            .filter(|other| self.still_contradicts(other, history));
        let outgoing = history
            .shown()
            .record
            .linked(Rel::Contradicts)
            .filter_map(|to| self.history(to))
            .filter(|other| self.still_contradicts(history, other));
        let stands = |other: &History| {
            other.is_shared() == history.is_shared()
                && other.current().is_some_and(|entry| {
                    self.uncontradicted_condition(entry, other).state.is_sound_or_disputed()
                })
        };
        let mut opponents: Vec<_> =
            incoming.chain(outgoing).filter(stands).map(|other| other.shown().clone()).collect();
        opponents.sort_by_key(Entry::order);
        opponents.dedup();
        opponents
    }

    fn still_contradicts(&self, challenger: &History, target: &History) -> bool {
        let challenge = &challenger.shown().record;
        let claim = &target.shown().record;
        // Evidence against a hypothesis or a thesis tests it, and is no dispute.
        if challenge.is::<Evidence>() && (claim.is::<Hypothesis>() || claim.is::<Thesis>()) {
            return false;
        }
        let names_present_wording = challenge
            .linked(Rel::Contradicts)
            .filter(|to| target.contains(*to))
            .filter_map(|to| self.journal.get(to))
            .any(|contradicted| same_wording(contradicted, claim));
        // Revalidating what was contradicted, once the contradiction is known, answers it.
        names_present_wording
            && self.revalidation(target).is_none_or(|revalidation| {
                revalidation.history.first().order() < challenger.first().order()
            })
    }

    /// The latest open question under a contradicted record, or else the usual ways out.
    pub(super) fn what_would_settle(&self, entry: &Entry, history: &History) -> String {
        // The questions under a thesis or a goal need not be about the dispute.
        if [Thesis::KIND, Goal::KIND].contains(&entry.record.kind()) {
            return USUAL_SETTLEMENT.into();
        }
        let questions = self.parts::<Question>(history).held;
        match questions.iter().rfind(|question| self.answered(&question.history).is_none()) {
            Some(question) => question.text.clone(),
            None => USUAL_SETTLEMENT.into(),
        }
    }
}
