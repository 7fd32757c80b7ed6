//! A review's report: one self-contained HTML page.
//!
//! It depends on nothing but the journal and the cutoff, so the same inputs give the same bytes,
//! on any device and in any locale.

use chrono::NaiveDate;
use pulldown_cmark_escape::escape_html;

use crate::{
    calls::call::Call,
    holdings::comparison::Comparison,
    inquiry::report::Importance,
    kernel::{Entry, View, Voice, kind_label},
    routine::briefing::{Briefing, Graded, Reviewed},
    theses::hypothesis::Side,
    value::{
        Instant,
        figure::{Figure, signed_percent},
        markup,
    },
};

const STYLE: &str = include_str!("review_page.css");

/// Markup that is safe to put in the page. People's text becomes it only through [`text`].
#[derive(Default)]
struct Html(String);

fn text(text: impl ToString) -> Html {
    let mut escaped = String::new();
    // Writing to a String cannot fail.
    let _ = escape_html(&mut escaped, &text.to_string());
    Html(escaped)
}

/// `tag` may carry attributes.
fn element(tag: &'static str, children: impl IntoIterator<Item = Html>) -> Html {
    let name = tag.split(' ').next().unwrap_or(tag);
    Html(format!(
        "<{tag}>{}</{name}>\n",
        children.into_iter().map(|child| child.0).collect::<String>()
    ))
}

fn say(tag: &'static str, words: impl ToString) -> Html {
    element(tag, [text(words)])
}

fn aside(words: impl ToString) -> Html {
    say("p class=\"soft\"", words)
}

/// Nothing, with nothing to put in it.
fn section(title: &str, content: impl IntoIterator<Item = Html>) -> Html {
    let content: Vec<_> = content.into_iter().filter(|part| !part.0.is_empty()).collect();
    if content.is_empty() {
        Html::default()
    } else {
        element("section", [say("h2", title)].into_iter().chain(content))
    }
}

fn list(items: impl IntoIterator<Item = String>) -> Html {
    let items: Vec<_> = items.into_iter().map(|item| say("li dir=\"auto\"", item)).collect();
    if items.is_empty() { Html::default() } else { element("ul", items) }
}

