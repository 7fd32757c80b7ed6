//! Typing the deposits and withdrawals between two snapshots.

use leptos::prelude::*;
use priors_core::{Refusal, Thing, flow::days_between, snapshot::Snapshot};

use crate::{
    app::app,
    ui::{
        dialog, format,
        forms::{Form, Values},
        layout::aside,
        toast::Saved,
    },
};

pub fn open(old: Thing<Snapshot>, new: Thing<Snapshot>) {
    dialog::open("Deposits and withdrawals", move || {
        let (old, new) = (old.clone(), new.clone());
        let mut recorded =
            app().read(|view| view.recorded_flows(&new.account, days_between(&old, &new)));
        recorded.retain(|flow| flow.currency == new.currency);
        let start = recorded.iter().enumerate().fold(Values::default(), |values, (at, flow)| {
            values.with(&format!("date:{at}"), flow.date).with(&format!("amount:{at}"), flow.amount)
        });
        let form = Form::new(
            format!("flows:{}:{}", old.id(), new.id()),
            start.with_rows(recorded.len() + 1),
        );
        let currency = new.currency;
        let row = move |at: usize| {
            let date = form.date(&format!("date:{at}"), &format!("Date {}", at + 1)).view();
            let amount = form
                .number(&format!("amount:{at}"), &format!("Amount {} in {currency}", at + 1))
                .view();
            view! { <div class="pair tight">{date}{amount}</div> }.into_any()
        };
        let (from, until) = days_between(&old, &new);
        let scope = format!(
            "List all the money that entered or left {} from {} to {}. A withdrawal is negative. \
             Leave out dividends, interest and fees.",
            new.account,
            format::date(from),
            format::date(until),
        );
        form.show(
            "These are all of them",
            (aside(scope), form.rows("Add another", row)),
            move |act, values| {
                let mut typed = Vec::new();
                for at in 0..values.rows() {
                    match (
                        values.parsed(&format!("date:{at}")),
                        values.decimal(&format!("amount:{at}"))?,
                    ) {
                        (Some(date), Some(amount)) => typed.push((date, amount)),
                        (None, None) => {}
                        _ => {
                            return Err(Refusal::invalid(format!(
                                "Row {} needs both a date and an amount.",
                                at + 1
                            )));
                        }
                    }
                }
                act.state_flows(&old, &new, &typed)
                    .map(|()| Saved::new("Deposits and withdrawals saved."))
            },
        )
    });
}
