//! What the home page says.

mod headline;
mod tasks;

use rust_decimal::{Decimal, dec};

use super::desk::*;
use crate::{
    decision::Rating,
    hypothesis::{Outcome, Side},
    note::Note,
    prices::{Adjustment, Listing},
    split::Split,
    standing::Rank,
    thesis::{Member, Thesis},
    timeline::Filter,
    trust::Role,
    watchlist::Exemption,
    *,
};

fn believe_in(me: &mut Desk, title: &str, symbols: &str) -> Digest {
    let thesis = Thesis { symbols: Member::parse_list(symbols).unwrap(), ..thesis(title, "why") };
    me.write(|act| act.write_thesis(&thesis, None))
}

fn fail(me: &mut Desk, thesis: Digest) {
    for _ in 0..3 {
        let case = me.suppose(thesis, Side::Bull);
        me.resolve(case, Outcome::Invalidated);
    }
}

fn jot(me: &mut Desk, text: &str) -> Digest {
    me.add(&Note { text: text.into() })
}

fn quoted(me: &Desk) -> Option<String> {
    me.view().recollection().map(|recalled| recalled.words)
}

#[test]
fn theses_come_worst_first_and_then_largest_and_the_rest_has_no_reason() {
    let mut me = Desk::new(1);
    let rows = [("A", 1, 10), ("B", 1, 30), ("C", 1, 5), ("D", 1, 20), ("E", 1, 25), ("F", 1, 10)];
    me.add(&snapshot("2026-03-01", &rows));
    me.add(&Exemption { symbol: symbol("F") });
    believe_in(&mut me, "Not held", "Z");
    believe_in(&mut me, "Small", "A");
    believe_in(&mut me, "Large", "A, B");
    let failing = believe_in(&mut me, "Failing", "C");
    fail(&mut me, failing);

    let reasons = me.view().reasons();
    let rows: Vec<_> =
        reasons.theses.iter().map(|it| (it.thesis.title.as_str(), it.weight)).collect();
    let weights = [Some(dec!(0.05)), Some(dec!(0.4)), Some(dec!(0.1)), None];
    assert_eq!(
        rows,
        ["Failing", "Large", "Small", "Not held"].into_iter().zip(weights).collect::<Vec<_>>()
    );
    assert_eq!(reasons.theses[0].standing.rank, Rank::Failing);
    let rest = reasons.unexplained.unwrap();
    assert_eq!((rest.symbols, rest.weight), (vec![symbol("E"), symbol("D")], Some(dec!(0.45))));
}

#[test]
fn a_thesis_is_measured_as_equal_amounts_of_the_symbols_that_have_prices() {
    let mut me = Desk::new(1);
    let id = believe_in(&mut me, "Grid", "A, B, C");
    me.wait(2);
    assert_eq!(me.view().reasons().theses[0].against_index.value(), None);

    me.market("A", [1, 100, 110, 130]);
    me.market("B", [1, 50, 50, 45]);
    me.market("SPY", [1, 200, 200, 208]);
    let view = me.view();
    let reason = view.reasons().theses.remove(0);
    assert_eq!(reason.against_index.value(), Some(&dec!(0.06)));
    assert!(reason.against_index.reasons()[0].contains("prices of C"));
    assert_eq!((reason.course[0], reason.course[15]), (Decimal::ZERO, dec!(0.05)));
    let races = view.races(&me.thesis(id));
    let on_its_page: Decimal = races.iter().filter_map(|race| race.alpha.value()).sum();
    assert_eq!(on_its_page / dec!(2), dec!(0.06));
}

#[test]
fn what_is_recalled_was_written_nearest_to_a_round_time_ago() {
    let mut me = Desk::new(1);
    jot(&mut me, "First");
    jot(me.wait(100), "Second");
    assert_eq!(quoted(&me).unwrap(), "First");
    assert_eq!(quoted(me.wait(30)).unwrap(), "Second");
    let recalled = me.wait(237).view().recollection().unwrap();
    assert_eq!((recalled.words.as_str(), recalled.years_ago), ("First", Some(1)));
    assert_eq!(me.days_ago(350).recollection(), None);
}

#[test]
fn what_is_recalled_is_the_users_own_first_wording_and_never_what_they_withdrew() {
    let mut me = Desk::new(1);
    let mut agent = Desk::new(2);
    jot(&mut agent, "The agent's");
    me.meet(&agent, Role::Agent);
    let regretted = jot(&mut me, "Regretted");
    me.write(|act| act.withdraw(regretted, None));
    assert_eq!(quoted(me.wait(30)), None);

    let thesis = me.believe(&format!("Lead times **stay** long. {}", "And more ".repeat(30)));
    me.wait(30).rewrite(thesis, "With hindsight");
    assert_eq!(quoted(&me).unwrap(), "Lead times stay long.");
}

