//! Writing research: statements, tests, changes of state and reports.

use super::{Writer, origin::with_origin};
use crate::{
    exchange::sketch::{fields, values::time},
    format::{Body, Draft, File, Rel},
    inquiry::{
        report::{Importance, Report},
        research::Test,
        state::{State, StateChange},
    },
    value::{
        Digest, Refusal,
        refusal::{ensure, one_of},
    },
};

impl Writer<'_, '_> {
    /// `body_of` makes the statement's text into a record of the wanted type.
    pub(super) fn statement<B: Body>(
        &mut self,
        given: &fields::Statement,
        body_of: impl FnOnce(String) -> B,
    ) -> Result<Digest, Refusal> {
        let mut parent = None;
        if let Some(name) = &given.part_of {
            let digest = self.entry(name)?.digest();
            self.act.open_to_parts(digest)?;
            parent = Some(digest);
        }
        let body = body_of(given.text.clone());
        let draft = Draft::new(&body)?
            .link(Rel::PartOf, parent)
            .link(Rel::DerivedFrom, self.digests(&given.derived_from)?)
            .link(Rel::Supports, self.digests(&given.supports)?)
            .link(Rel::Contradicts, self.digests(&given.contradicts)?)
            .link(Rel::TestedBy, self.tests(&given.tested_by)?);
        // Unlike evidence, a statement needs no source, and its text is no claim of that source.
        let claim = given.origin.names_a_source().then_some("");
        self.act.add(with_origin(draft, &given.origin, claim)?)
    }

    fn tests(&self, names: &[String]) -> Result<Vec<Digest>, Refusal> {
        names.iter().map(|name| self.digest_of::<Test>(name)).collect()
    }

    pub(super) fn test(&mut self, given: &fields::Test) -> Result<Digest, Refusal> {
        let decided_at = time(given.decided_at.as_ref(), "decided_at")?;
        let digest = self.statement(&given.statement, |text| Test { text, decided_at })?;
        self.act.expose_leak(digest)?;
        Ok(digest)
    }

    pub(super) fn state_change(&mut self, given: &fields::StateChange) -> Result<Digest, Refusal> {
        let record = self.entry(&given.record)?.digest();
        let reason = given.reason.clone();
        match given.state.parse()? {
            State::Active => self.act.revalidate(record, reason),
            state => {
                let change = StateChange { state, reason, settled_by: given.settled_by.clone() };
                self.act.change_state(record, &change)
            }
        }
    }

    pub(super) fn report(&mut self, given: &fields::Report) -> Result<Digest, Refusal> {
        let content = File::new(given.content.as_bytes());
        let importance = given
            .importance
            .as_ref()
            .map(|word| one_of::<Importance>(word, "importance"))
            .transpose()?;
        let report = Report {
            importance: importance.map(|importance| importance.label().to_lowercase()),
            cutoff: time(given.cutoff.as_ref(), "cutoff")?,
            ..Report::new(
                &given.title,
                content.digest(),
                given.media_type.as_deref().unwrap_or("text/markdown"),
            )
        };
        ensure(
            given.method.is_some() == given.document.is_some(),
            "A method and its document come together.",
        )?;
        let document = given.document.as_ref().map(|text| File::new(text.as_bytes()));
        self.act.deliver(
            &report,
            &content,
            &self.digests(&given.derived_from)?,
            given.method.as_deref().zip(document.as_ref()),
        )
    }
}
