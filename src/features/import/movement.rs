//! Rows of a list of transactions: those that are flows, and those that only the user can judge.

use leptos::prelude::*;
use priors_core::{Money, flow::Doubt};
use priors_import::activity::Movement;
use serde::{Deserialize, Serialize};

use crate::ui::{
    form::{Field, Number, field, fields, pair},
    format,
    layout::{Tone, notice, padded, table},
    quiet_button,
};

/// What the user says that a doubtful row is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Flow,
    Inside,
}

const ANSWERS: [(Answer, &str); 2] =
    [(Answer::Flow, "It entered or left the account"), (Answer::Inside, "It stayed inside")];

fields! {
    pub struct DoubtFields {
        pub answer: Option<Answer>,
        pub worth: Number,
    }
}

impl DoubtFields {
    pub fn of(doubt: &Doubt) -> Self {
        let answer =
            doubt.is_flow.map(|is_flow| if is_flow { Answer::Flow } else { Answer::Inside });
        Self { answer, worth: Number::maybe(doubt.amount) }
    }

    pub fn read(&self, movement: &Movement) -> Doubt {
        let mut doubt = doubt(movement);
        doubt.is_flow = self.answer.map(|answer| answer == Answer::Flow);
        doubt
    }
}

pub fn doubt(movement: &Movement) -> Doubt {
    Doubt::new(movement.date, movement.amount, &movement.text)
}

fn worth(movement: &Movement) -> String {
    match (movement.amount, movement.currency) {
        (Some(amount), Some(currency)) => format::signed_money(Money { amount, currency }),
        (Some(amount), None) => format::signed_number(amount),
        (None, _) => "no amount".into(),
    }
}

pub fn flows_table(flows: &[Movement]) -> AnyView {
    let cells = |flow: &Movement| {
        vec![
            flow.text.clone().into_any(),
            format::date(flow.date).into_any(),
            worth(flow).into_any(),
        ]
    };
    table("Flows", &["Flow", "Date", "Amount"], flows.iter().map(cells))
}

/// Asks about each of `doubtful`, whose answers are the rows of `doubts`.
pub fn questions(doubts: Field<Vec<DoubtFields>>, doubtful: &[Movement]) -> Option<AnyView> {
    let count = doubtful.len();
    if count == 0 {
        return None;
    }
    let why = notice(
        Tone::Caution,
        "Only you can tell whether these are flows. Money or shares that moved and are not counted \
         would look like a gain or a loss.",
        (),
    );
    let questions = doubtful
        .iter()
        .enumerate()
        .map(|(at, movement)| question(doubts.row(at), movement))
        .collect_view();
    let answer_all = move || {
        for at in 0..count {
            let row = doubts.row(at);
            field!(row.answer).set(Some(Answer::Inside));
        }
    };
    let shortcut = (count > 1).then(|| padded(quiet_button("They all stayed inside", answer_all)));
    Some((why, questions, shortcut).into_any())
}

fn question(row: Field<DoubtFields>, movement: &Movement) -> AnyView {
    let legend = format!("{}, {}: {}", format::date(movement.date), worth(movement), movement.text);
    let radios = field!(row.answer).radios(&legend, ANSWERS);
    let answer = field!(row.answer).watch();
    let lacks_amount = movement.amount.is_none();
    let amount = move || {
        (lacks_amount && answer.get() == Some(Answer::Flow)).then(|| {
            pair(field!(row.worth).number("What it was worth").hint("Negative if it left.").view())
        })
    };
    (radios, amount).into_any()
}