#[test]
fn a_recalled_decision_says_how_its_symbol_has_done_since() {
    let mut me = Desk::new(1);
    me.decide("ETN", Rating::Buy);
    me.wait(30).market("ETN", (0..32).map(|day| if day < 5 { 100 } else { 90 }));
    me.market("SPY", (0..32).map(|day| if day < 5 { 100 } else { 104 }));
    let (about, lead) = me.view().recollection().unwrap().since.unwrap();
    assert_eq!((about, lead.value()), (symbol("ETN"), Some(&dec!(-0.14))));
}

#[test]
fn the_timeline_folds_prices_and_outcomes_away_until_they_are_asked_for() {
    let mut me = Desk::new(1);
    me.decide("ETN", Rating::Buy);
    me.wait(10).market("ETN", 100..111);
    me.market("SPY", 100..111);
    let view = me.view();
    let has = |page: Page<timeline::Event>| {
        ["decision", "prices", "outcome"]
            .map(|kind| page.items.iter().any(|event| event.entry.record.kind() == kind))
    };
    let outcomes = Filter { kind: Some("outcome".into()), ..Filter::default() };
    assert_eq!(has(view.timeline(&Filter::default(), 50)), [true, true, true]);
    assert_eq!(has(view.folded_timeline(&Filter::default(), 50)), [true, false, false]);
    assert_eq!(has(view.folded_timeline(&outcomes, 50)), [false, false, true]);
}

#[test]
fn a_thesis_in_conflict_is_still_the_reason_for_its_holding() {
    let mut me = Desk::new(1);
    me.add(&snapshot("2026-03-01", &[("KO", 1, 60)]));
    let thesis = believe_in(&mut me, "Cola", "KO");
    let mut phone = me.other_device(2);
    me.rewrite(thesis, "at home");
    phone.rewrite(thesis, "away");
    me.meet(&phone, trust::Role::Me);
    let reasons = me.view().reasons();
    assert_eq!(reasons.unexplained, None);
    assert!(reasons.theses[0].thesis.history.is_disputed());
}

#[test]
fn closes_that_stop_short_are_asked_for_from_where_they_stop() {
    let mut me = Desk::new(1);
    me.quote("SPY", &[("2026-01-02", "500"), ("2026-02-06", "510")]);
    let closes = me.view().closes_between(&symbol("SPY"), date("2026-01-05"), me.today());
    let lacking = figure::Caveat::NoPrices(symbol("SPY"), date("2026-02-07"), me.today());
    assert_eq!(closes.caveats(), [lacking]);
}

#[test]
fn a_thesis_has_no_return_until_there_is_a_close_since_its_start() {
    let mut me = Desk::new(1);
    let thesis = believe_in(&mut me, "Cola", "KO");
    me.quote("KO", &[("2026-02-26", "60"), ("2026-02-27", "61")]);
    me.wait(1);
    let races = me.view().races(&me.thesis(thesis));
    assert_eq!(races[0].raw.value(), None);
}

#[test]
fn a_split_is_no_loss_to_a_thesis_whether_or_not_its_closes_are_adjusted() {
    for (own, index) in [([100, 104, 55], [200, 51, 52]), ([50, 52, 55], [50, 51, 52])] {
        let mut me = Desk::new(1);
        let id = believe_in(&mut me, "Grid", "A");
        me.wait(2);
        for (ticker, closes, day, new) in [("A", own, "04", 2), ("SPY", index, "03", 4)] {
            let listing = Listing { adjustment: Adjustment::Unknown, ..listing(ticker) };
            me.write(|act| act.add_prices(&listing, &daily("2026-03-02", closes)));
            let date = date(&format!("2026-03-{day}"));
            me.add(&Split { symbol: symbol(ticker), date, new: new.into(), old: dec!(1) });
        }
        let view = me.view();
        let reason = view.reasons().theses.remove(0);
        assert_eq!(reason.against_index.value(), Some(&dec!(0.06)));
        assert_eq!(reason.course.last(), Some(&dec!(0.06)));
        let last = view.basket(&me.thesis(id)).unwrap().days.pop().unwrap();
        assert_eq!((last.own, last.index), (dec!(0.1), dec!(0.04)));
    }
}

#[test]
fn a_thesis_made_from_an_assistants_note_is_not_quoted_as_the_users() {
    let mut me = Desk::new(1);
    me.write(|act| {
        act.quoting(Some("Chat"));
        act.write_note(&note::Note { text: "Its words".into() }, None)
    });
    let note = me.view().loose_notes(1).items.remove(0);
    me.write(|act| act.write_thesis(&thesis("Grid", &note.text), Some(&note)));
    assert_eq!(quoted(me.wait(30)), None);
}
