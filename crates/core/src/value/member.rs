//! The symbols of a thesis, and the one line in which people type them.

use serde::{Deserialize, Serialize};

use crate::value::{Refusal, Symbol};

const JOINING_WORDS: [&str; 6] = ["AND", "OR", "&", "+", "/", "AND/OR"];

/// A symbol and the part that it plays in a thesis.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Member {
    pub symbol: Symbol,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<String>,
}

impl Member {
    /// Reads a list as people type it: `ETN (bellwether), PWR and HUBB`.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, Refusal> {
        let mut members: Vec<Self> = Vec::new();
        let mut rest = text;
        loop {
            rest = rest.trim_start_matches(is_separator);
            let (item, after) = match rest.chars().next() {
                None => return Ok(members),
                Some('(') => split_at_closing(&rest[1..], ')')?,
                Some('"') => split_at_closing(&rest[1..], '"')?,
                Some(_) => rest.split_at(rest.find(ends_symbol).unwrap_or(rest.len())),
            };
            if rest.starts_with('(') {
                let member =
                    members.last_mut().ok_or(Refusal::Missing("a symbol before its role"))?;
                member.role = Some(item.trim().to_owned()).filter(|role| !role.is_empty());
            } else if rest.starts_with('"') || !joins(item, !members.is_empty(), after) {
                members.push(Self { symbol: item.parse()?, role: None });
                refuse_loose_class(item, after)?;
            }
            rest = after;
        }
    }

    /// The form that [`Member::parse_list`] reads.
    pub fn format_list(members: &[Self]) -> String {
        let format = |member: &Self| {
            let symbol = member.symbol.as_str();
            let needs_quotes = symbol.contains(ends_symbol) || JOINING_WORDS.contains(&symbol);
            let quote = if needs_quotes { "\"" } else { "" };
            let role = member.role.as_ref().map(|role| format!(" ({role})")).unwrap_or_default();
            format!("{quote}{symbol}{quote}{role}")
        };
        members.iter().map(format).collect::<Vec<_>>().join(", ")
    }
}

/// Whether `word` only joins two symbols. `OR` is a ticker too, so it must have a symbol before it,
/// and another after it with no comma between.
fn joins(word: &str, follows_a_symbol: bool, after: &str) -> bool {
    let precedes_a_symbol = after.trim_start().starts_with(|c| !ends_symbol(c));
    JOINING_WORDS.contains(&word.to_uppercase().as_str()) && follows_a_symbol && precedes_a_symbol
}

/// `BRK B` is one share and `JPM C` is two, and nothing in the text says which.
fn refuse_loose_class(ticker: &str, after: &str) -> Result<(), Refusal> {
    let next = after.strip_prefix(' ').unwrap_or_default().trim_start_matches(' ');
    match next.split(ends_symbol).next() {
        Some(class @ ("A" | "B" | "C" | "a" | "b" | "c")) => Err(Refusal::invalid(format!(
            "\"{ticker} {class}\" could be one symbol or two. Write {ticker}.{class}, or put a \
             comma between them."
        ))),
        _ => Ok(()),
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;，、".contains(c)
}

fn ends_symbol(c: char) -> bool {
    is_separator(c) || c == '('
}

/// Brackets may nest: `ETN (maker (US))`.
fn split_at_closing(text: &str, closing: char) -> Result<(&str, &str), Refusal> {
    let mut depth = 0;
    for (at, c) in text.char_indices() {
        match c {
            _ if c == closing && depth == 0 => return Ok((&text[..at], &text[at + 1..])),
            '(' if closing == ')' => depth += 1,
            ')' if closing == ')' => depth -= 1,
            _ => {}
        }
    }
    Err(Refusal::invalid(format!("The list of symbols lacks a closing {closing}.")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_that_joins_two_symbols_is_not_one() {
        let read = |text| Member::format_list(&Member::parse_list(text).unwrap());
        for typed in ["ETN and PWR", "etn & pwr", "ETN, AND PWR", "ETN or PWR", "ETN / PWR"] {
            assert_eq!(read(typed), "ETN, PWR");
        }
        for typed in ["ETN, OR, PWR", "ETN \"OR\" PWR"] {
            assert_eq!(read(typed), "ETN, \"OR\", PWR");
        }
        assert_eq!(read("OR (royalties) and ETN\u{200b}"), "\"OR\" (royalties), ETN");
    }

    #[test]
    fn a_share_class_after_a_space_is_never_guessed_at() {
        let read = |text| Member::parse_list(text).map(|all| Member::format_list(&all));
        for doubtful in ["BRK B", "ETN, brk  b (core), KO"] {
            assert!(read(doubtful).unwrap_err().to_string().contains("one symbol or two"));
        }
        assert_eq!(read("JPM, C BAC F\nA").unwrap(), "JPM, C, BAC, F, A");
        assert_eq!(read("\"BRK B\" (core) BRK.A").unwrap(), "\"BRK B\" (core), BRK.A");
    }
}
