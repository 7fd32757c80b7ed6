//! The core's layers call one way.
//!
//! Reading the source cannot show that, because any layer can add methods to `View` and `Act`. So
//! the compiler is asked: each layer must build with only those before it, and with no type of
//! record in the table.

#![cfg(test)]

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

const LAYERS: [&str; 11] = [
    "value", "format", "kernel", "market", "holdings", "theses", "inquiry", "calls", "routine",
    "exchange", "keeping",
];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn read(path: &str) -> String {
    fs::read_to_string(root().join(path)).unwrap()
}

/// A crate of the layers up to and including `last`.
fn source_up_to(last: &str) -> String {
    let layers = &LAYERS[..=LAYERS.iter().position(|layer| *layer == last).unwrap()];
    let mut source = String::from("#![allow(warnings)]\n");
    for layer in layers {
        let path = root().join(format!("crates/core/src/{layer}/mod.rs"));
        source += &format!("#[path = {path:?}] mod {layer};\n");
    }
    source += "mod record_types {\n";
    if layers.contains(&"format") {
        source += "use crate::format::codec::Codec;\n";
        source += "pub(crate) fn codec(_: &str) -> Option<Codec> { None }\n";
        source += "pub(crate) fn codecs() -> impl Iterator<Item = Codec> { [].into_iter() }\n";
    }
    if layers.contains(&"kernel") {
        source += "pub(crate) static ALL: &[crate::kernel::Kind] = &[];\n";
    }
    source + "}\n"
}

/// Compiles `source` with the core's dependencies, and gives the errors if there are any.
fn compile(name: &str, source: &str) -> Result<(), String> {
    let [workspace, core] = ["Cargo.toml", "crates/core/Cargo.toml"]
        .map(|manifest| read(manifest).parse::<toml::Table>().unwrap());
    let mut manifest = toml::toml! {
        [package]
        name = "layers"
        edition = "2024"
    };
    let mut shared = toml::Table::new();
    shared.insert("dependencies".into(), workspace["workspace"]["dependencies"].clone());
    manifest.insert("workspace".into(), shared.into());
    manifest.insert("dependencies".into(), core["dependencies"].clone());

    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("layers");
    let package = scratch.join(name);
    fs::create_dir_all(package.join("src")).unwrap();
    fs::write(package.join("Cargo.toml"), manifest.to_string()).unwrap();
    fs::write(package.join("Cargo.lock"), read("Cargo.lock")).unwrap();
    fs::write(package.join("src/lib.rs"), source).unwrap();
    let output = Command::new(env!("CARGO"))
        .args(["check", "--quiet", "--offline", "--target-dir"])
        .arg(scratch.join("target"))
        .current_dir(package)
        .env("CARGO_INCREMENTAL", "0")
        .output()
        .unwrap();
    if output.status.success() {
        Ok(())
    } else {
        Err(String::from_utf8_lossy(&output.stderr).into())
    }
}

#[test]
fn no_layer_calls_a_later_one() {
    for layer in LAYERS {
        if let Err(errors) = compile(layer, &source_up_to(layer)) {
            panic!("`{layer}` does not build without the layers that come after it:\n{errors}");
        }
    }
    // The check can fail, even for a call that no `use` shows.
    let upward = "fn ask(view: &kernel::View) { view.theses(); }";
    let errors = compile("upward", &(source_up_to("kernel") + upward)).unwrap_err();
    assert!(errors.contains("no method named `theses`"), "{errors}");
}

#[test]
fn every_file_of_the_core_is_in_a_layer() {
    let entries = fs::read_dir(root().join("crates/core/src")).unwrap();
    let found: BTreeSet<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    let expected = LAYERS.into_iter().chain(["lib.rs", "record_types.rs", "tests"]);
    assert_eq!(found, expected.map(String::from).collect());
}
