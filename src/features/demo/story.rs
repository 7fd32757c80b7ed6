//! What the demo's investor believed, and how it went. The tickers are real; every figure and
//! event is invented.

use priors_core::{
    Draft, Signer,
    assessment::{Assessment, Verdict},
    evidence::Direction::{Confirming, Disconfirming, Neutral},
    hypothesis::{
        Outcome::{Confirmed, Invalidated, Revised},
        Resolution,
        Side::{Bear, Bull},
    },
    metric::Metric,
    note::Note,
    rubric::Rubric,
    thesis::{Ending, Status, Thesis},
    tripwire::{Measure, Operator},
    trust::Role,
    watchlist::Exemption,
};

use rust_decimal::dec;

use crate::features::demo::{
    agent, holdings, market, mishaps, pension, research,
    writer::{self, Writer, Written, case, thesis},
};

/// Each thread is told from its start, so the last one must end latest.
pub fn tell(me: &mut Writer) -> Written<()> {
    solar(me)?;
    freight(me)?;
    holdings::record(me)?;
    pension::record(me)?;
    market::record(me)?;
    water(me)?;
    let fund = Exemption { symbol: "VTI".parse()? };
    me.on(530).write(|act| act.add(Draft::new(&fund)?))?;
    agent::first_review(me)?;
    agent::checks(me)?;
    friend(me)?;
    let grid = grid(me)?;
    research::tell(me)?;
    mishaps::tell(me)?;
    agent::proposal(me, grid)?;
    let note = Note {
        text: "A utility engineer says that PWR crews are booked two years out. Ask whether HUBB \
               sees the same."
            .into(),
    };
    me.on(1).write(|act| act.add(Draft::new(&note)?)).map(drop)
}

/// A thesis that is holding up, with a correction and a case that has come due.
fn grid(me: &mut Writer) -> Written {
    let narrative = "Data centres add load faster than utilities can connect it. Makers of \
                     transformers and switchgear will keep raising prices for years.";
    let grid = me.on(320).believe(&thesis(
        "Power demand outruns the grid",
        narrative,
        "ETN (bellwether), PWR (installer), HUBB (components)",
        "12-18 months",
        "Order backlogs shrink for two quarters in a row.",
    )?)?;
    let queues =
        me.find(grid, Confirming, "report", "Connection queues have doubled in three years")?;
    let backlog = me.suppose(
        grid,
        case(
            Bull,
            "ETN's backlog grows by a tenth within two quarters",
            "Backlog is flat or down in either quarter",
            230,
            70,
        ),
    )?;
    let plants = me.suppose(
        grid,
        case(
            Bear,
            "New factories end the shortage early",
            "No large plant opens ahead of its schedule",
            130,
            30,
        ),
    )?;
    me.score(grid, "ETN", &[8, 7, 7, 6], "The clearest beneficiary, and not yet priced as one.")?;
    me.on(236).resolve(backlog, Confirmed, "Up 14%.")?;
    me.score(grid, "ETN", &[9, 8, 6, 6], "The backlog confirms it. The price has noticed.")?;
    let margins = me.suppose(
        grid,
        case(
            Bull,
            "HUBB holds its margin through the price resets",
            "The margin falls by a point or more",
            40,
            65,
        ),
    )?;
    me.on(134).resolve(plants, Confirmed, "Two plants opened a year early.")?;
    me.correct(grid, "Supply is answering faster than I assumed.", |thesis| {
        thesis.narrative = "Data centres add load faster than utilities can connect it. Makers of \
                            transformers and switchgear keep their pricing power until lead times \
                            return to normal."
            .into();
    })?;
    me.score(grid, "ETN", &[7, 5, 5, 5], "New supply shortens the runway.")?;
    let lead_times = me.suppose(
        grid,
        case(
            Bull,
            "Transformer lead times stay above 100 weeks",
            "Two surveys in a row are under 80 weeks",
            3,
            70,
        ),
    )?;
    me.suppose(
        grid,
        case(
            Bear,
            "Utilities defer a fifth of planned spending",
            "The ten largest all hold their budgets",
            -65,
            25,
        ),
    )?;
    let metric = Measure::Metric { name: "Transformer lead time, weeks".into() };
    me.wire(lead_times, metric, Operator::Below, 80.into(), 2, Some(Invalidated))?;
    me.wire(
        grid,
        Measure::AgainstBenchmark { symbol: "ETN".parse()?, since: writer::day(320) },
        Operator::Below,
        dec!(-0.15),
        5,
        None,
    )?;
    me.on(90).write(|act| {
        act.record_metric(&Metric {
            name: "Transformer lead time, weeks".into(),
            value: 118.into(),
            date: act.view().today(),
        })
    })?;
    me.find(lead_times, Confirming, "survey", "The trade survey puts it at 118 weeks")?;
    me.on(44).resolve(margins, Confirmed, "Up half a point.")?;
    me.write(|act| {
        act.assess(
            grid,
            &Assessment::new(
                Verdict::Supported,
                "Pricing has held even with the new plants running.".into(),
            ),
        )
    })?;
    me.on(21).find(
        lead_times,
        Disconfirming,
        "news",
        "One maker now quotes 70 weeks for smaller units",
    )?;
    me.on(12).find(lead_times, Confirming, "filing", "Backlog grew for a sixth quarter")?;
    let mut rubric = Rubric::default();
    rubric
        .dimensions
        .iter_mut()
        .filter(|dimension| dimension.key == "social")
        .for_each(|social| social.weight = dec!(0.05));
    me.write(|act| act.edit_rubric(&rubric))?;
    me.write(|act| act.revalidate(queues, "This year's count is higher still.".into()))?;
    me.score_citing(grid, "ETN", &[8, 7, 5], "Still the bellwether, at a full price.", &[queues])?;
    me.wire(
        grid,
        Measure::Weight { symbol: "ETN".parse()? },
        Operator::Above,
        dec!(0.15),
        1,
        None,
    )?;
    me.score(grid, "PWR", &[8, 8, 7, 6], "Crews are the bottleneck now, and it has them.")?;
    me.score(grid, "HUBB", &[4, 4, 3], "Smaller units are the first to ease.")?;
    Ok(grid)
}

