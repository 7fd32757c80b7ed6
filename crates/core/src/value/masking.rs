//! Hiding sums of money in people's own words, for a page that they will share.

/// Words that make the number beside them an amount.
const UNITS: &str = "usd eur gbp cad aud chf jpy inr cny hkd dollars euros pounds yen rupees \
                     shares thousand million grand";

fn is_a_unit(word: &str) -> bool {
    let letters = word.trim_matches(|c: char| !c.is_alphabetic());
    UNITS.split(' ').any(|unit| letters.eq_ignore_ascii_case(unit))
}

fn starts_with_a_year(word: &str) -> bool {
    let Some((start, rest)) = word.split_at_checked(4) else { return false };
    start.parse::<u16>().is_ok_and(|year| (1990..2100).contains(&year))
        && !rest.starts_with(char::is_numeric)
}

/// Such as `40k` or `1.5bn`.
fn is_scaled(word: &str) -> bool {
    let word = word.to_lowercase();
    let mut numbers = ["k", "m", "bn"].into_iter().filter_map(|scale| word.strip_suffix(scale));
    numbers.any(|number| number.parse::<f64>().is_ok())
}

fn is_a_sum(word: &str) -> bool {
    let bare = word.trim_matches(|c: char| !c.is_alphanumeric());
    let digits = bare.chars().filter(|c| c.is_numeric()).count();
    word.contains(['$', '€', '£', '¥', '₹', '万', '元'])
        || is_scaled(bare)
        || (digits > 3 && !starts_with_a_year(bare) && !word.contains('%'))
}

/// A guess: it hides numbers with a currency, a scale or over three digits, other than years.
pub fn without_amounts(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    let mut masked = Vec::with_capacity(words.len());
    for (at, &word) in words.iter().enumerate() {
        let unit_follows = words.get(at + 1).is_some_and(|next| is_a_unit(next));
        let unit_precedes = at > 0 && is_a_unit(words[at - 1]);
        let is_amount =
            word.contains(char::is_numeric) && (unit_follows || unit_precedes || is_a_sum(word));
        masked.push(if is_amount { "[…]" } else { word });
    }
    masked.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_are_hidden_and_percentages_years_and_tickers_stay() {
        assert_eq!(
            without_amounts("I put $25,000, then EUR 900, 40k, 12500 and 300 shares in."),
            "I put […] then EUR […] […] […] and […] shares in."
        );
        let harmless = "$ETN is up 14.25% since 2024, for 2 quarters to 2026-03-05.";
        assert_eq!(without_amounts(harmless), harmless);
    }
}
