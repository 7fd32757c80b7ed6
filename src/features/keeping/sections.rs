//! The settings that keep the journal: backups, the folder, checking, and what is not to be kept.

use leptos::prelude::*;
use priors_core::{View, erasure::can_erase, kind_label, kind_names, settings::Settings};

use crate::{
    app::{app, route::Route},
    browser::{self, folder},
    features::keeping::{
        backup::{self, Status},
        check, erase_form, export, share_form,
    },
    ui::{
        act, button, dialog, format,
        forms::{Form, Values, pair},
        fresh,
        layout::*,
        quiet_button,
        toast::Saved,
        write_button, writing,
    },
};

pub fn backup(view: &View) -> AnyView {
    let unsaved = Some(export::unsaved())
        .filter(|n| *n > 0 && !view.moment().is_past())
        .map(|n| format!(" {} in no backup.", format::count(n, "record is", "records are")));
    let export = row(
        "Back up the whole journal",
        ("One signed file with every record. ", export::backup_age(), unsaved),
        (
            write_button("Export journal", export::back_up),
            write_button("Export encrypted", encrypt),
        ),
    );
    let again = app().prefs.with(|prefs| prefs.last_sent).map(|_| {
        view! {
            <div class="links">
                {writing(quiet_button("Send everything instead", || export::send(true)))}
            </div>
        }
    });
    let send = row(
        "Another device of yours",
        ("One file of what is new since you last sent one. Open it there, under Import.", again),
        write_button("Send to my other device", || export::send(false)),
    );
    let storage = match app().persistent.get() {
        true => row(
            "This browser keeps the journal",
            "It has agreed not to clear it when space runs low. Clearing site data still erases \
             it.",
            (),
        ),
        false => row(
            "This browser may clear the journal",
            "It has not agreed to keep it when space runs low. Installing Priors as an app helps, \
             and a backup is the only sure copy.",
            button("Ask again", || app().ask_to_persist()),
        ),
    };
    let restore = row(
        "Restore",
        "Import a backup. Nothing here is overwritten.",
        writing(link_button(Route::Import.href(), "Open Import")),
    );
    let check =
        row("Check what is stored", "Verifies every digest and seal.", writing(check::button()));
    let share = (!view.theses().is_empty()).then(|| {
        row(
            "Share chosen theses",
            "With their history, and without holdings unless you include them.",
            write_button("Choose theses", || share_form::open(None)),
        )
    });
    section(
        "Backup and sharing",
        (card((fresh(folder), export, send, restore, check, storage, share)), check::set_aside()),
    )
}

fn folder() -> AnyView {
    let stop = || button("Stop", backup::stop);
    match backup::status().get() {
        _ if browser::is_demo() || !folder::is_available() => ().into_any(),
        Status::NoFolder => row(
            "Back up to a folder, automatically",
            "Choose an empty one. If a sync service carries it, your other devices and your agent \
             can share it. Its files are not encrypted.",
            button("Choose a folder", backup::choose),
        ),
        Status::NeedsPermission(name) => row(
            format!("Backing up to “{name}” is paused"),
            "The browser wants your leave again.",
            (button("Resume", backup::sync_now), stop()),
        ),
        Status::Starting(name) => row(format!("Backing up to “{name}”…"), (), stop()),
        Status::Failed(name, why) => row(
            format!("Backing up to “{name}” failed"),
            format!("{why} It will be tried again."),
            (
                button("Sync now", backup::sync_now),
                button("Choose another", backup::choose),
                stop(),
            ),
        ),
        Status::Done(name, synced) => {
            let held = (synced.held_back > 0).then(|| {
                notice(
                    Tone::Caution,
                    format!(
                        "{} not backed up, because a key that is new here erased them. Say whose \
                         it is, in the inbox.",
                        format::count(synced.held_back, "record is", "records are")
                    ),
                    (),
                )
            });
            let problems = windowed(synced.problems, 3, |problems| {
                problems
                    .iter()
                    .map(|problem| {
                        notice(
                            Tone::Caution,
                            format!("Left alone, and tried again later: {problem}"),
                            (),
                        )
                    })
                    .collect_view()
                    .into_any()
            });
            let detail = (
                format!(
                    "It holds {}, read back and verified.",
                    format::count(synced.safe, "record", "records")
                ),
                held,
                problems,
            );
            row(
                format!("Backed up to “{name}”"),
                detail,
                (button("Sync now", backup::sync_now), stop()),
            )
        }
    }
}

fn encrypt() {
    dialog::open("Encrypt this backup", || {
        let form = Form::passing(Values::default());
        let fields = (
            pair((
                form.secret("passphrase", "Passphrase").view(),
                form.secret("again", "The same again").view(),
            )),
            aside(
                "Use several words. Nobody can recover it for you. The file is in the age format, \
                 so any age tool opens it too.",
            ),
        );
        form.show("Export", fields, |_, values| {
            let passphrase = values.raw("passphrase").to_owned();
            let fault = [
                (passphrase.chars().count() < 10, "Use at least 10 characters."),
                (passphrase != values.raw("again"), "The two are not the same."),
            ]
            .into_iter()
            .find(|(is_so, _)| *is_so);
            match fault {
                Some((_, why)) => Err(priors_core::Refusal::invalid(why)),
                None => Ok(Saved::settled("Encrypting…")
                    .then_run(move || export::back_up_under(Some(passphrase.clone())))),
            }
        })
    });
}

fn with_rule(view: &View, kind: &str, days: Option<u16>) -> Settings {
    let mut settings = view.settings();
    settings.retention_days.remove(kind);
    settings.retention_days.extend(days.map(|days| (kind.into(), days)));
    settings
}

pub fn retention(view: &View) -> AnyView {
    let rule = |(kind, days): (String, u16)| {
        let (old, what) = (
            view.past_retention(&kind),
            format!("{}: keep for {}", kind_label(&kind), format::days(days.into())),
        );
        let detail = format!("{} older than that.", format::count(old.len(), "is", "are"));
        let erase = (!old.is_empty()).then(|| {
            write_button("Review and erase", move || erase_form::open_for_retention(old.clone()))
        });
        row(
            what,
            detail,
            (
                erase,
                write_button(
                    "Remove",
                    act(Saved::new("Rule removed."), move |act| {
                        act.change_settings(&with_rule(act.view(), &kind, None))
                    }),
                ),
            ),
        )
    };
    let rules: Vec<_> = view.settings().retention_days.into_iter().map(rule).collect();
    let add = write_button("Add a rule", || {
        dialog::open("Add a retention rule", || {
            let form = Form::passing(Values::default().with("kind", "note").with("days", 730));
            let kinds = kind_names()
                .filter(|kind| {
                    can_erase(kind) && priors_core::agents_kinds().any(|own| own == *kind)
                })
                .map(|kind| (kind, kind_label(kind)));
            form.show(
                "Add rule",
                pair((
                    form.select("kind", "Type", kinds).view(),
                    form.number("days", "Days to keep it").range(1, 36_500).view(),
                )),
                |act, values| {
                    act.change_settings(&with_rule(
                        act.view(),
                        &values.text("kind"),
                        Some(values.required("days", "a whole number of days")?),
                    ))
                    .map(|_| Saved::new("Rule added."))
                },
            )
        })
    });
    section_with(
        "Retention",
        add,
        if rules.is_empty() {
            aside(
                "Everything is kept for ever. A rule finds old records of one type, and you erase \
                 them after a preview.",
            )
        } else {
            card(rules)
        },
    )
}
