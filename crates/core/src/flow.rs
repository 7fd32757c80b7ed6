//! Money that entered or left an account, and the periods for which all of it is known.
//!
//! Having no flows on record says nothing. Only a coverage record turns "none recorded" into
//! "there were none".

use chrono::NaiveDate;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::{
    Act, Body, Content, Currency, Draft, Refusal, Thing, View,
    figure::{Caveat, Figure},
    money::in_range,
    refusal::ensure,
    snapshot::Snapshot,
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

impl Content for Flow {
    fn headline(&self) -> String {
        let what = if self.amount.is_sign_negative() { "out of" } else { "into" };
        format!("{} {} {what} {} on {}", self.amount.abs(), self.currency, self.account, self.date)
    }

    fn claimed_date(&self) -> Option<NaiveDate> {
        Some(self.date)
    }

    fn natural_key(&self) -> Option<String> {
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

impl Content for Coverage {
    fn headline(&self) -> String {
        format!(
            "Every deposit and withdrawal of {} from {} to {}",
            self.account, self.from, self.until
        )
    }

    fn natural_key(&self) -> Option<String> {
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

impl View<'_> {
    /// The flows on record between two snapshots, whether or not they are all there were.
    pub fn recorded_flows(&self, old: &Snapshot, new: &Snapshot) -> Vec<Thing<Flow>> {
        let mut flows = self.all::<Flow>().listed();
        let (from, until) = days_between(old, new);
        flows.retain(|flow| flow.account == new.account && (from..=until).contains(&flow.date));
        flows.sort_by_key(|flow| flow.date);
        flows
    }

    /// The confirmations that reach into the period between two snapshots, earliest first.
    pub fn coverage(&self, old: &Snapshot, new: &Snapshot) -> Vec<Thing<Coverage>> {
        let mut periods = self.all::<Coverage>().held;
        let (from, until) = days_between(old, new);
        periods.retain(|p| p.account == new.account && p.from <= until && p.until >= from);
        periods.sort_by_key(|period| period.from);
        periods
    }

    fn is_covered(&self, old: &Snapshot, new: &Snapshot) -> bool {
        let (mut next, until) = days_between(old, new);
        for period in self.coverage(old, new) {
            if period.from <= next {
                next = next.max(period.until.succ_opt().unwrap_or(period.until));
            }
        }
        next > until
    }

    /// Every flow between two snapshots, if they are known for the whole period.
    pub(crate) fn flows(&self, old: &Snapshot, new: &Snapshot) -> Figure<Vec<Flow>> {
        let flows = self.recorded_flows(old, new);
        if !self.is_covered(old, new) {
            return Figure::missing(Caveat::FlowsUnknown);
        }
        if flows.iter().any(|flow| flow.history.is_disputed()) {
            return Figure::missing(Caveat::FlowsDisputed);
        }
        let unreadable = self.all::<Flow>().unreadable.len();
        let flows = flows.iter().map(|flow| (*flow.body).clone()).collect();
        Figure::Comparable(flows).qualified((unreadable > 0).then_some(Caveat::LeftOut(unreadable)))
    }
}

impl Act<'_> {
    /// Refused when some are on record, which one click must not wipe out.
    pub fn confirm_no_flows(&mut self, old: &Snapshot, new: &Snapshot) -> Result<(), Refusal> {
        let none = self.view().recorded_flows(old, new).is_empty();
        ensure(
            none,
            "Some deposits or withdrawals are on record for this period. Open the list to confirm it.",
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
        let mut stated: Vec<Flow> = Vec::new();
        for &(date, amount) in typed {
            if !(from..=until).contains(&date) {
                return Err(Refusal::invalid(format!(
                    "{date} is outside this period, {from} to {until}."
                )));
            }
            ensure(!amount.is_zero(), "A deposit or withdrawal cannot be zero.")?;
            let nth =
                1 + stated.iter().filter(|f| (f.date, f.amount) == (date, amount)).count() as u32;
            stated.push(Flow {
                account: new.account.clone(),
                date,
                amount,
                currency: new.currency,
                nth,
            });
        }

        let recorded = view.recorded_flows(old, new);
        for gone in recorded.iter().filter(|f| f.currency == new.currency && !stated.contains(f)) {
            self.withdraw(gone.digest(), None)?;
        }
        for flow in stated.iter().filter(|flow| !recorded.iter().any(|known| *known.body == **flow))
        {
            self.add(Draft::new(flow)?)?;
        }
        if !view.is_covered(old, new) {
            self.add(Draft::new(&Coverage { account: new.account.clone(), from, until })?)?;
        }
        Ok(())
    }
}
