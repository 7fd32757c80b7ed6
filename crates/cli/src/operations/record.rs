//! `priors show`, `history` and `rubric`: one thing in full.

use anyhow::Context;
use priors_core::{Entry, Page, View, diff};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{AsOfOption, Operation, listing::described};
use crate::{
    folder::Folder,
    output::{Output, lines_of},
};

const LONGEST_FIELD: usize = 50_000;
const MOST_RELATED: usize = 20;

/// Adds a short listing under `key`.
fn add_related(output: &mut Output, view: &View, key: &str, entries: Vec<Entry>) {
    let Page { items, total } = Page::cut(entries, MOST_RELATED);
    let (items, lines): (Vec<Value>, Vec<_>) =
        items.iter().map(|entry| described(view, entry)).unzip();
    if total > 0 {
        let heading = format!("{} ({} of {total})", diff::label(key), items.len());
        output.lines.push(format!("{heading}:"));
        output.lines.extend(lines.iter().map(|line| format!("  {line}")));
    }
    output.data[key] = json!({ "showing": items.len(), "total": total, "items": items });
}

#[derive(clap::Args, Deserialize, JsonSchema)]
pub struct Show {
    /// A digest or its first 6 or more characters, a thesis's slug, or a record's whole text
    record: String,
    #[command(flatten)]
    #[serde(flatten)]
    as_of: AsOfOption,
}

impl Operation for Show {
    fn run(self, folder: &mut Folder) -> anyhow::Result<Output> {
        let view = self.as_of.view(folder)?;
        let entry = view.find(&self.record)?;
        let history = view.history(entry.digest());
        let mut item = view.item(&entry);
        let content =
            entry.record.files().find_map(|file| str::from_utf8(folder.file(file)?.bytes()).ok());
        if let Some(text) = content {
            item.quoted.push(("content".into(), text.into()));
        }
        if let Some(approval) = history.as_ref().and_then(|history| history.approval(&entry)) {
            item.facts.insert("approved_by_the_owner", approval.seen.date_naive().to_string());
        }
        let item = item.clipped(LONGEST_FIELD);
        let mut output = Output {
            data: json!({ "record": item }),
            lines: lines_of(&item.markdown()),
            next_actions: vec![format!("priors history {}", entry.digest().short())],
            ..Output::default()
        };
        add_related(&mut output, &view, "sources", view.grounds(&entry));
        let dependants = history.map(|history| view.dependants(&history)).unwrap_or_default();
        add_related(&mut output, &view, "dependants", dependants);
        add_related(&mut output, &view, "other_side", view.condition(&entry).other_side);
        Ok(output)
    }
}

#[derive(clap::Args, Deserialize, JsonSchema)]
pub struct History {
    /// A digest or its first 6 or more characters, a thesis's slug, or a record's whole text
    record: String,
    #[command(flatten)]
    #[serde(flatten)]
    as_of: AsOfOption,
}

impl Operation for History {
    fn run(self, folder: &mut Folder) -> anyhow::Result<Output> {
        let view = self.as_of.view(folder)?;
        let history = view
            .history(view.find(&self.record)?.digest())
            .context("this record has no history here")?;
        let first = view.item(history.first()).clipped(LONGEST_FIELD);
        let now = history.current().map(|entry| view.item(entry).clipped(LONGEST_FIELD));
        let Page { items, total } = Page::cut(history.corrections(), MOST_RELATED);
        let corrections: Vec<_> = items
            .into_iter()
            .map(|(entry, changes)| {
                view.correction_item(entry, changes).clipped(LONGEST_FIELD / 10)
            })
            .collect();
        let mut lines = vec!["## As first concluded\n".into(), first.markdown()];
        lines.push(format!(
            "## As corrected later ({} of {total}, the latest first)\n",
            corrections.len()
        ));
        lines.extend(corrections.iter().map(|item| item.markdown()));
        lines.push("## What holds now\n".into());
        lines.push(match &now {
            Some(item) => item.markdown(),
            None => "Nothing: it is withdrawn, in conflict, or only proposed.".into(),
        });
        let mut output = Output {
            listed: Some(corrections.len()),
            unlisted: total - corrections.len(),
            data: json!({
                "first_concluded": first,
                "corrected_later": corrections,
                "holds_now": now,
            }),
            lines: lines_of(&lines.join("\n")),
            ..Output::default()
        };
        add_related(&mut output, &view, "proposals", history.proposals().to_vec());
        let state_changes =
            view.state_changes(&history).iter().rev().map(|mark| mark.entry().clone()).collect();
        add_related(&mut output, &view, "changes_of_state", state_changes);
        Ok(output)
    }
}

#[derive(clap::Args, Deserialize, JsonSchema)]
pub struct Rubric {
    #[command(flatten)]
    #[serde(flatten)]
    as_of: AsOfOption,
}

impl Operation for Rubric {
    fn run(self, folder: &mut Folder) -> anyhow::Result<Output> {
        let item = self.as_of.view(folder)?.rubric_item();
        Ok(Output {
            data: json!({ "rubric": item }),
            lines: lines_of(&item.markdown()),
            next_actions: vec!["priors add score --help".into()],
            ..Output::default()
        })
    }
}
