//! The parts that every preview shares.

use futures::future::abortable;
use leptos::{prelude::*, task::spawn_local};
use priors_import::{Error, LeftOut};

use crate::{
    browser::Failure,
    ui::{
        format, fresh,
        layout::{WINDOW, details, facts, windowed},
    },
};

pub const NOTHING_NEW: &str = "Nothing is new: the journal already holds all of this.";

/// Shows progress while the worker runs a job, and then its result. Leaving ends the job.
pub fn working<T>(
    job: impl Future<Output = Result<Result<T, Error>, Failure>> + 'static,
    show: impl Fn(Result<T, Error>) -> AnyView + Send + 'static,
) -> AnyView
where
    T: Clone + Send + Sync + 'static,
{
    let result = RwSignal::new(None);
    let (running, cancel) = abortable(async move { result.try_set(Some(job.await)) });
    spawn_local(async { drop(running.await) });
    on_cleanup(move || cancel.abort());
    fresh(move || match result.get() {
        None => view! { <progress aria-label="Reading the file"></progress> }.into_any(),
        Some(Err(failure)) => refused(&failure.to_string()),
        Some(Ok(result)) => untrack(|| show(result)),
    })
}

pub fn refused(why: &str) -> AnyView {
    view! {
        <div class="problem" role="alert">
            <p>
                <b>"Nothing was imported."</b>
            </p>
            <p class="typed sentence">{why.to_owned()}</p>
        </div>
    }
    .into_any()
}

pub fn left_out(left_out: &[LeftOut]) -> Option<AnyView> {
    if left_out.is_empty() {
        return None;
    }
    let list = windowed(left_out.to_vec(), WINDOW, |shown| {
        facts(shown.iter().map(|LeftOut { place, text, reason }| {
            (place.clone(), format!("{text} ({reason})").into_any())
        }))
    });
    Some(details(format!("{} left out", format::count(left_out.len(), "thing", "things")), list))
}
