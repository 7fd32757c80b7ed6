//! A thesis as YAML that reads back the same.

use chrono::NaiveDate;
use priors_core::thesis::{Member, Status, Thesis, slug_of};
use serde::Serialize;

use crate::Error;

#[derive(Serialize)]
struct Written<'t> {
    slug: String,
    title: &'t str,
    narrative: &'t str,
    status: Status,
    symbols: Vec<WrittenMember<'t>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_horizon: Option<&'t str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    assumptions: &'t [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    review_when: &'t [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    wrong_if: &'t [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<&'t str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    created: Option<NaiveDate>,
    updated: &'t str,
}

#[derive(Serialize)]
#[serde(untagged)]
enum WrittenMember<'t> {
    Plain(&'t str),
    Full(&'t Member),
}

impl<'t> WrittenMember<'t> {
    fn of(member: &'t Member) -> Self {
        let symbol = member.symbol.as_str();
        // In a plain item, a bracket would be read back as the start of a role.
        if member.role.is_none() && !symbol.contains('(') {
            Self::Plain(symbol)
        } else {
            Self::Full(member)
        }
    }
}

/// `updated` is when this revision was recorded.
pub fn write(thesis: &Thesis, updated: &str) -> Result<String, Error> {
    let written = Written {
        slug: thesis.slug.clone().unwrap_or_else(|| slug_of(&thesis.title)),
        title: &thesis.title,
        narrative: &thesis.narrative,
        status: thesis.status,
        symbols: thesis.symbols.iter().map(WrittenMember::of).collect(),
        time_horizon: thesis.horizon.as_deref(),
        assumptions: &thesis.assumptions,
        review_when: &thesis.review_when,
        wrong_if: &thesis.wrong_if,
        notes: thesis.notes.as_deref(),
        created: thesis.started_on,
        updated,
    };
    // Folding a long line could change its white space on the way back.
    let options = serde_saphyr::ser_options! { folded_wrap_chars: usize::MAX };
    serde_saphyr::to_string_with_options(&written, options)
        .map_err(|error| Error::Yaml(error.to_string()))
}
