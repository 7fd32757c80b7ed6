//! The theses of a report, the most pressing first: where each stood, and what was said of it.

use super::{
    html::{Html, aside, element, join, table, text, text_element},
    words::{date, line, passage, side, with_dates},
};
use crate::{
    kernel::{Thing, View, Voice},
    routine::briefing::{Briefing, Reviewed, what_was_met},
    theses::{assessment::Assessment, standing::Rank},
    value::Instant,
};

pub(super) fn theses(view: &View, briefing: &Briefing) -> Html {
    let since = briefing.previous.as_ref().map(|review| review.cutoff);
    let mut theses: Vec<_> = briefing.theses.iter().collect();
    theses.sort_by_cached_key(|reviewed| view.thesis_standing(&reviewed.thesis).rank);
    let row = |reviewed: &Reviewed| {
        [thesis(view, reviewed), standing(view, reviewed), answers(view, reviewed, since)]
    };
    let rows = table(["Thesis", "Standing", "Answer"], theses.into_iter().map(row));
    if briefing.theses.is_empty() { rows } else { element("div class=\"theses\"", [rows]) }
}

/// An agent's latest, if no review has shown it.
pub(super) fn second_opinion(
    view: &View,
    reviewed: &Reviewed,
    since: Option<Instant>,
) -> Option<Thing<Assessment>> {
    let mut all = view.assessments(&reviewed.thesis).into_iter();
    let latest = all.find(|assessment| assessment.entry().voice == Voice::Agent)?;
    let is_the_only_word = reviewed.assessment.as_ref() == Some(&latest);
    (is_the_only_word || Some(latest.entry().seen) > since).then_some(latest)
}

fn thesis(view: &View, reviewed: &Reviewed) -> Html {
    let title = line(view, reviewed.thesis.entry(), &reviewed.thesis.title);
    let points = points_to_watch(view, reviewed).into_iter().map(aside);
    join([text_element("h3", title)].into_iter().chain(points))
}

fn standing(view: &View, reviewed: &Reviewed) -> Html {
    let standing = view.thesis_standing(&reviewed.thesis);
    let tag = match standing.rank {
        Rank::Invalidated | Rank::Failing | Rank::Weakening => "span class=\"against\"",
        Rank::HoldingUp => "span class=\"for\"",
        Rank::Untested => "span",
        _ => "span class=\"caution\"",
    };
    join([text_element(tag, standing.rank.label()), aside(with_dates(&standing.why))])
}

fn answers(view: &View, reviewed: &Reviewed, since: Option<Instant>) -> Html {
    let other = second_opinion(view, reviewed, since);
    let own = match reviewed.assessment.as_ref().filter(|it| it.entry().voice == Voice::User) {
        Some(own) if Some(own.entry().seen) > since => answer(view, own, ""),
        Some(own) => {
            let day = date(own.entry().seen.date_naive());
            let lead =
                if other.is_some() { "Your answer of" } else { "Not answered this time. On" };
            answer(view, own, &format!("{lead} {day}: "))
        }
        // The other's words carry their own name, and so cannot pass for the user's.
        None if other.is_some() => Html::default(),
        None => aside("Not answered."),
    };
    let other = other.map(|other| {
        let lead = format!("{}: ", other.wording());
        element("div class=\"soft\"", [passage(view, other.entry(), &lead, &other.reasons)])
    });
    join([own, other.unwrap_or_default()])
}

fn answer(view: &View, own: &Thing<Assessment>, lead: &str) -> Html {
    match own.as_answer() {
        (words, Some(reasons)) => passage(view, own.entry(), &format!("{lead}{words}: "), reasons),
        (words, None) => text(format!("{lead}{words}")),
    }
}

/// What has tripped, the open cases, and the sides that have none.
fn points_to_watch(view: &View, reviewed: &Reviewed) -> Vec<String> {
    let mut points = Vec::new();
    for tripped in &reviewed.tripped {
        if let Some(reading) = tripped.checked.readings.first() {
            let reading = with_dates(&tripped.checked.tripwire.in_words(reading));
            points.push(format!("{}: {reading}", what_was_met(tripped)));
        }
    }
    for case in &reviewed.open {
        let hypothesis = &case.hypothesis;
        let due = if hypothesis.due_on <= view.today() { "was due" } else { "due" };
        points.push(format!(
            "Open {} case, {due} {}: {}",
            side(hypothesis.side),
            date(hypothesis.due_on),
            line(view, hypothesis.entry(), &view.claim_and_changes(hypothesis))
        ));
    }
    let lacking: Vec<_> = reviewed.lacks.iter().map(|lacking| side(*lacking)).collect();
    if !lacking.is_empty() {
        points.push(format!("It has no open {} case.", lacking.join(" or ")));
    }
    points
}
