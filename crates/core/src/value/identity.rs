//! The codes that tell one instrument from another with the same ticker.

/// What one row of one file says of an instrument's identity.
#[derive(Clone, Copy, Default)]
pub(crate) struct Identity<'a> {
    pub isin: Option<&'a str>,
    pub cusip: Option<&'a str>,
    pub market: Option<&'a str>,
}

impl Identity<'_> {
    /// A North American ISIN contains its CUSIP, so the two give one code.
    pub fn codes(self) -> Vec<String> {
        let cusip_in_isin = self
            .isin
            .filter(|isin| isin.starts_with("US") || isin.starts_with("CA"))
            .and_then(|isin| isin.get(2..11));
        let isin_code = cusip_in_isin.or(self.isin);
        [isin_code, self.cusip].into_iter().flatten().map(str::to_uppercase).collect()
    }

    pub fn market(self) -> Option<String> {
        let is_american = self.isin.is_some_and(|isin| isin.starts_with("US"));
        self.market.or(is_american.then_some("US")).map(Into::into)
    }
}
