//! The demo's research agent: a thesis that the investor corrects, a report, and a proposal.

use priors_core::{
    Digest, File, Refusal, Signer,
    hypothesis::{Outcome, Resolution, Side},
    report::Report,
    scope::Scope,
    tripwire::{Measure, Operator},
    trust::{Grant, Role},
};
use rust_decimal::dec;

use crate::features::demo::writer::{Writer, Written, case, thesis};

pub const NAME: &str = "Research agent";
const METHOD: &str = "allocation-rationale-review@1";

const REPORT: &str = "<!doctype html><title>Quarterly review</title>\
    <style>body{font-family:Georgia,serif;max-width:42em}\
    td,th{padding:.3em 1em .3em 0;text-align:left;border-bottom:1px solid #ddd}</style>\
    <h1>Quarterly review</h1><p>The two funds are the core of the portfolio. The growth fund has \
    outgrown its first weight, which suggests a lasting preference for growth.</p>\
    <table><tr><th>Fund<th>Part<th>Watch<tr><td>VTI<td>Core<td>Nothing new\
    <tr><td>QQQ<td>Growth tilt<td>Its ten largest holdings</table>\
    <p><i>An invented report for the demo.</i></p>";

struct Check {
    ago: i64,
    title: &'static str,
    importance: Option<&'static str>,
    text: &'static str,
}

const CHECKS: [Check; 2] = [
    Check {
        ago: 45,
        title: "Weekly check",
        importance: Some("quiet"),
        text: "No tripwire tripped, and every input is fresh.",
    },
    Check {
        ago: 38,
        title: "Weekly check, incomplete",
        importance: None,
        text: "The fund files were not published this week.",
    },
];

pub fn key() -> Signer {
    Signer::from_seed(&[1; 32])
}

pub fn first_review(me: &mut Writer) -> Written<()> {
    let mut agent = Writer::new(key());
    let narrative = "A broad fund and a growth fund spread the risk. The size of the growth fund \
                     suggests a lasting preference for growth.";
    let funds = thesis(
        "Two funds are enough diversification",
        narrative,
        "VTI (core), QQQ (growth tilt)",
        "2-3 years",
        "The funds hold mostly the same companies.",
    )?;
    let funds = agent.on(170).write_thesis(&funds)?;
    let largest = case(
        Side::Bull,
        "No company is over 8% of the two funds together",
        "Any company is above 8%",
        80,
        75,
    );
    let largest = agent.add_hypothesis(funds, largest)?;
    let overlap = case(
        Side::Bear,
        "The funds overlap by more than half",
        "Overlap is at or under 50% twice in a row",
        -120,
        40,
    );
    let overlap = agent.add_hypothesis(funds, overlap)?;
    let report = deliver_report(&mut agent, funds)?;
    me.on(169).import(&agent, NAME, Some(Role::Agent))?;
    let scope = Scope { methods: vec![METHOD.into()], ..Scope::default() };
    me.write(|act| {
        act.trust(&Grant { scope, ..Grant::new(key().did(), NAME.into(), Role::Agent) })
    })?;
    correct_agent(me, funds, report)?;
    let measure = Measure::Overlap { symbol: "VTI".parse()?, other: "QQQ".parse()? };
    me.set_tripwire(overlap, measure, Operator::Above, dec!(0.5), 1, Some(Outcome::Confirmed))?;
    me.on(82).resolve(largest, Outcome::Confirmed, "The largest is 6.9%.")?;
    me.add_hypothesis(
        funds,
        case(
            Side::Bull,
            "The two funds fall less than my single stocks in a bad month",
            "They fall further",
            -200,
            80,
        ),
    )?;
    Ok(())
}

fn deliver_report(agent: &mut Writer, funds: Digest) -> Written {
    let file = File::new(REPORT.as_bytes());
    let document = File::new(&br#"{"assessment": "mixed", "largest_company": "0.069"}"#[..]);
    let report = Report {
        importance: Some("material".into()),
        ..Report::new("Quarterly review", file.digest(), "text/html")
    };
    agent.write(|act| act.deliver(&report, &file, &[funds], Some((METHOD, &document))))
}

/// The agent took a leftover for a preference, in both its thesis and its report.
fn correct_agent(me: &mut Writer, funds: Digest, report: Digest) -> Written<()> {
    me.on(162).correct(
        funds,
        "The growth weight is left over from an old plan. It is not my target.",
        |thesis| {
            thesis.narrative = "A broad fund and a growth fund spread the risk. The growth fund \
                                is temporary and will be cut back."
                .into();
        },
    )?;
    me.write(|act| {
        let delivered = act.view().thing::<Report>(report).ok_or(Refusal::Unknown(report))?;
        let correction = Some(
            "The growth fund is no preference of mine. It is left over from an old plan.".into(),
        );
        act.correct(report, &Report { correction, ..(*delivered.body).clone() }, None)
    })?;
    Ok(())
}

pub fn checks(me: &mut Writer) -> Written<()> {
    for Check { ago, title, importance, text } in CHECKS {
        let mut agent = Writer::new(key());
        let file = File::new(text.as_bytes());
        let report = Report {
            importance: importance.map(Into::into),
            ..Report::new(title, file.digest(), "text/plain")
        };
        agent.on(ago).write(|act| act.deliver(&report, &file, &[], None))?;
        me.on(ago).import(&agent, NAME, Some(Role::Agent))?;
    }
    Ok(())
}

pub fn proposal(me: &mut Writer, grid: Digest) -> Written<()> {
    let mut agent = me.on(3).with_other_key(key())?;
    agent.correct(grid, "Lead times for smaller units are already easing.", |thesis| {
        thesis.horizon = Some("12 months".into())
    })?;
    agent.write(|act| {
        let case = act.view().find("Transformer lead times stay above 100 weeks")?;
        let resolution = Resolution {
            note: Some("The latest survey says 112 weeks.".into()),
            ..Resolution::new(Outcome::Confirmed, act.view().today())
        };
        act.resolve(case.digest(), &resolution, None)
    })?;
    me.on(2).import(&agent, NAME, Some(Role::Agent))
}
