//! Setting a tripwire, and recording a metric for one to read.

use leptos::prelude::*;
use priors_core::{
    Refusal, Symbol, Thing,
    hypothesis::{Hypothesis, Side},
    metric::Metric,
    sector,
    thesis::Thesis,
    tripwire::{Measure, Operator, Tripwire},
};
use rust_decimal::{Decimal, dec};

use crate::{
    app::app,
    browser::clock,
    features::records::correct,
    ui::{
        dialog,
        forms::{Form, Values, name_of, pair},
        fresh, quiet_button,
        toast::Saved,
        writing,
    },
};

const MEASURES: [(&str, &str); 7] = [
    ("price", "A price"),
    ("against_benchmark", "A return against the benchmark"),
    ("weight", "A position's weight"),
    ("exposure", "Exposure to a company, through funds"),
    ("sector", "Exposure to a sector, through funds"),
    ("overlap", "The overlap of two funds"),
    ("metric", "A figure that I record myself"),
];

fn measure(values: &Values) -> Result<Measure, Refusal> {
    let symbol = |name| values.text(name).parse::<Symbol>();
    Ok(match values.text("kind").as_str() {
        "price" => Measure::Price { symbol: symbol("symbol")? },
        "against_benchmark" => Measure::AgainstBenchmark {
            symbol: symbol("symbol")?,
            since: values.required("since", "the day to start from")?,
        },
        "weight" => Measure::Weight { symbol: symbol("symbol")? },
        "exposure" => Measure::Exposure { symbol: symbol("symbol")? },
        "sector" => Measure::Sector { name: values.text("name") },
        "overlap" => Measure::Overlap { symbol: symbol("symbol")?, other: symbol("other")? },
        _ => Measure::Metric { name: values.text("name") },
    })
}

fn read(values: &Values) -> Result<Tripwire, Refusal> {
    let (measure, typed) =
        (measure(values)?, values.decimal("threshold")?.ok_or(Refusal::Missing("a threshold"))?);
    Ok(Tripwire {
        threshold: if measure.is_fraction() { (typed * dec!(0.01)).normalize() } else { typed },
        measure,
        operator: values.choice("operator", "a comparison")?,
        readings: values.required("readings", "a whole number of readings")?,
        proposes: values.choice("proposes", "").ok(),
    })
}

fn fields(form: Form, on_a_case: bool) -> AnyView {
    let (kind, (symbols, metrics)) =
        (form.watch("kind"), app().read(|view| (view.known_symbols(), view.metric_names())));
    let particulars = fresh(move || {
        let symbol = |name, label| form.line(name, label).suggest(&symbols).view();
        let (subject, unit) = match kind.get().as_str() {
            "price" => (symbol("symbol", "Symbol"), "Threshold"),
            "against_benchmark" => (
                (symbol("symbol", "Symbol"), form.date("since", "Since").view()).into_any(),
                "Threshold, in points",
            ),
            "sector" => {
                (form.line("name", "Sector").suggest(sector::names()).view(), "Threshold, in %")
            }
            "overlap" => (
                (symbol("symbol", "Fund"), symbol("other", "Other fund")).into_any(),
                "Threshold, in %",
            ),
            "metric" => (
                form.line("name", "Name of the figure")
                    .placeholder("Data center revenue")
                    .suggest(&metrics)
                    .view(),
                "Threshold",
            ),
            _ => (symbol("symbol", "Symbol"), "Threshold, in %"),
        };
        let operator = form
            .select(
                "operator",
                "Trips when it is",
                Operator::ALL.map(|operator| (name_of(operator), operator.label())),
            )
            .view();
        (pair(subject), pair((operator, form.number("threshold", unit).view()))).into_any()
    });
    let outcomes = [("invalidated", "The claim is false"), ("confirmed", "The claim is true")];
    let proposes = on_a_case.then(|| {
        form.select("proposes", "Tripping suggests", outcomes)
            .hint("It never resolves anything itself.")
            .view()
    });
    (
        form.select("kind", "Watch", MEASURES).view(),
        particulars,
        pair((form.number("readings", "Readings in a row").range(1, 60).view(), proposes)),
    )
        .into_any()
}

/// Sets one on `case`, or on the thesis.
pub fn button(thesis: &Thing<Thesis>, case: Option<&Thing<Hypothesis>>) -> AnyView {
    let (id, on) = case.map_or((thesis.id(), thesis.digest()), |case| (case.id(), case.digest()));
    let proposes =
        case.map(|case| if case.side == Side::Bear { "confirmed" } else { "invalidated" });
    let symbols = [0, 1].map(|at| thesis.symbols.get(at).map(|member| member.symbol.clone()));
    let start = Values::default()
        .with("kind", "price")
        .with("operator", "above")
        .with("readings", 1)
        .with("since", thesis.start())
        .maybe("proposes", proposes)
        .maybe("symbol", symbols[0].as_ref())
        .maybe("other", symbols[1].as_ref());
    writing(quiet_button("Set a tripwire", move || {
        let start = start.clone();
        dialog::open("Set a tripwire", move || {
            let form = Form::new(format!("tripwire:{id}"), start.clone());
            form.show("Set tripwire", fields(form, proposes.is_some()), move |act, values| {
                act.set_tripwire(on, &read(values)?).map(|_| Saved::new("Tripwire set."))
            })
        });
    }))
}

pub fn correct(wire: &Thing<Tripwire>) -> AnyView {
    // A measure's keys are the names of the form's fields.
    let measure = serde_json::to_value(&wire.measure).unwrap_or_default();
    let start = measure
        .as_object()
        .into_iter()
        .flatten()
        .fold(Values::default(), |values, (key, value)| values.maybe(key, value.as_str()));
    let threshold = if wire.measure.is_fraction() {
        (wire.threshold * Decimal::ONE_HUNDRED).normalize()
    } else {
        wire.threshold
    };
    let start = start
        .with("threshold", threshold)
        .with("operator", name_of(wire.operator))
        .with("readings", wire.readings)
        .maybe("proposes", wire.proposes.map(name_of));
    correct::form(wire, start, |form| fields(form, wire.proposes.is_some()), read)
}

pub fn metric(name: String) {
    dialog::open("Record a reading", move || {
        let form = Form::new(
            format!("metric:{name}"),
            Values::default().with("name", &name).with("date", clock::today()),
        );
        let named = form
            .line("name", "Name of the figure")
            .suggest(app().read(|view| view.metric_names()))
            .view();
        form.show(
            "Record",
            (
                pair((form.number("value", "Value").view(), form.date("date", "As of").view())),
                named,
            ),
            |act, values| {
                let value = values.decimal("value")?.ok_or(Refusal::Missing("a value"))?;
                act.record_metric(&Metric {
                    name: values.text("name"),
                    value,
                    date: values.required("date", "a date")?,
                })
                .map(|_| Saved::new("Reading recorded."))
            },
        )
    });
}
