//! Any record: one exact revision, or a thing read three ways.

use std::sync::Arc;

use leptos::prelude::*;
use priors_core::{
    Digest, History, Record, Revision, Standing, Thing, View, Voice, decision::Decision,
    hypothesis::Hypothesis, kind_label, note::Note, provenance::Layer, receipt::Receipt,
    report::Report, score::Score, snapshot::Snapshot, thesis::Thesis, trust::Grant,
};

use crate::{
    app::route::{Reading, Route},
    features::{
        decisions::{call, composite},
        keeping::{erase_form, export},
        later::Action,
        portfolio::snapshot,
        records::{correct, readings, unsettled::unsettled},
        research::state,
        reviews::report,
        theses::{case, thesis_page},
    },
    ui::{
        act, button, byline, diff, format, layout::*, live, page::not_here, text, toast::Saved,
        write_button,
    },
};

/// The longest headline that still reads as a title.
const LONGEST_TITLE: usize = 80;

fn title(record: &Record) -> String {
    let named = record.is::<Thesis>()
        || record.is::<Report>()
        || record.is::<Snapshot>()
        || record.is::<Decision>()
        || record.is::<Hypothesis>();
    Some(record.headline())
        .filter(|line| named && line.chars().count() <= LONGEST_TITLE)
        .unwrap_or_else(|| kind_label(record.kind()).into())
}

/// Exactly this revision, for ever. It may say that there is a newer one, and never includes it.
pub fn exact(digest: Digest) -> AnyView {
    live(move |view| {
        let Some(record) = view.journal().get(digest) else { return not_here() };
        let (by, warning) = match view.standing(record) {
            Standing::NotYet => return not_here(),
            Standing::Counts(entry) => (byline::of_entry(view, &entry), None),
            Standing::Undone(entry) => (
                byline::of_entry(view, &entry),
                Some("The import that brought this was undone, so it counts for nothing.".into()),
            ),
            Standing::Quarantined(why) => (
                format!("Signed by {}", byline::key_name(view, record.author())),
                Some(format!("In quarantine. {}", why.explanation())),
            ),
        };
        let event = view.entry(digest).map(|entry| view.event(entry));
        let history = event.as_ref().and_then(|event| event.history.as_ref());
        let state = event.as_ref().and_then(|event| event.state);
        let is_newest = history.is_some_and(|history| history.shown().digest() == digest);
        let see_all = || link(Route::thing(record, Reading::Corrections).href(), "See its history");
        let elsewhere = match state {
            Some(Revision::Replaced) => Some(notice(
                Tone::Caution,
                "A newer revision exists. This page shows only this one.",
                see_all(),
            )),
            _ if history.is_some_and(|history| history.entries().len() > 1) => {
                Some(notice(Tone::Plain, "This is one of several revisions.", see_all()))
            }
            _ => None,
        };
        let below = (
            by,
            " ",
            event.as_ref().map(|event| byline::state(event.state)),
            history.filter(|_| is_newest).map(|history| byline::dating(view, history)),
        );
        let newest = history.filter(|_| is_newest);
        let top = head(title(record), (below, belonging(view, record)), newest.map(actions));
        (
            top,
            warning.map(|text: String| notice(Tone::Caution, text, ())),
            elsewhere,
            newest.map(standing),
            event.as_ref().map(|event| state::notices(view, &event.entry)),
            content(view, record, false),
            event
                .as_ref()
                .zip(history)
                .map(|(event, history)| state::panel(view, &event.entry, history)),
            provenance(view, record),
        )
            .into_any()
    })
}

pub fn history(id: Digest, reading: Reading) -> AnyView {
    live(move |view| readings_of(view, id, reading))
}

pub fn readings_of(view: &View, id: Digest, reading: Reading) -> AnyView {
    let Some(history) = view.history(id) else { return not_here() };
    let record = &if reading == Reading::First { history.first() } else { history.shown() }.record;
    let content = match reading {
        Reading::Now => (
            standing(&history),
            unsettled(view, &history),
            (!history.is_disputed()).then(|| state::notices(view, history.shown())),
            content(view, record, true),
            state::panel(view, history.shown(), &history),
            provenance(view, record),
        )
            .into_any(),
        Reading::First => {
            (readings::first_notice(view, &history), content(view, record, false)).into_any()
        }
        Reading::Corrections => readings::corrections(view, &history),
    };
    let below = (reading != Reading::First)
        .then(|| (byline::of_history(view, &history), " ", byline::dating(view, &history)));
    (
        head(title(record), (below, belonging(view, record)), actions(&history)),
        readings::tabs(&history, reading),
        content,
    )
        .into_any()
}

