//! Finding research: all of it, that on one subject, and the runs that wrote it.

use std::{
    cell::OnceCell,
    collections::{HashMap, HashSet},
};

use super::{Finding, Goal, KINDS, Question};
use crate::{
    format::{Record, diff},
    kernel::{Entry, History, Thing, View},
    theses::hypothesis::Hypothesis,
};

/// What was written in one sitting, as the exact revisions that were written then.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub name: Option<String>,
    pub entries: Vec<Entry>,
}

#[derive(Default)]
struct Cache {
    questions: OnceCell<Vec<Thing<Question>>>,
}

impl View<'_> {
    pub fn answers(&self, question: &History) -> Vec<Thing<Finding>> {
        self.parts(question).held
    }

    /// Oldest first. They are carried from one review to the next.
    pub fn open_questions(&self) -> Vec<Thing<Question>> {
        let open = || {
            let mut questions = self.all::<Question>().held;
            questions
                .retain(|question| self.condition(question.entry()).state.is_sound_or_disputed());
            questions
        };
        self.cache::<Cache>().questions.get_or_init(open).clone()
    }

    pub fn has_research(&self) -> bool {
        KINDS
            .iter()
            .flat_map(|kind| self.journal.of_kind(kind))
            .any(|record| self.counted(record).is_some())
    }

    /// Oldest first.
    pub fn research(&self) -> Vec<History> {
        self.histories_of(KINDS.iter().flat_map(|kind| self.journal.of_kind(kind)))
            .filter(History::is_listed)
            .collect()
    }

    /// The research that is linked to a goal or thesis at any remove, or shares a run with a goal.
    /// The trail stops at any other goal.
    pub fn research_on(&self, subject: &History) -> Vec<History> {
        let subject_is_goal = subject.shown().record.is::<Goal>();
        let mut stack = Vec::new();
        if subject_is_goal {
            stack.extend(self.research_sharing_a_run(subject));
        }
        for hypothesis in self.parts::<Hypothesis>(subject).listed() {
            stack.push((*hypothesis.history).clone());
        }
        stack.push(subject.clone());

        let mut found = Vec::new();
        let mut visited = HashSet::new();
        while let Some(history) = stack.pop() {
            if !visited.insert(history.id()) || !history.is_listed() {
                continue;
            }
            let is_subject = history.id() == subject.id();
            if subject_is_goal && !is_subject && history.shown().record.is::<Goal>() {
                continue;
            }
            stack.extend(self.research_linked_with(&history));
            if !is_subject && is_research(&history.shown().record) {
                found.push(history);
            }
        }
        found.sort_by_key(|history| history.first().order());
        found
    }

    /// The research that is part of nothing, and was written in a run that also wrote the goal.
    fn research_sharing_a_run(&self, goal: &History) -> Vec<History> {
        let runs: HashSet<_> =
            goal.entries().iter().filter_map(|entry| entry.record.run()).collect();
        if runs.is_empty() {
            return Vec::new();
        }
        let mut research = self.research();
        research.retain(|history| {
            let first = &history.first().record;
            first.parent().is_none() && first.run().is_some_and(|run| runs.contains(&run))
        });
        research
    }

    /// The research that is one link away, in either direction.
    fn research_linked_with(&self, history: &History) -> Vec<History> {
        let outgoing = history.shown().record.links().filter_map(|(_, to)| self.journal.get(to));
        let digests = history.digests();
        let incoming = digests.iter().flat_map(|digest| self.journal.linking(*digest));
        // A link that was corrected away leads nowhere.
        let still_links =
            |other: &History| other.shown().record.links().any(|(_, to)| digests.contains(&to));
        let incoming = self.histories_of(incoming.filter(|it| is_research(it))).filter(still_links);
        self.histories_of(outgoing.filter(|record| is_research(record))).chain(incoming).collect()
    }

    /// The latest first. A correction belongs to the run that made it, and the earlier run keeps its own.
    pub fn runs(&self, research: &[History]) -> Vec<Run> {
        let mut entries: Vec<_> = research.iter().flat_map(wordings).collect();
        let rank = |entry: &Entry| KINDS.iter().position(|kind| *kind == entry.record.kind());
        entries.sort_by_key(|entry| (entry.record.recorded_at(), rank(entry), entry.digest()));
        let mut runs: Vec<Run> = Vec::new();
        let mut places = HashMap::new();
        for entry in entries {
            let name = entry.record.run();
            let place = *places.entry(name.clone()).or_insert(runs.len());
            match runs.get_mut(place) {
                Some(run) => run.entries.push(entry),
                None => runs.push(Run { name, entries: vec![entry] }),
            }
        }
        runs.reverse();
        runs
    }
}

fn is_research(record: &Record) -> bool {
    KINDS.contains(&record.kind())
}

/// The first revision, and each later one that changed the words.
fn wordings(history: &History) -> Vec<Entry> {
    let mut line = history.line();
    line.dedup_by(|later, earlier| diff::between(&earlier.record, &later.record).is_empty());
    line.into_iter().cloned().collect()
}
