//! A review's report: one self-contained HTML page.
//!
//! It depends on nothing but the journal and the cutoff, so the same inputs give the same bytes,
//! on any device and in any locale.

mod html;
mod words;

use chrono::NaiveDate;
use rust_decimal::Decimal;

use self::{
    html::{Html, aside, element, join, list, section, table, text, text_element},
    words::{byline, line, passage},
};
use crate::{
    calls::call::Call,
    holdings::comparison::Comparison,
    inquiry::report::Importance,
    kernel::{Entry, View, kind_label},
    routine::{
        briefing::{Briefing, Graded, Reviewed},
        review::AccountLine,
    },
    theses::hypothesis::{Bearing, Side},
    value::{
        Instant, Money,
        figure::{Figure, signed_percent},
    },
};

pub(super) fn title(day: NaiveDate) -> String {
    format!("Review of {}", date(day))
}

pub(super) fn render(
    view: &View,
    briefing: &Briefing,
    cutoff: Instant,
    summary: Option<&str>,
) -> String {
    let title = title(view.today());
    let summary = summary
        .map(|summary| element("div class=\"story\" dir=\"auto\"", [html::markdown(summary)]));
    let theses = briefing.theses.iter().map(|reviewed| thesis(view, reviewed));
    let scores = table(
        ["Symbol", "Composite", "Action", "Scored", "Rationale"],
        briefing.symbols.iter().filter_map(|graded| score_row(view, graded)),
    );
    let calls = table(
        ["Date", "Call", "Outcome", "Reasoning"],
        briefing.calls.iter().map(|call| call_row(view, call)),
    );
    let news =
        table(["Date", "Kind", "What"], briefing.news.iter().map(|entry| news_row(view, entry)));
    let questions =
        briefing.questions.iter().map(|question| line(view, question.entry(), &question.text));
    let accounts =
        table(["Account", "Snapshot", "Total"], briefing.stock.accounts.iter().map(account_row));
    let body = [
        header(&title, briefing.period(view.today())),
        verdict(briefing),
        section("In summary", summary),
        section("What changed", [changes(briefing)]),
        section("Missing or out of date", [list(briefing.gaps.clone())]),
        section("Theses", theses),
        section("Scores", [scores]),
        section("Decisions", [calls]),
        section("New in the journal", [news]),
        section("Open questions", [list(questions)]),
        section("Accounts", [accounts]),
        footer(view, briefing, cutoff),
    ];
    html::document(&title, body)
}

fn header(title: &str, period: Option<(NaiveDate, i64)>) -> Html {
    let opening = match period {
        Some((since, length)) => format!("Since {}, {}.", date(since), days(length)),
        None => "The first review, so there is no change to show.".into(),
    };
    let brand = text_element("p class=\"brand\"", "Priors");
    element("header", [brand, text_element("h1", title), aside(opening)])
}

fn verdict(briefing: &Briefing) -> Html {
    let (importance, reasons) = briefing.importance();
    let tag = match importance {
        Importance::Material => "div class=\"verdict material\"",
        Importance::Unknown => "div class=\"verdict unknown\"",
        Importance::Quiet => "div class=\"verdict\"",
    };
    let heading = text_element("h2", importance.label());
    element(tag, [heading, text_element("p", importance.meaning()), list(reasons)])
}

fn changes(briefing: &Briefing) -> Html {
    if briefing.previous.is_none() {
        return Html::default();
    }
    if briefing.shifts.is_empty() && briefing.moves.is_empty() {
        return aside("No health, assessment or score changed, and there is no newer snapshot.");
    }
    let shifts =
        briefing.shifts.iter().map(|shift| format!("{}: {}.", shift.subject, shift.change));
    let moves = briefing.moves.iter().map(|(account, compared)| account_move(account, compared));
    list(shifts.chain(moves))
}

fn account_move(account: &str, compared: &Comparison) -> String {
    format!(
        "{account}, {} to {}, {}. Change in value: {} Return: {}",
        date(compared.from),
        date(compared.to),
        days(compared.days),
        figure(&compared.value_change, signed_money),
        figure(&compared.rate_of_return, |dietz| signed_percent(dietz.rate)),
    )
}

fn thesis(view: &View, reviewed: &Reviewed) -> Html {
    let Reviewed { thesis, health, .. } = reviewed;
    let title = line(view, thesis.entry(), &thesis.title);
    let tested =
        health.last_tested().map(|on| format!(", last tested {}", date(on))).unwrap_or_default();
    let standing = format!(
        "Health: {}{tested} · Time: {}",
        health.level.label(),
        thesis.time_pressure(view.today()).stage.label()
    );
    let assessed = match &reviewed.assessment {
        Some(assessment) => {
            let entry = assessment.entry();
            let lead = format!("{}, {}: ", assessment.wording(), date(entry.seen.date_naive()));
            passage(view, entry, &lead, &assessment.reasons)
        }
        None => text_element("p", "Not assessed."),
    };
    element(
        "article",
        [
            text_element("h3 dir=\"auto\"", title),
            aside(standing),
            assessed,
            list(points_to_watch(view, reviewed)),
        ],
    )
}

