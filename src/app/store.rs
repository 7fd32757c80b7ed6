//! The journal in IndexedDB.
//!
//! Rows are under sequence numbers that only rise, so two tabs that race for a number cannot
//! overwrite each other: one fails, catches up and tries again. The schema is frozen;
//! records and batches carry their own versions.

use js_sys::{Array, Promise, Uint8Array};
use leptos::prelude::window;
use priors_core::{Batch, Damaged, Digest, File, Signer, keeping::Commit};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{IdbDatabase, IdbKeyRange, IdbRequest, IdbTransaction};

use crate::browser::{self, Failure, heap, random_bytes};

const BATCHES: &str = "batches";
const FILES: &str = "files";
const DEVICE: &str = "device";
const SEED: &str = "seed";
const SET_ASIDE: &str = "set aside ";
/// Waiting for a request now and then lets the page be drawn during a large write.
const ROWS_AT_A_TIME: u32 = 8;
const FILES_AT_A_TIME: u32 = 500;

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
            let added = self.write(async |to| {
                Ok(to.object_store(DEVICE)?.add_with_key(&seed, &SEED.into()).map(drop)?)
            });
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
        let keys: Array = result(&batches.get_all_keys_with_key(&range)?).await?.unchecked_into();
        // All are asked for at once, so that the browser reads the later ones while this parses.
        let requests = keys
            .iter()
            .map(|key| Ok((result(&batches.get(&key)?), key)))
            .collect::<Result<Vec<_>, JsValue>>()?;
        let mut read = Vec::new();
        for (row, key) in requests {
            let row = row.await?;
            let row =
                row.dyn_into::<Uint8Array>().map_err(|_| Damaged::Unreadable).and_then(|bytes| {
                    heap::make_room(bytes.length() as usize * 4);
                    Batch::from_row(&bytes.to_vec())
                });
            read.extend(key.as_f64().map(|key| (key as u32, row)));
            browser::yield_if_due().await;
        }
        Ok(read)
    }

    /// False if another tab wrote first.
    pub async fn commit(&self, commit: Commit<'_>) -> Result<bool, Failure> {
        // A transaction can wait only for its own requests, so all else comes before it.
        let mut rows = Vec::new();
        for row in commit.batch.rows() {
            rows.push(Uint8Array::from(&row[..]));
            browser::yield_if_due().await;
        }
        let mut aside = Vec::new();
        for key in commit.sets_aside {
            aside.push((format!("{SET_ASIDE}{key}"), self.value(BATCHES, &(*key).into()).await?));
        }
        self.write(async |to| {
            let (batches, device) = (to.object_store(BATCHES)?, to.object_store(DEVICE)?);
            let later =
                batches.count_with_key(&IdbKeyRange::lower_bound(&commit.at.into())?.into())?;
            if result(&later).await?.is_truthy() {
                return Ok(false);
            }
            if let Some(unwanted) = commit.clears {
                batches.clear()?;
                for file in unwanted {
                    to.object_store(FILES)?.delete(&file.to_string().into())?;
                }
            }
            for (name, row) in &aside {
                device.put_with_key(row, &name.into())?;
            }
            for (row, key) in rows.iter().zip(commit.at..) {
                let added = batches.add_with_key(row, &key.into())?;
                if (key - commit.at + 1).is_multiple_of(ROWS_AT_A_TIME) {
                    result(&added).await?;
                }
            }
            put_files(to, commit.batch).await.map(|()| true)
        })
        .await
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
        self.write(async |to| {
            let (device, name) = (to.object_store(DEVICE)?, name.into());
            Ok(value
                .map_or_else(|| device.delete(&name), |value| device.put_with_key(value, &name))
                .map(drop)?)
        })
        .await
    }

    /// The damaged rows that checks have taken out of the journal.
    pub async fn set_aside(&self) -> Result<Array, Failure> {
        let device = self.database.transaction_with_str(DEVICE)?.object_store(DEVICE)?;
        Ok(result(&device.get_all_with_key(&set_aside_keys()?)?).await?.unchecked_into())
    }

    pub async fn discard_set_aside(&self) -> Result<(), Failure> {
        self.write(async |to| Ok(to.object_store(DEVICE)?.delete(&set_aside_keys()?).map(drop)?))
            .await
    }

    pub async fn is_empty(&self) -> Result<bool, Failure> {
        let count = self.database.transaction_with_str(BATCHES)?.object_store(BATCHES)?.count()?;
        Ok(result(&count).await?.is_falsy())
    }

    /// Only the demo is ever replaced, and only before it is read.
    pub async fn replace_all(&self, batches: &[Batch]) -> Result<(), Failure> {
        self.write(async |to| {
            [BATCHES, FILES]
                .into_iter()
                .try_for_each(|name| to.object_store(name)?.clear().map(drop))?;
            for (row, key) in batches.iter().flat_map(Batch::rows).zip(0_u32..) {
                to.object_store(BATCHES)?.add_with_key(&Uint8Array::from(&row[..]), &key.into())?;
            }
            for batch in batches {
                put_files(to, batch).await?;
            }
            Ok(())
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

    /// `requests` may await its own requests and nothing else, or half of it would commit. A full
    /// disk aborts after every request has succeeded, so only `complete` counts as saved.
    async fn write<T>(
        &self,
        requests: impl AsyncFnOnce(&IdbTransaction) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let stores = [BATCHES, FILES, DEVICE].into_iter().map(JsValue::from).collect();
        let strict = js_sys::JSON::parse(r#"{"durability":"strict"}"#)?;
        let transaction = self.database.transaction_with(&stores, "readwrite", &strict)?;
        let ended = Promise::new(&mut |resolve, reject| {
            transaction.set_oncomplete(Some(&resolve));
            transaction.set_onabort(Some(&reject));
        });
        let outcome = requests(&transaction).await;
        if outcome.is_err() {
            // If this fails too, the transaction has aborted already.
            let _ = transaction.abort();
        }
        let is_saved = JsFuture::from(ended).await.is_ok();
        match transaction.error() {
            Some(error) => Err(JsValue::from(error).into()),
            None if is_saved || outcome.is_err() => outcome,
            None => Err(Failure::new("the browser abandoned the write")),
        }
    }
}

fn set_aside_keys() -> Result<JsValue, JsValue> {
    IdbKeyRange::bound(&SET_ASIDE.into(), &format!("{SET_ASIDE}~").into()).map(Into::into)
}

async fn put_files(to: &IdbTransaction, batch: &Batch) -> Result<(), Failure> {
    let files = to.object_store(FILES)?;
    for (file, count) in batch.files().iter().zip(1_u32..) {
        let put = files
            .put_with_key(&Uint8Array::from(file.bytes()), &file.digest().to_string().into())?;
        if count.is_multiple_of(FILES_AT_A_TIME) {
            result(&put).await?;
        }
    }
    Ok(())
}

/// It listens from the start, so it can be awaited late.
fn result(request: &IdbRequest) -> impl Future<Output = Result<JsValue, Failure>> + use<> {
    let request = request.clone();
    let settled = Promise::new(&mut |resolve, reject| {
        request.set_onsuccess(Some(&resolve));
        request.set_onerror(Some(&reject));
    });
    let settled = JsFuture::from(settled);
    async move {
        match settled.await {
            Ok(_) => Ok(request.result()?),
            Err(_) => Err(JsValue::from(request.error()?).into()),
        }
    }
}
