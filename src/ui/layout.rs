//! Headings, rows, tags and other small shapes.

use leptos::prelude::*;

use crate::{
    app,
    ui::{self, button, format},
};

/// How many rows a long list shows at first, and adds each time.
pub const WINDOW: usize = 50;

/// The meaning of a colour. Text always says the same thing.
#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    Plain,
    For,
    Against,
    Caution,
    Accent,
}

impl Tone {
    pub fn class(self) -> &'static str {
        match self {
            Self::Plain => "soft",
            Self::For => "for",
            Self::Against => "against",
            Self::Caution => "caution",
            Self::Accent => "accent",
        }
    }
}

pub fn tag(tone: Tone, text: impl Into<String>) -> AnyView {
    view! {
        <span class=format!("tag {}", tone.class())>{text.into()}</span>
        " "
    }
    .into_any()
}

/// A tag that opens its own explanation.
pub fn tag_button(tone: Tone, text: impl Into<String>, explain: impl Fn() + 'static) -> AnyView {
    let class = format!("tag {}", tone.class());
    let explain: Box<dyn Fn()> = Box::new(explain);
    view! {
        <button type="button" class=class aria-haspopup="dialog" on:click=move |_| explain()>
            {text.into()}
        </button>
        " "
    }
    .into_any()
}

/// The top of a page. It also names the browser's tab.
pub fn head(title: impl Into<String>, below: impl IntoAny, actions: impl IntoAny) -> AnyView {
    let title = title.into();
    document().set_title(&format!("{title} · Priors"));
    view! {
        <div class="head">
            <div>
                <h1 dir="auto">{title}</h1>
                <div class="below">{below.into_any()}</div>
            </div>
            <div class="actions">{actions.into_any()}</div>
        </div>
    }
    .into_any()
}

pub fn section(title: impl Into<String>, content: impl IntoAny) -> AnyView {
    section_with(title, (), content)
}

pub fn section_with(
    title: impl Into<String>,
    actions: impl IntoAny,
    content: impl IntoAny,
) -> AnyView {
    view! {
        <section>
            <div class="title">
                <h2>{title.into()}</h2>
                <div class="actions">{actions.into_any()}</div>
            </div>
            {content.into_any()}
        </section>
    }
    .into_any()
}

/// A section of rows, left out when there are none.
pub fn listing(title: &str, rows: impl IntoIterator<Item = AnyView>) -> Option<AnyView> {
    let rows: Vec<_> = rows.into_iter().collect();
    (!rows.is_empty()).then(|| section(title, card(rows)))
}

pub fn card(rows: impl IntoAny) -> AnyView {
    view! { <div class="card">{rows.into_any()}</div> }.into_any()
}

pub fn columns(main: impl IntoAny, side: impl IntoAny) -> AnyView {
    view! {
        <div class="columns">
            <div>{main.into_any()}</div>
            <div>{side.into_any()}</div>
        </div>
    }
    .into_any()
}

/// One line of a card: what it is, a quieter line under it, and its controls.
pub fn row(what: impl IntoAny, detail: impl IntoAny, actions: impl IntoAny) -> AnyView {
    view! {
        <div class="row">
            <div>
                <div class="what">{what.into_any()}</div>
                <div class="detail">{detail.into_any()}</div>
            </div>
            <div class="actions">{actions.into_any()}</div>
        </div>
    }
    .into_any()
}

pub fn link(href: String, text: impl Into<String>) -> AnyView {
    view! {
        <a href=href dir="auto">
            {text.into()}
        </a>
    }
    .into_any()
}

pub fn link_button(href: String, text: &'static str) -> AnyView {
    view! {
        <a class="button" href=href>
            {text}
        </a>
    }
    .into_any()
}

pub fn main_link(href: String, text: &'static str) -> AnyView {
    view! {
        <a class="button main" href=href>
            {text}
        </a>
    }
    .into_any()
}

/// A large link that begins something.
pub fn start(title: &'static str, text: impl Into<String>, href: String) -> AnyView {
    view! {
        <a class="start" href=href>
            <b>{title}</b>
            <span>{text.into()}</span>
        </a>
    }
    .into_any()
}

/// What an empty screen says: one sentence and one action.
pub fn empty(sentence: impl Into<String>, action: impl IntoAny) -> AnyView {
    view! {
        <div class="empty">
            <p>{sentence.into()}</p>
            <div class="actions">{action.into_any()}</div>
        </div>
    }
    .into_any()
}

pub fn notice(tone: Tone, text: impl IntoAny, actions: impl IntoAny) -> AnyView {
    view! {
        <div class=format!("notice {}", tone.class())>
            <div>{text.into_any()}</div>
            <div class="actions">{actions.into_any()}</div>
        </div>
    }
    .into_any()
}

