//! `priors briefing`: what a review opens with.

use priors_core::{Entry, Page, briefing::Reviewed};
use serde_json::{Value, json};

use super::{Operation, When};
use crate::{
    folder::Folder,
    output::{self, Output},
};

const MOST_OF_EACH: usize = 25;

#[derive(clap::Args, serde::Deserialize, schemars::JsonSchema)]
pub struct Args {
    #[command(flatten)]
    #[serde(flatten)]
    when: When,
}

fn named(entry: &Entry) -> (Value, String) {
    let (record, headline) = (&entry.record, output::headline(&entry.record));
    (
        json!({ "digest": entry.digest(), "type": record.kind(), "headline": headline }),
        format!("{} {} {headline}", entry.digest().short(), record.kind()),
    )
}

fn said(text: String) -> (Value, String) {
    (text.clone().into(), text)
}

fn thesis(one: &Reviewed) -> (Value, String) {
    let (mut data, line) = named(one.thesis.entry());
    data["slug"] = json!(one.thesis.slug);
    data["health"] = json!(one.health.level);
    data["assessment"] = json!(one.assessment.as_ref().map(|made| made.wording()));
    data["no_open_case"] = json!(one.lacks);
    let lacks: String =
        one.lacks.iter().map(|side| format!(", no open {side:?} case").to_lowercase()).collect();
    (data, format!("{line} ({}{lacks})", one.health.level.label()))
}

impl Operation for Args {
    fn run(self, folder: &mut Folder) -> anyhow::Result<Output> {
        let view = self.when.view(folder)?;
        let briefing = view.briefing(view.last_review_by(folder.key()));
        let (period, (importance, _)) = (briefing.period(view.today()), briefing.importance());
        let theses = || briefing.theses.iter();
        let due = theses()
            .flat_map(|one| &one.open)
            .filter(|case| case.hypothesis.due_on <= view.today());
        let unscored = briefing.symbols.iter().filter(|one| one.carried || one.scored.is_none());
        let parts: [(&str, Vec<(Value, String)>); 9] = [
            ("theses", theses().map(thesis).collect()),
            (
                "changes",
                briefing
                    .shifts
                    .iter()
                    .map(|shift| said(format!("{}: {}", shift.subject, shift.change)))
                    .collect(),
            ),
            ("missing_or_stale", briefing.gaps.iter().cloned().map(said).collect()),
            ("due", due.map(|case| named(case.hypothesis.entry())).collect()),
            (
                "tripped",
                theses()
                    .flat_map(|one| &one.tripped)
                    .map(|tripped| named(tripped.checked.tripwire.entry()))
                    .collect(),
            ),
            ("calls", briefing.calls.iter().map(|call| named(call.decision.entry())).collect()),
            (
                "open_questions",
                briefing.questions.iter().map(|question| named(question.entry())).collect(),
            ),
            ("to_score", unscored.map(|one| said(one.symbol.to_string())).collect()),
            ("new", briefing.news.iter().rev().map(named).collect()),
        ];
        let mut output = Output {
            data: json!({
                "since": period.map(|period| period.0),
                "days": period.map(|period| period.1),
                "importance": importance,
            }),
            lines: vec![period.map_or(
                "The first review, so there is no change to show.".into(),
                |(since, days)| format!("Since {since}, {days} days."),
            )],
            next_actions: theses()
                .take(5)
                .map(|one| format!("priors context --thesis {}", one.thesis.digest().short()))
                .collect(),
            ..Output::default()
        };
        for (key, all) in parts {
            let Page { items, total } = Page::cut(all, MOST_OF_EACH);
            output.lines.extend((total > 0).then(|| {
                format!("\n{} ({} of {total})", priors_core::diff::label(key), items.len())
            }));
            let (items, lines): (Vec<_>, Vec<_>) = items.into_iter().unzip();
            output.lines.extend(lines.into_iter().map(|line| format!("  {line}")));
            output.data[key] = json!({ "showing": items.len(), "total": total, "items": items });
        }
        output.next_actions.extend(["priors add --help".into(), "priors finalize".into()]);
        Ok(output)
    }
}
