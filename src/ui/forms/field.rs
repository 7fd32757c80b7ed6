//! Labelled controls, each bound to one of a form's values.

use std::sync::atomic::{AtomicUsize, Ordering};

use chrono::{Months, NaiveDate};
use leptos::prelude::*;

use crate::{
    browser::clock,
    ui::{button, forms::Form},
};

fn unique_id() -> String {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    format!("field-{}", NEXT.fetch_add(1, Ordering::Relaxed))
}

pub fn pair(fields: impl IntoAny) -> AnyView {
    view! { <div class="pair">{fields.into_any()}</div> }.into_any()
}

type Options = Vec<(String, String)>;

enum Control {
    /// An `<input>` of this type.
    Input(&'static str),
    Area(u8),
    Select(Options),
}

#[must_use]
pub struct Field {
    form: Form,
    name: String,
    label: String,
    control: Control,
    hint: Option<AnyView>,
    placeholder: Option<&'static str>,
    range: Option<(i32, i32)>,
    suggestions: Vec<String>,
    label_unseen: bool,
}

fn options(options: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>) -> Options {
    options.into_iter().map(|(value, label)| (value.into(), label.into())).collect()
}

impl Form {
    fn field(self, name: &str, label: &str, control: Control) -> Field {
        let (name, label) = (name.into(), label.into());
        Field {
            form: self,
            name,
            label,
            control,
            hint: None,
            placeholder: None,
            range: None,
            suggestions: Vec::new(),
            label_unseen: false,
        }
    }

    pub fn line(self, name: &str, label: &str) -> Field {
        self.field(name, label, Control::Input("text"))
    }

    pub fn area(self, name: &str, label: &str, rows: u8) -> Field {
        self.field(name, label, Control::Area(rows))
    }

    /// The browser reads it in the user's locale and refuses what is not a number.
    pub fn number(self, name: &str, label: &str) -> Field {
        self.field(name, label, Control::Input("number"))
    }

    pub fn date(self, name: &str, label: &str) -> Field {
        self.field(name, label, Control::Input("date"))
    }

    pub fn secret(self, name: &str, label: &str) -> Field {
        self.field(name, label, Control::Input("password"))
    }

    pub fn time(self, name: &str, label: &str) -> Field {
        self.field(name, label, Control::Input("time"))
    }

    /// A date with shortcuts from today.
    pub fn deadline(self, name: &'static str, label: &str) -> AnyView {
        let shortcut =
            |(label, months)| button(label, move || self.set(name, months_from_today(months)));
        let shortcuts =
            [("+1 month", 1), ("+3 months", 3), ("+6 months", 6), ("+1 year", 12)].map(shortcut);
        view! { <div>{self.date(name, label).view()}<div class="chips">{shortcuts}</div></div> }
            .into_any()
    }

