//! Overlapping files, imported and undone in any order, against a fresh journal of those that stand.

use std::{collections::BTreeSet, ops::RangeInclusive};

use chrono::Days;

use super::*;

const DAYS: u64 = 12;

fn day(number: u64) -> NaiveDate {
    date("2026-01-01") + Days::new(number)
}

/// Some days of one true history, of every sort of fact.
#[derive(Clone, Debug)]
struct Excerpt {
    name: String,
    days: RangeInclusive<u64>,
    currencies: &'static [&'static str],
}

impl Excerpt {
    fn random(name: String, random: &mut fastrand::Rng) -> Self {
        let first = random.u64(..DAYS);
        let days = first..=(first + random.u64(..6)).min(DAYS - 1);
        let currencies: [&[&str]; 3] = [&["USD"], &["GBP"], &["USD", "GBP"]];
        Self { name, days, currencies: currencies[random.usize(..3)] }
    }

    fn every(&self, nth: u64) -> impl Iterator<Item = u64> {
        self.days.clone().filter(move |number| number.is_multiple_of(nth))
    }

    fn read(&self, act: &mut Act) -> Written {
        let source = Source::file(&self.name);
        let hundred = Money { amount: dec!(100), currency: Currency::USD };
        let flows = self.every(2).chain(self.every(4)).map(|number| (day(number), hundred));
        let (from, until) = (day(*self.days.start()), day(*self.days.end()));
        let period = Coverage { account: "Main".into(), from, until };
        act.import_flows(&flow::numbered("Main", flows), &period, &source)?;

        let figures = self.days.clone().map(|number| (day(number), Decimal::from(number + 1)));
        let closes = prices::Closes(figures.collect());
        act.add_prices(&listing("A"), &closes)?;
        let quotes = self.currencies.iter().map(|code| (code.parse().unwrap(), closes.clone()));
        act.add_rates("EUR".parse()?, &self.name, &rates::Quotes(quotes.collect()))?;

        for number in self.every(3) {
            act.import_snapshots(&[cash(&day(number).to_string(), 1)], &source)?;
            act.add_holdings(&symbol("F"), day(number), &holdings(&[("A", 100)]), &source)?;
            // A call has an outcome in the files that go on for two more days.
            let alpha = self.days.contains(&(number + 2)).then_some(dec!(0.01));
            log(act, &[logged(&number.to_string(), alpha)])?;
        }
        if self.days.contains(&5) {
            act.remember(&mapping("price"))?;
        }
        Ok(())
    }
}

/// All that the journal says, a line for each fact.
fn reading(me: &Desk) -> Vec<String> {
    let view = me.view();
    let mut lines = Vec::new();
    for flow in view.recorded_flows("Main", ALWAYS) {
        lines.push(format!("{:?}", flow.body));
    }
    for on in (0..DAYS).map(day) {
        let rate = |from: &str| view.rate(from.parse().unwrap(), Currency::USD, on);
        let is_covered = view.is_covered("Main", (on, on));
        lines.push(format!("{on} {is_covered} {:?} {:?}", rate("EUR"), rate("GBP")));
    }
    for series in view.series(&symbol("A")) {
        lines.push(format!("{:?}", view.closes(&series)));
    }
    for (on, _) in view.portfolio().accounts.iter().flat_map(|account| account.dates()) {
        lines.push(format!("snapshot {on}"));
    }
    for fund in view.funds().into_values().flatten() {
        lines.push(format!("fund {}", fund.as_of));
    }
    for call in view.calls() {
        lines.push(format!("call {} {}", call.terms.reasoning, call.reported.is_some()));
    }
    lines.push(format!("{:?} {}", view.mappings(), view.portfolio().left_out));
    lines.sort();
    lines
}

#[test]
fn the_journal_reads_as_the_union_of_the_imports_that_stand() {
    for seed in 0..16 {
        let mut random = fastrand::Rng::with_seed(seed);
        let files: Vec<_> =
            (0..5).map(|n| Excerpt::random(format!("{n}.csv"), &mut random)).collect();
        let mut me = Desk::new(1);
        let mut receipts = [None; 5];
        let mut standing = BTreeSet::new();
        for _ in 0..10 {
            let at = random.usize(..files.len());
            let file = &files[at];
            match receipts[at] {
                Some(receipt) if standing.contains(&at) && random.bool() => {
                    receipts[at] = Some(undo(&mut me, receipt));
                    standing.remove(&at);
                }
                _ => {
                    let receipt = try_import(&mut me, &file.name, |act| file.read(act));
                    assert_eq!(receipt.is_some(), standing.insert(at), "seed {seed}");
                    receipts[at] = receipt.or(receipts[at]);
                }
            }
        }
        let mut fresh = Desk::new(1);
        for file in standing.iter().map(|at| &files[*at]) {
            import(&mut fresh, &file.name, |act| file.read(act));
        }
        assert_eq!(reading(&me), reading(&fresh), "seed {seed}: {standing:?} of {files:?}");
    }
}

#[test]
fn a_series_is_whole_only_while_the_file_that_bridges_it_stands() {
    let mut me = Desk::new(1);
    let mut import_days = |days: RangeInclusive<u64>| {
        let file = Excerpt { name: format!("{days:?}"), days, currencies: &["USD"] };
        import(&mut me, &file.name, |act| file.read(act))
    };
    let [_, _, bridge] = [0..=3, 8..=11, 3..=8].map(&mut import_days);
    let spans = |me: &Desk| -> Vec<_> {
        me.view().series(&symbol("A")).iter().map(|series| (series.from, series.until)).collect()
    };
    assert_eq!(spans(&me), [(day(0), day(11))]);
    let undone = undo(&mut me, bridge);
    assert_eq!(spans(&me), [(day(8), day(11)), (day(0), day(3))]);
    me.write(|act| act.bring_back(undone));
    assert_eq!(spans(&me), [(day(0), day(11))]);
}
