//! The preview of theses from a YAML file.

use leptos::prelude::*;
use priors_core::{Change, Source, thesis::Member};
use priors_import::yaml::Theses;

use crate::{
    app::route::Route,
    features::import::offered::{NOTHING_NEW, Offered, left_out},
    ui::{
        diff, format,
        forms::{Form, Values},
        layout::*,
        live,
        toast::Saved,
    },
};

pub fn preview(file: Offered, read: Theses) -> AnyView {
    live(move |view| {
        if view.has_imported(&file.content()) {
            return notice(Tone::Plain, NOTHING_NEW, ());
        }
        let theses = read.over(view);
        let changes: Vec<_> = theses.iter().map(|thesis| view.thesis_change(thesis)).collect();
        let rows = theses.iter().zip(&changes).map(|(thesis, change)| {
            let effect = match change {
                Change::New => tag(Tone::For, "New thesis"),
                Change::Revises(_) => tag(Tone::Caution, "Corrects a thesis"),
                Change::Same(_) => tag(Tone::Plain, "Unchanged"),
            };
            let content = match change {
                Change::Revises(known) => {
                    diff::changes(priors_core::diff::proposed(&known.entry().record, thesis))
                }
                _ => view! {
                    <p class="lines" dir="auto">
                        {thesis.narrative.clone()}
                    </p>
                }
                .into_any(),
            };
            (row((effect, thesis.title.clone()), Member::format_list(&thesis.symbols), ()), content)
        });
        let summary = (rows.collect_view(), left_out(&read.left_out));
        if changes.iter().all(|change| matches!(change, Change::Same(_))) {
            return view! { <div class="form">{summary}{notice(Tone::Plain, NOTHING_NEW, ())}</div> }.into_any();
        }
        let file = file.clone();
        Form::passing(Values::default()).show(
            if theses.len() == 1 { "Import thesis" } else { "Import theses" },
            summary,
            move |act, _| {
                let source = Source::file(&file.name);
                let ids = theses
                    .iter()
                    .map(|thesis| act.import_thesis(thesis, &source))
                    .collect::<Result<Vec<_>, _>>()?;
                file.receipt(act)?;
                let next = if let [only] = ids[..] { Route::thesis(only) } else { Route::Theses };
                Ok(file.imported(
                    Saved::new(format!(
                        "Imported {}.",
                        format::count(ids.len(), "thesis", "theses")
                    )),
                    next,
                ))
            },
        )
    })
}
