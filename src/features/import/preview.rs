//! The parts that every preview shares.

use futures::future::abortable;
use leptos::{prelude::*, task::spawn_local};
use priors_import::{Error, LeftOut};

use crate::{
    browser::Failure,
    ui::{
        format, fresh,
        layout::{WINDOW, aside, details, facts, windowed},
    },
};

pub const ERASED: &str = "You erased this, so it stays out.";
pub const NOTHING_NEW: &str = "Nothing is new, so your journal stays as it is.";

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

/// The sentence with which a preview opens.
pub fn lead(sentence: impl IntoAny) -> AnyView {
    view! { <p class="lead">{sentence.into_any()}</p> }.into_any()
}

pub fn refused(why: &str) -> AnyView {
    refusal(why, None)
}

/// `why` is in the terms of the format, which only its details need.
pub fn broken_backup(why: &str) -> AnyView {
    let in_short = "If this is a Priors backup, it is damaged, was changed after it was made, or \
                    comes from a newer version.";
    refusal(in_short, Some(details("Details", aside(why))))
}

fn refusal(why: &str, more: Option<AnyView>) -> AnyView {
    view! {
        <div class="problem" role="alert">
            <p>
                <b>"Nothing was imported."</b>
            </p>
            <p class="typed sentence">{why.to_owned()}</p>
            {more}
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
