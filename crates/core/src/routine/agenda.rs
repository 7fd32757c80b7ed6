//! What needs the user today: a short list that can be emptied, ranked by the money at stake.

use std::collections::HashMap;

use chrono::NaiveDate;
use rust_decimal::Decimal;

use crate::{
    calls::{call::Call, trade::Trade},
    holdings::portfolio::Account,
    inquiry::report::Report,
    kernel::{Page, Thing, View, trust::Role},
    routine::schedule::Due,
    theses::{
        health::Level,
        horizon::Stage,
        hypothesis::{Case, Side, missing_sides},
        thesis::Thesis,
        tripwire::Tripped,
        watchlist::Watched,
    },
};

const MOST_ITEMS: usize = 5;
const HOLDINGS_ASKED_ABOUT: usize = 3;
const AWAY_AFTER_DAYS: i64 = 30;
const BACKUP_AFTER_DAYS: i64 = 7;
pub(super) const BACKUP_AFTER_RECORDS: usize = 50;

#[derive(Clone, Debug, PartialEq)]
pub enum Need {
    /// How many proposals, conflicts and unknown keys wait.
    Inbox(usize),
    Tripped(Thing<Thesis>, Box<Tripped>),
    /// Hypotheses at or past their deadline, the earliest first.
    Due(Thing<Thesis>, Vec<Case>),
    Failing(Thing<Thesis>, NaiveDate),
    /// The user has changed their mind, and not yet closed it.
    GivenUp(Thing<Thesis>),
    Overdue(Thing<Thesis>),
    NotTestedLately(Thing<Thesis>, NaiveDate),
    OneSided(Thing<Thesis>, Vec<Side>),
    NoThesis(Box<Watched>),
    OldSnapshot(Account),
    /// A report that is material, or that cannot be called quiet.
    Notice(Thing<Report>),
    Review(Due),
    /// Settled decisions with no lesson, the newest first.
    Lesson(Vec<Call>),
    Trades(Vec<Trade>),
    /// The date of the last backup, if there has been one.
    Backup(Option<NaiveDate>, usize),
}

