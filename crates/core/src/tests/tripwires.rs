use rust_decimal::{Decimal, dec};

use super::desk::*;
use crate::{
    agenda::{Circumstances, Need},
    assessment::{Assessment, Verdict},
    figure::Caveat,
    health::Level,
    hypothesis::{Outcome, Side},
    metric::Metric,
    settings::Settings,
    tripwire::{Checked, Measure, Operator, Status, Tripwire},
    trust::Role,
    *,
};

fn set(
    me: &mut Desk,
    on: Digest,
    measure: Measure,
    operator: Operator,
    threshold: Decimal,
    readings: u8,
) -> Digest {
    me.write(|act| {
        act.set_tripwire(on, &Tripwire { measure, operator, threshold, readings, proposes: None })
    })
}

fn checked(me: &Desk, wire: Digest) -> Checked {
    me.view().check(me.view().thing(wire).unwrap())
}

fn on_today(me: &Desk) -> bool {
    matches!(
        me.view().agenda(&Circumstances::default()).needs.items.first(),
        Some(Need::Tripped(..))
    )
}

#[test]
fn an_overlap_trips_proposes_with_its_reading_and_resolves_nothing() {
    let mut me = Desk::new(1);
    let thesis = me.believe("why");
    let bull = me.suppose(thesis, Side::Bull);
    let wire = set(
        &mut me,
        bull,
        Measure::Overlap { symbol: symbol("F"), other: symbol("G") },
        Operator::Above,
        dec!(0.5),
        1,
    );
    me.publish("F", "2026-03-01", &holdings(&[("A", 51), ("B", 49)]));
    assert_eq!(checked(&me, wire).status, Status::Unknown);
    me.publish("G", "2026-02-27", &holdings(&[("A", 60), ("C", 40)]));

    let tripped = checked(&me, wire);
    let proposal = tripped.proposal(me.now.date_naive()).unwrap();
    assert_eq!(
        (proposal.outcome, proposal.note.as_deref()),
        (Outcome::Invalidated, Some("The overlap of F and G was 51% on 2026-03-01."))
    );
    assert_eq!(
        (me.level(thesis), on_today(&me), tripped.cited().len()),
        (Level::Untested, true, 3)
    );
    assert_eq!(checked(me.clone().wait(88), wire).status, Status::Unknown);
    me.write(|act| act.resolve_citing(bull, &proposal, None, &tripped.cited()));
    assert!(!on_today(&me));
}

#[test]
fn a_price_needs_its_readings_in_a_row_and_is_unknown_once_stale() {
    let mut me = Desk::new(1);
    let thesis = me.believe("why");
    let wire = set(
        &mut me,
        thesis,
        Measure::Price { symbol: symbol("ETN") },
        Operator::Below,
        dec!(100),
        2,
    );
    me.quote("ETN", &[("2026-02-25", "99")]);
    assert_eq!(checked(&me, wire).status, Status::Unknown);
    me.quote("ETN", &[("2026-02-25", "99"), ("2026-02-26", "100"), ("2026-02-27", "98")]);
    assert_eq!(checked(&me, wire).status, Status::Clear);
    me.quote("ETN", &[("2026-02-27", "98"), ("2026-03-02", "99.999")]);
    let tripped = checked(me.wait(5), wire);
    assert_eq!(
        (tripped.status, tripped.tripwire.shown(&tripped.readings[0])),
        (Status::Tripped, dec!(99.999))
    );
    assert_eq!(checked(me.wait(1), wire).status, Status::Unknown);

    me.write(|act| act.change_settings(&Settings { price_days: 10, ..Settings::default() }));
    assert!(on_today(&me));
    me.write(|act| act.assess(thesis, &Assessment::new(Verdict::Challenged, "seen".into())));
    assert!(!on_today(&me));
}

#[test]
fn an_exposure_is_clear_only_if_what_is_unknown_could_not_trip_it() {
    let mut me = Desk::new(1);
    let thesis = me.believe("why");
    me.add(&snapshot("2026-03-01", &[("F", 1, 80), ("WHO", 1, 20)]));
    me.publish("F", "2026-03-01", &holdings(&[("A", 50), ("B", 50)]));
    let statuses = [dec!(0.39), dec!(0.5), dec!(0.6)].map(|threshold| {
        let wire = set(
            &mut me,
            thesis,
            Measure::Exposure { symbol: symbol("A") },
            Operator::Above,
            threshold,
            1,
        );
        checked(&me, wire).status
    });
    assert_eq!(statuses, [Status::Tripped, Status::Unknown, Status::Clear]);
}

