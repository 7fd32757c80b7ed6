#![cfg(test)]

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use priors_core::{
    Act, Journal, Moment, Signer, View,
    hypothesis::{Hypothesis, Outcome, Resolution, Side},
    thesis::Thesis,
};
use rust_decimal::{Decimal, dec};
use serde_json::{Value, json};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The exit code, and what was printed on stdout or else on stderr.
fn priors(arguments: &[&str]) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_priors"))
        .args(arguments)
        .current_dir(root())
        .output()
        .unwrap();
    assert!(output.stdout.is_empty() != output.stderr.is_empty());
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

fn data(arguments: &[&str]) -> Value {
    let (code, text) = priors(&[arguments, &["--json"]].concat());
    assert_eq!(code, 0, "{text}");
    let mut output: Value = serde_json::from_str(&text).unwrap();
    assert!(output["meta"].is_object() && output["next_actions"].is_array());
    output["data"].take()
}

fn scratch(name: &str, content: &str) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, content).unwrap();
    path.to_str().unwrap().into()
}

/// A thesis of 1 January with a horizon of 100 days, whose bull case fails on 1 March.
fn bundle() -> String {
    let (signer, mut journal) = (Signer::from_seed(&[1; 32]), Journal::default());
    let mut write = |at: &str, write: &dyn Fn(&mut Act) -> priors_core::Digest| {
        let view = View::new(&journal, signer.did(), Moment::Present(at.parse().unwrap()));
        let mut act = Act::begin(&view, &signer, [journal.len() as u8; 32]).unwrap();
        let digest = write(&mut act);
        let batch = act.seal();
        journal.append(&batch);
        digest
    };
    let due_on = "2026-03-01".parse().unwrap();
    let case = write("2026-01-01T12:00:00Z", &|act| {
        let thesis = Thesis {
            title: "Grid".into(),
            narrative: "Why".into(),
            horizon: Some("100 days".into()),
            ..Thesis::default()
        };
        let thesis = act.write_thesis(&thesis, None).unwrap();
        let case = Hypothesis {
            claim: "Up".into(),
            invalidated_by: "Down".into(),
            side: Side::Bull,
            due_on,
            probability: None,
        };
        act.add_hypothesis(thesis, case).unwrap()
    });
    write("2026-03-01T23:00:00Z", &|act| {
        act.resolve(case, &Resolution::new(Outcome::Invalidated, due_on), None).unwrap()
    });
    journal.everything().sign(&[], &signer, "2026-03-02T00:00:00Z".parse().unwrap())
}

#[test]
fn inspect_reads_a_bundle_as_of_a_day() {
    let file = scratch("as-of.json", &bundle());
    let on = |day| {
        let thesis = data(&["inspect", &file, "--on", day])["theses"][0].clone();
        json!([thesis["slug"], thesis["health"], thesis["time_pressure"]])
    };
    assert_eq!(on("2025-12-31"), json!([null, null, null]));
    assert_eq!(on("2026-02-28"), json!(["grid", "untested", "mid"]));
    assert_eq!(on("2026-03-01"), json!(["grid", "weakening", "mid"]));
    assert_eq!(on("2026-06-01"), json!(["grid", "weakening", "overdue"]));
}

#[test]
fn verify_says_who_signed_and_exits_1_for_an_edit() {
    let verified = data(&["verify", &scratch("valid.json", &bundle())]);
    let signer = &verified["bundle"]["signers"][0];
    assert_eq!(
        (&signer["key"], &signer["records"]),
        (&json!(Signer::from_seed(&[1; 32]).did()), &json!(3))
    );
    let (code, message) =
        priors(&["verify", &scratch("edited.json", &bundle().replace("Down", "Flat")), "--json"]);
    assert!(code == 1 && message.contains("(hypothesis) is covered by no seal"), "{message}");
}

#[test]
fn inspect_tells_people_what_it_found() {
    let expected = "\
3 positions as of 2026-03-04.
Roth ...111: 1 position, 3000.00 USD
Joint ...222: 2 positions, 1100.00 USD
The rows add up to 300.00 more than the file's own total.
";
    assert_eq!(priors(&["inspect", "tests/fixtures/schwab.csv"]), (0, expected.into()));
}

