//! Two snapshots side by side.

use chrono::NaiveDate;
use leptos::prelude::*;
use priors_core::{
    Money, Thing,
    comparison::{Comparison, PositionChange, Presence},
    figure::{Caveat, Figure},
    flow::days_between,
    snapshot::Snapshot,
};
use rust_decimal::Decimal;

use crate::{
    app::{app, route::Route},
    features::{
        later::Action,
        market::{instrument_form, prices},
        portfolio::instrument,
    },
    ui::{
        self, act, charts, dialog,
        figure::{Footnotes, headline},
        format,
        layout::{Tone, aside, card, link, table, tag, windowed},
        quiet_button,
        toast::Saved,
        writing,
    },
};

/// Real dates, whatever the gap.
pub fn period(comparison: &Comparison) -> String {
    format!(
        "{} to {} ({})",
        format::date(comparison.from),
        format::date(comparison.to),
        format::days(comparison.days)
    )
}

/// The change in value and the return, with the means to supply what is missing.
pub fn figures(comparison: &Comparison, old: &Thing<Snapshot>, new: &Thing<Snapshot>) -> AnyView {
    let show_arithmetic = comparison.totals.value().is_some().then(|| {
        let comparison = comparison.clone();
        quiet_button("Show the arithmetic", move || open_arithmetic(comparison.clone()))
    });
    let change = headline(
        "Change in value",
        comparison.value_change.clone(),
        format::signed_money,
        show_arithmetic,
    );
    let has_gain = comparison.gain.value().is_some();
    let gain =
        has_gain.then(|| headline("Gain", comparison.gain.clone(), format::signed_money, ()));
    let ways_to_supply = (
        writing(flow_actions(comparison, old, new)),
        prices::supply(comparison.rate_of_return.caveats()),
    );
    let rate_of_return = headline(
        "Return",
        comparison.rate_of_return.clone(),
        |dietz| format::signed_percent(dietz.rate),
        ways_to_supply,
    );
    (change, gain, rate_of_return).into_any()
}

/// The same, where transactions give the return and nothing is missing.
pub fn exact_figures(comparison: &Comparison, rate: Figure<Decimal>) -> AnyView {
    (
        headline("Change in value", comparison.value_change.clone(), format::signed_money, ()),
        headline("Gain", comparison.gain.clone(), format::signed_money, ()),
        headline("Return", rate, format::signed_percent, ()),
    )
        .into_any()
}

fn flow_actions(comparison: &Comparison, old: &Thing<Snapshot>, new: &Thing<Snapshot>) -> AnyView {
    let edit = Action::EditFlows(old.clone(), new.clone()).handler();
    if !comparison.flows.caveats().contains(&Caveat::FlowsUnknown) {
        return quiet_button("Edit deposits and withdrawals", edit);
    }
    let recorded = app().read(|view| view.recorded_flows(&new.account, days_between(old, new)));
    (
        quiet_button("Add deposits and withdrawals", edit),
        link(Route::Import.href(), "Import an activity file"),
        recorded.is_empty().then(|| no_flows_button(old.clone(), new.clone())),
    )
        .into_any()
}

fn no_flows_button(old: Thing<Snapshot>, new: Thing<Snapshot>) -> AnyView {
    let saved = Saved::new("Recorded that there were none.");
    quiet_button("There were none", act(saved, move |act| act.confirm_no_flows(&old, &new)))
}

fn open_arithmetic(comparison: Comparison) {
    dialog::open(period(&comparison), move || arithmetic(&comparison));
}

fn arithmetic(comparison: &Comparison) -> AnyView {
    let Some(&(start, end)) = comparison.totals.value() else { return ui::nothing() };
    let money = |amount| Money { amount, currency: end.currency };
    let step = |name: &str, figure: String| vec![name.to_owned().into_any(), figure.into_any()];
    let mut steps = vec![
        step(&format!("Value on {}", format::date(comparison.from)), format::money(start)),
        step(&format!("Value on {}", format::date(comparison.to)), format::money(end)),
    ];
    if let Some(change) = comparison.value_change.value() {
        steps.push(step("Change in value", format::signed_money(*change)));
    }
    if let Some(flows) = comparison.flows.value() {
        for &(date, amount) in flows {
            let name = format!("Paid in or out on {}", format::date(date));
            steps.push(step(&name, format::signed_money(money(amount))));
        }
    }
    if let Some(gain) = comparison.gain.value() {
        steps.push(step("Gain: change less net deposits", format::signed_money(*gain)));
    }
    if let Some(dietz) = comparison.rate_of_return.value() {
        steps.push(step("Average capital", format::money(money(dietz.average_capital))));
        steps.push(step("Return: gain over average capital", format::signed_percent(dietz.rate)));
    }
    let method = "Average capital is the starting value plus each deposit, less each withdrawal, \
                  for the share of the period that it was in or out of the account. The return is \
                  for this period, and is not annualised.";
    (table("The arithmetic", &["Step", "Figure"], steps), aside(method)).into_any()
}

/// How the weights moved.
pub fn moves(comparison: &Comparison) -> Option<AnyView> {
    let moves = app().read(|view| {
        let named =
            |change: &PositionChange| Some((view.called(&change.symbol), *change.weight.value()?));
        comparison.positions.iter().filter_map(named).collect()
    });
    let chart = charts::largest_moves("Change in weight", moves)?;
    Some(
        view! { <div class="moves">{aside("How each weight moved, in points")}{chart}</div> }
            .into_any(),
    )
}

pub fn positions(comparison: &Comparison) -> AnyView {
    let to = comparison.to;
    windowed(comparison.positions.clone(), 10, move |changes| {
        let mut notes = Footnotes::default();
        let rows: Vec<_> =
            changes.iter().map(|change| change_cells(change.clone(), to, &mut notes)).collect();
        let columns = ["Change in", "Value", "Weight", "Quantity", "Price"];
        card((table("Changes by position", &columns, rows), notes.list()))
    })
}

fn change_cells(change: PositionChange, to: NaiveDate, notes: &mut Footnotes) -> Vec<AnyView> {
    let class = change.share_class.map(|class| format!(" class {class}"));
    let presence = match change.presence {
        Presence::Held => None,
        Presence::Opened => Some(tag(Tone::Accent, "New")),
        Presence::Closed => Some(tag(Tone::Plain, "Gone")),
        Presence::NotObserved => Some(tag(Tone::Caution, "Not listed")),
    };
    let record_split = change.possible_split.map(|quantities| {
        let symbol = change.symbol.clone();
        let open = move || instrument_form::split(symbol.clone(), to, Some(quantities));
        writing(quiet_button("Record the split", open))
    });
    let name = app().read(|view| instrument::named(&change.symbol, view.name_of(&change.symbol)));
    vec![
        (name, class, " ", presence, record_split).into_any(),
        notes.cell(change.value, format::signed_money),
        notes.cell(change.weight, format::points),
        notes.cell(change.quantity, format::signed_number),
        notes.cell(change.price, format::signed_percent),
    ]
}
