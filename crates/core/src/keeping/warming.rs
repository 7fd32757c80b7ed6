//! Working out, a step at a time, what nearly every page needs, so that a large journal does not
//! freeze the page that asks first.

use super::Device;
use crate::{
    calls::outcome::Outcome,
    format::{Body, Record},
    holdings::{flow::Flow, transaction::Transaction},
    kernel::View,
    market::prices::Prices,
    value::Moment,
};

const RECORDS_IN_A_STEP: usize = 500;

/// Each needs those before it.
const STEPS: [fn(&View); 8] = [
    |view| _ = view.names(),
    |view| _ = view.ledger(),
    |view| _ = view.registers(),
    |view| _ = view.books(),
    |view| _ = view.bare_orders(),
    |view| _ = view.orders(),
    |view| _ = view.loose_notes(0),
    |view| _ = view.inbox(),
];

/// Fills [`Device::recall`]. It loads no file, and keeps no answer that waits for one.
pub async fn warm_up<D: Device>(device: &D) {
    for kind in [Transaction::KIND, Flow::KIND, Prices::KIND] {
        ask_of_each(device, kind, |_, record| _ = record.content()).await;
    }
    for step in STEPS {
        ask(device, step).await;
    }
    for held in ask(device, |view| view.ever_held()).await {
        ask(device, |view| view.quotation_of(&held.symbol)).await;
    }
    ask(device, |view| view.returns(None, (view.today(), view.today()))).await;
    ask_of_each(device, Outcome::KIND, |view, outcome| _ = view.may_be_outdated(outcome)).await;
}

async fn ask_of_each<D: Device>(device: &D, kind: &str, question: fn(&View, &Record)) {
    let records = device.replica(|replica| replica.journal.of_kind(kind).to_vec());
    for some in records.chunks(RECORDS_IN_A_STEP) {
        ask(device, |view| some.iter().for_each(|record| question(view, record))).await;
    }
}

async fn ask<D: Device, T>(device: &D, question: impl FnOnce(&View) -> T) -> T {
    let answer = device.replica(|replica| {
        let present = Moment::Present(device.now());
        let view = View::new(&replica.journal, device.signer().did(), present);
        question(&view.recalling(&device.recall()))
    });
    device.breathe().await;
    answer
}
