//! A folder on the user's disk, through the File System Access API, which only Chromium has.

use js_sys::{AsyncIterator, IteratorNext, JSON, Promise};
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File};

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
    fn write(this: &Handle, content: &Blob) -> Promise;
    #[wasm_bindgen(method)]
    fn close(this: &Handle) -> Promise;
}

/// What to do if the browser has not allowed the folder.
#[derive(Clone, Copy, PartialEq)]
pub enum Permission {
    Ask,
    DoNotAsk,
}

const READ_WRITE: &str = r#"{"mode":"readwrite"}"#;
const CREATE: &str = r#"{"create":true}"#;

async fn resolved<T: JsCast>(promise: Promise) -> Result<T, Failure> {
    Ok(JsFuture::from(promise).await?.unchecked_into())
}

pub fn is_available() -> bool {
    js_sys::Reflect::has(&window(), &"showDirectoryPicker".into()).unwrap_or(false)
}

impl Handle {
    pub async fn pick() -> Result<Self, Failure> {
        resolved(show_directory_picker(&JSON::parse(READ_WRITE)?)?).await
    }

    /// The browser may want the user's permission again at each visit.
    pub async fn is_allowed(&self, permission: Permission) -> Result<bool, Failure> {
        let mode = JSON::parse(READ_WRITE)?;
        let asked = match permission {
            Permission::Ask => self.request_permission(&mode),
            Permission::DoNotAsk => self.query_permission(&mode),
        };
        Ok(JsFuture::from(asked).await? == "granted")
    }

    /// The folder's files, by name.
    pub async fn list(&self) -> Result<Vec<File>, Failure> {
        let entries = self.values();
        let mut files = Vec::new();
        loop {
            let next: IteratorNext = resolved(entries.next()?).await?;
            if next.done() {
                break;
            }
            let entry: Self = next.value().unchecked_into();
            // Another device can remove a file while this one is listing.
            if entry.kind() == "file"
                && let Ok(file) = resolved::<File>(entry.get_file()).await
            {
                files.push(file);
            }
        }
        files.sort_by_cached_key(File::name);
        Ok(files)
    }

    pub async fn file(&self, name: &str) -> Result<File, Failure> {
        let handle: Self = resolved(self.get_file_handle(name, &JsValue::UNDEFINED)).await?;
        resolved(handle.get_file()).await
    }

    /// The browser writes beside the file, and swaps the content in when the stream closes.
    pub async fn store(&self, name: &str, content: &Blob) -> Result<(), Failure> {
        let file: Self = resolved(self.get_file_handle(name, &JSON::parse(CREATE)?)).await?;
        let stream: Self = resolved(file.create_writable()).await?;
        JsFuture::from(stream.write(content)).await?;
        JsFuture::from(stream.close()).await?;
        Ok(())
    }

    pub async fn remove(&self, name: &str) -> Result<(), Failure> {
        JsFuture::from(self.remove_entry(name)).await?;
        Ok(())
    }
}
