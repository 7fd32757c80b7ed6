//! A bull or bear case, with the evidence for and against it side by side.

use leptos::prelude::*;
use priors_core::{
    History, Rel, Thing, View,
    evidence::{Direction, Finding},
    hypothesis::{Case, Goalpost, Outcome, Resolution, Side},
    thesis::{Status, Thesis},
};

use crate::{
    app::route::{Reading, Route},
    features::{
        records::unsettled::unsettled,
        research::state,
        theses::{evidence_form, resolution_form, tripwire, tripwire_form},
    },
    ui::{self, byline, format, layout::*, text, toast::Saved, write_button, writing},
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
    let editable = !history.is_shared() && !history.is_disputed();
    let days = view.moment().days_since(hypothesis.due_on);
    let due = (case.is_open() && days >= 0)
        .then(|| tag(Tone::Caution, format!("Due {}", format::ago(days))));
    let claim = link(
        Route::thing(&hypothesis.entry().record, Reading::Now).href(),
        hypothesis.claim.clone(),
    );
    let test = if hypothesis.side == Side::Bull { "Wrong if: " } else { "Cleared if: " };
    let odds = hypothesis.probability.map(|p| format!(" · {} likely", format::percent(p)));
    let moved = view.moved_goalposts(hypothesis).iter().map(goalpost).collect_view();
    let detail = view! {
        {test}
        {text::plain(&hypothesis.invalidated_by)}
        " · due "
        {format::date(hypothesis.due_on)}
        {odds}
        <div class="tags">{due} {byline::voice(view, hypothesis.entry())} {moved}</div>
    };
    let wire =
        (editable && case.is_open()).then(|| tripwire_form::button(thesis, Some(hypothesis)));
    let resolving = hypothesis.clone();
    let resolve = (editable && case.is_open())
        .then(|| write_button("Resolve", move || resolution_form::open(resolving.clone(), None)));
    view! {
        <article class="card" aria-label=hypothesis.claim.clone()>
            {row((side(hypothesis.side), claim), detail, (wire, resolve))}
            {case
                .resolution
                .as_ref()
                .map(|made| resolution(view, made, editable && thesis.status != Status::Closed))}
            {case.is_open().then(|| tripwire::rows(view, history, Some(case)))}
            {evidence(view, thesis, history, editable && case.is_open())}
        </article>
        {unsettled(view, history)}
        {case.unsettled.iter().map(|waiting| unsettled(view, waiting)).collect_view()}
    }
    .into_any()
}

pub fn goalpost(moved: &Goalpost) -> AnyView {
    let when = match (moved.after_evidence, moved.after_deadline) {
        (true, true) => "after evidence came in and the deadline passed",
        (true, false) => "after evidence came in",
        _ => "after the deadline",
    };
    tag(
        Tone::Caution,
        format!(
            "Its {} changed on {}, {when}",
            moved.changed.join(" and "),
            format::date(moved.on)
        ),
    )
}

fn resolution(view: &View, made: &Thing<Resolution>, can_reopen: bool) -> AnyView {
    let tone = if matches!(made.outcome, Outcome::Revised | Outcome::Dropped) {
        Tone::Plain
    } else {
        Tone::Accent
    };
    let useful = made.useful.map(|useful| {
        if useful { " · it helped a decision" } else { " · it did not help a decision" }
    });
    let replacement = made.entry().record.linked(Rel::ReplacedBy).next();
    let replacement =
        replacement.map(|digest| (" · ", link(Route::Record(digest).href(), "its replacement")));
    let digest = made.digest();
    let reopen = can_reopen.then(|| {
        writing(ui::quiet_button(
            "Reopen this case",
            ui::act(
                Saved::new("The case is open again. Its history keeps the resolution."),
                move |act| act.reopen(digest),
            ),
        ))
    });
    view! {
        <div class="outcome">
            {tag(tone, made.outcome.label())} {made.note.as_deref().map(text::plain)} " "
            <small>
                {link(Route::Record(made.digest()).href(), format::date(made.resolved_on))} {useful}
                {replacement}
            </small> " " {byline::voice(view, made.entry())} {byline::dating(view, &made.history)}
            {reopen}
        </div>
    }
    .into_any()
}

/// The evidence on a thesis or one of its cases, as rows of a card.
pub fn evidence(view: &View, thesis: &Thing<Thesis>, about: &History, can_add: bool) -> AnyView {
    let findings = view.findings(thesis, about);
    let column = |direction: Direction| {
        let items: Vec<_> = findings
            .iter()
            .filter(|f| f.evidence.direction == direction)
            .map(|f| finding(view, f))
            .collect();
        let shown = !items.is_empty() || direction != Direction::Neutral;
        let none = items.is_empty().then(|| aside("None."));
        shown.then(|| {
            view! {
                <div>
                    <h3>{direction.label()}</h3>
                    <ul class="findings">{items}</ul>
                    {none}
                </div>
            }
        })
    };
    let both = (!findings.is_empty())
        .then(|| view! { <div class="pair">{Direction::ALL.map(column)}</div> });
    (both, can_add.then(|| writing(evidence_form::inline(about)))).into_any()
}

fn finding(view: &View, finding: &Finding) -> AnyView {
    let entry = finding.evidence.entry();
    let source = entry
        .record
        .source()
        .filter(|source| source.kind != "observation" || source.title.is_some());
    view! {
        <li>
            {text::plain(&finding.evidence.claim)} " "
            <small>
                {source.map(|source| (text::source(&source), " · "))}
                {link(Route::Record(entry.digest()).href(), format::date(finding.on))}
                {finding.at_start.then_some(" · known at the start")}
                {entry.record.run().map(|run| format!(" · from {run}"))}
            </small> " " {byline::voice(view, entry)} {state::warnings(view, entry)}
        </li>
    }
    .into_any()
}
