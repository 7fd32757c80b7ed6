//! Flows from a file: what it adds, what it replaces, and the rows that only the user can judge.

use std::collections::{HashMap, HashSet};

use chrono::{Datelike, NaiveDate};
use rust_decimal::Decimal;

use super::{Coverage, Flow};
use crate::{
    format::{Draft, Source},
    holdings::snapshot::FIRST_YEAR,
    kernel::{Act, History, Thing, View, receipt::Receipt},
    value::{
        Refusal,
        refusal::{ensure, filled},
    },
};

const INSIDE: &str = "inside";
const FLOW: &str = "flow";

/// A row of a file that may or may not be a flow.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Doubt {
    pub date: NaiveDate,
    /// Shares that were moved may have none.
    pub amount: Option<Decimal>,
    pub text: String,
    /// What the user has said, if anything.
    pub is_flow: Option<bool>,
}

impl Doubt {
    pub fn new(date: NaiveDate, amount: Option<Decimal>, text: &str) -> Self {
        Self { date, amount, text: text.into(), is_flow: None }
    }
}

/// The flows on record that a file lacks, though it claims to list all those of their days.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Unlisted {
    /// Typed, from an earlier version of the file, or from a row that is now said to be no flow.
    /// Beside the file's own, they would most likely count the same money twice.
    pub replaced: Vec<Thing<Flow>>,
    /// Those that another file vouches for.
    pub in_other_files: Vec<Thing<Flow>>,
}

/// What each row goes by, with rows that are alike numbered.
fn row_names(doubts: &[Doubt]) -> Vec<String> {
    let mut counts = HashMap::new();
    let mut names = Vec::new();
    for Doubt { date, amount, text, .. } in doubts {
        let amount = amount.map(|amount| amount.normalize().to_string()).unwrap_or_default();
        let row = format!("{date} {amount} {text}");
        let count = counts.entry(row.clone()).or_insert(0);
        *count += 1;
        names.push(format!("{count} {row}"));
    }
    names
}

fn question(account: &str, row: &str) -> [String; 3] {
    ["row".into(), account.into(), row.into()]
}

impl View<'_> {
    /// Flows on record that a file which claims to list them all does not have.
    pub fn flows_lacking_from(&self, flows: &[Flow], coverage: &Coverage) -> Vec<Thing<Flow>> {
        let listed: HashSet<_> = flows.iter().map(Flow::mark).collect();
        let mut recorded = self.recorded_flows(&coverage.account, (coverage.from, coverage.until));
        recorded.retain(|known| !listed.contains(&known.mark()));
        recorded
    }

    /// [`View::flows_lacking_from`] the file called `name`, by who vouches for them.
    pub fn unlisted_flows(
        &self,
        flows: &[Flow],
        coverage: &Coverage,
        doubts: &[Doubt],
        name: &str,
    ) -> Unlisted {
        let inside = doubts.iter().filter(|doubt| doubt.is_flow == Some(false));
        let inside: HashSet<_> = inside.map(|doubt| (doubt.date, doubt.amount)).collect();
        let is_in_other_file = |flow: &Thing<Flow>| {
            let heads = flow.history.heads().iter();
            let imports = heads.flat_map(|head| self.files_stating(head.digest()));
            imports.filter_map(|receipt| receipt.body::<Receipt>()).any(|receipt| {
                receipt.name.as_deref().map(as_first_saved) != Some(as_first_saved(name))
            })
        };
        let lacking = self.flows_lacking_from(flows, coverage).into_iter();
        let (in_other_files, replaced) = lacking.partition(|flow| {
            !inside.contains(&(flow.date, Some(flow.amount))) && is_in_other_file(flow)
        });
        Unlisted { replaced, in_other_files }
    }

    /// Those of a file's flows that the user has withdrawn, which importing leaves so.
    pub fn withdrawn_flows(&self, flows: &[Flow]) -> Vec<History> {
        let withdrawn = |flow: &Flow| {
            let named = self.under_each_name(flow);
            let is_held = named.iter().any(|flow| self.twin(flow).is_some());
            named.iter().filter(|_| !is_held).find_map(|flow| self.withdrawn_by_hand(flow))
        };
        flows.iter().filter_map(withdrawn).collect()
    }

    /// The rows with what the user said of each when an earlier file had it, and the worth that
    /// they gave it. `certain` are the dates and amounts of the file's other flows.
    pub fn earlier_answers(
        &self,
        account: &str,
        certain: impl IntoIterator<Item = (NaiveDate, Decimal)>,
        doubts: &[Doubt],
    ) -> Vec<Doubt> {
        // The recorded amounts of each day that no row accounts for yet.
        let mut spare: HashMap<NaiveDate, Vec<Decimal>> = HashMap::new();
        for flow in self.ledger().between(account, (NaiveDate::MIN, NaiveDate::MAX)) {
            if flow.history.first().record.source().is_some() {
                spare.entry(flow.date).or_default().push(flow.amount);
            }
        }
        let mut take = |date: NaiveDate, wanted: Option<Decimal>| {
            let amounts = spare.get_mut(&date)?;
            let at = amounts.iter().position(|amount| wanted.is_none_or(|it| it == *amount))?;
            Some(amounts.remove(at))
        };
        for (date, amount) in certain {
            take(date, Some(amount));
        }
        let names = self.mergers().names_of(account);
        let mut answered = doubts.to_vec();
        for (doubt, row) in answered.iter_mut().zip(row_names(doubts)) {
            let said = names.iter().find_map(|name| {
                self.answers_among(&question(name, &row), &[INSIDE, FLOW]).into_iter().next()
            });
            if said == Some(INSIDE) {
                doubt.is_flow = Some(false);
            } else if (doubt.amount.is_some() || said == Some(FLOW))
                && let Some(amount) = take(doubt.date, doubt.amount)
            {
                doubt.is_flow = Some(true);
                doubt.amount = Some(amount);
            }
        }
        answered
    }
}

