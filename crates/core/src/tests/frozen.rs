//! A bundle and a database saved by each released format, which every later version must open
//! whole. Never change these files: a new format gets a folder of its own.

use std::{collections::BTreeSet, rc::Rc};

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::Value;

use super::machine::*;
use crate::{format::summary, health::Level, keeping::*, *};

/// The type of one record in `every-type-*.json`, which the release that stored it did not know.
const UNKNOWN: &str = "from_a_later_version";

pub fn frozen(name: &str) -> Vec<u8> {
    std::fs::read(format!(
        "{}/../../tests/fixtures/format-1/{name}.json",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

#[test]
fn the_bundle_and_the_database_of_the_first_format_give_the_same_journal() {
    let (bundle, database) = (
        bundle::verify(&frozen("bundle")).unwrap(),
        serde_json::from_slice::<Value>(&frozen("database")).unwrap(),
    );
    let (mut exported, mut stored) = (Journal::default(), Journal::default());
    exported.append(bundle.batch());
    for row in database["batches"].as_array().unwrap() {
        stored
            .append(&Batch::from_row(&STANDARD.decode(row[1].as_str().unwrap()).unwrap()).unwrap());
    }
    assert!(
        stored.records().all(|record| record.is_intact() && record.content().is_ok())
            && stored.seals().all(|seal| seal.is_intact())
    );
    assert_eq!(stored.everything().records(), exported.everything().records());
    let view = View::new(
        &stored,
        bundle.exporter(),
        Moment::Present("2027-01-01T12:00:00Z".parse().unwrap()),
    );
    let healths: Vec<_> = view.theses().iter().map(|thesis| view.health(thesis).level).collect();
    assert_eq!(healths, [Level::Strong, Level::Strong, Level::Failing, Level::Weakening]);
    assert_eq!(
        (view.calls().len(), view.reviews_where(|_| true).count(), view.inbox().waiting()),
        (12, 2, 3)
    );
}

/// The device that stored a frozen database.
fn device(name: &str) -> Tab {
    let database: Value = serde_json::from_slice(&frozen(name)).unwrap();
    let store = |name: &str| database[name].as_array().unwrap().iter();
    let bytes = |entry: &Value| STANDARD.decode(entry[1].as_str().unwrap()).unwrap();
    let seed = bytes(store("device").next().unwrap());
    let tab =
        Tab { signer: Signer::from_seed(&seed.try_into().unwrap()), ..Tab::new(0, &Rc::default()) };
    tab.now.set("2027-01-01T12:00:00Z".parse().unwrap());
    for row in store("batches") {
        tab.disk.borrow_mut().rows.insert(row[0].as_u64().unwrap() as u32, bytes(row));
    }
    for file in store("files") {
        tab.disk.borrow_mut().files.insert(file[0].as_str().unwrap().parse().unwrap(), bytes(file));
    }
    tab.reopened()
}

pub fn released_types() -> BTreeSet<String> {
    let bundle: Value = serde_json::from_slice(&frozen("every-type-bundle")).unwrap();
    let records = bundle["records"].as_array().unwrap().iter();
    records
        .map(|record| record["type"].as_str().unwrap().to_owned())
        .filter(|name| name != UNKNOWN)
        .collect()
}

#[test]
fn a_record_of_each_released_type_is_read_and_written_again_with_nothing_lost() {
    assert_eq!(released_types().len(), 44);
    let bundle = bundle::verify(&frozen("every-type-bundle")).unwrap();
    for record in bundle.batch().records().iter().filter(|record| record.kind() != UNKNOWN) {
        let restated = (record.declared().unwrap().codec().restate)(record);
        let restated = restated.unwrap_or_else(|| panic!("{record:?} cannot be read"));
        for (key, value) in record.value()["body"].as_object().unwrap() {
            assert_eq!(&restated[key], value, "{key} of {record:?}");
        }
    }
}

#[test]
fn a_database_with_a_record_of_an_unknown_type_is_sound_and_exports_whole() {
    let tab = device("every-type-database");
    let stored = tab.disk.borrow().rows.clone();
    let expected = bundle::verify(&frozen("every-type-bundle")).unwrap();
    let expected = expected.batch();
    assert!(
        expected
            .records()
            .iter()
            .any(|record| record.kind() == UNKNOWN && record.files().count() == 1)
    );

    let checked = run(check(&tab)).unwrap();
    assert_eq!(
        (checked.damage, checked.records, checked.files),
        (Vec::new(), expected.records().len(), expected.files().len())
    );
    assert_eq!(tab.disk.borrow().rows, stored);
    let backup = tab.backup();
    assert_eq!(
        (backup.batch().records(), backup.batch().files()),
        (expected.records(), expected.files())
    );
}

/// The release wrote 40 notes and a kept file with a round after each, and erased the seventh note.
#[test]
fn a_backup_folder_of_the_first_format_restores_whole() {
    let folder = Files::default();
    let path =
        format!("{}/../../tests/fixtures/format-1/backup-folder", env!("CARGO_MANIFEST_DIR"));
    for file in std::fs::read_dir(path).unwrap().map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        folder.borrow_mut().insert(name, std::fs::read(file.path()).unwrap());
    }
    let tab = Tab::new(1, &Rc::default());
    let synced = run(sync(&tab, &Shared(&tab, &folder), &mut Memory::default())).unwrap();
    assert_eq!(synced.problems, [""; 0]);

    let tab = tab.reopened();
    let notes = run(read(&tab, |view| view.all::<note::Note>().held));
    let notes: BTreeSet<_> = notes.iter().map(|note| note.text.clone()).collect();
    assert_eq!(notes, (1..=40).filter(|n| *n != 7).map(|n| format!("Note {n}")).collect());
    assert_eq!(tab.backup().batch().files(), [File::new(*b"A,1,1")]);
    assert_eq!(run(check(&tab)).unwrap().damage, [""; 0]);
}

/// If this fails, stored summaries would be used though they are out of date. Raise
/// `summary::RULES`, and then put its new value and the new digest here.
#[test]
fn summaries_change_only_with_their_version() {
    let mut summaries = Vec::new();
    for name in ["bundle", "every-type-bundle"] {
        for record in bundle::verify(&frozen(name)).unwrap().batch().records() {
            summaries = postcard::to_extend(record.summary(), summaries).unwrap();
        }
    }
    assert_eq!((summary::RULES, Digest::of(summaries).short().as_str()), (4, "fc9d4b8e6efd"));
}
