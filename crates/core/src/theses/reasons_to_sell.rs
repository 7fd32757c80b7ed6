//! The answers to "What would make you sell?", each of which becomes a bear case.
//!
//! An answer is the case's claim, so one that comes true counts against the thesis. The thesis keeps
//! the answers as written. Nothing links the two but their wording, which lets a thesis from a file
//! or from the first release take part too.

use std::collections::HashSet;

use chrono::NaiveDate;
use similar::TextDiff;

use crate::{
    kernel::{Act, Thing, View},
    theses::{
        horizon,
        hypothesis::{Case, Hypothesis, Side},
        note::Note,
        thesis::{Status, Thesis},
    },
    value::{Digest, Refusal, refusal::ensure},
};

const NOT_BY_THE_DEADLINE: &str = "It has not happened by the deadline";
const MOST_AT_ONCE: usize = 50;
/// The share of their letters that two wordings of one reason have in common.
const ALIKE: f32 = 0.7;
/// In characters. A longer reason is compared by its start.
const LONGEST_COMPARED: usize = 200;

impl Hypothesis {
    fn of_reason(reason: &str, due_on: NaiveDate) -> Self {
        let claim = reason.trim().into();
        let invalidated_by = NOT_BY_THE_DEADLINE.into();
        Self { claim, invalidated_by, side: Side::Bear, due_on, probability: None }.as_typed()
    }

    /// What would prove it false, unless that is only its deadline passing.
    pub fn criterion(&self) -> Option<&str> {
        Some(self.invalidated_by.as_str()).filter(|text| *text != NOT_BY_THE_DEADLINE)
    }
}

/// What is left of a wording without its capitals, spacing and full stop.
pub(super) fn gist(reason: &str) -> String {
    let claim = Hypothesis::of_reason(reason, NaiveDate::MIN).claim.to_lowercase();
    claim.trim_end_matches('.').split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Each of `reasons` once, but for those whose gist is `known`.
fn other_than(reasons: &[String], mut known: HashSet<String>) -> Vec<&str> {
    known.insert(String::new());
    reasons.iter().map(String::as_str).filter(|reason| known.insert(gist(reason))).collect()
}

fn gists(reasons: &[String]) -> HashSet<String> {
    reasons.iter().map(|reason| gist(reason)).collect()
}

fn share_in_common(one: &str, other: &str) -> f32 {
    let is_lengthened = one.starts_with(other) || other.starts_with(one);
    let share = TextDiff::from_chars(one, other).ratio();
    if is_lengthened { share.max(ALIKE) } else { share }
}

/// Nothing, unless they are two wordings of one reason. The first word is most often its subject:
/// "Margin falls for two quarters" is no rewording of "Revenue falls for two quarters".
fn likeness(one: &str, other: &str) -> Option<f32> {
    let [one, other] =
        [one, other].map(|reason| gist(reason).chars().take(LONGEST_COMPARED).collect::<String>());
    let (subject, other_subject) = one.split(' ').next().zip(other.split(' ').next())?;
    let share = share_in_common(&one, &other);
    (share >= ALIKE && share_in_common(subject, other_subject) >= ALIKE).then_some(share)
}

/// Each old wording with its new one. The most alike are paired first.
fn rewordings<'r>(removed: &[&'r str], added: &[&'r str]) -> Vec<(&'r str, &'r str)> {
    let all = removed.iter().flat_map(|old| added.iter().map(move |new| (*old, *new)));
    let mut alike: Vec<_> =
        all.filter_map(|(old, new)| Some((likeness(old, new)?, old, new))).collect();
    alike.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut pairs: Vec<(&str, &str)> = Vec::new();
    for (_, old, new) in alike {
        if pairs.iter().all(|pair| pair.0 != old && pair.1 != new) {
            pairs.push((old, new));
        }
    }
    pairs
}

fn ensure_few(reasons: &[&str]) -> Result<(), Refusal> {
    ensure(reasons.len() <= MOST_AT_ONCE, "Give at most 50 reasons to sell, one a line.")
}

/// Every wording that any of `cases` has had.
fn claims(cases: &[Case]) -> HashSet<String> {
    let revisions = cases.iter().flat_map(|case| case.hypothesis.history.entries());
    let bodies = revisions.filter_map(|entry| entry.record.body::<Hypothesis>());
    bodies.map(|hypothesis| gist(&hypothesis.claim)).collect()
}

