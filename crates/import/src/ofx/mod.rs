//! OFX and QFX investment statements, in SGML (version 1) or XML (version 2).

mod balances;
mod securities;
mod tags;
mod time;
mod transactions;

use priors_core::{Currency, snapshot::Position};
use rust_decimal::Decimal;

use self::{securities::Securities, tags::Tags};
use crate::{
    Error, Statement,
    activity::Activity,
    limits,
    positions::{Account, Positions},
};

pub(crate) fn looks_like(text: &str) -> bool {
    text.trim_start().starts_with("OFXHEADER")
        || text
            .split('<')
            .take(20)
            .any(|tag| tag.get(..4).is_some_and(|tag| tag.eq_ignore_ascii_case("OFX>")))
}

pub(crate) fn read(text: &str) -> Result<Statement, Error> {
    limits::TAGS.check(text.matches('<').count())?;
    let tags = tags::split(text);
    let Some(file) = Tags(&tags).first("OFX") else {
        return Err(Error::Ofx("it has no closing </OFX>, so it may be cut off".into()));
    };
    let securities = Securities::of(file)?;
    let statements = file.all("INVSTMTRS");
    limits::ACCOUNTS.check(statements.len())?;

    let mut read = Statement::default();
    for statement in statements {
        add_statement(&mut read, statement, &securities)?;
    }
    if read.positions.is_none() && read.activity.is_none() {
        return Err(Error::Ofx(
            "it has no positions or transactions of an investment account".into(),
        ));
    }
    if let Some(positions) = &mut read.positions {
        positions.suggested_date = positions.as_of;
        positions.source = file.text("ORG").map(Into::into);
    }
    Ok(read)
}

/// Adds the positions and transactions of one account.
fn add_statement(
    read: &mut Statement,
    statement: Tags,
    securities: &Securities,
) -> Result<(), Error> {
    let mut account = account(statement, securities)?;
    balances::add(&mut account, statement, &mut read.left_out)?;
    let name = account.name.clone();
    let currency = account.currency;

    let transaction_lists = statement.all("INVTRANLIST");
    // A download of transactions can give the cash too, without being a statement of what is held.
    let states_holdings = !account.positions.is_empty()
        || statement.first("INVPOSLIST").is_some()
        || (!account.cash.is_empty() && transaction_lists.is_empty());
    if states_holdings {
        let as_of = statement.date("DTASOF")?;
        let cutoff = statement.text("DTASOF").and_then(time::cutoff);
        let positions = read.positions.get_or_insert_with(|| Positions {
            as_of: Some(as_of),
            cutoff,
            ..Positions::default()
        });
        if positions.as_of != Some(as_of) {
            return Err(Error::Ofx(
                "its accounts are of different dates; download them one at a time".into(),
            ));
        }
        positions.accounts.push(account);
    }

    for list in transaction_lists {
        let from = list.date("DTSTART")?;
        let until = list.date("DTEND")?;
        let activity = read.activity.get_or_insert_with(|| Activity::new(from, until));
        // Only the days that every account's list covers.
        activity.from = activity.from.max(from);
        activity.until = activity.until.min(until);
        transactions::add(activity, list, securities, name.clone(), currency)?;
    }
    Ok(())
}

fn account(statement: Tags, securities: &Securities) -> Result<Account, Error> {
    let currency = statement.text("CURDEF").and_then(|code| code.parse().ok());
    let mut account = Account {
        name: statement.text("ACCTID").map(String::from),
        currency,
        suggested_currency: currency,
        ..Account::default()
    };
    for held in statement.all("INVPOS") {
        account.positions.push(position(held, securities, currency)?);
    }
    Ok(account)
}

fn position(
    held: Tags,
    securities: &Securities,
    home: Option<Currency>,
) -> Result<Position, Error> {
    let id =
        held.text("UNIQUEID").ok_or_else(|| Error::Ofx("a position has no UNIQUEID".into()))?;
    let id_type = held.text("UNIQUEIDTYPE").unwrap_or_default().to_uppercase();
    let ticker = securities.text(id, "TICKER").unwrap_or(id);
    let symbol = ticker.parse().map_err(|why| Error::Ofx(format!("{why}")))?;
    let is_short = held.says("POSTYPE", "SHORT");
    let signed = |number: Decimal| if is_short { -number.abs() } else { number };
    let value = held.number("MKTVAL")?.or(securities.worth(held)?).map(signed);
    let foreign = held.foreign()?.filter(|(currency, _)| Some(*currency) != home);
    let mut position = Position {
        name: securities.text(id, "SECNAME").map(Into::into),
        cusip: (id_type == "CUSIP").then(|| id.into()),
        isin: (id_type == "ISIN").then(|| id.into()),
        quantity: held.number("UNITS")?.map(signed),
        price: held.price()?,
        value,
        ..Position::new(symbol)
    };
    if let Some((currency, rate)) = foreign {
        position.currency = Some(currency);
        position.local_value = value;
        position.value = value.zip(rate).and_then(|(value, rate)| value.checked_mul(rate));
    }
    Ok(position)
}
