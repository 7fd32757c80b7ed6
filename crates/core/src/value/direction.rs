//! Invisible characters that set the direction of the text after them. One that is left open in a
//! name reverses whatever is printed next, so that 19% reads as %91.

pub fn is_direction_control(c: char) -> bool {
    matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{200e}' | '\u{200f}' | '\u{61c}')
}

/// Arabic and Hebrew still read from right to left: their letters carry their own direction.
pub fn without_direction_controls(text: &str) -> String {
    text.replace(is_direction_control, "")
}
