//! What a form holds while it is open, and when its draft is kept.
//!
//! None of this is generic over the form's struct, so the download holds it once.

use std::any::Any;

use leptos::prelude::*;
use priors_core::Digest;

use crate::{
    app::WriteError,
    ui::form::{DraftKey, Fields, Text, draft::SavedDraft, fields},
};

/// Any form's struct.
pub(super) trait AnyFields: Any + Send + Sync {
    fn store(&self, draft: &mut SavedDraft);
    fn duplicate(&self) -> Box<dyn AnyFields>;
    /// Another of the same type.
    fn load(&self, draft: &SavedDraft) -> Box<dyn AnyFields>;
}

impl<F: Fields> AnyFields for F {
    fn store(&self, draft: &mut SavedDraft) {
        Fields::store(self, "", draft);
    }

    fn duplicate(&self) -> Box<dyn AnyFields> {
        Box::new(self.clone())
    }

    fn load(&self, draft: &SavedDraft) -> Box<dyn AnyFields> {
        Box::new(<F as Fields>::load("", draft))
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
    pub fn fields<F: Fields>(&self) -> &F {
        (&*self.fields as &dyn Any).downcast_ref().expect(OWN_TYPE)
    }

    pub fn fields_mut<F: Fields>(&mut self) -> &mut F {
        (&mut *self.fields as &mut dyn Any).downcast_mut().expect(OWN_TYPE)
    }

    pub fn to_draft(&self) -> SavedDraft {
        let mut draft = SavedDraft::default();
        self.fields.store(&mut draft);
        Fields::store(&self.common, "", &mut draft);
        draft
    }

    /// The same form, holding `draft`.
    fn holding(&self, draft: &SavedDraft) -> Self {
        let mut common = <Common as Fields>::load("", draft);
        // In a form that corrects nothing, a reason is one of its own fields.
        if common.seen.is_none() {
            common.reason = Text::default();
        }
        Self { fields: self.fields.load(draft), common }
    }
}

#[derive(Clone, Copy)]
pub(super) struct State {
    pub typed: RwSignal<Typed>,
    pub key: StoredValue<Option<DraftKey>>,
    /// What it held before anything was typed or restored.
    start: StoredValue<SavedDraft>,
    pub is_restored: RwSignal<bool>,
    pub is_saving: RwSignal<bool>,
    pub problem: RwSignal<Option<WriteError>>,
}

impl State {
    pub fn new(fields: Box<dyn AnyFields>, key: Option<DraftKey>, seen: Option<Digest>) -> Self {
        let mut typed = Typed { fields, common: Common { seen, ..Common::default() } };
        let start = typed.to_draft();
        let draft = key.as_ref().and_then(DraftKey::load).filter(|draft| *draft != start);
        if let Some(draft) = &draft {
            typed = typed.holding(draft);
        }
        Self {
            typed: RwSignal::new(typed),
            key: StoredValue::new(key),
            start: StoredValue::new(start),
            is_restored: RwSignal::new(draft.is_some()),
            is_saving: RwSignal::default(),
            problem: RwSignal::default(),
        }
    }

    /// Follows every change to what is typed.
    pub fn keep_draft(self) {
        if let Some(key) = self.key.get_value() {
            key.save(&self.typed.with_untracked(Typed::to_draft));
        }
    }

    pub fn discard_draft(self) {
        if let Some(key) = self.key.get_value() {
            key.forget();
        }
        self.typed.update(|typed| *typed = typed.holding(&self.start.read_value()));
        self.is_restored.set(false);
        self.problem.set(None);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fields! {
        struct Marking { reason: Text }
    }

    #[test]
    fn a_forms_own_reason_can_be_edited_after_its_draft_is_restored() {
        let draft = |reason| serde_json::from_value(json!({ "reason": reason })).unwrap();
        let blank = Typed { fields: Box::new(Marking::default()), common: Common::default() };
        let mut typed = blank.holding(&draft("It leaked"));
        typed.fields_mut::<Marking>().reason = Text::of("It looked ahead");
        assert_eq!(typed.to_draft(), draft("It looked ahead"));
    }
}
