//! What the solver finds, what it claims, and how it says so.

use rand::SeedableRng;
use rand_pcg::Pcg64;
use serde_json::json;

use super::{AMPLE_TIME, Puzzle, scattered};

#[test]
fn the_hardest_eight_puzzle_takes_31_moves() {
    let puzzle = Puzzle::new("rules = 'slide'\nsize = [3, 3]\nparams.order = [8, 6, 7, 2, 5, 4, 3, 0, 1]");
    assert_eq!(puzzle.fewest(), Some(31));
}

#[test]
fn the_fifteen_puzzle_has_one_answer_for_any_threads_and_for_its_reflection() {
    let order = [11, 4, 12, 2, 5, 10, 3, 15, 14, 1, 6, 7, 0, 9, 8, 13];
    let mirror = |cell: usize| cell % 4 * 4 + cell / 4;
    let reflected = std::array::from_fn(|cell| (mirror((order[mirror(cell)] + 15) % 16) + 1) % 16);
    let puzzle = |order: [usize; 16]| Puzzle::new(&format!("rules = 'slide'\nsize = [4, 4]\nparams.order = {order:?}"));
    let (alone, together) = (puzzle(order).solve(&["--threads", "1"]), puzzle(order).solve(&["--threads", "3"]));
    assert_eq!([&alone["optimal"], &alone["actions"]], [&json!(true), &together["actions"]]);
    assert_eq!(puzzle(reflected).fewest(), alone["moves"].as_u64());
}

#[test]
fn large_sliding_boards_get_good_solutions_and_no_claim() {
    for (size, most) in [("[10, 10]", 1600), ("[5, 5]", 190), ("[2, 10]", 300), ("[9, 3]", 350)] {
        let answer = Puzzle::new(&format!("rules = 'slide'\nsize = {size}")).solve(&["--seed", "5"]);
        assert!(answer["moves"].as_u64().unwrap() < most && answer["optimal"] == false, "{size}: {answer}");
    }
}