#[test]
fn weights_relative_returns_and_metrics_are_read() {
    let mut me = Desk::new(1);
    let thesis = me.believe("why");
    me.add(&snapshot("2026-03-01", &[("ETN", 1, 25), ("Cash", 1, 75)]));
    me.quote("ETN", &[("2026-01-02", "100"), ("2026-03-02", "95")]);
    me.quote("SPY", &[("2026-01-02", "200"), ("2026-03-02", "220")]);
    for value in [dec!(31), dec!(30)] {
        me.write(|act| {
            act.record_metric(&Metric {
                name: "Data  Center revenue".into(),
                value,
                date: date("2026-03-01"),
            })
        });
    }
    let measures = [
        Measure::Weight { symbol: symbol("ETN") },
        Measure::AgainstBenchmark { symbol: symbol("ETN"), since: date("2026-01-03") },
        Measure::Metric { name: "data center revenue".into() },
    ];
    let readings = measures.map(|measure| {
        let wire = set(&mut me, thesis, measure, Operator::AtMost, dec!(0), 1);
        checked(&me, wire).readings[0].value
    });
    assert_eq!(readings, [dec!(0.25), dec!(-0.15), dec!(30)]);
}

#[test]
fn a_threshold_stays_in_the_unit_of_the_only_trade_when_closes_come_in_pence() {
    use crate::{prices::Listing, transaction::Transaction};
    let (pounds, pence) = ("GBP".parse().unwrap(), "GBp".parse().unwrap());
    for (unit, paid, threshold) in [(pounds, 40, dec!(36)), (pence, 4000, dec!(3600))] {
        let mut me = Desk::new(1);
        let bought = super::books::rows(&format!("2026-03-02 buy ULVR 100 price={paid}"));
        let in_london = |row| Transaction {
            currency: pounds,
            price_currency: Some(unit),
            amount: Some(dec!(-4000)),
            ..row
        };
        super::books::import(&mut me, "Main", bought.into_iter().map(in_london).collect());
        let thesis = me.believe("why");
        let measure = Measure::Price { symbol: symbol("ULVR") };
        let wire = set(&mut me, thesis, measure, Operator::Below, threshold, 1);
        let listing = Listing { currency: pence, ..listing("ULVR") };
        let closes = daily("2026-03-02", [4000, 3000]);
        me.wait(1).write(|act| act.add_prices(&listing, &closes));
        let checked = checked(&me, wire);
        assert_eq!(checked.status, Status::Tripped);
        assert_eq!(checked.readings[0].value, Decimal::from(paid) * dec!(0.75));
    }
}

#[test]
fn an_older_reading_does_not_stand_in_for_two_that_conflict() {
    let orders = |value, day| Metric { name: "orders".into(), value, date: date(day) };
    let mut laptop = Desk::new(1);
    let thesis = laptop.believe("why");
    let measure = Measure::Metric { name: "Orders".into() };
    let wire = set(&mut laptop, thesis, measure, Operator::Below, dec!(50), 1);
    laptop.write(|act| act.record_metric(&orders(dec!(80), "2026-02-01")));
    laptop.write(|act| act.record_metric(&orders(dec!(70), "2026-03-01")));
    let mut phone = laptop.other_device(2);
    laptop.write(|act| act.record_metric(&orders(dec!(40), "2026-03-01")));
    let on_phone = phone.write(|act| act.record_metric(&orders(dec!(41), "2026-03-01")));
    laptop.meet(&phone, Role::Me);

    let in_conflict = checked(&laptop, wire);
    assert_eq!(in_conflict.status, Status::Unknown);
    assert_eq!(in_conflict.caveats, [Caveat::ReadingDisputed(date("2026-03-01"))]);
    laptop.write(|act| act.adopt(on_phone, None));
    assert_eq!(checked(&laptop, wire).status, Status::Tripped);
}

