//! A read that fails says nothing of the file, so its failure is never remembered.

use std::rc::Rc;

use super::machine::*;
use crate::{
    figure::{Caveat, Figure},
    keeping::*,
    *,
};

fn tab_with(file: &File) -> Tab {
    let tab = Tab::new(1, &Rc::default());
    run(write(&tab, |act| act.keep_original("a.csv", file))).unwrap();
    tab
}

#[test]
fn a_stored_file_is_read_once_the_store_works_again() {
    let file = File::new(*b"A,1,1");
    let tab = tab_with(&file);
    let read_it = || run(read(&tab, |view| view.file(file.digest())));
    tab.faults.reads_fail.set(true);
    assert_eq!(read_it(), Figure::missing(Caveat::FileUnreadable));
    assert_eq!(read_it(), Figure::missing(Caveat::FileUnreadable));
    tab.faults.reads_fail.set(false);
    assert_eq!(read_it(), Figure::Comparable(file.clone()));
}

#[test]
fn a_large_file_of_the_folder_is_taken_in_once_it_can_be_read() {
    let (laptop, folder) = (tab_with(&File::new(vec![b'x'; 300_000])), Files::default());
    folder
        .borrow_mut()
        .insert("backup.json".into(), laptop.export().unwrap().pieces.concat().into());
    let (phone, mut memory) = (Tab::new(1, &Rc::default()), Memory::default());
    let mut round = || run(sync(&phone, &Shared(&phone, &folder), &mut memory)).unwrap();
    phone.faults.reads_fail.set(true);
    assert_eq!(round().problems, ["backup.json: it is being downloaded"]);
    phone.faults.reads_fail.set(false);
    assert_eq!(round(), Synced { safe: 1, ..Synced::default() });
}
