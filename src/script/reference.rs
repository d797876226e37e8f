//! The script reference and the definitions for editors, written from the registered functions.

use super::Script;
use super::api::Entry;
use super::budget::{
    FUNDED_TRIES, MAX_BYTES, MAX_BYTES_WITH_CLOSURES, MAX_OPERATIONS, MAX_TIME, OPERATIONS_PER_CALL,
    OPERATIONS_PER_TICK, OPERATIONS_PER_TRY,
};
use super::bulk::{MAX_ARRAY, MAX_MAP, MAX_STRING, SLACK};
use super::declare::{MAX_NAME, MAX_SLOTS, MAX_STORES, description};
use super::machine::{MAX_IMPORT_DEPTH, MAX_LINES, MAX_PRINTED, MAX_SCRIPT, Machine};
use super::sandbox::MAX_CALL_DEPTH;
use super::values::{MAX_NAMES, MAX_STORED_TEXT};
use crate::engine::{Hook, MAX_CELL_VALUES, MAX_CONSTRAINED_CELLS, MAX_LIST, MAX_SHAPE_CELLS, MAX_TILES};
use crate::source::{Files, Location};

fn entries() -> Vec<Entry> {
    let script = Script::at(Location::bundled("rules"), &Default::default(), Default::default());
    Machine::new(script, Files::default(), false).api
}

/// The reference, in Markdown.
pub(crate) fn reference() -> String {
    let mut parts = vec![
        "# Script reference".to_owned(),
        "<!-- Written by `tilewright schema reference`. Change the code, not this page. -->".to_owned(),
        "Every function that a rule script can call, besides [Rhai's own](https://rhai.rs/book/ref/). \
         [Rule scripts](scripts.md) tells how they fit together. A `?` marks an argument that may be left out."
            .to_owned(),
        "## Hooks".to_owned(),
        "A hook is a function of the main script with one of these names. An input hook, from `on_swap` to `on_button`, \
         gives the player that input, and refuses the action by returning `false`."
            .to_owned(),
        table(
            "| Hook | Runs |",
            Hook::all().map(|hook| (format!("`{}({})`", hook.name(), hook.parameters().join(", ")), about(hook))),
        ),
        "A `group` is a map of `pattern` (its name), `tile` (its colour), `cells`, `size`, `at` (where a special would \
         appear) and `wave` (from 1). A `hit` is a map of `at`, `tile` (as it was), `by` (\"match\", \"blast\", \"beside\" or \
         \"key\"), `colour` (of the match or the blast, or \"\") and `wave`."
            .to_owned(),
    ];
    for section in entries().chunk_by(|a, b| a.section == b.section) {
        parts.push(format!("## {}", section[0].section));
        parts.extend(section.iter().map(|entry| format!("**`{}`**  \n{}", entry.signature, entry.doc)));
    }
    let piece = |file: &Location| {
        Some((format!("`lib/{}`", file.stem()), description(&file.read_text().ok()?.text).replace('\n', " ")))
    };
    let sprites = Location::bundled("assets/tiles").children();
    parts.extend([
        "## The library".to_owned(),
        "Any script can import these, as in `import \"lib/gems\";`. Import `lib/gems`, or declare your own colours, first."
            .to_owned(),
        table("| Import | Declares |", Location::bundled("rules/lib").children().iter().filter_map(piece)),
        "## Sprites".to_owned(),
        sprites.iter().map(|file| format!("`{}`", file.stem())).collect::<Vec<_>>().join(" "),
        "## Limits".to_owned(),
        table("| Of | Limit |", limits()),
    ]);
    parts.join("\n\n")
}

