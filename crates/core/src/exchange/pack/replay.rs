//! Holding a saved pack against the journal, to list what has changed since.

use std::collections::{BTreeMap, HashSet};

use chrono::NaiveDate;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use serde::Serialize;
use serde_json::Value;

use super::{Header, Item, gather};
use crate::{
    kernel::View,
    value::{Digest, Refusal},
};

/// The facts whose change matters to someone who relied on an item.
const WATCHED: [&str; 14] = [
    "state",
    "successor",
    "flagged",
    "health",
    "time_pressure",
    "outcome",
    "due",
    "status",
    "verdict",
    "action",
    "action_under_a_failing_thesis",
    "qualified",
    "partial",
    "authority",
];

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "change", rename_all = "snake_case")]
pub enum Change {
    /// It no longer counts: its import was undone, or its key is no longer trusted with it.
    Gone {
        digest: Digest,
    },
    Changed {
        digest: Digest,
        fact: &'static str,
        before: Option<String>,
        after: Option<String>,
    },
    New {
        item: Item,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub saved_on: NaiveDate,
    pub changes: Vec<Change>,
}

type Facts = BTreeMap<Digest, BTreeMap<String, String>>;

fn read_json(text: &str) -> Option<(Header, Facts)> {
    let json: Value = serde_json::from_str(text).ok()?;
    // The command line prints a pack inside its usual envelope.
    let pack = json.get("data").unwrap_or(&json);
    let mut facts = Facts::new();
    for item in pack["sections"]
        .as_array()?
        .iter()
        .filter_map(|section| section["items"].as_array())
        .flatten()
    {
        if let Some(digest) = item["digest"].as_str().and_then(|digest| digest.parse().ok()) {
            let own = WATCHED
                .iter()
                .filter_map(|key| Some((key.to_string(), item[key].as_str()?.into())));
            facts.entry(digest).or_default().extend(own);
        }
    }
    Some((serde_json::from_value(pack.clone()).ok()?, facts))
}

fn read_markdown(text: &str) -> Option<(Header, Facts)> {
    let (mut header, mut facts, mut current, mut in_header) = (None, Facts::new(), None, false);
    for (event, span) in Parser::new(text).into_offset_iter() {
        let source = text[span].trim();
        match event {
            Event::Start(Tag::Heading { .. }) => {
                current = source.rsplit(' ').next().and_then(|last| last.parse::<Digest>().ok());
                current.into_iter().for_each(|digest| _ = facts.entry(digest).or_default());
            }
            Event::Start(Tag::Item) => {
                if let Some((digest, (key, value))) =
                    current.zip(source.trim_start_matches("- ").split_once(": "))
                {
                    facts.entry(digest).or_default().insert(key.into(), value.into());
                }
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label))) => {
                in_header = &*label == "priors-pack"
            }
            Event::End(TagEnd::CodeBlock) => in_header = false,
            Event::Text(json) if in_header => header = serde_json::from_str(&json).ok().or(header),
            _ => {}
        }
    }
    Some((header?, facts))
}

impl View<'_> {
    /// Takes a pack in either format.
    pub fn replay(&self, saved: &str) -> Result<Replay, Refusal> {
        let read = read_json(saved)
            .or_else(|| read_markdown(saved))
            .filter(|(header, _)| header.format == gather::FORMAT);
        let (header, saved) = read.ok_or_else(|| {
            Refusal::invalid(
                "This is not a whole context pack: the block at its end is missing or changed.",
            )
        })?;
        let mut changes = Vec::new();
        for (&digest, before) in &saved {
            let Some(entry) = self.entry(digest) else {
                changes.push(Change::Gone { digest });
                continue;
            };
            let after = self.item(&entry).facts;
            // What has been replaced has no figures of its own any more, which is not a change in them.
            let holds =
                self.history(digest).is_some_and(|history| history.current() == Some(&entry));
            let watched = WATCHED.into_iter().filter(|fact| {
                (holds || after.contains_key(fact)) && before.get(*fact) != after.get(fact)
            });
            changes.extend(watched.map(|fact| Change::Changed {
                digest,
                fact,
                before: before.get(fact).cloned(),
                after: after.get(fact).cloned(),
            }));
        }
        let is_new = |digest: Digest| {
            !saved.contains_key(&digest)
                && self
                    .entry(digest)
                    .is_some_and(|entry| Some(gather::arrived(self, &entry)) > header.known_until)
        };
        let now = gather::contents(self, &header.request)
            .map(|contents| contents.sections)
            .unwrap_or_default();
        let mut listed = HashSet::new();
        let items = now.into_iter().flat_map(|section| section.groups).flatten();
        changes.extend(
            items
                .filter(|item| {
                    item.digest.is_some_and(|digest| is_new(digest) && listed.insert(digest))
                })
                .map(|item| Change::New { item }),
        );
        Ok(Replay { saved_on: header.on, changes })
    }
}
