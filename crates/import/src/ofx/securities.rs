//! What an OFX file says of its securities.

use std::collections::HashMap;

use rust_decimal::{Decimal, dec};

use super::Tags;
use crate::Error;

const PERCENT_OF_PAR: Decimal = dec!(0.01);

/// Each by its UNIQUEID.
pub(super) struct Securities<'t> {
    descriptions: HashMap<&'t str, Tags<'t>>,
    factors: HashMap<&'t str, Decimal>,
}

impl<'t> Securities<'t> {
    pub fn of(file: Tags<'t>) -> Result<Self, Error> {
        let by_id = |name| {
            file.all(name).into_iter().filter_map(|info| Some((info.text("UNIQUEID")?, info)))
        };
        let mut factors = HashMap::new();
        for (aggregate, usual) in [
            ("POSDEBT", PERCENT_OF_PAR),
            ("POSOPT", Decimal::ONE_HUNDRED),
            ("STOCKINFO", Decimal::ONE),
            ("MFINFO", Decimal::ONE),
            ("DEBTINFO", PERCENT_OF_PAR),
            ("OPTINFO", Decimal::ONE_HUNDRED),
        ] {
            for (id, info) in by_id(aggregate) {
                factors.insert(id, info.number("SHPERCTRCT")?.unwrap_or(usual));
            }
        }
        Ok(Self { descriptions: by_id("SECINFO").collect(), factors })
    }

    pub fn text(&self, id: &str, name: &str) -> Option<&'t str> {
        self.descriptions.get(id)?.text(name)
    }

    /// What the units of a position or transfer are worth at its price, which for a bond is a
    /// percentage of face value, and for an option is that of one share.
    pub fn worth(&self, held: Tags) -> Result<Option<Decimal>, Error> {
        let id = held.text("UNIQUEID").unwrap_or_default();
        let factor = match self.factors.get(id) {
            Some(factor) => *factor,
            None if held.says("UNIQUEIDTYPE", "CUSIP") && is_cusip_of_debt(id) => PERCENT_OF_PAR,
            None => Decimal::ONE,
        };
        let figures = held.number("UNITS")?.zip(held.price()?);
        let worth =
            figures.and_then(|(units, price)| units.checked_mul(price)?.checked_mul(factor));
        Ok(worth.filter(|worth| worth.abs() < dec!(1e17)).map(|worth| worth.normalize()))
    }
}

/// After the issuer come two digits for shares, and at least one letter for debt.
fn is_cusip_of_debt(cusip: &str) -> bool {
    cusip.len() == 9 && cusip.get(6..8).is_some_and(|issue| issue.contains(char::is_alphabetic))
}
