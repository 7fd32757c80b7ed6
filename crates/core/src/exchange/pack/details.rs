//! What an item says that is particular to its type of record.

use rust_decimal::Decimal;

use super::item::{Item, json_name};
use crate::{
    calls::{
        appraisal::Appraisal,
        call::Call,
        decision::Decision,
        rubric::Thresholds,
        score::{Score, Scored},
    },
    holdings::{snapshot::Snapshot, valuation::Valued},
    inquiry::method::{MethodDocument, Qualification},
    kernel::{History, Thing, View, Voice},
    theses::{
        hypothesis::{Hypothesis, missing_sides},
        thesis::Thesis,
        tripwire::{Checked, Status, Tripwire},
    },
    value::{Money, Symbol, figure::signed_percent},
};

/// Adds what has come of a thing that holds now.
pub(super) fn add_details(item: &mut Item, view: &View, history: History) {
    if let Some(thesis) = Thing::<Thesis>::of(history.clone()) {
        add_thesis(item, view, &thesis);
    } else if let Some(hypothesis) = Thing::<Hypothesis>::of(history.clone()) {
        add_hypothesis(item, view, hypothesis);
    } else if let Some(score) = Thing::<Score>::of(history.clone()) {
        let stands = view.newest_score(&score.symbol).is_some_and(|last| last.id() == score.id());
        let scored = if stands { view.scored_today(score) } else { view.scored(score) };
        add_score(item, &scored);
    } else if let Some(decision) = Thing::<Decision>::of(history.clone()) {
        let call = view.call(decision);
        add_call(item, view, &call);
        add_terms(item, view, &call);
    } else if let Some(appraisal) = Thing::<Appraisal>::of(history.clone()) {
        add_appraisal(item, view, &appraisal);
    } else if let Some(tripwire) = Thing::<Tripwire>::of(history.clone())
        && !history.is_shared()
    {
        add_tripwire(item, &view.check(tripwire));
    } else if let Some(document) = Thing::<MethodDocument>::of(history) {
        add_qualification(item, &view.qualification(&document));
    }
}

fn add_thesis(item: &mut Item, view: &View, thesis: &Thing<Thesis>) {
    let health = view.health(thesis);
    item.fact("health", json_name(health.level));
    item.optional_fact("health_ratio", health.shown_ratio());
    if let Some(on) = health.last_tested() {
        let remark = if health.not_tested_lately { ", not lately" } else { "" };
        item.fact("last_tested", format!("{on}{remark}"));
    }
    item.fact("time_pressure", json_name(thesis.time_pressure(view.today()).stage));
    let missing: Vec<_> =
        missing_sides(thesis, &view.cases(thesis)).into_iter().map(json_name).collect();
    if !missing.is_empty() {
        item.fact("no_open_case", missing.join(", "));
    }
}

fn add_hypothesis(item: &mut Item, view: &View, hypothesis: Thing<Hypothesis>) {
    let warnings = view.moved_goalposts(&hypothesis).into_iter().map(|moved| moved.sentence());
    item.list_fact("goalposts_moved", warnings);
    let case = view.case(hypothesis);
    if case.is_open() && case.hypothesis.due_on <= view.today() {
        item.fact("due", "now");
    }
    if let Some(resolution) = &case.resolution {
        let outcome = json_name(resolution.outcome);
        item.fact("outcome", format!("{outcome} on {}", resolution.resolved_on));
    }
}

fn add_score(item: &mut Item, scored: &Scored) {
    if let Some(composite) = &scored.composite {
        item.fact("composite", composite.shown);
        item.fact("action", json_name(composite.action));
        item.optional_fact("action_under_a_failing_thesis", composite.adjusted.map(json_name));
    }
    item.optional_fact("rubric_version", scored.rubric_version);
}

fn add_call(item: &mut Item, view: &View, call: &Call) {
    item.fact("verdict", call.verdict().label().to_lowercase());
    let so_far = view.so_far(call);
    if call.outcome().is_some() || so_far.is_some() {
        item.fact("result", view.judgement(call).to_string().to_lowercase());
    }
    if let Some(window) = so_far {
        let alpha = signed_percent(window.alpha());
        item.fact("alpha_so_far", format!("{alpha} by {}", window.exit_date));
    }
    if let Some(outcome) = call.outcome() {
        let alpha = signed_percent(outcome.window.alpha());
        item.fact("alpha", format!("{alpha} in {} trading days", outcome.days));
        let caveats = outcome.window.judged_alpha().reasons().join(" ");
        if !caveats.is_empty() {
            item.quote("caveats", caveats);
        }
    }
    if let Some(window) = view.provisional_window(call) {
        let alpha = signed_percent(window.alpha());
        item.fact(
            "provisional_alpha",
            format!("{alpha}, until the owner's app records the outcome"),
        );
    }
    let at_horizon = view.pending(call).into_iter().find(|(days, _)| *days == call.terms.horizon);
    if let Some((_, Some(wait))) = at_horizon {
        item.quote("pending", wait);
    }
}

