//! `priors add`, `write`, `report` and `finalize`: writing as an agent.

use std::path::{Path, PathBuf};

use anyhow::Context;
use priors_core::{
    Act, Digest, Entry, Refusal, Revision, View,
    sketch::{self, Sketch, What},
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    Operation,
    listing::{LONGEST_FIELD, line},
};
use crate::{
    folder::Folder,
    input,
    output::{Described, Output},
};

#[derive(clap::Args, Deserialize, JsonSchema)]
pub struct WriteOptions {
    /// A name for this sitting, such as weekly-2026-10. Records are grouped by it
    #[arg(long, global = true, env = "PRIORS_RUN")]
    run: Option<String>,
    /// Any text that names this write. Sending it again with the same key adds nothing
    #[arg(long, global = true, value_name = "KEY")]
    idempotency_key: Option<String>,
}

impl WriteOptions {
    /// `content` is all that the write says, by which a retry is told from a reused key.
    pub fn write(
        &self,
        folder: &mut Folder,
        content: &[u8],
        write: impl FnOnce(&mut Act) -> Result<Vec<Digest>, Refusal>,
    ) -> anyhow::Result<Output> {
        let ((mut digests, is_retry), written) = folder.write(|act| {
            if let Some(key) = &self.idempotency_key
                && let Some(earlier) = act.once(key, content)?
            {
                return Ok((earlier.iter().map(|record| record.digest()).collect(), true));
            }
            if let Some(run) = &self.run {
                act.in_run(run);
            }
            Ok((write(act)?, false))
        })?;
        // What the rules added comes after what was asked for.
        let added_by_rules: Vec<_> = written
            .iter()
            .map(|record| record.digest())
            .filter(|digest| !digests.contains(digest))
            .collect();
        digests.extend(added_by_rules);

        let view = folder.view();
        let (records, mut lines): (Vec<_>, Vec<_>) = digests
            .iter()
            .take(sketch::MOST_AT_ONCE)
            .filter_map(|digest| view.entry(*digest))
            .map(|entry| describe_written(&view, entry))
            .unzip();
        if written.is_empty() {
            lines.push("Nothing is new: the journal already holds this.".into());
        }
        Ok(Output {
            listed: Some(records.len()),
            unlisted: digests.len() - records.len(),
            data: json!({ "added": written.len(), "retried": is_retry, "records": records }),
            lines,
            next_actions: vec!["priors briefing".into(), "priors export FILE".into()],
            ..Output::default()
        })
    }

    pub fn sketches(&self, folder: &mut Folder, sketches: &[Sketch]) -> anyhow::Result<Output> {
        self.write(folder, &serde_json::to_vec(sketches)?, |act| act.write_sketches(sketches))
    }
}

fn describe_written(view: &View, entry: Entry) -> Described {
    let item = view.item(&entry).clipped(LONGEST_FIELD / 3);
    let is_proposal = view.event(entry).state == Some(Revision::Proposed);
    let mut data = json!(item);
    data["proposal"] = is_proposal.into();
    let note = if is_proposal { " [a proposal, until the owner accepts it]" } else { "" };
    (data, line(&item) + note)
}

#[derive(clap::Args)]
pub struct Add {
    #[command(subcommand)]
    what: What,
    #[command(flatten)]
    options: WriteOptions,
}

impl Operation for Add {
    fn run(self, folder: &mut Folder) -> anyhow::Result<Output> {
        self.options.sketches(folder, &[self.what.into()])
    }
}

#[derive(clap::Args, Deserialize, JsonSchema)]
#[command(
    after_help = r#"The fields of each type are those of `priors add TYPE --help`, with underscores for hyphens:
  [{"type": "hypothesis", "id": "h", "thesis": "grid-buildout", "side": "bear", "claim": "…", "invalidated_by": "…", "due_on": "3 months"},
   {"type": "evidence", "about": "@h", "claim": "…", "direction": "confirming", "url": "https://…"}]"#
)]
pub struct Write {
    /// A JSON list of records, or - for standard input
    #[arg(required = true)]
    #[serde(skip)]
    file: Option<PathBuf>,
    /// In order. Name another record by a thesis's slug, the start of a digest, its whole text, or "@id"
    #[arg(skip)]
    #[schemars(with = "Vec<Sketch>")]
    records: Value,
    #[command(flatten)]
    #[serde(flatten)]
    options: WriteOptions,
}

impl Operation for Write {
    fn run(self, folder: &mut Folder) -> anyhow::Result<Output> {
        let json = match &self.file {
            Some(path) => serde_json::from_str(&input::text(path)?)
                .with_context(|| format!("{} is not JSON", path.display()))?,
            None => self.records,
        };
        self.options.sketches(folder, &Sketch::read_all(&json)?)
    }
}

#[derive(clap::Args)]
pub struct Report {
    /// The document: HTML, Markdown or plain text, in UTF-8
    file: PathBuf,
    /// What it is called
    #[arg(long)]
    title: String,
    /// Leave it out if you cannot say. A quiet report raises no notice
    #[arg(long, value_parser = ["material", "quiet"])]
    importance: Option<String>,
    /// The instant up to which its data runs
    #[arg(long, value_name = "INSTANT")]
    cutoff: Option<String>,
    /// A thesis or snapshot that it is about
    #[arg(long, value_name = "RECORD")]
    derived_from: Vec<String>,
    /// The method that made it, as name@version
    #[arg(long, requires = "document")]
    method: Option<String>,
    /// That method's structured output, which is kept verbatim
    #[arg(long, value_name = "FILE", requires = "method")]
    document: Option<PathBuf>,
    #[command(flatten)]
    options: WriteOptions,
}

fn read_verbatim(path: &Path) -> anyhow::Result<String> {
    String::from_utf8(input::bytes(path)?)
        .with_context(|| format!("{} is not UTF-8 text", path.display()))
}

impl Operation for Report {
    fn run(self, folder: &mut Folder) -> anyhow::Result<Output> {
        let Self { file, title, importance, cutoff, derived_from, method, document, options } =
            self;
        let media_type = match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("html" | "htm") => "text/html",
            Some("md" | "markdown") => "text/markdown",
            _ => "text/plain",
        };
        let content = read_verbatim(&file)?;
        let document = document.as_deref().map(read_verbatim).transpose()?;
        let report = sketch::Report {
            title,
            content,
            media_type: Some(media_type.into()),
            importance,
            cutoff,
            derived_from,
            method,
            document,
        };
        options.sketches(folder, &[What::Report(report).into()])
    }
}

#[derive(clap::Args, Deserialize, JsonSchema)]
pub struct Finalize {
    /// A few sentences of Markdown to head the report
    #[arg(long)]
    summary: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    options: WriteOptions,
}

impl Operation for Finalize {
    fn run(self, folder: &mut Folder) -> anyhow::Result<Output> {
        // A retry is recognised by these bytes, so their spelling must stay as it is.
        let content = match &self.summary {
            Some(summary) => format!("finalize Some({summary:?})"),
            None => "finalize None".into(),
        };
        self.options.write(folder, content.as_bytes(), |act| {
            let previous = act.previous_review().map(|review| review.id());
            Ok(vec![act.finalize(previous, self.summary.as_deref())?])
        })
    }
}
