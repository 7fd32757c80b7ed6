//! Theses as YAML, in and out.
//!
//! Scalars are read as text wherever YAML would make something else of them, so that
//! `[ON, NO, 0700]` is three tickers.

mod keys;
mod writer;

use priors_core::{Thing, View, thesis::Thesis};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_saphyr::budget::BudgetBreach;

use self::keys::{Keys, items_of};
pub use self::writer::write;
use crate::{Answers, Error, LeftOut, error::brief};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Theses {
    pub theses: Vec<Thesis>,
    pub left_out: Vec<LeftOut>,
    /// For each thesis, the keys that the file does not have.
    omitted: Vec<Vec<String>>,
}

type Keep = fn(&mut Thesis, &Thesis);

/// The optional keys, each with how to keep its known value when a file does not mention it.
const KEPT: [(&str, Keep); 8] = [
    ("status", |thesis, known| thesis.status = known.status),
    ("symbols", |thesis, known| thesis.symbols.clone_from(&known.symbols)),
    ("created", |thesis, known| thesis.started_on = known.started_on),
    ("time_horizon", |thesis, known| thesis.horizon.clone_from(&known.horizon)),
    ("assumptions", |thesis, known| thesis.assumptions.clone_from(&known.assumptions)),
    ("review_when", |thesis, known| thesis.review_when.clone_from(&known.review_when)),
    ("wrong_if", |thesis, known| thesis.wrong_if.clone_from(&known.wrong_if)),
    ("notes", |thesis, known| thesis.notes.clone_from(&known.notes)),
];

impl Theses {
    /// Each thesis laid over the one that the journal knows by its slug. What the file does not
    /// mention stays as it is, and so do the roles of symbols that it lists without any.
    pub fn over(&self, view: &View) -> Vec<Thesis> {
        let mut theses = Vec::new();
        for (thesis, omitted) in self.theses.iter().zip(&self.omitted) {
            let mut thesis = thesis.clone();
            if let Some(known) = view.twin(&thesis).and_then(Thing::<Thesis>::of) {
                keep_known(&mut thesis, &known, omitted);
            }
            theses.push(thesis);
        }
        theses
    }
}

fn keep_known(thesis: &mut Thesis, known: &Thesis, omitted: &[String]) {
    for member in thesis.symbols.iter_mut().filter(|member| member.role.is_none()) {
        let known_member = known.symbols.iter().find(|known| known.symbol == member.symbol);
        member.role = known_member.and_then(|known| known.role.clone());
    }
    for (key, keep) in KEPT {
        if omitted.iter().any(|omitted| omitted == key) {
            keep(thesis, known);
        }
    }
}

/// To YAML, the rest of a line after " #" is a comment, which is rarely what "is #1 in" means.
fn comments(text: &str) -> impl Iterator<Item = LeftOut> {
    text.lines().zip(1..).filter_map(|(line, number)| {
        let (key, value) = line.trim_start_matches([' ', '-']).split_once(": ")?;
        let (kept, comment) = value.split_once(" #")?;
        let is_prose = ["title", "narrative", "notes"].contains(&key.to_lowercase().as_str())
            && !kept.trim_start().starts_with(['"', '\'', '|', '>']);
        is_prose.then(|| LeftOut {
            place: format!("line {number}"),
            text: brief(&format!("#{comment}")),
            reason: "YAML takes it for a comment; put quotes around the text to keep it".into(),
        })
    })
}

pub(crate) fn is_named(name: &str) -> bool {
    [".yaml", ".yml"].iter().any(|ending| name.to_lowercase().ends_with(ending))
}

pub(crate) fn looks_like(text: &str) -> bool {
    let starts = |line: &str, key: &str| {
        line.trim_start_matches([' ', '-'])
            .get(..key.len())
            .is_some_and(|s| s.eq_ignore_ascii_case(key))
    };
    text.lines().any(|line| starts(line, "narrative:") || starts(line, "slug:"))
}

fn documents(text: &str) -> Result<Vec<Value>, Error> {
    let options = serde_saphyr::options! {
        strict_booleans: true,
        leading_zero_numbers_as_strings: true,
        with_snippet: false,
    };
    serde_saphyr::from_str_multiple_with_options(text, options).map_err(|error| {
        let message = match error.budget_breach() {
            Some(BudgetBreach::Depth { .. }) => "it is nested more than 64 levels deep".into(),
            Some(_) => "it has too many entries, documents or aliases".into(),
            None => {
                error.to_string().replace(", set DuplicateKeyPolicy in Options if acceptable", "")
            }
        };
        Error::Yaml(message)
    })
}

fn theses_in(mut document: Value) -> Vec<Value> {
    match document.get_mut("theses").map(Value::take) {
        Some(Value::Array(items)) => items,
        _ => items_of(document),
    }
}

/// Reads one thesis, a list of them, a `theses:` key or several documents.
pub(crate) fn read(text: &str, answers: &Answers) -> Result<Theses, Error> {
    let items = documents(text)?.into_iter().flat_map(theses_in);
    let mut read =
        Theses { theses: Vec::new(), left_out: comments(text).collect(), omitted: Vec::new() };
    for (item, number) in items.zip(1..) {
        let mut keys = Keys::of(item, number)?;
        let thesis = keys.thesis(answers)?;
        if read.theses.iter().any(|earlier| earlier.slug == thesis.slug) {
            return Err(keys.fault("slug", "is the same as an earlier thesis's in this file"));
        }
        read.theses.push(thesis);
        read.left_out.extend(keys.unread());
        read.omitted.push(keys.omitted);
    }
    if read.theses.is_empty() { Err(Error::Yaml("it holds no thesis".into())) } else { Ok(read) }
}
