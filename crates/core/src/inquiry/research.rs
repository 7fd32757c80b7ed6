//! The research record: what is being asked, assumed, tried and found, apart from any one thesis.

use std::{cell::OnceCell, collections::HashSet};

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{
    format::{Body, Content, Draft, Record, Rel},
    inquiry::state::{State, StateChange},
    kernel::{
        Act, Entry, History, Kind, Thing, View,
        kind::{Described, Placement, SearchRank},
        provenance::{Layer, When},
    },
    value::{
        Digest, Refusal, Symbol, markup,
        refusal::{ensure, filled},
    },
};

macro_rules! statements {
    ($($(#[$about:meta])* $name:ident = $kind:literal;)*) => {$(
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        pub struct $name {
            pub text: String,
        }

        impl Content for $name {
            fn headline(&self) -> String {
                self.text.clone()
            }

            fn symbols(&self) -> Vec<Symbol> {
                markup::possible_tickers(&self.text)
            }
        }

        impl Body for $name {
            const KIND: &'static str = $kind;

            fn complete(&self, _: NaiveDate) -> Result<(), Refusal> {
                filled(&self.text, "some text")
            }
        }
    )*};
}

statements! {
    /// Open until a finding is part of it.
    Question = "question";
    /// A conclusion.
    Finding = "finding";
    /// What a piece of research is for.
    Goal = "goal";
    Constraint = "constraint";
    Assumption = "assumption";
    /// What a source returned.
    Observation = "observation";
    /// A way of working that is worth using again.
    Method = "method";
}

/// What every type of the research record declares.
const fn research_kind<B: Body + Described>(label: &'static str) -> Kind {
    Kind {
        placement: Placement::Anywhere,
        search: Some(SearchRank::Other),
        named_by_headline: true,
        ..Kind::of::<B>(label)
    }
}

impl Question {
    pub(crate) const TYPE: Kind =
        Kind { layer: Layer::Working, ..research_kind::<Self>("Question") };
}

impl Finding {
    pub(crate) const TYPE: Kind =
        Kind { is_news: true, layer: Layer::Semantic, ..research_kind::<Self>("Finding") };
}

impl Goal {
    pub(crate) const TYPE: Kind = Kind { layer: Layer::Working, ..research_kind::<Self>("Goal") };
}

impl Constraint {
    pub(crate) const TYPE: Kind =
        Kind { layer: Layer::Semantic, ..research_kind::<Self>("Constraint") };
}

impl Assumption {
    pub(crate) const TYPE: Kind =
        Kind { layer: Layer::Semantic, ..research_kind::<Self>("Assumption") };
}

impl Observation {
    pub(crate) const TYPE: Kind =
        Kind { is_observation: true, ..research_kind::<Self>("Observation") };
}

impl Test {
    pub(crate) const TYPE: Kind = Kind {
        decided_at: |record| When::read(record.body::<Self>()?.decided_at.as_ref()?),
        ..research_kind::<Self>("Test")
    };
}

impl Method {
    pub(crate) const TYPE: Kind = Kind {
        layer: Layer::Procedural,
        fresh_days: Some(|settings| settings.method_days),
        ..research_kind::<Self>("Method")
    };
}

/// The types of the research record, from its purpose to its results.
pub const KINDS: [&str; 8] = [
    Goal::KIND,
    Constraint::KIND,
    Assumption::KIND,
    Observation::KIND,
    Question::KIND,
    Test::KIND,
    Finding::KIND,
    Method::KIND,
];

/// A backtest or other trial.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Test {
    pub text: String,
    /// When its simulated decision was taken: an RFC 3339 instant, or a date.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decided_at: Option<String>,
}

impl Content for Test {
    fn headline(&self) -> String {
        self.text.clone()
    }
}

impl Body for Test {
    const KIND: &'static str = "test";

    fn sound(&self) -> Result<(), Refusal> {
        ensure(
            self.decided_at.as_deref().is_none_or(|text| When::read(text).is_some()),
            "A decision time is a date, or a date and time such as 2026-03-12 14:00.",
        )
    }

