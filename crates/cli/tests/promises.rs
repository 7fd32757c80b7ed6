//! Every command, flag, JSON key and MCP tool of the first release remains, and the folders that
//! it wrote still open. More may be added.
//!
//! `tests/fixtures/format-1/command` was recorded from that release. Never change it.
#![cfg(test)]

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
};

use priors_core::Digest;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};
use tempfile::TempDir;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures");
const RELEASE: &str = "format-1/command";

/// Key paths as jq writes them, each with its types: `".data.theses[].slug": "null|string"`.
type Promised = BTreeMap<String, String>;
/// The types that are found at each key path.
type Found = BTreeMap<String, BTreeSet<String>>;

/// One invocation, and what the release answered.
#[derive(Deserialize)]
struct Step {
    run: Vec<String>,
    exit: i32,
    #[serde(default)]
    keys: Promised,
}

#[derive(Deserialize)]
struct Tool {
    inputs: Promised,
    required: BTreeSet<String>,
}

fn recorded<T: DeserializeOwned>(name: &str) -> T {
    let path = Path::new(FIXTURES).join(RELEASE).join(name);
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// A copy of the fixtures to run the command in.
struct Scratch {
    copy: TempDir,
    config: &'static str,
    journal: &'static str,
}

impl Scratch {
    fn without_a_journal() -> Self {
        let copy = TempDir::new().unwrap();
        copy_folder(Path::new(FIXTURES), copy.path());
        Self { copy, config: "new-config", journal: "new-journal" }
    }

    /// The config names its files after the journal's full path, so the copy's get the names that
    /// the release would have given them here.
    fn with_the_saved_journal() -> Self {
        let scratch = Self { config: "config", journal: "journal", ..Self::without_a_journal() };
        let journal = scratch.folder().join("journal").canonicalize().unwrap();
        let digest = Digest::of(journal.as_os_str().as_encoded_bytes()).to_string();
        let config = scratch.folder().join("config");
        for extension in ["json", "lock"] {
            let saved = config.join(format!("journal-7b6d5b9a239e.{extension}"));
            let here = config.join(format!("journal-{}.{extension}", &digest[..12]));
            fs::rename(saved, here).unwrap();
        }
        scratch
    }

    fn folder(&self) -> PathBuf {
        self.copy.path().join(RELEASE)
    }

    fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_priors"));
        command
            .current_dir(self.folder())
            .env("PRIORS_CONFIG", self.config)
            .env("PRIORS_JOURNAL", self.journal)
            .env("PRIORS_PASSPHRASE", "several long words")
            .env("TZ", "UTC")
            .env_remove("PRIORS_RUN");
        command
    }

    /// What a command that must succeed prints.
    fn text(&self, arguments: &[&str]) -> String {
        let output = self.command().args(arguments).output().unwrap();
        assert!(output.status.success(), "priors {}: {}", arguments.join(" "), stderr(&output));
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.text(&[arguments, &["--json"]].concat())).unwrap()
    }

    /// Runs a script's steps in order, since one may need what an earlier one wrote.
    fn replay(&self, script: &str) {
        let mut broken = Vec::new();
        for step in recorded::<Vec<Step>>(script) {
            let name = format!("priors {}", step.run.join(" "));
            let output = self.command().args(&step.run).output().unwrap();
            assert_eq!(output.status.code(), Some(step.exit), "{name}: {}", stderr(&output));
            assert!(step.exit == 0 || !output.stderr.is_empty(), "{name}: no cause is given");
            let printed: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
            broken.extend(broken_promises(&name, &step.keys, &keys_of(&printed)));
        }
        assert!(broken.is_empty(), "{}", broken.join("\n"));
    }

    fn mcp_tools(&self) -> Vec<Value> {
        let mut command = self.command();
        command.arg("mcp").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        let mut requests = server.stdin.take().unwrap();
        let client = json!({
            "protocolVersion": "2025-06-18",
            "capabilities": {},
            "clientInfo": { "name": "test", "version": "1" },
        });
        for message in [
            json!({ "jsonrpc": "2.0", "id": 1, "method": "initialize", "params": client }),
            json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }),
            json!({ "jsonrpc": "2.0", "id": 2, "method": "tools/list" }),
        ] {
            writeln!(requests, "{message}").unwrap();
        }
        let reply = BufReader::new(server.stdout.take().unwrap())
            .lines()
            .map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap())
            .find(|reply| reply["id"] == 2);
        // The server stops when its input closes.
        drop(requests);
        server.wait().unwrap();
        reply.unwrap()["result"]["tools"].as_array().unwrap().clone()
    }
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap() {
        let entry = entry.unwrap();
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into()
}

fn keys_of(value: &Value) -> Found {
    let mut found = Found::new();
    add_keys(value, "", &mut found);
    found
}

fn add_keys(value: &Value, path: &str, found: &mut Found) {
    let kind = match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    };
    found.entry(path.into()).or_default().insert(kind.into());
    for item in items(value) {
        add_keys(item, &format!("{path}[]"), found);
    }
    for (key, member) in members(value) {
        add_keys(member, &format!("{path}.{key}"), found);
    }
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// One line for each promised key that is missing or has lost a type.
fn broken_promises(name: &str, promised: &Promised, found: &Found) -> Vec<String> {
    let mut broken = Vec::new();
    for (path, types) in promised {
        let Some(found_types) = found.get(path) else {
            broken.push(format!("{name}: {path} is missing"));
            continue;
        };
        if !types.split('|').all(|kind| found_types.contains(kind)) {
            let found_types: Vec<_> = found_types.iter().map(String::as_str).collect();
            broken.push(format!("{name}: {path} is {}, not {types}", found_types.join("|")));
        }
    }
    broken
}

