#![cfg(test)]

use priors_core::thesis::{Member, Status, Thesis};
use priors_import::{Answers, Error, Reading, read, yaml};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

fn theses(text: &str) -> Result<yaml::Theses, Error> {
    match read("thesis.yaml", text.as_bytes(), &Answers::default())? {
        Reading::Theses(theses) => Ok(theses),
        other => panic!("{other:?}"),
    }
}

#[test]
fn tickers_that_yaml_would_take_for_something_else_stay_tickers() {
    let read = theses("title: 2030\nnarrative: n\nsymbols: [ON, NO, 0700, 7203, TRUE, Y, {symbol: ETN, role: maker}]").unwrap();
    assert_eq!(
        Member::format_list(&read.theses[0].symbols),
        "ON, NO, 0700, 7203, TRUE, Y, ETN (maker)"
    );
    assert_eq!(read.theses[0].slug.as_deref(), Some("2030"));
}

#[test]
fn keys_may_be_in_any_case_and_unknown_ones_are_reported() {
    let read = theses("- Title: A\n  Narrative: n\n  Status: Paused\n  Time Horizon: 2 years\n  Owner: me\n- {title: B, narrative: n}").unwrap();
    assert_eq!((read.theses.len(), read.theses[0].status), (2, Status::Paused));
    assert_eq!(read.theses[0].horizon.as_deref(), Some("2 years"));
    assert_eq!(read.left_out[0].text, "owner");
}

#[test]
fn a_fault_names_its_key_or_its_line() {
    for (text, cause) in [
        ("title: A", "\"narrative\" is missing"),
        ("title: A\nnarrative: n\nstatus: sold", "must be active, paused or closed"),
        ("title: A\nnarrative: n\ncreated: 03/04/2026", "day first or month first"),
        ("title: A\nnarrative: n\nsymbols: [NULL]", "put quotes around"),
        ("title: A\nnarrative: [n\nslug: a", "line"),
        ("title: A\ntitle: B\nnarrative: n", "duplicate"),
        ("title: A\nnarrative: n\n---\ntitle: A\nnarrative: m", "the same as an earlier"),
    ] {
        let message = theses(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_thesis_comes_back_as_it_went_out(
        text in "[a-z0-9#:'\"\\-世]([a-z0-9 #:'\"\\-\n\t世]{0,120}[a-z.])?",
        symbol in "ON|NULL|0700|1E3|7203\\.10|0X1F|[A-Z.]{1,5}",
    ) {
        let thesis = Thesis {
            title: text.clone(),
            narrative: text.clone(),
            slug: Some("007".into()),
            symbols: vec![Member { symbol: symbol.parse().unwrap(), role: None }, Member { symbol: "A".parse().unwrap(), role: Some(text.clone()) }],
            started_on: "2026-02-03".parse().ok(),
            wrong_if: vec![text],
            ..Thesis::default()
        };
        let written = yaml::write(&thesis, "2026-03-04T00:00:00Z").unwrap();
        let read = theses(&written).unwrap();
        prop_assert_eq!((read.theses, read.left_out), (vec![thesis], vec![]), "{}", written);
    }
}

#[test]
fn text_that_yaml_takes_for_a_comment_is_reported() {
    let read = theses("title: It is #1 in AI\nnarrative: 'The #1'").unwrap();
    assert_eq!(
        read.left_out.iter().map(|left| left.text.as_str()).collect::<Vec<_>>(),
        ["#1 in AI"]
    );
}
