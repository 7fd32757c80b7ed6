//! Text as it is compared in a search: without case, accents or typographic punctuation.

use unicode_normalization::char::decompose_canonical;

use crate::value::direction::is_direction_control;

/// Each run of white space becomes one space, so that a phrase is found across lines.
pub(crate) fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    text.chars().for_each(|c| push_folded(&mut folded, c));
    folded
}

pub(crate) fn push_folded(folded: &mut String, c: char) {
    if c.is_whitespace() {
        if !folded.ends_with(' ') {
            folded.push(' ');
        }
    } else if c.is_ascii() {
        folded.push(c.to_ascii_lowercase());
    } else {
        for lower in c.to_lowercase() {
            decompose_canonical(lower, |part| match plain_spelling(part) {
                Some(plain) => folded.push_str(plain),
                None => folded.push(part),
            });
        }
    }
}

/// What is typed for `c` on a keyboard that lacks it.
fn plain_spelling(c: char) -> Option<&'static str> {
    Some(match c {
        // Only these marks are accents. Those of Thai, Hindi or Japanese make another word.
        '\u{300}'..='\u{36f}' | '\u{ad}' => "",
        _ if is_direction_control(c) => "",
        '‘' | '’' | '‚' | 'ʼ' => "'",
        '“' | '”' | '„' | '«' | '»' => "\"",
        '‐'..='―' | '−' => "-",
        '…' => "...",
        'ø' => "o",
        'ł' => "l",
        'đ' => "d",
        'ı' => "i",
        'ς' => "σ",
        'ß' => "ss",
        'æ' => "ae",
        'œ' => "oe",
        'ﬁ' => "fi",
        'ﬂ' => "fl",
        _ => return None,
    })
}
