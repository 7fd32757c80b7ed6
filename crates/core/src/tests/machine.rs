//! A device and a shared folder in memory, whose every write can be made to fail.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use futures::FutureExt;

use crate::{keeping::*, *};

/// Nothing here ever waits.
pub fn run<T>(future: impl Future<Output = T>) -> T {
    future.now_or_never().unwrap()
}

/// Counts the writes of every device and folder, and fails one of them.
#[derive(Default)]
pub struct Faults {
    pub writes: Cell<usize>,
    pub failing: Cell<Option<usize>>,
    /// The failure strikes after the bytes were written, or some of them, as a crash does.
    pub is_late: Cell<bool>,
    /// No stored file, and no file of the folder, can be read for now.
    pub reads_fail: Cell<bool>,
    entropy: Cell<u64>,
}

impl Faults {
    fn strikes(&self) -> bool {
        Some(self.writes.replace(self.writes.get() + 1)) == self.failing.get()
    }
}

#[derive(Default)]
pub struct Disk {
    pub rows: BTreeMap<u32, Vec<u8>>,
    pub files: BTreeMap<Digest, Vec<u8>>,
    notes: BTreeMap<String, Vec<u8>>,
}

type Rival = Box<dyn FnOnce()>;

pub struct Tab {
    pub signer: Signer,
    pub disk: Rc<RefCell<Disk>>,
    pub faults: Rc<Faults>,
    pub now: Cell<Instant>,
    pub replica: RefCell<Replica>,
    /// Runs between this tab's next read and its commit.
    pub rival: RefCell<Option<Rival>>,
}

impl Tab {
    pub fn new(seed: u8, faults: &Rc<Faults>) -> Self {
        let now = Cell::new("2026-03-02T12:00:00Z".parse().unwrap());
        Self {
            signer: Signer::from_seed(&[seed; 32]),
            disk: Rc::default(),
            faults: faults.clone(),
            now,
            replica: RefCell::default(),
            rival: RefCell::default(),
        }
    }

    /// Another tab of the same browser, or this one after a restart.
    pub fn reopened(&self) -> Self {
        let tab = Self {
            signer: self.signer.clone(),
            disk: self.disk.clone(),
            now: self.now.clone(),
            ..Self::new(0, &self.faults)
        };
        run(catch_up(&tab)).unwrap();
        tab
    }

    pub fn note(&self, text: &str) -> Digest {
        run(write(self, |act| act.add(Draft::new(&note::Note { text: text.into() })?))).unwrap()
    }

    pub fn backup(&self) -> bundle::Verified {
        bundle::verify(self.export().unwrap().pieces.concat().as_bytes()).unwrap()
    }

    pub fn export(&self) -> Result<Export, Refusal> {
        run(export_latest(self, || self.replica(|replica| replica.journal.everything())))
    }
}

impl Device for Tab {
    type Failure = &'static str;

    fn signer(&self) -> Signer {
        self.signer.clone()
    }

    fn now(&self) -> Instant {
        self.now.get()
    }

    fn entropy(&self) -> Result<[u8; 32], &'static str> {
        Ok(Digest::of(self.faults.entropy.replace(self.faults.entropy.get() + 1).to_le_bytes())
            .bytes())
    }

    fn replica<T>(&self, read: impl FnOnce(&Replica) -> T) -> T {
        read(&self.replica.borrow())
    }

    fn update(&self, change: impl FnOnce(&mut Replica)) {
        change(&mut self.replica.borrow_mut());
    }

    async fn rows(&self, from: u32) -> Result<Vec<(u32, Result<Batch, Damaged>)>, &'static str> {
        Ok(self
            .disk
            .borrow()
            .rows
            .range(from..)
            .map(|(key, row)| (*key, Batch::from_row(row)))
            .collect())
    }

    async fn commit(&self, commit: Commit<'_>) -> Result<bool, &'static str> {
        self.rival.take().into_iter().for_each(|rival| rival());
        let (mut disk, fails) = (self.disk.borrow_mut(), self.faults.strikes());
        if fails && !self.faults.is_late.get() {
            return Err("the disk is full");
        }
        if disk.rows.range(commit.at..).next().is_some() {
            return Ok(false);
        }
        if let Some(files) = commit.clears {
            disk.rows.clear();
            disk.files.retain(|file, _| !files.contains(file));
        }
        disk.rows.extend((commit.at..).zip(commit.batch.rows()));
        disk.files
            .extend(commit.batch.files().iter().map(|file| (file.digest(), file.bytes().to_vec())));
        if fails { Err("the tab was killed") } else { Ok(true) }
    }

    async fn file(&self, digest: Digest) -> Result<Option<File>, &'static str> {
        if self.faults.reads_fail.get() {
            return Err("the disk is busy");
        }
        Ok(self
            .disk
            .borrow()
            .files
            .get(&digest)
            .cloned()
            .map(File::new)
            .filter(|file| file.digest() == digest))
    }

    async fn breathe(&self) {}
}

pub type Files = RefCell<BTreeMap<String, Vec<u8>>>;

/// The shared folder, as one tab reaches it.
pub struct Shared<'a>(pub &'a Tab, pub &'a Files);

impl Folder for Shared<'_> {
    type Failure = &'static str;

    async fn list(&self) -> Result<Vec<Listed>, &'static str> {
        Ok(self
            .1
            .borrow()
            .iter()
            .map(|(name, bytes)| Listed {
                name: name.clone(),
                size: bytes.len() as u64,
                modified: 0,
            })
            .collect())
    }

    async fn open(&self, name: &str) -> Result<bundle::Verified, String> {
        bundle::verify(self.1.borrow().get(name).ok_or("it is gone")?)
            .map_err(|fault| fault.to_string())
    }

    async fn try_open(&self, name: &str) -> Result<Result<bundle::Verified, String>, &'static str> {
        if self.0.faults.reads_fail.get() {
            Err("it is being downloaded")
        } else {
            Ok(self.open(name).await)
        }
    }

    async fn write(&self, name: &str, pieces: Vec<String>) -> Result<(), &'static str> {
        let (mut bytes, fails) = (pieces.concat().into_bytes(), self.0.faults.strikes());
        if fails && !self.0.faults.is_late.get() {
            return Err("the folder is full");
        }
        // The worst kind of failure: half is written, and it says that all is well.
        bytes.truncate(if fails { bytes.len() / 2 } else { bytes.len() });
        self.1.borrow_mut().insert(name.into(), bytes);
        Ok(())
    }

    async fn remove(&self, name: &str) -> Result<(), &'static str> {
        if self.0.faults.strikes() {
            Err("it is locked")
        } else {
            self.1.borrow_mut().remove(name).map(drop).ok_or("it is gone")
        }
    }

    async fn note(&self, name: &str, note: Option<Vec<u8>>) {
        let notes = &mut self.0.disk.borrow_mut().notes;
        notes.remove(name);
        notes.extend(note.map(|note| (name.into(), note)));
    }

    async fn recall(&self, name: &str) -> Option<Vec<u8>> {
        self.0.disk.borrow().notes.get(name).cloned()
    }
}

pub fn holds(bytes: &[u8], text: &str) -> bool {
    String::from_utf8_lossy(bytes).contains(text)
}
