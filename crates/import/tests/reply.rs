#![cfg(test)]

use priors_import::{Answers, Reading, read, reply::Reply};

const CASE: &str = r#"{"type": "hypothesis", "thesis": "grid", "side": "bear", "claim": "A", "invalidated_by": "B", "due_on": "2027-01-01"}"#;

fn reply(text: &str) -> Reply {
    let Ok(Reading::Reply(reply)) = read("pasted text", text.as_bytes(), &Answers::default())
    else {
        panic!("{text}")
    };
    reply
}

#[test]
fn a_reply_reads_the_same_however_a_chat_window_bent_it() {
    let block = format!("{{\"priors_reply\": 1, \"records\": [{CASE}]}}");
    let bent = [
        format!("Sure {{thing}}!\n```json\n{block}\n```\nThat is the \"priors_reply\" block."),
        block.replace("}]", "},]").replace(", ", ",\u{a0}"),
        block.replace('"', "”"),
        block.replace('_', "\\_"),
        format!("```\n[{CASE}]\n```"),
        format!(
            "```json\n{}\n```\n```priors-pack\n{{\"format\":\"priors-pack/1\"}}\n```\n{block}",
            block.replace("\"A\"", "\"…\"")
        ),
    ];
    bent.iter().for_each(|text| assert_eq!(reply(text), reply(&block), "{text}"));
}

#[test]
fn every_block_and_the_prose_are_kept_and_one_bad_record_costs_only_itself() {
    let bad = CASE.replace("\"side\"", "\"why\": \"x\", \"side\"");
    let read = reply(&format!(
        "{}\n```json\n[{CASE}]\n```\nAlso:\n```json\n[{bad}, {CASE}]\n```",
        "A long review. ".repeat(20)
    ));
    assert_eq!((read.sketches.len(), read.left_out[0].place.as_str()), (3, "record 2"));
}

#[test]
fn a_reply_that_is_cut_off_says_so() {
    let error = read(
        "pasted text",
        b"```json\n{\"priors_reply\": 1, \"records\": [{}, {\"type\"",
        &Answers::default(),
    )
    .unwrap_err();
    assert!(error.to_string().contains("send it again"));
}
