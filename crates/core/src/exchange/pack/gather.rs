//! Choosing what a pack could hold, before the budget has its say.

use std::collections::{BTreeMap, HashSet};

use super::{Contents, Header, Heading, Item, Request, Section, Subject};
use crate::{
    calls::call::Call,
    format::{Body, Record, Rel},
    inquiry::{
        report::Report,
        research::{self, Goal, Question},
        state::State,
    },
    kernel::{Entry, History, Thing, View, Voice, kind::Sharing},
    theses::{thesis::Thesis, tripwire::Tripwire},
    value::{Digest, Instant, Refusal, Symbol},
};

pub(super) const FORMAT: &str = "priors-pack/1";

struct Gatherer<'a> {
    view: &'a View<'a>,
    request: &'a Request,
    sections: BTreeMap<Heading, Vec<Vec<Item>>>,
    placed: HashSet<Digest>,
    known_until: Option<Instant>,
    lead: Option<Heading>,
    proposals: HashSet<Digest>,
    filtered: usize,
}

pub(super) fn contents(view: &View, request: &Request) -> Result<Contents, Refusal> {
    let mut pack = Gatherer {
        view,
        request,
        sections: BTreeMap::new(),
        placed: HashSet::new(),
        known_until: None,
        lead: None,
        proposals: HashSet::new(),
        filtered: 0,
    };
    match &request.subject {
        Subject::Journal => pack.journal(),
        Subject::Thesis(id) => pack.thesis(&own::<Thesis>(view, *id)?),
        Subject::Holding(symbol) => pack.holding(&view.names().of(symbol)),
        Subject::Goal(id) => pack.goal(&own::<Goal>(view, *id)?.history),
    }
    Ok(Contents {
        header: Header {
            format: FORMAT.into(),
            on: view.today(),
            known_until: pack.known_until,
            request: request.clone(),
        },
        sections: pack
            .sections
            .into_iter()
            .map(|(heading, groups)| Section { heading, groups })
            .collect(),
        lead: pack.lead,
        proposals: pack.proposals.len(),
        filtered: pack.filtered,
    })
}

fn own<B: Body>(view: &View, id: Digest) -> Result<Thing<B>, Refusal> {
    let thing = view.thing::<B>(id).ok_or(Refusal::Unknown(id))?;
    if thing.history.is_shared() { Err(Refusal::Shared) } else { Ok(thing) }
}

/// A record without a receipt is seen at whatever instant it is asked about, which would make two
/// packs of one journal differ.
pub(super) fn arrived(view: &View, entry: &Entry) -> Instant {
    if entry.seen == view.moment.instant() { entry.record.recorded_at() } else { entry.seen }
}

