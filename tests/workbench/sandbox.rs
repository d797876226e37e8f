//! Runaway scripts, under caps on processor time and memory.
//!
//! The caps are the system's and count no waiting, so a busy machine does not fail these tests.

use crate::bench::{BINARY, Bench, Ran};

pub const GAME: &str = r#"grid(3, 3); tile("a", #{ key: "a", weight: 1 });"#;
const MILLION: &str = "let big = []; big.pad(1000000, 1);";
/// A small list that stands for gigabytes of text.
const GIGABYTES: &str = r#"let s = ""; s.pad(500000, "x"); let a = []; a.pad(9000, 0); for i in 0..9000 { a[i] = s; }"#;

/// Runs with 2 seconds of processor time and 512 MB, and fails the test past either.
#[track_caller]
pub fn capped(bench: &Bench, arguments: &[&str]) -> Ran {
    if !cfg!(target_os = "linux") {
        return bench.run(arguments);
    }
    let caps = r#"ulimit -t 2 && ulimit -d 524288 && exec "$@""#;
    let output = bench.command("sh").args(["-c", caps, "sh", BINARY]).args(arguments).output().unwrap();
    assert!(output.status.code().is_some(), "killed: by SIGKILL for time, or by SIGABRT for memory: {output:?}");
    output.into()
}

/// `code` is stopped with these words and its line, at the top level and in a hook.
#[track_caller]
fn assert_stopped(code: &str, words: &str) {
    for script in [format!("{GAME}\n\n{code}\n"), format!("{GAME}\nfn on_tap(g, at) {{\n{code}\n}}")] {
        let ran = capped(Bench::new().write("game.rhai", &script), &["run", "game.rhai", "--actions", "tap 0,0"]);
        assert!(!ran.err.contains("panicked"), "{}", ran.err);
        ran.failed_with(&[words, "game.rhai:3:"]);
    }
}

macro_rules! stopped {
    ($($name:ident: $code:expr => $words:literal;)*) => {$(
        #[test]
        fn $name() {
            assert_stopped(&$code, $words);
        }
    )*};
}

stopped! {
    an_empty_loop: "loop { }" => "limit of";
    a_counting_loop: "let n = 0; while true { n += 1; }" => "limit of";
    a_loop_in_a_callback_in_a_try: "loop { try { [1].map(|x| { loop { } }) } catch { } }" => "limit of";
    a_loop_in_a_comparer: "[2, 1].sort(|a, b| { loop { } });" => "limit of";
    a_closure_that_calls_itself: "let f; f = || f.call(); let h = f; h.call();" => "error";
    growth_through_a_key: format!("{MILLION} let m = #{{}}; for i in 0..99 {{ m[`${{i}}`] = big; }}") => "memory limit";
    growth_through_an_index: format!("{MILLION} let a = []; a.pad(99, 0); for i in 0..99 {{ a[i] = big; }}") => "memory limit";
    growth_through_captures: format!("{MILLION} let all = []; loop {{ let b = big; all.push(|| b); }}") => "memory limit";
    growth_through_curry: r#"let f = Fn("max"); loop { f = f.curry(f); }"# => "`curry` is not available";
    copying_a_large_list: format!("{MILLION} loop {{ let copy = big; }}") => "time limit";
    draining_a_large_list: format!("{MILLION} big.drain(|x| true);") => "time limit";
    padding_a_text_past_its_limit: r#""a".pad(1 << 40, "b");"# => "size limit";
    padding_a_list_past_its_limit: "[].pad(1 << 62, [1, 2, 3]);" => "size limit";
    replacing_past_the_limit: r#"let s = ""; s.pad(99999, "a"); s.replace("a", s);"# => "size limit";
    sleeping_whole_seconds: "sleep(100);" => "`sleep` is not available";
    sleeping_part_of_one: "sleep(99.5);" => "`sleep` is not available";
    eval: r#"let s = "eval(s)"; eval(s);"# => "`eval` is not available";
    parse_json: r##"parse_json("#{a: sleep(9)}");"## => "`parse_json` is not available";
    the_clock: "timestamp();" => "no function `timestamp`";
    a_very_deep_list: "let a = []; loop { let b = [0]; b[0] = take(a); a = take(b); }" => "limit of";
    a_chain_of_closures: "let f = || 1; loop { let p = f; f = || p; }" => "memory limit";
    a_chain_of_closures_and_lists: "let f = || 1; loop { let p = [[[[[[[[[[[[f]]]]]]]]]]]]; f = || p; }" => "memory limit";
    comparing_a_closure_that_holds_itself: "let f; f = || f; switch f { 1 => 2 };" => "limit of what can be compared";
    printing_shared_text: format!("{GIGABYTES} print(a);") => "size of a value";
    interpolating_shared_text: format!("{GIGABYTES} `${{a}}`;") => "size of a value";
    throwing_shared_text: format!("{GIGABYTES} throw a;") => "size of a value";
    sorting_shared_text: format!("{GIGABYTES} a.sort();") => "size of a value";
    sorting_by_name: format!("{GIGABYTES} Fn(`sort`).call(a);") => "size of a value";
    a_closure_that_captures_its_caller: "let a = [1]; a.map(|x| a.len());" => "whose method is calling it";
    comparing_shared_text: format!("{GIGABYTES} switch a {{ 1 => 2 }};") => "size of a value";
    sorting_in_the_value_of_a_break: format!("{GIGABYTES} loop {{ break a.sort(); }}") => "size of a value";
    a_list_that_doubles: "let a = [1]; loop { a += a; }" => "size of a value";
    a_text_that_doubles: r#"let s = "x"; loop { s += s; }"# => "size of a value";
    a_huge_blob: "blob(1 << 40);" => "size limit";
    a_flood_of_print: r#"loop { print("again and again"); }"# => "limit on printing";
    deep_brackets: format!("{}1{};", "(".repeat(9999), ")".repeat(9999)) => "limit on nesting";
}