#[test]
fn what_a_file_lacks_is_null_and_what_it_leaves_open_is_a_flag() {
    let file = scratch("open.csv", "Symbol;Quantity;Price\nSAP;1.500;2");
    let (code, message) = priors(&["inspect", &file]);
    assert!(code == 1 && message.contains("--decimal-mark"), "{message}");
    let positions = data(&["inspect", &file, "--decimal-mark", "comma"])["positions"].take();
    assert_eq!(
        json!([positions["as_of"], positions["currency"], positions["total_value"]]),
        json!([null, null, "3000.00"])
    );
}

#[test]
fn wrong_usage_exits_2_and_a_missing_file_1() {
    assert_eq!(priors(&["inspect"]).0, 2);
    assert_eq!(priors(&["inspect", "a.csv", "--on", "soon"]).0, 2);
    assert_eq!(priors(&["inspect", "absent.csv"]).0, 1);
}

/// Whether everything in `expected` is in `found`, with figures to within two cents and 1%.
fn holds(expected: &Value, found: &Value) -> bool {
    let amount =
        |value: &Value| value.as_str().filter(|text| text.contains('.'))?.parse::<Decimal>().ok();
    match expected {
        Value::Object(keys) if keys.contains_key("any_of") => {
            keys["any_of"].as_array().unwrap().contains(found)
        }
        Value::Object(keys) if keys.is_empty() => expected == found,
        Value::Object(keys) => {
            keys.iter().all(|(key, value)| found.get(key).is_some_and(|found| holds(value, found)))
        }
        Value::Array(items) => found.as_array().is_some_and(|found| {
            found.len() == items.len() && items.iter().zip(found).all(|(a, b)| holds(a, b))
        }),
        _ => {
            expected == found
                || amount(expected)
                    .zip(amount(found))
                    .is_some_and(|(a, b)| (a - b).abs() <= dec!(0.02).min(a.abs() / dec!(100)))
        }
    }
}

#[test]
#[ignore = "reads the samples, which are not part of the project"]
fn the_shared_samples_give_their_right_answers() {
    let samples = root().join("../shared/samples");
    let expected = fs::read(samples.join("expected.json")).expect("the samples are not there");
    for (name, expected) in
        serde_json::from_slice::<serde_json::Map<String, Value>>(&expected).unwrap()
    {
        let file = samples.join(&name);
        let inspect = ["inspect", file.to_str().unwrap()];
        match expected["refused"].as_str() {
            Some(word) => assert!(
                matches!(priors(&inspect), (1, message) if message.contains(word)),
                "{name}"
            ),
            None => assert!(holds(&expected, &data(&inspect)), "{name}"),
        }
    }
    for file in fs::read_dir(samples.join("bundles")).unwrap().map(|entry| entry.unwrap().path()) {
        let refused = file.file_name().unwrap().to_str().unwrap().starts_with("refused-");
        assert_eq!(priors(&["verify", file.to_str().unwrap()]).0, i32::from(refused), "{file:?}");
    }
}

#[test]
fn compare_gives_a_return_only_once_every_flow_is_known() {
    let compare = [
        "compare",
        "tests/fixtures/fidelity-resaved.csv",
        "tests/fixtures/fidelity.csv",
        "--old-date",
        "2026-01-16",
    ];
    let with = |flags: &[&str]| data(&[&compare[..], flags].concat());
    let unknown = with(&[]);
    assert_eq!(
        json!([unknown["days"], unknown["value_change"]]),
        json!([48, { "status": "comparable", "value": "-3214.60", "reasons": [] }])
    );
    let activity = "tests/fixtures/fidelity-activity.csv";
    let returns = [
        &[][..],
        &["--no-flows"],
        &["--flows", activity],
        &["--flows", activity, "--doubtful", "count"],
    ]
    .map(|flags| {
        let figure = with(flags)["return"].take();
        json!([figure["status"], figure["value"]])
    });
    assert_eq!(
        json!(returns),
        json!([
            ["unavailable", null],
            ["comparable", "-0.032146"],
            ["unavailable", null],
            ["qualified", "-0.05283825"]
        ])
    );
    let (code, message) = priors(&compare[..3]);
    assert!(code == 1 && message.contains("--old-date"), "{message}");
}

