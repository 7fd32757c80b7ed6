//! What only the user can say about a file, before it can be read.

use leptos::{ev::SubmitEvent, prelude::*};
use priors_import::{Answers, Choice, DateOrder, DecimalMark, Doubt, Question};

use crate::ui::button;

pub fn ask(question: &Question, answers: RwSignal<Answers>) -> AnyView {
    let mark = |label, mark| {
        button(label, move || answers.update(|answers| answers.decimal_mark = Some(mark)))
    };
    let order = |label, order| {
        button(label, move || answers.update(|answers| answers.date_order = Some(order)))
    };
    let choices = match question {
        Question::Passphrase { .. } => return passphrase(question, answers),
        Question::DecimalMark { .. } => [
            mark("It writes 1,234.56", DecimalMark::Point),
            mark("It writes 1.234,56", DecimalMark::Comma),
        ],
        Question::DateOrder { .. } => [
            order("The day comes first", DateOrder::DayFirst),
            order("The month comes first", DateOrder::MonthFirst),
        ],
    };
    view! {
        <div class="form">
            <p class="sentence">{question.to_string()} "."</p>
            <div class="actions">{choices}</div>
        </div>
    }
    .into_any()
}

/// For a table that fits two readings. `choices` are the answers so far.
pub fn settle(doubt: &Doubt, choices: RwSignal<Vec<Choice>>) -> AnyView {
    let sentence = view! { <p class="sentence">{doubt.to_string()} "."</p> };
    if doubt.choices.is_empty() {
        return view! { <div class="form">{sentence} {pair_of_currencies(choices)}</div> }
            .into_any();
    }
    let offer = |&choice: &Choice| button(&choice.label(), move || choices.write().push(choice));
    let buttons = doubt.choices.iter().map(offer).collect_view();
    view! { <div class="form">{sentence} <div class="actions">{buttons}</div></div> }.into_any()
}

fn pair_of_currencies(choices: RwSignal<Vec<Choice>>) -> AnyView {
    let quote = RwSignal::new(String::new());
    let base = RwSignal::new(String::new());
    let is_refused = RwSignal::new(false);
    let answer = move |event: SubmitEvent| {
        event.prevent_default();
        match format!("{}/{}", base.get_untracked(), quote.get_untracked()).parse() {
            Ok(pair) => choices.write().push(pair),
            Err(_) => is_refused.set(true),
        }
    };
    let refusal = "Give two different currency codes, such as USD and EUR.";
    view! {
        <form class="form" on:submit=answer>
            <div class="pair">
                <label class="field">
                    <span>"Each rate is an amount of"</span>
                    <input placeholder="USD" required bind:value=quote />
                </label>
                <label class="field">
                    <span>"For one"</span>
                    <input placeholder="EUR" required bind:value=base />
                </label>
            </div>
            {move || is_refused.get().then(|| view! { <p role="alert">{refusal}</p> })}
            <div class="actions">
                <button class="main">"Read the rates"</button>
            </div>
        </form>
    }
    .into_any()
}

fn passphrase(question: &Question, answers: RwSignal<Answers>) -> AnyView {
    let typed = RwSignal::new(String::new());
    let open = move |event: SubmitEvent| {
        event.prevent_default();
        answers.update(|answers| answers.passphrase = Some(typed.get_untracked()));
    };
    view! {
        <form class="form" on:submit=open>
            <p class="sentence" role="status">
                {question.to_string()}
                "."
            </p>
            <label class="field">
                <span>"Passphrase"</span>
                <input type="password" autocomplete="current-password" required bind:value=typed />
            </label>
            <div class="actions">
                <button class="main">"Open"</button>
            </div>
        </form>
    }
    .into_any()
}
