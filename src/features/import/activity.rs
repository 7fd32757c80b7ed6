//! The preview of a list of transactions: its flows, the period that it covers, and what only
//! the user can decide.

use leptos::prelude::*;
use priors_core::{
    Act, Money, Refusal, Source, View,
    flow::{self, Coverage, Flow},
    portfolio::Account,
};
use priors_import::{
    activity::{Activity, Ledger},
    positions::Positions,
};

use crate::{
    app::app,
    features::import::{
        movement::{self, Answer, DoubtFields},
        positions::{AccountFields, currency_control},
        statement::StatementFields,
    },
    ui::{
        form::{Field, Form, Text, field, fields, pair},
        format,
        layout::{Tone, notice, windowed},
        live, nothing,
    },
};

fields! {
    pub struct LedgerFields {
        /// This and `currency` are unused if the same file has the account's positions.
        account: Text,
        currency: Text,
        /// One for each of the ledger's doubtful rows.
        doubts: Vec<DoubtFields>,
        keeps_unlisted_flows: bool,
    }
}

/// Where the form holds what is typed about one ledger.
#[derive(Clone, Copy)]
struct Rows {
    /// Among the ledgers.
    ledger: usize,
    /// Among the accounts of the same file's positions, if it is one of them.
    account: Option<usize>,
}

impl Rows {
    fn of(at: usize, ledger: &Ledger, positions: Option<&Positions>) -> Self {
        let account = positions.and_then(|Positions { accounts, .. }| {
            let is_the_only = accounts.len() == 1 && ledger.name.is_none();
            accounts.iter().position(|account| is_the_only || account.name == ledger.name)
        });
        Self { ledger: at, account }
    }
}

/// `accounts` are the fields of `positions`.
pub fn start(
    activity: &Activity,
    positions: Option<&Positions>,
    accounts: &[AccountFields],
    known: &[Account],
) -> Vec<LedgerFields> {
    let mut ledgers = Vec::new();
    for (at, ledger) in activity.accounts.iter().enumerate() {
        let AccountFields { name, currency } = match Rows::of(at, ledger, positions).account {
            Some(account) => accounts[account].clone(),
            None => likely_account(activity, ledger, known),
        };
        let doubt = |movement| app().read(|view| DoubtFields::of(view, &name.trimmed(), movement));
        let doubts = ledger.doubtful.iter().map(doubt).collect();
        ledgers.push(LedgerFields { account: name, currency, doubts, keeps_unlisted_flows: false });
    }
    ledgers
}

fn likely_account(activity: &Activity, ledger: &Ledger, known: &[Account]) -> AccountFields {
    let same = match (&ledger.name, known) {
        (Some(name), _) => known.iter().find(|known| known.name == *name),
        (None, [only]) => Some(only),
        (None, _) => None,
    };
    match same {
        Some(same) => {
            AccountFields { name: Text::of(&same.name), currency: Text::of(same.latest().currency) }
        }
        None => AccountFields {
            name: Text::maybe(ledger.name.as_ref()),
            currency: Text::maybe(activity.suggested_currency),
        },
    }
}

/// One account's flows, and the period in which there are no others.
fn read_flows(
    ledger: &Ledger,
    rows: Rows,
    typed: &StatementFields,
) -> Result<(Vec<Flow>, Coverage), Refusal> {
    let from = typed.covers_from.ok_or(Refusal::Missing("the first day that the file covers"))?;
    let until = typed.covers_until.ok_or(Refusal::Missing("the last day that the file covers"))?;
    let row = &typed.ledgers[rows.ledger];
    let (account, currency) = match rows.account {
        Some(at) => (&typed.accounts[at].name, &typed.accounts[at].currency),
        None => (&row.account, &row.currency),
    };

    let mut movements: Vec<_> = ledger.flows.iter().map(|flow| (flow, flow.amount)).collect();
    for (movement, doubt) in ledger.doubtful.iter().zip(&row.doubts) {
        match doubt.answer {
            Some(Answer::Flow) => movements.push((movement, doubt.worth.decimal()?)),
            Some(Answer::Inside) => {}
            None => return Err(Refusal::Missing("an answer for each row that may be a flow")),
        }
    }

    let mut dated = Vec::new();
    for (movement, amount) in movements {
        let currency = movement
            .currency
            .or(currency.parse_optional()?)
            .ok_or(Refusal::Missing("the currency of the amounts"))?;
        let amount = amount.ok_or(Refusal::Missing("what each flow was worth"))?;
        dated.push((movement.date, Money { amount, currency }));
    }
    let account = account.trimmed();
    Ok((flow::numbered(&account, dated), Coverage { account, from, until }))
}

