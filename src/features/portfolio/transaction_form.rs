//! Typing a transaction, or correcting one.

use chrono::NaiveDate;
use leptos::prelude::*;
use priors_core::{
    Currency, History, Refusal, View,
    transaction::{Security, Transaction, TransactionKind as Kind},
};
use rust_decimal::Decimal;

use crate::{
    app::{app, route::Route},
    features::import::new_account,
    ui::{
        dialog,
        form::{DraftKey, Form, Number, Text, field, fields},
        format, fresh,
        layout::{Tone, notice},
        live,
        toast::Saved,
    },
};

/// The account of someone who has none yet.
const FIRST_ACCOUNT: &str = "Main";
/// A price this many times the last, or that much less, is likelier a slip than a move.
const FAR: Decimal = Decimal::TEN;

fields! {
    struct TransactionFields {
        kind: Option<Kind>,
        date: Option<NaiveDate>,
        symbol: Text,
        quantity: Number,
        ratio: Number,
        price: Number,
        fee: Number,
        amount: Number,
        account: Text,
        currency: Text,
    }
}

/// Which of the fields a kind has. What was typed into the others is not read.
struct Asked {
    symbol: bool,
    shares: bool,
    ratio: bool,
    fee: bool,
    amount: bool,
}

impl Asked {
    fn of(kind: Kind) -> Self {
        let is_trade = matches!(kind, Kind::Purchase | Kind::Sale);
        let is_transfer = matches!(kind, Kind::SharesIn | Kind::SharesOut);
        Self {
            symbol: !kind.is_flow() && kind != Kind::Conversion,
            shares: is_trade || is_transfer,
            ratio: kind == Kind::Split,
            fee: is_trade,
            amount: !is_transfer && kind != Kind::Split,
        }
    }
}

impl TransactionFields {
    /// In the account on show, or else where the latest transaction was.
    fn start(view: &View) -> Self {
        let location = app().location.get_untracked();
        let shown = location.get::<String>("account");
        let latest = view
            .registers()
            .iter()
            .filter(|register| shown.as_ref().is_none_or(|name| *name == register.account))
            .filter_map(|register| Some((&register.account, register.transactions.last()?)))
            .max_by_key(|(_, transaction)| transaction.date);
        let names = view.account_names();
        let shown = shown.filter(|name| names.contains(name));
        let account = latest.map(|(name, _)| name).or(shown.as_ref()).or(names.first());
        let account = account.map_or(FIRST_ACCOUNT, String::as_str);
        let symbol = match &location.route {
            Route::Symbol(symbol) => Some(symbol.clone()),
            _ => location.get("symbol"),
        };
        Self {
            kind: Some(Kind::Purchase),
            date: Some(view.today()),
            symbol: Text::maybe(symbol),
            account: Text::of(account),
            currency: Text::of(currency_of(view, account).unwrap_or_else(|| view.home_currency())),
            ..Self::default()
        }
    }

    fn of(transaction: &Transaction) -> Self {
        // Only these leave the direction to the number.
        let is_signed = matches!(transaction.kind, Kind::Conversion | Kind::Split);
        let plain = |figure: Option<Decimal>| {
            Number::maybe(figure.map(|it| if is_signed { it } else { it.abs() }))
        };
        Self {
            kind: Some(transaction.kind),
            date: Some(transaction.date),
            symbol: Text::maybe(transaction.security.as_ref().map(|security| &security.symbol)),
            quantity: plain(transaction.quantity),
            ratio: Number::maybe(transaction.ratio),
            price: Number::maybe(transaction.price),
            fee: Number::maybe(transaction.fee),
            amount: plain(transaction.amount),
            account: Text::of(&transaction.account),
            currency: Text::of(transaction.currency),
        }
    }

    /// What the form has no field for stays as `before` had it.
    fn read(&self, before: Option<&Transaction>) -> Result<Transaction, Refusal> {
        let kind = self.kind.ok_or(Refusal::Missing("the kind of transaction"))?;
        let date = self.date.ok_or(Refusal::Missing("a date"))?;
        let currency = self.currency.parse()?;
        let mut typed = match before.filter(|before| before.kind == kind) {
            Some(before) => before.clone(),
            None => Transaction::new(String::new(), date, kind, currency),
        };
        typed.account = self.account.trimmed();
        typed.date = date;
        typed.currency = currency;

        let asked = Asked::of(kind);
        if asked.symbol {
            typed.security = self.security(before)?;
        }
        if asked.shares {
            typed.quantity = self.quantity.decimal()?;
            typed.price = self.price.decimal()?;
            typed.price_currency = before.and_then(|before| before.price_currency);
            typed.multiplier = before.and_then(|before| before.multiplier);
            typed.rate = before.and_then(|before| before.rate);
        }
        if asked.ratio {
            let was_stated = typed.ratio;
            typed.ratio = self.ratio.decimal()?;
            // A new ratio takes the place of the shares that a broker booked.
            typed.quantity = typed.quantity.filter(|_| [None, was_stated].contains(&typed.ratio));
        }
        if asked.fee {
            typed.fee = self.fee.decimal()?;
        }
        if asked.amount {
            let is_stale = asked.fee && before.is_some_and(|before| self.outdates_amount(before));
            typed.amount = self.amount.decimal()?.filter(|_| !is_stale);
        }
        Ok(typed)
    }

