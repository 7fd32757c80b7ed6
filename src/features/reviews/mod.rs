//! Reviews: starting one, the schedule, and every past report.

pub mod changes;
pub mod finalize;
pub mod guided;
pub mod quick;
pub mod report;
pub mod retrospect;
pub mod schedule_form;
pub mod scoring;
pub mod year;

use leptos::prelude::*;
use priors_core::{Digest, Thing, View, report::Report, review::Review};

use crate::{
    app::{
        app,
        route::{Reading, Route, Step},
    },
    ui::{byline, format, layout::*, live, toast::Saved, writing},
};

/// Two years of weekly reviews.
const MOST_COMPARED: usize = 104;

pub fn page() -> AnyView {
    live(|view| {
        let last = view.last_review().map_or("You have not done one yet.".into(), |review| {
            format!(
                "Your last was on {}, {}.",
                format::date(review.date()),
                format::ago(view.moment().days_since(review.date()))
            )
        });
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
        let starts = writing(
            view! {
                <div class="starts">
                    {start(
                        "Quick review",
                        "One tap for each thesis: does it still hold?",
                        Route::QuickReview.href(),
                    )}{full}
                </div>
            }
            .into_any(),
        );
        (
            head(
                "Reviews",
                last,
                (
                    link_button(Route::Retrospect.href(), "What changed"),
                    link_button(Route::Year.href(), "The year in review"),
                ),
            ),
            starts,
            columns(reports(view), (schedule_form::panel(view), compare(view))),
        )
            .into_any()
    })
}

fn reports(view: &View) -> AnyView {
    let reports: Vec<_> = view.all::<Report>().listed().into_iter().rev().collect();
    if reports.is_empty() {
        return section(
            "Reports",
            empty("Each review ends in a report that is frozen as it was delivered.", ()),
        );
    }
    let line = |view: &View, report: &Thing<Report>| {
        let reasons = view.review_of(report).map(|review| {
            view! {
                <p class="lines two" dir="auto">
                    {review.reasons.join(" · ")}
                </p>
            }
        });
        let corrected = report.correction.is_some().then(|| tag(Tone::Caution, "Corrected"));
        let title =
            link(Route::thing(&report.entry().record, Reading::Now).href(), report.title.clone());
        row(
            (title, " ", report::importance(report.signal()), corrected),
            (byline::of_history(view, &report.history), reasons),
            (),
        )
    };
    section("Reports", rows_of(reports, 12, line))
}

fn compare(view: &View) -> Option<AnyView> {
    let (reviews, location) = (
        view.reviews_where(|_| true).take(MOST_COMPARED).collect::<Vec<_>>(),
        app().location.get(),
    );
    let chosen = |key, otherwise: usize| {
        location
            .get::<Digest>(key)
            .and_then(|id| reviews.iter().find(|review| review.id() == id))
            .or(reviews.get(otherwise))
    };
    let (from, to) = (chosen("from", 1)?, chosen("to", 0)?);
    let pick = |label, key, chosen: &Thing<Review>| {
        let name = |review: &Thing<Review>| {
            format!("{}, by {}", format::date(review.date()), byline::who(view, review.entry()))
        };
        picker(
            label,
            key,
            &chosen.id().to_string(),
            reviews.iter().map(|review| (review.id().to_string(), name(review))),
        )
    };
    let (earlier, later) = if from.cutoff <= to.cutoff { (from, to) } else { (to, from) };
    let period = aside(format!(
        "{} to {}, {}.",
        format::date(earlier.date()),
        format::date(later.date()),
        format::days((later.date() - earlier.date()).num_days())
    ));
    let pickers = view! {
        <div class="form">
            <div class="pair">{pick("From", "from", from)}{pick("To", "to", to)}</div>
            {period}
        </div>
    };
    Some(section(
        "Compare two reviews",
        card((
            pickers,
            changes::rows(
                &later.stock.since(&earlier.stock),
                &view.moves(&earlier.stock, &later.stock),
            ),
        )),
    ))
}

/// What follows finalizing: the report opens, and no review is under way.
fn finalized(report: Digest) -> Saved {
    Saved::settled("The review is finalized, and its report is frozen.")
        .then_run(|| app().update_prefs(|prefs| prefs.review_step = None))
        .then(Route::History(report, Reading::Now))
}

/// A review is done today, so the past shows none.
fn today_only(draw: impl Fn(&View) -> AnyView + Send + 'static) -> AnyView {
    live(move |view| match view.moment().is_past() {
        true => (
            head("Read-only", (), ()),
            empty(
                priors_core::Refusal::Past.to_string(),
                link_button(Route::Reviews.href(), "Past reports"),
            ),
        )
            .into_any(),
        false => draw(view),
    })
}
