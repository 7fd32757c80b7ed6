//! Notes on their own dates, typed or from files.

use std::collections::BTreeSet;

use super::desk::*;
use crate::{
    note::{Effect, Imported, Note, Origin},
    trust::Role,
    *,
};

fn file(path: &str, day: &str, text: &str) -> Imported {
    Imported::new(Origin::File(path.into()), day.parse().ok(), text)
}

fn row(day: &str, text: &str) -> Imported {
    Imported::new(Origin::Row("notes.csv".into()), day.parse().ok(), text)
}

/// Gives the receipt. A note with no date is given 1 January 2020.
fn import(me: &mut Desk, name: &str, notes: &[Imported]) -> Option<Digest> {
    me.write(|act| {
        act.import_notes(notes, |_| Ok(date("2020-01-01")))?;
        act.came_from_unkept(name)
    })
}

fn held(me: &Desk) -> Vec<Thing<Note>> {
    let found = me.view().all::<Note>();
    assert_eq!(found.left_out(), 0);
    found.held
}

fn reading(me: &Desk) -> Vec<String> {
    let mut lines: Vec<_> =
        held(me).iter().map(|it| format!("{} {}", it.date(), it.text)).collect();
    lines.sort();
    lines
}

fn note(text: &str) -> Note {
    Note { text: text.into() }
}

#[test]
fn an_imported_note_is_the_users_on_its_own_date_and_was_not_known_then() {
    let mut me = Desk::new(1);
    me.add(&note("Typed today"));
    import(&mut me, "a.md", &[file("a.md", "2021-03-14", "# Costco\n\nMembers renew.")]);
    let view = me.view();
    let [typed, old] = &view.loose_notes(5).items[..] else { panic!("two notes") };
    assert_eq!((typed.date(), old.date()), (me.today(), date("2021-03-14")));
    assert_eq!((old.title(), old.body()), (Some("Costco"), "Members renew."));
    assert_eq!(old.entry().voice, Voice::User);
    assert_eq!(view.back_dated(&old.history).unwrap().first_seen, me.today());
    let last = view.timeline(&timeline::Filter::default(), 9).items.pop().unwrap();
    assert_eq!((last.entry.digest(), last.own_date()), (old.digest(), Some(old.date())));
    assert!(me.days_ago(1).all::<Note>().held.is_empty());
}

#[test]
fn an_old_note_is_no_news_at_the_next_review() {
    let mut me = Desk::new(1);
    let review = me.review();
    import(me.wait(7), "a.md", &[file("a.md", "2021-03-14", "Members renew.")]);
    let jot = me.add(&note("Typed today"));
    let news = me.view().briefing(Some(review)).news;
    assert_eq!(news.iter().map(Entry::digest).collect::<Vec<_>>(), [jot]);
}

#[test]
fn a_jot_has_a_date_of_its_own_only_if_it_is_given_an_earlier_one() {
    let mut me = Desk::new(1);
    let today = me.today();
    for day in [None, Some(today)] {
        let jot = me.write(|act| act.write_note(&note("Now"), day));
        assert_eq!(me.journal.get(jot).unwrap().observed_at(), None);
    }
    assert!(me.attempt(|act| act.write_note(&note("Soon"), today.succ_opt())).is_err());

    let jot = me.write(|act| act.write_note(&note("Then"), Some(date("2024-05-01"))));
    let moved = me.write(|act| act.correct_note(jot, &note("Then"), date("2024-06-01"), None));
    assert_eq!(reading(&me)[0], "2024-06-01 Then");
    me.write(|act| act.undo(&[moved]));
    assert_eq!(reading(&me)[0], "2024-05-01 Then");
}

#[test]
fn a_thesis_made_from_a_note_starts_on_its_date_and_is_traced_as_its_copy() {
    let mut me = Desk::new(1);
    import(&mut me, "a.md", &[file("a.md", "2021-03-14", "# Costco\n\nRenewals.")]);
    let note = held(&me).remove(0);
    let made = me.write(|act| act.write_thesis(&thesis("Costco", note.body()), Some(&note)));
    assert_eq!(me.thesis(made).start(), date("2021-03-14"));
    assert_eq!(me.view().traces(&[note.id()]).parts[0].digest(), made);
}

#[test]
fn code_holds_no_tickers_and_a_word_is_one_only_if_it_is_known() {
    let note = note("$NOVO-B.CO, [[ETN]] and [[MOAT]], not `$PATH`\n\n```\n$HOME\n```\n$KO-like");
    let found = note.tickers(&BTreeSet::from([symbol("ETN")]));
    assert_eq!(found, ["NOVO-B.CO", "ETN", "KO"].map(symbol));
}

