//! The preview of a broker's, vendor's or issuer's file: one form for all its parts.

use std::sync::Arc;

use leptos::prelude::*;
use priors_core::{Act, Refusal, Source};
use priors_import::Statement;

use crate::{
    app::{app, route::Route},
    features::import::{
        activity, market,
        offered::{NOTHING_NEW, Offered, left_out},
        positions,
    },
    ui::{
        forms::{Form, Values},
        fresh,
        layout::*,
        toast::Saved,
    },
};

fn write(act: &mut Act, read: &Statement, values: &Values, source: &Source) -> Result<(), Refusal> {
    read.positions.iter().try_for_each(|part| positions::write(act, part, values, source))?;
    read.activity
        .iter()
        .try_for_each(|part| activity::write(act, part, read.positions.as_ref(), values, source))?;
    market::write(act, read, values, source)
}

pub fn preview(file: Offered, read: Statement) -> AnyView {
    let (read, known) = (Arc::new(read), app().read(|view| view.portfolio().accounts.clone()));
    let start = read
        .positions
        .iter()
        .fold(market::start(&read), |start, part| positions::start(part, &known, start));
    let form =
        Form::passing(read.activity.iter().fold(start, |start, part| {
            activity::start(part, read.positions.as_ref(), &known, start)
        }));

    let (tried, source) = (Arc::clone(&read), Source::file(&file.name));
    let adds_nothing = Memo::new(move |_| {
        let rehearsed =
            form.with(|values| app().rehearse(|act| write(act, &tried, values, &source)));
        rehearsed.is_ok_and(|((), batch)| batch.is_empty())
    });
    let fields = (
        read.positions.as_ref().map(|part| positions::fields(form, part, &known)),
        read.activity
            .as_ref()
            .map(|part| activity::fields(form, part, read.positions.as_ref(), &known)),
        market::fields(form, &read),
        left_out(&read.left_out),
        fresh(move || adds_nothing.get().then(|| notice(Tone::Plain, NOTHING_NEW, ())).into_any()),
    );
    let submit = match &*read {
        Statement { positions: Some(part), activity: None, .. } => {
            if part.accounts.len() == 1 {
                "Import snapshot"
            } else {
                "Import snapshots"
            }
        }
        Statement { positions: Some(_), .. } => "Import statement",
        Statement { activity: Some(_), .. } => "Import activity",
        Statement { fund: Some(_), .. } => "Import holdings",
        _ => {
            if read.prices.is_empty() {
                "Import rates"
            } else {
                "Import prices"
            }
        }
    };
    form.show(submit, fields, move |act, values| {
        write(act, &read, values, &Source::file(&file.name))?;
        let saved = file.receipt(act)?.map_or_else(
            || Saved::settled(NOTHING_NEW),
            |_| Saved::new(format!("Imported {}.", file.name)),
        );
        file.mapping.iter().try_for_each(|mapping| act.remember(mapping))?;
        let next = match (&read.fund, values.parsed("symbol:0")) {
            (Some(_), _) => Route::Exposure,
            (None, Some(symbol)) => Route::Symbol(symbol),
            (None, None) => Route::Portfolio,
        };
        Ok(file.imported(saved, next))
    })
}
