//! What needs the user today: a short list that can be emptied, ranked by the money at stake.

use std::{cmp::Reverse, collections::HashMap};

use chrono::{NaiveDate, TimeDelta};
use rust_decimal::Decimal;

use crate::{
    calls::{call::Call, trade::Trade},
    holdings::portfolio::Account,
    inquiry::report::Report,
    kernel::{Page, Thing, View, Voice, trust::Role, view::CLOCK_SLACK},
    routine::schedule::Due,
    theses::{
        assessment::Verdict,
        health::Level,
        horizon::Stage,
        hypothesis::{Case, Side, missing_sides},
        thesis::Thesis,
        tripwire::Tripped,
        watchlist::Watched,
    },
    value::{Instant, Symbol},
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

/// A need, with the money that is at stake in it.
struct Staked {
    stake: Decimal,
    need: Need,
}

/// The stake of what concerns the whole journal.
const EVERYTHING: Decimal = Decimal::MAX;

impl View<'_> {
    /// The most pressing needs that the user has not put off.
    pub fn agenda(&self, circumstances: &Circumstances) -> Agenda {
        let watchlist = self.watchlist();
        let mut needs = self.journal_needs(circumstances.backup);
        needs.extend(self.decision_needs(&watchlist, circumstances));
        for thesis in self.active_theses() {
            let stake = watchlist
                .iter()
                .filter(|watched| self.names_in(&thesis, &watched.symbol))
                .map(Watched::size)
                .sum();
            let shown = self.shown_thesis_needs(&thesis, circumstances);
            needs.extend(shown.into_iter().map(|need| Staked { stake, need }));
        }
        needs.extend(self.holding_needs(&watchlist));

        needs.retain(|staked| !circumstances.has_put_off(&staked.need, self.today()));
        // A tripwire was set in order to be told, so it is never crowded out.
        needs.sort_by_key(|Staked { stake, need }| {
            (!matches!(need, Need::Tripped(..)), Reverse(*stake), need.urgency())
        });
        let needs = Page::cut(needs.into_iter().map(|staked| staked.need).collect(), MOST_ITEMS);
        let away_since = self
            .last_written()
            .filter(|day| self.moment.days_since(*day) > AWAY_AFTER_DAYS && needs.total > 1);
        Agenda { needs, away_since }
    }

    /// The inbox, the backup, reports and the next review.
    fn journal_needs(&self, backup: Backup) -> Vec<Staked> {
        let mut needs = Vec::new();
        let waiting = self.inbox().waiting();
        if waiting > 0 {
            needs.push(Staked { stake: EVERYTHING, need: Need::Inbox(waiting) });
        }
        if let Some(need) = self.backup_need(backup) {
            needs.push(Staked { stake: EVERYTHING, need });
        }
        for report in self.notices() {
            // The user has already been shown the report of their own review.
            let is_users = report.history.first().voice == Voice::User;
            let stake = if is_users { Decimal::ZERO } else { EVERYTHING };
            needs.push(Staked { stake, need: Need::Notice(report) });
        }
        if let Some(due) = self.review_due()
            && due.occurrences > 0
        {
            needs.push(Staked { stake: EVERYTHING, need: Need::Review(due) });
        }
        needs
    }

    /// Lessons to draw and trades to explain. Each list's stake is its largest holding.
    fn decision_needs(&self, watchlist: &[Watched], circumstances: &Circumstances) -> Vec<Staked> {
        let size_of = |symbol: &Symbol| {
            watchlist
                .iter()
                .find(|watched| self.names().same(&watched.symbol, symbol))
                .map_or(Decimal::ZERO, Watched::size)
        };
        let mut needs = Vec::new();

        let mut calls = self.awaiting_lessons();
        calls.retain(|call| {
            !circumstances.has_put_off(&Need::Lesson(vec![call.clone()]), self.today())
        });
        if let Some(stake) = calls.iter().map(|call| size_of(&call.terms.symbol)).max() {
            needs.push(Staked { stake, need: Need::Lesson(calls) });
        }

        let trades = self.unexplained_trades();
        if let Some(stake) = trades.iter().map(|trade| size_of(&trade.symbol)).max() {
            needs.push(Staked { stake, need: Need::Trades(trades) });
        }
        needs
    }

    /// Holdings without a thesis, and accounts without a recent snapshot.
    fn holding_needs(&self, watchlist: &[Watched]) -> Vec<Staked> {
        let mut needs = Vec::new();
        // Only the three largest holdings and new purchases are asked about. Answering does not
        // bring up a fourth, because then the list could never be emptied.
        for (rank, watched) in watchlist.iter().enumerate() {
            if watched.lacks_thesis()
                && (rank < HOLDINGS_ASKED_ABOUT || self.newly_held(&watched.symbol))
            {
                let need = Need::NoThesis(Box::new(watched.clone()));
                needs.push(Staked { stake: watched.size(), need });
            }
        }
        for account in self.portfolio().accounts.iter().filter(|account| account.out_of_date) {
            needs.push(Staked { stake: Decimal::ZERO, need: Need::OldSnapshot(account.clone()) });
        }
        needs
    }

    /// Every tripped tripwire is news. Of the rest, one at a time is enough.
    fn shown_thesis_needs(
        &self,
        thesis: &Thing<Thesis>,
        circumstances: &Circumstances,
    ) -> Vec<Need> {
        let (mut shown, others): (Vec<_>, Vec<_>) = self
            .thesis_needs(thesis)
            .into_iter()
            .filter(|need| !circumstances.has_put_off(need, self.today()))
            .partition(|need| matches!(need, Need::Tripped(..)));
        if let Some(first) = others.into_iter().next()
            && (shown.is_empty() || matches!(first, Need::Due(..)))
        {
            shown.push(first);
        }
        shown
    }

    /// The most pressing first.
    pub(crate) fn thesis_needs(&self, thesis: &Thing<Thesis>) -> Vec<Need> {
        let today = self.today();
        let cases = self.cases(thesis);
        let health = self.health(thesis);
        // Assessing a thesis is the answer to a warning about it.
        let assessment =
            self.assessment(thesis).filter(|assessment| assessment.entry().voice == Voice::User);
        let assessed_at = assessment.as_ref().map(|assessment| assessment.entry().seen);
        let assessed_on = assessed_at.map(|at| at.date_naive());
        let assessed_lately =
            assessed_on.is_some_and(|on| self.moment.days_since(on) <= AWAY_AFTER_DAYS);

        let mut needs = Vec::new();
        for tripped in self.tripped(thesis) {
            // An assessment made since the data arrived has answered a tripwire on the thesis itself.
            if tripped.case.is_some() || assessed_at < self.data_arrived_at(&tripped) {
                needs.push(Need::Tripped(thesis.clone(), Box::new(tripped)));
            }
        }
        if assessment.is_some_and(|assessment| assessment.verdict() == Some(Verdict::Invalidated)) {
            needs.push(Need::GivenUp(thesis.clone()));
        }
        let is_due = |case: &&Case| case.is_open() && case.hypothesis.due_on <= today;
        let due: Vec<_> = cases.iter().filter(is_due).cloned().collect();
        if !due.is_empty() {
            needs.push(Need::Due(thesis.clone(), due));
        }
        if let Some(tested_on) = health.last_tested()
            && health.level == Level::Failing
            && assessed_on.is_none_or(|on| on < tested_on)
        {
            needs.push(Need::Failing(thesis.clone(), tested_on));
        }
        if thesis.time_pressure(today).stage == Stage::Overdue && !assessed_lately {
            needs.push(Need::Overdue(thesis.clone()));
        }
        if let Some(tested_on) = health.last_tested()
            && health.not_tested_lately
            && !assessed_lately
        {
            needs.push(Need::NotTestedLately(thesis.clone(), tested_on));
        }
        let missing = missing_sides(thesis, &cases);
        if !missing.is_empty() {
            needs.push(Need::OneSided(thesis.clone(), missing));
        }
        needs
    }

    /// When the last of the records that a tripwire cites reached the journal.
    fn data_arrived_at(&self, tripped: &Tripped) -> Option<Instant> {
        let sources = tripped.checked.cited();
        sources.into_iter().filter_map(|source| self.entry(source)).map(|entry| entry.seen).max()
    }

    fn backup_need(&self, backup: Backup) -> Option<Need> {
        let Backup::Behind(last, unsaved) = backup else { return None };
        let since = match last {
            Some(day) => day,
            None => {
                let first_record = self.journal.written_by(self.trust.root()?).first()?;
                first_record.recorded_at().date_naive()
            }
        };
        (self.moment.days_since(since) >= BACKUP_AFTER_DAYS || unsaved >= BACKUP_AFTER_RECORDS)
            .then_some(Need::Backup(last, unsaved))
    }

    /// The last day on which the user wrote anything, on any device.
    pub fn last_written(&self) -> Option<NaiveDate> {
        let devices = self.journal.authors().filter(|key| self.trust.role(*key) == Some(Role::Me));
        let slack = if self.moment.is_past() { TimeDelta::zero() } else { CLOCK_SLACK };
        let latest = self.moment.instant() + slack;
        devices
            .flat_map(|key| self.journal.written_by(key))
            .map(|record| record.recorded_at())
            .filter(|at| *at <= latest)
            .max()
            .map(|at| at.date_naive())
    }

    pub fn first_written(&self) -> Option<NaiveDate> {
        self.journal.records().next().map(|record| record.recorded_at().date_naive())
    }
}
