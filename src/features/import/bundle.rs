//! The preview of a bundle: who signed it, and what in it is new.

use std::sync::Arc;

use leptos::prelude::*;
use priors_core::{
    Act, Record, Refusal,
    bundle::Verified,
    intake::{Preview, Signed},
    kind_label,
    trust::Role,
};

use crate::{
    app::{WriteError, app, guest::Guest, route::Route},
    browser::clock,
    features::{
        import::{
            offered::Offered,
            preview::{NOTHING_NEW, lead},
            signers::{SignerFields, signer},
        },
        keeping::{check, export},
    },
    ui::{
        button,
        form::{DraftKey, Form},
        format, fresh,
        layout::{Tone, facts, notice, windowed},
        toast::Saved,
    },
};

type Rehearsed = Result<Preview, WriteError>;

pub fn preview(file: Offered, bundle: Verified) -> AnyView {
    let bundle = Arc::new(bundle);
    // The answers are about keys, so they hold for any bundle from the same device.
    let key = DraftKey::new("signers").and(bundle.exporter());
    let form = Form::with_draft(key, SignerFields::default());
    let preview = rehearse(form, file.clone(), Arc::clone(&bundle));
    let signers = move || preview.get().map(|preview| preview.signers).unwrap_or_default();
    // A signer is drawn again only when its question changes.
    let signer_key = |signed: &Signed| {
        let is_taken_for_peer = !signed.is_exporter && signed.key.role == Some(Role::Peer);
        (signed.key.did, signed.needs_role, is_taken_for_peer)
    };
    let contents = fresh(move || match preview.get() {
        Ok(preview) => contents(&preview),
        Err(problem) => notice(Tone::Against, problem.to_string(), ()),
    });
    let about = about(&bundle);
    let named = Arc::clone(&bundle);
    let read_only = read_button(file.name.clone(), Arc::clone(&bundle));
    let controls = view! {
        <div>{about}<div class="chips">{read_only}</div></div>
        <For each=signers key=signer_key children=move |signed| signer(form, &signed, named.chosen_name(signed.key.did)) />
        {contents}
    };
    form.show("Import file", controls, move |act, typed| write(act, &file, &bundle, typed, preview))
}

/// What importing would do, with the roles chosen so far.
fn rehearse(form: Form<SignerFields>, file: Offered, bundle: Arc<Verified>) -> Memo<Rehearsed> {
    let keys: Vec<_> = bundle.signers().into_keys().collect();
    // Typing a name must not work the preview out again, so only the answers are watched.
    let answers = Memo::new(move |_| {
        form.with(|typed| keys.iter().map(|key| typed.answer(*key)).collect::<Vec<_>>())
    });
    Memo::new(move |before: Option<&Rehearsed>| {
        // Importing changes the journal just before the preview is taken down.
        if let Some(before) = before.filter(|_| !file.is_waiting()) {
            return before.clone();
        }
        answers.with(|_| ());
        let typed = untrack(|| form.with(SignerFields::clone));
        let (preview, _) =
            app().rehearse(|act| act.preview_bundle(&bundle, &typed.grants(act, &bundle)?))?;
        Ok(preview)
    })
}

fn write(
    act: &mut Act,
    file: &Offered,
    bundle: &Verified,
    typed: &SignerFields,
    preview: Memo<Rehearsed>,
) -> Result<Saved, Refusal> {
    let grants = typed.grants(act, bundle)?;
    let signers = act.signers(bundle, &grants)?;
    if signers.iter().any(|signer| signer.key.role.is_none() && !typed.is_answered(signer.key.did))
    {
        return Err(Refusal::Missing("an answer about who wrote it"));
    }
    let is_own =
        signers.iter().any(|signer| signer.is_exporter && signer.key.role == Some(Role::Me));
    let is_whole = bundle.is_whole();
    let is_restore = is_own && is_whole && act.view().journal().is_empty();

    let receipt = act.import_bundle(bundle, &file.name, &grants)?;
    let is_backup = is_own && (is_whole || !act.is_empty());
    let message =
        if act.is_empty() { NOTHING_NEW.into() } else { format!("Imported {}.", file.name) };
    let saved = if receipt.is_some() { Saved::new(message) } else { Saved::settled(message) };
    let next = match preview.try_get_untracked() {
        Some(Ok(preview)) if preview.unsettled + preview.quarantined > 0 => Route::Inbox,
        _ => Route::Theses,
    };
    Ok(file.imported(saved, next).then_run(move || {
        if is_backup {
            check::after_backup_came_in();
        }
        // The file that a journal was restored from is its backup.
        if is_restore {
            export::mark_backed_up(app().size());
        }
    }))
}

fn about(bundle: &Verified) -> AnyView {
    let loss = match bundle.lost() {
        None => return lead("A file from Priors. It is intact."),
        Some(0) => "others may be missing".into(),
        Some(lost) => format!("at least {lost} could not be saved"),
    };
    let files = match bundle.files_missing() {
        0 => String::new(),
        count => format!(" It lacks {}.", format::count(count, "attached file", "attached files")),
    };
    let warning = format!(
        "This file is damaged. Each entry here is intact, and {loss}. Where an edit was lost, the \
         earlier wording will stand.{files}"
    );
    notice(Tone::Caution, warning, ())
}

fn read_button(name: String, bundle: Arc<Verified>) -> AnyView {
    button("Read it without importing", move || {
        let guest = Guest::new(name.clone(), Arc::clone(&bundle), clock::now());
        app().guest.set(Some(Arc::new(guest)));
        Route::Today.here().go();
    })
}

fn contents(preview: &Preview) -> AnyView {
    if preview.changes_nothing {
        return notice(Tone::Plain, NOTHING_NEW, ());
    }
    let mut lines = Vec::new();
    if !preview.new.is_empty() {
        let new: Vec<_> =
            preview.new.iter().map(|(kind, count)| format!("{kind}\u{a0}×\u{a0}{count}")).collect();
        lines.push(("New", new.join(", ").into_any()));
    }
    if !preview.corrections.is_empty() {
        lines.push(("Edited", windowed(preview.corrections.clone(), 5, headlines)));
    }
    let until = if preview.signers.iter().any(|signer| signer.key.role.is_none()) {
        "until you say whose they are"
    } else {
        "until you allow their writer, in the inbox"
    };
    let counts = [
        ("Coming back", preview.returning, "that you had undone or not counted"),
        ("Erased by it", preview.erases, "of your entries, for good"),
        ("Already here", preview.already_held, ""),
        ("To review", preview.unsettled, "in the inbox"),
        ("Not counted", preview.quarantined, until),
        ("Unreadable", preview.unreadable, "kept as they are, for a newer version"),
    ];
    for (term, count, note) in counts {
        if count > 0 {
            lines.push((term, format!("{} {note}", format::number(count.into())).into_any()));
        }
    }
    let gap = preview.follows_a_gap.then(|| {
        let advice = "An earlier file from that device never arrived here. Import it too, or \
                      choose “Send everything instead” there.";
        notice(Tone::Caution, advice, ())
    });
    (facts(lines), gap).into_any()
}

fn headlines(records: &[Arc<Record>]) -> AnyView {
    let line = |record: &Arc<Record>| {
        let headline = app().read(|view| view.headline_of(record));
        let text = format!("{}: {headline}", kind_label(record.kind()));
        view! { <div class="clip" dir="auto">{text}</div> }
    };
    records.iter().map(line).collect_view().into_any()
}
