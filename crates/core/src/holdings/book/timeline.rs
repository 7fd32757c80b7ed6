//! Something that changes on some days, as it was at the end of any day.

use chrono::NaiveDate;

/// Oldest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Timeline<T>(Vec<(NaiveDate, T)>);

impl<T: Clone + Default> Timeline<T> {
    /// With the day since which it has been so. Nothing, before the first change.
    pub fn step_on(&self, day: NaiveDate) -> Option<&(NaiveDate, T)> {
        self.0[..self.0.partition_point(|(from, _)| *from <= day)].last()
    }

    pub fn on(&self, day: NaiveDate) -> Option<&T> {
        self.step_on(day).map(|(_, value)| value)
    }

    pub fn last(&self) -> Option<&T> {
        self.0.last().map(|(_, value)| value)
    }

    pub fn steps(&self) -> &[(NaiveDate, T)] {
        &self.0
    }

    pub fn days(&self) -> impl DoubleEndedIterator<Item = NaiveDate> {
        self.0.iter().map(|(day, _)| *day)
    }

    /// Those after `from` and up to `to`.
    pub fn days_within(&self, from: NaiveDate, to: NaiveDate) -> impl Iterator<Item = NaiveDate> {
        let later = &self.0[self.0.partition_point(|(day, _)| *day <= from)..];
        later.iter().map(|(day, _)| *day).take_while(move |day| *day <= to)
    }

    /// For changing it on `day`. Days must come in order.
    pub fn change(&mut self, day: NaiveDate) -> &mut T {
        if self.days().next_back().is_none_or(|last| last < day) {
            self.0.push((day, self.last().cloned().unwrap_or_default()));
        }
        let last = self.0.len() - 1;
        &mut self.0[last].1
    }
}
