//! The preview of a list of transactions: its flows, the period that it covers, and what only
//! the user can decide.

use leptos::prelude::*;
use priors_core::{
    Act, Money, Refusal, Source,
    flow::{self, Coverage, Flow},
    portfolio::Account,
};
use priors_import::{
    activity::{Activity, Ledger, Movement},
    positions::Positions,
};

use crate::{
    app::app,
    features::portfolio::snapshot_form::CURRENCIES,
    ui::{
        format,
        forms::{Form, Values, pair},
        layout::*,
        live, nothing, quiet_button,
    },
};

/// The fields that hold a ledger's account and currency: those of the same file's positions, if any.
fn keys(at: usize, ledger: &Ledger, positions: Option<&Positions>) -> (String, String, bool) {
    let accounts = positions.map_or(&[][..], |positions| &positions.accounts);
    match accounts.iter().position(|account| {
        account.name == ledger.name || (accounts.len() == 1 && ledger.name.is_none())
    }) {
        Some(held) => (format!("account:{held}"), format!("currency:{held}"), true),
        None => (format!("ledger:{at}"), format!("unit:{at}"), false),
    }
}

pub fn start(
    read: &Activity,
    positions: Option<&Positions>,
    known: &[Account],
    start: Values,
) -> Values {
    let mut start = start.with("covers_from", read.from).with("covers_until", read.until);
    for (at, ledger) in read.accounts.iter().enumerate() {
        let (account, currency, shared) = keys(at, ledger, positions);
        if !shared {
            let only = known.first().filter(|_| known.len() == 1 && ledger.name.is_none());
            let same = known.iter().find(|own| Some(&own.name) == ledger.name.as_ref()).or(only);
            start =
                start.maybe(&account, same.map(|own| &own.name).or(ledger.name.as_ref())).maybe(
                    &currency,
                    same.map(|own| own.latest().currency).or(read.suggested_currency),
                );
        }
        // What was decided when an earlier file covered the same day is not asked again.
        for (n, row) in ledger.doubtful.iter().enumerate() {
            let (name, day) = (start.text(&account), (row.date, row.date));
            let counted = |view: &priors_core::View| {
                view.recorded_flows(&name, day).iter().any(|flow| Some(flow.amount) == row.amount)
            };
            let decided = app().read(|view| {
                counted(view)
                    .then_some("yes")
                    .or_else(|| view.was_itemised(&name, row.date).then_some("no"))
            });
            start = start
                .maybe(&format!("doubt:{at}:{n}"), decided)
                .maybe(&format!("worth:{at}:{n}"), row.amount);
        }
    }
    start
}

fn worth(row: &Movement) -> String {
    match (row.amount, row.currency) {
        (Some(amount), Some(currency)) => format::signed_money(Money { amount, currency }),
        (amount, _) => amount.map_or("no amount".into(), format::signed_number),
    }
}

pub fn fields(
    form: Form,
    read: &Activity,
    positions: Option<&Positions>,
    known: &[Account],
) -> AnyView {
    let flows = read.accounts.iter().map(|ledger| ledger.flows.len()).sum();
    let summary = format!(
        "{}. {} trades, income or fees, which are not flows.",
        format::count(flows, "deposit or withdrawal", "deposits and withdrawals"),
        format::count(read.inside, "other row is", "other rows are"),
    );
    let hint = "Widen this to the period that you asked your broker for.";
    let period = pair((
        form.date("covers_from", "It lists every flow from").hint(hint).view(),
        form.date("covers_until", "Until").view(),
    ));
    let ledger = |(at, ledger): (usize, &Ledger)| {
        let (account, currency, shared) = keys(at, ledger, positions);
        let lacks_currency =
            ledger.flows.iter().chain(&ledger.doubtful).any(|row| row.currency.is_none());
        let named = (!shared).then(|| {
            let name = form
                .line(&account, "Account")
                .suggest(known.iter().map(|own| &own.name))
                .hint("As its snapshots are named.")
                .view();
            pair((
                name,
                lacks_currency.then(|| {
                    form.line(&currency, "Currency")
                        .suggest(CURRENCIES)
                        .hint("The file does not say for sure.")
                        .view()
                }),
            ))
        });
        let list = (!ledger.flows.is_empty()).then(|| {
            windowed(ledger.flows.clone(), 8, |rows| {
                table(
                    "Flows",
                    &["Flow", "Date", "Amount"],
                    rows.iter().map(|row| {
                        [row.text.clone(), format::date(row.date), worth(row)]
                            .map(IntoAny::into_any)
                            .into()
                    }),
                )
            })
        });
        view! {
            <div class="form inset">
                {named}<div>{list}</div>{doubts(form, at, &ledger.doubtful)}
                {effect(form, at, ledger.clone(), keys(at, ledger, positions))}
            </div>
        }
    };
    view! {
        <p>{summary}</p>
        {period}
        {read.accounts.iter().enumerate().map(ledger).collect_view()}
    }
    .into_any()
}

