//! What is searched for, and where it stands in a text.

use std::ops::Range;

use crate::{
    format::{Record, summary},
    value::{
        folding::{fold, push_folded},
        markup::without_direction_controls,
    },
};

/// How many characters an excerpt has before its first match, and in all.
const LEAD: usize = 24;
const LENGTH: usize = 110;

/// Words and "quoted phrases", all of which must appear.
pub struct Query {
    terms: Vec<String>,
}

/// A stretch of text, which either is a match or lies between matches.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Part {
    pub text: String,
    pub is_match: bool,
}

impl Query {
    /// A quotation that is not closed runs to the end, as it does while it is being typed.
    pub fn new(typed: &str) -> Self {
        let mut terms = Vec::new();
        for (position, stretch) in fold(typed).split('"').enumerate() {
            let is_quoted = position % 2 == 1;
            if is_quoted {
                terms.push(stretch.trim().to_owned());
            } else {
                terms.extend(stretch.split(' ').map(str::to_owned));
            }
        }
        terms.retain(|term| !term.is_empty());
        Self { terms }
    }

    pub(super) fn finds(&self, record: &Record) -> bool {
        let words = &record.summary().words;
        !self.terms.is_empty() && self.terms.iter().all(|term| words.contains(term))
    }

    /// The whole of `text`, with its matches marked.
    pub fn mark(&self, text: &str) -> Vec<Part> {
        let part = |range: Range<usize>, is_match| Part { text: text[range].into(), is_match };
        let mut parts = Vec::new();
        let mut done = 0;
        for place in self.places(text) {
            if place.end > done {
                let start = place.start.max(done);
                parts.extend([part(done..start, false), part(start..place.end, true)]);
                done = place.end;
            }
        }
        parts.push(part(done..text.len(), false));
        parts.retain(|part| !part.text.is_empty());
        parts
    }

    /// The words around a match that `shown` does not already hold, if there is one.
    pub fn excerpt(&self, record: &Record, shown: &str) -> Option<String> {
        let shown = fold(shown);
        let unseen = self.terms.iter().find(|term| !shown.contains(*term))?;
        let unseen = Self { terms: vec![unseen.clone()] };
        summary::searched_texts(record, &record.value()).iter().find_map(|text| {
            let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
            let text = without_direction_controls(&text);
            Some(around(&text, unseen.places(&text).first()?.start))
        })
    }

    /// Where the terms are in `text`, in order of their starts.
    fn places(&self, text: &str) -> Vec<Range<usize>> {
        let mut folded = String::new();
        // For each byte of `folded`, where the character that it came from starts.
        let mut origins = Vec::new();
        for (start, c) in text.char_indices() {
            push_folded(&mut folded, c);
            origins.resize(folded.len(), start);
        }
        let in_text = |(start, term): (usize, &str)| {
            let last = origins[start + term.len() - 1];
            let next = origins[start + term.len()..].iter().find(|origin| **origin != last);
            origins[start]..next.copied().unwrap_or(text.len())
        };
        let mut places: Vec<_> =
            self.terms.iter().flat_map(|term| folded.match_indices(term)).map(in_text).collect();
        places.sort_by_key(|place| place.start);
        places
    }
}

fn around(text: &str, place: usize) -> String {
    let start = match text[..place].char_indices().nth_back(LEAD) {
        Some((earliest, _)) => {
            text[earliest..place].find(' ').map_or(earliest, |at| earliest + at + 1)
        }
        None => 0,
    };
    let end = text[start..].char_indices().nth(LENGTH).map_or(text.len(), |(at, _)| start + at);
    let ellipsis = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{}{}", ellipsis(start > 0), &text[start..end], ellipsis(end < text.len()))
}
