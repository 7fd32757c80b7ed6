//! Typing the deposits and withdrawals between two snapshots.

use chrono::NaiveDate;
use leptos::prelude::*;
use priors_core::{
    Currency, Refusal, Thing,
    flow::{Flow, days_between},
    snapshot::Snapshot,
};
use rust_decimal::Decimal;

use crate::{
    app::app,
    ui::{
        dialog,
        form::{DraftKey, Field, Form, Number, field, fields},
        format,
        layout::aside,
        toast::Saved,
    },
};

fields! {
    struct FlowsFields { flows: Vec<FlowFields> }
}

fields! {
    struct FlowFields { date: Option<NaiveDate>, amount: Number }
}

impl FlowsFields {
    fn of(recorded: &[Thing<Flow>]) -> Self {
        let mut flows: Vec<_> = recorded
            .iter()
            .map(|flow| FlowFields { date: Some(flow.date), amount: Number::of(flow.amount) })
            .collect();
        flows.push(FlowFields::default());
        Self { flows }
    }

    fn read(&self) -> Result<Vec<(NaiveDate, Decimal)>, Refusal> {
        let mut flows = Vec::new();
        for (at, row) in self.flows.iter().enumerate() {
            match (row.date, row.amount.decimal()?) {
                (Some(date), Some(amount)) => flows.push((date, amount)),
                (None, None) => {}
                _ => {
                    let problem = format!("Row {} needs both a date and an amount.", at + 1);
                    return Err(Refusal::invalid(problem));
                }
            }
        }
        Ok(flows)
    }
}

pub fn open(old: Thing<Snapshot>, new: Thing<Snapshot>) {
    dialog::open("Deposits and withdrawals", move || flows_form(old.clone(), new.clone()));
}

fn flows_form(old: Thing<Snapshot>, new: Thing<Snapshot>) -> AnyView {
    let currency = new.currency;
    let (from, until) = days_between(&old, &new);
    let mut recorded = app().read(|view| view.recorded_flows(&new.account, (from, until)));
    recorded.retain(|flow| flow.currency == currency);

    let key = DraftKey::new("flows").and(old.id()).and(new.id());
    let form = Form::with_draft(key, FlowsFields::of(&recorded));
    let advice = aside(format!(
        "List all the money that entered or left {} from {} to {}. A withdrawal is negative. \
         Leave out dividends, interest and fees.",
        new.account,
        format::date(from),
        format::date(until),
    ));
    let rows = field!(form.flows)
        .rows("Add another", move |row, at| flow_controls(&row, at + 1, currency));
    form.show("These are all of them", (advice, rows), move |act, typed| {
        act.state_flows(&old, &new, &typed.read()?)?;
        Ok(Saved::new("Deposits and withdrawals saved."))
    })
}

fn flow_controls(row: &Field<FlowFields>, row_number: usize, currency: Currency) -> AnyView {
    let date = field!(row.date).date(&format!("Date {row_number}")).view();
    let amount = field!(row.amount).number(&format!("Amount {row_number} in {currency}")).view();
    view! { <div class="pair tight">{date}{amount}</div> }.into_any()
}

#[cfg(test)]
mod tests {
    use rust_decimal::dec;
    use serde_json::json;

    use super::*;
    use crate::ui::form::from_draft;

    #[test]
    fn a_released_draft_is_read() {
        let typed: FlowsFields =
            from_draft(json!({ "rows": "2", "date:0": "2026-03-06", "amount:0": "-250.50" }));
        assert_eq!(typed.read(), Ok(vec![("2026-03-06".parse().unwrap(), dec!(-250.50))]));
    }

    #[test]
    fn half_a_row_is_refused() {
        let typed: FlowsFields = from_draft(json!({ "rows": "2", "amount:1": "100" }));
        assert_eq!(typed.read(), Err(Refusal::invalid("Row 2 needs both a date and an amount.")));
    }
}
