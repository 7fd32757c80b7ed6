//! A bull or bear case, with the evidence for and against it side by side.

use leptos::prelude::*;
use priors_core::{
    Digest, History, Rel, Thing, View,
    evidence::{Direction, Finding},
    hypothesis::{Case, Goalpost, Resolution, Side},
    thesis::{Status, Thesis},
};

use crate::{
    app::route::{Reading, Route},
    features::{
        records::unsettled::unsettled,
        research::state,
        theses::{evidence_form, resolution_form, tripwire, tripwire_form},
    },
    ui::{
        act, byline, format,
        layout::{Tone, aside, link, row, tag},
        quiet_button, text,
        toast::Saved,
        write_button, writing,
    },
};

pub fn side(side: Side) -> AnyView {
    match side {
        Side::Bull => tag(Tone::For, "▲ Bull"),
        Side::Bear => tag(Tone::Against, "▼ Bear"),
    }
}

pub fn case(view: &View, thesis: &Thing<Thesis>, case: &Case) -> AnyView {
    let hypothesis = &case.hypothesis;
    let history = &hypothesis.history;
    let is_editable = !history.is_shared() && !history.is_disputed();
    let can_test = is_editable && case.is_open();
    let can_reopen = is_editable && thesis.status != Status::Closed;

    let href = Route::thing(&hypothesis.entry().record, Reading::Now).href();
    let claim = (side(hypothesis.side), link(href, hypothesis.claim.clone()));
    let actions =
        can_test.then(|| (tripwire_form::button(thesis, Some(hypothesis)), resolve_button(case)));
    let heading = row(claim, terms(view, case), actions);
    let outcome = case.resolution.as_ref().map(|resolved| {
        let reopen = can_reopen.then(|| reopen_button(resolved.digest()));
        resolution(view, resolved, hypothesis.side, reopen)
    });
    let tripwires = case.is_open().then(|| tripwire::rows(view, history, Some(case)));
    let evidence = (evidence(view, thesis, history), can_test.then(|| add_evidence(history)));
    let unsettled_resolutions =
        case.unsettled.iter().map(|waiting| unsettled(view, waiting)).collect_view();
    view! {
        <article class="card" aria-label=hypothesis.claim.clone()>
            {heading}
            {outcome}
            {tripwires}
            {evidence}
        </article>
        {unsettled(view, history)}
        {unsettled_resolutions}
    }
    .into_any()
}

/// What would settle a case, by when, and how likely it was thought.
fn terms(view: &View, case: &Case) -> AnyView {
    let hypothesis = &case.hypothesis;
    let lead = match hypothesis.side {
        Side::Bull => "Wrong if: ",
        Side::Bear => "Cleared if: ",
    };
    let odds = hypothesis.probability.map(|odds| format!(" · {} likely", format::percent(odds)));
    let days_overdue = view.moment().days_since(hypothesis.due_on);
    let due = (case.is_open() && days_overdue >= 0)
        .then(|| tag(Tone::Caution, format!("Due {}", format::ago(days_overdue))));
    let goalposts = view.goalposts(hypothesis).iter().map(goalpost).collect_view();
    view! {
        {lead}
        {text::plain(&hypothesis.invalidated_by)}
        " · due "
        {format::date(hypothesis.due_on)}
        {odds}
        <div class="tags">{due} {byline::voice(view, hypothesis.entry())} {goalposts}</div>
    }
    .into_any()
}

fn goalpost((moved, was_resolved): &(Goalpost, bool)) -> AnyView {
    let when = match (moved.after_evidence, moved.after_deadline) {
        _ if *was_resolved => "after it was resolved",
        (true, true) => "after evidence came in and the deadline passed",
        (true, false) => "after evidence came in",
        (false, _) => "after the deadline",
    };
    let changed = moved.changed.join(" and ");
    tag(Tone::Caution, format!("Its {changed} changed on {}, {when}", format::date(moved.on)))
}

fn resolve_button(case: &Case) -> AnyView {
    let hypothesis = case.hypothesis.clone();
    write_button("Resolve", move || resolution_form::open(hypothesis.clone(), None))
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
    let tone = match resolution.outcome.favours(side) {
        Some(true) => Tone::For,
        Some(false) => Tone::Against,
        None => Tone::Plain,
    };
    let note = resolution.note.as_deref().map(text::plain);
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
            {tag(tone, resolution.outcome.label())}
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

/// The evidence on a thesis or one of its cases, as rows of a card.
pub fn evidence(view: &View, thesis: &Thing<Thesis>, about: &History) -> AnyView {
    let findings = view.findings(thesis, about);
    let columns = (!findings.is_empty()).then(|| {
        let columns = Direction::ALL.map(|direction| column(view, &findings, direction));
        view! { <div class="pair">{columns}</div> }
    });
    columns.into_any()
}

/// The row in which evidence is added to it.
pub fn add_evidence(about: &History) -> AnyView {
    writing(evidence_form::inline(about))
}

/// The columns for and against show even when they are empty. The neutral one does not.
fn column(view: &View, findings: &[Finding], direction: Direction) -> Option<AnyView> {
    let items: Vec<_> = findings
        .iter()
        .filter(|finding| finding.evidence.direction == direction)
        .map(|finding| finding_item(view, finding))
        .collect();
    if items.is_empty() && direction == Direction::Neutral {
        return None;
    }
    let none = items.is_empty().then(|| aside("None."));
    let column = view! {
        <div>
            <h3>{direction.label()}</h3>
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
        </li>
    }
    .into_any()
}
