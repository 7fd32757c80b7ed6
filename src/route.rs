//! Places in the app. They live in the fragment, so one build works under any path of any host.

use std::collections::BTreeMap;

use chrono::{Datelike, NaiveDate};
use leptos::prelude::*;
use priors_core::{Digest, Record, Symbol, thesis::Thesis};

use crate::app::app;

const AS_OF: &str = "as_of";

#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    Today,
    Theses,
    NewThesis,
    Thesis(Digest, Reading),
    CorrectThesis(Digest),
    Symbol(Symbol),
    Portfolio,
    Performance,
    Exposure,
    NewSnapshot,
    CorrectSnapshot(Digest),
    Reviews,
    QuickReview,
    Review(Step),
    Retrospect,
    Year,
    Decisions,
    TrackRecord,
    /// Exactly one revision.
    Record(Digest),
    History(Digest, Reading),
    Research,
    Timeline,
    Import,
    Settings,
    NotFound,
}

/// The steps of a full review, in order.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Step {
    Gather,
    Reflect,
    Hypotheses,
    Research,
    Score,
    Evidence,
    Finalize,
}

impl Step {
    pub const ALL: [Self; 7] = [
        Self::Gather,
        Self::Reflect,
        Self::Hypotheses,
        Self::Research,
        Self::Score,
        Self::Evidence,
        Self::Finalize,
    ];

    pub fn name(self) -> String {
        format!("{self:?}")
    }

    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }
}

/// The three ways in which a thing with a history can be read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Now,
    First,
    Corrections,
}

impl Reading {
    fn segment(self) -> &'static str {
        match self {
            Self::Now => "",
            Self::First => "/first",
            Self::Corrections => "/corrections",
        }
    }

    fn parse(rest: &[&str]) -> Option<Self> {
        match rest {
            [] => Some(Self::Now),
            ["first"] => Some(Self::First),
            ["corrections"] => Some(Self::Corrections),
            _ => None,
        }
    }
}

impl Route {
    pub fn thesis(id: Digest) -> Self {
        Self::Thesis(id, Reading::Now)
    }

    /// The thing that a record is a revision of.
    pub fn thing(record: &Record, reading: Reading) -> Self {
        let page = if record.is::<Thesis>() { Self::Thesis } else { Self::History };
        page(record.identity(), reading)
    }

    /// Whether it is about the reader and their device, and so has no place in someone else's bundle.
    pub fn is_personal(&self) -> bool {
        matches!(self, Self::Today | Self::Import | Self::Settings | Self::Retrospect | Self::Year)
    }

    fn parse(path: &str) -> Option<Self> {
        let segments: Vec<_> = path.split('/').filter(|segment| !segment.is_empty()).collect();
        Some(match segments[..] {
            [] => Self::Today,
            ["theses"] => Self::Theses,
            ["theses", "new"] => Self::NewThesis,
            ["theses", id, "correct"] => Self::CorrectThesis(id.parse().ok()?),
            ["theses", id, ref rest @ ..] => Self::Thesis(id.parse().ok()?, Reading::parse(rest)?),
            ["symbols", symbol] => {
                Self::Symbol(String::from(js_sys::decode_uri_component(symbol).ok()?).parse().ok()?)
            }
            ["portfolio"] => Self::Portfolio,
            ["portfolio", "performance"] => Self::Performance,
            ["portfolio", "exposure"] => Self::Exposure,
            ["snapshots", "new"] => Self::NewSnapshot,
            ["snapshots", id, "correct"] => Self::CorrectSnapshot(id.parse().ok()?),
            ["records", digest] => Self::Record(digest.parse().ok()?),
            ["history", id, ref rest @ ..] => {
                Self::History(id.parse().ok()?, Reading::parse(rest)?)
            }
            ["reviews"] => Self::Reviews,
            ["reviews", "quick"] => Self::QuickReview,
            ["reviews", "since"] => Self::Retrospect,
            ["reviews", "year"] => Self::Year,
            ["reviews", step] => {
                Self::Review(Step::ALL.into_iter().find(|own| own.name().to_lowercase() == step)?)
            }
            ["decisions"] => Self::Decisions,
            ["decisions", "record"] => Self::TrackRecord,
            ["research"] => Self::Research,
            ["timeline"] => Self::Timeline,
            ["import"] => Self::Import,
            ["settings"] => Self::Settings,
            _ => return None,
        })
    }

    fn path(&self) -> String {
        match self {
            Self::Today => String::new(),
            Self::Theses => "theses".into(),
            Self::NewThesis => "theses/new".into(),
            Self::Thesis(id, reading) => format!("theses/{id}{}", reading.segment()),
            Self::CorrectThesis(id) => format!("theses/{id}/correct"),
            Self::Symbol(symbol) => {
                format!("symbols/{}", js_sys::encode_uri_component(symbol.as_str()))
            }
            Self::Portfolio => "portfolio".into(),
            Self::Performance => "portfolio/performance".into(),
            Self::Exposure => "portfolio/exposure".into(),
            Self::NewSnapshot => "snapshots/new".into(),
            Self::CorrectSnapshot(id) => format!("snapshots/{id}/correct"),
            Self::Record(digest) => format!("records/{digest}"),
            Self::History(id, reading) => format!("history/{id}{}", reading.segment()),
            Self::Reviews => "reviews".into(),
            Self::QuickReview => "reviews/quick".into(),
            Self::Review(step) => format!("reviews/{}", step.name().to_lowercase()),
            Self::Retrospect => "reviews/since".into(),
            Self::Year => "reviews/year".into(),
            Self::Decisions => "decisions".into(),
            Self::TrackRecord => "decisions/record".into(),
            Self::Research => "research".into(),
            Self::Timeline => "timeline".into(),
            Self::Import => "import".into(),
            Self::Settings => "settings".into(),
            Self::NotFound => "nowhere".into(),
        }
    }

    /// This place on the day that the app is showing.
    pub fn here(self) -> Location {
        Location { route: self, query: BTreeMap::new() }.on(app().as_of())
    }

    pub fn href(self) -> String {
        self.here().href()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Location {
    pub route: Route,
    query: BTreeMap<String, String>,
}

impl Location {
    pub fn current() -> Self {
        let fragment = window().location().hash().unwrap_or_default();
        let (path, query) = fragment.split_once('?').unwrap_or((&fragment, ""));
        Self {
            route: Route::parse(path.trim_start_matches('#')).unwrap_or(Route::NotFound),
            query: form_urlencoded::parse(query.as_bytes()).into_owned().collect(),
        }
    }

    pub fn get<T: std::str::FromStr>(&self, key: &str) -> Option<T> {
        self.query.get(key)?.parse().ok()
    }

    /// An empty value removes the key.
    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        self.query.insert(key.into(), value.to_string());
        self.query.retain(|_, value| !value.is_empty());
        self
    }

    pub fn as_of(&self) -> Option<NaiveDate> {
        self.get(AS_OF)
            .filter(|day: &NaiveDate| day.year() >= 1000 && *day <= crate::browser::clock::today())
    }

    pub fn on(self, day: Option<NaiveDate>) -> Self {
        self.with(AS_OF, day.map(|day| day.to_string()).unwrap_or_default())
    }

    pub fn href(&self) -> String {
        let query =
            form_urlencoded::Serializer::new(String::new()).extend_pairs(&self.query).finish();
        format!("#/{}{}{query}", self.route.path(), if query.is_empty() { "" } else { "?" })
    }

    pub fn go(&self) {
        // Setting a fragment on the page's own origin does not fail.
        let _ = window().location().set_hash(&self.href());
    }
}
