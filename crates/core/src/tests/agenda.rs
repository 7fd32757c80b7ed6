use super::desk::*;
use crate::{
    agenda::{Backup, Circumstances, Need},
    hypothesis::Side,
    thesis::Thesis,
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

#[test]
fn a_need_has_a_chosen_key_and_stays_put_off_under_that_of_the_first_release() {
    let mut me = Desk::new(1);
    let horizon = Some("6 weeks, \"Q1's end\"".into());
    let id = me.write(|act| act.write_thesis(&Thesis { horizon, ..thesis("Grid", "why") }, None));
    me.add(&snapshot("2026-03-01", &[("A", 1, 50)]));
    me.add(&snapshot("2026-03-02", &[("A", 2, 50)]));
    let view = me.view();
    let thesis = view.thing::<Thesis>(id).unwrap();
    let cases = [
        (
            Need::Overdue(thesis.clone()),
            format!(r#"overdue {id} 6 weeks, "Q1's end""#),
            format!(r#"overdue {id} Some("6 weeks, \"Q1's end\"")"#),
        ),
        (
            Need::OneSided(thesis, vec![Side::Bull, Side::Bear]),
            format!("one-sided {id} bull bear"),
            format!("one-sided {id} [Bull, Bear]"),
        ),
        (
            Need::Trades(view.unexplained_trades()),
            "trades 2026-03-02".into(),
            "trades Some(2026-03-02)".into(),
        ),
        (Need::Backup(None, 1), "backup none 0".into(), "backup None 0".into()),
        (
            Need::Backup(Some(date("2026-01-05")), 150),
            "backup 2026-01-05 2".into(),
            "backup Some(2026-01-05) 2".into(),
        ),
    ];
    for (need, key, first_release_key) in cases {
        assert_eq!(need.key(), key);
        let is_put_off = |stored: &[(&String, Option<&str>)]| {
            let put_off =
                stored.iter().map(|(key, until)| ((*key).clone(), until.map(date))).collect();
            Circumstances { put_off, ..Circumstances::default() }.has_put_off(&need, view.today())
        };
        assert!(
            is_put_off(&[(&key, None)])
                && is_put_off(&[(&first_release_key, None)])
                && !is_put_off(&[]),
            "{key}"
        );
        // Snoozed again after the earlier snooze ran out.
        assert!(!is_put_off(&[(&first_release_key, Some("2026-03-01"))]));
        assert!(is_put_off(&[
            (&first_release_key, Some("2026-03-01")),
            (&key, Some("2026-03-09"))
        ]));
    }
}
