//! Putting a need off. A device stores the keys made here, so their spelling is a released format.

use chrono::NaiveDate;

use crate::{
    calls::trade::Trade,
    routine::agenda::{BACKUP_AFTER_RECORDS, Circumstances, Need},
    theses::hypothesis::Side,
};

const NONE: &str = "none";

impl Circumstances {
    pub(crate) fn has_put_off(&self, need: &Need, today: NaiveDate) -> bool {
        let stored =
            self.put_off.get(&need.key()).or_else(|| self.put_off.get(&need.first_release_key()?));
        stored.is_some_and(|until| until.is_none_or(|until| until > today))
    }
}

impl Need {
    /// Changes when the need does, so that dismissing one does not silence the next.
    pub fn key(&self) -> String {
        match self {
            Self::Inbox(count) => format!("inbox {count}"),
            Self::Tripped(_, tripped) => format!("tripped {}", tripped.checked.tripwire.digest()),
            Self::Due(_, cases) => {
                let mut key = String::from("due");
                for case in cases {
                    key += &format!(" {}", case.hypothesis.digest().short());
                }
                key
            }
            Self::Failing(thesis, on) => format!("failing {} {on}", thesis.id()),
            Self::GivenUp(thesis) => format!("given-up {}", thesis.id()),
            Self::Overdue(thesis) => {
                format!("overdue {} {}", thesis.id(), thesis.horizon.as_deref().unwrap_or(NONE))
            }
            Self::NotTestedLately(thesis, on) => format!("untested {} {on}", thesis.id()),
            Self::OneSided(thesis, sides) => {
                let sides: Vec<_> = sides
                    .iter()
                    .map(|side| match side {
                        Side::Bull => "bull",
                        Side::Bear => "bear",
                    })
                    .collect();
                format!("one-sided {} {}", thesis.id(), sides.join(" "))
            }
            Self::NoThesis(watched) => format!("no-thesis {}", watched.symbol),
            Self::OldSnapshot(account) => format!("old {} {}", account.name, account.latest().date),
            Self::Notice(report) => format!("report {}", report.file),
            Self::Review(due) => format!("review {} {}", due.on, due.occurrences),
            Self::Lesson(calls) => match calls.first() {
                Some(newest) => format!("lesson {}", newest.decision.id()),
                None => String::new(),
            },
            Self::Trades(trades) => format!("trades {}", day_or_none(last_traded(trades))),
            Self::Backup(last, unsaved) => {
                format!("backup {} {}", day_or_none(*last), doublings(*unsaved))
            }
        }
    }

    /// Where the first release spelled the key differently, its spelling.
    fn first_release_key(&self) -> Option<String> {
        let optional =
            |text: Option<String>| text.map_or("None".into(), |text| format!("Some({text})"));
        let day = |day: Option<NaiveDate>| optional(day.map(|day| day.to_string()));
        Some(match self {
            Self::Overdue(thesis) => {
                let horizon = thesis.horizon.as_deref().map(|text| format!("{text:?}"));
                format!("overdue {} {}", thesis.id(), optional(horizon))
            }
            Self::OneSided(thesis, sides) => {
                let sides: Vec<_> = sides
                    .iter()
                    .map(|side| match side {
                        Side::Bull => "Bull",
                        Side::Bear => "Bear",
                    })
                    .collect();
                format!("one-sided {} [{}]", thesis.id(), sides.join(", "))
            }
            Self::Trades(trades) => format!("trades {}", day(last_traded(trades))),
            Self::Backup(last, unsaved) => format!("backup {} {}", day(*last), doublings(*unsaved)),
            _ => return None,
        })
    }
}

fn day_or_none(day: Option<NaiveDate>) -> String {
    day.map_or(NONE.into(), |day| day.to_string())
}

fn last_traded(trades: &[Trade]) -> Option<NaiveDate> {
    trades.iter().map(|trade| trade.to).max()
}

/// A dismissed reminder to back up comes back each time that what is unsaved doubles.
fn doublings(unsaved: usize) -> u32 {
    (unsaved / BACKUP_AFTER_RECORDS + 1).ilog2()
}
