//! What changed about my risks, and do my reasons still stand? One screen, for any stretch of time.

use chrono::{Months, NaiveDate};
use leptos::prelude::*;
use priors_core::{
    Symbol, View,
    retrospect::{Moved, Retrospect, Revisited},
    thesis::Thesis,
};
use rust_decimal::Decimal;

use crate::{
    app::{
        app,
        route::{Reading, Route},
    },
    features::{
        portfolio::comparison,
        research::question,
        theses::{assessment_form, case, health, tripwire},
    },
    ui::{byline, diff, format, layout::*, live, text, write_button},
};

const LARGEST_MOVES: usize = 4;

pub fn page() -> AnyView {
    live(|view| {
        let back = |months| view.today() - Months::new(months);
        let day = app()
            .location
            .with(|location| location.get::<NaiveDate>("from"))
            .filter(|day| *day < view.today())
            .unwrap_or(back(3));
        let mut days: Vec<_> = [1, 3, 6, 12].map(back).into_iter().chain([day]).collect();
        days.sort_by_key(|day| std::cmp::Reverse(*day));
        days.dedup();
        let choice = picker(
            "Since",
            "from",
            &day.to_string(),
            days.into_iter().map(|day| (day.to_string(), format::full_date(day))),
        );
        let top = head(
            "What changed",
            format!(
                "Since {}, {}.",
                format::date(day),
                format::days(view.moment().days_since(day))
            ),
            choice,
        );
        let looked = view.retrospect(day);
        let theses = match looked.theses.is_empty() {
            true => empty(
                "Write a thesis, and this page will show how it holds up.",
                link_button(Route::NewThesis.href(), "Write a thesis"),
            ),
            false => looked.theses.iter().map(|one| thesis(view, one)).collect_view().into_any(),
        };
        (
            top,
            columns(
                section("Do your reasons still stand?", theses),
                (risks(&looked), unknown(view, &looked)),
            ),
        )
            .into_any()
    })
}

fn thesis(view: &View, one: &Revisited) -> AnyView {
    let (thesis, first) = (one.now.thesis.clone(), one.now.thesis.history.first());
    let then = match one.health_then {
        Some(level) if level == one.now.health.level => String::new(),
        Some(level) => format!("Its health was {}.", level.label().to_lowercase()),
        None => "It is new since then.".into(),
    };
    let original = first.record.body::<Thesis>().map(|first| text::quotation(&first.narrative));
    let correction = |view: &View,
                      (entry, changes): &(
        priors_core::Entry,
        Vec<priors_core::diff::FieldChange>,
    )| {
        let why = entry.record.reason().map(|why| (": ", text::plain(&why)));
        view! {
            <p class="small soft">
                {format!("By {} on {}", byline::who(view, entry), format::day_of(entry.seen))}{why}
            </p>
            {diff::changes(changes.clone())}
        }
    };
    let corrections = windowed(one.corrections.clone(), 2, move |shown| {
        app().read(|view| shown.iter().map(|one| correction(view, one)).collect_view().into_any())
    });
    let earlier = (thesis.history.corrections().len() > one.corrections.len()).then(|| {
        link(
            Route::Thesis(thesis.id(), Reading::Corrections).href(),
            format::count(
                thesis.history.corrections().len() - one.corrections.len(),
                "earlier correction",
                "earlier corrections",
            ),
        )
    });
    let tested = one.resolved.iter().filter_map(|one| {
        let made = one.resolution.as_ref()?;
        Some(view! {
            <li>
                {bearing(one.supports_its_thesis())}{text::plain(&one.hypothesis.claim)} ": "
                <b>{made.outcome.label().to_lowercase()}</b> " " {byline::voice(view, made.entry())}
            </li>
        })
    });
    let tripped = one.now.tripped.iter().map(|one| {
        view! {
            <li>
                {tag(Tone::Against, "Tripped")}{one.checked.tripwire.entry().record.headline()} ". "
                {tripwire::reading(view, &one.checked)}
            </li>
        }
    });
    let evidence = windowed(one.evidence.clone(), 3, |shown| {
        app().read(|view| {
            let line = |(favours, found): &(Option<bool>, priors_core::evidence::Finding)| {
                view! {
                    <li>
                        {bearing(*favours)}{text::plain(&found.evidence.claim)} " "
                        <small>{format::date(found.on)}</small> " "
                        {byline::voice(view, found.evidence.entry())}
                    </li>
                }
            };
            view! { <ul class="findings">{shown.iter().map(line).collect_view()}</ul> }.into_any()
        })
    });
    let open = one.now.open.iter().map(|open| {
        let is_late = open.hypothesis.due_on <= view.today();
        view! {
            <li>
                {case::side(open.hypothesis.side)}{text::plain(&open.hypothesis.claim)} " "
                <small class:caution=is_late>
                    {if is_late { "was due " } else { "due " }}
                    {format::date(open.hypothesis.due_on)}
                </small>
            </li>
        }
    });
    let list = |items: Vec<AnyView>| {
        (!items.is_empty()).then(|| view! { <ul class="findings">{items}</ul> }.into_any())
    };
    let is_reworded =
        first.record.body::<Thesis>().is_some_and(|first| first.narrative != thesis.narrative);
    let parts = [
        ("At first", Some((original, byline::voice(view, first)).into_any())),
        ("Corrections", (!one.corrections.is_empty()).then_some(corrections)),
        ("Now", is_reworded.then(|| (text::quotation(&thesis.narrative), earlier).into_any())),
        (
            "Wrong if",
            list(
                thesis
                    .wrong_if
                    .iter()
                    .map(|reason| view! { <li>{text::plain(reason)}</li> }.into_any())
                    .collect(),
            ),
        ),
        (
            "Tests since",
            list(tripped.map(IntoAny::into_any).chain(tested.map(IntoAny::into_any)).collect()),
        ),
        ("Evidence since", (!one.evidence.is_empty()).then_some(evidence)),
        ("Still open", list(open.map(IntoAny::into_any).collect())),
    ];
    let is_quiet = one.corrections.is_empty() && one.resolved.is_empty() && one.evidence.is_empty();
    let parts = (
        facts(parts.into_iter().filter_map(|(term, value)| Some((term, value?)))),
        is_quiet.then(|| aside("No correction, resolution or evidence since.")),
    );
    let title = view! {
        <a class="thesis" dir="auto" href=Route::thesis(thesis.id()).href()>
            {thesis.title.clone()}
        </a>
    };
    let standing = view! { <div class="tags">{health::badges(view, &thesis)}<span class="after">{then}</span></div> };
    let label = thesis.title.clone();
    let assess =
        thesis.is_active().then(|| write_button("Assess", move || assessment_form::open(&thesis)));
    view! {
        <article class="card stacked" aria-label=label>
            {row(title, standing, assess)}
            {padded(parts)}
        </article>
    }
    .into_any()
}

