//! Writes the benchmark's journal: 100 records under 10 seals for each week up to a given day.
//!
//! `large_journal WEEKS LAST_DAY > bundle.json`. It goes through the same acts as a real one: an
//! investor with six theses and twenty holdings at a time, and an agent.

use std::{env, error::Error, io::Write};

use chrono::{Datelike, Days, NaiveDate, TimeDelta};
use fastrand::Rng;
use priors_core::{
    Act, Batch, Currency, Draft, File, Instant, Journal, Moment, Refusal, Signer, Source, Symbol,
    Thing, View,
    assessment::Verdict,
    bundle,
    decision::{Decision, Rating},
    evidence::{Direction, Evidence},
    hypothesis::{Hypothesis, Outcome, Resolution, Side},
    lesson::Lesson,
    note::Note,
    prices::{Adjustment, Closes, Listing},
    score::Score,
    snapshot::{Position, Snapshot},
    thesis::{Ending, Member, Thesis},
    trust::{Grant, Role},
};
use rust_decimal::Decimal;

const WORDS: &str = "demand supply margin backlog orders pricing capacity customers guidance \
                     quarter growth rates inventory contract plant rivals debt cash share costs \
                     rose fell held widened slowed ahead behind despite because while";
const TICKERS: &str =
    "ETN PWR HUBB ODFL KNX FCX XYL AWK PNR VTI QQQ ASML TSM COST DE CAT UNP NEE LIN SHW";
const ACTIVE_THESES: usize = 6;

type Written<T = ()> = Result<T, Refusal>;

struct Story {
    journal: Journal,
    files: Vec<File>,
    now: Instant,
    random: Rng,
    me: Signer,
    symbols: Vec<Symbol>,
    priced_until: NaiveDate,
}

fn prose(random: &mut Rng, words: usize) -> String {
    let all: Vec<_> = WORDS.split(' ').collect();
    (0..words).map(|_| all[random.usize(..all.len())]).collect::<Vec<_>>().join(" ")
}

fn close(symbol: usize, day: NaiveDate) -> Decimal {
    let (days, own) = (f64::from(day.num_days_from_ce() - 730_000), symbol as f64);
    Decimal::new(
        ((days / 4000.0 + (days / (40.0 + own * 7.0)).sin() / 8.0).exp() * (3000.0 + own * 400.0))
            as i64,
        2,
    )
}

fn active(view: &View) -> Vec<Thing<Thesis>> {
    view.theses().into_iter().filter(Thing::is_active).collect()
}

fn evidence(act: &mut Act, random: &mut Rng, count: usize) -> Written {
    let view = act.view();
    let cases: Vec<_> = active(view)
        .iter()
        .flat_map(|thesis| view.cases(thesis))
        .filter(|case| case.is_open())
        .collect();
    for _ in 0..count {
        let found = Evidence {
            claim: prose(random, 16),
            direction: Direction::ALL[random.usize(..3)],
            symbol: None,
        };
        let source = Source {
            kind: "news".into(),
            title: Some(prose(random, 4)),
            published_at: Some(view.today().to_string()),
            url: None,
        };
        act.add_evidence(
            cases[random.usize(..cases.len())].hypothesis.digest(),
            &found,
            &source,
            None,
        )?;
    }
    Ok(())
}

impl Story {
    fn act(
        &mut self,
        signer: &Signer,
        write: impl FnOnce(&mut Act, &mut Rng) -> Written,
    ) -> Written<Batch> {
        self.now += TimeDelta::minutes(10);
        let view = View::new(&self.journal, self.me.did(), Moment::Present(self.now));
        let mut act = Act::begin(&view, signer, std::array::from_fn(|_| self.random.u8(..)))?;
        write(&mut act, &mut self.random)?;
        Ok(act.seal())
    }

    fn write(&mut self, write: impl FnOnce(&mut Act, &mut Rng) -> Written) -> Written {
        let batch = self.act(&self.me.clone(), write)?;
        self.journal.append(&batch);
        batch.files().iter().for_each(|file| self.journal.load(file.digest(), Some(file.clone())));
        self.files.extend_from_slice(batch.files());
        Ok(())
    }

