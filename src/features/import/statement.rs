//! The preview of a broker's, vendor's or issuer's file: one form for all its parts.

mod earlier;

use std::sync::Arc;

use chrono::NaiveDate;
use leptos::prelude::*;
use priors_core::{Act, Digest, Refusal, Source, View};
use priors_import::{Examined, Reading, Statement, prices::History, transactions::Listing};

use self::earlier::Earlier;
use crate::{
    app::{
        app,
        route::{Location, Route},
    },
    features::import::{
        filing::Origin,
        fund,
        offered::Offered,
        positions::{self, AccountFields},
        preview::{NOTHING_NEW, left_out},
        prices::{self, PriceFields},
        rates::{self, RateFields},
        transactions::{Preview, Proposal, TransactionFields},
    },
    ui::{
        form::{DraftKey, Form, Text, field, fields},
        format, fresh,
        layout::{Tone, notice},
        nothing,
        toast::Saved,
    },
};

/// The hint of a field that the file does not fill.
pub const NOT_IN_FILE: &str = "The file does not say.";

fields! {
    /// Each list has one row for each of the statement's parts of that sort, in the same order.
    /// What the file states is held here too, though it has no control.
    pub struct StatementFields {
        pub positions_on: Option<NaiveDate>,
        pub accounts: Vec<AccountFields>,
        pub transactions: TransactionFields,
        pub prices: Vec<PriceFields>,
        pub rates: Vec<RateFields>,
        pub fund: Text,
        pub held_on: Option<NaiveDate>,
    }
}

/// All that was read from one file.
struct Contents {
    statement: Statement,
    earlier: Earlier,
    unadjusted: Vec<History>,
    listing: Option<Arc<Listing>>,
    origin: Origin,
}

/// What the form holds before the user says anything, as the journal stands.
#[derive(Clone, PartialEq)]
struct Start {
    fields: StatementFields,
    proposal: Option<Proposal>,
}

impl Start {
    fn of(view: &View, contents: &Contents, file_name: &str) -> Self {
        let positions = contents.statement.positions.as_ref();
        let propose =
            |listing| Proposal::new(view, listing, positions, contents.origin.file, file_name);
        let proposal = contents.listing.clone().map(propose);
        let transactions = proposal.as_ref().map(Proposal::fields).unwrap_or_default();
        Self {
            fields: StatementFields { transactions, ..StatementFields::of(view, contents) },
            proposal,
        }
    }
}

impl StatementFields {
    fn of(view: &View, contents: &Contents) -> Self {
        let Contents { statement, earlier, origin, .. } = contents;
        let mut start = Self {
            prices: statement.prices.iter().map(PriceFields::of).collect(),
            rates: statement.rates.iter().map(RateFields::of).collect(),
            ..Self::default()
        };
        if let Some(part) = &statement.positions {
            start.positions_on = part.suggested_date;
            start.accounts = positions::start(view, origin, &earlier.all_accounts);
        }
        if let Some(part) = &statement.fund {
            start.fund = Text::maybe(part.suggested_symbol.as_ref());
            start.held_on = part.suggested_date;
        }
        start
    }
}

/// The end of a sentence that says what a file holds.
pub fn span((from, until): (NaiveDate, NaiveDate)) -> String {
    if from == until {
        return format!(", on {}", format::full_date(from));
    }
    format!(", {} to {}", format::full_date(from), format::full_date(until))
}

/// `layout` is the names of the file's columns.
pub fn preview(file: Offered, examined: Examined, layout: String) -> AnyView {
    let Reading::Statement(statement) = examined.reading else { return nothing() };
    let contents = Arc::new(Contents {
        earlier: Earlier::new(examined.earlier, statement.positions.as_ref()),
        statement: *statement,
        unadjusted: examined.unadjusted,
        listing: examined.transactions.map(Arc::new),
        origin: Origin { file: file.content().digest(), layout },
    });
    // Importing one of several files can tell which account the next belongs to.
    let start = Memo::new({
        let (contents, name) = (Arc::clone(&contents), file.name.clone());
        move |_| app().read(|view| Start::of(view, &contents, &name))
    });
    fresh(move || {
        let start = start.get();
        untrack(|| form(file.clone(), Arc::clone(&contents), start))
    })
}

