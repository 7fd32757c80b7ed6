//! What a form holds while it is open, and when its draft is kept.
//!
//! None of this is generic over the form's struct, so the download holds it once.

use std::{any::Any, sync::Arc};

use leptos::{prelude::*, task::spawn_local};
use priors_core::{Digest, View, keeping::unsaved::Unsaved};
use serde_json::Value;

use crate::{
    app::WriteError,
    browser::{clock, tab},
    ui::form::{DraftKey, Fields, Stored, Text, draft::ReleasedDraft, fields},
};

/// These have spaces, so that no field of a form can have the same name.
const REASON: &str = "why the change";
const DESPITE_EXPIRY: &str = "despite its expiry";

/// Any form's struct.
pub(super) trait AnyFields: Any + Send + Sync {
    fn json(&self) -> Value;
    fn duplicate(&self) -> Box<dyn AnyFields>;
    /// Another of the same type.
    fn read_json(&self, json: &Value) -> Box<dyn AnyFields>;
    /// Another of the same type.
    fn read_released(&self, draft: &ReleasedDraft) -> Box<dyn AnyFields>;
}

impl<F: Fields> AnyFields for F {
    fn json(&self) -> Value {
        self.to_json()
    }

    fn duplicate(&self) -> Box<dyn AnyFields> {
        Box::new(self.clone())
    }

    fn read_json(&self, json: &Value) -> Box<dyn AnyFields> {
        Box::new(F::from_json(json))
    }

    fn read_released(&self, draft: &ReleasedDraft) -> Box<dyn AnyFields> {
        Box::new(F::from_released_row("", draft))
    }
}

fields! {
    /// What any form may have to ask, beside its own fields.
    pub(super) struct Common {
        /// The revision that a correction started from. It is kept with the draft, so that one made
        /// before someone else's change is still known to be stale after a reload.
        pub seen: Option<Digest>,
        pub reason: Text,
        pub despite_expiry: Text,
    }
}

pub(super) struct Typed {
    fields: Box<dyn AnyFields>,
    pub common: Common,
}

impl Clone for Typed {
    fn clone(&self) -> Self {
        Self { fields: self.fields.duplicate(), common: self.common.clone() }
    }
}

const OWN_TYPE: &str = "a form holds the type that it was made with";

impl Typed {
    pub fn new(fields: Box<dyn AnyFields>, seen: Option<Digest>) -> Self {
        Self { fields, common: Common { seen, ..Common::default() } }
    }

    pub fn fields<F: Fields>(&self) -> &F {
        (&*self.fields as &dyn Any).downcast_ref().expect(OWN_TYPE)
    }

    pub fn fields_mut<F: Fields>(&mut self) -> &mut F {
        (&mut *self.fields as &mut dyn Any).downcast_mut().expect(OWN_TYPE)
    }

    pub fn json(&self) -> Value {
        let mut json = self.fields.json();
        json[REASON] = self.common.reason.to_json();
        json[DESPITE_EXPIRY] = self.common.despite_expiry.to_json();
        json
    }

    /// The same form, holding other fields.
    pub fn holding(&self, json: &Value, seen: Option<Digest>) -> Self {
        let common = Common {
            seen,
            reason: Text::from_json(&json[REASON]),
            despite_expiry: Text::from_json(&json[DESPITE_EXPIRY]),
        };
        Self { fields: self.fields.read_json(json), common }
    }

    /// The first release did not tell what was typed from what was filled in, so all of it counts.
    fn released_draft(&self, stored: &str) -> Option<Unsaved> {
        let draft = serde_json::from_str(stored).ok()?;
        let mut common = Common::from_released_row("", &draft);
        // In a form that corrects nothing, a reason is one of its own fields.
        if common.seen.is_none() {
            common.reason = Text::default();
        }
        let whole = Self { fields: self.fields.read_released(&draft), common };
        Some(self.untouched().holding(whole.json(), whole.common.seen))
    }

    fn untouched(&self) -> Unsaved {
        Unsaved::new(self.json(), self.common.seen)
    }
}

/// Takes out of a draft what no longer applies. It is given what that draft started with.
pub(super) type Expire = Arc<dyn Fn(&Typed, &mut Typed) + Send + Sync>;

