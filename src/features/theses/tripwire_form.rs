//! Setting and correcting a tripwire.

use chrono::NaiveDate;
use leptos::prelude::*;
use priors_core::{
    Digest, Refusal, Symbol, Thing, View,
    gathered::{Line, Reported},
    hypothesis::{Hypothesis, Outcome, Side},
    sector,
    thesis::Thesis,
    tripwire::{Feed, Measure, Operator, Tripwire},
};
use rust_decimal::{Decimal, dec};
use serde::{Deserialize, Serialize};

use crate::{
    app::app,
    features::{company::words, theses::tripwire},
    ui::{
        dialog,
        form::{self, DraftKey, Field, Form, Number, Text, field, fields, pair},
        format, fresh,
        layout::aside,
        nothing, quiet_button,
        toast::Saved,
        writing,
    },
};

/// A [`Measure`] without its particulars.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum MeasureKind {
    Price,
    AgainstBenchmark,
    Weight,
    Exposure,
    Sector,
    Overlap,
    Metric,
    Reported,
    Economy,
}

impl MeasureKind {
    /// The side on which it is most often a reason to sell.
    fn usual_operator(self) -> Operator {
        match self {
            Self::Price | Self::AgainstBenchmark | Self::Reported => Operator::Below,
            _ => Operator::Above,
        }
    }
}

/// The comparison follows what is watched, unless the user has chosen another.
fn follow_kind(form: Form<TripwireFields>) {
    let kind = field!(form.kind).watch();
    let follow = move |now: &Option<MeasureKind>, before: Option<&Option<MeasureKind>>, _| {
        let usual = before.copied().flatten().map(MeasureKind::usual_operator);
        if form.with(|typed| typed.operator) == usual {
            field!(form.operator).set(now.map(MeasureKind::usual_operator));
        }
    };
    Effect::watch(move || kind.get(), follow, false);
}

const MEASURES: [(MeasureKind, &str); 9] = [
    (MeasureKind::Price, "A price"),
    (MeasureKind::Reported, "A figure that a company reports"),
    (MeasureKind::AgainstBenchmark, "A return against the index"),
    (MeasureKind::Weight, "A position's weight"),
    (MeasureKind::Exposure, "Exposure to a company, through funds"),
    (MeasureKind::Sector, "Exposure to a sector, through funds"),
    (MeasureKind::Overlap, "The overlap of two funds"),
    (MeasureKind::Economy, "An economic series"),
    (MeasureKind::Metric, "A figure that I record myself"),
];

const SERIES: [&str; 8] =
    ["UNRATE", "CPIAUCSL", "FEDFUNDS", "DGS10", "T10Y2Y", "GDPC1", "HOUST", "DCOILWTICO"];

const PROPOSALS: [(Outcome, &str); 2] =
    [(Outcome::Invalidated, "The claim is false"), (Outcome::Confirmed, "The claim is true")];

/// What a tripwire is set on. Only one on a case proposes an outcome.
#[derive(Clone, Copy, PartialEq)]
enum SetOn {
    Thesis,
    Case,
}

fields! {
    struct TripwireFields {
        kind: Option<MeasureKind>,
        symbol: Text,
        /// The second fund of an overlap.
        other: Text,
        since: Option<NaiveDate>,
        /// Of a sector or a metric, or the code of a series.
        name: Text,
        /// The key of a reported figure.
        figure: Text,
        /// Of a series, on a year before.
        growth: bool,
        operator: Option<Operator>,
        /// In the unit that [`typed_unit`] gives.
        threshold: Number,
        readings: Number,
        proposes: Option<Outcome>,
    }
}

impl TripwireFields {
    fn starting(thesis: &Thing<Thesis>, case_side: Option<Side>) -> Self {
        let symbol = |at: usize| Text::maybe(thesis.symbols.get(at).map(|member| &member.symbol));
        Self {
            kind: Some(MeasureKind::Price),
            symbol: symbol(0),
            other: symbol(1),
            since: Some(thesis.start()),
            figure: Text::of(Line::Revenue.growth()),
            operator: Some(MeasureKind::Price.usual_operator()),
            readings: Number::of(1),
            proposes: case_side.map(|side| match side {
                Side::Bull => Outcome::Invalidated,
                Side::Bear => Outcome::Confirmed,
            }),
            ..Self::default()
        }
    }

