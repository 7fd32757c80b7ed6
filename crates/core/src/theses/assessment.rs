//! An assessment: someone's overall judgement of a thesis. It is never computed.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{
    format::{Body, Content, Draft},
    kernel::{
        Act, Kind, Thing, View, Voice,
        kind::{SearchRank, Sharing},
        provenance::Layer,
        recall::Keyed,
    },
    theses::thesis::Thesis,
    value::{
        Digest, Refusal,
        refusal::{ensure, filled},
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Assessment {
    /// `supported`, `challenged`, `invalidated` or `inconclusive`, unless a method is named.
    pub label: String,
    pub reasons: String,
    /// The method whose vocabulary the label is from. Such a label is never translated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Supported,
    Challenged,
    Invalidated,
    Inconclusive,
}

impl Verdict {
    pub const ALL: [Self; 4] =
        [Self::Supported, Self::Challenged, Self::Invalidated, Self::Inconclusive];

    pub fn label(self) -> &'static str {
        match self {
            Self::Supported => "Supported",
            Self::Challenged => "Challenged",
            Self::Invalidated => "Invalidated",
            Self::Inconclusive => "Inconclusive",
        }
    }
}

impl Assessment {
    pub fn new(verdict: Verdict, reasons: String) -> Self {
        Self { label: verdict.label().to_lowercase(), reasons, method: None }
    }

    /// The verdict, where the label is one of Priors' own.
    pub fn verdict(&self) -> Option<Verdict> {
        if self.method.is_some() {
            return None;
        }
        Verdict::ALL.into_iter().find(|verdict| verdict.label().to_lowercase() == self.label)
    }

    /// The label as it is shown.
    pub fn wording(&self) -> String {
        match (self.verdict(), &self.method) {
            (Some(verdict), _) => verdict.label().into(),
            (None, Some(method)) => format!("“{}” by {method}", self.label),
            (None, None) => format!("“{}”", self.label),
        }
    }
}

impl Assessment {
    pub(crate) const TYPE: Kind = Kind {
        is_commentary: true,
        is_opinion: true,
        sharing: Sharing::Argument,
        search: Some(SearchRank::Verdict),
        layer: Layer::Semantic,
        ..Kind::of::<Self>("Assessment")
    };
}

impl Content for Assessment {
    fn headline(&self) -> String {
        format!("{}: {}", self.wording(), self.reasons)
    }
}

impl Body for Assessment {
    const KIND: &'static str = "assessment";

    fn complete(&self, _: NaiveDate) -> Result<(), Refusal> {
        ensure(self.verdict().is_some() || self.method.is_some(), "That label needs its method.")?;
        filled(&self.reasons, "your reasons")
    }
}

#[derive(Default)]
struct Cache {
    assessments: Keyed<Digest, Option<Thing<Assessment>>>,
}

impl View<'_> {
    /// Newest first.
    pub fn assessments(&self, thesis: &Thing<Thesis>) -> Vec<Thing<Assessment>> {
        self.parts(&thesis.history).held.into_iter().rev().collect()
    }

    /// The user's latest, or failing that anyone's.
    pub fn assessment(&self, thesis: &Thing<Thesis>) -> Option<Thing<Assessment>> {
        let latest = || {
            let all = self.assessments(thesis);
            let by_user = all.iter().find(|assessment| assessment.entry().voice == Voice::User);
            by_user.or(all.first()).cloned()
        };
        self.cache::<Cache>().assessments.get_or_init(thesis.digest(), latest)
    }
}

impl Act<'_> {
    /// Adds an assessment to a thesis.
    pub fn assess(&mut self, thesis: Digest, assessment: &Assessment) -> Result<Digest, Refusal> {
        self.open_to_parts(thesis)?;
        self.add(Draft::new(assessment)?.part_of(thesis))
    }
}