impl Act<'_> {
    /// Adds those of a file's flows that are new, and that the file holds every flow of `coverage`.
    pub fn import_flows(
        &mut self,
        flows: &[Flow],
        coverage: &Coverage,
        source: &Source,
    ) -> Result<(), Refusal> {
        let view = self.view();
        filled(&coverage.account, "the name of the account")?;
        ensure(coverage.from <= coverage.until, "The period ends before it starts.")?;
        ensure(coverage.from.year() >= FIRST_YEAR, "Check the year: it is before 1900.")?;
        ensure(
            (coverage.until - view.today()).num_days() <= 1,
            "A file cannot cover days still to come.",
        )?;
        for flow in flows {
            let named = view.under_each_name(flow);
            if let Some(known) = named.iter().find_map(|flow| view.twin(flow)) {
                self.repeat(&known);
            } else if !named.iter().any(|flow| self.leaves_withdrawn(flow)) {
                self.add(Draft::new(flow)?.source(Some(source)))?;
            }
        }
        let period = Draft::new(coverage)?.source(Some(source));
        if view.is_covered(&coverage.account, (coverage.from, coverage.until)) {
            self.restate(period, None)
        } else {
            self.add(period).map(drop)
        }
    }

    /// Keeps what the user said of a file's doubtful rows with the import whose receipt follows.
    pub fn answer_doubts(&mut self, account: &str, doubts: &[Doubt]) {
        for (doubt, row) in doubts.iter().zip(row_names(doubts)) {
            if let Some(is_flow) = doubt.is_flow {
                self.keep_answer(&question(account, &row), if is_flow { FLOW } else { INSIDE });
            }
        }
    }
}

/// A browser saves the second `History.csv` as `History (1).csv`.
fn as_first_saved(name: &str) -> String {
    let without_number = || {
        let (stem, rest) = name.rsplit_once('(')?;
        let (number, ending) = rest.split_once(')')?;
        let is_count = number.len() <= 2 && number.parse::<u8>().is_ok();
        is_count.then(|| format!("{}{ending}", stem.trim_end()))
    };
    without_number().unwrap_or_else(|| name.into())
}

#[cfg(test)]
mod tests {
    use super::as_first_saved;

    #[test]
    fn a_second_download_has_the_name_of_the_first() {
        let names = ["History (1).csv", "History(12).csv", "History.csv", "History (2025).csv"];
        assert_eq!(
            names.map(as_first_saved),
            ["History.csv", "History.csv", "History.csv", names[3]]
        );
    }
}
