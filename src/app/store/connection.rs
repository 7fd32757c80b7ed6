//! The connection to IndexedDB, which is opened again when the browser has dropped it.

use std::cell::{Cell, RefCell};

use js_sys::{Array, Promise, Uint8Array};
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{IdbDatabase, IdbObjectStore, IdbRequest, IdbTransaction};

use super::{BATCHES, DEVICE, FILES, SEED};
use crate::browser::Failure;

const STORES: [&str; 3] = [BATCHES, FILES, DEVICE];
/// A closed connection gives the first. Safari gives the second once its storage process has gone.
const LOST: [&str; 2] = ["InvalidStateError", "UnknownError"];
const CLEARED: &str = "this site's storage was cleared, and the journal is only in this tab. \
                       Export it in Settings before you reload, and then import that file";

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

type Ask<'a> = dyn Fn(&IdbObjectStore) -> Result<IdbRequest, JsValue> + 'a;

pub(super) struct Connection {
    name: String,
    database: RefCell<Database>,
    /// By this, the database is known to be the same one when it is opened again.
    seed: Cell<Option<[u8; 32]>>,
}

impl Connection {
    pub async fn open(name: &str) -> Result<Self, Failure> {
        let database = RefCell::new(Database::connect(name).await?);
        Ok(Self { name: name.into(), database, seed: Cell::default() })
    }

    pub fn expect_seed(&self, seed: [u8; 32]) {
        self.seed.set(Some(seed));
    }

    /// The answer to one request, with the store, of which more can be asked in that transaction.
    pub async fn read(
        &self,
        store: &str,
        ask: &Ask<'_>,
    ) -> Result<(IdbObjectStore, JsValue), Failure> {
        match self.current().read(store, ask).await {
            Err(failure) if is_lost(&failure) => self.reopen().await?.read(store, ask).await,
            answer => answer,
        }
    }

    /// Only its start is tried again: a write that failed later may have been stored.
    pub async fn begin_writing(&self) -> Result<IdbTransaction, Failure> {
        match self.current().begin_writing() {
            Err(failure) if is_lost(&failure) => self.reopen().await?.begin_writing(),
            transaction => transaction,
        }
    }

    fn current(&self) -> Database {
        self.database.borrow().clone()
    }

    /// Refuses a database that was cleared meanwhile. What was written to it would follow rows that
    /// are gone, and the app would seem whole until the next reload.
    async fn reopen(&self) -> Result<Database, Failure> {
        let database = Database::connect(&self.name).await?;
        let (_, stored) = database.read(DEVICE, &|device| device.get(&SEED.into())).await?;
        let stored = stored.dyn_ref::<Uint8Array>().map(Uint8Array::to_vec).unwrap_or_default();
        if self.seed.get().is_some_and(|seed| stored != seed) {
            database.close();
            return Err(Failure::new(CLEARED));
        }
        self.database.replace(database.clone());
        Ok(database)
    }
}

fn is_lost(failure: &Failure) -> bool {
    LOST.contains(&failure.name.as_str())
}

impl Database {
    async fn connect(name: &str) -> Result<Self, Failure> {
        let factory =
            window().indexed_db()?.ok_or_else(|| Failure::new("this browser has no IndexedDB"))?;
        let request = factory.open_with_u32(name, 1)?;
        let opening = request.clone();
        let create = Closure::once_into_js(move || -> Result<(), JsValue> {
            let database: IdbDatabase = opening.result()?.unchecked_into();
            for name in STORES {
                database.create_object_store(name)?;
            }
            Ok(())
        });
        request.set_onupgradeneeded(Some(create.unchecked_ref()));
        Ok(result_of(&request).await?.unchecked_into())
    }

    async fn read(&self, name: &str, ask: &Ask<'_>) -> Result<(IdbObjectStore, JsValue), Failure> {
        let store = self.transaction_with_str(name)?.object_store(name)?;
        let answer = result_of(&ask(&store)?).await?;
        Ok((store, answer))
    }

    fn begin_writing(&self) -> Result<IdbTransaction, Failure> {
        let stores = STORES.into_iter().map(JsValue::from).collect();
        let strict = js_sys::JSON::parse(r#"{"durability":"strict"}"#)?;
        Ok(self.transaction_with(&stores, "readwrite", &strict)?)
    }
}

/// It listens from the start, so it can be awaited late.
pub(super) fn result_of(
    request: &IdbRequest,
) -> impl Future<Output = Result<JsValue, Failure>> + use<> {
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
