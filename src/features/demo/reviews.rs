//! The demo's decisions, lessons and reviews.

use priors_core::{
    Act, Digest,
    assessment::Verdict,
    decision::{Decision, Rating},
    lesson::Lesson,
    schedule::Schedule,
};

use crate::features::demo::{
    market,
    writer::{Writer, Written, day},
};

/// Days ago, the symbol, the rating, the horizon, the reasoning and the lesson.
type Made = (i64, &'static str, Rating, u16, &'static str, &'static str);

const CALLS: [Made; 9] = [
    (
        398,
        "ODFL",
        Rating::Buy,
        63,
        "The best operator, at the bottom of its cycle.",
        "I called a bottom from supply alone. Wait for one sign of demand before buying a \
         cyclical.",
    ),
    (
        318,
        "ETN",
        Rating::Buy,
        63,
        "Backlog is growing faster than the price.",
        "The backlog led the price by a quarter. Keep watching orders, and not the news.",
    ),
    (
        316,
        "PWR",
        Rating::Buy,
        63,
        "Someone has to install all of it.",
        "The scarce input was labour. Look for the bottleneck behind the bottleneck.",
    ),
    (
        214,
        "ODFL",
        Rating::Overweight,
        21,
        "Cheaper than when I bought it, and the recovery is only late.",
        "I added because it had fallen, on the day I moved a deadline. Never do both at once.",
    ),
    (
        133,
        "ETN",
        Rating::Underweight,
        21,
        "Two new plants end the shortage early.",
        "I acted on one headline, and lead times never moved. Whatever the price did, that was \
         luck.",
    ),
    (
        96,
        "PWR",
        Rating::Overweight,
        21,
        "Crews are booked into the year after next.",
        "The same reason worked twice. Check what the price already assumes before a third time.",
    ),
    (66, "ODFL", Rating::Hold, 21, "The thesis is in doubt, but the company is not.", ""),
    (
        40,
        "ODFL",
        Rating::Underweight,
        21,
        "Rates are flat for a second year, and I have run out of excuses.",
        "",
    ),
    (9, "ETN", Rating::Overweight, 63, "A sixth quarter of backlog growth.", ""),
];

fn under(act: &Act, decision: &Decision) -> Option<Digest> {
    let view = act.view();
    view.theses()
        .iter()
        .find(|thesis| view.names_in(thesis, &decision.symbol))
        .map(|thesis| thesis.digest())
}

/// It is told last, each step seeing only what the journal held on its day.
pub fn tell(me: &mut Writer) -> Written<()> {
    let mut lessons = Vec::new();
    for (ago, symbol, rating, horizon, reasoning, lesson) in CALLS {
        let decision = Decision {
            horizon,
            ..Decision::new(symbol.parse()?, rating, reasoning.into(), day(ago))
        };
        let made = me.back_on(ago, |act| act.decide(&decision, under(act, &decision), &[]))?;
        lessons.extend((!lesson.is_empty()).then(|| (made, Lesson { text: lesson.into() })));
    }
    me.back_on(32, |act| {
        let decision = Decision {
            overrules: Some(priors_core::rubric::Action::Trim),
            ..Decision::new(
                "KNX".parse()?,
                Rating::Keep,
                "It is too cheap to sell, whatever the score says.".into(),
                day(32),
            )
        };
        act.decide(&decision, under(act, &decision), &[])
    })?;
    me.back_on(67, |act| {
        act.view().unexplained_trades().iter().try_for_each(|trade| {
            act.decide(
                &trade.decision("It had outgrown its weight, as I wrote.".into()),
                None,
                &trade.cites,
            )
            .map(drop)
        })
    })?;
    me.back_on(390, |act| {
        act.view()
            .unexplained_trades()
            .iter()
            .filter(|trade| trade.symbol.as_str() == "KNX")
            .try_for_each(|trade| act.decide(&trade.routine(), None, &trade.cites).map(drop))
    })?;
    for ago in market::PRICED_ON {
        me.back_on(ago, |act| act.settle())?;
        for (made, lesson) in std::mem::take(&mut lessons) {
            let settled = |act: &Act| {
                act.view()
                    .calls()
                    .iter()
                    .any(|call| call.decision.id() == made && call.settled().is_some())
            };
            if me
                .back_on(ago, |act| settled(act).then(|| act.learn(made, &lesson)).transpose())?
                .is_none()
            {
                lessons.push((made, lesson));
            }
        }
    }
    let schedule = Schedule {
        first_on: day(52),
        every_weeks: 4,
        at: chrono::NaiveTime::MIN + chrono::TimeDelta::hours(18),
    };
    me.back_on(53, |act| act.confirm_schedule(&schedule))?;
    me.back_on(52, |act| {
        act.ask("How much of ETN's backlog can be cancelled without a penalty?".into(), None)?;
        act.finalize(
            None,
            Some(
                "The grid thesis is earning its keep. Freight is not, and I am giving it one more \
                 quarter.",
            ),
        )
    })?;
    me.back_on(24, |act| {
        for thesis in act.view().theses().iter().filter(|thesis| thesis.is_active()) {
            let verdict = if thesis.title.contains("freight") {
                Verdict::Challenged
            } else {
                Verdict::Supported
            };
            act.answer_quickly(thesis.digest(), verdict, None)?;
        }
        act.finalize(act.previous_review().map(|review| review.id()), None)
    })
    .map(drop)
}
