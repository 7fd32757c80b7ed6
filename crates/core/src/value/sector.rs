//! One name for each sector, whatever an issuer calls it.

/// Each sector with the other names that issuers use, in lower case.
const SECTORS: [(&str, &[&str]); 11] = [
    (
        "Communication Services",
        &[
            "communication",
            "communications",
            "kommunikation",
            "telecommunications",
            "telecommunication services",
        ],
    ),
    ("Consumer Discretionary", &["consumer cyclical", "zyklische konsumgüter"]),
    ("Consumer Staples", &["consumer defensive", "nichtzyklische konsumgüter"]),
    ("Energy", &["energie"]),
    ("Financials", &["financial services", "financial", "finanzen", "finanzwesen"]),
    ("Health Care", &["healthcare", "gesundheitsversorgung", "gesundheitswesen"]),
    ("Industrials", &["industrie"]),
    ("Information Technology", &["technology", "it", "informationstechnologie"]),
    ("Materials", &["basic materials", "materialien", "werkstoffe"]),
    ("Real Estate", &["immobilien"]),
    ("Utilities", &["versorger"]),
];

/// The usual name of each sector.
pub fn names() -> impl Iterator<Item = &'static str> {
    SECTORS.iter().map(|(name, _)| *name)
}

/// A name that is not known is kept as it is.
pub(crate) fn usual(name: &str) -> String {
    let lower = name.trim().to_lowercase();
    let known = SECTORS
        .iter()
        .find(|(usual, others)| usual.to_lowercase() == lower || others.contains(&lower.as_str()));
    known.map_or(name.trim(), |(usual, _)| usual).into()
}
