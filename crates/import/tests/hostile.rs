//! No file makes a reader panic or hang, and a file past a limit is refused by name.
#![cfg(test)]

use std::{fs, io::Write};

use priors_import::{Answers, Error, Question, Reading, encrypted, layout, read};
use proptest::{
    collection::vec,
    prelude::*,
    sample::Index,
    test_runner::{Config, RngSeed},
};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures");
const SPLINTERS: [&str; 16] = [
    "\"",
    ",",
    ";",
    "\n",
    "\t",
    "{",
    "]",
    "-",
    "é",
    "\0",
    "99999999999999999999999999999",
    "0",
    "1e400",
    "9999-12-31",
    "<",
    "|",
];
const OTHERS: [&str; 4] = [
    "Date,Close,Adj Close\n2026-03-02,10.5,10.4\n2026-03-03,11,10.9\n",
    "Date,USD,JPY\n2026-03-02,1.1,160\n",
    "[2026-03-02 | XYL | Buy | +1.0% | +0.5% | 5d]\n\nDECISION:\nRating: Buy\n\nREFLECTION:\nIt was right.\n\n<!-- ENTRY_END -->\n",
    "```json\n{\"priors_reply\": 1, \"records\": [{\"type\": \"note\", \"text\": \"é\"}]}\n```",
];

fn seeds() -> Vec<(String, Vec<u8>)> {
    let mut paths: Vec<_> = fs::read_dir(FIXTURES)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
        .collect();
    paths.sort();
    let files = paths
        .into_iter()
        .map(|path| (path.file_name().unwrap().to_string_lossy().into(), fs::read(path).unwrap()));
    files
        .chain(OTHERS.map(|text| ("a file".into(), text.into())))
        .chain([("bundle.json".into(), bundle())])
        .collect()
}

fn bundle() -> Vec<u8> {
    use priors_core::{Act, Draft, Journal, Moment, Signer, View, note::Note};
    let (signer, now, mut journal) =
        (Signer::from_seed(&[1; 32]), "2026-03-02T12:00:00Z".parse().unwrap(), Journal::default());
    let view = View::new(&journal, signer.did(), Moment::Present(now));
    let mut act = Act::begin(&view, &signer, [0; 32]).unwrap();
    act.add(Draft::new(&Note { text: "Private".into() }).unwrap()).unwrap();
    let batch = act.seal();
    journal.append(&batch);
    journal.everything().sign(&[], &signer, now).into()
}

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_mangled_file_is_read_or_refused(
        (name, mut bytes) in proptest::sample::select(seeds()),
        edits in vec((any::<Index>(), 0..12_usize, 0..=SPLINTERS.len()), 1..6),
        salvage in proptest::bool::weighted(0.1),
    ) {
        let original = bytes.clone();
        for (at, length, splinter) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + length), SPLINTERS.get(splinter).unwrap_or(&"").bytes());
        }
        let answers = Answers { salvage, ..Answers::default() };
        drop(layout(&bytes, &answers));
        match read(&name, &bytes, &answers) {
            Ok(Reading::Bundle(read)) => prop_assert!(read.batch().records().iter().all(|record| String::from_utf8_lossy(&original).contains(record.json()))),
            Ok(_) => {}
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }
}

fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> String {
    read(name, bytes.as_ref(), &Answers::default()).unwrap_err().to_string()
}

#[test]
fn a_bundle_whose_start_is_damaged_is_still_known_for_one() {
    let whole = bundle();
    for damaged in [whole[9..].to_vec(), [&[0xff, 0, 0xfe][..], &whole[3..]].concat()] {
        let error = read("backup", &damaged, &Answers::default()).unwrap_err();
        assert!(matches!(error, Error::Bundle(_)), "{error}");
    }
}

#[test]
fn deep_nesting_and_multiplying_aliases_are_refused() {
    assert!(
        refusal("deep.json", format!("{{\"a\":{}", "[".repeat(100_000)))
            .contains("recursion limit")
    );
    assert!(
        refusal("deep.yaml", format!("title: {}", "[".repeat(100_000))).contains("cannot be read")
    );
    assert!(
        refusal("pasted text", format!("{{\"priors_reply\":{}}}", "[".repeat(100_000)))
            .contains("nested too deeply")
    );
    let nested =
        |depth| format!("title: T\nnarrative: N\nmore: {}{}", "[".repeat(depth), "]".repeat(depth));
    assert!(read("deep.yaml", nested(63).as_bytes(), &Answers::default()).is_ok());
    assert!(refusal("deep.yaml", nested(64)).contains("nested more than 64 levels deep"));
    let laughs: String = (1..12)
        .map(|n| format!("a{n}: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 9].join(", ")))
        .collect();
    assert!(
        refusal("laughs.yaml", format!("title: T\nnarrative: N\na0: &a0 ha\n{laughs}"))
            .contains("cannot be read")
    );
}

#[test]
fn a_small_workbook_that_unpacks_without_end_is_refused() {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive.start_file("0", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(&vec![b' '; 8 << 20]).unwrap();
    (1..30).for_each(|copy| archive.deep_copy_file("0", &copy.to_string()).unwrap());
    assert!(
        refusal("bomb.xlsx", archive.finish().unwrap().into_inner()).contains("more than 200 MB")
    );
}

#[test]
fn an_encrypted_backup_opens_only_with_its_passphrase() {
    let sealed = encrypted::encrypt(&bundle(), "correct horse").unwrap();
    assert!(!String::from_utf8_lossy(&sealed).contains("Private"));
    let open = |passphrase: Option<&str>| {
        read(
            "backup.age",
            &sealed,
            &Answers { passphrase: passphrase.map(Into::into), ..Answers::default() },
        )
    };
    for (passphrase, was_wrong) in [(None, false), (Some("wrong"), true)] {
        assert_eq!(
            open(passphrase).unwrap_err(),
            Error::Ambiguous(Question::Passphrase { was_wrong })
        );
    }
    assert!(matches!(open(Some("correct horse")), Ok(Reading::Bundle(_))));
}
