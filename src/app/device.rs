//! The browser as a device that keeps a journal: its key, clock, storage and other tabs.

use std::{
    cell::{Cell, RefCell},
    collections::HashSet,
    time::Duration,
};

use chrono::NaiveDate;
use js_sys::Date;
use leptos::prelude::*;
use priors_core::{
    Batch, Damaged, Digest, File, Instant, Journal, Recall, Signer,
    keeping::{Commit, Device, Replica},
};
use wasm_bindgen::JsValue;
use web_sys::BroadcastChannel;

use crate::{
    app::{App, store::Store},
    browser::{self, Failure, clock},
};

/// After this many records, the next page would freeze if it had to work out everything itself.
const LARGE_WRITE: usize = 5000;

/// The part of the app that no page watches.
pub(super) struct DeviceState {
    pub store: Store,
    signer: Signer,
    pub tabs: BroadcastChannel,
    /// Whether the stored journal has been read, so that pages are drawn.
    pub is_open: Cell<bool>,
    /// The files that have been asked of the store.
    pub loading: RefCell<HashSet<Digest>>,
    writes_under_way: Cell<usize>,
    /// The journal has grown much in a write, and pages hear of it only when that ends.
    holds_drawing: Cell<bool>,
    present_cache: RefCell<DayCache>,
    past_cache: RefCell<DayCache>,
}

/// What has been worked out for one day since the journal last changed.
#[derive(Default)]
struct DayCache {
    day: NaiveDate,
    answers: Recall,
}

impl DayCache {
    fn for_day(&mut self, day: NaiveDate) -> Recall {
        if self.day != day {
            *self = Self { day, answers: Recall::default() };
        }
        self.answers.clone()
    }
}

impl DeviceState {
    pub fn new(store: Store, signer: Signer, tabs: BroadcastChannel) -> Self {
        Self {
            store,
            signer,
            tabs,
            is_open: Cell::default(),
            loading: RefCell::default(),
            writes_under_way: Cell::default(),
            holds_drawing: Cell::default(),
            present_cache: RefCell::default(),
            past_cache: RefCell::default(),
        }
    }

    /// The cache for an earlier day, or else for today.
    pub fn cache(&self, as_of: Option<NaiveDate>) -> Recall {
        match as_of {
            Some(day) => self.past_cache.borrow_mut().for_day(day),
            None => self.present_cache.borrow_mut().for_day(clock::today()),
        }
    }

    fn drop_outdated_answers(&self, journal: &Journal) {
        for cache in [&self.present_cache, &self.past_cache] {
            let answers = &mut cache.borrow_mut().answers;
            *answers = answers.carried_over_to(journal);
        }
    }
}

/// A write that is under way. A preview that was drawn again during a large one would find its own
/// file in the journal, and say that nothing is new.
pub(super) struct Writing(App);

impl Writing {
    pub fn begin(app: App) -> Self {
        app.device.get_value().writes_under_way.update(|count| count + 1);
        Self(app)
    }

    pub fn was_large(&self) -> bool {
        self.0.device.get_value().holds_drawing.get()
    }
}

impl Drop for Writing {
    fn drop(&mut self) {
        let device = self.0.device.get_value();
        device.writes_under_way.update(|count| count - 1);
        if device.holds_drawing.take() {
            self.0.replica.notify();
        }
    }
}

impl Device for App {
    type Failure = Failure;

    fn signer(&self) -> Signer {
        self.device.get_value().signer.clone()
    }

    fn now(&self) -> Instant {
        clock::now()
    }

    fn entropy(&self) -> Result<[u8; 32], Failure> {
        browser::random_bytes()
    }

    fn replica<T>(&self, read: impl FnOnce(&Replica) -> T) -> T {
        self.replica.with_untracked(read)
    }

    fn update(&self, change: impl FnOnce(&mut Replica)) {
        let device = self.device.get_value();
        let replica = self.replica;
        let began = Date::now();
        replica.update_untracked(|replica| {
            let size_before = replica.journal.len();
            change(replica);
            let is_large = replica.journal.len() > size_before + LARGE_WRITE;
            if is_large && device.writes_under_way.get() > 0 {
                device.holds_drawing.set(true);
            }
            device.drop_outdated_answers(&replica.journal);
        });
        // The journal may have been replaced, and have forgotten what was loaded into it.
        device.loading.borrow_mut().clear();
        if device.holds_drawing.get() {
            return;
        }
        // After a large sync, indexing and drawing in one go would freeze the page.
        let was_long = Date::now() - began > browser::LONGEST_TURN_MS;
        if was_long && device.is_open.get() {
            set_timeout(move || replica.notify(), Duration::ZERO);
        } else {
            replica.notify();
        }
    }

    fn recall(&self) -> Recall {
        self.device.get_value().cache(None)
    }

    async fn rows(&self, from: u32) -> Result<Vec<(u32, Result<Batch, Damaged>)>, Failure> {
        self.store().rows(from).await
    }

    async fn commit(&self, commit: Commit<'_>) -> Result<bool, Failure> {
        let is_first = commit.at == 0;
        let is_stored = self.store().commit(commit).await?;
        // Asked once there is something to lose.
        if is_first {
            self.ask_to_persist();
        }
        // A tab that misses this still catches up before it writes.
        let _ = self.device.get_value().tabs.post_message(&JsValue::NULL);
        Ok(is_stored)
    }

    async fn file(&self, digest: Digest) -> Result<Option<File>, Failure> {
        self.store().file(digest).await
    }

    async fn files(&self, digests: &[Digest]) -> Vec<Result<Option<File>, Failure>> {
        self.store().files(digests).await
    }

    async fn breathe(&self) {
        browser::yield_if_due().await;
    }
}
