//! Runs one job in a worker of its own. Dropping the future ends the worker.

use js_sys::{Array, Promise, Uint8Array};
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{MessageEvent, Worker};

use super::Failure;
use crate::job::Job;

struct Running(Worker);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.terminate();
    }
}

impl Running {
    async fn message(&self) -> Result<JsValue, Failure> {
        let arrived = Promise::new(&mut |resolve, reject| {
            self.0.set_onmessage(Some(&resolve));
            self.0.set_onerror(Some(&reject));
        });
        let event = JsFuture::from(arrived).await.map_err(|_| stopped())?;
        Ok(event.unchecked_into::<MessageEvent>().data())
    }
}

fn stopped() -> Failure {
    Failure::new("the part of Priors that reads files stopped; reload the page and try again")
}

/// The outer error is the browser's, and the inner one the file's.
pub async fn run<T: DeserializeOwned>(
    job: &Job,
    bytes: &[u8],
) -> Result<Result<T, priors_import::Error>, Failure> {
    let worker = Running(Worker::new("./worker-loader.js")?);
    worker.message().await?;
    let job = serde_json::to_string(job).map_err(|_| stopped())?;
    worker.0.post_message(&Array::of2(&job.into(), &Uint8Array::from(bytes)))?;
    let reply = worker.message().await?.as_string().unwrap_or_default();
    serde_json::from_str(&reply).map_err(|_| stopped())
}

/// For jobs whose result is text.
pub async fn text(job: &Job, bytes: &[u8]) -> Result<String, Failure> {
    run(job, bytes).await?.map_err(|error| Failure::new(error.to_string()))
}
