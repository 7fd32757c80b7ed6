//! The way into the code that the first screen does not need.
//!
//! The build moves whatever only the functions marked `wasm_split` can reach into a module of its
//! own, which is fetched once the first screen is drawn. Today and the shell therefore name an
//! [`Action`] where another page would call a form: one direct call would bring the form back.

use futures::{FutureExt, future::LocalBoxFuture};
use leptos::{prelude::*, task::spawn_local};
use priors_core::{
    Digest, Signer, Thing,
    hypothesis::{Hypothesis, Side},
    note::Note,
    snapshot::Snapshot,
    thesis::Thesis,
    tripwire::Checked,
};
use wasm_split_helpers::{SplitLoaderError, wasm_split};

use crate::{
    backup,
    browser::{Failure, store::Store},
    components::{self, toast::Toast},
    demo, export, fetch,
    forms::{self, decision::Occasion},
    pages,
    route::Route,
    settling, shell,
};

#[derive(Clone)]
pub enum Action {
    AddCase(Thing<Thesis>, Side),
    Assess(Thing<Thesis>),
    BackUp,
    CheckJournal,
    Close(Thing<Thesis>),
    DecideOn(Thing<Note>),
    EditFlows(Thing<Snapshot>, Thing<Snapshot>),
    FetchPrices,
    FileAsEvidence(Thing<Note>),
    Import(Vec<web_sys::File>),
    Jot,
    Resolve(Thing<Hypothesis>, Option<Box<Checked>>),
    ResumeBackup,
    Search,
    WriteLesson(Digest),
}

impl Action {
    pub fn start(self) {
        spawn_local(async {
            perform(self).await.unwrap_or_else(|why| Toast::problem(why.to_string()).show())
        });
    }

    pub fn handler(self) -> impl Fn() {
        move || self.clone().start()
    }
}

#[wasm_split(later, fallible)]
fn perform(action: Action) -> Result<(), Failure> {
    match action {
        Action::AddCase(thesis, side) => forms::hypothesis::add(&thesis, side),
        Action::Assess(thesis) => forms::assessment::open(&thesis),
        Action::BackUp => export::back_up(),
        Action::CheckJournal => components::check::open(),
        Action::Close(thesis) => forms::closing::open(&thesis),
        Action::DecideOn(note) => {
            forms::decision::open(Occasion { note: Some(note), ..Occasion::default() })
        }
        Action::EditFlows(old, new) => forms::flows::open(old, new),
        Action::FetchPrices if fetch::key().is_some() => fetch::start(true),
        Action::FetchPrices => forms::settings::offer_fetching(),
        Action::FileAsEvidence(note) => forms::evidence::file(note),
        Action::Import(files) => pages::import::offer(files),
        Action::Jot => forms::note::jot(),
        Action::Resolve(case, tripped) => forms::resolution::open(case, tripped.map(|it| *it)),
        Action::ResumeBackup => backup::visit(true),
        Action::Search => shell::search::open(),
        Action::WriteLesson(decision) => forms::lesson::open(decision),
    }
    Ok(())
}

pub type Pages = fn(Route) -> AnyView;

/// Starts what the app does by itself, and gives the other pages.
#[wasm_split(later, fallible)]
pub fn open() -> Result<Pages, Failure> {
    fetch::start(false);
    backup::start();
    settling::start();
    Ok(pages::page)
}

#[wasm_split(later, fallible)]
pub fn demo(
    store: Store,
    signer: Signer,
) -> Result<LocalBoxFuture<'static, Result<(), Failure>>, Failure> {
    Ok(async move { demo::prepare(&store, &signer).await }.boxed_local())
}

impl From<SplitLoaderError> for Failure {
    fn from(_: SplitLoaderError) -> Self {
        Self::new("Part of Priors could not be downloaded. Check the connection.")
    }
}
