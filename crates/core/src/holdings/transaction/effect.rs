//! What importing a file would do, and what on record it contradicts.

use chrono::{NaiveDate, TimeDelta};
use foldhash::{HashMap, HashSet};
use rust_decimal::Decimal;

use super::{Register, Transaction, TransactionKind, mark::Mark, matching::matched};
use crate::{
    kernel::{History, View, receipt::Receipt},
    value::{Digest, Symbol},
};

/// A trade is often typed under the day of typing, which may be after a weekend.
const TYPED_WITHIN_DAYS: i64 = 3;

/// How a file's transactions meet those on record.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ImportEffect {
    /// How many of its rows the journal does not have.
    pub new: usize,
    /// How many it has only on an agent's word. They become the user's own, and still count once.
    pub confirmed: usize,
    /// How many the user has erased, which stay out.
    pub erased: usize,
    /// How many an earlier import of this very file read in another way, or put under another
    /// account. They go.
    pub reread: usize,
    /// Those that the user has corrected or withdrawn, which importing leaves so.
    pub edited: Vec<History>,
    /// Typed, or from an earlier download under the same name, and not as this file has them.
    /// Beside the file's own, they would most likely count the same money twice.
    pub replaced: Vec<History>,
    /// Those that another file vouches for, and this one lacks or reads otherwise.
    pub in_other_files: Vec<History>,
    covers_more_days: bool,
}

impl ImportEffect {
    pub fn changes_nothing(&self) -> bool {
        self.new + self.confirmed + self.reread + self.replaced.len() == 0 && !self.covers_more_days
    }
}

/// Two rows that differ and share one of these may well be one event.
#[derive(PartialEq, Eq, Hash)]
enum Resemblance {
    Amount(NaiveDate, Decimal),
    Trade(NaiveDate, Symbol, Decimal),
    /// A day's purchases together, or its sales. Only what was typed is held against this.
    Order(NaiveDate, Symbol, Decimal),
}

/// Who says that a row on record happened.
#[derive(PartialEq)]
enum Witness {
    User,
    ThisFile,
    EarlierDownload,
    OtherFile,
}