#[test]
fn overlap_lists_what_two_funds_share_and_refuses_other_files() {
    let found =
        data(&["overlap", "tests/fixtures/broad-fund.csv", "tests/fixtures/growth-fund.xlsx"]);
    assert_eq!(json!([found["overlap"], found["shared"][0]["symbol"]]), json!(["0.55", "MSFT"]));
    assert_eq!(
        priors(&["overlap", "tests/fixtures/broad-fund.csv", "tests/fixtures/schwab.csv"]).0,
        1
    );
}

#[test]
#[ignore = "reads the samples, which are not part of the project"]
fn the_shared_samples_compare_and_overlap_as_published() {
    let samples = root().join("../shared/samples");
    assert!(samples.exists(), "the samples are not there");
    let run = |line: &str| {
        let words: Vec<_> = line
            .split(' ')
            .map(|word| {
                if word.contains('/') {
                    samples.join(word).display().to_string()
                } else {
                    word.into()
                }
            })
            .collect();
        data(&words.iter().map(String::as_str).collect::<Vec<_>>())
    };
    let rounded = |value: &Value, places| {
        value.as_str().unwrap().parse::<Decimal>().unwrap().round_dp(places)
    };
    let first = run(
        "compare positions/fidelity-d.csv positions/fidelity-c.csv --old-date 2025-10-27 --new-date 2026-01-16 --flows activity/fidelity-a.csv",
    );
    assert_eq!(rounded(&first["return"]["value"], 4), dec!(0.0294));
    let second =
        run("compare positions/fidelity-c.csv positions/fidelity-a.csv --old-date 2026-01-16");
    assert_eq!(
        json!([second["value_change"]["value"], second["return"]["value"]]),
        json!(["-13951.80", null])
    );
    let call = run(
        "outcome --prices prices/yahoo-a.csv --benchmark prices/yahoo-b.csv --date 2024-05-10 --rating Buy",
    );
    assert_eq!(
        [rounded(&call["raw"], 4), rounded(&call["alpha"], 4)],
        [dec!(0.0485), dec!(0.0309)]
    );
    assert_eq!(
        rounded(&run("overlap funds/spdr-a.xlsx funds/invesco-a.csv")["overlap"], 3),
        dec!(0.514)
    );
}

#[test]
fn outcome_settles_a_call_only_when_the_closes_allow() {
    let file = |name, exit| {
        scratch(name, &format!("Date,Adj Close\n2026-03-02,1\n2026-03-03,100\n2026-03-04,{exit}"))
    };
    let (held, index) = (file("held.csv", 110), file("index.csv", 102));
    let outcome = |days| {
        data(&[
            "outcome",
            "--prices",
            &held,
            "--benchmark",
            &index,
            "--date",
            "2026-03-02",
            "--rating",
            "sell",
            "--days",
            days,
        ])
    };
    assert_eq!(
        (&outcome("1")["alpha"], &outcome("1")["verdict"]),
        (&json!("0.08"), &json!("wrong"))
    );
    assert_eq!(
        (&outcome("2")["status"], &outcome("2")["alpha"]),
        (&json!("pending"), &Value::Null)
    );
}

#[test]
fn the_overlap_of_a_fund_with_one_that_it_holds_is_a_floor() {
    let (folder, held) = (tempfile::tempdir().unwrap(), "tests/fixtures/broad-fund.csv");
    let text = fs::read_to_string(root().join(held)).unwrap();
    let of_funds = folder.path().join("of-funds.csv");
    fs::write(&of_funds, text.replace("(VTI)", "(FOF)").replace("MSFT,", "VTI,")).unwrap();
    let found = data(&["overlap", of_funds.to_str().unwrap(), held]);
    assert_eq!(found["status"], "qualified");
    assert!(found["reasons"].to_string().contains("holds the fund VTI"), "{found}");
}
