//! A thesis: its reasons, its tests, its scores and its history.

use leptos::prelude::*;
use priors_core::{
    Digest, Thing, View,
    hypothesis::{Hypothesis, Side, missing_sides},
    pack::{Errand, Subject},
    thesis::{Status, Thesis},
};

use crate::{
    app::route::{Reading, Route},
    features::{
        decisions::{call, composite, decision_form, score_form},
        keeping::{export, share_form},
        records::{correct, readings, record_page, unsettled::unsettled},
        research::{assistant, state},
        theses::{
            assessment_form, case, closing_form, health, hypothesis_form, races, tripwire,
            tripwire_form,
        },
    },
    ui::{act, button, byline, format, layout::*, live, text, toast::Saved, write_button},
};

pub fn page(id: Digest, reading: Reading) -> AnyView {
    let limit = RwSignal::new(WINDOW);
    live(move |view| {
        let Some(thesis) = view.thing::<Thesis>(id) else {
            return record_page::readings_of(view, id, reading);
        };
        let history = &thesis.history;
        let first = history.first().record.body::<Thesis>();
        let (top, content) = match reading {
            Reading::Now => (heading(view, &thesis), now(view, &thesis, limit)),
            Reading::Corrections => (heading(view, &thesis), readings::corrections(view, history)),
            Reading::First => {
                let title = first.as_ref().map_or(&thesis.title, |first| &first.title);
                (
                    head(title, (), ()),
                    (readings::first_notice(view, history), first.map(|first| as_written(&first)))
                        .into_any(),
                )
            }
        };
        (top, readings::tabs(history, reading), content).into_any()
    })
}

fn is_editable(thesis: &Thing<Thesis>) -> bool {
    thesis.history.current().is_some() && !thesis.history.is_shared()
}

fn heading(view: &View, thesis: &Thing<Thesis>) -> AnyView {
    let history = &thesis.history;
    let below = view! {
        <div class="tags">
            {health::badges(view, thesis)}
            {history.is_shared().then(|| tag(Tone::Accent, "Shared with you, read-only"))}
        </div>
        <p class="small">{byline::of_history(view, history)} " " {byline::dating(view, history)}</p>
    };
    let own = thesis.clone();
    let assess =
        is_editable(thesis).then(|| write_button("Assess", move || assessment_form::open(&own)));
    head(
        &thesis.title,
        below,
        (
            is_editable(thesis).then(|| {
                decision_form::button(decision_form::Occasion {
                    thesis: Some(thesis.id()),
                    ..Default::default()
                })
            }),
            assess,
            correct::button(history),
        ),
    )
}

/// The wording of one revision.
fn wording(thesis: &Thesis) -> AnyView {
    let list = |items: &[String]| {
        let items = items.iter().map(|item| view! { <li>{text::plain(item)}</li> }).collect_view();
        (!items.is_empty()).then(|| view! { <ul>{items}</ul> }.into_any())
    };
    let parts = [
        ("Wrong if", list(&thesis.wrong_if)),
        ("Assumes", list(&thesis.assumptions)),
        ("Review when", list(&thesis.review_when)),
        ("Notes", thesis.notes.as_deref().map(text::plain)),
    ];
    (
        text::markdown(&thesis.narrative),
        facts(parts.into_iter().filter_map(|(term, value)| Some((term, value?)))),
    )
        .into_any()
}

fn status_name(status: Status) -> &'static str {
    match status {
        Status::Active => "active",
        Status::Paused => "paused",
        Status::Closed => "closed",
    }
}

/// Everything in one revision, and nothing from outside it.
pub fn as_written(thesis: &Thesis) -> AnyView {
    let symbols = Some(priors_core::thesis::Member::format_list(&thesis.symbols))
        .filter(|list| !list.is_empty());
    let parts = [
        ("Symbols", symbols),
        ("Horizon", thesis.horizon.clone()),
        ("Started", thesis.started_on.map(format::full_date)),
        ("Status", Some(status_name(thesis.status).into())),
    ];
    (
        wording(thesis),
        facts(parts.into_iter().filter_map(|(term, value)| Some((term, value?.into_any())))),
    )
        .into_any()
}

fn now(view: &View, thesis: &Thing<Thesis>, limit: RwSignal<usize>) -> AnyView {
    let ending = view.closing(thesis).map(|closing| {
        let digest = thesis.digest();
        let is_latest = closing.entry().record.parent() == Some(digest) && is_editable(thesis);
        let reopen = is_latest.then(|| {
            write_button(
                "Reopen the thesis",
                act(Saved::new("It is open again, with its cases."), move |act| {
                    act.undo_revision(digest)
                }),
            )
        });
        let lesson = closing.lesson.as_ref().map(|lesson| (" Lesson: ", text::plain(lesson)));
        notice(
            Tone::Plain,
            (
                format!(
                    "Closed on {}. {}.",
                    format::date(closing.closed_on),
                    closing.ending.label()
                ),
                lesson,
            ),
            reopen,
        )
    });
    let evidence = case::evidence(view, thesis, &thesis.history, is_editable(thesis));
    let has_evidence = !view.findings(thesis, &thesis.history).is_empty()
        || (is_editable(thesis) && !view.moment().is_past());
    let main = (
        record_page::standing(&thesis.history),
        unsettled(view, &thesis.history),
        thesis.history.current().map(|entry| state::notices(view, entry)),
        ending,
        (thesis.status == Status::Closed).then(|| races::races(view, thesis)),
        wording(thesis),
        cases(view, thesis, limit),
        tripwires(view, thesis),
        Some(view.calls_under(thesis))
            .filter(|calls| !calls.is_empty())
            .map(|calls| section("Decisions", call::list(calls, 3))),
        has_evidence.then(|| section("Evidence on the thesis as a whole", card(evidence))),
    );
    let assessments = few("Assessments", view.assessments(thesis), |view, made| {
        let when = link(Route::Record(made.digest()).href(), format::day_of(made.entry().seen));
        row(health::assessment(view, made), (text::plain(&made.reasons), " · ", when), ())
    });
    let reports = few("Reports", view.reports(thesis), |view, report| {
        row(
            link(Route::Record(report.digest()).href(), report.title.clone()),
            byline::of_history(view, &report.history),
            (),
        )
    });
    let riding = view.riding().and_then(|riding| {
        riding
            .value()?
            .theses
            .iter()
            .find(|(own, _)| own.id() == thesis.id())
            .map(|(_, share)| *share)
    });
    let riding = riding.filter(|_| !thesis.symbols.is_empty()).map(|share| {
        aside(format!("{} of the portfolio rides on this thesis.", format::percent(share)))
    });
    let research = few("Research", view.research_on(&thesis.history), |view, history| {
        row(
            state::named(history.shown()),
            (state::warnings(view, history.shown()), byline::voice(view, history.shown())),
            (),
        )
    });
    let side = (
        health::panel(view, thesis),
        symbols(view, thesis),
        riding,
        assessments,
        research,
        reports,
        tools(thesis),
    );
    columns(main, side)
}

