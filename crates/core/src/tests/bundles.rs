use serde_json::{Value, json};

use super::desk::*;
use crate::{
    bundle::verify,
    format::{proof, seal::Seal},
    health::Level,
    hypothesis::Side,
    trust::Role,
    value::json,
    *,
};

fn exported() -> (Desk, Value) {
    let mut me = Desk::new(1);
    me.believe("Grüße, 世界 \u{1f680} \u{7f}\n");
    me.write(|act| {
        act.add(Draft::new(&snapshot("2026-03-01", &[("A", 1, 1)]))?)?;
        act.came_from("a.csv", &File::new(*b"A,1,1"))
    });
    let text = me.sign(&me.journal.everything());
    (me, serde_json::from_str(&text).unwrap())
}

fn fault(bundle: &Value) -> String {
    verify(bundle.to_string().as_bytes()).unwrap_err().to_string()
}

/// A bundle of `records` as they are, sealed and exported by `desk`.
fn signed(desk: &Desk, records: &[Value]) -> Value {
    let digests = records.iter().map(|record| Digest::of(json::canonical(record))).collect();
    let seal: Value =
        serde_json::from_str(&Seal::sign(digests, &desk.signer, desk.now).json).unwrap();
    let mut bundle =
        json!({ "format": bundle::FORMAT, "records": records, "seals": [seal], "files": {} });
    bundle["proof"] = proof::sign(Digest::of(json::canonical(&bundle)), &desk.signer, desk.now);
    bundle
}

fn record(desk: &Desk, kind: &str, body: Value) -> Value {
    json!({ "type": kind, "author": desk.did(), "recorded_at": desk.now, "salt": "s", "body": body })
}

#[test]
fn reformatting_a_bundle_changes_nothing() {
    let (me, bundle) = exported();
    let pretty = format!("\u{feff}{bundle:#}").replace('\n', "\r\n");
    assert_eq!(verify(pretty.as_bytes()).unwrap().signers(), [(me.did(), 3)].into());
}

#[test]
fn every_kind_of_tampering_is_named_with_its_place() {
    type Tamper = fn(&mut Value);
    let cases: [(Tamper, &str); 9] = [
        (
            |b| b["records"][0]["body"]["title"] = "Edited".into(),
            "record 1 (thesis) is covered by no seal",
        ),
        (
            |b| drop(b["records"].as_array_mut().unwrap().pop()),
            "the bundle as a whole is not valid: its signature",
        ),
        (
            |b| b["seals"][1]["records"] = json!([]),
            "seal 2 is not valid: its signature does not match",
        ),
        (
            |b| b["files"].as_object_mut().unwrap().values_mut().for_each(|f| *f = "AAAA".into()),
            "the attached file",
        ),
        (
            |b| b["proof"]["cryptosuite"] = "none".into(),
            "\"cryptosuite\" must be \"eddsa-jcs-2022\"",
        ),
        (|b| b["proof"]["created"] = "2020-01-01T00:00:00Z".into(), "its signature does not match"),
        (|b| drop(b.as_object_mut().unwrap().remove("proof")), "it has no proof"),
        (|b| b["format"] = "priors-bundle/2".into(), "priors-bundle/2, which is newer"),
        (|b| b["records"][1]["author"] = "me".into(), "record 2 is malformed"),
    ];
    for (tamper, message) in cases {
        let mut bundle = exported().1;
        tamper(&mut bundle);
        assert!(fault(&bundle).contains(message), "{}", fault(&bundle));
    }
}

#[test]
fn empty_cut_off_and_ambiguous_json_is_refused() {
    let text = exported().1.to_string();
    let message = |text: &str| verify(text.as_bytes()).unwrap_err().to_string();
    assert_eq!(message(" \n"), "the file is empty");
    assert!(message(&text[..99]).contains("cut off: it ends early, at line 1, column 99"));
    assert!(
        message(&text.replacen('{', r#"{"format":"x","#, 1))
            .contains("duplicate key \"format\" at line 1")
    );
    let inexact = r#"{"format":"priors-bundle/1","n":9007199254740992}"#;
    assert!(message(inexact).contains("too large to be exact"));
    assert!(message(&"[".repeat(100_000)).contains("recursion limit"));
}

#[test]
fn a_record_sealed_by_another_key_than_its_author_is_forged() {
    let (victim, forger) = (Desk::new(1), Desk::new(2));
    let bundle = signed(&forger, &[record(&victim, "note", json!({ "text": "Sell everything" }))]);
    assert!(fault(&bundle).starts_with("record 1 is forged"));
}

#[test]
fn a_seal_that_claims_another_keys_record_cannot_spoil_later_exports() {
    let (mut victim, mut forger) = (Desk::new(1), Desk::new(2));
    let theirs = victim.believe("why");
    let seal = Seal::sign(vec![theirs, forger.believe("bait")], &forger.signer, forger.now);
    forger.journal.append(&Batch { seals: vec![seal.into()], ..Batch::default() });
    let poisoned = forger.export();
    assert!(victim.attempt(|act| act.import_bundle(&poisoned, "bait.json", &[])).is_err());

    let mut third = Desk::new(3);
    third.pull(&forger);
    third.pull(&victim);
    assert_eq!(third.export().batch().records().len(), 2);
}

#[test]
fn what_cannot_be_read_is_kept_exported_unchanged_and_qualifies_health() {
    let (mut me, writer) = (Desk::new(1), Desk::new(2));
    let thesis = me.believe("why");
    let bull = me.suppose(thesis, Side::Bull);
    let mut unknown = record(&writer, "forecast", json!([1, 0.5]));
    unknown["colour"] = "teal".into();
    let mut garbled = record(&writer, "resolution", json!({ "outcome": "sort of" }));
    garbled["links"] = json!([{ "rel": "part_of", "to": bull }]);
    let bundle =
        verify(signed(&writer, &[unknown.clone(), garbled]).to_string().as_bytes()).unwrap();
    me.write(|act| act.import_bundle(&bundle, "new.json", &[writer.grant(Role::Me)]));

    let health = me.view().health(&me.thesis(thesis));
    assert_eq!((health.level, health.left_out), (Level::Untested, 1));
    assert!(me.export().batch().records().iter().any(|record| record.value() == unknown));
}

#[test]
fn a_damaged_or_newer_stored_batch_says_which_it_is() {
    assert!(matches!(Batch::from_row(b"priors-row/2\n"), Err(Damaged::Newer)));
    assert!(matches!(Batch::from_row(b"priors-row/1\n\0\x09"), Err(Damaged::Unreadable)));
}
