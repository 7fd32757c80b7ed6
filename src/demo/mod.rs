//! The demo: an invented journal of 18 months, dated from today and kept in a database of its own.
//!
//! It is written through the same acts as a real journal, so it cannot show what the app cannot do.

mod agent;
mod holdings;
mod market;
mod mishaps;
mod pension;
mod research;
mod reviews;
mod story;
mod writer;

use priors_core::Signer;

use self::writer::Writer;
use crate::browser::{
    Failure, clock,
    prefs::{self, PREFS, Prefs},
    store::Store,
};

/// Writes the demo afresh, unless it was written today.
pub async fn prepare(store: &Store, signer: &Signer) -> Result<(), Failure> {
    let today = Some(clock::today());
    if prefs::load::<Prefs>(PREFS).is_some_and(|prefs| prefs.demo_day == today)
        && !store.is_empty().await?
    {
        return Ok(());
    }
    let mut me = Writer::new(signer.clone());
    story::tell(&mut me)
        .and_then(|()| reviews::tell(&mut me))
        .map_err(|refusal| Failure::new(format!("the demo could not be written: {refusal}")))?;
    me.batches.sort_by_key(writer::written_at);
    store.replace_all(&me.batches).await?;
    prefs::save(PREFS, &Prefs { demo_day: today, ..Prefs::default() });
    Ok(())
}
