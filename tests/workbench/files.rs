//! Files as people save them give the same result as clean ones.

use serde_json::Value;

use crate::bench::{Bench, Ran, utf16_le};

const SCRIPT: &str = r#"// Ünïcode in a comment.
import "lib/gems";
pattern("line", ["XXX"], #{ score: 50 });
swaps();
gravity("down");
refill(#{ chance: 1.0 });
fn on_match(g, group) { g.add("score", `a
b`.len()); }
"#;
const MAP: &str = "'''\n? ? ? ?\nR R G R\nB Y B J\n'''";
const ACTIONS: &str = "swap 3,1 2,1";

fn level(map: &str) -> String {
    format!("title = \"Café\"\nrules = \"rules/game.rhai\"\nmoves = 5\nmap = {map}\n\n[legend]\nJ = \"blue\"\n")
}

fn play(level: impl AsRef<[u8]>, script: impl AsRef<[u8]>) -> Ran {
    let bench = Bench::new();
    bench.write("level.toml", level).write("rules/game.rhai", script);
    bench.run(&["run", "level.toml", "--json", "--actions", ACTIONS])
}

fn clean() -> Value {
    let result = play(level(MAP), SCRIPT).passed().json();
    assert!(result["counters"]["score"].as_i64() >= Some(53), "{result}");
    result
}

fn as_saved(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let (crlf, marked) = (text.replace('\n', "\r\n"), format!("\u{feff}{text}"));
    vec![
        ("UTF-16 LE with CRLF", utf16_le(&format!("\u{feff}{crlf}"))),
        ("UTF-16 BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("UTF-16 with no mark", utf16_le(text)),
        ("CRLF", crlf.into()),
        ("CR", text.replace('\n', "\r").into()),
        ("a byte-order mark", marked.into()),
        ("no final newline", text.trim_end().into()),
    ]
}

#[test]
fn any_encoding_and_line_end_reads_the_same() {
    let clean = clean();
    for ((form, level), (_, script)) in as_saved(&level(MAP)).into_iter().zip(as_saved(SCRIPT)) {
        assert_eq!(play(level, script).passed().json(), clean, "{form}");
    }
    let bench = Bench::new();
    bench.write("level.toml", level(MAP)).write("rules/game.rhai", SCRIPT);
    bench.run(&["run", "level.toml", "--actions", ACTIONS, "--record", "game.replay"]).passed();
    for (form, replay) in as_saved(&bench.read("game.replay")) {
        assert_eq!(
            bench.write("saved.replay", replay).run(&["replay", "saved.replay", "--json"]).passed().json(),
            clean,
            "{form}"
        );
    }
}

#[test]
fn a_map_reads_the_same_however_it_is_laid_out() {
    let clean = clean();
    let maps = [
        "'''\n\n    ? ? ? ?\n    R R G R\n    B Y B J\n\n    '''",
        "'''?\t?\t?\t?  \nR\tR\tG\tR\t\nB\tY\tB\tJ'''",
        "'''\n?\u{a0}?\u{a0}? ?\nRRGR\u{a0}\nB Y B\u{202f}J\n'''",
        "[\"????\", \"R R G R\", 'BYBJ']",
        "\"\"\"\\\n????\nRRGR\nBYBJ\n\"\"\"",
        r#""????\nRRGR\nBYBJ""#,
    ];
    for map in maps {
        assert_eq!(play(level(map), SCRIPT).passed().json(), clean, "{map}");
    }
    for key in ["é", "青", "🔵", "❄\u{fe0f}"] {
        let level = level(MAP).replace("J =", &format!("\"{key}\" =")).replace('J', key);
        assert_eq!(play(level, SCRIPT).passed().json()["cells"], clean["cells"], "{key}");
    }
}

#[test]
fn numbers_keywords_and_paths_may_be_written_loosely() {
    let level = level(MAP)
        .replace("moves = 5", "moves = 5.0\ngravity = 'DOWN'")
        .replace("\"rules/game.rhai\"", r"'.\rules\game.rhai'");
    let script = SCRIPT.replace("1.0", "1").replace("50", "50.0").replace("down", "Down").replace("lib/", r"lib\\");
    assert_eq!(play(level, script).passed().json(), clean());
}

#[test]
fn files_may_have_any_name() {
    let bench = Bench::new();
    bench.write("мои уровни/第 1 關.TOML", level(MAP).replace("rules/game", "κανόνες/my game"));
    bench.write("мои уровни/κανόνες/my game.rhai", SCRIPT);
    bench.run(&["run", "мои уровни/第 1 關.TOML", "--actions", ACTIONS, "--record", "再 生"]).passed();
    assert_eq!(bench.run(&["replay", "再 生", "--json"]).passed().json(), clean());
    assert_eq!(bench.run(&["check", "мои уровни"]).passed().out, "2 files: 0 errors, 0 warnings\n");
}

#[test]
fn a_legacy_encoding_is_named_with_its_line() {
    let latin_1 = |text: &str| text.chars().map(|letter| letter as u8).collect::<Vec<u8>>();
    play(latin_1(&level(MAP)), SCRIPT).failed_with(&["legacy encoding", "level.toml:1:13", "UTF-8"]);
    play(level(MAP), latin_1(SCRIPT)).failed_with(&["legacy encoding", "game.rhai:1:4"]);
}

#[test]
fn what_could_be_read_in_two_ways_is_refused() {
    let quoted = |rows: &str| level(&format!("\"\"\"{rows}\"\"\""));
    for rows in ["\nRGB\\\nGBR\n", "\nRGB\\ \nGBR\n", "\\\nRGB\\\nGBR\n"] {
        play(quoted(rows), SCRIPT).failed_with(&["backslash joins two rows", "level.toml:5:4"]);
    }
    assert_eq!(play(quoted(&format!("\\{}", MAP.trim_matches('\''))), SCRIPT).passed().json(), clean());
    play(level("'RGB\u{2028}GBR'"), SCRIPT).failed_with(&["line separator", "level.toml:4:11"]);
    play(level(MAP).replace("moves = 5", "moves = 5.000"), SCRIPT).failed_with(&["thousands separator"]);
    let with_stars = |stars: &str| play(format!("stars = {stars}\n{}", level(MAP)), SCRIPT);
    for stars in ["[1,500]", "[800, 1,500]", "[1,500, 2,500, 12,500]", "[1,000, 2,000, 3,000]", "[900, 1500, 2,050]"] {
        with_stars(stars).failed_with(&["thousands separator", "level.toml:1:"]);
    }
    for stars in ["[1, 500]", "[50,100,200]", "[100,200]", "[50,1000]"] {
        with_stars(stars).passed();
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_in_a_legacy_encoding_is_named() {
    let bench = Bench::new();
    let name: &std::ffi::OsStr = std::os::unix::ffi::OsStrExt::from_bytes(b"caf\xe9.toml");
    std::fs::write(bench.path("").join(name), "rules = 'match3'").unwrap();
    bench.run(&["check", "."]).failed_with(&["its name is in a legacy encoding"]);
}
