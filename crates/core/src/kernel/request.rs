//! Idempotency keys, which let a writer retry without knowing whether its first try arrived.

use std::sync::Arc;

use crate::{
    format::Record,
    kernel::Act,
    value::{Digest, Refusal},
};

impl Act<'_> {
    /// Marks this act with the writer's key for it. If that key has been used for the same content,
    /// gives what was written then, and there is nothing to do.
    pub fn once(&mut self, key: &str, content: &[u8]) -> Result<Option<Vec<Arc<Record>>>, Refusal> {
        let key_digest = Digest::of(key).to_string();
        // Salted with the key, so that the mark tells nothing of what an erased record said.
        let content_digest = Digest::of([key.as_bytes(), content].concat());
        let mark = format!("{key_digest} {content_digest}");
        let of_this_key = |record: &&Arc<Record>| {
            record.json().contains(&key_digest)
                && record
                    .optional::<String>("request")
                    .is_some_and(|used| used.starts_with(&key_digest))
        };
        let written = self.view().journal.written_by(self.author());
        let earlier: Vec<_> = written.iter().filter(of_this_key).cloned().collect();
        if earlier.iter().any(|record| record.optional("request").as_ref() != Some(&mark)) {
            return Err(Refusal::invalid(
                "This idempotency key was already used for a different write. Choose a new one.",
            ));
        }
        self.annotations.request = Some(mark);
        Ok(if earlier.is_empty() { None } else { Some(earlier) })
    }
}
