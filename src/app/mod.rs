//! The open journal, and the one way in which pages read it and write to it.

mod device;
pub mod guest;
pub mod job;
pub mod meaning;
pub mod navigation;
pub mod prefs;
pub mod route;
pub mod store;
pub mod sync_job;
pub mod worker;

use std::{cell::OnceCell, rc::Rc, sync::Arc, time::Duration};

use chrono::NaiveDate;
use leptos::{ev, prelude::*, task::spawn_local};
use priors_core::{
    Act, Batch, Damaged, Did, Digest, File, Moment, Refusal, Signer, View,
    keeping::{self, Device, Replica},
};
use wasm_bindgen::prelude::*;
use web_sys::BroadcastChannel;

use crate::{
    app::{
        device::{DeviceState, Writing},
        guest::Guest,
        prefs::{PREFS, Prefs},
        route::{Location, Route},
        store::Store,
    },
    browser::{self, Failure, clicks, clock, offline, storage, tab},
};

thread_local! {
    static APP: OnceCell<App> = const { OnceCell::new() };
}

pub fn app() -> App {
    APP.with(|app| *app.get().expect("the app is opened before any page is drawn"))
}

#[derive(Clone, Copy)]
pub struct App {
    replica: RwSignal<Replica>,
    device: StoredValue<Rc<DeviceState>, LocalStorage>,
    as_of: Memo<Option<NaiveDate>>,
    today: RwSignal<NaiveDate>,
    pub did: Did,
    pub location: RwSignal<Location>,
    pub prefs: RwSignal<Prefs>,
    pub persistent: RwSignal<bool>,
    /// While there is one, every page shows it in place of the journal.
    pub guest: RwSignal<Option<Arc<Guest>>>,
}

pub type WriteError = keeping::Error<Failure>;

impl App {
    pub async fn open(store: Store, signer: Signer, owner: &Owner) -> Result<(), Failure> {
        let tabs = BroadcastChannel::new(browser::namespace())?;
        let app = owner.with(|| {
            let location = RwSignal::new(Location::current());
            Self {
                did: signer.did(),
                device: StoredValue::new_local(Rc::new(DeviceState::new(store, signer, tabs))),
                replica: RwSignal::default(),
                guest: RwSignal::default(),
                as_of: Memo::new(move |_| location.with(|location| location.as_of(clock::today()))),
                today: RwSignal::new(clock::today()),
                location,
                prefs: RwSignal::new(storage::load(PREFS).unwrap_or_default()),
                persistent: RwSignal::default(),
            }
        });
        let app = APP.with(|cell| *cell.get_or_init(|| app));
        tab::claim_name().await?;
        keeping::catch_up(&app).await?;
        // A figure may be what stopped the app.
        if !browser::is_in_address("rescue") {
            keeping::warm_up(&app).await;
        }
        app.device.get_value().is_open.set(true);
        // The address may have changed while the journal was being read.
        set_if_changed(app.location, Location::current());
        app.listen();
        Ok(())
    }

    fn listen(self) {
        clicks::ignore_repeats();
        // The next write fails in the same way, and reports it.
        let catch_up = move || spawn_local(async move { drop(keeping::catch_up(&self).await) });
        let on_message = Closure::<dyn Fn()>::new(catch_up).into_js_value();
        self.device.get_value().tabs.set_onmessage(Some(on_message.unchecked_ref()));
        window_event_listener(ev::hashchange, move |_| {
            self.tick();
            self.location.set(Location::current());
        });
        window_event_listener(ev::focus, move |_| self.tick());
        window_event_listener(ev::storage, move |_| {
            set_if_changed(self.prefs, storage::load(PREFS).unwrap_or_default());
        });
        set_interval(move || self.tick(), Duration::from_secs(60));
        spawn_local(async move { self.persistent.set(offline::is_persistent().await) });
    }

    /// Draws the pages again when midnight has passed, or a file that failed to load may now.
    fn tick(self) {
        keeping::retry_failed_loads(&self);
        set_if_changed(self.today, clock::today());
    }

    pub fn as_of(self) -> Option<NaiveDate> {
        self.as_of.get()
    }

    pub fn is_guest(self) -> bool {
        self.guest.with(Option::is_some)
    }

    pub fn is_read_only(self) -> bool {
        self.as_of().is_some() || self.is_guest()
    }

    /// How many records the user's own journal has.
    pub fn size(self) -> usize {
        self.replica.with(|replica| replica.journal.len())
    }

