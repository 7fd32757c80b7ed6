//! The research record: what is being asked, assumed, tried and found, apart from any one thesis.

mod listing;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

pub use self::listing::Run;
use crate::{
    format::{Body, Content, Draft, Rel},
    inquiry::state::{State, StateChange},
    kernel::{
        Act, Kind,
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

impl Act<'_> {
    /// Records a question, perhaps under a thesis.
    pub fn ask(&mut self, text: String, thesis: Option<Digest>) -> Result<Digest, Refusal> {
        if let Some(thesis) = thesis {
            self.open_to_parts(thesis)?;
        }
        self.add(Draft::new(&Question { text })?.link(Rel::PartOf, thesis))
    }

    /// Records a finding as part of a question.
    pub fn answer(&mut self, question: Digest, text: String) -> Result<Digest, Refusal> {
        self.open_to_parts(question)?;
        self.add(Draft::new(&Finding { text })?.part_of(question))
    }

    /// If the test just written looks ahead, and did not before, records that it failed, and the
    /// leak as a finding.
    pub(crate) fn expose_leak(&mut self, test: Digest) -> Result<(), Refusal> {
        let Some(record) =
            self.new_records().iter().find(|record| record.digest() == test).cloned()
        else {
            return Ok(());
        };
        let Some(leak) = self.view().certain_look_ahead(&record) else { return Ok(()) };
        let mut earlier = record.supersedes().iter().filter_map(|it| self.view().journal.get(*it));
        if earlier.any(|earlier| self.view().certain_look_ahead(earlier).is_some()) {
            return Ok(());
        }
        let failed =
            StateChange { state: State::Failed, reason: leak.to_string(), settled_by: None };
        self.add(Draft::new(&failed)?.part_of(test))?;

        let finding =
            Finding { text: format!("The test “{}” is void. {leak}", record.headline()) };
        // A finding that is part of a question would answer it.
        let parent = record.parent().filter(|parent| {
            self.view().journal.get(*parent).is_some_and(|parent| !parent.is::<Question>())
        });
        let draft = Draft::new(&finding)?
            .link(Rel::PartOf, parent)
            .link(Rel::DerivedFrom, [leak.source])
            .link(Rel::Contradicts, [test]);
        self.add(draft)?;
        Ok(())
    }
}
