//! A bull or bear case, with the evidence for and against it side by side.

use leptos::prelude::*;
use priors_core::{
    Digest, History, Rel, Thing, View,
    evidence::{Finding, Stance},
    hypothesis::{Case, Goalpost, Outcome, Resolution, Side},
    thesis::{Status, Thesis},
};

use crate::{
    app::{
        app,
        route::{Reading, Route},
    },
    features::{
        capture::shown,
        records::unsettled::unsettled,
        research::state,
        theses::{evidence_form, resolution_form, tripwire, tripwire_form},
    },
    ui::{
        act, byline, format,
        layout::{Tone, aside, link, row, status},
        quiet_button, text,
        toast::Saved,
        writing,
    },
};

pub fn side(side: Side) -> AnyView {
    let (tone, name) = match side {
        Side::Bull => (Tone::For, "▲ Bull"),
        Side::Bear => (Tone::Against, "▼ Bear"),
    };
    view! { <small class=format!("side {}", tone.class())>{name}</small> " " }.into_any()
}

/// Where a case is shown, which decides how much it says and offers.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    UnderItsSide,
    AmongOthers,
    OwnPage,
}

pub fn case(view: &View, thesis: &Thing<Thesis>, case: &Case) -> AnyView {
    article(view, thesis, case, Place::AmongOthers)
}

pub(super) fn under_its_side(view: &View, thesis: &Thing<Thesis>, case: &Case) -> AnyView {
    article(view, thesis, case, Place::UnderItsSide)
}

pub fn in_full(view: &View, thesis: &Thing<Thesis>, case: &Case) -> AnyView {
    article(view, thesis, case, Place::OwnPage)
}

fn article(view: &View, thesis: &Thing<Thesis>, case: &Case, place: Place) -> AnyView {
    let hypothesis = &case.hypothesis;
    let history = &hypothesis.history;
    let is_editable = !history.is_shared() && !history.is_disputed();
    let can_test = is_editable && case.is_open();
    let can_reopen = is_editable && thesis.status != Status::Closed && place == Place::OwnPage;

    let href = Route::thing(&hypothesis.entry().record, Reading::Now).href();
    let side = (place != Place::UnderItsSide).then(|| side(hypothesis.side));
    let claim = (side, link(href, hypothesis.claim.clone()));
    let watch = (can_test && place == Place::OwnPage)
        .then(|| tripwire_form::button(thesis, Some(hypothesis)));
    let heading = row(claim, terms(view, case), (watch, can_test.then(|| resolve_button(case))));
    let outcome = case.resolution.as_ref().map(|resolved| {
        let reopen = can_reopen.then(|| reopen_button(resolved.digest()));
        resolution(view, resolved, hypothesis.side, reopen)
    });
    let tripwires = case.is_open().then(|| tripwire::rows(view, history, Some(case)));
    let unsettled_resolutions =
        case.unsettled.iter().map(|waiting| unsettled(view, waiting)).collect_view();
    view! {
        <article class="case" aria-label=hypothesis.claim.clone()>
            {heading}
            {outcome}
            {tripwires}
            {evidence(view, thesis, history)}
            {add_evidence_if(can_test, history)}
        </article>
        {unsettled(view, history)}
        {unsettled_resolutions}
    }
    .into_any()
}

/// What would settle a case, by when, and how likely it was thought.
fn terms(view: &View, case: &Case) -> AnyView {
    let hypothesis = &case.hypothesis;
    let criterion = hypothesis.criterion().map(|it| (" · False if: ", text::plain(it)));
    let odds = hypothesis.probability.map(|odds| format!(" · {} likely", format::percent(odds)));
    let days_overdue = view.moment().days_since(hypothesis.due_on);
    let due = if case.is_open() && days_overdue >= 0 {
        status(Tone::Caution, format!("Due {}", format::ago(days_overdue)))
    } else {
        format!("By {}", format::date(hypothesis.due_on)).into_any()
    };
    let goalposts = view.goalposts(hypothesis).iter().map(goalpost).collect_view();
    (due, odds, criterion, " ", byline::voice(view, hypothesis.entry()), goalposts).into_any()
}

fn goalpost((moved, was_resolved): &(Goalpost, bool)) -> AnyView {
    let when = match (moved.after_evidence, moved.after_deadline) {
        _ if *was_resolved => "after it was resolved",
        (true, true) => "after evidence came in and the deadline passed",
        (true, false) => "after evidence came in",
        (false, _) => "after the deadline",
    };
    let changed = moved.changed.join(" and ");
    let warning = format!("Its {changed} changed on {}, {when}.", format::date(moved.on));
    view! { <p class="caution">{warning}</p> }.into_any()
}

