//! A rubric: what a symbol is scored on, and what each total suggests.
//!
//! Each revision is a version. A score links to the version that it was given under, for ever.

use std::collections::HashSet;

use chrono::NaiveDate;
use rust_decimal::{Decimal, dec};
use serde::{Deserialize, Serialize};

use crate::{
    format::{Body, Content, Draft},
    kernel::{Act, Kind, Thing, View, Voice, provenance::Layer, recall::Keyed},
    value::{
        Digest, Refusal,
        refusal::{ensure, filled},
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Rubric {
    pub name: String,
    pub dimensions: Vec<Dimension>,
    pub thresholds: Thresholds,
    /// For a thesis that is failing and also late or overdue.
    pub strained: Thresholds,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Dimension {
    pub key: String,
    pub name: String,
    pub weight: Decimal,
    /// In rising order.
    pub anchors: Vec<Anchor>,
}

/// What a band of scores means.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Anchor {
    pub from: u8,
    pub to: u8,
    pub meaning: String,
}

/// The least composite that earns each action.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Thresholds {
    /// Absent where the action is withheld.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub buy_more: Option<Decimal>,
    pub hold: Decimal,
    pub trim: Decimal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Action {
    BuyMore,
    Hold,
    Trim,
    Exit,
}

impl Action {
    pub fn label(self) -> &'static str {
        match self {
            Self::BuyMore => "Buy more",
            Self::Hold => "Hold",
            Self::Trim => "Trim",
            Self::Exit => "Exit",
        }
    }
}

impl Thresholds {
    pub fn action(&self, composite: Decimal) -> Action {
        if self.buy_more.is_some_and(|least| composite >= least) {
            Action::BuyMore
        } else if composite >= self.hold {
            Action::Hold
        } else if composite >= self.trim {
            Action::Trim
        } else {
            Action::Exit
        }
    }

    fn are_in_order(&self) -> bool {
        [Decimal::ZERO, self.trim, self.hold, self.buy_more.unwrap_or(self.hold), Decimal::ONE]
            .is_sorted()
    }
}

impl Dimension {
    /// Unnamed, with the usual bands and nothing said of them.
    pub fn blank() -> Self {
        dimension("", "", Decimal::ONE, [""; 5])
    }

    pub fn anchor(&self, score: Decimal) -> Option<&Anchor> {
        self.anchors.iter().rfind(|anchor| Decimal::from(anchor.from) <= score)
    }
}

const BANDS: [(u8, u8); 5] = [(0, 2), (3, 4), (5, 6), (7, 8), (9, 10)];

fn dimension(key: &str, name: &str, weight: Decimal, meanings: [&str; 5]) -> Dimension {
    let anchor = |((from, to), meaning): (_, &str)| Anchor { from, to, meaning: meaning.into() };
    let anchors = BANDS.into_iter().zip(meanings).map(anchor).collect();
    Dimension { key: key.into(), name: name.into(), weight, anchors }
}

fn default_dimensions() -> Vec<Dimension> {
    vec![
        dimension(
            "thesis_alignment",
            "Thesis alignment",
            dec!(0.35),
            [
                "The facts contradict the thesis, or this company no longer stands to gain \
                     from it.",
                "The link is thin, or a key assumption is slipping.",
                "It fits the thesis, but nothing recent shows it in the results.",
                "Recent results show the thesis at work in this company.",
                "It is the clearest beneficiary, and several independent facts confirm it.",
            ],
        ),
        dimension(
            "news_sentiment",
            "News",
            dec!(0.20),
            [
                "Lasting damage: fraud, a lost key customer, withdrawn guidance.",
                "Setbacks outweigh the good news.",
                "Quiet, or good and bad in balance.",
                "Good news that bears on earnings.",
                "A development that lifts earnings for years, confirmed by the company.",
            ],
        ),
        dimension(
            "valuation_signal",
            "Valuation",
            dec!(0.30),
            [
                "The price needs more than the best case to come true.",
                "Dear against its own history and its peers; little room for error.",
                "About fair for the growth that you expect.",
                "Cheap enough that being partly right still pays.",
                "The price assumes the bear case, and the business can outlast it.",
            ],
        ),
        dimension(
            "social",
            "Social",
            dec!(0.15),
            [
                "A mania, or credible people raising alarms that go unanswered.",
                "Crowded, with more cheering than analysis.",
                "Little talk, or evenly divided.",
                "Informed people are warming to it, and give their reasons.",
                "Customers and practitioners praise it before investors have noticed.",
            ],
        ),
    ]
}

impl Default for Rubric {
    fn default() -> Self {
        Self {
            name: "Default".into(),
            dimensions: default_dimensions(),
            thresholds: Thresholds {
                buy_more: Some(dec!(0.70)),
                hold: dec!(0.40),
                trim: dec!(0.20),
            },
            strained: Thresholds { buy_more: None, hold: dec!(0.55), trim: dec!(0.35) },
        }
    }
}

impl Rubric {
    pub(crate) const TYPE: Kind = Kind { layer: Layer::Procedural, ..Kind::of::<Self>("Rubric") };
}

impl Content for Rubric {
    fn headline(&self) -> String {
        format!("{} rubric", self.name)
    }

    fn natural_key(&self) -> Option<String> {
        Some(self.name.clone())
    }
}

impl Body for Rubric {
    const KIND: &'static str = "rubric";

    fn sound(&self) -> Result<(), Refusal> {
        let mut keys = HashSet::new();
        for dimension in &self.dimensions {
            let in_range = (dec!(0.000001)..=dec!(100)).contains(&dimension.weight);
            ensure(in_range, "A weight is above 0 and at most 100.")?;
            ensure(keys.insert(&dimension.key), "Each dimension needs a name of its own.")?;
        }
        let in_order = self.thresholds.are_in_order() && self.strained.are_in_order();
        ensure(in_order, "Thresholds lie between 0 and 1, and fall from Buy more to Hold to Trim.")
    }

    fn complete(&self, _: NaiveDate) -> Result<(), Refusal> {
        ensure(!self.dimensions.is_empty(), "A rubric needs at least one dimension.")?;
        for dimension in &self.dimensions {
            filled(&dimension.name, "a name for each dimension")?;
        }
        Ok(())
    }
}

#[derive(Default)]
struct Cache {
    rubric_versions: Keyed<Digest, Option<usize>>,
}

impl View<'_> {
    /// The user's rubric. Until the first score or edit there is none, and the default applies.
    pub fn rubric(&self) -> Option<Thing<Rubric>> {
        self.all::<Rubric>().listed().into_iter().find(|rubric| rubric.entry().voice == Voice::User)
    }

    /// Counts from 1. Copies that say the same are one version.
    pub fn rubric_version(&self, revision: Digest) -> Option<usize> {
        self.cache::<Cache>().rubric_versions.get_or_init(revision, || {
            let body = self.journal.get(revision)?.body::<Rubric>()?;
            let mut versions = Vec::new();
            for entry in self.history(revision)?.entries() {
                if let Some(version) = entry.record.body::<Rubric>()
                    && !versions.contains(&version)
                {
                    versions.push(version);
                }
            }
            versions.iter().position(|version| *version == body).map(|index| index + 1)
        })
    }
}

