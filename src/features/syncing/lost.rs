//! The three steps that shut out a lost device: revoking it, new credentials and a new key.

use futures::FutureExt;
use leptos::{prelude::*, task::spawn_local};
use priors_core::{Act, Did, trust::Role};
use priors_sync::{Connection, Listing, Place};

use crate::{
    app::{app, sync_job::SyncJob},
    features::syncing::{
        asking,
        page::{Screen, Showing},
        recovery_code,
        remote::{self, ask},
        rounds,
        storage_form::{self, Aim},
    },
    ui::{
        byline,
        form::{Form, field, fields},
        format,
        layout::{aside, section},
        quiet_button,
        toast::Toast,
    },
};

#[derive(Clone)]
pub enum Step {
    Revoke(Place),
    Credentials(Place),
    /// The connection as it is, and with its new key.
    Key(Connection, Box<Connection>),
}

fields! {
    struct LostFields { key: Option<Did> }
}

pub fn step(step: Step, showing: Showing) -> AnyView {
    match step {
        Step::Revoke(place) => section("1 of 3: Revoke it", revoke(place, showing)),
        Step::Credentials(place) => section("2 of 3: New credentials", credentials(place, showing)),
        Step::Key(old, new) => section("3 of 3: A new recovery code", key(old, *new, showing)),
    }
}

/// The user's other devices and agents, each with enough to tell it from another of its name.
fn others() -> Vec<(Did, String)> {
    app().read(|view| {
        let keys =
            view.keys().into_iter().filter(|key| !key.is_root && key.role != Some(Role::Peer));
        keys.map(|key| {
            let written = format::count(key.records, "entry", "entries");
            let revoked = if key.revoked_by.is_empty() { "" } else { ", revoked" };
            (key.did, format!("{} ({written}{revoked})", byline::key_name(view, key.did)))
        })
        .collect()
    })
}

fn revoke(place: Place, showing: Showing) -> AnyView {
    let form = Form::without_draft(LostFields::default());
    let controls = (
        field!(form.key).radios("Which is lost?", others()),
        aside(
            "Once it is revoked, nothing new from it counts. What it has read cannot be taken back.",
        ),
    );
    let beside = (to_new_key("None: I only need a new recovery code", showing), showing.cancel());
    asking::form(controls, "Revoke and go on", beside, move || {
        let (lost, place) = (form.with(|typed| typed.key), place.clone());
        async move {
            let lost = lost.ok_or("Choose the one that is lost.")?;
            let revoke = |act: &mut Act| {
                let is_revoked = act.view().key(lost).revoked_by.contains(&app().did);
                if is_revoked { Ok(()) } else { act.revoke(lost, true).map(drop) }
            };
            app().write(&revoke).await.map_err(|error| error.to_string())?;
            showing.show(Screen::Lost(Step::Credentials(place)));
            Ok(())
        }
        .boxed_local()
    })
}

fn credentials(place: Place, showing: Showing) -> AnyView {
    let how = match place {
        Place::Bucket(_) => "At your storage provider, delete the access key and make a new one.",
        _ => "In Dropbox's settings, under Apps, disconnect this app. Then get a new code.",
    };
    let beside = (to_new_key("I have done this already", showing), showing.cancel()).into_any();
    let form = storage_form::form(Aim::Renew(place), "Test and go on", beside, move |new, _| {
        async move {
            if ask::<Listing>(SyncJob::List(in_use().await?)).await.is_ok() {
                return Err(format!("The old credentials still work. {how}"));
            }
            rounds::connect(new, None).await?;
            offer_key(showing).await
        }
        .boxed_local()
    });
    view! { <p class="intro">{how} " Until then, the lost device can delete your files there."</p> {form} }
        .into_any()
}

fn to_new_key(label: &str, showing: Showing) -> AnyView {
    quiet_button(label, move || {
        spawn_local(async move {
            if let Err(why) = offer_key(showing).await {
                Toast::problem(why).show();
            }
        });
    })
}

async fn in_use() -> Result<Connection, String> {
    let connection = remote::connection().await.map_err(|fault| fault.to_string())?;
    Ok(connection.ok_or("Sync has been stopped.")?)
}

async fn offer_key(showing: Showing) -> Result<(), String> {
    let old = in_use().await?;
    let new = ask(SyncJob::NewKey(old.clone())).await.map_err(|fault| fault.to_string())?;
    showing.show(Screen::Lost(Step::Key(old, Box::new(new))));
    Ok(())
}

fn key(old: Connection, new: Connection, showing: Showing) -> AnyView {
    let form = recovery_code::form(&new.clone(), "Use the new code", showing.cancel(), move || {
        let (old, new) = (old.clone(), new.clone());
        async move {
            let said = if rounds::change_key(&old, &new).await? {
                Toast::say("The new code is in use. Now add your other devices again.")
            } else {
                Toast::problem("Keep both codes until this page says that everything is synced.")
            };
            said.show();
            showing.show(Screen::Overview);
            Ok(())
        }
        .boxed_local()
    });
    view! {
        <p class="intro">
            "The journal is encrypted afresh. The old recovery code stops working, and your other \
             devices and agents must join again. They lose nothing."
        </p>
        {form}
    }
    .into_any()
}
