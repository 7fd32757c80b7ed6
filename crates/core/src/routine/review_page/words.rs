//! People's words in a report. The user's are whole. An agent's can be of any length, and are cut.

use super::html::{Html, element, markdown, text};
use crate::kernel::{Entry, View, Voice};

const MOST_OF_AN_AGENT: usize = 600;

/// Names whoever wrote it, unless that is the user.
pub(super) fn byline(view: &View, entry: &Entry) -> String {
    if entry.voice == Voice::User {
        String::new()
    } else {
        format!(" (suggested by {})", view.author_name(entry))
    }
}

/// What is shown of the words, and what to say after them.
fn excerpt(view: &View, entry: &Entry, words: &str) -> (String, String) {
    let author = byline(view, entry);
    let length = words.chars().count();
    if entry.voice == Voice::User || length <= MOST_OF_AN_AGENT {
        return (words.into(), author);
    }
    let opening: String = words.chars().take(MOST_OF_AN_AGENT).collect();
    let cut = format!("The first {MOST_OF_AN_AGENT} of {length} characters; the journal has all.");
    (format!("{}…", opening.trim_end()), format!("{author} {cut}"))
}

/// A title or a claim, as plain text.
pub(super) fn line(view: &View, entry: &Entry, words: &str) -> String {
    let (shown, after) = excerpt(view, entry, words);
    shown + &after
}

/// Reasoning, as Markdown, after a plain `lead`.
pub(super) fn passage(view: &View, entry: &Entry, lead: &str, words: &str) -> Html {
    let (shown, after) = excerpt(view, entry, words);
    element("div class=\"words\" dir=\"auto\"", [text(lead), markdown(&shown), text(after)])
}
