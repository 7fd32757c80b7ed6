//! OFX and QFX investment statements, in SGML (version 1) or XML (version 2).
//!
//! SGML leaves its values unclosed but closes every aggregate, so both are read as a flat list of
//! tags in which an aggregate is the run between its two ends.

use std::collections::HashMap;

use chrono::NaiveDate;
use priors_core::{
    Currency,
    snapshot::{Cash, Position},
};
use rust_decimal::Decimal;

use crate::{
    DecimalMark, Error, Statement,
    activity::{Action, Activity, Movement, action_of},
    date,
    error::brief,
    positions::{Account, Positions},
};

/// Tags in capitals, each with the text that follows it.
#[derive(Clone, Copy)]
struct Tags<'t>(&'t [(String, String)]);

impl<'t> Tags<'t> {
    fn all(self, name: &str) -> Vec<Self> {
        let closing = format!("/{name}");
        let within = |run: &'t [(String, String)]| {
            run.iter().position(|(tag, _)| *tag == closing).map(|end| Self(&run[..end]))
        };
        self.0.split(|(tag, _)| tag == name).skip(1).filter_map(within).collect()
    }

    fn text(self, name: &str) -> Option<&'t str> {
        self.0
            .iter()
            .find(|(tag, text)| tag == name && !text.is_empty())
            .map(|(_, text)| text.as_str())
    }

    /// OFX allows either decimal mark, and never groups digits.
    fn number(self, name: &str) -> Result<Option<Decimal>, Error> {
        DecimalMark::Point
            .read(&self.text(name).unwrap_or_default().replace(',', "."))
            .map_err(|why| Error::Ofx(format!("in {name}, {why}")))
    }

    fn date(self, name: &str) -> Result<NaiveDate, Error> {
        let text = self.text(name).ok_or_else(|| Error::Ofx(format!("{name} is missing")))?;
        let date = text.get(..8).and_then(date::parse).and_then(|date| date.resolve(None));
        date.ok_or_else(|| Error::Ofx(format!("in {name}, \"{}\" is not a date", brief(text))))
    }

    /// The currency that amounts are in, where it is not the statement's, and its rate into that.
    fn foreign(self) -> Result<Option<(Currency, Option<Decimal>)>, Error> {
        let Some(&currency) = self.all("CURRENCY").first() else { return Ok(None) };
        Ok(currency
            .text("CURSYM")
            .and_then(|code| code.parse().ok())
            .zip(Some(currency.number("CURRATE")?)))
    }
}

pub(crate) fn looks_like(text: &str) -> bool {
    text.trim_start().starts_with("OFXHEADER")
        || text
            .split('<')
            .take(20)
            .any(|tag| tag.get(..4).is_some_and(|tag| tag.eq_ignore_ascii_case("OFX>")))
}

pub(crate) fn read(text: &str) -> Result<Statement, Error> {
    let unescape = |text: &str| {
        text.trim()
            .replace("&lt;", "<")
            .replace("&gt;", ">")
            .replace("&apos;", "'")
            .replace("&quot;", "\"")
            .replace("&amp;", "&")
    };
    let tags = text
        .split('<')
        .filter_map(|piece| piece.split_once('>'))
        .map(|(tag, text)| (tag.trim().to_uppercase(), unescape(text)));
    let tags: Vec<_> = tags.collect();
    let file = *Tags(&tags)
        .all("OFX")
        .first()
        .ok_or_else(|| Error::Ofx("it has no closing </OFX>, so it may be cut off".into()))?;
    let securities: HashMap<_, _> = file
        .all("SECINFO")
        .into_iter()
        .filter_map(|info| Some((info.text("UNIQUEID")?, info)))
        .collect();

    let (mut positions, mut activity) = (Positions::default(), None);
    let mut left_out = Vec::new();
    let statements = file.all("INVSTMTRS");
    for &statement in &statements {
        let (name, currency) = (
            statement.text("ACCTID").map(String::from),
            statement.text("CURDEF").and_then(|code| code.parse().ok()),
        );
        let held = statement
            .all("INVPOS")
            .into_iter()
            .map(|held| position(held, &securities, currency))
            .collect::<Result<Vec<_>, _>>()?;
        let cash = statement.number("AVAILCASH")?.map(|amount| Cash {
            amount,
            currency: None,
            label: None,
        });
        if let Some(margin) =
            statement.number("MARGINBALANCE")?.filter(|margin| *margin < Decimal::ZERO)
        {
            let reason = "brokers differ on whether the cash already counts this loan; check the \
                          total"
                .into();
            left_out.push(crate::LeftOut {
                place: "margin balance".into(),
                text: margin.to_string(),
                reason,
            });
        }
        if !held.is_empty()
            || !statement.all("INVPOSLIST").is_empty()
            || (cash.is_some() && statement.all("INVTRANLIST").is_empty())
        {
            let as_of = statement.date("DTASOF")?;
            if positions.as_of.replace(as_of).is_some_and(|other| other != as_of) {
                return Err(Error::Ofx(
                    "its accounts are of different dates; download them one at a time".into(),
                ));
            }
            positions.accounts.push(Account {
                name: name.clone(),
                currency,
                suggested_currency: currency,
                positions: held,
                cash: cash.into_iter().collect(),
                stated_total: None,
            });
        }
        for list in statement.all("INVTRANLIST") {
            let (from, until) = (list.date("DTSTART")?, list.date("DTEND")?);
            let activity = activity.get_or_insert_with(|| Activity::new(from, until));
            // Only the days that every account's list covers.
            (activity.from, activity.until) = (activity.from.max(from), activity.until.min(until));
            transactions(list, name.clone(), currency, activity)?;
        }
    }
    if positions.accounts.is_empty() && activity.is_none() {
        return Err(Error::Ofx(
            "it has no positions or transactions of an investment account".into(),
        ));
    }
    let positions = (!positions.accounts.is_empty()).then(|| Positions {
        suggested_date: positions.as_of,
        source: file.text("ORG").map(Into::into),
        ..positions
    });
    Ok(Statement { positions, activity, left_out, ..Statement::default() })
}

