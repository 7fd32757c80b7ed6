//! `priors export`: the journal as one signed bundle.

use std::{fs, io::Write, path::PathBuf};

use anyhow::Context;
use serde_json::json;

use super::Operation;
use crate::{
    folder::Folder,
    output::{Output, count, quoted},
};

#[derive(clap::Args, serde::Deserialize, schemars::JsonSchema)]
pub struct Args {
    /// Where to save it. A file that exists is left alone
    file: PathBuf,
    /// Only what this key wrote
    #[arg(long)]
    #[serde(default)]
    mine: bool,
    /// Replace the file if it exists
    #[arg(long)]
    #[serde(skip)]
    force: bool,
}

impl Operation for Args {
    fn run(self, folder: &mut Folder) -> anyhow::Result<Output> {
        let journal = folder.view().journal();
        let selection = if self.mine { journal.all_by(folder.key()) } else { journal.everything() };
        let file = if self.force {
            fs::File::create(&self.file)
        } else {
            fs::File::create_new(&self.file)
        };
        file.and_then(|mut file| file.write_all(folder.sign(&selection).as_bytes()))
            .with_context(|| format!("cannot write {}", self.file.display()))?;
        let records = selection.records().len();
        Ok(Output {
            data: json!({ "file": self.file.to_string_lossy(), "records": records }),
            lines: vec![format!(
                "Saved {} in {}. The owner opens it under Import in the app.",
                count(records, "record"),
                self.file.display()
            )],
            next_actions: vec![format!("priors verify {}", quoted(&self.file))],
            ..Output::default()
        })
    }
}
