//! The folder that backs the journal up and keeps devices in step: when to visit it, and how that went.

use std::{
    cell::{Cell, RefCell},
    time::Duration,
};

use js_sys::Uint8Array;
use leptos::{prelude::*, task::spawn_local};
use priors_core::{
    bundle::{self, Verified},
    keeping::{self, Listed, Memory, Synced},
};
use priors_import::{Answers, Reading};
use wasm_bindgen::JsCast;

use crate::{
    app::{WriteError, app, worker},
    browser::{self, Failure, files, folder::Handle},
    features::keeping::export,
    ui::{form::draft, toast::Toast},
};

const HANDLE: &str = "folder";
const EVERY: Duration = Duration::from_secs(20);
/// A few saves in a row go into one file.
const AFTER_A_CHANGE: Duration = Duration::from_secs(2);
/// A smaller file is verified sooner than a worker starts.
const LARGE: u32 = 256 << 10;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Status {
    #[default]
    NoFolder,
    NeedsPermission(String),
    Starting(String),
    Done(String, Synced),
    Failed(String, String),
}

thread_local! {
    /// Taken out during a round, so that there is only ever one.
    static MEMORY: RefCell<Option<Memory>> = RefCell::new(Some(Memory::default()));
    static IS_WANTED: Cell<bool> = const { Cell::new(false) };
}

/// How the last visit to the folder went.
pub fn status() -> ArcRwSignal<Status> {
    thread_local!(static STATUS: ArcRwSignal<Status> = ArcRwSignal::default());
    STATUS.with(Clone::clone)
}

impl keeping::Folder for Handle {
    type Failure = Failure;

    async fn list(&self) -> Result<Vec<Listed>, Failure> {
        let listed = |file: web_sys::File| Listed {
            name: file.name(),
            size: file.size() as u64,
            modified: file.last_modified() as u64,
        };
        Ok(self.list().await?.into_iter().map(listed).collect())
    }

    async fn open(&self, name: &str) -> Result<Verified, String> {
        self.try_open(name).await.unwrap_or_else(|failure| Err(failure.to_string()))
    }

    async fn try_open(&self, name: &str) -> Result<Result<Verified, String>, Failure> {
        let bytes = worker::bytes_of(self.file(name).await?.as_ref()).await?;
        if bytes.length() < LARGE {
            return Ok(bundle::verify(&bytes.to_vec()).map_err(|fault| fault.to_string()));
        }
        Ok(match worker::read(name.into(), Answers::default(), &bytes).await? {
            Ok(Reading::Bundle(bundle)) => Ok(bundle),
            Ok(_) => Err("it is not a Priors bundle".into()),
            Err(error) => Err(error.to_string()),
        })
    }

    async fn write(&self, name: &str, pieces: Vec<String>) -> Result<(), Failure> {
        self.store(name, &files::join(pieces).await?).await
    }

    async fn remove(&self, name: &str) -> Result<(), Failure> {
        self.remove(name).await
    }

    async fn note(&self, name: &str, note: Option<Vec<u8>>) {
        drop(
            app()
                .store()
                .keep(
                    &format!("{HANDLE}/{name}"),
                    note.map(|note| Uint8Array::from(&note[..]).into()).as_ref(),
                )
                .await,
        );
    }

    async fn recall(&self, name: &str) -> Option<Vec<u8>> {
        Some(
            app()
                .store()
                .recall(&format!("{HANDLE}/{name}"))
                .await
                .ok()?
                .dyn_into::<Uint8Array>()
                .ok()?
                .to_vec(),
        )
    }
}

/// Keeps storage tidy and the folder in step, for as long as the app is open.
pub fn start() {
    app().after_changes(Duration::ZERO, tidy);
    app().after_changes(AFTER_A_CHANGE, || visit(false));
    set_interval(
        || {
            if !document().hidden() {
                visit(false)
            }
        },
        EVERY,
    );
    window_event_listener(leptos::ev::focus, |_| visit(false));
}

pub fn choose() {
    spawn_local(async {
        match async { app().store().keep(HANDLE, Some(&Handle::pick().await?.into())).await }.await
        {
            Ok(()) => look_afresh(),
            Err(failure) if failure.name == "AbortError" => {}
            Err(failure) => {
                Toast::problem(format!("That folder cannot be used: {failure}.")).show()
            }
        }
    });
}

pub fn stop() {
    spawn_local(async {
        drop(app().store().keep(HANDLE, None).await);
        look_afresh();
    });
}

pub fn look_afresh() {
    MEMORY
        .with_borrow_mut(|memory| memory.iter_mut().for_each(|memory| *memory = Memory::default()));
    visit(false);
}

/// For a click, which lets the browser ask for permission.
pub fn sync_now() {
    visit(true);
}

fn visit(ask: bool) {
    IS_WANTED.set(!browser::is_demo());
    let Some(mut memory) = MEMORY.take() else { return };
    spawn_local(async move {
        while IS_WANTED.take() {
            report(round(&mut memory, ask).await);
        }
        MEMORY.set(Some(memory));
    });
}

fn report(new: Status) {
    status().maybe_update(|shown| std::mem::replace(shown, new) != *shown);
}

async fn round(memory: &mut Memory, ask: bool) -> Status {
    let Some(folder) = app().store().recall(HANDLE).await.ok().filter(|handle| handle.is_object())
    else {
        return Status::NoFolder;
    };
    let folder: Handle = folder.unchecked_into();
    let name = folder.name();
    if !folder.is_allowed(ask).await.unwrap_or(false) {
        return Status::NeedsPermission(name);
    }
    if status()
        .with_untracked(|status| matches!(status, Status::NoFolder | Status::NeedsPermission(_)))
    {
        report(Status::Starting(name.clone()));
    }
    match keeping::sync(&app(), &folder, memory).await {
        Ok(synced) => {
            export::mark_backed_up(synced.safe);
            Status::Done(name, synced)
        }
        Err(WriteError::Failed(failure)) if failure.name == "NotFoundError" => {
            Status::Failed(name, "It has been moved or deleted.".into())
        }
        Err(WriteError::Failed(failure)) => {
            Status::Failed(name, format!("The browser said: {failure}."))
        }
        Err(refused) => Status::Failed(name, refused.to_string()),
    }
}

/// Takes what has been erased out of storage and out of unsaved drafts.
pub fn tidy() {
    spawn_local(async {
        let erased = app().read_loaded(|view| view.tombstones()).await;
        draft::forget_about(erased.iter().map(|tombstone| tombstone.digest));
        // Damage can leave fewer records than the last backup had, and would hide those written next.
        let size = untrack(|| app().size());
        if app()
            .prefs
            .with_untracked(|prefs| prefs.last_backup.is_some_and(|last| last.records > size))
            && untrack(|| app().damage()).is_some()
        {
            app().update_prefs(|prefs| {
                prefs.last_backup.iter_mut().for_each(|last| last.records = size)
            });
        }
        if let Err(problem) = keeping::tidy(&app()).await {
            Toast::problem(format!(
                "Storage could not be tidied, and may still hold something that you erased. \
                 {problem}"
            ))
            .show();
        }
    });
}
