//! What the portfolio owns through its funds, what rides on each thesis, and how funds overlap.

use chrono::NaiveDate;
use leptos::prelude::*;
use priors_core::{
    Symbol, View,
    exposure::{self, Company, Exposure},
    figure::Figure,
    fund::Shared,
    instrument::Instrument,
    sheet,
};
use rust_decimal::Decimal;

use crate::{
    app::{app, route::Route},
    features::{keeping::export, market::prices, portfolio},
    ui::{
        self, act,
        charts::{self, bars},
        dialog,
        figure::headline,
        format,
        layout::*,
        live, period, text,
        toast::Saved,
        write_button, writing,
    },
};

pub fn page() -> AnyView {
    live(|view| {
        let (top, location, dates) =
            (portfolio::top(view, &Route::Exposure), app().location.get(), view.exposure_dates());
        let chosen = |key| location.get::<NaiveDate>(key).filter(|day| dates.contains(day));
        let Some(to) = chosen("to").or(dates.last().copied()) else {
            return (top, portfolio::no_snapshot(), overlap(view, None, view.today())).into_any();
        };
        let from = chosen("from")
            .filter(|from| *from < to)
            .or(dates.iter().copied().rfind(|day| *day < to));
        let (since, period) = period::choose(view, dates.first().copied());
        let pick = |label, key, day: NaiveDate| {
            picker(
                label,
                key,
                &day.to_string(),
                dates
                    .iter()
                    .rev()
                    .filter(|own| **own >= since || **own == day)
                    .map(|day| (day.to_string(), format::full_date(*day))),
            )
        };
        let pickers = (dates.len() > 1).then(|| view! {
            <div class="pair tight narrow">
                {pick("On", "to", to)}{from.map(|from| pick("Compared with", "from", from))}{period}
            </div>
        });

        let now = view.exposure_on(to).unwrap_or(Figure::Unavailable(Vec::new()));
        let caveats = (!now.caveats().is_empty())
            .then(|| notice(Tone::Caution, now.reasons().join(" "), prices::supply(now.caveats())));
        let moved = from
            .and_then(|from| Some(moved(from, &exposure::shift(&view.exposure_on(from)?, &now))));
        let main = (now.value().map(owned), moved, overlap(view, from, to));
        let side = (
            riding(view),
            now.value().and_then(sectors),
            now.value().and_then(|exposure| unknown(view, exposure)),
        );
        (top, pickers, caveats, columns(main, side)).into_any()
    })
}

fn index(value: Decimal) -> String {
    format::fixed(value, 0)
}

fn owned(exposure: &Exposure) -> AnyView {
    let figures = view! {
        <div class="figures">
            {headline(
                "Seen through",
                Figure::Comparable(exposure.coverage()),
                format::percent,
                (!exposure.unknown.is_empty()).then(|| aside("The rest is unknown.")),
            )} {headline("Ten largest companies", exposure.top_ten(), format::percent, ())}
            {headline(
                "Concentration (HHI)",
                exposure.hhi(),
                index,
                aside("The sum of squared percentages, up to 10,000."),
            )}
        </div>
    };
    let bar = |company: &Company| {
        let through = company.through.iter().map(|(position, share)| {
            format!(
                "{} {}",
                format::percent(*share),
                if *position == company.symbol {
                    "directly".into()
                } else {
                    format!("in {position}")
                }
            )
        });
        (
            view! {
                {text::symbol(&company.symbol)}
                <small class="through">{through.collect::<Vec<_>>().join(", ")}</small>
            }
            .into_any(),
            company.weight,
        )
    };
    let companies = (!exposure.companies.is_empty()).then(|| {
        padded(windowed(exposure.companies.clone(), 10, move |companies| {
            bars("Exposure by company", companies.iter().map(bar).collect(), format::percent)
        }))
    });
    let saved = exposure.clone();
    section_with(
        "What you own, through your funds",
        export::csv_button("exposure".into(), move || sheet::exposure(&saved)),
        card((figures, companies)),
    )
}

fn sectors(exposure: &Exposure) -> Option<AnyView> {
    let rest = [
        ("No sector given", exposure.no_sector),
        ("Cash", exposure.cash),
        ("Unknown", exposure.unknown_share()),
    ];
    let rest = rest
        .into_iter()
        .filter(|(_, share)| !share.round_dp(4).is_zero())
        .map(|(name, share)| (name.to_owned(), share));
    let rows: Vec<_> = exposure
        .sectors
        .iter()
        .cloned()
        .chain(rest)
        .map(|(name, share)| (name.into_any(), share))
        .collect();
    (!rows.is_empty()).then(|| {
        section("By sector", card(padded(bars("Exposure by sector", rows, format::percent))))
    })
}

