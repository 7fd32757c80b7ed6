//! The provenance that evidence and statements can carry.

use serde_json::json;

use crate::{
    exchange::sketch::{
        fields::Origin,
        values::{instant, time},
    },
    format::{Draft, Source},
    kernel::provenance::{Effective, Layer},
    theses::evidence,
    value::{Refusal, refusal::one_of},
};

impl Origin {
    pub(super) fn names_a_source(&self) -> bool {
        self.source_type.is_some()
            || self.source_title.is_some()
            || self.url.is_some()
            || self.published_at.is_some()
    }

    fn source(&self) -> Result<Source, Refusal> {
        Ok(Source {
            kind: self.source_type.clone().unwrap_or_default(),
            title: self.source_title.clone(),
            url: self.url.clone(),
            published_at: time(self.published_at.as_ref(), "published_at")?,
        })
    }

    fn effective(&self) -> Result<Effective, Refusal> {
        let from = time(self.effective_from.as_ref(), "effective_from")?;
        let until = time(self.effective_until.as_ref(), "effective_until")?;
        let effective = Effective { from, until };
        effective.ensure_in_order()?;
        Ok(effective)
    }
}

/// Adds the provenance, with a source if there is a `claim` for it to be the source of.
pub(super) fn with_origin<'b>(
    draft: Draft<'b>,
    origin: &Origin,
    claim: Option<&str>,
) -> Result<Draft<'b>, Refusal> {
    let source = origin.source()?;
    let effective = origin.effective()?;
    let source = claim.map(|claim| evidence::completed(&source, claim)).transpose()?;
    let observed_at =
        origin.observed_at.as_ref().map(|text| instant(text, "observed_at")).transpose()?;
    let layer = origin.layer.as_ref().map(|name| one_of::<Layer>(name, "layer")).transpose()?;
    Ok(draft
        .source(source.as_ref())
        .with("observed_at", observed_at.map(|at| json!(at)))
        .with("effective", (effective != Effective::default()).then(|| json!(effective)))
        .with("fresh_for_days", origin.fresh_for_days.map(Into::into))
        .with("layer", layer.map(|layer| json!(layer))))
}
