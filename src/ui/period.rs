//! How far back a page looks. A young journal is shown whole, and is offered no choice.

use chrono::{Months, NaiveDate};
use leptos::prelude::*;
use priors_core::View;

use crate::{app::app, ui::layout::picker};

const USUAL_YEARS: u32 = 2;
const CHOICES: [(&str, &str); 4] = [
    ("2", "The last 2 years"),
    ("5", "The last 5 years"),
    ("10", "The last 10 years"),
    ("all", "All time"),
];

/// The first day to show, given the first that there is.
pub fn choose(view: &View, first: Option<NaiveDate>) -> (NaiveDate, Option<AnyView>) {
    let back = |years: u32| {
        view.today()
            .checked_sub_months(Months::new(years.saturating_mul(12)))
            .unwrap_or(NaiveDate::MIN)
    };
    if first.is_none_or(|first| first >= back(5)) {
        return (NaiveDate::MIN, None);
    }
    let chosen = app()
        .location
        .with(|location| location.get::<String>("years"))
        .unwrap_or_else(|| USUAL_YEARS.to_string());
    (
        chosen.parse().map_or(NaiveDate::MIN, back),
        Some(picker(
            "Period",
            "years",
            &chosen,
            CHOICES.map(|(value, label)| (value.into(), label.into())),
        )),
    )
}
