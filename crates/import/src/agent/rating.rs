//! The rating that a text gives as its own.
//!
//! Only a labelled rating counts. A word in passing, someone else's rating, a list of choices and
//! labels that disagree all leave it unknown.

use priors_core::decision::Rating;

use super::labelled;

const WORDS: [(Rating, &[&str]); 5] = [
    (Rating::Buy, &["buy", "strong buy", "买入", "買入"]),
    (Rating::Overweight, &["overweight", "增持"]),
    (Rating::Hold, &["hold", "持有"]),
    (Rating::Underweight, &["underweight", "减持", "減持"]),
    (Rating::Sell, &["sell", "strong sell", "卖出", "賣出"]),
];

/// What a verdict is called, once "my", "final" and the like are taken off.
const VERDICTS: [&str; 10] =
    ["rating", "decision", "verdict", "call", "评级", "評級", "决策", "決策", "决定", "结论"];
/// These may be a step in carrying it out, so they count only where there is no verdict.
const ADVICE: [&str; 5] = ["recommendation", "action", "transaction proposal", "建议", "建議"];
const QUALIFIERS: [&str; 12] = [
    "my ",
    "our ",
    "final ",
    "overall ",
    "trading ",
    "trade ",
    "investment ",
    "我的",
    "最终",
    "最終",
    "交易",
    "投资",
];

/// The rating with which a value starts.
pub(super) fn word(value: &str) -> Option<Rating> {
    let value = value.to_lowercase();
    let (rating, rest) = split_rating(&value)?;
    let others = rest.trim_start().strip_prefix(['/', '|']).or(rest.strip_prefix(" or "));
    let is_choice = others.and_then(split_rating).is_some_and(|(other, _)| other != rating);
    (!is_choice).then_some(rating)
}

/// The rating word at the start of a value in lower case, and what follows it.
fn split_rating(value: &str) -> Option<(Rating, &str)> {
    let value = value.trim_start_matches(|c: char| !c.is_alphanumeric());
    let ends_word = |rest: &&str| {
        !rest.starts_with(|c: char| c.is_ascii_alphabetic())
            && !rest.starts_with("-side")
            && !rest.starts_with("-off")
    };
    WORDS.iter().find_map(|(rating, words)| {
        words.iter().find_map(|word| Some((*rating, value.strip_prefix(word).filter(ends_word)?)))
    })
}

fn without_qualifiers(mut label: &str) -> &str {
    while let Some(rest) = QUALIFIERS.iter().find_map(|word| label.strip_prefix(word)) {
        label = rest;
    }
    label
}

pub(super) fn of(text: &str) -> Rating {
    // What a model thought on the way is not what it concluded.
    let text = text.rsplit("</think>").next().unwrap_or(text).replace("\",", "\"\n");
    let lines: Vec<_> = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('>'))
        .collect();
    let found: Vec<_> = (0..lines.len())
        .filter_map(|at| labelled_rating(lines[at], lines.get(at + 1).copied()))
        .collect();
    agreed(&found, &VERDICTS).or_else(|| agreed(&found, &ADVICE)).unwrap_or(Rating::Unknown)
}

/// A line's label and the rating that it gives, on the line itself or on the `next`.
fn labelled_rating(line: &str, next: Option<&str>) -> Option<(String, Rating)> {
    let (label, value) = labelled(line).or_else(|| labelled(&format!("{line}:")))?;
    let rating = if value.is_empty() {
        // Under a heading, only a rating that stands alone is its value.
        word(next.filter(|next| next.split_whitespace().count() <= 2)?)?
    } else {
        word(&value)?
    };
    Some((without_qualifiers(&label).to_owned(), rating))
}

/// The rating under these labels: unknown if they disagree, and nothing if none is there.
fn agreed(found: &[(String, Rating)], labels: &[&str]) -> Option<Rating> {
    let mut ratings = found
        .iter()
        .filter(|(label, _)| labels.contains(&label.as_str()))
        .map(|(_, rating)| *rating);
    let first = ratings.next()?;
    Some(if ratings.all(|other| other == first) { first } else { Rating::Unknown })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_labelled_rating_is_read_however_it_is_written() {
        for text in [
            "**Rating**: Sell",
            "Rating：Sell",
            r#"{"Summary":"x","Rating":"Sell"}"#,
            "### **最终决策：卖出（Sell）**",
            "1. **Rating:** **SELL** – now",
            "## Final Rating\n\n**Sell**",
            "| Rating | Sell |",
            "<think>Rating: Buy</think>My Decision: Sell",
            "Rating: Sell\nAction: Hold the rest",
            "FINAL TRANSACTION PROPOSAL: **SELL**",
        ] {
            assert_eq!(of(text), Rating::Sell, "{text}");
        }
    }

    #[test]
    fn anything_less_is_unknown() {
        for text in [
            "This is not a Sell.",
            "Consensus rating: Buy",
            "The trader's decision: Buy",
            "> Rating: Buy",
            "Rating: Buy\nFinal decision: Hold",
            "Rating: Buy / Hold / Sell",
            "Rating: not a Buy",
            "Decision: Sell-side views differ",
            "Rating: Holdings are fine",
            "## Decision\nHold on, the data is missing",
        ] {
            assert_eq!(of(text), Rating::Unknown, "{text}");
        }
    }
}