fn position(
    held: Tags,
    securities: &HashMap<&str, Tags>,
    home: Option<Currency>,
) -> Result<Position, Error> {
    let id =
        held.text("UNIQUEID").ok_or_else(|| Error::Ofx("a position has no UNIQUEID".into()))?;
    let (info, kind) =
        (securities.get(id), held.text("UNIQUEIDTYPE").unwrap_or_default().to_uppercase());
    let symbol = info
        .and_then(|info| info.text("TICKER"))
        .unwrap_or(id)
        .parse()
        .map_err(|why| Error::Ofx(format!("{why}")))?;
    let is_short = held.text("POSTYPE").is_some_and(|side| side.eq_ignore_ascii_case("SHORT"));
    let signed =
        |name| Ok::<_, Error>(held.number(name)?.map(|n| if is_short { -n.abs() } else { n }));
    let (stated, foreign) =
        (signed("MKTVAL")?, held.foreign()?.filter(|(currency, _)| Some(*currency) != home));
    Ok(Position {
        name: info.and_then(|info| info.text("SECNAME")).map(Into::into),
        cusip: (kind == "CUSIP").then(|| id.into()),
        isin: (kind == "ISIN").then(|| id.into()),
        quantity: signed("UNITS")?,
        price: held.number("UNITPRICE")?,
        currency: foreign.map(|(currency, _)| currency),
        value: foreign.map_or(stated, |(_, rate)| stated?.checked_mul(rate?)),
        local_value: foreign.and(stated),
        ..Position::new(symbol)
    })
}

fn transactions(
    list: Tags,
    account: Option<String>,
    home: Option<Currency>,
    activity: &mut Activity,
) -> Result<(), Error> {
    activity.ledger(account.clone());
    for bank in list.all("STMTTRN") {
        let text = [bank.text("NAME"), bank.text("MEMO")]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(", ");
        let action = match bank.text("TRNTYPE").unwrap_or_default().to_uppercase().as_str() {
            "INT" | "DIV" | "FEE" | "SRVCHG" => Some(Action::Inside),
            "DIRECTDEP" | "DIRECTDEBIT" if action_of(&text) == Some(Action::Inside) => {
                Some(Action::Doubtful)
            }
            "DEP" | "DIRECTDEP" | "DIRECTDEBIT" | "ATM" | "POS" | "CHECK" | "PAYMENT" => {
                action_of(&text).or(Some(Action::Flow))
            }
            _ => action_of(&text),
        };
        let currency = bank.foreign()?.map(|(currency, _)| currency).or(home);
        activity.add(
            account.clone(),
            action.map(Action::signed),
            false,
            Movement {
                date: bank.date("DTPOSTED")?,
                amount: bank.number("TRNAMT")?,
                currency,
                text: brief(&text),
            },
        );
    }
    let transfers = list.all("TRANSFER");
    for moved in &transfers {
        let outwards = moved.text("TFERACTION").is_some_and(|way| way.eq_ignore_ascii_case("OUT"));
        let worth = moved
            .number("UNITS")?
            .zip(moved.number("UNITPRICE")?)
            .and_then(|(units, price)| units.checked_mul(price));
        let amount = worth.map(|worth| if outwards { -worth.abs() } else { worth.abs() });
        let text = format!("Transfer of {}", moved.text("UNIQUEID").unwrap_or("shares"));
        activity.add(
            account.clone(),
            Some(Action::Doubtful),
            true,
            Movement { date: moved.date("DTTRADE")?, amount, currency: home, text },
        );
    }
    // A retirement plan books what is paid into it as a purchase.
    let is_paid_in = |buy: &Tags| {
        buy.text("INV401KSOURCE").is_some()
            && buy.text("MEMO").and_then(action_of) != Some(Action::Inside)
    };
    let paid_in: Vec<_> = list.all("INVBUY").into_iter().filter(is_paid_in).collect();
    for buy in &paid_in {
        let (amount, text) = (
            buy.number("TOTAL")?.map(|total| total.abs()),
            brief(buy.text("MEMO").unwrap_or("Purchase in a retirement plan")),
        );
        activity.add(
            account.clone(),
            Some(Action::Doubtful),
            true,
            Movement { date: buy.date("DTTRADE")?, amount, currency: home, text },
        );
    }
    activity.inside += list.all("INVTRAN").len().saturating_sub(transfers.len() + paid_in.len());
    Ok(())
}
