//! A game's folder: its packs, its theme, and exporting it as a program. tests/page/ has the pages.

use std::io::{Cursor, Read};

use image::{Rgba, RgbaImage};
use serde_json::{Value, json};

use crate::bench::{BINARY, Bench, Ran, files_in, in_project};

const LEVEL: &str = "rules = 'saga'\nmap = 'R Z G'\nlegend = { Z = 'red:row' }";
const MAGENTA: [u8; 4] = [255, 0, 255, 255];
const CYAN: [u8; 4] = [0, 255, 255, 255];

/// Two frames of 2x2: one magenta, and one a chequer of cyan and black.
fn sheet() -> Vec<u8> {
    let pixel = |x: u32, y: u32| Rgba(if x < 2 { MAGENTA } else { [CYAN, [0, 0, 0, 255]][((x + y) % 2) as usize] });
    let mut png = Cursor::new(Vec::new());
    RgbaImage::from_fn(4, 2, pixel).write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}

fn game(manifest: &str) -> Bench {
    let bench = Bench::new().with("game/tilewright.toml", format!("title = 'My Game'\n{manifest}"));
    bench.with("game/one/a.toml", LEVEL).with("game/art/sheet.png", sheet())
}

fn names(listed: &Value) -> Vec<&str> {
    listed.as_array().unwrap().iter().map(|level| level["name"].as_str().unwrap()).collect()
}

/// How many pixels of each of the level's three cells have this colour.
fn counts(bench: &Bench, colour: [u8; 4]) -> [usize; 3] {
    bench.run_line("render game/one/a.toml -o a.png --board-only --cell 64").passed();
    let picture = image::open(bench.path("a.png")).unwrap().into_rgba8();
    [0, 1, 2].map(|cell| picture.enumerate_pixels().filter(|(x, _, pixel)| x / 64 == cell && pixel.0 == colour).count())
}

#[test]
fn packs_come_in_the_games_order_or_else_by_their_own() {
    let bench = game("").with("game/top.toml", LEVEL).with("game/two/deep/b.toml", LEVEL);
    bench.write("game/two/deep/pack.toml", "order = 1");
    assert_eq!(names(&bench.run_line("list game --json").passed().json()), ["top", "two/deep/b", "one/a"]);
    bench.write("game/tilewright.toml", "title = 'x'\npacks = ['one/', '.']");
    assert_eq!(names(&bench.run_line("list game --json").passed().json()), ["one/a", "top"]);
}

#[test]
fn a_sprite_changes_every_form_of_its_tile_and_a_pack_has_the_last_word() {
    let bench = game("[theme.sprites]\nred = { file = 'art/sheet.png', size = [2, 2] }");
    let [plain, striped, green] = counts(&bench, MAGENTA);
    assert!(plain > 3000 && (500..plain).contains(&striped) && green == 0, "{plain} {striped} {green}");
    bench.write("game/one/pack.toml", "[theme.sprites]\nred = { file = '../art/sheet.png', size = [2, 2], frame = 1 }");
    // Sharp, it has nothing between its two colours.
    assert_eq!(counts(&bench, CYAN)[0] + counts(&bench, [0, 0, 0, 255])[0], plain);
}

#[test]
fn a_theme_colours_the_floor_and_changes_no_game() {
    let bench = game("");
    let before = bench.run_line("run game/one/a.toml --json").passed().json();
    bench.write("game/tilewright.toml", "title = 'x'\n[theme.colours]\nfloor = ['#0ff', 'magenta']");
    assert_eq!(counts(&bench, CYAN).map(|count| count > 300), [true, false, true]);
    assert_eq!(bench.run_line("run game/one/a.toml --json").passed().json(), before);
}

