//! The open journal, and the one way in which pages read it and write to it.

use std::{
    cell::{OnceCell, RefCell},
    collections::HashSet,
    rc::Rc,
    time::Duration,
};

use chrono::NaiveDate;
use leptos::{ev, prelude::*, task::spawn_local};
use priors_core::{
    Act, Damaged, Did, Digest, File, Journal, Moment, Refusal, Signer, View, bundle::Selection,
};
use wasm_bindgen::prelude::*;
use web_sys::BroadcastChannel;

use crate::{
    browser::{
        self, Failure, clock, offline,
        prefs::{self, PREFS, Prefs},
        store::Store,
    },
    components::{dialog::Dialog, toast::Toast},
    route::{Location, Route},
};

/// Losing a race to another tab this many times in a row is not a race.
const MOST_ATTEMPTS: usize = 8;

thread_local! {
    static APP: OnceCell<App> = const { OnceCell::new() };
}

pub fn app() -> App {
    APP.with(|app| *app.get().expect("the app is opened before any page is drawn"))
}

#[derive(Clone, Copy)]
pub struct App {
    journal: RwSignal<Journal>,
    device: StoredValue<Rc<Device>, LocalStorage>,
    as_of: Memo<Option<NaiveDate>>,
    today: RwSignal<NaiveDate>,
    pub did: Did,
    pub location: RwSignal<Location>,
    pub prefs: RwSignal<Prefs>,
    pub persistent: RwSignal<bool>,
    /// Why part of what is stored could not be opened.
    pub damage: RwSignal<Option<String>>,
    pub dialog: RwSignal<Option<Dialog>>,
    pub toast: RwSignal<Option<Toast>>,
    pub fetching: RwSignal<crate::fetch::Progress>,
}

struct Device {
    store: Store,
    signer: Signer,
    tabs: BroadcastChannel,
    /// The files that have been asked of the store.
    loading: RefCell<HashSet<Digest>>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum WriteError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("This was not saved: {0}. Your journal is unchanged.")]
    Failed(#[from] Failure),
}

impl App {
    pub async fn open(store: Store, signer: Signer, owner: &Owner) -> Result<(), Failure> {
        let tabs = BroadcastChannel::new(browser::namespace())?;
        let app = owner.with(|| {
            let location = RwSignal::new(Location::current());
            Self {
                did: signer.did(),
                device: StoredValue::new_local(Rc::new(Device {
                    store,
                    signer,
                    tabs,
                    loading: RefCell::default(),
                })),
                journal: RwSignal::default(),
                as_of: Memo::new(move |_| location.with(Location::as_of)),
                today: RwSignal::new(clock::today()),
                location,
                prefs: RwSignal::new(prefs::load(PREFS).unwrap_or_default()),
                persistent: RwSignal::default(),
                damage: RwSignal::default(),
                dialog: RwSignal::default(),
                toast: RwSignal::default(),
                fetching: RwSignal::default(),
            }
        });
        let app = APP.with(|cell| *cell.get_or_init(|| app));
        app.catch_up().await?;
        app.listen();
        Ok(())
    }

    fn listen(self) {
        // A failure here is met again, and reported, by the next write.
        let refresh = move || spawn_local(async move { drop(self.catch_up().await) });
        let on_message = Closure::<dyn Fn()>::new(refresh).into_js_value();
        self.device.get_value().tabs.set_onmessage(Some(on_message.unchecked_ref()));
        window_event_listener(ev::hashchange, move |_| {
            self.tick();
            self.location.set(Location::current());
        });
        window_event_listener(ev::focus, move |_| self.tick());
        window_event_listener(ev::storage, move |_| {
            let stored = prefs::load(PREFS).unwrap_or_default();
            self.prefs.maybe_update(|prefs| std::mem::replace(prefs, stored) != *prefs);
        });
        set_interval(move || self.tick(), Duration::from_secs(60));
        spawn_local(async move { self.persistent.set(offline::is_persistent(false).await) });
    }

    /// Draws the pages again when midnight has passed.
    fn tick(self) {
        self.today.maybe_update(|day| std::mem::replace(day, clock::today()) != *day);
    }

    pub fn as_of(self) -> Option<NaiveDate> {
        self.as_of.get()
    }

    pub fn is_past(self) -> bool {
        self.as_of().is_some()
    }

    /// Reads the journal on the day that the app is showing. A reactive caller runs again when
    /// the journal or the day changes.
    pub fn read<T>(self, reader: impl FnOnce(&View) -> T) -> T {
        self.today.track();
        self.read_on(self.as_of(), reader)
    }

