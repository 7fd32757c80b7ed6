//! Carrying the changes to a form's fields over to another start.

use std::collections::{HashMap, VecDeque};

use serde_json::Value;

/// The key under which a row says what it is about, such as its symbol. By this it is found again
/// after rows before it have come or gone.
pub const ROW_NAME: &str = "row name";

/// `theirs`, with whatever `mine` has changed of `start`.
pub(super) fn merge(start: &Value, mine: &Value, theirs: &Value) -> Value {
    if start == mine || (is_empty(start) && is_empty(mine)) {
        return theirs.clone();
    }
    match (start, mine, theirs) {
        (Value::Object(before), Value::Object(after), Value::Object(others)) => {
            let mut merged = others.clone();
            let added = after.keys().filter(|name| !before.contains_key(*name));
            for name in before.keys().chain(added) {
                match merge(&start[name], &mine[name], &theirs[name]) {
                    Value::Null => merged.remove(name),
                    value => merged.insert(name.clone(), value),
                };
            }
            merged.into()
        }
        (Value::Array(start), Value::Array(mine), Value::Array(theirs))
            if mine.len() >= start.len() =>
        {
            merge_rows(start, mine, theirs).into()
        }
        _ => mine.clone(),
    }
}

fn is_empty(value: &Value) -> bool {
    value.is_null() || value.as_str() == Some("")
}

/// A form only adds rows, so `mine` begins with those of `start`. One that was changed here and
/// removed there comes back at the end.
fn merge_rows(start: &[Value], mine: &[Value], theirs: &[Value]) -> Vec<Value> {
    let mut merged = theirs.to_vec();
    for ((before, after), place) in start.iter().zip(mine).zip(places(start, theirs)) {
        match place {
            Some(at) => merged[at] = merge(before, after, &theirs[at]),
            None if before != after => merged.push(after.clone()),
            None => {}
        }
    }
    merged.extend_from_slice(&mine[start.len()..]);
    merged
}

/// Where each row of `start` is in `theirs`.
fn places(start: &[Value], theirs: &[Value]) -> Vec<Option<usize>> {
    let mut by_name: HashMap<String, VecDeque<usize>> = HashMap::new();
    for (at, row) in theirs.iter().enumerate() {
        by_name.entry(row[ROW_NAME].to_string()).or_default().push_back(at);
    }
    let find = |row: &Value| by_name.get_mut(&row[ROW_NAME].to_string())?.pop_front();
    let mut places: Vec<_> = start.iter().map(find).collect();
    if start.len() == theirs.len() {
        // A new name in the place of one that has gone is the same row, renamed.
        for at in by_name.into_values().flatten() {
            places[at].get_or_insert(at);
        }
    }
    places
}
