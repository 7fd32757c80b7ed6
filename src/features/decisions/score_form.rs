//! Scoring a symbol, with the rubric's anchors at hand and the composite as it forms.

use std::{collections::BTreeMap, sync::Arc};

use leptos::prelude::*;
use priors_core::{
    Digest, Refusal, Symbol, Thing, View,
    evidence::Evidence,
    rubric::{Dimension, Rubric},
    score::Score,
    thesis::Thesis,
};
use rust_decimal::Decimal;

use crate::{
    app::app,
    features::{decisions::composite, records::correct},
    ui::{
        self, dialog,
        forms::{Form, Values, pair},
        fresh,
        layout::{details, facts},
        toast::Saved,
    },
};

fn scores(values: &Values, rubric: &Rubric) -> Result<BTreeMap<String, Decimal>, Refusal> {
    let typed = |dimension: &Dimension| {
        Some(
            values
                .decimal(&format!("score:{}", dimension.key))
                .transpose()?
                .map(|n| (dimension.key.clone(), n)),
        )
    };
    rubric.dimensions.iter().filter_map(typed).collect()
}

fn dimension(form: Form, dimension: &Dimension) -> AnyView {
    let name = format!("score:{}", dimension.key);
    let (typed, own) = (form.watch(&name), dimension.clone());
    let anchor = move || {
        typed
            .get()
            .parse()
            .ok()
            .filter(|score| *score <= Decimal::TEN)
            .and_then(|score| own.anchor(score))
            .map_or("0 to 10, or leave it empty.".into(), |a| a.meaning.clone())
    };
    form.number(&name, &dimension.name).range(0, 10).hint(anchor).view()
}

pub fn anchors(rubric: &Rubric) -> AnyView {
    let of = |dimension: &Dimension| {
        let bands = dimension.anchors.iter().map(|anchor| {
            (format!("{}–{}", anchor.from, anchor.to), anchor.meaning.clone().into_any())
        });
        view! {
            <h3>{dimension.name.clone()}</h3>
            {facts(bands)}
        }
    };
    details("What the scores mean", rubric.dimensions.iter().map(of).collect_view())
}

fn fields(
    form: Form,
    rubric: Arc<Rubric>,
    strained: impl Fn() -> bool + Send + 'static,
) -> AnyView {
    let (inputs, anchors) = (
        pair(rubric.dimensions.iter().map(|d| dimension(form, d)).collect_view()),
        anchors(&rubric),
    );
    let forming = fresh(move || {
        let composite = form
            .with(|values| scores(values, &rubric))
            .ok()
            .and_then(|scores| rubric.composite(&scores, strained()));
        let verdict = composite.as_ref().map_or("No score yet".into(), composite::verdict);
        view! {
            <p class="big" class:soft=composite.is_none()>
                {verdict}
            </p>
            {composite.as_ref().and_then(composite::strain)}
        }
        .into_any()
    });
    view! {
        {inputs}
        <div aria-live="polite">{forming}</div>
        {form.area("rationale", "Rationale", 2).view()}
        {anchors}
    }
    .into_any()
}

/// The evidence under a thesis, which a score may cite.
pub fn citable(view: &View, thesis: &Thing<Thesis>) -> Vec<Thing<Evidence>> {
    let cases = view.cases(thesis);
    let about = cases.iter().map(|case| &case.hypothesis.history).chain([&thesis.history]);
    about.flat_map(|about| view.findings(thesis, about)).map(|finding| finding.evidence).collect()
}

pub fn open(symbol: Symbol, under: Option<Digest>) {
    dialog::open(format!("Score {symbol}"), move || {
        form(symbol.clone(), under, "Save score", Saved::new("Score saved."))
    });
}

pub fn form(symbol: Symbol, under: Option<Digest>, submit: &'static str, saved: Saved) -> AnyView {
    let (rubric, theses) =
        app().read(|view| (view.rubric().map(|r| r.body).unwrap_or_default(), view.theses()));
    let theses: Vec<_> = theses
        .into_iter()
        .filter(|t| {
            app().read(|view| view.names_in(t, &symbol)) && (t.is_active() || under == Some(t.id()))
        })
        .collect();
    let form = Form::new(
        format!("score:{symbol}:{under:?}"),
        Values::default().maybe("thesis", under.or(theses.first().map(Thing::id))),
    );
    let chosen = form.watch("thesis");
    let thesis = move |view: &View| view.thing::<Thesis>(chosen.get().parse().ok()?);
    let strained = Memo::new(move |_| {
        app().read(|view| thesis(view).is_some_and(|thesis| view.is_strained(&thesis)))
    });

    let choices = theses
        .iter()
        .map(|thesis| (thesis.id().to_string(), thesis.title.clone()))
        .chain([(String::new(), "No thesis".into())]);
    let picker =
        (!theses.is_empty()).then(|| form.select("thesis", "Under the thesis", choices).view());
    let cites = ui::live(move |view| {
        let evidence = thesis(view).map(|thesis| citable(view, &thesis)).unwrap_or_default();
        let ticks: Vec<_> = evidence
            .iter()
            .map(|found| form.tick(&format!("cite:{}", found.id()), found.claim.clone()))
            .collect();
        (!ticks.is_empty()).then(|| details("Cite evidence", ticks)).into_any()
    });
    let fields = (fields(form, Arc::clone(&rubric), move || strained.get()), picker, cites);
    form.show(submit, fields, move |act, values| {
        let view = act.view();
        let thesis = values.parsed("thesis").and_then(|id| view.thing::<Thesis>(id));
        let evidence = thesis.iter().flat_map(|thesis| citable(view, thesis));
        let cited: Vec<_> = evidence
            .filter(|found| values.is_ticked(&format!("cite:{}", found.id())))
            .map(|found| found.digest())
            .collect();
        let score = Score {
            symbol: symbol.clone(),
            scores: scores(values, &rubric)?,
            rationale: values.text("rationale"),
            scored_on: view.today(),
        };
        act.score(&score, thesis.map(|thesis| thesis.digest()), &cited).map(|_| saved.clone())
    })
}

/// Under the rubric that the score was given by.
pub fn correct(score: &Thing<Score>) -> AnyView {
    let rubric = app().read(|view| view.scored(score.clone())).rubric.unwrap_or_default();
    let start = score
        .scores
        .iter()
        .fold(Values::default(), |values, (key, n)| values.with(&format!("score:{key}"), n));
    let (body, shown) = (score.body.clone(), Arc::clone(&rubric));
    correct::form(
        score,
        start.with("rationale", &score.rationale),
        |form| fields(form, shown, || false),
        move |values| {
            Ok(Score {
                scores: scores(values, &rubric)?,
                rationale: values.text("rationale"),
                ..(*body).clone()
            })
        },
    )
}
