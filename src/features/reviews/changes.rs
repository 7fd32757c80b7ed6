//! What changed since the last review, by real dates, and what is missing or stale.

use std::{cmp::Reverse, collections::BTreeMap};

use leptos::prelude::*;
use priors_core::{Symbol, View, briefing::Briefing, comparison::Comparison, review::Shift};

use crate::{
    app::{app, route::Route},
    features::{portfolio::comparison, reviews::ruled},
    ui::{
        figure::headline,
        format,
        layout::{aside, link, row, section, windowed},
        writing,
    },
};

const SUBJECTS_SHOWN: usize = 4;

/// "Since 3 Oct, 21 days."
pub fn period(view: &View, briefing: &Briefing) -> String {
    match briefing.period(view.today()) {
        Some((_, 0)) => "Since your review earlier today.".into(),
        Some((since, days)) => format!("Since {}, {}.", format::date(since), format::days(days)),
        None => "Your first review, so there is no change to show.".into(),
    }
}

pub fn rows(shifts: &[Shift], moves: &[(String, Comparison)]) -> AnyView {
    let none = (shifts.is_empty() && moves.is_empty())
        .then(|| aside("No thesis or score changed, and there are no newer holdings."));
    let shifts = windowed(by_subject(shifts), SUBJECTS_SHOWN, |shown| {
        app().read(|view| shown.iter().map(|it| subject_row(view, it)).collect_view().into_any())
    });
    let moves = moves.iter().map(|(account, compared)| account_move(account, compared));
    (shifts, moves.collect_view(), none).into_any()
}

/// Those that need attention come first.
fn by_subject(shifts: &[Shift]) -> Vec<Vec<Shift>> {
    let mut groups: BTreeMap<&str, Vec<Shift>> = BTreeMap::new();
    for shift in shifts {
        groups.entry(&shift.subject).or_default().push(shift.clone());
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|group| Reverse(group.iter().filter(|shift| shift.material).count()));
    groups
}

/// A subject is the title of a thesis, or the symbol of a score.
fn subject_row(view: &View, shifts: &[Shift]) -> AnyView {
    let subject = shifts.first().map_or("", |shift| shift.subject.as_str());
    let symbol = subject.parse::<Symbol>().ok().filter(|symbol| symbol.as_str() == subject);
    let name = symbol.as_ref().and_then(|symbol| view.name_of(symbol)).unwrap_or(subject);
    let changes: Vec<_> = shifts.iter().map(|shift| format!("{}.", shift.change)).collect();
    row(name.to_owned(), format::message(changes.join(" ")), ())
}

fn account_move(account: &str, compared: &Comparison) -> AnyView {
    let portfolio = Route::Statements.here().with("account", account);
    let change =
        headline("Change in value", compared.value_change.clone(), format::signed_whole_money, ());
    let rate = app().read(|view| view.best_return(account, compared));
    let supply = rate.value().is_none().then(|| link(portfolio.href(), "Supply what is missing"));
    let rate = headline("Return", rate, format::short_percent, supply);
    view! {
        {row(link(portfolio.href(), account), comparison::period(compared), ())}
        <div class="figures">{change}{rate}</div>
    }
    .into_any()
}

/// At a first review, only what has gone wrong.
pub fn changed(briefing: &Briefing) -> Option<AnyView> {
    let title = match briefing.previous {
        Some(_) => "What changed",
        None if briefing.shifts.is_empty() => return None,
        None => "Setbacks so far",
    };
    Some(section(title, ruled(rows(&briefing.shifts, &briefing.moves))))
}

pub fn gaps(briefing: &Briefing) -> Option<AnyView> {
    if briefing.gaps.is_empty() {
        return None;
    }
    let list = windowed(briefing.gaps.clone(), 5, |gaps| {
        let lines =
            gaps.iter().map(|gap| view! { <p class="small" dir="auto">{format::message(gap)}</p> });
        ruled(lines.collect_view())
    });
    let import = writing(link(Route::Import.href(), "Import a file"));
    Some(section("Missing or out of date", (list, import)))
}
