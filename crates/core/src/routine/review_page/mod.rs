//! A review's report: one self-contained HTML page.
//!
//! It depends on nothing but the journal and the cutoff, so the same inputs give the same bytes,
//! on any device and in any locale.

pub(crate) mod html;
mod tables;
mod theses;
pub(crate) mod words;

use chrono::{NaiveDate, TimeDelta};

use self::{
    html::{Html, aside, element, list, section, text_element},
    words::{date, days, figure, line, signed_money, with_dates},
};
use crate::{
    holdings::comparison::Comparison,
    inquiry::report::Importance,
    kernel::{Entry, View, Voice},
    routine::briefing::Briefing,
    value::{Instant, figure::signed_percent},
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
    let (suggested, written): (Vec<_>, Vec<_>) =
        news(view, briefing, cutoff).into_iter().partition(|entry| entry.voice == Voice::Agent);
    let questions =
        briefing.questions.iter().map(|question| line(view, question.entry(), &question.text));
    let body = [
        header(&title, briefing.period(view.today())),
        verdict(briefing),
        section("In summary", summary),
        section("Theses", [theses::theses(view, briefing)]),
        section("What else changed", [changes(view, briefing)]),
        section("Decisions", [tables::decisions(view, &briefing.calls)]),
        section("Suggested by assistants", [tables::news(view, &suggested)]),
        section("New in the journal", [tables::news(view, &written)]),
        section("Open questions", [list(questions)]),
        section("Scores", [tables::scores(view, &briefing.symbols)]),
        section("Missing or out of date", [gaps(briefing)]),
        section("Accounts", [tables::accounts(&briefing.stock.accounts)]),
        footer(view, briefing, cutoff),
    ];
    html::document(&title, body)
}

/// A first review has none but what was written along with it, such as an assistant's reply.
fn news(view: &View, briefing: &Briefing, cutoff: Instant) -> Vec<Entry> {
    match briefing.previous {
        Some(_) => briefing.news.clone(),
        None => view.news(cutoff - TimeDelta::milliseconds(1)),
    }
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
        Importance::Material => "h2 class=\"against\"",
        Importance::Unknown => "h2 class=\"caution\"",
        Importance::Quiet => "h2 class=\"for\"",
    };
    let why = match importance {
        Importance::Material => Html::default(),
        Importance::Unknown | Importance::Quiet => text_element("p", importance.meaning()),
    };
    let reasons = list(reasons.iter().map(|reason| with_dates(reason)));
    element("div class=\"verdict\"", [text_element(tag, importance.wording()), why, reasons])
}

/// The verdict has already listed them, if they decided it.
fn gaps(briefing: &Briefing) -> Html {
    if briefing.importance().0 == Importance::Unknown {
        return Html::default();
    }
    list(briefing.gaps.iter().map(|gap| with_dates(gap)))
}

/// Those that need attention are in the verdict.
fn changes(view: &View, briefing: &Briefing) -> Html {
    let shifts = briefing.shifts.iter().filter(|shift| !shift.material);
    let shifts = shifts.map(|shift| format!("{}: {}.", shift.subject, shift.change));
    let moves =
        briefing.moves.iter().map(|(account, compared)| account_move(view, account, compared));
    list(shifts.chain(moves.map(|words| with_dates(&words))))
}

fn account_move(view: &View, account: &str, compared: &Comparison) -> String {
    format!(
        "{account}, {} to {}, {}. Change in value: {} Return: {}",
        date(compared.from),
        date(compared.to),
        days(compared.days),
        figure(&compared.value_change, signed_money),
        figure(&view.best_return(account, compared), |rate| signed_percent(*rate)),
    )
}

fn footer(view: &View, briefing: &Briefing, cutoff: Instant) -> Html {
    let version =
        view.rubric().and_then(|rubric| view.rubric_version(rubric.digest())).unwrap_or(1);
    let terms = aside(format!(
        "Cutoff {}. Rubric version {version}. It used the records with these SHA-256 digests:",
        cutoff.format("%Y-%m-%d %H:%M:%S %:z")
    ));
    let since = briefing.previous.as_ref().map(|review| review.cutoff);
    let opinions = briefing.theses.iter().filter_map(|it| theses::second_opinion(view, it, since));
    let mut used = briefing.sources();
    used.extend(opinions.map(|opinion| opinion.digest()));
    used.extend(news(view, briefing, cutoff).iter().map(Entry::digest));
    let digests = used.into_iter().map(|digest| text_element("code", digest));
    let sources = element(
        "details",
        [text_element("summary", "Details"), terms, element("p class=\"digests\"", digests)],
    );
    element("footer", [aside("These are research judgements, not advice or orders."), sources])
}