/// Links to the sibling views of one place.
pub fn tabs(
    label: &'static str,
    tabs: impl IntoIterator<Item = (String, String, bool)>,
) -> AnyView {
    let tab = |(name, href, shown): (String, String, bool)| {
        view! {
            <a href=href aria-current=shown.then_some("page")>
                {name}
            </a>
        }
    };
    view! {
        <nav class="tabs" aria-label=label>
            {tabs.into_iter().map(tab).collect_view()}
        </nav>
    }
    .into_any()
}

/// A choice that lives in the address under `key`, so Back undoes it.
pub fn picker(
    label: &'static str,
    key: &'static str,
    chosen: &str,
    options: impl IntoIterator<Item = (String, String)>,
) -> AnyView {
    let option = |(value, name): (String, String)| {
        view! {
            <option selected=chosen == value value=value.clone()>
                {name}
            </option>
        }
    };
    let choose =
        move |event| app::app().location.get_untracked().with(key, event_target_value(&event)).go();
    let options = options.into_iter().map(option).collect_view();
    view! {
        <label class="field">
            <span>{label}</span>
            <select name=key on:change=choose>
                {options}
            </select>
        </label>
    }
    .into_any()
}

/// One padded row of a card.
pub fn padded(content: impl IntoAny) -> AnyView {
    view! { <div>{content.into_any()}</div> }.into_any()
}

pub fn aside(text: impl Into<String>) -> AnyView {
    view! { <p class="soft small">{text.into()}</p> }.into_any()
}

pub fn details(summary: impl Into<String>, content: impl IntoAny) -> AnyView {
    view! {
        <details>
            <summary>{summary.into()}</summary>
            {content.into_any()}
        </details>
    }
    .into_any()
}

/// Terms and what they stand for.
pub fn facts(facts: impl IntoIterator<Item = (impl Into<String>, AnyView)>) -> AnyView {
    let fact = |(term, value): (_, AnyView)| {
        view! {
            <dt>{Into::<String>::into(term)}</dt>
            <dd>{value}</dd>
        }
    };
    view! { <dl class="facts">{facts.into_iter().map(fact).collect_view()}</dl> }.into_any()
}

/// The first cell of each row heads it, and the others are figures.
pub fn table(
    label: &str,
    columns: &[&str],
    rows: impl IntoIterator<Item = Vec<AnyView>>,
) -> AnyView {
    let row = |cells: Vec<AnyView>| {
        let mut cells = cells.into_iter();
        view! {
            <tr>
                <th scope="row">{cells.next()}</th>
                {cells.map(|cell| view! { <td>{cell}</td> }).collect_view()}
            </tr>
        }
    };
    let columns =
        columns.iter().map(|name| view! { <th scope="col">{name.to_string()}</th> }).collect_view();
    view! {
        <div class="scrolls" tabindex="0" role="group" aria-label=label.to_owned()>
            <table>
                <thead>
                    <tr>{columns}</tr>
                </thead>
                <tbody>{rows.into_iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}

/// Says "n of N" under a list that was cut, and offers the rest.
pub fn more(shown: usize, total: usize, limit: RwSignal<usize>) -> Option<AnyView> {
    let tally = format!("{} of {}", format::number(shown.into()), format::number(total.into()));
    let more = button("Show more", move || limit.update(|limit| *limit += WINDOW));
    (shown < total).then(|| {
        view! {
            <div class="tally">
                <span class="soft small">{tally}</span>
                {more}
            </div>
        }
        .into_any()
    })
}

/// The first `first` of `items`, drawn by `draw`, with a way to see more.
pub fn windowed<T: Send + 'static>(
    items: Vec<T>,
    first: usize,
    draw: impl Fn(&[T]) -> AnyView + Send + 'static,
) -> AnyView {
    let limit = RwSignal::new(first);
    ui::fresh(move || {
        let shown = &items[..limit.get().min(items.len())];
        (draw(shown), more(shown.len(), items.len(), limit)).into_any()
    })
}

/// As [`windowed`], for a card with one row an item.
pub fn rows_of<T: Send + 'static>(
    items: Vec<T>,
    first: usize,
    draw: impl Fn(&priors_core::View, &T) -> AnyView + Send + 'static,
) -> AnyView {
    windowed(items, first, move |shown| {
        card(app::app().read(|view| shown.iter().map(|item| draw(view, item)).collect::<Vec<_>>()))
    })
}

/// As [`details`], for something long, which is drawn when it is first opened.
pub fn long_details(summary: &'static str, draw: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    let is_wanted = RwSignal::new(false);
    let content = ui::fresh(move || is_wanted.get().then(&draw).into_any());
    let open =
        move |_| _ = is_wanted.try_maybe_update(|wanted| (!std::mem::replace(wanted, true), ()));
    view! {
        <details on:toggle=open>
            <summary>{summary}</summary>
            {content}
        </details>
    }
    .into_any()
}
