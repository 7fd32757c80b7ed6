//! The journal in IndexedDB.
//!
//! Rows are under sequence numbers that only rise, so two tabs that race for a number cannot
//! overwrite each other: one fails, catches up and tries again. The schema is frozen;
//! records and batches carry their own versions.

use std::{cell::Cell, rc::Rc};

use js_sys::{Array, Promise, Uint8Array};
use leptos::prelude::window;
use priors_core::{Batch, Damaged, Digest, File, Signer, keeping::Commit};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{IdbDatabase, IdbKeyRange, IdbRequest, IdbTransaction};

use super::{Failure, random_bytes};

const BATCHES: &str = "batches";
const FILES: &str = "files";
const DEVICE: &str = "device";
const SEED: &str = "seed";
const SET_ASIDE: &str = "set aside ";

#[wasm_bindgen]
extern "C" {
    /// web-sys keeps the durability option behind an unstable flag.
    #[wasm_bindgen(extends = IdbDatabase)]
    #[derive(Clone)]
    type Database;

    #[wasm_bindgen(method, catch, js_name = transaction)]
    fn transaction_with(
        this: &Database,
        stores: &Array,
        mode: &str,
        options: &JsValue,
    ) -> Result<IdbTransaction, JsValue>;
}

#[derive(Clone)]
pub struct Store {
    database: Database,
}

impl Store {
    pub async fn open(name: &str) -> Result<Self, Failure> {
        let factory =
            window().indexed_db()?.ok_or_else(|| Failure::new("this browser has no IndexedDB"))?;
        let request = factory.open_with_u32(name, 1)?;
        let opening = request.clone();
        let create = Closure::once_into_js(move || -> Result<(), JsValue> {
            let database: IdbDatabase = opening.result()?.unchecked_into();
            [BATCHES, FILES, DEVICE]
                .into_iter()
                .try_for_each(|name| database.create_object_store(name).map(drop))
        });
        request.set_onupgradeneeded(Some(create.unchecked_ref()));
        Ok(Self { database: result(&request).await?.unchecked_into() })
    }

    /// This device's key, made on first use. It never leaves this store.
    pub async fn signer(&self) -> Result<Signer, Failure> {
        if self.get(DEVICE, SEED).await?.is_none() {
            let seed = Uint8Array::from(&random_bytes()?[..]);
            let added = self
                .write(|to| to.object_store(DEVICE)?.add_with_key(&seed, &SEED.into()).map(drop));
            added.await.or_else(|failure| {
                if failure.name == "ConstraintError" { Ok(()) } else { Err(failure) }
            })?;
        }
        let seed = self.get(DEVICE, SEED).await?.and_then(|seed| seed.try_into().ok());
        Ok(Signer::from_seed(&seed.ok_or_else(|| Failure::new("this device's key is damaged"))?))
    }

    pub async fn rows(&self, from: u32) -> Result<Vec<(u32, Result<Batch, Damaged>)>, Failure> {
        let batches = self.database.transaction_with_str(BATCHES)?.object_store(BATCHES)?;
        let range = IdbKeyRange::lower_bound(&from.into())?;
        let (keys, rows) =
            (batches.get_all_keys_with_key(&range)?, batches.get_all_with_key(&range)?);
        let rows: Array = result(&rows).await?.unchecked_into();
        let mut read = Vec::new();
        for (key, row) in keys.result()?.unchecked_into::<Array>().iter().zip(rows) {
            let row = row
                .dyn_into::<Uint8Array>()
                .map_err(|_| Damaged::Unreadable)
                .and_then(|bytes| Batch::from_row(&bytes.to_vec()));
            read.extend(key.as_f64().map(|key| (key as u32, row)));
            super::breathe().await;
        }
        Ok(read)
    }

    /// False if another tab wrote first.
    pub async fn commit(&self, commit: Commit<'_>) -> Result<bool, Failure> {
        // A transaction cannot wait, so all that takes time comes before it.
        let mut rows = Vec::new();
        for row in commit.batch.rows() {
            rows.push(Uint8Array::from(&row[..]));
            super::breathe().await;
        }
        let mut aside = Vec::new();
        for key in commit.sets_aside {
            aside.push((format!("{SET_ASIDE}{key}"), self.value(BATCHES, &(*key).into()).await?));
        }
        let is_overtaken = Rc::new(Cell::new(false));
        let written = self
            .write(|to| {
                let (batches, files, device) =
                    (to.object_store(BATCHES)?, to.object_store(FILES)?, to.object_store(DEVICE)?);
                let later =
                    batches.count_with_key(&IdbKeyRange::lower_bound(&commit.at.into())?.into())?;
                let (count, transaction, is_overtaken) =
                    (later.clone(), to.clone(), is_overtaken.clone());
                let give_way = Closure::once_into_js(move || -> Result<(), JsValue> {
                    is_overtaken.set(count.result()?.is_truthy());
                    if is_overtaken.get() { transaction.abort() } else { Ok(()) }
                });
                later.set_onsuccess(Some(give_way.unchecked_ref()));
                if let Some(unwanted) = commit.clears {
                    batches.clear()?;
                    unwanted
                        .iter()
                        .try_for_each(|file| files.delete(&file.to_string().into()).map(drop))?;
                    // What an earlier check set aside may hold something that has been erased since.
                    device.delete(
                        &IdbKeyRange::bound(&SET_ASIDE.into(), &format!("{SET_ASIDE}~").into())?
                            .into(),
                    )?;
                }
                aside
                    .iter()
                    .try_for_each(|(name, row)| device.put_with_key(row, &name.into()).map(drop))?;
                rows.iter()
                    .zip(commit.at..)
                    .try_for_each(|(row, key)| batches.add_with_key(row, &key.into()).map(drop))?;
                put_files(to, commit.batch)
            })
            .await;
        if is_overtaken.get() { Ok(false) } else { written.map(|()| true) }
    }