/// A thesis that is failing and overdue, with a deadline that was moved.
fn freight(me: &mut Writer) -> Written<()> {
    let narrative = "Small carriers have left the market for two years. With so little spare \
                     capacity, a small rise in volume lifts rates sharply.";
    let freight = me.on(400).believe(&thesis(
        "The freight recession is ending",
        narrative,
        "ODFL, KNX",
        "6-12 months",
        "Rates are still flat a year from now.",
    )?)?;
    let first_hope =
        case(Bull, "Spot rates rise by a tenth", "Rates are flat at the deadline", 220, 75);
    let rates = me.suppose(freight, first_hope.clone())?;
    let exits = me.suppose(
        freight,
        case(
            Bull,
            "Carriers keep leaving the market",
            "More carriers register than leave",
            300,
            80,
        ),
    )?;
    me.score(freight, "ODFL", &[8, 6, 7], "The best operator, bought in a downturn.")?;
    me.on(305).resolve(exits, Confirmed, "A ninth month of net exits.")?;
    me.on(240).find(rates, Disconfirming, "data", "Spot rates are down 2% on the quarter")?;
    let postponed = priors_core::hypothesis::Hypothesis { due_on: writer::day(70), ..first_hope };
    let rates = me
        .on(215)
        .write(|act| act.correct(rates, &postponed, Some("It is only late, I think.")))?;
    let fleets = me.suppose(
        freight,
        case(
            Bear,
            "Shippers' own fleets absorb the recovery",
            "Their share of loads stops growing",
            30,
            35,
        ),
    )?;
    let volumes = me.suppose(
        freight,
        case(Bull, "ODFL's daily tonnage turns positive", "Another quarter of decline", 15, 60),
    )?;
    me.on(68).resolve(rates, Invalidated, "Flat again.")?;
    me.write(|act| {
        act.assess(
            freight,
            &Assessment::new(Verdict::Challenged, "Capacity left, and rates did not move.".into()),
        )
    })?;
    me.on(32).resolve(fleets, Confirmed, "Their share rose for a fourth quarter.")?;
    me.score(freight, "KNX", &[3, 4, 5], "Rates are flat and its margin is thin.")?;
    me.on(16).resolve(volumes, Invalidated, "Down 4%.")?;
    me.score(
        freight,
        "ODFL",
        &[6, 7, 9],
        "A fine company at a low price, under a thesis that is not working.",
    )
    .map(drop)
}