#[test]
fn a_date_is_asked_for_only_once_and_never_lies_ahead() {
    let mut me = Desk::new(1);
    let notes = [file("a.md", "", "One"), file("2031-01-01.md", "2031-01-01", "Targets")];
    assert_eq!(me.view().effects_of_notes(&notes), [Effect::NeedsDate, Effect::NeedsDate]);
    import(&mut me, "both", &notes);
    me.write(|act| act.import_notes(&[file("a.md", "", "One more")], |_| Err(Refusal::Unchanged)));
    assert_eq!(reading(&me), ["2020-01-01 One more", "2020-01-01 Targets"]);
}

#[test]
fn a_namesake_is_not_written_over() {
    let mut me = Desk::new(1);
    import(&mut me, "KO", &[file("KO/notes.md", "2021-01-04", "Sugar")]);
    import(&mut me, "PEP", &[file("PEP/notes.md", "2021-01-04", "Crisps")]);
    import(&mut me, "loose", &[file("notes.md", "2022-02-02", "Rates")]);
    import(&mut me, "vault", &[file("vault/PEP/notes.md", "2021-01-04", "Crisps and cola")]);
    assert_eq!(
        reading(&me),
        ["2021-01-04 Crisps and cola", "2021-01-04 Sugar", "2022-02-02 Rates"]
    );
}

#[test]
fn a_file_that_is_chosen_alone_revises_only_the_namesake_whose_words_it_keeps() {
    let mut me = Desk::new(1);
    let day = "2022-05-01";
    let vault =
        [file("ETN/notes.md", day, "Hold it, dull"), file("KO/notes.md", day, "Sell it, dull")];
    import(&mut me, "vault", &vault);
    import(&mut me, "another", &[file("notes.md", day, "Crisps")]);
    import(&mut me, "changed", &[file("notes.md", day, "Sell it, dull and dear")]);
    let expected = ["Crisps", "Hold it, dull", "Sell it, dull and dear"];
    assert_eq!(reading(&me), expected.map(|it| format!("{day} {it}")));
}

#[test]
fn an_unrelated_note_takes_the_place_of_no_other() {
    let day = "2022-03-14";
    let alone = |text| file("2022-03-14.md", day, text);
    let cases = [
        (alone("Met the company"), alone("Decided at home")),
        (row(day, "Bought for the dividend\n\n$KO"), row("", "Sugar taxes worry me\n\n$KO")),
    ];
    for (first, second) in cases {
        let mut me = Desk::new(1);
        import(&mut me, "one", &[first]);
        import(&mut me, "two", &[second]);
        assert_eq!(held(&me).len(), 2, "{:?}", reading(&me));
    }
}

#[test]
fn an_edited_row_keeps_its_history_when_a_new_one_comes_above_it() {
    let mut me = Desk::new(1);
    let day = "2022-03-14";
    import(&mut me, "one", &[row(day, "Crews are scarce, so 300\n\n$PWR")]);
    let later = [row(day, "Managers sold\n\n$PWR"), row(day, "Crews are scarce, so 320\n\n$PWR")];
    assert!(matches!(me.view().effects_of_notes(&later)[..], [Effect::New, Effect::Revises(_)]));
}

#[test]
fn a_row_is_revised_by_one_of_its_day_and_ticker() {
    let mut me = Desk::new(1);
    let day = "2022-03-14";
    import(&mut me, "one", &[row(day, "Dull\n\n$KO"), row(day, "Dear\n\n$PEP")]);
    let later = [row(day, "Also\n\n$KO"), row(day, "Dull\n\n$KO"), row(day, "Cheap\n\n$PEP")];
    import(&mut me, "two", &later);
    assert_eq!(
        reading(&me),
        ["Also\n\n$KO", "Cheap\n\n$PEP", "Dull\n\n$KO"].map(|it| format!("{day} {it}"))
    );
}

#[test]
fn the_same_file_again_leaves_what_the_user_did_to_its_note() {
    let mut me = Desk::new(1);
    let notes = ["a", "b", "c"].map(|name| file(name, "2021-01-04", name));
    import(&mut me, "vault", &notes);
    let stored = held(&me);
    let record = |text: &str| stored.iter().find(|it| it.text == text).unwrap().digest();
    me.write(|act| act.correct(record("a"), &note("edited"), None));
    me.write(|act| act.withdraw(record("b"), None));
    me.write(|act| act.erase(&[record("c")], &[], "private"));
    assert_eq!(import(&mut me, "vault", &notes), None);
    assert_eq!(reading(&me), ["2021-01-04 edited"]);
}

#[test]
fn a_file_that_two_devices_import_counts_once() {
    let mut laptop = Desk::new(1);
    let mut phone = laptop.other_device(2);
    let notes = [file("a.md", "2021-01-04", "Sugar")];
    import(&mut laptop, "a.md", &notes);
    import(&mut phone, "a.md", &notes);
    laptop.meet(&phone, Role::Me);
    assert_eq!(reading(&laptop), ["2021-01-04 Sugar"]);
    import(&mut laptop, "a.md", &[file("a.md", "2021-01-04", "Sugar water")]);
    assert_eq!(reading(&laptop), ["2021-01-04 Sugar water"]);
}

