//! The export as Markdown.

use std::collections::{BTreeMap, BTreeSet};

use pulldown_cmark::{Event, Parser, Tag};

use super::desk::*;
use crate::{
    decision::{Decision, Rating},
    evidence::{Direction, Evidence},
    hypothesis::{Outcome, Side},
    lesson::Lesson,
    note::Note,
    transaction::{Transaction, TransactionKind},
    trust::Role,
    *,
};

fn exported(me: &Desk) -> BTreeMap<String, String> {
    let export = me.view().as_markdown();
    assert_eq!(export.missing, 0);
    let text = |file: &File| String::from_utf8(file.bytes().to_vec()).unwrap();
    let files: BTreeMap<_, _> = export.files.iter().map(|it| (it.0.clone(), text(&it.1))).collect();
    assert_eq!(files.len(), export.files.len());
    files
}

fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

fn jot(me: &mut Desk, text: &str) -> Digest {
    me.add(&Note { text: text.into() })
}

/// A thesis with a bit of everything, a note and a review.
fn story() -> Desk {
    let mut me = Desk::new(1);
    let first = me.believe("Demand is cyclical.");
    let thesis = me.rewrite(first, "Demand is **structural**.");
    let case = me.suppose(thesis, Side::Bear);
    let claim = "One maker quotes 40 weeks.".into();
    let evidence = Evidence { claim, direction: Direction::Confirming, symbol: None };
    let url = Some("https://example.org/a_(b)".into());
    let source =
        Source { kind: "web".into(), title: Some("Survey".into()), url, published_at: None };
    me.write(|act| act.add_evidence(case, &evidence, &source, None));
    me.resolve(case, Outcome::Confirmed);
    let decision = Decision::new(symbol("ETN"), Rating::Buy, "=Backlog".into(), me.today());
    let decision = me.write(|act| act.decide(&decision, Some(thesis), &[]));
    me.decide("KO", Rating::Sell);
    me.wait(100).market("ETN", 100..190);
    me.market("SPY", [100; 90]);
    me.write(|act| act.learn(decision, &Lesson { text: "Backlog leads.".into() }));
    jot(&mut me, "Look at $PWR next");
    me.write(|act| act.finalize(None, Some("A calm week & little else.")));
    me
}

#[test]
fn a_thesis_is_one_file_with_all_that_belongs_to_it() {
    let files = exported(&story());
    assert_has(
        &files["Theses/Grid.md"],
        &[
            "date: 2026-03-02\nstatus: \"active\"\ntickers: [\"ETN\"]\n---\n\n# Grid\n\nDemand is **structural**.",
            "## Bear case: Lead times stay long",
            "**Against the thesis**, 2026-03-02, from [Survey](https://example.org/a_%28b%29):\n\n> One maker",
            "### Buy ETN, 2026-03-02",
            "- After 5 trading days: +",
            "> Backlog leads.",
            "*Until 2026-03-02 (second thoughts) it read:*\n\n**Narrative:** Demand is cyclical.",
        ],
    );
    assert_has(&files["Decisions.md"], &["## Sell KO, 2026-03-02", "> Why not"]);
    assert_has(&files["Notes/2026-06-10 Look at $PWR next.md"], &["date: 2026-06-10", "[\"PWR\"]"]);
    assert_has(
        &files["Reviews/2026-06-10 Review.md"],
        &[
            "# Review of",
            "## In summary\n\nA calm week & little else.",
            "| Date | Decision |",
            "|---|",
        ],
    );
    assert_has(&files["Attachments/2026-06-10 Review.html"], &["<!doctype html>"]);
    assert_has(&files["decisions.csv"], &["2026-03-02,ETN,Buy,'=Backlog,Grid,Me,"]);
}

#[test]
fn the_contents_link_to_every_file_but_the_attachments() {
    let files = exported(&story());
    let address = |event| match event {
        Event::Start(Tag::Link { dest_url, .. }) => Some(dest_url.replace("%20", " ")),
        _ => None,
    };
    let linked: BTreeSet<_> = Parser::new(&files["README.md"]).filter_map(address).collect();
    let is_listed = |path: &&String| *path != "README.md" && !path.starts_with("Attachments/");
    assert_eq!(linked, files.keys().filter(is_listed).cloned().collect());
}

