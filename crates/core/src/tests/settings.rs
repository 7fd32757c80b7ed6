use std::{cell::RefCell, collections::BTreeMap};

use chrono::TimeDelta;
use serde_json::{Value, json};

use super::desk::*;
use crate::{
    keeping::unsaved::{self, ROW_NAME, Shelf, Slot, Unsaved},
    settings::Settings,
    trust::Role,
    *,
};

const FORM: &str = "draft:jot";

#[derive(Default)]
struct Storage {
    texts: RefCell<BTreeMap<String, String>>,
    is_full: bool,
}

impl Shelf for &Storage {
    fn names(&self) -> Vec<String> {
        self.texts.borrow().keys().cloned().collect()
    }

    fn read(&self, name: &str) -> Option<String> {
        self.texts.borrow().get(name).cloned()
    }

    fn write(&self, name: &str, text: &str) -> bool {
        if !self.is_full {
            self.texts.borrow_mut().insert(name.into(), text.into());
        }
        !self.is_full
    }

    fn remove(&self, name: &str) {
        self.texts.borrow_mut().remove(name);
    }
}

fn at(minute: usize) -> Instant {
    Desk::new(1).now + TimeDelta::minutes(minute as i64)
}

fn typed(start: Value, fields: Value) -> Unsaved {
    Unsaved::new(start, None).holding(fields, None)
}

fn jotted(text: &str) -> Unsaved {
    typed(json!({ "text": "" }), json!({ "text": text }))
}

#[test]
fn each_tab_has_its_own_draft_and_a_closed_tabs_is_offered_once() {
    let storage = Storage::default();
    let [one, two, three] = ["one", "two", "three"].map(|tab| Slot::new(&storage, tab, FORM));
    one.keep(jotted("Water"), at(0));
    two.keep(jotted("Copper"), at(1));
    assert_eq!(one.load(), Some(jotted("Water")));
    assert_eq!(three.take_abandoned(&["one".into(), "two".into(), "three".into()]), None);

    let open = ["two".into(), "three".into()];
    assert_eq!(two.take_abandoned(&open), None);
    two.forget();
    assert_eq!(three.take_abandoned(&open), Some(jotted("Water")));
    assert_eq!(two.take_abandoned(&open), None);
}

#[test]
fn a_released_draft_is_moved_only_once_its_copy_is_stored() {
    for is_full in [true, false] {
        let texts = RefCell::new([(FORM.into(), "Water".into())].into());
        let storage = Storage { texts, is_full };
        let taken =
            Slot::new(&storage, "one", FORM).take_released(FORM, at(0), |text| Some(jotted(text)));
        assert_eq!(taken, Some(jotted("Water")));
        assert_eq!(unsaved::texts(&&storage), [if is_full { "Water" } else { "text: Water" }]);
    }
}

