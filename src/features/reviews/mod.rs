//! Reviews: starting one, the schedule, and every past report.

mod assisted;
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
use priors_core::{
    Act, Digest, Refusal, Thing, View, Voice,
    report::Report,
    review::{Ask, Asked},
};

use crate::{
    app::{
        app,
        route::{Reading, Route, Step},
    },
    ui::{
        button, byline, format,
        layout::{
            aside, columns, empty, head, link, link_button, main_link, row, section, windowed,
        },
        live,
        toast::Saved,
        writing,
    },
};

const REPORTS_SHOWN: usize = 12;

pub fn page() -> AnyView {
    assisted::follow_address();
    live(|view| {
        let week = view.week();
        let lead = view! { <p class="lead">{last_review(view)} " " {outlook(view, &week)}</p> };
        let past = (reports(view), compare::panel(view));
        let side = (schedule_form::panel(view), further());
        (head("Reviews", (), ()), lead, writing(beginnings(view, &week)), columns(past, side))
            .into_any()
    })
}

fn last_review(view: &View) -> String {
    match view.last_review() {
        Some(review) => {
            format!(
                "Your last review was {}.",
                format::ago(view.moment().days_since(review.date()))
            )
        }
        None => "A review asks of each thesis whether it still holds.".into(),
    }
}

/// How much the week's review has to ask.
fn outlook(view: &View, week: &[Asked]) -> String {
    const LEFT_OUT: &str = "left out until you settle the conflict in the inbox.";
    let theses = view.theses();
    let disputed = theses.iter().filter(|it| it.is_active() && it.history.is_disputed());
    let left_out = match disputed.count() {
        0 => return asking(week),
        1 => format!("A thesis that was edited in two places is {LEFT_OUT}"),
        many => format!("{many} theses that were edited in two places are {LEFT_OUT}"),
    };
    match week.iter().filter(|asked| asked.ask == Ask::OwnAnswer).count() {
        0 => left_out,
        1 => format!("{left_out} One other needs an answer."),
        some => format!("{left_out} {some} others need an answer."),
    }
}

fn asking(week: &[Asked]) -> String {
    let pressing = week.iter().filter(|asked| asked.ask == Ask::OwnAnswer).count();
    match (pressing, week.len()) {
        (_, 0) => "You have no active thesis.".into(),
        (0, 1) => "No warning stands against your thesis.".into(),
        (0, all) => format!("No warning stands against any of your {all} theses."),
        (_, 1) => "Your thesis needs an answer.".into(),
        (1, all) => format!("One of your {all} theses needs an answer."),
        (some, all) if some == all => format!("Each of your {all} theses needs an answer."),
        (some, all) => format!("{some} of your {all} theses need an answer."),
    }
}

fn beginnings(view: &View, week: &[Asked]) -> AnyView {
    let main = if week.is_empty() {
        main_link(Route::NewThesis.href(), "Write a thesis")
    } else {
        main_link(Route::QuickReview.href(), quick::TITLE)
    };
    let has_matter = !week.is_empty() || !view.watchlist().is_empty();
    let assisted = has_matter.then(|| button(assisted::TITLE, assisted::open));
    view! { <div class="actions beginnings">{main}{assisted}</div> }.into_any()
}

/// For those who want more than the week's question.
fn further() -> AnyView {
    let way = |route: Route, title: &str, text: String| row(link(route.href(), title), text, ());
    let full = match app().prefs.with(|prefs| prefs.review_step) {
        Some(step) => {
            let left = format!("You left it at “{}”.", step.name());
            way(Route::Review(step), "Resume the full review", left)
        }
        None => {
            let steps = "Step by step, with cases, evidence and scores.";
            way(Route::Review(Step::Gather), "Full review", steps.into())
        }
    };
    let ways = (
        way(Route::Retrospect, "What changed", "If you have been away.".into()),
        way(Route::Year, "The year in review", "What you believed, and how it went.".into()),
        writing(full),
    );
    section("Go further", ruled(ways))
}

/// Rows with a line between them, and no box.
fn ruled(rows: impl IntoAny) -> AnyView {
    view! { <div class="ruled">{rows.into_any()}</div> }.into_any()
}

fn reports(view: &View) -> AnyView {
    let reports: Vec<_> = view.all::<Report>().listed().into_iter().rev().collect();
    if reports.is_empty() {
        return section("Reports", aside("Each review ends in a report, which is kept as it was."));
    }
    let list = windowed(reports, REPORTS_SHOWN, |shown| {
        ruled(app().read(|view| shown.iter().map(|it| report_row(view, it)).collect::<Vec<_>>()))
    });
    section("Reports", list)
}

fn report_row(view: &View, report: &Thing<Report>) -> AnyView {
    let reasons = view.review_of(report).map(|review| format::message(review.reasons.join(" · ")));
    let reasons = reasons.map(|reasons| view! { <p class="lines two" dir="auto">{reasons}</p> });
    let is_own = report.history.first().voice == Voice::User && reasons.is_some();
    let author = (!is_own).then(|| byline::of_history(view, &report.history));
    let corrected = report.correction.is_some().then(|| aside("A correction was added to it."));
    let href = Route::thing(&report.entry().record, Reading::Now).href();
    let title = view! { <a class="serif" dir="auto" href=href>{report.title.clone()}</a> };
    row(title, (author, reasons, corrected), report::importance(report.signal()))
}

/// What follows finalizing: the report opens, and no review is under way.
fn finalized(report: Digest) -> Saved {
    Saved::new("The review is finished.")
        .undone_with(undo)
        .then_run(|| app().update_prefs(|prefs| prefs.review_step = None))
        .then(Route::History(report, Reading::Now))
}

fn undo(act: &mut Act, written: &[Digest]) -> Result<Saved, Refusal> {
    act.undo_review(written)?;
    Ok(Saved::settled("The review is undone, with all that it wrote.").then(Route::Reviews))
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
