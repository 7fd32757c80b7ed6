//! Prices by way of the user's spreadsheet: formulas out, and the filled sheet back.

use leptos::{prelude::*, task::spawn_local};
use priors_core::{Act, File, Refusal, refresh::Missing};
use priors_import::{
    Answers, DecimalMark, Error, Examined,
    prices::spreadsheet::{Pasted, Spreadsheet},
};
use rust_decimal::dec;
use serde::{Deserialize, Serialize};

use super::come_back;
use crate::{
    app::{app, job::Job, worker},
    browser::files,
    features::market::fetch,
    ui::{
        button, dialog,
        form::{Form, Text, field, fields},
        format, fresh,
        layout::{Tone, aside, details, notice},
        toast::Saved,
    },
};

const FILE_NAME: &str = "Prices from a spreadsheet";
const NOT_A_SHEET: &str = "There are no dates with closes in this. Once the formulas have filled \
                           their columns, select the whole sheet and copy it.";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Program {
    Google,
    Excel,
}

impl Program {
    fn spreadsheet(self) -> Spreadsheet {
        match self {
            Self::Google => Spreadsheet::Google,
            Self::Excel if format::number(dec!(0.5)).contains(',') => {
                Spreadsheet::Excel(DecimalMark::Comma)
            }
            Self::Excel => Spreadsheet::Excel(DecimalMark::Point),
        }
    }
}

fields! {
    struct SheetFields { program: Option<Program>, sheet: Text }
}

/// The sheet as it was read, or why it was not. Nothing, while it is blank or being read.
type Reading = RwSignal<Option<Result<Pasted, String>>>;

pub fn open() {
    dialog::open("Paste from a spreadsheet", form);
}

fn form() -> AnyView {
    let missing = app().read(|view| view.missing_prices());
    // Years of closes would not fit among the drafts, and are still in the spreadsheet.
    let start = SheetFields { program: Some(Program::Google), sheet: Text::default() };
    let form = Form::without_draft(start);
    let program = field!(form.program).watch();
    let sheet = field!(form.sheet).watch();
    let reading = read_as_it_changes(sheet);
    let status = fresh(move || match &*reading.read() {
        Some(read) => understood(read),
        None if sheet.with(|text| text.as_typed().trim().is_empty()) => ().into_any(),
        None => aside("Reading…"),
    });
    let programs = [(Program::Google, "Google Sheets"), (Program::Excel, "Excel 365")];
    let asked = missing.clone();
    let controls = view! {
        {field!(form.program).radios("Your spreadsheet", programs)}
        {fresh(move || formulas(program.get().unwrap_or(Program::Google), &asked))}
        {field!(form.sheet)
            .area("The filled sheet", 3)
            .hint("When its columns have filled, select all of it, copy, and paste here.")
            .view()}
        <div role="status">{status}</div>
    };
    form.show("Import prices", controls, move |act, typed| match reading.get_untracked() {
        Some(Ok(pasted)) => import(act, &pasted, &missing, &typed.sheet),
        Some(Err(why)) => Err(Refusal::invalid(why)),
        None if typed.sheet.optional().is_none() => Err(Refusal::Missing("the filled sheet")),
        None => Err(Refusal::invalid("The sheet had not been read yet. Try again once it has.")),
    })
}

fn formulas(program: Program, missing: &Missing) -> AnyView {
    let Some(formulas) = program.spreadsheet().formulas(missing) else {
        return aside("Excel rounds exchange rates. Use Google Sheets, or fetch them.");
    };
    let maker = if program == Program::Google { "Google" } else { "Microsoft" };
    let status = RwSignal::new("");
    let text = formulas.clone();
    let copy = move || {
        let text = text.clone();
        spawn_local(async move {
            status.try_set(match files::copy(&text).await {
                Ok(()) => "Copied.",
                Err(_) => "The browser would not copy them. Copy them from below.",
            });
        });
    };
    let shown = view! {
        <textarea class="code" aria-label="Formulas" rows="3" wrap="off" readonly>{formulas}</textarea>
    };
    view! {
        <p>
            "Paste the formulas into the first cell of a blank sheet. "
            {maker}
            " sees your tickers and dates, and no amounts."
        </p>
        <div class="actions">
            {button("Copy the formulas", copy)}
            <span role="status">{status}</span>
        </div>
        {details("Show the formulas", shown)}
    }
    .into_any()
}

fn read_as_it_changes(sheet: Memo<Text>) -> Reading {
    let reading = RwSignal::new(None);
    Effect::new(move || {
        let text = sheet.get();
        reading.set(None);
        if text.optional().is_some() {
            spawn_local(async move {
                let read = read(text.as_typed()).await;
                if sheet.try_get_untracked() == Some(text) {
                    reading.try_set(Some(read));
                }
            });
        }
    });
    reading
}

async fn read(text: &str) -> Result<Pasted, String> {
    let choices = Pasted::CHOICES.into();
    let job = Job::Examine { name: String::new(), answers: Answers::default(), choices };
    let bytes = js_sys::Uint8Array::from(text.as_bytes());
    let (examined, _) =
        worker::run::<Examined>(&job, &bytes).await.map_err(|failure| failure.to_string())?;
    match examined {
        Ok(examined) => Pasted::of(examined).ok_or_else(|| NOT_A_SHEET.into()),
        Err(Error::NoHeader | Error::NoRows) => Err(NOT_A_SHEET.into()),
        Err(error) => Err(format!("The sheet cannot be read: {error}.")),
    }
}

fn understood(reading: &Result<Pasted, String>) -> AnyView {
    match reading {
        Ok(pasted) => {
            let closes = format::count(pasted.figures(), "close", "closes");
            let columns = format::count(pasted.symbols(), "symbol", "symbols");
            aside(format!("It has {closes} of {columns}."))
        }
        Err(why) => notice(Tone::Caution, why.clone(), ()),
    }
}

fn import(act: &mut Act, pasted: &Pasted, asked: &Missing, sheet: &Text) -> Result<Saved, Refusal> {
    let refused = pasted.record(act, asked)?;
    if refused.len() == pasted.symbols() {
        return Err(Refusal::invalid(format::message(refused.join(" "))));
    }
    let file = File::new(sheet.as_typed().as_bytes().to_vec());
    let saved = match act.came_from(FILE_NAME, &file)? {
        Some(_) => Saved::new("Prices imported."),
        None => Saved::settled("The journal has these already."),
    };
    let lacking = asked.prices.len() + asked.rates.len() + asked.others.len();
    let is_all = refused.is_empty() && pasted.symbols() >= lacking;
    Ok(saved.then_run(move || {
        fetch::show_problems(refused.clone());
        if !is_all {
            come_back();
        }
    }))
}
