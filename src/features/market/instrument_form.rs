//! Saying what a symbol is, what else it is called, and when it split.

use chrono::NaiveDate;
use leptos::prelude::*;
use priors_core::{Refusal, Symbol, instrument::Instrument, sector, split::Split};
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::{
    app::app,
    ui::{
        dialog,
        form::{DraftKey, Form, Number, Text, field, fields, pair},
        toast::Saved,
    },
};

/// Each goes by the value of [`Instrument::is_company`] that it stands for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Kind {
    #[serde(rename = "true")]
    Company,
    #[serde(rename = "false")]
    Fund,
}

const KINDS: [(Option<Kind>, &str); 3] = [
    (None, "Let Priors judge"),
    (Some(Kind::Company), "One company"),
    (Some(Kind::Fund), "A fund that holds others"),
];

fields! {
    struct InstrumentFields { same_as: Text, kind: Option<Kind>, sector: Text }
}

impl InstrumentFields {
    fn of(instrument: &Instrument) -> Self {
        let kind = |is_company| if is_company { Kind::Company } else { Kind::Fund };
        Self {
            same_as: Text::maybe(instrument.same_as.as_ref()),
            kind: instrument.is_company.map(kind),
            sector: Text::maybe(instrument.sector.as_ref()),
        }
    }

    fn read(&self, symbol: &Symbol) -> Result<Instrument, Refusal> {
        Ok(Instrument {
            symbol: symbol.clone(),
            same_as: self.same_as.parse_optional()?,
            is_company: self.kind.map(|kind| kind == Kind::Company),
            sector: self.sector.optional(),
        })
    }
}

pub fn describe(instrument: Instrument) {
    dialog::open(format!("About {}", instrument.symbol), move || description_form(&instrument));
}

fn description_form(instrument: &Instrument) -> AnyView {
    let symbol = instrument.symbol.clone();
    let key = DraftKey::new("instrument").and(&symbol);
    let form = Form::editing(key, move |view| InstrumentFields::of(&view.instrument(&symbol)));
    let hint = "An existing symbol links the two, and a new one renames this. Your records stay \
                as they were written.";
    let controls = (
        field!(form.same_as)
            .line("It is the same as")
            .suggest(app().read(|view| view.known_symbols()))
            .hint(hint)
            .view(),
        pair((
            field!(form.kind).select("It is", KINDS).view(),
            field!(form.sector).line("Sector").suggest(sector::names()).view(),
        )),
    );
    let symbol = instrument.symbol.clone();
    form.show("Save", controls, move |act, typed| {
        act.describe(&typed.read(&symbol)?)?;
        Ok(Saved::new("Saved."))
    })
}

fields! {
    struct SplitFields { new: Number, old: Number, date: Option<NaiveDate> }
}

impl SplitFields {
    fn read(&self, symbol: &Symbol) -> Result<Split, Refusal> {
        let shares =
            |typed: &Number| typed.decimal()?.ok_or(Refusal::Missing("both numbers of shares"));
        Ok(Split {
            symbol: symbol.clone(),
            date: self.date.ok_or(Refusal::Missing("a date"))?,
            new: shares(&self.new)?,
            old: shares(&self.old)?,
        })
    }
}

/// `quantities`, from before and after, suggest the ratio.
pub fn split(symbol: Symbol, date: NaiveDate, quantities: Option<(Decimal, Decimal)>) {
    dialog::open(format!("Record a split of {symbol}"), move || {
        let (new, old) = quantities.and_then(Split::likely_ratio).unzip();
        let start =
            SplitFields { new: Number::maybe(new), old: Number::maybe(old), date: Some(date) };
        split_form(symbol.clone(), start)
    });
}

fn split_form(symbol: Symbol, start: SplitFields) -> AnyView {
    let form = Form::with_draft(DraftKey::new("split").and(&symbol), start);
    let controls = (
        pair((
            field!(form.new).number("New shares").view(),
            field!(form.old).number("For old shares").view(),
        )),
        pair(field!(form.date).date("First day of the new shares").view()),
    );
    form.show("Record split", controls, move |act, typed| {
        act.record_split(&typed.read(&symbol)?)?;
        Ok(Saved::new("Split recorded."))
    })
}
