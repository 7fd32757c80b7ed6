//! Rows of bubbles on either side of zero. Whoever draws it lists what they stand for.

use std::cmp::Reverse;

use leptos::prelude::*;

use crate::ui::charts::scale::Span;

/// Of a row that has more, the largest are drawn.
const MOST_BUBBLES: usize = 300;
/// Diameters, in pixels.
const SMALLEST: f64 = 5.0;
const LARGEST: f64 = 18.0;

pub struct Bubble<'a> {
    pub x: f64,
    /// What its area stands for.
    pub size: f64,
    /// Called only if it is drawn.
    pub text: Box<dyn Fn() -> String + 'a>,
}

pub fn swarm(label: &str, zero_label: &str, rows: Vec<(String, Vec<Bubble>)>) -> AnyView {
    let all = || rows.iter().flat_map(|(_, bubbles)| bubbles);
    let span = Span::around(all().map(|bubble| bubble.x).chain([0.0]));
    let largest = all().map(|bubble| bubble.size.abs()).fold(f64::EPSILON, f64::max);
    let row = |(name, mut bubbles): (String, Vec<Bubble>)| {
        let total = bubbles.len();
        // The bits of positive floats are in their order.
        bubbles.sort_by_key(|bubble| Reverse(bubble.size.abs().to_bits()));
        bubbles.truncate(MOST_BUBBLES);
        let tally = (total > MOST_BUBBLES).then(|| format!(" (the largest {MOST_BUBBLES} drawn)"));
        let draw = |(rank, bubble): (usize, Bubble)| draw(bubble, rank, span, largest);
        view! {
            <div class="band">{bubbles.into_iter().enumerate().map(draw).collect_view()}</div>
            <span>{name}{tally}</span>
        }
    };
    let zero = span.position(0.0);
    let style = format!("--zero:{zero:.2}%");
    view! {
        <figure class="chart swarm" aria-label=label.to_owned() style=style>
            {rows.into_iter().map(row).collect_view()}
            <div class="zero"><span>{zero_label.to_owned()}</span></div>
        </figure>
    }
    .into_any()
}

fn draw(bubble: Bubble, rank: usize, span: Span, largest: f64) -> AnyView {
    let left = span.position(bubble.x);
    // Steps of the golden ratio scatter the bubbles evenly, and the same way each time.
    let top = 18.0 + (0.5 + rank as f64 * 0.618_034).fract() * 64.0;
    let across = (LARGEST * (bubble.size.abs() / largest).sqrt()).max(SMALLEST);
    let style =
        format!("left:{left:.2}%;--top:{top:.0}%;--along:{left:.0}%;--across:{across:.1}px");
    let class = if bubble.x < 0.0 { "dot bubble against" } else { "dot bubble for" };
    view! { <span class=class role="img" aria-label=(bubble.text)() style=style></span> }.into_any()
}