impl View<'_> {
    /// The reasons to sell that no case of the thesis tests, as one from a file may have.
    pub fn untested_reasons<'t>(&self, thesis: &'t Thing<Thesis>) -> Vec<&'t str> {
        other_than(&thesis.wrong_if, claims(&self.cases(thesis)))
    }
}

impl Act<'_> {
    /// As [`Act::write_thesis`], with a bear case for each reason to sell.
    pub fn write_thesis_with_cases(
        &mut self,
        thesis: &Thesis,
        note: Option<&Thing<Note>>,
    ) -> Result<Digest, Refusal> {
        let written = self.write_thesis(thesis, note)?;
        let today = self.view().today();
        let start = thesis.started_on.or(note.map(Thing::date)).unwrap_or(today);
        let due_on = horizon::deadline(thesis.horizon.as_deref(), start, today);
        self.add_bear_cases(written, &other_than(&thesis.wrong_if, HashSet::new()), due_on)?;
        Ok(written)
    }

    /// As [`Act::correct_thesis`]. A new reason to sell becomes a bear case, and one that is only
    /// reworded rewords its open case. Removing a reason leaves its case, which is ended by resolving.
    pub fn correct_thesis_with_cases(
        &mut self,
        seen: Digest,
        thesis: &Thesis,
        why: Option<&str>,
    ) -> Result<Digest, Refusal> {
        let before = self.editable::<Thesis>(seen)?;
        let revision = self.correct_thesis(seen, thesis, why)?;
        if thesis.status == Status::Closed {
            return Ok(revision);
        }
        let mut cases = self.view().cases(&before);
        if before.status == Status::Closed {
            let withdrawn = self.restore_cases(&before)?;
            for case in &mut cases {
                case.resolution.take_if(|resolution| withdrawn.contains(&resolution.digest()));
            }
        }
        let added = other_than(&thesis.wrong_if, gists(&before.wrong_if));
        ensure_few(&added)?;
        let mut removed = other_than(&before.wrong_if, gists(&thesis.wrong_if));
        removed.truncate(MOST_AT_ONCE);
        let tested = claims(&cases);
        let reworded = rewordings(&removed, &added);
        for (old, new) in &reworded {
            self.reword_case(&cases, old, new, why)?;
        }
        let mut new = added;
        new.retain(|it| reworded.iter().all(|pair| pair.1 != *it) && !tested.contains(&gist(it)));
        let start = thesis.started_on.unwrap_or(before.start());
        let due_on = horizon::deadline(thesis.horizon.as_deref(), start, self.view().today());
        self.add_bear_cases(revision, &new, due_on)?;
        Ok(revision)
    }

    /// Makes a bear case of each of [`View::untested_reasons`].
    pub fn test_reasons_to_sell(&mut self, seen: Digest) -> Result<(), Refusal> {
        let thesis = self.editable::<Thesis>(seen)?;
        ensure(thesis.status != Status::Closed, "This thesis is closed.")?;
        let mut reasons = self.view().untested_reasons(&thesis);
        ensure(!reasons.is_empty(), "Each reason to sell has its bear case already.")?;
        reasons.truncate(MOST_AT_ONCE);
        self.add_bear_cases(seen, &reasons, thesis.case_deadline(self.view().today()))
    }

    fn add_bear_cases(
        &mut self,
        thesis: Digest,
        reasons: &[&str],
        due_on: NaiveDate,
    ) -> Result<(), Refusal> {
        ensure_few(reasons)?;
        for reason in reasons {
            self.add_hypothesis(thesis, Hypothesis::of_reason(reason, due_on))?;
        }
        Ok(())
    }

    /// A case that is resolved, or that the user has worded differently since, is left as it is.
    fn reword_case(
        &mut self,
        cases: &[Case],
        old: &str,
        new: &str,
        why: Option<&str>,
    ) -> Result<(), Refusal> {
        let claiming = |reason: &str| {
            let wanted = gist(reason);
            cases.iter().find(|case| gist(&case.hypothesis.claim) == wanted)
        };
        let can_change = |case: &&Case| case.is_open() && !case.hypothesis.history.is_disputed();
        if let Some(Case { hypothesis, .. }) = claiming(old).filter(can_change)
            && claiming(new).is_none()
        {
            let claim = Hypothesis::of_reason(new, hypothesis.due_on).claim;
            let reworded = Hypothesis { claim, ..(*hypothesis.body).clone() };
            self.correct(hypothesis.digest(), &reworded, why)?;
        }
        Ok(())
    }
}
