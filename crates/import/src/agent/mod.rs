//! The files of TradingAgents: its memory log, its state logs and its reports.

mod memory;
mod rating;

use chrono::NaiveDate;
use priors_core::{decision::Rating, reported::Logged};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Error, LeftOut, date};

pub const AGENT: &str = "TradingAgents";
const TITLE: &str = "trading analysis report";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Calls {
    pub calls: Vec<Logged>,
    /// The title, where the file is a report that can be read as it is.
    pub report: Option<String>,
    /// When a report with no date of analysis was written, which may be a later day.
    pub generated_on: Option<NaiveDate>,
    pub left_out: Vec<LeftOut>,
}

/// Whether a file in a folder is one of the three. The rest only repeat parts of a report.
pub fn is_named(name: &str) -> bool {
    let name = name.to_lowercase();
    (name.starts_with("full_states_log") && name.ends_with(".json"))
        || (name.ends_with(".md") && (name.contains("memory") || name.contains("complete_report")))
}

/// Nothing, for a file that is not the agent's.
pub(crate) fn read(text: &str) -> Option<Result<Calls, Error>> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if text.trim_start().starts_with('{') {
        // A bundle may quote these words, but only with its quotation marks escaped.
        return (text.contains("\"company_of_interest\"") && !text.contains("\"priors-bundle/"))
            .then(|| states(&text));
    }
    match text.lines().take(10).find_map(|line| labelled(line).filter(|(label, _)| label == TITLE))
    {
        Some((_, symbol)) => Some(report(&text, &symbol)),
        None => memory::looks_like(&text).then(|| memory::read(&text)),
    }
}

/// `- **Label**: value` as its label in lower case and its value, without Markdown.
fn labelled(line: &str) -> Option<(String, String)> {
    let plain = line.replace(['*', '`', '"', '“', '”'], "");
    let (label, value) =
        plain.trim_start_matches(|c: char| !c.is_alphabetic()).split_once([':', '：', '|'])?;
    Some((
        label.replace('_', " ").split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase(),
        value.trim().into(),
    ))
}

fn day(text: &str) -> Option<NaiveDate> {
    date::find(text)?.resolve(None)
}

/// `filed` is the rating that the agent recorded beside its text, which holds where there is one.
fn call(
    date: Option<NaiveDate>,
    symbol: &str,
    filed: Option<&str>,
    text: &str,
) -> Result<Logged, Error> {
    let (filed, own) =
        (filed.map(|word| rating::word(word).unwrap_or(Rating::Unknown)), rating::of(text));
    Ok(Logged {
        date,
        symbol: symbol.parse().map_err(|_| Error::Agent("a call names no symbol".into()))?,
        rating: filed.unwrap_or(own),
        rating_in_text: filed.filter(|filed| *filed != own && own != Rating::Unknown).map(|_| own),
        text: text.trim().into(),
        reported: None,
    })
}

fn states(text: &str) -> Result<Calls, Error> {
    let log: Value = serde_json::from_str(text)
        .map_err(|error| Error::Agent(format!("the state log is not valid JSON: {error}")))?;
    let runs = match log.as_object() {
        Some(runs) if !runs.contains_key("company_of_interest") => {
            runs.iter().map(|(key, run)| (key.as_str(), run)).collect()
        }
        _ => vec![("", &log)],
    };
    let mut read = Calls::default();
    for (key, run) in runs {
        let text = match &run["final_trade_decision"] {
            Value::String(text) => text.clone(),
            Value::Null => String::new(),
            structured => structured.to_string(),
        };
        match run["company_of_interest"].as_str().filter(|_| !text.trim().is_empty()) {
            Some(symbol) => read.calls.push(call(
                run["trade_date"].as_str().and_then(day).or(day(key)),
                symbol,
                run["final_rating"].as_str().filter(|word| !word.is_empty()),
                &text,
            )?),
            None => read.left_out.push(LeftOut {
                place: format!("run {}", crate::error::brief(key)).trim().into(),
                text: String::new(),
                reason: "it reached no decision".into(),
            }),
        }
    }
    if read.calls.is_empty() {
        Err(Error::Agent("no run in this state log reached a final decision".into()))
    } else {
        Ok(read)
    }
}

fn report(text: &str, symbol: &str) -> Result<Calls, Error> {
    let header: Vec<_> =
        text.lines().take_while(|line| !line.starts_with("## ")).filter_map(labelled).collect();
    let stated = |labels: &[&str]| {
        header
            .iter()
            .find(|(label, _)| labels.contains(&label.as_str()))
            .map(|(_, value)| value.as_str())
    };
    let is_start = |line: &&str| {
        line.starts_with("## ") && line.to_lowercase().contains("portfolio manager decision")
    };
    let mut lines = text.lines().skip_while(|line| !is_start(line));
    lines.next().ok_or_else(|| {
        Error::Agent(
            "the report has no section \"Portfolio Manager Decision\", so it makes no call".into(),
        )
    })?;
    let is_preamble = |line: &&str| {
        line.trim().is_empty() || line.trim().eq_ignore_ascii_case("### Portfolio Manager")
    };
    let decision: Vec<_> =
        lines.skip_while(is_preamble).take_while(|line| !line.starts_with("## VI. ")).collect();
    let call = call(
        stated(&["analysis date", "trade date"]).and_then(day),
        symbol,
        stated(&["rating"]),
        &decision.join("\n"),
    )?;
    Ok(Calls {
        report: Some(format!("Trading analysis of {}", call.symbol)),
        generated_on: stated(&["generated"]).and_then(day),
        calls: vec![call],
        left_out: Vec::new(),
    })
}
