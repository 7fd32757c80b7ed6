//! The preview of a list of transactions: its flows, the period that it covers, and what only
//! the user can decide.

use leptos::prelude::*;
use priors_core::{
    Act, Money, Refusal, Source, Thing, View,
    flow::{self, Coverage, Doubt, Flow, Unlisted},
    portfolio::Account,
};
use priors_import::{
    activity::{Activity, Ledger},
    positions::Positions,
};

use crate::{
    app::route::Route,
    features::import::{
        filing::Origin,
        movement::{self, Answer, DoubtFields},
        positions::{AccountFields, currency_control},
        statement::StatementFields,
    },
    ui::{
        form::{Field, Form, Text, field, fields, pair},
        format,
        layout::{Tone, link, notice, padded, windowed},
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
        withdraws_other_files_flows: bool,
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
    view: &View,
    origin: &Origin,
    activity: &Activity,
    positions: Option<&Positions>,
    accounts: &[AccountFields],
) -> Vec<LedgerFields> {
    let in_file: Vec<_> = activity.accounts.iter().map(|ledger| origin.of_ledger(ledger)).collect();
    let suggested = view.suggest_accounts(&in_file);
    let mut ledgers = Vec::new();
    for (at, (ledger, suggested)) in activity.accounts.iter().zip(suggested).enumerate() {
        let AccountFields { name, currency } = match Rows::of(at, ledger, positions).account {
            Some(account) => accounts[account].clone(),
            None => {
                let known = suggested.as_ref().and_then(|name| view.account(name));
                let currency = known.map(|known| known.latest().currency);
                let currency = Text::maybe(currency.or(activity.suggested_currency));
                AccountFields { name: Text::maybe(suggested), currency }
            }
        };
        let certain = ledger.flows.iter().filter_map(|flow| Some((flow.date, flow.amount?)));
        let doubts: Vec<_> = ledger.doubtful.iter().map(movement::doubt).collect();
        let doubts = view.earlier_answers(&name.trimmed(), certain, &doubts);
        let doubts = doubts.iter().map(DoubtFields::of).collect();
        ledgers.push(LedgerFields { account: name, currency, doubts, ..LedgerFields::default() });
    }
    ledgers
}

/// What the file and the user say of one account.
#[derive(Clone, PartialEq)]
struct Stated {
    flows: Vec<Flow>,
    /// The period in which there are no others.
    coverage: Coverage,
    doubts: Vec<Doubt>,
}

impl Stated {
    fn unlisted(&self, view: &View, file_name: &str) -> Unlisted {
        view.unlisted_flows(&self.flows, &self.coverage, &self.doubts, file_name)
    }
}

fn read_flows(ledger: &Ledger, rows: Rows, typed: &StatementFields) -> Result<Stated, Refusal> {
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
    let doubts = row.doubts.iter().zip(&ledger.doubtful);
    Ok(Stated {
        flows: flow::numbered(&account, dated),
        coverage: Coverage { account, from, until },
        doubts: doubts.map(|(typed, movement)| typed.read(movement)).collect(),
    })
}

pub fn write(
    act: &mut Act,
    activity: &Activity,
    positions: Option<&Positions>,
    typed: &StatementFields,
    origin: &Origin,
    source: &Source,
) -> Result<(), Refusal> {
    for (at, (ledger, row)) in activity.accounts.iter().zip(&typed.ledgers).enumerate() {
        let stated = read_flows(ledger, Rows::of(at, ledger, positions), typed)?;
        let unlisted = stated.unlisted(act.view(), source.title.as_deref().unwrap_or_default());
        let replaced = unlisted.replaced.iter().filter(|_| !row.keeps_unlisted_flows);
        let overruled = unlisted.in_other_files.iter().filter(|_| row.withdraws_other_files_flows);
        for flow in replaced.chain(overruled) {
            act.withdraw_flow(flow, Some("A file that lists every flow does not have it"))?;
        }
        act.import_flows(&stated.flows, &stated.coverage, source)?;
        act.answer_doubts(&stated.coverage.account, &stated.doubts);
        act.file_under(&origin.of_ledger(ledger), &stated.coverage.account);
    }
    Ok(())
}

pub fn controls(
    form: Form<StatementFields>,
    activity: &Activity,
    positions: Option<&Positions>,
    known: &[Account],
    file_name: &str,
) -> AnyView {
    let flows: usize = activity.accounts.iter().map(|ledger| ledger.flows.len()).sum();
    let mut summary = String::new();
    if flows > 0 {
        summary += &format::count(flows, "deposit or withdrawal", "deposits and withdrawals");
        summary += ". ";
    }
    if activity.inside > 0 {
        summary += &format::count(activity.inside, "other row is", "other rows are");
        summary += " trades, income or fees, which are not flows.";
    }
    let hint = "Widen this to the period that you asked your broker for.";
    let period = pair((
        field!(form.covers_from).date("It lists every flow from").hint(hint).view(),
        field!(form.covers_until).date("Until").view(),
    ));
    let ledgers = activity
        .accounts
        .iter()
        .enumerate()
        .map(|(at, ledger)| {
            ledger_controls(form, ledger, Rows::of(at, ledger, positions), known, file_name)
        })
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
    file_name: &str,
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
            {effect(form, ledger.clone(), rows, file_name.to_owned())}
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
fn effect(form: Form<StatementFields>, ledger: Ledger, rows: Rows, file_name: String) -> AnyView {
    let stated = Memo::new(move |_| form.with(|typed| read_flows(&ledger, rows, typed).ok()));
    let row = field!(form.ledgers).row(rows.ledger);
    live(move |view| {
        let Some(stated) = stated.get() else { return nothing() };
        let is_known = rows.account.is_some()
            || view.portfolio().accounts.is_empty()
            || view.account(&stated.coverage.account).is_some();
        let unknown = (!is_known).then(|| {
            let warning =
                "No snapshot has this account's name, so these flows will give no return yet.";
            notice(Tone::Caution, warning, ())
        });
        let unlisted = unlisted_flows(&stated.unlisted(view, &file_name), &row);
        (unknown, unlisted, withdrawn_flows(view, &stated.flows)).into_any()
    })
}

fn unlisted_flows(unlisted: &Unlisted, row: &Field<LedgerFields>) -> AnyView {
    let warn = |flows: &[Thing<Flow>], effect: &str, choice: &Field<bool>, label: &str| {
        let headlines: Vec<_> = flows.iter().map(|flow| flow.entry().record.headline()).collect();
        let warning = format!(
            "On record for these days, and not in this file: {}. {effect}",
            headlines.join("; ")
        );
        (!flows.is_empty()).then(|| notice(Tone::Caution, warning, choice.tick(label)))
    };
    let replaced = warn(
        &unlisted.replaced,
        "Importing withdraws that, so that no money counts twice.",
        &field!(row.keeps_unlisted_flows),
        "Keep it as well",
    );
    let in_other_files = warn(
        &unlisted.in_other_files,
        "Another file lists that, so it stays.",
        &field!(row.withdraws_other_files_flows),
        "This file is right: withdraw it",
    );
    (replaced, in_other_files).into_any()
}

fn withdrawn_flows(view: &View, flows: &[Flow]) -> Option<AnyView> {
    let withdrawn = view.withdrawn_flows(flows);
    let links = withdrawn.iter().map(|flow| {
        let record = &flow.shown().record;
        padded(link(Route::Record(record.digest()).href(), record.headline()))
    });
    let warning = "What you withdrew stays withdrawn, unless you bring it back on its own page.";
    (!withdrawn.is_empty()).then(|| notice(Tone::Caution, warning, links.collect_view()))
}