impl Gatherer<'_> {
    fn journal(&mut self) {
        let theses: Vec<_> = self.view.theses().into_iter().filter(Thing::is_active).collect();
        theses.iter().for_each(|thesis| self.summary(thesis));
        self.view
            .all::<Goal>()
            .listed()
            .iter()
            .rev()
            .for_each(|goal| self.add(Heading::HoldsNow, &goal.history, &[]));
        self.research(self.view.research());
        theses.iter().for_each(|thesis| self.parts(thesis));
        if !self.request.without_amounts {
            let watched: Vec<_> =
                self.view.watchlist().into_iter().map(|watched| watched.symbol).collect();
            watched.iter().for_each(|symbol| self.position(symbol));
            watched
                .iter()
                .filter_map(|symbol| self.view.newest_score(symbol))
                .for_each(|score| self.add(Heading::Scores, &score.history, &[]));
            self.calls(self.view.calls().iter().filter(|call| !call.terms.routine).cloned());
            self.reports(self.view.all::<Report>().held.into_iter().rev());
            self.rubric();
        }
    }

    fn thesis(&mut self, thesis: &Thing<Thesis>) {
        self.summary(thesis);
        self.parts(thesis);
        self.research(self.view.research_on(&thesis.history));
        if !self.request.without_amounts {
            self.view
                .latest_scores(thesis)
                .values()
                .for_each(|scored| self.add(Heading::Scores, &scored.score.history, &[]));
            thesis.symbols.iter().for_each(|member| self.precedents(&member.symbol));
            self.calls(self.view.calls_under(thesis));
            self.reports(self.view.reports(thesis));
            self.rubric();
        }
    }

    fn holding(&mut self, symbol: &Symbol) {
        let view = self.view;
        for thesis in view.theses().iter().filter(|thesis| view.names_in(thesis, symbol)) {
            self.summary(thesis);
            self.parts(thesis);
            self.research(view.research_on(&thesis.history));
        }
        if !self.request.without_amounts {
            self.position(symbol);
            view.score_histories(symbol)
                .iter()
                .rev()
                .for_each(|score| self.add(Heading::Scores, score, &[]));
            self.precedents(symbol);
            self.calls(
                view.calls_on(symbol)
                    .into_iter()
                    .filter(|call| call.settled().is_none() && !call.terms.routine),
            );
            self.rubric();
        }
    }

    fn goal(&mut self, goal: &History) {
        self.add(Heading::HoldsNow, goal, &[]);
        self.revisions(goal);
        self.research(self.view.research_on(goal));
    }

    fn summary(&mut self, thesis: &Thing<Thesis>) {
        self.add(Heading::HoldsNow, &thesis.history, &[]);
        self.revisions(&thesis.history);
        self.view
            .assessment(thesis)
            .iter()
            .for_each(|made| self.add(Heading::HoldsNow, &made.history, &[]));
        self.view
            .closing(thesis)
            .iter()
            .for_each(|closing| self.add(Heading::HoldsNow, &closing.history, &[]));
    }

    fn parts(&mut self, thesis: &Thing<Thesis>) {
        let (view, cases) = (self.view, self.view.cases(thesis));
        for case in &cases {
            self.add(
                Heading::Hypotheses,
                &case.hypothesis.history,
                Vec::from_iter(case.resolution.as_ref().map(Thing::entry)).as_slice(),
            );
            self.proposals
                .extend(case.unsettled.iter().flat_map(History::proposals).map(Entry::digest));
        }
        let about = || cases.iter().map(|case| &case.hypothesis.history).chain([&thesis.history]);
        let mut findings: Vec<_> = about().flat_map(|about| view.findings(thesis, about)).collect();
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.evidence.history.first().order()));
        // Sides take turns, so that a tight budget cannot leave only one of them.
        let mut turns: BTreeMap<&str, usize> = BTreeMap::new();
        let mut turn = |side| *turns.entry(side).and_modify(|n| *n += 1).or_default();
        let mut findings: Vec<_> = findings
            .iter()
            .map(|finding| (turn(finding.evidence.direction.label()), finding))
            .collect();
        findings.sort_by_key(|(turn, _)| *turn);
        findings
            .iter()
            .for_each(|(_, finding)| self.add(Heading::Evidence, &finding.evidence.history, &[]));
        let wires = about()
            .filter(|_| !self.request.without_amounts)
            .flat_map(|on| view.parts::<Tripwire>(on).listed());
        wires
            .collect::<Vec<_>>()
            .iter()
            .for_each(|wire| self.add(Heading::Tripwires, &wire.history, &[]));
    }

    fn research(&mut self, histories: Vec<History>) {
        for history in histories.iter().rev() {
            let is_open = history.shown().record.is::<Question>()
                && self.view.condition(history.shown()).state != State::Superseded;
            self.add(
                if is_open { Heading::OpenQuestions } else { Heading::Research },
                history,
                &[],
            );
            self.revisions(history);
        }
    }

    /// What it first said, and each correction since, apart from what holds now.
    fn revisions(&mut self, history: &History) {
        let (corrections, first) = (history.corrections(), history.first());
        if corrections.is_empty()
            || matches!(self.view.condition(history.shown()).state, State::Failed | State::Expired)
        {
            return;
        }
        self.place(Heading::FirstConcluded, vec![(first, self.view.item(first))]);
        for (entry, changes) in corrections {
            self.place(
                Heading::CorrectedLater,
                vec![(entry, self.view.correction_item(entry, changes))],
            );
        }
    }

    fn position(&mut self, symbol: &Symbol) {
        let view = self.view;
        let stake = view.whole().and_then(|mut whole| whole.positions.remove(symbol));
        for (snapshot, held) in stake.iter().flat_map(|stake| &stake.holdings) {
            let (mut item, value) = (
                view.bare_item(snapshot.entry()),
                held.value.value().map(|value| value.amount.round_dp(2)),
            );
            // A cost is in the account's currency only where the value needed no converting.
            let cost = held.position.cost.filter(|_| held.value.caveats().is_empty());
            let amount = |amount: Option<rust_decimal::Decimal>| {
                Some(amount.map_or("unknown".into(), |amount| {
                    format!("{amount:.2} {}", snapshot.currency)
                }))
            };
            item.kind = "position".into();
            item.quote("symbol", Some(symbol));
            item.quote("account", Some(&snapshot.account));
            item.quote(
                "account_type",
                view.settings()
                    .account_types
                    .get(&snapshot.account)
                    .map(String::as_str)
                    .or(Some("unknown")),
            );
            item.fact("observed_on", Some(snapshot.date));
            item.fact("quantity", held.position.quantity);
            item.fact("value", amount(value));
            item.fact("cost", amount(cost));
            item.fact("unrealised_gain", amount(value.zip(cost).map(|(value, cost)| value - cost)));
            item.fact("weight_in_account", held.weight.value().map(|weight| weight.round_dp(4)));
            let heading =
                heading_of(view.condition(snapshot.entry()).state).unwrap_or(Heading::Position);
            self.place(heading, vec![(snapshot.entry(), item)]);
        }
    }

    fn precedents(&mut self, symbol: &Symbol) {
        let found = self.view.precedents(symbol, self.view.today());
        self.calls(found.own.into_iter().chain(found.others));
    }

    fn calls(&mut self, calls: impl IntoIterator<Item = Call>) {
        for call in calls {
            let lessons = call.lessons.iter().filter(|_| call.can_teach().is_ok());
            self.add(
                Heading::Decisions,
                &call.decision.history,
                &lessons.map(Thing::entry).collect::<Vec<_>>(),
            );
        }
    }

    fn reports(&mut self, reports: impl IntoIterator<Item = Thing<Report>>) {
        for report in reports {
            let documents = self.view.method_documents(&report.history);
            self.add(
                Heading::Reports,
                &report.history,
                &documents.iter().map(Thing::entry).collect::<Vec<_>>(),
            );
        }
    }

    fn rubric(&mut self) {
        self.sections.insert(Heading::Rubric, vec![vec![self.view.rubric_item()]]);
    }

    /// Places a thing, with whatever contradicts it and with its `companions`.
    fn add(&mut self, usual: Heading, history: &History, companions: &[&Entry]) {
        let view = self.view;
        let marks = view.histories_linking(
            Rel::PartOf,
            history,
            Record::is::<crate::inquiry::state::StateChange>,
        );
        self.proposals
            .extend(marks.iter().chain([history]).flat_map(History::proposals).map(Entry::digest));
        if history.heads().is_empty() || !self.placed.insert(history.shown().digest()) {
            return;
        }
        let mut group = vec![history.shown().clone()];
        let mut at = 0;
        while let Some(entry) = group.get(at) {
            let others = view.condition(entry).other_side.into_iter();
            let others: Vec<_> =
                others.filter(|other| self.placed.insert(other.digest())).collect();
            group.extend(others);
            at += 1;
        }
        let heading = heading_of(view.condition(history.shown()).state).unwrap_or(usual);
        let private = |entry: &Entry| {
            !(research::KINDS.contains(&entry.record.kind())
                || entry.record.is_of_kind(|kind| kind.sharing == Sharing::Argument))
        };
        if self.request.without_amounts && group.iter().any(private) {
            self.filtered += group.len();
            return;
        }
        let (apart, beside): (Vec<&Entry>, Vec<&Entry>) =
            companions.iter().partition(|entry| heading_of(view.condition(entry).state).is_some());
        self.place(
            heading,
            group.iter().chain(beside).map(|entry| (entry, view.item(entry))).collect(),
        );
        apart
            .into_iter()
            .filter_map(|entry| view.history(entry.digest()))
            .for_each(|history| self.add(usual, &history, &[]));
    }

    fn place(&mut self, heading: Heading, group: Vec<(&Entry, Item)>) {
        let Request { from, until, states, subject, .. } = self.request;
        let is_wanted = |(entry, item): &(&Entry, Item)| {
            let day = entry.record.recorded_at().date_naive();
            let is_subject = matches!(subject, Subject::Thesis(id) | Subject::Goal(id) if self.view.history(*id).is_some_and(|own| own.shown() == *entry));
            (is_subject && heading != Heading::CorrectedLater)
                || (from.is_none_or(|from| from <= day)
                    && until.is_none_or(|until| day <= until)
                    && (states.is_empty()
                        || states.iter().any(|state| {
                            item.facts.get("state").is_some_and(|own| own == state.name())
                        })))
        };
        if !group.iter().any(is_wanted) {
            self.filtered += group.len();
            return;
        }
        self.known_until =
            group.iter().map(|(entry, _)| arrived(self.view, entry)).chain(self.known_until).max();
        self.lead.get_or_insert(heading);
        self.sections
            .entry(heading)
            .or_default()
            .push(group.into_iter().map(|(_, item)| item).collect());
    }
}

