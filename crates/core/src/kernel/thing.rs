//! A thing is a history with a body of a known type. These are the forms in which a view gives them.

use std::{ops::Deref, sync::Arc};

use crate::{
    format::Body,
    kernel::{Entry, History},
    value::Digest,
};

/// A thing's history with the body of the revision that stands for it.
#[derive(Debug, PartialEq)]
pub struct Thing<B> {
    pub history: Arc<History>,
    pub body: Arc<B>,
}

impl<B: Body> Thing<B> {
    pub fn of(history: History) -> Option<Self> {
        Some(Self { body: history.shown().record.body()?, history: Arc::new(history) })
    }

    pub fn id(&self) -> Digest {
        self.history.id()
    }

    pub fn entry(&self) -> &Entry {
        self.history.shown()
    }

    /// The revision in hand, which is what links and corrections name.
    pub fn digest(&self) -> Digest {
        self.entry().digest()
    }
}

impl<B> Clone for Thing<B> {
    fn clone(&self) -> Self {
        Self { history: self.history.clone(), body: self.body.clone() }
    }
}

impl<B> Deref for Thing<B> {
    type Target = B;

    fn deref(&self) -> &B {
        &self.body
    }
}

/// The things of one type that are not withdrawn, oldest first. Figures use only `held`, and say
/// so when the rest is not empty.
pub struct Found<B> {
    pub held: Vec<Thing<B>>,
    pub disputed: Vec<Thing<B>>,
    pub unreadable: Vec<History>,
}

impl<B: Body> Found<B> {
    pub(super) fn of(histories: impl IntoIterator<Item = History>) -> Self {
        let mut found = Self { held: Vec::new(), disputed: Vec::new(), unreadable: Vec::new() };
        for history in histories {
            if history.is_withdrawn() || history.heads().is_empty() {
                continue;
            }
            if history.shown().record.content().is_err() {
                found.unreadable.push(history);
                continue;
            }
            let Some(thing) = Thing::<B>::of(history) else { continue };
            if thing.history.is_disputed() {
                found.disputed.push(thing);
            } else {
                found.held.push(thing);
            }
        }
        found
    }

    /// What a page lists: the disputed too, so that they can be seen and settled.
    pub fn listed(self) -> Vec<Thing<B>> {
        self.held.into_iter().chain(self.disputed).collect()
    }

    pub fn left_out(&self) -> usize {
        self.disputed.len() + self.unreadable.len()
    }
}

/// What importing a fact from a file would do.
#[derive(Clone, Debug, PartialEq)]
pub enum Change<B> {
    New,
    /// The journal holds the same fact with other content, which this would correct.
    Revises(Thing<B>),
    Same(Thing<B>),
}

/// The start of a long list.
#[derive(Clone, Debug, PartialEq)]
pub struct Page<T> {
    pub items: Vec<T>,
    pub total: usize,
}

impl<T> Page<T> {
    pub fn cut(mut items: Vec<T>, limit: usize) -> Self {
        let total = items.len();
        items.truncate(limit);
        Self { items, total }
    }
}
