//! Money that entered or left an account, and the periods for which all of it is known.
//!
//! Having no flows on record says nothing. Only a coverage record turns "none recorded" into
//! "there were none".

use std::collections::{HashMap, HashSet};

use chrono::NaiveDate;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::{
    format::{Body, Content, Draft, Source},
    holdings::snapshot::Snapshot,
    kernel::{Act, Kind, Thing, View},
    value::{
        Currency, Money, Refusal,
        figure::{Caveat, Figure},
        money::in_range,
        refusal::{ensure, filled},
        returns::Dated,
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Flow {
    pub account: String,
    pub date: NaiveDate,
    /// Negative for a withdrawal.
    pub amount: Decimal,
    pub currency: Currency,
    /// Tells apart flows that are otherwise the same, counting from 1.
    pub nth: u32,
}

/// Every flow of the account on the days `from` to `until`, both included, is on record.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Coverage {
    pub account: String,
    pub from: NaiveDate,
    pub until: NaiveDate,
}

impl Flow {
    pub(crate) const TYPE: Kind = Kind::of::<Self>("Deposit or withdrawal");
}

impl Content for Flow {
    fn headline(&self) -> String {
        let direction = if self.amount.is_sign_negative() { "out of" } else { "into" };
        format!(
            "{} {} {direction} {} on {}",
            self.amount.abs(),
            self.currency,
            self.account,
            self.date
        )
    }

    fn claimed_date(&self) -> Option<NaiveDate> {
        Some(self.date)
    }

    fn natural_key(&self) -> Option<String> {
        // Stored summaries hold a hash of this text, so it must stay the same to the letter.
        Some(format!(
            "{:?}",
            (&self.account, self.date, self.amount.normalize(), self.currency, self.nth)
        ))
    }
}

impl Body for Flow {
    const KIND: &'static str = "flow";

    fn sound(&self) -> Result<(), Refusal> {
        in_range([self.amount])
    }
}

impl Coverage {
    pub(crate) const TYPE: Kind = Kind::of::<Self>("Flows confirmed");
}

impl Content for Coverage {
    fn headline(&self) -> String {
        format!(
            "Every deposit and withdrawal of {} from {} to {}",
            self.account, self.from, self.until
        )
    }

    fn natural_key(&self) -> Option<String> {
        // Stored summaries hold a hash of this text, so it must stay the same to the letter.
        Some(format!("{:?}", (&self.account, self.from, self.until)))
    }
}

impl Body for Coverage {
    const KIND: &'static str = "coverage";
}

/// A snapshot is of the end of its day, so a flow on the first date is already in it. Two
/// snapshots of one day have that day between them.
pub fn days_between(old: &Snapshot, new: &Snapshot) -> (NaiveDate, NaiveDate) {
    (old.date.succ_opt().unwrap_or(old.date).min(new.date), new.date)
}

/// The flows and coverage on record, gathered once for use over many periods.
pub(crate) struct Ledger {
    /// Earliest first.
    flows: Vec<Thing<Flow>>,
    /// Earliest first.
    coverage: Vec<Thing<Coverage>>,
    unreadable: usize,
}

impl Ledger {
    fn between(
        &self,
        account: &str,
        (from, until): (NaiveDate, NaiveDate),
    ) -> impl Iterator<Item = &Thing<Flow>> {
        let first = self.flows.partition_point(|flow| flow.date < from);
        self.flows[first..]
            .iter()
            .take_while(move |flow| flow.date <= until)
            .filter(move |flow| flow.account == account)
    }

    fn covers(&self, account: &str, (from, until): (NaiveDate, NaiveDate)) -> bool {
        let mut first_uncovered = from;
        for period in self.coverage.iter().filter(|period| period.account == account) {
            if period.from <= first_uncovered {
                let day_after = period.until.succ_opt().unwrap_or(period.until);
                first_uncovered = first_uncovered.max(day_after);
            }
        }
        first_uncovered > until
    }

    /// Every flow between two snapshots, if they are known for the whole period.
    pub fn flows(&self, old: &Snapshot, new: &Snapshot) -> Figure<Vec<Flow>> {
        let days = days_between(old, new);
        if !self.covers(&new.account, days) {
            return Figure::missing(Caveat::FlowsUnknown);
        }
        if self.between(&new.account, days).any(|flow| flow.history.is_disputed()) {
            return Figure::missing(Caveat::FlowsDisputed);
        }
        let flows = self.between(&new.account, days).map(|flow| (*flow.body).clone()).collect();
        Figure::Comparable(flows)
            .qualified((self.unreadable > 0).then_some(Caveat::LeftOut(self.unreadable)))
    }
}

/// Numbers flows that are otherwise the same, in order, so that overlapping files agree on them.
pub fn numbered(account: &str, flows: impl IntoIterator<Item = (NaiveDate, Money)>) -> Vec<Flow> {
    let mut counts = HashMap::new();
    let mut numbered = Vec::new();
    for (date, Money { amount, currency }) in flows {
        let count = counts.entry((date, amount, currency)).or_insert(0);
        *count += 1;
        numbered.push(Flow { account: account.trim().into(), date, amount, currency, nth: *count });
    }
    numbered
}

impl View<'_> {
    pub(crate) fn ledger(&self) -> Ledger {
        let found = self.all::<Flow>();
        let unreadable = found.unreadable.len();
        let mut flows = found.listed();
        flows.sort_by_key(|flow| flow.date);
        let mut coverage = self.all::<Coverage>().held;
        coverage.sort_by_key(|period| period.from);
        Ledger { flows, coverage, unreadable }
    }

    /// The flows on record for some days, whether or not they are all there were.
    pub fn recorded_flows(&self, account: &str, days: (NaiveDate, NaiveDate)) -> Vec<Thing<Flow>> {
        self.ledger().between(account, days).cloned().collect()
    }

    /// Whether every flow of the account on these days is on record.
    pub fn is_covered(&self, account: &str, days: (NaiveDate, NaiveDate)) -> bool {
        self.ledger().covers(account, days)
    }

    /// Flows on record that a file which claims to list them all does not have. Beside the file's own
    /// they would most likely count the same money twice.
    pub fn flows_lacking_from(&self, flows: &[Flow], coverage: &Coverage) -> Vec<Thing<Flow>> {
        let mut recorded = self.recorded_flows(&coverage.account, (coverage.from, coverage.until));
        recorded.retain(|known| !flows.contains(known));
        recorded
    }

    /// Whether a day is in a period that came from a file, whose doubtful rows the user had to decide.
    pub fn was_itemised(&self, account: &str, day: NaiveDate) -> bool {
        let from_file = |period: &Thing<Coverage>| period.entry().record.source().is_some();
        self.coverage(account)
            .iter()
            .any(|period| (period.from..=period.until).contains(&day) && from_file(period))
    }

    /// The periods for which an account's flows are known, earliest first.
    pub fn coverage(&self, account: &str) -> Vec<Thing<Coverage>> {
        self.ledger().coverage.into_iter().filter(|period| period.account == account).collect()
    }

    pub(crate) fn flows(&self, old: &Snapshot, new: &Snapshot) -> Figure<Vec<Flow>> {
        self.ledger().flows(old, new)
    }

    /// Each at the rate of its own day.
    pub(crate) fn flows_in(
        &self,
        flows: Figure<Vec<Flow>>,
        currency: Currency,
    ) -> Figure<Vec<Dated>> {
        let convert = |flow: Flow| {
            let money = Money { amount: flow.amount, currency: flow.currency };
            self.convert(money, currency, flow.date).map(|money| (flow.date, money.amount))
        };
        flows.and_then(|flows| Figure::all(flows.into_iter().map(convert)))
    }
}

