//! Writes the benchmark's journal: 100 records under 10 seals for each week up to a given day.
//!
//! `large_journal WEEKS LAST_DAY > bundle.json`. It goes through the same acts as a real one: an
//! investor with six theses and twenty holdings at a time, and an agent. In the end they bring in a
//! second account's transactions, the closes of what it held, and gathered facts.

mod brought_in;

use std::{
    array, env,
    error::Error,
    io::{self, Write},
    mem,
};

use chrono::{Datelike, Days, NaiveDate, NaiveTime, TimeDelta};
use fastrand::Rng;
use priors_core::{
    Act, Batch, Currency, Draft, File, Instant, Journal, Moment, Refusal, Signer, Source, Symbol,
    Thing, View,
    assessment::Verdict,
    bundle,
    decision::{Decision, Rating},
    evidence::{Direction, Evidence},
    hypothesis::{Case, Hypothesis, Outcome, Resolution, Side},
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
const WEEKS_BETWEEN_THESES: usize = 5;
const RECORDS_A_WEEK: usize = 100;
const USAGE: &str = "usage: large_journal WEEKS LAST_DAY";

fn main() -> Result<(), Box<dyn Error>> {
    let weeks: usize = env::args().nth(1).ok_or(USAGE)?.parse()?;
    let last_day: NaiveDate = env::args().nth(2).ok_or(USAGE)?.parse()?;
    let start_of = |week: usize| {
        let day = last_day - Days::new(7 * (weeks - 1 - week) as u64);
        day.and_time(NaiveTime::MIN).and_utc().fixed_offset()
    };
    let mut story = Story {
        journal: Journal::default(),
        files: Vec::new(),
        now: start_of(0),
        random: Rng::with_seed(1),
        me: Signer::from_seed(&[1; 32]),
        symbols: TICKERS.split(' ').map(str::parse).collect::<Result<_, _>>()?,
        priced_until: start_of(0).date_naive(),
        first_week_of_fetching: weeks - weeks / 20,
    };
    for week in 0..weeks {
        story.now = start_of(week);
        story.week(week)?;
    }
    story.bring_in(start_of(0).date_naive())?;
    let bundle = story.journal.everything().sign(&story.files, &story.me, story.now);
    io::stdout().write_all(bundle.as_bytes())?;
    Ok(())
}

/// The journal so far. One seeded generator makes every choice, so the order of draws matters.
struct Story {
    journal: Journal,
    files: Vec<File>,
    now: Instant,
    random: Rng,
    me: Signer,
    symbols: Vec<Symbol>,
    priced_until: NaiveDate,
    /// From then on, closes come in a file a day.
    first_week_of_fetching: usize,
}

impl Story {
    fn week(&mut self, week: usize) -> Result<(), Box<dyn Error>> {
        let today = self.now.date_naive();
        let symbols = self.symbols.clone();
        self.write(|act, random| match active_theses(act.view()).first() {
            Some(newest) if !week.is_multiple_of(WEEKS_BETWEEN_THESES) => {
                correct_thesis(act, random, newest)
            }
            _ => start_thesis(act, random, week / WEEKS_BETWEEN_THESES, &symbols),
        })?;
        self.write(|act, random| {
            resolve_due_cases(act, random, today)?;
            add_cases(act, random, week, today)
        })?;
        self.write(|act, _| take_snapshot(act, week, today, &symbols))?;
        self.write(|act, random| add_evidence(act, random, 12))?;
        self.import_agents_work(week)?;
        self.write(|act, random| score_and_decide(act, random, week, today, &symbols))?;
        self.add_prices_and_lessons(week)?;
        self.write(|act, _| review(act))?;

        // Notes make up the week's number of records.
        let notes = (RECORDS_A_WEEK * (week + 1)).saturating_sub(self.journal.len()).max(1);
        self.write(|act, random| add_notes(act, random, notes))?;
        Ok(())
    }

    fn import_agents_work(&mut self, week: usize) -> Result<(), Box<dyn Error>> {
        let agent = Signer::from_seed(&[2; 32]);
        let batch = self.seal(&agent, |act, random| {
            act.in_run(&format!("week {week}"));
            let thesis = active_theses(act.view()).first().map(Thing::digest);
            let question = act.ask(prose(random, 9), thesis)?;
            act.answer(question, prose(random, 18))?;
            add_evidence(act, random, 20)
        })?;
        let mut written = Journal::default();
        written.append(&batch);
        let bundle = bundle::verify(written.everything().sign(&[], &agent, self.now).as_bytes())?;
        let grant =
            (week == 0).then(|| Grant::new(agent.did(), "Research agent".into(), Role::Agent));
        self.write(|act, _| {
            act.import_bundle(&bundle, "review.json", grant.as_slice())?;
            Ok(())
        })?;
        Ok(())
    }

    fn add_prices_before(&mut self, day: NaiveDate) -> Result<(), Refusal> {
        let from = mem::replace(&mut self.priced_until, day) - Days::new(7);
        let symbols = [self.symbols.clone(), vec!["SPY".parse()?]].concat();
        self.write(|act, _| add_prices(act, symbols, from, day))
    }

    /// Prices come every fourth week or else daily, and decisions are settled every fourth.
    fn add_prices_and_lessons(&mut self, week: usize) -> Result<(), Refusal> {
        let today = self.now.date_naive();
        if week >= self.first_week_of_fetching {
            for day in weekdays(self.priced_until, today) {
                self.add_prices_before(day + Days::new(1))?;
            }
        } else if week % 4 == 3 {
            self.add_prices_before(today)?;
        }
        self.write(|act, random| {
            if week.is_multiple_of(4) {
                act.settle()?;
            }
            for call in act.view().awaiting_lessons() {
                act.learn(call.decision.digest(), &Lesson { text: prose(random, 25) })?;
            }
            add_notes(act, random, 1)
        })
    }

    /// One act of the investor's, added to the journal.
    fn write(
        &mut self,
        write: impl FnOnce(&mut Act, &mut Rng) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let batch = self.seal(&self.me.clone(), write)?;
        self.journal.append(&batch);
        for file in batch.files() {
            self.journal.load(file.digest(), Some(file.clone()));
            self.files.push(file.clone());
        }
        Ok(())
    }

    /// One act, ten minutes after the last.
    fn seal(
        &mut self,
        signer: &Signer,
        write: impl FnOnce(&mut Act, &mut Rng) -> Result<(), Refusal>,
    ) -> Result<Batch, Refusal> {
        self.now += TimeDelta::minutes(10);
        let view = View::new(&self.journal, self.me.did(), Moment::Present(self.now));
        let entropy = array::from_fn(|_| self.random.u8(..));
        let mut act = Act::begin(&view, signer, entropy)?;
        write(&mut act, &mut self.random)?;
        Ok(act.seal())
    }
}

fn correct_thesis(act: &mut Act, random: &mut Rng, thesis: &Thing<Thesis>) -> Result<(), Refusal> {
    let corrected = Thesis { narrative: prose(random, 90), ..(*thesis.body).clone() };
    act.correct_thesis(thesis.digest(), &corrected, Some("On reflection"))?;
    Ok(())
}

/// Closes the oldest theses to make room for it.
fn start_thesis(
    act: &mut Act,
    random: &mut Rng,
    number: usize,
    symbols: &[Symbol],
) -> Result<(), Refusal> {
    for oldest in active_theses(act.view()).iter().skip(ACTIVE_THESES - 1) {
        act.close_thesis(oldest.digest(), Ending::PlayedOut, None)?;
    }
    let member =
        |n: usize| Member { symbol: symbols[(number * 3 + n) % symbols.len()].clone(), role: None };
    let thesis = Thesis {
        title: format!("Thesis {number}: {}", prose(random, 4)),
        narrative: prose(random, 90),
        symbols: (0..3).map(member).collect(),
        horizon: Some("6-12 months".into()),
        ..Thesis::default()
    };
    act.write_thesis(&thesis, None)?;
    Ok(())
}

fn resolve_due_cases(act: &mut Act, random: &mut Rng, today: NaiveDate) -> Result<(), Refusal> {
    for case in open_cases(act.view()) {
        if case.hypothesis.due_on < today {
            let outcome = pick(random, &[Outcome::Confirmed, Outcome::Invalidated]);
            act.resolve(case.hypothesis.digest(), &Resolution::new(*outcome, today), None)?;
        }
    }
    Ok(())
}

fn add_cases(
    act: &mut Act,
    random: &mut Rng,
    week: usize,
    today: NaiveDate,
) -> Result<(), Refusal> {
    let theses = active_theses(act.view());
    for n in 0..3 {
        let case = Hypothesis {
            claim: prose(random, 10),
            invalidated_by: prose(random, 8),
            side: *pick(random, &[Side::Bull, Side::Bear]),
            due_on: today + Days::new(35),
            probability: Some(Decimal::new(random.i64(1..10), 1)),
        };
        act.add_hypothesis(theses[(week * 3 + n) % theses.len()].digest(), case)?;
    }
    Ok(())
}

fn take_snapshot(
    act: &mut Act,
    week: usize,
    today: NaiveDate,
    symbols: &[Symbol],
) -> Result<(), Refusal> {
    let position = |(index, symbol): (usize, &Symbol)| Position {
        quantity: Some((100 + index + week / 50).into()),
        price: Some(closing_price(index, today)),
        ..Position::new(symbol.clone())
    };
    let snapshot = Snapshot {
        account: "Main".into(),
        date: today,
        cutoff: None,
        currency: Currency::USD,
        positions: symbols.iter().enumerate().map(position).collect(),
        cash: Vec::new(),
        valuation: None,
        complete: true,
    };
    for account in &act.view().portfolio().accounts {
        act.confirm_no_flows(account.latest(), &snapshot)?;
    }
    act.type_snapshot(&snapshot, None, None)?;
    Ok(())
}

fn add_evidence(act: &mut Act, random: &mut Rng, count: usize) -> Result<(), Refusal> {
    let cases = open_cases(act.view());
    for _ in 0..count {
        let evidence = Evidence {
            claim: prose(random, 16),
            direction: *pick(random, &Direction::ALL),
            symbol: None,
        };
        let source = Source {
            kind: "news".into(),
            title: Some(prose(random, 4)),
            published_at: Some(act.view().today().to_string()),
            url: None,
        };
        act.add_evidence(pick(random, &cases).hypothesis.digest(), &evidence, &source, None)?;
    }
    Ok(())
}

/// Scores every symbol, and decides on one in ten.
fn score_and_decide(
    act: &mut Act,
    random: &mut Rng,
    week: usize,
    today: NaiveDate,
    symbols: &[Symbol],
) -> Result<(), Refusal> {
    let theses = active_theses(act.view());
    for (index, symbol) in symbols.iter().enumerate() {
        let thesis =
            theses.iter().find(|thesis| act.view().names_in(thesis, symbol)).map(Thing::digest);
        let scores = ["thesis_alignment", "news_sentiment", "valuation_signal"]
            .map(|dimension| (dimension.into(), random.u8(2..10).into()))
            .into();
        let score = Score {
            symbol: symbol.clone(),
            scores,
            rationale: prose(random, 12),
            scored_on: today,
        };
        let score = act.score(&score, thesis, &[])?;
        if index % 10 == week % 10 {
            let rating = *pick(random, &Rating::RESEARCH);
            let decision = Decision::new(symbol.clone(), rating, prose(random, 20), today);
            act.decide(&decision, thesis, &[score])?;
        }
    }
    Ok(())
}

fn add_prices(
    act: &mut Act,
    symbols: Vec<Symbol>,
    from: NaiveDate,
    today: NaiveDate,
) -> Result<(), Refusal> {
    for (index, symbol) in symbols.into_iter().enumerate() {
        add_closes(act, symbol, index, from, today)?;
    }
    Ok(())
}

fn weekdays(from: NaiveDate, before: NaiveDate) -> impl Iterator<Item = NaiveDate> {
    let days = from.iter_days().take_while(move |day| *day < before);
    days.filter(|day| day.weekday().number_from_monday() < 6)
}

fn add_closes(
    act: &mut Act,
    symbol: Symbol,
    index: usize,
    from: NaiveDate,
    before: NaiveDate,
) -> Result<(), Refusal> {
    let closes =
        Closes(weekdays(from, before).map(|day| (day, closing_price(index, day))).collect());
    let listing = Listing {
        symbol,
        currency: Currency::USD,
        source: "A vendor".into(),
        adjustment: Adjustment::SplitsAndDividends,
    };
    act.add_prices(&listing, &closes).map(drop)
}

fn review(act: &mut Act) -> Result<(), Refusal> {
    for thesis in active_theses(act.view()) {
        act.answer_quickly(thesis.digest(), Verdict::Supported, None)?;
    }
    act.finalize(act.previous_review().map(|review| review.id()), None)?;
    Ok(())
}

fn add_notes(act: &mut Act, random: &mut Rng, count: usize) -> Result<(), Refusal> {
    for _ in 0..count {
        act.add(Draft::new(&Note { text: prose(random, 20) })?)?;
    }
    Ok(())
}

fn active_theses(view: &View) -> Vec<Thing<Thesis>> {
    view.theses().into_iter().filter(Thing::is_active).collect()
}

fn open_cases(view: &View) -> Vec<Case> {
    active_theses(view).iter().flat_map(|thesis| view.cases(thesis)).filter(Case::is_open).collect()
}

fn pick<'a, T>(random: &mut Rng, choices: &'a [T]) -> &'a T {
    &choices[random.usize(..choices.len())]
}

fn prose(random: &mut Rng, words: usize) -> String {
    let vocabulary: Vec<_> = WORDS.split(' ').collect();
    (0..words).map(|_| *pick(random, &vocabulary)).collect::<Vec<_>>().join(" ")
}

/// Steady growth with a wave on it, whose length and starting price depend on the symbol's index.
fn closing_price(index: usize, day: NaiveDate) -> Decimal {
    let days = f64::from(day.num_days_from_ce() - 730_000);
    let index = index as f64;
    let trend = days / 4000.0;
    let wave = (days / (40.0 + index * 7.0)).sin() / 8.0;
    let cents = (trend + wave).exp() * (3000.0 + index * 400.0);
    Decimal::new(cents as i64, 2)
}
