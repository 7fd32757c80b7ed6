//! Evidence: one line, for the thesis or against it, added in place.

use chrono::NaiveDate;
use leptos::prelude::*;
use priors_core::{
    Digest, History, Refusal, Source, Thing, View,
    evidence::{Direction, Evidence, Stance},
    hypothesis::Side,
    note::Note,
};

use crate::{
    app::{app, route::Route},
    features::capture::{
        clip_form::{Clip, ClipFields},
        shown,
    },
    ui::{
        byline, dialog,
        form::{self, DraftKey, Form, Text, field, fields, pair},
        layout::{details, empty, main_link},
        toast::Saved,
    },
};

const SOURCE_KINDS: [&str; 6] =
    ["filing", "earnings call", "news", "report", "data", "conversation"];

const NO_STANCE: Refusal = Refusal::Missing("to say whether it is for your thesis or against it");

fields! {
    struct EvidenceFields {
        claim: Text,
        /// The thesis or case that it bears on. In a correction, nothing means that it stays.
        about: Option<Digest>,
        stance: Option<Stance>,
        /// Only an older draft has one, relative to its case. It becomes the stance.
        direction: Option<Direction>,
        symbol: Text,
        source_kind as "source": Text,
        source_title: Text,
        url: Text,
        published_on as "published": Option<NaiveDate>,
        clip: ClipFields,
    }
}

impl EvidenceFields {
    fn of(evidence: &Evidence, source: &Source, side: Side) -> Self {
        Self {
            claim: Text::of(&evidence.claim),
            about: None,
            stance: Some(evidence.direction.stance(side)),
            direction: None,
            symbol: Text::maybe(evidence.symbol.as_ref()),
            source_kind: Text::of(&source.kind),
            source_title: Text::maybe(source.title.as_ref()),
            url: Text::maybe(source.url.as_ref()),
            published_on: source.published_on(),
            clip: ClipFields::default(),
        }
    }

    fn take_up_direction(&mut self, side: Side) {
        if let Some(direction) = self.direction.take() {
            self.stance = Some(direction.stance(side));
        }
    }

    /// `side` is that of what it bears on.
    fn read(&self, side: Side) -> Result<Evidence, Refusal> {
        let stance = self.stance.ok_or(NO_STANCE)?;
        Ok(Evidence {
            claim: self.claim.trimmed(),
            direction: stance.direction(side),
            symbol: self.symbol.parse_optional()?,
        })
    }

    fn source(&self) -> Source {
        Source {
            kind: self.source_kind.trimmed(),
            title: self.source_title.optional(),
            url: self.url.optional(),
            published_at: self.published_on.map(|day| day.to_string()),
        }
    }
}

/// `about` is what it bears on, unless the form says otherwise.
fn stance_and_source(form: Form<EvidenceFields>, about: Option<Digest>) -> AnyView {
    let direction = field!(form.direction).watch();
    Effect::new(move || {
        if direction.get().is_some() {
            let side = untrack(|| app().read(|view| form.with(|typed| side(view, typed, about))));
            form.field("all", |all| all, |all| all).update(|typed| typed.take_up_direction(side));
        }
    });
    let source = pair((
        field!(form.source_kind).line("Kind of source").suggest(SOURCE_KINDS).view(),
        field!(form.source_title).line("Source title").view(),
        field!(form.url).line("Link").placeholder("https://").view(),
        field!(form.published_on).date("Published on").view(),
        field!(form.symbol).line("Symbol").view(),
    ));
    let stances = Stance::ALL.map(|stance| (stance, stance.label()));
    (field!(form.stance).radios("Which way does it point?", stances), details("Source", source))
        .into_any()
}

fn side(view: &View, typed: &EvidenceFields, about: Option<Digest>) -> Side {
    typed.about.or(about).map_or(Side::Bull, |about| view.side_of(about))
}

fn clip(form: Form<EvidenceFields>) -> Clip {
    Clip::new(field!(form.clip), field!(form.claim)).with_link(field!(form.url))
}

fn inline_key(about: &History) -> DraftKey {
    DraftKey::new("evidence").and(about.id())
}

/// Whether evidence on it has been typed and not saved.
pub fn is_begun(about: &History) -> bool {
    inline_key(about).is_drafted()
}

/// Only the line shows until something is typed into it.
pub fn inline(about: &History) -> AnyView {
    let revision = about.shown().digest();
    let title = format!("Your evidence on “{}”", about.shown().record.headline());
    form::inline(inline_key(about), title, move |form: Form<EvidenceFields>| {
        let claim = field!(form.claim).line("Add evidence").hide_label();
        let clip = clip(form);
        let controls = (
            claim.placeholder("Add evidence…").view(),
            clip.controls(),
            stance_and_source(form, Some(revision)),
        );
        clip.around(form.show("Add", controls, move |act, typed| {
            let evidence = typed.read(act.view().side_of(revision))?;
            let added = act.add_evidence(revision, &evidence, &typed.source(), None)?;
            act.clip(added, &typed.clip.addition()?, None)?;
            Ok(Saved::new("Evidence added."))
        }))
    })
}

