//! The calibration plot: how often things came true, against how likely they were said to be.

use leptos::prelude::*;
use priors_core::track::Band;

use crate::ui::{
    charts::float,
    format,
    layout::{details, table},
};

/// Authors are told apart by shape.
const MARKS: [&str; 4] = ["●", "◆", "▲", "■"];

pub fn calibration(mut authors: Vec<(String, Vec<Band>)>) -> Option<AnyView> {
    authors.retain(|(_, bands)| !bands.is_empty());
    let bands = || {
        authors
            .iter()
            .zip(MARKS.into_iter().cycle())
            .flat_map(|((name, bands), mark)| bands.iter().map(move |band| (name, mark, band)))
    };
    let dot = |(name, mark, band): (&String, &'static str, &Band)| {
        let (x, y) = (float(band.said) * 100.0, 100.0 - float(band.came_true.value) * 100.0);
        let label = format!(
            "{name}: said {}, came true {}, n = {}",
            format::percent(band.said),
            format::percent(band.came_true.value),
            band.came_true.n
        );
        view! {
            <span
                class="dot shape"
                role="img"
                tabindex="0"
                aria-label=label
                style=format!("left:{x:.1}%;top:{y:.1}%;--along:{x:.0}%")
            >
                {mark}
            </span>
        }
    };
    let cells = |(name, _, band): (&String, _, &Band)| {
        [
            name.clone(),
            format::percent(band.said),
            format::percent(band.came_true.value),
            band.came_true.n.to_string(),
        ]
        .map(IntoAny::into_any)
        .into()
    };
    let percent = |n: u8| format::percent(rust_decimal::Decimal::new(n.into(), 2));
    let ticks = [0, 50, 100].map(|n| {
        view! {
            <div class="tick" style=format!("top:{}%", 100 - n)>
                <span>{percent(n)}</span>
            </div>
        }
    });
    let keys = authors
        .iter()
        .zip(MARKS.into_iter().cycle())
        .map(|((name, _), mark)| {
            view! {
                <span>
                    <span class="accent">{mark}</span>
                    " "
                    {name.clone()}
                </span>
            }
        })
        .collect_view();
    (!authors.is_empty()).then(|| {
        view! {
            <figure class="chart calibration" aria-label="Calibration">
                <div class="legend">
                    {keys}
                    <span>
                        "Up: how often it came true. On the dashed line, the odds were honest."
                    </span>
                </div>
                <div class="plot tall">
                    {ticks}<svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
                        <path class="series-1" d="M0 100L100 0" />
                    </svg>{bands().map(dot).collect_view()}
                </div>
                <div class="dates">
                    <span>{percent(0)}</span>
                    <span>"How likely it was said to be"</span>
                    <span>{percent(100)}</span>
                </div>
                {details(
                    "As a table",
                    table("Calibration", &["Author", "Said", "Came true", "n"], bands().map(cells)),
                )}
            </figure>
        }
        .into_any()
    })
}
