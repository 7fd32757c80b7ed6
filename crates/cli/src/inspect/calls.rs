//! What `inspect` says of an agent's log or report.

use priors_core::reported::Logged;
use priors_import::agent::Calls;
use serde_json::json;

use crate::output::{Described, Output, percent, verdict};

pub fn describe(read: &Calls) -> Output {
    let (decisions, mut lines): (Vec<_>, Vec<_>) = read.calls.iter().map(describe_call).unzip();
    lines.extend(read.left_out.iter().map(super::left_out));
    let data = json!({
        "decisions": decisions,
        "generated_on": read.generated_on,
        "left_out": read.left_out,
    });
    Output { data, lines, listed: Some(read.calls.len()), ..Output::default() }
}

fn describe_call(call: &Logged) -> Described {
    let reported = call.reported.clone().unwrap_or_default();
    let verdict = verdict(reported.alpha.and_then(|alpha| call.rating.was_right(alpha)));
    let discrepancies: Vec<_> = call.discrepancies().iter().map(ToString::to_string).collect();
    let data = json!({
        "date": call.date,
        "symbol": call.symbol,
        "rating": call.rating,
        "rating_in_text": call.rating_in_text,
        "reported_raw": reported.raw,
        "reported_alpha": reported.alpha,
        "reported_days": reported.days,
        "resolved_on": reported.resolved_on,
        "verdict_as_reported": verdict,
        "discrepancies": discrepancies,
        "text_digest": call.text_digest(),
    });

    let date = call.date.map_or("No date".into(), |date| date.to_string());
    let mut line = format!("{date} {} {}", call.rating.label(), call.symbol);
    if let Some(alpha) = reported.alpha {
        line += &format!(", reported alpha {}", percent(alpha));
    }
    if let Some(verdict) = verdict {
        line += &format!(": {verdict} by its own figures");
    }
    for discrepancy in discrepancies {
        line += &format!("\n  {discrepancy}");
    }
    (data, line)
}
