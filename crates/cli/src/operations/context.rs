//! `priors context` and `priors replay`: context packs.

use std::path::PathBuf;

use anyhow::{Context, bail};
use chrono::NaiveDate;
use priors_core::{
    pack::{Change, Format, Request, Subject, USUAL_BUDGET},
    research::Goal,
    thesis::Thesis,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{
    Operation, When,
    listing::{Window, line},
};
use crate::{folder::Folder, input, output::Output};

#[derive(clap::Args, Deserialize, JsonSchema)]
pub struct Args {
    /// One thesis, by its slug, title or digest
    #[arg(long, group = "subject")]
    thesis: Option<String>,
    /// One holding, by its ticker
    #[arg(long, group = "subject", value_name = "SYMBOL")]
    holding: Option<String>,
    /// One goal, by its text or digest
    #[arg(long, group = "subject")]
    goal: Option<String>,
    /// Only records written on or after this day
    #[arg(long, value_name = "DATE")]
    from: Option<NaiveDate>,
    /// Only records written on or before this day
    #[arg(long, value_name = "DATE")]
    until: Option<NaiveDate>,
    /// Only these states: active, observed, unresolved, disputed, failed, superseded, expired
    #[arg(long = "state", value_name = "STATE", value_delimiter = ',')]
    #[serde(default)]
    states: Vec<String>,
    /// The most bytes that the pack may take [default: 24000]
    #[arg(long, value_name = "BYTES")]
    budget: Option<usize>,
    /// Leave out positions, scores, decisions and tripwires
    #[arg(long)]
    #[serde(default)]
    without_amounts: bool,
    #[command(flatten)]
    #[serde(flatten)]
    when: When,
}

impl Operation for Args {
    fn run(self, folder: &mut Folder) -> anyhow::Result<Output> {
        let view = self.when.view(folder)?;
        let subject = match (&self.thesis, &self.holding, &self.goal) {
            (None, None, None) => Subject::Journal,
            (Some(name), None, None) => {
                Subject::Thesis(view.find_one::<Thesis>(name)?.record.identity())
            }
            (None, Some(symbol), None) => Subject::Holding(symbol.parse()?),
            (None, None, Some(name)) => {
                Subject::Goal(view.find_one::<Goal>(name)?.record.identity())
            }
            _ => bail!("a pack is about one thesis, one holding or one goal"),
        };
        let states = self.states.iter().map(|state| state.parse()).collect::<Result<_, _>>()?;
        let request = Request {
            subject,
            from: self.from,
            until: self.until,
            states,
            without_amounts: self.without_amounts,
        };
        let [markdown, json] = [Format::Markdown, Format::Json]
            .map(|format| view.pack(&request, format, self.budget.unwrap_or(USUAL_BUDGET)));
        let json = json?;
        Ok(Output {
            data: serde_json::from_str(&json.text)?,
            lines: vec![markdown?.text.trim_end().into()],
            listed: Some(json.showing),
            unlisted: json.total - json.showing,
            is_compact: true,
            next_actions: vec!["priors show DIGEST".into(), "priors add --help".into()],
        })
    }
}

#[derive(clap::Args, Deserialize, JsonSchema)]
pub struct Replay {
    /// A file that holds a pack, as Markdown or JSON
    #[arg(required = true)]
    file: Option<PathBuf>,
    /// The text of the pack, in place of a file
    #[arg(skip)]
    pack: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    window: Window,
    #[command(flatten)]
    #[serde(flatten)]
    when: When,
}

impl Operation for Replay {
    fn run(self, folder: &mut Folder) -> anyhow::Result<Output> {
        let saved = self
            .file
            .map(|path| input::text(&path))
            .transpose()?
            .or(self.pack)
            .context("give the pack, or the file that holds it")?;
        let replay = self.when.view(folder)?.replay(&saved)?;
        let describe = |change: Change| match change {
            Change::New { item } => {
                let text = format!("new {}", line(&item));
                (json!(Change::New { item: item.clipped(super::listing::LONGEST_FIELD) }), text)
            }
            Change::Gone { digest } => (json!(change), format!("gone {}", digest.short())),
            Change::Changed { digest, fact, ref before, ref after } => {
                let [before, after] =
                    [before, after].map(|value| value.as_deref().unwrap_or("none"));
                (json!(change), format!("changed {} {fact}: {before} -> {after}", digest.short()))
            }
        };
        let mut output = self.window.show("changes", replay.changes, describe);
        output.data["saved_on"] = json!(replay.saved_on);
        output.lines.insert(0, format!("Since the pack of {}:", replay.saved_on));
        Ok(output)
    }
}
