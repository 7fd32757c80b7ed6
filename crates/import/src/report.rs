//! A copy of a report that can be shown without running anything or making any request.
//!
//! A sandbox and a content policy still let `<link rel=preconnect>` and link clicks reach the
//! network. So only listed tags and attributes are kept, and no address but an embedded image's.

use std::borrow::Cow;

use priors_core::markup;

use crate::decode;

const HEAD: &str = "<!doctype html><meta charset=\"utf-8\">\
    <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">\
    <style>html{background:#fff;color:#1f2326;font:16px/1.5 system-ui,sans-serif}\
    body{margin:1.25rem;overflow-wrap:break-word}pre{white-space:pre-wrap}img,svg{max-width:100%}</style>";

const MORE_TAGS: &str =
    "style main section tfoot svg g path line polyline polygon rect circle ellipse text tspan";
const ATTRIBUTES: &str = "class id style dir viewBox width height d points x y x1 x2 y1 y2 cx cy r rx ry transform fill \
    stroke stroke-width stroke-dasharray opacity fill-opacity font-size font-weight text-anchor";

/// A whole document for a sandboxed frame. `extension` is that of [`priors_core::report::Report`].
pub fn sanitise(bytes: &[u8], extension: &str) -> String {
    let text = decode(bytes);
    let html: Cow<str> = match extension {
        "html" => text,
        "md" => markup::markdown(&text).into(),
        _ => format!("<pre>{}</pre>", ammonia::clean_text(&text)).into(),
    };
    let mut cleaner = ammonia::Builder::default();
    cleaner
        .rm_clean_content_tags(["style"])
        .add_clean_content_tags(["title"])
        .add_tags(MORE_TAGS.split(' '))
        .rm_tags(["area", "map"])
        .add_generic_attributes(ATTRIBUTES.split_whitespace())
        .url_schemes(["data"].into())
        .url_relative(ammonia::UrlRelative::Deny)
        .link_rel(None)
        .attribute_filter(|_, attribute, value| match attribute {
            "href" | "cite" => None,
            "src" => value.starts_with("data:image/").then_some(value.into()),
            "style" | "fill" | "stroke" => Some(without_addresses(value).into()),
            _ => Some(value.into()),
        });
    let clean = cleaner.clean(&html).to_string();
    // The cleaner writes every tag in lower case and escapes any in text, so this finds the style sheets.
    let sheets = clean.split_inclusive("</style>").map(|piece| match piece.split_once("<style") {
        Some((before, sheet)) => format!("{before}<style{}", without_addresses(sheet)),
        None => piece.into(),
    });
    format!("{HEAD}{}", sheets.collect::<String>())
}

/// Spoils the CSS that would ask for something. The content policy would refuse it all the same.
fn without_addresses(css: &str) -> String {
    let lower = css.to_ascii_lowercase();
    let mut spoiled = String::with_capacity(css.len());
    for (at, c) in css.char_indices() {
        let (before, rest) = lower.split_at(at);
        if starts_request(before, rest) {
            spoiled.push('x');
        }
        spoiled.push(c);
    }
    spoiled
}

/// Whether `rest` starts with a word that would fetch something. Both parts are in lower case.
fn starts_request(before: &str, rest: &str) -> bool {
    if let Some(address) = rest.strip_prefix("url(") {
        let address = address.trim_start_matches(['"', '\'', ' ']);
        return !(address.starts_with("data:") || address.starts_with('#'));
    }
    rest.starts_with("image-set(") || (before.ends_with('@') && rest.starts_with("import"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn body(html: &str) -> String {
        sanitise(html.as_bytes(), "html").strip_prefix(HEAD).unwrap().into()
    }

    #[test]
    fn nothing_that_could_run_or_connect_survives() {
        let hostile = r#"<link rel=preconnect href=//evil.test><meta http-equiv=refresh content="0;url=//evil.test">
            <base href=//evil.test><script src=//evil.test></script><iframe src=//evil.test></iframe>
            <img src="https://evil.test/a" srcset="//evil.test 2x" onerror="evil.test"><a href="https://evil.test" ping=//evil.test>a</a>
            <form action=//evil.test><button>b</button></form><video poster=//evil.test></video><object data=//evil.test></object>
            <svg><image href="//evil.test"/><a xlink:href="//evil.test">c</a></svg><table background=//evil.test></table>"#;
        assert!(!body(hostile).contains("evil.test"), "{}", body(hostile));
    }

    #[test]
    fn text_styles_charts_and_embedded_images_survive() {
        let report = r#"<style>p > b{color:red}</style><p class="a">Hi</p><svg viewBox="0 0 1 1"><path d="M0 0"></path></svg><img src="data:image/png;base64,AA">"#;
        assert_eq!(body(&format!("<title>Weekly</title>{report}")), report);
    }

    #[test]
    fn style_sheets_ask_for_nothing() {
        let styled = body(
            r#"<style>@import "a.css"; p{background:URL(b.png)}</style><p style="cursor:url(c)">url(d)</p>"#,
        );
        assert_eq!(
            styled,
            r#"<style>@ximport "a.css"; p{background:xURL(b.png)}</style><p style="cursor:xurl(c)">url(d)</p>"#
        );
    }

    #[test]
    fn plain_text_stays_text() {
        assert!(sanitise(b"<b>x</b>", "txt").ends_with("<pre>&lt;b&gt;x&lt;/b&gt;</pre>"));
    }
}
