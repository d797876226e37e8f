//! Proofs rest on all of the state, and on every action.

use super::Puzzle;
use crate::bench::project_text;

fn of_case(script: &str, level: &str) -> Puzzle {
    Puzzle::scripted(&project_text(&format!("tests/cases/{script}.rhai")), level)
}

#[test]
fn a_counter_that_is_read_in_the_value_of_a_break_counts() {
    let script = r#"grid(2, 1); tile("off", #{ weight: 1 }); counter("taps", 0);
        fn on_tap(g, at) { g.add("taps", 1); }
        fn is_won(g) { loop { break g.counter("taps") >= 3; } }"#;
    assert_eq!(Puzzle::scripted(script, "").fewest(), Some(3));
}

#[test]
fn paths_of_a_declared_length_are_all_tried() {
    let script = r#"grid(7, 7); tile("peg", #{ key: "o" }); paths(#{ length: 3 }); when_stuck("lose");
        fn on_path(g, cells) {
            if cells[1] * 2 != cells[0] + cells[2] || cells.map(|at| g.is_empty(at)) != [false, false, true] { return false; }
            g.move(cells[0], cells[2]);
            g.clear(cells[1]);
        }
        fn is_won(g) { g.count("peg") == 1 }"#;
    assert_eq!(Puzzle::scripted(script, "map = ['oo..', '....', '....', '...o']").fewest(), None);
    assert_eq!(Puzzle::scripted(script, "map = ['oo..', '..o.', '....', '....']").fewest(), Some(2));
}

#[test]
fn states_that_differ_only_in_a_list_or_a_cell_value_are_told_apart() {
    let game = r#"grid(1, 1); tile("off", #{ weight: 1 }); list("taps", []); cell_value("taps", 0);"#;
    let by_list = r#"fn on_tap(g, at) { g.put("taps", at); } fn is_won(g) { g.list("taps").len() == 4 }"#;
    let by_value = r#"fn taps(g) { g.cell_value("taps", pos(0, 0)) }
        fn on_tap(g, at) { g.set_cell_value("taps", at, taps(g) + 1); } fn is_won(g) { taps(g) == 4 }"#;
    for hooks in [by_list, by_value] {
        assert_eq!(Puzzle::scripted(&format!("{game} {hooks}"), "").fewest(), Some(4), "{hooks}");
    }
    assert_eq!(of_case("memory/thin-ice", "map = '@...'").fewest(), None);
    assert_eq!(of_case("memory/thin-ice", "map = ['@.', '..']").fewest(), Some(8));
}

#[test]
fn states_that_differ_only_in_who_walks_are_told_apart() {
    let script = r#"grid(4, 1); tile("me", #{ key: "@" }); tile("exit", #{ key: "E", layer: "floor" });
        walks("me"); win_when(#{ every: "exit", has: "me" });
        fn on_start(g) { g.set(pos(2, 0), "me"); on_tap(g, pos(0, 0)); }
        fn on_tap(g, at) { if !g.has(at, "me") { return false; } g.set_number(at, 0); }"#;
    assert_eq!(Puzzle::scripted(script, "map = '@#.E'").fewest(), Some(2));
}

#[test]
fn a_guard_on_walking_overrules_the_model_of_it() {
    let script = r#"grid(3, 2); tile("me", #{ key: "@" }); tile("exit", #{ key: "E", layer: "floor" });
        walks("me"); win_when(#{ every: "me", has: "exit" });
        input("direction", #{ when: "may_go" });
        fn may_go(g, dir) { dir != "right" || g.find("me")[0].y == 1 }"#;
    assert_eq!(Puzzle::scripted(script, "map = ['@.E', '...']").fewest(), Some(4));
}

#[test]
fn any_member_of_a_family_meets_its_goal() {
    assert_eq!(of_case("inputs/family-goal", "map = '@r-.$'").fewest(), Some(2));
    assert_eq!(of_case("inputs/family-goal", "map = '@r-.'").fewest(), Some(2));
}