#[test]
fn a_hook_overrules_what_is_declared() {
    let walk = r#"grid(4, 1); tile("me", #{ key: "@" }); tile("exit", #{ key: "E", layer: "floor" });
        walks("me"); win_when(#{ every: "me", has: "exit" });"#;
    let fewest = |hook: &str| Puzzle::scripted(&format!("{walk} {hook}"), "map = '.@...E'").fewest();
    assert_eq!(fewest(""), Some(4));
    assert_eq!(
        fewest(r#"fn on_direction(g, dir) { if g.has(pos(0, 0), "me") { g.move(pos(0, 0), pos(4, 0)); } }"#),
        Some(2)
    );
    assert_eq!(fewest(r#"fn is_lost(g) { g.has(pos(3, 0), "me") }"#), None);
}

#[test]
fn what_a_hook_reads_tells_states_apart() {
    let fewest = |rules: &str| Puzzle::scripted(&format!("grid(1, 1); tile(\"a\"); {rules}"), "map = '.'").fewest();
    assert_eq!(fewest("fn on_tap(g, at) {} fn is_won(g) { g.moves == 7 }"), Some(7));
    assert_eq!(fewest(r#"fn on_tap(g, at) { g.add("score", -2); } fn is_won(g) { g.counter("score") < -9 }"#), Some(5));
    assert_eq!(
        fewest("fn on_tap(g, at) { g.ticks == 3 } fn is_won(g) { g.moves == 1 } fn is_lost(g) { g.ticks > 5 }"),
        Some(1)
    );
    assert_eq!(fewest("fn on_tap(g, at) {} fn is_won(g) { false }"), None);
}

#[test]
fn free_actions_cost_nothing() {
    let script = r#"grid(1, 1); tile("a"); button("small", #{ free: true }); button("big");
        fn on_button(g, name) { g.add("score", if name == "big" { 4 } else { 1 }); }"#;
    assert_eq!(Puzzle::scripted(script, "map = '.'\ngoals.score = 4").fewest(), Some(0));
}

#[test]
fn moves_that_a_hook_makes_free_cost_nothing() {
    let script = r#"grid(3, 1); tile("a", #{ weight: 1 }); tile("b");
        fn on_tap(g, at) { if at.x == 0 { g.win(); } else { g.set(at, "b"); g.free_move(); } }
        fn is_won(g) { g.count("b") == 2 }"#;
    assert_eq!(Puzzle::scripted(script, "").fewest(), Some(0));
}

#[test]
fn a_swap_is_tried_both_ways_and_a_path_in_every_shape() {
    let backwards = "grid(2, 1); tile(\"a\", #{ weight: 1 }); fn on_swap(g, from, to) { if from.x < to.x { return false; } g.win(); }";
    assert_eq!(Puzzle::scripted(backwards, "").fewest(), Some(1));
    let path = r#"grid(3, 2); tile("a", #{ weight: 1 });
        fn on_path(g, cells) { if cells.len() == 4 && cells[0] == pos(2, 1) && cells[3] == pos(0, 0) { g.win(); } }"#;
    assert_eq!(Puzzle::scripted(path, "").fewest(), Some(1));
    let too_many = Puzzle::scripted(&path.replace("== 4", "== 30"), "size = [6, 6]").solve(&[]);
    assert_eq!(too_many["status"], "gave-up", "{too_many}");
}

#[test]
fn boosters_are_a_last_resort() {
    let script = r#"grid(1, 1); tile("a", #{ weight: 1 }); booster("hammer", #{ blast: area(0) });
        fn on_tap(g, at) { if TAPS_WORK { g.clear(at); } }"#;
    let level = "goals.clear = ['a']\nboosters.hammer = 1";
    let optional = Puzzle::scripted(&script.replace("TAPS_WORK", "true"), level);
    let unaided = optional.solve(&[]);
    assert_eq!([&unaided["actions"], &unaided["optimal"]], [&json!("tap 0,0"), &json!(false)]);
    assert_eq!(optional.solve(&["--boosters"])["actions"], "use hammer 0,0");
    assert_eq!(Puzzle::scripted(&script.replace("TAPS_WORK", "false"), level).fewest(), Some(0));
}

#[test]
fn games_too_large_to_search_are_still_solved() {
    let levels = [
        "rules = 'flood'",
        "rules = 'lights-out'\nsize = [9, 9]\nparams.scramble = 30",
        "rules = '2048'\nparams.target = 256",
        "rules = 'samegame'\ngoals.score = 2000",
        "rules = 'match3'\nmoves = 20\ngoals.score = 5000",
        "rules = 'dots'\nmoves = 20\ngoals.score = 600",
        "rules = 'arcade'\nsize = [5, 5]\nseconds = 60\ngoals.score = 100",
    ];
    for level in levels {
        let answer = Puzzle::new(level).solve(&["--quick", "--seed", "3", "--threads", "1"]);
        assert_eq!([&answer["status"], &answer["random"]], [&json!("solved"), &json!(true)], "{level}");
    }
}

#[test]
fn a_large_world_is_solved() {
    let things = format!("@E{}{}{}", "$".repeat(60), "B".repeat(200), "T".repeat(1000));
    let map = scattered(&things, '.', (100, 100), &mut Pcg64::seed_from_u64(2));
    assert!(Puzzle::new(&format!("rules = 'explore'\n{map}")).fewest().is_some());
    let every_coin = Puzzle::new(&format!("rules = 'explore'\n{map}goals.clear = ['coin']")).solve(&["--quick"]);
    assert_eq!([&every_coin["status"], &every_coin["random"]], [&json!("solved"), &json!(false)]);
}

#[test]
fn a_spent_budget_is_no_proof() {
    let script = r#"grid(1, 1); tile("a"); fn on_tap(g, at) { g.random(2); } fn is_won(g) { false }"#;
    let endless = Puzzle::scripted(script, "map = '.'");
    for (answer, cause) in
        [(endless.json("solve", &["--time", "0.05"]), "time"), (endless.solve(&["--memory", "1"]), "memory")]
    {
        assert_eq!(
            [&answer["status"], &answer["optimal"], &answer["moves"]],
            [&json!("gave-up"), &json!(false), &json!(null)]
        );
        assert!(answer["reason"].as_str().unwrap().contains(cause), "{answer}");
    }
}

#[test]
fn the_text_names_the_seed_when_it_matters() {
    let text = |level| Puzzle::new(level).tilewright("solve", &["--seed", "4", AMPLE_TIME]).passed().out;
    assert!(text("rules = 'slide'\nsize = [3, 3]").contains("holds for seed 4"));
    let fixed = text("rules = 'sokoban'\npar = 3\nmap = '@-$.'");
    assert!(fixed.starts_with("Solved in 2 moves, the fewest possible.\nThat beats the level's par of 3."), "{fixed}");
}

#[test]
fn mistakes_are_reported() {
    let broken = Puzzle::scripted(
        "grid(1, 1); tile(\"a\");\nfn on_tap(g, at) { g.set(at, \"b\"); }\nfn is_won(g) { false }",
        "map = '.'",
    );
    broken.tilewright("solve", &[AMPLE_TIME]).failed_with(&["rules.rhai:2"]);
    for usage in [["--time", "0"], ["--time", "nan"], ["--time", "1e99"], ["--memory", "0"], ["--threads", "0"]] {
        assert_eq!(broken.tilewright("solve", &usage).status, Some(2), "{usage:?}");
    }
}

#[test]
fn a_distance_leads_the_beams_and_spoils_no_proof() {
    // Wrong taps never repeat a state, so only a guided search gets thirty moves deep.
    let lock = |length: u32, distance: &str| {
        let script = format!(
            r#"grid(6, 1); tile("a", #{{ weight: 1 }}); counter("open", 0); counter("noise", 0);
            guide(#{{ distance: "left" }});
            fn on_tap(g, at) {{
                if at.x == g.counter("open") * 5 % 6 {{ g.add("open", 1); }}
                g.add("noise", (g.counter("noise") * 6 + at.x) % 1000000007);
            }}
            fn is_won(g) {{ g.counter("open") == {length} }}
            fn left(g) {{ {distance} }}"#
        );
        Puzzle::scripted(&script, "")
    };
    assert_eq!(lock(30, r#"30 - g.counter("open")"#).solve(&["--quick", "--threads", "1"])["moves"], 30);
    assert_eq!(lock(5, r#"g.counter("open")"#).fewest(), Some(5));
}
