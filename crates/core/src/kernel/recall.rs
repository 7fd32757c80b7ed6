//! Answers that many figures share, worked out once.
//!
//! Nothing here is ever updated. When the journal or the day changes, all of it is dropped.

use std::{
    cell::{OnceCell, RefCell},
    hash::Hash,
    rc::Rc,
    sync::Arc,
};

use crate::{
    calls::{call::Call, score::Score},
    exchange::inbox::Inbox,
    holdings::portfolio::Portfolio,
    inquiry::research::Question,
    kernel::{History, Thing, settings::Settings},
    market::{
        instrument::Names,
        prices::{Closes, Series},
        rates::Rates,
    },
    theses::{assessment::Assessment, thesis::Thesis},
    value::{Digest, Symbol},
};

/// What a view has worked out. Views of the same journal, by the same reader and on the same day,
/// can share one.
#[derive(Clone, Default)]
pub struct Recall(pub(crate) Rc<Answers>);

#[derive(Default)]
pub(crate) struct Answers {
    pub calls: OnceCell<Vec<Call>>,
    pub unsettled_calls: OnceCell<Vec<Call>>,
    pub inbox: OnceCell<Inbox>,
    pub names: OnceCell<Names>,
    pub portfolio: OnceCell<Portfolio>,
    pub questions: OnceCell<Vec<Thing<Question>>>,
    pub rates: OnceCell<Vec<Thing<Rates>>>,
    pub settings: OnceCell<Settings>,
    pub theses: OnceCell<Vec<Thing<Thesis>>>,
    pub assessments: Keyed<Digest, Option<Thing<Assessment>>>,
    /// By a series' latest range, and whether only its recent closes were asked for.
    pub closes: Keyed<(Digest, bool), Arc<Closes>>,
    pub histories: Keyed<Digest, Option<History>>,
    pub rubric_versions: Keyed<Digest, Option<usize>>,
    pub scores: Keyed<Symbol, Option<Thing<Score>>>,
    pub series: Keyed<Symbol, Vec<Series>>,
    pub strained: Keyed<Digest, bool>,
}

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

    /// `work_out` may itself ask for other keys.
    pub fn get_or_init(&self, key: K, work_out: impl FnOnce() -> V) -> V {
        self.get(&key).unwrap_or_else(|| {
            let answer = work_out();
            self.0.borrow_mut().insert(key, answer.clone());
            answer
        })
    }
}