    /// Such a sale is taken to show an earlier purchase, so a typo would raise the total.
    fn oversold(&self, view: &View) -> Option<AnyView> {
        let sale = self.read(None).ok().filter(|typed| typed.kind == Kind::Sale)?;
        let symbol = sale.security?.symbol;
        let owned = view.owned(Some(&sale.account), sale.date)?;
        let held = owned.held.iter().find(|held| held.symbol == symbol)?.quantity?;
        (sale.quantity?.abs() > held).then(|| {
            let held = format::number(held);
            notice(Tone::Caution, format!("This account held only {held} on that day."), ())
        })
    }

    /// A price in another currency, or in pence, would value the whole holding.
    fn odd_price(&self, view: &View) -> Option<AnyView> {
        let typed = self.read(None).ok().filter(|typed| Asked::of(typed.kind).shares)?;
        let symbol = view.names().of_security(typed.security.as_ref()?);
        let owned = view.owned(Some(&typed.account), typed.date)?;
        let held = owned.held.iter().find(|held| held.symbol == symbol)?;
        let last = held.price?.price;
        let paid_in = held.cost.value().map_or(owned.currency, |cost| cost.currency);
        let is_far = |price: Decimal| price / FAR > last.amount || price < last.amount / FAR;
        let is_odd = if typed.currency == last.currency {
            typed.price.is_some_and(is_far)
        } else {
            typed.currency != paid_in
        };
        let warning = format!("Its last price was {}.", format::unit_price(last));
        is_odd.then(|| notice(Tone::Caution, warning, ()))
    }

    fn security(&self, before: Option<&Transaction>) -> Result<Option<Security>, Refusal> {
        let Some(symbol) = self.symbol.parse_optional()? else { return Ok(None) };
        let known = before.and_then(|it| it.security.clone()).filter(|it| it.symbol == symbol);
        Ok(Some(known.unwrap_or_else(|| Security::new(symbol))))
    }

    /// Whether what a trade's amount follows from was changed, and the amount was not.
    fn outdates_amount(&self, before: &Transaction) -> bool {
        let was = Self::of(before);
        let is_as_it_was = (self.kind, &self.quantity, &self.price, &self.fee)
            == (was.kind, &was.quantity, &was.price, &was.fee);
        self.amount == was.amount && !is_as_it_was && self.price != Number::default()
    }
}

fn currency_of(view: &View, account: &str) -> Option<Currency> {
    let worked_out = view.owned(Some(account), view.today()).map(|owned| owned.currency);
    worked_out.or_else(|| Some(view.register(account)?.transactions.last()?.currency))
}

/// The currency goes with the account that is chosen, until the user types one.
fn follow_account(form: Form<TransactionFields>) {
    let (account, currency) = (field!(form.account).watch(), field!(form.currency));
    Effect::new(move |offered: Option<Option<Text>>| {
        let account = account.get().trimmed();
        untrack(|| {
            let usual = app().read(|view| currency_of(view, &account)).map(Text::of);
            let Some(offered) = offered else { return usual };
            if let Some(usual) = &usual
                && offered.as_ref().is_none_or(|offered| *offered == currency.get())
            {
                currency.set(usual.clone());
            }
            usual.or(offered)
        })
    });
}

pub fn open() {
    dialog::open("Type a transaction", || {
        let start = app().read(TransactionFields::start);
        let form = Form::with_draft(DraftKey::new("transaction"), start);
        follow_account(form);
        form.show("Save transaction", controls(form, None), |act, typed| {
            act.type_transaction(&typed.read(None)?, None, None)?;
            Ok(Saved::new("Transaction saved."))
        })
    });
}

