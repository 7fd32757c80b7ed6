//! `priors import`: a file into the journal. What a file lacks is asked for, and never guessed.

use std::path::PathBuf;

use chrono::NaiveDate;
use priors_core::{
    Act, Currency, Digest, File, Refusal, Source, Standing, Symbol, bundle::Verified,
    prices::Listing,
};
use priors_import::{
    Reading, Statement,
    agent::{AGENT, Calls},
};
use serde_json::json;

use super::{Operation, write::Occasion};
use crate::{
    folder::Folder,
    input::{self, Hints},
    output::{Output, count},
};

#[derive(clap::Args, serde::Deserialize, schemars::JsonSchema)]
pub struct Args {
    /// Its format is recognised from what is in it
    file: PathBuf,
    /// The date of positions, holdings or an analysis, if the file has none
    #[arg(long)]
    date: Option<NaiveDate>,
    /// The name of the account, for a file of one account
    #[arg(long)]
    account: Option<String>,
    /// The ticker of prices or a fund, if the file has none
    #[arg(long)]
    symbol: Option<String>,
    /// The currency of an account or of prices, or the base of rates, if the file has none
    #[arg(long)]
    currency: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    hints: Hints,
    /// From a damaged bundle, take every record whose seal still verifies
    #[arg(long)]
    #[serde(default)]
    salvage: bool,
    #[command(flatten)]
    #[serde(flatten)]
    occasion: Occasion,
}

impl Operation for Args {
    fn run(self, folder: &mut Folder) -> anyhow::Result<Output> {
        let (reading, content) =
            (self.hints.read(&self.file, self.salvage)?, File::new(input::bytes(&self.file)?));
        let source = Source::file(&self.file.file_name().unwrap_or_default().to_string_lossy());
        let mut write = |write: &dyn Fn(&mut Act) -> Result<Vec<Digest>, Refusal>| {
            self.occasion.write(folder, content.bytes(), write)
        };
        let (mut output, left_out) = match reading {
            Reading::Bundle(verified) => return bundle(folder, &verified),
            Reading::Pack(_) => anyhow::bail!(
                "this is a context pack, which adds nothing; `priors replay` lists what has \
                 changed since"
            ),
            Reading::Reply(reply) => {
                (write(&|act| act.write_sketches(&reply.sketches))?, reply.left_out)
            }
            Reading::Theses(read) => (
                write(&|act| {
                    read.over(act.view())
                        .iter()
                        .map(|thesis| act.import_thesis(thesis, &source))
                        .collect()
                })?,
                read.left_out,
            ),
            Reading::Calls(read) => {
                (write(&|act| self.calls(act, &read, &content, &source))?, read.left_out)
            }
            Reading::Statement(read) => (
                write(&|act| self.statement(act, &read, &source).map(|()| Vec::new()))?,
                read.left_out,
            ),
        };
        output.lines.extend(left_out.iter().take(20).map(crate::inspect::left_out));
        output.data["left_out"] = json!({
            "total": left_out.len(),
            "items": left_out.iter().take(20).collect::<Vec<_>>(),
        });
        Ok(output)
    }
}

fn bundle(folder: &mut Folder, bundle: &Verified) -> anyhow::Result<Output> {
    let (view, records) = (folder.view(), bundle.batch().records());
    let new = view.journal().new_in(bundle)?;
    if !new.is_empty() {
        folder.add(&new)?;
    }
    let view = folder.view();
    let quarantined = records
        .iter()
        .filter(|record| matches!(view.standing(record), Standing::Quarantined(_)))
        .count();
    let mut lines =
        vec![format!("Added {} of {}.", new.records().len(), count(records.len(), "record"))];
    lines.extend(
        (quarantined > 0)
            .then(|| format!("In quarantine, for want of the owner's trust: {quarantined}.")),
    );
    let pin = folder.owner.is_none().then(|| format!("priors init --owner {}", bundle.exporter()));
    lines.extend(
        pin.iter()
            .filter(|_| quarantined > 0)
            .map(|command| format!("If this bundle is the investor's own, run `{command}`.")),
    );
    Ok(Output {
        data: json!({
            "added": new.records().len(),
            "records": records.len(),
            "quarantined": quarantined,
            "exporter": bundle.exporter(),
        }),
        lines,
        next_actions: pin
            .into_iter()
            .chain(["priors status".into(), "priors briefing".into()])
            .collect(),
        ..Output::default()
    })
}