    fn week(&mut self, week: usize) -> Result<(), Box<dyn Error>> {
        let (today, symbols) = (self.now.date_naive(), self.symbols.clone());
        self.write(|act, random| {
            let theses = active(act.view());
            if let Some(newest) = theses.first().filter(|_| !week.is_multiple_of(5)) {
                return act
                    .correct_thesis(
                        newest.digest(),
                        &Thesis { narrative: prose(random, 90), ..(*newest.body).clone() },
                        Some("On reflection"),
                    )
                    .map(drop);
            }
            theses.iter().skip(ACTIVE_THESES - 1).try_for_each(|oldest| {
                act.close_thesis(oldest.digest(), Ending::PlayedOut, None).map(drop)
            })?;
            let symbols = (0..3)
                .map(|n| Member {
                    symbol: symbols[(week / 5 * 3 + n) % symbols.len()].clone(),
                    role: None,
                })
                .collect();
            let title = format!("Thesis {}: {}", week / 5, prose(random, 4));
            act.write_thesis(
                &Thesis {
                    title,
                    narrative: prose(random, 90),
                    symbols,
                    horizon: Some("6-12 months".into()),
                    ..Thesis::default()
                },
                None,
            )
            .map(drop)
        })?;
        self.write(|act, random| {
            let (view, theses) = (act.view(), active(act.view()));
            for case in theses
                .iter()
                .flat_map(|thesis| view.cases(thesis))
                .filter(|case| case.is_open() && case.hypothesis.due_on < today)
            {
                act.resolve(
                    case.hypothesis.digest(),
                    &Resolution::new(
                        [Outcome::Confirmed, Outcome::Invalidated][random.usize(..2)],
                        today,
                    ),
                    None,
                )?;
            }
            for n in 0..3 {
                let (claim, invalidated_by, side) = (
                    prose(random, 10),
                    prose(random, 8),
                    [Side::Bull, Side::Bear][random.usize(..2)],
                );
                let case = Hypothesis {
                    claim,
                    invalidated_by,
                    side,
                    due_on: today + Days::new(35),
                    probability: Some(Decimal::new(random.i64(1..10), 1)),
                };
                act.add_hypothesis(theses[(week * 3 + n) % theses.len()].digest(), case)?;
            }
            Ok(())
        })?;
        self.write(|act, _| {
            let position = |(at, symbol): (usize, &Symbol)| Position {
                quantity: Some((100 + at + week / 50).into()),
                price: Some(close(at, today)),
                ..Position::new(symbol.clone())
            };
            let positions = symbols.iter().enumerate().map(position).collect();
            let snapshot = Snapshot {
                account: "Main".into(),
                date: today,
                cutoff: None,
                currency: Currency::USD,
                positions,
                cash: Vec::new(),
                valuation: None,
                complete: true,
            };
            act.view()
                .portfolio()
                .accounts
                .iter()
                .try_for_each(|account| act.confirm_no_flows(account.latest(), &snapshot))?;
            act.type_snapshot(&snapshot, None, None).map(drop)
        })?;
        self.write(|act, random| evidence(act, random, 12))?;
        self.agents_work(week)?;
        self.write(|act, random| {
            let theses = active(act.view());
            for (at, symbol) in symbols.iter().enumerate() {
                let under = theses
                    .iter()
                    .find(|thesis| act.view().names_in(thesis, symbol))
                    .map(Thing::digest);
                let scores = ["thesis_alignment", "news_sentiment", "valuation_signal"]
                    .map(|key| (key.into(), random.u8(2..10).into()))
                    .into();
                let score = act.score(
                    &Score {
                        symbol: symbol.clone(),
                        scores,
                        rationale: prose(random, 12),
                        scored_on: today,
                    },
                    under,
                    &[],
                )?;
                if at % 10 == week % 10 {
                    act.decide(
                        &Decision::new(
                            symbol.clone(),
                            Rating::RESEARCH[random.usize(..5)],
                            prose(random, 20),
                            today,
                        ),
                        under,
                        &[score],
                    )?;
                }
            }
            Ok(())
        })?;
        self.prices_and_lessons(week)?;
        self.write(|act, _| {
            active(act.view()).iter().try_for_each(|thesis| {
                act.answer_quickly(thesis.digest(), Verdict::Supported, None).map(drop)
            })?;
            act.finalize(act.previous_review().map(|review| review.id()), None).map(drop)
        })?;
        let notes = (100 * (week + 1)).saturating_sub(self.journal.len()).max(1);
        Ok(self.write(|act, random| {
            (0..notes)
                .try_for_each(|_| act.add(Draft::new(&Note { text: prose(random, 20) })?).map(drop))
        })?)
    }

