//! What is found does not depend on how it was typeset.

use rust_decimal::dec;

use super::desk::*;
use crate::{
    note::Note,
    search::Query,
    tripwire::{Measure, Operator, Tripwire},
};

fn with_note(text: &str) -> Desk {
    let mut desk = Desk::new(1);
    desk.add(&Note { text: text.into() });
    desk
}

fn marked(query: &str, text: &str) -> String {
    let parts = Query::new(query).mark(text).into_iter();
    parts.map(|part| if part.is_match { format!("[{}]", part.text) } else { part.text }).collect()
}

#[test]
fn accents_and_curly_quotes_are_ignored_on_both_sides() {
    let typeset = "Nestlé, L’Oréal, Ørsted and İş Bankası: 12–18 months";
    let plain = "nestle, l'oreal, orsted and is bankasi: 12-18 months";
    for (text, query) in [(typeset, plain), (plain, typeset), (typeset, "nestle\u{301}")] {
        assert_eq!(with_note(text).view().matches(query).len(), 1, "{query}");
    }
}

#[test]
fn a_mark_that_makes_another_word_is_not_an_accent() {
    assert_eq!(with_note("ガス").view().matches("カス").len(), 0);
}

#[test]
fn a_quoted_phrase_is_found_only_in_its_order() {
    let desk = with_note("Lead\ntimes are long");
    let found = |query| desk.view().matches(query).len();
    assert_eq!([found("\"lead times\""), found("long “LEAD  TIMES"), found("times lead")], [1; 3]);
    assert_eq!([found("\"times lead\""), found("\"\""), found("\" \"")], [0; 3]);
}

#[test]
fn a_tripwire_is_found_by_the_words_in_which_it_is_shown() {
    let mut desk = Desk::new(1);
    let thesis = desk.believe("Scarce");
    let tripwire = Tripwire {
        measure: Measure::Weight { symbol: symbol("PWR") },
        operator: Operator::Above,
        threshold: dec!(0.25),
        readings: 1,
        proposes: None,
    };
    let set = desk.write(|act| act.set_tripwire(thesis, &tripwire));
    let found = desk.view().matches("pwr \"above 25%\"");
    assert_eq!(found.iter().map(|entry| entry.digest()).collect::<Vec<_>>(), [set]);
}

#[test]
fn a_match_is_shown_as_it_was_written() {
    assert_eq!(marked("oreal strasse", "L’Oréal, Straße"), "L’[Oréal], [Straße]");
    assert_eq!(marked("cafe", "cafe\u{301}s"), "[cafe\u{301}]s");
    let mut desk = Desk::new(1);
    let narrative =
        format!("{}Copper is **très** scarce.{}", "So far. ".repeat(9), " More.".repeat(40));
    let thesis = desk.believe(&narrative);
    let record = desk.journal.get(thesis).unwrap();
    let excerpt = Query::new("grid tres").excerpt(record, "Grid").unwrap();
    assert!(
        excerpt.starts_with("…So far. Copper is **très** scarce.") && excerpt.ends_with('…'),
        "{excerpt}"
    );
    assert_eq!(Query::new("grid").excerpt(record, "Grid"), None);
}

#[test]
fn any_stretch_of_a_text_finds_it_and_marking_changes_no_character() {
    let alphabet: Vec<_> = "aZ é\u{301}İßæ’-–…\nガ😀\u{202e}".chars().collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let text: Vec<_> = (0..12).map(|_| *random.choice(&alphabet).unwrap()).collect();
        let start = random.usize(0..11);
        let stretch = String::from_iter(&text[start..random.usize(start + 1..=12)]);
        let text = String::from_iter(text);
        let parts = Query::new(&format!("\"{stretch}\"")).mark(&text);
        assert_eq!(parts.iter().map(|part| part.text.as_str()).collect::<String>(), text);
        let is_blank = stretch.chars().all(|c| " \n\u{301}\u{202e}".contains(c));
        assert_eq!(parts.iter().any(|part| part.is_match), !is_blank, "{stretch:?} in {text:?}");
    }
}
