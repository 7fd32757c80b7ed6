//! What has been typed into a form and not saved.
//!
//! Each tab has its own draft of each form. A draft passes to another tab only once its own has
//! closed. It remembers what the form started with, so that only what was typed comes back: a date
//! that was filled in for the user is today's again, and someone else's change is not reverted.

mod merge;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use self::merge::ROW_NAME;
use self::merge::merge;
use crate::{
    format::diff,
    value::{Digest, Instant},
};

/// What the name of a form starts with. The first release kept one draft under that name alone.
pub const FORM_PREFIX: &str = "draft:";
const TAB_PREFIX: &str = "tab:";

/// A form's fields as it started and as they stand, each a JSON object of texts, objects and rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unsaved {
    start: Value,
    fields: Value,
    /// The latest revision that the user has seen of what the form corrects.
    seen: Option<Digest>,
}

impl Unsaved {
    /// With nothing typed yet.
    pub fn new(start: Value, seen: Option<Digest>) -> Self {
        Self { fields: start.clone(), start, seen }
    }

    /// The same form, as it stands after more typing.
    pub fn holding(&self, fields: Value, seen: Option<Digest>) -> Self {
        Self { start: self.start.clone(), fields, seen }
    }

    pub fn start(&self) -> &Value {
        &self.start
    }

    pub fn fields(&self) -> &Value {
        &self.fields
    }

    pub fn seen(&self) -> Option<Digest> {
        self.seen
    }

    pub fn is_untouched(&self) -> bool {
        merge(&self.start, &self.fields, &self.start) == self.start
    }

    /// What was typed, in a form that starts with `start` instead.
    pub fn over(&self, mut start: Value) -> Self {
        let fields = merge(&self.start, &self.fields, &start);
        // A typed date that happens to be today's must still count as typed tomorrow.
        for (name, typed) in self.touched() {
            if let Some(usual) = start.get_mut(&name)
                && typed.is_string()
                && *usual == typed
            {
                *usual = Value::Bool(false);
            }
        }
        Self { start, fields, seen: self.seen }
    }

    fn touched(&self) -> Map<String, Value> {
        let mut fields = self.fields.as_object().cloned().unwrap_or_default();
        fields.retain(|name, value| *value != self.start[name]);
        fields
    }
}

/// Texts by name, which every tab shares and which outlast them all.
pub trait Shelf {
    fn names(&self) -> Vec<String>;
    fn read(&self, name: &str) -> Option<String>;
    /// False if it will not outlast this tab.
    fn write(&self, name: &str, text: &str) -> bool;
    fn remove(&self, name: &str);
}

#[derive(Serialize, Deserialize)]
struct Kept {
    at: Instant,
    draft: Unsaved,
}

/// Where one tab keeps its draft of one form.
pub struct Slot<S> {
    shelf: S,
    tab: String,
    form: String,
    /// What the names of the forms that it follows start with.
    family: Option<String>,
    name: String,
}

/// The tab and the form that a slot's name is made of.
fn tab_and_form(name: &str) -> Option<(&str, &str)> {
    name.strip_prefix(TAB_PREFIX)?.split_once(':')
}

impl<S: Shelf> Slot<S> {
    /// `tab` has no colon in it, and `form` starts with [`FORM_PREFIX`].
    pub fn new(shelf: S, tab: &str, form: &str) -> Self {
        let name = format!("{TAB_PREFIX}{tab}:{form}");
        Self { shelf, tab: tab.into(), form: form.into(), family: None, name }
    }

    /// For a form that is named after a record it starts from, which may since have been replaced.
    /// It takes up the drafts of any form whose name starts with `family`.
    pub fn following(self, family: Option<&str>) -> Self {
        Self { family: family.map(Into::into), ..self }
    }

    pub fn load(&self) -> Option<Unsaved> {
        self.read(&self.name).map(|kept| kept.draft)
    }

    /// False if it will not outlast this tab.
    pub fn keep(&self, draft: Unsaved, at: Instant) -> bool {
        serde_json::to_string(&Kept { at, draft })
            .is_ok_and(|text| self.shelf.write(&self.name, &text))
    }

    pub fn forget(&self) {
        self.shelf.remove(&self.name);
    }

    /// Moves the draft that the first release kept under `name` into this slot, if the slot is free.
    pub fn take_released(
        &self,
        name: &str,
        at: Instant,
        read: impl FnOnce(&str) -> Option<Unsaved>,
    ) -> Option<Unsaved> {
        let draft = read(&self.shelf.read(name)?)?;
        self.take(name, Kept { at, draft })
    }

    /// Whether any tab, open or closed, has a draft of this form.
    pub fn is_drafted_anywhere(&self) -> bool {
        !self.abandoned(&[]).is_empty()
    }

    /// Moves the latest draft that a closed tab or a followed form left into this slot, if it is free.
    pub fn take_abandoned(&self, open_tabs: &[String]) -> Option<Unsaved> {
        let names = self.abandoned(open_tabs);
        let drafts = names.iter().filter_map(|name| Some((name, self.read(name)?)));
        let (name, latest) = drafts.max_by_key(|(_, kept)| kept.at)?;
        self.take(name, latest)
    }

    fn take(&self, from: &str, Kept { at, draft }: Kept) -> Option<Unsaved> {
        if self.load().is_some() {
            return None;
        }
        if self.keep(draft.clone(), at) {
            self.shelf.remove(from);
        }
        Some(draft)
    }

    fn abandoned(&self, open_tabs: &[String]) -> Vec<String> {
        let mut names = self.shelf.names();
        names.retain(|name| {
            tab_and_form(name).is_some_and(|(tab, form)| {
                let is_closed = !open_tabs.iter().any(|open| open == tab);
                let is_followed = self.family.as_ref().is_some_and(|it| form.starts_with(it));
                (form == self.form && is_closed) || (is_followed && (is_closed || tab == self.tab))
            })
        });
        names
    }

    fn read(&self, name: &str) -> Option<Kept> {
        serde_json::from_str(&self.shelf.read(name)?).ok()
    }
}

/// The name of every draft of every tab. Each ends in the name of its form.
pub fn names(shelf: &impl Shelf) -> Vec<String> {
    let mut names = shelf.names();
    names.retain(|name| name.starts_with(FORM_PREFIX) || tab_and_form(name).is_some());
    names
}

/// Every draft, to be read by a person. Each is read by itself, so a bad one hides no other.
pub fn texts(shelf: &impl Shelf) -> Vec<String> {
    names(shelf).iter().filter_map(|name| shelf.read(name)).map(readable).collect()
}

fn readable(stored: String) -> String {
    match serde_json::from_str::<Kept>(&stored) {
        Ok(kept) => diff::text(&kept.draft.touched().into()),
        Err(_) => serde_json::from_str(&stored).map_or(stored, |draft| diff::text(&draft)),
    }
}