/// What the device knows and the journal does not.
#[derive(Default)]
pub struct Circumstances {
    /// By [`Need::key`]: the day on which a snoozed need returns. A dismissed one has none.
    pub put_off: HashMap<String, Option<NaiveDate>>,
    pub backup: Backup,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Backup {
    #[default]
    UpToDate,
    /// Records have been written since the last backup, if there was one.
    Behind(Option<NaiveDate>, usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Agenda {
    pub needs: Page<Need>,
    /// The day on which the user last wrote, when that was over a month ago. The needs are then
    /// shown as one catch-up.
    pub away_since: Option<NaiveDate>,
}

impl Need {
    /// Decides between needs with the same stake.
    fn urgency(&self) -> u8 {
        match self {
            Self::Inbox(_) | Self::Backup(..) | Self::Tripped(..) => 0,
            Self::Due(..) | Self::Notice(_) | Self::Review(_) | Self::Lesson(_) => 1,
            Self::Failing(..) | Self::GivenUp(_) | Self::Trades(_) => 2,
            Self::Overdue(_) | Self::NotTestedLately(..) => 3,
            Self::NoThesis(_) | Self::OldSnapshot(_) => 4,
            Self::OneSided(..) => 5,
        }
    }
}

impl View<'_> {
    pub fn agenda(&self, circumstances: &Circumstances) -> Agenda {
        let wanted = |need: &Need| !circumstances.has_put_off(need, self.today());
        let portfolio = self.portfolio();
        let watchlist = self.watchlist();
        let mut needs: Vec<(Decimal, Need)> = Vec::new();

        // The inbox and the backup concern the whole journal, so everything is at stake.
        let waiting = self.inbox().waiting();
        needs.extend((waiting > 0).then_some((Decimal::MAX, Need::Inbox(waiting))));
        needs.extend(self.backup_need(circumstances.backup).map(|need| (Decimal::MAX, need)));
        let review = self.review_due().filter(|due| due.occurrences > 0).map(Need::Review);
        needs.extend(self.notices().into_iter().map(|report| {
            // The user has already been shown the report of their own review.
            let is_own = report.history.first().voice == crate::kernel::Voice::User;
            (if is_own { Decimal::ZERO } else { Decimal::MAX }, Need::Notice(report))
        }));
        needs.extend(review.map(|need| (Decimal::MAX, need)));
        let held = |symbol: &crate::value::Symbol| {
            watchlist
                .iter()
                .find(|w| self.names().same(&w.symbol, symbol))
                .map_or(Decimal::ZERO, Watched::size)
        };
        let unlearned = self
            .awaiting_lessons()
            .into_iter()
            .filter(|call| wanted(&Need::Lesson(vec![call.clone()])));
        let (unlearned, trades): (Vec<_>, _) = (unlearned.collect(), self.unexplained_trades());
        needs.extend(
            unlearned
                .iter()
                .map(|call| held(&call.terms.symbol))
                .max()
                .map(|stake| (stake, Need::Lesson(unlearned))),
        );
        needs.extend(
            trades
                .iter()
                .map(|trade| held(&trade.symbol))
                .max()
                .map(|stake| (stake, Need::Trades(trades))),
        );
        for thesis in self.active_theses() {
            let stake = watchlist
                .iter()
                .filter(|w| self.names_in(&thesis, &w.symbol))
                .map(Watched::size)
                .sum();
            // Every tripped tripwire is news. Of the rest, one at a time is enough.
            let (tripped, others): (Vec<_>, Vec<_>) = self
                .thesis_needs(&thesis)
                .into_iter()
                .filter(wanted)
                .partition(|need| matches!(need, Need::Tripped(..)));
            let first = others
                .into_iter()
                .next()
                .filter(|need| tripped.is_empty() || matches!(need, Need::Due(..)));
            needs.extend(tripped.into_iter().chain(first).map(|need| (stake, need)));
        }
        // Only the three largest holdings and new purchases are asked about. Answering does not
        // bring up a fourth, because then the list could never be emptied.
        let bought = |watched: &Watched| self.newly_held(&watched.symbol);
        let asked = watchlist.iter().enumerate().filter(|(rank, watched)| {
            watched.lacks_thesis() && (*rank < HOLDINGS_ASKED_ABOUT || bought(watched))
        });
        needs.extend(
            asked.map(|(_, watched)| (watched.size(), Need::NoThesis(Box::new(watched.clone())))),
        );
        let old = portfolio.accounts.iter().filter(|account| account.out_of_date);
        needs.extend(old.map(|account| (Decimal::ZERO, Need::OldSnapshot(account.clone()))));

        needs.retain(|(_, need)| wanted(need));
        // A tripwire was set in order to be told, so it is never crowded out.
        needs.sort_by_key(|(stake, need)| {
            (!matches!(need, Need::Tripped(..)), std::cmp::Reverse(*stake), need.urgency())
        });
        let needs = Page::cut(needs.into_iter().map(|(_, need)| need).collect(), MOST_ITEMS);
        let away =
            |day: &NaiveDate| self.moment.days_since(*day) > AWAY_AFTER_DAYS && needs.total > 1;
        Agenda { away_since: self.last_written().filter(away), needs }
    }

    /// The most pressing first.
    pub(crate) fn thesis_needs(&self, thesis: &Thing<Thesis>) -> Vec<Need> {
        let cases = self.cases(thesis);
        let health = self.health(thesis);
        let due =
            cases.iter().filter(|case| case.is_open() && case.hypothesis.due_on <= self.today());
        let due: Vec<_> = due.cloned().collect();
        let missing = missing_sides(thesis, &cases);
        // Assessing a thesis is the answer to a warning about it.
        let assessed =
            self.assessment(thesis).filter(|made| made.entry().voice == crate::kernel::Voice::User);
        let given_up = assessed.as_ref().is_some_and(|made| {
            made.verdict() == Some(crate::theses::assessment::Verdict::Invalidated)
        });
        let assessed_at = assessed.map(|made| made.entry().seen);
        let assessed = assessed_at.map(|at| at.date_naive());
        let answered = |since: NaiveDate| assessed.is_some_and(|on| on >= since);
        let recently = assessed.is_some_and(|on| self.moment.days_since(on) <= AWAY_AFTER_DAYS);
        let tested = health.last_tested();
        let overdue = thesis.time_pressure(self.today()).stage == Stage::Overdue;
        let needs = [
            given_up.then(|| Need::GivenUp(thesis.clone())),
            (!due.is_empty()).then(|| Need::Due(thesis.clone(), due)),
            tested
                .filter(|on| health.level == Level::Failing && !answered(*on))
                .map(|on| Need::Failing(thesis.clone(), on)),
            (overdue && !recently).then(|| Need::Overdue(thesis.clone())),
            tested
                .filter(|_| health.not_tested_lately && !recently)
                .map(|on| Need::NotTestedLately(thesis.clone(), on)),
            (!missing.is_empty()).then(|| Need::OneSided(thesis.clone(), missing)),
        ];
        // An assessment made since the data arrived has answered a tripwire on the thesis itself.
        let arrived = |tripped: &Tripped| {
            tripped
                .checked
                .cited()
                .iter()
                .filter_map(|source| self.entry(*source))
                .map(|entry| entry.seen)
                .max()
        };
        let unanswered =
            |tripped: &Tripped| tripped.case.is_some() || assessed_at < arrived(tripped);
        let tripped = self
            .tripped(thesis)
            .into_iter()
            .filter(unanswered)
            .map(|tripped| Need::Tripped(thesis.clone(), Box::new(tripped)));
        tripped.chain(needs.into_iter().flatten()).collect()
    }

    fn backup_need(&self, backup: Backup) -> Option<Need> {
        let Backup::Behind(last, unsaved) = backup else { return None };
        let since = last.or_else(|| {
            Some(self.journal.written_by(self.trust.root()?).first()?.recorded_at().date_naive())
        })?;
        (self.moment.days_since(since) >= BACKUP_AFTER_DAYS || unsaved >= BACKUP_AFTER_RECORDS)
            .then_some(Need::Backup(last, unsaved))
    }

    /// The last day on which the user wrote anything, on any device.
    pub fn last_written(&self) -> Option<NaiveDate> {
        let own = self.journal.authors().filter(|key| self.trust.role(*key) == Some(Role::Me));
        let latest = self.moment.instant()
            + if self.moment.is_past() {
                chrono::TimeDelta::zero()
            } else {
                crate::kernel::view::CLOCK_SLACK
            };
        own.flat_map(|key| self.journal.written_by(key))
            .map(|record| record.recorded_at())
            .filter(|at| *at <= latest)
            .max()
            .map(|at| at.date_naive())
    }

    pub fn first_written(&self) -> Option<NaiveDate> {
        self.journal.records().next().map(|record| record.recorded_at().date_naive())
    }
}
