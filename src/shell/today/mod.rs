//! Today: what needs me?

pub mod need;

use leptos::prelude::*;
use priors_core::{Page, Thing, View, agenda::Circumstances, report::Report};

use crate::{
    app::{app, route::Route},
    features::{
        keeping::export, market::prices, portfolio::comparison, records::record_page,
        theses::theses_page,
    },
    ui::{byline, figure, format, layout::*, live, text, writing},
};

const FEW: usize = 3;

pub fn page() -> AnyView {
    live(|view| {
        if view.is_blank() {
            return if view.moment().is_past() {
                (
                    head(format::full_date(view.today()), (), ()),
                    empty("The journal held nothing yet.", ()),
                )
                    .into_any()
            } else {
                welcome()
            };
        }
        let wrote = view
            .last_written()
            .map(|day| format!("You last wrote {}.", format::ago(view.moment().days_since(day))));
        let next = view
            .review_due()
            .filter(|due| due.occurrences == 0)
            .map(|due| format!(" Your next review is on {}.", format::date(due.on)));
        let wrote = (wrote, next);
        let top = head(
            format::weekday(view.today()),
            wrote,
            writing(main_link(Route::NewThesis.href(), "Write a thesis")),
        );
        (
            top,
            columns(
                (needs(view), notes(view), beliefs(view)),
                (money(view), prices::progress(), reports(view)),
            ),
        )
            .into_any()
    })
}

fn welcome() -> AnyView {
    view! {
        <div class="welcome">
            {head("Remember why you bought it", (), ())}
            <p class="story">
                "Write down your reasons and what would change your mind. Priors keeps them exactly as you wrote them, and shows you later how they held up."
            </p>
            <div class="starts">
                {start(
                    "Write a thesis",
                    "A title and a sentence are enough.",
                    Route::NewThesis.href(),
                )}
                {start(
                    "Import a file",
                    "Your broker's positions, or a backup to restore.",
                    Route::Import.href(),
                )} {start("Explore the demo", "An invented journal of 18 months.", "?demo".into())}
            </div>
            {aside("Everything stays in this browser and works offline. There is no account.")}
        </div>
    }
    .into_any()
}

fn needs(view: &View) -> AnyView {
    // What was put off, and the state of the backup, are facts of today and not of the past.
    let circumstances = match view.moment().is_past() {
        true => Circumstances::default(),
        false => Circumstances {
            put_off: app().prefs.with(|prefs| prefs.put_off.clone()),
            backup: export::backup_state(),
        },
    };
    let agenda = view.agenda(&circumstances);
    let Page { items, total } = agenda.needs;
    if items.is_empty() {
        return section("Needs you", empty("Nothing needs you today.", ()));
    }
    let tally = (items.len() < total).then(|| {
        aside(format!(
            "{} of {total}, by the money at stake. The rest follow as you clear these.",
            items.len()
        ))
    });
    let list = (card(items.iter().map(|one| need::need(view, one)).collect_view()), tally);
    let Some(since) = agenda.away_since else { return section("Needs you", list) };
    let summary = format!(
        "You have been away since {}. Catch up on {}",
        format::date(since),
        format::count(total, "thing", "things")
    );
    let look = start(
        "What changed?",
        "Your reasons, what has happened since, and what is still unknown, on one screen.",
        Route::Retrospect.here().with("from", since).href(),
    );
    section("Welcome back", view! { <div class="catch-up">{look}{details(summary, list)}</div> })
}

/// A section of the first few of `page`, with a link to the rest.
fn few(title: &str, page: Page<AnyView>, rest: String) -> AnyView {
    let all = (page.items.len() < page.total).then(|| {
        view! {
            <p class="small">
                {link(rest, format!("{} of {}. See them all", page.items.len(), page.total))}
            </p>
        }
    });
    (listing(title, page.items), all).into_any()
}

fn drawn<T>(things: Page<T>, draw: impl Fn(&T) -> AnyView) -> Page<AnyView> {
    Page { items: things.items.iter().map(draw).collect(), total: things.total }
}

fn notes(view: &View) -> AnyView {
    let known = view.known_symbols();
    let rows = drawn(view.loose_notes(FEW), |note| {
        let when = link(Route::Record(note.digest()).href(), format::date(note.date()));
        let words =
            view! { <span class="lines plain">{text::with_tickers(&note.text, &known)}</span> };
        row(
            words,
            view! { <div class="chips">{when} {byline::voice(view, note.entry())} {record_page::filing(note)}</div> },
            (),
        )
    });
    few("Notes to file", rows, Route::Timeline.here().with("type", "note").href())
}

fn beliefs(view: &View) -> AnyView {
    let active = view.theses().into_iter().filter(Thing::is_active).collect();
    few(
        "Your theses",
        drawn(Page::cut(active, FEW), |thesis| theses_page::summary(view, thesis)),
        Route::Theses.href(),
    )
}

fn reports(view: &View) -> AnyView {
    let rows = drawn(view.latest::<Report>(FEW, |_| true), |report| {
        row(
            link(Route::Record(report.digest()).href(), report.title.clone()),
            byline::of_history(view, &report.history),
            (),
        )
    });
    few("Reports", rows, Route::Reviews.href())
}

/// The account with the newest snapshot.
fn money(view: &View) -> Option<AnyView> {
    let portfolio = view.portfolio();
    let account = portfolio
        .accounts
        .iter()
        .max_by_key(|account| (account.latest().date, account.previous().is_some()))?;
    let name =
        link(Route::Portfolio.here().with("account", &account.name).href(), account.name.clone());
    let new = account.latest();
    let name = (name, " ", byline::voice(view, new.entry()));
    Some(match account.previous() {
        Some(old) => {
            let compared = view.compare(old, new);
            section(
                format!("Since {}", format::date(old.date)),
                card((
                    row(name, comparison::period(&compared), ()),
                    comparison::figures(&compared, old, new),
                )),
            )
        }
        None => section(
            "Portfolio",
            card((
                row(name, format::date(new.date), ()),
                figure::headline("Value", view.valuation(new).total, format::money, ()),
            )),
        ),
    })
}
