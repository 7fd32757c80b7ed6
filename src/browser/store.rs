//! The journal in IndexedDB.
//!
//! One row a batch, under a sequence number. Rows are only ever added, so two tabs that race for a
//! number cannot overwrite each other: one fails, catches up and tries again. The schema is frozen;
//! records and batches carry their own versions.

use std::cell::Cell;

use js_sys::{Array, Promise, Uint8Array};
use leptos::prelude::window;
use priors_core::{Batch, Damaged, Digest, File, Signer};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{IdbDatabase, IdbKeyRange, IdbRequest, IdbTransaction};

use super::{Failure, random_bytes};

const BATCHES: &str = "batches";
const FILES: &str = "files";
const DEVICE: &str = "device";
const SEED: &str = "seed";

#[wasm_bindgen]
extern "C" {
    /// web-sys keeps the durability option behind an unstable flag.
    #[wasm_bindgen(extends = IdbDatabase)]
    type Database;

    #[wasm_bindgen(method, catch, js_name = transaction)]
    fn transaction_with(
        this: &Database,
        stores: &Array,
        mode: &str,
        options: &JsValue,
    ) -> Result<IdbTransaction, JsValue>;
}

pub struct Store {
    database: Database,
    /// The sequence number of the first row that has not been read.
    next: Cell<u32>,
}

impl Failure {
    /// Another tab wrote first.
    pub fn is_race(&self) -> bool {
        self.name == "ConstraintError"
    }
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
        Ok(Self { database: result(&request).await?.unchecked_into(), next: Cell::new(0) })
    }

    /// This device's key, made on first use. It never leaves this store.
    pub async fn signer(&self) -> Result<Signer, Failure> {
        if self.get(DEVICE, SEED).await?.is_none() {
            let seed = Uint8Array::from(&random_bytes()?[..]);
            let added = self
                .write(|to| to.object_store(DEVICE)?.add_with_key(&seed, &SEED.into()).map(drop));
            added.await.or_else(|failure| if failure.is_race() { Ok(()) } else { Err(failure) })?;
        }
        let seed = self.get(DEVICE, SEED).await?.and_then(|seed| seed.try_into().ok());
        Ok(Signer::from_seed(&seed.ok_or_else(|| Failure::new("this device's key is damaged"))?))
    }

    /// The rows that have been added since the last call.
    pub async fn read_new(&self) -> Result<Vec<Result<Batch, Damaged>>, Failure> {
        let from = self.next.get();
        let batches = self.database.transaction_with_str(BATCHES)?.object_store(BATCHES)?;
        let range = IdbKeyRange::lower_bound(&from.into())?;
        let (keys, rows) =
            (batches.get_all_keys_with_key(&range)?, batches.get_all_with_key(&range)?);
        let rows: Array = result(&rows).await?.unchecked_into();
        let last = keys.result()?.unchecked_into::<Array>().at(-1).as_f64();
        self.next.set(self.next.get().max(last.map_or(from, |last| last as u32 + 1)));
        let decode = |row: JsValue| {
            let bytes = row.dyn_into::<Uint8Array>().map_err(|_| Damaged::Line(1))?.to_vec();
            Batch::decode(str::from_utf8(&bytes).map_err(|_| Damaged::Line(1))?)
        };
        Ok(rows.iter().map(decode).collect())
    }

    /// Stores a batch and its files, all or nothing, after everything that has been read.
    pub async fn commit(&self, batch: &Batch) -> Result<(), Failure> {
        let sequence = self.next.get();
        self.write(|to| add(to, batch, sequence)).await?;
        self.next.set(self.next.get().max(sequence + 1));
        Ok(())
    }

    pub async fn file(&self, digest: Digest) -> Result<File, Failure> {
        let file = self.get(FILES, &digest.to_string()).await?.map(File::new);
        let file = file.filter(|file| file.digest() == digest);
        file.ok_or_else(|| {
            Failure::new(format!("the stored file {} is missing or damaged", digest.short()))
        })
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
            batches.iter().zip(0..).try_for_each(|(batch, sequence)| add(to, batch, sequence))
        })
        .await
    }

    async fn get(&self, store: &str, key: &str) -> Result<Option<Vec<u8>>, Failure> {
        let request =
            self.database.transaction_with_str(store)?.object_store(store)?.get(&key.into())?;
        Ok(result(&request).await?.dyn_into::<Uint8Array>().ok().map(|bytes| bytes.to_vec()))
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

fn add(to: &IdbTransaction, batch: &Batch, sequence: u32) -> Result<(), JsValue> {
    to.object_store(BATCHES)?
        .add_with_key(&Uint8Array::from(batch.encode().as_bytes()), &sequence.into())?;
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
