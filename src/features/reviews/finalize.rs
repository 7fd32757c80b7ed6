//! Finalizing: each composite and its action, to be recorded as a decision or overruled.

use std::collections::BTreeMap;

use leptos::prelude::*;
use priors_core::{
    Refusal, Symbol, Thing, View,
    briefing::{Briefing, Graded},
    decision::Rating,
    rubric::Action,
};
use serde::{Deserialize, Serialize};

use crate::{
    features::{
        decisions::{call, composite},
        reviews::{finalized, report},
    },
    ui::{
        byline,
        form::{DraftKey, Form, Text, field, fields, pair},
        format, fresh,
        layout::{Tone, aside, card, row, tag},
        live, text,
    },
};

/// What to do about the action that a score suggests.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Choice {
    Record,
    Overrule,
}

fields! {
    struct FinalizeFields {
        choices as "choice": BTreeMap<Symbol, Option<Choice>>,
        ratings as "rating": BTreeMap<Symbol, Option<Rating>>,
        reasons as "why": BTreeMap<Symbol, Text>,
        summary: Text,
    }
}

impl FinalizeFields {
    fn choice(&self, symbol: &Symbol) -> Option<Choice> {
        self.choices.get(symbol).copied().flatten()
    }

    /// The rating to record in place of the score's action, and why.
    fn overruling(&self, symbol: &Symbol) -> Result<(Rating, String), Refusal> {
        let rating = match self.ratings.get(symbol).copied().flatten() {
            None => return Err(Refusal::Missing("an action for each score that you overrule")),
            // An overruling Hold is recorded as the research rating of that name.
            Some(Rating::Keep) => Rating::Hold,
            Some(rating) => rating,
        };
        Ok((rating, self.reasons.get(symbol).map(Text::trimmed).unwrap_or_default()))
    }
}

pub fn step(view: &View, briefing: &Briefing) -> AnyView {
    let form = Form::with_draft(DraftKey::new("finalize"), FinalizeFields::default());
    let cards =
        briefing.symbols.iter().map(|graded| symbol_card(view, form, graded)).collect_view();
    let summary = field!(form.summary)
        .area("In summary", 3)
        .hint("Optional. It heads the report, which cannot be changed afterwards.")
        .view();
    let controls = view! {
        <div>{standing(briefing)}{cards}</div>
        {unscored(briefing)}
        {summary}
    };
    let previous = briefing.previous.as_ref().map(Thing::id);
    let scores: Vec<_> = briefing
        .symbols
        .iter()
        .filter_map(|graded| Some((graded.symbol.clone(), graded.scored.clone()?)))
        .collect();
    form.show("Finalize review", controls, move |act, typed| {
        for (symbol, scored) in &scores {
            let overruling = match typed.choice(symbol) {
                None => continue,
                Some(Choice::Record) => None,
                Some(Choice::Overrule) => Some(typed.overruling(symbol)?),
            };
            act.act_on(scored, overruling)?;
        }
        let report = act.finalize(previous, typed.summary.optional().as_deref())?;
        Ok(finalized(report))
    })
}

/// How important the report would be if it were frozen now, and why.
fn standing(briefing: &Briefing) -> AnyView {
    let (importance, reasons) = briefing.importance();
    let reasons = reasons.into_iter().map(|reason| view! { <li dir="auto">{reason}</li> });
    let detail = view! {
        {importance.meaning()}
        <ul>{reasons.collect_view()}</ul>
    };
    card(row(("As it stands: ", report::importance(importance)), detail, ()))
}

fn unscored(briefing: &Briefing) -> Option<AnyView> {
    let symbols: Vec<_> = briefing
        .symbols
        .iter()
        .filter(|graded| graded.scored.is_none())
        .map(|graded| graded.symbol.to_string())
        .collect();
    (!symbols.is_empty()).then(|| aside(format!("Not scored: {}.", symbols.join(", "))))
}

/// Nothing for a symbol that has no composite.
fn symbol_card(view: &View, form: Form<FinalizeFields>, graded: &Graded) -> Option<AnyView> {
    let symbol = &graded.symbol;
    let scored = graded.scored.as_ref()?;
    let action = scored.composite.as_ref()?.final_action();
    let carried = graded.carried.then(|| {
        tag(Tone::Caution, format!("Carried forward from {}", format::date(scored.score.scored_on)))
    });
    let voice = byline::voice(view, scored.score.entry());
    let heading = (text::symbol(symbol), " ", composite::badge(scored), carried, voice);
    let choices = [
        (None, "No decision".into()),
        (Some(Choice::Record), format!("Record {}", action.label())),
        (Some(Choice::Overrule), "Overrule".into()),
    ];
    let choice = field!(form.choices).entry(symbol.clone());
    let chosen = choice.watch();
    let card = view! {
        <article class="card" aria-label=symbol.to_string()>
            <div class="form snug">
                {row(heading, text::plain(&scored.score.rationale), ())}
                {choice.radios(&format!("Decision on {symbol}"), choices)}
                {overruling_controls(form, symbol.clone(), action, chosen)}
                {precedents_once_deciding(symbol.clone(), chosen)}
            </div>
        </article>
    };
    Some(card.into_any())
}

fn overruling_controls(
    form: Form<FinalizeFields>,
    symbol: Symbol,
    action: Action,
    chosen: Memo<Option<Choice>>,
) -> AnyView {
    fresh(move || {
        let controls = (chosen.get() == Some(Choice::Overrule)).then(|| {
            let others = Rating::ACTIONS
                .into_iter()
                .filter(|rating| *rating != Rating::from(action))
                .map(|rating| (rating, rating.label()));
            pair((
                field!(form.ratings).entry(symbol.clone()).radios("Instead", others),
                field!(form.reasons).entry(symbol.clone()).line("Because").view(),
            ))
        });
        controls.into_any()
    })
}

fn precedents_once_deciding(symbol: Symbol, chosen: Memo<Option<Choice>>) -> AnyView {
    let is_deciding = Memo::new(move |_| chosen.get().is_some());
    live(move |view| {
        is_deciding.get().then(|| call::precedents(view, &symbol, view.today())).into_any()
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::ui::form;

    #[test]
    fn a_released_draft_gives_a_choice_for_each_symbol() {
        let typed: FinalizeFields = form::from_draft(json!({
            "choice:AWK": "record",
            "choice:XYL": "overrule", "rating:XYL": "TRIM", "why:XYL": "Too large ",
            "choice:BRK.B": "overrule", "rating:BRK.B": "HOLD",
            "summary": "A quiet week",
        }));
        let symbol = |text: &str| text.parse::<Symbol>().unwrap();
        assert_eq!(typed.choice(&symbol("AWK")), Some(Choice::Record));
        assert_eq!(typed.choice(&symbol("XYL")), Some(Choice::Overrule));
        assert_eq!(typed.choice(&symbol("SPY")), None);
        assert_eq!(typed.overruling(&symbol("XYL")), Ok((Rating::Trim, "Too large".into())));
        assert_eq!(typed.overruling(&symbol("BRK.B")), Ok((Rating::Hold, String::new())));
        assert_eq!(
            typed.overruling(&symbol("AWK")),
            Err(Refusal::Missing("an action for each score that you overrule"))
        );
        assert_eq!(typed.summary, Text::of("A quiet week"));
    }
}
