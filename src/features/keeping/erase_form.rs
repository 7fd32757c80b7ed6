//! Erasing, after a look at everywhere that the content is.

use std::sync::Arc;

use leptos::prelude::*;
use priors_core::{Digest, Record, kind_label};

use crate::{
    app::app,
    features::keeping::check,
    ui::{
        dialog, format,
        forms::{Form, Values},
        layout::*,
        live,
        toast::Saved,
    },
};

const CANNOT_REACH: &str = "This cannot be undone. It also erases in your backup folder, and on \
                            your other devices when they next sync. It cannot reach files that \
                            you exported elsewhere, shared or sent, an agent's own folder, your \
                            sync service's own history, or a device that never syncs again. The \
                            names of imported files stay.";

fn list(records: &[Arc<Record>]) -> AnyView {
    windowed(records.to_vec(), 4, |shown| {
        let line = |record: &Arc<Record>| {
            view! {
                <li class="clip" dir="auto">
                    {format!(
                        "{} of {}: {}",
                        kind_label(record.kind()),
                        format::day_of(record.recorded_at()),
                        record.headline(),
                    )}
                </li>
            }
        };
        view! { <ul class="findings">{shown.iter().map(line).collect_view()}</ul> }.into_any()
    })
}

pub fn open(thing: Digest) {
    show(vec![thing], false);
}

/// Nothing else goes unless it is ticked, since it may be young.
pub fn open_for_retention(things: Vec<Digest>) {
    show(things, true);
}

fn show(things: Vec<Digest>, by_rule: bool) {
    dialog::open("Erase for good", move || {
        let form = Form::passing(
            ["parts", "reports", "sources"]
                .into_iter()
                .filter(|_| !by_rule)
                .fold(Values::default(), |start, name| start.with(name, "yes")),
        );
        let (things, shown) = (things.clone(), things.clone());
        let preview = live(move |view| {
            let traces = view.traces(&shown);
            let also = [
                ("parts", "Also what belongs to it", &traces.parts),
                ("reports", "Also the reports that used it", &traces.reports),
                ("alike", "Also what has some of the same words, perhaps by chance", &traces.alike),
                ("sources", "Also the imported files that hold it", &traces.sources),
            ];
            let also = also.map(|(name, label, records)| {
                let label = format!("{label} ({})", records.len());
                (!records.is_empty())
                    .then(|| view! { <div>{form.tick(name, label)}{list(records)}</div> })
            });
            let unsearched = (!traces.is_searched)
                .then(|| aside("There are too many for their words to be looked for elsewhere."));
            view! {
                <div>
                    <b>
                        {format!(
                            "{}, every revision included",
                            format::count(traces.revisions.len(), "record", "records"),
                        )}
                    </b>
                    {list(&traces.revisions)}
                </div>
                {also}
                {unsearched}
            }
            .into_any()
        });
        let damaged = app().has_unreadable_rows().then(|| {
            notice(
                Tone::Against,
                "Part of what is stored cannot be read. Until you use “Check my journal”, what \
                 you erase is hidden but stays in storage.",
                (),
            )
        });
        let fields = (
            preview,
            damaged,
            check::set_aside(),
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
                ticked("reports", &traces.reports),
                ticked("alike", &traces.alike),
            ]
            .concat();
            act.erase(&records, &ticked("sources", &traces.sources), &values.text("why"))
                .map(|_| Saved::settled("Erased."))
        })
    });
}