#[test]
fn every_draft_can_be_read_by_a_person_even_one_that_is_not_json() {
    let texts = [
        ("draft:answer", r#"{"text":"Copper"}"#),
        ("draft:question", r#"{"text":"Cop"#),
        ("prefs", "{}"),
    ];
    let texts = RefCell::new(texts.map(|(name, text)| (name.into(), text.into())).into());
    let storage = Storage { texts, is_full: false };
    let draft =
        typed(json!({ "on": "today", "text": "" }), json!({ "on": "today", "text": "Tin" }));
    Slot::new(&storage, "one", FORM).keep(draft, at(0));
    assert_eq!(unsaved::texts(&&storage), ["text: Copper", r#"{"text":"Cop"#, "text: Tin"]);
}

#[test]
fn only_a_typed_date_outlasts_the_day_on_which_it_was_the_default() {
    let form = |date: &str, why: &str| json!({ "date": date, "why": why });
    let untyped = typed(form("03-06", ""), form("03-06", "Cheap"));
    assert_eq!(*untyped.over(form("03-27", "")).fields(), form("03-27", "Cheap"));

    let next_day = typed(form("03-06", ""), form("03-07", "Cheap")).over(form("03-07", ""));
    let longer = next_day.holding(form("03-07", "Cheaper"), None);
    assert_eq!(*longer.over(form("03-27", "")).fields(), form("03-07", "Cheaper"));
}

#[test]
fn text_that_was_typed_and_deleted_is_no_draft_but_a_cleared_default_is() {
    assert!(typed(json!({ "why": {} }), json!({ "why": { "XYL": "" } })).is_untouched());
    let cleared = typed(json!({ "why": "Cheap" }), json!({ "why": "" }));
    assert!(!cleared.is_untouched());
    assert_eq!(cleared.over(json!({ "why": "Cheap" })).fields()["why"], "");
}

#[test]
fn a_typed_price_stays_with_its_symbol_when_rows_come_and_go() {
    let rows = |rows: &[(&str, &str)]| {
        let row = |(symbol, price): &(&str, &str)| json!({ ROW_NAME: symbol, "price": price });
        json!({ "rows": rows.iter().map(row).collect::<Value>() })
    };
    let draft = typed(
        rows(&[("AWK", "1"), ("XYL", "2")]),
        rows(&[("AWK", "1"), ("XYL", "3"), ("KO", "4")]),
    );
    let over = |start| draft.over(rows(start)).fields().clone();
    assert_eq!(over(&[("XYL", "2")]), rows(&[("XYL", "3"), ("KO", "4")]));
    assert_eq!(
        over(&[("XYL", "2"), ("AWK", "9")]),
        rows(&[("XYL", "3"), ("AWK", "9"), ("KO", "4")])
    );
    assert_eq!(over(&[("AWK", "9")]), rows(&[("AWK", "9"), ("XYL", "3"), ("KO", "4")]));
}

/// An open tab with the form on its screen, and what its user has typed there.
struct Tab {
    name: String,
    form: Unsaved,
    typed: BTreeMap<&'static str, String>,
}

/// Tabs edit one thing of three fields. Each text that is typed is unlike any other.
#[test]
fn in_any_order_of_typing_saving_reloading_and_closing_no_text_is_lost_or_saved_by_another() {
    const FIELDS: [&str; 3] = ["title", "narrative", "horizon"];
    let with = |fields: &Value, typed: &BTreeMap<&str, String>| {
        let mut fields = fields.clone();
        typed.iter().for_each(|(name, text)| fields[*name] = text.as_str().into());
        fields
    };
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let storage = Storage::default();
        let mut saved = json!({ "title": "", "narrative": "", "horizon": "" });
        let mut tabs: Vec<Tab> = Vec::new();
        // What closed tabs had typed, by the step at which they last did.
        let mut abandoned = BTreeMap::new();
        let mut last_typed = BTreeMap::new();
        for step in 0..60 {
            if tabs.is_empty() || random.u8(..8) == 0 {
                let form = Unsaved::new(saved.clone(), None);
                tabs.push(Tab { name: step.to_string(), form, typed: BTreeMap::new() });
            }
            let open: Vec<_> = tabs.iter().map(|tab| tab.name.clone()).collect();
            let which = random.usize(..tabs.len());
            let tab = &mut tabs[which];
            let slot = Slot::new(&storage, &tab.name, FORM);
            match random.u8(..7) {
                0..3 => {
                    tab.typed.insert(FIELDS[random.usize(..3)], format!("text {step};"));
                    tab.form = tab.form.holding(with(tab.form.fields(), &tab.typed), None);
                    slot.keep(tab.form.clone(), at(step));
                    last_typed.insert(tab.name.clone(), step);
                }
                3 => {
                    let written = tab.form.over(saved.clone()).fields().clone();
                    assert_eq!(written, with(&saved, &tab.typed), "seed {seed}");
                    saved = written;
                    slot.forget();
                    tab.typed.clear();
                    tab.form = Unsaved::new(saved.clone(), None);
                }
                4 | 5 => {
                    let draft = slot.load().or_else(|| slot.take_abandoned(&open));
                    let blank = || Unsaved::new(saved.clone(), None);
                    tab.form = draft.map_or_else(blank, |draft| draft.over(saved.clone()));
                    if tab.typed.is_empty()
                        && let Some((when, typed)) = abandoned.pop_last()
                    {
                        tab.typed = typed;
                        last_typed.insert(tab.name.clone(), when);
                    }
                    assert_eq!(*tab.form.fields(), with(&saved, &tab.typed), "seed {seed}");
                }
                _ => {
                    let closed = tabs.remove(which);
                    if !closed.typed.is_empty() {
                        abandoned.insert(last_typed[&closed.name], closed.typed);
                    }
                }
            }
            let rescued = unsaved::texts(&&storage).concat();
            let unsaved = tabs.iter().map(|tab| &tab.typed).chain(abandoned.values());
            let texts: Vec<_> = unsaved.flat_map(|typed| typed.values()).collect();
            assert!(texts.iter().all(|text| rescued.contains(*text)), "seed {seed}");
            assert_eq!(rescued.matches(';').count(), texts.len(), "seed {seed}");
        }
    }
}

#[test]
fn a_conflict_of_settings_is_settled_only_by_choosing_a_version() {
    let mut me = Desk::new(1);
    me.write(|act| act.change_settings(&Settings { price_days: 6, ..Settings::default() }));
    let mut phone = me.other_device(2);
    me.write(|act| act.change_settings(&Settings { price_days: 7, ..Settings::default() }));
    let phones = Settings { benchmark: symbol("QQQ"), ..Settings::default() };
    let chosen = phone.write(|act| act.change_settings(&phones));
    me.meet(&phone, Role::Me);

    let change =
        |act: &mut Act| act.change_settings(&Settings { fund_days: 1, ..act.view().settings() });
    assert!(me.attempt(change).unwrap_err().to_string().contains("Choose one in the inbox"));
    assert_eq!(me.view().inbox().unsettled.len(), 1);
    me.write(|act| act.adopt(chosen, None));
    me.write(change);
    assert_eq!(me.view().settings(), Settings { fund_days: 1, ..phones });
}
