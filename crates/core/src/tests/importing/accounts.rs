//! A file belongs to one account, and two accounts can be made one.

use super::*;
use crate::portfolio::FileAccount;

const HELD: [(&str, i64, i64); 2] = [("KO", 10, 60), ("VTI", 5, 300)];

fn of(account: &str, snapshot: Snapshot) -> Snapshot {
    Snapshot { account: account.into(), ..snapshot }
}

fn in_file(layout: &str, name: Option<&str>, held: &Snapshot) -> FileAccount {
    let file = Digest::of(format!("{layout} {name:?} {held:?}"));
    FileAccount::of_activity(file, layout, name, None).holding(&held.positions, Some(held.date))
}

fn offered(me: &Desk, own: FileAccount) -> Option<String> {
    me.view().suggest_accounts(&[own]).remove(0)
}

fn file(me: &mut Desk, own: &FileAccount, held: &Snapshot) -> Digest {
    import(me, &format!("{own:?}"), |act| {
        act.file_under(own, &held.account);
        act.import_snapshots(std::slice::from_ref(held), &Source::file("held.csv"))
    })
}

fn total(me: &Desk) -> Decimal {
    me.view().whole().unwrap().total.value().unwrap().amount
}

#[test]
fn a_file_and_next_months_go_to_the_account_that_the_user_named() {
    let mut me = Desk::new(1);
    let january = of("Fidelity", snapshot("2026-01-05", &HELD));
    let own = in_file("Fidelity", Some("Corporation"), &january);
    assert_eq!(offered(&me, own.clone()).unwrap(), "Corporation");
    let receipt = file(&mut me, &own, &january);

    let february = snapshot("2026-02-05", &[("ETN", 1, 1)]);
    let next = in_file("Fidelity", Some("Corporation"), &february);
    assert_eq!(offered(&me, own).unwrap(), "Fidelity");
    assert_eq!(offered(&me, next.clone()).unwrap(), "Fidelity");
    assert_eq!(offered(&me, in_file("Fidelity", Some("Roth"), &january)).unwrap(), "Roth");
    undo(&mut me, receipt);
    assert_eq!(offered(&me, next).unwrap(), "Corporation");
}

#[test]
fn another_brokers_file_is_not_offered_as_the_only_account() {
    let mut me = Desk::new(1);
    let held = of("Individual", snapshot("2026-01-05", &HELD));
    file(&mut me, &in_file("Fidelity", Some("Individual"), &held), &held);
    let other = snapshot("2026-01-05", &[("BHEL", 44, 258)]);
    assert_eq!(offered(&me, in_file("Zerodha", None, &other)).unwrap(), "Account 2");
    assert_eq!(
        offered(&me, in_file("Schwab", Some("Individual"), &other)).unwrap(),
        "Individual 2"
    );

    let activity = |layout, currency: &str| {
        FileAccount::of_activity(Digest::of(currency), layout, None, currency.parse().ok())
    };
    assert_eq!(offered(&me, activity("run date", "USD")).unwrap(), "Individual");
    assert_eq!(offered(&me, activity("time", "INR")), None);
    import(&mut me, "quarter", |act| {
        act.file_under(&activity("run date", ""), "Individual");
        quarter(act)
    });
    assert_eq!(offered(&me, activity("time", "USD")), None);
}

#[test]
fn an_account_that_no_import_remembers_is_known_by_its_holdings() {
    let mut me = Desk::new(1);
    me.add(&of("Fidelity", snapshot("2026-01-05", &HELD)));
    let later = snapshot("2026-02-05", &[("KO", 10, 61), ("VTI", 6, 301)]);
    assert_eq!(offered(&me, in_file("Fidelity", Some("X1"), &later)).unwrap(), "Fidelity");
    let alike = snapshot("2026-02-05", &[("KO", 3, 61), ("VTI", 6, 301)]);
    assert_eq!(offered(&me, in_file("Fidelity", Some("X2"), &alike)).unwrap(), "X2");
}

#[test]
fn two_accounts_with_one_layout_are_told_apart_by_their_holdings() {
    let mut me = Desk::new(1);
    for (account, ticker) in [("Mine", "KO"), ("Pension", "VTI")] {
        let held = of(account, snapshot("2026-01-05", &[(ticker, 1, 1)]));
        file(&mut me, &in_file("Vanguard", None, &held), &held);
    }
    let next = |ticker| in_file("Vanguard", None, &snapshot("2026-02-05", &[(ticker, 2, 1)]));
    assert_eq!(["KO", "VTI"].map(|it| offered(&me, next(it)).unwrap()), ["Mine", "Pension"]);
}

