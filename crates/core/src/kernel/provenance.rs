//! Where a record's content came from, when it holds, and which kind of memory it is.

use chrono::{NaiveDate, NaiveDateTime, NaiveTime};
use serde::{Deserialize, Serialize};

use crate::{format::Record, value::Instant};

/// How a record is meant to be remembered. It has no bearing on whether it can be relied on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    /// What is in hand now.
    Working,
    /// What happened.
    Episodic,
    /// What is believed.
    Semantic,
    /// How things are done.
    Procedural,
}

/// The days on which a record holds. Each end is a date, or an instant whose date is used.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Effective {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<String>,
}

/// A time that is known to the second or only to the day.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum When {
    At(Instant),
    /// A clock time in an unnamed zone.
    Local(NaiveDateTime),
    On(NaiveDate),
}

impl When {
    pub fn read(text: &str) -> Option<Self> {
        let text = text.trim().replacen(' ', "T", 1);
        let zoned = |format| Instant::parse_from_str(&text.replace('Z', "+00:00"), format).ok();
        let local = || {
            let (day, time) = text.split_once('T')?;
            Some(day.parse::<NaiveDate>().ok()?.and_time(time.parse::<NaiveTime>().ok()?))
        };
        let at = text.parse().ok().or_else(|| zoned("%Y-%m-%dT%H:%M%:z"));
        at.map(Self::At)
            .or_else(|| local().map(Self::Local))
            .or_else(|| text.parse().ok().map(Self::On))
    }

    pub fn date(self) -> NaiveDate {
        match self {
            Self::At(instant) => instant.date_naive(),
            Self::Local(time) => time.date(),
            Self::On(day) => day,
        }
    }

    /// Nothing, where only the dates compare and they are equal.
    pub fn is_after(self, other: Self) -> Option<bool> {
        match (self, other) {
            (Self::At(one), Self::At(other)) => Some(one > other),
            (Self::Local(one), Self::Local(other)) => Some(one > other),
            // A clock in an unnamed zone can be up to 14 hours from UTC.
            (Self::At(one), Self::Local(other)) => Some(one.naive_utc() - other)
                .filter(|gap| gap.num_hours().abs() >= 14)
                .map(|gap| gap.num_hours() > 0),
            (Self::Local(_), Self::At(_)) => other.is_after(self).map(|after| !after),
            _ => (self.date() != other.date()).then(|| self.date() > other.date()),
        }
    }
}

impl Record {
    pub fn layer(&self) -> Layer {
        let usual = self.declared().map_or(Layer::Episodic, |kind| kind.layer);
        self.optional("layer").unwrap_or(usual)
    }

    pub fn effective(&self) -> Option<Effective> {
        self.optional("effective")
    }

    /// Why its author went ahead although it cites something expired.
    pub fn despite_expiry(&self) -> Option<String> {
        self.optional("despite_expiry")
    }
}
