//! A bundle and a database saved by each released format, which every later version must open
//! whole. Never change these files: a new format gets a folder of its own.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::Value;

use crate::{health::Level, *};

fn frozen(name: &str) -> Vec<u8> {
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