fn table(head: &str, rows: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> String {
    let rows = rows.into_iter().map(|(a, b)| format!("\n| {} | {} |", a.as_ref(), b.as_ref()));
    format!("{head}\n|---|---|{}", rows.collect::<String>())
}

fn about(hook: Hook) -> &'static str {
    match hook {
        Hook::Start => "Once, after the deal and before the board settles.",
        Hook::Input(input) => input.kind().about,
        Hook::Match => "For each group, after its wave has cleared.",
        Hook::Hit => {
            "For each hit on a tile, after its wave has cleared. It may have any name, and is a hook only for the tiles whose `on_hit` names it."
        }
        Hook::TurnEnd => "After each move, once the board has resolved.",
        Hook::Tick => "On each tick: every 100 ms, or as `real_time` says. It is no move.",
        Hook::IsWon => {
            "After each action, to answer true or false. The level's goals must be met as well. It changes nothing."
        }
        Hook::IsLost => "After each action that did not win, to answer true or false. It changes nothing.",
    }
}

fn limits() -> [(&'static str, String); 15] {
    [
        (
            "Operations, in the top level, in all the hooks of one action, or in one search for the legal actions",
            format!(
                "{MAX_OPERATIONS}; each call of a hook earns back {OPERATIONS_PER_CALL}, `on_tick` {OPERATIONS_PER_TICK}, and each of the first {FUNDED_TRIES} tries {OPERATIONS_PER_TRY}"
            ),
        ),
        ("Processor time, likewise", format!("{} s, earned back in the same proportion", MAX_TIME.as_secs_f32())),
        (
            "Memory, likewise",
            format!(
                "{} MB; {} MB in a script that stores or passes on a closure with captured variables",
                MAX_BYTES >> 20,
                MAX_BYTES_WITH_CLOSURES >> 20
            ),
        ),
        ("Output of `print`, likewise", format!("{} KB; the rest is dropped", MAX_PRINTED >> 10)),
        ("Calls inside each other", MAX_CALL_DEPTH.to_string()),
        (
            "Items in a list; in a map",
            format!("{MAX_ARRAY}; {MAX_MAP}. With the lists and maps inside it, {SLACK} times that."),
        ),
        (
            "A text",
            format!(
                "{0} MB. All the texts in a list may have {SLACK} times that, but {0} MB to be printed or sorted.",
                MAX_STRING >> 20
            ),
        ),
        ("A script's file", format!("{} MB, and {MAX_LINES} lines", MAX_SCRIPT >> 20)),
        ("Names or rows in a list that a declaration takes", MAX_NAMES.to_string()),
        (
            "Declared lists; items in one; bytes in a text that is kept",
            format!("{MAX_STORES}; {MAX_LIST}; {MAX_STORED_TEXT}"),
        ),
        ("Kinds of cell value; values that differ from their start", format!("{MAX_STORES}; {MAX_CELL_VALUES}")),
        ("Slots in all the trays; cells in a shape", format!("{MAX_SLOTS}; {MAX_SHAPE_CELLS}")),
        (
            "Cells in all the constraints; in a line of runs",
            format!("{MAX_CONSTRAINED_CELLS}; {}", crate::logic::MAX_LINE),
        ),
        ("Imports inside each other", MAX_IMPORT_DEPTH.to_string()),
        ("Kinds of tile; characters in a name", format!("{MAX_TILES}; {MAX_NAME}")),
    ]
}

/// A `.d.rhai` file, from which an editor can complete and explain the functions.
pub(crate) fn definitions() -> String {
    let mut parts = vec!["// Written by `tilewright schema script`.\nmodule static;".to_owned()];
    let kind = |kind: &'static str| if kind == "any" || kind.contains('|') { "?" } else { kind };
    for entry in entries() {
        let doc: String = entry.doc.lines().map(|line| format!("/// {line}\n")).collect();
        let receiver = entry.receiver().map(|name| match name {
            "g" => "g: Game",
            "at" => "at: Pos",
            _ => "size: Size",
        });
        let result = entry.result().map(|result| format!(" -> {}", kind(result))).unwrap_or_default();
        let getter = if entry.is_property() { "get " } else { "" };
        for count in entry.parameters().filter(|it| !it.is_optional).count()..=entry.parameters().count() {
            let own = entry.parameters().take(count).map(|it| format!("{}: {}", it.name, kind(it.kind)));
            let all: Vec<String> = receiver.map(str::to_owned).into_iter().chain(own).collect();
            parts.push(format!("{doc}fn {getter}{}({}){result};", entry.name(), all.join(", ")));
        }
    }
    parts.join("\n\n")
}
