//! Which ranges make one series. That is told from their records, with no file loaded.
//!
//! Closes that agree with two series join them, and a series falls apart again when the import that
//! held it together is undone. So the order of the imports does not matter.

use std::{cmp::Reverse, collections::BTreeSet, sync::Arc};

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Listing, Prices};
use crate::{
    format::Draft,
    kernel::{Entry, Thing},
    value::{Digest, Instant},
};

const OFFERED: &str = "offered";

/// The ranges of one listing that continue each other. [`View::closes`] reads them.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub listing: Listing,
    pub from: NaiveDate,
    pub until: NaiveDate,
    /// Oldest first, and never empty.
    ranges: Arc<Vec<Thing<Prices>>>,
    last_stated: Option<(Instant, Instant, Digest)>,
}

impl Series {
    fn of(mut ranges: Vec<Thing<Prices>>) -> Option<Self> {
        ranges.sort_by_key(|range| range.history.first().order());
        Some(Self {
            listing: ranges.first()?.listing.clone(),
            from: ranges.iter().map(|range| range.from).min()?,
            until: ranges.iter().map(|range| range.until).max()?,
            last_stated: ranges.iter().flat_map(|it| it.history.heads()).map(Entry::order).max(),
            ranges: Arc::new(ranges),
        })
    }

    pub(crate) fn overlaps(&self, from: NaiveDate, until: NaiveDate) -> bool {
        self.from <= until && self.until >= from
    }

    /// The same without its days after `until`.
    pub(super) fn ending(&self, until: NaiveDate) -> Self {
        Self { until, ..self.clone() }
    }

    /// What a range names to continue it.
    pub(super) fn id(&self) -> Digest {
        self.ranges[0].series
    }

    /// The ranges that hold the closes from `day` on, and the last close before it.
    pub(super) fn ranges_from(&self, day: NaiveDate) -> impl Iterator<Item = &Thing<Prices>> {
        let ends = self.ranges.iter().map(|range| range.until);
        let last_before = ends.filter(|until| *until < day).max();
        self.ranges.iter().filter(move |range| last_before.is_none_or(|last| range.until >= last))
    }

    pub(crate) fn ranges_within(
        &self,
        from: NaiveDate,
        to: NaiveDate,
    ) -> impl Iterator<Item = Digest> {
        self.ranges
            .iter()
            .filter(move |range| range.from <= to && range.until >= from)
            .map(Thing::digest)
    }

    /// Each day on which it ended, until more was added.
    pub(crate) fn range_ends(&self) -> impl Iterator<Item = NaiveDate> {
        self.ranges.iter().map(|range| range.until).filter(|until| *until <= self.until)
    }

    /// Where it ended then. Nothing, if the journal had none of it.
    pub(crate) fn until_as_known(&self, at: Instant) -> Option<NaiveDate> {
        let known = self.ranges.iter().filter(|range| range.history.first().seen <= at);
        known.map(|range| range.until).max()
    }

    /// Whether a record is one of its ranges, or a copy of one.
    pub(crate) fn has_range(&self, digest: Digest) -> bool {
        self.ranges.iter().any(|range| range.history.contains(digest))
    }

    /// When any of it was last brought in, by an order that is the same on every device.
    pub(crate) fn last_stated(&self) -> Option<(Instant, Instant, Digest)> {
        self.last_stated
    }

    /// The record of its newest range.
    pub fn digest(&self) -> Digest {
        self.ranges[self.ranges.len() - 1].digest()
    }
}

/// All the closes that a range was cut from. A range of the first release does not say.
#[derive(Serialize, Deserialize)]
pub(super) struct Offered {
    pub from: NaiveDate,
    pub until: NaiveDate,
    /// The other series that they agreed with.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub joins: Vec<Digest>,
}

impl Offered {
    pub fn mark<'b>(&self, draft: Draft<'b>) -> Draft<'b> {
        draft.with(OFFERED, Some(json!(self)))
    }

    /// Over every copy of the range.
    fn of(range: &Thing<Prices>) -> Option<Self> {
        let mut copies = range.history.heads().iter().map(|head| head.record.optional(OFFERED));
        let first: Self = copies.next()??;
        copies.try_fold(first, |all: Self, copy: Option<Self>| {
            let Self { from, until, joins } = copy?;
            let joins = [all.joins, joins].concat();
            Some(Self { from: from.min(all.from), until: until.max(all.until), joins })
        })
    }
}

/// The ranges that have been found to agree, by the ids of their series.
struct Group {
    listing: Listing,
    ids: BTreeSet<Digest>,
    ranges: Vec<(Thing<Prices>, Option<Offered>)>,
}

impl Group {
    fn of(range: Thing<Prices>) -> Self {
        let offered = Offered::of(&range);
        let joined = offered.iter().flat_map(|offered| offered.joins.iter().copied());
        let ids = joined.chain([range.series]).collect();
        Self { listing: range.listing.clone(), ids, ranges: vec![(range, offered)] }
    }

    fn meets(&self, other: &Self) -> bool {
        self.listing == other.listing && !self.ids.is_disjoint(&other.ids)
    }

    fn joined(mut self, other: Self) -> Self {
        self.ids.extend(other.ids);
        self.ranges.extend(other.ranges);
        self
    }

    /// Its ranges, cut wherever nothing that stands reaches across.
    fn runs(self) -> Vec<Vec<Thing<Prices>>> {
        let mut spanned = Vec::new();
        for (range, offered) in self.ranges {
            let span = offered.map(|offered| (offered.from, offered.until));
            spanned.push((span.unwrap_or((NaiveDate::MIN, NaiveDate::MAX)), range));
        }
        spanned.sort_by_key(|(span, _)| *span);
        let mut runs: Vec<Vec<_>> = Vec::new();
        let mut reached = NaiveDate::MIN;
        for ((from, until), range) in spanned {
            match runs.last_mut() {
                Some(run) if from <= reached => run.push(range),
                _ => runs.push(vec![range]),
            }
            reached = reached.max(until);
        }
        runs
    }
}

pub(super) fn gather(ranges: impl Iterator<Item = Thing<Prices>>) -> Vec<Series> {
    let mut groups: Vec<Group> = Vec::new();
    for new in ranges.map(Group::of) {
        let (met, apart): (Vec<_>, _) = groups.into_iter().partition(|group| group.meets(&new));
        groups = apart;
        groups.extend(met.into_iter().chain([new]).reduce(Group::joined));
    }
    let mut all: Vec<_> = groups.into_iter().flat_map(Group::runs).filter_map(Series::of).collect();
    sort(&mut all);
    all
}

/// The most recent first, and of those the most fully adjusted, and then the last stated.
pub(super) fn sort(all: &mut [Series]) {
    all.sort_by_cached_key(|series| {
        Reverse((series.until, series.listing.adjustment, series.last_stated()))
    });
}
