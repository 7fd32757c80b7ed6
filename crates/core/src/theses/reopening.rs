//! Taking back a closing or a resolution, with what came along with it.

use crate::{
    format::Rel,
    kernel::{Act, Thing, View, undo::Motive},
    theses::{
        hypothesis::Outcome,
        thesis::{Status, Thesis},
    },
    value::{Digest, Refusal},
};

impl Act<'_> {
    /// Takes back one revision, and with the one that closed a thesis, all that closing did.
    pub fn undo_revision(&mut self, seen: Digest) -> Result<(), Refusal> {
        let view = self.view();
        self.undo(&[seen])?;
        if let Some(thesis) = view.thing::<Thesis>(seen)
            && thesis.status == Status::Closed
        {
            for digest in view.written_on_closing(&thesis) {
                self.withdraw_for(digest, Motive::Undo)?;
            }
        }
        Ok(())
    }

    /// Takes back a resolution, and the case that replaced it if that is still open.
    pub fn reopen(&mut self, resolution: Digest) -> Result<Digest, Refusal> {
        let view = self.view();
        let history = self.current(resolution)?;
        let replacement =
            history.shown().record.linked(Rel::ReplacedBy).find_map(|digest| view.thing(digest));
        if let Some(case) = replacement.map(|hypothesis| view.case(hypothesis))
            && case.is_open()
            && case.hypothesis.history.current().is_some()
        {
            self.withdraw_for(case.hypothesis.digest(), Motive::Undo)?;
        }
        self.withdraw_for(resolution, Motive::Undo)
    }
}

impl View<'_> {
    /// The dropped cases and the closing that were written in one act with this revision.
    fn written_on_closing(&self, thesis: &Thing<Thesis>) -> Vec<Digest> {
        let resolutions = self.cases(thesis).into_iter().filter_map(|case| case.resolution);
        let dropped = resolutions.filter(|resolution| resolution.outcome == Outcome::Dropped);
        let closing = self.closing(thesis).map(|closing| closing.entry().clone());
        let closed_at = thesis.entry().record.recorded_at();
        dropped
            .map(|resolution| resolution.entry().clone())
            .chain(closing)
            .filter(|entry| entry.record.recorded_at() == closed_at)
            .map(|entry| entry.digest())
            .collect()
    }
}
