//! The demo: an invented journal of 18 months, dated from today and kept in a database of its own.
//!
//! It is written through the same acts as a real journal, so it cannot show what the app cannot do.

mod agent;
mod grid;
mod holdings;
mod market;
mod mishaps;
mod pension;
mod research;
mod reviews;
mod story;
mod theses;
mod writer;

use priors_core::Signer;

use crate::{
    app::{
        prefs::{PREFS, Prefs},
        store::Store,
    },
    browser::{Failure, clock, storage},
    features::demo::writer::Writer,
};

/// Writes the demo afresh, unless it was written today.
pub async fn prepare(store: &Store, signer: &Signer) -> Result<(), Failure> {
    let today = Some(clock::today());
    let is_from_today = storage::load::<Prefs>(PREFS).is_some_and(|prefs| prefs.demo_day == today);
    if is_from_today && !store.is_empty().await? {
        return Ok(());
    }
    let mut me = Writer::new(signer.clone());
    story::record(&mut me)
        .and_then(|()| reviews::record(&mut me))
        .map_err(|refusal| Failure::new(format!("the demo could not be written: {refusal}")))?;
    me.batches.sort_by_key(writer::written_at);
    store.replace_all(&me.batches).await?;
    storage::save(PREFS, &Prefs { demo_day: today, ..Prefs::default() });
    Ok(())
}
