//! `priors list`, `search` and `watchlist`: listings, a page at a time.

use anyhow::ensure;
use priors_core::{
    Entry, History, View, pack::Item, state::State, thesis::Thesis, watchlist::Watched,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Operation, When};
use crate::{
    folder::Folder,
    output::{self, Output},
};

const USUAL_PAGE: usize = 20;
const LONGEST_PAGE: usize = 200;
/// In a listing. `priors show` gives the rest.
pub const LONGEST_FIELD: usize = 600;

#[derive(clap::Args, Deserialize, JsonSchema)]
pub struct Window {
    /// How many to give, up to 200 [default: 20]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// How many to skip
    #[arg(long, value_name = "N")]
    offset: Option<usize>,
}

impl Window {
    pub fn show<T>(
        &self,
        key: &str,
        all: Vec<T>,
        describe: impl Fn(T) -> (Value, String),
    ) -> Output {
        let (total, offset, limit) = (
            all.len(),
            self.offset.unwrap_or(0),
            self.limit.unwrap_or(USUAL_PAGE).min(LONGEST_PAGE),
        );
        let (items, mut lines): (Vec<_>, Vec<_>) =
            all.into_iter().skip(offset).take(limit).map(describe).unzip();
        let next = offset.saturating_add(items.len());
        let more = if next < total {
            format!(" The next page is at --offset {next}.")
        } else {
            String::new()
        };
        lines.push(format!("{} of {total}.{more}", items.len()));
        Output {
            listed: Some(items.len()),
            unlisted: total - items.len(),
            data: json!({ key: items, "next_offset": (next < total).then_some(next) }),
            lines,
            next_actions: vec!["priors show DIGEST".into()],
            ..Output::default()
        }
    }
}

pub fn line(item: &Item) -> String {
    let fact = |key| item.facts.get(key).map_or("", String::as_str);
    let words =
        item.quoted.iter().take(2).map(|(_, text)| text.as_str()).collect::<Vec<_>>().join(" · ");
    let warnings: String = ["flagged", "look_ahead"]
        .iter()
        .filter_map(|key| item.facts.get(key))
        .map(|warning| format!("\n  ! {warning}"))
        .collect();
    format!(
        "{} {} {} {} ({}): {}{warnings}",
        item.digest.map(|digest| digest.short()).unwrap_or_default(),
        fact("date"),
        item.kind,
        fact("state"),
        fact("author"),
        output::brief(&words)
    )
}

pub fn described(view: &View, entry: &Entry) -> (Value, String) {
    let item = view.item(entry).clipped(LONGEST_FIELD);
    (json!(item), line(&item))
}

#[derive(clap::Args, Deserialize, JsonSchema)]
pub struct List {
    /// Such as thesis, hypothesis, evidence, score, decision, report or question; or "research" for all its types
    #[arg(value_name = "TYPE")]
    #[serde(rename = "type")]
    kind: String,
    /// Only what belongs to this thesis
    #[arg(long)]
    thesis: Option<String>,
    /// Only what names this ticker
    #[arg(long)]
    symbol: Option<String>,
    /// Only this state: active, observed, unresolved, disputed, failed, superseded or expired
    #[arg(long)]
    state: Option<String>,
    /// Only what this run wrote, as it wrote it
    #[arg(long)]
    run: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    window: Window,
    #[command(flatten)]
    #[serde(flatten)]
    when: When,
}

impl Operation for List {
    fn run(self, folder: &mut Folder) -> anyhow::Result<Output> {
        let (view, typed) = (self.when.view(folder)?, self.kind.to_lowercase());
        let singular =
            [typed.clone(), typed.replace("theses", "thesis"), typed.trim_end_matches('s').into()];
        let kind = priors_core::kind_names().find(|kind| singular.iter().any(|name| name == kind));
        ensure!(
            kind.is_some() || typed == "research",
            "there is no type \"{typed}\"; the types are research, {}",
            priors_core::kind_names().collect::<Vec<_>>().join(", ")
        );
        let histories = kind.map_or_else(|| view.research(), |kind| view.listed(kind));
        let thesis = self.thesis.map(|name| view.find_one::<Thesis>(&name)).transpose()?;
        let state = self.state.map(|state| state.parse::<State>()).transpose()?;
        let symbol = self.symbol.map(|symbol| symbol.parse()).transpose()?;
        let revision = |history: &History| match &self.run {
            Some(run) => history
                .line()
                .into_iter()
                .rfind(|entry| entry.record.run().as_ref() == Some(run))
                .cloned(),
            None => Some(history.shown().clone()),
        };
        let is_wanted = |entry: &Entry| {
            let names = |symbol| {
                entry.record.content().is_ok_and(|content| {
                    content.symbols().iter().any(|own| view.names().same(own, symbol))
                })
            };
            thesis.as_ref().is_none_or(|thesis| {
                view.thesis_of(&entry.record)
                    .is_some_and(|own| own.history.contains(thesis.digest()))
            }) && symbol.as_ref().is_none_or(names)
                && state.is_none_or(|state| view.condition(entry).state == state)
        };
        Ok(self.window.show(
            "records",
            histories.iter().rev().filter_map(revision).filter(is_wanted).collect(),
            |entry| described(&view, &entry),
        ))
    }
}

#[derive(clap::Args, Deserialize, JsonSchema)]
pub struct Search {
    /// Words that must all appear
    query: String,
    #[command(flatten)]
    #[serde(flatten)]
    window: Window,
    #[command(flatten)]
    #[serde(flatten)]
    when: When,
}

impl Operation for Search {
    fn run(self, folder: &mut Folder) -> anyhow::Result<Output> {
        let view = self.when.view(folder)?;
        let found = view.matches(&self.query);
        Ok(self.window.show("records", found, |entry| described(&view, &entry)))
    }
}

#[derive(clap::Args, Deserialize, JsonSchema)]
pub struct Watchlist {
    #[command(flatten)]
    #[serde(flatten)]
    window: Window,
    #[command(flatten)]
    #[serde(flatten)]
    when: When,
}

impl Operation for Watchlist {
    fn run(self, folder: &mut Folder) -> anyhow::Result<Output> {
        let describe = |watched: Watched| {
            let theses: Vec<_> = watched
                .theses
                .iter()
                .map(|thesis| thesis.slug.clone().unwrap_or_else(|| thesis.digest().short()))
                .collect();
            let held = watched
                .stake
                .as_ref()
                .map(|_| watched.share().map_or("held".into(), output::percent));
            let why: Vec<_> = held
                .into_iter()
                .chain(theses.iter().cloned())
                .chain(watched.lacks_thesis().then(|| "no thesis".into()))
                .collect();
            let weight = watched
                .stake
                .as_ref()
                .map(|stake| output::figure(&stake.share.clone().map(output::fraction)));
            let data = json!({
                "symbol": watched.symbol,
                "held": watched.stake.is_some(),
                "weight": weight,
                "theses": theses,
                "lacks_thesis": watched.lacks_thesis(),
            });
            (data, format!("{}: {}", watched.symbol, why.join(", ")))
        };
        let output = self.window.show("symbols", self.when.view(folder)?.watchlist(), describe);
        Ok(Output { next_actions: vec!["priors context --holding SYMBOL".into()], ..output })
    }
}
