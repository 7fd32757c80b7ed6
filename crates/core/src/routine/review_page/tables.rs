//! The tables of a report: scores, decisions, what is new, and accounts.

use std::collections::BTreeSet;

use super::{
    html::{Html, aside, element, join, list, table, text, text_element},
    words::{amount, byline, date, line, passage, side},
};
use crate::{
    calls::call::{Call, Judgement},
    kernel::{Entry, View, kind_label},
    routine::{
        briefing::Graded,
        review::{AccountLine, out_of_ten, verb},
    },
    theses::hypothesis::Bearing,
    value::figure::signed_percent,
};

pub(super) fn scores(view: &View, symbols: &[Graded]) -> Html {
    let rows = symbols.iter().filter_map(|graded| score_row(view, graded));
    table(["Symbol", "Score", "Suggests", "Scored", "Why"], rows)
}

pub(super) fn decisions(view: &View, calls: &[Call]) -> Html {
    let rows = calls.iter().map(|call| call_row(view, call));
    let outcomes = calls.iter().filter_map(Call::outcome);
    let caveats: BTreeSet<_> =
        outcomes.flat_map(|outcome| outcome.window.caveats()).map(|it| it.to_string()).collect();
    let caveats = (!caveats.is_empty()).then(|| {
        element("details", [text_element("summary", "Caveats to these figures"), list(caveats)])
    });
    join([table(["Date", "Decision", "How it went", "Why"], rows), caveats.unwrap_or_default()])
}

pub(super) fn news(view: &View, news: &[Entry]) -> Html {
    table(["Date", "Kind", "What"], news.iter().map(|entry| news_row(view, entry)))
}

pub(super) fn accounts(accounts: &[AccountLine]) -> Html {
    table(["Account", "Holdings of", "Total"], accounts.iter().map(account_row))
}

fn score_row(view: &View, graded: &Graded) -> Option<[Html; 5]> {
    let scored = graded.scored.as_ref()?;
    let composite = scored.composite.as_ref()?;
    let overridden = if composite.final_action() == composite.action {
        String::new()
    } else {
        format!(" ({} but for a failing thesis)", verb(composite.action))
    };
    let carried = if graded.carried { "Carried forward from " } else { "" };
    let version = scored.rubric_version.map(|n| format!(", rubric {n}")).unwrap_or_default();
    Some([
        text(&graded.symbol),
        text(format!("{} of 10", out_of_ten(composite.shown))),
        text(format!("{}{overridden}", verb(composite.final_action()))),
        text(format!("{carried}{}{version}", date(scored.score.scored_on))),
        passage(view, scored.score.entry(), "", &scored.score.rationale),
    ])
}

fn call_row(view: &View, call: &Call) -> [Html; 4] {
    let terms = &call.terms;
    let overrules =
        terms.overrules.map(|action| format!(", overruling {}", verb(action))).unwrap_or_default();
    let author = byline(view, call.decision.entry());
    [
        text(date(terms.decided_on)),
        text(format!("{}{overrules}{author}", view.decision_title(&call.decision))),
        text(outcome_cell(call)),
        reasoning_cell(view, call),
    ]
}

fn outcome_cell(call: &Call) -> String {
    // A report has only recorded outcomes, and the last of them may be months old.
    let mut cell = match call.judgement() {
        Judgement::SoFar(_) => "Not yet judged".to_owned(),
        judgement => judgement.to_string(),
    };
    if let Some(outcome) = call.outcome() {
        cell += &format!(
            ". {} was {} against {} by {}.",
            call.terms.symbol,
            signed_percent(outcome.window.alpha()),
            outcome.window.benchmark.listing.symbol,
            date(outcome.window.exit_date)
        );
    }
    cell
}

fn reasoning_cell(view: &View, call: &Call) -> Html {
    let afterwards = if call.terms.afterwards { "Written afterwards: " } else { "" };
    let mut passages =
        vec![passage(view, call.decision.entry(), afterwards, &call.decision.reason_and_edit())];
    for lesson in call.lessons_shown() {
        passages.push(passage(view, lesson.entry(), "Lesson: ", &lesson.text));
    }
    join(passages)
}

fn news_row(view: &View, entry: &Entry) -> [Html; 3] {
    let record = &entry.record;
    let corrected = if record.is_revision() { ", edited" } else { "" };
    let parent = record.parent().and_then(|parent| view.entry(parent));
    let about = parent.map(|parent| {
        let bearing = view.bearing(record).map(|bearing| bearing_in_words(&bearing));
        let headline = line(view, &parent, &view.headline_of(&parent.record));
        aside(format!("{}{headline}", bearing.unwrap_or_default()))
    });
    [
        text(date(entry.seen.date_naive())),
        text(format!("{}{corrected}", kind_label(record.kind()))),
        join([passage(view, entry, "", &record.headline()), about.unwrap_or_default()]),
    ]
}

fn bearing_in_words(bearing: &Bearing) -> String {
    let counts = match bearing.favours {
        Some(true) => "For the thesis. ",
        Some(false) => "Against the thesis. ",
        None => "",
    };
    format!("{counts}The {} case: ", side(bearing.hypothesis.side))
}

fn account_row(line: &AccountLine) -> [Html; 3] {
    let total = match line.total {
        Some(total) => format!("{} {}", amount(total), line.currency),
        None => "No total".into(),
    };
    [line.account.clone(), date(line.date), total].map(text)
}