fn resolve_button(case: &Case) -> AnyView {
    let hypothesis = case.hypothesis.clone();
    writing(quiet_button("Resolve", move || resolution_form::open(hypothesis.clone(), None)))
}

fn reopen_button(resolution: Digest) -> AnyView {
    let done = Saved::new("The case is open again. Its history keeps the resolution.");
    writing(quiet_button("Reopen this case", act(done, move |act| act.reopen(resolution))))
}

fn resolution(
    view: &View,
    resolution: &Thing<Resolution>,
    side: Side,
    reopen: Option<AnyView>,
) -> AnyView {
    let came_true = resolution.outcome == Outcome::Confirmed;
    let result = if came_true { "it came true" } else { "it proved false" };
    let verdict = match resolution.outcome.favours(side) {
        Some(true) => status(Tone::For, format!("For my thesis: {result}.")),
        Some(false) => status(Tone::Against, format!("Against my thesis: {result}.")),
        None => status(Tone::Plain, format!("{}.", resolution.outcome.label())),
    };
    // Two devices may each have given the same outcome, with a note of its own.
    let copies = resolution.history.heads().iter().filter_map(|it| it.record.body::<Resolution>());
    let mut notes: Vec<_> = copies.filter_map(|copy| copy.note.clone()).collect();
    notes.dedup();
    let note = (!notes.is_empty()).then(|| text::plain(&notes.join(" · ")));
    let date =
        link(Route::Record(resolution.digest()).href(), format::date(resolution.resolved_on));
    let useful = resolution.useful.map(|useful| {
        if useful { " · it helped a decision" } else { " · it did not help a decision" }
    });
    let replaced_by = resolution.entry().record.linked(Rel::ReplacedBy).next();
    let replacement =
        replaced_by.map(|digest| (" · ", link(Route::Record(digest).href(), "its replacement")));
    view! {
        <div class="outcome">
            {verdict}
            " "
            {note}
            " "
            <small>{date} {useful} {replacement}</small>
            " "
            {byline::voice(view, resolution.entry())}
            {byline::dating(view, &resolution.history)}
            {reopen}
        </div>
    }
    .into_any()
}

/// The evidence on a thesis or one of its cases, for the thesis and against it side by side.
pub fn evidence(view: &View, thesis: &Thing<Thesis>, about: &History) -> AnyView {
    let findings = view.findings(thesis, about);
    let columns = (!findings.is_empty()).then(|| {
        let side = view.side_of(about.shown().digest());
        let columns = Stance::ALL.map(|stance| column(view, &findings, stance, side));
        view! { <div class="pair evidence">{columns}</div> }
    });
    columns.into_any()
}

/// The line in which evidence is added to it.
pub fn add_evidence(about: &History) -> AnyView {
    writing(evidence_form::inline(about))
}

/// A line that has been typed into stays, even where no new one would be offered.
pub(super) fn add_evidence_if(is_offered: bool, about: &History) -> Option<AnyView> {
    let is_wanted = is_offered || evidence_form::is_begun(about);
    (is_wanted && !app().is_read_only()).then(|| evidence_form::inline(about))
}

/// The columns for and against show even when they are empty. The neutral one does not.
fn column(view: &View, findings: &[Finding], stance: Stance, side: Side) -> Option<AnyView> {
    let items: Vec<_> = findings
        .iter()
        .filter(|finding| finding.evidence.direction.stance(side) == stance)
        .map(|finding| finding_item(view, finding))
        .collect();
    let tone = match stance {
        Stance::Neither if items.is_empty() => return None,
        Stance::For if !items.is_empty() => Tone::For,
        Stance::Against if !items.is_empty() => Tone::Against,
        _ => Tone::Plain,
    };
    let none = items.is_empty().then(|| aside("Nothing yet."));
    let column = view! {
        <div role="group" aria-label=stance.label()>
            <h3 class=tone.class()>{stance.label()}</h3>
            <ul class="findings">{items}</ul>
            {none}
        </div>
    };
    Some(column.into_any())
}

fn finding_item(view: &View, finding: &Finding) -> AnyView {
    let entry = finding.evidence.entry();
    let source = entry
        .record
        .source()
        .filter(|source| source.kind != "observation" || source.title.is_some())
        .map(|source| (text::source(&source), " · "));
    let date = link(Route::Record(entry.digest()).href(), format::date(finding.on));
    let at_start = finding.at_start.then_some(" · known at the start");
    let run = entry.record.run().map(|run| format!(" · from {run}"));
    view! {
        <li>
            {text::plain(&finding.evidence.claim)}
            " "
            <small>{source} {date} {at_start} {run}</small>
            " "
            {byline::voice(view, entry)}
            {state::warnings(view, entry)}
            {shown::brief(view, &finding.evidence.history)}
        </li>
    }
    .into_any()
}