    fn of(tripwire: &Tripwire) -> Self {
        let threshold = match typed_unit(&tripwire.measure) {
            Some(unit) => (tripwire.threshold / unit).normalize(),
            None => tripwire.threshold,
        };
        Self {
            operator: Some(tripwire.operator),
            threshold: Number::of(threshold),
            readings: Number::of(tripwire.readings),
            proposes: tripwire.proposes,
            ..Self::of_measure(&tripwire.measure)
        }
    }

    fn of_measure(measure: &Measure) -> Self {
        let with_symbol = |kind, symbol: &Symbol| Self {
            kind: Some(kind),
            symbol: Text::of(symbol),
            ..Self::default()
        };
        let with_name =
            |kind, name: &str| Self { kind: Some(kind), name: Text::of(name), ..Self::default() };
        match measure {
            Measure::Price { symbol } => with_symbol(MeasureKind::Price, symbol),
            Measure::AgainstBenchmark { symbol, since } => {
                Self { since: Some(*since), ..with_symbol(MeasureKind::AgainstBenchmark, symbol) }
            }
            Measure::Weight { symbol } => with_symbol(MeasureKind::Weight, symbol),
            Measure::Exposure { symbol } => with_symbol(MeasureKind::Exposure, symbol),
            Measure::Sector { name } => with_name(MeasureKind::Sector, name),
            Measure::Overlap { symbol, other } => {
                Self { other: Text::of(other), ..with_symbol(MeasureKind::Overlap, symbol) }
            }
            Measure::Metric { name } => match measure.feed() {
                Some(Feed::Company(symbol, figure)) => {
                    Self { figure: Text::of(figure), ..with_symbol(MeasureKind::Reported, &symbol) }
                }
                Some(feed) => Self {
                    growth: measure.is_fraction(),
                    ..with_name(MeasureKind::Economy, feed.series().unwrap_or_default())
                },
                None => with_name(MeasureKind::Metric, name),
            },
        }
    }

    fn read_measure(&self) -> Result<Measure, Refusal> {
        Ok(match self.kind {
            Some(MeasureKind::Price) => Measure::Price { symbol: self.symbol.parse()? },
            Some(MeasureKind::AgainstBenchmark) => Measure::AgainstBenchmark {
                symbol: self.symbol.parse()?,
                since: self.since.ok_or(Refusal::Missing("the day to start from"))?,
            },
            Some(MeasureKind::Weight) => Measure::Weight { symbol: self.symbol.parse()? },
            Some(MeasureKind::Exposure) => Measure::Exposure { symbol: self.symbol.parse()? },
            Some(MeasureKind::Sector) => Measure::Sector { name: self.name.trimmed() },
            Some(MeasureKind::Overlap) => {
                Measure::Overlap { symbol: self.symbol.parse()?, other: self.other.parse()? }
            }
            Some(MeasureKind::Reported) => {
                Feed::Company(self.symbol.parse()?, self.reported()).measure()
            }
            Some(MeasureKind::Economy) => {
                let series = Feed::economy(&self.name.trimmed())?;
                if self.growth { series.growth() } else { series }.measure()
            }
            Some(MeasureKind::Metric) | None => Measure::Metric { name: self.name.trimmed() },
        })
    }

    /// With none chosen, it is the one that the list shows first.
    fn reported(&self) -> Reported {
        self.figure.parse().unwrap_or(Line::Revenue.level())
    }

    /// What follows the label of the threshold.
    fn unit_in_words(&self) -> String {
        let symbol = self.symbol.parse().ok().filter(|_| self.kind == Some(MeasureKind::Price));
        let currency = symbol.and_then(|symbol| app().read(|view| view.unit_of_price(&symbol)));
        currency.map_or_else(|| self.fixed_unit().into(), |currency| format!(", in {currency}"))
    }

    fn fixed_unit(&self) -> &'static str {
        match self.kind {
            Some(MeasureKind::Reported) => words::typed_unit(self.reported()).1,
            Some(MeasureKind::Economy) if !self.growth => "",
            Some(MeasureKind::Price | MeasureKind::Metric) => "",
            Some(MeasureKind::AgainstBenchmark) => ", in points",
            _ => ", in %",
        }
    }

    fn read(&self) -> Result<Tripwire, Refusal> {
        let measure = self.read_measure()?;
        let mut threshold = self.threshold.decimal()?.ok_or(Refusal::Missing("a threshold"))?;
        if let Some(unit) = typed_unit(&measure) {
            threshold = threshold.saturating_mul(unit).normalize();
        }
        let operator = self.operator.ok_or(Refusal::Missing("a comparison"))?;
        let readings =
            self.readings.whole().ok_or(Refusal::Missing("a whole number of readings"))?;
        Ok(Tripwire { measure, operator, threshold, readings, proposes: self.proposes })
    }

    fn set_on(&self) -> SetOn {
        if self.proposes.is_some() { SetOn::Case } else { SetOn::Thesis }
    }
}

