//! Times the shapes of journal on which careless code is quadratic, each at two sizes.
//!
//! It prints JSON for the benchmark: for each shape, the milliseconds at one size and at ten times it.

use std::{collections::BTreeMap, error::Error, hint::black_box, time};

use chrono::{Days, TimeDelta};
use priors_core::{
    Act, Currency, Digest, Draft, Instant, Journal, Moment, Refusal, Rel, Signer, View,
    agenda::Circumstances,
    pack::{Format, Request, USUAL_BUDGET},
    research::Finding,
    snapshot::{Position, Snapshot},
    thesis::Thesis,
};

const ROUNDS: usize = 5;
const DENSE_LINKS: usize = 30;

type Shape = fn(&mut Writer, usize) -> Result<(), Refusal>;

const SHAPES: [(&str, usize, Shape); 6] = [
    ("a chain of findings", 300, |me, size| findings(me, size, Rel::DerivedFrom, 1)),
    ("dense links", 100, |me, size| findings(me, size, Rel::DerivedFrom, DENSE_LINKS)),
    ("a chain of contradictions", 300, |me, size| findings(me, size, Rel::Contradicts, 1)),
    ("dense contradictions", 100, |me, size| findings(me, size, Rel::Contradicts, DENSE_LINKS)),
    ("revisions of a thesis", 100, revisions),
    ("positions in two snapshots", 500, snapshots),
];

struct Writer {
    journal: Journal,
    signer: Signer,
    now: Instant,
}

impl Writer {
    fn view(&self) -> View<'_> {
        View::new(&self.journal, self.signer.did(), Moment::Present(self.now))
    }

    fn write<T>(
        &mut self,
        write: impl FnOnce(&mut Act) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.now += TimeDelta::seconds(1);
        let view = self.view();
        let mut act = Act::begin(&view, &self.signer, [0; 32])?;
        let result = write(&mut act)?;
        let batch = act.seal();
        self.journal.append(&batch);
        Ok(result)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut times = BTreeMap::new();
    for (name, size, shape) in SHAPES {
        times.insert(name, [milliseconds(shape, size)?, milliseconds(shape, size * 10)?]);
    }
    println!("{}", serde_json::to_string(&times)?);
    Ok(())
}

/// The median time to work out Today and a context pack, with nothing cached.
fn milliseconds(shape: Shape, size: usize) -> Result<f64, Box<dyn Error>> {
    let now = "2026-03-02T12:00:00Z".parse()?;
    let mut me = Writer { journal: Journal::default(), signer: Signer::from_seed(&[1; 32]), now };
    shape(&mut me, size)?;

    let mut times = Vec::new();
    for _ in 0..ROUNDS {
        let start = time::Instant::now();
        let view = me.view();
        black_box(view.agenda(&Circumstances::default()));
        black_box(view.pack(&Request::default(), Format::Markdown, USUAL_BUDGET)?);
        times.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    times.sort_by(f64::total_cmp);
    Ok(times[ROUNDS / 2])
}

/// Each is linked to the `links` before it.
fn findings(me: &mut Writer, size: usize, rel: Rel, links: usize) -> Result<(), Refusal> {
    let mut written: Vec<Digest> = Vec::new();
    for number in 0..size {
        let earlier = written.iter().rev().take(links).copied();
        let finding = Finding { text: format!("Finding {number}") };
        let digest = me.write(|act| act.add(Draft::new(&finding)?.link(rel, earlier)))?;
        written.push(digest);
    }
    Ok(())
}

fn revisions(me: &mut Writer, size: usize) -> Result<(), Refusal> {
    let wording = |number| Thesis {
        title: "Grid".into(),
        narrative: format!("Wording {number}"),
        ..Thesis::default()
    };
    let mut latest = me.write(|act| act.write_thesis(&wording(0), None))?;
    for number in 1..size {
        latest = me.write(|act| act.correct_thesis(latest, &wording(number), None))?;
    }
    Ok(())
}

/// Every position is resized between the two.
fn snapshots(me: &mut Writer, size: usize) -> Result<(), Refusal> {
    for (days_ago, quantity) in [(30, 10), (1, 25)] {
        let position = |number: usize| {
            Ok(Position {
                quantity: Some(quantity.into()),
                price: Some((number + 1).into()),
                ..Position::new(format!("S{number}").parse()?)
            })
        };
        let snapshot = Snapshot {
            account: "Main".into(),
            date: me.view().today() - Days::new(days_ago),
            cutoff: None,
            currency: Currency::USD,
            positions: (0..size).map(position).collect::<Result<_, Refusal>>()?,
            cash: Vec::new(),
            valuation: None,
            complete: true,
        };
        me.write(|act| act.add(Draft::new(&snapshot)?))?;
    }
    Ok(())
}