fn bearing(favours: Option<bool>) -> AnyView {
    match favours {
        Some(true) => tag(Tone::For, "For"),
        Some(false) => tag(Tone::Against, "Against"),
        None => tag(Tone::Plain, "Neutral"),
    }
}

fn moves(mut moves: Vec<(Symbol, Decimal)>) -> Option<AnyView> {
    moves.retain(|(_, by)| !by.round_dp(4).is_zero());
    moves.sort_by_key(|(_, by)| std::cmp::Reverse(by.abs()));
    let largest = moves
        .iter()
        .take(LARGEST_MOVES)
        .map(|(symbol, by)| view! { <li>{text::symbol(symbol)} " " {format::points(*by)}</li> });
    (!moves.is_empty())
        .then(|| view! { <ul class="findings ink">{largest.collect_view()}</ul> }.into_any())
}

fn risks(looked: &Retrospect) -> Option<AnyView> {
    let account = |(name, moved): &(String, Option<Moved>)| match moved {
        Some(Moved { old, new, comparison }) => {
            let weights = comparison
                .positions
                .iter()
                .filter_map(|change| Some((change.symbol.clone(), *change.weight.value()?)));
            let weights = moves(weights.collect())
                .map(|list| padded((aside("Largest moves in weight"), list)));
            let name = link(
                Route::Portfolio.here().with("account", name).with("from", old.id()).href(),
                name.clone(),
            );
            card((
                row(name, comparison::period(comparison), ()),
                weights,
                comparison::figures(comparison, old, new),
            ))
        }
        None => card(row(
            name.clone(),
            "It cannot be compared: that takes a snapshot from before then and one from after.",
            (),
        )),
    };
    let exposure = looked.exposure.as_ref().and_then(|(from, shift)| {
        let detail = (
            aside(format!("Since {}", format::date(*from))),
            moves(shift.value()?.companies.clone())?,
            aside(format::message(shift.reasons().join(" "))),
        );
        Some(card(row(
            link(Route::Exposure.href(), "Largest moves through your funds"),
            detail,
            (),
        )))
    });
    (!looked.accounts.is_empty()).then(|| {
        section("Your risks", (looked.accounts.iter().map(account).collect_view(), exposure))
    })
}

fn unknown(view: &View, looked: &Retrospect) -> AnyView {
    let gaps = windowed(looked.gaps.clone(), 4, |gaps| {
        gaps.iter()
            .map(|gap| {
                view! {
                    <p class="small" dir="auto">
                        {format::message(gap)}
                    </p>
                }
            })
            .collect_view()
            .into_any()
    });
    let questions = looked.questions.iter().map(|one| question::question(view, one)).collect_view();
    section(
        "Still unknown",
        if looked.gaps.is_empty() && looked.questions.is_empty() {
            aside("Nothing is out of date, and no question is open.")
        } else {
            card((gaps, questions))
        },
    )
}