#[track_caller]
fn run_script(script: &str) -> Ran {
    capped(Bench::new().write("game.rhai", format!("{GAME}\n{script}")), &["run", "game.rhai", "--actions", "tap 0,0"])
}

#[test]
fn runaways_that_need_a_whole_script() {
    run_script("fn knot() { let f; f = || f; f } switch knot() { 1 => 2 };")
        .failed_with(&["is limited to", "game.rhai:2:"]);
    run_script("fn f(n) { f(n + 1) } f(0);").failed_with(&["limit of 64 nested calls", "game.rhai:2:"]);
    let doubling: String = (0..40).map(|n| format!("const A{} = [A{n}, A{n}]; ", n + 1)).collect();
    run_script(&format!("const A0 = [1]; {doubling}")).failed_with(&["limit", "game.rhai:2:"]);
    run_script(r#"loop { key("k", []); }"#).failed_with(&["limit of", "game.rhai:2:"]);
    run_script(r#"for n in 0..2000 { tile(`${n}`); }"#).failed_with(&["limit of 1024 tiles", "game.rhai:2:"]);
    run_script("fn on_tap(g, at) { loop { g.remove(at); g.set(at, \"a\"); } }")
        .failed_with(&["limit of", "game.rhai:2:"]);
    run_script(&format!("// {}", "x".repeat(1 << 20))).failed_with(&["limit of 1 MB"]);
    let keys: String = (0..90_000).map(|n| format!("k{n}: 1,")).collect();
    run_script(&format!("let map = #{{ {keys} }};")).failed_with(&["time limit", "game.rhai:2:"]);
    run_script(&"\n".repeat(70_000)).failed_with(&["65535 lines"]);
    let names = r#"let names = []; names.pad(2000, "a");"#;
    run_script(&format!("{names} pattern(`p`, line(3), #{{ only: names }});"))
        .failed_with(&["limit of 1024 items", "game.rhai:2:"]);
    run_script(&format!("{names} tile(`b`, #{{ sprite: names.extract(0, 17) }});"))
        .failed_with(&["limit of 16 sprites"]);
}

/// Empty loops use up the count long before the time, even on a slow machine.
#[test]
fn slow_hooks_add_up_over_the_cells_that_are_tried() {
    for rounds in [3000, 1_000_000] {
        let bench = Bench::new();
        bench.write("game.rhai", format!("{GAME} grid(60, 60);\nfn on_tap(g, at) {{ for n in 0..{rounds} {{}} }}"));
        capped(&bench, &["run", "game.rhai"]).failed_with(&["4000000 operations", "was tried", "game.rhai:2:"]);
    }
}

#[test]
fn no_command_waits_for_one_runaway_twice() {
    let slow = format!("{MILLION} loop {{ let copy = big; }}");
    let bench = Bench::new();
    bench.write("level.toml", "rules = 'game.rhai'");
    for (code, command) in [
        (slow.clone(), "check"),
        (format!("fn on_tap(g, at) {{ {slow} }}"), "check"),
        (format!("fn on_tap(g, at) {{}} fn on_turn_end(g) {{ {slow} }}"), "simulate --threads 1"),
    ] {
        let arguments = Vec::from_iter(command.split(' ').chain(["level.toml"]));
        capped(bench.write("game.rhai", format!("{GAME}\n{code}")), &arguments)
            .failed_with(&["time limit", "game.rhai:2:"]);
    }
}

#[test]
fn the_ticks_of_a_replay_share_one_budget() {
    let bench = Bench::new();
    bench.write("game.rhai", format!("{GAME} fn on_tick(g) {{ for n in 0..200000 {{}} }}"));
    bench.run(&["run", "game.rhai", "--actions", "tick 1", "--record", "game.replay"]).passed();
    bench.write("game.replay", bench.read("game.replay").replace("tick 1", "tick 100000"));
    capped(&bench, &["check", "game.replay"]).failed_with(&["4000000 operations"]);
}

#[test]
fn modest_work_on_every_cell_of_a_large_board_is_no_runaway() {
    let script = "grid(300, 300);\nfn on_tap(g, at) { let sum = 0; for n in 0..25 { sum += n; } }";
    let bench = Bench::new();
    let report =
        bench.write("game.rhai", format!("{GAME} {script}")).run(&["run", "game.rhai", "--json"]).passed().json();
    assert_eq!(report["legal"].as_array().unwrap().len(), 90_000);
}

#[test]
fn every_try_on_a_board_of_a_usual_size_may_go_over_all_of_it() {
    let script = "grid(30, 16);\nfn on_tap(g, at) { for n in 0..40 * g.area {} }";
    let report =
        Bench::new().with("game.rhai", format!("{GAME} {script}")).run_line("run game.rhai --json").passed().json();
    assert_eq!(report["legal"].as_array().unwrap().len(), 480);
}

#[test]
fn honest_scripts_are_not_stopped() {
    let script = r#"
        fn on_tap(g, at) {
            let text = "a"; text.pad(5, "");
            let near = |cell| cell != at;
            let others = g.cells().filter(|cell| g.get(cell) == "a").filter(near);
            others.sort(|a, b| b.x - a.x);
            g.shuffled(g.cells()).sort(|a, b| g.random(3) - 1);
            print(`${text} ${others.extract(0, 4)} ${#{ key: ["x", 1.5] }} ${switch g.get(at) { "a" => 1, _ => 2 }}`);
        }"#;
    assert_eq!(run_script(script).passed().err, "a [2,0, 2,1, 2,2, 1,0] #{\"key\": [\"x\", 1.5]} 1\n");
}

#[test]
fn a_closure_cannot_hide_state_from_undo() {
    let script = "let n = 0; const COUNT = || { n += 1; n };\nfn on_tap(g, at) { COUNT.call(); }";
    run_script(script).failed_with(&["undo could not restore"]);
}

#[test]
fn imports_stay_in_or_below_the_folder_of_the_script() {
    let bench = Bench::new();
    bench
        .write("secret.rhai", "print(42424242);")
        .write("game/parts/inner.rhai", "")
        .write("game/parts/up.rhai", r#"import "../own";"#);
    bench.write("game/own.rhai", "").write("game/notes.txt", "print(42424242);");
    let import = |path: &str| {
        let ran =
            capped(bench.write("game/game.rhai", format!("{GAME}\nimport {path:?};")), &["run", "game/game.rhai"]);
        assert!(!ran.err.contains("42424242"), "{path}");
        ran
    };
    for path in ["own", "own.rhai", "parts/inner", r"parts\inner", "lib/jelly"] {
        import(path).passed();
    }
    for path in ["../secret", r"..\secret", "parts/../../secret", "parts/up", bench.path("secret").to_str().unwrap()] {
        import(path).failed_with(&["outside the script's folder"]);
    }
    import("notes.txt").failed_with(&["no script `notes.txt`"]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(bench.path("secret.rhai"), bench.path("game/link.rhai")).unwrap();
        import("link").failed_with(&["outside the script's folder"]);
    }
    bench.write("game/ping.rhai", r#"import "pong";"#).write("game/pong.rhai", r#"import "ping";"#);
    import("ping").failed_with(&["cycle", "pong.rhai:1:"]);
    run_script(r#"fn on_tap(g, at) { import "lib/jelly"; }"#).failed_with(&["belongs at the top level"]);
    run_script(r#"tile("b", #{ sprite: "../b.png" });"#).failed_with(&["outside the script's folder"]);
}