fn unknown(view: &View, exposure: &Exposure) -> Option<AnyView> {
    let unknown: Vec<_> = exposure
        .unknown
        .iter()
        .map(|(symbol, share)| (view.instrument(symbol), *share, view.funds().contains_key(symbol)))
        .collect();
    let one = |(said, share, on_file): &(Instrument, Decimal, bool)| {
        let company = Instrument { is_company: Some(true), ..said.clone() };
        let is_company = write_button(
            "It is one company",
            act(Saved::new(format!("{} counts as a company.", said.symbol)), move |act| {
                act.describe(&company)
            }),
        );
        let answers = view! {
            <div class="chips">
                {writing(link_button(Route::Import.href(), "Import its holdings"))}{is_company}
            </div>
        }
        .into_any();
        row(
            view! {
                {text::symbol(&said.symbol)}
                " "
                <small>{format::percent(*share)}</small>
            },
            if *on_file { "Its file lists only part of it.".into_any() } else { answers },
            (),
        )
    };
    (!unknown.is_empty()).then(|| {
        section(
            "Not seen through",
            windowed(unknown, 5, move |shown| card(shown.iter().map(one).collect_view())),
        )
    })
}

fn riding(view: &View) -> Option<AnyView> {
    let figure = view.riding()?;
    let chart = figure.value().map(|riding| {
        let theses = riding.theses.iter().map(|(thesis, share)| {
            (link(Route::thesis(thesis.id()).href(), thesis.title.clone()), *share)
        });
        let rest = [
            ("No thesis", riding.on_none),
            ("Needs none", riding.needs_none),
            ("Cash", riding.cash),
        ]
        .into_iter()
        .filter(|(name, share)| *name == "No thesis" || !share.is_zero());
        bars(
            "Share of the portfolio by thesis",
            theses.chain(rest.map(|(name, share)| (name.into_any(), share))).collect(),
            format::percent,
        )
    });
    let note = format!(
        "By the latest snapshots. A symbol under two theses counts in both. {}",
        figure.reasons().join(" ")
    );
    Some(section("What rides on each thesis", card(padded((chart, aside(note))))))
}

fn moved(from: NaiveDate, shift: &Figure<exposure::Shift>) -> AnyView {
    let content = shift.value().map(|shift| {
        let figures = view! {
            <div class="figures">
                {headline(
                    "Change in what is seen",
                    Figure::Comparable(shift.coverage),
                    format::points,
                    (),
                )}
                {headline("Change in the ten largest", shift.top_ten.clone(), format::points, ())}
                {headline(
                    "Change in HHI",
                    shift.hhi.clone(),
                    |by| format::signed_number(by.round()),
                    (),
                )}
            </div>
        };
        let companies = charts::largest_moves(
            "Change by company",
            shift.companies.iter().map(|(symbol, by)| (symbol.to_string(), *by)).collect(),
        );
        card((
            figures,
            companies.map(padded),
            charts::largest_moves("Change by sector", shift.sectors.clone()).map(padded),
        ))
    });
    section(format!("Since {}", format::date(from)), (aside(shift.reasons().join(" ")), content))
}

fn overlap(view: &View, from: Option<NaiveDate>, to: NaiveDate) -> AnyView {
    let funds = view.funds();
    if funds.len() < 2 {
        return section(
            "Overlap between funds",
            empty(
                "Import the holdings files of two funds, from their issuers' sites, to see how \
                 far they overlap.",
                writing(link_button(Route::Import.href(), "Import holdings")),
            ),
        );
    }
    let on = |day, one: &Symbol, other: &Symbol| {
        Some(view.overlap_on(funds.get(one)?, funds.get(other)?, day)?.map(|overlap| overlap.total))
    };
    let symbols: Vec<_> = funds.keys().cloned().collect();
    let matrix = charts::matrix(
        &symbols,
        |one, other| on(to, one, other),
        move |one, other| shared(one.clone(), other.clone(), to),
    );
    let pairs = symbols
        .iter()
        .enumerate()
        .flat_map(|(at, one)| symbols[at + 1..].iter().map(move |other| (one, other)));
    let moves = pairs.filter_map(|(one, other)| {
        Some((
            format!("{one} and {other}"),
            *view.overlap_change(&funds[one], &funds[other], from?, to)?.value()?,
        ))
    });
    let moves = charts::largest_moves("Change in overlap", moves.collect())
        .zip(from)
        .map(|(chart, from)| padded((aside(format!("Since {}:", format::date(from))), chart)));
    section("Overlap between funds", card((matrix, moves)))
}

fn shared(one: Symbol, other: Symbol, day: NaiveDate) {
    dialog::open(format!("What {one} and {other} share"), move || {
        let overlap = app()
            .read(|view| view.overlap_on(view.funds().get(&one)?, view.funds().get(&other)?, day));
        let Some(overlap) = overlap.as_ref().and_then(Figure::value) else {
            return ui::nothing();
        };
        let columns = ["Holding".into(), one.to_string(), other.to_string(), "Smaller".into()];
        let list = windowed(overlap.shared.clone(), 15, move |shared| {
            let cells = |held: &Shared| {
                [held.symbol.to_string()]
                    .into_iter()
                    .chain([held.weights[0], held.weights[1], held.smaller].map(format::percent))
                    .map(IntoAny::into_any)
                    .collect()
            };
            table(
                "Shared holdings",
                &columns.each_ref().map(String::as_str),
                shared.iter().map(cells),
            )
        });
        (
            aside(format!(
                "The overlap, {}, is the sum of the smaller weight of each holding that they \
                 share.",
                format::percent(overlap.total)
            )),
            list,
        )
            .into_any()
    });
}
