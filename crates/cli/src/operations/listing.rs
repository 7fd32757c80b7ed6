//! `priors list`, `search` and `watchlist`: listings, a page at a time.

use anyhow::bail;
use priors_core::{
    Entry, History, Symbol, View, kind_names, pack::Item, search::Query, state::State,
    thesis::Thesis, watchlist::Watched,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{AsOfOption, Operation};
use crate::{
    folder::Folder,
    output::{self, Described, Output},
};

const USUAL_PAGE: usize = 20;
const LONGEST_PAGE: usize = 200;
/// In a listing. `priors show` gives the rest.
pub const LONGEST_FIELD: usize = 600;

#[derive(clap::Args, Deserialize, JsonSchema)]
pub struct Paging {
    /// How many to give, up to 200 [default: 20]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// How many to skip
    #[arg(long, value_name = "N")]
    offset: Option<usize>,
}

impl Paging {
    pub fn show<T>(&self, key: &str, all: Vec<T>, describe: impl Fn(T) -> Described) -> Output {
        let total = all.len();
        let offset = self.offset.unwrap_or(0);
        let limit = self.limit.unwrap_or(USUAL_PAGE).min(LONGEST_PAGE);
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
        .map(|warning| format!(" ! {warning}"))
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

pub fn described(view: &View, entry: &Entry) -> Described {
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
    paging: Paging,
    #[command(flatten)]
    #[serde(flatten)]
    as_of: AsOfOption,
}

impl Operation for List {
    fn run(self, folder: &mut Folder) -> anyhow::Result<Output> {
        let view = self.as_of.view(folder)?;
        let histories = histories_of_type(&view, &self.kind.to_lowercase())?;
        let thesis = self.thesis.map(|name| view.find_one::<Thesis>(&name)).transpose()?;
        let state = self.state.map(|state| state.parse::<State>()).transpose()?;
        let symbol = self.symbol.map(|symbol| symbol.parse::<Symbol>()).transpose()?;
        let entries = histories
            .iter()
            .rev()
            .filter_map(|history| revision(history, self.run.as_deref()))
            .filter(|entry| thesis.as_ref().is_none_or(|thesis| belongs_to(&view, entry, thesis)))
            .filter(|entry| symbol.as_ref().is_none_or(|symbol| mentions(&view, entry, symbol)))
            .filter(|entry| state.is_none_or(|state| view.condition(entry).state == state))
            .collect();
        Ok(self.paging.show("records", entries, |entry| described(&view, &entry)))
    }
}

/// `typed` is in lower case, and may be a plural.
fn histories_of_type(view: &View, typed: &str) -> anyhow::Result<Vec<History>> {
    let from_theses = typed.replace("theses", "thesis");
    let spellings = [typed, from_theses.as_str(), typed.trim_end_matches('s')];
    match kind_names().find(|kind| spellings.contains(kind)) {
        Some(kind) => Ok(view.listed(kind)),
        None if typed == "research" => Ok(view.research()),
        None => bail!(
            "there is no type \"{typed}\"; the types are research, {}",
            kind_names().collect::<Vec<_>>().join(", ")
        ),
    }
}

/// The last revision that `run` wrote, or without a run the one that is shown.
fn revision(history: &History, run: Option<&str>) -> Option<Entry> {
    if run.is_none() {
        return Some(history.shown().clone());
    }
    history.line().into_iter().rfind(|entry| entry.record.run().as_deref() == run).cloned()
}

fn belongs_to(view: &View, entry: &Entry, thesis: &Entry) -> bool {
    view.thesis_of(&entry.record).is_some_and(|parent| parent.history.contains(thesis.digest()))
}

fn mentions(view: &View, entry: &Entry, symbol: &Symbol) -> bool {
    let Ok(content) = entry.record.content() else { return false };
    content.symbols().iter().any(|mentioned| view.names().same(mentioned, symbol))
}

#[derive(clap::Args, Deserialize, JsonSchema)]
pub struct Search {
    /// Words and "quoted phrases" that must all appear, in any case and with any accents
    query: String,
    #[command(flatten)]
    #[serde(flatten)]
    paging: Paging,
    #[command(flatten)]
    #[serde(flatten)]
    as_of: AsOfOption,
}

impl Operation for Search {
    fn run(self, folder: &mut Folder) -> anyhow::Result<Output> {
        let view = self.as_of.view(folder)?;
        let found = view.matches(&self.query);
        let query = Query::new(&self.query);
        Ok(self.paging.show("records", found, |entry| describe_hit(&view, &entry, &query)))
    }
}

/// With the matching words, where its line does not have them.
fn describe_hit(view: &View, entry: &Entry, query: &Query) -> Described {
    let (mut data, mut line) = described(view, entry);
    if let Some(excerpt) = query.excerpt(&entry.record, &line) {
        line += &format!(" | {excerpt}");
        data["quoted_match"] = excerpt.into();
    }
    (data, line)
}

#[derive(clap::Args, Deserialize, JsonSchema)]
pub struct Watchlist {
    #[command(flatten)]
    #[serde(flatten)]
    paging: Paging,
    #[command(flatten)]
    #[serde(flatten)]
    as_of: AsOfOption,
}

impl Operation for Watchlist {
    fn run(self, folder: &mut Folder) -> anyhow::Result<Output> {
        let watchlist = self.as_of.view(folder)?.watchlist();
        let output = self.paging.show("symbols", watchlist, describe_watched);
        Ok(Output { next_actions: vec!["priors context --holding SYMBOL".into()], ..output })
    }
}

fn describe_watched(watched: Watched) -> Described {
    let theses: Vec<_> = watched
        .theses
        .iter()
        .map(|thesis| thesis.slug.clone().unwrap_or_else(|| thesis.digest().short()))
        .collect();
    let mut reasons = Vec::new();
    if watched.stake.is_some() {
        reasons.push(watched.share().map_or("held".into(), output::percent));
    }
    reasons.extend(theses.iter().cloned());
    if watched.lacks_thesis() {
        reasons.push("no thesis".into());
    }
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
    (data, format!("{}: {}", watched.symbol, reasons.join(", ")))
}
