//! The demo's main thesis. It is holding up, with a correction and a case that has come due.

use priors_core::{
    Digest,
    assessment::Verdict,
    evidence::Direction::{Confirming, Disconfirming},
    hypothesis::{
        Outcome::{Confirmed, Invalidated},
        Side::{Bear, Bull},
    },
    metric::Metric,
    rubric::Rubric,
    tripwire::{Measure, Operator},
};
use rust_decimal::dec;

use crate::features::demo::writer::{Writer, Written, case, day, thesis};

const LEAD_TIME: &str = "Transformer lead time, weeks";

pub fn record(me: &mut Writer) -> Written {
    let narrative = "Data centres add load faster than utilities can connect it. Makers of \
                     transformers and switchgear will keep raising prices for years.";
    let grid = thesis(
        "Power demand outruns the grid",
        narrative,
        "ETN (bellwether), PWR (installer), HUBB (components)",
        "12-18 months",
        "Order backlogs shrink for two quarters in a row.",
    )?;
    let grid = me.on(320).write_thesis(&grid)?;
    let queues = me.add_evidence(
        grid,
        Confirming,
        "report",
        "Connection queues have doubled in three years",
    )?;
    let margins = first_tests(me, grid)?;
    let lead_times = watch_lead_times(me, grid)?;
    me.on(44).resolve(margins, Confirmed, "Up half a point.")?;
    me.assess(grid, Verdict::Supported, "Pricing has held even with the new plants running.")?;
    me.on(21).add_evidence(
        lead_times,
        Disconfirming,
        "news",
        "One maker now quotes 70 weeks for smaller units",
    )?;
    me.on(12).add_evidence(lead_times, Confirming, "filing", "Backlog grew for a sixth quarter")?;
    latest_scores(me, grid, queues)?;
    Ok(grid)
}

/// Two cases are confirmed, and the bear one brings a correction. Gives the case that is left open.
fn first_tests(me: &mut Writer, grid: Digest) -> Written {
    let backlog = case(
        Bull,
        "ETN's backlog grows by a tenth within two quarters",
        "Backlog is flat or down in either quarter",
        230,
        70,
    );
    let backlog = me.add_hypothesis(grid, backlog)?;
    let plants = case(
        Bear,
        "New factories end the shortage early",
        "No large plant opens ahead of its schedule",
        130,
        30,
    );
    let plants = me.add_hypothesis(grid, plants)?;
    me.score(grid, "ETN", &[8, 7, 7, 6], "The clearest beneficiary, and not yet priced as one.")?;
    me.on(236).resolve(backlog, Confirmed, "Up 14%.")?;
    me.score(grid, "ETN", &[9, 8, 6, 6], "The backlog confirms it. The price has noticed.")?;
    let margins = case(
        Bull,
        "HUBB holds its margin through the price resets",
        "The margin falls by a point or more",
        40,
        65,
    );
    let margins = me.add_hypothesis(grid, margins)?;
    me.on(134).resolve(plants, Confirmed, "Two plants opened a year early.")?;
    me.correct(grid, "Supply is answering faster than I assumed.", |thesis| {
        thesis.narrative = "Data centres add load faster than utilities can connect it. Makers of \
                            transformers and switchgear keep their pricing power until lead times \
                            return to normal."
            .into();
    })?;
    me.score(grid, "ETN", &[7, 5, 5, 5], "New supply shortens the runway.")?;
    Ok(margins)
}

/// Gives the case on lead times, which has a tripwire and a first reading.
fn watch_lead_times(me: &mut Writer, grid: Digest) -> Written {
    let lead_times = case(
        Bull,
        "Transformer lead times stay above 100 weeks",
        "Two surveys in a row are under 80 weeks",
        3,
        70,
    );
    let lead_times = me.add_hypothesis(grid, lead_times)?;
    me.add_hypothesis(
        grid,
        case(
            Bear,
            "Utilities defer a fifth of planned spending",
            "The ten largest all hold their budgets",
            -65,
            25,
        ),
    )?;
    let metric = Measure::Metric { name: LEAD_TIME.into() };
    me.set_tripwire(lead_times, metric, Operator::Below, 80.into(), 2, Some(Invalidated))?;
    let measure = Measure::AgainstBenchmark { symbol: "ETN".parse()?, since: day(320) };
    me.set_tripwire(grid, measure, Operator::Below, dec!(-0.15), 5, None)?;
    me.on(90).write(|act| {
        act.record_metric(&Metric {
            name: LEAD_TIME.into(),
            value: 118.into(),
            date: act.view().today(),
        })
    })?;
    me.add_evidence(lead_times, Confirming, "survey", "The trade survey puts it at 118 weeks")?;
    Ok(lead_times)
}

/// Under a changed rubric, and citing the old evidence on `queues` once it is checked again.
fn latest_scores(me: &mut Writer, grid: Digest, queues: Digest) -> Written<()> {
    let mut rubric = Rubric::default();
    for dimension in &mut rubric.dimensions {
        if dimension.key == "social" {
            dimension.weight = dec!(0.05);
        }
    }
    me.write(|act| act.edit_rubric(&rubric))?;
    me.write(|act| act.revalidate(queues, "This year's count is higher still.".into()))?;
    me.score_citing(grid, "ETN", &[8, 7, 5], "Still the bellwether, at a full price.", &[queues])?;
    let measure = Measure::Weight { symbol: "ETN".parse()? };
    me.set_tripwire(grid, measure, Operator::Above, dec!(0.15), 1, None)?;
    me.score(grid, "PWR", &[8, 8, 7, 6], "Crews are the bottleneck now, and it has them.")?;
    me.score(grid, "HUBB", &[4, 4, 3], "Smaller units are the first to ease.")?;
    Ok(())
}
