//! Two snapshots side by side.

use leptos::prelude::*;
use priors_core::{
    Thing,
    comparison::{Comparison, PositionChange, Presence},
    figure::Caveat,
    snapshot::Snapshot,
};

use crate::{
    app::{self, route::Route},
    features::{
        later::Action,
        market::{instrument_form, prices},
    },
    ui::{
        self, act, charts, dialog,
        figure::{self, Footnotes},
        format,
        layout::*,
        quiet_button, text,
        toast::Saved,
        writing,
    },
};

/// Real dates, whatever the gap.
pub fn period(comparison: &Comparison) -> String {
    format!(
        "{} to {}, {}",
        format::date(comparison.from),
        format::date(comparison.to),
        format::days(comparison.days)
    )
}

/// The change in value and the return, with the means to supply what is missing.
pub fn figures(comparison: &Comparison, old: &Thing<Snapshot>, new: &Thing<Snapshot>) -> AnyView {
    let edit = Action::EditFlows(old.clone(), new.clone()).handler();
    let supply = if comparison.flows.caveats().contains(&Caveat::FlowsUnknown) {
        let (old, new) = (old.clone(), new.clone());
        let has_some = !app::app()
            .read(|view| {
                view.recorded_flows(&new.account, priors_core::flow::days_between(&old, &new))
            })
            .is_empty();
        let none = act(Saved::new("Recorded that there were none."), move |act| {
            act.confirm_no_flows(&old, &new)
        });
        (
            quiet_button("Add deposits and withdrawals", edit),
            link(Route::Import.href(), "Import an activity file"),
            (!has_some).then(|| quiet_button("There were none", none)),
        )
            .into_any()
    } else {
        quiet_button("Edit deposits and withdrawals", edit)
    };
    let missing = prices::supply(comparison.rate_of_return.caveats());
    let worked = comparison.clone();
    let explain = comparison
        .totals
        .value()
        .map(|_| quiet_button("Show the arithmetic", move || explain(worked.clone())));
    let gain = comparison
        .gain
        .value()
        .map(|_| figure::headline("Gain", comparison.gain.clone(), format::signed_money, ()));
    view! {
        {figure::headline(
            "Change in value",
            comparison.value_change.clone(),
            format::signed_money,
            explain,
        )}
        {gain}
        {figure::headline(
            "Return",
            comparison.rate_of_return.clone(),
            |dietz| format::signed_percent(dietz.rate),
            (writing(supply), missing),
        )}
    }
    .into_any()
}

fn explain(comparison: Comparison) {
    dialog::open(period(&comparison), move || {
        let Some(&(start, end)) = comparison.totals.value() else { return ui::nothing() };
        let amount = |amount| priors_core::Money { amount, ..end };
        let mut lines = vec![
            (format!("Value on {}", format::date(comparison.from)), format::money(start)),
            (format!("Value on {}", format::date(comparison.to)), format::money(end)),
        ];
        lines.extend(
            comparison
                .value_change
                .value()
                .map(|change| ("Change in value".into(), format::signed_money(*change))),
        );
        for &(date, flow) in comparison.flows.value().into_iter().flatten() {
            lines.push((
                format!("Flow on {}", format::date(date)),
                format::signed_money(amount(flow)),
            ));
        }
        lines.extend(
            comparison
                .gain
                .value()
                .map(|gain| ("Gain: change less flows".into(), format::signed_money(*gain))),
        );
        if let Some(dietz) = comparison.rate_of_return.value() {
            lines.push(("Average capital".into(), format::money(amount(dietz.average_capital))));
            lines.push((
                "Return: gain over average capital".into(),
                format::signed_percent(dietz.rate),
            ));
        }
        let rows = lines.into_iter().map(|(step, figure)| vec![step.into_any(), figure.into_any()]);
        let method = "Average capital is the starting value plus each flow for the share of the \
                      period that it was in the account. The return is for this period, and is \
                      not annualised.";
        (table("The arithmetic", &["Step", "Figure"], rows), aside(method)).into_any()
    });
}

pub fn positions(comparison: &Comparison) -> AnyView {
    let to = comparison.to;
    let moved = comparison
        .positions
        .iter()
        .filter_map(|change| Some((change.symbol.to_string(), *change.weight.value()?)));
    let chart = charts::largest_moves("Change in weight", moved.collect())
        .map(|chart| section("How the weights moved", card(padded(chart))));
    let table = windowed(comparison.positions.clone(), 10, move |changes| {
        let mut notes = Footnotes::default();
        let rows: Vec<_> =
            changes.iter().map(|change| position(change.clone(), to, &mut notes)).collect();
        card((
            table(
                "Changes by position",
                &["Change in", "Value", "Weight", "Quantity", "Price"],
                rows,
            ),
            notes.list(),
        ))
    });
    (table, chart).into_any()
}

fn position(change: PositionChange, to: chrono::NaiveDate, notes: &mut Footnotes) -> Vec<AnyView> {
    let presence = match change.presence {
        Presence::Held => None,
        Presence::Opened => Some(tag(Tone::Accent, "New")),
        Presence::Closed => Some(tag(Tone::Plain, "Gone")),
        Presence::NotObserved => Some(tag(Tone::Caution, "Not observed")),
    };
    let symbol = change.symbol.clone();
    let split = change.possible_split.map(|quantities| {
        writing(quiet_button("Record the split", move || {
            instrument_form::split(symbol.clone(), to, Some(quantities))
        }))
    });
    vec![
        (
            text::symbol(&change.symbol),
            change.share_class.map(|class| format!(" class {class}")),
            " ",
            presence,
            split,
        )
            .into_any(),
        notes.cell(change.value, format::signed_money),
        notes.cell(change.weight, format::points),
        notes.cell(change.quantity, format::signed_number),
        notes.cell(change.price, format::signed_percent),
    ]
}
