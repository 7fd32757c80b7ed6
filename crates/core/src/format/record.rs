//! A record: an immutable JSON object, identified by the SHA-256 of its canonical form.
//!
//! The canonical text is what is kept and exported, so keys and types that this version does not
//! know survive untouched. The envelope is read at once; the body when it is first needed.

use std::{
    any::Any,
    fmt,
    sync::{Arc, OnceLock},
};

use chrono::NaiveDate;
use serde::{
    Deserialize, Serialize,
    de::{DeserializeOwned, Error as _},
};
use serde_json::Value;
use smol_str::SmolStr;

use crate::{
    format::{Body, Content, summary::Summary},
    record_types,
    value::{Did, Digest, Instant, json, markup},
};

/// One immutable revision of one thing, named by its digest.
// A journal has very many, so what most of them lack is boxed.
pub struct Record {
    digest: Digest,
    json: Box<str>,
    envelope: Envelope,
    summary: Summary,
    /// It stands in for a record that was erased, whose digest it has.
    is_erased: bool,
    content: OnceLock<Result<Arc<dyn Content>, String>>,
    /// A digest of what it says, since a history compares the same revisions again and again.
    pub(super) substance: OnceLock<Box<Digest>>,
}

/// The keys that place a record in the journal.
#[derive(PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Envelope {
    #[serde(rename = "type")]
    #[cfg_attr(test, schemars(with = "String"))]
    kind: SmolStr,
    author: Did,
    /// When the author says that it was written.
    #[serde(with = "crate::format::row::instant")]
    #[cfg_attr(test, schemars(with = "Instant"))]
    recorded_at: Instant,
    /// On a revision, the digest of the first revision.
    original: Option<Box<Digest>>,
    #[serde(default)]
    supersedes: Box<[Digest]>,
    #[serde(default)]
    withdrawn: bool,
    /// Whose words these are, when the signer only imported them.
    attributed_to: Option<Box<str>>,
    /// Set by an agent's tools. Like an attribution, it can lower authority and never raise it.
    #[serde(default)]
    by_agent: bool,
    #[serde(default)]
    links: Box<[Link]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Link {
    #[cfg_attr(test, schemars(with = "String"))]
    pub rel: SmolStr,
    /// The revision that the author saw.
    pub to: Digest,
}

/// The links that the rules follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rel {
    PartOf,
    DerivedFrom,
    ReplacedBy,
    ScoredBy,
    Supports,
    Contradicts,
    TestedBy,
}

impl Rel {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::PartOf => "part_of",
            Self::DerivedFrom => "derived_from",
            Self::ReplacedBy => "replaced_by",
            Self::ScoredBy => "scored_by",
            Self::Supports => "supports",
            Self::Contradicts => "contradicts",
            Self::TestedBy => "tested_by",
        }
    }
}

/// Where the content came from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Source {
    #[serde(rename = "type")]
    pub kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// A date, or an RFC 3339 instant where the time is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub published_at: Option<String>,
}

impl Source {
    pub fn file(name: &str) -> Self {
        Self { kind: "file".into(), title: Some(name.into()), ..Self::default() }
    }

    pub fn published_on(&self) -> Option<NaiveDate> {
        self.published_at.as_deref()?.get(..10)?.parse().ok()
    }
}

impl Record {
    /// Checks the envelope of a record as it arrived, and works out its identity.
    pub(crate) fn from_value(value: &Value) -> serde_json::Result<Self> {
        if !value["salt"].is_string() {
            return Err(serde_json::Error::missing_field("salt"));
        }
        if value.get("body").is_none() {
            return Err(serde_json::Error::missing_field("body"));
        }
        let envelope = Envelope::deserialize(value)?;
        let json = json::canonical(value);
        let record = Self::stored(Digest::of(&json), envelope, Summary::default(), json.into());
        // Most bodies are never asked for again, so the one read for the summary is not kept.
        Ok(Self { summary: Summary::of(&record, value), content: OnceLock::new(), ..record })
    }

    /// From storage, where it was checked on its way in.
    pub(crate) fn stored(
        digest: Digest,
        envelope: Envelope,
        summary: Summary,
        json: Box<str>,
    ) -> Self {
        Self {
            digest,
            json,
            envelope,
            summary,
            is_erased: false,
            content: OnceLock::new(),
            substance: OnceLock::new(),
        }
    }

    /// The arguments of [`Record::stored`], in the order in which a row holds them.
    pub(crate) fn to_store(&self) -> (Digest, &Envelope, &Summary, &str) {
        (self.digest, &self.envelope, &self.summary, &self.json)
    }

    /// The same record with its summary worked out afresh. Nothing, if its stored digest or
    /// envelope is not what its text says.
    pub(crate) fn reread(&self) -> Option<Self> {
        let again = Self::from_value(&self.value()).ok()?;
        let is_intact = again.digest == self.digest
            && again.json == self.json
            && again.envelope == self.envelope;
        is_intact.then_some(again)
    }

