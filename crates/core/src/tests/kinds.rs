//! What the types of record declare. Stored journals are read by these answers, so a change to one
//! of a released type is a change of behaviour, and must show here.

use crate::kernel::kind::{self, Kind, Placement, Sharing};

const RESEARCH: &str = "question finding goal constraint assumption observation test method";

/// Of the first release's 44 types, which a new type leaves as they are.
fn released(test: impl Fn(&Kind) -> bool) -> String {
    let released = super::frozen::released_types();
    let kinds = kind::all().filter(|kind| released.contains(kind.name) && test(kind));
    kinds.map(|kind| kind.name).collect::<Vec<_>>().join(" ")
}

#[test]
fn no_two_types_have_one_name() {
    assert!(kind::all().all(|kind| std::ptr::eq(kind::named(kind.name).unwrap(), kind)));
}

#[test]
fn who_may_write_each_type_is_as_released() {
    assert_eq!(
        released(|kind| kind.owner_only),
        "outcome dismissal erasure schedule exemption instrument mapping settings receipt trust revocation"
    );
    assert_eq!(
        released(|kind| kind.placement == Placement::Anywhere),
        format!(
            "note report {RESEARCH} method_document state_change metric prices rates fund_holdings"
        )
    );
    assert_eq!(released(|kind| kind.needs_consent.is_some()), "resolution state_change");
}

#[test]
fn what_leaves_with_a_shared_thesis_is_as_released() {
    assert_eq!(
        released(|kind| kind.sharing == Sharing::Argument),
        "thesis hypothesis resolution evidence assessment closing"
    );
    assert_eq!(released(|kind| kind.sharing == Sharing::Detail), "score state_change tripwire");
}

#[test]
fn how_each_type_is_found_and_how_it_ages_is_as_released() {
    assert_eq!(
        released(|kind| kind.search.is_some()),
        format!(
            "thesis hypothesis resolution evidence assessment closing note score report decision lesson {RESEARCH} tripwire"
        )
    );
    assert_eq!(released(|kind| kind.named_by_headline), format!("thesis hypothesis {RESEARCH}"));
    assert_eq!(
        released(|kind| kind.is_news),
        "thesis hypothesis resolution evidence closing note finding"
    );
    assert_eq!(
        released(|kind| kind.is_observation),
        "evidence note observation snapshot metric prices rates fund_holdings"
    );
    assert_eq!(
        released(|kind| kind.fresh_days.is_some()),
        "evidence method snapshot metric prices fund_holdings"
    );
    assert_eq!(released(|kind| kind.reading_day.is_some()), "snapshot metric prices fund_holdings");
}