impl Act<'_> {
    /// Adds those of a file's flows that are new, and that the file holds every flow of `coverage`.
    pub fn import_flows(
        &mut self,
        flows: &[Flow],
        coverage: &Coverage,
        source: &Source,
    ) -> Result<(), Refusal> {
        let view = self.view();
        filled(&coverage.account, "the name of the account")?;
        ensure(coverage.from <= coverage.until, "The period ends before it starts.")?;
        ensure(
            (coverage.until - view.today()).num_days() <= 1,
            "A file cannot cover days still to come.",
        )?;
        let known = view.recorded_flows(&coverage.account, (NaiveDate::MIN, NaiveDate::MAX));
        let known: HashSet<_> = known.iter().map(|flow| flow.natural_key()).collect();
        for flow in flows.iter().filter(|flow| !known.contains(&flow.natural_key())) {
            self.add(Draft::new(flow)?.source(Some(source)))?;
        }
        if !view.is_covered(&coverage.account, (coverage.from, coverage.until)) {
            self.add(Draft::new(coverage)?.source(Some(source)))?;
        }
        Ok(())
    }

    /// Refused when some are on record, which one click must not wipe out.
    pub fn confirm_no_flows(&mut self, old: &Snapshot, new: &Snapshot) -> Result<(), Refusal> {
        let none = self.view().recorded_flows(&new.account, days_between(old, new)).is_empty();
        ensure(
            none,
            "Some deposits or withdrawals are on record for this period. Open the list to confirm \
             it.",
        )?;
        self.state_flows(old, new, &[])
    }

    /// Records that `typed`, as dates and amounts in the account's currency, are all the flows
    /// between two snapshots. An empty list confirms that there were none.
    pub fn state_flows(
        &mut self,
        old: &Snapshot,
        new: &Snapshot,
        typed: &[(NaiveDate, Decimal)],
    ) -> Result<(), Refusal> {
        let view = self.view();
        ensure(old.account == new.account, "Flows lie between two snapshots of one account.")?;
        let (from, until) = days_between(old, new);
        for &(date, amount) in typed {
            if !(from..=until).contains(&date) {
                return Err(Refusal::invalid(format!(
                    "{date} is outside this period, {from} to {until}."
                )));
            }
            ensure(!amount.is_zero(), "A deposit or withdrawal cannot be zero.")?;
        }
        let stated =
            numbered(&new.account, typed.iter().map(|(date, amount)| (*date, new.money(*amount))));

        let recorded = view.recorded_flows(&new.account, (from, until));
        for flow in &recorded {
            if flow.currency == new.currency && !stated.contains(flow) {
                self.withdraw(flow.digest(), None)?;
            }
        }
        for flow in &stated {
            if !recorded.iter().any(|known| *known.body == *flow) {
                self.add(Draft::new(flow)?)?;
            }
        }
        if !view.is_covered(&new.account, (from, until)) {
            self.add(Draft::new(&Coverage { account: new.account.clone(), from, until })?)?;
        }
        Ok(())
    }
}
