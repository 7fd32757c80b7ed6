//! The threads of the demo's story, in the order in which they are written. The tickers are real;
//! every figure and event is invented.

use priors_core::{Draft, watchlist::Exemption};

use crate::features::demo::{
    agent, grid, holdings, market, mishaps, pension, research, theses,
    writer::{Writer, Written},
};

/// Each thread is written from its start, so the last one must end latest.
pub fn record(me: &mut Writer) -> Written<()> {
    theses::solar(me)?;
    theses::freight(me)?;
    holdings::record(me)?;
    pension::record(me)?;
    market::record(me)?;
    theses::water(me)?;
    let fund = Exemption { symbol: "VTI".parse()? };
    me.on(530).write(|act| act.add(Draft::new(&fund)?))?;
    agent::first_review(me)?;
    agent::checks(me)?;
    theses::copper(me)?;
    let grid = grid::record(me)?;
    research::record(me)?;
    mishaps::record(me)?;
    agent::proposal(me, grid)?;
    me.on(1).add_note(
        "A utility engineer says that PWR crews are booked two years out. Ask whether HUBB sees \
         the same.",
    )?;
    Ok(())
}
