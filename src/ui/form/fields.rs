//! A form's struct, and how it goes into a draft and comes out again.

use std::{collections::BTreeMap, fmt::Display, str::FromStr};

use crate::ui::form::{Input, draft::SavedDraft};

const ROWS: &str = "rows";

/// A struct that was declared with [`fields!`].
pub trait Fields: Clone + Default + Send + Sync + 'static {
    /// Each field goes under its name and `suffix`.
    fn store(&self, suffix: &str, draft: &mut SavedDraft);
    fn load(suffix: &str, draft: &SavedDraft) -> Self;
}

/// What a field can be: an [`Input`], a map of them, or a list of rows.
pub trait Stored {
    fn store(&self, name: &str, draft: &mut SavedDraft);
    fn load(name: &str, draft: &SavedDraft) -> Self;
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
            fn store(&self, suffix: &str, draft: &mut $crate::ui::form::draft::SavedDraft) {
                $(
                    let name = $crate::ui::form::fields!(@name $field $($stored)?).to_owned() + suffix;
                    $crate::ui::form::Stored::store(&self.$field, &name, draft);
                )+
            }

            fn load(suffix: &str, draft: &$crate::ui::form::draft::SavedDraft) -> Self {
                Self {$(
                    $field: {
                        let name = $crate::ui::form::fields!(@name $field $($stored)?).to_owned() + suffix;
                        $crate::ui::form::Stored::load(&name, draft)
                    }
                ),+}
            }
        }
    };
    (@name $field:ident) => { stringify!($field) };
    (@name $field:ident $stored:literal) => { $stored };
}
pub(crate) use fields;

/// A form that is only a button.
impl Fields for () {
    fn store(&self, _: &str, _: &mut SavedDraft) {}

    fn load(_: &str, _: &SavedDraft) -> Self {}
}

impl<T: Input> Stored for T {
    fn store(&self, name: &str, draft: &mut SavedDraft) {
        draft.set(name, self.to_text());
    }

    fn load(name: &str, draft: &SavedDraft) -> Self {
        Self::from_text(draft.get(name))
    }
}

/// Each entry goes under `name:key`, or under its key alone if the name is empty.
impl<K: Ord + Display + FromStr, T: Input> Stored for BTreeMap<K, T> {
    fn store(&self, name: &str, draft: &mut SavedDraft) {
        for (key, value) in self {
            draft.set(&format!("{}{key}", prefix(name)), value.to_text());
        }
    }

    fn load(name: &str, draft: &SavedDraft) -> Self {
        let prefix = prefix(name);
        let entry = |(name, text): (&str, &str)| {
            Some((name.strip_prefix(&prefix)?.parse().ok()?, T::from_text(text)))
        };
        draft.entries().filter_map(entry).collect()
    }
}

fn prefix(name: &str) -> String {
    if name.is_empty() { String::new() } else { format!("{name}:") }
}

/// Each row's fields go under `field:position`, so a form with a draft can have one such list.
impl<R: Fields> Stored for Vec<R> {
    fn store(&self, _: &str, draft: &mut SavedDraft) {
        draft.set(ROWS, self.len().to_string());
        for (at, row) in self.iter().enumerate() {
            row.store(&format!(":{at}"), draft);
        }
    }

    fn load(_: &str, draft: &SavedDraft) -> Self {
        let count: usize = draft.get(ROWS).parse().unwrap_or_default();
        (0..count).map(|at| R::load(&format!(":{at}"), draft)).collect()
    }
}

/// For tests: the fields that a draft, as a release stored it, opens with. Storing them again must
/// give the same draft, so that no part of it is passed over.
#[cfg(test)]
pub fn from_draft<F: Fields>(draft: serde_json::Value) -> F {
    let draft: SavedDraft = serde_json::from_value(draft).unwrap();
    let fields = F::load("", &draft);
    let mut again = SavedDraft::default();
    fields.store("", &mut again);
    assert_eq!(again, draft);
    fields
}

#[cfg(test)]
mod tests {
    use serde_json::json;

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
    fn a_draft_is_one_flat_object_of_what_is_not_empty() {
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
