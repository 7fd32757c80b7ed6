//! Taking back a closing or a resolution, with what came along with it.

use std::collections::HashSet;

use crate::{
    format::{Record, Rel},
    kernel::{Act, Entry, History, Thing, View, undo::Motive},
    theses::{
        closing::{Closing, is_closed, is_earlier},
        hypothesis::{Outcome, Resolution},
        thesis::{Status, Thesis},
    },
    value::{Digest, Refusal},
};

impl Act<'_> {
    /// Takes back one revision, with all that closing or reopening a thesis did, or with the
    /// replacement of a case.
    pub fn undo_revision(&mut self, seen: Digest) -> Result<(), Refusal> {
        let view = self.view();
        let history = view.history(seen).ok_or(Refusal::Unknown(seen))?;
        let entry = history.entry(seen).ok_or(Refusal::Unknown(seen))?;
        let was_closed = view.displaced(&history, entry).is_some_and(|held| is_closed(&held));
        let thesis = Thing::<Thesis>::of(history.clone());
        let related = match &thesis {
            // A reopening that was undone is done again as it was done then.
            Some(thesis) if history.is_undo(entry) => view.endings(thesis),
            Some(thesis) if is_closed(entry) && !was_closed => {
                self.undo(&[seen])?;
                return self.take_back_closing(thesis);
            }
            Some(_) if is_closed(entry) => Vec::new(),
            Some(thesis) => view.endings(thesis),
            None => view.replacements(&history),
        };
        let along = related.iter().filter_map(|related| last_if_written_with(related, entry));
        self.undo(&[seen].into_iter().chain(along).collect::<Vec<_>>())
    }

    /// Opens a closed thesis again, in its present wording, with the cases that closing dropped.
    /// On the day of closing, that was a slip. Later, the closing and its lesson stay on record.
    pub fn reopen_thesis(&mut self, seen: Digest) -> Result<(), Refusal> {
        let thesis = self.editable::<Thesis>(seen)?;
        if thesis.status != Status::Closed {
            return Err(Refusal::Unchanged);
        }
        let line = thesis.history.line();
        let earlier = line.iter().rev().filter_map(|entry| entry.record.body::<Thesis>());
        let status = earlier.map(|it| it.status).find(|status| *status != Status::Closed);
        let open = Thesis { status: status.unwrap_or_default(), ..(*thesis.body).clone() };
        let closed_on = self.view().closing(&thesis).map(|closing| closing.closed_on);
        if closed_on.unwrap_or(thesis.entry().seen.date_naive()) < self.view().today() {
            self.correct(seen, &open, Some("Reopened"))?;
            return self.restore_cases(&thesis).map(drop);
        }
        let displaced = self.view().displaced(&thesis.history, thesis.entry());
        let says_so = |held: &Entry| {
            !held.record.withdrawn() && held.record.body::<Thesis>().is_some_and(|it| *it == open)
        };
        match displaced.filter(says_so) {
            Some(held) => self.adopt_for(held.digest(), Motive::Undo)?,
            None => self.correct(seen, &open, Some("Reopened"))?,
        };
        self.take_back_closing(&thesis)
    }

    fn take_back_closing(&mut self, thesis: &Thing<Thesis>) -> Result<(), Refusal> {
        self.restore_cases(thesis)?;
        for closing in self.view().closings(thesis) {
            if !is_earlier(&closing, thesis) {
                self.withdraw_for(closing.digest(), Motive::Undo)?;
            }
        }
        Ok(())
    }

    /// Withdraws the resolutions that were written with a closed revision, and gives them.
    pub(super) fn restore_cases(&mut self, thesis: &Thing<Thesis>) -> Result<Vec<Digest>, Refusal> {
        let closed = thesis.history.entries().iter().filter(|entry| is_closed(entry));
        let closed_at: HashSet<_> = closed.map(|entry| entry.record.recorded_at()).collect();
        let came_with_it = |entry: &Entry| {
            entry.record.is::<Resolution>() && closed_at.contains(&entry.record.recorded_at())
        };
        let mut withdrawn = Vec::new();
        for ending in self.view().endings(thesis) {
            if let Some(current) = ending.current()
                && ending.entries().iter().any(came_with_it)
            {
                self.withdraw_for(current.digest(), Motive::Undo)?;
                withdrawn.push(current.digest());
            }
        }
        Ok(withdrawn)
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
        self.withdraw_for(resolution, Motive::Typed(Some("Reopened")))
    }
}

impl View<'_> {
    /// What held until `entry` did.
    fn displaced(&self, history: &History, entry: &Entry) -> Option<Entry> {
        history.until(&[entry.digest()], self)?.displaced_by(&entry.record).cloned()
    }

    /// A thesis's closings and its cases' resolutions as dropped, withdrawn or not.
    fn endings(&self, thesis: &Thing<Thesis>) -> Vec<History> {
        let is_dropped = |resolution: &History| {
            let shown = resolution.shown().record.body::<Resolution>();
            shown.is_some_and(|resolution| resolution.outcome == Outcome::Dropped)
        };
        let resolutions = self.cases(thesis).into_iter().flat_map(|case| {
            self.histories_linking(Rel::PartOf, &case.hypothesis.history, Record::is::<Resolution>)
        });
        let closings = self.histories_linking(Rel::PartOf, &thesis.history, Record::is::<Closing>);
        resolutions.filter(is_dropped).chain(closings).collect()
    }

    /// The cases that any revision of a resolution named as its replacement.
    fn replacements(&self, resolution: &History) -> Vec<History> {
        let named = resolution.entries().iter().flat_map(|it| it.record.linked(Rel::ReplacedBy));
        self.histories_of(named.filter_map(|digest| self.journal.get(digest))).collect()
    }
}

/// A thing's latest revision, if one act wrote both it and `other`.
fn last_if_written_with(history: &History, other: &Entry) -> Option<Digest> {
    let act = |entry: &Entry| (entry.record.author(), entry.record.recorded_at());
    history.entries().last().filter(|last| act(last) == act(other)).map(Entry::digest)
}