#[test]
fn a_return_is_held_against_the_benchmark_of_its_thesis() {
    let mut me = Desk::new(1);
    let thesis = me.believe("why");
    let bear = me.suppose(thesis, Side::Bear);
    for (ticker, last) in [("ETN", "95"), ("SPY", "110"), ("XLI", "90")] {
        me.quote(ticker, &[("2026-01-02", "100"), ("2026-03-02", last)]);
    }
    let measure = Measure::AgainstBenchmark { symbol: symbol("ETN"), since: date("2026-01-03") };
    let wire = set(&mut me, bear, measure, Operator::AtMost, dec!(0), 1);
    let thesis_benchmarks = [(thesis, symbol("XLI"))].into();
    me.write(|act| act.change_settings(&Settings { thesis_benchmarks, ..act.view().settings() }));
    let checked = checked(&me, wire);
    assert_eq!((checked.readings[0].value, checked.status), (dec!(0.05), Status::Clear));
    assert!(me.view().wanted_prices().symbols.contains(&symbol("XLI")));
}

#[test]
fn a_recorded_split_neither_trips_nor_clears_a_tripwire() {
    use prices::{Adjustment, Listing};
    for (adjustment, before) in [(Adjustment::Unknown, 400), (Adjustment::Splits, 100)] {
        let mut me = Desk::new(1);
        let thesis = me.believe("why");
        let price = || Measure::Price { symbol: symbol("ETN") };
        let lead = Measure::AgainstBenchmark { symbol: symbol("ETN"), since: date("2026-03-01") };
        let floor = set(&mut me, thesis, price(), Operator::Below, dec!(300), 1);
        let ceiling = set(&mut me, thesis, price(), Operator::Above, dec!(390), 4);
        let lagging = set(&mut me, thesis, lead, Operator::Below, dec!(-0.15), 1);
        let closes = daily("2026-03-01", [before, before, before, 110, 110]);
        me.wait(3).write(|act| act.add_prices(&Listing { adjustment, ..listing("ETN") }, &closes));
        me.market("SPY", [50; 5]);
        let split = |day| split::Split {
            symbol: symbol("ETN"),
            date: date(day),
            new: dec!(4),
            old: dec!(1),
        };
        me.write(|act| act.record_split(&split("2026-03-04")));
        let later = set(&mut me, thesis, price(), Operator::Below, dec!(120), 4);

        let read = |wire| (checked(&me, wire).status, checked(&me, wire).readings[0].value);
        assert_eq!(read(floor), (Status::Clear, dec!(440)));
        assert_eq!(read(ceiling), (Status::Tripped, dec!(440)));
        assert_eq!(read(lagging), (Status::Clear, dec!(0.1)));
        assert_eq!(read(later), (Status::Tripped, dec!(110)));

        let twice = me.attempt(|act| act.record_split(&split("2026-02-20")));
        assert!(twice.unwrap_err().to_string().contains("recorded already"));
    }
}

#[test]
fn a_threshold_on_a_price_is_not_below_zero() {
    let mut me = Desk::new(1);
    let thesis = me.believe("why");
    let measure = Measure::Price { symbol: symbol("ETN") };
    let wire = Tripwire {
        measure,
        operator: Operator::Below,
        threshold: dec!(-5),
        readings: 1,
        proposes: None,
    };
    let refusal = me.attempt(|act| act.set_tripwire(thesis, &wire)).unwrap_err();
    assert_eq!(refusal.to_string(), "A price cannot be below zero.");
}

#[test]
fn a_threshold_stays_in_the_unit_that_it_was_chosen_in() {
    for (stated, price, threshold, closed, close) in
        [("GBX", 4500, 4000, "GBP", "39.5"), ("GBP", 45, 40, "GBX", "3950")]
    {
        let mut me = Desk::new(1);
        let mut statement = snapshot("2026-03-01", &[("ULVR", 10, price)]);
        statement.positions[0].currency = stated.parse().ok();
        statement.positions[0].price = Some(price.into());
        statement.positions[0].value = None;
        me.add(&statement);
        let thesis = me.believe("why");
        let measure = Measure::Price { symbol: symbol("ULVR") };
        let wire = set(&mut me, thesis, measure, Operator::Below, threshold.into(), 1);
        assert_eq!(checked(&me, wire).status, Status::Clear);

        let listing = prices::Listing { currency: closed.parse().unwrap(), ..listing("ULVR") };
        me.wait(1).write(|act| act.add_prices(&listing, &closes(&[("2026-03-03", close)])));
        let now = checked(&me, wire);
        assert_eq!(now.readings[0].value, Decimal::from(threshold) * dec!(0.9875));
        assert_eq!(me.view().unit_of(&now.tripwire), stated.parse().ok());

        let threshold = me.view().threshold_today(&now.tripwire);
        assert_eq!(threshold, if closed == "GBP" { dec!(40) } else { dec!(4000) });
        let edited = Tripwire { threshold, ..(*now.tripwire.body).clone() };
        me.write(|act| act.correct(wire, &edited, None));
        let now = checked(&me, wire);
        assert_eq!((now.status, now.readings[0].value), (Status::Tripped, close.parse().unwrap()));
    }
}