/// The states whose items appear only under a heading of their own.
fn heading_of(state: State) -> Option<Heading> {
    match state {
        State::Disputed => Some(Heading::Disputed),
        State::Failed => Some(Heading::Failed),
        State::Expired => Some(Heading::Expired),
        _ => None,
    }
}

impl View<'_> {
    /// The rubric in force, with the anchors of each dimension under its key.
    pub fn rubric_item(&self) -> Item {
        let recorded = self.rubric().filter(|rubric| rubric.entry().voice == Voice::User);
        let unrecorded = Item {
            digest: None,
            kind: "rubric".into(),
            facts: [("author", "Priors".into()), ("state", "active".into())].into(),
            quoted: Vec::new(),
        };
        let mut item =
            recorded.as_ref().map_or(unrecorded, |rubric| self.bare_item(rubric.entry()));
        let rubric = recorded.map(|rubric| rubric.body).unwrap_or_default();
        let bars = rubric.thresholds;
        let buy = bars.buy_more.map(|bar| format!("BUY_MORE from {bar}, ")).unwrap_or_default();
        item.fact(
            "thresholds",
            Some(format!("{buy}HOLD from {}, TRIM from {}, else EXIT", bars.hold, bars.trim)),
        );
        for dimension in &rubric.dimensions {
            let anchors: Vec<_> = dimension
                .anchors
                .iter()
                .map(|anchor| format!("{}-{}: {}", anchor.from, anchor.to, anchor.meaning))
                .collect();
            item.quote(
                &dimension.key,
                Some(format!("Weight {}. {}", dimension.weight, anchors.join(" "))),
            );
        }
        item
    }
}
