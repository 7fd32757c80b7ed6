//! The demo's decisions, lessons and reviews.

use chrono::{NaiveTime, TimeDelta};
use priors_core::{
    Act, Digest,
    assessment::Verdict,
    decision::{Decision, Rating},
    lesson::Lesson,
    rubric::Action,
    schedule::Schedule,
};

use crate::features::demo::{
    market,
    writer::{Writer, Written, day},
};

struct DemoCall {
    ago: i64,
    symbol: &'static str,
    rating: Rating,
    horizon: u16,
    reasoning: &'static str,
    lesson: Option<&'static str>,
}

const CALLS: [DemoCall; 9] = [
    DemoCall {
        ago: 398,
        symbol: "ODFL",
        rating: Rating::Buy,
        horizon: 63,
        reasoning: "The best operator, at the bottom of its cycle.",
        lesson: Some(
            "I called a bottom from supply alone. Wait for one sign of demand before buying a \
             cyclical.",
        ),
    },
    DemoCall {
        ago: 318,
        symbol: "ETN",
        rating: Rating::Buy,
        horizon: 63,
        reasoning: "Backlog is growing faster than the price.",
        lesson: Some(
            "The backlog led the price by a quarter. Keep watching orders, and not the news.",
        ),
    },
    DemoCall {
        ago: 316,
        symbol: "PWR",
        rating: Rating::Buy,
        horizon: 63,
        reasoning: "Someone has to install all of it.",
        lesson: Some("The scarce input was labour. Look for the bottleneck behind the bottleneck."),
    },
    DemoCall {
        ago: 214,
        symbol: "ODFL",
        rating: Rating::Overweight,
        horizon: 21,
        reasoning: "Cheaper than when I bought it, and the recovery is only late.",
        lesson: Some(
            "I added because it had fallen, on the day I moved a deadline. Never do both at \
             once.",
        ),
    },
    DemoCall {
        ago: 133,
        symbol: "ETN",
        rating: Rating::Underweight,
        horizon: 21,
        reasoning: "Two new plants end the shortage early.",
        lesson: Some(
            "I acted on one headline, and lead times never moved. Whatever the price did, that \
             was luck.",
        ),
    },
    DemoCall {
        ago: 96,
        symbol: "PWR",
        rating: Rating::Overweight,
        horizon: 21,
        reasoning: "Crews are booked into the year after next.",
        lesson: Some(
            "The same reason worked twice. Check what the price already assumes before a third \
             time.",
        ),
    },
    DemoCall {
        ago: 66,
        symbol: "ODFL",
        rating: Rating::Hold,
        horizon: 21,
        reasoning: "The thesis is in doubt, but the company is not.",
        lesson: None,
    },
    DemoCall {
        ago: 40,
        symbol: "ODFL",
        rating: Rating::Underweight,
        horizon: 21,
        reasoning: "Rates are flat for a second year, and I have run out of excuses.",
        lesson: None,
    },
    DemoCall {
        ago: 9,
        symbol: "ETN",
        rating: Rating::Overweight,
        horizon: 63,
        reasoning: "A sixth quarter of backlog growth.",
        lesson: None,
    },
];

/// It is written last, each step seeing only what the journal held on its day.
pub fn record(me: &mut Writer) -> Written<()> {
    let lessons = make_calls(me)?;
    overrule_score(me)?;
    explain_trades(me)?;
    settle_and_learn(me, lessons)?;
    full_review(me)?;
    quick_review(me)
}

/// Records a decision under the first thesis that names its symbol.
fn decide(act: &mut Act, decision: &Decision) -> Written {
    let view = act.view();
    let thesis = view
        .theses()
        .iter()
        .find(|thesis| view.names_in(thesis, &decision.symbol))
        .map(|thesis| thesis.digest());
    act.decide(decision, thesis, &[])
}

/// Gives the lessons that are to be drawn, each with its decision.
fn make_calls(me: &mut Writer) -> Written<Vec<(Digest, Lesson)>> {
    let mut lessons = Vec::new();
    for DemoCall { ago, symbol, rating, horizon, reasoning, lesson } in CALLS {
        let decision = Decision {
            horizon,
            ..Decision::new(symbol.parse()?, rating, reasoning.into(), day(ago))
        };
        let id = me.write_as_of(ago, |act| decide(act, &decision))?;
        if let Some(text) = lesson {
            lessons.push((id, Lesson { text: text.into() }));
        }
    }
    Ok(lessons)
}

fn overrule_score(me: &mut Writer) -> Written<()> {
    let reasoning = "It is too cheap to sell, whatever the score says.";
    let decision = Decision {
        overrules: Some(Action::Trim),
        ..Decision::new("KNX".parse()?, Rating::Keep, reasoning.into(), day(32))
    };
    me.write_as_of(32, |act| decide(act, &decision))?;
    Ok(())
}

fn explain_trades(me: &mut Writer) -> Written<()> {
    me.write_as_of(67, |act| {
        for trade in act.view().unexplained_trades() {
            let decision = trade.decision("It had outgrown its weight, as I wrote.".into());
            act.decide(&decision, None, &trade.cites)?;
        }
        Ok(())
    })?;
    me.write_as_of(390, |act| {
        for trade in act.view().unexplained_trades() {
            if trade.symbol.as_str() == "KNX" {
                act.decide(&trade.routine(), None, &trade.cites)?;
            }
        }
        Ok(())
    })
}

/// Whenever closes arrive, calls are settled, and the lessons that waited for that are written.
fn settle_and_learn(me: &mut Writer, mut lessons: Vec<(Digest, Lesson)>) -> Written<()> {
    for ago in market::PRICED_ON {
        me.write_as_of(ago, |act| act.settle())?;
        let mut waiting = Vec::new();
        for (decision, lesson) in lessons {
            let is_learned = me.write_as_of(ago, |act| learn_if_settled(act, decision, &lesson))?;
            if !is_learned {
                waiting.push((decision, lesson));
            }
        }
        lessons = waiting;
    }
    Ok(())
}

fn learn_if_settled(act: &mut Act, decision: Digest, lesson: &Lesson) -> Written<bool> {
    let calls = act.view().calls();
    let is_settled =
        calls.iter().any(|call| call.decision.id() == decision && call.settled().is_some());
    if is_settled {
        act.learn(decision, lesson)?;
    }
    Ok(is_settled)
}

fn full_review(me: &mut Writer) -> Written<()> {
    let schedule =
        Schedule { first_on: day(52), every_weeks: 4, at: NaiveTime::MIN + TimeDelta::hours(18) };
    me.write_as_of(53, |act| act.confirm_schedule(&schedule))?;
    let summary = "The grid thesis is earning its keep. Freight is not, and I am giving it one \
                   more quarter.";
    me.write_as_of(52, |act| {
        act.ask("How much of ETN's backlog can be cancelled without a penalty?".into(), None)?;
        act.finalize(None, Some(summary))
    })?;
    Ok(())
}

fn quick_review(me: &mut Writer) -> Written<()> {
    me.write_as_of(24, |act| {
        for thesis in act.view().theses().iter().filter(|thesis| thesis.is_active()) {
            let verdict = if thesis.title.contains("freight") {
                Verdict::Challenged
            } else {
                Verdict::Supported
            };
            act.answer_quickly(thesis.digest(), verdict, None)?;
        }
        act.finalize(act.previous_review().map(|review| review.id()), None)
    })?;
    Ok(())
}
