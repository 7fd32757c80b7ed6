//! Correcting a report, which adds a note above it and leaves its text alone.

use leptos::prelude::*;
use priors_core::{Thing, report::Report};

use crate::ui::form::{self, Form, Text, field, fields};

fields! {
    struct ReportFields {
        correction: Text,
    }
}

fn controls(form: Form<ReportFields>) -> AnyView {
    field!(form.correction)
        .area("What is wrong in it?", 4)
        .hint("Shown above the report, which never changes.")
        .view()
}

pub fn correct(report: &Thing<Report>) -> AnyView {
    let start = ReportFields { correction: Text::maybe(report.correction.as_ref()) };
    let body = report.body.clone();
    form::correction(report, start, controls, move |typed| {
        Ok(Report { correction: typed.correction.optional(), ..Report::clone(&body) })
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_released_draft_is_read() {
        let typed = form::from_draft::<ReportFields>(json!({ "correction": "It was 4%." }));
        assert_eq!(typed.correction, Text::of("It was 4%."));
    }
}
