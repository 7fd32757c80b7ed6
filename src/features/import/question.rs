//! What only the user can say about a file, before it can be read.

use leptos::{ev::SubmitEvent, prelude::*};
use priors_import::{Answers, DateOrder, DecimalMark, Question};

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
