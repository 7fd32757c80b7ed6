//! The page of shared theses. Its bytes are part of the layout [`super::THESES`].

use rust_decimal::Decimal;

use super::calls_page::{outcome, terms, verdict};
use crate::{
    calls::call::Call,
    format::{Record, bundle::Verified},
    kernel::{History, Journal, Thing, View, trust::Cover},
    routine::review_page::{
        html::{Html, aside, element, join, link, list, markdown, section, text, text_element},
        words::{date, with_dates},
    },
    theses::{
        evidence::Stance,
        hypothesis::{Case, Side},
        thesis::{Member, Thesis},
        tripwire::Tripwire,
    },
    value::{Moment, markup::without_direction_controls},
};

struct Writer<'a> {
    view: View<'a>,
    cover: &'a Cover,
}

fn plain(words: &str) -> String {
    without_direction_controls(words)
}

pub(super) fn draw(bundle: &Verified, save: Html) -> Option<(String, Vec<Html>)> {
    let (cover, sent) = bundle.cover()?;
    let mut journal = Journal::default();
    journal.append(bundle.batch());
    let writer = Writer { view: View::credulous(&journal, Moment::Present(sent)), cover: &cover };
    let theses = writer.view.all::<Thesis>().listed();
    let by = cover.shown_name().map(|name| format!(" by {name}")).unwrap_or_default();
    let title = match &theses[..] {
        [only] => plain(&only.title),
        all => format!("{} theses{by}", all.len()),
    };
    let shared = format!("Shared{by} on {}", date(sent.date_naive()));
    let mut body: Vec<_> = theses.iter().map(|thesis| writer.thesis(thesis, &shared)).collect();
    let checking = [
        text(
            "One person's reasoning, kept in Priors. It is not advice. Its dates and its author's name \
             are their own word. To check it or follow it, drop this file on Import in Priors, or save ",
        ),
        save,
        text("."),
    ];
    body.push(element("footer", [element("p class=\"soft\"", checking)]));
    Some((title, body))
}

