//! Answers that many figures share, worked out once.
//!
//! Nothing here is ever updated. When the journal or the day changes, it is dropped, but for the
//! lasting answers: those that need no commentary and wait for no file, such as an account's book.

use std::{
    any::{Any, TypeId},
    cell::{OnceCell, RefCell},
    hash::Hash,
    rc::Rc,
    sync::Arc,
};

use elsa::FrozenMap;

use crate::kernel::{Journal, View};

/// Stays the same while a journal only loads files or gains commentary.
#[derive(Clone, Default)]
pub(super) struct Edition(Arc<()>);

impl Edition {
    pub fn is_in_use(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }
}

type Caches = FrozenMap<TypeId, Box<dyn Any>, foldhash::fast::RandomState>;

fn cache_in<C: Any + Default>(caches: &Caches) -> &C {
    let key = TypeId::of::<C>();
    let cache = caches.get(&key).unwrap_or_else(|| caches.insert(key, Box::<C>::default()));
    cache.downcast_ref().expect("each cache is kept under its own type")
}

/// What a view has worked out. Views of the same journal, by the same reader and on the same day,
/// can share one.
#[derive(Clone, Default)]
pub struct Recall {
    passing: Rc<Caches>,
    lasting: Rc<(OnceCell<Edition>, Caches)>,
}

impl Recall {
    /// What of it still holds, now that its journal has changed into this one.
    pub fn carried_over_to(&self, journal: &Journal) -> Self {
        match self.lasting.0.get() {
            Some(Edition(old)) if Arc::ptr_eq(old, &journal.edition.0) => {
                Self { passing: Rc::default(), lasting: self.lasting.clone() }
            }
            _ => Self::default(),
        }
    }
}

impl View<'_> {
    /// The one value of type `C` that this view shares. A module that wants to keep answers
    /// declares a private type of empty cells, and fills them as it is asked.
    pub(crate) fn cache<C: Any + Default>(&self) -> &C {
        cache_in(&self.caches.passing)
    }

    /// As [`View::cache`], for answers that wait for no file and read no type that `is_commentary`.
    pub(crate) fn lasting_cache<C: Any + Default>(&self) -> &C {
        let (edition, caches) = &*self.caches.lasting;
        edition.get_or_init(|| self.journal.edition.clone());
        cache_in(caches)
    }

    /// An answer is kept only if no file that it may need is still to be loaded.
    pub(crate) fn once_loaded<K: Hash + Eq, T: Clone>(
        &self,
        answers: &Keyed<K, T>,
        key: K,
        work_out: impl FnOnce() -> T,
    ) -> T {
        if let Some(answer) = answers.get(&key) {
            return answer;
        }
        let answer = work_out();
        if !self.wanted.borrow().is_empty() || self.journal.has_failed_loads() {
            return answer;
        }
        answers.get_or_init(key, || answer)
    }

    /// As [`View::once_loaded`], in a [lasting cache](View::lasting_cache). Since that holds nothing
    /// that waits for a file, what other questions wait for is no reason not to keep this answer.
    pub(crate) fn lasting<C: Any + Default, K: Hash + Eq, T: Clone>(
        &self,
        answers: fn(&C) -> &Keyed<K, T>,
        key: K,
        work_out: impl FnOnce() -> T,
    ) -> T {
        let others = self.wanted.take();
        let answer = self.once_loaded(answers(self.lasting_cache()), key, work_out);
        let own = self.wanted.replace(others);
        self.wanted.borrow_mut().extend(own);
        answer
    }
}

/// An answer for each key.
pub(crate) struct Keyed<K, V>(RefCell<foldhash::HashMap<K, V>>);

impl<K, V> Default for Keyed<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Hash + Eq, V: Clone> Keyed<K, V> {
    pub fn get(&self, key: &K) -> Option<V> {
        self.0.borrow().get(key).cloned()
    }

    pub fn insert_all(&self, keys: impl IntoIterator<Item = K>, answer: &V) {
        self.0.borrow_mut().extend(keys.into_iter().map(|key| (key, answer.clone())));
    }

    /// `work_out` may itself ask for other keys.
    pub fn get_or_init(&self, key: K, work_out: impl FnOnce() -> V) -> V {
        if let Some(answer) = self.get(&key) {
            return answer;
        }
        let answer = work_out();
        self.0.borrow_mut().insert(key, answer.clone());
        answer
    }
}
