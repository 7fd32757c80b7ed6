//! Finalizing: each composite and its action, to be recorded as a decision or overruled.

use leptos::prelude::*;
use priors_core::{
    Refusal, Thing, View,
    briefing::{Briefing, Graded},
    decision::Rating,
};

use crate::{
    features::{
        decisions::{call, composite, decision_form::ratings},
        reviews::{finalized, report},
    },
    ui::{
        byline, format,
        forms::{Form, Values, pair},
        fresh,
        layout::*,
        live, text,
    },
};

const RECORD: &str = "record";
const OVERRULE: &str = "overrule";

pub fn step(view: &View, briefing: &Briefing) -> AnyView {
    let previous = briefing.previous.as_ref().map(Thing::id);
    let form = Form::new("finalize", Values::default());
    let (importance, reasons) = briefing.importance();
    let standing = card(row(
        ("As it stands: ", report::importance(importance)),
        view! {
            {importance.meaning()}
            <ul>
                {reasons
                    .into_iter()
                    .map(|reason| view! { <li dir="auto">{reason}</li> })
                    .collect_view()}
            </ul>
        },
        (),
    ));
    let unscored: Vec<_> = briefing
        .symbols
        .iter()
        .filter(|one| one.scored.is_none())
        .map(|one| one.symbol.to_string())
        .collect();
    let fields = view! {
        <div>
            {standing}{briefing.symbols.iter().map(|one| symbol(view, form, one)).collect_view()}
        </div>
        {(!unscored.is_empty()).then(|| aside(format!("Not scored: {}.", unscored.join(", "))))}
        {form
            .area("summary", "In summary", 3)
            .hint("Optional. It heads the report, which cannot be changed afterwards.")
            .view()}
    };
    let scores: Vec<_> = briefing
        .symbols
        .iter()
        .filter_map(|one| Some((one.symbol.clone(), one.scored.clone()?)))
        .collect();
    form.show("Finalize review", fields, move |act, values| {
        for (symbol, scored) in &scores {
            let overruling = match values.text(&format!("choice:{symbol}")).as_str() {
                RECORD => None,
                OVERRULE => Some((
                    values.required(
                        &format!("rating:{symbol}"),
                        "an action for each score that you overrule",
                    )?,
                    values.text(&format!("why:{symbol}")),
                )),
                _ => continue,
            };
            act.act_on(scored, overruling)?;
        }
        Ok::<_, Refusal>(finalized(act.finalize(previous, values.optional("summary").as_deref())?))
    })
}

fn symbol(view: &View, form: Form, Graded { symbol, scored, carried }: &Graded) -> Option<AnyView> {
    let scored = scored.as_ref()?;
    let action = scored.composite.as_ref()?.final_action();
    let (choice, own) = (form.watch(format!("choice:{symbol}")), symbol.clone());
    let overruling = fresh(move || {
        let others = ratings(Rating::ACTIONS.into_iter().filter(|rating| *rating != action.into()));
        (choice.get() == OVERRULE)
            .then(|| {
                pair((
                    form.radios(&format!("rating:{own}"), "Instead", others),
                    form.line(&format!("why:{own}"), "Because").view(),
                ))
            })
            .into_any()
    });
    let carried = carried.then(|| {
        tag(Tone::Caution, format!("Carried forward from {}", format::date(scored.score.scored_on)))
    });
    let choices = [
        ("", "No decision".into()),
        (RECORD, format!("Record {}", action.label())),
        (OVERRULE, "Overrule".into()),
    ];

    let is_deciding = Memo::new(move |_| choice.with(|choice| !choice.is_empty()));
    let own = symbol.clone();
    let past = live(move |view| {
        is_deciding.get().then(|| call::precedents(view, &own, view.today())).into_any()
    });
    Some(view! {
        <article class="card" aria-label=symbol.to_string()>
            <div class="form snug">
                {row(
                    (
                        text::symbol(symbol),
                        " ",
                        composite::badge(scored),
                        carried,
                        byline::voice(view, scored.score.entry()),
                    ),
                    text::plain(&scored.score.rationale),
                    (),
                )}
                {form
                    .radios(&format!("choice:{symbol}"), &format!("Decision on {symbol}"), choices)}
                {overruling} {past}
            </div>
        </article>
    }.into_any())
}