/// What one is worth as it is typed, where that is not one.
fn typed_unit(measure: &Measure) -> Option<Decimal> {
    match measure.feed() {
        Some(Feed::Company(_, figure)) => Some(words::typed_unit(figure).0),
        _ => measure.is_fraction().then_some(dec!(0.01)),
    }
}

fn controls(form: Form<TripwireFields>, set_on: SetOn) -> AnyView {
    let proposes = (set_on == SetOn::Case).then(|| {
        field!(form.proposes)
            .select("If it is met, suggest that", PROPOSALS)
            .hint("It never resolves anything itself.")
            .view()
    });
    follow_kind(form);
    let kind = field!(form.kind).watch();
    let readings = fresh(move || {
        let is_reported = kind.get() == Some(MeasureKind::Reported);
        let label = if is_reported { "Quarters in a row" } else { "Readings in a row" };
        field!(form.readings).number(label).range(1, 60).view()
    });
    (
        field!(form.kind).select("Watch", MEASURES).view(),
        condition_controls(form),
        present_reading(form),
        pair((readings, proposes)),
    )
        .into_any()
}

/// The controls that depend on the kind of measure.
fn condition_controls(form: Form<TripwireFields>) -> AnyView {
    let kind = field!(form.kind).watch();
    let unit = Memo::new(move |_| form.with(TripwireFields::unit_in_words));
    let symbols = app().read(|view| view.known_symbols());
    let metrics = app().read(|view| view.metric_names());
    fresh(move || {
        let kind = kind.get();
        let symbol = |field: Field<Text>, label: &str| field.line(label).suggest(&symbols).view();
        let subject = match kind {
            Some(MeasureKind::Price | MeasureKind::Weight | MeasureKind::Exposure) | None => {
                symbol(field!(form.symbol), "Symbol")
            }
            Some(MeasureKind::AgainstBenchmark) => {
                let since = field!(form.since).date("Since").view();
                (symbol(field!(form.symbol), "Symbol"), since).into_any()
            }
            Some(MeasureKind::Sector) => {
                field!(form.name).line("Sector").suggest(sector::names()).view()
            }
            Some(MeasureKind::Overlap) => {
                let fund = symbol(field!(form.symbol), "Fund");
                (fund, symbol(field!(form.other), "Other fund")).into_any()
            }
            Some(MeasureKind::Reported) => {
                let figures = Reported::all().map(|figure| (Text::of(figure), figure.label()));
                let figure = field!(form.figure).select("Figure", figures).view();
                (symbol(field!(form.symbol), "Symbol"), figure).into_any()
            }
            Some(MeasureKind::Economy) => {
                let code = field!(form.name).line("Its code at FRED").suggest(SERIES);
                let hint = "Such as UNRATE for unemployment, or CPIAUCSL for consumer prices.";
                let growth = field!(form.growth).tick("Watch its growth on a year before");
                (code.hint(hint).view(), growth).into_any()
            }
            Some(MeasureKind::Metric) => field!(form.name)
                .line("Name of the figure")
                .placeholder("Data center revenue")
                .suggest(&metrics)
                .view(),
        };
        let operators = Operator::ALL.map(|operator| (operator, operator.label()));
        let operator = field!(form.operator).select("Tell me when it is", operators).view();
        let threshold = fresh(move || {
            field!(form.threshold).number(&format!("Threshold{}", unit.get())).view()
        });
        (pair(subject), pair((operator, threshold))).into_any()
    })
}

/// What a share of the portfolio or a gathered figure is now, so that a misspelt name or a wrong
/// unit shows before it is saved.
fn present_reading(form: Form<TripwireFields>) -> AnyView {
    let measure = Memo::new(move |_| form.with(|typed| typed.read_measure().ok()));
    fresh(move || match measure.get() {
        Some(Measure::Sector { name }) if name.is_empty() => nothing(),
        Some(
            share @ (Measure::Weight { .. } | Measure::Exposure { .. } | Measure::Sector { .. }),
        ) => aside(app().read(|view| reading_in_words(view, &share))),
        Some(fed) if fed.feed().is_some() => aside(app().read(|view| reading_in_words(view, &fed))),
        _ => nothing(),
    })
}

