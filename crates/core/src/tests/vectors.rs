//! Published test vectors. The test command runs these where the samples are at hand.

use std::{fs, path::PathBuf};

use rust_decimal::Decimal;
use serde_json::Value;

use crate::{format::proof, returns::modified_dietz, value::json, *};

fn vectors(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared/samples/vectors").join(name)
}

fn read(path: PathBuf) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

#[test]
#[ignore = "reads the samples, which are not part of the project"]
fn rfc_8785_vectors_canonicalise() {
    let folder = vectors("jcs");
    for name in ["arrays", "french", "structures", "unicode", "values", "weird"] {
        let expected = fs::read_to_string(folder.join(format!("output/{name}.json"))).unwrap();
        assert_eq!(json::canonical(&read(folder.join(format!("input/{name}.json")))), expected);
    }
}

#[test]
#[ignore = "reads the samples, which are not part of the project"]
fn the_w3c_eddsa_jcs_2022_vector_verifies_and_its_signature_is_reproduced() {
    let folder = vectors("eddsa-jcs-2022");
    let text = |name| fs::read_to_string(folder.join(name)).unwrap();
    let secret =
        read(folder.join("keyPair.json"))["privateKeyMultibase"].as_str().unwrap()[1..].to_owned();
    let signer =
        Signer::from_seed(bs58::decode(secret).into_vec().unwrap()[2..].try_into().unwrap());

    let mut document = read(folder.join("signedJCS.json"));
    assert_eq!(proof::verify(&mut document), Ok(signer.did()));
    assert_eq!(Digest::of(json::canonical(&document)).to_string(), text("docHashJCS.txt"));
    assert_eq!(
        hex::encode(signer.sign(&hex::decode(text("combinedHashJCS.txt")).unwrap())),
        text("sigHexJCS.txt")
    );
}

#[test]
#[ignore = "reads the samples, which are not part of the project"]
fn did_key_vectors_derive_from_their_seeds() {
    let file = vectors("did-key/ed25519-x25519.json");
    for (did, vector) in read(file).as_object().unwrap() {
        let seed = hex::decode(vector["seed"].as_str().unwrap()).unwrap();
        let derived = Signer::from_seed(&seed.try_into().unwrap()).did();
        assert_eq!((derived.to_string(), derived), (did.clone(), did.parse().unwrap()));
    }
}

#[test]
#[ignore = "reads the samples, which are not part of the project"]
fn modified_dietz_vectors_hold() {
    let file = vectors("returns.json");
    let number = |value: &Value| Decimal::try_from(value.as_f64().unwrap()).unwrap();
    let dated =
        |date: &Value, amount: &Value| (date.as_str().unwrap().parse().unwrap(), number(amount));
    let all = read(file);
    let cases: Vec<_> = all["vectors"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|v| v["kind"] == "modified_dietz")
        .collect();
    assert!(!cases.is_empty());
    for case in cases {
        let given = &case["inputs"];
        let flows: Vec<_> = given["flows"]
            .as_array()
            .unwrap()
            .iter()
            .map(|f| dated(&f["date"], &f["amount"]))
            .collect();
        let (start, end) = (
            dated(&given["start_date"], &given["start_value"]),
            dated(&given["end_date"], &given["end_value"]),
        );
        match modified_dietz(start, end, &flows).value() {
            Some(dietz) => assert!(
                (dietz.rate - number(&case["expected"])).abs() <= number(&case["tolerance"]),
                "{case}"
            ),
            None => assert!(case["expected"].is_null(), "{case}"),
        }
    }
}

#[test]
#[ignore = "reads the samples, which are not part of the project"]
fn chained_return_xirr_overlap_and_hhi_vectors_hold() {
    let file = vectors("returns.json");
    let number = |value: &Value| Decimal::try_from(value.as_f64().unwrap()).unwrap();
    let list = |value: &Value| value.as_array().unwrap().clone();
    let fund = |weights: &Value| {
        let names: Vec<_> =
            weights.as_object().unwrap().keys().map(|name| (name.as_str(), 0)).collect();
        let mut fund = super::desk::holdings(&names);
        fund.securities
            .iter_mut()
            .for_each(|held| held.weight = number(&weights[held.symbol.as_str()]));
        fund
    };
    let mut checked = 0;
    for case in list(&read(file)["vectors"]) {
        let given = &case["inputs"];
        let found = match case["kind"].as_str().unwrap() {
            "twr" => returns::chain(list(&given["periods"]).iter().map(|period| {
                // A flow at the start of a period is one at the end of the day on which it starts.
                let (start, end) = ("2020-01-01".parse().unwrap(), "2020-02-01".parse().unwrap());
                let flows = [(start, number(&period["flow_at_start"]))];
                modified_dietz(
                    (start, number(&period["start_value"])),
                    (end, number(&period["end_value"])),
                    &flows,
                )
                .value()
                .unwrap()
                .rate
            })),
            "xirr" => {
                let flows: Vec<_> = list(&given["flows"])
                    .iter()
                    .map(|f| (f["date"].as_str().unwrap().parse().unwrap(), number(&f["amount"])))
                    .collect();
                returns::xirr(&flows).value().copied()
            }
            "overlap" => super::desk::Desk::new(1)
                .view()
                .overlap(&fund(&given["a"]), &fund(&given["b"]))
                .value()
                .map(|overlap| overlap.total),
            "brier" => {
                let came_true = list(&given["outcome"]);
                let forecasts = list(&given["p"])
                    .iter()
                    .zip(came_true.iter())
                    .map(|(p, outcome)| (number(p), !number(outcome).is_zero()))
                    .collect::<Vec<_>>();
                track::brier(&forecasts).map(|score| score.value)
            }
            "hhi" => exposure::hhi(
                list(&given["weights_pct"])
                    .iter()
                    .map(|percent| number(percent) / Decimal::ONE_HUNDRED),
            ),
            _ => continue,
        };
        assert_eq!(found.is_none(), case["expected"].is_null(), "{case}");
        assert!(
            found.is_none_or(
                |found| (found - number(&case["expected"])).abs() <= number(&case["tolerance"])
            ),
            "{found:?} {case}"
        );
        checked += 1;
    }
    assert!(checked > 10);
}