impl Args {
    fn date(&self, stated: Option<NaiveDate>) -> Result<NaiveDate, Refusal> {
        stated
            .or(self.date)
            .ok_or(Refusal::Missing("a date, which the file lacks: give it with --date"))
    }

    fn symbol(&self, stated: Option<&Symbol>) -> Result<Symbol, Refusal> {
        stated.cloned().map_or_else(
            || {
                self.symbol
                    .as_deref()
                    .ok_or(Refusal::Missing(
                        "a ticker, which the file lacks: give it with --symbol",
                    ))?
                    .parse()
            },
            Ok,
        )
    }

    fn currency(&self, stated: Option<Currency>) -> Result<Currency, Refusal> {
        stated.map_or_else(
            || {
                self.currency
                    .as_deref()
                    .ok_or(Refusal::Missing(
                        "a currency, which the file lacks: give it with --currency",
                    ))?
                    .parse()
            },
            Ok,
        )
    }

    fn calls(
        &self,
        act: &mut Act,
        read: &Calls,
        content: &File,
        source: &Source,
    ) -> Result<Vec<Digest>, Refusal> {
        let mut calls = read.calls.clone();
        for call in &mut calls {
            call.date = Some(self.date(call.date.or_else(|| act.view().date_of(call)))?);
        }
        let decisions = act.import_calls(AGENT, &calls, source)?;
        read.report
            .iter()
            .try_for_each(|title| act.import_report(AGENT, title, content, &decisions))?;
        Ok(decisions)
    }

    fn statement(&self, act: &mut Act, read: &Statement, source: &Source) -> Result<(), Refusal> {
        if read.activity.is_some() && read.positions.is_none() {
            return Err(Refusal::invalid(
                "Only the owner can vouch that a file has every deposit and withdrawal, so \
                 activity is imported in the app.",
            ));
        }
        if let Some(file) = &read.positions {
            let snapshot = |account: &priors_import::positions::Account| {
                let name = self
                    .account
                    .as_ref()
                    .filter(|_| file.accounts.len() == 1)
                    .or(account.name.as_ref());
                let name = name.ok_or(Refusal::Missing(
                    "the name of the account, which the file lacks: give it with --account",
                ))?;
                let snapshot = account.snapshot(
                    name,
                    self.date(file.as_of)?,
                    file.cutoff.clone(),
                    self.currency(account.currency)?,
                );
                // Nobody is there to be asked about a total that is missing or does not add up.
                let is_whole =
                    !file.lacks_total && file.mismatch().or(account.mismatch()).is_none();
                Ok(priors_core::snapshot::Snapshot {
                    complete: snapshot.complete && is_whole,
                    ..snapshot
                })
            };
            act.import_snapshots(
                &file.accounts.iter().map(snapshot).collect::<Result<Vec<_>, Refusal>>()?,
                source,
            )?;
        }
        for history in &read.prices {
            let (symbol, currency) =
                (self.symbol(history.symbol.as_ref())?, self.currency(history.currency)?);
            act.add_prices(
                &Listing {
                    symbol,
                    currency,
                    source: history.source_name(),
                    adjustment: history.adjustment,
                },
                &history.closes,
            )?;
        }
        for table in &read.rates {
            act.add_rates(
                self.currency(table.base)?,
                source.title.as_deref().unwrap_or_default(),
                &table.quotes,
            )?;
        }
        read.fund.iter().try_for_each(|fund| {
            act.add_holdings(
                &self.symbol(fund.symbol.as_ref())?,
                self.date(fund.as_of)?,
                &fund.holdings,
                source,
            )
        })
    }
}
