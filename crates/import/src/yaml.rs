//! Theses as YAML, in and out.
//!
//! Scalars are read as text wherever YAML would make something else of them, so that
//! `[ON, NO, 0700]` is three tickers.

use chrono::NaiveDate;
use priors_core::{
    Thing, View,
    thesis::{Member, Status, Thesis, slug_of},
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Answers, Error, LeftOut, Question, date, error::brief};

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
        let laid = |(thesis, omitted): (&Thesis, &Vec<String>)| {
            let mut thesis = thesis.clone();
            let Some(known) = view.twin(&thesis).and_then(Thing::<Thesis>::of) else {
                return thesis;
            };
            for member in thesis.symbols.iter_mut().filter(|member| member.role.is_none()) {
                member.role = known
                    .symbols
                    .iter()
                    .find(|own| own.symbol == member.symbol)
                    .and_then(|own| own.role.clone());
            }
            KEPT.iter()
                .filter(|(key, _)| omitted.iter().any(|own| own == key))
                .for_each(|(_, keep)| keep(&mut thesis, &known));
            thesis
        };
        self.theses.iter().zip(&self.omitted).map(laid).collect()
    }
}

/// To YAML, the rest of a line after " #" is a comment, which is rarely what "is #1 in" means.
fn comments(text: &str) -> impl Iterator<Item = LeftOut> {
    text.lines().zip(1..).filter_map(|(line, number)| {
        let (key, value) = line.trim_start_matches([' ', '-']).split_once(": ")?;
        let (kept, comment) = value.split_once(" #")?;
        let is_prose = ["title", "narrative", "notes"].contains(&key.to_lowercase().as_str())
            && !kept.trim_start().starts_with(['"', '\'', '|', '>']);
        let reason = "YAML takes it for a comment; put quotes around the text to keep it";
        is_prose.then(|| LeftOut {
            place: format!("line {number}"),
            ..LeftOut::row(number, &format!("#{comment}"), reason)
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

/// Reads one thesis, a list of them, a `theses:` key or several documents.
pub(crate) fn read(text: &str, answers: &Answers) -> Result<Theses, Error> {
    let options = serde_saphyr::options! {
        strict_booleans: true,
        leading_zero_numbers_as_strings: true,
        with_snippet: false,
    };
    let documents: Vec<Value> = serde_saphyr::from_str_multiple_with_options(text, options)
        .map_err(|e| {
            Error::Yaml(match e.budget_breach() {
                Some(serde_saphyr::budget::BudgetBreach::Depth { .. }) => {
                    "it is nested more than 64 levels deep".into()
                }
                Some(_) => "it has too many entries, documents or aliases".into(),
                None => {
                    e.to_string().replace(", set DuplicateKeyPolicy in Options if acceptable", "")
                }
            })
        })?;
    let items = documents.into_iter().flat_map(|mut document| {
        match document.get_mut("theses").map_or(Value::Null, Value::take) {
            Value::Array(items) => items,
            _ => items_of(document),
        }
    });
    let mut read =
        Theses { theses: Vec::new(), left_out: comments(text).collect(), omitted: Vec::new() };
    for (item, number) in items.zip(1..) {
        let mut keys = Keys::of(item, number)?;
        let thesis = keys.thesis(answers)?;
        if read.theses.iter().any(|earlier| earlier.slug == thesis.slug) {
            return Err(keys.fault("slug", "is the same as an earlier thesis's in this file"));
        }
        read.theses.push(thesis);
        read.omitted.push(std::mem::take(&mut keys.omitted));
        let unused = |(key, _): (String, _)| LeftOut {
            place: format!("thesis {number}"),
            text: brief(&key),
            reason: "not a key of a thesis".into(),
        };
        read.left_out.extend(keys.keys.into_iter().map(unused));
    }
    if read.theses.is_empty() { Err(Error::Yaml("it holds no thesis".into())) } else { Ok(read) }
}

fn items_of(value: Value) -> Vec<Value> {
    match value {
        Value::Null => Vec::new(),
        Value::Array(items) => items,
        one => vec![one],
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.trim().into()),
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(truth) => Some(truth.to_string()),
        _ => None,
    }
}

/// The keys of one thesis that have not been read yet.
struct Keys {
    keys: Map<String, Value>,
    omitted: Vec<String>,
    number: usize,
}

impl Keys {
    fn of(item: Value, number: usize) -> Result<Self, Error> {
        let Value::Object(written) = item else {
            return Err(Error::Yaml(format!(
                "thesis {number} is not a set of keys such as title and narrative"
            )));
        };
        let mut keys = Self { keys: Map::new(), omitted: Vec::new(), number };
        for (key, value) in written {
            let key = key.trim().to_lowercase().replace([' ', '-'], "_");
            if keys.keys.insert(key.clone(), value).is_some() {
                return Err(keys.fault(&key, "is given twice"));
            }
        }
        Ok(keys)
    }

    fn fault(&self, key: &str, what: &str) -> Error {
        Error::Yaml(format!("in thesis {}, \"{}\" {what}", self.number, brief(key)))
    }

    /// The value of the first of `names` that is there.
    fn take(&mut self, names: &[&str]) -> Value {
        let value = names.iter().find_map(|name| self.keys.remove(*name));
        self.omitted.extend(value.is_none().then(|| names[0].into()));
        value.unwrap_or_default()
    }

    fn text(&mut self, names: &[&str]) -> Result<Option<String>, Error> {
        match self.take(names) {
            Value::Null => Ok(None),
            value => scalar(&value)
                .map(|text| Some(text).filter(|t| !t.is_empty()))
                .ok_or_else(|| self.fault(names[0], "must be text")),
        }
    }

    fn required(&mut self, name: &str) -> Result<String, Error> {
        self.text(&[name])?.ok_or_else(|| self.fault(name, "is missing"))
    }

    fn lines(&mut self, names: &[&str]) -> Result<Vec<String>, Error> {
        let lines: Option<Vec<_>> =
            items_of(self.take(names)).iter().filter(|v| !v.is_null()).map(scalar).collect();
        lines.ok_or_else(|| {
            self.fault(
                names[0],
                "must be a list of text; put quotes around a line that holds a colon",
            )
        })
    }

    fn thesis(&mut self, answers: &Answers) -> Result<Thesis, Error> {
        let title = self.required("title")?;
        // The journal keeps its own time of each revision.
        self.take(&["updated"]);
        Ok(Thesis {
            narrative: self.required("narrative")?,
            slug: Some(self.text(&["slug"])?.unwrap_or_else(|| slug_of(&title))),
            status: self.status()?,
            symbols: self.members()?,
            started_on: self.start(answers)?,
            horizon: self.text(&["time_horizon", "horizon"])?,
            assumptions: self.lines(&["assumptions"])?,
            review_when: self.lines(&["review_when"])?,
            wrong_if: self.lines(&["wrong_if"])?,
            notes: self.text(&["notes"])?,
            title,
        })
    }

    fn status(&mut self) -> Result<Status, Error> {
        let Some(status) = self.text(&["status"])? else { return Ok(Status::Active) };
        let fault = |_| {
            self.fault(
                "status",
                &format!("is \"{}\", and must be active, paused or closed", brief(&status)),
            )
        };
        serde_json::from_value(status.to_lowercase().into()).map_err(fault)
    }

    fn start(&mut self, answers: &Answers) -> Result<Option<NaiveDate>, Error> {
        let Some(text) = self.text(&["created", "started_on"])? else { return Ok(None) };
        let spelled = date::parse(&text).ok_or_else(|| {
            self.fault("created", &format!("is \"{}\", which is not a date", brief(&text)))
        })?;
        let question =
            || Question::DateOrder { place: format!("thesis {}", self.number), text: brief(&text) };
        spelled.resolve(answers.date_order).map(Some).ok_or_else(|| Error::Ambiguous(question()))
    }

    /// Each is `ETN`, `{symbol: ETN, role: bellwether}` or `{ETN: bellwether}`.
    fn members(&mut self) -> Result<Vec<Member>, Error> {
        let member = |symbol: &Value, role: Option<&Value>| {
            // 7203.10 would lose its zero.
            let symbol = scalar(symbol).filter(|_| !symbol.is_f64())?.parse().ok()?;
            Some(Member { symbol, role: role.and_then(scalar).filter(|role| !role.is_empty()) })
        };
        let read = |item: &Value| match item {
            Value::Object(keys) if keys.contains_key("symbol") => {
                Some(vec![member(&item["symbol"], keys.get("role"))?])
            }
            Value::Object(roles) => roles
                .iter()
                .map(|(symbol, role)| member(&symbol.as_str().into(), Some(role)))
                .collect(),
            Value::String(text) if text.contains('(') => Member::parse_list(text).ok(),
            _ => Some(vec![member(item, None)?]),
        };
        let members = match self.take(&["symbols"]) {
            Value::String(list) => Member::parse_list(&list).ok(),
            other => items_of(other)
                .iter()
                .map(read)
                .collect::<Option<Vec<_>>>()
                .map(|lists| lists.concat()),
        };
        members.ok_or_else(|| {
            self.fault(
                "symbols",
                "must be a list of tickers; put quotes around one such as NULL or 7203.10",
            )
        })
    }
}

#[derive(Serialize)]
struct Written<'t> {
    slug: String,
    title: &'t str,
    narrative: &'t str,
    status: Status,
    symbols: Vec<WrittenMember<'t>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_horizon: Option<&'t str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    assumptions: &'t [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    review_when: &'t [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    wrong_if: &'t [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<&'t str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    created: Option<NaiveDate>,
    updated: &'t str,
}

#[derive(Serialize)]
#[serde(untagged)]
enum WrittenMember<'t> {
    Plain(&'t str),
    Full(&'t Member),
}

/// `updated` is when this revision was recorded.
pub fn write(thesis: &Thesis, updated: &str) -> Result<String, Error> {
    let member = |member| match member {
        &Member { ref symbol, role: None } if !symbol.as_str().contains('(') => {
            WrittenMember::Plain(symbol.as_str())
        }
        member => WrittenMember::Full(member),
    };
    let written = Written {
        slug: thesis.slug.clone().unwrap_or_else(|| slug_of(&thesis.title)),
        title: &thesis.title,
        narrative: &thesis.narrative,
        status: thesis.status,
        symbols: thesis.symbols.iter().map(member).collect(),
        time_horizon: thesis.horizon.as_deref(),
        assumptions: &thesis.assumptions,
        review_when: &thesis.review_when,
        wrong_if: &thesis.wrong_if,
        notes: thesis.notes.as_deref(),
        created: thesis.started_on,
        updated,
    };
    // Folding a long line could change its white space on the way back.
    let options = serde_saphyr::ser_options! { folded_wrap_chars: usize::MAX };
    serde_saphyr::to_string_with_options(&written, options)
        .map_err(|error| Error::Yaml(error.to_string()))
}
