//! Recording a decision: an action and a line, with what earlier ones taught in sight.

mod details;
mod editing;
mod occasion;

use std::collections::BTreeSet;

use chrono::NaiveDate;
use leptos::prelude::*;
use priors_core::{
    Content, Refusal, Symbol, Thing, View,
    decision::{Decision, MONTH, Verb, YEAR, usual_horizon},
    trade::Trade,
};

use self::{
    details::{DetailFields, usual_currency},
    occasion::ThesisChoice,
};
pub use self::{editing::correct, occasion::Occasion};
use crate::{
    app::app,
    features::{
        about,
        decisions::{call, trades},
        publishing::proving,
    },
    ui::{
        byline, dialog,
        form::{Field, Form, Input, Text, field, fields, pair},
        format, fresh,
        layout::{self, aside},
        live,
        toast::Saved,
        write_button,
    },
};

const HORIZONS_IN_MONTHS: [u16; 11] = [1, 3, 6, 12, 18, 24, 36, 48, 60, 84, 120];

/// An older draft holds the name of a rating, which is read as its verb.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Chosen(Option<Verb>);

impl Input for Chosen {
    fn to_text(&self) -> String {
        self.0.map(Verb::label).unwrap_or_default().into()
    }

    fn from_text(text: &str) -> Self {
        Self(text.parse().ok())
    }
}

fields! {
    struct DecisionFields {
        symbol: Text,
        verb as "rating": Chosen,
        reasoning: Text,
        /// The thesis's, until another is chosen.
        horizon: Option<u16>,
        thesis: ThesisChoice,
        date: Option<NaiveDate>,
        details: DetailFields,
        public: bool,
    }
}

impl DecisionFields {
    fn start(view: &View, occasion: &Occasion, symbol: Option<&Symbol>) -> Self {
        Self {
            symbol: Text::maybe(symbol),
            verb: Chosen(None),
            reasoning: Text::maybe(occasion.note.as_ref().map(|note| &note.text)),
            horizon: None,
            thesis: occasion.thesis.map_or(ThesisChoice::BySymbol, ThesisChoice::Id),
            date: Some(occasion.date().unwrap_or(view.today())),
            details: DetailFields::of(&Default::default()),
            public: false,
        }
    }

    /// A trade gives its own symbol, rating and date.
    fn read(&self, trade: Option<&Trade>, usual_horizon: u16) -> Result<Decision, Refusal> {
        let decision = match trade {
            Some(trade) => trade.decision(self.reasoning.trimmed()),
            None => Decision::new(
                self.symbol.parse()?,
                self.verb.0.ok_or(Refusal::Missing("an action"))?.rating(),
                self.reasoning.trimmed(),
                self.date.ok_or(Refusal::Missing("a date"))?,
            ),
        };
        Ok(Decision { horizon: self.horizon.unwrap_or(usual_horizon), ..decision })
    }
}

pub fn button(occasion: Occasion) -> AnyView {
    write_button("Record a decision", move || open(occasion.clone()))
}

pub fn open(occasion: Occasion) {
    let title = untrack(|| app().read(|view| occasion.title(view)));
    dialog::open(title, move || app().read(|view| form(view, occasion.clone())));
}