    /// Options are values with their labels.
    pub fn select(
        self,
        name: &str,
        label: &str,
        choices: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Field {
        self.field(name, label, Control::Select(options(choices)))
    }

    pub fn radios(
        self,
        name: &str,
        legend: &str,
        choices: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> AnyView {
        let (group, chosen) = (unique_id(), self.watch(name));
        let radio = |(value, label): (String, String)| {
            let (name, own) = (name.to_owned(), value.clone());
            view! {
                <label>
                    <input
                        type="radio"
                        name=group.clone()
                        prop:checked=move || chosen.get() == own
                        on:change=move |_| self.set(&name, &value)
                    />
                    {label}
                </label>
            }
        };
        let radios = options(choices).into_iter().map(radio).collect_view();
        view! {
            <fieldset>
                <legend>{legend.to_owned()}</legend>
                <div class="options">{radios}</div>
            </fieldset>
        }
        .into_any()
    }

    pub fn tick(self, name: &str, label: impl Into<String>) -> AnyView {
        let (value, name) = (self.watch(name), name.to_owned());
        let on_change =
            move |event| self.set(&name, if event_target_checked(&event) { "yes" } else { "" });
        view! {
            <label class="tickbox">
                <input
                    type="checkbox"
                    prop:checked=move || !value.get().is_empty()
                    on:change=on_change
                />
                <span dir="auto">{label.into()}</span>
            </label>
        }
        .into_any()
    }
}

pub fn months_from_today(months: u32) -> NaiveDate {
    clock::today() + Months::new(months)
}

impl Field {
    pub fn hint(self, hint: impl IntoAny) -> Self {
        Self { hint: Some(hint.into_any()), ..self }
    }

    pub fn placeholder(self, text: &'static str) -> Self {
        Self { placeholder: Some(text), ..self }
    }

    pub fn range(self, least: i32, most: i32) -> Self {
        Self { range: Some((least, most)), ..self }
    }

    /// Offered as the user types. Anything else may be typed too.
    pub fn suggest(self, suggestions: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { suggestions: suggestions.into_iter().map(|text| text.to_string()).collect(), ..self }
    }

    /// Keeps the label for screen readers only.
    pub fn label_unseen(self) -> Self {
        Self { label_unseen: true, ..self }
    }

    pub fn view(self) -> AnyView {
        let Self {
            form,
            name,
            label,
            control,
            hint,
            placeholder,
            range,
            suggestions,
            label_unseen,
        } = self;
        let (id, value) = (unique_id(), form.watch(&name));
        let hint_id = hint.is_some().then(|| format!("{id}-hint"));
        let list_id = (!suggestions.is_empty()).then(|| format!("{id}-list"));
        let (own_name, own_id, described) = (name.clone(), id.clone(), hint_id.clone());
        let on_input = move |event| form.set(&name, event_target_value(&event));
        let control = match control {
            Control::Input(kind) => {
                let element = NodeRef::<leptos::html::Input>::new();
                // Half a number or date reads as empty, and writing that back would wipe it.
                Effect::new(move || {
                    if let Some(input) = element.get().filter(|input| input.value() != value.get())
                    {
                        input.set_value(&value.get());
                    }
                });
                view! {
                    <input
                        type=kind
                        id=own_id
                        name=own_name
                        node_ref=element
                        dir=(kind == "text").then_some("auto")
                        autocomplete="off"
                        step=(kind == "number").then_some("any")
                        min=range.map(|r| r.0)
                        max=range
                            .map(|r| r.1.to_string())
                            .or((kind == "date").then(|| "9999-12-31".into()))
                        placeholder=placeholder
                        list=list_id.clone()
                        aria-describedby=described
                        value=value.get_untracked()
                        on:input=on_input
                    />
                }
                .into_any()
            }
            Control::Area(rows) => view! {
                <textarea
                    id=own_id
                    name=own_name
                    rows=rows
                    dir="auto"
                    placeholder=placeholder
                    aria-describedby=described
                    prop:value=value
                    on:input=on_input
                ></textarea>
            }
            .into_any(),
            Control::Select(options) => {
                let option = |(own, label): (String, String)| {
                    view! {
                        <option value=own.clone() prop:selected=move || value.get() == own>
                            {label}
                        </option>
                    }
                };
                view! {
                    <select id=own_id name=own_name aria-describedby=described on:input=on_input>
                        {options.into_iter().map(option).collect_view()}
                    </select>
                }
                .into_any()
            }
        };
        let list = list_id.map(|id| {
            view! {
                <datalist id=id>
                    {suggestions
                        .into_iter()
                        .map(|text| view! { <option value=text></option> })
                        .collect_view()}
                </datalist>
            }
        });
        view! {
            <div class="field">
                <label for=id class:unseen=label_unseen dir="auto">
                    {label}
                </label>
                {control}
                {list}
                {hint.map(|hint| view! { <small id=hint_id>{hint}</small> })}
            </div>
        }
        .into_any()
    }
}