    pub async fn file(&self, digest: Digest) -> Result<Option<File>, Failure> {
        Ok(self
            .get(FILES, &digest.to_string())
            .await?
            .map(File::new)
            .filter(|file| file.digest() == digest))
    }

    /// Something that belongs to this device and not to the journal.
    pub async fn recall(&self, name: &str) -> Result<JsValue, Failure> {
        self.value(DEVICE, &name.into()).await
    }

    pub async fn keep(&self, name: &str, value: Option<&JsValue>) -> Result<(), Failure> {
        self.write(|to| match value {
            Some(value) => to.object_store(DEVICE)?.put_with_key(value, &name.into()).map(drop),
            None => to.object_store(DEVICE)?.delete(&name.into()).map(drop),
        })
        .await
    }

    pub async fn is_empty(&self) -> Result<bool, Failure> {
        let count = self.database.transaction_with_str(BATCHES)?.object_store(BATCHES)?.count()?;
        Ok(result(&count).await?.is_falsy())
    }

    /// Only the demo is ever replaced, and only before it is read.
    pub async fn replace_all(&self, batches: &[Batch]) -> Result<(), Failure> {
        self.write(|to| {
            [BATCHES, FILES]
                .into_iter()
                .try_for_each(|name| to.object_store(name)?.clear().map(drop))?;
            for (row, key) in batches.iter().flat_map(Batch::rows).zip(0_u32..) {
                to.object_store(BATCHES)?.add_with_key(&Uint8Array::from(&row[..]), &key.into())?;
            }
            batches.iter().try_for_each(|batch| put_files(to, batch))
        })
        .await
    }

    async fn get(&self, store: &str, key: &str) -> Result<Option<Vec<u8>>, Failure> {
        Ok(self
            .value(store, &key.into())
            .await?
            .dyn_into::<Uint8Array>()
            .ok()
            .map(|bytes| bytes.to_vec()))
    }

    async fn value(&self, store: &str, key: &JsValue) -> Result<JsValue, Failure> {
        result(&self.database.transaction_with_str(store)?.object_store(store)?.get(key)?).await
    }

    /// `requests` cannot await, so the transaction cannot commit half-way. A full disk aborts
    /// after every request has succeeded, so only `complete` counts as saved.
    async fn write(
        &self,
        requests: impl FnOnce(&IdbTransaction) -> Result<(), JsValue>,
    ) -> Result<(), Failure> {
        let stores = [BATCHES, FILES, DEVICE].into_iter().map(JsValue::from).collect();
        let strict = js_sys::JSON::parse(r#"{"durability":"strict"}"#)?;
        let transaction = self.database.transaction_with(&stores, "readwrite", &strict)?;
        if let Err(thrown) = requests(&transaction) {
            // If this fails too, the transaction has aborted already.
            let _ = transaction.abort();
            return Err(thrown.into());
        }
        let ended = Promise::new(&mut |resolve, reject| {
            transaction.set_oncomplete(Some(&resolve));
            transaction.set_onabort(Some(&reject));
        });
        let aborted = || {
            transaction.error().map_or(Failure::new("the browser abandoned the write"), |e| {
                JsValue::from(e).into()
            })
        };
        JsFuture::from(ended).await.map(drop).map_err(|_| aborted())
    }
}

fn put_files(to: &IdbTransaction, batch: &Batch) -> Result<(), JsValue> {
    for file in batch.files() {
        to.object_store(FILES)?
            .put_with_key(&Uint8Array::from(file.bytes()), &file.digest().to_string().into())?;
    }
    Ok(())
}

async fn result(request: &IdbRequest) -> Result<JsValue, Failure> {
    let settled = Promise::new(&mut |resolve, reject| {
        request.set_onsuccess(Some(&resolve));
        request.set_onerror(Some(&reject));
    });
    match JsFuture::from(settled).await {
        Ok(_) => Ok(request.result()?),
        Err(_) => Err(JsValue::from(request.error()?).into()),
    }
}
