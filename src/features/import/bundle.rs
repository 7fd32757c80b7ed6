//! The preview of a bundle: who signed it, what is new, and whose each unknown key is.

use std::sync::Arc;

use leptos::prelude::*;
use priors_core::{
    Did, Refusal,
    bundle::Verified,
    intake::{Preview, Signed},
    kind_label,
    trust::{Grant, Role},
};

use crate::{
    app::{WriteError, app, guest, route::Route},
    browser::clock,
    features::{
        import::offered::{NOTHING_NEW, Offered},
        keeping::{export, key_form},
    },
    ui::{
        self, format,
        forms::{Form, Values},
        fresh,
        layout::*,
        toast::Saved,
    },
};

const LATER: (&str, &str) = ("later", "Decide later");
const EXPORTER_ROLES: [(&str, &str); 4] = [
    ("me", "Yes, it is my journal"),
    ("agent", "No, it is from my agent"),
    ("peer", "No, someone shared it"),
    LATER,
];

fn role(values: &Values, key: Did) -> Option<Role> {
    values.choice(&format!("role:{key}"), "").ok()
}

fn usual_name(role: Role) -> &'static str {
    match role {
        Role::Me => "My other device",
        Role::Agent => "Research agent",
        Role::Peer => "A friend",
    }
}

/// The roles chosen so far. A key that the exporter, being the user, already knows keeps that role.
fn grants(
    act: &priors_core::Act,
    bundle: &Verified,
    values: &Values,
) -> Result<Vec<Grant>, Refusal> {
    let grant = |key: Did| {
        // Whoever wrote with someone else is taken to be someone else too, unless the user says otherwise.
        let with_peer = (!values.is_ticked(&format!("role:{key}")))
            .then(|| role(values, bundle.exporter()))
            .flatten()
            .filter(|role| *role == Role::Peer);
        let role =
            role(values, key).or(with_peer).filter(|_| act.view().key(key).role.is_none())?;
        Some(Grant {
            key,
            role,
            name: values.optional(&format!("name:{key}")).unwrap_or_else(|| {
                if with_peer.is_some() {
                    format!("Key {}", key.short())
                } else {
                    usual_name(role).into()
                }
            }),
            may_resolve: false,
            scope: Default::default(),
        })
    };
    let mut grants: Vec<_> = grant(bundle.exporter()).into_iter().collect();
    let others = bundle.signers().into_keys().filter(|key| *key != bundle.exporter());
    let mut others: Vec<_> = others.filter_map(grant).collect();
    if !others.is_empty() {
        let signers = act.signers(bundle, &grants)?;
        others.retain(|grant| signers.iter().any(|one| one.needs_role && one.key.did == grant.key));
    }
    grants.extend(others);
    Ok(grants)
}

pub fn preview(file: Offered, bundle: Verified) -> AnyView {
    let (bundle, form) = (Arc::new(bundle), Form::passing(Values::default()));
    let keys: Vec<_> = bundle.signers().into_keys().collect();
    // Typing a name must not work the preview out again, so only the roles are watched.
    let roles = Memo::new(move |_| {
        form.with(|values| keys.iter().map(|key| role(values, *key)).collect::<Vec<_>>())
    });
    let shown = Arc::clone(&bundle);
    let offered = file.clone();
    let preview = Memo::new(move |before: Option<&Result<Preview, WriteError>>| {
        // Importing changes the journal just before the preview is taken down.
        if let Some(before) = before.filter(|_| !offered.is_waiting()) {
            return before.clone();
        }
        roles.with(|_| ());
        let values = untrack(|| form.with(Values::clone));
        app()
            .rehearse(|act| act.preview_bundle(&shown, &grants(act, &shown, &values)?))
            .map(|(preview, _)| preview)
    });
    let signers = move || preview.get().map(|preview| preview.signers).unwrap_or_default();
    let contents = fresh(move || {
        preview.get().map_or_else(
            |problem| notice(Tone::Against, problem.to_string(), ()),
            |preview| contents(&preview),
        )
    });
    let about = match bundle.lost() {
        Some(lost) => notice(
            Tone::Caution,
            format!(
                "Salvaged from a damaged bundle. Each record here verifies by itself, and {}. If \
                 a correction is among them, the earlier wording will stand.",
                if lost == 0 {
                    "others may be missing".into()
                } else {
                    format!("at least {lost} could not be saved")
                }
            ),
            (),
        ),
        None => view! { <p>"A Priors bundle. Every signature in it holds."</p> }.into_any(),
    };
    let (name, whole) = (file.name.clone(), Arc::clone(&bundle));
    let read = ui::button("Read it without importing", move || {
        app().guest.set(Some(Arc::new(guest::Guest::new(
            name.clone(),
            whole.clone(),
            clock::now(),
        ))));
        Route::Today.here().go();
    });
    let about = view! { <div>{about}<div class="chips">{read}</div></div> };
    let fields = view! {
        {about}
        <For
            each=signers
            key=|signed| (
                signed.key.did,
                signed.needs_role,
                !signed.is_exporter && signed.key.role == Some(Role::Peer),
            )
            children=move |signed| signer(form, &signed)
        />
        {contents}
    };
    form.show("Import bundle", fields, move |act, values| {
        let grants = grants(act, &bundle, values)?;
        if act.signers(&bundle, &grants)?.iter().any(|signer| {
            signer.key.role.is_none() && !values.is_ticked(&format!("role:{}", signer.key.did))
        }) {
            return Err(Refusal::Missing("an answer about each key that signed it"));
        }
        let restores = bundle.lost().is_none()
            && act.view().journal().is_empty()
            && grants.iter().any(|grant| grant.role == Role::Me);
        let receipt = act.import_bundle(&bundle, &file.name, &grants)?;
        let message =
            if act.is_empty() { NOTHING_NEW.into() } else { format!("Imported {}.", file.name) };
        let waits = preview
            .try_get_untracked()
            .and_then(Result::ok)
            .is_some_and(|preview| preview.unsettled + preview.quarantined > 0);
        let next = if waits { Route::Import } else { Route::Theses };
        let saved = file.imported(
            if receipt.is_some() { Saved::new(message) } else { Saved::settled(message) },
            next,
        );
        let saved = saved.then_run(|| app().update_prefs(|prefs| prefs.is_damaged = false));
        // The file that a journal was restored from is its backup.
        Ok(if restores { saved.then_run(|| export::mark_backed_up(app().size())) } else { saved })
    })
}

