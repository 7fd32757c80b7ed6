//! One thesis from its YAML keys.

use chrono::NaiveDate;
use priors_core::thesis::{Member, Status, Thesis, slug_of};
use serde_json::{Map, Value};

use crate::{Answers, Error, LeftOut, Question, date, error::brief};

pub(super) fn items_of(value: Value) -> Vec<Value> {
    match value {
        Value::Null => Vec::new(),
        Value::Array(items) => items,
        single => vec![single],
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
pub(super) struct Keys {
    keys: Map<String, Value>,
    /// The keys that were looked for and are not there.
    pub omitted: Vec<String>,
    /// Its place in the file, from 1.
    number: usize,
}

impl Keys {
    pub fn of(item: Value, number: usize) -> Result<Self, Error> {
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

    pub fn fault(&self, key: &str, what: &str) -> Error {
        Error::Yaml(format!("in thesis {}, \"{}\" {what}", self.number, brief(key)))
    }

    pub fn unread(&self) -> impl Iterator<Item = LeftOut> {
        self.keys.keys().map(|key| LeftOut {
            place: format!("thesis {}", self.number),
            text: brief(key),
            reason: "not a key of a thesis".into(),
        })
    }

    /// The value of the first of `spellings` that is there.
    fn take(&mut self, spellings: &[&str]) -> Value {
        let value = spellings.iter().find_map(|name| self.keys.remove(*name));
        if value.is_none() {
            self.omitted.push(spellings[0].into());
        }
        value.unwrap_or_default()
    }

    fn text(&mut self, spellings: &[&str]) -> Result<Option<String>, Error> {
        let value = self.take(spellings);
        if value.is_null() {
            return Ok(None);
        }
        let text = scalar(&value).ok_or_else(|| self.fault(spellings[0], "must be text"))?;
        Ok((!text.is_empty()).then_some(text))
    }

    fn required(&mut self, name: &str) -> Result<String, Error> {
        self.text(&[name])?.ok_or_else(|| self.fault(name, "is missing"))
    }

    fn lines(&mut self, spellings: &[&str]) -> Result<Vec<String>, Error> {
        let lines: Option<Vec<_>> =
            items_of(self.take(spellings)).iter().filter(|v| !v.is_null()).map(scalar).collect();
        lines.ok_or_else(|| {
            self.fault(
                spellings[0],
                "must be a list of text; put quotes around a line that holds a colon",
            )
        })
    }

    pub fn thesis(&mut self, answers: &Answers) -> Result<Thesis, Error> {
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

    fn members(&mut self) -> Result<Vec<Member>, Error> {
        let members = match self.take(&["symbols"]) {
            Value::String(list) => Member::parse_list(&list).ok(),
            other => {
                let lists: Option<Vec<_>> = items_of(other).iter().map(members_in).collect();
                lists.map(|lists| lists.concat())
            }
        };
        members.ok_or_else(|| {
            self.fault(
                "symbols",
                "must be a list of tickers; put quotes around one such as NULL or 7203.10",
            )
        })
    }
}

/// An item is `ETN`, `ETN (bellwether)`, `{symbol: ETN, role: bellwether}` or `{ETN: bellwether}`.
fn members_in(item: &Value) -> Option<Vec<Member>> {
    match item {
        Value::Object(keys) if keys.contains_key("symbol") => {
            Some(vec![member(&item["symbol"], keys.get("role"))?])
        }
        Value::Object(roles) => {
            roles.iter().map(|(symbol, role)| member(&symbol.as_str().into(), Some(role))).collect()
        }
        Value::String(text) if text.contains('(') => Member::parse_list(text).ok(),
        _ => Some(vec![member(item, None)?]),
    }
}

fn member(symbol: &Value, role: Option<&Value>) -> Option<Member> {
    // 7203.10 would lose its zero.
    if symbol.is_f64() {
        return None;
    }
    let symbol = scalar(symbol)?.parse().ok()?;
    Some(Member { symbol, role: role.and_then(scalar).filter(|role| !role.is_empty()) })
}
