//! Scores, and the composite that a rubric makes of them.
//!
//! A dimension that was not scored is left out of both sides of the fraction. It is not a zero.

use std::{collections::BTreeMap, sync::Arc};

use chrono::NaiveDate;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::{
    calls::rubric::{Action, Rubric},
    format::{Body, Content, Draft, Rel},
    kernel::{
        Act, History, Kind, Page, Thing, View, Voice,
        kind::{SearchRank, Sharing},
        recall::Keyed,
    },
    theses::{health::Level, horizon::Stage, thesis::Thesis},
    value::{
        Digest, Refusal, Symbol,
        figure::{Caveat, Figure, round_keeping},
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
        let in_range = |score| (Decimal::ZERO..=Decimal::TEN).contains(score);
        ensure(self.scores.values().all(in_range), "A score is between 0 and 10.")
    }

    fn complete(&self, _: NaiveDate) -> Result<(), Refusal> {
        ensure(!self.scores.is_empty(), "Score at least one dimension.")?;
        filled(&self.rationale, "a rationale: say why you gave these scores")
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Composite {
    pub exact: Decimal,
    /// Rounded, but never across a threshold.
    pub shown: Decimal,
    pub action: Action,
    /// What the stricter thresholds give, where they apply.
    pub adjusted: Option<Action>,
    pub parts: Vec<Part>,
    /// The names of the dimensions that were not scored.
    pub unscored: Vec<String>,
    pub scored_weight: Decimal,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub name: String,
    pub weight: Decimal,
    pub score: Decimal,
    pub contribution: Decimal,
}

impl Composite {
    pub fn final_action(&self) -> Action {
        self.adjusted.unwrap_or(self.action)
    }
}

impl Rubric {
    /// With nothing scored there is no composite.
    pub fn composite(
        &self,
        scores: &BTreeMap<String, Decimal>,
        strained: bool,
    ) -> Option<Composite> {
        let valid = |score: &&Decimal| (Decimal::ZERO..=Decimal::TEN).contains(score);
        let score_of = |key| scores.get(key).filter(valid).copied();
        let scored: Vec<_> =
            self.dimensions.iter().filter_map(|d| Some((d, score_of(&d.key)?))).collect();
        let scored_weight: Decimal = scored.iter().map(|(dimension, _)| dimension.weight).sum();
        let most = Decimal::TEN * scored_weight;
        let exact =
            scored.iter().map(|(d, score)| d.weight * score).sum::<Decimal>().checked_div(most)?;
        let actions =
            |value| (self.thresholds.action(value), strained.then(|| self.strained.action(value)));
        let (action, adjusted) = actions(exact);
        let parts = scored.iter().map(|&(dimension, score)| Part {
            name: dimension.name.clone(),
            weight: dimension.weight,
            score,
            contribution: dimension.weight * score / most,
        });
        let unscored = self.dimensions.iter().filter(|d| score_of(&d.key).is_none());
        Some(Composite {
            exact,
            shown: round_keeping(exact, 2, actions),
            action,
            adjusted,
            parts: parts.collect(),
            unscored: unscored.map(|dimension| dimension.name.clone()).collect(),
            scored_weight,
        })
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
        let caveats = [
            (self.rubric != earlier.rubric).then_some(Caveat::RubricsDiffer),
            (now.unscored != then.unscored).then_some(Caveat::DimensionsDiffer),
        ];
        Figure::new(now.shown - then.shown, caveats.into_iter().flatten().collect())
    }
}

#[derive(Default)]
struct Cache {
    scores: Keyed<Symbol, Option<Thing<Score>>>,
    strained: Keyed<Digest, bool>,
}

impl View<'_> {
    /// Whether the thesis is failing and also late or overdue, which tightens the thresholds.
    pub fn is_strained(&self, thesis: &Thing<Thesis>) -> bool {
        self.cache::<Cache>().strained.get_or_init(thesis.digest(), || {
            matches!(thesis.time_pressure(self.today()).stage, Stage::Late | Stage::Overdue)
                && self.health(thesis).level == Level::Failing
        })
    }

    pub fn scored(&self, score: Thing<Score>) -> Scored {
        let record = &score.entry().record;
        let thesis = record.parent().and_then(|parent| self.thing::<Thesis>(parent));
        let revision = record.linked(Rel::ScoredBy).next();
        let rubric = match revision {
            Some(revision) => self.entry(revision).and_then(|entry| entry.record.body::<Rubric>()),
            None => Some(Arc::default()),
        };
        let strained = thesis.as_ref().is_some_and(|thesis| self.is_strained(thesis));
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
        let find = || {
            let tags = self.names().tags(symbol);
            let mut best: Option<(_, History)> = None;
            for record in self.journal.mentioning(&tags).rev().filter(|record| record.is::<Score>())
            {
                let date = record.summary().date();
                if best.as_ref().is_some_and(|((is_users, on, _), _)| *is_users && *on > date) {
                    continue;
                }
                let Some(history) = self.history(record.digest()).filter(|history| {
                    !history.is_shared()
                        && history.current().is_some_and(|entry| entry.record == *record)
                }) else {
                    continue;
                };
                let rank = (history.shown().voice == Voice::User, date, history.first().order());
                if best.as_ref().is_none_or(|(known, _)| *known < rank) {
                    best = Some((rank, history));
                }
            }
            Thing::of(best?.1)
        };
        self.cache::<Cache>().scores.get_or_init(symbol.clone(), find)
    }

    /// For each symbol that is scored under a thesis, the user's latest score, or else an agent's.
    pub fn latest_scores(&self, thesis: &Thing<Thesis>) -> BTreeMap<Symbol, Scored> {
        let mut scores = self.histories_linking(
            Rel::PartOf,
            &thesis.history,
            crate::format::Record::is::<Score>,
        );
        scores.retain(|score| score.current().is_some());
        scores.sort_by_key(|score| {
            (score.shown().voice == Voice::User, score.shown().record.summary().date())
        });
        let newest: BTreeMap<_, _> = scores
            .into_iter()
            .map(|score| (score.shown().record.summary().symbols.clone(), score))
            .collect();
        let latest = newest
            .into_values()
            .filter_map(Thing::<Score>::of)
            .map(|score| (score.symbol.clone(), score));
        latest.map(|(symbol, score)| (symbol, self.scored(score))).collect()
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
        thesis.map_or(Ok(()), |thesis| self.open_to_parts(thesis))?;
        let draft = Draft::new(score)?;
        let (version, rubric) = self.rubric_in_force()?;
        if let Some(key) =
            score.scores.keys().find(|key| !rubric.dimensions.iter().any(|d| d.key == **key))
        {
            let known: Vec<_> =
                rubric.dimensions.iter().map(|dimension| dimension.key.as_str()).collect();
            return Err(Refusal::invalid(format!(
                "The rubric has no dimension \"{key}\". It has {}.",
                known.join(", ")
            )));
        }
        let draft = draft.link(Rel::PartOf, thesis).link(Rel::ScoredBy, version);
        self.add(self.citing(draft, cites)?)
    }
}

#[cfg(test)]
mod tests {
    use rust_decimal::dec;

    use super::*;

    fn composite(scores: &[Decimal], strained: bool) -> Option<Composite> {
        let rubric = Rubric::default();
        let keys = rubric.dimensions.iter().map(|dimension| dimension.key.clone());
        rubric.composite(&keys.zip(scores.iter().copied()).collect(), strained)
    }

    #[test]
    fn eight_seven_five_and_no_social_is_a_hold() {
        let composite = composite(&[dec!(8), dec!(7), dec!(5)], false).unwrap();
        assert_eq!((composite.shown.to_string(), composite.action), ("0.67".into(), Action::Hold));
        assert_eq!(composite.unscored, ["Social"]);
        let contributions: Vec<_> =
            composite.parts.iter().map(|p| p.contribution.round_dp(3)).collect();
        assert_eq!(contributions, [dec!(0.329), dec!(0.165), dec!(0.176)]);
    }

    #[test]
    fn three_sevens_are_exactly_buy_more() {
        let composite = composite(&[dec!(7); 3], false).unwrap();
        assert_eq!((composite.exact, composite.action), (dec!(0.7), Action::BuyMore));
        assert_eq!(composite.shown.to_string(), "0.70");
    }

    #[test]
    fn a_composite_just_under_a_threshold_is_not_shown_as_reaching_it() {
        let composite = composite(&[dec!(8), dec!(7), dec!(6), dec!(6.5)], false).unwrap();
        assert_eq!((composite.shown, composite.action), (dec!(0.698), Action::Hold));
    }

    #[test]
    fn nothing_scored_gives_no_composite() {
        assert_eq!(composite(&[], false), None);
    }

    #[test]
    fn a_strained_thesis_withholds_buy_more_and_raises_the_other_bars() {
        let adjusted =
            |score| composite(&[score], true).map(|c| (c.action, c.final_action())).unwrap();
        assert_eq!(adjusted(dec!(10)), (Action::BuyMore, Action::Hold));
        assert_eq!(adjusted(dec!(5.5)), (Action::Hold, Action::Hold));
        assert_eq!(adjusted(dec!(5)), (Action::Hold, Action::Trim));
        assert_eq!(adjusted(dec!(3)), (Action::Trim, Action::Exit));
    }
}
