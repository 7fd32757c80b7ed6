//! Erasing, after a look at everywhere that the content is.

use std::sync::Arc;

use leptos::prelude::*;
use priors_core::{Digest, Record, kind_label};

use super::{Form, Values};
use crate::{
    components::{dialog, layout::*, live, toast::Saved},
    format,
};

const CANNOT_REACH: &str = "This cannot be undone. It also erases in your backup folder, and on your other devices when they next sync. It cannot reach files that you exported, shared or sent, an agent's own folder, your sync service's own history, or a device that never syncs again.";

fn list(records: &[Arc<Record>]) -> AnyView {
    windowed(records.to_vec(), 4, |shown| {
        let line = |record: &Arc<Record>| view! { <li class="clip" dir="auto">{format!("{} of {}: {}", kind_label(record.kind()), format::day_of(record.recorded_at()), record.headline())}</li> };
        view! { <ul class="findings">{shown.iter().map(line).collect_view()}</ul> }.into_any()
    })
}

pub fn open(things: Vec<Digest>) {
    dialog::open("Erase for good", move || {
        let form = Form::passing(
            ["parts", "quoting", "sources"]
                .into_iter()
                .fold(Values::default(), |start, name| start.with(name, "yes")),
        );
        let (things, shown) = (things.clone(), things.clone());
        let preview = live(move |view| {
            let traces = view.traces(&shown);
            let also = [
                ("parts", "Also what belongs to it", &traces.parts),
                ("quoting", "Also the reports and records that quote it", &traces.quoting),
                ("sources", "Also the original files that it came from", &traces.sources),
            ];
            let also = also.map(|(name, label, records)| (!records.is_empty()).then(|| view! { <div>{form.tick(name, format!("{label} ({})", records.len()))}{list(records)}</div> }));
            let unsearched = (!traces.is_searched).then(|| {
                aside("There are too many to look for in reports, which may still quote them.")
            });
            view! { <div><b>{format!("{}, every revision included", format::count(traces.revisions.len(), "record", "records"))}</b>{list(&traces.revisions)}</div>{also}{unsearched} }.into_any()
        });
        let fields = (
            preview,
            form.line("why", "Why?").hint("This and the date are kept in its place.").view(),
            notice(Tone::Caution, CANNOT_REACH, ()),
        );
        form.show("Erase for good", fields, move |act, values| {
            let traces = act.view().traces(&things);
            let ticked = |name: &str, records: &[Arc<Record>]| {
                records
                    .iter()
                    .filter(|_| values.is_ticked(name))
                    .map(|record| record.digest())
                    .collect::<Vec<_>>()
            };
            let records = [
                traces.revisions.iter().map(|record| record.digest()).collect(),
                ticked("parts", &traces.parts),
                ticked("quoting", &traces.quoting),
            ]
            .concat();
            act.erase(&records, &ticked("sources", &traces.sources), &values.text("why"))
                .map(|_| Saved::settled("Erased."))
        })
    });
}