/// Every active thesis and open case, as the digest to link to and a label.
fn targets(view: &View) -> Vec<(Digest, String)> {
    let mut targets = Vec::new();
    for thesis in view.theses().into_iter().filter(Thing::is_active) {
        targets.push((thesis.digest(), thesis.title.clone()));
        for case in view.cases(&thesis).into_iter().filter(|case| case.is_open()) {
            let hypothesis = &case.hypothesis;
            let arrow = if hypothesis.side == Side::Bull { "▲" } else { "▼" };
            targets.push((hypothesis.digest(), format!("\u{2003}{arrow} {}", hypothesis.claim)));
        }
    }
    targets
}

pub fn file(note: Thing<Note>) {
    dialog::open("File as evidence", move || filing_form(note.clone()));
}

fn filing_form(note: Thing<Note>) -> AnyView {
    let targets = app().read(targets);
    let Some(&(first, _)) = targets.first() else {
        return empty(
            "Evidence belongs to a thesis, and you have no active one.",
            main_link(Route::NewThesis.href(), "Write a thesis"),
        );
    };
    let start =
        EvidenceFields { claim: Text::of(&note.text), about: Some(first), ..Default::default() };
    let form = Form::with_draft(DraftKey::new("file").and(note.id()), start);
    let controls = (
        byline::becomes_yours(note.entry()),
        field!(form.claim).area("What you found", 2).view(),
        app().read(|view| shown::named(view, &note.history)),
        field!(form.about).select("It bears on", targets).view(),
        stance_and_source(form, None),
    );
    form.show("File it", controls, move |act, typed| {
        let about = typed.about.ok_or(Refusal::Missing("a thesis or a case"))?;
        let evidence = typed.read(act.view().side_of(about))?;
        act.add_evidence(about, &evidence, &typed.source(), Some(&note))?;
        Ok(Saved::new("Filed, under the note's own date."))
    })
}

/// Where it is, and then where it could go.
fn places(view: &View, evidence: &Thing<Evidence>) -> Vec<(Option<Digest>, String)> {
    let parent = evidence.entry().record.parent().and_then(|parent| view.history(parent));
    let here = parent.as_ref().map(|parent| parent.shown().record.headline());
    let stays = here.map_or("As it is".into(), |here| format!("As it is: {here}"));
    let mut places = vec![(None, stays)];
    places.extend(targets(view).into_iter().map(|(digest, label)| (Some(digest), label)));
    places
}

pub fn correct(evidence: &Thing<Evidence>) -> AnyView {
    let old_source = evidence.entry().record.source().unwrap_or_default();
    let parent = evidence.entry().record.parent();
    let old_side = app().read(|view| parent.map_or(Side::Bull, |parent| view.side_of(parent)));
    let held = app().read(|view| view.clipping(&evidence.history));
    let start = EvidenceFields {
        clip: ClipFields::of(&held),
        ..EvidenceFields::of(evidence, &old_source, old_side)
    };
    let form = Form::correcting(&evidence.history, start);
    let clip = clip(form);
    let controls = (
        field!(form.claim).area("What you found", 2).view(),
        clip.controls(),
        field!(form.about).select("It bears on", app().read(|view| places(view, evidence))).view(),
        stance_and_source(form, parent),
        form.reason(),
    );
    clip.around(form.show_revising("Save changes", controls, move |act, typed, revising| {
        let evidence = typed.read(side(act.view(), typed, parent))?;
        let mut source = typed.source();
        // The form shows only the day, which must not cost the source its time of day.
        if source.published_on() == old_source.published_on() {
            source.published_at.clone_from(&old_source.published_at);
        }
        let (seen, reason) = (revising.seen, revising.reason);
        act.correct_and_clip(seen, &typed.clip.edit(&held)?, reason, |act| {
            act.correct_evidence_under(seen, typed.about, &evidence, &source, reason)
        })?;
        Ok(Saved::new("Changes saved."))
    }))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::ui::form::from_draft;

    #[test]
    fn a_released_draft_is_read() {
        let about = Digest::of("");
        let mut typed = from_draft::<EvidenceFields>(json!({
            "claim": "Backlog grew. ",
            "about": about.to_string(),
            "direction": "confirming",
            "symbol": "ETN",
            "source": "filing",
            "source_title": "10-Q",
            "url": "https://example.com/10-q",
            "published": "2026-03-06",
        }));
        let evidence = Evidence {
            claim: "Backlog grew.".into(),
            direction: Direction::Confirming,
            symbol: Some("ETN".parse().unwrap()),
        };
        let source = Source {
            kind: "filing".into(),
            title: Some("10-Q".into()),
            url: Some("https://example.com/10-q".into()),
            published_at: Some("2026-03-06".into()),
        };
        typed.take_up_direction(Side::Bear);
        assert_eq!(typed.stance, Some(Stance::Against));
        assert_eq!(typed.read(Side::Bear), Ok(evidence));
        assert_eq!(typed.source(), source);
        assert_eq!(typed.about, Some(about));
    }

    #[test]
    fn it_needs_a_stance() {
        assert_eq!(EvidenceFields::default().read(Side::Bull), Err(NO_STANCE));
    }
}