    #[cfg(test)]
    pub(crate) fn is_intact(&self) -> bool {
        self.reread().is_some()
    }

    /// What is left in the place of an erased record: its envelope, and nothing that it said.
    pub(crate) fn erased(digest: Digest, envelope: &Value) -> Option<Self> {
        let parsed = Envelope::deserialize(envelope).ok()?;
        let record = Self::stored(digest, parsed, Summary::default(), envelope.to_string().into());
        Some(Self { is_erased: true, ..record })
    }

    pub fn is_erased(&self) -> bool {
        self.is_erased
    }

    pub(crate) fn summary(&self) -> &Summary {
        &self.summary
    }

    pub fn digest(&self) -> Digest {
        self.digest
    }

    pub fn json(&self) -> &str {
        &self.json
    }

    pub fn kind(&self) -> &str {
        &self.envelope.kind
    }

    pub fn is<B: Body>(&self) -> bool {
        self.kind() == B::KIND
    }

    pub fn author(&self) -> Did {
        self.envelope.author
    }

    pub fn recorded_at(&self) -> Instant {
        self.envelope.recorded_at
    }

    /// The digest of the first revision, which is the thing's lasting identity.
    pub fn identity(&self) -> Digest {
        self.envelope.original.as_deref().copied().unwrap_or(self.digest)
    }

    pub fn supersedes(&self) -> &[Digest] {
        &self.envelope.supersedes
    }

    /// The original comes before every revision, even where those in between are missing.
    pub(crate) fn predecessors(&self) -> impl Iterator<Item = Digest> {
        self.envelope.original.as_deref().into_iter().chain(self.supersedes()).copied()
    }

    pub fn is_revision(&self) -> bool {
        self.predecessors().next().is_some()
    }

    pub fn withdrawn(&self) -> bool {
        self.envelope.withdrawn
    }

    pub fn attributed_to(&self) -> Option<&str> {
        self.envelope.attributed_to.as_deref()
    }

    /// Whether it says that these are not the words of a person at this key.
    pub(crate) fn is_second_hand(&self) -> bool {
        self.envelope.by_agent || self.envelope.attributed_to.is_some()
    }

    /// Every link, as its relation and its target.
    pub fn links(&self) -> impl Iterator<Item = (&str, Digest)> {
        self.envelope.links.iter().map(|link| (link.rel.as_str(), link.to))
    }

    pub fn linked(&self, rel: Rel) -> impl Iterator<Item = Digest> {
        self.links().filter(move |(name, _)| *name == rel.name()).map(|(_, to)| to)
    }

    pub fn parent(&self) -> Option<Digest> {
        self.linked(Rel::PartOf).next()
    }

    /// The body, or why it cannot be read.
    pub fn content(&self) -> Result<&Arc<dyn Content>, &str> {
        self.content.get_or_init(|| self.read_content()).as_ref().map_err(String::as_str)
    }

    fn read_content(&self) -> Result<Arc<dyn Content>, String> {
        if self.is_erased {
            return Err("it was erased".into());
        }
        match record_types::codec(self.kind()) {
            Some(codec) => (codec.read)(&self.json),
            None => Err(format!("this version of Priors does not know the type {:?}", self.kind())),
        }
    }

    pub fn body<B: Body>(&self) -> Option<Arc<B>> {
        let content: Arc<dyn Any + Send + Sync> = self.content().ok()?.clone();
        content.downcast().ok()
    }

    pub fn headline(&self) -> String {
        match self.content() {
            Ok(content) => markup::without_direction_controls(&content.headline()),
            Err(_) if self.is_erased => "Erased".into(),
            Err(_) => "Unreadable record".into(),
        }
    }

    pub(crate) fn value(&self) -> Value {
        serde_json::from_str(&self.json).unwrap_or_default()
    }

    /// An optional key. One that is malformed reads as absent and stays in the JSON.
    pub(crate) fn optional<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        T::deserialize(&json::member(&self.json, key)?).ok()
    }

    pub fn reason(&self) -> Option<String> {
        self.optional("reason")
    }

    pub fn source(&self) -> Option<Source> {
        self.optional("source")
    }

    pub(crate) fn is_from_file(&self) -> bool {
        self.source().is_some_and(|source| source.kind == "file")
    }

    pub fn run(&self) -> Option<String> {
        self.optional("run")
    }

    pub(crate) fn observed_at(&self) -> Option<Instant> {
        self.optional("observed_at")
    }

    /// The files that the body names, whatever its type.
    pub fn files(&self) -> impl Iterator<Item = Digest> {
        self.summary.files.iter().copied()
    }
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {:?}", self.kind(), self.digest)
    }
}
