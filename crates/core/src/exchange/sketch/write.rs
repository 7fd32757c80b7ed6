//! Turning sketches into records.

use std::collections::HashMap;

use chrono::{Days, NaiveDate};
use rust_decimal::{Decimal, prelude::ToPrimitive};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Sketch, What, fields};
use crate::{
    calls::{decision::Decision, lesson::Lesson, score::Score},
    format::{Body, Draft, File, Rel, Source},
    inquiry::{
        report::{Importance, Report},
        research,
        state::{State, StateChange},
    },
    kernel::{
        Act, Entry, Thing,
        provenance::{Effective, Layer, When},
    },
    market::metric::Metric,
    theses::{
        assessment::Assessment,
        evidence::{self, Evidence},
        horizon,
        hypothesis::{Hypothesis, Outcome, Resolution, Side},
        note::Note,
        thesis::{Member, Thesis},
        tripwire::Tripwire,
    },
    value::{
        Digest, Instant, Refusal,
        refusal::{ensure, one_of},
    },
};

impl Act<'_> {
    /// Writes all of them or none, each seeing those before it. Gives each one's digest.
    pub fn write_sketches(&mut self, sketches: &[Sketch]) -> Result<Vec<Digest>, Refusal> {
        let mut ids = HashMap::new();
        self.steps(sketches.iter().zip(1..), |act, (sketch, n): (_, usize)| {
            let mut write = || {
                let digest = Writer { act: &mut *act, ids: &ids }.write(&sketch.what)?;
                let id = sketch.id.as_deref().map(|id| id.trim_start_matches('@'));
                ensure(
                    id.is_none_or(|id| ids.insert(id, digest).is_none()),
                    "Two records have the same id.",
                )?;
                act.would_count().map(|()| digest)
            };
            write().map_err(|refusal| {
                if sketches.len() > 1 { Refusal::Among(n, Box::new(refusal)) } else { refusal }
            })
        })
    }
}

struct Writer<'a, 'v> {
    act: &'a mut Act<'v>,
    ids: &'a HashMap<&'a str, Digest>,
}

pub(super) fn decimal(value: &Value, field: &str) -> Result<Decimal, Refusal> {
    let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into());
    let percent = text.strip_suffix('%').filter(|_| ["probability", "threshold"].contains(&field));
    Decimal::from_str_exact(percent.unwrap_or(&text).trim())
        .map(
            |number| {
                if percent.is_some() { (number / Decimal::ONE_HUNDRED).normalize() } else { number }
            },
        )
        .map_err(|_| {
            Refusal::invalid(format!(
                "\"{field}\" is {value}, which is not a plain number such as 0.65."
            ))
        })
}

fn date(text: &str, field: &str) -> Result<NaiveDate, Refusal> {
    When::read(text).map(When::date).ok_or_else(|| {
        Refusal::invalid(format!(
            "\"{field}\" is \"{text}\", which is not a date such as 2026-03-31."
        ))
    })
}

/// Kept as it was written, once it is known to be readable.
fn time(text: Option<&String>, field: &str) -> Result<Option<String>, Refusal> {
    text.map(|text| date(text, field).map(|_| text.trim().into())).transpose()
}

pub(super) fn members(symbols: &[String]) -> Result<Vec<Member>, Refusal> {
    Member::parse_list(&symbols.join(", "))
}

