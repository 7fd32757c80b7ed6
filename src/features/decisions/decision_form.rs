//! Recording a decision: a rating and a line, with what earlier calls taught in sight.

use leptos::prelude::*;
use priors_core::{
    Digest, Refusal, Symbol, Thing, View,
    decision::{Decision, Rating},
    note::Note,
    thesis::Thesis,
    trade::Trade,
};

use crate::{
    app::app,
    features::{decisions::call, records::correct},
    ui::{
        dialog, format,
        forms::{Form, Values, name_of, pair},
        layout::*,
        live,
        toast::Saved,
        write_button,
    },
};

/// What is known of a decision before its form opens.
#[derive(Clone, Default)]
pub struct Occasion {
    pub symbol: Option<Symbol>,
    pub thesis: Option<Digest>,
    pub note: Option<Thing<Note>>,
    pub trade: Option<Trade>,
}

pub fn button(occasion: Occasion) -> AnyView {
    write_button("Record a decision", move || open(occasion.clone()))
}

pub fn ratings(all: impl IntoIterator<Item = Rating>) -> Vec<(String, &'static str)> {
    all.into_iter().map(|rating| (name_of(rating), rating.label())).collect()
}

/// The value of the thesis picker that means whichever active thesis names the symbol.
const BY_SYMBOL: &str = "symbol";

fn thesis(view: &View, values: &Values, symbol: &Symbol) -> Option<Thing<Thesis>> {
    let mut naming = view
        .theses()
        .into_iter()
        .filter(|thesis| thesis.is_active() && view.names_in(thesis, symbol));
    match values.text("thesis").as_str() {
        BY_SYMBOL => naming.next().filter(|_| naming.next().is_none()),
        chosen => view.thing(chosen.parse().ok()?),
    }
}

pub fn open(occasion: Occasion) {
    let symbol =
        occasion.symbol.clone().or(occasion.trade.as_ref().map(|trade| trade.symbol.clone()));
    let title = match (&occasion.trade, &symbol) {
        (Some(trade), _) => {
            format!("Why {} {}?", trade.rating.label().to_lowercase(), trade.symbol)
        }
        (_, Some(symbol)) => format!("Decide on {symbol}"),
        _ => "Record a decision".into(),
    };
    dialog::open(title, move || app().read(|view| form(view, occasion.clone(), symbol.clone())));
}

fn form(
    view: &View,
    Occasion { thesis: under, note, trade, .. }: Occasion,
    symbol: Option<Symbol>,
) -> AnyView {
    let members: Vec<_> = under
        .and_then(|id| view.thing::<Thesis>(id))
        .map(|thesis| thesis.symbols.iter().map(|member| member.symbol.clone()).collect())
        .unwrap_or_default();
    let known = view.known_symbols();
    let mentioned = note.as_ref().and_then(|note| {
        priors_core::Content::symbols(&*note.body).into_iter().find(|symbol| known.contains(symbol))
    });
    let start = Values::default()
        .maybe("symbol", symbol.as_ref().or(members.first()).or(mentioned.as_ref()))
        .maybe("reasoning", note.as_ref().map(|note| &note.text))
        .with(
            "date",
            trade
                .as_ref()
                .map(|trade| trade.to)
                .or(note.as_ref().map(Thing::date))
                .unwrap_or(view.today()),
        )
        .with("horizon", view.settings().outcome_days)
        .with("thesis", under.map_or(BY_SYMBOL.into(), |id| id.to_string()));
    let form = Form::new(
        format!(
            "decide:{symbol:?}:{under:?}:{:?}:{}",
            note.as_ref().map(Thing::id),
            trade.is_some()
        ),
        start,
    );
    let (typed, day) = (form.watch("symbol"), form.watch("date"));
    let past = live(move |view| {
        typed
            .get()
            .parse()
            .ok()
            .and_then(|symbol| call::precedents(view, &symbol, day.get().parse().ok()?))
            .into_any()
    });
    let which = symbol.is_none().then(|| {
        pair(
            form.line("symbol", "Symbol")
                .suggest(if members.is_empty() { known.into_iter().collect() } else { members })
                .view(),
        )
    });
    let theses = view
        .theses()
        .into_iter()
        .filter(|thesis| thesis.is_active() || under == Some(thesis.id()))
        .map(|thesis| (thesis.id().to_string(), thesis.title.clone()));
    let theses = [
        (BY_SYMBOL.into(), "The one that names the symbol".into()),
        (String::new(), "None".into()),
    ]
    .into_iter()
    .chain(theses);
    let more = pair((
        form.select(
            "horizon",
            "Judge it after",
            view.horizons().into_iter().map(|days| (days.to_string(), format::trading_days(days))),
        )
        .view(),
        form.select("thesis", "Under the thesis", theses).view(),
        trade.is_none().then(|| form.date("date", "Decided on").view()),
    ));
    let rating = match trade {
        Some(_) => {
            aside("The trade is already made, so this reason is labelled as written afterwards.")
        }
        None => form.radios("rating", "Rating", ratings(Rating::RESEARCH)),
    };
    let fields = (
        which,
        past,
        rating,
        form.area("reasoning", "Why?", 2).view(),
        details("Horizon, thesis and date", more),
    );
    form.show("Record decision", fields, move |act, values| {
        let decision = match &trade {
            Some(trade) => trade.decision(values.text("reasoning")),
            None => Decision::new(
                values.text("symbol").parse()?,
                values.parsed("rating").ok_or(Refusal::Missing("a rating"))?,
                values.text("reasoning"),
                values.required("date", "a date")?,
            ),
        };
        let decision = Decision { horizon: values.required("horizon", "a horizon")?, ..decision };
        let cites: Vec<_> = trade
            .iter()
            .flat_map(|trade| trade.cites.clone())
            .chain(note.as_ref().map(Thing::digest))
            .collect();
        let under = thesis(act.view(), values, &decision.symbol).map(|thesis| thesis.digest());
        act.decide(&decision, under, &cites)
            .map(|_| Saved::new("Decision recorded. It settles by itself when prices arrive."))
    })
}

pub fn correct(decision: &Thing<Decision>) -> AnyView {
    let (body, unread) = (decision.body.clone(), decision.rating == Rating::Unknown);
    let fields = |form: Form| {
        let reasoning = form
            .area("reasoning", "Why?", 5)
            .hint("Only the wording can change. Its terms are what it is judged on.")
            .view();
        (unread.then(|| form.radios("rating", "Rating", ratings(Rating::RESEARCH))), reasoning)
            .into_any()
    };
    correct::form(
        decision,
        Values::default().with("reasoning", &decision.reasoning),
        fields,
        move |values| {
            Ok(Decision {
                reasoning: values.text("reasoning"),
                rating: values.parsed("rating").unwrap_or(body.rating),
                ..(*body).clone()
            })
        },
    )
}