    fn read_on<T>(self, day: Option<NaiveDate>, reader: impl FnOnce(&View) -> T) -> T {
        let moment = day
            .map_or_else(|| Moment::Present(clock::now()), |day| Moment::AsOf(clock::end_of(day)));
        self.journal.with(|journal| {
            let view = View::new(journal, self.did, moment);
            let answer = reader(&view);
            let mut wanted = view.wanted();
            wanted.retain(|file| self.device.get_value().loading.borrow_mut().insert(*file));
            if !wanted.is_empty() {
                spawn_local(self.load(wanted));
            }
            answer
        })
    }

    /// Reads the present, once every file that the answer needs has been loaded.
    pub async fn read_loaded<T>(self, reader: impl Fn(&View) -> T) -> T {
        loop {
            match untrack(|| self.read_on(None, |view| (reader(view), view.wanted()))) {
                (answer, wanted) if wanted.is_empty() => return answer,
                (_, wanted) => self.load(wanted).await,
            }
        }
    }

    /// Brings prices, rates and fund holdings into memory, which draws the pages again.
    async fn load(self, wanted: Vec<Digest>) {
        let files = futures::future::join_all(wanted.iter().map(|digest| self.file(*digest))).await;
        self.journal.update(|journal| {
            wanted.into_iter().zip(files).for_each(|(digest, file)| journal.load(digest, file.ok()))
        });
    }

    /// Runs `write` against the journal as it is, and gives the act unsaved.
    pub fn rehearse<T>(
        self,
        write: impl FnOnce(&mut Act) -> Result<T, Refusal>,
    ) -> Result<(T, priors_core::Batch), WriteError> {
        self.read(|view| self.act(view, write))
    }

    fn act<T>(
        self,
        view: &View,
        write: impl FnOnce(&mut Act) -> Result<T, Refusal>,
    ) -> Result<(T, priors_core::Batch), WriteError> {
        let device = self.device.get_value();
        let mut act = Act::begin(view, &device.signer, browser::random_bytes()?)?;
        if self
            .location
            .with_untracked(|at| matches!(at.route, Route::Review(_) | Route::QuickReview))
        {
            act.in_run(&format!("review of {}", view.today()));
        }
        Ok((write(&mut act)?, act.seal()))
    }

    /// Validates, seals and stores an act. Memory changes only after the store has committed it.
    pub async fn write<T>(
        self,
        write: impl Fn(&mut Act) -> Result<T, Refusal>,
    ) -> Result<T, WriteError> {
        let device = self.device.get_value();
        let mut attempts = 0;
        loop {
            self.catch_up().await?;
            let (result, batch) = self.read_loaded(|view| self.act(view, &write)).await?;
            if batch.is_empty() {
                return Ok(result);
            }
            attempts += 1;
            match device.store.commit(&batch).await {
                Err(failure) if failure.is_race() && attempts < MOST_ATTEMPTS => continue,
                committed => committed?,
            }
            // Asked once there is something to lose.
            if self.journal.with_untracked(Journal::is_empty) {
                self.ask_to_persist();
            }
            self.journal.update(|journal| journal.append(&batch));
            // A tab that misses this still catches up before it writes.
            let _ = device.tabs.post_message(&JsValue::NULL);
            return Ok(result);
        }
    }

    /// Takes in what other tabs have stored. A row that cannot be read is left where it is.
    async fn catch_up(self) -> Result<(), Failure> {
        let rows = self.device.get_value().store.read_new().await?;
        let damage = rows.iter().find_map(|row| row.as_ref().err().map(Damaged::to_string));
        if damage.is_some() {
            self.damage.set(damage);
        }
        if !rows.is_empty() {
            self.journal
                .update(|journal| rows.iter().flatten().for_each(|batch| journal.append(batch)));
        }
        Ok(())
    }

    pub fn ask_to_persist(self) {
        spawn_local(async move { self.persistent.set(offline::is_persistent(true).await) });
    }

    pub fn update_prefs(self, change: impl FnOnce(&mut Prefs)) {
        self.prefs.update(change);
        self.prefs.with_untracked(|changed| prefs::save(PREFS, changed));
    }

    pub async fn file(self, digest: Digest) -> Result<File, Failure> {
        self.device.get_value().store.file(digest).await
    }

    /// The text of a bundle of whatever `choose` picks from everything stored so far.
    pub async fn export(self, choose: impl FnOnce(&View) -> Selection) -> Result<String, Failure> {
        self.catch_up().await?;
        let selection = untrack(|| self.read(choose));
        let mut files = Vec::new();
        for digest in selection.files() {
            files.push(self.file(*digest).await?);
        }
        Ok(selection.sign(&files, &self.device.get_value().signer, clock::now()))
    }
}
