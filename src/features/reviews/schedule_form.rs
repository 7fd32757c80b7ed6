//! The recurring review: confirming it, and its calendar file.

use leptos::prelude::*;
use priors_core::{Content, View, schedule::Schedule};

use crate::{
    browser::clock,
    features::keeping::export,
    ui::{
        act, button, dialog, format,
        forms::{Form, Values, pair},
        layout::*,
        toast::Saved,
        write_button,
    },
};

const EVERY: [(&str, &str); 4] =
    [("1", "Every week"), ("2", "Every 2 weeks"), ("4", "Every 4 weeks"), ("13", "Every quarter")];

fn open(current: Option<Schedule>) {
    dialog::open("Schedule the review", move || {
        let sunday = clock::today().week(chrono::Weekday::Mon).last_day();
        let start = Values::default()
            .with("first_on", current.as_ref().map_or(sunday, |schedule| schedule.first_on))
            .with("every", current.as_ref().map_or(1, |schedule| schedule.every_weeks))
            .with(
                "at",
                current
                    .as_ref()
                    .map_or("18:00".into(), |schedule| schedule.at.format("%H:%M").to_string()),
            );
        let form = Form::passing(start);
        let fields = (
            pair((
                form.select("every", "How often", EVERY).view(),
                form.date("first_on", "Starting on").view(),
                form.time("at", "At").view(),
            )),
            aside(
                "Today tells you when one is due. Priors cannot alert you while it is closed, so \
                 add it to your calendar too.",
            ),
        );
        form.show("Confirm schedule", fields, |act, values| {
            let schedule = Schedule {
                first_on: values.required("first_on", "a day to start on")?,
                every_weeks: values.required("every", "how often")?,
                at: values.required("at", "a time")?,
            };
            act.confirm_schedule(&schedule).map(|_| Saved::new("Schedule confirmed."))
        })
    });
}

/// The schedule as a section of a page.
pub fn panel(view: &View) -> AnyView {
    let Some((schedule, due)) = view.schedule().zip(view.review_due()) else {
        return section(
            "Schedule",
            card(row(
                "No recurring review",
                "Nothing reminds you until you confirm one.",
                write_button("Set a schedule", || open(None)),
            )),
        );
    };
    let (digest, body, calendar) =
        (schedule.digest(), (*schedule.body).clone(), schedule.calendar());
    let tools = view! {
        <div class="chips">
            {button("Add to my calendar", move || export::calendar(calendar.clone()))}
            {write_button("Change the schedule", move || open(Some(body.clone())))}
            {write_button(
                "End it",
                act(Saved::new("The schedule has ended."), move |act| act.withdraw(digest, None)),
            )}
        </div>
    };
    section("Schedule", card(row(schedule.headline(), (standing(due), tools), ())))
}

pub fn standing(due: priors_core::schedule::Due) -> String {
    match due.occurrences {
        0 => format!("The next is on {}.", format::date(due.on)),
        1 => format!("It fell due on {}.", format::date(due.on)),
        n => format!(
            "{n} have fallen due since {}. One review covers the gap.",
            format::date(due.on)
        ),
    }
}
