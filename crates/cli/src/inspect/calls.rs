//! What `inspect` says of an agent's log or report.

use priors_core::reported::Logged;
use priors_import::agent::Calls;
use serde_json::json;

use crate::output::{Output, percent, verdict};

pub fn describe(read: &Calls) -> Output {
    let (mut lines, decisions): (Vec<_>, Vec<_>) = read
        .calls
        .iter()
        .map(|call| {
            let said = call.reported.clone().unwrap_or_default();
            let right = said.alpha.and_then(|alpha| call.rating.was_right(alpha));
            let discrepancies: Vec<_> =
                call.discrepancies().iter().map(ToString::to_string).collect();
            let json = json!({
                "date": call.date,
                "symbol": call.symbol,
                "rating": call.rating,
                "rating_in_text": call.rating_in_text,
                "reported_raw": said.raw,
                "reported_alpha": said.alpha,
                "reported_days": said.days,
                "resolved_on": said.resolved_on,
                "verdict_as_reported": verdict(right),
                "discrepancies": discrepancies,
                "text_digest": call.text_digest(),
            });
            (
                [line(call, right)]
                    .into_iter()
                    .chain(discrepancies)
                    .collect::<Vec<_>>()
                    .join("\n  "),
                json,
            )
        })
        .unzip();
    lines.extend(read.left_out.iter().map(super::left_out));
    let data = json!({
        "decisions": decisions,
        "generated_on": read.generated_on,
        "left_out": read.left_out,
    });
    Output { data, lines, listed: Some(read.calls.len()), ..Output::default() }
}

fn line(call: &Logged, right: Option<bool>) -> String {
    let alpha = call
        .reported
        .as_ref()
        .and_then(|said| said.alpha)
        .map(|alpha| format!(", reported alpha {}", percent(alpha)));
    let verdict = verdict(right).map(|word| format!(": {word} by its own figures"));
    let date = call.date.map_or("No date".into(), |date| date.to_string());
    format!(
        "{date} {} {}{}{}",
        call.rating.label(),
        call.symbol,
        alpha.unwrap_or_default(),
        verdict.unwrap_or_default()
    )
}