fn belonging(view: &View, record: &Arc<Record>) -> Option<AnyView> {
    let thesis = view.thesis_of(record)?;
    let lead = if record.is::<Thesis>() { "Go to what holds now of " } else { "Part of " };
    let name = if record.is::<Thesis>() { "this thesis".into() } else { thesis.title.clone() };
    Some(view! { <p>{lead}{link(Route::thesis(thesis.id()).href(), name)}</p> }.into_any())
}

fn actions(history: &History) -> AnyView {
    (correct::button(history), vouch_or_withdraw(history)).into_any()
}

/// Making an agent's record the user's own word, and taking a thing back.
pub fn vouch_or_withdraw(history: &History) -> Option<AnyView> {
    let entry = history.current().filter(|entry| {
        !history.is_shared()
            && !entry.record.is::<Grant>()
            && !entry.record.is::<priors_core::erasure::Erasure>()
            && !entry.record.is::<priors_core::outcome::Outcome>()
    })?;
    let digest = entry.digest();
    let confirm = act(Saved::settled("Confirmed. It is now your word."), move |act| {
        act.adopt(digest, Some("Confirmed"))
    });
    let label = if entry.record.is::<Receipt>() { "Undo this import" } else { "Withdraw" };
    let withdraw = act(Saved::new("Taken out of every figure. Its history stays."), move |act| {
        act.withdraw(digest, None)
    });
    Some(
        (
            (entry.voice == Voice::Agent).then(|| write_button("Confirm as mine", confirm)),
            write_button(label, withdraw),
        )
            .into_any(),
    )
}

/// Says so when a thing is withdrawn.
pub fn standing(history: &History) -> Option<AnyView> {
    let digest = (history.is_withdrawn() && !history.shown().record.is_erased())
        .then(|| history.shown().digest())?;
    let back = (!history.is_shared()).then(|| {
        write_button(
            "Bring back",
            act(Saved::new("Brought back."), move |act| act.bring_back(digest)),
        )
    });
    Some(notice(Tone::Caution, "This was withdrawn, and counts in no figure.", back))
}

/// One revision's content. Only `in_context` adds what later records say about it.
fn content(view: &View, record: &Arc<Record>, in_context: bool) -> AnyView {
    if let Some((by, erasure)) = view.erasure_of(record.digest()) {
        return notice(
            Tone::Plain,
            (
                format!("This was erased on {}. Why: ", format::day_of(by.recorded_at())),
                text::plain(&erasure.reason),
            ),
            (),
        );
    }
    if let Err(why) = record.content() {
        let text =
            format!("This record cannot be read: {why}. It is kept, and exported unchanged.");
        return (notice(Tone::Caution, text, ()), diff::fields(record)).into_any();
    }
    let case = || {
        let (hypothesis, thesis) = view
            .thing::<Hypothesis>(record.digest())
            .zip(view.thesis_of(record))
            .filter(|_| in_context)?;
        Some(case::case(view, &thesis, &view.case(hypothesis)))
    };
    let decision = || {
        let call = view.call(view.thing::<Decision>(record.digest())?);
        let onwards =
            link_button(Route::thing(record, Reading::Now).href(), "See what became of it");
        Some(if in_context {
            call::in_full(view, &call)
        } else {
            (diff::fields(record), onwards).into_any()
        })
    };
    let score = || {
        let scored = view.scored(
            view.thing::<Score>(record.digest())
                .filter(|score| score.digest() == record.digest())?,
        );
        Some(
            (
                diff::fields(record),
                scored.composite.as_ref().map(|c| {
                    section(
                        composite::verdict(c),
                        card(view! { <div>{composite::arithmetic(c)}</div> }),
                    )
                }),
            )
                .into_any(),
        )
    };
    (record.body::<Thesis>().map(|thesis| thesis_page::as_written(&thesis)))
        .or_else(|| {
            record.body::<Report>().map(|body| {
                (
                    report::report(view, &body),
                    view.history(record.digest()).map(|history| {
                        view.method_documents(&history)
                            .iter()
                            .map(|document| report::method(view, document))
                            .collect_view()
                    }),
                )
                    .into_any()
            })
        })
        .or_else(|| view.thing(record.digest()).map(|document| report::method(view, &document)))
        .or_else(|| record.body::<Snapshot>().map(|body| snapshot::holdings(view, &body)))
        .or_else(|| record.body::<Receipt>().map(|receipt| imported(view, &receipt)))
        .or_else(|| record.body::<Note>().map(|body| note(view, record, &body)))
        .or_else(|| {
            priors_core::research::KINDS.contains(&record.kind()).then(|| {
                let decided = record
                    .body::<priors_core::research::Test>()
                    .and_then(|test| test.decided_at.clone())
                    .map(|at| aside(format!("Decision time: {at}")));
                view! {
                    <p class="story">{text::plain(&record.headline())}</p>
                    {decided}
                }
                .into_any()
            })
        })
        .or_else(case)
        .or_else(decision)
        .or_else(score)
        .unwrap_or_else(|| diff::fields(record))
}