fn form(file: Offered, contents: Arc<Contents>, Start { fields, proposal }: Start) -> AnyView {
    // The same file read another way has other rows to answer for.
    let reading = Digest::of(serde_json::to_vec(&contents.statement).unwrap_or_default());
    let key = DraftKey::new("import").and(contents.origin.file.short()).and(reading.short());
    let form = Form::with_draft(key, fields);
    let transactions = proposal.clone().map(|proposal| Preview::new(form, proposal));
    let controls = (
        controls(form, &contents),
        contents.earlier.controls(form),
        transactions.map(Preview::controls),
        left_out(&contents.statement.left_out),
        nothing_new(form, Arc::clone(&contents), transactions, Source::file(&file.name)),
    );
    form.show(submit_label(&contents), controls, move |act, typed| {
        let next = next_page(act.view(), &contents.statement, proposal.as_ref(), typed);
        write(act, &contents, typed, &Source::file(&file.name))?;
        if let Some(proposal) = &proposal {
            proposal.write(act, typed)?;
        }
        if let Some(mapping) = &file.mapping {
            act.remember(mapping)?;
        }
        let saved = match file.receipt(act)? {
            Some(_) => Saved::new(format!("Imported {}.", file.name)),
            None => Saved::settled(NOTHING_NEW),
        };
        Ok(file.imported_to(saved, next))
    })
}

fn controls(form: Form<StatementFields>, Contents { statement, origin, .. }: &Contents) -> AnyView {
    let positions =
        statement.positions.as_ref().map(|part| positions::controls(form, part, origin));
    let histories = statement.prices.iter().enumerate();
    let prices = histories.map(|(at, history)| prices::controls(form, at, history)).collect_view();
    let tables = statement.rates.iter().enumerate();
    let rates = tables
        .map(|(at, table)| rates::controls(&field!(form.rates).row(at), table))
        .collect_view();
    let fund = statement.fund.as_ref().map(|part| fund::controls(form, part));
    (positions, prices, rates, fund).into_any()
}

/// Says so while importing, as the form stands, would write nothing.
fn nothing_new(
    form: Form<StatementFields>,
    contents: Arc<Contents>,
    transactions: Option<Preview>,
    source: Source,
) -> AnyView {
    let adds_nothing = Memo::new(move |_| {
        if transactions.is_some_and(|transactions| !transactions.changes_nothing()) {
            return false;
        }
        let mut histories = contents.statement.prices.iter().enumerate();
        let joins = |(at, history)| {
            form.with(|typed| app().read(|view| prices::joins(view, typed, at, history)))
        };
        if histories.any(joins) {
            return false;
        }
        let rehearsed =
            form.with(|typed| app().rehearse(|act| write(act, &contents, typed, &source)));
        rehearsed.is_ok_and(|((), batch)| batch.is_empty())
    });
    fresh(move || adds_nothing.get().then(|| notice(Tone::Plain, NOTHING_NEW, ())).into_any())
}

fn submit_label(Contents { statement, listing, .. }: &Contents) -> &'static str {
    match (&statement.positions, listing) {
        (Some(_), None) => "Import holdings",
        (Some(_), Some(_)) => "Import statement",
        (None, Some(_)) => "Import transactions",
        (None, None) if statement.fund.is_some() => "Import holdings",
        (None, None) if statement.prices.is_empty() => "Import rates",
        (None, None) => "Import prices",
    }
}

/// All but the transactions, which are too many to rehearse at each keystroke.
fn write(
    act: &mut Act,
    contents: &Contents,
    typed: &StatementFields,
    source: &Source,
) -> Result<(), Refusal> {
    let Contents { statement, earlier, unadjusted, origin, .. } = contents;
    earlier.write(act, typed, origin, source)?;
    if let Some(part) = &statement.positions {
        positions::write(act, part, typed, origin, source)?;
    }
    for (history, row) in statement.prices.iter().zip(&typed.prices) {
        history.record(act, &row.read(history)?, unadjusted, source)?;
    }
    for (table, row) in statement.rates.iter().zip(&typed.rates) {
        act.add_rates(row.read()?, source.title.as_deref().unwrap_or_default(), &table.quotes)?;
    }
    if let Some(part) = &statement.fund {
        fund::write(act, part, typed, source)?;
    }
    Ok(())
}

/// `view` is of the journal before the import.
fn next_page(
    view: &View,
    statement: &Statement,
    proposal: Option<&Proposal>,
    typed: &StatementFields,
) -> Location {
    if statement.fund.is_some() {
        return Route::Exposure.here();
    }
    if let Some(symbol) = typed.prices.first().and_then(|row| row.symbol.parse().ok()) {
        return Route::Symbol(symbol).here();
    }
    let mut accounts: Vec<_> = typed.accounts.iter().map(|row| row.name.trimmed()).collect();
    accounts.extend(proposal.into_iter().flat_map(|proposal| proposal.account_names(typed)));
    // What is new about a second statement, or about flows alone, is the return between statements.
    let compared = accounts.iter().find_map(|name| view.account(name));
    match compared.filter(|_| !proposal.is_some_and(Proposal::has_trades)) {
        Some(account) => Route::Statements.here().with("account", &account.name),
        None => Route::Portfolio.here(),
    }
}