/// "Main" and "X1" both have the first snapshot and a deposit. Gives the receipt of all of X1.
fn split_account(me: &mut Desk) -> Digest {
    me.add(&cash("2024-12-31", 1000));
    import(me, "quarter", quarter);
    import(me, "split", |act| {
        let held = [cash("2024-12-31", 1000), cash("2025-06-30", 1750)].map(|it| of("X1", it));
        let flows = dollars("X1", &[("2025-02-01", 500), ("2025-05-01", 200)]);
        let source = Source::file("split.csv");
        act.import_snapshots(&held, &source)?;
        act.import_flows(&flows, &since_new_year("X1", "2025-06-30"), &source)
    })
}

#[test]
fn merged_accounts_count_each_fact_once_until_they_are_parted() {
    let mut me = Desk::new(1);
    split_account(&mut me);
    assert_eq!(total(&me), dec!(2750));
    let merger = me.write(|act| act.merge_accounts("X1", "Main"));
    assert!(me.attempt(|act| act.merge_accounts("Main", "X1")).is_err());
    {
        let view = me.view();
        let [account] = &view.portfolio().accounts[..] else { panic!() };
        assert_eq!((&account.latest().account[..], account.dates().count()), ("Main", 2));
        let compared = view.compare(account.previous().unwrap(), account.latest());
        assert_eq!((total(&me), compared.gain.value().unwrap().amount), (dec!(1750), dec!(50)));
    }
    let next = offered(&me, in_file("Any", Some("X1"), &cash("2025-07-01", 1))).unwrap();
    assert_eq!(me.view().account_name(&next), "Main");
    assert!(me.attempt(|act| act.type_snapshot(&cash("2025-06-30", 9), None, None)).is_err());
    me.write(|act| act.undo(&[merger]));
    assert_eq!((total(&me), amounts(&me, "Main")), (dec!(2750), vec![dec!(500)]));
}

#[test]
fn an_import_from_before_a_merger_can_still_be_undone() {
    let mut me = Desk::new(1);
    let receipt = split_account(&mut me);
    me.write(|act| act.merge_accounts("X1", "Main"));
    undo(&mut me, receipt);
    assert_eq!((total(&me), amounts(&me, "Main")), (dec!(1000), vec![dec!(500)]));
}

#[test]
fn a_flow_that_both_merged_accounts_had_is_removed_from_both() {
    let mut me = Desk::new(1);
    split_account(&mut me);
    me.write(|act| act.merge_accounts("X1", "Main"));
    let (old, new) = (cash("2024-12-31", 1), cash("2025-06-30", 1));
    me.write(|act| act.state_flows(&old, &new, &[(date("2025-05-01"), dec!(200))]));
    assert_eq!(amounts(&me, "Main"), [dec!(200)]);
}

#[test]
fn two_devices_that_merge_opposite_ways_agree_on_one_account() {
    let mut me = Desk::new(1);
    split_account(&mut me);
    let mut phone = me.other_device(2);
    me.write(|act| act.merge_accounts("X1", "Main"));
    phone.wait(1).write(|act| act.merge_accounts("Main", "X1"));
    me.meet(&phone, trust::Role::Me);
    phone.pull(&me);
    assert_eq!([&me, &phone].map(|desk| desk.view().account_names()), [["Main"], ["Main"]]);
}

#[test]
fn a_file_with_none_of_an_accounts_holdings_is_another_account_at_that_broker() {
    let mut me = Desk::new(1);
    let held = of("Mine", snapshot("2026-01-05", &HELD));
    file(&mut me, &in_file("Zerodha", None, &held), &held);
    let theirs = snapshot("2026-01-06", &[("ITC", 10, 400), ("BEL", 10, 400)]);
    assert_eq!(offered(&me, in_file("Zerodha", None, &theirs)).unwrap(), "Account 2");
    let later = snapshot("2026-02-05", &[("KO", 3, 61), ("ITC", 10, 400), ("BEL", 10, 400)]);
    assert_eq!(offered(&me, in_file("Zerodha", None, &later)).unwrap(), "Mine");
}

#[test]
fn a_file_keeps_its_own_name_while_merged_and_two_real_accounts_are_not_merged() {
    let mut me = Desk::new(1);
    me.add(&of("Roth 1", snapshot("2026-01-05", &[("KO", 200, 60)])));
    me.add(&of("Taxable 2", snapshot("2026-01-06", &[("PEP", 4, 150)])));
    let merger = me.write(|act| act.merge_accounts("Taxable 2", "Roth 1"));
    let next = snapshot("2026-02-05", &[("PEP", 4, 175)]);
    assert_eq!(offered(&me, in_file("Broker", Some("Taxable 2"), &next)).unwrap(), "Taxable 2");

    me.write(|act| act.withdraw(merger, None));
    me.add(&of("Roth 1", snapshot("2026-01-06", &[("KO", 200, 61)])));
    let refusal = me.attempt(|act| act.merge_accounts("Taxable 2", "Roth 1")).unwrap_err();
    assert!(refusal.to_string().contains("on 2026-01-06 they held quite different things"));
}
