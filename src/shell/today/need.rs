//! One thing to do, in words: a sentence, a line under it, and the one control that answers it.

use chrono::NaiveDate;
use leptos::prelude::*;
use priors_core::{
    Draft, Thing, View, Voice,
    agenda::{JumpQuestion, Need},
    appraisal::Breach,
    call::Call,
    home::Task,
    hypothesis::{Case, Side},
    portfolio::Account,
    report::Report,
    schedule::Due,
    thesis::Thesis,
    trade::Trade,
    tripwire::{Feed, Tripped, Tripwire},
    watchlist::{Exemption, Watched},
};

use crate::{
    app::route::{Reading, Route},
    features::{
        decisions::call,
        keeping::export,
        later::Action,
        reviews::schedule_form,
        theses::{condition, tripwire},
    },
    ui::{
        act, byline, format,
        layout::{link, link_button},
        quiet_button,
        toast::Saved,
        write_button, writing,
    },
};

pub struct Item {
    pub sentence: AnyView,
    pub detail: AnyView,
    pub answer: AnyView,
}

impl Item {
    pub fn new(sentence: impl IntoAny, detail: impl IntoAny, answer: AnyView) -> Self {
        Self { sentence: sentence.into_any(), detail: detail.into_any(), answer }
    }
}

pub fn item(view: &View, task: &Task) -> Option<Item> {
    match task {
        Task::Need(need) => of_need(view, need),
        Task::Breach(breach) => Some(out_of_range(view, breach)),
        Task::Jump(question) => Some(jump(view, question)),
        Task::Reported(results) => Some(super::reported::item(view, results)),
        _ => None,
    }
}

fn of_need(view: &View, need: &Need) -> Option<Item> {
    Some(match need {
        Need::Inbox(count) => inbox(*count),
        Need::Tripped(thesis, tripwire) => tripped(view, thesis, tripwire),
        Need::Due(thesis, cases) => due(view, thesis, cases)?,
        Need::Failing(thesis, _) => failing(view, thesis),
        Need::GivenUp(thesis) => given_up(thesis),
        Need::Overdue(thesis) => overdue(thesis),
        Need::NotTestedLately(thesis, tested_on) => not_tested_lately(thesis, *tested_on),
        Need::OneSided(thesis, lacking) => one_sided(thesis, lacking),
        Need::NoThesis(watched) => no_thesis(view, watched),
        Need::OldSnapshot(account) => old_statement(account),
        Need::Notice(report) => notice(view, report),
        Need::Review(due) => review(*due),
        Need::Lesson(calls) => lesson(view, calls)?,
        Need::Trades(trades) => unexplained(view, trades)?,
        Need::Backup(..) => backup(),
    })
}

fn inbox(count: usize) -> Item {
    Item::new(
        format!("You have {} to review.", format::number(count.into())),
        "None of it counts until you decide.",
        link_button(Route::Inbox.href(), "Open the inbox"),
    )
}

fn tripped(view: &View, thesis: &Thing<Thesis>, tripped: &Tripped) -> Item {
    let checked = &tripped.checked;
    let set_on = tripped.case.as_ref().map_or(&thesis.title, |case| &case.hypothesis.claim);
    let answer = match &tripped.case {
        Some(case) => {
            let resolve = Action::Resolve(case.hypothesis.clone(), Some(checked.clone().into()));
            write_button("Resolve", resolve.handler())
        }
        None => assess_button(thesis),
    };
    let reading = tripwire::reading(view, checked);
    let (news, belief) = match checked.tripwire.measure.feed() {
        Some(Feed::Company(symbol, _)) => {
            let said = tripped.case.as_ref().map_or(&thesis.history, |it| &it.hypothesis.history);
            (format!("{} reported. ", view.called(&symbol)), byline::said_in(view, said.worded()))
        }
        _ => {
            (String::new(), format!("{} watching this for", was_watching(view, &checked.tripwire)))
        }
    };
    Item::new(
        about(thesis, format!("{}.", condition::in_words(view, &checked.tripwire))),
        (format!("{news}{reading} {belief} “{set_on}”."), tripwire::source(view, checked)),
        answer,
    )
}

