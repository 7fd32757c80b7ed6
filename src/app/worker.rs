//! Runs one job in a worker of its own. Dropping the future ends the worker.

use js_sys::{Array, Promise, Uint8Array};
use priors_import::{Answers, Error, Reading};
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, MessageEvent, Worker};

use crate::{
    app::job::Job,
    browser::{self, Failure, heap},
};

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

/// The job's answer, and the bytes that come beside it.
pub async fn run<T: DeserializeOwned>(
    job: &Job,
    bytes: &Uint8Array,
) -> Result<(Result<T, Error>, Vec<Uint8Array>), Failure> {
    // Its name changes with each build, so a tab never meets the worker of another.
    let loader = leptos::prelude::document()
        .query_selector("meta[name=worker]")?
        .and_then(|meta| meta.get_attribute("content"));
    let worker = Running(Worker::new(&loader.ok_or_else(stopped)?)?);
    worker.message().await?;
    let job = serde_json::to_string(job).map_err(|_| stopped())?;
    worker.0.post_message(&Array::of2(&job.into(), bytes))?;
    let reply: Array = worker.message().await?.dyn_into().map_err(|_| stopped())?;
    let answer = serde_json::from_str(&reply.shift().as_string().unwrap_or_default())
        .map_err(|_| stopped())?;
    Ok((answer, reply.into_iter().map(JsCast::unchecked_into).collect()))
}

/// A file's bytes, to hand to a job. They stay outside the app's own memory, which can never shrink.
pub async fn bytes_of(file: &Blob) -> Result<Uint8Array, Failure> {
    priors_import::within_limit(file.size() as usize, priors_import::LARGEST_BUNDLE)
        .map_err(|e| Failure::new(e.to_string()))?;
    Ok(Uint8Array::new(&JsFuture::from(file.array_buffer()).await?))
}

pub async fn read(
    name: String,
    answers: Answers,
    bytes: &Uint8Array,
) -> Result<Result<Reading, Error>, Failure> {
    let (mut reading, parcels) = run(&Job::Read { name, answers }, bytes).await?;
    if let Ok(Reading::Bundle(bundle)) = &mut reading {
        heap::make_room(parcels.iter().map(|parcel| parcel.length() as usize).sum());
        for parcel in parcels {
            bundle.unpack(&parcel.to_vec()).map_err(|_| stopped())?;
            browser::yield_now().await;
        }
    }
    Ok(reading)
}

pub async fn text(job: &Job, bytes: &[u8]) -> Result<String, Failure> {
    run(job, &bytes.into()).await?.0.map_err(|error| Failure::new(error.to_string()))
}

pub async fn encrypt(passphrase: String, bytes: &Uint8Array) -> Result<Uint8Array, Failure> {
    let (outcome, mut parcels) = run::<()>(&Job::Encrypt { passphrase }, bytes).await?;
    outcome.map_err(|error| Failure::new(error.to_string()))?;
    parcels.pop().ok_or_else(stopped)
}
