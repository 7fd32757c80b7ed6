//! The app's folders call one way, the browser's APIs know nothing of the journal, and `ui` knows
//! no feature's type of record.
//!
//! The app re-exports nothing at its top, so every call between folders shows in a path.

#![cfg(test)]

use std::{
    fs,
    path::{Path, PathBuf},
};

use proc_macro2::{TokenStream, TokenTree};

const LAYERS: [&str; 5] = ["browser", "app", "ui", "features", "shell"];
/// The core's layers that hold the types of the features.
const DOMAIN: [&str; 7] =
    ["market", "holdings", "theses", "inquiry", "calls", "routine", "exchange"];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    entries(folder)
        .flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] })
        .collect()
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap().to_str().unwrap().into()
}

/// The first two segments of each path, in macros too. `a::{b, c::d}` gives `a::b` and `a::c`.
fn path_starts(tokens: TokenStream, found: &mut Vec<(String, String)>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    for (at, token) in tokens.iter().enumerate() {
        if let TokenTree::Group(group) = token {
            path_starts(group.stream(), found);
        }
        let [TokenTree::Ident(first), TokenTree::Punct(a), TokenTree::Punct(b), rest, ..] =
            &tokens[at..]
        else {
            continue;
        };
        if (a.as_char(), b.as_char()) != (':', ':') {
            continue;
        }
        let rest: Vec<_> = match rest {
            TokenTree::Group(group) => group.stream().into_iter().collect(),
            other => vec![other.clone()],
        };
        let members = rest.split(|token| token.to_string() == ",").filter_map(<[_]>::first);
        found.extend(members.map(|second| (first.to_string(), second.to_string())));
    }
}

/// What `source` uses that a file of `layer`, which is `depth` modules below it, may not.
fn violations(layer: &str, depth: usize, source: &str) -> Vec<String> {
    let later: Vec<_> = LAYERS.iter().skip_while(|name| **name != layer).skip(1).collect();
    let core = root().join("crates/core/src");
    let domain: Vec<_> =
        DOMAIN.iter().flat_map(|name| entries(&core.join(name))).map(|path| stem(&path)).collect();
    let mut starts = Vec::new();
    path_starts(source.parse().unwrap(), &mut starts);
    starts.retain(|(first, second)| match first.as_str() {
        "crate" => later.contains(&&second.as_str()),
        // Only a path from `crate` may leave a layer.
        "super" => second == "super" || (depth == 0 && later.contains(&&second.as_str())),
        "priors_core" | "priors_import" if layer == "browser" => true,
        "priors_core" => layer == "ui" && domain.contains(second),
        _ => false,
    });
    starts.into_iter().map(|(first, second)| format!("{first}::{second}")).collect()
}

#[test]
fn no_folder_of_the_app_calls_a_later_one() {
    let mut found = Vec::new();
    for layer in LAYERS {
        let folder = root().join("src").join(layer);
        for file in sources(&folder) {
            let depth = usize::from(file != folder.join("mod.rs"));
            for path in violations(layer, depth, &fs::read_to_string(&file).unwrap()) {
                found.push(format!("{} uses {path}", file.strip_prefix(root()).unwrap().display()));
            }
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn every_folder_of_the_app_is_a_layer() {
    let src = root().join("src");
    let is_rust =
        |path: &PathBuf| path.is_dir() || path.extension().is_some_and(|ending| ending == "rs");
    let mut others: Vec<_> = entries(&src).filter(is_rust).map(|path| stem(&path)).collect();
    others.retain(|name| !LAYERS.contains(&name.as_str()));
    others.sort();
    assert_eq!(others, ["bin", "main"]);
}

#[test]
fn a_call_against_the_order_is_found_however_it_is_written() {
    let source = "use crate::{app::app, features::theses};
        use priors_core::{View, thesis::Thesis};
        fn draw() { view! { <p>{super::shell::nav()}</p> } }";
    assert_eq!(
        violations("ui", 0, source),
        ["crate::features", "priors_core::thesis", "super::shell"]
    );
    assert_eq!(violations("shell", 0, source), [""; 0]);
    assert_eq!(violations("browser", 1, "use priors_core::Digest;"), ["priors_core::Digest"]);
}