fn doubts(form: Form, at: usize, rows: &[Movement]) -> Option<AnyView> {
    let ask = |(n, row): (usize, &Movement)| {
        let (key, legend) = (
            format!("doubt:{at}:{n}"),
            format!("{}, {}: {}", format::date(row.date), worth(row), row.text),
        );
        let (answer, needs_amount) = (form.watch(&key), row.amount.is_none());
        let amount = move || {
            (needs_amount && answer.get() == "yes").then(|| {
                pair(
                    form.number(&format!("worth:{at}:{n}"), "What it was worth")
                        .hint("Negative if it left.")
                        .view(),
                )
            })
        };
        (
            form.radios(
                &key,
                &legend,
                [("yes", "It entered or left the account"), ("no", "It stayed inside")],
            ),
            amount,
        )
    };
    let count = rows.len();
    let none = (count > 1).then(|| {
        padded(quiet_button("They all stayed inside", move || {
            (0..count).for_each(|n| form.set(&format!("doubt:{at}:{n}"), "no"))
        }))
    });
    let why = notice(
        Tone::Caution,
        "Only you can tell whether these are flows. Shares that moved in and are not counted \
         would look like a gain.",
        (),
    );
    (count > 0).then(|| (why, rows.iter().enumerate().map(ask).collect_view(), none).into_any())
}

/// One account's flows, and the period in which there are no others, as the form has them now.
fn stated(
    values: &Values,
    at: usize,
    ledger: &Ledger,
    (account, currency): (&str, &str),
) -> Result<(Vec<Flow>, Coverage), Refusal> {
    let from = values.required("covers_from", "the first day that the file covers")?;
    let until = values.required("covers_until", "the last day that the file covers")?;
    let mut rows: Vec<_> = ledger.flows.iter().map(|row| (row, row.amount)).collect();
    for (n, row) in ledger.doubtful.iter().enumerate() {
        match values.text(&format!("doubt:{at}:{n}")).as_str() {
            "yes" => rows.push((row, values.decimal(&format!("worth:{at}:{n}"))?)),
            "no" => {}
            _ => return Err(Refusal::Missing("an answer for each row that may be a flow")),
        }
    }
    let dated = |(row, amount): (&Movement, Option<_>)| {
        let currency = row
            .currency
            .or(values.checked(currency)?)
            .ok_or(Refusal::Missing("the currency of the amounts"))?;
        Ok((
            row.date,
            Money { amount: amount.ok_or(Refusal::Missing("what each flow was worth"))?, currency },
        ))
    };
    let account = values.text(account);
    let flows =
        flow::numbered(&account, rows.into_iter().map(dated).collect::<Result<Vec<_>, Refusal>>()?);
    Ok((flows, Coverage { account, from, until }))
}

/// What the import would do to the account that it is filed under.
fn effect(
    form: Form,
    at: usize,
    ledger: Ledger,
    (account, currency, shared): (String, String, bool),
) -> AnyView {
    let typed = Memo::new(move |_| {
        form.with(|values| stated(values, at, &ledger, (&account, &currency)).ok())
    });
    live(move |view| {
        let Some((flows, coverage)) = typed.get() else { return nothing() };
        let accounts = &view.portfolio().accounts;
        let is_known = shared
            || accounts.is_empty()
            || accounts.iter().any(|own| own.name == coverage.account);
        let stray = (!is_known).then(|| {
            notice(
                Tone::Caution,
                "No snapshot has this account's name, so these flows will give no return yet.",
                (),
            )
        });
        let lacking: Vec<_> = view
            .flows_lacking_from(&flows, &coverage)
            .iter()
            .map(|flow| flow.entry().record.headline())
            .collect();
        let replaced = (!lacking.is_empty()).then(|| {
            let text = format!(
                "On record for these days, and not in this file: {}. Importing withdraws that, so \
                 that no money counts twice.",
                lacking.join("; ")
            );
            notice(Tone::Caution, text, form.tick(&format!("keep:{at}"), "Keep it as well"))
        });
        (stray, replaced).into_any()
    })
}

pub fn write(
    act: &mut Act,
    read: &Activity,
    positions: Option<&Positions>,
    values: &Values,
    source: &Source,
) -> Result<(), Refusal> {
    for (at, ledger) in read.accounts.iter().enumerate() {
        let (account, currency, _) = keys(at, ledger, positions);
        let (flows, coverage) = stated(values, at, ledger, (&account, &currency))?;
        for gone in act
            .view()
            .flows_lacking_from(&flows, &coverage)
            .iter()
            .filter(|_| !values.is_ticked(&format!("keep:{at}")))
        {
            act.withdraw(gone.digest(), Some("A file that lists every flow does not have it"))?;
        }
        act.import_flows(&flows, &coverage, source)?;
    }
    Ok(())
}