pub fn write(
    act: &mut Act,
    activity: &Activity,
    positions: Option<&Positions>,
    typed: &StatementFields,
    source: &Source,
) -> Result<(), Refusal> {
    for (at, ledger) in activity.accounts.iter().enumerate() {
        let (flows, coverage) = read_flows(ledger, Rows::of(at, ledger, positions), typed)?;
        if !typed.ledgers[at].keeps_unlisted_flows {
            for unlisted in act.view().flows_lacking_from(&flows, &coverage) {
                let reason = "A file that lists every flow does not have it";
                act.withdraw(unlisted.digest(), Some(reason))?;
            }
        }
        act.import_flows(&flows, &coverage, source)?;
    }
    Ok(())
}

pub fn controls(
    form: Form<StatementFields>,
    activity: &Activity,
    positions: Option<&Positions>,
    known: &[Account],
) -> AnyView {
    let flows = activity.accounts.iter().map(|ledger| ledger.flows.len()).sum();
    let summary = format!(
        "{}. {} trades, income or fees, which are not flows.",
        format::count(flows, "deposit or withdrawal", "deposits and withdrawals"),
        format::count(activity.inside, "other row is", "other rows are"),
    );
    let hint = "Widen this to the period that you asked your broker for.";
    let period = pair((
        field!(form.covers_from).date("It lists every flow from").hint(hint).view(),
        field!(form.covers_until).date("Until").view(),
    ));
    let ledgers = activity
        .accounts
        .iter()
        .enumerate()
        .map(|(at, ledger)| ledger_controls(form, ledger, Rows::of(at, ledger, positions), known))
        .collect_view();
    view! {
        <p>{summary}</p>
        {period}
        {ledgers}
    }
    .into_any()
}

fn ledger_controls(
    form: Form<StatementFields>,
    ledger: &Ledger,
    rows: Rows,
    known: &[Account],
) -> AnyView {
    let row = field!(form.ledgers).row(rows.ledger);
    let account = rows.account.is_none().then(|| account_controls(&row, ledger, known));
    let flows = (!ledger.flows.is_empty())
        .then(|| windowed(ledger.flows.clone(), 8, movement::flows_table));
    let questions = movement::questions(field!(row.doubts), &ledger.doubtful);
    view! {
        <div class="form inset">
            {account}
            <div>{flows}</div>
            {questions}
            {effect(form, ledger.clone(), rows)}
        </div>
    }
    .into_any()
}

fn account_controls(row: &Field<LedgerFields>, ledger: &Ledger, known: &[Account]) -> AnyView {
    let name = field!(row.account)
        .line("Account")
        .suggest(known.iter().map(|known| &known.name))
        .hint("As its snapshots are named.")
        .view();
    let lacks_currency =
        ledger.flows.iter().chain(&ledger.doubtful).any(|movement| movement.currency.is_none());
    pair((name, lacks_currency.then(|| currency_control(&field!(row.currency)))))
}

/// What the import would do to the account that it is filed under.
fn effect(form: Form<StatementFields>, ledger: Ledger, rows: Rows) -> AnyView {
    let stated = Memo::new(move |_| form.with(|typed| read_flows(&ledger, rows, typed).ok()));
    let row = field!(form.ledgers).row(rows.ledger);
    live(move |view| {
        let Some((flows, coverage)) = stated.get() else { return nothing() };
        let accounts = &view.portfolio().accounts;
        let is_known = rows.account.is_some()
            || accounts.is_empty()
            || accounts.iter().any(|account| account.name == coverage.account);
        let unknown = (!is_known).then(|| {
            let warning =
                "No snapshot has this account's name, so these flows will give no return yet.";
            notice(Tone::Caution, warning, ())
        });
        (unknown, unlisted_flows(view, &row, &flows, &coverage)).into_any()
    })
}

fn unlisted_flows(
    view: &View,
    row: &Field<LedgerFields>,
    flows: &[Flow],
    coverage: &Coverage,
) -> Option<AnyView> {
    let unlisted = view.flows_lacking_from(flows, coverage);
    if unlisted.is_empty() {
        return None;
    }
    let headlines: Vec<_> = unlisted.iter().map(|flow| flow.entry().record.headline()).collect();
    let warning = format!(
        "On record for these days, and not in this file: {}. Importing withdraws that, so that no \
         money counts twice.",
        headlines.join("; ")
    );
    Some(notice(Tone::Caution, warning, field!(row.keeps_unlisted_flows).tick("Keep it as well")))
}
