//! What a type of record declares about itself, so that no other file has to list types.
//!
//! A type implements [`Body`] and has a `TYPE`, which sets what differs from [`Kind::of`] and is
//! named in [`crate::record_types`]. The defaults are the careful ones: a new type is not shared,
//! not searched, and outside the scope of an agent that is limited to some theses.

use std::sync::{Arc, LazyLock};

use chrono::NaiveDate;
use foldhash::HashMap;
use rust_decimal::Decimal;
use serde_json::Value;

use crate::{
    format::{
        Body, Content, Record,
        codec::{self, Codec},
    },
    kernel::{
        Entry, Journal, View,
        provenance::{Layer, When},
        settings::Settings,
    },
    record_types,
    value::{Currency, Digest, Refusal, Symbol, identity::Identity},
};

/// Gives each instrument that it names to the closure.
type ListInstruments = fn(&View, &mut dyn FnMut(&Symbol, Identity));

/// An instrument that has been called by some name.
pub(crate) type Bearer<'a> = (&'a Symbol, Identity<'a>);

/// Gives the closure each name that stands in for a symbol, and all that have been called by it.
type ListBareNames = fn(&View, &mut dyn FnMut(&Symbol, &[Bearer]));

/// A day, two currencies, and what one unit of the first cost in the second.
pub(crate) type DealtRate = (NaiveDate, Currency, Currency, Decimal);

/// The day of booking, the new shares for one old share, and the record that says so.
pub(crate) type BookedSplit = (NaiveDate, Decimal, Digest);

type ListSplits = fn(&View, &Symbol) -> Vec<BookedSplit>;

pub(crate) struct Kind {
    pub name: &'static str,
    /// What people call it.
    pub label: &'static str,
    pub body: BodyRules,

    /// It counts only when one of the user's own keys wrote it.
    pub owner_only: bool,
    pub placement: Placement,
    /// Whether an agent's entry waits for the user, even with nothing of the user's to displace.
    pub needs_consent: Option<fn(&View, &Entry) -> bool>,
    /// Those that are part of the same thing state the same fact.
    pub one_per_parent: bool,
    pub sharing: Sharing,
    /// The released types whose further fields it holds. Whoever may write one may write this. It
    /// is shown as part of that and never by itself, and is erased with it.
    pub accompanies: &'static [&'static str],

    /// Where its results come, for a type that holds prose.
    pub search: Option<SearchRank>,
    /// An agent can name one by its whole headline.
    pub named_by_headline: bool,
    /// A review lists those that came in since the last.
    pub is_news: bool,
    /// The instruments by whose spellings the journal goes. Earlier types come first.
    pub instruments: Option<ListInstruments>,
    /// Those of them that some record knows by name alone.
    pub bare_names: Option<ListBareNames>,
    /// The exchange rates that its records were dealt at.
    pub rates: Option<fn(&View) -> Vec<DealtRate>>,
    /// The splits of a symbol that its records book.
    pub splits: Option<ListSplits>,

    /// The kind of memory that it is, unless a record says otherwise.
    pub layer: Layer,
    /// It is what a source returned, and no conclusion.
    pub is_observation: bool,
    /// It arrives by itself and often, so lists of what happened leave it out.
    pub is_background: bool,
    /// No holding, price, rate or name of an instrument depends on it.
    pub is_commentary: bool,
    /// Its files may be small and very many, so storage keeps a copy of each beside its record.
    pub has_daily_files: bool,
    /// How many days it stays fresh, unless a record says otherwise.
    pub fresh_days: Option<fn(&Settings) -> u16>,
    /// For a reading of one day, that day. It ages from then, and what was concluded from it stands
    /// when it is no longer the latest.
    pub reading_day: Option<fn(&Record) -> Option<NaiveDate>>,
    /// It holds its own copy of what it used, and so rests on nothing.
    pub is_self_contained: bool,
    /// When it committed to something. It may rely only on what was published by then.
    pub decided_at: fn(&Record) -> Option<When>,
    /// What is derived from it counts as first seen when it was.
    pub lends_its_date: bool,
    /// The latest on a subject is what its author now thinks, so going back to an earlier one is news.
    pub is_opinion: bool,

    /// The records that it says came into the journal together.
    pub receives: fn(&Record) -> Vec<Digest>,
    /// The records whose file must have stated this one too. The first release's receipts do not say.
    pub implied_by: fn(&Journal, &Record) -> Vec<Arc<Record>>,
    /// What its tombstone keeps, so that importing the same file again leaves it out.
    pub text_digest: fn(&Record) -> Option<Digest>,
}

/// The type's [`Body`], in a form that can be called for any record.
pub(crate) struct BodyRules {
    read: fn(&str) -> Result<Arc<dyn Content>, String>,
    restate: fn(&Record) -> Option<Value>,
    pub agree: fn(&Record, &Record) -> bool,
    pub may_follow: fn(&Record, &Record) -> Result<(), Refusal>,
    pub complete: fn(&Record, NaiveDate) -> Result<(), Refusal>,
    #[cfg(test)]
    pub schema: fn(&mut schemars::SchemaGenerator) -> schemars::Schema,
}

