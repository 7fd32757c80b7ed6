//! Failure that follows from a test, and that no change of state can lift.

use super::{Condition, State};
use crate::{
    format::{Record, Rel},
    inquiry::research::{Finding, Method, Test},
    kernel::{Entry, History, View},
    theses::evidence::Evidence,
};

impl View<'_> {
    /// A test that looked ahead has failed, and so has what a failed test found, whatever anyone
    /// says of them.
    pub(super) fn failure(&self, history: &History) -> Option<Condition> {
        let record = &history.shown().record;
        if record.is::<Test>() {
            let leak = self.certain_look_ahead(record)?;
            return Some(Condition {
                by: self.entry(leak.source),
                ..Condition::because(State::Failed, leak.to_string())
            });
        }
        if !self.inherits_failure(record) {
            return None;
        }
        let test = self.failed_test_behind(history.shown())?;
        Some(Condition {
            by: Some(test),
            ..Condition::because(State::Failed, "It comes from a test that failed.")
        })
    }

    /// A conclusion fails with its test. One that contradicts the test is about its failure, and
    /// stands.
    fn inherits_failure(&self, record: &Record) -> bool {
        (record.is::<Finding>() || record.is::<Method>() || record.is::<Evidence>())
            && !self.exposes_test(record)
    }

    /// The nearest failed test that a conclusion comes from, directly or through other conclusions.
    fn failed_test_behind(&self, conclusion: &Entry) -> Option<Entry> {
        let origins = |of: &Entry| {
            [Rel::DerivedFrom, Rel::PartOf, Rel::TestedBy]
                .into_iter()
                .flat_map(|rel| of.record.linked(rel))
                .filter_map(|to| self.entry(to))
                .collect()
        };
        let mut failed = None;
        self.walk(conclusion, origins, |origin, _| {
            if failed.is_none() && origin.record.is::<Test>() && self.test_has_failed(origin) {
                failed = Some(origin.clone());
            }
            failed.is_none() && self.inherits_failure(&origin.record)
        });
        failed
    }

    /// Neither rewording a test nor withdrawing it mends what it found.
    fn test_has_failed(&self, test: &Entry) -> bool {
        let latest_change =
            self.history(test.digest()).and_then(|history| self.state_changes(&history).pop());
        latest_change.is_some_and(|change| change.state == State::Failed)
            || self.certain_look_ahead(&test.record).is_some()
    }
}
