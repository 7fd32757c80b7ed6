//! `priors compare`: two positions files of one account.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use chrono::NaiveDate;
use priors_core::{
    Body, Currency, Money,
    comparison::{Comparison, Presence},
    figure::{Caveat, Figure},
    flow::{self, Flow, days_between},
    snapshot::Snapshot,
};
use priors_import::{
    activity::Activity,
    positions::{Account, Positions},
};
use rust_decimal::Decimal;
use serde_json::json;

use crate::{
    input::Hints,
    output::{Output, cents, figure, fraction, percent, quoted, said},
};

/// ISO 4217 keeps this code for "no currency".
const NO_CURRENCY: &str = "XXX";

#[derive(clap::Args)]
pub struct Args {
    /// The earlier positions file
    old: PathBuf,
    /// The later one
    new: PathBuf,
    /// The date of OLD, as YYYY-MM-DD, where it has none or another
    #[arg(long, value_name = "DATE")]
    old_date: Option<NaiveDate>,
    /// The date of NEW
    #[arg(long, value_name = "DATE")]
    new_date: Option<NaiveDate>,
    /// An activity file, or a date,amount table, that you vouch holds every flow between the two
    #[arg(long, value_name = "FILE")]
    flows: Option<PathBuf>,
    /// Confirm that no money entered or left between the two
    #[arg(long, conflicts_with = "flows")]
    no_flows: bool,
    /// What to do with transfers of shares, journals and other rows that may be flows
    #[arg(long, value_parser = ["count", "ignore"], requires = "flows")]
    doubtful: Option<String>,
    /// Part of the name of the account to compare, where a file has several
    #[arg(long, value_name = "NAME")]
    account: Option<String>,
    #[command(flatten)]
    hints: Hints,
}

impl Args {
    /// The one of `all` that `--account` picks, or the only one.
    fn pick<'a, T>(
        &self,
        path: &Path,
        all: &'a [T],
        name: impl Fn(&T) -> &Option<String>,
    ) -> anyhow::Result<&'a T> {
        let is_wanted =
            |one: &&T| {
                all.len() == 1
                    || self.account.as_ref().zip(name(one).as_ref()).is_some_and(|(part, name)| {
                        name.to_lowercase().contains(&part.to_lowercase())
                    })
            };
        if let [only] = all.iter().filter(is_wanted).collect::<Vec<_>>()[..] {
            return Ok(only);
        }
        let names: Vec<_> = all.iter().filter_map(|one| name(one).as_deref()).collect();
        bail!(
            "{}: it has several accounts ({}); choose one with --account",
            path.display(),
            names.join(", ")
        )
    }
}

/// What one file lacks is taken to be as in the other.
fn snapshot(
    path: &Path,
    file: &Positions,
    own: &Account,
    other: &Account,
    date: Option<NaiveDate>,
    flag: &str,
) -> anyhow::Result<Snapshot> {
    let date = date.or(file.as_of).with_context(|| {
        format!("{}: the file has no date; give it with {flag}", path.display())
    })?;
    let currency = own
        .currency
        .or(other.currency)
        .or(own.suggested_currency)
        .map_or_else(|| NO_CURRENCY.parse(), Ok::<Currency, _>)?;
    let snapshot = own.snapshot(
        own.name.as_deref().or(other.name.as_deref()).unwrap_or_default(),
        date,
        file.cutoff.clone(),
        currency,
    );
    snapshot.sound().with_context(|| path.display().to_string())?;
    Ok(snapshot)
}