    fn agents_work(&mut self, week: usize) -> Result<(), Box<dyn Error>> {
        let (agent, mut written) = (Signer::from_seed(&[2; 32]), Journal::default());
        written.append(&self.act(&agent, |act, random| {
            act.in_run(&format!("week {week}"));
            let question =
                act.ask(prose(random, 9), active(act.view()).first().map(Thing::digest))?;
            act.answer(question, prose(random, 18))?;
            evidence(act, random, 20)
        })?);
        let bundle = bundle::verify(written.everything().sign(&[], &agent, self.now).as_bytes())?;
        let grant =
            (week == 0).then(|| Grant::new(agent.did(), "Research agent".into(), Role::Agent));
        Ok(self.write(|act, _| {
            act.import_bundle(&bundle, "review.json", grant.as_slice()).map(drop)
        })?)
    }

    /// Prices come once a month.
    fn prices_and_lessons(&mut self, week: usize) -> Written {
        let (today, from) = (self.now.date_naive(), self.priced_until - Days::new(7));
        let all: Vec<_> = self
            .symbols
            .iter()
            .cloned()
            .chain(["SPY".parse()?])
            .filter(|_| week % 4 == 3)
            .collect();
        self.priced_until = if all.is_empty() { self.priced_until } else { today };
        self.write(|act, random| {
            for (at, symbol) in all.into_iter().enumerate() {
                let days = from
                    .iter_days()
                    .take_while(|day| *day < today)
                    .filter(|day| day.weekday().number_from_monday() < 6);
                let listing = Listing {
                    symbol,
                    currency: Currency::USD,
                    source: "A vendor".into(),
                    adjustment: Adjustment::SplitsAndDividends,
                };
                act.add_prices(&listing, &Closes(days.map(|day| (day, close(at, day))).collect()))?;
            }
            if week.is_multiple_of(4) {
                act.settle()?;
            }
            for call in act.view().awaiting_lessons() {
                act.learn(call.decision.digest(), &Lesson { text: prose(random, 25) })?;
            }
            act.add(Draft::new(&Note { text: prose(random, 20) })?).map(drop)
        })
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let [weeks, last] =
        [1, 2].map(|at| env::args().nth(at).ok_or("usage: large_journal WEEKS LAST_DAY"));
    let (weeks, last): (usize, NaiveDate) = (weeks?.parse()?, last?.parse()?);
    let morning = |week: usize| {
        (last - Days::new(7 * (weeks - 1 - week) as u64))
            .and_time(Default::default())
            .and_utc()
            .fixed_offset()
    };
    let symbols = TICKERS.split(' ').map(str::parse).collect::<Result<_, _>>()?;
    let (random, me) = (Rng::with_seed(1), Signer::from_seed(&[1; 32]));
    let mut story = Story {
        journal: Journal::default(),
        files: Vec::new(),
        now: morning(0),
        random,
        me,
        symbols,
        priced_until: morning(0).date_naive(),
    };
    for week in 0..weeks {
        story.now = morning(week);
        story.week(week)?;
    }
    Ok(std::io::stdout().write_all(
        story.journal.everything().sign(&story.files, &story.me, story.now).as_bytes(),
    )?)
}
