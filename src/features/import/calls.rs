//! The preview of an agent's calls, from one file or from a whole folder.

use std::sync::Arc;

use leptos::prelude::*;
use priors_core::{Act, Refusal, Source, reported::Logged};
use priors_import::agent::{AGENT, Calls};

use crate::{
    app::{app, route::Route},
    features::import::offered::{NOTHING_NEW, Offered, left_out},
    ui::{
        format,
        forms::{Form, Values, pair},
        fresh,
        layout::*,
        toast::Saved,
    },
};

type Files = [(Offered, Calls)];

fn write(act: &mut Act, files: &Files, values: &Values) -> Result<(), Refusal> {
    for (at, (file, read)) in files.iter().enumerate() {
        let dated = |(n, call): (usize, &Logged)| Logged {
            date: call.date.or(values.parsed(&format!("date:{at}:{n}"))),
            ..call.clone()
        };
        let calls: Vec<_> = read.calls.iter().enumerate().map(dated).collect();
        let decisions = act.import_calls(AGENT, &calls, &Source::file(&file.name))?;
        if act.view().has_erased_any(&calls) {
            act.came_from_unkept(&file.name)?;
            continue;
        }
        read.report
            .iter()
            .try_for_each(|title| act.import_report(AGENT, title, &file.content(), &decisions))?;
        if file.receipt(act)?.is_none() {
            act.keep_original(&file.name, &file.content())?;
        }
    }
    Ok(())
}

/// `offered` is what the user handed over: the one file, or the folder.
pub fn preview(offered: Offered, files: Vec<(Offered, Calls)>) -> AnyView {
    let (files, mut start, mut undated): (Arc<Files>, _, _) =
        (files.into(), Values::default(), Vec::new());
    let calls: Vec<_> = files.iter().flat_map(|(_, read)| read.calls.clone()).collect();
    for (at, (_, read)) in files.iter().enumerate() {
        for (n, call) in read.calls.iter().enumerate().filter(|(_, call)| call.date.is_none()) {
            let twin = calls
                .iter()
                .filter(|other| {
                    other.symbol == call.symbol && other.text_digest() == call.text_digest()
                })
                .find_map(|other| other.date);
            let (name, known) =
                (format!("date:{at}:{n}"), twin.or_else(|| app().read(|view| view.date_of(call))));
            start = start.maybe(&name, known.or(read.generated_on));
            undated.extend(
                known.is_none().then(|| (name, format!("Date of the analysis of {}", call.symbol))),
            );
        }
    }
    let (form, tried) = (Form::passing(start), Arc::clone(&files));
    let dates = undated
        .iter()
        .map(|(name, label)| {
            form.date(name, label)
                .hint("The file says only when it was generated, which may be later.")
                .view()
        })
        .collect_view();
    let new = Memo::new(move |_| {
        form.with(|values| app().rehearse(|act| write(act, &tried, values))).ok().map(
            |((), batch)| {
                let count = |kind: &str| {
                    batch.records().iter().filter(|record| record.kind() == kind).count()
                };
                (!batch.is_empty()).then(|| (count("decision"), count("reported_outcome")))
            },
        )
    });
    let effect = fresh(move || {
        new.get()
            .map(|new| match new {
                Some((0, 0)) => aside("Its calls are already here. The file itself will be kept."),
                Some((calls, outcomes)) => aside(format!(
                    "New here: {} and {}.",
                    format::count(calls, "call", "calls"),
                    format::count(outcomes, "reported outcome", "reported outcomes")
                )),
                None => notice(Tone::Plain, NOTHING_NEW, ()),
            })
            .into_any()
    });
    let summary = format!(
        "{} by {AGENT}, in {}. They are kept as its words, and Priors measures them itself.",
        format::count(calls.len(), "call", "calls"),
        format::count(files.len(), "file", "files")
    );
    let doubts = calls.iter().flat_map(|call| {
        call.discrepancies().into_iter().map(move |doubt| {
            format!(
                "{} of {}: {doubt}",
                call.symbol,
                call.date.map_or("no date".into(), format::date)
            )
        })
    });
    let doubts = windowed(doubts.collect(), 5, |doubts| {
        doubts
            .iter()
            .map(|doubt| notice(Tone::Caution, doubt.clone(), ()))
            .collect_view()
            .into_any()
    });
    let list = windowed(calls, 8, |calls| {
        let cells = |call: &Logged| {
            let alpha = call
                .reported
                .as_ref()
                .and_then(|said| said.alpha)
                .map_or("–".into(), format::signed_percent);
            [
                call.symbol.to_string(),
                call.date.map_or("–".into(), format::date),
                call.rating.label().into(),
                alpha,
            ]
            .map(IntoAny::into_any)
            .into()
        };
        table("Calls", &["Symbol", "Date", "Rating", "Its own alpha"], calls.iter().map(cells))
    });
    let skipped: Vec<_> = files.iter().flat_map(|(_, read)| read.left_out.clone()).collect();
    let fields = view! {
        <p>{summary}</p>
        <div>{list}{doubts}</div>
        {(!dates.is_empty()).then(|| pair(dates))}
        {left_out(&skipped)}
        {effect}
    };
    form.show("Import calls", fields, move |act, values| {
        write(act, &files, values)?;
        let saved = if act.written().is_empty() {
            Saved::settled(NOTHING_NEW)
        } else {
            Saved::new(format!("Imported {}.", offered.name))
        };
        Ok(offered.imported(saved, Route::Decisions))
    })
}
