//! A folder on the user's disk, through the File System Access API, which only Chromium has.

use js_sys::{AsyncIterator, IteratorNext, JSON, Promise};
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::browser::Failure;

// web-sys keeps the picker and the permissions behind an unstable flag.
#[wasm_bindgen]
extern "C" {
    /// The handle of a folder or a file, or a stream that writes to one.
    #[derive(Clone)]
    pub type Handle;

    #[wasm_bindgen(catch, js_name = showDirectoryPicker)]
    fn show_directory_picker(options: &JsValue) -> Result<Promise, JsValue>;
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Handle) -> String;
    #[wasm_bindgen(method, getter)]
    fn kind(this: &Handle) -> String;
    #[wasm_bindgen(method, js_name = queryPermission)]
    fn query_permission(this: &Handle, options: &JsValue) -> Promise;
    #[wasm_bindgen(method, js_name = requestPermission)]
    fn request_permission(this: &Handle, options: &JsValue) -> Promise;
    #[wasm_bindgen(method)]
    fn values(this: &Handle) -> AsyncIterator;
    #[wasm_bindgen(method, js_name = getFileHandle)]
    fn get_file_handle(this: &Handle, name: &str, options: &JsValue) -> Promise;
    #[wasm_bindgen(method, js_name = removeEntry)]
    fn remove_entry(this: &Handle, name: &str) -> Promise;
    #[wasm_bindgen(method, js_name = getFile)]
    fn get_file(this: &Handle) -> Promise;
    #[wasm_bindgen(method, js_name = createWritable)]
    fn create_writable(this: &Handle) -> Promise;
    #[wasm_bindgen(method)]
    fn write(this: &Handle, content: &web_sys::Blob) -> Promise;
    #[wasm_bindgen(method)]
    fn close(this: &Handle) -> Promise;
}

const READ_WRITE: &str = r#"{"mode":"readwrite"}"#;

async fn settled<T: JsCast>(promise: Promise) -> Result<T, Failure> {
    Ok(JsFuture::from(promise).await?.unchecked_into())
}

pub fn is_available() -> bool {
    js_sys::Reflect::has(&window(), &"showDirectoryPicker".into()).unwrap_or(false)
}

impl Handle {
    pub async fn pick() -> Result<Self, Failure> {
        settled(show_directory_picker(&JSON::parse(READ_WRITE)?)?).await
    }

    /// The browser may want the user's leave again at each visit, and `ask` needs a click.
    pub async fn is_allowed(&self, ask: bool) -> Result<bool, Failure> {
        let mode = JSON::parse(READ_WRITE)?;
        Ok(settled::<JsValue>(if ask {
            self.request_permission(&mode)
        } else {
            self.query_permission(&mode)
        })
        .await?
            == "granted")
    }

    pub async fn list(&self) -> Result<Vec<web_sys::File>, Failure> {
        let (entries, mut listing) = (self.values(), Vec::new());
        loop {
            let next: IteratorNext = settled(entries.next()?).await?;
            if next.done() {
                listing.sort_by_cached_key(web_sys::File::name);
                return Ok(listing);
            }
            let entry: Self = next.value().unchecked_into();
            // Another device can remove a file while this one is listing.
            if entry.kind() == "file"
                && let Ok(file) = settled::<web_sys::File>(entry.get_file()).await
            {
                listing.push(file);
            }
        }
    }

    pub async fn file(&self, name: &str) -> Result<web_sys::File, Failure> {
        settled(settled::<Self>(self.get_file_handle(name, &JsValue::UNDEFINED)).await?.get_file())
            .await
    }

    /// The browser writes beside the file, and swaps the content in when the stream closes.
    pub async fn store(&self, name: &str, content: &web_sys::Blob) -> Result<(), Failure> {
        let file: Self =
            settled(self.get_file_handle(name, &JSON::parse(r#"{"create":true}"#)?)).await?;
        let stream: Self = settled(file.create_writable()).await?;
        settled::<JsValue>(stream.write(content)).await?;
        settled::<JsValue>(stream.close()).await.map(drop)
    }

    pub async fn remove(&self, name: &str) -> Result<(), Failure> {
        settled::<JsValue>(self.remove_entry(name)).await.map(drop)
    }
}
