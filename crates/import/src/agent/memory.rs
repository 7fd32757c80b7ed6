//! The memory log: entries of a tag line, a decision and, once settled, a reflection.

use priors_core::reported::{Logged, Reported};
use rust_decimal::{Decimal, dec};

use super::{Calls, call, day};
use crate::{Error, LeftOut, Problem, error::brief};

const END: &str = "<!-- ENTRY_END -->";

fn tag(line: &str) -> Option<Vec<&str>> {
    let fields: Vec<_> =
        line.trim().strip_prefix('[')?.strip_suffix(']')?.split('|').map(str::trim).collect();
    (fields.len() >= 4).then_some(fields)
}

fn is_marker(line: &str, marker: &str) -> bool {
    line.trim_start().get(..marker.len()).is_some_and(|start| start.eq_ignore_ascii_case(marker))
}

pub(super) fn looks_like(text: &str) -> bool {
    text.lines().any(|line| is_marker(line, END))
        || text.lines().find(|line| !line.trim().is_empty()).and_then(tag).is_some()
}

pub(super) fn read(text: &str) -> Result<Calls, Error> {
    let mut read = Calls::default();
    let mut problems = Vec::new();
    let lines: Vec<_> = text.lines().zip(1..).collect();
    for entry in lines.split_inclusive(|(line, _)| is_marker(line, END)) {
        let Some(&(first, row)) =
            entry.iter().find(|(line, _)| !line.trim().is_empty() && !is_marker(line, END))
        else {
            continue;
        };
        let tagged = entry
            .iter()
            .enumerate()
            .find_map(|(at, (line, row))| Some((tag(line)?, *row, &entry[at + 1..])));
        let Some((fields, row, rest)) = tagged else {
            read.left_out.push(LeftOut::row(row, first, "it has no tag line"));
            continue;
        };
        let mut body: Vec<_> = rest.iter().map(|(line, _)| *line).collect();
        // Part of a text would be taken for another call when the whole arrives.
        if !body.pop().is_some_and(|last| is_marker(last, END)) {
            read.left_out.push(LeftOut::row(row, &fields.join(" | "), "the entry is cut off"));
            continue;
        }
        match logged(&fields, &body) {
            Ok(call) => read.calls.push(call),
            Err(message) => problems.push(Problem { row, column: None, message }),
        }
    }
    Error::check_rows(problems)?;
    if read.calls.is_empty() {
        return Err(Error::Agent("the memory log has no whole entry, and may be cut off".into()));
    }
    Ok(read)
}

/// `fields` is a tag: the date, symbol and rating, then "pending" or the figures.
fn logged(fields: &[&str], body: &[&str]) -> Result<Logged, String> {
    if body.iter().any(|line| tag(line).is_some_and(|fields| day(fields[0]).is_some())) {
        return Err(format!("this entry runs into the next, with no {END} between them"));
    }
    let date = day(fields[0])
        .ok_or_else(|| format!("\"{}\" is not a date such as 2026-03-05", brief(fields[0])))?;
    let reflection_at = body.iter().rposition(|line| line.starts_with("REFLECTION:"));
    let (decision, reflection) = body.split_at(reflection_at.unwrap_or(body.len()));
    let reported = reported(&fields[3..], text_after("REFLECTION:", reflection))?;
    let call = call(Some(date), fields[1], Some(fields[2]), &text_after("DECISION:", decision))
        .map_err(|error| error.to_string())?;
    Ok(Logged { reported: (reported != Reported::default()).then_some(reported), ..call })
}

/// The lines as one text, without the marker if they start with it.
fn text_after(marker: &str, lines: &[&str]) -> String {
    let text = lines.join("\n");
    let text = text.trim();
    match text.get(marker.len()..) {
        Some(rest) if is_marker(text, marker) => rest.trim().into(),
        _ => text.into(),
    }
}

/// From the fields that follow a tag's rating, of which there is at least one.
fn reported(fields: &[&str], reflection: String) -> Result<Reported, String> {
    let is_pending = fields[0].eq_ignore_ascii_case("pending");
    let figure = |at: usize| match fields.get(at) {
        Some(text) if !is_pending => percent(text),
        _ => Ok(None),
    };
    let lower: Vec<_> = fields.iter().map(|field| field.to_lowercase()).collect();
    Ok(Reported {
        raw: figure(0)?,
        alpha: figure(1)?,
        days: lower.iter().find_map(|field| field.strip_suffix('d')?.parse().ok()),
        resolved_on: lower.iter().find_map(|field| day(field.strip_prefix("resolved:")?)),
        reflection: (!reflection.is_empty()).then_some(reflection),
    })
}

fn percent(text: &str) -> Result<Option<Decimal>, String> {
    if ["", "n/a", "none", "nan%", "+nan%"].contains(&text.to_lowercase().as_str()) {
        return Ok(None);
    }
    let number = text
        .strip_suffix('%')
        .and_then(|number| number.trim().replace('−', "-").parse::<Decimal>().ok());
    number
        .map(|number| Some(number * dec!(0.01)))
        .ok_or_else(|| format!("\"{}\" is neither \"pending\" nor a percentage", brief(text)))
}
