//! The transactions that stand, each counted once.
//!
//! Each file's own version of a row is stored, so that undoing one import leaves exactly what the
//! others say. Which version is read goes by what they say, and not by which came first.

use std::{
    cell::{LazyCell, OnceCell},
    collections::BTreeMap,
    sync::Arc,
};

use chrono::NaiveDate;
use foldhash::{HashMap, HashSet};

use super::{Register, Transaction, TransactionKind, mark::Mark, register::in_order};
use crate::{
    format::Body,
    kernel::{Entry, History, View, Voice},
    value::Digest,
};

/// What one transaction is known by under any name of its account and of its instrument.
pub(super) type Fact = (String, Mark);

/// One record's word on a transaction.
struct Version {
    body: Arc<Transaction>,
    is_users: bool,
    is_correction: bool,
    history: History,
}

impl Version {
    /// The user's wins over an agent's, then a correction, and then the version that says the most.
    fn precedence(&self) -> (bool, bool, usize, String) {
        let said = serde_json::to_value(&*self.body).unwrap_or_default();
        let fields = said.as_object().map_or(0, |fields| fields.len());
        (self.is_users, self.is_correction, fields, said.to_string())
    }
}

#[derive(Default)]
struct Cache {
    registers: OnceCell<Vec<Register>>,
    /// For each revision, the place of its register and its place in that.
    places: OnceCell<HashMap<Digest, (usize, usize)>>,
}

impl View<'_> {
    /// Of each account that has a transaction or a period of known flows, in the order of names.
    pub fn registers(&self) -> &[Register] {
        self.lasting_cache::<Cache>().registers.get_or_init(|| self.gather_registers())
    }

    /// Of the account that has, or had, this name.
    pub fn register(&self, account: &str) -> Option<&Register> {
        let name = self.mergers().name_of(account);
        self.registers().iter().find(|register| register.account == name)
    }

    /// The standing transaction, deposit or withdrawal that has `digest` among its revisions.
    pub fn transaction(&self, digest: Digest) -> Option<(&Transaction, &History)> {
        let places = self.lasting_cache::<Cache>().places.get_or_init(|| {
            let mut places = HashMap::default();
            for (account, register) in self.registers().iter().enumerate() {
                for (row, history) in register.histories.iter().enumerate() {
                    for entry in history.entries() {
                        places.entry(entry.digest()).or_insert((account, row));
                    }
                }
            }
            places
        });
        let &(account, row) = places.get(&digest)?;
        let register = self.registers().get(account)?;
        register.transactions.get(row).zip(register.histories.get(row))
    }

    /// Whether any purchase or sale is known only from a sort of file that leaves out cash.
    pub(crate) fn has_trades_without_cash(&self, register: &Register) -> bool {
        let would_list_cash =
            LazyCell::new(|| self.imports_that_would_list_cash(&register.account));
        // An agent's import has no receipt to tell its layout, so all its files are taken as one sort.
        let is_agents_file =
            |entry: &Entry| entry.voice == Voice::Agent && entry.record.is_from_file();
        let agent_lists_cash =
            self.coverage(&register.account).iter().any(|period| is_agents_file(period.entry()));
        register.rows().any(|(row, history)| {
            let mut imports =
                history.entries().iter().flat_map(|it| self.files_stating(it.digest()));
            matches!(row.kind, TransactionKind::Purchase | TransactionKind::Sale)
                && !register.lists_cash(row.date, row.date)
                && history.first().record.is_from_file()
                && !(agent_lists_cash && is_agents_file(history.first()))
                && !imports.any(|receipt| would_list_cash.contains(&receipt.digest()))
        })
    }

    fn gather_registers(&self) -> Vec<Register> {
        let ledger = self.ledger();
        let mut rows: BTreeMap<String, Vec<(Transaction, History)>> =
            ledger.accounts().map(|account| (account.clone(), Vec::new())).collect();
        for (account, rows) in &mut rows {
            for flow in ledger.between(account, (NaiveDate::MIN, NaiveDate::MAX)) {
                let transaction =
                    Transaction { account: account.clone(), ..Transaction::of_flow(flow) };
                rows.push((transaction, (*flow.history).clone()));
            }
        }
        for ((account, _), Version { body, history, .. }) in self.standing_versions() {
            let transaction = Transaction { account: account.clone(), ..(*body).clone() };
            rows.entry(account).or_default().push((transaction, history));
        }
        let register = |(account, mut rows): (String, Vec<(Transaction, History)>)| {
            rows.sort_by(|one, other| in_order(&one.0, &other.0));
            let (transactions, histories) = rows.into_iter().unzip();
            Register { cash_periods: ledger.periods(&account), account, transactions, histories }
        };
        rows.into_iter().map(register).collect()
    }

    fn standing_versions(&self) -> HashMap<Fact, Version> {
        let all = self.histories_of(self.journal.of_kind(Transaction::KIND));
        let histories: Vec<_> = all.filter(|history| !history.is_shared()).collect();
        // A copy of an edited row, from another device or under another name, does not bring it back.
        let edited = self.edited_rows::<Transaction>(&histories);
        let edited: HashSet<_> = edited.iter().map(|row| self.fact_of_transaction(row)).collect();
        let mut standing: HashMap<Fact, Version> = HashMap::default();
        for history in histories.iter().filter(|it| it.is_listed() && !self.lost_its_import(it)) {
            // The sides of a conflict may be two facts, and are still one transaction.
            let most = if history.is_disputed() { 1 } else { usize::MAX };
            for head in history.heads().iter().filter(|head| !head.record.withdrawn()).take(most) {
                let Some(body) = head.record.body::<Transaction>() else { continue };
                let fact = self.fact_of_transaction(&body);
                if edited.contains(&fact) && head.record.is_from_file() {
                    continue;
                }
                let version = Version {
                    body,
                    is_users: head.voice == Voice::User,
                    is_correction: head.record.is_revision(),
                    history: history.clone(),
                };
                if standing.get(&fact).is_none_or(|it| it.precedence() < version.precedence()) {
                    standing.insert(fact, version);
                }
            }
        }
        standing
    }

    pub(super) fn fact_of_transaction(&self, transaction: &Transaction) -> Fact {
        let symbol = transaction.security.as_ref().map(|it| self.symbol_of(it));
        (self.account_name(&transaction.account), Mark { symbol, ..transaction.mark() })
    }
}