/// Each watches a fifth of the portfolio for going over 22%.
fn watching_a_share() -> [(Desk, Digest); 2] {
    let etn = || symbol("ETN");
    [Measure::Weight { symbol: etn() }, Measure::Exposure { symbol: etn() }].map(|measure| {
        let trades = "2026-03-02 deposit amount=5000\n2026-03-02 buy ETN 10 price=100";
        let mut me = super::books::desk_with(trades);
        let thesis = me.believe("why");
        set(&mut me, thesis, measure, Operator::Above, dec!(0.22), 1);
        (me, thesis)
    })
}

#[test]
fn a_share_that_was_too_high_is_a_setback_though_later_closes_bring_it_down() {
    for (mut me, thesis) in watching_a_share() {
        super::books::close(&mut me, "ETN", &[("2026-03-02", "100")]);
        let reviewed_at = me.review().entry().seen;
        super::books::close(me.wait(7), "ETN", &[("2026-03-02", "100"), ("2026-03-09", "120")]);
        assert!(on_today(&me));
        super::books::close(me.wait(7), "ETN", &[("2026-03-09", "120"), ("2026-03-16", "101")]);
        let trips = me.view().past_trips(&me.thesis(thesis), Some(reviewed_at));
        let days: Vec<_> = trips.iter().map(|trip| (trip.reading.date, trip.cleared_on)).collect();
        assert_eq!(days, [(date("2026-03-09"), Some(date("2026-03-16")))]);
    }
}

#[test]
fn an_account_that_was_emptied_long_ago_leaves_a_share_known() {
    for (mut me, thesis) in watching_a_share() {
        let emptied = "2025-01-02 deposit amount=100\n2025-01-03 buy KO 1 price=100
            2025-08-01 sell KO -1 price=100\n2025-08-05 withdrawal amount=-100";
        super::books::import(&mut me, "Closed", super::books::rows(emptied));
        super::books::close(me.wait(1), "ETN", &[("2026-03-02", "100"), ("2026-03-03", "120")]);
        let checked = me.view().tripwires(&me.thesis(thesis).history).remove(0);
        assert_eq!(checked.status, Status::Tripped);
        assert!(!checked.caveats.contains(&Caveat::DatesDiffer));
    }
}

#[test]
fn a_holding_that_took_another_ticker_is_no_share_of_zero() {
    for (mut me, thesis) in watching_a_share() {
        let renamed = super::books::rows("2026-03-03 out ETN -10\n2026-03-03 in EATN 10");
        super::books::import(me.wait(1), "Main", renamed);
        let checked = me.view().tripwires(&me.thesis(thesis).history).remove(0);
        let became = Caveat::Became(symbol("ETN"), symbol("EATN"), date("2026-03-03"));
        assert_eq!((checked.status, checked.caveats), (Status::Unknown, vec![became]));
    }
}

#[test]
fn new_closes_do_not_bring_back_a_share_that_was_answered() {
    for (mut me, thesis) in watching_a_share() {
        super::books::close(me.wait(1), "ETN", &[("2026-03-02", "100"), ("2026-03-03", "120")]);
        assert!(on_today(&me));
        let why = Some("I can bear it".into());
        me.write(|act| act.answer_quickly(thesis, Verdict::Supported, why));
        assert!(!on_today(&me));
        super::books::close(me.wait(1), "ETN", &[("2026-03-03", "120"), ("2026-03-04", "121")]);
        assert!(!on_today(&me));
    }
}
