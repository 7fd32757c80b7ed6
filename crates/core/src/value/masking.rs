//! Hiding sums of money in people's own words, for a page that they will share.

const CURRENCIES: &str = "usd eur gbp cad aud chf jpy inr cny hkd dollars euros pounds yen rupees \
                          shares thousand million grand";

fn is_a_unit(word: Option<&&str>) -> bool {
    word.is_some_and(|word| {
        CURRENCIES
            .split(' ')
            .any(|unit| word.trim_matches(|c: char| !c.is_alphabetic()).eq_ignore_ascii_case(unit))
    })
}

fn is_a_sum(word: &str) -> bool {
    let bare = word.trim_matches(|c: char| !c.is_alphanumeric());
    let is_a_year = bare
        .get(..4)
        .and_then(|year| year.parse::<u16>().ok())
        .is_some_and(|year| (1990..2100).contains(&year))
        && !bare[4..].starts_with(|c: char| c.is_numeric());
    let is_scaled = ["k", "m", "bn"].iter().any(|scale| {
        bare.to_lowercase().strip_suffix(scale).is_some_and(|size| size.parse::<f64>().is_ok())
    });
    word.contains(['$', '€', '£', '¥', '₹', '万', '元'])
        || is_scaled
        || (bare.chars().filter(|c| c.is_numeric()).count() > 3
            && !is_a_year
            && !word.contains('%'))
}

/// A guess: it hides numbers with a currency, a scale or over three digits, other than years.
pub fn without_amounts(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    let mask = |(at, word): (usize, &&'_ str)| {
        let has_unit = is_a_unit(words.get(at + 1))
            || is_a_unit(at.checked_sub(1).and_then(|before| words.get(before)));
        if word.contains(char::is_numeric) && (has_unit || is_a_sum(word)) {
            "[…]".to_owned()
        } else {
            (*word).to_owned()
        }
    };
    words.iter().enumerate().map(mask).collect::<Vec<_>>().join(" ")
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