fn signer(form: Form, signed: &Signed) -> AnyView {
    let did = signed.key.did;
    let did_what = match (signed.is_exporter, signed.records) {
        (true, 0) => "exported it".into(),
        (true, n) => format!("exported it and signed {}", format::count(n, "record", "records")),
        (false, n) => format!("signed {}", format::count(n, "record", "records")),
    };
    let name = signed.key.name.clone().filter(|_| !signed.needs_role);
    let name = name.unwrap_or_else(|| {
        if signed.key.is_root { "This device" } else { "A key that is new here" }.into()
    });
    let question = signed.needs_role.then(|| {
        let field = format!("role:{did}");
        let roles = match signed.is_exporter {
            true => form.radios(&field, "Is this your journal?", EXPORTER_ROLES),
            false => form.radios(
                &field,
                if signed.key.role == Some(Role::Peer) {
                    "Whose key is this? Someone else's, unless you say otherwise"
                } else {
                    "Whose key is this?"
                },
                key_form::ROLES.into_iter().chain([LATER]),
            ),
        };
        let chosen = Memo::new(move |_| {
            form.with(|values| values.is_ticked(&field).then(|| role(values, did)))
        });
        let follow_up = move |role: Option<Role>| {
            let name = role.map(|role| {
                form.line(&format!("name:{did}"), "Call it").placeholder(usual_name(role)).view()
            });
            (aside(key_form::consequence(role)), name)
        };
        (roles, fresh(move || chosen.get().map(follow_up).into_any()))
    });
    view! {
        <div class="form inset">
            <p>
                <b dir="auto">{name}</b>
                " "
                {did_what}
                "."
                <br />
                <code>{did.to_string()}</code>
            </p>
            {question}
        </div>
    }
    .into_any()
}

fn contents(preview: &Preview) -> AnyView {
    if preview.changes_nothing {
        return notice(Tone::Plain, NOTHING_NEW, ());
    }
    let new: Vec<_> = preview.new.iter().map(|(kind, n)| format!("{kind} × {n}")).collect();
    let corrected = windowed(preview.corrections.clone(), 5, |records| {
        let lines = records.iter().map(|record| {
            view! {
                <div class="clip" dir="auto">
                    {format!("{}: {}", kind_label(record.kind()), record.headline())}
                </div>
            }
        });
        lines.collect_view().into_any()
    });
    let counts = [
        ("Coming back", preview.returning, "that an undo or quarantine had kept out"),
        ("Erased by it", preview.erases, "that you hold here, for good"),
        ("Already here", preview.already_held, ""),
        ("To decide", preview.unsettled, "as proposals or conflicts in the inbox"),
        ("In quarantine", preview.quarantined, "until their key has a role that allows them"),
        ("Unreadable", preview.unreadable, "which this version keeps unchanged"),
    ];
    let counts = counts
        .into_iter()
        .filter(|(_, n, _)| *n > 0)
        .map(|(term, n, note)| (term, format!("{} {note}", format::number(n.into())).into_any()));
    let lists = [
        (!new.is_empty()).then(|| ("New", new.join(", ").into_any())),
        (!preview.corrections.is_empty()).then_some(("Corrected", corrected)),
    ];
    let gap = preview.follows_a_gap.then(|| {
        notice(
            Tone::Caution,
            "An earlier file from that device never arrived here. Import it too, or choose “Send \
             everything instead” there.",
            (),
        )
    });
    (facts(lists.into_iter().flatten().chain(counts)), gap).into_any()
}
