//! Telling a harmless fix from a correction of what a record says.
//!
//! A fix changes only the source's details, spacing, punctuation or spelling. Where it is hard to
//! tell, it is a correction, because a needless warning costs less than a missing one.

use crate::{
    format::{Record, diff},
    kernel::{History, View, recall::Keyed},
    value::Digest,
};

/// They help to find a record. A corrected time of publication is for the look-ahead check.
const INCIDENTAL: [&str; 2] = ["source", "slug"];
const QUOTES: [char; 10] = ['"', '\'', '“', '”', '‘', '’', '«', '»', '*', '_'];
const STOPS: [char; 7] = ['.', ',', ';', ':', '!', '。', '，'];
/// A letter more or less makes another word of a shorter one, as in "not" and "note".
const SHORTEST_WITH_A_LETTER_MISSING: usize = 5;
/// As does a wrong letter, as in "fall" and "fail".
const SHORTEST_WITH_A_WRONG_LETTER: usize = 7;

#[derive(Default)]
struct Cache {
    still_said: Keyed<Digest, bool>,
}

impl View<'_> {
    /// Whether the thing still says what this revision of it said.
    pub(super) fn still_says(&self, history: &History, revision: &Record) -> bool {
        let shown = &*history.shown().record;
        let compare = || same_substance(revision, shown);
        revision == shown
            || self.cache::<Cache>().still_said.get_or_init(revision.digest(), compare)
    }
}

fn same_substance(one: &Record, other: &Record) -> bool {
    let substance = |record: &Record| {
        let mut fields = diff::fields(record);
        fields.retain(|field| !INCIDENTAL.contains(&field.key.as_str()));
        fields
    };
    let one = substance(one);
    let other = substance(other);
    one.len() == other.len()
        && one
            .iter()
            .zip(&other)
            .all(|(one, other)| one.key == other.key && same_words(&one.text, &other.text))
}

fn same_words(one: &str, other: &str) -> bool {
    let one = words(one);
    let other = words(other);
    one.len() == other.len()
        && one.iter().zip(&other).all(|(one, other)| one == other || is_misspelling(one, other))
}

/// Only a first capital is dropped, since `GBp` is not `GBP`.
fn words(text: &str) -> Vec<Vec<char>> {
    let letters = |word: &str| {
        let word = word.trim_start_matches(QUOTES);
        let word = word.trim_end_matches(|c: char| QUOTES.contains(&c) || STOPS.contains(&c));
        let mut letters = word.chars().map(|c| if c == '’' { '\'' } else { c });
        let first = letters.next()?;
        Some(first.to_lowercase().chain(letters).collect())
    };
    text.split_whitespace().filter_map(letters).collect()
}

/// One slip, and not at either end, where "million" and "eight" become "billion" and "eighty".
fn is_misspelling(one: &[char], other: &[char]) -> bool {
    let start = one.iter().zip(other).take_while(|(one, other)| one == other).count();
    if start == 0 || !one.iter().chain(other).all(|letter| letter.is_lowercase()) {
        return false;
    }
    let backwards = one[start..].iter().rev().zip(other[start..].iter().rev());
    let end = backwards.take_while(|(one, other)| one == other).count();
    let length = one.len().max(other.len());
    match (&one[start..one.len() - end], &other[start..other.len() - end]) {
        ([first, second], swapped @ [_, _]) => swapped == [*second, *first],
        ([_], []) | ([], [_]) => end > 0 && length >= SHORTEST_WITH_A_LETTER_MISSING,
        ([_], [_]) => end > 0 && length >= SHORTEST_WITH_A_WRONG_LETTER,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spacing_punctuation_and_a_slip_of_the_pen_change_nothing() {
        for (before, after) in [
            ("rates  fall", "Rates fall."),
            ("It's \"cheap\"", "It’s “cheap”"),
            ("Demnd is up", "Demand is up"),
            ("teh seperate orders", "the separate orders"),
        ] {
            assert!(same_words(before, after), "{after}");
        }
    }

    #[test]
    fn a_small_change_of_meaning_is_a_correction() {
        for (before, after) in [
            ("Up 5%", "Up 6%"),
            ("5%", "-5%"),
            ("1.5", "15"),
            (".5", "5"),
            ("a million", "a billion"),
            ("eight", "eighty"),
            ("It is now cheap", "It is not cheap"),
            ("likely", "unlikely"),
            ("It can", "It can't"),
            ("GOOG", "GOOGL"),
            ("GBp", "GBP"),
            ("需求强劲增长中了", "需求弱劲增长中了"),
        ] {
            assert!(!same_words(before, after), "{after}");
        }
    }
}
