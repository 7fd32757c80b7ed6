//! A report, shown as a cleaned copy in a frame that can run nothing and reach nothing.

use leptos::prelude::*;
use priors_core::{
    Digest, View,
    report::{Importance, Report},
};

use crate::{
    app::{app, job::Job, worker},
    browser::Failure,
    features::keeping::export,
    ui::{button, format, layout::*, text},
};

pub fn importance(importance: Importance) -> AnyView {
    let tone = match importance {
        Importance::Material => Tone::Against,
        Importance::Unknown => Tone::Caution,
        Importance::Quiet => Tone::Plain,
    };
    tag(tone, importance.label())
}

/// Compares the stored document, and any copy that the user picks, with the digest that was signed.
fn check(file: Digest) -> AnyView {
    let stored = LocalResource::new(move || async move { app().file(file).await.is_ok() });
    let copy = RwSignal::new(None);
    let on_pick = move |event| {
        let picked = event_target::<web_sys::HtmlInputElement>(&event)
            .files()
            .and_then(|files| files.get(0));
        leptos::task::spawn_local(async move {
            if let Some(picked) = picked {
                let same = worker::bytes_of(&picked)
                    .await
                    .is_ok_and(|bytes| Digest::of(bytes.to_vec()) == file);
                copy.try_set(Some(format!(
                    "{} {}",
                    picked.name(),
                    if same {
                        "is this report, byte for byte."
                    } else {
                        "is not this report as it was delivered."
                    }
                )));
            }
        });
    };
    let state = move || {
        stored.get().map(|sound| {
            if sound {
                tag(Tone::For, "Matches its digest")
            } else {
                tag(Tone::Against, "Does not match its digest")
            }
        })
    };
    view! {
        <div class="chips">
            {state}<code>"SHA-256 " {file.to_string()}</code>
            <label class="button">
                "Check a copy"<input type="file" class="unseen" on:change=on_pick />
            </label>
        </div>
        <p class="small" role="status">
            {copy}
        </p>
    }
    .into_any()
}

pub fn report(view: &View, report: &Report) -> AnyView {
    let correction = report
        .correction
        .as_ref()
        .map(|correction| notice(Tone::Caution, ("Correction: ", text::plain(correction)), ()));
    let (file, name) = (report.file, report.file_name());
    if !view.journal().has_file(file) {
        return (
            correction,
            notice(
                Tone::Caution,
                "The document itself was not in the bundle that brought this record.",
                (),
            ),
        )
            .into_any();
    }
    let cutoff = report
        .cutoff
        .as_ref()
        .map(|at| format!("Its data runs to {}. ", at.parse().map_or(at.clone(), format::instant)));
    let importance =
        report.importance.as_ref().map(|importance| format!("It is marked {importance}. "));
    let about = match report.extension() {
        Some(_) => "This is a safe copy, without scripts, links or remote images.",
        None => "Priors cannot show this kind of document.",
    };
    let download = button("Download the original", move || export::original(file, name.clone()));
    let frame = report.extension().map(|extension| frame(report, extension));
    (correction, notice(Tone::Plain, (cutoff, importance, about), download), frame, check(file))
        .into_any()
}

fn frame(report: &Report, extension: &'static str) -> AnyView {
    let (file, title) = (report.file, report.title.clone());
    let copy = LocalResource::new(move || async move {
        let original = app().file(file).await?;
        worker::text(&Job::Sanitise { extension: extension.into() }, original.bytes()).await
    });
    let show = move |copy: Result<String, Failure>| match copy {
        Ok(html) => view! {
            <iframe
                class="report"
                sandbox=""
                referrerpolicy="no-referrer"
                title=title.clone()
                srcdoc=html
            ></iframe>
        }
        .into_any(),
        Err(failure) => {
            notice(Tone::Against, format!("The report cannot be shown: {failure}."), ())
        }
    };
    (move || copy.get().map_or_else(|| aside("Preparing the report…"), &show)).into_any()
}

/// A method document, with whether it can be taken as that method's own output.
pub fn method(
    view: &View,
    document: &priors_core::Thing<priors_core::method::MethodDocument>,
) -> AnyView {
    let (found, file) = (view.qualification(document), document.file);
    let qualified = if found.is_qualified() {
        tag(Tone::For, "Qualified")
    } else {
        tag(Tone::Caution, "Not qualified")
    };
    let why = if found.is_qualified() {
        "Its key is allowed this method, and one seal covers it and its report.".into()
    } else {
        found.faults.join(" ")
    };
    let partial = found.is_partial.then_some(" No snapshot is behind its numbers.");
    let download = view.journal().has_file(file).then(|| {
        button("Download it", move || export::original(file, "method-document.json".into()))
    });
    section(
        "Method document",
        card(row(
            (
                document.method.clone(),
                " ",
                qualified,
                found.is_partial.then(|| tag(Tone::Caution, "Partial")),
            ),
            (why, partial),
            download,
        )),
    )
}