impl Writer<'_, '_> {
    fn write(&mut self, what: &What) -> Result<Digest, Refusal> {
        match what {
            What::Thesis(thesis) => self.thesis(thesis),
            What::Hypothesis(hypothesis) => self.hypothesis(hypothesis),
            What::Resolution(resolution) => self.resolution(resolution),
            What::Evidence(evidence) => self.evidence(evidence),
            What::Assessment(said) => {
                let label = if said.method.is_some() {
                    said.label.clone()
                } else {
                    one_of::<crate::theses::assessment::Verdict>(&said.label, "label")?
                        .label()
                        .to_lowercase()
                };
                let assessment = Assessment {
                    label,
                    reasons: said.reasons.clone(),
                    method: said.method.clone(),
                };
                self.act.assess(self.one::<Thesis>(&said.thesis)?, &assessment)
            }
            What::Score(score) => self.score(score),
            What::Decision(decision) => self.decision(decision),
            What::Lesson(said) => self
                .act
                .learn(self.one::<Decision>(&said.decision)?, &Lesson { text: said.text.clone() }),
            What::Note(said) => self.act.add(Draft::new(&Note { text: said.text.clone() })?),
            What::Metric(said) => {
                let (value, date) =
                    (decimal(&said.value.0, "value")?, self.day(said.date.as_deref(), "date")?);
                self.act.record_metric(&Metric { name: said.name.clone(), value, date })
            }
            What::Tripwire(tripwire) => self.tripwire(tripwire),
            What::Goal(said) => self.statement(&research::Goal { text: said.text.clone() }, said),
            What::Constraint(said) => {
                self.statement(&research::Constraint { text: said.text.clone() }, said)
            }
            What::Assumption(said) => {
                self.statement(&research::Assumption { text: said.text.clone() }, said)
            }
            What::Observation(said) => {
                self.statement(&research::Observation { text: said.text.clone() }, said)
            }
            What::Finding(said) => {
                self.statement(&research::Finding { text: said.text.clone() }, said)
            }
            What::Method(said) => {
                self.statement(&research::Method { text: said.text.clone() }, said)
            }
            What::Question(said) => {
                self.statement(&research::Question { text: said.text.clone() }, said)
            }
            What::Test(said) => {
                let test = research::Test {
                    text: said.statement.text.clone(),
                    decided_at: time(said.decided_at.as_ref(), "decided_at")?,
                };
                let digest = self.statement(&test, &said.statement)?;
                self.act.expose_leak(digest).map(|()| digest)
            }
            What::State(said) => match (self.any(&said.record)?.digest(), said.state.parse()?) {
                (record, State::Active) => self.act.revalidate(record, said.reason.clone()),
                (record, state) => self.act.change_state(
                    record,
                    &StateChange {
                        state,
                        reason: said.reason.clone(),
                        settled_by: said.settled_by.clone(),
                    },
                ),
            },
            What::Correction(said) => self.act.change_fields(
                self.any(&said.record)?.digest(),
                &said.changes,
                said.reason.as_deref(),
            ),
            What::Withdrawal(said) => {
                self.act.withdraw(self.any(&said.record)?.digest(), said.reason.as_deref())
            }
            What::Report(report) => self.report(report),
        }
    }

    fn resolved(&self, name: &str) -> Result<String, Refusal> {
        let Some(id) = name.trim().strip_prefix('@') else { return Ok(name.into()) };
        self.ids.get(id).map(Digest::to_string).ok_or_else(|| {
            Refusal::invalid(format!("No earlier record of this write has the id \"{id}\"."))
        })
    }

    fn any(&self, name: &str) -> Result<Entry, Refusal> {
        self.act.view().find(&self.resolved(name)?)
    }

    fn one<B: Body>(&self, name: &str) -> Result<Digest, Refusal> {
        Ok(self.act.view().find_one::<B>(&self.resolved(name)?)?.digest())
    }

    fn all(&self, names: &[String]) -> Result<Vec<Digest>, Refusal> {
        names.iter().map(|name| Ok(self.any(name)?.digest())).collect()
    }

    fn claim(&self, name: &str) -> Result<Digest, Refusal> {
        let entry = self.any(name)?;
        if entry.record.is::<Thesis>() { Ok(entry.digest()) } else { self.one::<Hypothesis>(name) }
    }

    fn under(&self, thesis: Option<&str>) -> Result<Option<Digest>, Refusal> {
        thesis.map(|name| self.one::<Thesis>(name)).transpose()
    }

    fn day(&self, text: Option<&str>, field: &str) -> Result<NaiveDate, Refusal> {
        text.map_or(Ok(self.act.view().today()), |text| date(text, field))
    }

    fn thesis(&mut self, said: &fields::Thesis) -> Result<Digest, Refusal> {
        let slug = said.slug.clone().unwrap_or_else(|| crate::theses::thesis::slug_of(&said.title));
        let thesis = Thesis {
            title: said.title.clone(),
            narrative: said.narrative.clone(),
            slug: Some(slug.clone()),
            symbols: members(&said.symbols)?,
            horizon: said.horizon.clone(),
            assumptions: said.assumptions.clone(),
            review_when: said.review_when.clone(),
            wrong_if: said.wrong_if.clone(),
            ..Thesis::default()
        };
        ensure(
            self.act.view().twin(&thesis).is_none(),
            &format!(
                "The thesis \"{slug}\" exists. Write a correction of it, or choose another slug."
            ),
        )?;
        self.act.write_thesis(&thesis, None)
    }

