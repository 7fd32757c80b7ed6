//! A score: a symbol marked from 0 to 10 on the dimensions of a rubric.

use std::{collections::BTreeMap, sync::Arc};

use chrono::NaiveDate;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

pub use crate::calls::composite::{Composite, Part};
use crate::{
    calls::{composite::is_valid_score, rubric::Rubric},
    format::{Body, Content, Draft, Record, Rel},
    kernel::{
        Act, History, Kind, Page, Thing, View, Voice,
        kind::{SearchRank, Sharing},
        recall::Keyed,
    },
    theses::{health::Level, horizon::Stage, thesis::Thesis},
    value::{
        Digest, Instant, Moment, Refusal, Symbol,
        figure::{Caveat, Figure},
        refusal::{ensure, filled},
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Score {
    pub symbol: Symbol,
    /// From 0 to 10, by the key of the rubric's dimension.
    pub scores: BTreeMap<String, Decimal>,
    pub rationale: String,
    pub scored_on: NaiveDate,
}

impl Score {
    pub(crate) const TYPE: Kind = Kind {
        is_commentary: true,
        is_opinion: true,
        sharing: Sharing::Detail,
        search: Some(SearchRank::Other),
        ..Kind::of::<Self>("Score")
    };
}

impl Content for Score {
    fn headline(&self) -> String {
        format!("{}: {}", self.symbol, self.rationale)
    }

    fn symbols(&self) -> Vec<Symbol> {
        vec![self.symbol.clone()]
    }

    fn claimed_date(&self) -> Option<NaiveDate> {
        Some(self.scored_on)
    }
}

impl Body for Score {
    const KIND: &'static str = "score";

    fn sound(&self) -> Result<(), Refusal> {
        ensure(self.scores.values().all(is_valid_score), "A score is between 0 and 10.")
    }

    fn complete(&self, _: NaiveDate) -> Result<(), Refusal> {
        ensure(!self.scores.is_empty(), "Score at least one dimension.")?;
        filled(&self.rationale, "a rationale: say why you gave these scores")
    }
}

/// A score with what it comes to.
#[derive(Clone, Debug, PartialEq)]
pub struct Scored {
    pub score: Thing<Score>,
    pub thesis: Option<Thing<Thesis>>,
    /// Absent when the rubric that it names is not in the journal.
    pub rubric: Option<Arc<Rubric>>,
    pub rubric_version: Option<usize>,
    pub composite: Option<Composite>,
}

impl Scored {
    pub fn change_since(&self, earlier: &Self) -> Figure<Decimal> {
        let (Some(now), Some(then)) = (&self.composite, &earlier.composite) else {
            return Figure::Unavailable(vec![Caveat::NoComposite]);
        };
        let mut caveats = Vec::new();
        if self.rubric != earlier.rubric {
            caveats.push(Caveat::RubricsDiffer);
        }
        if now.unscored != then.unscored {
            caveats.push(Caveat::DimensionsDiffer);
        }
        Figure::new(now.shown - then.shown, caveats)
    }
}

/// Which of a symbol's scores stands for it: the greatest, comparing the fields in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Precedence {
    is_users: bool,
    date: Option<NaiveDate>,
    arrival: (Instant, Instant, Digest),
}

#[derive(Default)]
struct Cache {
    scores: Keyed<Symbol, Option<Thing<Score>>>,
    strained: Keyed<Digest, bool>,
    strained_then: Keyed<(Digest, Instant), bool>,
}

impl View<'_> {
    /// Whether the thesis is failing and also late or overdue, which tightens the thresholds.
    pub fn is_strained(&self, thesis: &Thing<Thesis>) -> bool {
        self.cache::<Cache>().strained.get_or_init(thesis.digest(), || {
            matches!(thesis.time_pressure(self.today()).stage, Stage::Late | Stage::Overdue)
                && self.health(thesis).level == Level::Failing
        })
    }

    fn was_strained(&self, thesis: &Thing<Thesis>, at: Instant) -> bool {
        if at == self.moment.instant() {
            return self.is_strained(thesis);
        }
        self.cache::<Cache>().strained_then.get_or_init((thesis.id(), at), || {
            let then = match self.trust.root() {
                Some(root) => View::new(self.journal, root, Moment::AsOf(at)),
                None => View::credulous(self.journal, Moment::AsOf(at)),
            };
            match then.thing::<Thesis>(thesis.id()) {
                Some(earlier) => then.is_strained(&earlier),
                // What the owner has not accepted is in no past view.
                None => self.is_strained(thesis),
            }
        })
    }

    /// What a score came to when it was given: by that version of the rubric, and under its thesis
    /// as it then stood.
    pub fn scored(&self, score: Thing<Score>) -> Scored {
        let given = score.history.first().seen;
        self.scored_under(score, |thesis| self.was_strained(thesis, given))
    }

    /// What a score that still stands suggests today, under its thesis as it now is.
    pub(crate) fn scored_today(&self, score: Thing<Score>) -> Scored {
        self.scored_under(score, |thesis| self.is_strained(thesis))
    }

    pub(super) fn scored_under(
        &self,
        score: Thing<Score>,
        is_strained: impl FnOnce(&Thing<Thesis>) -> bool,
    ) -> Scored {
        let record = &score.entry().record;
        let thesis = record.parent().and_then(|parent| self.thing::<Thesis>(parent));
        let revision = record.linked(Rel::ScoredBy).next();
        let rubric = match revision {
            Some(revision) => self.entry(revision).and_then(|entry| entry.record.body::<Rubric>()),
            None => Some(Arc::default()),
        };
        let strained = thesis.as_ref().is_some_and(is_strained);
        Scored {
            composite: rubric.as_ref().and_then(|rubric| rubric.composite(&score.scores, strained)),
            rubric_version: revision.and_then(|revision| self.rubric_version(revision)),
            rubric,
            thesis,
            score,
        }
    }

    /// Oldest first, with their bodies unread.
    pub(crate) fn score_histories(&self, symbol: &Symbol) -> Vec<History> {
        let mut scores = self.about(Score::KIND, symbol);
        scores.sort_by_key(|score| score.shown().record.summary().date());
        scores
    }

    /// Newest first.
    pub fn latest_scores_of(&self, symbol: &Symbol, limit: usize) -> Page<Scored> {
        let all = self.score_histories(symbol);
        Page {
            total: all.len(),
            items: all
                .into_iter()
                .rev()
                .take(limit)
                .filter_map(Thing::of)
                .map(|score| self.scored(score))
                .collect(),
        }
    }

    /// The user's latest score, or else an agent's.
    pub(crate) fn newest_score(&self, symbol: &Symbol) -> Option<Thing<Score>> {
        self.cache::<Cache>().scores.get_or_init(symbol.clone(), || self.find_newest_score(symbol))
    }

    fn find_newest_score(&self, symbol: &Symbol) -> Option<Thing<Score>> {
        let tags = self.names().tags(symbol);
        let mut best: Option<(Precedence, History)> = None;
        for record in self.journal.mentioning(&tags).rev().filter(|record| record.is::<Score>()) {
            let date = record.summary().date();
            // Nothing older can beat a score of the user's, so its history need not be worked out.
            if best.as_ref().is_some_and(|(best, _)| best.is_users && best.date > date) {
                continue;
            }
            let Some(history) = self.history(record.digest()) else { continue };
            let is_current = history.current().is_some_and(|entry| entry.record == *record);
            if history.is_shared() || !is_current {
                continue;
            }
            let precedence = Precedence {
                is_users: history.shown().voice == Voice::User,
                date,
                arrival: history.first().order(),
            };
            if best.as_ref().is_none_or(|(best, _)| *best < precedence) {
                best = Some((precedence, history));
            }
        }
        let (_, history) = best?;
        Thing::of(history)
    }

    /// For each symbol that is scored under a thesis, the user's latest score, or else an agent's,
    /// with what it suggests today.
    pub fn latest_scores(&self, thesis: &Thing<Thesis>) -> BTreeMap<Symbol, Scored> {
        let mut scores = self.histories_linking(Rel::PartOf, &thesis.history, Record::is::<Score>);
        scores.retain(|score| score.current().is_some());
        scores.sort_by_key(|score| {
            (score.shown().voice == Voice::User, score.shown().record.summary().date())
        });
        // Of the scores of one symbol, the map keeps the last.
        let newest: BTreeMap<_, _> = scores
            .into_iter()
            .map(|score| (score.shown().record.summary().symbols.clone(), score))
            .collect();
        newest
            .into_values()
            .filter_map(Thing::<Score>::of)
            .map(|score| (score.symbol.clone(), self.scored_today(score)))
            .collect()
    }
}

impl Act<'_> {
    /// Scores a symbol by the rubric in force, perhaps under a thesis and citing evidence.
    pub fn score(
        &mut self,
        score: &Score,
        thesis: Option<Digest>,
        cites: &[Digest],
    ) -> Result<Digest, Refusal> {
        if let Some(thesis) = thesis {
            self.open_to_parts(thesis)?;
        }
        let draft = Draft::new(score)?;
        let (version, rubric) = self.rubric_in_force()?;
        ensure_known_dimensions(score, &rubric)?;
        let draft = draft.link(Rel::PartOf, thesis).link(Rel::ScoredBy, version);
        self.add(self.citing(draft, cites)?)
    }
}

fn ensure_known_dimensions(score: &Score, rubric: &Rubric) -> Result<(), Refusal> {
    let known: Vec<_> = rubric.dimensions.iter().map(|dimension| dimension.key.as_str()).collect();
    match score.scores.keys().find(|key| !known.contains(&key.as_str())) {
        Some(key) => Err(Refusal::invalid(format!(
            "The rubric has no dimension \"{key}\". It has {}.",
            known.join(", ")
        ))),
        None => Ok(()),
    }
}
