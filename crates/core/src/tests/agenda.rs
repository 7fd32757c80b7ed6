use super::desk::*;
use crate::{
    agenda::{Backup, Circumstances, Need},
    hypothesis::Side,
    watchlist::Exemption,
};

fn keys(me: &Desk, circumstances: &Circumstances) -> Vec<String> {
    let first_word = |need: &Need| match need {
        Need::NoThesis(watched) => watched.symbol.to_string(),
        _ => need.key().split(' ').next().unwrap().to_owned(),
    };
    me.view().agenda(circumstances).needs.items.iter().map(first_word).collect()
}

#[test]
fn a_first_import_asks_about_the_three_largest_and_a_later_one_about_purchases() {
    let mut me = Desk::new(1);
    let rows = [("A", 1, 50), ("B", 1, 40), ("C", 1, 30), ("D", 1, 20), ("E", 1, 1)];
    me.add(&snapshot("2026-03-01", &rows[..4]));
    assert_eq!(keys(&me, &Circumstances::default()), ["A", "B", "C"]);
    me.add(&Exemption { symbol: "A".parse().unwrap() });
    me.add(&snapshot("2026-03-02", &rows));
    assert_eq!(keys(&me, &Circumstances::default()), ["B", "C", "trades", "E"]);
}

#[test]
fn needs_are_ranked_by_the_money_at_stake_and_return_after_a_snooze() {
    let mut me = Desk::new(1);
    let thesis = me.believe("why");
    me.suppose(thesis, Side::Bull);
    me.suppose(thesis, Side::Bear);
    me.wait(91).add(&snapshot("2026-06-01", &[("A", 1, 50), ("ETN", 1, 40), ("C", 1, 10)]));
    let mut circumstances = Circumstances::default();
    assert_eq!(keys(&me, &circumstances), ["A", "due", "C"]);

    let needs = me.view().agenda(&circumstances).needs.items;
    circumstances.put_off =
        [(needs[0].key(), None), (needs[1].key(), Some(date("2026-06-08")))].into();
    assert_eq!(keys(me.wait(6), &circumstances), ["C"]);
    assert_eq!(keys(me.wait(1), &circumstances), ["due", "C"]);
}

#[test]
fn after_a_month_away_there_is_one_catch_up_of_at_most_five() {
    let mut me = Desk::new(1);
    for _ in 0..7 {
        me.believe("why");
    }
    let circumstances =
        Circumstances { backup: Backup::Behind(None, 1), ..Circumstances::default() };
    assert_eq!(me.wait(30).view().agenda(&circumstances).away_since, None);
    let agenda = me.wait(1).view().agenda(&circumstances);
    assert_eq!(
        (agenda.away_since, agenda.needs.items.len(), agenda.needs.total),
        (Some(date("2026-03-02")), 5, 8)
    );
    assert_eq!(agenda.needs.items[0], Need::Backup(None, 1));
}
