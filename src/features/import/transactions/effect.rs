//! What importing would do to the transactions on record, and the user's say in it.

use leptos::prelude::*;
use priors_core::{History, transaction::ImportEffect};

use super::Preview;
use crate::{
    app::route::Route,
    ui::{
        form::field,
        format, fresh,
        layout::{Tone, aside, link, notice},
        nothing,
    },
};

const MOST_NAMED: usize = 5;
const STAYS: &str = " Another file lists that, so it stays. If this file has the same in other \
                     figures, it will count twice.";

impl Preview {
    pub(super) fn effect(self) -> AnyView {
        let Self { form, effect, read, .. } = self;
        let own = field!(form.transactions);
        fresh(move || {
            let Some(effect) = effect.get() else { return nothing() };
            let rows: usize = read.read().accounts.iter().map(|it| it.transactions.len()).sum();
            let new = novelty(&effect, rows);
            let reread = (effect.reread > 0).then(|| {
                let count = format::count(effect.reread, "row", "rows");
                let text = format!(
                    "You imported this file before, with {count} read in another way or under \
                     another account. This takes the place of that."
                );
                notice(Tone::Plain, text, ())
            });
            let lacking = "Your journal has this for about the same days, and the file does not: ";
            let replaced = listed(lacking, &effect.replaced).map(|list| {
                let text = (list, " Importing removes it, so that no money counts twice.");
                notice(
                    Tone::Caution,
                    text,
                    untrack(|| field!(own.keeps_replaced).tick("Keep it as well")),
                )
            });
            let in_other_files = listed(lacking, &effect.in_other_files).map(|list| {
                let label = "This file is right: remove it";
                let tick = untrack(|| field!(own.withdraws_other_files).tick(label));
                notice(Tone::Caution, (list, STAYS), tick)
            });
            let edited =
                listed("What you edited or removed stays as you left it: ", &effect.edited);
            let edited = edited.map(|list| notice(Tone::Plain, list, ()));
            (new, reread, replaced, in_other_files, edited).into_any()
        })
    }
}

/// Nothing, where all of a file's `rows` are new or none is.
fn novelty(effect: &ImportEffect, rows: usize) -> Option<AnyView> {
    let mut sentences = Vec::new();
    if 0 < effect.new && effect.new < rows {
        sentences.push(format::count(effect.new, "transaction is new.", "transactions are new."));
    }
    if effect.confirmed > 0 {
        let count = format::number(effect.confirmed.into());
        sentences.push(format!(
            "Your agent has imported {count} already. Importing makes that your own word, and \
             counts nothing twice."
        ));
    }
    if effect.erased > 0 {
        let (one, many) = ("that you erased stays out.", "that you erased stay out.");
        sentences.push(format::count(effect.erased, one, many));
    }
    (!sentences.is_empty()).then(|| aside(sentences.join(" ")))
}

/// A sentence that names the first few.
fn listed(start: &'static str, rows: &[History]) -> Option<AnyView> {
    let links = rows.iter().take(MOST_NAMED).enumerate().map(|(at, row)| {
        let record = &row.shown().record;
        (
            (at > 0).then_some("; "),
            link(Route::Record(record.digest()).href(), format::message(record.headline())),
        )
    });
    let more = rows.len().checked_sub(MOST_NAMED).filter(|more| *more > 0);
    let more = more.map(|more| format!("; and {}", format::count(more, "other", "others")));
    (!rows.is_empty()).then(|| (start, links.collect_view(), more, ".").into_any())
}
