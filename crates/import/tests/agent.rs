#![cfg(test)]

use priors_core::decision::Rating;
use priors_import::{Answers, Error, Reading, agent::Calls, read};
use rust_decimal::dec;
use serde_json::json;

const LOG: &str = "[2026-01-05 | ETN | Underweight | +9.0% | +8.2% | 5d]

DECISION:
**Rating**: Underweight

Orders look soft.

REFLECTION:
The call was correct. Orders were soft.

<!-- ENTRY_END -->

[2026-01-12 | KO | Hold | pending]

DECISION:
**Rating**: Buy

<!-- ENTRY_END -->
";

fn attempt(text: &str) -> Result<Calls, Error> {
    let Reading::Calls(calls) = read("a file", text.as_bytes(), &Answers::default())? else {
        panic!()
    };
    Ok(calls)
}

#[test]
fn a_memory_log_gives_each_call_and_where_its_words_disagree_with_it() {
    let calls = attempt(LOG).unwrap().calls;
    assert_eq!(calls[0].reported.as_ref().unwrap().alpha, Some(dec!(0.082)));
    assert!(calls[0].discrepancies()[0].to_string().ends_with("was wrong."));
    assert_eq!(
        (calls[1].rating, calls[1].rating_in_text, &calls[1].reported),
        (Rating::Hold, Some(Rating::Buy), &None)
    );
    assert_eq!(attempt(&LOG.replace('\n', "\r\n")).unwrap().calls, calls);
}

#[test]
fn an_entry_that_is_cut_off_is_left_out_and_a_bad_tag_is_named() {
    let read = attempt(&LOG[..LOG.len() - 25]).unwrap();
    assert_eq!((read.calls.len(), read.left_out[0].reason.as_str()), (1, "the entry is cut off"));
    assert!(
        attempt(&LOG.replace("+8.2%", "eight"))
            .unwrap_err()
            .to_string()
            .starts_with("row 1: \"eight\"")
    );
}

#[test]
fn a_state_log_and_a_report_of_one_run_are_one_call() {
    let text = "**Rating**: Sell\n\nMargins have peaked.";
    let run = json!({ "company_of_interest": "ETN", "trade_date": "2026-01-05", "final_trade_decision": text });
    let report = format!(
        "# Trading Analysis Report: ETN\n\n## V. Portfolio Manager Decision\n\n### Portfolio Manager\n{text}\n"
    );
    let [bare, keyed, report] = [run.to_string(), json!({ "2026-01-05": run }).to_string(), report]
        .map(|file| attempt(&file).unwrap().calls.remove(0));
    assert_eq!(bare, keyed);
    assert_eq!(
        (report.rating, report.text_digest(), report.date),
        (Rating::Sell, bare.text_digest(), None)
    );
}
