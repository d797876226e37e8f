//! The manual is true: its scripts and levels run, and its commands print what it shows.
//!
//! The words after a block's language say what to do with it. `file=NAME` saves it for the blocks that follow,
//! `append` adds to that file, and `mistake` excuses it from passing. In a `console checked` block each `$` line
//! is run, and `...` stands for any lines of its output.

use crate::bench::{Bench, files_in, in_project, project_text};

fn pages() -> Vec<String> {
    files_in(in_project("docs"))
        .iter()
        .map(|file| format!("docs/{}", file.file_name().unwrap().display()))
        .filter(|name| name.ends_with(".md"))
        .chain(["README.md".to_owned()])
        .collect()
}

/// Each fenced block: the words that open it, and its text.
fn blocks(page: &str) -> impl Iterator<Item = (Vec<&str>, String)> {
    page.split("\n```").skip(1).step_by(2).map(|block| {
        let (head, text) = block.split_once('\n').unwrap_or((block, ""));
        (head.split(' ').collect(), format!("{text}\n"))
    })
}

#[test]
fn every_script_level_and_checked_command_works() {
    let mut tried = 0;
    for page in pages() {
        let bench = Bench::new();
        for (words, text) in blocks(&project_text(&page)) {
            let file = words.iter().find_map(|word| word.strip_prefix("file="));
            let is_whole_level = text.lines().any(|line| line.starts_with("rules = ")) && !text.contains(".tmx");
            match words[..] {
                ["console", "checked"] => run_commands(&bench, &text),
                ["rhai", ..] => try_file(&bench, file.unwrap_or("example.rhai"), &text, &words),
                ["toml", ..] if is_whole_level => try_file(&bench, file.unwrap_or("example.toml"), &text, &words),
                _ => continue,
            }
            tried += 1;
        }
    }
    assert!(tried >= 30, "only {tried} blocks were found");
}

fn try_file(bench: &Bench, name: &str, text: &str, words: &[&str]) {
    let before = if words.contains(&"append") { bench.read(name) } else { String::new() };
    bench.write(name, format!("{before}{text}"));
    let checked = bench.run(&["check", name]);
    assert_eq!(checked.status, Some(words.contains(&"mistake").into()), "{text}\n{}", checked.err);
    if text.contains("[[test]]") {
        bench.run(&["test", name]).passed();
    }
}

fn run_commands(bench: &Bench, text: &str) {
    for example in text.split("$ tilewright ").skip(1) {
        let (line, shown) = example.split_once('\n').unwrap();
        let ran = bench.run_line(line);
        let printed = format!("{}{}", ran.err, ran.out);
        let mut rest = printed.as_str();
        for part in shown.split("...\n") {
            let start = rest.find(part).unwrap_or_else(|| panic!("`{line}` does not print\n{part}\nbut\n{printed}"));
            rest = &rest[start + part.len()..];
        }
    }
}

#[test]
fn the_tutorials_game_plays_at_the_expert_size() {
    let page = project_text("docs/first-game.md");
    let script: String =
        blocks(&page).filter(|(words, _)| words.contains(&"file=mines.rhai")).map(|(_, text)| text).collect();
    let bench = Bench::new().with("mines.rhai", script).with("mines.toml", "rules = 'mines.rhai'\nsize = [30, 16]");
    assert!(bench.run_line("check mines.toml").passed().out.contains("0 errors, 0 warnings"));
    for seed in 0..10 {
        let report = bench.run_line(&format!("run mines.toml --json --seed {seed}")).passed().json();
        assert_eq!(report["legal"].as_array().unwrap().len(), 2 * 30 * 16);
    }
}

#[test]
fn the_generated_files_are_current() {
    let files = [
        ("level", "level.schema.json"),
        ("game", "game.schema.json"),
        ("pack", "pack.schema.json"),
        ("script", "tilewright.d.rhai"),
        ("reference", "script-reference.md"),
    ];
    for (kind, file) in files {
        let is_current = Bench::new().run(&["schema", kind]).passed().out == project_text(&format!("docs/{file}"));
        assert!(is_current, "run `tilewright schema {kind} > docs/{file}`");
    }
}

#[test]
fn the_level_reference_has_every_key() {
    fn keys(schema: &serde_json::Value) -> Vec<String> {
        let own = schema["properties"].as_object().into_iter().flatten().map(|(key, _)| key.clone());
        let inner =
            schema.as_object().into_iter().flat_map(|map| map.values()).chain(schema.as_array().into_iter().flatten());
        own.chain(inner.flat_map(keys)).collect()
    }
    let page = ["docs/levels.md", "docs/themes.md"].map(project_text).concat();
    let keys = keys(&Bench::new().run(&["schema"]).passed().json());
    assert!(keys.iter().any(|key| key == "collect"), "the keys within tables were not found: {keys:?}");
    for key in keys {
        let forms = [format!("`{key}`"), format!("[{key}]"), format!("{key} = "), format!(".{key}]")];
        assert!(forms.iter().any(|form| page.contains(form)), "docs/levels.md does not have `{key}`");
    }
}

#[test]
fn a_new_special_and_a_new_blocker_take_under_15_lines() {
    let page = project_text("docs/recipes.md");
    for file in ["file=comets.rhai", "file=crates.rhai"] {
        let (_, script) = blocks(&page).find(|(words, _)| words.contains(&file)).unwrap();
        assert!(script.lines().count() < 15, "{file}");
    }
}

#[test]
fn the_embedding_example_is_the_one_that_runs() {
    assert!(project_text("docs/embedding.md").contains(&project_text("tests/workbench/embedding.rs")));
    crate::embedding::main().unwrap();
}
