//! The demo's research: a backtest that looks ahead, and the two runs around it.

use priors_core::{sketch::Sketch, trust::Role};
use serde_json::{Value, json};

use crate::features::demo::{
    agent,
    writer::{Writer, Written, day},
};

const GOAL: &str = "Does the monthly transformer survey move ETN on the day?";
const ASSUMPTION: &str = "The survey is public by 14:00";
const SURVEY: &str = "The survey put lead times at 118 weeks";

fn run(me: &mut Writer, ago: i64, name: &str, records: &Value) -> Written<()> {
    let mut agent = me.on(ago).with_other_key(agent::key())?;
    agent.write(|act| {
        act.in_run(name);
        act.write_sketches(&Sketch::read_all(records)?)
    })?;
    me.on(ago - 1).import(&agent, agent::NAME, Some(Role::Agent))
}

pub fn record(me: &mut Writer) -> Written<()> {
    run(me, 19, "Survey study, first run", &groundwork())?;
    run(me, 14, "Survey study, second run", &backtest_that_looks_ahead())?;
    run(me, 7, "Survey study, third run", &corrected_backtest())
}

fn on_survey_day(time: &str) -> String {
    format!("{} {time}", day(90))
}

fn groundwork() -> Value {
    json!([
        { "type": "goal", "text": GOAL },
        { "type": "constraint", "text": "Use only what was public at the time", "part_of": GOAL },
        { "type": "assumption", "text": ASSUMPTION, "part_of": GOAL },
        {
            "type": "observation",
            "text": SURVEY,
            "part_of": GOAL,
            "source_type": "survey",
            "published_at": on_survey_day("14:10"),
        },
        { "type": "question", "text": "Is the move gone by the close?", "part_of": GOAL },
    ])
}

fn backtest_that_looks_ahead() -> Value {
    json!([
        {
            "type": "test",
            "id": "t",
            "text": "Buy at 14:00 when lead times rise",
            "decided_at": on_survey_day("14:00"),
            "part_of": GOAL,
            "derived_from": [ASSUMPTION, SURVEY],
        },
        {
            "type": "finding",
            "text": "Trading the survey earns 9% a year",
            "part_of": GOAL,
            "derived_from": ["@t"],
        },
    ])
}

fn corrected_backtest() -> Value {
    json!([
        {
            "type": "correction",
            "id": "a",
            "record": ASSUMPTION,
            "changes": { "text": "The survey is public at 14:10" },
            "reason": "The publisher's own timestamp says so.",
        },
        {
            "type": "test",
            "id": "t",
            "text": "Buy at 14:15 when lead times rise",
            "decided_at": on_survey_day("14:15"),
            "part_of": GOAL,
            "derived_from": ["@a", SURVEY],
        },
        {
            "type": "finding",
            "text": "After the release there is nothing left to earn",
            "part_of": GOAL,
            "derived_from": ["@t"],
        },
        {
            "type": "observation",
            "id": "o",
            "text": "A broker's note says that the drift lasts two days",
            "part_of": GOAL,
        },
        {
            "type": "assumption",
            "text": "Any move is over within the day",
            "part_of": GOAL,
            "contradicts": ["@o"],
        },
        {
            "type": "method",
            "text": "Check each source's release time before a backtest",
            "part_of": GOAL,
        },
    ])
}