/// Weekly reviews make these lists long, so they start with the newest few.
fn few<T: Send + 'static>(
    title: &str,
    things: Vec<T>,
    draw: fn(&View, &T) -> AnyView,
) -> Option<AnyView> {
    (!things.is_empty()).then(|| section(title, rows_of(things, 4, draw)))
}

fn cases(view: &View, thesis: &Thing<Thesis>, limit: RwSignal<usize>) -> AnyView {
    let cases = view.cases(thesis);
    let add = |side| {
        let thesis = thesis.clone();
        write_button(hypothesis_form::title(side), move || hypothesis_form::add(&thesis, side))
    };
    let gap = match missing_sides(thesis, &cases)[..] {
        [] => None,
        [Side::Bear] => Some("It has no open bear case. What could go wrong?"),
        [Side::Bull] => Some("It has no open bull case. What should happen if you are right?"),
        _ => Some("It has no open bull case and no open bear case, so nothing can test it."),
    };
    let unreadable =
        view.parts::<Hypothesis>(&thesis.history).unreadable.into_iter().map(|history| {
            notice(
                Tone::Caution,
                "One of its cases cannot be read.",
                link(Route::Record(history.shown().digest()).href(), "Details"),
            )
        });
    let shown =
        cases.iter().take(limit.get()).map(|one| case::case(view, thesis, one)).collect_view();
    let more = more(shown.len(), cases.len(), limit);
    let actions = (is_editable(thesis) && thesis.status != Status::Closed)
        .then(|| [Side::Bull, Side::Bear].map(add));
    section_with(
        "What would change my mind",
        actions,
        (gap.map(|gap| notice(Tone::Caution, gap, ())), unreadable.collect_view(), shown, more),
    )
}

fn tripwires(view: &View, thesis: &Thing<Thesis>) -> Option<AnyView> {
    let rows = tripwire::rows(view, &thesis.history, None);
    let can_add =
        is_editable(thesis) && thesis.status != Status::Closed && !view.moment().is_past();
    let add = can_add.then(|| tripwire_form::button(thesis, None));
    let teach = "A tripwire watches a price, a weight, an overlap or a figure of your own, and \
                 tells you on Today when it crosses your line.";
    (can_add || !rows.is_empty()).then(|| {
        section_with(
            "Tripwires on the thesis",
            add,
            if rows.is_empty() { aside(teach) } else { card(rows) },
        )
    })
}

fn symbols(view: &View, thesis: &Thing<Thesis>) -> Option<AnyView> {
    let (scores, id) = (view.latest_scores(thesis), thesis.id());
    let rows = thesis.symbols.iter().map(|member| {
        let scored = scores.get(&member.symbol);
        let verdict = scored
            .map_or_else(|| view! { <small>"Not scored"</small> }.into_any(), composite::badge);
        let symbol = member.symbol.clone();
        let label = format!("Score {symbol}");
        let score = (is_editable(thesis) && !view.moment().is_past()).then(|| {
            view! {
                <button
                    class="quiet"
                    aria-label=label
                    on:click=move |_| score_form::open(symbol.clone(), Some(id))
                >
                    "Score"
                </button>
            }
        });
        row(
            text::symbol(&member.symbol),
            (member.role.clone(), " ", scored.and_then(|s| byline::voice(view, s.score.entry()))),
            (verdict, score),
        )
    });
    listing("Symbols", rows)
}

fn tools(thesis: &Thing<Thesis>) -> AnyView {
    let (id, saved, closing) = (thesis.id(), thesis.clone(), thesis.clone());
    let can_close = is_editable(thesis) && thesis.status != Status::Closed;
    view! {
        <div class="chips tools">
            {link_button(Route::Timeline.here().with("thesis", id).href(), "Timeline")}
            {is_editable(thesis)
                .then(|| write_button("Share", move || share_form::open(Some(id))))}
            {(!thesis.history.is_shared())
                .then(|| {
                    [Errand::ArgueAgainst, Errand::Review]
                        .map(|errand| assistant::button(Subject::Thesis(id), errand))
                })} {button("Download YAML", move || export::yaml(&saved))}
            {can_close
                .then(|| write_button("Close thesis", move || closing_form::open(&closing)))}
            {record_page::vouch_or_withdraw(&thesis.history)}
            {link_button(Route::Record(thesis.digest()).href(), "Details")}
        </div>
    }
    .into_any()
}
