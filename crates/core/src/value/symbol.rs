//! The name that an instrument goes by: usually a ticker, else an ISIN or a description.

use std::{fmt, str::FromStr};

use smol_str::SmolStr;

use crate::value::{Refusal, as_json_string, direction::is_direction_control};

const LONGEST: usize = 120;

/// Upper case, with single spaces, so that `etn`, `$ETN` and ` ETN ` are one symbol.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(SmolStr);

impl Symbol {
    pub(crate) fn known(ticker: &'static str) -> Self {
        Self(ticker.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// `BRK.B`, `BRK/B`, `BRK-B`, `BRK B` and `BRKB` are one spelling. Other suffixes name exchanges.
    pub(crate) fn spelling(&self) -> String {
        match self.0.rsplit_once(['.', '/', '-', ' ']) {
            Some((stem, class @ ("A" | "B" | "C"))) => format!("{stem}{class}"),
            _ => self.0.to_string(),
        }
    }
}

impl FromStr for Symbol {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        // Most are stored tickers, which need no cleaning.
        let is_plain = |byte: u8| byte.is_ascii_uppercase() || byte.is_ascii_digit();
        if (1..=LONGEST).contains(&text.len()) && text.bytes().all(is_plain) {
            return Ok(Self(text.into()));
        }
        let text = text.replace(is_invisible, "");
        let words: Vec<_> = text.trim().trim_start_matches('$').split_whitespace().collect();
        let symbol = words.join(" ").to_uppercase();
        match symbol.chars().count() {
            0 => Err(Refusal::Missing("a symbol")),
            1..=LONGEST => Ok(Self(symbol.into())),
            _ => Err(Refusal::invalid(format!("A symbol has at most {LONGEST} characters."))),
        }
    }
}

/// Such characters come along when a ticker is copied from a page.
fn is_invisible(c: char) -> bool {
    is_direction_control(c) || matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}' | '\u{ad}')
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

as_json_string!(Symbol, "\\S");