fn vault(random: &mut fastrand::Rng, versions: u8) -> Vec<Imported> {
    let numbers: BTreeSet<_> = (0..3).map(|_| random.u8(1..=5)).collect();
    let note = |n: u8| {
        let day = if n == 5 { String::new() } else { format!("2021-01-0{n}") };
        file(&format!("{n}.md"), &day, &format!("Note {n}, version {}", random.u8(..versions)))
    };
    numbers.into_iter().map(note).collect()
}

#[test]
fn the_notes_are_the_union_of_the_imports_that_stand() {
    for seed in 0..24 {
        let mut random = fastrand::Rng::with_seed(seed);
        let vaults: Vec<_> = (0..4).map(|_| vault(&mut random, 1)).collect();
        let mut me = Desk::new(1);
        let mut receipts = [None; 4];
        for _ in 0..12 {
            let at = random.usize(..vaults.len());
            match receipts[at] {
                Some(receipt) if random.bool() => {
                    me.write(|act| act.undo(&[receipt]));
                    receipts[at] = None;
                }
                Some(_) => assert_eq!(import(&mut me, &at.to_string(), &vaults[at]), None),
                None => receipts[at] = import(&mut me, &at.to_string(), &vaults[at]),
            }
            let standing = vaults.iter().zip(receipts).filter(|(_, receipt)| receipt.is_some());
            let stated: BTreeSet<_> =
                standing.flat_map(|(vault, _)| vault).map(|it| it.note.text.clone()).collect();
            let mut texts: Vec<_> = held(&me).iter().map(|it| it.text.clone()).collect();
            texts.sort();
            assert_eq!(texts, Vec::from_iter(stated), "seed {seed}");
        }
    }
}

#[test]
fn a_changed_file_is_a_revision_and_each_undo_reads_as_before() {
    for seed in 0..24 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut me = Desk::new(1);
        let mut done = Vec::new();
        let mut paths = BTreeSet::new();
        for step in 0..8 {
            let vault = vault(&mut random, 3);
            let before = reading(&me);
            let effects = me.view().effects_of_notes(&vault);
            done.push((import(&mut me, &step.to_string(), &vault).unwrap(), before));
            for (imported, _) in vault.iter().zip(effects).filter(|(_, effect)| effect.writes()) {
                assert!(held(&me).iter().any(|it| *it.body == imported.note), "seed {seed}");
            }
            paths.extend(vault.iter().filter_map(|it| it.origin.path().map(String::from)));
            assert_eq!(held(&me).len(), paths.len(), "seed {seed}");
            assert!(!me.view().effects_of_notes(&vault).iter().any(Effect::writes), "seed {seed}");
        }
        for (receipt, before) in done.into_iter().rev() {
            me.write(|act| act.undo(&[receipt]));
            assert_eq!(reading(&me), before, "seed {seed}");
        }
    }
}

#[test]
fn another_note_under_the_same_name_and_heading_is_kept_beside_the_first() {
    for [one, other] in [["2021-03-14", "2024-06-01"], ["", ""]] {
        let mut me = Desk::new(1);
        import(&mut me, "a", &[file("NVDA.md", one, "# NVDA\n\nBought for gaming chips.")]);
        import(&mut me, "b", &[file("NVDA.md", other, "# NVDA\n\nSold half for the tax.")]);
        assert_eq!(held(&me).len(), 2);
    }
    let mut me = Desk::new(1);
    let entry = |said| format!("Still holding {said}, the price is fair and there is no change");
    import(&mut me, "a", &[file("Log.md", "2026-01-10", &entry("KO at 60"))]);
    import(&mut me, "b", &[file("Log.md", "2026-02-10", &entry("PEP at 150"))]);
    assert_eq!(held(&me).len(), 2);
    let long =
        "Sold it today, since more of the orders that I hoped to buy into have gone away again.";
    for short in ["# Sell KO above 70", "Buy more of it"] {
        let mut me = Desk::new(1);
        import(&mut me, "a", &[file("Untitled.md", "", short)]);
        import(&mut me, "b", &[file("Untitled.md", "", long)]);
        assert_eq!(held(&me).len(), 2, "{short}");
    }
}

#[test]
fn a_note_knows_whether_a_changed_file_would_replace_an_edit() {
    let mut me = Desk::new(1);
    import(&mut me, "a.md", &[file("a.md", "2021-03-14", "Members renew.")]);
    let imported = held(&me).remove(0);
    assert!(!imported.is_edited_since_import());
    me.write(|act| act.correct(imported.digest(), &note("Members renew. Met the CFO."), None));
    assert!(held(&me)[0].is_edited_since_import());
}
