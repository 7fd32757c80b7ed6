//! What goes wrong in the demo: another program's calls, a conflict, a stranger, a wrong file, a
//! revoked key and an erasure.

use priors_core::{
    Signer, Source,
    decision::Rating,
    note::Note,
    reported::{Logged, Reported},
    settings::Settings,
    trust::Role,
};
use rust_decimal::Decimal;

use crate::features::demo::writer::{Writer, Written, day, thesis};

/// A call in another program's log, with its own account of how it went.
struct LoggedCall {
    ago: i64,
    symbol: &'static str,
    rating: Rating,
    text: &'static str,
    alpha_thousandths: i64,
    reflection: &'static str,
}

const LOGGED_CALLS: [LoggedCall; 3] = [
    LoggedCall {
        ago: 150,
        symbol: "PWR",
        rating: Rating::Underweight,
        text: "The price has run ahead of the backlog.",
        alpha_thousandths: 41,
        reflection: "The call was correct, and caution paid.",
    },
    LoggedCall {
        ago: 120,
        symbol: "ETN",
        rating: Rating::Buy,
        text: "Orders are outpacing shipments.",
        alpha_thousandths: 12,
        reflection: "Orders led the price, as expected.",
    },
    LoggedCall {
        ago: 100,
        symbol: "ODFL",
        rating: Rating::Unknown,
        text: "The analysts could not agree on a rating.",
        alpha_thousandths: -8,
        reflection: "No position was taken.",
    },
];

impl LoggedCall {
    fn logged(&self) -> Written<Logged> {
        let reported = Reported {
            alpha: Some(Decimal::new(self.alpha_thousandths, 3)),
            days: Some(5),
            reflection: Some(self.reflection.into()),
            ..Reported::default()
        };
        Ok(Logged {
            date: Some(day(self.ago)),
            symbol: self.symbol.parse()?,
            rating: self.rating,
            rating_in_text: None,
            text: self.text.into(),
            reported: Some(reported),
        })
    }
}

pub fn record(me: &mut Writer) -> Written<()> {
    logged_calls(me)?;
    erasure(me)?;
    conflict(me)?;
    revoked_key(me)?;
    wrong_file(me)?;
    settings(me)?;
    stranger(me)
}

fn logged_calls(me: &mut Writer) -> Written<()> {
    let calls = LOGGED_CALLS.iter().map(LoggedCall::logged).collect::<Written<Vec<_>>>()?;
    let source = Source::file("trading_memory.md");
    me.on(6).write(|act| act.import_calls("TradingAgents", &calls, &source))?;
    Ok(())
}

fn erasure(me: &mut Writer) -> Written<()> {
    let private = me.on(6).add_note("The account's password hint")?;
    me.write(|act| act.erase(&[private], &[], "It did not belong in a journal."))?;
    Ok(())
}

/// Two devices correct the same note.
fn conflict(me: &mut Writer) -> Written<()> {
    let note = me.on(5).add_note("KNX reports on Tuesday.")?;
    let mut phone = me.with_other_key(Signer::from_seed(&[3; 32]))?;
    let on_phone = Note { text: "KNX reports on Wednesday, before the open.".into() };
    phone.write(|act| act.correct(note, &on_phone, None))?;
    let here = Note { text: "KNX reports on Wednesday, after the close.".into() };
    me.write(|act| act.correct(note, &here, None))?;
    me.import(&phone, "My phone", Some(Role::Me))
}

fn revoked_key(me: &mut Writer) -> Written<()> {
    let key = Signer::from_seed(&[5; 32]);
    let mut agent = Writer::new(key.clone());
    agent.on(60).add_note("ETN will be taken over next month.")?;
    me.on(59).import(&agent, "Agent on trial", Some(Role::Agent))?;
    me.on(50).write(|act| act.revoke(key.did(), false))?;
    Ok(())
}

/// An import that is undone.
fn wrong_file(me: &mut Writer) -> Written<()> {
    let template = thesis("Example thesis", "Replace this text.", "ABC", "1 year", "Anything.")?;
    let import = me.on(8).write(|act| {
        act.import_thesis(&template, &Source::file("template.yaml"))?;
        act.came_from_unkept("template.yaml")
    })?;
    me.write(|act| act.undo(import.as_slice()))?;
    Ok(())
}

fn settings(me: &mut Writer) -> Written<()> {
    me.write(|act| {
        act.change_settings(&Settings {
            retention_days: [("note".into(), 730)].into(),
            exchange_benchmarks: [("L".into(), "ISF.L".parse()?)].into(),
            ..act.view().settings()
        })
    })?;
    Ok(())
}

/// A bundle from a key that is given no role.
fn stranger(me: &mut Writer) -> Written<()> {
    let mut stranger = Writer::new(Signer::from_seed(&[4; 32]));
    let uranium = thesis(
        "Uranium can only go up",
        "A newsletter says so.",
        "CCJ",
        "1 year",
        "It goes down.",
    )?;
    stranger.on(5).write_thesis(&uranium)?;
    me.on(4).import(&stranger, "", None)
}
