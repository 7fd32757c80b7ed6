//! What the user can do with a thing of any type: correct, confirm, withdraw and bring back.

use leptos::prelude::*;
use priors_core::{
    Act, Digest, History, Refusal, Voice, erasure::Erasure, outcome::Outcome, receipt::Receipt,
    trust::Grant,
};

use crate::{
    app::app,
    features::records::correct,
    ui::{
        act, act_and_say, format,
        layout::{Tone, notice},
        toast::Saved,
        write_button,
    },
};

pub fn buttons(history: &History) -> AnyView {
    (correct::button(history), confirm_or_withdraw(history)).into_any()
}

/// Making an agent's record the user's own word, and taking a thing back.
pub fn confirm_or_withdraw(history: &History) -> Option<AnyView> {
    let entry = history.current()?;
    let record = &entry.record;
    if history.is_shared()
        || record.is::<Grant>()
        || record.is::<Erasure>()
        || record.is::<Outcome>()
    {
        return None;
    }
    let digest = entry.digest();
    let confirm = (entry.voice == Voice::Agent).then(|| {
        let done = Saved::new("Confirmed. It is now your word.");
        write_button("Confirm as mine", act(done, move |act| act.adopt(digest, Some("Confirmed"))))
    });
    if record.is::<Receipt>() {
        let import = history.clone();
        let undo = act_and_say(move |act| undo_import(act, &import));
        return Some((confirm, write_button("Undo this import", undo)).into_any());
    }
    let is_public = app().read(|view| view.thing(digest).is_some_and(|it| view.is_public(&it)));
    let done = Saved::new(if is_public {
        "Withdrawn. It stays among your public calls, and is still judged there."
    } else {
        "Taken out of every figure. Its history stays."
    });
    let take_back = write_button("Withdraw", act(done, move |act| withdraw(act, digest)));
    Some((confirm, take_back).into_any())
}

/// It says so if that takes some of the user's own work out of sight.
pub fn undo_import(act: &mut Act, import: &History) -> Result<Saved, Refusal> {
    let receipt = import.shown();
    let own = act.view().own_additions_to(import);
    act.withdraw(receipt.digest(), None)?;
    let done = format!("Undone: {}.", receipt.record.headline());
    if own == 0 {
        return Ok(Saved::new(done));
    }
    let own = format::count(own, "entry", "entries");
    Ok(Saved::new(format!("{done} That also hides {own} that you added to it since.")))
}

fn withdraw(act: &mut Act, seen: Digest) -> Result<Digest, Refusal> {
    match act.view().transaction(seen) {
        Some(_) => act.withdraw_transaction(seen, None),
        None => act.withdraw(seen, None),
    }
}

pub fn withdrawn_notice(history: &History) -> Option<AnyView> {
    if !history.is_withdrawn() || history.shown().record.is_erased() {
        return None;
    }
    let digest = history.shown().digest();
    let bring_back = (!history.is_shared()).then(|| {
        let done = Saved::new("Brought back.");
        write_button("Bring back", act(done, move |act| act.bring_back(digest)))
    });
    Some(notice(Tone::Caution, "This was withdrawn, and counts in no figure.", bring_back))
}