fn form(view: &View, occasion: Occasion) -> AnyView {
    let members = occasion.thesis_symbols(view);
    let known = view.known_symbols();
    let mentioned = occasion.note.as_ref().and_then(|note| {
        Content::symbols(&*note.body).into_iter().find(|symbol| known.contains(symbol))
    });
    let symbol = occasion.fixed_symbol().or(members.first()).or(mentioned.as_ref());
    let form =
        Form::with_draft(occasion.draft_key(), DecisionFields::start(view, &occasion, symbol));

    let symbol_control = occasion.fixed_symbol().is_none().then(|| {
        let suggestions = if members.is_empty() { known.into_iter().collect() } else { members };
        pair(field!(form.symbol).line("Symbol").suggest(suggestions).view())
    });
    let (action, optional) = match &occasion.trade {
        Some(trade) => {
            let made = trades::particulars(view, trade);
            (aside(format!("{made}. This reason is labelled as written afterwards.")), None)
        }
        None => {
            let action = (verb_radios(&field!(form.verb), Verb::ALL), reminder(form));
            (action.into_any(), Some(optional(form)))
        }
    };
    let may_be_public = occasion.trade.is_none() && untrack(proving::is_on);
    let controls = (
        symbol_control,
        precedents(form),
        action,
        occasion.note.as_ref().and_then(|note| byline::becomes_yours(note.entry())),
        field!(form.reasoning).area("Why?", 2).view(),
        horizon(form),
        optional,
        layout::details("Thesis and date", thesis_and_date(view, form, &occasion)),
        occasion.trade.is_none().then(|| other_day(form)),
        may_be_public.then(|| public(form)),
    );
    form.show("Record decision", controls, move |act, typed| {
        let view = act.view();
        let thesis = typed.thesis.find(view, typed.symbol.parse().ok().as_ref());
        let decision = typed.read(occasion.trade.as_ref(), usual_horizon(thesis.as_deref()))?;
        let currency = usual_currency(view, &decision.symbol);
        let details = typed.details.read(&decision, typed.verb.0, currency)?;
        let thesis = thesis.as_ref().map(Thing::digest);
        let decided = act.decide_with(&decision, &details, thesis, &occasion.cites())?;
        if may_be_public && typed.public {
            act.make_public(decided)?;
            return Ok(Saved::settled("Decision recorded as a public call."));
        }
        Ok(Saved::new("Decision recorded."))
    })
}

fn public(form: Form<DecisionFields>) -> AnyView {
    let is_public = field!(form.public).watch();
    let meaning = "It will be on every page that you publish, right or wrong, without its size. \
                   Its reason goes as you write it, so leave amounts out. This cannot be undone.";
    view! {
        <div>
            {field!(form.public).tick("Make this call public")}
            {move || is_public.get().then(|| aside(meaning))}
        </div>
    }
    .into_any()
}

/// The date is folded away, and must not be another than today unnoticed.
fn other_day(form: Form<DecisionFields>) -> AnyView {
    let date = field!(form.date).watch();
    live(move |view| {
        let other = date.get().filter(|date| *date != view.today());
        other.map(|date| aside(format!("It is dated {}.", format::full_date(date)))).into_any()
    })
}

/// Follows the symbol and the date as they are typed.
fn precedents(form: Form<DecisionFields>) -> AnyView {
    let symbol = field!(form.symbol).watch();
    let date = field!(form.date).watch();
    live(move |view| {
        let symbol = symbol.get().parse::<Symbol>().ok();
        symbol.and_then(|symbol| call::precedents(view, &symbol, date.get()?)).into_any()
    })
}

/// What the user's record says of decisions like the one that is chosen.
fn reminder(form: Form<DecisionFields>) -> AnyView {
    let symbol = field!(form.symbol).watch();
    let verb = field!(form.verb).watch();
    live(move |view| {
        let verb = verb.get().0.filter(|verb| *verb != Verb::Pass);
        let chosen = symbol.get().parse::<Symbol>().ok().zip(verb);
        chosen.and_then(|(symbol, verb)| about::reminder(view, &symbol, verb.rating())).into_any()
    })
}

fn verb_radios(verb: &Field<Chosen>, verbs: impl IntoIterator<Item = Verb>) -> AnyView {
    verb.radios("Action", verbs.into_iter().map(|verb| (Chosen(Some(verb)), verb.label())))
}

/// It follows the thesis, and so the symbol, until the user chooses.
fn horizon(form: Form<DecisionFields>) -> AnyView {
    let symbol = field!(form.symbol).watch();
    let thesis = field!(form.thesis).watch();
    let chosen = field!(form.horizon).watch();
    live(move |view| {
        let thesis = thesis.get().find(view, symbol.get().parse().ok().as_ref());
        let usual = usual_horizon(thesis.as_deref());
        let chosen = chosen.get_untracked();
        let mut all: BTreeSet<_> = HORIZONS_IN_MONTHS.iter().map(|months| months * MONTH).collect();
        all.extend([usual, view.settings().outcome_days].into_iter().chain(chosen));
        let choice = |days: u16| {
            if days != usual || chosen == Some(days) {
                (Some(days), format::period(days))
            } else if days == YEAR {
                (None, format::period(days))
            } else {
                (None, format!("{}, like its thesis", format::period(days)))
            }
        };
        pair(field!(form.horizon).select("Judge it after", all.into_iter().map(choice)).view())
    })
}

