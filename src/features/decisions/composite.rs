//! A composite score, the action that it suggests, and how it came about.

use leptos::prelude::*;
use priors_core::{
    rubric::Action,
    score::{Composite, Scored},
};

use crate::{
    app::route::Route,
    ui::{dialog, format, layout::*, text},
};

fn tone(action: Action) -> Tone {
    match action {
        Action::BuyMore => Tone::For,
        Action::Hold => Tone::Plain,
        Action::Trim | Action::Exit => Tone::Against,
    }
}

/// "0.67 Hold", or "0.74 Buy more → Hold" where stricter thresholds change it.
pub fn verdict(composite: &Composite) -> String {
    let adjusted = composite.adjusted.filter(|adjusted| *adjusted != composite.action);
    let adjusted = adjusted.map(|action| format!(" → {}", action.label())).unwrap_or_default();
    format!("{} {}{adjusted}", format::as_rounded(composite.shown), composite.action.label())
}

pub fn badge(scored: &Scored) -> AnyView {
    let Some(composite) = scored.composite.clone() else {
        return tag(
            Tone::Plain,
            if scored.rubric.is_some() { "No composite" } else { "Rubric missing" },
        );
    };
    let scored = scored.clone();
    tag_button(tone(composite.final_action()), verdict(&composite), move || {
        let (scored, composite) = (scored.clone(), composite.clone());
        dialog::open(format!("{}: {}", scored.score.symbol, verdict(&composite)), move || {
            let version = scored
                .rubric_version
                .map_or("the default rubric".into(), |n| format!("version {n} of the rubric"));
            view! {
                {arithmetic(&composite)}
                <p>{text::plain(&scored.score.rationale)}</p>
                {aside(
                    format!(
                        "Scored on {} under {version}. This is a research judgement, and not advice.",
                        format::date(scored.score.scored_on),
                    ),
                )}
                {link(Route::Record(scored.score.digest()).href(), "Open this score")}
            }
            .into_any()
        });
    })
}

pub fn arithmetic(composite: &Composite) -> AnyView {
    let rows = composite.parts.iter().map(|part| {
        let cells = [
            part.name.clone(),
            format::number(part.score),
            format::number(part.weight),
            format::fixed(part.contribution, 3),
        ];
        cells.map(IntoAny::into_any).into()
    });
    let sum = format!(
        "Each adds weight × score ÷ (10 × {}), the scored weights together.",
        format::number(composite.scored_weight)
    );
    let unscored = (!composite.unscored.is_empty())
        .then(|| format!(" Not scored, and left out: {}.", composite.unscored.join(", ")));
    let table = table("Contributions", &["Dimension", "Score", "Weight", "Adds"], rows);
    (table, aside(sum + &unscored.unwrap_or_default()), strain(composite)).into_any()
}

pub fn strain(composite: &Composite) -> Option<AnyView> {
    let (plain, adjusted) = (composite.action.label(), composite.adjusted?.label());
    let why = format!(
        "The thesis is failing and late in its horizon, so Buy more is withheld and the other \
         bars are higher. Plain: {plain}. Adjusted: {adjusted}."
    );
    Some(notice(Tone::Caution, why, ()))
}