/// Where an agent that is limited to some theses may write one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Placement {
    /// It is itself what such a limit lists.
    Subject,
    /// Only where its links lead to one of them.
    UnderSubject,
    /// Also linked to none.
    Anywhere,
}

/// Whether it goes along when the thesis that it is part of is shared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sharing {
    Private,
    /// It goes along, but may hold a figure, so a pack without amounts leaves it out.
    Detail,
    /// It says what is believed and why, and has no field for an amount.
    Argument,
}

/// Results are listed in this order, and within one rank in the order of the types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SearchRank {
    Claim,
    Note,
    Source,
    Verdict,
    Other,
}

/// Tests generate the published JSON Schema from the types.
#[cfg(test)]
pub(crate) use schemars::JsonSchema as Described;
#[cfg(not(test))]
pub(crate) use serde::Serialize as Described;

impl Kind {
    pub const fn of<B: Body + Described>(label: &'static str) -> Self {
        Self {
            name: B::KIND,
            label,
            body: BodyRules {
                read: codec::read::<B>,
                restate: codec::restate::<B>,
                agree: agree::<B>,
                may_follow: may_follow::<B>,
                complete: complete::<B>,
                #[cfg(test)]
                schema: schemars::SchemaGenerator::subschema_for::<B>,
            },
            owner_only: false,
            placement: Placement::UnderSubject,
            needs_consent: None,
            one_per_parent: false,
            sharing: Sharing::Private,
            accompanies: &[],
            search: None,
            named_by_headline: false,
            is_news: false,
            instruments: None,
            bare_names: None,
            rates: None,
            splits: None,
            layer: Layer::Episodic,
            is_observation: false,
            is_background: false,
            is_commentary: false,
            has_daily_files: false,
            fresh_days: None,
            reading_day: None,
            is_self_contained: false,
            decided_at: |_| None,
            lends_its_date: false,
            is_opinion: false,
            receives: |_| Vec::new(),
            implied_by: |_, _| Vec::new(),
            text_digest: |_| None,
        }
    }

    pub fn codec(&self) -> Codec {
        Codec {
            name: self.name,
            read: self.body.read,
            restate: self.body.restate,
            is_searched: self.search.is_some(),
            has_daily_files: self.has_daily_files,
            receives: self.receives,
        }
    }
}

fn agree<B: Body>(one: &Record, other: &Record) -> bool {
    match (one.body::<B>(), other.body::<B>()) {
        (Some(one), Some(other)) => one.agrees(&other),
        _ => false,
    }
}

fn may_follow<B: Body>(later: &Record, earlier: &Record) -> Result<(), Refusal> {
    match (later.body::<B>(), earlier.body::<B>()) {
        (Some(later), Some(earlier)) => later.may_follow(&earlier),
        _ => Ok(()),
    }
}

fn complete<B: Body>(record: &Record, today: NaiveDate) -> Result<(), Refusal> {
    record.body::<B>().map_or(Ok(()), |body| body.complete(today))
}

pub(crate) fn all() -> impl Iterator<Item = &'static Kind> {
    record_types::ALL.iter()
}

pub(crate) fn named(name: &str) -> Option<&'static Kind> {
    static BY_NAME: LazyLock<HashMap<&str, &Kind>> =
        LazyLock::new(|| all().map(|kind| (kind.name, kind)).collect());
    BY_NAME.get(name).copied()
}

impl Record {
    /// What its type declares, if this version knows the type.
    pub(crate) fn declared(&self) -> Option<&'static Kind> {
        named(self.kind())
    }

    /// Whether an agent could be allowed to write it.
    pub fn is_open_to_agents(&self) -> bool {
        self.is_of_kind(|kind| !kind.owner_only)
    }

    /// Whether it holds further fields of another record. See [`Kind::accompanies`].
    pub(crate) fn is_companion(&self) -> bool {
        self.is_of_kind(|kind| !kind.accompanies.is_empty())
    }

    pub(crate) fn is_companion_of(&self, whole: &Self) -> bool {
        self.is_of_kind(|kind| kind.accompanies.contains(&whole.kind()))
            && self.parent() == Some(whole.digest())
    }

    /// Whether its type is known, and passes `test`.
    pub(crate) fn is_of_kind(&self, test: impl FnOnce(&Kind) -> bool) -> bool {
        self.declared().is_some_and(test)
    }
}

/// The name of every type of record that this version knows.
pub fn kind_names() -> impl Iterator<Item = &'static str> {
    all().map(|kind| kind.name)
}

/// What people call a type of record. An unknown type goes by its own name.
pub fn kind_label(name: &str) -> &str {
    named(name).map_or(name, |kind| kind.label)
}

/// The types that an agent can be allowed to write. Each stands for its companions too.
pub fn agents_kinds() -> impl Iterator<Item = &'static str> {
    all().filter(|kind| !kind.owner_only && kind.accompanies.is_empty()).map(|kind| kind.name)
}