fn was_watching(view: &View, tripwire: &Thing<Tripwire>) -> String {
    let set = tripwire.history.worded();
    match set.voice {
        Voice::User => "You were".into(),
        _ => format!("{} was", byline::who(view, set)),
    }
}

fn out_of_range(view: &View, breach: &Breach) -> Item {
    let page = Route::Symbol(breach.symbol.clone()).href();
    let detail = format!(
        "It is at {}. On {} you said {}.",
        format::unit_price(breach.price.price),
        format::date(breach.worth.date()),
        format::unit_price(breach.bound)
    );
    Item::new(
        format!("{} is {}.", view.called(&breach.symbol), breach.outside.label()),
        detail,
        link_button(page, "Look again"),
    )
}

fn due(view: &View, thesis: &Thing<Thesis>, cases: &[Case]) -> Option<Item> {
    let (first, others) = cases.split_first()?;
    let case = &first.hypothesis;
    let when = format!("It was due {}", format::ago(view.moment().days_since(case.due_on)));
    let who = byline::who(view, case.history.worded());
    let odds =
        case.probability.map(|odds| format!(", and {who} gave it {}", format::percent(odds)));
    let others = (!others.is_empty()).then(|| format!(" {} more due after it.", others.len()));
    Some(Item::new(
        about(thesis, format!("Did it happen? “{}”", case.claim)),
        (when, odds, ".", others),
        write_button("Resolve", Action::Resolve(case.clone(), None).handler()),
    ))
}

fn failing(view: &View, thesis: &Thing<Thesis>) -> Item {
    let health = view.health(thesis);
    let has_agents_tests = health.tests.iter().any(|test| test.by_agent);
    let caveat = has_agents_tests.then_some(" That counts tests that an agent resolved.");
    Item::new(
        about(thesis, format!("“{}” is failing.", thesis.title)),
        (health.why_failing(), caveat, " Do you still believe it?"),
        assess_button(thesis),
    )
}

fn given_up(thesis: &Thing<Thesis>) -> Item {
    Item::new(
        about(thesis, format!("You no longer believe “{}”.", thesis.title)),
        "Close it, and keep the lesson.",
        write_button("Close thesis", Action::Close(thesis.clone()).handler()),
    )
}

fn overdue(thesis: &Thing<Thesis>) -> Item {
    let horizon = thesis.horizon.as_deref().unwrap_or_default();
    Item::new(
        about(thesis, format!("“{}” is overdue.", thesis.title)),
        format!("It was given {horizon}, from {}.", format::date(thesis.start())),
        assess_button(thesis),
    )
}

fn not_tested_lately(thesis: &Thing<Thesis>, tested_on: NaiveDate) -> Item {
    Item::new(
        about(thesis, format!("Does “{}” still hold?", thesis.title)),
        format!("It was last tested on {}.", format::date(tested_on)),
        assess_button(thesis),
    )
}

fn one_sided(thesis: &Thing<Thesis>, lacking: &[Side]) -> Item {
    let side = lacking.last().copied().unwrap_or(Side::Bear);
    let (verdict, case) = match side {
        Side::Bull => ("right", "bull case"),
        Side::Bear => ("wrong", "bear case"),
    };
    Item::new(
        about(thesis, format!("What would prove “{}” {verdict}?", thesis.title)),
        format!("It has no open {case}."),
        write_button(&format!("Add a {case}"), Action::AddCase(thesis.clone(), side).handler()),
    )
}

fn no_thesis(view: &View, watched: &Watched) -> Item {
    let symbol = watched.symbol.clone();
    let name = view.called(&symbol);
    let size =
        watched.share().map(|it| format!("It is {} of the portfolio. ", format::percent(it)));
    let exemption = Exemption { symbol: symbol.clone() };
    let exempt = act(Saved::new(format!("{name} needs no thesis.")), move |act| {
        act.add(Draft::new(&exemption)?)
    });
    let write = Route::NewThesis.here().with("symbol", &symbol).href();
    Item::new(
        link(Route::Symbol(symbol).href(), format!("Why do you own {name}?")),
        (size, writing(quiet_button("No thesis needed", exempt))),
        writing(link_button(write, "Write a thesis")),
    )
}

