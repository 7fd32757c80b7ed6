//! Answers that are carried over a change are those that a fresh view gives.

use chrono::NaiveDate;

use super::desk::*;
use crate::{
    decision::Rating,
    hypothesis::Side,
    note::Note,
    transaction::{Security, Transaction, TransactionKind},
    *,
};

const ALWAYS: (NaiveDate, NaiveDate) = (NaiveDate::MIN, NaiveDate::MAX);

fn purchase(me: &Desk, ticker: &str, shares: i64) -> Transaction {
    Transaction {
        security: Some(Security::new(symbol(ticker))),
        quantity: Some(shares.into()),
        amount: Some((-100 * shares).into()),
        ..Transaction::new("Main".into(), me.today(), TransactionKind::Purchase, Currency::USD)
    }
}

/// Everything that is kept in a lasting cache, directly or through what uses it.
fn lasting(view: &View) -> String {
    let names = ["A", "B"].map(|it| view.names().of(&symbol(it)));
    format!(
        "{:?} {:?} {names:?} {:?}",
        view.books(),
        view.registers(),
        view.currency_of_first_book()
    )
}

#[test]
fn whatever_is_written_loaded_undone_or_erased_no_answer_is_outdated() {
    for seed in 0..10 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut me = Desk::new(1);
        let thesis = me.believe("Why");
        let mut recall = Recall::default();
        let mut written = Vec::new();
        for step in 1..25 {
            let ticker = *random.choice(&["A", "B"]).unwrap();
            let day = me.wait(1).today().to_string();
            match (random.u8(..9), random.choice(written.clone())) {
                (0, Some(record)) => drop(me.attempt(|act| act.undo(&[record]))),
                (1, Some(record)) => drop(me.attempt(|act| act.erase(&[record], &[], "Private"))),
                (2, _) => me.quote(ticker, &[(&day, "101")]),
                (3, _) => written.push(me.add(&snapshot(&day, &[(ticker, step, 100)]))),
                (4, _) => written.push(me.add(&Note { text: ticker.into() })),
                (5, _) => {
                    written.extend([me.decide(ticker, Rating::Buy), me.suppose(thesis, Side::Bull)])
                }
                (6, _) => {
                    for file in me.files.clone() {
                        match random.u8(..3) {
                            0 => me.journal.load(file.digest(), None),
                            _ => me.journal.load(file.digest(), Some(file)),
                        }
                    }
                }
                _ => written.push(me.add(&purchase(&me, ticker, step))),
            }
            recall = recall.carried_over_to(&me.journal);
            let (kept, fresh) = (me.view().recalling(&recall), me.view());
            assert_eq!(lasting(&kept), lasting(&fresh), "seed {seed}");
            assert_eq!(fresh.wanted(), [], "seed {seed}");
            assert_eq!(kept.series(&symbol(ticker)), fresh.series(&symbol(ticker)), "seed {seed}");
            assert_eq!(kept.orders(), fresh.orders(), "seed {seed}");
            assert_eq!(kept.returns(None, ALWAYS), fresh.returns(None, ALWAYS), "seed {seed}");
            assert_eq!(kept.about_you(ALWAYS), fresh.about_you(ALWAYS), "seed {seed}");
            assert_eq!(kept.owned(None, me.today()), fresh.owned(None, me.today()), "seed {seed}");
        }
    }
}

#[test]
fn a_note_does_not_have_the_books_replayed_and_a_trade_does() {
    let mut me = Desk::new(1);
    me.add(&purchase(&me, "A", 1));
    let first = Recall::default();
    let books = |me: &Desk, recall: &Recall| me.view().recalling(recall).books().as_ptr();
    let before = books(&me, &first);
    me.add(&Note { text: "A thought".into() });
    assert_eq!(books(&me, &first.carried_over_to(&me.journal)), before);
    me.add(&purchase(&me, "A", 2));
    assert_ne!(books(&me, &first.carried_over_to(&me.journal)), before);
}

#[test]
fn an_answer_that_waited_for_a_file_or_failed_to_read_it_is_not_kept() {
    let mut me = Desk::new(1);
    me.add(&purchase(&me, "A", 1));
    let listing = prices::Listing { adjustment: prices::Adjustment::Splits, ..listing("A") };
    me.write(|act| act.add_prices(&listing, &daily("2026-03-02", [110])));
    let file = me.files[0].clone();
    me.journal.loaded.clear();
    let mut recall = Recall::default();
    let mut value = |me: &Desk| {
        recall = recall.carried_over_to(&me.journal);
        let owned = me.view().recalling(&recall).owned(None, me.today()).unwrap();
        owned.held[0].value.value().map(|money| money.amount)
    };
    assert_eq!(value(&me), None);
    me.journal.load_failed(file.digest());
    assert_ne!(value(&me), Some(110.into()));
    me.journal.forget_failed_loads();
    me.journal.load(file.digest(), Some(file));
    assert_eq!(value(&me), Some(110.into()));
}
