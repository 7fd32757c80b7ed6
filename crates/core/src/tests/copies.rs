//! Small files of closes are stored beside their records too. A copy only ever saves a read.

use std::rc::Rc;

use super::{desk::*, machine::*};
use crate::{keeping::*, prices::Prices};

fn tab_with(prices: &[(&str, i64)]) -> Tab {
    let tab = Tab::new(1, &Rc::default());
    for (ticker, close) in prices {
        let closes = daily("2020-01-06", [*close]);
        run(write(&tab, |act| act.add_prices(&listing(ticker), &closes))).unwrap();
    }
    tab
}

fn close(tab: &Tab, ticker: &str) -> Option<i64> {
    run(read(tab, |view| {
        let closes = view.closes(view.series(&symbol(ticker)).first()?);
        (*closes.value()?.0.values().next()?).try_into().ok()
    }))
}

fn is_in_a_row(tab: &Tab, text: &str) -> bool {
    tab.disk.borrow().rows.values().any(|row| holds(row, text))
}

#[test]
fn closes_need_no_read_of_their_own_and_those_that_are_erased_leave_no_copy() {
    let tab = tab_with(&[("A", 71717), ("B", 82828)]);
    assert!(is_in_a_row(&tab, "\"71717\""));
    let first = run(read(&tab, |view| view.all::<Prices>().held[0].digest()));
    run(write(&tab, |act| act.erase(&[first], &[], "Wrong"))).unwrap();
    run(tidy(&tab)).unwrap();
    assert!(!is_in_a_row(&tab, "\"71717\""));

    let tab = tab.reopened();
    tab.disk.borrow_mut().files.clear();
    assert_eq!((close(&tab, "A"), close(&tab, "B")), (None, Some(82828)));
}

#[test]
fn a_damaged_copy_is_passed_over() {
    let tab = tab_with(&[("A", 71717)]);
    for row in tab.disk.borrow_mut().rows.values_mut() {
        let at = row.windows(5).rposition(|bytes| bytes == b"71717").unwrap();
        row[at] = b'9';
    }
    assert_eq!(close(&tab.reopened(), "A"), Some(71717));
}

#[test]
fn a_check_puts_back_a_file_from_its_copy() {
    let tab = tab_with(&[("A", 71717)]);
    tab.disk.borrow_mut().files.clear();
    let checked = run(check(&tab)).unwrap();
    assert_eq!((checked.files, checked.damage.len(), tab.disk.borrow().files.len()), (1, 0, 1));
    assert_eq!(close(&tab.reopened(), "A"), Some(71717));
}
