//! A replacement, such as the new case of a revised one, stands and falls with the record that names it.

use foldhash::HashSet;

use crate::{
    format::{Record, Rel},
    kernel::{Act, Entry, History, View, Voice, undo::Motive},
    value::Refusal,
};

impl View<'_> {
    fn replacement(&self, named_by: &Record) -> Option<History> {
        let named = named_by.linked(Rel::ReplacedBy).next().filter(|_| !named_by.withdrawn())?;
        self.history(named).filter(|history| !history.is_shared())
    }

    /// Whether it has an answer of its own, and so a life apart from what it replaced.
    fn has_own_answer(&self, replacement: &History) -> bool {
        let is_answer = |part: &Record| part.is_of_kind(|kind| kind.one_per_parent);
        self.histories_linking(Rel::PartOf, replacement, is_answer).iter().any(History::is_listed)
    }
}

impl Act<'_> {
    /// Withdraws the replacements that only the `replaced` revisions named, and brings back one
    /// that only `later` names.
    pub(super) fn follow_replacements(
        &mut self,
        replaced: &[&Entry],
        later: &Record,
    ) -> Result<(), Refusal> {
        let view = self.view();
        let kept = view.replacement(later);
        let mut named = HashSet::default();
        for entry in replaced {
            let Some(replacement) = view.replacement(&entry.record) else { continue };
            let is_kept = kept.as_ref().is_some_and(|kept| kept.id() == replacement.id());
            if named.insert(replacement.id())
                && !is_kept
                && let Some(current) = replacement.current()
                && self.may_withdraw(current, entry)
                && !view.has_own_answer(&replacement)
            {
                self.withdraw_for(current.digest(), Motive::Undo)?;
            }
        }
        match kept {
            Some(kept) if self.is_users() && !named.contains(&kept.id()) => self.revive(&kept),
            _ => Ok(()),
        }
    }

    /// An agent's replacement that the user has made their own stays, and so does whatever an
    /// agent only proposes to do away with.
    fn may_withdraw(&self, replacement: &Entry, named_by: &Entry) -> bool {
        match named_by.voice {
            Voice::User => self.is_users(),
            Voice::Agent | Voice::Peer => replacement.voice != Voice::User,
        }
    }

    /// One that the user withdrew for its own sake stays withdrawn.
    fn revive(&mut self, replacement: &History) -> Result<(), Refusal> {
        let shown = replacement.shown();
        if replacement.is_withdrawn() && shown.is_an_undo() {
            self.undo(&[shown.digest()])?;
        }
        Ok(())
    }
}
