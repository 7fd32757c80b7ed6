//! Editing the rubric, which makes a new version.

use leptos::prelude::*;
use priors_core::{
    Refusal,
    rubric::{Dimension, Rubric, Thresholds},
    thesis::slug_of,
};

use crate::ui::{
    dialog,
    forms::{Form, Values, pair},
    layout::{aside, details},
    toast::Saved,
};

fn values(rubric: &Rubric) -> Values {
    let bars = rubric.thresholds;
    let mut values = Values::default()
        .maybe("buy_more", bars.buy_more)
        .with("hold", bars.hold)
        .with("trim", bars.trim);
    for (at, dimension) in rubric.dimensions.iter().enumerate() {
        values = values
            .with(&format!("name:{at}"), &dimension.name)
            .with(&format!("weight:{at}"), dimension.weight);
        for (band, anchor) in dimension.anchors.iter().enumerate() {
            values = values.with(&format!("anchor:{at}:{band}"), &anchor.meaning);
        }
    }
    values.with_rows(rubric.dimensions.len())
}

/// The dimension that row `at` starts from: a known one, or a blank one with the usual bands.
fn base(rubric: &Rubric, at: usize) -> Dimension {
    rubric.dimensions.get(at).cloned().unwrap_or_else(Dimension::blank)
}

fn read(values: &Values, before: &Rubric) -> Result<Rubric, Refusal> {
    let mut dimensions = Vec::new();
    for at in 0..values.rows() {
        let Some(name) = values.optional(&format!("name:{at}")) else { continue };
        let mut dimension = base(before, at);
        if dimension.key.is_empty() {
            dimension.key = slug_of(&name).replace('-', "_");
        }
        for (band, anchor) in dimension.anchors.iter_mut().enumerate() {
            anchor.meaning = values.text(&format!("anchor:{at}:{band}"));
        }
        let weight = values
            .decimal(&format!("weight:{at}"))?
            .ok_or(Refusal::Missing("a weight for each dimension"))?;
        dimensions.push(Dimension { name, weight, ..dimension });
    }
    let bar = |name| values.decimal(name)?.ok_or(Refusal::Missing("a threshold for each action"));
    let thresholds =
        Thresholds { buy_more: Some(bar("buy_more")?), hold: bar("hold")?, trim: bar("trim")? };
    Ok(Rubric { dimensions, thresholds, ..before.clone() })
}

pub fn open(rubric: Rubric) {
    dialog::open("Edit the rubric", move || {
        let (form, shown, before) =
            (Form::passing(values(&rubric)), rubric.clone(), rubric.clone());
        let row = move |at: usize| {
            let anchors = base(&shown, at).anchors.into_iter().enumerate().map(|(band, anchor)| {
                form.line(
                    &format!("anchor:{at}:{band}"),
                    &format!("{} to {}", anchor.from, anchor.to),
                )
                .view()
            });
            let heading = pair((
                form.line(&format!("name:{at}"), &format!("Dimension {}", at + 1)).view(),
                form.number(&format!("weight:{at}"), "Weight").view(),
            ));
            view! { <div class="inset">{heading}{details("Anchors", anchors.collect_view())}</div> }
                .into_any()
        };
        let bars = [("buy_more", "Buy more from"), ("hold", "Hold from"), ("trim", "Trim from")];
        let fields = (
            aside(
                "Saving makes a new version, and earlier scores keep theirs. Clear a name to \
                 remove its dimension.",
            ),
            form.rows("Add a dimension", row),
            view! {
                <div class="pair tight">
                    {bars.map(|(name, label)| form.number(name, label).range(0, 1).view())}
                </div>
            },
        );
        form.show("Save new version", fields, move |act, values| {
            act.edit_rubric(&read(values, &before)?)
                .map(|_| Saved::settled("The new version applies from now on."))
        })
    });
}