impl View<'_> {
    /// Of the accounts of the file `file`, which is called `name`.
    pub fn effect_of_import(
        &self,
        accounts: &[Register],
        file: Digest,
        name: &str,
    ) -> ImportEffect {
        let mut effect = ImportEffect::default();
        let stated_before: HashSet<_> = self.stated_by(file).into_iter().collect();
        let was_stated = |history: &History| stated_before.contains(&history.first().digest());
        let listed_as = |account: &str| {
            accounts.iter().find(|listed| self.mergers().are_one(&listed.account, account))
        };
        let mut resemblances = HashSet::default();
        for listed in accounts {
            resemblances.extend(self.count_new(listed, &mut effect));
        }
        let edited: HashSet<_> = effect.edited.iter().map(History::id).collect();

        for recorded in self.registers() {
            let listed = listed_as(&recorded.account);
            let in_file = listed.map(|listed| self.facts_of(listed)).unwrap_or_default();
            let rows =
                recorded.rows().filter(|(_, history)| listed.is_some() || was_stated(history));
            let is_lacking = |(row, history): &(&Transaction, &History)| {
                !in_file.contains(&self.fact_of_transaction(row))
                    && !edited.contains(&self.original_row(history).id())
            };
            let lacking: Vec<_> = rows.filter(is_lacking).collect();
            let is_typed = |row: &History| self.witness_of(row, file, name) == Witness::User;
            let orders = self.meant_as_orders(lacking.iter().copied(), &resemblances, is_typed);
            for (row, history) in lacking {
                let is_contradicted = listed.is_some_and(|listed| {
                    (row.kind.is_flow() && listed.lists_cash(row.date, row.date))
                        || self.resemblances(row).any(|it| resemblances.contains(&it))
                        || orders.contains(&history.id())
                });
                if !is_contradicted && !was_stated(history) {
                    continue;
                }
                match self.witness_of(history, file, name) {
                    Witness::ThisFile => effect.reread += 1,
                    _ if !is_contradicted => {}
                    Witness::User => effect.replaced.push(history.clone()),
                    Witness::EarlierDownload
                        if listed.is_some_and(|it| is_surely_lacking(row, it)) =>
                    {
                        effect.replaced.push(history.clone())
                    }
                    _ => effect.in_other_files.push(history.clone()),
                }
            }
        }
        effect
    }

    /// Adds what one of the file's accounts brings, and gives what its new rows resemble.
    fn count_new(
        &self,
        listed: &Register,
        effect: &mut ImportEffect,
    ) -> Vec<(String, Resemblance)> {
        let recorded = self.register(&listed.account).into_iter().flat_map(Register::rows);
        let on_record: HashMap<_, _> =
            recorded.map(|(row, history)| (self.fact_of_transaction(row), history)).collect();
        let names = self.mergers().names_of(&listed.account);
        let mut resemblances = Vec::new();
        let mut orders: HashMap<_, Decimal> = HashMap::default();
        for row in &listed.transactions {
            if let Some(edited) = self.edited_row(row, &names) {
                effect.edited.push(edited);
            } else if let Some(known) = on_record.get(&self.fact_of_transaction(row)) {
                let is_own = known.entries().iter().any(|entry| self.binds_reader(entry));
                effect.confirmed += usize::from(!is_own);
            } else if self.is_erased_row(row, &names) {
                effect.erased += 1;
            } else {
                effect.new += 1;
                resemblances.extend(self.resemblances(row));
                if let Some((symbol, quantity)) = self.traded(row) {
                    let sum = orders.entry((row.date, symbol, row.kind)).or_default();
                    *sum = sum.saturating_add(quantity);
                }
            }
        }
        let account = self.account_name(&listed.account);
        for ((day, symbol, _), quantity) in orders {
            resemblances.push((account.clone(), Resemblance::Order(day, symbol, quantity)));
        }
        effect.covers_more_days |= listed.cash_periods.iter().any(|&(from, until)| {
            !self.is_covered(&listed.account, (from, until.min(self.today())))
        });
        resemblances
    }

    fn facts_of(&self, register: &Register) -> HashSet<(String, Mark)> {
        register.transactions.iter().map(|row| self.fact_of_transaction(row)).collect()
    }

    fn edited_row(&self, row: &Transaction, names: &[String]) -> Option<History> {
        match row.as_flow() {
            Some(flow) => self.meet(&flow.under(names)).edited,
            None => self.meet(&row.under(names)).edited,
        }
    }

    fn is_erased_row(&self, row: &Transaction, names: &[String]) -> bool {
        match row.as_flow() {
            Some(flow) => flow.under(names).iter().any(|flow| self.erased_as(flow).is_some()),
            None => row.under(names).iter().any(|row| self.erased_as(row).is_some()),
        }
    }

    /// Each with the row's account.
    fn resemblances(&self, row: &Transaction) -> impl Iterator<Item = (String, Resemblance)> {
        let account = self.account_name(&row.account);
        let amount = row.amount.filter(|amount| !amount.is_zero());
        let symbol = row.security.as_ref().map(|security| self.symbol_of(security));
        let trade = symbol.zip(row.quantity);
        let by_trade =
            trade.map(|(symbol, quantity)| Resemblance::Trade(row.date, symbol, quantity));
        let by_amount = amount.map(|amount| Resemblance::Amount(row.date, amount));
        by_amount.into_iter().chain(by_trade).map(move |it| (account.clone(), it))
    }

    fn traded(&self, row: &Transaction) -> Option<(Symbol, Decimal)> {
        let is_trade = matches!(row.kind, TransactionKind::Purchase | TransactionKind::Sale);
        Some((self.symbol_of(row.security.as_ref().filter(|_| is_trade)?), row.quantity?))
    }

    /// For each of a file's new orders, the nearest typed row that may have meant it and no other.
    fn meant_as_orders<'r>(
        &self,
        rows: impl Iterator<Item = (&'r Transaction, &'r History)>,
        new: &HashSet<(String, Resemblance)>,
        is_typed: impl Fn(&History) -> bool,
    ) -> HashSet<Digest> {
        let mut pairs = Vec::new();
        for (row, history) in rows {
            let Some((symbol, quantity)) = self.traded(row) else { continue };
            for days in -TYPED_WITHIN_DAYS..=TYPED_WITHIN_DAYS {
                let Some(day) = row.date.checked_add_signed(TimeDelta::days(days)) else {
                    continue;
                };
                let order =
                    (row.account.clone(), Resemblance::Order(day, symbol.clone(), quantity));
                if new.contains(&order) && is_typed(history) {
                    pairs.push((days.abs(), history.id(), order));
                }
            }
        }
        pairs.sort_by_key(|(days, ..)| *days);
        matched(pairs.into_iter().map(|(_, typed, order)| (order, typed)))
    }

    fn witness_of(&self, history: &History, file: Digest, name: &str) -> Witness {
        let imports = history.entries().iter().flat_map(|entry| self.files_stating(entry.digest()));
        let imports: Vec<_> = imports.filter_map(|receipt| receipt.body::<Receipt>()).collect();
        let others: Vec<_> = imports.iter().filter(|import| import.file != Some(file)).collect();
        let first_saved = Some(as_first_saved(name));
        if imports.is_empty() {
            // An agent's import has no receipt that counts.
            if history.first().record.is_from_file() { Witness::OtherFile } else { Witness::User }
        } else if others.is_empty() {
            Witness::ThisFile
        } else if others.iter().all(|it| it.name.as_deref().map(as_first_saved) == first_saved) {
            Witness::EarlierDownload
        } else {
            Witness::OtherFile
        }
    }
}

/// A download may start or end in the middle of a day.
fn is_surely_lacking(row: &Transaction, listed: &Register) -> bool {
    let mut periods = listed.cash_periods.iter();
    row.kind.is_flow() && periods.any(|&(from, until)| from < row.date && row.date < until)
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
