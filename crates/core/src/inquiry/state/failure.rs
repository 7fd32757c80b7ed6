//! Failure that follows from a test, and that no change of state can lift.

use std::rc::Rc;

use super::{Condition, State};
use crate::{
    format::{Record, Rel},
    inquiry::{
        graph::Greatest,
        research::{Finding, Method, Test},
    },
    kernel::{Entry, History, View},
    theses::evidence::Evidence,
    value::{Digest, Instant},
};

pub(in crate::inquiry) struct Failure {
    pub condition: Condition,
    /// When the journal learned of it.
    pub seen: Instant,
}

#[derive(Default)]
struct Cache {
    last_failed_test: Greatest<(Instant, Digest)>,
}

impl View<'_> {
    /// A test that looked ahead has failed, and so has what a failed test found, whatever anyone
    /// says of them.
    pub(in crate::inquiry) fn failure(&self, history: &History) -> Option<Failure> {
        let shown = history.shown();
        if shown.record.is::<Test>() {
            return self.failure_by_looking_ahead(shown);
        }
        if !self.inherits_failure(&shown.record) {
            return None;
        }
        let (seen, test) = self.failed_test_behind(shown)?;
        let condition = Condition {
            by: self.entry(test),
            ..Condition::because(State::Failed, "It comes from a test that failed.")
        };
        Some(Failure { condition, seen })
    }

    fn failure_by_looking_ahead(&self, test: &Entry) -> Option<Failure> {
        let leak = self.certain_look_ahead(&test.record)?;
        // A correction of the source, or a new ground of the test, can be what showed it.
        let mut causes = self.grounds(test);
        causes.extend(self.history(leak.source).map(|source| source.shown().clone()));
        let seen = causes.iter().map(|cause| cause.seen).fold(test.seen, Instant::max);
        let condition = Condition {
            by: self.entry(leak.source),
            ..Condition::because(State::Failed, leak.to_string())
        };
        Some(Failure { condition, seen })
    }

    /// A conclusion fails with its test. One that contradicts the test is about its failure, and
    /// stands.
    fn inherits_failure(&self, record: &Record) -> bool {
        (record.is::<Finding>() || record.is::<Method>() || record.is::<Evidence>())
            && !self.exposes_test(record)
    }

    /// The last to fail of the tests that a conclusion comes from, directly or through other
    /// conclusions, and when.
    fn failed_test_behind(&self, conclusion: &Entry) -> Option<(Instant, Digest)> {
        let origins = |of: &Entry| -> Rc<[Entry]> {
            if !self.inherits_failure(&of.record) {
                return Vec::new().into();
            }
            [Rel::DerivedFrom, Rel::PartOf, Rel::TestedBy]
                .into_iter()
                .flat_map(|rel| of.record.linked(rel))
                .filter_map(|to| self.entry(to))
                .collect()
        };
        let mark = |origin: &Entry| Some((self.test_failed_at(origin)?, origin.digest()));
        self.cache::<Cache>().last_failed_test.reached_from(conclusion, origins, mark)
    }

    /// Neither rewording a test nor withdrawing it mends what it found.
    fn test_failed_at(&self, test: &Entry) -> Option<Instant> {
        if !test.record.is::<Test>() {
            return None;
        }
        if let Some(failure) = self.failure_by_looking_ahead(test) {
            return Some(failure.seen);
        }
        let history = self.history(test.digest())?;
        self.state_changes(&history).pop().filter(|change| change.state == State::Failed)?;
        self.last_marked(&history)
    }
}