    fn complete(&self, _: NaiveDate) -> Result<(), Refusal> {
        filled(&self.text, "some text")
    }
}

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
            self.all::<Question>()
                .held
                .into_iter()
                .filter(|question| {
                    let state = self.condition(question.entry()).state;
                    state.is_sound() || state == State::Disputed
                })
                .collect()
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
        let is_research = |record: &Record| KINDS.contains(&record.kind());
        let is_goal = subject.shown().record.is::<Goal>();
        let runs: HashSet<_> = subject
            .entries()
            .iter()
            .filter(|_| is_goal)
            .filter_map(|entry| entry.record.run())
            .collect();
        let unlinked = |history: &History| {
            history.first().record.parent().is_none()
                && history.first().record.run().is_some_and(|run| runs.contains(&run))
        };
        let mut next: Vec<_> = if runs.is_empty() {
            Vec::new()
        } else {
            self.research().into_iter().filter(unlinked).collect()
        };
        next.extend(
            self.parts::<crate::theses::hypothesis::Hypothesis>(subject)
                .listed()
                .iter()
                .map(|case| (*case.history).clone()),
        );
        next.push(subject.clone());
        let (mut found, mut met) = (Vec::new(), HashSet::new());
        while let Some(history) = next.pop() {
            let is_another_goal =
                history.shown().record.is::<Goal>() && history.id() != subject.id();
            if !met.insert(history.id()) || !history.is_listed() || (is_another_goal && is_goal) {
                continue;
            }
            let named = history.shown().record.links().filter_map(|(_, to)| self.journal.get(to));
            let naming: Vec<_> =
                history.digests().into_iter().flat_map(|name| self.journal.linking(name)).collect();
            next.extend(
                self.histories_of(named.chain(naming).filter(|record| is_research(record))),
            );
            found.extend(
                (is_research(&history.shown().record) && history.id() != subject.id())
                    .then_some(history),
            );
        }
        found.sort_by_key(|history| history.first().order());
        found
    }

    /// The latest first. A correction belongs to the run that made it, and the earlier run keeps its own.
    pub fn runs(&self, research: &[History]) -> Vec<Run> {
        let reworded = |history: &History| -> Vec<Entry> {
            let mut line = history.line();
            line.dedup_by(|later, earlier| {
                crate::format::diff::between(&earlier.record, &later.record).is_empty()
            });
            line.into_iter().cloned().collect()
        };
        let mut entries: Vec<_> = research.iter().flat_map(reworded).collect();
        let rank = |entry: &Entry| KINDS.iter().position(|kind| *kind == entry.record.kind());
        entries.sort_by_key(|entry| (entry.record.recorded_at(), rank(entry), entry.digest()));
        let mut runs: Vec<Run> = Vec::new();
        for entry in entries {
            let name = entry.record.run();
            match runs.iter_mut().rfind(|run| run.name == name) {
                Some(run) => run.entries.push(entry),
                None => runs.push(Run { name, entries: vec![entry] }),
            }
        }
        runs.reverse();
        runs
    }
}

impl Act<'_> {
    pub fn ask(&mut self, text: String, thesis: Option<Digest>) -> Result<Digest, Refusal> {
        thesis.map_or(Ok(()), |thesis| self.open_to_parts(thesis))?;
        self.add(Draft::new(&Question { text })?.link(Rel::PartOf, thesis))
    }

    pub fn answer(&mut self, question: Digest, text: String) -> Result<Digest, Refusal> {
        self.open_to_parts(question)?;
        self.add(Draft::new(&Finding { text })?.part_of(question))
    }

    /// If the test just written looks ahead, records that it failed, and the leak as a finding.
    pub(crate) fn expose_leak(&mut self, test: Digest) -> Result<(), Refusal> {
        let Some(record) =
            self.new_records().iter().find(|record| record.digest() == test).cloned()
        else {
            return Ok(());
        };
        let Some(leak) = self.view().look_ahead(&record).into_iter().find(|found| found.is_certain)
        else {
            return Ok(());
        };
        self.add(
            Draft::new(&StateChange {
                state: State::Failed,
                reason: leak.to_string(),
                settled_by: None,
            })?
            .part_of(test),
        )?;
        let finding =
            Finding { text: format!("The test “{}” is void. {leak}", record.headline()) };
        let whole = record.parent().filter(|whole| {
            self.view().journal.get(*whole).is_some_and(|whole| !whole.is::<Question>())
        });
        self.add(
            Draft::new(&finding)?
                .link(Rel::PartOf, whole)
                .link(Rel::DerivedFrom, [leak.source])
                .link(Rel::Contradicts, [test]),
        )
        .map(drop)
    }
}