    fn hypothesis(&mut self, said: &fields::Hypothesis) -> Result<Digest, Refusal> {
        let span = horizon::midpoint(said.due_on.trim().trim_start_matches('+'))
            .and_then(|days| days.round().to_u64());
        let from_today =
            span.and_then(|days| self.act.view().today().checked_add_days(Days::new(days)));
        let hypothesis = Hypothesis {
            claim: said.claim.clone(),
            invalidated_by: said.invalidated_by.clone(),
            side: said.side.as_ref().map_or(Ok(Side::Bull), |side| one_of(side, "side"))?,
            due_on: from_today.map_or_else(|| date(&said.due_on, "due_on"), Ok)?,
            probability: said
                .probability
                .as_ref()
                .map(|p| decimal(&p.0, "probability"))
                .transpose()?,
        }
        .as_typed();
        // A bear case taken for a bull case would turn its test upside down.
        ensure(
            said.side.is_some() || hypothesis.side == Side::Bear,
            "A hypothesis needs its \"side\": bull or bear.",
        )?;
        self.act.add_hypothesis(self.one::<Thesis>(&said.thesis)?, hypothesis)
    }

    fn resolution(&mut self, said: &fields::Resolution) -> Result<Digest, Refusal> {
        let seen = self.one::<Hypothesis>(&said.hypothesis)?;
        let resolution = Resolution {
            outcome: one_of(&said.outcome, "outcome")?,
            resolved_on: self.day(said.resolved_on.as_deref(), "resolved_on")?,
            note: said.note.clone(),
            useful: said.useful,
        };
        ensure(
            said.replacement.is_none() || resolution.outcome == Outcome::Revised,
            "Only a revised hypothesis has a replacement.",
        )?;
        let replaced = said.replacement.clone().zip(self.act.view().thing::<Hypothesis>(seen));
        let replacement = replaced.map(|(claim, old): (_, Thing<_>)| Hypothesis {
            claim,
            probability: None,
            ..(*old.body).clone()
        });
        self.act.resolve_citing(seen, &resolution, replacement, &self.all(&said.cites)?)
    }

    fn evidence(&mut self, said: &fields::Evidence) -> Result<Digest, Refusal> {
        let about = self.claim(&said.about)?;
        self.act.open_to_parts(about)?;
        let evidence = Evidence {
            claim: said.claim.clone(),
            direction: one_of(&said.direction, "direction")?,
            symbol: said.symbol.as_deref().map(str::parse).transpose()?,
        };
        let draft = Draft::new(&evidence)?
            .part_of(about)
            .link(Rel::DerivedFrom, self.all(&said.derived_from)?);
        self.act.add(with_origin(draft, &said.origin, Some(&said.claim))?)
    }

    fn score(&mut self, said: &fields::Score) -> Result<Digest, Refusal> {
        let given = said.scores.iter().filter(|pair| !pair.1.is_null());
        let scores = given
            .map(|fields::Pair(key, value)| Ok((key.clone(), decimal(value, key)?)))
            .collect::<Result<_, Refusal>>()?;
        let score = Score {
            symbol: said.symbol.parse()?,
            scores,
            rationale: said.rationale.clone(),
            scored_on: self.act.view().today(),
        };
        self.act.despite_expiry(said.despite_expiry.as_deref());
        self.act.score(&score, self.under(said.thesis.as_deref())?, &self.all(&said.cites)?)
    }

    fn decision(&mut self, said: &fields::Decision) -> Result<Digest, Refusal> {
        let decided_on = self.day(said.decided_on.as_deref(), "decided_on")?;
        let decision = Decision {
            horizon: said.horizon.unwrap_or(self.act.view().settings().outcome_days),
            ..Decision::new(
                said.symbol.parse()?,
                said.rating.parse()?,
                said.reasoning.clone(),
                decided_on,
            )
        };
        self.act.despite_expiry(said.despite_expiry.as_deref());
        self.act.decide(&decision, self.under(said.thesis.as_deref())?, &self.all(&said.cites)?)
    }

