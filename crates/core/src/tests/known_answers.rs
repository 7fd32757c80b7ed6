//! Canonical JSON, digests and signatures, against answers from another implementation: the Python
//! packages `rfc8785` and `cryptography`, used as in `examples/make_bundle.py`.

use serde_json::{Value, json};

use crate::{format::seal::Seal, value::json::canonical, *};

const KEY: &str = "did:key:z6MkehRgf7yJbgaGfYsdoAsKdBPE3dj2CYhowQdcjqSJgvVd";
const RECORD: &str = "1c81152f777044754c5e5dde281807a759dcf398f87597384835f791620992df";
const SIGNATURE: &str =
    "z3AaEmv4m13HpzuLMhzN167CwrSxbxr2b6R77i4NXNSCnsw9xHSW2TUyFSwRKTQzFbysSfDQzBA6x4AqsPEfKnVgT";
const SEAL: &str = "19603fd3532ed83bdadcbc8f250bb0654f69468e8b66aff993d57e79f87a75e2";

fn signer() -> Signer {
    Signer::from_seed(&std::array::from_fn(|at| at as u8))
}

#[test]
fn canonical_json_sorts_by_utf_16_escapes_little_and_writes_the_shortest_numbers() {
    let cases = [
        (
            r#"{"b": [1, {"z": null, "a": true}], "a": {}, "B": "", "10": 0, "9": 0}"#,
            r#"{"10":0,"9":0,"B":"","a":{},"b":[1,{"a":true,"z":null}]}"#,
        ),
        (r#"{"\ufb01": 1, "\ud83d\udcc8": 2, "\u00e9": 3}"#, r#"{"é":3,"📈":2,"ﬁ":1}"#),
        (
            r#"["\u0001\b\t\n\f\r\u001f", "\"\\\/", "\u00e9\u20ac"]"#,
            r#"["\u0001\b\t\n\f\r\u001f","\"\\/","é€"]"#,
        ),
        (
            r#"[1.0, 12.50, -0.0, 1e3, 0.000001, 1e-7, 1.5e-9, 0.30000000000000004, 9007199254740991]"#,
            r#"[1,12.5,0,1000,0.000001,1e-7,1.5e-9,0.30000000000000004,9007199254740991]"#,
        ),
    ];
    for (typed, expected) in cases {
        assert_eq!(canonical(&serde_json::from_str(typed).unwrap()), expected);
    }
}

#[test]
fn a_seed_gives_its_known_key() {
    assert_eq!(signer().did().to_string(), KEY);
    assert_eq!(KEY.parse::<Did>().unwrap(), signer().did());
}

#[test]
fn a_record_has_its_known_digest() {
    let record = json!({
        "type": "note",
        "author": KEY,
        "recorded_at": "2026-03-02T07:00:00.000-05:00",
        "salt": "00000000-0000-4000-8000-000000000000",
        "body": { "text": "Kupfer wird knapp: 5 €" },
    });
    assert_eq!(Record::from_value(&record).unwrap().digest().to_string(), RECORD);
}

#[test]
fn a_seal_has_its_known_signature_and_holds_for_no_other_record() {
    let at = "2026-03-02T07:00:00-05:00".parse().unwrap();
    let seal = Seal::sign(vec![RECORD.parse().unwrap()], &signer(), at);
    let mut written: Value = serde_json::from_str(&seal.json).unwrap();
    assert_eq!(written["proof"]["proofValue"], SIGNATURE);
    assert_eq!(seal.digest.to_string(), SEAL);
    assert_eq!(Seal::verify(&written).ok(), Some(seal));
    written["records"][0] = SEAL.into();
    assert!(Seal::verify(&written).is_err());
}
