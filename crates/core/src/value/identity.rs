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
        let within = self
            .isin
            .filter(|isin| isin.starts_with("US") || isin.starts_with("CA"))
            .and_then(|isin| isin.get(2..11));
        within.or(self.isin).into_iter().chain(self.cusip).map(str::to_uppercase).collect()
    }

    pub fn market(self) -> Option<String> {
        self.market
            .or(self.isin.and_then(|isin| isin.get(..2)).filter(|country| *country == "US"))
            .map(Into::into)
    }
}