    fn tripwire(&mut self, said: &fields::Tripwire) -> Result<Digest, Refusal> {
        let mut measure = json!({
            "kind": said.measure.to_lowercase(),
            "symbol": said.symbol,
            "other": said.other,
            "name": said.name,
            "since": said.since,
        });
        measure
            .as_object_mut()
            .into_iter()
            .for_each(|fields| fields.retain(|_, value| !value.is_null()));
        let tripwire = Tripwire {
            measure: Deserialize::deserialize(measure).map_err(|error| {
                Refusal::invalid(format!("The measure cannot be read: {error}."))
            })?,
            operator: one_of(&said.operator, "operator")?,
            threshold: decimal(&said.threshold.0, "threshold")?,
            readings: said.readings.unwrap_or(1),
            proposes: said
                .proposes
                .as_ref()
                .map(|outcome| one_of(outcome, "proposes"))
                .transpose()?,
        };
        self.act.set_tripwire(self.claim(&said.on)?, &tripwire)
    }

    fn statement<B: Body>(
        &mut self,
        body: &B,
        said: &fields::Statement,
    ) -> Result<Digest, Refusal> {
        let whole = self.all(said.part_of.as_slice())?;
        whole.iter().try_for_each(|whole| self.act.open_to_parts(*whole))?;
        let draft = Draft::new(body)?
            .link(Rel::PartOf, whole)
            .link(Rel::DerivedFrom, self.all(&said.derived_from)?)
            .link(Rel::Supports, self.all(&said.supports)?)
            .link(Rel::Contradicts, self.all(&said.contradicts)?)
            .link(
                Rel::TestedBy,
                said.tested_by
                    .iter()
                    .map(|name| self.one::<research::Test>(name))
                    .collect::<Result<Vec<_>, _>>()?,
            );
        let is_sourced = [
            &said.origin.source_type,
            &said.origin.source_title,
            &said.origin.url,
            &said.origin.published_at,
        ]
        .iter()
        .any(|part| part.is_some());
        self.act.add(with_origin(draft, &said.origin, is_sourced.then_some(""))?)
    }

    fn report(&mut self, said: &fields::Report) -> Result<Digest, Refusal> {
        let content = File::new(said.content.as_bytes());
        let importance = said
            .importance
            .as_ref()
            .map(|word| one_of::<Importance>(word, "importance"))
            .transpose()?;
        let report = Report {
            importance: importance.map(|importance| importance.label().to_lowercase()),
            cutoff: time(said.cutoff.as_ref(), "cutoff")?,
            ..Report::new(
                &said.title,
                content.digest(),
                said.media_type.as_deref().unwrap_or("text/markdown"),
            )
        };
        ensure(
            said.method.is_some() == said.document.is_some(),
            "A method and its document come together.",
        )?;
        let document = said.document.as_ref().map(|text| File::new(text.as_bytes()));
        self.act.deliver(
            &report,
            &content,
            &self.all(&said.derived_from)?,
            said.method.as_deref().zip(document.as_ref()),
        )
    }
}

/// Adds the provenance, with a source if there is a `claim` for it to be the source of.
fn with_origin<'b>(
    draft: Draft<'b>,
    origin: &fields::Origin,
    claim: Option<&str>,
) -> Result<Draft<'b>, Refusal> {
    let source = Source {
        kind: origin.source_type.clone().unwrap_or_default(),
        title: origin.source_title.clone(),
        url: origin.url.clone(),
        published_at: time(origin.published_at.as_ref(), "published_at")?,
    };
    let observed = origin.observed_at.as_ref().map(|text| {
        text.parse::<Instant>().map_err(|_| {
            Refusal::invalid(format!(
                "\"observed_at\" is \"{text}\", which is not an instant such as \
                 2026-03-31T14:00:00Z."
            ))
        })
    });
    let effective = Effective {
        from: time(origin.effective_from.as_ref(), "effective_from")?,
        until: time(origin.effective_until.as_ref(), "effective_until")?,
    };
    let [from, until] =
        [&effective.from, &effective.until].map(|end| When::read(end.as_ref()?).map(When::date));
    ensure(
        from.zip(until).is_none_or(|(from, until)| from <= until),
        "It cannot stop holding before it starts.",
    )?;
    let layer = origin.layer.as_ref().map(|name| one_of::<Layer>(name, "layer"));
    Ok(draft
        .source(claim.map(|claim| evidence::completed(&source, claim)).transpose()?.as_ref())
        .with("observed_at", observed.transpose()?.map(|at| json!(at)))
        .with("effective", (effective != Effective::default()).then(|| json!(effective)))
        .with("fresh_for_days", origin.fresh_for_days.map(Into::into))
        .with("layer", layer.transpose()?.map(|layer| json!(layer))))
}
