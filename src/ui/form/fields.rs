//! A form's struct, and how it goes into a draft and comes out again.

use std::{collections::BTreeMap, fmt::Display, str::FromStr};

use priors_core::keeping::unsaved::ROW_NAME;
use serde_json::{Value, json};

use crate::ui::form::{Input, draft::ReleasedDraft};

/// A struct that was declared with [`fields!`].
pub trait Fields: Stored + Clone + Default + Send + Sync + 'static {
    /// The name of its first field. In a row, that says what the row is about.
    const FIRST: &str;

    /// Each field is under its name and `suffix`.
    fn from_released_row(suffix: &str, draft: &ReleasedDraft) -> Self;
}

/// What a field can be: an [`Input`], a map of them, a list of rows, or other fields.
pub trait Stored {
    fn to_json(&self) -> Value;
    fn from_json(json: &Value) -> Self;
    fn from_released(name: &str, draft: &ReleasedDraft) -> Self;
}

/// Declares the struct of a form. Drafts that users hold go by the names of its fields, so one that
/// is renamed says `as "its old name"`.
macro_rules! fields {
    (
        $(#[$about:meta])*
        $vis:vis struct $name:ident {
            $($(#[$doc:meta])* $field_vis:vis $field:ident $(as $stored:literal)?: $type:ty),+ $(,)?
        }
    ) => {
        $(#[$about])*
        #[derive(Clone, Debug, Default, PartialEq)]
        $vis struct $name {
            $($(#[$doc])* $field_vis $field: $type),+
        }

        impl $crate::ui::form::Fields for $name {
            const FIRST: &str = [$($crate::ui::form::fields!(@name $field $($stored)?)),+][0];

            fn from_released_row(suffix: &str, draft: &$crate::ui::form::draft::ReleasedDraft) -> Self {
                Self {$(
                    $field: {
                        let name = $crate::ui::form::fields!(@name $field $($stored)?).to_owned() + suffix;
                        $crate::ui::form::Stored::from_released(&name, draft)
                    }
                ),+}
            }
        }

        impl $crate::ui::form::Stored for $name {
            fn to_json(&self) -> serde_json::Value {
                let mut json = serde_json::Value::Null;
                $(
                    let name = $crate::ui::form::fields!(@name $field $($stored)?);
                    json[name] = $crate::ui::form::Stored::to_json(&self.$field);
                )+
                json
            }

            fn from_json(json: &serde_json::Value) -> Self {
                Self {$(
                    $field: {
                        let name = $crate::ui::form::fields!(@name $field $($stored)?);
                        $crate::ui::form::Stored::from_json(&json[name])
                    }
                ),+}
            }

            /// As part of a larger form, its fields are beside that form's own.
            fn from_released(_: &str, draft: &$crate::ui::form::draft::ReleasedDraft) -> Self {
                $crate::ui::form::Fields::from_released_row("", draft)
            }
        }
    };
    (@name $field:ident) => { stringify!($field) };
    (@name $field:ident $stored:literal) => { $stored };
}
pub(crate) use fields;

/// A form that is only a button.
impl Fields for () {
    const FIRST: &str = "";

    fn from_released_row(_: &str, _: &ReleasedDraft) -> Self {}
}

impl Stored for () {
    fn to_json(&self) -> Value {
        json!({})
    }

    fn from_json(_: &Value) -> Self {}

    fn from_released(_: &str, _: &ReleasedDraft) -> Self {}
}

impl<T: Input> Stored for T {
    fn to_json(&self) -> Value {
        self.to_text().into()
    }

    fn from_json(json: &Value) -> Self {
        Self::from_text(json.as_str().unwrap_or_default())
    }

    fn from_released(name: &str, draft: &ReleasedDraft) -> Self {
        Self::from_text(draft.get(name).map_or("", String::as_str))
    }
}

impl<K: Ord + Display + FromStr, T: Input> Stored for BTreeMap<K, T> {
    fn to_json(&self) -> Value {
        Value::Object(self.iter().map(|(key, value)| (key.to_string(), value.to_json())).collect())
    }

    fn from_json(json: &Value) -> Self {
        let entries = json.as_object().into_iter().flatten();
        entries.filter_map(|(key, value)| Some((key.parse().ok()?, T::from_json(value)))).collect()
    }

    /// Each entry is under `name:key`, or under its key alone if the name is empty.
    fn from_released(name: &str, draft: &ReleasedDraft) -> Self {
        let prefix = if name.is_empty() { String::new() } else { format!("{name}:") };
        let entry = |(name, text): (&String, &String)| {
            Some((name.strip_prefix(&prefix)?.parse().ok()?, T::from_text(text)))
        };
        draft.iter().filter_map(entry).collect()
    }
}

impl<R: Fields> Stored for Vec<R> {
    fn to_json(&self) -> Value {
        let named = |row: &R| {
            let mut json = row.to_json();
            json[ROW_NAME] = json[R::FIRST].clone();
            json
        };
        self.iter().map(named).collect()
    }

    fn from_json(json: &Value) -> Self {
        json.as_array().into_iter().flatten().map(R::from_json).collect()
    }

    /// Each row's fields are under `field:position`.
    fn from_released(_: &str, draft: &ReleasedDraft) -> Self {
        let count: usize = draft.get("rows").and_then(|count| count.parse().ok()).unwrap_or(0);
        (0..count).map(|at| R::from_released_row(&format!(":{at}"), draft)).collect()
    }
}

/// For tests: the fields that a draft, as the first release stored it, opens with. No part of it may
/// be passed over, and all of it must survive being kept again.
#[cfg(test)]
pub fn from_draft<F: Fields>(draft: Value) -> F {
    let draft: ReleasedDraft = serde_json::from_value(draft).unwrap();
    let json = F::from_released_row("", &draft).to_json();
    for name in draft.keys() {
        let mut without = draft.clone();
        without.remove(name);
        assert_ne!(F::from_released_row("", &without).to_json(), json, "{name} is passed over");
    }
    F::from_json(&json)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::form::{Number, Text};

    fields! {
        struct Row { amount: Number }
    }

    fields! {
        struct Sample {
            title: Text,
            is_partial as "incomplete": bool,
            scores as "score": BTreeMap<String, Number>,
            answers as "": BTreeMap<u8, Text>,
            rows: Vec<Row>,
        }
    }

    #[test]
    fn a_released_draft_is_one_flat_object_of_what_is_not_empty() {
        let draft = json!({ "title": " Water\n", "incomplete": "yes", "score:a:b": "7", "3": "no", "rows": "2", "amount:1": "5" });
        let expected = Sample {
            title: Text::of(" Water\n"),
            is_partial: true,
            scores: [("a:b".into(), Number::of(7))].into(),
            answers: [(3, Text::of("no"))].into(),
            rows: vec![Row::default(), Row { amount: Number::of(5) }],
        };
        assert_eq!(from_draft::<Sample>(draft), expected);
    }
}
