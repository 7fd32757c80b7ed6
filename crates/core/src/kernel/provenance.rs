//! Where a record's content came from, when it holds, and which kind of memory it is.

use chrono::{NaiveDate, NaiveDateTime, NaiveTime};
use serde::{Deserialize, Serialize};

use crate::{
    format::Record,
    value::{Instant, Refusal, refusal::ensure},
};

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

impl Effective {
    pub(crate) fn ensure_in_order(&self) -> Result<(), Refusal> {
        let day = |end: &Option<String>| end.as_deref().and_then(When::read).map(When::date);
        let is_in_order = day(&self.from).zip(day(&self.until)).is_none_or(|(from, to)| from <= to);
        ensure(is_in_order, "It cannot stop holding before it starts.")
    }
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
        if let Ok(instant) = text.parse() {
            return Some(Self::At(instant));
        }
        // RFC 3339 requires the seconds, which people leave out.
        if let Ok(instant) =
            Instant::parse_from_str(&text.replace('Z', "+00:00"), "%Y-%m-%dT%H:%M%:z")
        {
            return Some(Self::At(instant));
        }
        if let Some((day, time)) = text.split_once('T')
            && let Ok(day) = day.parse::<NaiveDate>()
            && let Ok(time) = time.parse::<NaiveTime>()
        {
            return Some(Self::Local(day.and_time(time)));
        }
        text.parse().ok().map(Self::On)
    }

    pub fn date(self) -> NaiveDate {
        match self {
            Self::At(instant) => instant.date_naive(),
            Self::Local(time) => time.date(),
            Self::On(day) => day,
        }
    }

    /// `None` if the two are too close to tell, given how exactly each is known.
    pub fn is_after(self, other: Self) -> Option<bool> {
        match (self, other) {
            (Self::At(one), Self::At(other)) => Some(one > other),
            (Self::Local(one), Self::Local(other)) => Some(one > other),
            // A clock in an unnamed zone can be up to 14 hours from UTC.
            (Self::At(one), Self::Local(other)) => {
                let hours = (one.naive_utc() - other).num_hours();
                (hours.abs() >= 14).then_some(hours > 0)
            }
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
