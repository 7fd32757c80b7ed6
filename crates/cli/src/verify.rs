//! `priors verify`: whether a bundle is wholly valid, and who signed what.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::{Context, bail};
use priors_core::bundle::{self, Verified};
use priors_import::Reading;
use serde_json::json;

use crate::{
    input::Hints,
    output::{Output, count, quoted},
};

#[derive(clap::Args)]
pub struct Args {
    /// A signed bundle; for an encrypted one, give the passphrase in PRIORS_PASSPHRASE
    file: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<Output> {
    let bytes = crate::input::bytes(&args.file)?;
    let bundle = if priors_import::encrypted::looks_like(&bytes) {
        let Reading::Bundle(bundle) = Hints::default().read(&args.file, false)? else {
            bail!("{}: this is not a bundle", args.file.display())
        };
        bundle
    } else {
        bundle::verify(&bytes).with_context(|| args.file.display().to_string())?
    };
    let mut output = describe(&bundle);
    output.data = json!({ "valid": true, "bundle": output.data });
    output.lines.push(
        "A signature shows which key wrote a record, and not when or whether it is true.".into(),
    );
    output.next_actions.push(format!("priors inspect {} --json", quoted(&args.file)));
    Ok(output)
}

pub fn describe(bundle: &Verified) -> Output {
    let (batch, exporter) = (bundle.batch(), bundle.exporter());
    let records = batch.records();
    let types = |wanted: &dyn Fn(&priors_core::Record) -> bool| {
        let mut types: BTreeMap<&str, usize> = BTreeMap::new();
        records
            .iter()
            .filter(|record| wanted(record))
            .for_each(|r| *types.entry(r.kind()).or_default() += 1);
        types
    };
    let (seals, files) = (batch.seal_count(), batch.files().len());
    let mut lines = vec![
        format!(
            "A valid bundle: {}, {}, {}.",
            count(records.len(), "record"),
            count(seals, "seal"),
            count(files, "file")
        ),
        format!("Exported by {exporter}"),
    ];
    if let Some(lost) = bundle.lost() {
        let lost = if lost == 0 {
            "and others may be lost".into()
        } else {
            format!("with at least {lost} lost")
        };
        lines = vec![format!(
            "Salvaged from a damaged bundle: {}, {lost}.",
            count(records.len(), "record")
        )];
    }
    let mut signers = Vec::new();
    for (key, written) in bundle.signers() {
        let types = types(&|record| record.author() == key);
        let listed: Vec<_> = types.iter().map(|(kind, n)| format!("{kind} {n}")).collect();
        lines.extend(
            (written > 0).then(|| {
                format!("{key} signed {}: {}", count(written, "record"), listed.join(", "))
            }),
        );
        signers.push(
            json!({ "key": key, "records": written, "types": types, "exporter": key == exporter }),
        );
    }
    let unreadable = records.iter().filter(|record| record.content().is_err()).count();
    lines.extend((unreadable > 0).then(|| {
        format!(
            "This version cannot read {}, which would be kept unchanged.",
            count(unreadable, "record")
        )
    }));
    let counts = json!({
        "records": records.len(),
        "seals": seals,
        "files": files,
        "unreadable": unreadable,
        "lost": bundle.lost(),
        "types": types(&|_| true),
    });
    let data = json!({ "exporter": exporter, "signers": signers, "counts": counts });
    Output { data, lines, ..Output::default() }
}
