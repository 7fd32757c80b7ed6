//! What a review opens with, and what its report is made of: what is new, stale, due or tripped.
//!
//! With no earlier review there is nothing to compare with, and no change is shown at all.
//! Bad news is told all the same.

mod gaps;
mod setbacks;
mod sources;

use chrono::{NaiveDate, TimeDelta};

use crate::{
    calls::{call::Call, score::Scored},
    format::Record,
    holdings::{comparison::Comparison, snapshot::Snapshot},
    inquiry::{report::Importance, research::Question},
    kernel::{Entry, History, Thing, View, Voice, kind},
    routine::review::{
        AccountLine, BY_AN_ASSISTANT, Review, ScoreLine, Shift, Stocktake, ThesisLine,
    },
    theses::{
        assessment::{Assessment, Verdict},
        health::Health,
        hypothesis::{Case, Side, missing_sides},
        note::Note,
        thesis::Thesis,
        tripwire::Tripped,
    },
    value::{Digest, Instant, Symbol},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Briefing {
    pub previous: Option<Thing<Review>>,
    pub stock: Stocktake,
    pub shifts: Vec<Shift>,
    /// Each account that has a newer snapshot than it had at the last review.
    pub moves: Vec<(String, Comparison)>,
    /// The reasoning that has come in since the last review, oldest first.
    pub news: Vec<Entry>,
    /// Inputs that the user tracks, and that are missing or out of date.
    pub gaps: Vec<String>,
    pub theses: Vec<Reviewed>,
    /// The watchlist, with each symbol's latest score.
    pub symbols: Vec<Graded>,
    /// Decisions from the last review on, and older ones that were settled since or await a lesson.
    /// A first review has every one that is pending.
    pub calls: Vec<Call>,
    pub questions: Vec<Thing<Question>>,
    /// The records behind its figures, its gaps and its setbacks.
    data: Vec<Digest>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reviewed {
    pub thesis: Thing<Thesis>,
    pub health: Health,
    pub assessment: Option<Thing<Assessment>>,
    pub open: Vec<Case>,
    pub lacks: Vec<Side>,
    pub tripped: Vec<Tripped>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Graded {
    pub symbol: Symbol,
    pub scored: Option<Scored>,
    /// Its score is from before the last review.
    pub carried: bool,
}

/// A score older than this was not given in this review, however long ago the last one was.
const LONGEST_REVIEW_DAYS: i64 = 7;

impl Briefing {
    /// The day of the previous review, and the days since then.
    pub fn period(&self, today: NaiveDate) -> Option<(NaiveDate, i64)> {
        self.previous.as_ref().map(|review| (review.date(), (today - review.date()).num_days()))
    }

    /// With what decides it. Unknown is never quiet.
    pub fn importance(&self) -> (Importance, Vec<String>) {
        let reasons = self.material_reasons();
        if !reasons.is_empty() {
            (Importance::Material, reasons)
        } else if !self.gaps.is_empty() {
            (Importance::Unknown, self.gaps.clone())
        } else {
            (Importance::Quiet, Vec::new())
        }
    }

    fn material_reasons(&self) -> Vec<String> {
        let mut reasons = Vec::new();
        for tripped in self.theses.iter().flat_map(|reviewed| &reviewed.tripped) {
            let headline = tripped.checked.tripwire.entry().record.headline();
            reasons.push(format!("{}: {headline}", what_was_met(tripped)));
        }
        for shift in self.shifts.iter().filter(|shift| shift.material) {
            reasons.push(format!("{}: {}", shift.subject, shift.change));
        }
        for reviewed in &self.theses {
            let Some(assessment) = &reviewed.assessment else { continue };
            if let Some(verdict @ (Verdict::Challenged | Verdict::Invalidated)) =
                assessment.verdict()
            {
                let by = by_whom(assessment);
                reasons.push(format!("{}: {}{by}", reviewed.thesis.title, verdict.label()));
            }
        }
        reasons
    }
}

fn by_whom(assessment: &Thing<Assessment>) -> &'static str {
    if assessment.entry().voice == Voice::User { "" } else { BY_AN_ASSISTANT }
}

/// One on a case may be good news.
pub(super) fn what_was_met(tripped: &Tripped) -> &'static str {
    if tripped.case.is_some() { "Condition of a case met" } else { "Sell condition met" }
}

impl Reviewed {
    fn line(&self) -> ThesisLine {
        ThesisLine {
            thesis: self.thesis.id(),
            title: self.thesis.title.clone(),
            health: self.health.level,
            assessment: self.assessment.as_ref().map(|it| it.wording() + by_whom(it)),
        }
    }
}

impl Graded {
    fn line(&self) -> Option<ScoreLine> {
        let scored = self.scored.as_ref()?;
        let composite = scored.composite.as_ref()?;
        Some(ScoreLine {
            symbol: self.symbol.clone(),
            composite: composite.shown,
            action: composite.final_action(),
            rubric_version: scored.rubric_version,
        })
    }
}

impl View<'_> {
    /// How things stand, and what has changed since the `previous` review.
    pub fn briefing(&self, previous: Option<Thing<Review>>) -> Briefing {
        let cutoff = previous.as_ref().map(|review| review.cutoff);
        let theses: Vec<_> = self.active_theses().map(|thesis| self.reviewed(thesis)).collect();
        let symbols: Vec<_> = self
            .watchlist()
            .into_iter()
            .map(|watched| self.graded(watched.symbol, cutoff))
            .collect();
        let stock = self.stocktake(&theses, &symbols);
        let earlier = previous.as_ref().map(|review| &review.stock);
        let moves = earlier.map(|earlier| self.moves(earlier, &stock)).unwrap_or_default();
        let setbacks = self.tell_setbacks(cutoff);
        let shifts = earlier.map(|earlier| self.shifts_since(earlier, &stock)).unwrap_or_default();
        Briefing {
            data: [self.data_behind(&moves, &symbols), setbacks.sources].concat(),
            shifts: [setbacks.shifts, shifts].concat(),
            moves,
            news: cutoff.map(|cutoff| self.news(cutoff)).unwrap_or_default(),
            calls: self.calls_to_review(cutoff),
            gaps: self.gaps(&theses, symbols.iter().map(|graded| &graded.symbol).collect()),
            questions: self.open_questions(),
            previous,
            stock,
            theses,
            symbols,
        }
    }

    fn graded(&self, symbol: Symbol, cutoff: Option<Instant>) -> Graded {
        let scored = self.newest_score(&symbol).map(|score| self.scored_today(score));
        let carried = scored.as_ref().is_some_and(|scored| {
            cutoff.is_some_and(|cutoff| scored.score.history.first().seen <= cutoff)
                || self.moment.days_since(scored.score.scored_on) > LONGEST_REVIEW_DAYS
        });
        Graded { symbol, scored, carried }
    }

    fn calls_to_review(&self, cutoff: Option<Instant>) -> Vec<Call> {
        let mut calls = match cutoff {
            Some(cutoff) => {
                // A cheap test comes first, so that most old decisions are never read.
                let since = cutoff.checked_sub_signed(TimeDelta::days(1)).unwrap_or(cutoff);
                self.calls_where(|decision| {
                    self.may_have_changed_since(decision, since) || self.may_await_lesson(decision)
                })
            }
            None => self.calls().to_vec(),
        };
        calls.retain(|call| {
            !call.terms.routine && (call.awaits_lesson() || self.is_new_call(call, cutoff))
        });
        calls
    }

    /// Whether it is today's, or no review has shown it or its outcome. A back-dated one is history,
    /// unless it is the user's own and still pending.
    fn is_new_call(&self, call: &Call, cutoff: Option<Instant>) -> bool {
        let first = call.decision.history.first();
        let is_pending = call.settled().is_none();
        let is_unreviewed = match cutoff {
            Some(cutoff) => {
                first.seen >= cutoff
                    || call.outcome().is_some_and(|outcome| outcome.entry().seen >= cutoff)
            }
            None => is_pending,
        };
        (is_unreviewed || call.terms.decided_on == self.today())
            && (self.back_dated(&call.decision.history).is_none()
                || (is_pending && first.voice == Voice::User))
    }

    pub(crate) fn reviewed(&self, thesis: Thing<Thesis>) -> Reviewed {
        let cases = self.cases(&thesis);
        Reviewed {
            health: self.health(&thesis),
            assessment: self.assessment(&thesis),
            lacks: missing_sides(&thesis, &cases),
            tripped: self.tripped(&thesis),
            open: cases.into_iter().filter(Case::is_open).collect(),
            thesis,
        }
    }

    fn stocktake(&self, theses: &[Reviewed], symbols: &[Graded]) -> Stocktake {
        let latest = |name| {
            let worked_out = self.book(name).and_then(|it| self.worked_out_on(it, self.today()));
            worked_out.or_else(|| Some(self.account(name)?.latest().clone()))
        };
        let accounts = self.holding_accounts().into_iter().filter_map(latest);
        Stocktake {
            theses: theses.iter().map(Reviewed::line).collect(),
            scores: symbols.iter().filter_map(Graded::line).collect(),
            accounts: accounts.map(|latest| self.account_line(&latest)).collect(),
        }
    }

    fn account_line(&self, latest: &Thing<Snapshot>) -> AccountLine {
        AccountLine {
            account: latest.account.clone(),
            snapshot: latest.digest(),
            date: latest.date,
            currency: latest.currency,
            total: self.valuation(latest).total.value().map(|total| total.amount.round_dp(2)),
        }
    }

    /// Each account between the holdings that two reviews saw, which have dates of their own.
    pub fn moves(&self, earlier: &Stocktake, later: &Stocktake) -> Vec<(String, Comparison)> {
        let snapshot_of = |line: &AccountLine| {
            self.thing::<Snapshot>(line.snapshot)
                .filter(|snapshot| snapshot.history.current().is_some())
        };
        let moved = |now: &AccountLine| {
            let then = earlier
                .accounts
                .iter()
                .find(|then| then.account == now.account && then.date < now.date)?;
            let worked_out = |day| self.worked_out_on(self.book(&now.account)?, day);
            if let Some((old, new)) = worked_out(then.date).zip(worked_out(now.date)) {
                return Some((now.account.clone(), self.compare_worked_out(&old, &new)));
            }
            let old = snapshot_of(then)?;
            let new = snapshot_of(now)?;
            Some((now.account.clone(), self.compare(&old.body, &new.body)))
        };
        later.accounts.iter().filter_map(moved).collect()
    }

    pub(super) fn news(&self, cutoff: Instant) -> Vec<Entry> {
        let arrived = kind::all()
            .filter(|kind| kind.is_news)
            .flat_map(|kind| self.journal.of_kind(kind.name))
            .filter(|record| !self.was_held_by(record, cutoff));
        let mut news: Vec<_> = self
            .histories_of(arrived)
            .filter(|history| !self.is_old_note(history))
            .filter_map(|history| history.current().map(|_| history.worded().clone()))
            .filter(|entry| entry.seen > cutoff && entry.voice != Voice::Peer)
            .collect();
        news.sort_by_key(Entry::order);
        news
    }

    /// Years of the user's notes can come in on one day, and tell them nothing new.
    fn is_old_note(&self, history: &History) -> bool {
        let entry = history.shown();
        entry.record.is::<Note>()
            && entry.voice == Voice::User
            && self.back_dated(history).is_some()
    }

    /// Whether the owner had written or imported the record by then.
    fn was_held_by(&self, record: &Record, cutoff: Instant) -> bool {
        let was_received = || {
            self.journal
                .receipts(record.digest())
                .iter()
                .any(|receipt| receipt.recorded_at() <= cutoff && self.trust.is_owners(receipt))
        };
        record.recorded_at() <= cutoff && (self.trust.is_owners(record) || was_received())
    }
}
