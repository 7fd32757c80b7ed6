//! What changed since the last review, by real dates, and what is missing or stale.

use leptos::prelude::*;
use priors_core::{View, briefing::Briefing, comparison::Comparison, review::Shift};

use crate::{
    app::route::Route,
    features::portfolio::comparison,
    ui::{figure::headline, format, layout::*, writing},
};

/// "Since 3 Oct, 21 days."
pub fn period(view: &View, briefing: &Briefing) -> String {
    briefing
        .period(view.today())
        .map_or("Your first review, so there is no change to show.".into(), |(since, days)| {
            format!("Since {}, {}.", format::date(since), format::days(days))
        })
}

pub fn rows(shifts: &[Shift], moves: &[(String, Comparison)]) -> AnyView {
    let shift = |shift: &Shift| {
        row(
            shift.subject.clone(),
            (shift.material.then(|| tag(Tone::Against, "Material")), shift.change.clone()),
            (),
        )
    };
    let moved = |(account, compared): &(String, Comparison)| {
        view! {
            {row(
                link(Route::Portfolio.here().with("account", account).href(), account.clone()),
                comparison::period(compared),
                (),
            )}
            <div class="figures">
                {headline(
                    "Change in value",
                    compared.value_change.clone(),
                    format::signed_money,
                    (),
                )}
                {headline(
                    "Return",
                    compared.rate_of_return.clone(),
                    |dietz| format::signed_percent(dietz.rate),
                    compared
                        .rate_of_return
                        .value()
                        .is_none()
                        .then(|| link(
                            Route::Portfolio.here().with("account", account).href(),
                            "Supply what is missing",
                        )),
                )}
            </div>
        }
    };
    let none = (shifts.is_empty() && moves.is_empty())
        .then(|| aside("No health, assessment or score changed, and there is no newer snapshot."));
    (shifts.iter().map(shift).collect_view(), moves.iter().map(moved).collect_view(), none)
        .into_any()
}

/// Nothing, at a first review.
pub fn changed(briefing: &Briefing) -> Option<AnyView> {
    briefing
        .previous
        .as_ref()
        .map(|_| section("What changed", card(rows(&briefing.shifts, &briefing.moves))))
}

pub fn gaps(briefing: &Briefing) -> Option<AnyView> {
    let list = windowed(briefing.gaps.clone(), 5, |gaps| {
        card(
            gaps.iter()
                .map(|gap| view! { <p dir="auto">{format::message(gap)}</p> })
                .collect_view(),
        )
    });
    (!briefing.gaps.is_empty()).then(|| {
        section_with(
            "Missing or out of date",
            writing(link_button(Route::Import.href(), "Import a file")),
            list,
        )
    })
}
