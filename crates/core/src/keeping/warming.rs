//! Working out, a step at a time, what nearly every page needs, so that a large journal does not
//! freeze the page that asks first.

use super::{Device, read};
use crate::{
    calls::outcome::Outcome,
    format::{Body, Record},
    holdings::{flow::Flow, transaction::Transaction},
    kernel::View,
    market::prices::Prices,
    value::Moment,
};

const RECORDS_IN_A_STEP: usize = 500;

/// These read no file. Each needs those before it.
const BOOKKEEPING: [fn(&View); 5] = [
    |view| _ = view.names(),
    |view| _ = view.ledger(),
    |view| _ = view.registers(),
    |view| _ = view.books(),
    |view| _ = view.bare_orders(),
];

/// Loading a file drops most of these answers, so those that may want one come first.
const FOR_TODAY: [fn(&View); 6] = [
    |view| _ = view.headline(),
    |view| _ = view.reasons(),
    |view| _ = view.unsettled_calls(),
    |view| _ = view.orders(),
    |view| _ = view.loose_notes(0),
    |view| _ = view.inbox(),
];

/// Fills [`Device::recall`], and loads the files that this takes.
pub async fn warm_up<D: Device>(device: &D) {
    for kind in [Transaction::KIND, Flow::KIND, Prices::KIND] {
        ask_of_each(device, kind, |_, record| _ = record.content()).await;
    }
    for step in BOOKKEEPING {
        ask(device, step).await;
    }
    for held in ask(device, |view| view.ever_held()).await {
        ask(device, |view| view.quotation_of(&held.symbol)).await;
    }
    ask_of_each(device, Outcome::KIND, |view, outcome| _ = view.may_be_outdated(outcome)).await;
    for step in FOR_TODAY {
        read(device, step).await;
        device.breathe().await;
    }
}

async fn ask_of_each<D: Device>(device: &D, kind: &str, question: fn(&View, &Record)) {
    let records = device.replica(|replica| replica.journal.of_kind(kind).to_vec());
    for some in records.chunks(RECORDS_IN_A_STEP) {
        ask(device, |view| some.iter().for_each(|record| question(view, record))).await;
    }
}

/// It loads no file, so it is only for answers that are not kept while they wait for one.
async fn ask<D: Device, T>(device: &D, question: impl FnOnce(&View) -> T) -> T {
    let answer = device.replica(|replica| {
        let present = Moment::Present(device.now());
        let view = View::new(&replica.journal, device.signer().did(), present);
        question(&view.recalling(&device.recall()))
    });
    device.breathe().await;
    answer
}