fn table<const N: usize>(columns: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> Html {
    let rows: Vec<_> = rows
        .into_iter()
        .map(|cells| element("tr", cells.map(|cell| say("td dir=\"auto\"", cell))))
        .collect();
    if rows.is_empty() {
        return Html::default();
    }
    element(
        "table",
        [
            element("thead", [element("tr", columns.map(|name| say("th", name)))]),
            element("tbody", rows),
        ],
    )
}

fn date(day: NaiveDate) -> String {
    day.format("%-d %B %Y").to_string()
}

fn amount(amount: rust_decimal::Decimal) -> String {
    let mut text = format!("{:.2}", amount.round_dp(2).abs());
    (1..text.len() - 3).rev().skip(2).step_by(3).for_each(|at| text.insert(at, ','));
    if amount.is_sign_negative() { format!("−{text}") } else { text }
}

fn days(n: i64) -> String {
    format!("{n} day{}", if n == 1 { "" } else { "s" })
}

fn figure<T>(figure: &Figure<T>, show: impl Fn(&T) -> String) -> String {
    format!("{}. {}", figure.value().map_or("not known".into(), show), figure.reasons().join(" "))
        .trim_end()
        .into()
}

/// Names whoever said it, unless that is the user.
fn by(view: &View, entry: &Entry) -> String {
    if entry.voice == Voice::User {
        String::new()
    } else {
        format!(" (suggested by {})", view.author_name(entry))
    }
}

pub(crate) fn render(
    view: &View,
    briefing: &Briefing,
    cutoff: Instant,
    summary: Option<&str>,
) -> String {
    let (title, (importance, reasons)) =
        (format!("Review of {}", date(view.today())), briefing.importance());
    let period = briefing.period(view.today());
    let opening = period
        .map_or("The first review, so there is no change to show.".into(), |(since, gap)| {
            format!("Since {}, {}.", date(since), days(gap))
        });
    let shifts =
        briefing.shifts.iter().map(|shift| format!("{}: {}.", shift.subject, shift.change));
    let changed = list(shifts.chain(briefing.moves.iter().map(moved)));
    let unchanged = (period.is_some() && changed.0.is_empty())
        .then(|| aside("No health, assessment or score changed, and there is no newer snapshot."));
    let news = briefing.news.iter().map(|entry| {
        let (record, revised) =
            (&entry.record, if entry.record.is_revision() { ", corrected" } else { "" });
        let of = record
            .parent()
            .and_then(|parent| view.journal.get(parent))
            .map(|parent| format!(" — {}", parent.headline()))
            .unwrap_or_default();
        [
            date(entry.seen.date_naive()),
            format!("{}{revised}", kind_label(record.kind())),
            format!("{}{of}{}", record.headline(), by(view, entry)),
        ]
    });
    let accounts = briefing.stock.accounts.iter().map(|line| {
        [
            line.account.clone(),
            date(line.date),
            line.total
                .map_or("No total".into(), |total| format!("{} {}", amount(total), line.currency)),
        ]
    });
    let version =
        view.rubric().and_then(|rubric| view.rubric_version(rubric.digest())).unwrap_or(1);
    let body = [
        element("header", [say("p class=\"brand\"", "Priors"), say("h1", &title), aside(opening)]),
        element(
            match importance {
                Importance::Material => "div class=\"verdict material\"",
                Importance::Unknown => "div class=\"verdict unknown\"",
                Importance::Quiet => "div class=\"verdict\"",
            },
            [say("h2", importance.label()), say("p", importance.meaning()), list(reasons)],
        ),
        section(
            "In summary",
            summary.map(|summary| {
                element("div class=\"story\" dir=\"auto\"", [Html(markup::markdown(summary))])
            }),
        ),
        section("What changed", [changed].into_iter().chain(unchanged)),
        section("Missing or out of date", [list(briefing.gaps.clone())]),
        section("Theses", briefing.theses.iter().map(|one| thesis(view, one))),
        section(
            "Scores",
            [table(
                ["Symbol", "Composite", "Action", "Scored", "Rationale"],
                briefing.symbols.iter().filter_map(|one| score(view, one)),
            )],
        ),
        section(
            "Decisions",
            [table(
                ["Date", "Call", "Outcome", "Reasoning"],
                briefing.calls.iter().map(|one| call(view, one)),
            )],
        ),
        section("New in the journal", [table(["Date", "Kind", "What"], news)]),
        section(
            "Open questions",
            [list(
                briefing
                    .questions
                    .iter()
                    .map(|question| format!("{}{}", question.text, by(view, question.entry()))),
            )],
        ),
        section("Accounts", [table(["Account", "Snapshot", "Total"], accounts)]),
        element(
            "footer",
            [
                aside(format!(
                    "Cutoff {}. Rubric version {version}. These are research judgements, not \
                     advice or orders.",
                    cutoff.format("%Y-%m-%d %H:%M:%S %:z")
                )),
                element(
                    "details",
                    [
                        say("summary", "The digests of the records that this report used"),
                        element(
                            "p class=\"digests\"",
                            briefing.sources().into_iter().map(|digest| say("code", digest)),
                        ),
                    ],
                ),
            ],
        ),
    ];
    let policy = "default-src 'none'; style-src 'unsafe-inline'";
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" \
         content=\"width=device-width, initial-scale=1\">\n<meta \
         http-equiv=\"Content-Security-Policy\" \
         content=\"{policy}\">\n{}<style>\n{}</style>\n{}</html>\n",
        say("title", &title).0,
        STYLE.replace('\r', ""),
        element("main", body).0
    )
}