/// Nothing unless the thing is a transaction, a deposit or a withdrawal that stands.
pub fn correct(history: &History) -> Option<AnyView> {
    let shown = history.shown().digest();
    let before = app().read(|view| view.transaction(shown).map(|(row, _)| row.clone()))?;
    let form = Form::correcting(history, TransactionFields::of(&before));
    let controls = (controls(form, Some(&before)), form.reason());
    Some(form.show_revising("Save changes", controls, move |act, typed, revising| {
        act.type_transaction(&typed.read(Some(&before))?, Some(revising.seen), revising.reason)?;
        Ok(Saved::new("Changes saved."))
    }))
}

fn controls(form: Form<TransactionFields>, before: Option<&Transaction>) -> AnyView {
    let kinds = Kind::ALL.iter().filter(|kind| **kind != Kind::None);
    let kind = field!(form.kind).select("Kind", kinds.map(|kind| (*kind, kind.label()))).view();
    let date = field!(form.date).date("Date").view();
    let price_label = match before.and_then(|before| before.price_currency) {
        Some(currency) => format!("Price in {currency}"),
        None => "Price".into(),
    };
    let chosen = field!(form.kind).watch();
    let figures = fresh(move || {
        let kind = chosen.get().unwrap_or(Kind::Purchase);
        untrack(|| figure_controls(form, kind, &price_label))
    });
    let accounts = app().read(|view| view.account_names());
    let account = field!(form.account).line("Account").suggest(accounts).view();
    let currency = field!(form.currency).line("Currency").view();
    let name = field!(form.account).watch();
    view! {
        <div class="pair tight">{kind}{date}</div>
        {figures}
        {before.is_none().then(|| live(move |view| form.with(|typed| (typed.oversold(view), typed.odd_price(view))).into_any()))}
        <div class="pair tight">{account}{currency}</div>
        {live(move |view| new_account(view, &name.get().trimmed()).into_any())}
    }
    .into_any()
}

fn figure_controls(form: Form<TransactionFields>, kind: Kind, price_label: &str) -> AnyView {
    let asked = Asked::of(kind);
    let mut controls = Vec::new();
    if asked.symbol {
        let known = app().read(|view| view.known_symbols());
        controls.push(field!(form.symbol).line("Symbol").suggest(known).view());
    }
    if asked.shares {
        controls.push(field!(form.quantity).number("Quantity").view());
        controls.push(field!(form.price).number(price_label).view());
    }
    if asked.ratio {
        controls.push(field!(form.ratio).number("New shares for each old").view());
    }
    if asked.fee {
        controls.push(field!(form.fee).number("Fee").view());
    }
    let amount = asked.amount.then(|| {
        let amount = field!(form.amount).number("Amount");
        match kind {
            Kind::Purchase | Kind::Sale => {
                amount.hint("Left alone, it follows from the quantity, price and fee.")
            }
            Kind::Conversion => amount.hint("Type each currency apart. What left is negative."),
            _ => amount,
        }
        .view()
    });
    let controls =
        (!controls.is_empty()).then(|| view! { <div class="pair tight">{controls}</div> });
    (controls, amount).into_any()
}

#[cfg(test)]
mod tests {
    use rust_decimal::dec;
    use serde_json::json;

    use super::*;
    use crate::ui::form::from_draft;

    fn purchase() -> Transaction {
        let typed: TransactionFields = from_draft(json!({
            "kind": "purchase", "date": "2026-03-02", "symbol": "ko", "quantity": "100",
            "price": "50", "fee": "10", "account": "Main", "currency": "USD",
        }));
        typed.read(None).unwrap().as_typed(None).unwrap()
    }

    fn corrected(change: impl FnOnce(&mut TransactionFields)) -> Transaction {
        let before = purchase();
        let mut typed = TransactionFields::of(&before);
        change(&mut typed);
        typed.read(Some(&before)).unwrap().as_typed(Some(&before)).unwrap()
    }

    #[test]
    fn a_form_that_is_left_alone_says_what_it_was_given() {
        assert_eq!(purchase().amount, Some(dec!(-5010)));
        assert_eq!(corrected(|_| ()), purchase());
    }

    #[test]
    fn the_amount_follows_a_corrected_quantity_unless_it_is_corrected_too() {
        assert_eq!(corrected(|it| it.quantity = Number::of(10)).amount, Some(dec!(-510)));
        let both = corrected(|it| (it.quantity, it.amount) = (Number::of(10), Number::of(512)));
        assert_eq!(both.amount, Some(dec!(-512)));
    }

    #[test]
    fn what_was_typed_for_another_kind_is_not_read() {
        let deposit = corrected(|it| it.kind = Some(Kind::Deposit));
        assert_eq!((deposit.security, deposit.quantity, deposit.fee), (None, None, None));
        assert_eq!(deposit.amount, Some(dec!(5010)));
    }
}
