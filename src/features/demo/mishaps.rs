//! What goes wrong in the demo: another program's calls, a conflict, a stranger, a wrong file, a
//! revoked key and an erasure.

use priors_core::{
    Draft, Signer, Source,
    decision::Rating,
    note::Note,
    reported::{Logged, Reported},
    settings::Settings,
    trust::Role,
};
use rust_decimal::Decimal;

use crate::features::demo::writer::{Writer, Written, day, thesis};

fn note(text: &str) -> Note {
    Note { text: text.into() }
}

pub fn tell(me: &mut Writer) -> Written<()> {
    let logged =
        |ago, symbol: &str, rating, text: &str, alpha, reflection: &str| -> Written<Logged> {
            let reported = Reported {
                alpha: Some(Decimal::new(alpha, 3)),
                days: Some(5),
                reflection: Some(reflection.into()),
                ..Reported::default()
            };
            Ok(Logged {
                date: Some(day(ago)),
                symbol: symbol.parse()?,
                rating,
                rating_in_text: None,
                text: text.into(),
                reported: Some(reported),
            })
        };
    let calls = [
        logged(
            150,
            "PWR",
            Rating::Underweight,
            "The price has run ahead of the backlog.",
            41,
            "The call was correct, and caution paid.",
        )?,
        logged(
            120,
            "ETN",
            Rating::Buy,
            "Orders are outpacing shipments.",
            12,
            "Orders led the price, as expected.",
        )?,
        logged(
            100,
            "ODFL",
            Rating::Unknown,
            "The analysts could not agree on a rating.",
            -8,
            "No position was taken.",
        )?,
    ];
    me.on(6).write(|act| {
        act.import_calls("TradingAgents", &calls, &Source::file("trading_memory.md"))
    })?;

    let private =
        me.on(6).write(|act| act.add(Draft::new(&note("The account's password hint"))?))?;
    me.write(|act| act.erase(&[private], &[], "It did not belong in a journal."))?;

    let shared = me.on(5).write(|act| act.add(Draft::new(&note("KNX reports on Tuesday."))?))?;
    let mut phone = me.colleague(Signer::from_seed(&[3; 32]))?;
    phone.write(|act| {
        act.correct(shared, &note("KNX reports on Wednesday, before the open."), None)
    })?;
    me.write(|act| act.correct(shared, &note("KNX reports on Wednesday, after the close."), None))?;
    me.import(&phone, "My phone", Some(Role::Me))?;

    let mut trial = Writer::new(Signer::from_seed(&[5; 32]));
    trial.on(60).write(|act| act.add(Draft::new(&note("ETN will be taken over next month."))?))?;
    me.on(59).import(&trial, "Agent on trial", Some(Role::Agent))?;
    me.on(50).write(|act| act.revoke(Signer::from_seed(&[5; 32]).did(), false))?;

    let wrong = me.on(8).write(|act| {
        act.import_thesis(
            &thesis("Example thesis", "Replace this text.", "ABC", "1 year", "Anything.")?,
            &Source::file("template.yaml"),
        )?;
        act.came_from_unkept("template.yaml")
    })?;
    me.write(|act| act.undo(wrong.as_slice()))?;
    me.write(|act| {
        act.change_settings(&Settings {
            retention_days: [("note".into(), 730)].into(),
            exchange_benchmarks: [("L".into(), "ISF.L".parse()?)].into(),
            ..act.view().settings()
        })
    })?;

    let mut stranger = Writer::new(Signer::from_seed(&[4; 32]));
    stranger.on(5).believe(&thesis(
        "Uranium can only go up",
        "A newsletter says so.",
        "CCJ",
        "1 year",
        "It goes down.",
    )?)?;
    me.on(4).import(&stranger, "", None)
}
