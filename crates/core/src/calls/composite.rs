//! The composite that a rubric makes of a set of scores.
//!
//! A dimension that was not scored is left out of both sides of the fraction. It is not a zero.

use std::collections::BTreeMap;

use rust_decimal::Decimal;

use crate::{
    calls::rubric::{Action, Rubric},
    value::figure::round_keeping,
};

/// The weighted mean of some scores, from 0 to 1, and the action that it suggests.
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

pub(super) fn is_valid_score(score: &Decimal) -> bool {
    (Decimal::ZERO..=Decimal::TEN).contains(score)
}

impl Rubric {
    /// With nothing scored there is no composite.
    pub fn composite(
        &self,
        scores: &BTreeMap<String, Decimal>,
        strained: bool,
    ) -> Option<Composite> {
        let mut scored = Vec::new();
        let mut unscored = Vec::new();
        for dimension in &self.dimensions {
            match scores.get(&dimension.key) {
                Some(score) if is_valid_score(score) => scored.push((dimension, *score)),
                _ => unscored.push(dimension.name.clone()),
            }
        }
        let mut scored_weight = Decimal::ZERO;
        let mut points = Decimal::ZERO;
        for (dimension, score) in &scored {
            scored_weight = scored_weight.checked_add(dimension.weight)?;
            points = points.checked_add(dimension.weight.checked_mul(*score)?)?;
        }
        let most_points = scored_weight.checked_mul(Decimal::TEN)?;
        let exact = points.checked_div(most_points)?;

        let actions =
            |value| (self.thresholds.action(value), strained.then(|| self.strained.action(value)));
        let (action, adjusted) = actions(exact);
        let parts = scored.iter().map(|&(dimension, score)| Part {
            name: dimension.name.clone(),
            weight: dimension.weight,
            score,
            contribution: dimension.weight * score / most_points,
        });
        Some(Composite {
            exact,
            shown: round_keeping(exact, 2, actions),
            action,
            adjusted,
            parts: parts.collect(),
            unscored,
            scored_weight,
        })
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