/// What a form would start with if it were opened in this view.
pub(super) type Latest = Arc<dyn Fn(&View) -> Typed + Send + Sync>;

#[derive(Clone, Copy)]
pub(super) struct State {
    pub typed: RwSignal<Typed>,
    pub key: StoredValue<Option<DraftKey>>,
    /// What it held before anything was typed or restored.
    start: StoredValue<Typed>,
    /// The draft that it opened with, against which later typing is told.
    opened: StoredValue<Unsaved>,
    pub latest: StoredValue<Option<Latest>>,
    pub is_restored: RwSignal<bool>,
    pub is_saving: RwSignal<bool>,
    /// Whether the journal has what it holds, so that saving again would say it twice.
    pub is_saved: StoredValue<bool>,
    pub problem: RwSignal<Option<WriteError>>,
}

impl State {
    pub fn new(start: Typed, key: Option<DraftKey>, expire: Option<Expire>) -> Self {
        let state = Self {
            typed: RwSignal::new(start.clone()),
            key: StoredValue::new(key.clone()),
            opened: StoredValue::new(start.untouched()),
            start: StoredValue::new(start),
            latest: StoredValue::new(None),
            is_restored: RwSignal::default(),
            is_saving: RwSignal::default(),
            is_saved: StoredValue::new(false),
            problem: RwSignal::default(),
        };
        if let Some(key) = key {
            state.find_draft(key, expire);
        }
        state
    }

    /// This tab's, or else the first release's, or else one that a closed tab left.
    fn find_draft(self, key: DraftKey, expire: Option<Expire>) {
        let slot = key.slot();
        let read = |stored: &str| self.start.read_value().released_draft(stored);
        let released = || slot.take_released(key.released(), clock::now(), read);
        if let Some(draft) = slot.load().or_else(released) {
            self.restore(&draft, expire);
        } else if slot.is_drafted_anywhere() {
            spawn_local(async move {
                let open_tabs = tab::open_tabs().await;
                if self.is_saved.try_get_value() == Some(false)
                    && let Some(draft) = slot.take_abandoned(&open_tabs)
                {
                    self.restore(&draft, expire);
                }
            });
        }
    }

    fn restore(self, draft: &Unsaved, expire: Option<Expire>) {
        let start = self.start.get_value();
        let restored = draft.over(start.json());
        let mut typed = start.holding(restored.fields(), restored.seen());
        if let Some(expire) = expire {
            expire(&start.holding(draft.start(), None), &mut typed);
        }
        let is_typed = !start.untouched().holding(typed.json(), None).is_untouched();
        if is_typed {
            self.opened.set_value(restored);
        } else if typed.common.seen == start.common.seen {
            return self.discard_draft();
        }
        self.is_restored.set(is_typed);
        self.typed.set(typed);
    }

    /// How `typed` differs from what the form started with.
    pub fn draft_of(self, typed: &Typed) -> Unsaved {
        self.opened.read_value().holding(typed.json(), typed.common.seen)
    }

    /// Follows every change to what is typed.
    pub fn keep_draft(self) {
        self.is_saved.set_value(false);
        let Some(key) = self.key.get_value() else { return };
        let draft = self.typed.with_untracked(|typed| self.draft_of(typed));
        if draft.is_untouched() && draft.seen() == self.start.read_value().common.seen {
            key.forget();
        } else {
            key.slot().keep(draft, clock::now());
        }
    }

    pub fn discard_draft(self) {
        if let Some(key) = self.key.get_value() {
            key.forget();
        }
        let start = self.start.get_value();
        self.opened.set_value(start.untouched());
        self.typed.set(start);
        self.is_restored.set(false);
        self.problem.set(None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fields! {
        struct Marking { reason: Text }
    }

    #[test]
    fn a_forms_own_reason_in_a_released_draft_is_not_taken_for_a_corrections() {
        let blank = Typed::new(Box::new(Marking::default()), None);
        let draft = blank.released_draft(r#"{"reason":"It leaked"}"#).unwrap();
        let typed = blank.holding(draft.fields(), draft.seen());
        assert_eq!(typed.fields::<Marking>().reason, Text::of("It leaked"));
        assert_eq!(typed.common, Common::default());
    }
}