impl Act<'_> {
    /// Makes a new version.
    pub fn edit_rubric(&mut self, rubric: &Rubric) -> Result<Digest, Refusal> {
        match self.view().rubric() {
            Some(current) => self.correct(current.digest(), rubric, None),
            None if *rubric == Rubric::default() => Err(Refusal::Unchanged),
            None => self.add(Draft::new(rubric)?),
        }
    }

    /// The version in force, recording the default if there is none, so that a shared score
    /// carries its own meaning with it.
    pub(crate) fn rubric_in_force(&mut self) -> Result<(Option<Digest>, Rubric), Refusal> {
        match self.view().rubric() {
            Some(rubric) if rubric.history.is_disputed() => Err(Refusal::invalid(
                "Two versions of your rubric disagree. Choose one in the inbox first.",
            )),
            Some(rubric) => Ok((Some(rubric.digest()), (*rubric.body).clone())),
            // A score that names no version is under the default, so an agent need not record it.
            None if !self.is_users() => Ok((None, Rubric::default())),
            None => Ok((Some(self.record_default_rubric()?), Rubric::default())),
        }
    }

    /// Adds the default rubric, unless this act has done so already.
    fn record_default_rubric(&mut self) -> Result<Digest, Refusal> {
        let default = Rubric::default();
        for record in self.new_records() {
            if record.body::<Rubric>().is_some_and(|rubric| *rubric == default) {
                return Ok(record.digest());
            }
        }
        self.add(Draft::new(&default)?)
    }
}