    /// Runs `task` after opening, and again whenever the journal has grown and then been quiet.
    pub fn after_changes(self, quiet: Duration, task: fn()) {
        let size = Memo::new(move |_| self.size());
        Effect::new(move |pending: Option<Option<TimeoutHandle>>| {
            // A memo hears of changes only once it has been read.
            size.get();
            if let Some(timer) = pending.flatten() {
                timer.clear();
            }
            set_timeout_with_handle(task, quiet).ok()
        });
    }

    /// Reads the journal on the day that the app is showing. A reactive caller runs again when
    /// the journal or the day changes.
    pub fn read<T>(self, reader: impl FnOnce(&View) -> T) -> T {
        let mut answer = None;
        self.with_view(Box::new(|view| answer = Some(reader(view))));
        answer.expect("the reader is always run")
    }

    /// Not generic, so that the download holds it once.
    fn with_view(self, reader: Box<dyn FnOnce(&View) + '_>) {
        self.today.track();
        let as_of = self.as_of();
        let moment = match as_of {
            Some(day) => Moment::AsOf(clock::end_of(day)),
            None => Moment::Present(clock::now()),
        };
        if let Some(guest) = self.guest.get() {
            return reader(&guest.view(moment));
        }
        let replica = self.replica.read();
        let cache = self.device.get_value().cache(as_of);
        let view = View::new(&replica.journal, self.did, moment).recalling(&cache);
        reader(&view);
        self.load_files(view.wanted());
    }

    /// Starts to load those that are not on their way already.
    fn load_files(self, mut wanted: Vec<Digest>) {
        wanted.retain(|file| self.device.get_value().loading.borrow_mut().insert(*file));
        if !wanted.is_empty() {
            spawn_local(async move { keeping::load(&self, wanted).await });
        }
    }

    /// Reads the present, once every file that the answer needs has been loaded.
    pub async fn read_loaded<T>(self, reader: impl Fn(&View) -> T) -> T {
        keeping::read(&self, |view| untrack(|| reader(view))).await
    }

    /// Runs `write` against the journal as it is, and gives the act unsaved.
    pub fn rehearse<T>(
        self,
        write: impl FnOnce(&mut Act) -> Result<T, Refusal>,
    ) -> Result<(T, Batch), WriteError> {
        let signer = self.signer();
        let entropy = self.entropy().map_err(WriteError::Failed)?;
        self.read(|view| {
            let mut act = Act::begin(view, &signer, entropy)?;
            Ok((write(&mut act)?, act.seal()))
        })
    }

    pub async fn write<T>(
        self,
        write: &dyn Fn(&mut Act) -> Result<T, Refusal>,
    ) -> Result<T, WriteError> {
        let is_reviewing = self
            .location
            .with_untracked(|at| matches!(at.route, Route::Review(_) | Route::QuickReview));
        let writing = Writing::begin(self);
        let written = keeping::write(&self, |act| {
            if is_reviewing {
                act.in_run(&format!("review of {}", act.view().today()));
            }
            untrack(|| write(act))
        });
        let result = written.await?;
        if writing.was_large() {
            keeping::warm_up(&self).await;
        }
        Ok(result)
    }

    /// Why part of what is stored is not shown.
    pub fn damage(self) -> Option<Damaged> {
        self.replica
            .with(|replica| replica.damage.clone())
            .or_else(|| self.prefs.with(|prefs| prefs.is_damaged).then_some(Damaged::Unreadable))
    }

    pub fn has_unreadable_rows(self) -> bool {
        self.replica.with_untracked(|replica| replica.damage.is_some())
    }

    pub fn ask_to_persist(self) {
        spawn_local(async move { self.persistent.set(offline::request_persistence().await) });
    }

    pub fn update_prefs(self, change: impl FnOnce(&mut Prefs)) {
        let mut changed = self.prefs.get_untracked();
        change(&mut changed);
        storage::save(PREFS, &changed);
        set_if_changed(self.prefs, changed);
    }

    pub fn store(self) -> Store {
        self.device.get_value().store.clone()
    }

    pub async fn file(self, digest: Digest) -> Result<File, Failure> {
        if let Some(file) = self.guest.with_untracked(|guest| guest.as_ref()?.file(digest)) {
            return Ok(file);
        }
        self.store().file(digest).await?.ok_or_else(|| {
            Failure::new(format!("the stored file {} is missing or damaged", digest.short()))
        })
    }
}

/// Nothing is drawn again for a value that is the same.
fn set_if_changed<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    signal.maybe_update(|current| {
        let is_changed = *current != value;
        *current = value;
        is_changed
    });
}