fn reading_in_words(view: &View, measure: &Measure) -> String {
    let found = view.reading(measure);
    let Some(reading) = found.value() else {
        return format::message(found.reasons().join(" "));
    };
    if let Some(feed) = measure.feed() {
        let shown = reading.value.round_dp(3).normalize();
        return tripwire::describe_fed(view, &feed, shown, reading);
    }
    let at_least = if reading.at_most > reading.value { "at least " } else { "" };
    let share = format::percent(reading.value);
    format!("It was {at_least}{share} on {}.", format::date(reading.date))
}

/// Sets one on `case`, or on the thesis.
pub fn button(thesis: &Thing<Thesis>, case: Option<&Thing<Hypothesis>>) -> AnyView {
    let (id, revision) = match case {
        Some(case) => (case.id(), case.digest()),
        None => (thesis.id(), thesis.digest()),
    };
    let start = TripwireFields::starting(thesis, case.map(|case| case.side));
    writing(quiet_button("Set a sell condition", move || open(id, revision, start.clone())))
}

/// `id` and `revision` are those of the thesis or case that it is set on.
fn open(id: Digest, revision: Digest, start: TripwireFields) {
    dialog::open("Set a sell condition", move || {
        let form = Form::with_draft(DraftKey::new("tripwire").and(id), start.clone());
        form.show("Set condition", controls(form, start.set_on()), move |act, typed| {
            act.set_tripwire(revision, &typed.read()?)?;
            Ok(Saved::new("Set. Today will tell you when it is met."))
        })
    });
}

pub fn correct(tripwire: &Thing<Tripwire>) -> AnyView {
    let threshold = app().read(|view| view.threshold_today(tripwire));
    let start = TripwireFields::of(&Tripwire { threshold, ..Tripwire::clone(tripwire) });
    let set_on = start.set_on();
    form::correction(tripwire, start, |form| controls(form, set_on), TripwireFields::read)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn released_draft(kind: &str) -> TripwireFields {
        form::from_draft(json!({
            "kind": kind,
            "symbol": "VTI",
            "other": "QQQ",
            "since": "2026-03-06",
            "name": "Energy",
            "operator": "at_least",
            "threshold": "40",
            "readings": "2",
            "proposes": "confirmed",
        }))
    }

    #[test]
    fn a_released_draft_is_read() {
        let measure =
            Measure::Overlap { symbol: "VTI".parse().unwrap(), other: "QQQ".parse().unwrap() };
        let expected = Tripwire {
            measure,
            operator: Operator::AtLeast,
            threshold: dec!(0.4),
            readings: 2,
            proposes: Some(Outcome::Confirmed),
        };
        assert_eq!(released_draft("overlap").read(), Ok(expected));
    }

    #[test]
    fn a_correction_starts_from_the_tripwire_whatever_it_measures() {
        let kinds =
            ["price", "against_benchmark", "weight", "exposure", "sector", "overlap", "metric"];
        for kind in kinds {
            let tripwire = released_draft(kind).read().unwrap();
            assert_eq!(json!(tripwire.measure)["kind"], kind);
            assert_eq!(TripwireFields::of(&tripwire).read(), Ok(tripwire));
        }
    }

    #[test]
    fn a_gathered_figure_is_typed_in_percent_or_millions_and_comes_back_so() {
        let cases = [
            ("reported", "revenue_growth", false, "sec:VTI:revenue_growth", dec!(0.4)),
            ("reported", "revenue", false, "sec:VTI:revenue", dec!(40_000_000)),
            ("reported", "diluted_eps", false, "sec:VTI:diluted_eps", dec!(40)),
            ("economy", "", false, "fred:ENERGY", dec!(40)),
            ("economy", "", true, "fred:ENERGY:growth", dec!(0.4)),
        ];
        for (kind, figure, growth, name, threshold) in cases {
            let typed = TripwireFields { figure: Text::of(figure), growth, ..released_draft(kind) };
            let tripwire = typed.read().unwrap();
            assert_eq!(tripwire.measure, Measure::Metric { name: name.into() });
            assert_eq!(tripwire.threshold, threshold);
            assert_eq!(TripwireFields::of(&tripwire).read(), Ok(tripwire));
        }
    }

    #[test]
    fn it_needs_a_start_a_threshold_and_a_whole_number_of_readings() {
        let mut typed = released_draft("against_benchmark");
        typed.readings = Number::of(dec!(1.5));
        assert_eq!(typed.read(), Err(Refusal::Missing("a whole number of readings")));
        typed.threshold = Number::default();
        assert_eq!(typed.read(), Err(Refusal::Missing("a threshold")));
        typed.since = None;
        assert_eq!(typed.read(), Err(Refusal::Missing("the day to start from")));
    }
}
