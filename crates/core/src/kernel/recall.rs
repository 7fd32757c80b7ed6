//! Answers that many figures share, worked out once.
//!
//! Nothing here is ever updated. When the journal or the day changes, all of it is dropped.

use std::{
    any::{Any, TypeId},
    cell::RefCell,
    hash::Hash,
    rc::Rc,
};

use elsa::FrozenMap;

use crate::kernel::View;

/// What a view has worked out. Views of the same journal, by the same reader and on the same day,
/// can share one.
#[derive(Clone, Default)]
pub struct Recall(Rc<FrozenMap<TypeId, Box<dyn Any>, foldhash::fast::RandomState>>);

impl View<'_> {
    /// The one value of type `C` that this view shares. A module that wants to keep answers
    /// declares a private type of empty cells, and fills them as it is asked.
    pub(crate) fn cache<C: Any + Default>(&self) -> &C {
        let Recall(caches) = &self.caches;
        let key = TypeId::of::<C>();
        let cache = caches.get(&key).unwrap_or_else(|| caches.insert(key, Box::<C>::default()));
        cache.downcast_ref().expect("each cache is kept under its own type")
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
