//! The words of a report, which follow no locale.
//!
//! The user's own are whole. An agent's can be of any length, and are cut.

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::html::{Html, element, markdown, text};
use crate::{
    kernel::{Entry, View, Voice},
    theses::hypothesis::Side,
    value::{Money, figure::Figure},
};

const MOST_OF_AN_AGENT: usize = 600;

/// Names whoever wrote it, unless that is the user.
pub(super) fn byline(view: &View, entry: &Entry) -> String {
    if entry.voice == Voice::User {
        String::new()
    } else {
        format!(" — suggested by {}", view.author_name(entry))
    }
}

/// What is shown of the words, and what to say after them.
fn excerpt(view: &View, entry: &Entry, words: &str) -> (String, String) {
    let author = byline(view, entry);
    let length = words.chars().count();
    if entry.voice == Voice::User || length <= MOST_OF_AN_AGENT {
        return (words.into(), author);
    }
    let opening: String = words.chars().take(MOST_OF_AN_AGENT).collect();
    let cut = format!("The first {MOST_OF_AN_AGENT} of {length} characters; the journal has all.");
    (format!("{}…", opening.trim_end()), format!("{author} {cut}"))
}

/// A title or a claim, as plain text.
pub(crate) fn line(view: &View, entry: &Entry, words: &str) -> String {
    let (shown, after) = excerpt(view, entry, words);
    shown + &after
}

/// Reasoning, as Markdown, after a plain `lead`.
pub(super) fn passage(view: &View, entry: &Entry, lead: &str, words: &str) -> Html {
    let (shown, after) = excerpt(view, entry, words);
    element("div class=\"words\" dir=\"auto\"", [text(lead), markdown(&shown), text(after)])
}

pub(super) fn side(side: Side) -> &'static str {
    match side {
        Side::Bull => "bull",
        Side::Bear => "bear",
    }
}

pub(crate) fn date(day: NaiveDate) -> String {
    day.format("%-d %B %Y").to_string()
}

pub(super) fn days(n: i64) -> String {
    format!("{n} day{}", if n == 1 { "" } else { "s" })
}

/// With two decimals, and a comma between the thousands.
pub(super) fn amount(amount: Decimal) -> String {
    let mut text = format!("{:.2}", amount.round_dp(2).abs());
    let mut ungrouped_digits = text.len() - ".00".len();
    while ungrouped_digits > 3 {
        ungrouped_digits -= 3;
        text.insert(ungrouped_digits, ',');
    }
    if amount.is_sign_negative() { format!("−{text}") } else { text }
}

pub(super) fn signed_money(money: &Money) -> String {
    let plus = if money.amount.is_sign_positive() { "+" } else { "" };
    format!("{plus}{} {}", amount(money.amount), money.currency)
}

/// Its value as a sentence, followed by its caveats.
pub(super) fn figure<T>(figure: &Figure<T>, show: impl Fn(&T) -> String) -> String {
    let value = figure.value().map_or("not known".into(), show);
    format!("{value}. {}", figure.reasons().join(" ")).trim_end().into()
}

/// One of the core's own sentences, with its dates written out.
pub(crate) fn with_dates(sentence: &str) -> String {
    let written_out = |word: &str| {
        let bare = word.trim_end_matches(['.', ',']);
        match bare.parse::<NaiveDate>() {
            Ok(day) if day.to_string() == bare => word.replace(bare, &date(day)),
            _ => word.to_owned(),
        }
    };
    sentence.split(' ').map(written_out).collect::<Vec<_>>().join(" ")
}
