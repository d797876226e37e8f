//! What Rhai's own functions and ours give a script.

use crate::bench::Bench;

/// What a tap at 0,0 prints, with `rest` as the remainder of the script.
fn printed(code: &str, rest: &str) -> String {
    let script = format!("grid(3, 2); tile(`red`, #{{ weight: 1 }}); {rest}\nfn on_tap(g, at) {{ {code} }}");
    let bench =
        Bench::new().with("game.rhai", script).with("part.rhai", "fn size() { 2 } fn twice() { size() + size() }");
    bench.run(&["run", "game.rhai", "--actions", "tap 0,0"]).passed().err.trim_end().to_owned()
}

#[test]
fn index_of_looks_for_a_text_even_if_a_function_has_that_name() {
    let functions = r#"fn red(name) { name != "" } fn below(at) { at.y == 1 }"#;
    for (search, found) in [
        (r#"["green", "red"].index_of(g.get(at))"#, "1"),
        (r#"["green", "blue"].index_of("red")"#, "-1"),
        (r#"["red", "green", "red"].index_of("red", 1)"#, "2"),
        (r#"["red", "green", "red"].index_of("red", -1)"#, "2"),
        (r#"["abs", "len"].index_of("len")"#, "1"),
        (r#"[1, 2].index_of("abs")"#, "-1"),
        // A list with no text in it can only mean the function.
        (r#"g.cells().index_of("below")"#, "3"),
    ] {
        assert_eq!(printed(&format!("print({search});"), functions), found, "{search}");
    }
}

#[test]
fn cells_sort_in_reading_order() {
    let sorted = |call: &str| printed(&format!("let cells = [pos(0, 1), pos(2, 0), at]; {call}; print(cells);"), "");
    assert_eq!(sorted("cells.sort()"), "[0,0, 2,0, 0,1]");
    assert_eq!(sorted("cells.sort_desc()"), "[0,1, 2,0, 0,0]");
    assert_eq!(sorted("cells = cells.order()"), "[0,0, 2,0, 0,1]");
    assert_eq!(sorted("cells = cells.order(|a, b| b.x - a.x)"), "[2,0, 0,1, 0,0]");
    assert_eq!(sorted("cells.retain(|cell| cell < pos(0, 1))"), "[2,0, 0,0]");
}

#[test]
fn other_lists_sort_as_they_do_in_rhai() {
    let code = r#"print([[3, -1, 2].order(), [0.5, -1.0].order(), ["b", "a"].order(), ['b', 'a'].order_desc(), [true, false].order()]);"#;
    assert_eq!(printed(code, ""), r#"[[-1, 2, 3], [-1.0, 0.5], ["a", "b"], ['b', 'a'], [false, true]]"#);
}

#[test]
fn a_random_number_can_be_wider_than_32_bits() {
    assert_eq!(printed("print(g.random(1 << 62) > 1 << 32);", ""), "true");
}

#[test]
fn a_function_of_an_import_is_not_taken_for_the_scripts_own_in_a_later_call() {
    let rest = r#"import "part" as part; fn size() { 10 } fn on_start(g) { size(); size(); size(); }"#;
    assert_eq!(printed("print(part::twice());", rest), "4");
}

#[test]
fn the_guards_of_an_imported_game_are_not_the_importers() {
    let script = r#"import "flood"; fn on_tap(g, at) { print(at); }"#;
    let ran = Bench::new().with("game.rhai", script).run(&["run", "game.rhai", "--actions", "tap 11,11"]).passed();
    assert_eq!(ran.err, "11,11\n");
}

#[test]
fn lists_and_cell_values_enter_the_checksum_only_where_they_are_used() {
    let checksum = |declared: &str, code: &str| {
        let script = format!("grid(2, 1); tile(`red`, #{{ weight: 1 }}); {declared} fn on_tap(g, at) {{ {code} }}");
        let bench = Bench::new().with("game.rhai", script);
        bench.run(&["run", "game.rhai", "--actions", "tap 0,0", "--json"]).passed().json()["checksum"].to_string()
    };
    let declared = "list(`bag`, []); cell_value(`heat`, 0);";
    assert_eq!(checksum(declared, "g.set_cell_value(`heat`, at, 0);"), checksum("", ""));
    let changes =
        ["", "g.put(`bag`, 1);", "g.put(`bag`, `1`);", "g.put(`bag`, true);", "g.set_cell_value(`heat`, at, 1);"];
    let sums: std::collections::BTreeSet<String> = changes.iter().map(|code| checksum(declared, code)).collect();
    assert_eq!(sums.len(), changes.len());
}

#[test]
fn a_win_rule_is_asked_again_whenever_anything_that_it_reads_has_changed() {
    let outcomes = |is_won: &str| {
        let script = format!(
            "grid(3, 1); tile(`red`, #{{ weight: 1 }}); tile(`blue`); tile(`blue:big`); counter(`taps`, 0);
             fn on_tap(g, at) {{ g.cycle(at, [`red`, `blue`, `blue:big`, ``]); }}
             fn on_alt_tap(g, at) {{ g.add(`taps`, 1); }}
             fn is_won(g) {{ {is_won} }}"
        );
        let bench = Bench::new().with("game.rhai", script);
        let ran =
            bench.run(&["run", "game.rhai", "--json", "--actions", "tap 0,0; alt 0,0; tap 0,0; tap 1,0; tap 0,0"]);
        let ran = ran.passed();
        (ran.json()["moves"].as_u64().filter(|_| ran.json()["outcome"] == "won"), ran.err.lines().count())
    };
    assert_eq!(outcomes("g.count(`blue`) == 2"), (Some(4), 0));
    assert_eq!(outcomes("g.count(`red`) == 2 && g.count(`big`) == 1"), (Some(3), 0));
    assert_eq!(outcomes("g.count(`red`) == 2 && g.counter(`taps`) == 1"), (Some(2), 0));
    assert_eq!(outcomes("g.count(``) == 1"), (Some(5), 0));
    assert_eq!(outcomes("print(1); g.count(`red`) == 9"), (None, 6));
}
