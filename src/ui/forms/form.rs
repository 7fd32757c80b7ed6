//! A form's state, and its way onto the write path.

use std::rc::Rc;

use leptos::{
    ev::{KeyboardEvent, SubmitEvent},
    html,
    prelude::*,
    task::spawn_local,
};
use priors_core::{Act, Digest, Refusal};

use crate::{
    app::{WriteError, app},
    browser::storage,
    ui::{
        self, button, dialog, diff,
        forms::values::{REASON, ROWS, SEEN, Values},
        fresh,
        layout::aside,
        quiet_button,
        toast::{self, Saved, Toast},
    },
};

const DESPITE: &str = "despite_expiry";

type Write = Rc<dyn Fn(&mut Act, &Values) -> Result<Saved, Refusal>>;

#[derive(Clone, Copy)]
pub struct Form {
    /// Where the draft is kept, for a form that keeps one.
    draft: StoredValue<Option<String>>,
    initial: StoredValue<Values>,
    values: RwSignal<Values>,
    restored: RwSignal<bool>,
    problem: RwSignal<Option<WriteError>>,
    busy: RwSignal<bool>,
}

impl Form {
    /// Starts from the unsaved draft under `key`, if there is one.
    pub fn new(key: impl std::fmt::Display, initial: Values) -> Self {
        let key = format!("draft:{key}");
        let draft = storage::load::<Values>(&key).filter(|draft| *draft != initial);
        let form = Self::passing(initial);
        form.draft.set_value(Some(key));
        form.restored.set(draft.is_some());
        draft.into_iter().for_each(|draft| form.values.set(draft));
        form
    }

    /// A form that keeps no draft.
    pub fn passing(initial: Values) -> Self {
        Self {
            draft: StoredValue::new(None),
            values: RwSignal::new(initial.clone()),
            initial: StoredValue::new(initial),
            restored: RwSignal::default(),
            problem: RwSignal::default(),
            busy: RwSignal::default(),
        }
    }

    /// Reads the values; a reactive caller runs again on every keystroke.
    pub fn with<T>(self, read: impl FnOnce(&Values) -> T) -> T {
        self.values.with(read)
    }

    /// One value, which wakes its readers only when it changes.
    pub fn watch(self, name: impl Into<String>) -> Memo<String> {
        let name = name.into();
        Memo::new(move |_| self.with(|values| values.raw(&name).to_owned()))
    }

    pub fn set(self, name: &str, value: impl ToString) {
        self.values.update(|values| values.set(name, value.to_string()));
        if let Some(key) = self.draft.get_value() {
            self.values.with_untracked(|values| storage::save(&key, values));
        }
    }

    /// The reason for a correction. It is left out of a form for something new.
    pub fn reason(self) -> Option<AnyView> {
        self.values.with_untracked(Values::seen)?;
        Some(
            self.line(REASON, "Why the change?")
                .hint("The earlier wording stays in the history.")
                .view(),
        )
    }

    /// A list of rows that can grow, each drawn by `row` from its position.
    pub fn rows(
        self,
        add: &'static str,
        row: impl Fn(usize) -> AnyView + Clone + Send + 'static,
    ) -> AnyView {
        let count = Memo::new(move |_| self.with(Values::rows));
        view! {
            <div class="rows">
                <For each=move || 0..count.get() key=|at| *at children=row />
            </div>
            <div>{button(add, move || self.set(ROWS, count.get_untracked() + 1))}</div>
        }
        .into_any()
    }

    pub fn show(
        self,
        submit: &'static str,
        fields: impl IntoAny,
        write: impl Fn(&mut Act, &Values) -> Result<Saved, Refusal> + 'static,
    ) -> AnyView {
        self.draw(submit, fields.into_any(), Rc::new(write))
    }

    fn draw(self, submit: &'static str, fields: AnyView, write: Write) -> AnyView {
        let element = NodeRef::<html::Form>::new();
        let on_submit = move |event: SubmitEvent| {
            event.prevent_default();
            if !self.busy.get_untracked() {
                spawn_local(self.submit(write.clone()));
            }
        };
        let on_key = move |event: KeyboardEvent| {
            if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
                event.prevent_default();
                element.get_untracked().map(|form| form.request_submit());
            }
        };
        let discard = move || {
            self.restored.get().then(|| quiet_button("Discard the draft", move || self.reset()))
        };
        view! {
            <form class="form" node_ref=element on:submit=on_submit on:keydown=on_key>
                {fields}
                {fresh(move || self.problem.get().map(|problem| self.explain(&problem)).into_any())}
                <div class="actions">
                    <button class="main" aria-busy=move || self.busy.get().to_string()>
                        {submit}
                    </button>
                    {discard}
                </div>
            </form>
        }
        .into_any()
    }

    /// The form may be gone by the time the write ends, so it is only ever tried.
    async fn submit(self, write: Write) {
        let (Some(values), Some(draft)) =
            (self.values.try_get_untracked(), self.draft.try_get_value())
        else {
            return;
        };
        self.busy.set(true);
        let outcome = toast::save(&|act| {
            act.despite_expiry(values.optional(DESPITE).as_deref());
            write(act, &values)
        })
        .await;
        self.busy.try_set(false);
        match outcome {
            Ok(()) => {
                draft.inspect(|key| storage::forget(key));
                dialog::close();
            }
            Err(problem) => {
                self.problem.try_set(Some(problem.clone()));
                // What caused the refusal may also draw the page again, and take this form with it.
                request_animation_frame(move || {
                    if self.problem.is_disposed() {
                        Toast::problem(problem.to_string()).show();
                    }
                });
            }
        }
    }

    fn reset(self) {
        self.draft.get_value().inspect(|key| storage::forget(key));
        self.values.set(self.initial.get_value());
        self.restored.set(false);
        self.problem.set(None);
    }

    fn explain(self, problem: &WriteError) -> AnyView {
        let stale = match problem {
            WriteError::Refused(Refusal::Stale { seen, current }) => self.stale(*seen, *current),
            WriteError::Refused(Refusal::Expired(cited)) => Some(self.expired(cited.clone())),
            _ => None,
        };
        view! {
            <div class="problem" role="alert">
                <p>{problem.to_string()}</p>
                {stale}
            </div>
        }
        .into_any()
    }

    fn stale(self, seen: Digest, current: Digest) -> Option<AnyView> {
        let changes = app().read(|view| {
            Some(diff::between(view.journal().get(seen)?, view.journal().get(current)?))
        })?;
        let carry_on = move || {
            self.set(SEEN, current);
            self.problem.set(None);
        };
        let advice = aside(
            "Your text is still here. Work in whatever you want to keep of this change, then save \
             again.",
        );
        Some((changes, advice, button("I have seen the change", carry_on)).into_any())
    }

    fn expired(self, cited: Vec<Digest>) -> AnyView {
        let list = app().read(|view| {
            cited
                .iter()
                .filter_map(|digest| view.entry(*digest))
                .map(|entry| view! { <li dir="auto">{entry.record.headline()}</li> })
                .collect_view()
        });
        let done = Saved::new("Revalidated. Now save again.")
            .then_run(move || _ = self.problem.try_set(None));
        let revalidate = ui::act(done, move |act| {
            cited.iter().try_for_each(|digest| {
                act.revalidate(*digest, "Checked before citing it".into()).map(drop)
            })
        });
        view! {
            <div class="form">
                <ul>{list}</ul>
                <div>{button("I checked, and it stands", revalidate)}</div>
                {self.line(DESPITE, "Or go ahead anyway, because").view()}
            </div>
        }
        .into_any()
    }
}