/// What a JSON Schema accepts. Each type of draft has its own path: `.records[](note).text`.
#[derive(Default)]
struct Inputs {
    types: Found,
    required: BTreeSet<String>,
}

impl Inputs {
    fn of(schema: &Value) -> Self {
        let mut inputs = Self::default();
        inputs.add(schema, schema, "");
        inputs
    }

    fn add(&mut self, root: &Value, schema: &Value, path: &str) {
        let path = match schema["properties"]["type"]["const"].as_str() {
            Some(draft) => format!("{path}({draft})"),
            None => path.to_owned(),
        };
        if let Some(reference) = schema["$ref"].as_str() {
            self.add(root, root.pointer(reference.trim_start_matches('#')).unwrap(), &path);
        }
        for keyword in ["allOf", "anyOf", "oneOf"] {
            for part in items(&schema[keyword]) {
                self.add(root, part, &path);
            }
        }
        let types = self.types.entry(path.clone()).or_default();
        match &schema["type"] {
            Value::String(kind) => types.extend([kind.clone()]),
            several => types.extend(items(several).map(|kind| kind.as_str().unwrap().to_owned())),
        }
        if let Some(item) = schema.get("items") {
            self.add(root, item, &format!("{path}[]"));
        }
        for (key, property) in members(&schema["properties"]) {
            self.add(root, property, &format!("{path}.{key}"));
        }
        for key in items(&schema["required"]) {
            self.required.insert(format!("{path}.{}", key.as_str().unwrap()));
        }
    }
}

fn broken_tool_promises(name: &str, tool: &Tool, schema: &Value) -> Vec<String> {
    let inputs = Inputs::of(schema);
    let mut broken = broken_promises(name, &tool.inputs, &inputs.types);
    for path in inputs.required.difference(&tool.required) {
        // An object that the release lacked may require what it likes.
        let (object, _) = path.rsplit_once('.').unwrap();
        if object.is_empty() || tool.inputs.contains_key(object) {
            broken.push(format!("{name}: {path} has become required"));
        }
    }
    broken
}

#[test]
fn every_command_keeps_its_flags() {
    let scratch = Scratch::without_a_journal();
    for (command, flags) in recorded::<BTreeMap<String, String>>("flags.json") {
        let arguments: Vec<_> = command.split(' ').skip(1).chain(["--help"]).collect();
        let help = scratch.text(&arguments);
        let listed: Vec<_> = help
            .lines()
            .flat_map(|line| line.split_whitespace().take_while(|word| word.starts_with('-')))
            .map(|flag| flag.trim_end_matches(','))
            .collect();
        for flag in flags.split(' ') {
            assert!(listed.contains(&flag), "{command}: {flag} is missing");
        }
    }
}

#[test]
fn commands_on_files_keep_their_keys() {
    Scratch::without_a_journal().replay("files.json");
}

#[test]
fn commands_that_read_a_journal_keep_their_keys() {
    Scratch::without_a_journal().replay("reading.json");
}

#[test]
fn commands_that_write_a_journal_keep_their_keys() {
    Scratch::without_a_journal().replay("writing.json");
}

#[test]
fn every_mcp_tool_keeps_its_inputs_and_requires_no_more() {
    let served = Scratch::without_a_journal().mcp_tools();
    let mut broken = Vec::new();
    for (name, tool) in recorded::<BTreeMap<String, Tool>>("tools.json") {
        match served.iter().find(|served| served["name"] == name) {
            Some(served) => {
                broken.extend(broken_tool_promises(&name, &tool, &served["inputSchema"]));
            }
            None => broken.push(format!("the tool {name} is missing")),
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn the_saved_journal_and_config_open_whole_and_can_be_written_to() {
    let scratch = Scratch::with_the_saved_journal();
    scratch.replay("saved.json");
    let status = scratch.json(&["status"]);
    assert_eq!(status["meta"]["warnings"], Value::Null);
    let status = &status["data"];
    assert_eq!(status["key"], "did:key:z6Mkqx1CZuyCk2f7Rt5iijgiYMwkzcwapLnHhtNH7Ddnk7x8");
    assert_eq!(status["owner"], "did:key:z6MkhWUx2ftFyyXjhPHLaEE7roryGPCgLYiWjgGLVy64QeF6");
    assert_eq!(status["standing"], "agent");
    assert_eq!(status["records"], 12);
    assert_eq!(status["quarantined"], json!([]));

    scratch.text(&["add", "question", "--text", "When?", "--part-of", "water"]);
    scratch.text(&["export", "all.json"]);
    let counts = &scratch.json(&["verify", "all.json"])["data"]["bundle"]["counts"];
    assert_eq!(counts["records"], 13);
    assert_eq!(counts["files"], 2);
    assert_eq!(counts["unreadable"], 0);
}

#[test]
fn a_missing_key_and_a_changed_type_are_reported_and_a_new_key_is_not() {
    let promised = json!({ ".days": "number", ".rows[].name": "string", ".rows[].sum": "string" });
    let promised: Promised = serde_json::from_value(promised).unwrap();
    let found = keys_of(&json!({ "days": 5, "rows": [{ "sum": 1.5, "new": true }] }));
    assert_eq!(
        broken_promises("priors x", &promised, &found),
        ["priors x: .rows[].name is missing", "priors x: .rows[].sum is number, not string"]
    );
}

#[test]
fn a_new_required_input_is_reported_unless_its_object_is_new_too() {
    let tool = Tool { inputs: Promised::new(), required: BTreeSet::new() };
    let schema = json!({ "properties": { "page": { "required": ["size"] } }, "required": ["run"] });
    assert_eq!(broken_tool_promises("list", &tool, &schema), ["list: .run has become required"]);
}