/// All of a decision's details but its size, which no pack has.
fn add_terms(item: &mut Item, view: &View, call: &Call) {
    let details = view.details(&call.decision);
    if details.is_pass {
        item.fact("pass", "yes: looked, and did not buy. The rating only gives its direction.");
    }
    item.optional_fact("price", details.price.map(|it| format!("{} {}", it.amount, it.currency)));
    item.optional_fact("confidence", details.confidence);
    if let Some(aim) = view.aim(call) {
        item.fact("target", aim.target);
        if aim.restated.amount != aim.target.price {
            let Money { amount, currency } = aim.restated;
            item.fact("target_for_todays_shares", format!("{amount} {currency}"));
        }
        item.fact("target_status", aim.reach);
    }
}

fn add_appraisal(item: &mut Item, view: &View, appraisal: &Thing<Appraisal>) {
    let mut worths = view.worths(&appraisal.symbol).into_iter();
    let Some(worth) = worths.find(|it| it.has_split && it.appraisal == *appraisal) else { return };
    let Money { amount, currency } = worth.expected;
    let range = worth.scenarios.map(|[bear, _, bull]| {
        format!(", bear {} and bull {}", bear.value.round_dp(2), bull.value.round_dp(2))
    });
    let said = format!("{} {currency}{}", amount.round_dp(2), range.unwrap_or_default());
    item.fact("after_splits_since", said);
}

fn add_tripwire(item: &mut Item, checked: &Checked) {
    let status = match checked.status {
        Status::Tripped => "tripped",
        Status::Clear => "clear",
        Status::Unknown => "unknown",
    };
    item.fact("status", status);
    if let Some(reading) = checked.readings.first() {
        item.fact("reading", format!("{} on {}", checked.tripwire.shown(reading), reading.date));
    }
}

fn add_qualification(item: &mut Item, qualification: &Qualification) {
    if qualification.is_qualified() {
        item.fact("qualified", "yes");
    } else {
        item.fact("qualified", format!("no. {}", qualification.faults.join(" ")));
    }
    if qualification.is_partial {
        item.fact("partial", "yes. No snapshot is behind its numbers.");
    } else {
        item.fact("partial", "no");
    }
}

/// What one account holds of a symbol, under the digest of its snapshot or last transaction.
pub(super) fn position_item(
    view: &View,
    symbol: &Symbol,
    snapshot: &Thing<Snapshot>,
    held: &Valued,
) -> Item {
    let value = held.value.value().map(|value| value.amount.round_dp(2));
    // A stated cost is in the account's currency only where the value needed no converting.
    let is_in_currency = snapshot.is_worked_out() || held.value.caveats().is_empty();
    let cost = held.position.cost.filter(|_| is_in_currency);
    let gain = value.zip(cost).map(|(value, cost)| value - cost);
    let money = |amount: Option<Decimal>| match amount {
        Some(amount) => format!("{amount:.2} {}", snapshot.currency),
        None => "unknown".into(),
    };
    let settings = view.settings();
    let account_type =
        settings.account_types.get(&snapshot.account).map_or("unknown", String::as_str);

    let mut item = view.bare_item(snapshot.entry());
    item.kind = "position".into();
    item.quote("symbol", symbol);
    item.quote("account", &snapshot.account);
    item.quote("account_type", account_type);
    if snapshot.is_worked_out() {
        item.fact("worked_out_from_transactions_to", snapshot.date);
    } else {
        item.fact("observed_on", snapshot.date);
    }
    item.optional_fact("quantity", held.position.quantity);
    item.fact("value", money(value));
    item.fact("cost", money(cost));
    item.fact("unrealised_gain", money(gain));
    item.optional_fact("weight_in_account", held.weight.value().map(|weight| weight.round_dp(4)));
    item
}

impl View<'_> {
    /// The rubric in force, with the anchors of each dimension under its key.
    pub fn rubric_item(&self) -> Item {
        let recorded = self.rubric().filter(|rubric| rubric.entry().voice == Voice::User);
        let mut item = match &recorded {
            Some(rubric) => self.bare_item(rubric.entry()),
            None => Item {
                digest: None,
                kind: "rubric".into(),
                facts: [("author", "Priors".into()), ("state", "active".into())].into(),
                quoted: Vec::new(),
            },
        };
        let rubric = recorded.map(|rubric| rubric.body).unwrap_or_default();
        item.fact("thresholds", thresholds_in_words(&rubric.thresholds));
        for dimension in &rubric.dimensions {
            let anchors: Vec<_> = dimension
                .anchors
                .iter()
                .map(|anchor| format!("{}-{}: {}", anchor.from, anchor.to, anchor.meaning))
                .collect();
            item.quote(
                &dimension.key,
                format!("Weight {}. {}", dimension.weight, anchors.join(" ")),
            );
        }
        item
    }
}

fn thresholds_in_words(thresholds: &Thresholds) -> String {
    let Thresholds { buy_more, hold, trim } = thresholds;
    let buy_more = buy_more.map(|least| format!("BUY_MORE from {least}, ")).unwrap_or_default();
    format!("{buy_more}HOLD from {hold}, TRIM from {trim}, else EXIT")
}