#[test]
fn a_script_takes_the_games_art_and_sounds_and_its_replay_needs_neither() {
    let script = r#"grid(2, 1);
        tile("a", #{ weight: 1, sprite: "../art/sheet.png" });
        tile("b", #{ weight: 1, sprite: ["crab", "ice"] });
        fn on_tap(g, at) { g.sound("splash"); }"#;
    let bench = game("[theme]\nsprites.crab = 'art/sheet.png'\nsounds.splash = 'splash.wav'")
        .with("game/splash.wav", std::fs::read(in_project("examples/rock-pools/sound/splash.wav")).unwrap())
        .with("game/one/taps.rhai", script)
        .with("game/one/a.toml", "rules = 'taps.rhai'");
    assert!(bench.run_line("check game").passed().out.contains("0 errors, 0 warnings"));
    let ran = bench.run_line("run game/one/a.toml --actions 'tap 0,0' --trace --record game.replay").passed();
    assert!(ran.out.contains("plays the sound `splash`"), "{ran:?}");
    std::fs::remove_dir_all(bench.path("game")).unwrap();
    bench.run_line("replay game.replay").passed();
}

#[test]
fn each_mistake_in_a_game_is_told_once_with_its_line() {
    let mistakes = [
        ("packs = ['one', 'on']", "no folder `on` with levels"),
        ("packs = ['../game/one']", "a pack is a folder at most"),
        ("icon = 'art/icon.png'", "there is no file"),
        ("icon = '../outside.png'", "outside the game's folder"),
        ("format = 2", "update Tilewright"),
        ("player.undo = 'some'", "\"free\", \"none\" or a number"),
        ("theme.colors.panel = 'red'", "did you mean `colours`?"),
        ("theme.colours.panel = 'ff8800'", "a colour as CSS writes it"),
        ("theme.sprites.red = 'one/a.toml'", "not a JPEG, PNG"),
        ("theme.sprites.red = { file = 'art/sheet.png', size = [2, 2], frame = 2 }", "there is no frame 2"),
        ("theme.sprites.red = { file = 'art/sheet.png', frame = 1 }", "needs the `size`"),
        ("theme.font = 'art/sheet.png'", "not a TrueType or OpenType font"),
        ("theme.music = 'art/sheet.png'", "save it as WAV"),
        ("words.language = 'Klingon!'", "the code of a language"),
        ("words.pasued = 'x'", "did you mean `paused`?"),
    ];
    for (line, message) in mistakes {
        let bench = game(line).with("outside.png", sheet());
        let ran = bench.run_line("check game").failed_with(&["tilewright.toml:2:", message]);
        assert!(ran.out.contains("1 error, "), "{line}: {ran:?}");
        bench.run_line("export game -o out").failed_with(&[message]);
        assert!(!bench.path("out").exists());
    }
}

#[test]
fn each_mistake_in_a_recipe_a_tune_or_a_levels_own_theme_is_told_with_its_line() {
    for (file, text, place, message) in [
        ("pack.toml", "daily = 'b'", "pack.toml:1:9", "this pack has no level `b`"),
        ("pack.toml", "new_puzzles = [{ like = 'a', grade = 'tough' }]", "pack.toml:1:38", "one of easy, medium"),
        ("pack.toml", "daily = { like = 'a', par = 4, size = [3, 3] }", "pack.toml:1:39", "do not go together"),
        ("pack.toml", "daily = { like = 'a', grade = 'hard' }", "pack.toml:1:9", "no puzzle can be made"),
        ("pack.toml", "daily = { like = 'a', params = { nonsense = 3 } }", "pack.toml:1:9", "nonsense"),
        ("pack.toml", "theme.music = 'a.tune'", "a.tune:3:14", "did you mean `flute`?"),
        ("a.toml", "rules = 'saga'\ntheme.backdrop = 'sea.png'", "a.toml:2:18", "there is no file"),
    ] {
        let bench = game("").with("game/one/a.tune", "tempo = 90\n[[voice]]\ninstrument = 'flut'\nnotes = 'c4'");
        bench.with(&format!("game/one/{file}"), text).run_line("check game").failed_with(&[place, message]);
    }
}

#[test]
fn a_level_lays_its_own_theme_over_its_packs() {
    let bench = game("[theme.sprites]\nred = { file = 'art/sheet.png', size = [2, 2] }");
    bench.write(
        "game/one/a.toml",
        format!("{LEVEL}\ntheme.sprites.green = {{ file = '../art/sheet.png', size = [2, 2] }}"),
    );
    assert!(counts(&bench, MAGENTA).iter().all(|&count| count > 500));
}

#[test]
fn a_glyph_that_no_font_has_and_a_sprite_that_nothing_uses_are_warnings() {
    let bench = game("words.paused = 'توقف 暂停'\ntheme.sprites.yelow = 'art/sheet.png'");
    let ran = bench.with("game/one/a.toml", "rules = 'saga'").run_line("check game").passed();
    assert!(ran.out.contains("0 errors, 2 warnings"), "{ran:?}");
    assert!(ran.err.contains("no font has a glyph for 暂 (U+6682), 停 (U+505C)\n"), "{ran:?}");
    assert!(ran.err.contains("did you mean `yellow`?"), "{ran:?}");
}

#[test]
fn a_sprite_that_cannot_be_drawn_is_an_error_of_check() {
    let bench = Bench::new().with("a.rhai", "grid(2, 2);\ntile(\"a\", #{ weight: 1, sprite: \"a.svg\" });\nswaps();");
    bench.with("a.svg", "<svg").run_line("check a.rhai").failed_with(&["a.rhai:2:", "damaged"]);
}

#[test]
fn the_example_is_sound() {
    let (bench, example) = (Bench::new(), in_project("examples/rock-pools"));
    assert!(bench.run(&["check", example.to_str().unwrap()]).passed().out.contains("0 errors, 0 warnings"));
    bench.run(&["test", example.to_str().unwrap()]).passed();
}

fn run_program(bench: &Bench, arguments: &[&str]) -> Ran {
    let [program] = &files_in(bench.path("out"))[..] else { panic!("there is not just one file") };
    bench.command(program.to_str().unwrap()).args(arguments).output().unwrap().into()
}

#[test]
fn a_program_plays_its_game_alone_with_the_sources_gone() {
    let bench = game("theme.sprites.red = 'art/sheet.png'").with("game/art/unused.txt", "x");
    bench.write("game/one/b.toml", "rules = '../../common/taps.rhai'");
    bench.write(
        "common/taps.rhai",
        "grid(1, 1); tile(\"a\", #{ weight: 1 }); fn on_tap(g, at) { g.add(\"score\", 7); }",
    );
    bench.run(&["export", bench.path("game").to_str().unwrap(), "-o", "out"]).passed();
    ["game", "common"].iter().for_each(|folder| std::fs::remove_dir_all(bench.path(folder)).unwrap());

    assert_eq!(names(&run_program(&bench, &["list", "--json"]).passed().json()), ["one/a", "one/b"]);
    let played = run_program(&bench, &["run", "one/b", "--actions", "tap 0,0", "--json"]).passed();
    assert_eq!(played.json()["counters"], json!({ "score": 7 }));
    run_program(&bench, &["run", "saga"]).failed_with(&["no level named `saga`"]);
    run_program(&bench, &["edit", "one/a"]).ended_with(2);

    let program = std::fs::read(&files_in(bench.path("out"))[0]).unwrap();
    let mut zip =
        zip::ZipArchive::new(Cursor::new(&program[std::fs::metadata(BINARY).unwrap().len() as usize..])).unwrap();
    let own =
        ["art/sheet.png", "one/a.toml", "one/b.toml", "tilewright.toml"].map(|file| format!("game/_/game/{file}"));
    let expected = [&["game/_/common/taps.rhai".to_owned()], &own[..], &["start.json".to_owned()]].concat();
    assert_eq!(zip.file_names().collect::<Vec<_>>(), expected);
    let mut start = String::new();
    zip.by_name("start.json").unwrap().read_to_string(&mut start).unwrap();
    assert_eq!(start, r#"{"Folder":"game/_/game"}"#);
}

#[test]
fn a_pack_a_level_and_a_bundled_pack_export_too() {
    let paths = [("game/one", &["one/a"][..]), ("game/one/a.toml", &["a"]), ("slide/the-fox", &["01-the-fox"])];
    for (path, expected) in paths.into_iter().chain([("dots", &["dots/01-join-the-dots"][..])]) {
        let bench = game("packs = ['one']\ntheme.sprites.red = 'art/sheet.png'");
        bench.run(&["export", path, "-o", "out"]).passed();
        std::fs::remove_dir_all(bench.path("game")).unwrap();
        assert_eq!(names(&run_program(&bench, &["list", "--json"]).passed().json())[..1], *expected);
        run_program(&bench, &["run", expected[0]]).passed();
    }
}

#[test]
fn only_an_earlier_export_is_replaced() {
    let bench = game("").with("taken/my-game", "mine").with("file", "mine");
    for output in ["taken", "file"] {
        bench.run(&["export", "game", "-o", output]).failed_with(&["is no earlier export"]);
    }
    assert_eq!([bench.read("taken/my-game"), bench.read("file")], ["mine"; 2]);
    for _ in 0..2 {
        bench.run_line("export game -o out").passed();
    }
}

#[test]
fn a_full_path_is_not_exported() {
    let bench = game("").with("taps.rhai", "grid(1, 1); tile(\"a\", #{ weight: 1 }); fn on_tap(g, at) {}");
    bench.write("game/one/a.toml", format!("rules = '{}'", bench.path("taps.rhai").display()));
    bench.run_line("export game -o out").failed_with(&["named by its full path", "a.toml:1:"]);
}

#[test]
fn another_systems_tilewright_makes_that_systems_program() {
    let signature = concat!("MZ a player of games from Tilewright ", env!("CARGO_PKG_VERSION"), ";");
    let bench = game("").with("windows.exe", signature).with("other.exe", "MZ");
    bench.run_line("export game -o out --runtime windows.exe").passed();
    // An export will do for a runtime, and loses its game.
    bench.run_line("export game -o again --runtime out/my-game.exe").passed();
    assert!(bench.read_bytes("out/my-game.exe").starts_with(signature.as_bytes()));
    assert_eq!(bench.read_bytes("again/my-game.exe"), bench.read_bytes("out/my-game.exe"));
    bench.run_line("export game -o out --runtime other.exe").failed_with(&["is not the program `tilewright`"]);
}

#[test]
#[cfg(not(feature = "web"))]
fn a_build_with_no_player_says_how_to_get_one() {
    game("").run_line("export game -o game.html").failed_with(&["--features web"]);
}