fn moved((account, compared): &(String, Comparison)) -> String {
    format!(
        "{account}, {} to {}, {}. Change in value: {} Return: {}",
        date(compared.from),
        date(compared.to),
        days(compared.days),
        figure(&compared.value_change, |change| format!(
            "{}{} {}",
            if change.amount.is_sign_positive() { "+" } else { "" },
            amount(change.amount),
            change.currency
        )),
        figure(&compared.rate_of_return, |dietz| signed_percent(dietz.rate)),
    )
}

fn thesis(view: &View, one: &Reviewed) -> Html {
    let side = |side| if side == Side::Bull { "bull" } else { "bear" };
    let tested = one
        .health
        .last_tested()
        .map(|on| format!(", last tested {}", date(on)))
        .unwrap_or_default();
    let standing = format!(
        "Health: {}{tested} · Time: {}",
        one.health.level.label(),
        one.thesis.time_pressure(view.today()).stage.label()
    );
    let assessed = one.assessment.as_ref().map_or("Not assessed.".into(), |made| {
        format!(
            "{}, {}{}: {}",
            made.wording(),
            date(made.entry().seen.date_naive()),
            by(view, made.entry()),
            made.reasons
        )
    });
    let tripped = one.tripped.iter().filter_map(|tripped| {
        Some(format!("Tripped: {}", tripped.checked.proposal(view.today())?.note?))
    });
    let open = one.open.iter().map(|case| {
        let (claim, due) = (
            &case.hypothesis,
            if case.hypothesis.due_on <= view.today() { "was due" } else { "due" },
        );
        format!(
            "Open {} case, {due} {}: {}{}",
            side(claim.side),
            date(claim.due_on),
            claim.claim,
            by(view, claim.entry())
        )
    });
    let lacks = one.lacks.iter().map(|lacking| format!("It has no open {} case.", side(*lacking)));
    element(
        "article",
        [
            say("h3 dir=\"auto\"", format!("{}{}", one.thesis.title, by(view, one.thesis.entry()))),
            aside(standing),
            say("p dir=\"auto\"", assessed),
            list(tripped.chain(open).chain(lacks)),
        ],
    )
}

fn score(view: &View, one: &Graded) -> Option<[String; 5]> {
    let scored = one.scored.as_ref()?;
    let composite = scored.composite.as_ref()?;
    let plain = if composite.final_action() == composite.action {
        String::new()
    } else {
        format!(" ({} but for a failing thesis)", composite.action.label())
    };
    let carried = if one.carried { "Carried forward from " } else { "" };
    let version = scored.rubric_version.map(|n| format!(", rubric {n}")).unwrap_or_default();
    Some([
        one.symbol.to_string(),
        composite.shown.to_string(),
        format!("{}{plain}", composite.final_action().label()),
        format!("{carried}{}{version}", date(scored.score.scored_on)),
        format!("{}{}", scored.score.rationale, by(view, scored.score.entry())),
    ])
}

fn call(view: &View, call: &Call) -> [String; 4] {
    let overrules = call
        .terms
        .overrules
        .map(|action| format!(", overruling {}", action.label()))
        .unwrap_or_default();
    let alpha = call.outcome().map(|outcome| {
        let caveats: String =
            outcome.window.caveats().iter().map(|caveat| format!(" {caveat}")).collect();
        format!(
            ": {} against {} in {} trading days.{caveats}",
            signed_percent(outcome.window.alpha()),
            outcome.window.benchmark.listing.symbol,
            outcome.days
        )
    });
    let lessons: String = call
        .lessons
        .iter()
        .filter(|_| call.can_teach().is_ok())
        .map(|lesson| format!(" Lesson: {}{}", lesson.text, by(view, lesson.entry())))
        .collect();
    [
        date(call.terms.decided_on),
        format!(
            "{} {}{overrules}{}",
            call.terms.rating.label(),
            call.terms.symbol,
            by(view, call.decision.entry())
        ),
        format!("{}{}", call.verdict().label(), alpha.unwrap_or_default()),
        format!(
            "{}{}{lessons}",
            if call.terms.afterwards { "Written afterwards: " } else { "" },
            call.decision.reasoning
        ),
    ]
}
