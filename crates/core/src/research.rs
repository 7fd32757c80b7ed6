//! The research record: what is being asked, assumed, tried and found, apart from any one thesis.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{
    Act, Body, Content, Digest, Draft, Refusal, Rel, Symbol, Thing, View, markup, refusal::filled,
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
}

impl View<'_> {
    pub fn answers(&self, question: &crate::History) -> Vec<Thing<Finding>> {
        self.parts(question).held
    }

    /// Oldest first. They are carried from one review to the next.
    pub fn open_questions(&self) -> Vec<Thing<Question>> {
        self.all::<Question>()
            .held
            .into_iter()
            .filter(|question| self.answers(&question.history).is_empty())
            .collect()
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
}
