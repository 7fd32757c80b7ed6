//! The country in which a fund's holding is listed.

use crate::table::{Meaning, Row, Section};

/// Bloomberg follows a ticker with its market.
const MARKETS: [(&str, &str); 16] = [
    ("US", "US UW UN UQ UR UA UP UF"),
    ("GB", "LN"),
    ("DE", "GR GY"),
    ("FR", "FP"),
    ("JP", "JP JT"),
    ("CA", "CN CT"),
    ("CH", "SW SE"),
    ("AU", "AU AT"),
    ("NL", "NA"),
    ("SE", "SS"),
    ("IT", "IM"),
    ("ES", "SM SQ"),
    ("DK", "DC"),
    ("HK", "HK"),
    ("TW", "TT"),
    ("KR", "KS"),
];
const US_EXCHANGES: [&str; 4] = ["nasdaq", "nyse", "new york", "cboe bzx"];
const COUNTRIES: [(&str, &str); 16] = [
    ("US", "united states,usa,vereinigte staaten"),
    ("GB", "united kingdom,uk,vereinigtes königreich"),
    ("DE", "germany,deutschland"),
    ("FR", "france,frankreich"),
    ("JP", "japan"),
    ("CA", "canada,kanada"),
    ("CH", "switzerland,schweiz"),
    ("AU", "australia,australien"),
    ("NL", "netherlands,niederlande"),
    ("SE", "sweden,schweden"),
    ("IT", "italy,italien"),
    ("ES", "spain,spanien"),
    ("DK", "denmark,dänemark"),
    ("CN", "china"),
    ("TW", "taiwan"),
    ("IN", "india,indien"),
];

/// By the row's exchange, or else its country.
pub(super) fn of_row(section: &Section, row: &Row) -> Option<String> {
    let exchange = section.cell(row, Meaning::Exchange).to_lowercase();
    // Nasdaq also runs the Nordic exchanges, and NYSE once ran Euronext.
    let in_america = US_EXCHANGES.iter().any(|name| exchange.starts_with(name))
        && !["omx", "euronext", "nordic"].iter().any(|name| exchange.contains(name));
    let country = if in_america { "US".into() } else { section.text(row, Meaning::Country)? };
    let known = COUNTRIES
        .iter()
        .find(|(_, names)| names.split(',').any(|name| name == country.to_lowercase()));
    Some(known.map_or(country.to_uppercase(), |(code, _)| (*code).into()))
}

/// `NVDA US` as its ticker and its country.
pub(super) fn split_suffix(label: &str) -> Option<(&str, &'static str)> {
    let (ticker, suffix) = label.trim_end_matches(" Equity").split_once(' ')?;
    MARKETS
        .iter()
        .find(|(_, codes)| codes.split(' ').any(|code| code == suffix))
        .map(|(country, _)| (ticker, *country))
}
