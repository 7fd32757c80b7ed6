//! The files of TradingAgents: its memory log, its state logs and its reports.

mod memory;
mod rating;

use chrono::NaiveDate;
use priors_core::{decision::Rating, reported::Logged};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Error, LeftOut, date, error::brief, with_plain_line_ends};

pub const AGENT: &str = "TradingAgents";
const LONGEST_TITLE: usize = 1_000;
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
pub(crate) fn read(text: &str) -> Result<Option<Calls>, Error> {
    let text = with_plain_line_ends(text);
    if text.trim_start().starts_with('{') {
        // A bundle may quote these words, but only with its quotation marks escaped.
        let is_state_log =
            text.contains("\"company_of_interest\"") && !text.contains("\"priors-bundle/");
        return if is_state_log { state_log(&text).map(Some) } else { Ok(None) };
    }
    let short_lines = text.lines().take(10).filter(|line| line.len() <= LONGEST_TITLE);
    let title = short_lines.filter_map(labelled).find(|(label, _)| label == TITLE);
    if let Some((_, symbol)) = title {
        return report(&text, &symbol).map(Some);
    }
    if memory::looks_like(&text) { memory::read(&text).map(Some) } else { Ok(None) }
}

/// `- **Label**: value` as its label in lower case and its value, without Markdown.
fn labelled(line: &str) -> Option<(String, String)> {
    let plain = line.replace(['*', '`', '"', '“', '”'], "");
    let (label, value) =
        plain.trim_start_matches(|c: char| !c.is_alphabetic()).split_once([':', '：', '|'])?;
    let label = label.replace('_', " ").split_whitespace().collect::<Vec<_>>().join(" ");
    Some((label.to_lowercase(), value.trim().into()))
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
    let in_text = rating::of(text);
    let rating = filed.map_or(in_text, |word| rating::word(word).unwrap_or(Rating::Unknown));
    let text_disagrees = in_text != rating && in_text != Rating::Unknown;
    Ok(Logged {
        date,
        symbol: symbol.parse().map_err(|_| Error::Agent("a call names no symbol".into()))?,
        rating,
        rating_in_text: text_disagrees.then_some(in_text),
        text: text.trim().into(),
        reported: None,
    })
}

fn state_log(text: &str) -> Result<Calls, Error> {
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
        match call_of_run(key, run)? {
            Some(call) => read.calls.push(call),
            None => read.left_out.push(LeftOut {
                place: format!("run {}", brief(key)).trim().into(),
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

/// Nothing, if the run reached no decision. Its `key` in the log may be its date.
fn call_of_run(key: &str, run: &Value) -> Result<Option<Logged>, Error> {
    let Some(symbol) = run["company_of_interest"].as_str() else { return Ok(None) };
    let text = match &run["final_trade_decision"] {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        structured => structured.to_string(),
    };
    if text.trim().is_empty() {
        return Ok(None);
    }
    let date = run["trade_date"].as_str().and_then(day).or(day(key));
    let filed = run["final_rating"].as_str().filter(|word| !word.is_empty());
    call(date, symbol, filed, &text).map(Some)
}

/// The text of a report's section on the portfolio manager's decision.
fn decision_section(report: &str) -> Option<String> {
    let mut lines = report.lines();
    lines.find(|line| {
        line.starts_with("## ") && line.to_lowercase().contains("portfolio manager decision")
    })?;
    let is_preamble = |line: &&str| {
        line.trim().is_empty() || line.trim().eq_ignore_ascii_case("### Portfolio Manager")
    };
    let section: Vec<_> =
        lines.skip_while(is_preamble).take_while(|line| !line.starts_with("## VI. ")).collect();
    Some(section.join("\n"))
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
    let Some(decision) = decision_section(text) else {
        return Err(Error::Agent(
            "the report has no section \"Portfolio Manager Decision\", so it makes no call".into(),
        ));
    };
    let date = stated(&["analysis date", "trade date"]).and_then(day);
    let call = call(date, symbol, stated(&["rating"]), &decision)?;
    Ok(Calls {
        report: Some(format!("Trading analysis of {}", call.symbol)),
        generated_on: stated(&["generated"]).and_then(day),
        calls: vec![call],
        left_out: Vec::new(),
    })
}