fn old_statement(account: &Account) -> Item {
    Item::new(
        format!("{} is out of date.", account.name),
        format!("Its last statement is of {}.", format::date(account.latest().date)),
        writing(link_button(Route::Import.href(), "Import a newer one")),
    )
}

fn notice(view: &View, report: &Thing<Report>) -> Item {
    let detail = match view.review_of(report) {
        Some(review) => review.reasons.iter().take(2).cloned().collect::<Vec<_>>().join(" · "),
        None => {
            format!("{}. {}", byline::of_entry(view, report.entry()), report.signal().meaning())
        }
    };
    let page = Route::thing(&report.entry().record, Reading::Now).href();
    Item::new(
        (report.signal().wording(), ": ", link(page.clone(), report.title.clone())),
        format::message(detail),
        link_button(page, "Read it"),
    )
}

fn review(due: Due) -> Item {
    Item::new(
        "It is time for your review.",
        schedule_form::standing(due),
        link_button(Route::QuickReview.href(), "Start"),
    )
}

fn lesson(view: &View, calls: &[Call]) -> Option<Item> {
    let (first, others) = calls.split_first()?;
    let day = format::date(first.terms.decided_on);
    let result = first.settled().map(|outcome| call::alpha(outcome));
    let others = (!others.is_empty()).then(|| format!(" {} more to learn from.", others.len()));
    let verdict = view.judgement(first).to_string().to_lowercase();
    let title = view.decision_title(&first.decision);
    Some(Item::new(
        link(page_of(first), format!("“{title}” turned out {verdict}.")),
        (format!("You decided on {day}. "), result, others),
        write_button("Write the lesson", Action::WriteLesson(first.decision.id()).handler()),
    ))
}

fn jump(view: &View, question: &JumpQuestion) -> Item {
    let title = view.decision_title(&question.call.decision);
    Item::new(
        format!("Did {} split?", view.called(&question.jump.symbol)),
        format!("{} “{title}” cannot be judged until you say.", format::message(&question.jump)),
        writing(link_button(page_of(&question.call), "Answer")),
    )
}

fn unexplained(view: &View, trades: &[Trade]) -> Option<Item> {
    let latest = trades.iter().max_by_key(|trade| trade.to)?;
    let verb = if latest.rating.is_bullish() == Some(true) { "bought" } else { "sold" };
    let did = format!("You {verb} {}", view.called(&latest.symbol));
    let (sentence, size) = match view.order_behind(latest) {
        Some(order) => (
            format!("{did} on {}.", format::date(order.date)),
            format!("{}.", format::shares_at(order.quantity.abs(), order.price)),
        ),
        None => (
            format!("{did}."),
            format!("Between {} and {}.", format::date(latest.from), format::date(latest.to)),
        ),
    };
    let others = (trades.len() > 1).then(|| {
        let count = format::count(trades.len() - 1, "other trade has", "other trades have");
        format!(" {count} no reason on record.")
    });
    Some(Item::new(sentence, (size, others), link_button(Route::Decisions.href(), "Say why")))
}

fn backup() -> Item {
    Item::new(
        export::backup_age(),
        "Your latest writing is only in this browser.",
        write_button("Back up now", Action::BackUp.handler()),
    )
}

/// A sentence that leads to its thesis.
fn about(thesis: &Thing<Thesis>, sentence: String) -> AnyView {
    link(Route::thesis(thesis.id()).href(), sentence)
}

fn page_of(call: &Call) -> String {
    Route::thing(&call.decision.entry().record, Reading::Now).href()
}

fn assess_button(thesis: &Thing<Thesis>) -> AnyView {
    write_button("Assess", Action::Assess(thesis.clone()).handler())
}
