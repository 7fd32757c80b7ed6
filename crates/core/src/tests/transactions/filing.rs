//! Which account a file of transactions goes to.

use super::*;
use crate::portfolio::FileAccount;

fn in_file(layout: &str, name: Option<&str>, export: &Export) -> FileAccount {
    FileAccount::of_activity(export.file().digest(), layout, name, None).listing(&export.rows)
}

fn offered(me: &Desk, own: FileAccount) -> Option<String> {
    me.view().suggest_accounts(&[own]).remove(0)
}

fn file(me: &mut Desk, layout: &str, name: Option<&str>, export: &Export) {
    me.write(|act| {
        act.file_under(&in_file(layout, name, export), export.account);
        export.write(act, Rulings::default())
    });
}

fn other_broker() -> Export {
    Export::new(
        "other.csv",
        &[
            cash("2026-01-02", Deposit, 1000),
            cash("2026-01-09", Fee, -1),
            trade("2026-01-15", "SAP", 1, 200),
        ],
    )
}

#[test]
fn the_next_file_of_a_layout_goes_to_its_account_and_another_brokers_does_not() {
    let mut me = Desk::new(1);
    assert_eq!(offered(&me, in_file("bank", None, &january())).unwrap(), "Main");
    file(&mut me, "bank", None, &january());
    let february = Export::new("february.csv", &[trade("2026-02-05", "ETN", 1, 300)]);
    assert_eq!(offered(&me, in_file("bank", None, &february)).unwrap(), "Main");
    assert_eq!(offered(&me, in_file("app", None, &other_broker())).unwrap(), "Account 2");

    let resaved = Export { name: "january.ofx".into(), ..january() };
    assert_eq!(offered(&me, in_file("ofx", None, &resaved)).unwrap(), "Main");
    file(&mut me, "bank", None, &Export { account: "Pension", ..other_broker() });
    assert_eq!(offered(&me, in_file("bank", None, &february)), None);
}

#[test]
fn another_brokers_file_is_not_offered_the_account_of_a_released_import() {
    let mut me = Desk::new(1);
    me.add(&snapshot("2026-01-31", &[("KO", 10, 60)]));
    assert_eq!(offered(&me, in_file("bank", None, &january())).unwrap(), "Main");
    assert_eq!(offered(&me, in_file("app", None, &other_broker())).unwrap(), "Account 2");
    import_as_released(&mut me, &january());
    let deposits = Export::new("deposits.csv", &[cash("2026-02-02", Deposit, 70)]);
    assert_eq!(offered(&me, in_file("app", None, &deposits)), None);
    assert_eq!(offered(&me, in_file("bank", None, &january())).unwrap(), "Main");
}

#[test]
fn a_month_with_no_deposit_is_no_list_of_trades_alone_in_either_order() {
    let february = Export::new("february.csv", &[trade("2026-02-05", "KO", 1, 60)]);
    for (layout, lacks_cash) in [("bank", false), ("trades", true)] {
        let files = [("bank", january()), (layout, february.clone())];
        for order in [[0, 1], [1, 0]] {
            let mut me = Desk::new(1);
            for (layout, export) in order.map(|at| &files[at]) {
                file(&mut me, layout, None, export);
            }
            let view = me.view();
            assert_eq!(view.has_trades_without_cash(view.register("Main").unwrap()), lacks_cash);
            assert!(!view.is_covered("Main", (date("2026-02-05"), date("2026-02-05"))));
        }
    }
}

#[test]
fn an_agents_month_with_no_deposit_is_no_list_of_trades_alone() {
    let mut me = Desk::new(1);
    let mut agent = Desk::new(2);
    for export in [january(), Export::new("february.csv", &[trade("2026-02-05", "KO", 1, 60)])] {
        let file = export.file().digest();
        agent.write(|act| {
            act.import_transactions(&export.registers(), file, &export.name, Rulings::default())
        });
    }
    me.meet(&agent, trust::Role::Agent);
    let view = me.view();
    let register = view.register("Main").unwrap();
    assert_eq!((register.transactions.len(), view.has_trades_without_cash(register)), (4, false));
}

#[test]
fn two_brokers_individual_accounts_are_two() {
    let mut me = Desk::new(1);
    file(&mut me, "bank", Some("Individual"), &Export { account: "Individual", ..january() });
    let theirs = in_file("app", Some("Individual"), &other_broker());
    assert_eq!(offered(&me, theirs).unwrap(), "Individual 2");
}

#[test]
fn a_statement_goes_to_the_account_whose_trades_explain_it() {
    let mut me = Desk::new(1);
    file(&mut me, "bank", None, &january());
    let statement = |ticker| {
        let held = snapshot("2026-01-31", &[(ticker, 10, 60)]);
        FileAccount::of_activity(Digest::of(ticker), "held", None, None)
            .holding(&held.positions, Some(held.date))
    };
    assert_eq!(["KO", "SAP"].map(|it| offered(&me, statement(it)).unwrap()), ["Main", "Account 2"]);
}

#[test]
fn the_same_file_under_a_corrected_name_makes_no_second_account() {
    let mut me = Desk::new(1);
    for account in ["Mian", "Main"] {
        file(&mut me, "bank", None, &Export { account, ..january() });
        let held = snapshot::Snapshot {
            account: account.into(),
            ..snapshot("2026-01-31", &[("KO", 10, 60)])
        };
        let file = File::new(*b"held");
        me.write(|act| {
            let own = FileAccount::of_activity(file.digest(), "held", None, None);
            act.file_under(&own.holding(&held.positions, Some(held.date)), account);
            act.import_snapshots(std::slice::from_ref(&held), &Source::file("held.csv"))?;
            act.came_from("held.csv", &file)
        });
    }
    assert_eq!((me.view().account_names(), rows(&me).len()), (vec!["Main".into()], 3));
}

#[test]
fn a_file_in_another_currency_is_not_offered_the_account_of_its_layout() {
    let mut me = Desk::new(1);
    file(&mut me, "sheet", None, &january());
    let later = Export::new("later.csv", &[trade("2026-02-05", "SAP", 1, 200)]);
    let stating = |currency: &str| {
        let digest = later.file().digest();
        FileAccount::of_activity(digest, "sheet", None, currency.parse().ok()).listing(&later.rows)
    };
    assert_eq!(offered(&me, stating("USD")).unwrap(), "Main");
    assert_eq!(offered(&me, stating("EUR")).unwrap(), "Account 2");
}
