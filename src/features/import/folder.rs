//! A folder of an agent's files, read one after another and previewed as one.

use leptos::prelude::*;
use priors_import::{Answers, Reading, agent};

use crate::{
    app::worker,
    features::import::{
        calls,
        offered::{Offered, refused},
    },
    ui::{format, fresh, layout::*},
};

async fn read_one(file: &web_sys::File) -> Result<(Offered, agent::Calls), String> {
    let bytes = worker::bytes_of(file).await.map_err(|failure| failure.to_string())?;

    match worker::read(file.name(), Answers::default(), &bytes)
        .await
        .map_err(|failure| failure.to_string())?
        .map_err(|error| error.to_string())?
    {
        Reading::Calls(calls) => Ok((Offered::new(file.name(), bytes), calls)),
        _ => Err(format!("it is not a file of {}", agent::AGENT)),
    }
}

pub fn preview(folder: Offered, mut picked: Vec<web_sys::File>) -> AnyView {
    let others = picked
        .extract_if(.., |file| !agent::is_named(&file.name()))
        .map(|file| file.name())
        .collect::<Vec<_>>();
    // The memory log first, since it alone has the outcomes.
    picked.sort_by_key(|file| !file.name().contains("memory"));
    let (total, done, result) = (picked.len(), RwSignal::new(0), RwSignal::new(None));
    leptos::task::spawn_local(async move {
        let (mut read, mut problems) = (Vec::new(), Vec::new());
        for file in &picked {
            match read_one(file).await {
                Ok(one) => read.push(one),
                Err(why) => problems.push(format!("{} is left out: {why}.", file.name())),
            }
            if done.try_update(|done| *done += 1).is_none() {
                return;
            }
        }
        result.try_set(Some((read, problems)));
    });
    fresh(move || {
        let Some((read, problems)) = result.get() else {
            return view! { <progress aria-label="Reading the folder" max=total value=done></progress> }.into_any();
        };
        let problems =
            problems.into_iter().map(|problem| notice(Tone::Caution, problem, ())).collect_view();
        let names = aside(
            others.iter().take(WINDOW).cloned().collect::<Vec<_>>().join(", ")
                + ". Choose any of them by itself to import it.",
        );
        let ignored = (!others.is_empty()).then(|| {
            details(
                format!(
                    "{} not read.",
                    format::count(
                        others.len(),
                        "other file in the folder is",
                        "other files in the folder are"
                    )
                ),
                names,
            )
        });
        let content = match read.is_empty() {
            true => refused(
                "this folder has no memory log, state log or complete report of TradingAgents",
            ),
            false => untrack(|| calls::preview(folder.clone(), read)),
        };
        (problems, ignored, content).into_any()
    })
}