#[test]
fn transactions_and_holdings_are_sheets() {
    let mut me = Desk::new(1);
    me.add(&snapshot("2026-03-01", &[("KO", 10, 60), ("Cash", 1, 50)]));
    let mut deposit = Transaction::new(
        "@Bank".into(),
        date("2026-02-02"),
        TransactionKind::Deposit,
        Currency::USD,
    );
    deposit.amount = Some(500.into());
    me.write(|act| act.type_transaction(&deposit, None, None));
    let files = exported(&me);
    assert_has(&files["transactions.csv"], &["'@Bank,2026-02-02,,Deposit,,,,,,,500,,USD"]);
    assert_has(&files["holdings.csv"], &["Main,2026-03-02,KO,,,10,600,USD", "Cash,,,,50,USD"]);
    assert_has(&files["statements.csv"], &["Main,2026-03-01,KO,,,,,10,60,USD,600,,USD"]);
}

#[test]
fn what_was_erased_withdrawn_or_only_shared_is_absent() {
    let mut me = Desk::new(1);
    let first = me.believe("Secret one");
    me.rewrite(first, "Public");
    let erased = jot(&mut me, "Secret two");
    me.write(|act| act.erase(&[first, erased], &[], "private"));
    let withdrawn = jot(&mut me, "Secret three");
    me.write(|act| act.withdraw(withdrawn, None));
    let mut friend = Desk::new(2);
    jot(&mut friend, "Secret four");
    me.meet(&friend, Role::Peer);

    let files = exported(&me);
    assert_has(&files["Theses/Grid.md"], &["Public"]);
    assert!(!format!("{files:?}").contains("Secret"), "{files:?}");
}

#[test]
fn any_text_gives_safe_and_distinct_names_and_stays_text() {
    const PIECES: [&str; 22] = [
        "../",
        "CON",
        "con.",
        "a",
        "A",
        "é",
        "e\u{301}",
        " 2",
        "\\",
        ":",
        "\n",
        "\n\n",
        "\u{202e}",
        "\u{1b}[2J",
        "<script>",
        "<div>\n",
        "![x](https://example.org/x)",
        "```\n",
        "`",
        "车用芯片车用芯片车用芯片",
        "<img src=x>",
        "> ",
    ];
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut me = Desk::new(1);
        for _ in 0..8 {
            let mut text = || -> String {
                (0..random.usize(1..6)).map(|_| PIECES[random.usize(..PIECES.len())]).collect()
            };
            let thesis = thesis(&text(), &text());
            drop(me.attempt(|act| act.write_thesis(&thesis, None)));
        }
        let files = exported(&me);
        let folded: BTreeSet<_> = files.keys().map(|path| path.to_lowercase()).collect();
        assert_eq!(folded.len(), files.len(), "seed {seed}");
        for (path, text) in files.iter().filter(|(path, _)| path.ends_with(".md")) {
            let name = path.strip_prefix("Theses/").unwrap_or(path);
            let is_safe = !name.contains(['/', '\\', ':', '\n', '\u{202e}', '\u{1b}'])
                && !name.starts_with('.')
                && !name.to_lowercase().starts_with("con.")
                && name.len() < 100;
            assert!(is_safe, "seed {seed}: {path:?}");
            let is_live = |event: Event| {
                matches!(
                    event,
                    Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. })
                )
            };
            assert!(!Parser::new(text).any(is_live), "seed {seed}: {text}");
            let ends_in_prose =
                Parser::new(text).any(|event| event == Event::Text("Symbols:".into()));
            assert!(path == "README.md" || ends_in_prose, "seed {seed}: {text}");
        }
    }
}

#[test]
fn evidence_that_was_filed_from_a_note_has_the_notes_date() {
    let mut me = Desk::new(1);
    let thesis = me.believe("Why");
    jot(me.wait(3), "Orders rose");
    let note = me.view().loose_notes(1).items.remove(0);
    let found = serde_json::json!({ "claim": note.text, "direction": "confirming" });
    let found = serde_json::from_value(found).unwrap();
    me.wait(60).write(|act| act.add_evidence(thesis, &found, &Default::default(), Some(&note)));
    let all: String = exported(&me).into_values().collect();
    assert_has(&all, &["**For the thesis**, 2026-03-05"]);
}