fn flows(args: &Args, old: &Snapshot, new: &Snapshot) -> anyhow::Result<Figure<Vec<Flow>>> {
    let Some(path) = &args.flows else {
        return Ok(if args.no_flows {
            Figure::Comparable(Vec::new())
        } else {
            Figure::Unavailable(vec![Caveat::FlowsUnknown])
        });
    };
    let activity: Activity =
        args.hints.part(path, "deposits or withdrawals", |statement| statement.activity)?;
    let ledger = args.pick(path, &activity.accounts, |ledger| &ledger.name)?;
    let (from, until) = days_between(old, new);
    let within = |rows: &'_ [priors_import::activity::Movement]| {
        rows.iter().filter(|row| (from..=until).contains(&row.date)).cloned().collect::<Vec<_>>()
    };
    let (mut rows, doubtful) = (within(&ledger.flows), within(&ledger.doubtful));
    match args.doubtful.as_deref() {
        Some("count") if doubtful.iter().all(|row| row.amount.is_some()) => rows.extend(doubtful),
        Some("ignore") => {}
        _ if doubtful.is_empty() => {}
        _ => return Ok(Figure::Unavailable(vec![Caveat::FlowsUndecided(doubtful.len())])),
    }
    // Where the positions name no currency, the flows' is taken to be theirs.
    let currency = |own: Option<Currency>| {
        own.filter(|_| new.currency.to_string() != NO_CURRENCY).unwrap_or(new.currency)
    };
    let dated = rows.iter().filter_map(|row| {
        Some((row.date, Money { amount: row.amount?, currency: currency(row.currency) }))
    });
    Ok(Figure::Comparable(flow::numbered(&new.account, dated)))
}

pub fn run(args: &Args) -> anyhow::Result<Output> {
    let [old_file, new_file] = [&args.old, &args.new]
        .map(|path| args.hints.part(path, "positions", |statement| statement.positions));
    let (old_file, new_file) = (old_file?, new_file?);
    let (before, after) = (
        args.pick(&args.old, &old_file.accounts, |a| &a.name)?,
        args.pick(&args.new, &new_file.accounts, |a| &a.name)?,
    );
    let old = snapshot(&args.old, &old_file, before, after, args.old_date, "--old-date")?;
    let new = snapshot(&args.new, &new_file, after, before, args.new_date, "--new-date")?;
    ensure!(
        old.date <= new.date,
        "the date of OLD, {}, is after the date of NEW, {}; give the earlier file first",
        old.date,
        new.date
    );

    let flows = flows(args, &old, &new)?;
    let next = match flows.caveats() {
        [Caveat::FlowsUnknown] => vec![format!(
            "priors compare {} {} --old-date {} --new-date {} --flows ACTIVITY_FILE",
            quoted(&args.old),
            quoted(&args.new),
            old.date,
            new.date
        )],
        [Caveat::FlowsUndecided(_)] => {
            args.flows.iter().map(|path| format!("priors inspect {}", quoted(path))).collect()
        }
        _ => Vec::new(),
    };
    let compared = crate::without_journal(|view| view.compare_given(&old, &new, flows));
    Ok(Output {
        next_actions: next,
        ..describe(&compared, Some(new.currency).filter(|code| code.to_string() != NO_CURRENCY))
    })
}

fn describe(compared: &Comparison, currency: Option<Currency>) -> Output {
    let amount = |figure: &Figure<Money>| figure.clone().map(|money| cents(money.amount));
    let money = |amount: Decimal| {
        format!("{amount:+} {}", currency.map(|code| code.to_string()).unwrap_or_default())
            .trim_end()
            .to_owned()
    };
    let rate = compared.rate_of_return.clone().map(|dietz| fraction(dietz.rate));
    let mut lines = vec![
        format!("From {} to {}: {} days.", compared.from, compared.to, compared.days),
        said("Change in value", &amount(&compared.value_change), money),
        said("Return", &rate, percent),
    ];
    let mut positions = Vec::new();
    for change in &compared.positions {
        let note = match change.presence {
            Presence::Opened => " (opened)",
            Presence::Closed => " (closed)",
            _ if change.possible_split.is_some() => " (possible split)",
            Presence::Held | Presence::NotObserved => "",
        };
        lines.push(format!(
            "  {}",
            said(&format!("{}{note}", change.symbol), &amount(&change.value), money)
        ));
        positions.push(json!({
            "symbol": change.symbol,
            "share_class": change.share_class,
            "presence": change.presence,
            "value_change": figure(&amount(&change.value)),
            "weight_change": figure(&change.weight.clone().map(fraction)),
            "quantity_change": figure(&change.quantity),
            "price_change": figure(&change.price.clone().map(fraction)),
        }));
    }
    let data = json!({
        "from": compared.from,
        "to": compared.to,
        "days": compared.days,
        "currency": currency,
        "value_change": figure(&amount(&compared.value_change)),
        "net_flows": figure(&amount(&compared.net_flows)),
        "gain": figure(&amount(&compared.gain)),
        "return": figure(&rate),
        "positions": positions,
    });
    Output { data, lines, listed: Some(compared.positions.len()), ..Output::default() }
}