/// What has tripped, the open cases, and the sides that have none.
fn points_to_watch(view: &View, reviewed: &Reviewed) -> Vec<String> {
    let mut points = Vec::new();
    for tripped in &reviewed.tripped {
        if let Some(reading) = tripped.checked.readings.first() {
            points.push(format!("Tripped: {}", tripped.checked.tripwire.in_words(reading)));
        }
    }
    for case in &reviewed.open {
        let hypothesis = &case.hypothesis;
        let due = if hypothesis.due_on <= view.today() { "was due" } else { "due" };
        points.push(format!(
            "Open {} case, {due} {}: {}",
            side(hypothesis.side),
            date(hypothesis.due_on),
            line(view, hypothesis.entry(), &hypothesis.claim)
        ));
    }
    for lacking in &reviewed.lacks {
        points.push(format!("It has no open {} case.", side(*lacking)));
    }
    points
}

fn score_row(view: &View, graded: &Graded) -> Option<[Html; 5]> {
    let scored = graded.scored.as_ref()?;
    let composite = scored.composite.as_ref()?;
    let overridden = if composite.final_action() == composite.action {
        String::new()
    } else {
        format!(" ({} but for a failing thesis)", composite.action.label())
    };
    let carried = if graded.carried { "Carried forward from " } else { "" };
    let version = scored.rubric_version.map(|n| format!(", rubric {n}")).unwrap_or_default();
    Some([
        text(&graded.symbol),
        text(composite.shown),
        text(format!("{}{overridden}", composite.final_action().label())),
        text(format!("{carried}{}{version}", date(scored.score.scored_on))),
        passage(view, scored.score.entry(), "", &scored.score.rationale),
    ])
}

fn call_row(view: &View, call: &Call) -> [Html; 4] {
    let terms = &call.terms;
    let overrules = terms
        .overrules
        .map(|action| format!(", overruling {}", action.label()))
        .unwrap_or_default();
    let author = byline(view, call.decision.entry());
    [
        text(date(terms.decided_on)),
        text(format!("{} {}{overrules}{author}", terms.rating.label(), terms.symbol)),
        text(outcome_cell(call)),
        reasoning_cell(view, call),
    ]
}

fn outcome_cell(call: &Call) -> String {
    let mut cell = call.verdict().label().to_string();
    if let Some(outcome) = call.outcome() {
        cell += &format!(
            ": {} against {} in {} trading days.",
            signed_percent(outcome.window.alpha()),
            outcome.window.benchmark.listing.symbol,
            outcome.days
        );
        for caveat in outcome.window.caveats() {
            cell += &format!(" {caveat}");
        }
    }
    cell
}

fn reasoning_cell(view: &View, call: &Call) -> Html {
    let afterwards = if call.terms.afterwards { "Written afterwards: " } else { "" };
    let mut passages =
        vec![passage(view, call.decision.entry(), afterwards, &call.decision.reasoning)];
    if call.can_teach().is_ok() {
        for lesson in &call.lessons {
            passages.push(passage(view, lesson.entry(), "Lesson: ", &lesson.text));
        }
    }
    join(passages)
}

fn news_row(view: &View, entry: &Entry) -> [Html; 3] {
    let record = &entry.record;
    let corrected = if record.is_revision() { ", corrected" } else { "" };
    let parent = record.parent().and_then(|parent| view.entry(parent));
    let about = parent.map(|parent| {
        let bearing = view.bearing(record).map(|bearing| bearing_in_words(&bearing));
        let headline = line(view, &parent, &parent.record.headline());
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

fn footer(view: &View, briefing: &Briefing, cutoff: Instant) -> Html {
    let version =
        view.rubric().and_then(|rubric| view.rubric_version(rubric.digest())).unwrap_or(1);
    let terms = aside(format!(
        "Cutoff {}. Rubric version {version}. These are research judgements, not advice or orders.",
        cutoff.format("%Y-%m-%d %H:%M:%S %:z")
    ));
    let digests = briefing.sources().into_iter().map(|digest| text_element("code", digest));
    let sources = element(
        "details",
        [
            text_element("summary", "The digests of the records that this report used"),
            element("p class=\"digests\"", digests),
        ],
    );
    element("footer", [terms, sources])
}

fn side(side: Side) -> &'static str {
    match side {
        Side::Bull => "bull",
        Side::Bear => "bear",
    }
}

fn date(day: NaiveDate) -> String {
    day.format("%-d %B %Y").to_string()
}

fn days(n: i64) -> String {
    format!("{n} day{}", if n == 1 { "" } else { "s" })
}

/// With two decimals, and a comma between the thousands.
fn amount(amount: Decimal) -> String {
    let mut text = format!("{:.2}", amount.round_dp(2).abs());
    let mut ungrouped_digits = text.len() - ".00".len();
    while ungrouped_digits > 3 {
        ungrouped_digits -= 3;
        text.insert(ungrouped_digits, ',');
    }
    if amount.is_sign_negative() { format!("−{text}") } else { text }
}

fn signed_money(money: &Money) -> String {
    let plus = if money.amount.is_sign_positive() { "+" } else { "" };
    format!("{plus}{} {}", amount(money.amount), money.currency)
}

/// Its value as a sentence, followed by its caveats.
fn figure<T>(figure: &Figure<T>, show: impl Fn(&T) -> String) -> String {
    let value = figure.value().map_or("not known".into(), show);
    format!("{value}. {}", figure.reasons().join(" ")).trim_end().into()
}