fn note(view: &View, record: &Record, note: &Note) -> AnyView {
    let thing = view
        .thing::<Note>(record.digest())
        .filter(|note| note.history.current().is_some() && !note.history.is_shared());
    let filed = thing
        .iter()
        .flat_map(|note| view.filed_as(note))
        .map(|history| named(view, history.shown().digest()));
    let words =
        view! { <p class="story">{text::with_tickers(&note.text, &view.known_symbols())}</p> };
    (
        words,
        listing("Filed as", filed.map(|link| row(link, (), ()))),
        thing.map(|note| view! { <div class="chips tools">{filing(&note)}</div> }),
    )
        .into_any()
}

pub fn filing(note: &Thing<Note>) -> AnyView {
    let id = note.id();
    (
        write_button("File as evidence", Action::FileAsEvidence(note.clone()).handler()),
        write_button("Make a thesis", move || Route::NewThesis.here().with("note", id).go()),
        write_button("Make a decision", Action::DecideOn(note.clone()).handler()),
    )
        .into_any()
}

fn imported(view: &View, receipt: &Receipt) -> AnyView {
    let name = receipt.name.clone().unwrap_or_default();
    let file = receipt.file.filter(|file| view.journal().has_file(*file));
    let original = file.map(|file| {
        button("Download the original file", move || export::original(file, name.clone()))
    });
    let records =
        rows_of(receipt.records.clone(), WINDOW, |view, digest| row(named(view, *digest), (), ()));
    section_with(priors_core::Content::headline(receipt), original, records)
}

/// A link to a record by its type and headline, or word that it is not here.
pub fn named(view: &View, digest: Digest) -> AnyView {
    match view.journal().get(digest).filter(|record| view.standing(record) != Standing::NotYet) {
        Some(record) => link(
            Route::Record(digest).href(),
            format!("{}: {}", kind_label(record.kind()), record.headline()),
        ),
        None => format!("Missing: the record {} is not in this journal", digest.short()).into_any(),
    }
}

fn layer_name(layer: Layer) -> &'static str {
    match layer {
        Layer::Working => "working",
        Layer::Episodic => "episodic",
        Layer::Semantic => "semantic",
        Layer::Procedural => "procedural",
    }
}

fn provenance(view: &View, record: &Arc<Record>) -> AnyView {
    if record.is_erased() {
        return ().into_any();
    }
    let code = |text: String| view! { <code>{text}</code> }.into_any();
    let mut known = vec![
        ("Digest".to_owned(), code(record.digest().to_string())),
        (
            "Signed by".into(),
            (byline::key_name(view, record.author()), " ", code(record.author().to_string()))
                .into_any(),
        ),
        ("Says it was written".into(), format::instant(record.recorded_at()).into_any()),
    ];
    known.extend(
        view.entry(record.digest())
            .map(|entry| ("First seen here".into(), format::instant(entry.seen).into_any())),
    );
    known.extend(record.reason().map(|reason| ("Reason".into(), text::plain(&reason))));

    known.push(("Layer".into(), layer_name(record.layer()).into_any()));
    known.extend(record.run().map(|run| ("Run".into(), run.into_any())));
    known.extend(
        record.supersedes().iter().map(|earlier| ("Replaces".into(), named(view, *earlier))),
    );
    known.extend(record.links().map(|(rel, to)| (priors_core::diff::label(rel), named(view, to))));
    let meaning = aside(
        "The signature proves which key wrote this and that it is unchanged. It proves neither \
         when it was written nor that it is true.",
    );
    let (digest, can_erase) = (record.digest(), priors_core::erasure::can_erase(record.kind()));
    let erase = can_erase.then(|| write_button("Erase…", move || erase_form::open(digest)));
    let json = view! { <pre>{record.json().to_owned()}</pre> };
    view! {
        <div class="tools">
            {details(
                "Details",
                (facts(known), meaning, details("The record as signed", json), erase),
            )}
        </div>
    }
    .into_any()
}
