//! Files in from the user, and out to their downloads.

use std::{sync::Arc, time::Duration};

use js_sys::{Array, Uint8Array};
use leptos::prelude::{document, set_timeout};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, Url};

use super::Failure;

/// The browser reads the address some time after the click.
const ADDRESS_LIFE: Duration = Duration::from_secs(60);

pub async fn read(file: &web_sys::File) -> Result<Arc<[u8]>, Failure> {
    priors_import::within_limit(file.size() as usize, priors_import::LARGEST_BUNDLE)
        .map_err(|e| Failure::new(e.to_string()))?;
    Ok(Uint8Array::new(&JsFuture::from(file.array_buffer()).await?).to_vec().into())
}

/// The type is always that of plain bytes, so that no browser shows the file under this origin.
pub fn download(name: &str, bytes: &[u8]) -> Result<(), Failure> {
    let options = BlobPropertyBag::new();
    options.set_type("application/octet-stream");
    let blob = Blob::new_with_u8_array_sequence_and_options(
        &Array::of1(&Uint8Array::from(bytes)),
        &options,
    )?;
    let address = Url::create_object_url_with_blob(&blob)?;
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&address);
    link.set_download(name);
    link.click();
    set_timeout(move || drop(Url::revoke_object_url(&address)), ADDRESS_LIFE);
    Ok(())
}

#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    /// Throws where there is no clipboard, as on a page that is not served securely.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    fn write_text(text: &str) -> Result<js_sys::Promise, wasm_bindgen::JsValue>;
}

pub async fn copy(text: &str) -> Result<(), Failure> {
    Ok(JsFuture::from(write_text(text)?).await.map(drop)?)
}