fn optional(form: Form<DecisionFields>) -> AnyView {
    let typed = field!(form.details);
    let verb = field!(form.verb).watch();
    let has_size = Memo::new(move |_| verb.get().0.is_none_or(Verb::is_a_trade));
    let size =
        fresh(move || has_size.get().then(|| details::size(&field!(form.details))).into_any());
    let symbol = field!(form.symbol).watch();
    let usual = live(move |view| {
        let symbol = symbol.get().parse::<Symbol>().ok();
        let currency = symbol.map_or(view.home_currency(), |it| usual_currency(view, &it));
        format!("{currency}, if left blank.").into_any()
    });
    let controls = view! {
        <div class="form">{size} {details::price(&typed, usual)} {details::outlook(&typed)}</div>
    };
    layout::details("Size, price and target", controls)
}

fn thesis_and_date(view: &View, form: Form<DecisionFields>, occasion: &Occasion) -> AnyView {
    let mut theses = vec![
        (ThesisChoice::BySymbol, "The one that names the symbol".to_owned()),
        (ThesisChoice::None, "None".to_owned()),
    ];
    for thesis in view.theses() {
        if thesis.is_active() || occasion.thesis == Some(thesis.id()) {
            theses.push((ThesisChoice::Id(thesis.id()), thesis.title.clone()));
        }
    }
    pair((
        field!(form.thesis).select("Under the thesis", theses).view(),
        occasion.trade.is_none().then(|| field!(form.date).date("Decided on").view()),
    ))
}

#[cfg(test)]
mod tests {
    use priors_core::{
        Currency, Digest,
        decision::{Rating, Size},
    };
    use rust_decimal::dec;
    use serde_json::json;

    use super::*;
    use crate::ui::form::from_draft;

    fn drafted(thesis: &str) -> DecisionFields {
        from_draft(json!({
            "symbol": "xyl", "rating": "Overweight", "reasoning": "Backlog ",
            "horizon": "21", "thesis": thesis, "date": "2026-03-06",
        }))
    }

    #[test]
    fn a_released_draft_gives_its_decision() {
        let day = "2026-03-06".parse().unwrap();
        let expected =
            Decision::new("XYL".parse().unwrap(), Rating::Overweight, "Backlog".into(), day);
        assert_eq!(drafted("symbol").read(None, YEAR), Ok(Decision { horizon: 21, ..expected }));
        assert_eq!(drafted("symbol").thesis, ThesisChoice::BySymbol);
        let id = Digest::of("thesis");
        assert_eq!(drafted(&id.to_string()).thesis, ThesisChoice::Id(id));
    }

    #[test]
    fn what_is_missing_is_asked_for_in_order() {
        let mut typed = drafted("symbol");
        typed.horizon = None;
        assert_eq!(typed.read(None, YEAR).unwrap().horizon, YEAR);
        typed.date = None;
        assert_eq!(typed.read(None, YEAR), Err(Refusal::Missing("a date")));
        typed.verb = Chosen(None);
        assert_eq!(typed.read(None, YEAR), Err(Refusal::Missing("an action")));
        typed.symbol = Text::default();
        assert_eq!(typed.read(None, YEAR), Err(Refusal::Missing("a symbol")));
    }

    #[test]
    fn a_target_is_due_at_the_horizon_and_a_pass_has_no_size() {
        let decision = drafted("symbol").read(None, YEAR).unwrap();
        let typed: DetailFields =
            from_draft(json!({ "size": "3", "unit": "percent", "target": "130" }));
        let read = |verb| typed.read(&decision, Some(verb), Currency::USD).unwrap();
        assert_eq!(read(Verb::Add).target.unwrap().to_string(), "130 USD by 2026-04-06");
        assert_eq!(read(Verb::Add).size, Some(Size::Weight(dec!(0.03))));
        assert_eq!((read(Verb::Pass).size, read(Verb::Pass).is_pass), (None, true));
    }
}
