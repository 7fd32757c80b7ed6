//! Reviews: starting one, the schedule, and every past report.

mod changes;
mod compare;
mod finalize;
pub mod guided;
pub mod quick;
pub mod report;
pub mod retrospect;
mod revisited;
pub mod schedule_form;
mod scoring;
pub mod year;

use leptos::prelude::*;
use priors_core::{Digest, Refusal, Thing, View, report::Report};

use crate::{
    app::{
        app,
        route::{Reading, Route, Step},
    },
    ui::{
        byline, format,
        layout::{
            Tone, columns, empty, head, link, link_button, row, rows_of, section, start, tag,
        },
        live,
        toast::Saved,
        writing,
    },
};

pub fn page() -> AnyView {
    live(|view| {
        let links = (
            link_button(Route::Retrospect.href(), "What changed"),
            link_button(Route::Year.href(), "The year in review"),
        );
        let top = head("Reviews", last_review(view), links);
        let body = columns(reports(view), (schedule_form::panel(view), compare::panel(view)));
        (top, writing(starts()), body).into_any()
    })
}

fn last_review(view: &View) -> String {
    match view.last_review() {
        Some(review) => format!(
            "Your last was on {}, {}.",
            format::date(review.date()),
            format::ago(view.moment().days_since(review.date()))
        ),
        None => "You have not done one yet.".into(),
    }
}

fn starts() -> AnyView {
    let quick = start(
        "Quick review",
        "One tap for each thesis: does it still hold?",
        Route::QuickReview.href(),
    );
    let full = match app().prefs.with(|prefs| prefs.review_step) {
        Some(step) => start(
            "Resume the full review",
            format!("You left it at “{}”.", step.name()),
            Route::Review(step).href(),
        ),
        None => start(
            "Full review",
            "What changed, your calls, your cases and your scores.",
            Route::Review(Step::Gather).href(),
        ),
    };
    view! { <div class="starts">{quick}{full}</div> }.into_any()
}

fn reports(view: &View) -> AnyView {
    let reports: Vec<_> = view.all::<Report>().listed().into_iter().rev().collect();
    let list = if reports.is_empty() {
        empty("Each review ends in a report that is frozen as it was delivered.", ())
    } else {
        rows_of(reports, 12, report_row)
    };
    section("Reports", list)
}

fn report_row(view: &View, report: &Thing<Report>) -> AnyView {
    let reasons = view
        .review_of(report)
        .map(|review| view! { <p class="lines two" dir="auto">{review.reasons.join(" · ")}</p> });
    let corrected = report.correction.is_some().then(|| tag(Tone::Caution, "Corrected"));
    let href = Route::thing(&report.entry().record, Reading::Now).href();
    let title = link(href, report.title.clone());
    let heading = (title, " ", report::importance(report.signal()), corrected);
    row(heading, (byline::of_history(view, &report.history), reasons), ())
}

/// What follows finalizing: the report opens, and no review is under way.
fn finalized(report: Digest) -> Saved {
    Saved::settled("The review is finalized, and its report is frozen.")
        .then_run(|| app().update_prefs(|prefs| prefs.review_step = None))
        .then(Route::History(report, Reading::Now))
}

/// A review is done today, so the past shows none.
fn today_only(draw: impl Fn(&View) -> AnyView + Send + 'static) -> AnyView {
    live(move |view| {
        if view.moment().is_past() {
            let reports = link_button(Route::Reviews.href(), "Past reports");
            (head("Read-only", (), ()), empty(Refusal::Past.to_string(), reports)).into_any()
        } else {
            draw(view)
        }
    })
}
