//! What a review opens with, and what its report is made of: what is new, stale, due or tripped.
//!
//! With no earlier review there is nothing to compare with, and no change is shown at all.

use std::collections::BTreeSet;

use chrono::NaiveDate;

use crate::{
    calls::{call::Call, score::Scored},
    holdings::{comparison::Comparison, snapshot::Snapshot},
    inquiry::{report::Importance, research::Question},
    kernel::{Entry, Thing, View, Voice, kind},
    routine::review::{AccountLine, Review, ScoreLine, Shift, Stocktake, ThesisLine},
    theses::{
        assessment::{Assessment, Verdict},
        health::Health,
        hypothesis::{Case, Side, missing_sides},
        thesis::Thesis,
        tripwire::{Status, Tripped},
    },
    value::{Digest, Symbol},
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
    pub calls: Vec<Call>,
    pub questions: Vec<Thing<Question>>,
    /// The flows, rates, prices and fund holdings behind its figures and its gaps.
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
    /// "since 3 October 2026, 21 days".
    pub fn period(&self, today: NaiveDate) -> Option<(NaiveDate, i64)> {
        self.previous.as_ref().map(|review| (review.date(), (today - review.date()).num_days()))
    }

    /// With what decides it. Unknown is never quiet.
    pub fn importance(&self) -> (Importance, Vec<String>) {
        let tripped = self.theses.iter().flat_map(|one| &one.tripped).map(|tripped| {
            format!("Tripped: {}", tripped.checked.tripwire.entry().record.headline())
        });
        let shifted = self
            .shifts
            .iter()
            .filter(|shift| shift.material)
            .map(|shift| format!("{}: {}", shift.subject, shift.change));
        let doubted = self.theses.iter().filter_map(|one| {
            let verdict =
                one.assessment.as_ref()?.verdict().filter(|verdict| {
                    matches!(verdict, Verdict::Challenged | Verdict::Invalidated)
                })?;
            Some(format!("{}: {}", one.thesis.title, verdict.label()))
        });
        match tripped.chain(shifted).chain(doubted).collect::<Vec<_>>() {
            reasons if !reasons.is_empty() => (Importance::Material, reasons),
            _ if !self.gaps.is_empty() => (Importance::Unknown, self.gaps.clone()),
            _ => (Importance::Quiet, Vec::new()),
        }
    }

    /// Every record that it draws on.
    pub(crate) fn sources(&self) -> BTreeSet<Digest> {
        let theses = self.theses.iter().flat_map(|one| {
            let cases =
                one.open.iter().map(|case| case.hypothesis.digest()).chain(
                    one.health.tests.iter().flat_map(|test| [test.hypothesis, test.resolution]),
                );
            cases
                .chain([one.thesis.digest()])
                .chain(one.assessment.as_ref().map(Thing::digest))
                .chain(one.tripped.iter().flat_map(|tripped| tripped.checked.cited()))
        });
        let scores = self
            .symbols
            .iter()
            .flat_map(|one| &one.scored)
            .map(|scored| &scored.score.entry().record);
        let calls = self.calls.iter().flat_map(|call| {
            call.outcome()
                .map(Thing::digest)
                .into_iter()
                .chain(call.lessons.iter().map(Thing::digest))
                .chain([call.decision.digest()])
        });
        let earlier = self.previous.iter().flat_map(|review| {
            review.stock.accounts.iter().map(|line| line.snapshot).chain([review.digest()])
        });
        (theses.chain(calls).chain(earlier))
            .chain(scores.flat_map(|score| {
                score.linked(crate::format::Rel::ScoredBy).chain([score.digest()])
            }))
            .chain(self.stock.accounts.iter().map(|line| line.snapshot))
            .chain(self.news.iter().map(Entry::digest))
            .chain(self.questions.iter().map(Thing::digest))
            .chain(self.data.iter().copied())
            .collect()
    }
}

