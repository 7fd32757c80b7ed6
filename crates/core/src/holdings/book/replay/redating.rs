//! Putting both sides of a transfer between the user's accounts on one day.

use rust_decimal::Decimal;

use super::{
    days::{Days, Row},
    moves::may_be_between_accounts,
};
use crate::holdings::book::{
    Way,
    transfers::{Cargo, Redated},
};

pub(super) fn redate(days: &mut Days, transfers: &[Redated]) {
    // All are taken out first, since one may go to the day of another.
    let mut taken = Vec::new();
    for transfer in transfers {
        let Some(day) = days.get_mut(&transfer.booked_on) else { continue };
        let rows: Vec<_> = day.rows.extract_if(.., |row| is_part_of(row, transfer)).collect();
        if let Cargo::Shares(symbol) = &transfer.cargo {
            day.changes.remove(symbol);
        }
        taken.push((transfer.counts_on, rows, day.last_record));
    }
    for (date, rows, record) in taken {
        let day = days.entry(date).or_default();
        day.rows.splice(..0, rows);
        day.last_record = day.last_record.or(record);
    }
}

/// Shares may vest on the day on which some leave, so the direction counts too.
fn is_part_of(Row { transaction: row, symbol }: &Row, transfer: &Redated) -> bool {
    let goes_its_way = |change: Decimal| change.is_sign_negative() == (transfer.way == Way::Out);
    match &transfer.cargo {
        Cargo::Shares(moved) => {
            symbol.as_ref() == Some(moved)
                && may_be_between_accounts(row)
                && row.quantity.is_some_and(goes_its_way)
        }
        Cargo::Cash(money) => {
            let gross = row.amount.unwrap_or_default() + row.fee.unwrap_or_default();
            row.kind.is_flow()
                && (row.currency, gross.abs()) == (money.currency, money.amount)
                && goes_its_way(gross)
        }
    }
}
