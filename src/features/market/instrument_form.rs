//! Saying what a symbol is, what else it is called, and when it split.

use chrono::NaiveDate;
use priors_core::{Refusal, Symbol, instrument::Instrument, sector, split::Split};
use rust_decimal::Decimal;

use crate::{
    app::app,
    ui::{
        dialog,
        forms::{Form, Values, pair},
        toast::Saved,
    },
};

pub fn describe(said: Instrument) {
    dialog::open(format!("About {}", said.symbol), move || {
        let start = Values::default()
            .maybe("same_as", said.same_as.as_ref())
            .maybe("is_company", said.is_company)
            .maybe("sector", said.sector.as_ref());
        let (form, symbol) = (Form::passing(start), said.symbol.clone());
        let kinds = [
            ("", "Let Priors judge"),
            ("true", "One company"),
            ("false", "A fund that holds others"),
        ];
        let hint = "An existing symbol links the two, and a new one renames this. Your records \
                    stay as they were written.";
        let fields = (
            form.line("same_as", "It is the same as")
                .suggest(app().read(|view| view.known_symbols()))
                .hint(hint)
                .view(),
            pair((
                form.select("is_company", "It is", kinds).view(),
                form.line("sector", "Sector").suggest(sector::names()).view(),
            )),
        );
        form.show("Save", fields, move |act, values| {
            let said = Instrument {
                symbol: symbol.clone(),
                same_as: values.checked("same_as")?,
                is_company: values.parsed("is_company"),
                sector: values.optional("sector"),
            };
            act.describe(&said).map(|_| Saved::new("Saved."))
        })
    });
}

/// `quantities`, from before and after, suggest the ratio.
pub fn split(symbol: Symbol, date: NaiveDate, quantities: Option<(Decimal, Decimal)>) {
    dialog::open(format!("Record a split of {symbol}"), move || {
        let (new, old) = quantities.and_then(Split::likely_ratio).unzip();
        let (form, symbol) = (
            Form::passing(Values::default().with("date", date).maybe("new", new).maybe("old", old)),
            symbol.clone(),
        );
        let fields = (
            pair((
                form.number("new", "New shares").view(),
                form.number("old", "For old shares").view(),
            )),
            pair(form.date("date", "First day of the new shares").view()),
        );
        form.show("Record split", fields, move |act, values| {
            let shares =
                |name| values.decimal(name)?.ok_or(Refusal::Missing("both numbers of shares"));
            let split = Split {
                symbol: symbol.clone(),
                date: values.required("date", "a date")?,
                new: shares("new")?,
                old: shares("old")?,
            };
            act.record_split(&split).map(|_| Saved::new("Split recorded."))
        })
    });
}