impl View<'_> {
    pub fn briefing(&self, previous: Option<Thing<Review>>) -> Briefing {
        let cutoff = previous.as_ref().map(|review| review.cutoff);
        let theses: Vec<_> = self.active_theses().map(|thesis| self.reviewed(thesis)).collect();
        let graded = |symbol: Symbol| {
            let scored = self.newest_score(&symbol).map(|score| self.scored(score));
            let carried = scored.as_ref().is_some_and(|scored| {
                cutoff.is_some_and(|cutoff| scored.score.history.first().seen <= cutoff)
                    || self.moment.days_since(scored.score.scored_on) > LONGEST_REVIEW_DAYS
            });
            Graded { symbol, scored, carried }
        };
        let symbols: Vec<_> =
            self.watchlist().into_iter().map(|watched| graded(watched.symbol)).collect();
        let stock = self.stocktake(&theses, &symbols);
        let is_news = |call: &&Call| {
            let mut arrivals = call
                .outcome()
                .into_iter()
                .map(|outcome| outcome.entry().seen)
                .chain([call.decision.history.first().seen]);
            let live = self.back_dated(&call.decision.history).is_none();
            !call.terms.routine
                && (call.awaits_lesson()
                    || (live && cutoff.is_some_and(|cutoff| arrivals.any(|at| at >= cutoff)))
                    || (live && call.terms.decided_on == self.today()))
        };
        let moves: Vec<_> =
            previous.iter().flat_map(|review| self.moves(&review.stock, &stock)).collect();
        Briefing {
            data: self.data_behind(&moves, &symbols),
            shifts: previous.iter().flat_map(|review| stock.since(&review.stock)).collect(),
            moves,
            news: cutoff.into_iter().flat_map(|cutoff| self.news(cutoff)).collect(),
            calls: self
                .calls_where(|decision| {
                    self.stirred_since(
                        decision,
                        cutoff.unwrap_or(self.moment.instant()) - chrono::TimeDelta::days(1),
                    ) || self.may_await_lesson(decision)
                })
                .iter()
                .filter(is_news)
                .cloned()
                .collect(),
            gaps: self.gaps(&theses, &symbols),
            questions: self.open_questions(),
            previous,
            stock,
            theses,
            symbols,
        }
    }

    fn data_behind(&self, moves: &[(String, Comparison)], symbols: &[Graded]) -> Vec<Digest> {
        let (mut data, funds, benchmark) = (Vec::new(), self.funds(), self.settings().benchmark);
        for (account, compared) in moves {
            let overlaps = |from, until| from <= compared.to && until >= compared.from;
            data.extend(
                self.recorded_flows(account, (compared.from, compared.to))
                    .iter()
                    .map(Thing::digest),
            );
            data.extend(
                self.coverage(account)
                    .iter()
                    .filter(|period| overlaps(period.from, period.until))
                    .map(Thing::digest),
            );
            data.extend(
                self.rates()
                    .iter()
                    .filter(|rates| overlaps(rates.from, rates.until))
                    .map(Thing::digest),
            );
        }
        for symbol in symbols.iter().map(|one| &one.symbol).chain([&benchmark]) {
            data.extend(self.series(symbol).first().map(|series| series.digest()));
            data.extend(funds.get(symbol).and_then(|files| files.last()).map(Thing::digest));
        }
        data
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
        let thesis = |one: &Reviewed| ThesisLine {
            thesis: one.thesis.id(),
            title: one.thesis.title.clone(),
            health: one.health.level,
            assessment: one.assessment.as_ref().map(|made| made.wording()),
        };
        let score = |one: &Graded| {
            let (scored, composite) = one
                .scored
                .as_ref()
                .and_then(|scored| Some((scored, scored.composite.as_ref()?)))?;
            Some(ScoreLine {
                symbol: one.symbol.clone(),
                composite: composite.shown,
                action: composite.final_action(),
                rubric_version: scored.rubric_version,
            })
        };
        let account = |latest: &Thing<Snapshot>| AccountLine {
            account: latest.account.clone(),
            snapshot: latest.digest(),
            date: latest.date,
            currency: latest.currency,
            total: self.valuation(latest).total.value().map(|total| total.amount.round_dp(2)),
        };
        Stocktake {
            theses: theses.iter().map(thesis).collect(),
            scores: symbols.iter().filter_map(score).collect(),
            accounts: self.portfolio().accounts.iter().map(|one| account(one.latest())).collect(),
        }
    }

    /// Each account between the snapshots that two reviews saw, which have dates of their own.
    pub fn moves(&self, earlier: &Stocktake, later: &Stocktake) -> Vec<(String, Comparison)> {
        let moved = |now: &AccountLine| {
            let then = earlier
                .accounts
                .iter()
                .find(|then| then.account == now.account && then.date < now.date)?;
            let [old, new] = [then, now].map(|line| {
                self.thing::<Snapshot>(line.snapshot)
                    .filter(|snapshot| snapshot.history.current().is_some())
            });
            Some((now.account.clone(), self.compare(&old?.body, &new?.body)))
        };
        later.accounts.iter().filter_map(moved).collect()
    }

    fn news(&self, cutoff: crate::value::Instant) -> Vec<Entry> {
        let came_before = |record: &crate::format::Record| {
            self.journal
                .receipts(record.digest())
                .iter()
                .any(|receipt| receipt.recorded_at() <= cutoff && self.trust.is_owners(receipt))
        };
        let entries = kind::all()
            .filter(|kind| kind.is_news)
            .flat_map(|kind| self.journal.of_kind(kind.name))
            .filter(|record| {
                record.recorded_at() > cutoff
                    || !(self.trust.is_owners(record) || came_before(record))
            })
            .filter_map(|record| self.counted(record));
        let holds = |entry: &Entry| {
            self.history(entry.digest()).is_some_and(|history| history.current() == Some(entry))
        };
        let mut news: Vec<_> = entries
            .filter(|entry| entry.seen > cutoff && entry.voice != Voice::Peer && holds(entry))
            .collect();
        news.sort_by_key(Entry::order);
        news
    }

    fn gaps(&self, theses: &[Reviewed], symbols: &[Graded]) -> Vec<String> {
        let settings = self.settings();
        let old = |date, days: u16| self.moment.days_since(date) > days.into();
        let accounts = self.portfolio().accounts.iter().filter(|account| account.out_of_date);
        let mut gaps: Vec<_> = accounts
            .map(|account| {
                format!("The last snapshot of {} is from {}.", account.name, account.latest().date)
            })
            .collect();
        let funds = self.funds();
        for symbol in symbols
            .iter()
            .map(|one| &one.symbol)
            .chain([&settings.benchmark])
            .collect::<BTreeSet<_>>()
        {
            let until = self
                .series(symbol)
                .first()
                .map(|series| series.until)
                .filter(|until| old(*until, settings.price_days));
            gaps.extend(until.map(|until| format!("The closes of {symbol} end on {until}.")));
            let as_of = funds
                .get(symbol)
                .and_then(|files| files.last())
                .map(|file| file.as_of)
                .filter(|as_of| old(*as_of, settings.fund_days));
            gaps.extend(as_of.map(|as_of| format!("The holdings of {symbol} are from {as_of}.")));
        }
        let histories = theses.iter().flat_map(|one| {
            one.open.iter().map(|case| &case.hypothesis.history).chain([&one.thesis.history])
        });
        let unknown = histories
            .flat_map(|history| self.tripwires(history))
            .filter(|checked| checked.status == Status::Unknown);
        gaps.extend(unknown.map(|checked| {
            format!(
                "The tripwire “{}” has no fresh reading.",
                checked.tripwire.entry().record.headline()
            )
        }));
        // Seven days hold five trading days, and the slack allows for holidays and the day of entry.
        let is_ripe = |call: &&Call| {
            call.settled().is_none()
                && self.moment.days_since(call.terms.decided_on)
                    > i64::from(call.terms.horizon) * 3 / 2 + 7
        };
        let unsettled = self.unsettled_calls();
        let live = unsettled
            .iter()
            .filter(is_ripe)
            .filter(|call| self.back_dated(&call.decision.history).is_none());
        let unmeasured = live
            .filter(|call| {
                self.pending(call)
                    .iter()
                    .any(|(days, wait)| *days == call.terms.horizon && wait.is_some())
            })
            .count();
        gaps.extend((unmeasured > 0).then(|| {
            format!("Decisions past their horizon that still wait for prices: {unmeasured}.")
        }));
        let left_out =
            self.portfolio().left_out + theses.iter().map(|one| one.health.left_out).sum::<usize>();
        gaps.extend(
            (left_out > 0).then(|| crate::value::figure::Caveat::LeftOut(left_out).to_string()),
        );
        gaps
    }
}