/// A thesis that was closed, with its lesson.
fn solar(me: &mut Writer) -> Written<()> {
    let narrative =
        "Rooftop solar is bought on credit, so lower interest rates will bring the buyers back.";
    let solar = me.on(545).believe(&thesis(
        "Rate cuts revive rooftop solar",
        narrative,
        "ENPH",
        "9 months",
        "Rates fall and installations do not rise.",
    )?)?;
    let installs = me.suppose(
        solar,
        case(Bull, "Installations rise within two quarters of a cut", "They keep falling", 370, 65),
    )?;
    me.suppose(
        solar,
        case(Bear, "Cheaper inverters take share", "Share holds above 45%", 280, 30),
    )?;
    me.on(450).find(installs, Neutral, "earnings call", "Dealers have worked off their stock")?;
    me.on(372).resolve(installs, Invalidated, "Rates fell. Installations fell too.")?;
    let lesson =
        "I bet on one cause and ignored the change in subsidies. List the other causes first.";
    me.on(365).write(|act| act.close_thesis(solar, Ending::Wrong, Some(lesson.into()))).map(drop)
}

/// Someone else's thesis, which is read-only.
/// A note becomes a thesis, one of whose cases is replaced, and which is then put on hold.
fn water(me: &mut Writer) -> Written<()> {
    let note = Note {
        text: "A third of the town's water mains are over 70 years old. Who makes the pumps? $XYL"
            .into(),
    };
    let note = me.on(205).write(|act| act.add(Draft::new(&note)?))?;
    let water = Thesis {
        assumptions: vec!["Towns can still borrow cheaply.".into()],
        review_when: vec!["The next infrastructure budget passes.".into()],
        ..thesis(
            "Old pipes have to be replaced",
            "Water mains are past their design life, and replacing them cannot be put off for \
             ever.",
            "XYL",
            "3-5 years",
            "Budgets fall for two years running.",
        )?
    };
    let water =
        me.on(200).write(|act| act.write_thesis(&water, act.view().thing(note).as_ref()))?;
    let orders = me.suppose(water, case(Bull, "Orders pick up", "They do not", 110, 60))?;
    let sharper = case(
        Bull,
        "Utility orders grow 8% on the year",
        "Growth is under 5% for two quarters",
        -90,
        55,
    );
    me.on(150).write(|act| {
        let resolution = Resolution {
            note: Some("Too vague to be wrong.".into()),
            useful: Some(false),
            ..Resolution::new(Revised, act.view().today())
        };
        act.resolve(orders, &resolution, Some(sharper))
    })?;
    me.on(75).write(|act| {
        act.assess(
            water,
            &Assessment::new(Verdict::Inconclusive, "The budget is still in committee.".into()),
        )
    })?;
    me.correct(water, "Nothing can test it until the budget passes.", |thesis| {
        thesis.status = Status::Paused
    })
    .map(drop)
}

fn friend(me: &mut Writer) -> Written<()> {
    let mut friend = Writer::new(Signer::from_seed(&[2; 32]));
    let narrative =
        "Few mines were approved in the last decade, and a new one takes fifteen years.";
    let copper = friend.on(60).believe(&thesis(
        "Copper stays scarce",
        narrative,
        "FCX",
        "3-5 years",
        "Scrap fills the gap.",
    )?)?;
    friend.suppose(
        copper,
        case(
            Bear,
            "Aluminium replaces copper in cables",
            "Its share stays under a fifth",
            -300,
            20,
        ),
    )?;
    me.on(58).import(&friend, "Investment club", Some(Role::Peer))
}
