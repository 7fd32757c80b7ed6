//! Everything that leaves the app as a file.

use futures::future::LocalBoxFuture;
use leptos::{prelude::*, task::spawn_local};
use priors_core::{
    Digest, Thing, View,
    agenda::Backup,
    bundle::Selection,
    keeping,
    thesis::{Thesis, slug_of},
};

use crate::{
    app::{app, job::Job, prefs::LastBackup, worker},
    browser::{self, Failure, clock, files},
    ui::{format, quiet_button, toast::Toast},
};

fn run(task: impl Future<Output = Result<Option<String>, Failure>> + 'static) {
    report(Box::pin(task));
}

fn report(task: LocalBoxFuture<'static, Result<Option<String>, Failure>>) {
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

/// A signed bundle of whatever `choose` picks, and a warning if any file had to be left out.
async fn bundle(
    choose: impl FnOnce(&View) -> Selection,
) -> Result<(web_sys::Blob, String), Failure> {
    not_in_demo()?;
    let export = keeping::export_latest(&app(), || untrack(|| app().read(choose)))
        .await
        .map_err(|refusal| Failure::new(refusal.to_string().trim_end_matches('.')))?;
    let warning = match export.files_missing {
        0 => String::new(),
        n => format!(
            " {} could not be read, and left out.",
            format::count(n, "attached file", "attached files")
        ),
    };
    let warning = warning
        + if app().has_unreadable_rows() {
            " Part of what is stored cannot be read, and is not in it."
        } else {
            ""
        };
    let content = files::join(export.pieces).await?;
    let too_large = content.size() > priors_import::LARGEST_BUNDLE as f64;
    Ok((
        content,
        warning + if too_large { " It is larger than Priors can import in one piece." } else { "" },
    ))
}

pub fn back_up() {
    back_up_under(None);
}

pub fn back_up_under(passphrase: Option<String>) {
    run(async {
        let mut records = 0;
        let (content, warning) = bundle(|view| {
            records = view.journal().len();
            view.journal().everything()
        })
        .await?;
        let name = format!("priors-{}.json", clock::today());
        match passphrase {
            Some(passphrase) => files::save(
                &(name + ".age"),
                &files::blob(
                    &worker::encrypt(passphrase, &worker::bytes_of(&content).await?).await?,
                )?,
            )?,
            None => files::save(&name, &content)?,
        }
        mark_backed_up(records);
        Ok(Some(format!(
            "Exported {}. Keep the file somewhere safe.{warning}",
            format::count(records, "record", "records")
        )))
    });
}

/// One file of what is new since the last one. It is named as text, because share sheets refuse JSON.
pub fn send(everything: bool) {
    run(async move {
        let (since, mut mark) =
            (app().prefs.with_untracked(|prefs| prefs.last_sent).filter(|_| !everything), None);
        let (content, warning) = bundle(|view| {
            mark = view.journal().mark();
            view.journal().since(since, app().did)
        })
        .await?;
        if mark == since {
            return Ok(Some("Nothing is new since you last sent a file.".into()));
        }
        if !files::share(
            &format!("priors-changes-{}.txt", clock::now().format("%Y-%m-%d-%H%M")),
            &content,
        )
        .await?
        {
            return Ok(None);
        }
        app().update_prefs(|prefs| prefs.last_sent = mark);
        Ok(Some(format!("Open that file under Import on your other device.{warning}")))
    });
}

pub fn mark_backed_up(records: usize) {
    app()
        .update_prefs(|prefs| prefs.last_backup = Some(LastBackup { on: clock::today(), records }));
}

/// How many records have been written since the last backup.
pub fn unsaved() -> usize {
    let saved = app().prefs.with(|prefs| prefs.last_backup).map_or(0, |backup| backup.records);
    app().size().saturating_sub(saved)
}

pub fn backup_state() -> Backup {
    let last = app().prefs.with(|prefs| prefs.last_backup).map(|backup| backup.on);
    if unsaved() == 0 || browser::is_demo() {
        Backup::UpToDate
    } else {
        Backup::Behind(last, unsaved())
    }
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
        let name = if let [only] = &theses[..] { slug_of(&only.title) } else { "theses".into() };
        let (content, warning) = bundle(|view| view.share(&theses, with_holdings)).await?;
        files::save(&format!("priors-{name}-{}.json", clock::today()), &content)?;
        Ok(Some(format!("Exported {}.{warning}", format::count(theses.len(), "thesis", "theses"))))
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

/// Rows of storage as they are. Each record's text can be read in them.
pub fn damaged(rows: js_sys::Array) {
    run(async move {
        files::save("priors-damaged.txt", &web_sys::Blob::new_with_u8_array_sequence(&rows)?)
            .map(|()| None)
    });
}
