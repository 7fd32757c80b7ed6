//! Everything that leaves the app as a file.

use leptos::{prelude::*, task::spawn_local};
use priors_core::{
    Digest, Thing,
    agenda::Backup,
    thesis::{Thesis, slug_of},
};

use crate::{
    app::app,
    browser::{self, Failure, clock, files, prefs::LastBackup, worker},
    components::{quiet_button, toast::Toast},
    format,
    job::Job,
};

fn run(task: impl Future<Output = Result<Option<String>, Failure>> + 'static) {
    spawn_local(async move {
        match task.await {
            Ok(message) => message.into_iter().for_each(|message| Toast::say(message).show()),
            Err(failure) => Toast::problem(format!("Nothing was exported: {failure}.")).show(),
        }
    });
}

/// A bundle of the demo could be imported into a real journal, so there is none.
fn not_in_demo() -> Result<(), Failure> {
    if browser::is_demo() {
        Err(Failure::new("the demo stays apart from real journals"))
    } else {
        Ok(())
    }
}

pub fn back_up() {
    run(async {
        not_in_demo()?;
        let mut records = 0;
        let bundle = app().export(|view| {
            records = view.journal().len();
            view.journal().everything()
        });
        files::download(&format!("priors-{}.json", clock::today()), bundle.await?.as_bytes())?;
        mark_backed_up(records);
        Ok(Some(format!(
            "Exported {}. Keep the file somewhere safe.",
            format::count(records, "record", "records")
        )))
    });
}

pub fn mark_backed_up(records: usize) {
    app()
        .update_prefs(|prefs| prefs.last_backup = Some(LastBackup { on: clock::today(), records }));
}

/// How many records have been written since the last backup.
pub fn unsaved() -> usize {
    let saved = app().prefs.with(|prefs| prefs.last_backup).map_or(0, |backup| backup.records);
    app().read(|view| view.journal().len()).saturating_sub(saved)
}

pub fn backup_state() -> Backup {
    let last = app().prefs.with(|prefs| prefs.last_backup).map(|backup| backup.on);
    if unsaved() == 0 || browser::is_demo() { Backup::UpToDate } else { Backup::Behind(last) }
}

pub fn backup_age() -> String {
    match app().prefs.with(|prefs| prefs.last_backup) {
        Some(backup) => {
            format!("Backed up {}.", format::ago((clock::today() - backup.on).num_days()))
        }
        None => "Not backed up yet.".into(),
    }
}

pub fn share(theses: Vec<Thing<Thesis>>, with_holdings: bool) {
    run(async move {
        not_in_demo()?;
        let name = if let [only] = &theses[..] { slug_of(&only.title) } else { "theses".into() };
        let bundle = app().export(|view| view.share(&theses, with_holdings)).await?;
        files::download(&format!("priors-{name}-{}.json", clock::today()), bundle.as_bytes())?;
        Ok(Some(format!("Exported {}.", format::count(theses.len(), "thesis", "theses"))))
    });
}

pub fn yaml(thesis: &Thing<Thesis>) {
    let name = format!("{}.yaml", slug_of(thesis.slug.as_ref().unwrap_or(&thesis.title)));
    let updated = thesis.entry().record.recorded_at().to_rfc3339();
    let job = Job::WriteYaml { thesis: Box::new((*thesis.body).clone()), updated };
    run(async move {
        not_in_demo()?;
        files::download(&name, worker::text(&job, &[]).await?.as_bytes()).map(|()| None)
    });
}

/// A stored file, byte for byte.
pub fn original(file: Digest, name: String) {
    run(async move { files::download(&name, app().file(file).await?.bytes()).map(|()| None) });
}

/// Figures for a spreadsheet. `sheet` is called only when the button is pressed.
pub fn csv_button(name: String, sheet: impl Fn() -> Vec<u8> + 'static) -> AnyView {
    quiet_button("Download CSV", move || {
        let (name, bytes) = (format!("{}.csv", slug_of(&name)), sheet());
        run(
            async move { not_in_demo().and_then(|()| files::download(&name, &bytes)).map(|()| None) },
        );
    })
}

pub fn calendar(text: String) {
    run(async move {
        not_in_demo()
            .and_then(|()| files::download("priors-review.ics", text.as_bytes()))
            .map(|()| None)
    });
}
