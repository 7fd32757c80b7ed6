//! The browser as a device that keeps a journal: its key, clock, storage and other tabs.

use std::time::Duration;

use leptos::prelude::*;
use priors_core::{
    Batch, Damaged, Digest, File, Instant, Recall, Signer,
    keeping::{Commit, Device, Replica},
};
use wasm_bindgen::JsValue;

use crate::{
    app::App,
    browser::{self, Failure, clock},
};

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
        self.device.get_value().recall.take();
        let (replica, began) = (self.replica, js_sys::Date::now());
        replica.update_untracked(change);
        // After a large import, indexing and drawing in one go would freeze the page.
        let was_long = js_sys::Date::now() - began > browser::LONGEST_TURN_MS;
        match was_long && self.device.get_value().is_open.get() {
            true => set_timeout(move || replica.notify(), Duration::ZERO),
            false => replica.notify(),
        }

        // The journal may have been replaced, and have forgotten what was loaded into it.
        self.device.get_value().loading.borrow_mut().clear();
    }

    fn recall(&self) -> Recall {
        self.recall_of(None)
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

    async fn breathe(&self) {
        browser::yield_if_due().await;
    }
}