impl Writer<'_> {
    /// Follows words that are not the sender's own.
    fn byline(&self, record: &Record) -> &'static str {
        let is_own = self.cover.devices.contains(&record.author()) && !record.is_second_hand();
        if is_own { "" } else { " (suggested by an assistant)" }
    }

    fn thesis(&self, thesis: &Thing<Thesis>, shared: &str) -> Html {
        let view = &self.view;
        let mut about = vec![format!("Since {}", date(thesis.start()))];
        about.extend((!thesis.symbols.is_empty()).then(|| Member::format_list(&thesis.symbols)));
        about.extend(thesis.horizon.as_ref().map(|horizon| format!("horizon {horizon}")));
        let header = [
            text_element("p class=\"brand\" dir=\"auto\"", shared),
            text_element("h1 dir=\"auto\"", plain(&thesis.title)),
            aside(plain(&about.join(" · ")) + self.byline(&thesis.entry().record)),
        ];
        let closing = view.closing(thesis).map(|closing| {
            let lesson =
                closing.lesson.as_ref().map(|lesson| format!(" Lesson: {}", plain(lesson)));
            let ending =
                format!("Closed on {}. {}.", date(closing.closed_on), closing.ending.label());
            text_element("p class=\"later\"", ending + &lesson.unwrap_or_default())
        });
        let assessment = view.assessment(thesis).map(|it| {
            let record = &it.entry().record;
            let day = date(record.recorded_at().date_naive());
            let words =
                format!("{} on {day}: {}{}", it.wording(), plain(&it.reasons), self.byline(record));
            text_element("p dir=\"auto\"", words)
        });
        let conditions = view.parts::<Tripwire>(&thesis.history).held.into_iter();
        let conditions = conditions.map(|it| with_dates(&it.entry().record.headline()));
        let wrong_if = thesis.wrong_if.iter().cloned().chain(conditions).map(|it| plain(&it));
        let cases = view.cases(thesis);
        let cases_of = |side| {
            let of_side = cases.iter().filter(move |case| case.hypothesis.side == side);
            of_side.map(|case| self.case(thesis, case))
        };
        join([
            element("header", header),
            join(closing),
            element("div class=\"story\" dir=\"auto\"", [markdown(&thesis.narrative)]),
            section("How it stands", assessment),
            section("It assumes", [list(thesis.assumptions.iter().map(|it| plain(it)))]),
            section("It is wrong if", [list(wrong_if)]),
            section("The bull case", cases_of(Side::Bull)),
            section("The bear case", cases_of(Side::Bear)),
            section("Other evidence", [self.evidence(thesis, &thesis.history)]),
            section("Decisions", view.calls_under(thesis).iter().map(|call| self.decision(call))),
            section("How it has changed", [changes(&thesis.history)]),
        ])
    }

    fn case(&self, thesis: &Thing<Thesis>, case: &Case) -> Html {
        let it = &case.hypothesis;
        let resolution = case.resolution.as_ref();
        let tag = match resolution.and_then(|ended| ended.outcome.favours(it.side)) {
            Some(true) => "span class=\"verdict for\"",
            Some(false) => "span class=\"verdict against\"",
            None => "span class=\"verdict\"",
        };
        let verdict = text_element(tag, resolution.map_or("Open", |ended| ended.outcome.label()));
        let odds = it
            .probability
            .map(|odds| format!(" · {}% likely", (odds * Decimal::ONE_HUNDRED).normalize()));
        let terms = format!(
            "Due {}{} · false if: {}{}",
            date(it.due_on),
            odds.unwrap_or_default(),
            plain(&it.invalidated_by),
            self.byline(&it.entry().record)
        );
        let ending = resolution.map(|ended| {
            let note = plain(ended.note.as_deref().unwrap_or_default());
            let by = self.byline(&ended.entry().record);
            text_element(
                "p dir=\"auto\"",
                format!("Resolved on {}{by}. {note}", date(ended.resolved_on)),
            )
        });
        let top = element(
            "div class=\"top\"",
            [text_element("h3 dir=\"auto\"", plain(&self.view.claim_and_changes(it))), verdict],
        );
        element("article", [top, aside(terms), join(ending), self.evidence(thesis, &it.history)])
    }

    fn evidence(&self, thesis: &Thing<Thesis>, about: &History) -> Html {
        let items = self.view.findings(thesis, about).into_iter().map(|found| {
            let record = &found.evidence.entry().record;
            let stance = match self.view.stance(record) {
                Some(Stance::For) => text_element("b class=\"for\"", "For"),
                Some(Stance::Against) => text_element("b class=\"against\"", "Against"),
                _ => Html::default(),
            };
            let claim = format!(" {}{} ", plain(&found.evidence.claim), self.byline(record));
            let source = record.source().and_then(|it| {
                Some(link(&it.url?, &plain(it.title.as_deref().unwrap_or("Source"))))
            });
            let day = text_element("span class=\"soft\"", format!(" {}", date(found.on)));
            element("li dir=\"auto\"", [stance, text(claim), join(source), day])
        });
        let items: Vec<_> = items.collect();
        if items.is_empty() { Html::default() } else { element("ul", items) }
    }

    fn decision(&self, call: &Call) -> Html {
        let record = &call.decision.entry().record;
        let title = text_element("h3", plain(&self.view.decision_title(&call.decision)));
        let lessons = call.lessons.iter().map(|lesson| {
            let words =
                format!("Lesson{}: {}", self.byline(&lesson.entry().record), plain(&lesson.text));
            text_element("p class=\"later\" dir=\"auto\"", words)
        });
        element(
            "article",
            [
                element("div class=\"top\"", [title, verdict(call, call.judgement())]),
                aside(terms(call, &self.view.details(&call.decision)) + self.byline(record)),
                element(
                    "div class=\"story\" dir=\"auto\"",
                    [markdown(&call.decision.reason_and_edit())],
                ),
                outcome(call),
                join(lessons),
            ],
        )
    }
}

/// Each earlier wording of the argument, the latest first.
fn changes(history: &History) -> Html {
    let line = history.line();
    let changed = line.windows(2).rev().filter_map(|pair| {
        let (before, after) = (pair[0].record.body::<Thesis>()?, pair[1].record.body::<Thesis>()?);
        let why =
            pair[1].record.reason().map(|why| format!(" ({})", plain(&why))).unwrap_or_default();
        let lead = aside(format!(
            "Until {}{why}, it said:",
            date(pair[1].record.recorded_at().date_naive())
        ));
        (before.narrative != after.narrative).then(|| {
            element("div class=\"later\" dir=\"auto\"", [lead, markdown(&before.narrative)])
        })
    });
    join(changed)
}
